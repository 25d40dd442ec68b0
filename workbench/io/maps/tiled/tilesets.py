"""Reading a tileset, from a map or from its own .tsx, .tsj or .json file."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, Literal

from workbench.core import DocumentError, Text, limits
from workbench.core.errors import naming
from workbench.grid.cells import Rect
from workbench.io import links
from workbench.io.maps.tiled.elements import (
    class_of,
    read_image,
    read_object,
    read_properties,
    rgb_of,
)
from workbench.io.maps.tiled.nodes import Node, number_in, parse_node
from workbench.io.maps.tiled.records import GID_BITS, TiledTile, TiledTileset, WangColor, WangSet

TILESET_SUFFIXES = (".tsx", ".tsj", ".json")
_OLD_CORNERS = (7, 1, 5, 3)
"""Where the four corners of a tile's `terrain`, from before Tiled 1.5, lie in a Wang id."""
_TRANSFORMATIONS = ("hflip", "vflip", "rotate", "preferuntransformed")


def load_tileset(link: str) -> TiledTileset:
    data, path = links.read_linked(link), Path(link)
    with naming(path):
        node = parse_node(data)
        if node.text("type", "tileset") != "tileset" or "layers" in node or "tilewidth" not in node:
            raise DocumentError(Text("this is not a tileset of Tiled"))
        return replace(read_tileset(node, path.parent), path=link)


def read_tileset(node: Node, folder: Path) -> TiledTileset:
    size = max(node.integer("tilewidth"), 0), max(node.integer("tileheight"), 0)
    sheet, offset = read_image(node, folder), node.child("tileoffset")
    with naming(place=Text("tileset {name}", name=node.text("name"))):
        limits.require_image_within(*size)
        if sheet and not all(size):
            raise DocumentError(Text("the size of its tiles is missing"))
    tiles = {number: tile for number, tile in _tile_nodes(node) if 0 <= number <= GID_BITS}
    return TiledTileset(
        node.text("name"),
        size,
        sheet,
        {number: _tile(tile, folder) for number, tile in tiles.items()},
        (offset.integer("x"), offset.integer("y")),
        margin=max(node.integer("margin"), 0),
        spacing=max(node.integer("spacing"), 0),
        alignment=node.text("objectalignment").replace("unspecified", ""),
        fits_grid=node.text("tilerendersize") == "grid",
        keeps_aspect=node.text("fillmode") == "preserve-aspect-fit",
        transformations=frozenset(filter(node.child("transformations").flag, _TRANSFORMATIONS)),
        wang_sets=(
            *_old_terrains(node, tiles, folder),
            *(_wang_set(each, folder) for each in node.children("wangsets")),
        ),
        properties=read_properties(node, folder),
        carried=node.attributes("class", "backgroundcolor"),
        states_its_grid="columns" in node and "tilecount" in node,
        overlay_grid=node.child("grid").attributes("orientation", "width", "height"),
    )


def _tile_nodes(tileset: Node) -> Iterator[tuple[int, Node]]:
    for tile in tileset.children("tiles"):
        yield tile.integer("id"), tile
    # Before Tiled 1.2, JSON has them by number, and their properties apart.
    tiles, properties, types = map(tileset.child, ("tiles", "tileproperties", "tilepropertytypes"))
    for number in tiles.content | properties.content:
        apart = {"properties": properties[number], "propertytypes": types[number]}
        yield int(number_in(number, -1)), Node(tiles.child(number).content | apart)


def _tile(node: Node, folder: Path) -> TiledTile:
    part = Rect(*map(node.integer, ("x", "y", "width", "height")))
    shapes = node.child("objectgroup")
    properties, image = read_properties(node, folder), read_image(node, folder)
    frames = tuple(
        (each.integer("tileid"), each.integer("duration")) for each in node.children("animation")
    )
    return TiledTile(
        class_of(node),
        properties,
        image and replace(image, transparent=""),  # Tiled has a colour key only for sheets.
        part=part if part.w > 0 and part.h > 0 else None,
        collision=tuple(read_object(shape, folder) for shape in shapes.children("objects")),
        collision_properties=read_properties(shapes, folder),
        animation=frames or tuple(_old_animation(Node(properties))),
        probability=max(node.real("probability", 1), 0),
    )


def _old_animation(properties: Node) -> Iterator[tuple[int, int]]:
    """Tiled also takes frames from properties, in hundredths of a second."""
    for step in count():
        frame, delay = f"animation-frame{step}", f"animation-delay{step}"
        if frame not in properties or delay not in properties:
            return
        yield properties.integer(frame), 10 * properties.integer(delay)


def _colors(holder: Node, name: str, folder: Path) -> tuple[WangColor, ...]:
    return tuple(
        WangColor(
            node.text("name"),
            rgb_of(node.text("color")) or "#ff0000",
            read_properties(node, folder),
            node.attributes("class", "tile", "probability"),
        )
        for node in holder.children(name)
    )


def _numbers(written: Any, default: int) -> list[int]:
    parts = written if isinstance(written, list) else str(written).split(",")
    return [int(number_in(part, default)) for part in parts]


def _old_terrains(tileset: Node, tiles: Mapping[int, Node], folder: Path) -> Iterator[WangSet]:
    if colors := _colors(tileset, "terrains", folder):
        ids = {}
        for number, tile in tiles.items():
            corners = dict(zip(_OLD_CORNERS, _numbers(tile["terrain"], -1), strict=False))
            ids[number] = [corners.get(place, -1) + 1 for place in range(8)]
        yield _checked(tileset.text("name"), colors, ids)


def _wang_set(node: Node, folder: Path) -> WangSet:
    # Before Tiled 1.5, sides and corners have colours of their own, and an id is one hex number.
    sides, corners = (_colors(node, f"{of}colors", folder) for of in ("edge", "corner"))
    ids = {}
    for tile in node.children("wangtiles"):
        written = tile.text("wangid")
        digits = reversed(written[2:].rjust(8, "0"))
        old = ["0123456789abcdef".find(digit) for digit in digits]
        wang_id = old if written.startswith("0x") else _numbers(tile["wangid"], 0)
        ids[tile.integer("tileid")] = [
            color + len(sides) if color and place % 2 else color
            for place, color in enumerate(wang_id)
        ]
    colors = (*sides, *corners, *_colors(node, "colors", folder))
    return replace(
        _checked(node.text("name"), colors, ids),
        properties=read_properties(node, folder),
        carried=node.attributes("class", "tile", "type"),
    )


def _checked(name: str, colors: tuple[WangColor, ...], ids: Mapping[int, list[int]]) -> WangSet:
    """Make a Wang set of the type that its tiles use, which old files do not state."""
    tiles = {
        number: tuple(wang_id)
        for number, wang_id in ids.items()
        if len(wang_id) == 8 and min(wang_id) >= 0 and 0 < max(wang_id) <= len(colors)
    }
    sides, corners = (any(any(each[first::2]) for each in tiles.values()) for first in (0, 1))
    used: Literal["corner", "edge", "mixed"] = "mixed" if sides else "corner"
    return WangSet(name, used if corners else "edge", colors, tiles)
