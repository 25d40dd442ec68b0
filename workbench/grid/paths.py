"""The cheapest ways between cells."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from workbench.grid.cells import STEPS, Cell, Mask, Rect, bounds_of, cells_of

Distances = NDArray[np.int32]
"""The cost of reaching each cell, or -1 where there is no way."""


@dataclass(frozen=True)
class Ways:
    """Where one can go: to the four cells beside, and by jumps."""

    costs: NDArray[np.uint8]
    """Of entering each cell; 0 where it cannot be entered."""
    jumps: Mapping[Cell, Cell] = field(default_factory=dict)
    traps: Collection[Cell] = ()
    """Cells that can be left by their jump alone."""

    def distances(self, start: Cell, until: Collection[Cell] = ()) -> Distances:
        """With `until`, it stops once the nearest of those cells is known.

        >>> Ways(np.array([[1, 1, 0, 1], [0, 3, 0, 1]], np.uint8)).distances((0, 0)).tolist()
        [[0, 1, -1, -1], [-1, 4, -1, -1]]
        """
        stride = self.costs.shape[1] + 2

        def flat(cells: Collection[Cell]) -> NDArray[np.int64]:
            return np.array([(y + 1) * stride + x + 1 for x, y in cells], np.int64)

        costs = np.pad(self.costs, 1).ravel()  # Cleared as the cells are reached.
        found = np.full(costs.size, -1, np.int32)
        jumps, traps = np.zeros(costs.size, np.int32), np.zeros(costs.size, bool)
        jumps[flat(self.jumps)] = flat([*self.jumps.values()])
        traps[flat(self.traps)] = True
        ends, offsets = np.zeros(costs.size, bool), np.array([[1], [-1], [stride], [-stride]])
        ends[flat(until)] = True
        waiting = flat([start] if bounds_of(self.costs).holds(start) else [])
        found[waiting], costs[waiting], now = 0, 0, 0
        while waiting.size:
            # A cell costs the same from every side, so the first to reach it is the cheapest.
            due = found[waiting] == now
            front, waiting = waiting[due], waiting[~due]
            if until and ends[front].any():
                break
            ahead = ((front[~traps[front]] if self.traps else front) + offsets).ravel()
            if self.jumps:
                ahead = np.concatenate([ahead, jumps[front]])
            ahead = ahead[costs[ahead] > 0]
            found[ahead] = order = np.arange(ahead.size)  # Quicker than np.unique.
            ahead = ahead[found[ahead] == order]
            found[ahead] = costs[ahead] + np.int32(now)
            costs[ahead] = 0
            waiting, now = np.concatenate([waiting, ahead]), now + 1
        return found.reshape(-1, stride)[1:-1, 1:-1]

    def back_from(self, end: Cell, distances: Distances) -> list[Cell]:
        """The cells after the start of `distances`, up to `end`. It turns only where it must."""
        bounds, sources = bounds_of(distances), dict[Cell, list[Cell]]()
        for source, target in self.jumps.items():
            sources.setdefault(target, []).append(source)
        (x, y), heading, way = end, STEPS[0], []
        while distances[y, x] > 0:
            way.append((x, y))
            steps = [(x + dx, y + dy) for dx, dy in (heading, *STEPS)]
            steps = [cell for cell in steps if bounds.holds(cell) and cell not in self.traps]
            left = int(distances[y, x]) - int(self.costs[y, x])
            before = next(c for c in steps + sources.get((x, y), []) if distances[c[::-1]] == left)
            if before in steps:
                heading = (before[0] - x, before[1] - y)
            x, y = before
        return way[::-1]


def distances(floor: Mask, start: Cell) -> Distances:
    """In steps."""
    return Ways(floor.view(np.uint8)).distances(start)


def nearest(cell: Cell, bounds: Rect, among: Callable[[Rect], Mask]) -> Cell | None:
    """The closest cell for which `among` is true, which is asked about ever larger areas."""
    reach = 8
    while True:
        area = Rect(*cell, 1, 1).grown(reach).clipped(bounds)
        found = cells_of(among(area)) + np.array(area[:2])
        distances = np.abs(found - cell).sum(axis=1)
        if found.size and (distances.min() <= reach or area == bounds):
            x, y = found[distances.argmin()].tolist()
            return x, y
        if area == bounds:
            return None
        reach *= 3
