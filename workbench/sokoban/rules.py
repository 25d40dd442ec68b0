"""The rules: a fixed floor, immutable positions on it, and one `move`."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

import numpy as np

from workbench.core import DocumentError, Text
from workbench.core.derived import derived
from workbench.grid.cells import Cell, Mask
from workbench.sokoban import lurd
from workbench.sokoban.board import Board, cells_in
from workbench.sokoban.deadlocks import BitFloor


class SquareSet(Set[Cell]):
    """The true cells of a mask.

    >>> area = SquareSet(np.array([[True, False], [True, True]]))
    >>> (1, 0) in area, (-1, 1) in area, sorted(area & {(0, 1), (5, 5)})
    (False, False, [(0, 1)])
    """

    def __init__(self, mask: Mask) -> None:
        self.mask = mask
        self._height, self._width = mask.shape
        self._flat = mask.tobytes()

    def __contains__(self, cell: Any) -> bool:
        x, y = cell
        is_inside = 0 <= x < self._width and 0 <= y < self._height
        return bool(is_inside and self._flat[y * self._width + x])

    def __iter__(self) -> Iterator[Cell]:
        return iter(cells_in(self.mask))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __hash__(self) -> int:
        return len(self)

    @classmethod
    def _from_iterable(cls, cells: Iterable[Any]) -> frozenset[Any]:
        return frozenset(cells)


class Event(Enum):
    BOX_ON_GOAL = auto()
    BOX_OFF_GOAL = auto()
    DEADLOCK = auto()
    SOLVED = auto()


@dataclass(frozen=True)
class FloorLayout:
    """The layer that never moves."""

    area: SquareSet
    """Where the player could stand if boxes were no obstacle."""
    goals: frozenset[Cell]

    @property
    @derived
    def bits(self) -> BitFloor:
        return BitFloor(self.area.mask, self.goals)

    @property
    @derived
    def dead_area(self) -> SquareSet:
        """The squares from which a box, alone on the board, can be pushed to no goal."""
        return SquareSet(self.bits.mask_of(self.bits.dead))


@derived
def floor_of(board: Board) -> FloorLayout:
    return FloorLayout(SquareSet(board.reach), frozenset(board.goals))


@dataclass(frozen=True)
class Position:
    """Where the player and the boxes are. A box's id is its index in `boxes`, and never changes.

    >>> step = Position.start(Board.parse("#####|#@$.#|#####")).move("r")
    >>> step.letter, step.position.is_solved
    ('R', True)
    """

    floor: FloorLayout = field(repr=False)
    player: Cell
    boxes: tuple[Cell, ...]
    moves: int = 0
    pushes: int = 0

    @classmethod
    def start(cls, board: Board) -> "Position":
        if not board.is_playable:
            raise ValueError("a level needs one player, and as many boxes as goals")
        return cls(floor_of(board), board.players[0], board.boxes)

    @property
    def is_solved(self) -> bool:
        """Whether every box is on a goal. A level that starts so still needs a push."""
        return self.pushes > 0 and self.floor.goals.issuperset(self.boxes)

    @property
    @derived
    def dead_boxes(self) -> frozenset[Cell]:
        """The boxes that prove the position lost. A position without any may still be lost."""
        bits = self.floor.bits
        boxes = bits.bits_of(self.boxes)
        lost = boxes & bits.dead | bits.frozen(boxes) & ~bits.goals
        return frozenset(cells_in(bits.mask_of(lost)) if lost else ()) - self.floor.goals

    def move(self, direction: str) -> "PlayedMove | None":
        """Walk or push towards `l`, `u`, `r` or `d`, in either case. None if that is blocked."""
        target = lurd.neighbor(self.player, direction)
        if target not in self.floor.area:
            return None
        if target not in self.boxes:
            return PlayedMove(
                direction.lower(), self, replace(self, player=target, moves=self.moves + 1)
            )
        return self._shift(direction, target, target, lurd.neighbor(target, direction))

    def pull(self, direction: str) -> "PlayedMove | None":
        """Walk and drag the box behind, for reverse play. None without a box, or if blocked."""
        target, behind = (lurd.neighbor(self.player, direction, far) for far in (1, -1))
        if target not in self.floor.area or target in self.boxes or behind not in self.boxes:
            return None
        return self._shift(direction, target, behind, self.player)

    def _shift(
        self, direction: str, player: Cell, source: Cell, target: Cell
    ) -> "PlayedMove | None":
        if target not in self.floor.area or target in self.boxes:
            return None
        box = self.boxes.index(source)
        boxes = (*self.boxes[:box], target, *self.boxes[box + 1 :])
        after = Position(self.floor, player, boxes, self.moves + 1, self.pushes + 1)
        return PlayedMove(direction.upper(), self, after, box)

    def on(self, board: Board) -> Board:
        """`board` with its player and boxes where they are now."""
        emptied = str.maketrans("@$+*", "  ..")
        rows = [list(row.translate(emptied)) for row in board.rows]
        for cells, spelling in ((self.boxes, "$*"), ((self.player,), "@+")):
            for x, y in cells:
                rows[y][x] = spelling[(x, y) in self.floor.goals]
        return Board.parse(map("".join, rows))


@dataclass(frozen=True)
class PlayedMove:
    """One move that was made."""

    letter: str
    """A capital if a box moved."""
    before: Position
    position: Position
    box: int | None = None

    @property
    def events(self) -> tuple[Event, ...]:
        if self.box is None:
            return ()
        before, after = self.before, self.position
        was_home, is_home = (each.boxes[self.box] in after.floor.goals for each in (before, after))
        happened = {
            Event.BOX_ON_GOAL: is_home and not was_home,
            Event.BOX_OFF_GOAL: was_home and not is_home,
            Event.DEADLOCK: bool(after.dead_boxes) and not before.dead_boxes,
            Event.SOLVED: after.is_solved,
        }
        return tuple(event for event, did in happened.items() if did)


@dataclass(frozen=True)
class Replay:
    """What came of playing some moves."""

    moves: str
    """The legal ones, with pushes as capitals."""
    is_solved: bool
    """All were legal, and the last leaves the level solved."""
    illegal_at: int | None = None
    """The first move that could not be made, counted from 1."""
    player: Cell | None = None
    """Where the player ended."""

    @property
    def pushes(self) -> int:
        return lurd.count_pushes(self.moves)


def replay(board: Board, moves: str) -> Replay:
    """Play LURD by direction, whatever its case. A saved position's `*` is passed over.

    >>> replay(Board.parse("######|#@$ .#|######"), "rr")
    Replay(moves='RR', is_solved=True, illegal_at=None, player=(3, 1))
    """
    if not board.is_playable:
        return Replay("", False, 1)
    rows, boxes, (x, y) = board.rows, set(board.boxes), board.players[0]

    def is_open(x: int, y: int) -> bool:
        return 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] != "#"

    # Checking a file replays every solution in it, so this loop builds no positions.
    made: list[str] = []
    for letter in moves.replace(lurd.MARK, "").lower():
        dx, dy = lurd.STEPS.get(letter, (0, 0))
        target, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        is_push = target in boxes
        is_blocked = is_push and (beyond in boxes or not is_open(*beyond))
        if letter not in lurd.STEPS or is_blocked or not is_open(*target):
            return Replay("".join(made), False, len(made) + 1, (x, y))
        if is_push:
            boxes.remove(target)
            boxes.add(beyond)
        made.append(letter.upper() if is_push else letter)
        x, y = target
    played = "".join(made)
    is_solved = boxes == set(board.goals) and lurd.count_pushes(played) > 0
    return Replay(played, is_solved, None, (x, y))


def as_solution(board: Board, moves: str) -> str:
    """Return `moves` with pushes as capitals, or refuse them if they do not solve the level."""
    played = replay(board, moves)
    if not played.is_solved:
        raise DocumentError(Text("these moves do not solve the level"))
    return played.moves
