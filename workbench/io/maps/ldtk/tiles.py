"""The tiles of an LDtk level, which may be stacked and lie anywhere, as Tiled's layers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from workbench.core import DocumentError, Text, limits
from workbench.grid.cells import Rect
from workbench.io import links
from workbench.io.images import image_size
from workbench.io.maps.tiled.elements import link_in
from workbench.io.maps.tiled.gids import MOST_CELLS
from workbench.io.maps.tiled.nodes import Node, number_in
from workbench.io.maps.tiled.records import (
    FLIPPED_X,
    FLIPPED_Y,
    GID_BITS,
    Gids,
    MapLayer,
    MapObject,
    ObjectLayer,
    Point,
    TiledImage,
    TiledTile,
    TiledTileset,
    TileLayer,
)

_DEEPEST_STACK = 8
_FLIPS = (0, FLIPPED_X, FLIPPED_Y, FLIPPED_X | FLIPPED_Y)


def pair(node: Node, name: str) -> Point:
    x, y, *_ = (*map(number_in, node.items(name)[:2]), 0, 0)
    return x, y


def read_tileset(node: Node, folder: Path) -> TiledTileset | None:
    """Read a tileset's definition. LDtk's own icons have no file, and give None.

    A tile's enum tags and its custom data become its properties.
    """
    if not (link := link_in(node.text("relPath"), folder)):
        return None
    stated = size = max(node.integer("pxWid"), 0), max(node.integer("pxHei"), 0)
    with suppress(DocumentError):  # It may have grown since. A missing one is warned of later.
        size = image_size(links.read_linked(link))
    limits.require_image_within(*size)
    side = min(max(node.integer("tileGridSize"), 1), 4096)
    tileset = TiledTileset(
        node.text("identifier"),
        (side, side),
        TiledImage(link, *size),
        margin=max(node.integer("padding"), 0),
        spacing=max(node.integer("spacing"), 0),
    )
    notes: list[tuple[float, str, bool | str]] = [
        (number_in(number), tag.text("enumValueId"), True)
        for tag in node.children("enumTags")
        for number in tag.items("tileIds")
    ]
    notes += [(n.real("tileId"), "customData", n.text("data")) for n in node.children("customData")]
    columns = max(node.integer("__cWid") or tileset.grid(*stated)[0], 1)
    properties: dict[int, dict[str, bool | str]] = {}
    for number, name, value in notes:
        row, column = divmod(int(number), columns)
        if 0 <= (own := row * tileset.columns + column) < tileset.count:
            properties.setdefault(own, {})[name] = value
    return replace(tileset, tiles={key: TiledTile("", each) for key, each in properties.items()})


class LevelTiles:
    """Gives out gids for one level, and gathers the tilesets that they need."""

    def __init__(self, defined: dict[int, TiledTileset | None], cells: Rect, side: int) -> None:
        self._defined = defined
        self.lacks_icons = False
        """Whether the level uses LDtk's own icons."""
        self._cells, self._side = cells, side
        self._sheets: dict[int, TiledTileset] = {}
        self._others: list[TiledTileset] = []
        self._parts: dict[tuple[TiledImage, Rect], int] = {}
        self._next_gid = 1
        self.cells_used = 0

    @property
    def tilesets(self) -> list[TiledTileset]:
        return sorted([*self._sheets.values(), *self._others], key=lambda each: each.first_gid)

    def new_gids(self) -> Gids:
        self.cells_used += self._cells.w * self._cells.h
        limits.require_within(
            self.cells_used, MOST_CELLS, Text("the number of cells in all layers")
        )
        return np.zeros((self._cells.h, self._cells.w), np.uint32)

    def add(self, name: str, tiles: dict[int, TiledTile]) -> int:
        """Add a tileset with no sheet, and return its first gid."""
        self._others.append(
            self._numbered(TiledTileset(name, (self._side, self._side), None, tiles))
        )
        return self._others[-1].first_gid

    def gid_of_part(self, image: TiledImage, part: Rect) -> int:
        if (image, part) not in self._parts:
            tile = TiledTile(image=image, part=part)
            self._parts[image, part] = self.add(Path(image.path).stem, {0: tile})
        return self._parts[image, part]

    def gid_of_rect(self, rect: Node) -> int:
        """The gid for an entity's tile, or 0 if it has no picture."""
        if "srcRect" in rect:  # Before LDtk 1.0.
            rect = Node(rect.content | dict(zip("xywh", rect.items("srcRect"), strict=False)))
        tileset = self._defined.get(rect.integer("tilesetUid", -1))
        part = Rect(*map(rect.integer, "xywh"))
        if not (tileset and tileset.sheet and min(part[2:]) > 0):
            return 0
        return self.gid_of_part(tileset.sheet, part)

    def layers(self, name: str, layer: Node) -> Iterator[MapLayer]:
        """The layer's tiles. Those on the grid become one tile layer for each height in a stack."""
        tiles = [*layer.children("autoLayerTiles"), *layer.children("gridTiles")]
        tileset = self._sheet(layer.integer("__tilesetDefUid")) if tiles else None
        if tileset is None:
            return
        objects = [self._object(tile, tileset) for tile in tiles]
        yield from self._stacked(name, objects) or [ObjectLayer(name, objects)]

    def _object(self, tile: Node, tileset: TiledTileset) -> MapObject:
        (x, y), (left, top), side = pair(tile, "px"), pair(tile, "src"), tileset.tile_size[0]
        step = side + tileset.spacing
        number = (top - tileset.margin) // step * tileset.columns + (left - tileset.margin) // step
        gid = tileset.first_gid + min(max(int(number), 0), max(tileset.count - 1, 0))
        gid |= _FLIPS[tile.integer("f") % 4]
        return MapObject(
            x, y + side, side, side, gid=gid, opacity=min(max(tile.real("a", 1), 0), 1)
        )

    def _stacked(self, name: str, tiles: list[MapObject]) -> list[MapLayer] | None:
        """Stack tiles into layers.

        None if one lies off the grid, so that they have to stay objects.
        """
        stack: dict[tuple[int, float], Gids] = {}
        heights: dict[tuple[float, float], int] = {}
        for tile in tiles:
            x, y = tile.x / self._side, tile.y / self._side - 1
            height = heights[x, y] = heights.get((x, y), -1) + 1
            if x % 1 or y % 1 or tile.width != self._side or height == _DEEPEST_STACK:
                return None
            if (height, tile.opacity) not in stack:
                stack[height, tile.opacity] = self.new_gids()
            if self._cells.holds((int(x), int(y))):
                stack[height, tile.opacity][int(y), int(x)] = tile.gid
        return [TileLayer(name, stack[key], opacity=key[1]) for key in sorted(stack)]

    def _sheet(self, uid: int) -> TiledTileset | None:
        tileset = self._defined.get(uid)
        self.lacks_icons |= tileset is None and uid in self._defined
        if tileset and uid not in self._sheets:
            self._sheets[uid] = self._numbered(tileset)
        return self._sheets.get(uid)

    def _numbered(self, tileset: TiledTileset) -> TiledTileset:
        first_gid, self._next_gid = self._next_gid, self._next_gid + max(tileset.count, 1)
        limits.require_within(self._next_gid, GID_BITS, Text("the number of tiles"))
        return replace(tileset, first_gid=first_gid)
