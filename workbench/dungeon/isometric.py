"""A dungeon as a scene of boxes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from workbench.core import Text, limits
from workbench.dungeon import model
from workbench.dungeon.checks.doorways import spans_a_row
from workbench.dungeon.model import Dungeon, Thing
from workbench.dungeon.tiles import ROCK, Mask
from workbench.grid.cells import cells_of
from workbench.scene.ground import Ground
from workbench.scene.materials import NO_GROUND, SAND, STONE
from workbench.scene.model import Box, Scene, SceneObject, SceneSettings, Sprite

LAYOUT = SceneSettings(tile_width=32, tile_height=16, height_step=16)
_FIRST_ID = 1000
"""Sprites have the ids below it."""

_GROUND = np.array([NO_GROUND, SAND, STONE], np.uint8)
_WALL_COLOR = "#7d72ab"
_DOOR_COLORS = {model.DOOR: "#a9683a", model.LOCKED_DOOR: "#f5c33b", model.SECRET_DOOR: "#b07cf0"}
_FAR_WALL, _NEAR_WALL, _DOOR_HEIGHT, _DOOR_THICKNESS = 1.25, 0.3, 1.25, 0.25


def scene_of(dungeon: Dungeon, sprites: Mapping[str, Sprite]) -> Scene:
    """`sprites` has one for each type of thing on the map, doors aside.

    A thing's object carries its name and properties, and its id as the property `dungeon_id`.
    """
    things = [thing for thing in dungeon.things if dungeon.is_floor(thing.cell)]
    walls = _walls(dungeon.tiles != ROCK)
    count = len(things) + sum(int(mask.sum()) for mask in walls.values())
    limits.require_within(count, limits.SCENE_OBJECTS, Text("the number of objects"))
    _, _, width, height = dungeon.bounds
    # A cell has its own ids, so an edit changes only the objects that it touches.
    objects = [
        SceneObject(_FIRST_ID + y * width + x, "block", Box(x, y, 0, 1, 1, tall), _WALL_COLOR)
        for tall, mask in walls.items()
        for x, y in cells_of(mask).tolist()
    ]
    for (x, y), thing in {thing.cell: thing for thing in things}.items():
        objects.append(_object(dungeon, thing, _FIRST_ID + y * width + x, sprites))
    layout = replace(LAYOUT, width=width, depth=height)
    return Scene(
        layout, Ground.flat(_GROUND[dungeon.tiles]), tuple(objects), tuple(sprites.values())
    )


def _walls(floor: Mask) -> dict[float, Mask]:
    """By height. A wall that would hide floor from the viewer is low."""
    height, width = floor.shape
    padded = np.pad(floor, 1)

    def beside(*offsets: tuple[int, int]) -> Iterator[Mask]:
        return (padded[1 + y : 1 + y + height, 1 + x : 1 + x + width] for x, y in offsets)

    hides = np.logical_or.reduce([*beside((-1, 0), (0, -1), (-1, -1))])
    touches = np.logical_or.reduce([*beside((1, 0), (0, 1), (1, 1), (1, -1), (-1, 1))])
    return {_FAR_WALL: touches & ~hides & ~floor, _NEAR_WALL: hides & ~floor}


def _object(
    dungeon: Dungeon, thing: Thing, object_id: int, sprites: Mapping[str, Sprite]
) -> SceneObject:
    x, y = thing.cell
    own = {"type": thing.type, "dungeon_id": thing.id, "lock": thing.lock, "text": thing.text}
    properties = {**dungeon.properties_of(thing), **{k: str(v) for k, v in own.items() if v}}
    if thing.type in model.DOORS:
        box = Box(x, y + (1 - _DOOR_THICKNESS) / 2, 0, 1, _DOOR_THICKNESS, _DOOR_HEIGHT)
        box = box.turned(not spans_a_row(dungeon, thing.cell))
        color = _DOOR_COLORS[thing.type]
        return SceneObject(object_id, "block", box, color, name=thing.name, properties=properties)
    sprite = sprites[thing.type]
    box = Box(x, y, 0, *sprite.size)
    return SceneObject(
        object_id, "sprite", box, name=thing.name, properties=properties, sprite=sprite.id
    )
