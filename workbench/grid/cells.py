"""Cells, sets of cells and rectangles."""

from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Cells = NDArray[np.int64]
Array = TypeVar("Array", bound=NDArray[Any])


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

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def grown(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def clipped(self, bounds: "Rect") -> "Rect":
        """The part inside `bounds`, with no width or height if there is none."""
        x, y = max(self.x, bounds.x), max(self.y, bounds.y)
        right = min(self.x + self.w, bounds.x + bounds.w)
        bottom = min(self.y + self.h, bounds.y + bounds.h)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))


def read_only(array: Array) -> Array:
    """Lock an array that becomes part of a state, where history may share it."""
    array.flags.writeable = False
    return array


def cells_of(mask: NDArray[np.bool_]) -> Cells:
    return np.argwhere(mask)[:, ::-1].astype(np.int64)


def inside(cells: Cells, width: int, height: int) -> Cells:
    return cells[((cells >= 0) & (cells < (width, height))).all(axis=1)]


def changed_region(old: NDArray[Any], new: NDArray[Any]) -> Rect | None:
    """The smallest rectangle outside which two arrays of one shape agree."""
    if old is new:
        return None
    differs = old != new
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    if not rows.size:
        return None
    return Rect.spanning((int(columns[0]), int(rows[0])), (int(columns[-1]), int(rows[-1])))
