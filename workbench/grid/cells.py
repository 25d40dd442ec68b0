"""Cells, sets of cells and rectangles."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Cells = NDArray[np.int64]
Mask = NDArray[np.bool_]
Path = tuple[Cell, ...]
"""The ends and corners of a line whose legs run along rows and columns."""
Array = TypeVar("Array", bound=NDArray[Any])

STEPS: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))
EIGHT_STEPS: tuple[Cell, ...] = (*STEPS, (1, -1), (1, 1), (-1, 1), (-1, -1))


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @classmethod
    def spanning(cls, first: Cell, second: Cell) -> "Rect":
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(first, second, strict=True))
        return cls(left, top, right - left + 1, bottom - top + 1)

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.y, self.y + self.h), slice(self.x, self.x + self.w)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.x < self.w and 0 <= cell[1] - self.y < self.h

    def contains(self, other: "Rect") -> bool:
        return other.clipped(self) == other

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def grown(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def clipped(self, bounds: "Rect") -> "Rect":
        """Return the part inside `bounds`, with no width or height if there is none."""
        x, y = max(self.x, bounds.x), max(self.y, bounds.y)
        right = min(self.x + self.w, bounds.x + bounds.w)
        bottom = min(self.y + self.h, bounds.y + bounds.h)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))


def read_only(array: Array) -> Array:
    """Lock an array that becomes part of a state, where history may share it."""
    array.flags.writeable = False
    return array


def cells_of(mask: Mask) -> Cells:
    return np.argwhere(mask)[:, ::-1].astype(np.int64)


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS]


def apart(one: Cell, other: Cell) -> int:
    """Count the steps between two cells, along rows and columns."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def clamped(cell: Cell, rect: Rect) -> Cell:
    x, y, w, h = rect
    return min(max(cell[0], x), x + w - 1), min(max(cell[1], y), y + h - 1)


def middle(rect: Rect) -> Cell:
    return rect.x + rect.w // 2, rect.y + rect.h // 2


def overlap(first: Rect, second: Rect) -> int:
    """The number of cells that two rectangles share."""
    shared = first.clipped(second)
    return shared.w * shared.h


def enclosing(rects: Sequence[Rect]) -> Rect:
    """The smallest rectangle that holds them all, or one cell if there are none."""
    if not rects:
        return Rect(0, 0, 1, 1)
    left, top = min(each.x for each in rects), min(each.y for each in rects)
    right, bottom = max(each.x + each.w for each in rects), max(each.y + each.h for each in rects)
    return Rect(left, top, right - left, bottom - top)


def rect_around(cells: Iterable[Cell]) -> Rect:
    """The smallest rectangle that holds these cells, of which there is at least one."""
    columns, rows = zip(*cells, strict=True)
    return Rect.spanning((min(columns), min(rows)), (max(columns), max(rows)))


def bounds_of(array: NDArray[Any]) -> Rect:
    return Rect(0, 0, array.shape[1], array.shape[0])


def window(array: NDArray[Any], rect: Rect) -> tuple[slice, slice]:
    """Slices for the part of `rect` that lies on `array`."""
    return rect.clipped(bounds_of(array)).slices


def cut_out(array: NDArray[Any], rect: Rect, fill: int = 0) -> NDArray[Any]:
    """A copy as large as `rect`, with `fill` where that is off the array."""
    part = np.full((rect.h, rect.w), fill, array.dtype)
    known = rect.clipped(bounds_of(array))
    if known.w and known.h:
        part[known.moved(-rect.x, -rect.y).slices] = array[known.slices]
    return part


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    """Return for each cell whether the one so far from it is in the mask.

    >>> shifted(np.array([[False, True]]), 1, 0).tolist()
    [[True, False]]
    """
    return cut_out(mask, bounds_of(mask).moved(dx, dy))


def mark(array: NDArray[Any], mask: Mask, corner: Cell, value: int = True) -> None:
    """Write `value` under a mask that lies from `corner`, and may hang over the array's edge."""
    known = Rect(*corner, mask.shape[1], mask.shape[0]).clipped(bounds_of(array))
    if known.w and known.h:
        array[known.slices][mask[known.moved(-corner[0], -corner[1]).slices]] = value


def widened(mask: Mask, *, corners: bool = True) -> Mask:
    """Return a mask with the cells that touch it added."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    source = wide.copy() if corners else mask
    wide[1:] |= source[:-1]
    wide[:-1] |= source[1:]
    return wide


def widened_by(mask: Mask, reach: int) -> Mask:
    """Return a mask with the cells up to so many steps from it added, diagonal steps included."""
    for _ in range(reach):
        mask = widened(mask)
    return mask


def extent(mask: Mask) -> Rect | None:
    """The smallest rectangle that holds all of a mask."""
    rows = np.flatnonzero(mask.any(axis=1))
    if not rows.size:
        return None
    columns = np.flatnonzero(mask[rows[0] : rows[-1] + 1].any(axis=0))
    return Rect.spanning((int(columns[0]), int(rows[0])), (int(columns[-1]), int(rows[-1])))


def inside(cells: Cells, width: int, height: int) -> Cells:
    return cells[((cells >= 0) & (cells < (width, height))).all(axis=1)]


def changed_region(old: NDArray[Any], new: NDArray[Any]) -> Rect | None:
    """The smallest rectangle outside which two arrays of one shape agree."""
    return None if old is new else extent(old != new)
