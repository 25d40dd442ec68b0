"""A floor as a scene of boxes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from workbench.core import Text, limits
from workbench.core.model import roles
from workbench.dungeon.analysis.doorways import lies_along_a_row
from workbench.dungeon.analysis.play import Sight
from workbench.dungeon.drawing.tiling import Slot, beneath, slot_of, type_slots
from workbench.dungeon.model.built_in_types import is_picked_up
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.terrain import CORRIDOR, ROOM, Terrain
from workbench.grid.cells import Cell, Mask, cells_of, cut_out, shifted
from workbench.scene.ground import Ground
from workbench.scene.materials import NO_GROUND, Material
from workbench.scene.model import SPRITE, Box, Scene, SceneObject, SceneSettings, Sprite

LAYOUT = SceneSettings(tile_width=32, tile_height=16, height_step=16)
_WALKER_ID = 10_000
"""Sprites have the ids below it, and the cells those above."""

_THEMES = {
    "keep": ("#7d72ab", "#cfb27c", "#8b7257"),
    "cave": ("#6b5a52", "#a08c6c", "#85745c"),
    "crypt": ("#55707a", "#93a39c", "#66756f"),
}
"""The colours of wall, room floor and corridor."""
_DOOR_COLORS: dict[int, str] = {
    Slot.DOOR: "#a9683a",
    Slot.LOCKED_DOOR: "#f5c33b",
    Slot.SECRET_DOOR: "#b07cf0",
    Slot.GATE: "#9aa3b8",
}
"""The colour of each slot. A door of the designer's own has its type's colour."""
_FAR_WALL, _NEAR_WALL, _DOOR_HEIGHT, _DOOR_THICKNESS = 1.25, 0.3, 1.25, 0.25
_FEATURES = {
    "pillar": ("block", Box(0.25, 0.25, 0, 0.5, 0.5, 1.5)),
    "rubble": ("block", Box(0.05, 0.05, 0, 0.25, 0.2, 0.15)),
    "bridge": ("block", Box(0, 0, 0, 1, 1, 0.1)),
}
_Spot = tuple[int, int, int]
"""0 for a block or 1 for a thing, and its cell."""
_GAP = 3
"""The gap between a floor and the one below it."""


def scene_of(
    dungeon: Dungeon,
    floor: int,
    sprites: Mapping[int, Sprite],
    with_below: bool = False,
    sight: Sight | None = None,
) -> Scene:
    """A floor as a scene, with `sprites` for the walker and for each slot that shows a thing.

    A thing's object carries its name and properties, and its id as the property `dungeon_id`.
    The floor below lies further along both x and y, which on the screen is straight down.
    """
    shown = {floor: 0}
    if with_below and floor + 1 < len(dungeon.floors):
        shown[floor + 1] = min(dungeon.floors[floor].bounds[2:]) + _GAP
    places = {index: dungeon.floors[index].bounds.moved(by, by) for index, by in shown.items()}
    width, depth = (max(rect[k] + rect[k + 2] for rect in places.values()) for k in (0, 1))
    limits.require_within(max(width, depth), limits.BOARD_SIDE, Text("the side of the map"))
    ground, objects = np.zeros((depth, width), np.uint8), list[SceneObject]()
    for index, rect in places.items():
        seen = sight.seen if sight else np.ones((rect.h, rect.w), bool)
        ground[rect.slices] = _ground(dungeon, index) * seen
        used = sight.walk.used if sight else frozenset()
        for (slot, x, y), each in (
            *_blocks(dungeon, index, seen),
            *_things(dungeon, index, seen, sprites, used),
        ):
            box = each.box.moved(rect.x, rect.y)
            # A cell has its own ids, so an edit changes only the objects that it touches.
            key = _WALKER_ID + 1 + 2 * ((rect.y + y) * width + rect.x + x) + slot
            objects.append(replace(each, id=key, box=box))
    if sight:
        _, x, y = sight.walk.place
        walker = _standing(
            sprites[Slot.HERO], x + 0.2, y + 0.2, _height_of_ground(dungeon, floor, (x, y))
        )
        objects.append(replace(walker, id=_WALKER_ID))
    layout = replace(LAYOUT, width=width, depth=depth, shadows=False)
    materials = _materials(dungeon)
    return Scene(
        layout, Ground.flat(ground), tuple(objects), tuple(sprites.values()), materials=materials
    )


def _materials(dungeon: Dungeon) -> tuple[Material, ...]:
    """Make a material for each terrain in its order, and then each theme's two floors."""

    def material(terrain: Terrain) -> Material:
        is_liquid = terrain.look in ("shallow_water", "deep_water", "lava")
        pattern = "water" if is_liquid else "stone"
        return Material(terrain.name, terrain.color, pattern, "#3a3050", terrain.walkable)

    taken = {terrain.name for terrain in dungeon.terrains}
    themed = (
        Material(
            f"{name} 2" if name in taken else name,
            color,
            "sand" if theme == "cave" else "stone",
            "#3a3050",
        )
        for theme, (_, *colors) in _THEMES.items()
        for name, color in zip((f"{theme} floor", f"{theme} corridor"), colors, strict=True)
    )
    return (*map(material, dungeon.terrains), *themed)


def _ground(dungeon: Dungeon, floor: int) -> np.ndarray:
    """Choose each cell's material. A chasm has none, and a bridge or a pillar that round it."""
    level = dungeon.floors[floor]
    tiles = beneath(dungeon, cut_out(level.tiles, level.bounds.grown(1)))
    looks = np.array([terrain.look for terrain in dungeon.terrains])
    plain = np.isin(looks, list(_FEATURES))[tiles] | (tiles == ROOM) | (tiles == CORRIDOR)
    themed = len(looks) + 2 * dungeon.floors[floor].looks + (tiles == CORRIDOR)
    missing = np.isin(looks, ("rock", "chasm"))[tiles]
    return np.where(missing, NO_GROUND, np.where(plain, themed, tiles) + 1)


def _blocks(dungeon: Dungeon, floor: int, seen: Mask) -> Iterator[tuple[_Spot, SceneObject]]:
    """Walls, pillars, rubble and bridges."""
    tiles, themes = dungeon.floors[floor].tiles, dungeon.floors[floor].looks
    walls = {tall: mask & seen for tall, mask in _walls(~dungeon.walls(floor)).items()}
    count = sum(int(mask.sum()) for mask in walls.values())
    limits.require_within(count, limits.SCENE_OBJECTS, Text("the number of objects"))
    colors = [wall for wall, _, _ in _THEMES.values()]
    for tall, mask in walls.items():
        for x, y in cells_of(mask).tolist():
            color = dungeon.terrains[tiles[y, x]].color if tiles[y, x] else colors[themes[y, x]]
            yield (0, x, y), SceneObject(0, "block", Box(x, y, 0, 1, 1, tall), color)
    for index, terrain in enumerate(dungeon.terrains):
        if terrain.look in _FEATURES:
            shape, box = _FEATURES[terrain.look]
            for x, y in cells_of((tiles == index) & seen).tolist():
                yield (
                    (0, x, y),
                    SceneObject(0, shape, box.moved(x, y), terrain.color, platform=box.w == 1),
                )


def _walls(floor: Mask) -> dict[float, Mask]:
    """Find the walls of each height. A wall that would hide floor from the viewer is low."""

    def has_floor_at(*steps: Cell) -> Mask:
        found: Mask = np.any([shifted(floor, *each) for each in steps], 0)
        return found

    hides = has_floor_at((-1, 0), (0, -1), (-1, -1))
    touches = has_floor_at((1, 0), (0, 1), (1, 1), (1, -1), (-1, 1))
    return {_FAR_WALL: touches & ~hides & ~floor, _NEAR_WALL: hides & ~floor}


def _things(
    dungeon: Dungeon, floor: int, seen: Mask, sprites: Mapping[int, Sprite], used: frozenset[int]
) -> Iterator[tuple[_Spot, SceneObject]]:
    level = dungeon.floors[floor]
    things = (each for each in level.things_in(level.bounds) if not each.prop)
    for (x, y), thing in {each.cell: each for each in things}.items():
        row, (_, _, w, d) = dungeon.type_of(thing), dungeon.rect_of(thing)
        is_door = row.role in roles.DOORS
        cells = dungeon.cells_of(thing)
        is_seen = any(dungeon.is_passable(floor, at) and seen[at[::-1]] for at in cells)
        if not is_seen or (thing.id in used and (is_door or is_picked_up(row))):
            continue
        z = _height_of_ground(dungeon, floor, (x, y))
        if is_door:
            if lies_along_a_row(dungeon, floor, thing):
                box = Box(x, y + (d - _DOOR_THICKNESS) / 2, z, w, _DOOR_THICKNESS, _DOOR_HEIGHT)
            else:
                box = Box(x + (w - _DOOR_THICKNESS) / 2, y, z, _DOOR_THICKNESS, d, _DOOR_HEIGHT)
            color = _DOOR_COLORS.get(type_slots(dungeon)[thing.type][0], row.color)
            shown = SceneObject(0, "block", box, color)
        else:
            sprite = sprites[slot_of(dungeon, floor, thing, used=thing.id in used)]
            shown = _standing(sprite, x + (w - 1) / 2, y + (d - 1) / 2, z, min(w, d))
        properties = _properties(dungeon, thing)
        yield (1, x, y), replace(shown, name=thing.name, properties=properties, files=thing.files)


def _height_of_ground(dungeon: Dungeon, floor: int, cell: tuple[int, int]) -> float:
    _, deck = _FEATURES["bridge"]
    return deck.h if dungeon.terrain_at(floor, cell).look == "bridge" else 0.0


def _standing(sprite: Sprite, x: float, y: float, z: float, scale: int = 1) -> SceneObject:
    w, d, h = (side * scale for side in sprite.size)
    box = Box(x + (1 - w) / 2, y + (1 - d) / 2, z, w, d, h)
    return SceneObject(0, SPRITE, box, sprite=sprite.id)


def _properties(dungeon: Dungeon, thing: Thing) -> dict[str, Any]:
    own = {"type": thing.type, "dungeon_id": thing.id, "lock": thing.lock, "text": thing.text}
    return {**dungeon.properties_of(thing), **{k: str(v) for k, v in own.items() if v}}
