"""Where locks can go so that none can be walked around.

The floor is cut at its doorways into areas, and the areas are taken away one by one in order of
their distance from the stairs. At each moment, the doorways round what is still joined to the
chest bar every way to it. Those cuts are nested, so a key outside one is always found in time.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.dungeon.analysis.doorways import Doorway
from workbench.grid.cells import Cell, Mask
from workbench.grid.flood import regions
from workbench.grid.graphs import neighbours_of, spread

_MOST_DOORWAYS = 4
"""The most doorways for one lock."""


class Barrier(NamedTuple):
    doorways: list[Doorway]
    behind: Mask
    """The floor that it shuts off."""


def barriers(
    floor: Mask, doorways: Sequence[Doorway], stairs: Cell, chest: Cell, wanted: int
) -> list[Barrier]:
    """Find up to `wanted` barriers, spread along the way, in the order in which they are met."""
    cut = floor.copy()
    for x, y in (cell for doorway in doorways for cell in doorway.cells):
        cut[y, x] = False
    labels, count = regions(cut)
    ends = np.array([[labels[y, x] for x, y in each.sides] for each in doorways], int)
    ends = ends.reshape(-1, 2)
    neighbours: dict[int, list[int]] = neighbours_of(ends.tolist())
    order = list(spread([int(labels[stairs[::-1]])], lambda area: sorted(neighbours[area])))
    lasts = np.zeros(count + 1, int)
    for area, moment in _last_moments(neighbours, order, int(labels[chest[::-1]])).items():
        lasts[area] = moment
    opens, closes = np.sort(lasts[ends], axis=1).T
    moments = np.unique(lasts)[1:].tolist()
    cuts = {m: set(np.flatnonzero((opens < m) & (m <= closes)).tolist()) for m in moments}
    return [
        Barrier([doorways[index] for index in sorted(cuts[moment])], (lasts >= moment)[labels])
        for moment in _evenly_spaced(cuts, wanted)
    ]


def _last_moments(neighbours: dict[int, list[int]], order: list[int], chest: int) -> dict[int, int]:
    """Count, for each area, how many can be taken away with it still joined to the chest."""
    lasts: dict[int, int] = {}
    present: set[int] = set()
    for moment in range(len(order) - 1, 0, -1):
        area = order[moment]
        present.add(area)
        ahead = [area] if area == chest or any(each in lasts for each in neighbours[area]) else []
        while ahead:
            if (joined := ahead.pop()) in present and joined not in lasts:
                lasts[joined] = moment
                ahead += neighbours[joined]
    return lasts


def _evenly_spaced(cuts: dict[int, set[int]], wanted: int) -> list[int]:
    """Cuts of few doorways that share none, the last as near the chest as may be."""
    place = {moment: (index + 1) / len(cuts) for index, moment in enumerate(cuts)}
    chosen: list[int] = []
    for target in range(wanted, 0, -1):
        costs = {
            moment: abs(place[moment] - target / wanted) * wanted + len(cut) / 2
            for moment, cut in cuts.items()
            if len(cut) <= _MOST_DOORWAYS and all(cut.isdisjoint(cuts[each]) for each in chosen)
        }
        if costs:
            chosen.append(min(costs, key=costs.__getitem__))
    return sorted(chosen)
