"""Finding the heights in a map from Tiled, which has none.

There a block on a block is a tile of a higher layer, one cell further back. Such a tile slides
towards the eye until it is on top. That does not change where it is seen.
"""

import numpy as np

from workbench.scene.contacts import TOUCHING, adrift, contacts
from workbench.scene.edits.objects import with_boxes
from workbench.scene.footing import stacked_pairs, tops_under
from workbench.scene.model import LONGEST, Scene
from workbench.scene.projection import Floats
from workbench.scene.sorting.order import intersecting_pairs
from workbench.scene.sorting.relation import TOLERANCE, rise_of

_MOST_STOREYS = 64


def stacked_by_layer(scene: Scene, unit: float = 0) -> Scene:
    """Make storeys of the layers, from the first that is inside a lower one or lies on blocks.

    In a layer of free objects, each stands on the top face that is seen at its foot. A storey
    is `unit` high, or else as high as a cell is deep on screen.
    """
    rows = [row for row, each in enumerate(scene.objects) if each.sprite]
    layers = np.array([scene.objects[row].layer for row in rows], np.intp)
    boxes, solid = scene.boxes[rows], scene.solid[rows]
    rise = rise_of(scene.layout.projection)
    lower, storey, on_blocks = np.zeros_like(solid), 0, False
    for layer in (each for each in scene.layers if each.id in layers):
        members = layers == layer.id
        ours, under = members & solid, boxes[lower & solid]
        if not lower.any():
            on_blocks = 2 * np.count_nonzero(boxes[ours, 5]) > members.sum()
        elif not layer.keeps_order:
            if storey or on_blocks:
                storey += 1
            while (
                _is_inside(raised := _slid(boxes[ours], storey * (unit or 1 / rise), rise), under)
                and storey < _MOST_STOREYS
            ):
                storey += 1
            boxes[ours] = raised
        elif storey or on_blocks:
            boxes[ours] = _slid(boxes[ours], _tops_seen(boxes[ours], under, rise), rise)
        lower |= members
    return _holding(with_boxes(scene, rows, boxes), boxes[solid & (boxes[:, 2] > 0)])


def grounded(scene: Scene) -> Scene:
    """Slide what floats away from the eye, down onto whatever is seen at its foot."""
    rise = rise_of(scene.layout.projection)
    for _ in range(_MOST_STOREYS):
        loose = np.zeros(len(scene.objects), np.bool_)
        loose[[row for rows in adrift(scene, contacts(scene)[1]) for row in rows]] = True
        # A wall may be held from the side, but a tree needs something under it.
        props = np.flatnonzero(scene.standing & ~scene.platforms & (scene.boxes[:, 2] > 0))
        rows, tops = tops_under(scene.boxes[props], scene.solids)
        carried = rows[np.abs(tops - scene.boxes[props[rows], 2]) < TOUCHING]
        loose[np.delete(props, carried)] = True
        if not loose.any():
            break
        lowest = np.flatnonzero(
            loose & (scene.boxes[:, 2] < scene.boxes[loose, 2].min() + TOUCHING)
        )
        boxes = scene.boxes[lowest]
        others = scene.boxes[scene.standing & ~loose & (scene.forms == 0)]
        below = others[others[:, 2] + others[:, 5] < boxes[0, 2] - TOUCHING]
        lifts = _tops_seen(boxes, below, rise) - boxes[:, 2]
        scene = with_boxes(
            scene, lowest.tolist(), boxes + np.outer(lifts, (rise, rise, 1, 0, 0, 0))
        )
    return _holding(scene, scene.boxes[scene.solid])


def with_zones_on_top(scene: Scene) -> Scene:
    """Slide each zone up onto the walkable top that is seen at its middle."""
    rise = rise_of(scene.layout.projection)
    rows = np.flatnonzero(scene.zones).tolist()
    zones, decks = scene.boxes[rows], scene.boxes[scene.platforms & (scene.forms == 0)]
    return with_boxes(scene, rows, _slid(zones, _tops_seen(zones, decks, rise), rise))


def _holding(scene: Scene, boxes: Floats) -> Scene:
    """Make room for what has slid past the near edges. No ground is added there."""
    ends = (boxes[:, :2] + boxes[:, 3:5]).max(axis=0, initial=0).round(6).clip(0, LONGEST)
    return scene.grown_to(*np.ceil(ends).astype(int).tolist())


def _slid(boxes: Floats, heights: Floats | float, rise: float) -> Floats:
    """Slide boxes up to these heights, and `rise` tiles nearer for each unit. None comes down."""
    lifts = np.maximum(heights - boxes[:, 2], 0)
    return np.asarray(boxes + np.outer(lifts, (rise, rise, 1, 0, 0, 0)))


def _is_inside(boxes: Floats, others: Floats) -> bool:
    first, second = intersecting_pairs(np.vstack([boxes, others]))
    return bool(((first < len(boxes)) & (second >= len(boxes))).any())


def _tops_seen(boxes: Floats, others: Floats, rise: float) -> Floats:
    """The height of the highest top that is seen at the foot of each box, or 0."""
    # Feet and top faces are compared where their lines of sight meet height 0.
    feet, faces, tops = boxes.copy(), others.copy(), others[:, 2] + others[:, 5]
    feet[:, :2] += feet[:, 3:5] / 2 - rise * feet[:, 2:3]
    feet[:, 3:5] = 10 * TOLERANCE
    faces[:, :2] -= rise * tops[:, None]
    above, below = stacked_pairs(feet, faces)
    heights = np.zeros(len(boxes))
    np.maximum.at(heights, above, tops[below])
    return heights
