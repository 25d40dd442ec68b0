"""What things stand on: the ground, platforms such as bridges, and each other."""

import numpy as np

from workbench.core.derived import derived
from workbench.grid.cells import Mask, read_only
from workbench.scene.forms import Solids
from workbench.scene.materials import NO_GROUND, TILED
from workbench.scene.model import Box, Scene
from workbench.scene.projection import Floats
from workbench.scene.sorting.index import Ints, Pairs, overlapping_pairs
from workbench.scene.sorting.relation import TOLERANCE

STEP = 0.5
"""The highest step that what walks or drives takes in its stride."""
_FEW = 64


def bounding_box(boxes: Floats) -> Box:
    sides = np.ascontiguousarray(boxes.T)  # NumPy reduces long rows much faster than columns.
    low, high = sides[:3].min(axis=1), (sides[:3] + sides[3:]).max(axis=1)
    return Box(*low.tolist(), *(high - low).tolist())


def share_footprint(box: Box, boxes: Floats) -> Mask:
    x, y, _, w, d, _ = boxes.T
    along_x = (x < box.x + box.w - TOLERANCE) & (box.x < x + w - TOLERANCE)
    return np.asarray(along_x & (y < box.y + box.d - TOLERANCE) & (box.y < y + d - TOLERANCE))


def stacked_pairs(first: Floats, second: Floats) -> Pairs:
    """A row of each, for every two boxes of which one is above the other or in it."""
    if len(first) <= _FEW:
        shared = [share_footprint(Box(*box), second) for box in first.tolist()]
        ours, theirs = np.nonzero(np.reshape(shared, (len(first), len(second))))
        return ours, theirs
    near = np.flatnonzero(share_footprint(bounding_box(first), second))
    if len(near) <= _FEW:
        theirs, ours = stacked_pairs(second[near], first)
        return ours, near[theirs]
    x, y, _, w, d, _ = np.vstack([first, second[near]]).T
    ours, theirs = overlapping_pairs(x, y, x + w - TOLERANCE, y + d - TOLERANCE)
    mixed = (ours < len(first)) & (theirs >= len(first))
    return ours[mixed], near[theirs[mixed] - len(first)]


def tops_under(boxes: Floats, solids: Solids) -> tuple[Ints, Floats]:
    """A row of `boxes` and the top of a solid, for each solid that is above, below or in a box."""
    rows, others = stacked_pairs(boxes, solids.boxes)
    return rows, solids.only(others).tops_under(boxes[rows])


def walking_heights(scene: Scene, boxes: Floats) -> Floats:
    """The height of the ground under each box, or of the highest platform within a step up."""
    heights = scene.terrain.heights_under(boxes)
    if len(scene.decks.rows):
        rows, tops = tops_under(boxes, scene.decks)
        reached = tops <= boxes[rows, 2] + STEP + TOLERANCE
        np.maximum.at(heights, rows[reached], tops[reached])
    return heights


def floor_heights(scene: Scene, boxes: Floats, platforms: Mask) -> Floats:
    """The lowest z for each box. A platform between banks lies level with them, as a bridge."""
    heights = scene.terrain.heights_under(boxes)
    decks = boxes[platforms]
    banks = scene.terrain.heights_under(decks + np.array([-0.1, -0.1, 0, 0.2, 0.2, 0]))
    heights[platforms] = np.maximum(heights[platforms], banks - decks[:, 5])
    return heights


def lift_to_rest(group: Floats, floors: Floats, others: Solids, *, on_top: bool = False) -> float:
    """How far to raise a group so that it rests on its floors or on others, and is inside none.

    It takes the first free place at or below its own, else the first above; or the highest.
    """
    lowest = float((floors - group[:, 2]).max())
    ours, theirs = stacked_pairs(group, others.boxes)
    # Each box that lies above or below one of the group bars an interval of lifts.
    starts = others.boxes[theirs, 2] - group[ours, 2] - group[ours, 5]
    ends = others.only(theirs).tops_under(group[ours]) - group[ours, 2]
    order = np.lexsort((ends, starts))
    reached = np.maximum.accumulate(np.append(lowest, ends[order]))
    rests = reached[np.append(starts[order], np.inf) + TOLERANCE >= reached]
    below = rests[rests <= TOLERANCE]
    return float(rests[-1] if on_top else below[-1] if len(below) else rests[0])


@derived
def covered_by_tiles(scene: Scene) -> Mask:
    """Whether each tile, as `[y, x]`, shows a Tiled map's picture in place of ground."""
    covered = np.zeros(scene.terrain.materials.shape, np.bool_)
    # A kept map says which pictures are tiles. The others, such as an image layer, are no floor.
    tiles = [each.id for each in scene.sprites if each.tile or not scene.source]
    rows = scene.shown & ~scene.solid & np.isin(scene.sprite_ids, tiles)
    _, x, y = scene.terrain.tiles_under(scene.boxes[rows])
    covered[y, x] = scene.terrain.materials[y, x] == NO_GROUND
    return read_only(covered)


@derived
def walkable_tiles(scene: Scene) -> Mask:
    """Whether each tile, as `[y, x]`, can be walked on. All can in a scene that has no ground."""
    materials = scene.terrain.materials
    walkable = np.array([not materials.any(), *(each.walkable for each in scene.materials)])
    return np.asarray(walkable[materials] | covered_by_tiles(scene))


@derived
def tiled_cells(scene: Scene) -> Mask:
    """Whether any layer has a tile in each cell, as `[y, x]`."""
    tiled = np.zeros(scene.terrain.materials.shape, np.bool_)
    for each in scene.tiles:
        tiled |= each.view(*scene.terrain.size) > 0
    return read_only(tiled)


@derived
def hidden_ground(scene: Scene) -> Mask:
    """Whether each cell's ground is a map's own, which its tiles stand in for."""
    is_tiled = np.array([False, *(each.pattern == TILED for each in scene.materials)])
    return read_only(np.asarray(tiled_cells(scene) & is_tiled[scene.terrain.materials]))


def on_platforms(scene: Scene, boxes: Floats) -> Mask:
    """Whether each box has the top of a platform under it, at most a step down."""
    rows, tops = tops_under(boxes, scene.decks)
    drops = boxes[rows, 2] - tops
    return np.isin(np.arange(len(boxes)), rows[(drops > -TOLERANCE) & (drops < STEP + TOLERANCE)])
