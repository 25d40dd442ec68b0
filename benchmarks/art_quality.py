"""How like its samples a dressed floor is. It counts tiles, and asks the learned style nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from workbench.art.stacks import StackGrid
from workbench.grid.cells import Mask, widened_by

_NEAR = 2
"""How many cells from a wall's edge count as near it."""
_LOOKOUTS = ((0, 1, 2), (0, -1, 2), (1, 0, 1), (-1, 0, 1))
"""The directions that tell a wall's place, each with how far one looks."""

Tiles = tuple[tuple[int, ...], ...]


class Quality(NamedTuple):
    """The marks of a floor, in per cent."""

    seams: float
    """The pairs of neighbours near a wall that no sample has."""
    likeness: float
    """How far the walls' tiles are those that the samples have in the same kind of place."""
    hidden: float
    """The floor whose top tile usually lies on blocked cells."""
    wrong: float
    """The cells whose tiles usually have the other walkability."""


class Painted:
    """A map's tiles, and where one can walk on it."""

    def __init__(self, art: StackGrid, walkable: Mask) -> None:
        stacks = [(), *(tuple(tile[1:] for tile in stack) for stack in art.stacks)]
        self.tiles = [[stacks[number] for number in row] for row in art.numbers.tolist()]
        self.walkable = walkable
        self.near = widened_by(walkable, _NEAR) & widened_by(~walkable, _NEAR)

    def cells(self) -> Iterator[tuple[Tiles, bool]]:
        for tiles, walkable in zip(self.tiles, self.walkable.tolist(), strict=True):
            yield from zip(tiles, walkable, strict=True)

    def pairs(self, *, only_near: bool) -> Iterator[tuple[int, Tiles, Tiles]]:
        height, width = self.near.shape
        for dx, dy in ((1, 0), (0, 1)):
            for y, x in np.ndindex(height - dy, width - dx):
                if not only_near or self.near[y, x] or self.near[y + dy, x + dx]:
                    yield dx, self.tiles[y][x], self.tiles[y + dy][x + dx]

    def walls(self) -> Iterator[tuple[tuple[int, ...], Tiles]]:
        """Yield each wall near the floor, with how far the floor is in each direction, or 0."""
        floor = np.pad(self.walkable, _NEAR, "edge")
        for y, x in np.argwhere(self.near & ~self.walkable).tolist():
            place = []
            for dx, dy, reach in _LOOKOUTS:
                steps = range(1, reach + 1)
                found = (k for k in steps if floor[_NEAR + y + k * dy, _NEAR + x + k * dx])
                place.append(next(found, 0))
            yield tuple(place), self.tiles[y][x]


class Judge:
    """Marks floors against some samples."""

    def __init__(self, samples: Sequence[Painted]) -> None:
        self._pairs = {pair for each in samples for pair in each.pairs(only_near=False)}
        self._walls = _by_place(samples)
        self._leaning, self._top_leaning = Counter[Tiles](), Counter[Tiles]()
        for tiles, walkable in (cell for each in samples for cell in each.cells()):
            self._leaning[tiles] += 1 if walkable else -1
            self._top_leaning[tiles[-1:]] += 1 if walkable else -1

    def quality(self, floor: Painted) -> Quality:
        seams = [pair not in self._pairs for pair in floor.pairs(only_near=True)]
        hidden = [self._top_leaning[tiles[-1:]] < 0 for tiles, free in floor.cells() if free]
        wrong = [self._leaning[tiles] * (1 if free else -1) < 0 for tiles, free in floor.cells()]
        shares = np.mean(seams), self._likeness(floor), np.mean(hidden), np.mean(wrong)
        return Quality(*(100 * float(share) for share in shares))

    def _likeness(self, floor: Painted) -> float:
        shared, walls = 0.0, 0
        for place, used in _by_place([floor]).items():
            if usual := self._walls.get(place):
                scale = used.total() / usual.total()
                shared += sum(min(count, scale * usual[tiles]) for tiles, count in used.items())
                walls += used.total()
        return shared / max(walls, 1)


def _by_place(maps: Sequence[Painted]) -> dict[tuple[int, ...], Counter[Tiles]]:
    counts = defaultdict[tuple[int, ...], Counter[Tiles]](Counter)
    for place, tiles in (wall for each in maps for wall in each.walls()):
        counts[place][tiles] += 1
    return counts
