"""A board: its rows of XSB characters, and the same as an array of flags."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text, limits
from workbench.core.derived import derived
from workbench.grid.cells import Cell, Mask, Rect, cells_of, extent, read_only
from workbench.grid.flood import regions
from workbench.grid.turning import Turn

Grid = NDArray[np.uint8]

WALL, FLOOR, GOAL, BOX, PLAYER = 1, 2, 4, 8, 16
LOOSE_FLOOR = "-"

FLAGS = {
    " ": 0,
    "#": WALL,
    LOOSE_FLOOR: FLOOR,
    ".": FLOOR | GOAL,
    "$": FLOOR | BOX,
    "*": FLOOR | BOX | GOAL,
    "@": FLOOR | PLAYER,
    "+": FLOOR | PLAYER | GOAL,
}
_TO_FLAGS = bytes.maketrans("".join(FLAGS).encode(), bytes(FLAGS.values()))
_TO_CHARACTERS = bytes.maketrans(bytes(FLAGS.values()), "".join(FLAGS).encode())
_SYNONYMS = str.maketrans("-_\N{NO-BREAK SPACE}pPbB", "   @+$*")
_FOREIGN = re.compile(r"[^#@+$*. \t\n]")


@dataclass(frozen=True)
class Board:
    """Rows of `#@+$*.` and spaces, with no common indent and no trailing space.

    Cells are `(x, y)` from the top left of the rows. A board that is still being drawn may
    also hold `-`, for floor that no wall encloses yet.

    >>> Board.parse("--#####|--#p$.#|--#####").rows
    ('#####', '#@$.#', '#####')
    """

    rows: tuple[str, ...] = ()
    origin: Cell = field(default=(0, 0), compare=False, repr=False)
    """Where the top left lies on the drawing surface, which stays put as the board grows."""
    strays: tuple[Cell, ...] = field(default=(), compare=False, repr=False)
    """Cells that were tabs or no squares at all in the text, and were read as floor."""

    @classmethod
    def parse(cls, rows: str | Iterable[str], *, strict: bool = True) -> "Board":
        """Read rows in any spelling of XSB. One string is split at line ends and `|`.

        Any other character is a `ValueError`, or floor if not `strict`.
        """
        text = re.sub(r"\r\n?|\|", "\n", rows) if isinstance(rows, str) else "\n".join(rows)
        text = "\n".join(map(str.rstrip, text.translate(_SYNONYMS).split("\n")))
        if foreign := _FOREIGN.search(text):
            if strict:
                raise ValueError(f"{foreign[0]!r} is not a Sokoban square")
            text = "\n".join(line.rstrip() for line in _FOREIGN.sub("\t", text).split("\n"))
        lines = _without_margins(text.split("\n"))
        if "\t" not in text:
            return cls(tuple(lines))
        tabs = [(x, y) for y, line in enumerate(lines) for x, c in enumerate(line) if c == "\t"]
        spaced = _without_margins([line.replace("\t", " ") for line in lines])
        return cls(tuple(spaced), strays=tuple(tabs))

    @classmethod
    def from_grid(cls, grid: Grid, origin: Cell = (0, 0)) -> "Board":
        """The board of whatever `grid` holds, trimmed to it."""
        if (used := extent(grid > 0)) is None:
            return cls()
        grid = grid[used.slices]
        require_size(*grid.shape)
        grid = np.where((grid == FLOOR) & enclosed(grid), np.uint8(0), grid)
        rows = (row.tobytes().translate(_TO_CHARACTERS).decode().rstrip() for row in grid)
        return cls(tuple(rows), (origin[0] + used.x, origin[1] + used.y))

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @property
    @derived
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def bounds(self) -> Rect:
        """The board's rectangle on the drawing surface."""
        return Rect(*self.origin, self.width, self.height)

    @property
    def plain(self) -> "Board":
        """The board without loose floor, which XSB cannot express."""
        return Board.parse(self.rows) if self.count(LOOSE_FLOOR) else self

    def turned(self, turn: Turn) -> "Board":
        """Turn the board about its middle, so that it stays in place on the drawing surface."""
        grid = turn.view(self.grid)
        shift = int((self.width - grid.shape[1]) / 2)
        return Board.from_grid(grid, (self.origin[0] + shift, self.origin[1] - shift))

    def cell_after(self, turn: Turn, cell: Cell) -> Cell:
        """Where a cell is on the board that is `turned`."""
        return turn.cell(cell, (self.width, self.height))

    def count(self, characters: str) -> int:
        return sum(map("".join(self.rows).count, characters))

    def cells(self, characters: str) -> tuple[Cell, ...]:
        """The cells that hold any of `characters`, in reading order."""
        find = re.compile(f"[{re.escape(characters)}]").finditer
        return tuple((found.start(), y) for y, row in enumerate(self.rows) for found in find(row))

    @property
    def boxes(self) -> tuple[Cell, ...]:
        return self.cells("$*")

    @property
    def goals(self) -> tuple[Cell, ...]:
        return self.cells(".*+")

    @property
    def players(self) -> tuple[Cell, ...]:
        return self.cells("@+")

    @property
    @derived
    def is_playable(self) -> bool:
        return self.count("@+") == 1 and self.count("$*") == self.count(".*+") > 0

    @property
    @derived
    def grid(self) -> Grid:
        """Flags, `[y, x]`. Every square that walls enclose has FLOOR."""
        data = "".join(row.ljust(self.width) for row in self.rows).encode().translate(_TO_FLAGS)
        grid = np.frombuffer(data, dtype=np.uint8).reshape(self.height, self.width).copy()
        grid[enclosed(grid)] |= FLOOR
        return read_only(grid)

    @property
    @derived
    def reach(self) -> Mask:
        """The squares that a player could reach if boxes were no obstacle.

        Past a row's end is wall.
        """
        lengths = np.array([len(row) for row in self.rows], dtype=np.int64)
        labels, _ = regions((self.grid != WALL) & (np.arange(self.width) < lengths[:, None]))
        return read_only(np.isin(labels, labels[self.grid & PLAYER > 0]))


def enclosed(grid: Grid) -> Mask:
    """The squares, walls aside, from which no walk leads off the array."""
    labels, _ = regions(np.pad(grid != WALL, 1, constant_values=True))
    mask: Mask = labels[1:-1, 1:-1] > 1
    return mask


def cells_in(mask: Mask) -> tuple[Cell, ...]:
    xs, ys = cells_of(mask).T.tolist()
    return tuple(zip(xs, ys, strict=True))


def require_size(
    width: int, height: int, place: Text | None = None, *, most: int = limits.BOARD_SIDE
) -> None:
    if max(width, height) > most:
        limits.require_within(max(width, height), most, Text("the board's side in squares"), place)


def _without_margins(lines: list[str]) -> list[str]:
    if lines[0] and lines[-1] and max(lines).startswith("#"):
        return lines
    filled = [number for number, line in enumerate(lines) if line]
    if not filled:
        return []
    indents = [lines[number][: -len(lines[number].lstrip())] for number in filled]
    first, last = min(indents), max(indents)
    indent = next((at for at, space in enumerate(first) if space != last[at]), len(first))
    return [line[indent:] for line in lines[filled[0] : filled[-1] + 1]]
