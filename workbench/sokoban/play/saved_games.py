"""A user's lines of play and named positions, by board, and where each collection was left.

Each line is stored whole, from the start. Lines that begin alike are the branches of one tree.
"""

import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from workbench.sokoban import lurd
from workbench.sokoban.board import Board
from workbench.sokoban.model import Collection
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.play.game import Drags, Play, ReversePlay
from workbench.sokoban.symmetry import canonical_form

PlayMode = Literal["", "forward", "reverse"]
_Index = Annotated[int, Meta(ge=0)]
_Moves = Annotated[str, Meta(pattern=r"^(\[[lurd]*\])?[lurdLURD*]*\Z")]
_FARTHEST_MOVED = 50
"""How far from its old place a bookmarked level is looked for."""


@dataclass(frozen=True)
class SavedGame:
    moves: str
    """A saved position: the moves made, `*`, and those that can be redone."""
    drags: Drags = ()
    name: str = ""
    """A named position never changes. A game without a name follows the play."""
    id: int = 0

    @property
    def line(self) -> str:
        """All its moves, without the mark. A reverse game's begin with its `[…]`."""
        return self.moves.replace(lurd.MARK, "")

    @property
    def is_empty(self) -> bool:
        return not self.line.rpartition("]")[2]

    def holds(self, other: "SavedGame") -> bool:
        """Whether the line of `other` is the start, or the whole, of this one's."""
        return self.line.startswith(other.line)

    def play_on(self, board: Board) -> Play:
        """Take the game up on a playable board, as far as its moves are legal there."""
        play = ReversePlay(board) if lurd.is_reverse(self.moves) else Play(board)
        play.load(self.moves)
        play.drags = tuple(drag for drag in self.drags if drag[1] <= len(play.line))
        return play

    def fitted_to(self, board: Board) -> "SavedGame | None":
        """The game on an edited board, as far as its moves work there. None if the first fails.

        A named position that cannot be reached any more gives a game without the name.
        """
        play = self.play_on(board)
        line = self.line.rpartition("]")[2]
        start = self.line.removesuffix(line)
        if not play.saved.startswith(start):
            return None
        made = self.moves.rpartition("]")[2].partition(lurd.MARK)[0]
        if play.line and play.done == made:
            return SavedGame(play.saved, play.drags, self.name)
        if not (working := line[: lurd.shared(play.line, line)]):
            return None
        drags = tuple(drag for drag in play.drags if drag[1] <= len(working))
        return SavedGame(start + working + lurd.MARK, drags)


class Fork(NamedTuple):
    """A place where the lines of a game part."""

    at: int
    """How many moves lead there."""
    branches: dict[str, SavedGame]
    """The latest game of each branch, by its next move."""


def last_fork(play: Play, games: Sequence[SavedGame]) -> Fork | None:
    """The nearest fork at or before where `play` stands. `games` are the latest first.

    >>> play = SavedGame("ur*d").play_on(Board.parse("######|#    #|#@ $.#|######"))
    >>> fork = last_fork(play, [SavedGame("ud*"), SavedGame("r*")])
    >>> fork.at, sorted(fork.branches)
    (1, ['d', 'r'])
    """
    own = SavedGame(play.saved)
    start = len(own.line) - len(play.line)
    done = own.line[: start + play.index]
    forks: dict[int, dict[str, SavedGame]] = {}
    for game in (*games, own):
        shared = lurd.shared(done, game.line)
        if start <= shared < len(game.line):
            ahead = forks.setdefault(shared - start, {})
            ahead.setdefault(game.line[shared], game)
    for at in sorted(forks, reverse=True):
        if at < len(play.line):
            forks[at].setdefault(play.line[at], own)
        if len(forks[at]) > 1:
            return Fork(at, forks[at])
    return None


class Bookmark(NamedTuple):
    level: int
    mode: PlayMode


class SavedGames:
    """The games in a database. They are stored for a board's canonical form, and turn with it."""

    def __init__(self, database: GameDatabase) -> None:
        self._database = database

    def of(self, board: Board) -> list[SavedGame]:
        """The games of a board, in the order in which they were begun."""
        return sorted(self.latest_first(board), key=lambda game: game.id)

    def in_play(self, board: Board, *, reverse: bool = False) -> SavedGame | None:
        unnamed = (game for game in self.latest_first(board) if not game.name)
        return next((game for game in unnamed if lurd.is_reverse(game.moves) == reverse), None)

    def keep(self, board: Board, game: SavedGame, replacing: SavedGame | None = None) -> SavedGame:
        """Store a game as the latest. It replaces `replacing`, unless another copy changed that."""
        return self._database.write(lambda it: _store(it, board, game, replacing))

    def adopt(self, board: Board, games: Sequence[SavedGame]) -> None:
        """Store the games, latest first, that come from an earlier version of a board.

        A game that the board already has is not stored again, and one that has been played on
        takes the place of its beginning.
        """

        def store(connection: sqlite3.Connection) -> None:
            own = self.of(board)
            for game in reversed(games):
                namesakes = [each for each in own if each.name == game.name]
                if game.name:
                    if all(each.moves != game.moves for each in namesakes):
                        own.append(_store(connection, board, game, None))
                elif not any(each.holds(game) for each in namesakes):
                    beginning = next(filter(game.holds, namesakes), None)
                    own.append(_store(connection, board, game, beginning))

        self._database.write(store)

    def delete(self, game: SavedGame) -> None:
        self._database.write(lambda it: it.execute("DELETE FROM games WHERE id = ?", (game.id,)))

    def set_bookmark(self, document: str, collection: Collection, bookmark: Bookmark) -> None:
        key = canonical_form(collection.levels[bookmark.level].board).key
        row = (_storable(document), bookmark.level, key, bookmark.mode)
        insert = "INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?, ?)"
        self._database.write(lambda it: it.execute(insert, row))

    def bookmark(self, document: str, collection: Collection) -> Bookmark | None:
        """Where a collection was left. It follows its board if levels were added or moved."""
        query = "SELECT level, board, mode FROM bookmarks WHERE document = ?"
        rows = self._database.read(tuple[_Index, str, PlayMode], query, _storable(document))
        for index, key, mode in rows:
            levels = collection.levels
            near = range(len(levels))[max(index - _FARTHEST_MOVED, 0) : index + _FARTHEST_MOVED]
            for each in sorted(near, key=lambda other: abs(other - index)):
                if canonical_form(levels[each].board).key == key:
                    return Bookmark(each, mode)
            return Bookmark(min(index, len(levels) - 1), "")
        return None

    def latest_first(self, board: Board) -> list[SavedGame]:
        key, turn = canonical_form(board)
        query = "SELECT moves, drags, name, id FROM games WHERE board = ? ORDER BY recency DESC"
        return [
            SavedGame(lurd.turned(moves, turn.inverse), _drags_in(drags), name, number)
            for moves, drags, name, number in self._database.read(
                tuple[_Moves, str, str, int], query, key
            )
        ]


def _store(
    connection: sqlite3.Connection, board: Board, game: SavedGame, replacing: SavedGame | None
) -> SavedGame:
    key, turn = canonical_form(board)
    latest = "SELECT coalesce(max(recency), 0) + 1 FROM games WHERE board = ?"
    (recency,) = connection.execute(latest, (key,)).fetchone()
    kept_id = None
    if replacing is not None:
        remove = "DELETE FROM games WHERE id = ? AND moves = ?"
        if connection.execute(remove, (replacing.id, lurd.turned(replacing.moves, turn))).rowcount:
            kept_id = replacing.id
    drags = " ".join(f"{start}-{end}" for start, end in game.drags)
    row = (kept_id, key, game.name, lurd.turned(game.moves, turn), drags, recency)
    added = connection.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", row)
    return replace(game, id=added.lastrowid or 0)


def _drags_in(text: str) -> Drags:
    return tuple((int(start), int(end)) for start, end in re.findall("([0-9]+)-([0-9]+)", text))


def _storable(path: str) -> str:
    """A path as valid Unicode, which a file's name need not be."""
    return path.encode(errors="backslashreplace").decode()
