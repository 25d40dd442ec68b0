"""The built-in tile for each slot of the sheet: for the screen, and for paper."""

from collections.abc import Sequence

import numpy as np

from workbench.dungeon.drawing.tiling import (
    BLOCK,
    EDGE_MASKS,
    FIRST_TERRAIN,
    THEMES,
    VARIANTS,
    Slot,
)
from workbench.dungeon.model.terrain import SHALLOW_WATER, Terrain
from workbench_ui.dungeon.render.art import cave, masonry, sprites
from workbench_ui.dungeon.render.art.pixels import Pixels, X, Y, over, plain, rgba
from workbench_ui.dungeon.render.art.terrains import terrain_tile

_RUNS = {
    Slot.HERO: [sprites.HERO],
    Slot.STAIRS: [sprites.STAIRS, sprites.CHEST, sprites.KEY, sprites.MONSTER, sprites.NOTE],
    Slot.TORCH: sprites.TORCHES,
    Slot.DOOR: sprites.DOORS,
    Slot.LOCKED_DOOR: sprites.LOCKED_DOORS,
    Slot.OPEN_DOOR: sprites.OPEN_DOORS,
    Slot.GATE: [*sprites.GATES, *sprites.OPEN_GATES],
    Slot.LEVER: [sprites.LEVER, sprites.PULLED_LEVER, sprites.STAIRS_DOWN, sprites.LADDER],
    Slot.PIT: [sprites.PIT, sprites.PORTAL, sprites.ITEM],
    Slot.START: [sprites.START, sprites.GOAL, sprites.TRAP],
}
_SPRITES = {slot: each for first, run in _RUNS.items() for slot, each in enumerate(run, first)}
_SECRET_DOORS: dict[int, int] = {Slot.SECRET_DOOR: 0b00010001, Slot.SECRET_DOOR + 1: 0b01000100}
"""The secret doors: a piece of wall with floor on both sides, and a mark for the designer."""
_BUILDERS = {
    THEMES[name]: (each.wall, each.floor, each.corridor)
    for name, each in (("keep", masonry.KEEP), ("crypt", masonry.CRYPT))
} | {THEMES["cave"]: (cave.wall, cave.floor, cave.corridor)}


def screen_tile(slot: int, terrains: Sequence[Terrain]) -> Pixels:
    """A slot's tile in colour."""
    if slot in _SPRITES:
        return _SPRITES[slot]
    if slot in _SECRET_DOORS:
        return over(masonry.KEEP.wall(_SECRET_DOORS[slot]), sprites.SECRET_MARK)
    if slot >= FIRST_TERRAIN:
        return terrain_tile(*_in_block(slot, terrains))
    theme, slot = _in_theme(slot)
    wall, floor, corridor = _BUILDERS[theme]
    if slot < len(EDGE_MASKS):
        return wall(EDGE_MASKS[slot])
    if Slot.ROOM <= slot < Slot.STAIRS:
        run, variant = divmod(slot - Slot.ROOM, VARIANTS)
        return (floor, corridor, masonry.rock, masonry.shadow)[run](variant)
    return plain()


def paper_tile(slot: int, terrains: Sequence[Terrain]) -> Pixels:
    """A slot's tile in black lines on white, which takes little ink."""
    if Slot.TORCH <= slot < Slot.DOOR:
        # A small ring, low enough to stay clear of the wall's line when it is hung on the wall.
        ring = plain()
        ring[np.abs(np.hypot(X - 7.5, Y - 12.5) - 2.2) < 0.7] = rgba("000000")
        return ring
    if slot in _SECRET_DOORS:
        return over(masonry.paper_wall(_SECRET_DOORS[slot]), sprites.SECRET_MARK)
    if slot >= FIRST_TERRAIN and (block := _in_block(slot, terrains))[0].is_wall:
        return masonry.paper_wall(block[1])
    if slot in _SPRITES or slot >= FIRST_TERRAIN:
        return _inked(screen_tile(slot, terrains))
    _, slot = _in_theme(slot)
    if slot < len(EDGE_MASKS):
        return masonry.paper_wall(EDGE_MASKS[slot])
    return plain("ffffff") if slot < Slot.SHADOW else plain()


def _in_theme(slot: int) -> tuple[int, int]:
    first = max(each for each in THEMES.values() if each <= slot)
    return first, slot - first


def _in_block(slot: int, terrains: Sequence[Terrain]) -> tuple[Terrain, int, int]:
    """The terrain, the edge mask and the variant."""
    block, place = divmod(slot - FIRST_TERRAIN, BLOCK)
    mask = EDGE_MASKS[place] if place < len(EDGE_MASKS) else 0
    return terrains[SHALLOW_WATER + block], mask, max(place + 1 - len(EDGE_MASKS), 0)


def _inked(sprite: Pixels) -> Pixels:
    """Black outlines round pale greys, without the shadow on the floor."""
    light = sprite[..., :3].mean(axis=2)
    grey = np.select([light < 60, light < 100, light < 140], [0, 165, 215], 255)
    return np.dstack([grey, grey, grey, 255 * (sprite[..., 3] == 255)]).astype(np.uint8)
