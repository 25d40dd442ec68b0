"""The ratings that have been worked out, kept with the user's games so that none is made twice."""

import sqlite3
from contextlib import suppress
from threading import Lock

import msgspec

from workbench.core import DocumentError
from workbench.sokoban.analysis.difficulty.model import VERSION, WEIGHTS
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.board import Board
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.rules import replay

_MODEL = f"{VERSION} {list(WEIGHTS.values())}"
_MOST_KEPT = 20_000
_MOST_SQUARES = 10_000


class Ratings:
    """The latest ratings, by board. Any thread may use it."""

    def __init__(self) -> None:
        self._database, self._lock = GameDatabase(), Lock()

    def recall(self, board: Board) -> Rating | None:
        if board.width * board.height > _MOST_SQUARES:
            return None
        query = "SELECT rating FROM ratings WHERE rows = ? AND model = ?"
        with self._lock:
            rows = self._database.read(tuple[bytes], query, str(board), _MODEL)
        for (data,) in rows:
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                rating = msgspec.msgpack.decode(data, type=Rating)
                return rating if replay(board, rating.moves).is_solved else None
        return None

    def remember(self, board: Board, rating: Rating) -> None:
        """Keep a rating. One that cannot be kept is simply worked out again."""
        row = str(board), _MODEL, msgspec.msgpack.encode(rating)

        def store(connection: sqlite3.Connection) -> None:
            added = connection.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?)", row)
            oldest = (added.lastrowid or 0) - _MOST_KEPT
            connection.execute("DELETE FROM ratings WHERE rowid <= ?", (oldest,))

        if board.width * board.height <= _MOST_SQUARES:
            with self._lock, suppress(DocumentError):
                self._database.write(store)

    def close(self) -> None:
        with self._lock:
            self._database.close()
