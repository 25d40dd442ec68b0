"""The tilesets of an export: the built-in sheet, the designer's own, and one tile a terrain."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import TypeVar

import numpy as np
from PIL import ImageColor

from workbench.art.autotile import plain_case
from workbench.art.rules import SURROUNDED, TileChoice, TileRule
from workbench.art.tiled import TilesetInArt, wang_set_of
from workbench.core import DocumentError
from workbench.core.model.sheets import Frame, Sheet
from workbench.dungeon.drawing import tiling
from workbench.dungeon.drawing.tiling import (
    BLOCK,
    EDGE_MASKS,
    THEMES,
    VARIANTS,
    Size,
    Slot,
    commonest_size,
    terrain_subject,
)
from workbench.dungeon.formats.maps.legend import OWN_SHEET, TERRAIN
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.terrain import CORRIDOR, ROCK, ROOM, SHALLOW_WATER, Terrain, Terrains
from workbench.io.images import Rgba, image_size, is_read_alike, png_of, read_pixels, sheet_bytes
from workbench.io.maps.marks import OUR_TILESET
from workbench.io.maps.tiled.records import (
    MapObject,
    TiledImage,
    TiledTile,
    TiledTileset,
    WangColor,
    WangSet,
)
from workbench.io.maps.tiled.tilesets import load_tileset

LONGEST_SIDE = 2048
"""The longest side of a picture that we write. Unity shrinks larger ones; some phones fail."""
_FEWEST_COLUMNS = 8

Item = TypeVar("Item")
Store = Callable[[str, bytes], TiledImage]
"""Takes a word for a picture's name, and its PNG."""


def slot_terrains(terrains: Terrains) -> dict[int, tuple[Terrain, str]]:
    """The terrain that each slot of the built-in sheet shows, and the class of its tile."""
    found: dict[int, tuple[Terrain, str]] = {}
    for first in THEMES.values():
        for slots, terrain, name in (
            (range(len(EDGE_MASKS)), ROCK, "wall"),
            (range(Slot.ROCK, Slot.ROCK + VARIANTS), ROCK, "rock"),
            (range(Slot.ROOM, Slot.ROOM + VARIANTS), ROOM, "room"),
            (range(Slot.CORRIDOR, Slot.CORRIDOR + VARIANTS), CORRIDOR, "corridor"),
        ):
            found |= {first + slot: (terrains[terrain], name) for slot in slots}
    for index, each in enumerate(terrains[SHALLOW_WATER:], SHALLOW_WATER):
        block = range(tiling.block_of(index), tiling.block_of(index) + BLOCK)
        found |= dict.fromkeys(block, (each, each.name))
    return found


def plain_slot(terrain: int) -> int:
    """The slot that shows a terrain with no edge."""
    if terrain <= CORRIDOR:
        return (Slot.ROCK, Slot.ROOM, Slot.CORRIDOR)[terrain]
    return tiling.block_of(terrain) + len(EDGE_MASKS)


def built_in_tilesets(dungeon: Dungeon, squares: Rgba, store: Store) -> list[TiledTileset]:
    """The tilesets of our own tiles. Each tile says what it is, and one that blocks has a shape."""
    cell, slots = (squares.shape[2], squares.shape[1]), slot_terrains(dungeon.terrains)
    made = {shown: terrain_tile(*shown, cell) for shown in set(slots.values())}
    tiles = {slot: made[shown] for slot, shown in slots.items()}
    rock, floor = dungeon.terrains[ROCK], dungeon.terrains[ROOM]
    wang_sets = [_wall_brush(theme, first, rock, floor) for theme, first in THEMES.items()]
    for index, terrain in enumerate(dungeon.terrains[SHALLOW_WATER:], SHALLOW_WATER):
        masks = enumerate([*EDGE_MASKS, *[0] * (BLOCK - len(EDGE_MASKS))], tiling.block_of(index))
        edged = {slot: wang_id_of(mask, 0) for slot, mask in masks if any(wang_id_of(mask, 0))}
        wang_sets.append(WangSet(terrain.name, "mixed", (_color(terrain),), edged))
    for name, poses in tiling.type_slots(dungeon).items():
        # Open doors share their tiles.
        tiles |= dict.fromkeys(map(int, poses[:2]), TiledTile(name))
    whole = TiledTileset("dungeon", cell, None, tiles, wang_sets=tuple(wang_sets))
    return on_sheets(whole, squares, "", store)


def without_collision(tileset: TiledTileset) -> TiledTileset:
    """The same sheet once more, for the water that lies under a bridge."""
    tiles = {
        number: replace(tile, collision=(), properties={"terrain": tile.properties["terrain"]})
        for number, tile in tileset.tiles.items()
        if tile.collision
    }
    name = tileset.name.replace("dungeon", "scenery")
    return replace(
        tileset, name=name, path="", tiles=tiles, wang_sets=(), properties={OUR_TILESET: name}
    )


def terrain_tilesets(dungeon: Dungeon, cell: Size, store: Store) -> list[TiledTileset]:
    """The tilesets that have a flat colour for each terrain."""
    colors = np.array([ImageColor.getcolor(t.color, "RGBA") for t in dungeon.terrains], np.uint8)
    squares = np.broadcast_to(colors[:, None, None], (len(colors), cell[1], cell[0], 4))
    tiles = {index: terrain_tile(t, t.name, cell) for index, t in enumerate(dungeon.terrains)}
    return on_sheets(TiledTileset(TERRAIN, cell, None, tiles), squares, "terrain", store)


def picture_of(squares: Rgba) -> Rgba:
    """Lay out tiles, `[number, y, x]`, in eight columns, or in more if that would be too tall."""
    count, height, width, _ = squares.shape
    most_columns, most_rows = max(LONGEST_SIDE // width, 1), max(LONGEST_SIDE // height, 1)
    columns = min(math.ceil(count / (most_rows * _FEWEST_COLUMNS)) * _FEWEST_COLUMNS, most_columns)
    sheet = np.zeros((math.ceil(count / columns) * columns, height, width, 4), np.uint8)
    sheet[:count] = squares
    return (
        sheet.reshape(-1, columns, height, width, 4).swapaxes(1, 2).reshape(-1, columns * width, 4)
    )


def tiles_on_a_sheet(cell: Size) -> int:
    """How many tiles of this size one picture can hold."""
    return max(LONGEST_SIDE // cell[0], 1) * max(LONGEST_SIDE // cell[1], 1)


def on_sheets(whole: TiledTileset, squares: Rgba, word: str, store: Store) -> list[TiledTileset]:
    """Give a tileset its picture and its file. Where one will not do, it is split into several."""
    most, tilesets = tiles_on_a_sheet(whole.tile_size), []
    for first in range(0, len(squares), most):

        def here(items: Mapping[int, Item], first: int = first) -> dict[int, Item]:
            return {key - first: item for key, item in items.items() if 0 <= key - first < most}

        page = str(first // most + 1) if first else ""
        picture = store(
            word + (page and f"sheet{page}"), png_of(picture_of(squares[first:][:most]))
        )
        brushes = (replace(each, tiles=here(each.tiles)) for each in whole.wang_sets)
        tileset = replace(
            whole,
            name=(name := f"{whole.name} {page}".strip()),
            sheet=picture,
            tiles=here(whole.tiles),
            wang_sets=tuple(each for each in brushes if each.tiles),
            properties={OUR_TILESET: name},
        )
        tilesets.append(replace(tileset, path=_file_for(picture)))
    return tilesets


def _file_for(picture: TiledImage) -> str:
    """Name a tileset's own file. In a map, pytmx would take its collision shapes for objects."""
    return picture.path.removesuffix(".png") + ".tsx"


class OwnTilesets:
    """The tilesets of the designer's art. Tiled's are referred to, and others put in the map."""

    def __init__(self, dungeon: Dungeon, store: Store, name: str) -> None:
        """The files of tilesets begin with `name`."""
        self._dungeon, self._name = dungeon, name
        self.tilesets: list[TiledTileset] = []
        self.places: dict[Frame, tuple[int, int]] = {}
        """The index of each frame's tileset, and its number there."""
        self.sizes: dict[Frame, Size] = {}
        for link in dungeon.tileset.tilesets:
            with suppress(DocumentError):  # Its sheet is then used like any other.
                tiled = TilesetInArt(load_tileset(link), dungeon.art)
                if tiled.is_current():
                    self._add(tiled.tileset, {f: tiled.number_of(f) for f in self._left()})
        for each in dungeon.art:
            if frames := [frame for frame in self._left() if frame.sheet == each.id]:
                with suppress(DocumentError):  # Reading the pictures warns of it.
                    self._add(*self._of_sheet(each, frames, store))
        self.rules = dungeon.tileset.with_frames({frame: frame for frame in self.places})
        self.cell = commonest_size(self.rules, self.sizes)

    def _left(self) -> Iterator[Frame]:
        return (frame for frame in self._dungeon.tileset.frames if frame not in self.places)

    def _add(
        self, tileset: TiledTileset, numbers: dict[Frame, int | None] | dict[Frame, int]
    ) -> None:
        found = {frame: number for frame, number in numbers.items() if number is not None}
        for frame, number in found.items():
            image = tileset.tiles[number].image if not tileset.sheet else None
            size = (image.width, image.height) if image else tileset.tile_size
            self.places[frame] = len(self.tilesets), number
            self.sizes[frame] = max(size[0], 1), max(size[1], 1)
        if found:
            self.tilesets.append(tileset)

    def _of_sheet(
        self, own: Sheet, frames: list[Frame], store: Store
    ) -> tuple[TiledTileset, dict[Frame, int]]:
        data = sheet_bytes(own)
        width, height = image_size(data)
        if not is_read_alike(data):
            picture = store(str(own.id), png_of(read_pixels(data)))
        else:
            picture = TiledImage(own.path, width, height) if own.path else store(str(own.id), data)
        columns, rows = own.grid(width, height)
        cells = ((frame, *frame.cell_in(columns)) for frame in frames)
        numbers = {frame: y * columns + x for frame, x, y in cells if x < columns and y < rows}
        size = own.frame_size[0] or width - own.margin, own.frame_size[1] or height - own.margin
        taken = {"dungeon", "scenery", TERRAIN, "", *(each.name for each in self.tilesets)}
        rules = self._dungeon.tileset.by_subject
        brushes = (
            wang_set_of(rule, _color(terrain), numbers)
            for terrain in self._dungeon.terrains
            if (rule := rules.get(terrain_subject(terrain.name)))
        )
        cell = max(size[0], 1), max(size[1], 1)
        tileset = TiledTileset(
            f"{own.name} {own.id}".strip() if own.name in taken else own.name,
            cell,
            replace(picture, transparent=own.transparent),
            self._described(numbers, cell),
            path=f"{self._name}.{own.id}.tsx",
            margin=own.margin,
            spacing=own.spacing,
            wang_sets=tuple(each for each in brushes if each.tiles),
            properties={OUR_TILESET: OWN_SHEET},
        )
        return tileset, numbers

    def _described(self, numbers: Mapping[Frame, int], cell: Size) -> dict[int, TiledTile]:
        """Give tiles their weights, and a collision shape if they are only ever in the way."""
        rules, tiles = self._dungeon.tileset.by_subject, dict[int, TiledTile]()
        terrains = {terrain_subject(each.name): each for each in self._dungeon.terrains}
        beneath = {rule.lies_on for rule in rules.values()} | {
            terrain_subject(self._dungeon.terrains[ROOM].name)
        }
        walked = {
            numbers.get(tile.frame)
            for key, rule in rules.items()
            if key not in terrains or terrains[key].walkable or key in beneath
            for tile in rule.tiles
        }
        for key, rule in rules.items():
            for tile in (each for each in rule.tiles if each.frame in numbers):
                if (number := numbers[tile.frame]) not in walked and _fills_its_cell(rule, tile):
                    tiles.setdefault(number, terrain_tile(terrains[key], "", cell))
                if tile.weight != 1:
                    tiles[number] = replace(tiles.get(number, TiledTile()), probability=tile.weight)
        return tiles


def _fills_its_cell(rule: TileRule, tile: TileChoice) -> bool:
    return rule.edges != "corners" or plain_case(tile.case, rule.edges) == SURROUNDED


def terrain_tile(terrain: Terrain, name: str, cell: Size) -> TiledTile:
    properties: dict[str, bool | int | str] = {
        "terrain": terrain.name,
        "solid": not terrain.walkable,
    }
    properties |= {"blocks_sight": terrain.blocks_sight, "cost": terrain.cost}
    if terrain.item:
        properties["crossed_with"] = terrain.item
    shapes = () if terrain.walkable else (MapObject(0, 0, *cell),)
    return TiledTile(name, properties, collision=shapes)


def _color(terrain: Terrain) -> WangColor:
    return WangColor(terrain.name, terrain.color)


def _wall_brush(theme: str, first: int, rock: Terrain, floor: Terrain) -> WangSet:
    """Make Tiled's brush for walls. A lone wall is left out, or Tiled would take it for floor."""
    ids = {slot: wang_id_of(mask, 2) for slot, mask in enumerate(EDGE_MASKS) if mask}
    ids = {slot: wang_id for slot, wang_id in ids.items() if 1 in wang_id}
    for variant in range(VARIANTS):
        ids |= {Slot.ROCK + variant: (1,) * 8, Slot.ROOM + variant: (2,) * 8}
    tiles = {first + slot: wang_id for slot, wang_id in ids.items()}
    return WangSet(theme, "mixed", (_color(rock), _color(floor)), tiles)


@cache
def wang_id_of(mask: int, other: int) -> tuple[int, ...]:
    """Give the Wang id of an edge's mask. A corner has the other colour also where a side has.

    >>> wang_id_of(0b00000001, 2)
    (2, 2, 1, 1, 1, 1, 1, 2)
    """
    touching = (
        (place - 1, place, (place + 1) % 8) if place % 2 else (place,) for place in range(8)
    )
    return tuple(other if any(mask >> bit & 1 for bit in bits) else 1 for bits in touching)
