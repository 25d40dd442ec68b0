"""A floor's dressing as layers of a Tiled map, for the exports and their way back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from workbench.art.stacks import ArtLayer, LaidTile, Stack, StackGrid
from workbench.art.tiled import TilesetInArt, tileset_of_sheet
from workbench.core import DocumentError
from workbench.core.model.sheets import Frame
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.themes.dressing import covered, dressed, shown_art, zones
from workbench.dungeon.themes.edits import set_tiles
from workbench.grid.cells import Cell, Mask, cells_of
from workbench.io.maps.tiled.records import TiledMap, TiledTileset, TileLayer, in_sequence
from workbench.io.maps.tiled.tilesets import load_tileset

ABOVE = "above"
"""The property of a layer that is drawn over the player."""


def dressed_map(dungeon: Dungeon, index: int) -> tuple[TiledMap, Mask] | None:
    """The layers of a floor's themes and props, and the cells in which they replace our tiles.

    Tilesets that have files are referred to. A floor with no own theme and no prop gives None.
    """
    dungeon = dressed(dungeon)
    if (art := shown_art(dungeon, index)) is None:
        return None
    tilesets, gids = _tilesets(dungeon, art.frames)
    table = np.array([*(gids.get(frame, 0) for frame in art.frames), 0], np.uint32)
    layers = [
        TileLayer(
            layer.name,
            table[picks],
            opacity=layer.opacity / 100,
            offset=layer.offset,
            properties={ABOVE: True} if layer.above else {},
        )
        for layer, picks in art.layers()
    ]
    cells = (theme.cell for theme, _ in zones(dungeon, dungeon.floors[index]) if all(theme.cell))
    cell = next(cells, min((each.tile_size for each in tilesets), default=(16, 16)))
    return TiledMap((art.width, art.height), cell, tilesets, layers), covered(dungeon, index)


def with_hand_tiles(dungeon: Dungeon, index: int, tiled: TiledMap, cells: Mask) -> Dungeon:
    """Set by hand what the layers of `dressed_map` hold in these cells, as they came back."""
    current = dressed(dungeon)
    known = [layer for layer, _ in (shown_art(current, index) or StackGrid()).layers()]
    stacks: dict[Cell, Stack] = dict.fromkeys(map(tuple, cells_of(cells).tolist()), ())
    art, sets, layer = current.art, dict[int, TilesetInArt](), ArtLayer(False, 0, "")
    for each in tiled.tile_layers:
        same = next((own for own in known if own.name == each.name), None)
        known = [own for own in known if own is not same]
        layer = same or layer._replace(name=each.name, depth=layer.depth + 1)
        gids = each.gids_in(current.floors[index].bounds)
        for x, y in stacks:
            if found := tiled.tileset_of(gid := int(gids[y, x])):
                if id(found[0]) not in sets:
                    sets[id(found[0])] = TilesetInArt(found[0], art, current.next_id)
                    art = sets[id(found[0])].art
                if frame := sets[id(found[0])].frame_of(found[1]):
                    stacks[x, y] += (LaidTile.of(layer, replace(frame, flips=gid >> 29)),)
    changed = set_tiles(replace(current, art=art), index, stacks)
    return dungeon if changed == current else changed


def _number_in(tileset: TiledTileset, sheet: int, frame: Frame) -> int | None:
    number = frame.row * tileset.columns + frame.column
    is_in_it = frame.sheet == sheet and frame.column < tileset.columns and number < tileset.count
    return number if is_in_it else None


def _tilesets(
    dungeon: Dungeon, frames: tuple[Frame, ...]
) -> tuple[list[TiledTileset], dict[Frame, int]]:
    """The tilesets that hold these frames, and each frame's gid."""
    found: list[tuple[TiledTileset, dict[Frame, int]]] = []
    left = set(frames)

    def take(tileset: TiledTileset, number_of: Callable[[Frame], int | None]) -> None:
        numbers = {frame: number for frame in left if (number := number_of(frame)) is not None}
        found.extend([(tileset, numbers)] * bool(numbers))
        left.difference_update(numbers)

    for link in dict.fromkeys(link for each in dungeon.themes for link in each.tileset.tilesets):
        with suppress(DocumentError):  # Its sheet is then used like any other.
            if (source := TilesetInArt(load_tileset(link), dungeon.art)).is_current():
                take(source.tileset, source.number_of)
    for sheet in dungeon.art:
        if any(frame.sheet == sheet.id for frame in left):
            with suppress(DocumentError):  # Reading the pictures warns of it.
                take(own := tileset_of_sheet(sheet), partial(_number_in, own, sheet.id))
    tilesets = in_sequence([tileset for tileset, _ in found])
    return tilesets, {
        frame: tileset.first_gid + number | frame.flips << 29
        for tileset, (_, numbers) in zip(tilesets, found, strict=True)
        for frame, number in numbers.items()
    }
