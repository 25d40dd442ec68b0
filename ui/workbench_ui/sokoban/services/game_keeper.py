"""Keeps the user's games, positions and wins as they are made, outside the collection."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError
from workbench.sokoban import Board, lurd
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.play.game import Play
from workbench.sokoban.play.saved_games import (
    Bookmark,
    Fork,
    PlayMode,
    SavedGame,
    SavedGames,
    last_fork,
)
from workbench.sokoban.play.scores import Scores
from workbench.sokoban.rules import replay
from workbench.sokoban.symmetry import canonical_key
from workbench_ui.sokoban.services.current_level import CurrentLevel


class GameKeeper(QObject):
    changed = Signal()
    failed = Signal(object)
    """Something could not be kept, for the reason that this `Text` gives."""

    def __init__(self, current: CurrentLevel) -> None:
        super().__init__(current)
        self._current = current
        self.database = GameDatabase()
        self.scores = Scores(self.database)
        self.games = SavedGames(self.database)
        self.followed: SavedGame | None = None
        """The game in play, as it was last kept."""
        self._others: tuple[Play, int, list[SavedGame]] | None = None
        """A game, its id and its board's other games, which are not read again at every move."""
        self._notice_told = self.database.notice
        self._level = current.level
        self._carried: dict[int, tuple[list[SavedGame], tuple[str, ...]]] = {}
        """Each level's games and wins that an edit broke and a later edit may mend."""
        current.changed.connect(self._follow_edit)
        current.document.stepped.connect(self._follow_edit)

    def follow(self, board: Board, game: SavedGame | None) -> None:
        """Make play change this game from now on. A named position is copied first."""
        self.followed = game if game and game.id and not game.name else None
        if game and game != self.games.in_play(board, reverse=lurd.is_reverse(game.moves)):
            self._keep(board, replace(game, name=""))

    def drop_if_redundant(self, board: Board) -> None:
        """Drop the game that is being left, if a named position holds the same moves."""
        left = self.followed
        if left and any(each.name and each.moves == left.moves for each in self.games.of(board)):
            self.delete(left)

    def keep(self, play: Play) -> None:
        """Store the game in play. If it has left its line, that line stays as a game of its own."""
        old, new = self.followed, SavedGame(play.saved, play.drags)
        has_left = old and not old.is_empty and not new.holds(old)
        if old and has_left:
            self._keep(play.board, replace(old, moves=old.line + lurd.MARK))
        if has_left or not (old or new.is_empty):
            lines = (each for each in self.games.latest_first(play.board) if not each.name)
            self.followed = next((each for each in lines if each.holds(new)), None)
            if self.followed:
                play.extend(self.followed.line.rpartition("]")[2])
        is_new = play.saved != self.followed.moves if self.followed else play.line
        if is_new:
            self._keep(play.board, SavedGame(play.saved, play.drags))

    def fork_of(self, play: Play) -> Fork | None:
        """The nearest place, at or before where the game stands, at which its tree has branches."""
        followed = self.followed.id if self.followed else 0
        if self._others is None or self._others[:2] != (play, followed):
            games = (each for each in self.games.latest_first(play.board) if each.id != followed)
            self._others = play, followed, sorted(games, key=lambda each: bool(each.name))
        return last_fork(play, self._others[2])

    def record(self, board: Board, solution: str) -> bool:
        """Note a win, and say whether it beat an earlier one."""
        with self._writing():
            return self.scores.record(board, solution)
        return False

    def name(self, board: Board, game: SavedGame, name: str) -> None:
        """Save a game as a named position, or rename a named position."""
        with self._writing():
            self.games.keep(board, replace(game, name=name), game if game.name else None)

    def delete(self, game: SavedGame) -> None:
        if self.followed and self.followed.id == game.id:
            self.followed = None
        self._others = None
        with self._writing():
            self.games.delete(game)

    def bookmark(self) -> Bookmark | None:
        key = self._document_key()
        return self.games.bookmark(key, self._current.collection) if key else None

    def set_bookmark(self, mode: PlayMode) -> None:
        if key := self._document_key():
            with self._writing():
                bookmark = Bookmark(self._current.index, mode)
                self.games.set_bookmark(key, self._current.collection, bookmark)

    def _follow_edit(self) -> None:
        """Copy the games and wins of an edited level to its new board, where they still work."""
        current = self._current
        if current.collection is not current.document.committed:
            return
        old, new = self._level, current.level
        self._level = new
        if old.id != new.id or old.board == new.board:
            return
        games, wins = self._carried.get(new.id, ([], ()))
        if old.board.is_playable:
            games = list(dict.fromkeys([*self.games.latest_first(old.board), *games]))
            wins = (*self.scores.solutions(old.board), *wins)
        if not (games or wins) or canonical_key(old.board) == canonical_key(new.board):
            return
        if new.board.is_playable:
            with self._writing():
                games, wins = self._adopt(new.board, games, wins)
        self._carried[new.id] = games, wins

    def _adopt(
        self, board: Board, games: list[SavedGame], wins: tuple[str, ...]
    ) -> tuple[list[SavedGame], tuple[str, ...]]:
        """Store what works on a board, and return what does not work in full."""
        fitted = {game: game.fitted_to(board) for game in games}
        self.games.adopt(board, [each for each in fitted.values() if each])
        played = {moves: replay(board, moves) for moves in wins}
        for result in played.values():
            if result.is_solved:
                self.scores.record(board, result.moves)
        return (
            [game for game, fit in fitted.items() if not fit or fit.moves != game.moves],
            tuple(moves for moves, result in played.items() if not result.is_solved),
        )

    def _document_key(self) -> str:
        """The document's path or, for an example, its name."""
        document = self._current.document
        is_pack = len(document.history.steps[0].state.levels) > 1
        return str(document.path or (document.name if is_pack else ""))

    def _keep(self, board: Board, game: SavedGame) -> None:
        with self._writing():
            self.followed = self.games.keep(board, game, self.followed)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except DocumentError as error:
            self.failed.emit(error.text)
        if self.database.notice != self._notice_told:
            self._notice_told = self.database.notice
            self.failed.emit(self._notice_told)
        self.changed.emit()
