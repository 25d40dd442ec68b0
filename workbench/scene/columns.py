"""Raised ground, slopes and arches as boxes, so that all of them are sorted together."""

from collections import defaultdict

import numpy as np

from workbench.scene.footing import stacked_pairs
from workbench.scene.forms import ARCH, Forms, Solids, arch_parts, slices, slopes_among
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
    """The columns with ramps sliced so that none of `boxes` is inside one, and each one's tile."""
    whole = columns(ground, tiles)
    cuts = _cuts(ground, boxes) if len(tiles) else {}
    is_cut = np.isin(tiles, list(cuts))
    parts, owners = [], []
    for tile, column in zip(tiles[is_cut].tolist(), whole[is_cut].tolist(), strict=True):
        at = divmod(tile, ground.size[0])
        cut = slices(column, int(ground.ramps[at]), int(ground.feet[at]) * LEVEL, cuts[tile])
        parts += cut
        owners += [tile] * len(cut)
    return (
        np.vstack([whole[~is_cut], *parts]),
        np.concatenate([tiles[~is_cut], np.array(owners, np.intp)]),
    )


def parted(boxes: Floats, forms: Forms) -> tuple[Floats, Ints]:
    """The boxes with each slope and arch that holds another in parts, and each one's row."""
    formed = np.flatnonzero(forms)
    outer, inner = stacked_pairs(boxes[formed], boxes)
    outer = formed[outer]
    bottoms, tops = boxes[:, 2] + TOLERANCE, boxes[:, 2] + boxes[:, 5]
    holds = (outer != inner) & (bottoms[inner] < tops[outer]) & (bottoms[outer] < tops[inner])
    outer, inner = outer[holds], inner[holds]
    slopes = slopes_among(forms[outer])
    shares = Solids(boxes[outer], slopes, outer).shares_under(boxes[inner])
    cuts: dict[int, list[float]] = {row: [] for row in outer.tolist()}
    for row, share in zip(outer.tolist(), shares.tolist(), strict=True):
        if share < 1 - TOLERANCE:
            cuts[row].append(share)
    whole = np.setdiff1d(np.arange(len(boxes)), outer)
    parts, rows = [boxes[whole]], [whole]
    for row, at in cuts.items():
        if forms[row] >= ARCH:
            parts.append(np.vstack(arch_parts(boxes[[row]], forms[[row]])))
        else:
            parts.append(np.array(slices(boxes[row].tolist(), int(forms[row]), boxes[row, 2], at)))
        rows.append(np.full(len(parts[-1]), row))
    return np.vstack(parts), np.concatenate(rows)


def _cuts(ground: Ground, boxes: Floats) -> dict[int, list[float]]:
    """The shares of its length at which each ramp that needs it is sliced."""
    covered = rows, x, y = ground.tiles_under(boxes)
    shares = ground.uphill_shares(boxes, covered)
    inside = (boxes[rows, 2] < ground.tops[y, x] * LEVEL - TOLERANCE) & (shares < 1 - TOLERANCE)
    cuts = defaultdict(list)
    tiles = y * ground.size[0] + x
    for tile, share in zip(tiles[inside].tolist(), shares[inside].tolist(), strict=True):
        cuts[tile].append(share)
    return cuts
