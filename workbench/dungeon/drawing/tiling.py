"""Which tile each cell and thing of a floor shows: by the designer's rules, or else by the preset.

The preset takes its tiles from the slots of one sheet, which is built in or painted over. First
come the slots of `Slot`, then the walls and floors of two more themes, then a block for each
terrain from shallow water on, and last the designer's own types.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.art.autotile import AROUND, NO_TILE, Picks, neighbour_bits, pick_corners, pick_tiles
from workbench.art.rules import TileRules
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.sheets import Frame
from workbench.core.model.types import EntityType, EntityTypes
from workbench.dungeon.analysis.doorways import lies_along_a_row
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES, look_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import (
    CORRIDOR,
    DEEP_WATER,
    ROCK,
    ROOM,
    SHALLOW_WATER,
    Tiles,
)
from workbench.grid.cells import Mask, Rect, cut_out

COLUMNS, ROWS = 8, 10
"""The size of the template: the part of the sheet that a designer paints over."""
VARIANTS = 4
TORCH_LIFT = 10 / 16
"""How far a torch is drawn up the wall behind it, in tiles."""
THEMES = {"keep": 0, "cave": 96, "crypt": 160}
"""Where the slots before `Slot.STAIRS` start for each, in the order of `Floor.looks`."""
FIRST_TERRAIN, BLOCK = 224, 56
"""A terrain's block has its edges in the order of `EDGE_MASKS`, then variants of its inside."""
LIQUIDS = ("shallow_water", "deep_water", "lava", "chasm")
_FEATURES = ("bridge", "rubble", "pillar")

Slots = NDArray[np.int16]
Size = tuple[int, int]


class Slot(IntEnum):
    """Places in the sheet, in reading order. Walls come first, in the order of `EDGE_MASKS`."""

    HERO = 47
    ROOM = 48
    CORRIDOR = 52
    ROCK = 56
    SHADOW = 60
    """Cast from the north, from the west, from both, and from the north-west corner alone."""
    STAIRS = 64
    CHEST = 65
    KEY = 66
    MONSTER = 67
    NOTE = 68
    TORCH = 69
    """Three frames."""
    DOOR = 72
    """The first of the doors, each of which has two tiles: along a row, then along a column."""
    LOCKED_DOOR = 74
    SECRET_DOOR = 76
    OPEN_DOOR = 78
    GATE = 80
    OPEN_GATE = 82
    LEVER = 84
    PULLED_LEVER = 85
    STAIRS_DOWN = 86
    LADDER = 87
    PIT = 88
    PORTAL = 89
    ITEM = 90
    START = 91
    GOAL = 92
    TRAP = 93


LOOKS = {
    **{row.look: row.title for row in DEFAULT_TYPES},
    **{role: roles.TITLES[role] for role in (roles.START, roles.GOAL, roles.TRAP)},
}
"""The built-in art that a type can borrow."""
_OPEN_DOORS = (Slot.OPEN_DOOR, Slot.OPEN_DOOR + 1)
_FURTHER_POSES: dict[int, tuple[int, ...]] = {
    **{door: (door + 1, *_OPEN_DOORS) for door in (Slot.DOOR, Slot.LOCKED_DOOR, Slot.SECRET_DOOR)},
    Slot.GATE: (Slot.GATE + 1, Slot.OPEN_GATE, Slot.OPEN_GATE + 1),
    Slot.LEVER: (Slot.PULLED_LEVER,),
    Slot.STAIRS: (Slot.STAIRS_DOWN,),
}


class PresetLayers(NamedTuple):
    """The slot of each cell, or `NO_TILE`, from the bottom up."""

    ground: Slots
    shallows: Slots
    """Shallow water, which also lies under the edge of deep water."""
    terrain: Slots
    features: Slots
    """Bridges, rubble and pillars."""
    shadows: Slots


class TileLayers(NamedTuple):
    """The tiles of each cell, from the bottom up. The first two index `TileRules.frames`."""

    under: Picks
    ground: Picks
    preset: PresetLayers
    corners: Picks | None = None
    """The edges of corner sets, which lie on the cells' corners and over `ground`."""


def _essential(mask: int) -> int:
    """Clear the corners of a mask that have an edge on either side, since they do not show."""
    hidden = (1 << k for k in (1, 3, 5, 7) if mask & (1 << k - 1 | 1 << (k + 1) % 8))
    return mask & ~sum(hidden)


EDGE_MASKS = sorted({_essential(mask) for mask in range(256)})
"""Other ground at the k-th neighbour, clockwise from north, adds 2**k."""
_EDGES = np.array([EDGE_MASKS.index(_essential(mask)) for mask in range(256)], np.int16)
_GRAIN_SIDE = 64


def _shadow(hollows: int) -> int:
    """Return the shadow on a cell with these open neighbours, from 1 as in `Slot`, or else 0."""
    north, west, north_west = (not hollows >> bit & 1 for bit in (0, 6, 7))
    if north:
        return 3 if west else 1
    if west:
        return 2
    return 4 if north_west else 0


def _grain() -> Slots:
    """A number below 16 for each place. It is fixed, so that an edit leaves other tiles alone."""
    y, x = np.mgrid[:_GRAIN_SIDE, :_GRAIN_SIDE].astype(np.uint32)
    mixed = x * 374761393 + y * 668265263
    return np.asarray((mixed ^ mixed >> 13) * 1274126177 >> 28, np.int16)


_SHADOWS = np.array(list(map(_shadow, range(256))), np.int16)
_GRAIN = _grain()
_FLOOR_VARIANTS = np.array([0] * 6 + [1] * 5 + [2] * 4 + [3], np.int16)


def terrain_subject(name: str) -> str:
    return f"terrain:{name}"


def type_subject(name: str) -> str:
    return f"type:{name}"


def tile_layers(dungeon: Dungeon, floor: int, area: Rect, rules: TileRules) -> TileLayers:
    """The tiles of `area`. A terrain that has no rule is the preset's, on the designer's floor."""
    level, preset = dungeon.floors[floor], _preset_layers(dungeon, floor, area)
    if not rules:
        none = np.broadcast_to(np.int32(NO_TILE), (area.h, area.w))
        return TileLayers(none, none, preset)
    subjects = [terrain_subject(each.name) for each in dungeon.terrains]
    has_rule = np.array([each in rules.by_subject for each in subjects])
    lies_on_floor = ~has_rule & [not each.is_wall for each in dungeon.terrains]
    lies_on_floor[: CORRIDOR + 1] = False
    shown_as = np.where(lies_on_floor, ROOM, np.arange(len(subjects))).astype(np.uint8)
    codes = _recoded(level, shown_as.tobytes())
    picked = pick_tiles(rules, subjects, codes, area, corners_apart=True)
    for layer in preset:
        layer[has_rule.take(level.unobstructed[area.slices])] = NO_TILE
    for layer in (preset.ground, preset.shadows):
        layer[picked.top != NO_TILE] = NO_TILE
    return TileLayers(*picked, preset, pick_corners(rules, subjects, codes, area))


def _preset_layers(dungeon: Dungeon, floor: int, area: Rect) -> PresetLayers:
    level, (x, y, w, h) = dungeon.floors[floor], area
    wide = cut_out(level.unobstructed, area.grown(2), ROCK)
    around, own = _inner(wide), level.unobstructed[area.slices]
    walls = np.array([each.is_wall for each in dungeon.terrains]).take(around)
    hollows = neighbour_bits(~walls)
    grain = _GRAIN[np.arange(y, y + h) % _GRAIN_SIDE][:, np.arange(x, x + w) % _GRAIN_SIDE]
    firsts = np.array([Slot.ROCK, Slot.ROOM, Slot.CORRIDOR], np.int16)
    ground = firsts.take(_plain(around, walls)) + _FLOOR_VARIANTS.take(grain)
    ground = np.where(_inner(walls) & (hollows != 0), _EDGES.take(hollows), ground)
    ground += np.array(list(THEMES.values()), np.int16).take(level.looks[area.slices])
    shade = _SHADOWS.take(hollows) * ~_inner(walls)
    shadows = np.where(shade, shade + (Slot.SHADOW - 1), NO_TILE).astype(np.int16)
    shallows, terrain, features = np.full((3, h, w), NO_TILE, np.int16)
    found = PresetLayers(ground, shallows, terrain, features, shadows)
    if own.max(initial=0) > CORRIDOR:
        _add_terrains(found, dungeon, wide, walls, grain)
    return found


def block_of(terrain: int) -> int:
    """The first slot of a terrain from shallow water on."""
    return FIRST_TERRAIN + BLOCK * (terrain - SHALLOW_WATER)


@derived
def poses_of(row: EntityType) -> tuple[int, ...]:
    """The slots of the built-in art that a type borrows, the plain one first.

    A type that borrows none has `NO_TILE`, and is drawn as a token.
    """
    look = row.look if row.look in LOOKS else look_of(replace(row, look="")) or row.role
    first = Slot[look.upper()] if look in LOOKS else NO_TILE
    return first, *_FURTHER_POSES.get(first, ())


def own_poses(types: EntityTypes) -> list[tuple[EntityType, int]]:
    """The type and the borrowed slot that each slot after the last terrain's shows."""
    further = [(row, slot) for row in types for slot in poses_of(row)[1:]]
    return [(row, poses_of(row)[0]) for row in types] + further


@derived
def type_slots(dungeon: Dungeon) -> Mapping[str, Sequence[int]]:
    """The slots of each type by its name, in the order of `poses_of`."""
    slots = {row.name: list(poses_of(row)) for row in DEFAULT_TYPES}
    for slot, (row, _) in enumerate(own_poses(dungeon.types), block_of(len(dungeon.terrains))):
        slots.setdefault(row.name, []).append(slot)
    return slots


def slot_of(dungeon: Dungeon, floor: int, thing: Thing, *, used: bool = False) -> int:
    """The slot that shows a thing. `used` says that a door is open, or a lever pulled."""
    slots = type_slots(dungeon)[thing.type]
    if len(slots) == 1:
        return slots[0]
    first = poses_of(dungeon.type_of(thing))[0]
    if first == Slot.LEVER:
        return slots[used]
    if first == Slot.STAIRS:
        return slots[dungeon.leads_down(thing)]
    return slots[2 * used + (not lies_along_a_row(dungeon, floor, thing))]


def lift_of(dungeon: Dungeon, floor: int, thing: Thing) -> float:
    """How far up the wall behind it a thing is drawn, in tiles."""
    (x, y), row = thing.cell, dungeon.type_of(thing)
    is_torch = poses_of(row)[0] == Slot.TORCH and not row.sprite
    return TORCH_LIFT if is_torch and y and dungeon.terrain_at(floor, (x, y - 1)).is_wall else 0


def _inner(array: NDArray[Any], dx: int = 0, dy: int = 0) -> NDArray[Any]:
    """The cells inside the border, or their neighbours."""
    height, width = array.shape
    return array[1 + dy : height - 1 + dy, 1 + dx : width - 1 + dx]


def _plain(around: Tiles, walls: Mask) -> Tiles:
    """Rock, room floor or corridor. Other terrains lie on whichever floor is round them."""
    own = _inner(around)
    if own.max(initial=0) <= CORRIDOR:
        return own
    in_a_corridor = (neighbour_bits(around == CORRIDOR) != 0) & (
        neighbour_bits(around == ROOM) == 0
    )
    under = np.where(in_a_corridor, CORRIDOR, ROOM) * ~_inner(walls)
    return np.where(own > CORRIDOR, under, own).astype(np.uint8)


def beneath(dungeon: Dungeon, wide: Tiles) -> Tiles:
    """Replace bridges and pillars by the liquid that they cross or stand in. The border goes."""

    def where(tiles: Tiles, *looks: str) -> Mask:
        return np.array([each.look in looks for each in dungeon.terrains]).take(tiles)

    own = _inner(wide)
    if not (features := where(own, *_FEATURES)).any():
        return own
    liquids = wide * where(wide, *LIQUIDS)
    neighbours = np.stack([_inner(liquids, *step) for step in AROUND])
    over = where(own, "bridge") | (features & (np.count_nonzero(neighbours[::2], axis=0) > 2))
    return np.where(over, neighbours.max(axis=0), own)


def _add_terrains(
    found: PresetLayers, dungeon: Dungeon, wide: Tiles, walls: Mask, grain: Slots
) -> None:
    around, under = _inner(wide), beneath(dungeon, wide)
    inside = len(EDGE_MASKS) + grain % (BLOCK - len(EDGE_MASKS))

    def lay(layer: Slots, terrain: int, cells: Mask, goes_on: Mask) -> None:
        masks = neighbour_bits(~goes_on)
        slots = block_of(terrain) + np.where(masks, _EDGES.take(masks), inside)
        np.copyto(layer, slots, where=_inner(cells))

    water = (under == SHALLOW_WATER) | (under == DEEP_WATER)
    if water.any():
        lay(found.shallows, SHALLOW_WATER, water, water | walls)
    for index in np.union1d(_inner(around), _inner(under)).tolist():
        terrain, here = dungeon.terrains[index], around == index
        if index <= SHALLOW_WATER:
            continue
        if terrain.is_wall:
            lay(found.ground, index, here, walls)
        elif terrain.look == "bridge":
            walked = np.array([each.walkable for each in dungeon.terrains]).take(around)
            lay(found.features, index, here, walked)
        elif terrain.look in _FEATURES:
            lay(found.features, index, here, here | walls)
        else:
            lay(found.terrain, index, under == index, (under == index) | walls)


def commonest_size(rules: TileRules, sizes: Mapping[Frame, Size]) -> Size | None:
    """The size that most of the terrains' tiles have, which is that of a cell."""
    grounds = (
        rule for key, rule in rules.by_subject.items() if key.startswith(terrain_subject(""))
    )
    found = Counter(sizes[tile.frame] for rule in grounds for tile in rule.tiles)
    return next((size for size, _ in found.most_common() if all(size)), None)


@derived
def _recoded(floor: Floor, table: bytes) -> Tiles:
    return np.frombuffer(table, np.uint8).take(floor.unobstructed)


@derived
def repainted(floor: Floor) -> Mask:
    """The cells whose terrain was changed here, which are drawn over an imported map's art."""
    changed: Mask = floor.unobstructed != floor.bare_ground
    return changed
