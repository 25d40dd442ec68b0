"""Tiles, and how rooms and corridors are carved out of the rock."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.grid.cells import Cell, Rect

ROCK, ROOM, CORRIDOR = 0, 1, 2
SYMBOLS = "#.,"
"""The character for each tile, in files and in text."""
STEPS: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))

Tiles = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Path = tuple[Cell, ...]
"""A corridor's ends and corners. Each leg runs along a row or a column."""
Sides = tuple[int, int, int, int]
"""A rectangle as a plain tuple, which is quicker than a `Rect` to make and to unpack."""


def carve(
    width: int,
    height: int,
    rooms: Iterable[Sides],
    paths: Iterable[Path],
    legs: Iterable[Rect] = (),
) -> Tiles:
    """Rooms lie over corridors.

    `paths` are one tile wide and wholly on the map, which is quickest. Any other corridor is given
    as `legs`. Of those and of rooms, whatever is off the map is left out.
    """
    flat, dug = bytearray(width * height), bytearray([CORRIDOR])
    for path in paths:
        x, y = path[0]
        here = y * width + x
        for next_x, y in path[1:]:
            there, stride = y * width + next_x, width if next_x == x else 1
            low, high = (here, there) if here < there else (there, here)
            flat[low : high + 1 : stride] = dug * ((high - low) // stride + 1)
            here, x = there, next_x
    tiles = np.ndarray((height, width), np.uint8, flat)
    for tile, rects in ((CORRIDOR, legs), (ROOM, rooms)):
        for x, y, w, h in rects:
            tiles[y : y + h, x : x + w].fill(tile)
    return tiles


def legs_of(path: Path, width: int = 1) -> Iterator[Rect]:
    """The rectangles that a corridor covers. An even width leans right and down."""
    before, after = (width - 1) // 2, width // 2
    for (x1, y1), (x2, y2) in pairwise(path):
        left, top = max(min(x1, x2) - before, 0), max(min(y1, y2) - before, 0)
        yield Rect(left, top, max(x1, x2) + after + 1 - left, max(y1, y2) + after + 1 - top)


def elbow(start: Cell, end: Cell, across_first: bool) -> Path:
    """
    >>> elbow((0, 0), (3, 2), across_first=True)
    ((0, 0), (3, 0), (3, 2))
    """
    return start, (end[0], start[1]) if across_first else (start[0], end[1]), end


def corners_of(cells: Iterable[Cell]) -> Path:
    """The same way, without the points at which it does not turn."""
    path: list[Cell] = []
    for cell in cells:
        while len(path) > 1 and any(path[-2][k] == path[-1][k] == cell[k] for k in (0, 1)):
            path.pop()
        path.append(cell)
    return tuple(path)


def window(array: NDArray[np.generic], rect: Rect) -> tuple[slice, slice]:
    """Slices for the part of `rect` that lies on `array`."""
    return rect.clipped(Rect(0, 0, array.shape[1], array.shape[0])).slices


def overlap(first: Rect, second: Rect) -> int:
    """The number of cells that two rectangles share."""
    shared = first.clipped(second)
    return shared.w * shared.h


def middle(rect: Rect) -> Cell:
    return rect.x + rect.w // 2, rect.y + rect.h // 2


def clamped(cell: Cell, rect: Rect) -> Cell:
    x, y, w, h = rect
    return min(max(cell[0], x), x + w - 1), min(max(cell[1], y), y + h - 1)


def way_out(room: Rect, cell: Cell) -> Cell | None:
    """If `cell` is in the wall round `room`, corners aside, the step that leads outwards."""
    inside = clamped(cell, room)
    step = (cell[0] - inside[0], cell[1] - inside[1])
    return step if step in STEPS else None


def rows_of(codes: Tiles, symbols: str) -> list[str]:
    letters = np.frombuffer(symbols.encode("ascii"), np.uint8)[codes]
    return [row.tobytes().decode("ascii") for row in letters]
