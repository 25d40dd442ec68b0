"""Writing Tiled's TMX maps: describe a `TiledMap`, and `write_tmx` gives its bytes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from numpy.typing import NDArray

from workbench.io.packing import pack

Properties = Mapping[str, str | bool | int | float]
"""The type of each value becomes the property's type in Tiled."""

_PROPERTY_TYPES = {bool: "bool", int: "int", float: "float"}
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@dataclass(frozen=True)
class Image:
    source: str
    """A path relative to the map."""
    width: int
    height: int


@dataclass(frozen=True)
class Tile:
    type: str = ""
    properties: Properties = field(default_factory=dict)
    image: Image | None = None
    """Only in a tileset that has no sheet."""


@dataclass(frozen=True)
class Tileset:
    """A sheet cut into tiles of one size or, with no `sheet`, a collection of images."""

    name: str
    tile_size: tuple[int, int]
    sheet: Image | None = None
    tiles: Mapping[int, Tile] = field(default_factory=dict)
    """By number, from 0. A sheet's tiles need no entry."""
    offset: tuple[int, int] = (0, 0)
    """Pixels by which every tile is drawn to the right and down."""

    @property
    def columns(self) -> int:
        return self.sheet.width // self.tile_size[0] if self.sheet else 0

    @property
    def count(self) -> int:
        if self.sheet is None:
            return max(self.tiles, default=-1) + 1
        return self.columns * (self.sheet.height // self.tile_size[1])


@dataclass(frozen=True)
class TileLayer:
    name: str
    gids: NDArray[Any]
    """`[y, x]`: 0 for no tile, else a tileset's first gid plus the tile's number."""
    visible: bool = True


@dataclass(frozen=True)
class MapObject:
    """A rectangle; a tile if it has a `gid`; a point or a line if it says so.

    Lengths are pixels. On an isometric map x and y are both cells times the tile's height. A
    tile hangs from its bottom left corner, or on an isometric map from its bottom centre.
    """

    x: float
    y: float
    width: float = 0
    height: float = 0
    name: str = ""
    type: str = ""
    gid: int = 0
    point: bool = False
    polyline: Sequence[tuple[float, float]] = ()
    """Relative to `x` and `y`."""
    properties: Properties = field(default_factory=dict)
    id: int | None = None
    """From 1, and unique in the map. Objects without one are numbered after the others."""


@dataclass(frozen=True)
class ObjectLayer:
    name: str
    objects: Sequence[MapObject]
    """Drawn in this order."""
    visible: bool = True
    offset: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class TiledMap:
    size: tuple[int, int]
    tile_size: tuple[int, int]
    tilesets: Sequence[Tileset]
    layers: Sequence[TileLayer | ObjectLayer]
    """From the bottom up."""
    isometric: bool = False
    properties: Properties = field(default_factory=dict)


def first_gids(tilesets: Sequence[Tileset]) -> list[int]:
    """The gid of each tileset's tile 0."""
    return list(accumulate((tileset.count for tileset in tilesets), initial=1))[:-1]


def write_tmx(tiled: TiledMap) -> bytes:
    root = Element("map")
    _add_properties(root, tiled.properties)
    for tileset, first_gid in zip(tiled.tilesets, first_gids(tiled.tilesets), strict=True):
        _add_tileset(root, tileset, first_gid)
    groups = [layer for layer in tiled.layers if isinstance(layer, ObjectLayer)]
    next_id = 1 + max((each.id or 0 for layer in groups for each in layer.objects), default=0)
    for number, layer in enumerate(tiled.layers, start=1):
        if isinstance(layer, TileLayer):
            _add_tile_layer(root, layer, number)
        else:
            next_id = _add_object_layer(root, layer, number, next_id)
    _set(
        root,
        version="1.8",
        orientation="isometric" if tiled.isometric else "orthogonal",
        renderorder="right-down",
        width=tiled.size[0],
        height=tiled.size[1],
        tilewidth=tiled.tile_size[0],
        tileheight=tiled.tile_size[1],
        infinite=0,
        nextlayerid=len(tiled.layers) + 1,
        nextobjectid=next_id,
    )
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()


def _spelt(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value:.12g}"
    # XML has no way to hold these characters, not even escaped.
    return _NOT_XML.sub("\ufffd", str(value))


def _set(element: Element, /, **attributes: object) -> Element:
    element.attrib |= {key: _spelt(value) for key, value in attributes.items() if value is not None}
    return element


def _add(parent: Element, tag: str, /, **attributes: object) -> Element:
    return _set(SubElement(parent, tag), **attributes)


def _add_properties(parent: Element, properties: Properties) -> None:
    if properties:
        group = _add(parent, "properties")
        for name, value in properties.items():
            _add(group, "property", name=name, type=_PROPERTY_TYPES.get(type(value)), value=value)


def _add_image(parent: Element, image: Image | None) -> None:
    if image is not None:
        # Without the dot, Tiled would take "a:b.png" for an address.
        source = f"./{image.source}" if ":" in image.source else image.source
        _add(parent, "image", source=source, width=image.width, height=image.height)


def _add_tileset(root: Element, tileset: Tileset, first_gid: int) -> None:
    element = _add(
        root,
        "tileset",
        firstgid=first_gid,
        name=tileset.name,
        tilewidth=tileset.tile_size[0],
        tileheight=tileset.tile_size[1],
        tilecount=tileset.count,
        columns=tileset.columns,
    )
    if any(tileset.offset):
        _add(element, "tileoffset", x=tileset.offset[0], y=tileset.offset[1])
    _add_image(element, tileset.sheet)
    for number, tile in sorted(tileset.tiles.items()):
        child = _add(element, "tile", id=number, type=tile.type or None)
        _add_properties(child, tile.properties)
        _add_image(child, tile.image)


def _add_tile_layer(root: Element, layer: TileLayer, number: int) -> None:
    height, width = layer.gids.shape
    element = _add(root, "layer", id=number, name=layer.name, width=width, height=height)
    _set(element, visible=None if layer.visible else 0)
    data = _add(element, "data", encoding="base64", compression="zlib")
    data.text = pack(layer.gids.astype("uint32"))


def _add_object_layer(root: Element, layer: ObjectLayer, number: int, next_id: int) -> int:
    """Returns the next id that is free."""
    group = _add(root, "objectgroup", id=number, name=layer.name, draworder="index")
    _set(group, visible=None if layer.visible else 0)
    _set(group, offsetx=layer.offset[0] or None, offsety=layer.offset[1] or None)
    for each in layer.objects:
        element = _add(
            group,
            "object",
            id=each.id or next_id,
            name=each.name or None,
            type=each.type or None,
            gid=each.gid or None,
            x=each.x,
            y=each.y,
            width=each.width or None,
            height=each.height or None,
        )
        next_id += not each.id
        _add_properties(element, each.properties)
        if each.point:
            _add(element, "point")
        elif each.polyline:
            points = " ".join(f"{_spelt(x)},{_spelt(y)}" for x, y in each.polyline)
            _add(element, "polyline", points=points)
    return next_id
