"""Play mode: the game behind the board on show. It edits the document only when asked to."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.core import Severity, Text
from workbench.sokoban import Level, Solution, lurd
from workbench.sokoban.checks import level_problems
from workbench.sokoban.play.game import Play, ReversePlay
from workbench_ui.sokoban.tools.play_tool import PlayTool
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

_REPLAY_MS = 130


class Playing(QObject):
    changed = Signal()
    """Play began or ended, or the position is another."""

    def __init__(self, editor: "SokobanEditor") -> None:
        super().__init__(editor)
        self._editor = editor
        self.play: Play | None = None
        self.tool = PlayTool(self, editor.view)
        self.is_record = False
        """The last win beat an earlier one."""
        self._is_own_line = True
        self._replay = QTimer(self, interval=_REPLAY_MS)
        self._replay.timeout.connect(self._replay_one)

    def start(self, *, reverse: bool = False) -> Play | None:
        """None, with the reason in the status bar, if the level cannot be played."""
        editor = self._editor
        board = editor.level.board
        if not board.is_playable:
            self.stop()
            problems = level_problems(editor.level)
            why = next(each.text for each in problems if each.severity is Severity.ERROR)
            editor.host.show_message(Text("This level cannot be played yet: {why}", why=why))
            return None
        self._replay.stop()
        self.play = ReversePlay(board) if reverse else Play(board)
        self._is_own_line = True
        editor.canvas.set_tool(self.tool)
        editor.show_board()
        self._announce()
        return self.play

    def stop(self) -> None:
        if self.play:
            self._replay.stop()
            self.play = None
            self._editor.canvas.set_tool(self._editor.drawing.tool)
            self._editor.show_board()
            self._announce()

    def toggle(self, *, reverse: bool = False) -> None:
        if self.play and (self.play.is_reverse or not reverse):
            self.stop()
        else:
            self.start(reverse=reverse)
        self._editor.canvas.setFocus()

    def perform(self, moves: str) -> None:
        """The user's own moves, from where the player stands."""
        self.pause()
        if self.play:
            self._advance(self.play, moves, is_own=True)

    def watch(self, moves: str) -> None:
        """Replay `moves` from the start; a saved position is taken up where it was left."""
        reverse = lurd.is_reverse(moves)
        if (self.play and self.play.is_reverse == reverse) or self.start(reverse=reverse):
            self._is_own_line = reverse or lurd.MARK in moves
            self.travel(lambda play: play.load(moves))
            if not self._is_own_line:
                self.toggle_replay()
            self._editor.canvas.setFocus()

    def travel(self, change: Callable[[Play], object]) -> None:
        """Go elsewhere in the game's history."""
        if self.play:
            self._replay.stop()
            change(self.play)
            self._editor.view.jump_to(self.play.position)
            self.is_record = False
            self._record_win(self.play)
            self._announce()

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
    def is_replaying(self) -> bool:
        return self._replay.isActive()

    def toggle_replay(self) -> None:
        if self.is_replaying:
            self.pause()
        elif self.play and self.play.line:
            if not self.can_redo:
                self.go_to(0)
            self._replay.start()
            self._announce()

    def pause(self) -> None:
        if self.is_replaying:
            self._replay.stop()
            self._announce()

    @property
    def unstored_win(self) -> str | None:
        solution = self.play.solution if self.play else None
        return None if solution in self._editor.level.solving_moves else solution

    def store_solution(self) -> None:
        if moves := self.unstored_win:
            title = tr(
                "Solution {moves}/{pushes}", moves=len(moves), pushes=lurd.count_pushes(moves)
            )
            self._store(Text("Store solution"), Solution(moves, title))

    def store_position(self) -> None:
        if play := self.play:
            title = tr(
                "Saved position {moves}/{pushes}", moves=play.index, pushes=play.position.pushes
            )
            self._store(Text("Save position"), Solution(play.saved, title))

    def position_as_level(self) -> None:
        if play := self.play:
            level = self._editor.level
            title = tr("{title} after move {move}", title=self._editor.level_name, move=play.index)
            made = Level(play.position.on(play.board), title, level.author)
            self.stop()
            self._editor.add_levels(Text("New level from position"), [made])

    def go_on(self) -> None:
        """After a win, to the next level."""
        if self.play and self.play.solution:
            self._editor.show_level(self._editor.index + 1)

    def _store(self, label: Text, solution: Solution) -> None:
        self._editor.edit_level(label, lambda level: level.with_solution(solution))
        self._editor.host.show_message(
            Text("Stored “{title}” with the level", title=solution.title)
        )
        self._announce()

    def _replay_one(self) -> None:
        if play := self.play:
            letter = play.line[play.index : play.index + 1]
            if not (self._advance(play, letter, is_own=self._is_own_line) and play.can_redo):
                self.pause()

    def _advance(self, play: Play, moves: str, *, is_own: bool) -> bool:
        steps = play.perform(moves)
        if steps:
            self._is_own_line = is_own
            self._editor.view.animate(steps)
            if self._editor.settings.reduced_motion:
                self._editor.view.settle()
            self._record_win(play)
            self._announce()
        return bool(steps)

    def _record_win(self, play: Play) -> None:
        # Watching a stored solution to its end is not a win.
        if self._is_own_line and (solution := play.solution):
            self.is_record = self._editor.scores.record(play.board, solution)

    def _announce(self) -> None:
        self.tool.cancel()
        self.changed.emit()
        self._editor.conditions_changed.emit()
