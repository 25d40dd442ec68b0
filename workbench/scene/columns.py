"""Raised ground as boxes, so that it is sorted with the objects.

A raised tile is a column. A ramp is not a box, and what stands on it is inside the box round it.
So the ramp is sliced at the uphill edge of each such thing. The thing then stands on top of the
lower slice's box and beside the upper one's, and the order of those boxes is exact for the ramp.
"""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from workbench.scene.ground import LEVEL, Ground
from workbench.scene.projection import Floats
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.relation import TOLERANCE


def columns(ground: Ground, tiles: Ints) -> Floats:
    """The boxes of raised tiles, which are numbered row by row. What is buried is left out."""
    y, x = np.divmod(tiles, ground.size[0])
    # It keeps some thickness, so that a flat thing on it is above it and not in it.
    thinnest = np.maximum(ground.feet[y, x], 1) - 1
    bottoms = np.minimum.reduce([*ground.feet_in_front(x, y), thinnest]) * LEVEL
    ones = np.ones(len(tiles))
    return np.column_stack([x, y, bottoms, ones, ones, ground.tops[y, x] * LEVEL - bottoms])


def sliced_columns(ground: Ground, tiles: Ints, boxes: Floats) -> tuple[Floats, Ints]:
    """The same, with ramps sliced so that none of `boxes` is inside one; and each one's tile."""
    whole = columns(ground, tiles)
    cuts = _cuts(ground, boxes) if len(tiles) else {}
    is_cut = np.isin(tiles, list(cuts))
    slices, owners = [], []
    for tile, column in zip(tiles[is_cut].tolist(), whole[is_cut].tolist(), strict=True):
        at = divmod(tile, ground.size[0])
        foot, top = (int(each[at]) * LEVEL for each in (ground.feet, ground.tops))
        backwards, axis = divmod(int(ground.ramps[at]) - 1, 2)
        for low, high in pairwise([0, *sorted(cuts[tile]), 1]):
            if high - low > TOLERANCE / 10:
                part = column.copy()
                part[axis] += 1 - high if backwards else low
                part[axis + 3], part[5] = high - low, foot + (top - foot) * high - part[2]
                slices.append(part)
                owners.append(tile)
    return (
        np.vstack([whole[~is_cut], *slices]),
        np.concatenate([tiles[~is_cut], np.array(owners, np.intp)]),
    )


def _cuts(ground: Ground, boxes: Floats) -> dict[int, list[float]]:
    """For each ramp that needs it, the shares of its length at which it is sliced."""
    covered = rows, x, y = ground.tiles_under(boxes)
    shares = ground.uphill_shares(boxes, covered)
    inside = (boxes[rows, 2] < ground.tops[y, x] * LEVEL - TOLERANCE) & (shares < 1 - TOLERANCE)
    cuts = defaultdict(list)
    tiles = y * ground.size[0] + x
    for tile, share in zip(tiles[inside].tolist(), shares[inside].tolist(), strict=True):
        cuts[tile].append(share)
    return cuts
