"""Digging a way between areas that do not meet, round whatever must be left alone."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from workbench.dungeon.model.carving import legs_of
from workbench.grid.cells import Cell, Mask, Path, bounds_of
from workbench.grid.flood import regions
from workbench.grid.paths import nearest
from workbench.grid.shapes import corners_of

_TURN_COST = 3
_MOST_STEPS = 60_000
"""The limit of a search from an area that is walled in by what may not be dug."""

Labels = NDArray[np.int32]


def join(floor: Mask, forbidden: Mask, anchors: Sequence[Cell]) -> Iterator[Path]:
    """Corridors one tile wide that bring all of `anchors` into one area, where that can be done.

    They keep off `forbidden` cells, and are tidy unless only an untidy one will do.
    """
    floor, forbidden = np.pad(floor, 1), np.pad(forbidden, 1, constant_values=True)
    labels, count = regions(floor & ~forbidden)
    waiting = {int(labels[y + 1, x + 1]): (x + 1, y + 1) for x, y in anchors}
    waiting.pop(0, None)
    sizes = np.bincount(labels.ravel())
    wanted = np.zeros(count + 1, bool)
    wanted[list(waiting)] = True
    merged_into = np.arange(count + 1)
    for label in sorted(waiting, key=lambda each: sizes[each])[:-1]:
        wanted[label] = False
        own = merged_into == label
        if path := _dig(floor, forbidden, labels, own, wanted[merged_into], waiting[label]):
            merged_into[own] = reached = merged_into[labels[path[-1][1], path[-1][0]]]
            for leg in legs_of(path):
                labels[leg.slices][~floor[leg.slices]] = reached
                floor[leg.slices] = True
            yield tuple((x - 1, y - 1) for x, y in path)


def _dig(
    floor: Mask, forbidden: Mask, labels: Labels, own: Mask, wanted: Mask, anchor: Cell
) -> Path | None:
    """Find a way from the labels that are true in `own` to any that is true in `wanted`."""
    bounds = bounds_of(labels)
    goal = nearest(anchor, bounds, lambda area: wanted[labels[area.slices]])
    start = goal and nearest(goal, bounds, lambda area: own[labels[area.slices]])
    goal = start and nearest(start, bounds, lambda area: wanted[labels[area.slices]])
    if start is None or goal is None:
        return None
    search = _Digger(floor, forbidden, labels, wanted)
    return search.run(start, goal, tidy=True) or search.run(start, goal, tidy=False)


class _Digger:
    """A* over flat indices. A state is a cell and the step that led to it."""

    def __init__(self, floor: Mask, forbidden: Mask, labels: Labels, wanted: Mask) -> None:
        self._width = floor.shape[1]
        self._floor, self._forbidden = floor.ravel().data, forbidden.ravel().data
        self._labels, self._wanted = labels.ravel().data, wanted.data

    def run(self, start: Cell, goal: Cell, *, tidy: bool) -> Path | None:
        width = self._width
        came_from: dict[tuple[int, int], tuple[int, int] | None] = {}
        queue: list[tuple[int, int, int, int, tuple[int, int] | None]]
        queue = [(0, 0, start[1] * width + start[0], 0, None)]
        while queue and len(came_from) < _MOST_STEPS:
            _, cost, here, heading, before = heappop(queue)
            if (here, heading) in came_from:
                continue
            came_from[here, heading] = before
            if self._wanted[self._labels[here]]:
                return self._trace(came_from, (here, heading))
            for step in (1, -1, width, -width):
                if step != -heading and self._may_step(here, step, tidy):
                    spent = cost + 1 + (0 if heading in (0, step) else _TURN_COST)
                    y, x = divmod(here + step, width)
                    # Overestimating what is left makes the search head straight for the goal.
                    left = 2 * (abs(x - goal[0]) + abs(y - goal[1]))
                    heappush(queue, (spent + left, spent, here + step, step, (here, heading)))
        return None

    def _may_step(self, here: int, step: int, tidy: bool) -> bool:
        if self._forbidden[here + step]:
            return False
        floor, side = self._floor, self._width if abs(step) == 1 else 1
        return not tidy or all(
            floor[cell] or not (floor[cell - side] or floor[cell + side])
            for cell in (here, here + step)
        )

    def _trace(
        self, came_from: dict[tuple[int, int], tuple[int, int] | None], last: tuple[int, int]
    ) -> Path:
        cells = []
        state: tuple[int, int] | None = last
        while state:
            y, x = divmod(state[0], self._width)
            cells.append((x, y))
            state = came_from[state]
        return corners_of(reversed(cells))
