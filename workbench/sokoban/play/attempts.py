"""What testers did on a published page: the file that they send back, and what is kept of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import median
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from workbench.core import DocumentError, Text, limits
from workbench.core.errors import naming
from workbench.core.progress import checkpoint, report
from workbench.grid.cells import Cell
from workbench.io.codec import at
from workbench.io.file_format import FileFormat
from workbench.io.files import read_file
from workbench.sokoban import lurd
from workbench.sokoban.board import Board, require_size
from workbench.sokoban.formats.encoding import legible
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.play.game import Play
from workbench.sokoban.rules import Event, replay
from workbench.sokoban.symmetry import canonical_form

Ending = Literal["won", "lost", "gave_up"]
_Line = Annotated[str, Meta(pattern=r"^[lurdLURD ]*\Z")]
_Name = Annotated[str, Meta(max_length=200)]
_Seconds = Annotated[float, Meta(ge=0, le=10**8)]
_BACK = "<"
_MOST_BYTES = 4 << 20
_MOST_SQUARES = 1 << 22
_MOST_WORK = 50_000_000
"""The most moves in a file, each counted once for every box, row and column of its level."""
_MOST_LOSSES = 50
"""The most losses that are kept of one attempt."""
_ADD = """
INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name,
seconds = excluded.seconds, outcome = excluded.outcome, moves = excluded.moves,
losses = excluded.losses WHERE excluded.seconds >= seconds
"""


@dataclass(frozen=True)
class _Recording:
    rows: str
    started: Annotated[int, Meta(ge=0, le=1 << 53)]
    """The time of the start, in milliseconds since 1970."""
    seconds: _Seconds
    moves: Annotated[str, Meta(max_length=100_000)]
    """LURD, with a `<` for each move that was taken back."""


@dataclass(frozen=True)
class _Recordings:
    tester: _Name
    """Made up at random by the page, so that two files from one browser are one tester's."""
    attempts: tuple[_Recording, ...]
    name: _Name = ""


_FORMAT = FileFormat("level-workbench-sokoban-attempts", _Recordings)


@dataclass(frozen=True)
class Attempt:
    """One game of one tester, from the start to a win, a restart or the last move made."""

    board: Board
    tester: str
    started: int
    name: str
    seconds: float
    outcome: Ending
    moves: str
    """The line as it stood at the end."""
    losses: tuple[str, ...]
    """The lines that ended in a deadlock, each up to the push that made it."""

    @property
    def lost_at(self) -> list[Cell]:
        """Where each of those pushes put its box."""
        ends = ((replay(self.board, line).player, line[-1]) for line in self.losses)
        return [lurd.neighbor(player, letter) for player, letter in ends if player]

    @property
    def gave_up_at(self) -> Cell | None:
        """Where the player stood when an attempt was ended without a win or a deadlock."""
        return replay(self.board, self.moves).player if self.outcome == "gave_up" else None


class PlaytestSummary(NamedTuple):
    testers: int
    winners: int
    seconds: float | None
    """The median, over the winners, of all their time up to the first win."""

    @property
    def failure(self) -> float:
        """The percentage of testers who never won, which is what the difficulty estimates."""
        return 100 * (1 - self.winners / self.testers)


def _summary(attempts: Iterable[tuple[str, float, Ending]]) -> PlaytestSummary:
    """Sum up attempts, the earliest first, each as its tester, its seconds and its outcome."""
    spent: dict[str, float] = {}
    to_win: dict[str, float] = {}
    for tester, seconds, outcome in attempts:
        spent[tester] = spent.get(tester, 0) + seconds
        if outcome == "won":
            to_win.setdefault(tester, spent[tester])
    return PlaytestSummary(len(spent), len(to_win), median(to_win.values()) if to_win else None)


def read_file_of_attempts(path: Path) -> tuple[Attempt, ...]:
    """Read a tester's file and play it through. Only the moves say who won."""
    with naming(path):
        data = read_file(path)
        limits.require_within(len(data), _MOST_BYTES, Text("the file's size in bytes"))
        file = _FORMAT.read(data)
        boards, attempts = _boards_in(file.attempts), []
        tester, name = legible(file.tester), " ".join(legible(file.name).split())
        for index, recording in enumerate(file.attempts):
            report(index / len(file.attempts))
            board = boards[recording.rows]
            played = _played(board, recording.moves, at(f"attempts[{index}].moves"))
            attempts.append(
                Attempt(board, tester, recording.started, name, recording.seconds, *played)
            )
        return tuple(attempts)


def _boards_in(recordings: Sequence[_Recording]) -> dict[str, Board]:
    """The boards by their rows. What would take too long to play through is refused."""
    boards: dict[str, Board] = {}
    squares = work = 0
    for index, recording in enumerate(recordings):
        if (board := boards.get(recording.rows)) is None:
            board = _board_in(recording.rows, at(f"attempts[{index}].rows"))
            boards[recording.rows] = board
            squares += board.width * board.height
            limits.require_within(squares, _MOST_SQUARES, Text("the levels' number of squares"))
        work += len(recording.moves) * (board.count("$*") + board.width + board.height)
    limits.require_within(work, _MOST_WORK, Text("the moves times the levels' sizes"))
    return boards


def _board_in(rows: str, place: Text) -> Board:
    try:
        board = Board.parse(rows)
    except ValueError:
        board = Board()
    require_size(board.width, board.height, place)
    if not board.is_playable:
        raise DocumentError(Text("this is not a level that can be played"), place)
    return board


def _played(board: Board, moves: str, place: Text) -> tuple[Ending, str, tuple[str, ...]]:
    play, losses = Play(board), dict[str, None]()
    for number, letter in enumerate(moves, 1):
        if number % 1000 == 0:
            checkpoint()
        if letter == _BACK and play.index:
            play.go_to(play.index - 1)
            continue
        steps = play.perform(letter) if letter in "lurdLURD" else []
        if not steps:
            raise DocumentError(Text("move {move} is illegal", move=number), place)
        if len(losses) < _MOST_LOSSES and Event.DEADLOCK in steps[0].events:
            losses[play.done] = None
    ending: Ending = "won" if play.solution else "lost" if play.dead_boxes else "gave_up"
    return ending, play.done, tuple(losses)


class Playtests:
    """The attempts in a database. They are kept by a board's canonical form, and turn with it."""

    def __init__(self, database: GameDatabase) -> None:
        self._database = database

    def add(self, attempts: Sequence[Attempt]) -> None:
        """Store attempts. One that is known is replaced, if it has been played on since."""
        rows = []
        for each in attempts:
            key, turn = canonical_form(each.board)
            lines = lurd.turned(each.moves, turn), lurd.turned(" ".join(each.losses), turn)
            rows.append(
                (key, each.tester, each.started, each.name, each.seconds, each.outcome, *lines)
            )
        self._database.write(lambda it: it.executemany(_ADD, rows))

    def of(self, board: Board) -> list[Attempt]:
        """The attempts at a board, tester by tester and the earliest first."""
        key, turn = canonical_form(board)
        query = "SELECT * FROM attempts WHERE board = ? ORDER BY name, tester, started"
        rows = self._database.read(
            tuple[str, str, int, str, _Seconds, Ending, _Line, _Line], query, key
        )
        attempts = []
        for _, tester, started, name, seconds, outcome, *lines in rows:
            moves, losses = (lurd.turned(line, turn.inverse) for line in lines)
            attempts.append(
                Attempt(board, tester, started, name, seconds, outcome, moves, (*losses.split(),))
            )
        return attempts

    def summaries(self) -> dict[str, PlaytestSummary]:
        """How testers fared, by the `canonical_key` of each board that they played."""
        query = "SELECT board, tester, seconds, outcome FROM attempts ORDER BY board, started"
        rows = self._database.read(tuple[str, str, _Seconds, Ending], query)
        groups = groupby(rows, key=lambda row: row[0])
        return {key: _summary(row[1:] for row in group) for key, group in groups}

    def remove(self, board: Board) -> None:
        key = canonical_form(board).key
        self._database.write(lambda it: it.execute("DELETE FROM attempts WHERE board = ?", (key,)))
