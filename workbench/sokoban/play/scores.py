"""Which levels a user has solved, and how. Kept by the board, whatever file it is in."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.core import DocumentError
from workbench.core.errors import naming
from workbench.core.progress import report
from workbench.io.file_format import FileFormat
from workbench.io.files import read_file
from workbench.io.key_values import StoredValues
from workbench.sokoban import lurd
from workbench.sokoban.board import Board
from workbench.sokoban.formats.encoding import legible
from workbench.sokoban.model import Level, Solution
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.play.saved_games import SavedGame, SavedGames
from workbench.sokoban.rules import replay
from workbench.sokoban.symmetry import canonical_form

_NOTE_COUNTS = """
INSERT INTO records (board, moves, pushes) VALUES (?, ?, ?) ON CONFLICT (board)
DO UPDATE SET moves = min(moves, excluded.moves), pushes = min(pushes, excluded.pushes)
"""


class Best(NamedTuple):
    """The fewest moves and the fewest pushes, which may come from different wins."""

    moves: int
    pushes: int


_PROGRESS = FileFormat("level-workbench-sokoban-progress", StoredValues)
"""`sokoban.json`, in which release 1.0 keeps counts but no moves."""


class Scores:
    def __init__(self, database: GameDatabase | None = None) -> None:
        self._database = database or GameDatabase()
        try:
            self._take_over_progress()
        except DocumentError as error:
            self._database.notice = error.text

    def best(self, board: Board) -> Best | None:
        query = "SELECT moves, pushes FROM records WHERE board = ?"
        rows = self._database.read(Best, query, canonical_form(board).key)
        return rows[0] if rows else None

    def won_keys(self) -> frozenset[str]:
        """The `canonical_key` of every board that has been solved."""
        return frozenset(
            key for (key,) in self._database.read(tuple[str], "SELECT board FROM records")
        )

    def solutions(self, board: Board) -> tuple[str, ...]:
        """The best by moves and, if that is another, the best by pushes."""
        key, turn = canonical_form(board)
        # Boards that differ out of the player's reach share a key, but not always a solution.
        turned = (lurd.turned(each, turn.inverse) for each in dict.fromkeys(self._solutions(key)))
        return tuple(each for each in turned if replay(board, each).is_solved)

    def record(self, board: Board, solution: str) -> bool:
        """Note a win, and say whether it beat an earlier one."""
        key, turn = canonical_form(board)

        def note(connection: sqlite3.Connection) -> bool:
            old = self.best(board)
            known = [*self._solutions(key), lurd.turned(solution, turn)]
            by_moves = min(known, key=_counts)
            by_pushes = min(known, key=lambda each: _counts(each)[::-1])
            connection.execute(_NOTE_COUNTS, (key, *_counts(solution)))
            update = "UPDATE records SET by_moves = ?, by_pushes = ? WHERE board = ?"
            connection.execute(update, (by_moves, by_pushes, key))
            return old is not None and self.best(board) != old

        return self._database.write(note)

    def _solutions(self, key: str) -> list[str]:
        query = "SELECT by_moves, by_pushes FROM records WHERE board = ?"
        rows = self._database.read(tuple[str, str], query, key)
        return [each for row in rows for each in row if each]

    def _take_over_progress(self) -> None:
        """Copy the counts out of release 1.0's file, once. The file is left as it is."""
        path = self._database.path.with_name("sokoban.json")
        is_taken = "SELECT 1 FROM imports WHERE stamp = ?"
        if path.is_file() and not self._database.read(tuple[int], is_taken, path.name):
            with naming(path):
                progress = _PROGRESS.read(read_file(path))

            def take(connection: sqlite3.Connection) -> None:
                connection.executemany(_NOTE_COUNTS, _counts_in(progress))
                connection.execute("INSERT OR IGNORE INTO imports VALUES (?)", (path.name,))

            self._database.write(take)


def adopt_solutions(database: GameDatabase, levels: Sequence[Level]) -> int:
    """Count the levels' stored solutions as the user's wins, and return how many levels have any.

    Their saved positions and unfinished lines become the user's named positions.
    """
    scores, games, solved = Scores(database), SavedGames(database), 0
    for done, level in enumerate(levels):
        report(done / len(levels))
        # A copy, so that the collection does not keep the arrays of every level.
        board, positions, is_solved = Board(level.board.rows), [], False
        for each in level.solutions if board.is_playable else ():
            if (played := replay(board, each.moves)).is_solved:
                scores.record(board, played.moves)
                is_solved = True
            if lurd.MARK in each.moves or not played.is_solved:
                moves = each.moves if lurd.MARK in each.moves else each.moves + lurd.MARK
                if (play := SavedGame(moves).play_on(board)).line:
                    positions.append(SavedGame(play.saved, name=legible(each.title)))
        if positions:
            games.adopt(board, positions)
        solved += is_solved
    return solved


def with_solutions(level: Level, solutions: tuple[str, ...], title: str) -> Level:
    """Add those of `solutions` that the level lacks, each named by `title` and its counts."""
    new = tuple(
        Solution(each, "{} {}/{}".format(title, *_counts(each)))
        for each in solutions
        if each not in level.solving_moves
    )
    return replace(level, solutions=level.solutions + new) if new else level


def _counts(solution: str) -> Best:
    return Best(len(solution), lurd.count_pushes(solution))


def _counts_in(progress: StoredValues) -> Iterator[tuple[str, int, int]]:
    for key, value in progress.values.items():
        match value:
            case {"moves": int(moves), "pushes": int(pushes)} if 0 <= pushes <= moves < 2**63:
                yield key, moves, pushes
