"""Which objects are in each other, and which hold each other up."""

import numpy as np

from workbench.grid.graphs import components
from workbench.scene.forms import Solids
from workbench.scene.model import Scene
from workbench.scene.sorting.index import Pairs
from workbench.scene.sorting.order import intersecting_pairs
from workbench.scene.sorting.relation import TOLERANCE

TOUCHING = 0.02
"""The widest gap across which boxes hold each other up."""


def contacts(scene: Scene) -> tuple[Pairs, Pairs]:
    """The rows of the objects that are in each other, and of those that stand face to face."""
    solids = Solids.of(scene.boxes, scene.forms, np.flatnonzero(scene.solid))
    gap = TOUCHING if solids.boxes[:, 2].any() else 0
    pairs = intersecting_pairs(solids.boxes + np.array([0, 0, 0, gap, gap, gap]))
    one, other = (solids.only(each) for each in pairs)
    ends = [each.boxes[:, :3] + each.boxes[:, 3:] - TOLERANCE for each in (one, other)]
    overlaps = (other.boxes[:, :3] < ends[0]) & (one.boxes[:, :3] < ends[1])
    touches = (overlaps.sum(axis=1) > 1) & scene.standing[one.rows] & scene.standing[other.rows]
    is_inside = overlaps.all(axis=1)
    for upper, under in ((one, other), (other, one)):
        is_inside &= under.tops_under(upper.boxes) > upper.boxes[:, 2] + TOLERANCE
    thickness = one.boxes[:, 5] + other.boxes[:, 5] + abs(one.boxes[:, 2] - other.boxes[:, 2])
    is_inside |= (thickness < TOLERANCE) & overlaps[:, :2].all(axis=1)
    lower, higher = np.sort([one.rows[is_inside], other.rows[is_inside]], axis=0)
    inside = np.divmod(np.unique(lower * len(scene.objects) + higher), max(len(scene.objects), 1))
    return inside, (one.rows[touches], other.rows[touches])


def adrift(scene: Scene, touching: Pairs) -> list[list[int]]:
    """The rows of each group of touching objects that is joined to neither ground nor cliff."""
    rows = np.flatnonzero(scene.standing & (scene.boxes[:, 2] > TOUCHING))
    around = scene.boxes[rows] + np.array([-1, -1, 0, 2, 2, 0]) * TOUCHING
    is_held = np.ones(len(scene.objects), np.bool_)
    is_held[rows] = scene.terrain.heights_under(around) > around[:, 2] - TOUCHING
    groups, found = components(len(is_held), *touching), dict[int, list[int]]()
    loose = np.flatnonzero(~np.isin(groups, groups[is_held]))
    for row, group in zip(loose.tolist(), groups[loose].tolist(), strict=True):
        found.setdefault(group, []).append(row)
    return list(found.values())
