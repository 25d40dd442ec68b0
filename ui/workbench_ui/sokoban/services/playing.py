"""The game behind the board on show. It edits the document only when asked to."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import Severity, Text
from workbench.sokoban import Level, Solution, lurd
from workbench.sokoban.checks import level_problems
from workbench.sokoban.play.game import Play, ReversePlay
from workbench.sokoban.play.saved_games import Fork, SavedGame
from workbench_ui.editor.clock import Clock
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.services.game_keeper import GameKeeper
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.translate import tr

SPEED = "sokoban.replay_speed"
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_MOVES_A_SECOND = 8


class Loss(NamedTuple):
    """The solver has proved that no solution is left after these moves."""

    moves: str
    boxes: frozenset[int]
    """The ids of those at fault, if a few are enough."""


class GameSession(QObject):
    switched = Signal()
    """`play` is another game, or none. `changed` follows, as it follows the next two."""
    moved = Signal(object)
    """Announces the `PlayedMove`s that were made."""
    jumped = Signal()
    """The game stands elsewhere in its line."""
    changed = Signal()
    told = Signal(object)
    """A `Text` for the status bar."""

    def __init__(
        self, widget: QWidget, current: CurrentLevel, keeper: GameKeeper, settings: Settings
    ) -> None:
        super().__init__(widget)
        self._widget, self._current = widget, current
        self._keeper, self._settings = keeper, settings
        self.play: Play | None = None
        self.is_record = False
        """The last win beat an earlier one."""
        self.is_watching = False
        """The moves are not the user's own, so they are not kept, and their end is no win."""
        self._loss: Loss | None = None
        self._replay = Clock(widget, self._replay_on)
        self._moves_due = 0.0
        current.changed.connect(self._follow_level)

    def start(self, *, reverse: bool = False) -> Play | None:
        """Take up the game where it was left. None, with a message, if the level is unfinished."""
        board = self._current.level.board
        return self._begin(self._keeper.games.in_play(board, reverse=reverse), reverse=reverse)

    def take_up(self, game: SavedGame) -> None:
        """Play on from another game or position. The game in play stays among the user's games."""
        followed = self._keeper.followed
        if self.play and not self.is_watching and not (followed and followed.id == game.id):
            self._keeper.drop_if_redundant(self.play.board)
        self._begin(game)
        self.focus()

    def watch(self, moves: str) -> None:
        """Replay `moves` from the start; a saved position is taken up where it was left."""
        if lurd.is_reverse(moves) or lurd.MARK in moves:
            self.take_up(SavedGame(moves))
        elif self._begin(SavedGame(moves), watching=True):
            self.toggle_replay()
            self.focus()

    def stop(self) -> None:
        if self.play:
            self._switch_to(None)

    def toggle(self, *, reverse: bool = False) -> None:
        if self.play and (self.play.is_reverse or not reverse):
            self.stop()
        else:
            self.start(reverse=reverse)
        self.focus()

    def focus(self) -> None:
        """Give the keys back to the board."""
        self._widget.setFocus()

    def perform(self, moves: str) -> None:
        """Make the user's own moves from where the player stands. One Undo takes them all back."""
        self.pause()
        if play := self.play:
            watched = SavedGame(play.saved) if self.is_watching else None
            if steps := play.drag(moves):
                if watched and not self._is_stored(watched.line):
                    self._keeper.follow(play.board, watched)
                self.is_watching = False
                self.moved.emit(steps)
                self._note(play)

    def travel(self, change: Callable[[Play], object]) -> None:
        """Go elsewhere in the game's history."""
        if self.play:
            self._replay.stop()
            change(self.play)
            self.jumped.emit()
            self._note(self.play)

    def go_to(self, index: int) -> None:
        self.travel(lambda play: play.go_to(index))

    @property
    def can_undo(self) -> bool:
        return self.play is not None and self.play.can_undo

    @property
    def can_redo(self) -> bool:
        return self.play is not None and self.play.can_redo

    def undo(self) -> None:
        self.travel(Play.undo)

    def redo(self) -> None:
        self.travel(Play.redo)

    @property
    def fork(self) -> Fork | None:
        return self._keeper.fork_of(self.play) if self.play and not self.is_watching else None

    def switch_branch(self) -> None:
        """Go back to the nearest fork, and have Redo follow its next branch."""
        if (play := self.play) and (fork := self.fork):
            letters, now = sorted(fork.branches), play.line[fork.at : fork.at + 1]
            letter = next((each for each in letters if each > now), letters[0])
            self._begin(fork.branches[letter])
            self.go_to(fork.at)
            self.told.emit(
                Text(
                    "Branch {number} of {count} at move {move}. Redo follows it.",
                    number=letters.index(letter) + 1,
                    count=len(letters),
                    move=fork.at + 1,
                )
            )

    @property
    def loss(self) -> Loss | None:
        """The solver's proof that this position, or one that led to it, is lost."""
        play, loss = self.play, self._loss
        return loss if play and loss and play.done.startswith(loss.moves) else None

    @property
    def is_lost(self) -> bool:
        return bool(self.loss or (self.play and self.play.dead_boxes))

    def mark_lost(self, loss: Loss | None) -> None:
        self._loss = loss
        self.changed.emit()

    def undo_deadlock(self) -> None:
        def back(play: Play) -> None:
            if loss := self.loss:
                play.go_to(len(loss.moves) - 1)
            play.undo_deadlock()

        self.travel(back)

    @property
    def is_replaying(self) -> bool:
        return self._replay.running

    @property
    def speed(self) -> float:
        chosen = self._settings.get(SPEED, 1.0)
        return chosen if chosen in SPEEDS else 1.0

    def set_speed(self, speed: float) -> None:
        if speed in SPEEDS:
            self._settings.set(SPEED, speed)
            self.changed.emit()

    def toggle_replay(self) -> None:
        if self.is_replaying:
            self.pause()
        elif self.play and self.play.line:
            if not self.can_redo:
                self.go_to(0)
            self._moves_due = 0
            self._replay.run()
            self.changed.emit()

    def pause(self) -> None:
        if self.is_replaying:
            self._replay.stop()
            self.changed.emit()

    @property
    def unstored_win(self) -> str | None:
        solution = self.play.solution if self.play else None
        return solution if solution and solution not in self._current.level.solving_moves else None

    def store_solution(self) -> None:
        if moves := self.unstored_win:
            title = tr(
                "Solution {moves}/{pushes}", moves=len(moves), pushes=lurd.count_pushes(moves)
            )
            self.store(Text("Store solution"), Solution(moves, title))

    def store(self, label: Text, solution: Solution) -> None:
        self._current.edit(label, lambda level: level.with_solution(solution))
        self.told.emit(Text("Stored “{title}” with the level", title=solution.title))
        self.changed.emit()

    def position_as_level(self) -> None:
        if play := self.play:
            title = tr("{title} after move {move}", title=self._current.name, move=play.index)
            made = Level(play.position.on(play.board), title, self._current.level.author)
            self.stop()
            self._current.add(Text("New level from position"), [made])

    def go_on(self) -> None:
        """Go to the next level, if this one is won."""
        if self.play and self.play.solution:
            self._current.show(self._current.index + 1)

    def _begin(
        self, game: SavedGame | None, *, reverse: bool = False, watching: bool = False
    ) -> Play | None:
        level = self._current.level
        if not level.board.is_playable:
            self.stop()
            why = next(
                each.text for each in level_problems(level) if each.severity is Severity.ERROR
            )
            self.told.emit(Text("This level cannot be played yet: {why}", why=why))
            return None
        if game:
            play = game.play_on(level.board)
            game = game if game.id else SavedGame(play.saved)
        else:
            play = ReversePlay(level.board) if reverse else Play(level.board)
        self.is_watching = watching
        self._keeper.follow(level.board, None if watching else game)
        self._switch_to(play)
        return play

    def _is_stored(self, line: str) -> bool:
        """Whether these moves can be watched again from the Solutions or the Games dock."""
        level = self._current.level
        stored = (each.moves for each in level.replays)
        return line in (*stored, *self._keeper.scores.solutions(level.board))

    def _switch_to(self, play: Play | None) -> None:
        self._replay.stop()
        self.play, self.is_record, self._loss = play, False, None
        self.switched.emit()
        self.changed.emit()

    def _follow_level(self) -> None:
        if self.play and self.play.board is not self._current.level.board:
            self.start(reverse=self.play.is_reverse)

    def _replay_on(self, seconds: float) -> None:
        self._moves_due += seconds * _MOVES_A_SECOND * self.speed
        if (play := self.play) and (count := int(self._moves_due)):
            self._moves_due -= count
            steps = play.perform(play.line[play.index : play.index + count])
            self._replay.run(bool(steps) and play.can_redo)
            self.moved.emit(steps)
            self._note(play)

    def _note(self, play: Play) -> None:
        self.is_record = False
        if not self.is_watching:
            self._keeper.keep(play)
            if solution := play.solution:
                self.is_record = self._keeper.record(play.board, solution)
        self.changed.emit()
