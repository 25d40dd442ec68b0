"""A floor's dressing as layers of a Tiled map, for the exports and their way back."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from workbench.art.stacks import ArtLayer, LaidTile, Stack, StackGrid
from workbench.art.themes import Theme
from workbench.art.tiled import TilesetInArt, scaled_tileset, tileset_of_sheet
from workbench.core import DocumentError
from workbench.core.model.sheets import Art, Frame, cell_of, sheet_of
from workbench.dungeon.drawing.tiling import commonest_size
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.themes.dressing import covered, dressed, shown_art, themes_on
from workbench.dungeon.themes.edits import set_tiles
from workbench.grid.cells import Cell, Mask, cells_of
from workbench.io.files import digest, read_file
from workbench.io.maps.marks import LAYER_ROLE
from workbench.io.maps.tiled.records import (
    TiledMap,
    TiledTileset,
    TileLayer,
    flipped,
    flips_of,
    in_sequence,
)
from workbench.io.maps.tiled.tilesets import load_tileset
from workbench.io.protection import MAP_SUFFIXES

ABOVE = "above"
"""The property of a layer that is drawn over the player."""
_SCALED = "workbench_scaled"
"""The property of a tileset that is a sheet at another size, with that sheet's id."""
_Size = tuple[int, int]


def cell_of_themes(dungeon: Dungeon, floors: Iterable[int]) -> _Size | None:
    """The largest cell of the themes that these floors have."""
    themes = (
        theme
        for at in floors
        for theme, cells in themes_on(dungeon, dungeon.floors[at])
        if cells.any()
    )
    return max(filter(None, (_cell(dungeon, each) for each in themes)), default=None)


def _cell(dungeon: Dungeon, theme: Theme) -> _Size | None:
    if all(theme.cell):
        return theme.cell
    sizes: dict[Frame, _Size] = {}
    for sheet in (each for each in dungeon.art if each.id in theme.sheet_ids):
        with suppress(DocumentError):  # Reading the pictures warns of it.
            frames = (frame for frame in theme.tileset.frames if frame.sheet == sheet.id)
            sizes |= dict.fromkeys(frames, tileset_of_sheet(sheet).tile_size)
    return commonest_size(theme.tileset.with_frames({frame: frame for frame in sizes}), sizes)


def dressed_map(dungeon: Dungeon, index: int, cell: _Size) -> tuple[TiledMap, Mask] | None:
    """The layers of a floor's themes and props, and the cells in which they replace our tiles.

    Tilesets that have files are referred to, unless their theme's cells are not of this size.
    A floor with no own theme and no prop gives None.
    """
    dungeon = dressed(dungeon)
    if (art := shown_art(dungeon, index)) is None:
        return None
    scales = {
        sheet: (cell[0] / own[0], cell[1] / own[1])
        for theme in dungeon.themes
        if (own := _cell(dungeon, theme))
        for sheet in theme.sheet_ids
    }

    def scaled(offset: _Size, frame: Frame) -> _Size:
        across, down = scales.get(frame.sheet, (1, 1))
        return round(offset[0] * across), round(offset[1] * down)

    tilesets, gids = _tilesets(dungeon, art.frames, scales)
    table = np.array([*(gids.get(frame, 0) for frame in art.frames), 0], np.uint32)
    layers = [
        TileLayer(
            layer.name,
            table[picks],
            opacity=layer.opacity / 100,
            offset=scaled(layer.offset, art.frames[picks.max()]),
            properties={LAYER_ROLE: _role(layer)} | ({ABOVE: True} if layer.above else {}),
        )
        for layer, picks in art.layers()
    ]
    return TiledMap((art.width, art.height), cell, tilesets, layers), covered(dungeon, index)


def _role(layer: ArtLayer) -> str:
    """The role of a theme's layer. It is the same on every floor, whatever other layers it has."""
    return f"Theme_{digest(ascii(tuple(layer)).encode())[:8]}"


def with_hand_tiles(dungeon: Dungeon, index: int, tiled: TiledMap, cells: Mask) -> Dungeon:
    """Set by hand what the layers of `dressed_map` hold in these cells, as they came back."""
    current = dressed(dungeon)
    known = [layer for layer, _ in (shown_art(current, index) or StackGrid()).layers()]
    stacks: dict[Cell, Stack] = dict.fromkeys(map(tuple, cells_of(cells).tolist()), ())
    art, sets, layer = current.art, dict[int, TilesetInArt](), ArtLayer(False, 0, "")

    def frame_of(tileset: TiledTileset, number: int) -> Frame | None:
        nonlocal art
        if isinstance(sheet := tileset.properties.get(_SCALED), int) and sheet_of(art, sheet):
            return Frame(sheet, *cell_of(number, tileset.columns))
        if id(tileset) not in sets:
            sets[id(tileset)] = TilesetInArt(_apart_from_export(tileset, art), art, current.next_id)
            art = sets[id(tileset)].art
        return sets[id(tileset)].frame_of(number)

    for each in tiled.tile_layers:
        same = next((own for own in known if own.name == each.name), None)
        known = [own for own in known if own is not same]
        layer = same or layer._replace(name=each.name, depth=layer.depth + 1)
        gids = each.gids_in(current.floors[index].bounds)
        for x, y in stacks:
            found = tiled.tileset_of(gid := int(gids[y, x]))
            if frame := found and frame_of(*found):
                stacks[x, y] += (LaidTile.of(layer, replace(frame, flips=flips_of(gid))),)
    changed = set_tiles(replace(current, art=art), index, stacks)
    return dungeon if changed == current else changed


def _apart_from_export(tileset: TiledTileset, art: Art) -> TiledTileset:
    """Give a tileset a copy of its picture if an export wrote that, since the next replaces it."""
    image = tileset.sheet
    if not image or any(sheet.path == image.path for sheet in art):
        return tileset
    path = Path(image.path)
    if set(MAP_SUFFIXES).isdisjoint(each.lower() for each in path.suffixes):
        return tileset
    return replace(tileset, sheet=replace(image, path="", data=read_file(path)))


def without_tiles(dungeon: Dungeon, index: int, erased: Mapping[str, Mask]) -> Dungeon:
    """Set cells by hand to their dressing, less the tiles of the layers with these roles.

    The role of a layer that was split for LDtk begins with that of the whole layer.
    """
    current = dressed(dungeon)
    dressing = current.floors[index].dressing
    if not (dressing and erased):
        return dungeon
    art, layers, stacks = dressing.art, dressing.art.layers(), dict[Cell, Stack]()
    for x, y in cells_of(np.any(list(erased.values()), axis=0)).tolist():
        gone = [role for role, cells in erased.items() if cells[y, x]]
        stacks[x, y] = tuple(
            LaidTile.of(layer, art.frames[picks[y, x]])
            for layer, picks in layers
            if picks[y, x] >= 0 and not any(role.startswith(_role(layer)) for role in gone)
        )
    changed = set_tiles(current, index, stacks)
    return dungeon if changed == current else changed


def _number_in(tileset: TiledTileset, sheet: int, frame: Frame) -> int | None:
    number = frame.row * tileset.columns + frame.column
    is_in_it = frame.sheet == sheet and frame.column < tileset.columns and number < tileset.count
    return number if is_in_it else None


def _tilesets(
    dungeon: Dungeon, frames: tuple[Frame, ...], scales: Mapping[int, tuple[float, float]]
) -> tuple[list[TiledTileset], dict[Frame, int]]:
    """The tilesets that hold these frames, and each frame's gid."""
    found: list[tuple[TiledTileset, dict[Frame, int]]] = []
    left = set(frames)

    def take(tileset: TiledTileset, number_of: Callable[[Frame], int | None]) -> None:
        numbers = {frame: number for frame in left if (number := number_of(frame)) is not None}
        if numbers:
            found.append((tileset, numbers))
        left.difference_update(numbers)

    for sheet in dungeon.art:
        if scales.get(sheet.id, (1, 1)) != (1, 1) and any(e.sheet == sheet.id for e in left):
            with suppress(DocumentError):  # Reading the pictures warns of it.
                own = scaled_tileset(sheet, *scales[sheet.id])
                take(
                    replace(own, properties={_SCALED: sheet.id}), partial(_number_in, own, sheet.id)
                )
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
        frame: flipped(tileset.first_gid + number, frame.flips)
        for tileset, (_, numbers) in zip(tilesets, found, strict=True)
        for frame, number in numbers.items()
    }
