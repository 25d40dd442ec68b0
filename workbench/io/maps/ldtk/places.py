"""Where the levels of a project stand in its world."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.grid.cells import Rect

Place = tuple[int, int, int]
"""The top left cell, and the depth."""
_GAP = 4
"""The cells between levels that have no place of their own."""


class ToPlace(NamedTuple):
    size: tuple[int, int]
    origin: Place | None
    moved_to: Place | None = None
    """Where the user has put it in an earlier export."""


def places_for(levels: Sequence[ToPlace]) -> list[Place]:
    """Place levels. Those with no origin stand in a row, and none covers one that was moved."""
    ends = (each.origin[0] + each.size[0] + _GAP for each in levels if each.origin)
    places, left = [], max(ends, default=0)
    for each in levels:
        places.append(each.moved_to or each.origin or (left, 0, 0))
        left += 0 if each.origin else each.size[0] + _GAP

    def box(index: int) -> Rect:
        return Rect(*places[index][:2], *levels[index].size)

    def covers(index: int, other: int) -> bool:
        shared = box(index).clipped(box(other))
        return other != index and places[index][2] == places[other][2] and all(shared[2:])

    moved = [index for index, each in enumerate(levels) if each.moved_to]
    for index in range(len(levels)):
        if any(covers(index, other) for other in moved):
            right = max(box(other).x + box(other).w for other in range(len(levels)))
            places[index] = right + _GAP, 0, 0
    return places
