"""A figure that is steered through a scene. The JavaScript module follows the same rules."""

import math
from dataclasses import replace

import numpy as np

from workbench.core.derived import derived
from workbench.scene.footing import STEP, share_footprint, walkable_tiles
from workbench.scene.forms import Solids
from workbench.scene.model import Box, Scene, SceneObject, box_array
from workbench.scene.projection import Floats
from workbench.scene.routes import heading
from workbench.scene.sorting.relation import TOLERANCE

PLAYER = "Player"
SPEED = 2.5
"""The figure's speed, in tiles a second."""
_LONGEST_STRIDE = 0.05
_LAST_STRIDE = 0.11
"""The greatest height above a slope's foot from which a figure steps off it."""


@derived
def player_row(scene: Scene, name: str = PLAYER) -> int | None:
    """The row of the first solid object on show that has this name, in any capitals."""
    wanted = name.casefold()
    named = (
        row
        for row, each in enumerate(scene.objects)
        if each.name and each.name.casefold() == wanted
    )
    return next((row for row in named if scene.solid[row] and scene.shown[row]), None)


def obstacles(scene: Scene, player: int | None) -> Solids:
    """What stands in the way of the object in this row. What is hidden does not."""
    rows = scene.solids.rows
    return scene.solids.only(scene.shown[rows] & (rows != player))


def stand(scene: Scene, solids: Solids, movers: Floats, old: Box, new: Box) -> Box | None:
    """Where a box comes to stand after a short stride, or None if it cannot take that stride.

    What it was already in, such as a bus that drove into it, does not hold it fast.
    """
    ground, at, before = scene.terrain, box_array([new]), box_array([old])
    near, highest = solids.only(share_footprint(new, solids.boxes)), old.z + STEP + TOLERANCE
    # A step is measured before the stride, so that a slope of any steepness is no step.
    decks = near.tops_under(at)[scene.platforms[near.rows] & (near.tops_under(before) <= highest)]
    z = max([float(ground.heights_under(at)[0]), *decks.tolist()])
    covered = _, x, y = ground.tiles_under(at)
    steps = ground.heights_at(covered, ground.uphill_shares(before, covered))
    margin = min(new.x, new.y, ground.size[0] - new.x - new.w, ground.size[1] - new.y - new.d)
    if not (
        margin >= -TOLERANCE
        and (steps <= highest).all()
        and old.z - z <= scene.layout.longest_drop + _LAST_STRIDE
        and ((decks > z - TOLERANCE).any() or walkable_tiles(scene)[y, x].all())
    ):
        return None
    swept = new._replace(z=z, h=max(old.z - z, 0) + new.h)
    moving = Solids(movers, np.zeros(len(movers), np.uint8), np.arange(len(movers)))
    is_blocked = any((_meets(swept, each) & ~_meets(old, each)).any() for each in (near, moving))
    return None if is_blocked else new._replace(z=z)


def walk(
    scene: Scene,
    solids: Solids,
    movers: Floats,
    thing: SceneObject,
    dx: float,
    dy: float,
    seconds: float,
) -> SceneObject:
    """Walk along each axis in turn, so that the figure slides along what is in its way."""
    if not (length := math.hypot(dx, dy)):
        return thing
    box, reach = thing.box, SPEED * seconds + max(thing.box.w, thing.box.d)
    around = Box(box.x - reach, box.y - reach, 0, box.w + 2 * reach, box.d + 2 * reach, 0)
    solids = solids.only(share_footprint(around, solids.boxes))
    facing, veer = heading(dx, dy)
    turned = box.turned(facing - thing.facing)
    if standing := (box if turned == box else stand(scene, solids, movers, box, turned)):
        box, thing = standing, replace(thing, facing=facing, veer=veer)
    strides = math.ceil(SPEED * seconds / _LONGEST_STRIDE)
    for _ in range(strides):
        across, down = (each / length * SPEED * seconds / strides for each in (dx, dy))
        for step in filter(any, ((across, 0), (0, down))):
            box = stand(scene, solids, movers, box, box.moved(*step)) or box
    return replace(thing, box=box)


def _meets(box: Box, solids: Solids) -> np.typing.NDArray[np.bool_]:
    is_below = solids.tops_under(box_array([box])) <= box.z + TOLERANCE
    is_above = solids.boxes[:, 2] >= box.z + box.h - TOLERANCE
    return np.asarray(share_footprint(box, solids.boxes) & ~is_below & ~is_above)
