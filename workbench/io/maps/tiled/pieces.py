"""What a selector can pick in a map: its objects and its tile layers, with the cells they cover."""

import json
import math
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from workbench.grid.cells import Cell, Mask, Rect, cells_of, window
from workbench.io.maps.tiled.geometry import cells_under, object_size, tile_anchor
from workbench.io.maps.tiled.records import (
    ENTITIES,
    PARTLY,
    ClassValue,
    FileValue,
    Gids,
    GroupLayer,
    ListValue,
    MapLayer,
    MapObject,
    ObjectLayer,
    Point,
    PropertyValue,
    TiledMap,
    TiledProperties,
    TileLayer,
)

Texts = tuple[tuple[str, str], ...]
"""Properties by name, as text. The items of a list all have its name."""
_OVERHANG = 64
"""How many cells of an object count beyond the edge of its map."""


@dataclass(frozen=True, eq=False, slots=True)
class MapPiece:
    """An object, an entity, or a layer of tiles or of IntGrid values."""

    layers: tuple[str, ...]
    """The name of its layer, and then those of the groups that hold it."""
    type: str
    name: str
    texts: Texts
    source: MapObject | TileLayer
    offset: Point = (0, 0)

    @property
    def id(self) -> int:
        return self.source.id if isinstance(self.source, MapObject) else 0

    @property
    def label(self) -> str:
        return self.name or self.type or self.layers[0]


def pieces_of(tiled: TiledMap, folder: Path | None = None) -> tuple[MapPiece, ...]:
    """List a map's pieces in the order of its file. Paths in properties are seen from `folder`."""

    def within(
        layers: Sequence[MapLayer], groups: tuple[str, ...], at: Point
    ) -> Iterator[MapPiece]:
        for layer in layers:
            names = layer.name, *groups
            offset = at[0] + layer.offset[0], at[1] + layer.offset[1]
            if isinstance(layer, GroupLayer):
                yield from within(layer.layers, names, offset)
            elif isinstance(layer, TileLayer) and layer.type != PARTLY:
                texts = texts_of(layer.properties, folder)
                yield MapPiece(names, layer.type, layer.name, texts, layer, offset)
            elif isinstance(layer, ObjectLayer) and any(each.id for each in layer.objects):
                for each in layer.objects:
                    texts = texts_of(tiled.properties_of(each), folder)
                    if each.name and layer.type == ENTITIES:  # In LDtk, a name is a field.
                        texts += (("name", each.name),)
                    yield MapPiece(names, tiled.class_of(each), each.name, texts, each, offset)
            elif isinstance(layer, ObjectLayer) and layer.objects:
                yield MapPiece(names, "", layer.name, (), _loose_tiles(tiled, layer), offset)

    return tuple(within(tiled.layers, (), (0, 0)))


def texts_of(properties: TiledProperties, folder: Path | None = None) -> Texts:
    """Spell properties as patterns read them. A member of a class is `name.member`.

    >>> texts_of({"open": True, "x": 3.0, "at": '{"cx": 4, "cy": 7}'})
    (('open', 'true'), ('x', '3'), ('at', '4,7'))
    """
    return tuple(pair for name, each in properties.items() for pair in _spelt(name, each, folder))


def _spelt(name: str, value: PropertyValue, folder: Path | None) -> Iterator[tuple[str, str]]:
    if isinstance(value, FileValue) and value.written:
        value = value.written
    elif isinstance(value, FileValue) and value and folder:
        with suppress(ValueError):  # It is on another drive.
            value = "./" + Path(os.path.relpath(value, folder)).as_posix()
    elif isinstance(value, str) and value.startswith(('{"cx"', '[{"cx"', '["')):
        with suppress(ValueError, RecursionError):  # LDtk's points and lists are read as JSON.
            value = json.loads(value)
    if isinstance(value, ListValue | list):
        for item in value:
            yield from _spelt(name, item, folder)
    elif isinstance(value, ClassValue):
        for member, item in value.items():
            yield from _spelt(f"{name}.{member}", item, folder)
    elif isinstance(value, dict):
        yield name, ",".join(map(str, value.values()))
    else:
        yield name, spelling(value)


def spelling(value: object) -> str:
    """Spell a single value: a switch as `true` or `false`, and a whole number with no point."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _loose_tiles(tiled: TiledMap, layer: ObjectLayer) -> TileLayer:
    """Put back on a grid the tiles of an LDtk layer whose cells are not those of the map."""
    side, (_, _, columns, rows) = tiled.tile_size[0], tiled.bounds
    parts = min(max(int(side // max(layer.objects[0].width, 1)), 1), 8)
    fine, step = np.zeros((rows * parts, columns * parts), np.uint32), side / parts
    for tile in layer.objects:
        ends = tile.x, tile.x + tile.width, tile.y - tile.height, tile.y
        left, right, top, bottom = (max(math.ceil(end / step - 0.5), 0) for end in ends)
        fine[top:bottom, left:right] = tile.gid
    split = fine.reshape(rows, parts, columns, parts).transpose(1, 3, 0, 2)
    return TileLayer(layer.name, split[0, 0], parts=split.reshape(-1, rows, columns))


def gids_of(tiled: TiledMap, piece: MapPiece) -> Gids:
    """Return the tiles of a layer in the map's `bounds`, as `[part of the cell, y, x]`."""
    layer = piece.source
    assert isinstance(layer, TileLayer)
    if layer.parts is not None:
        return layer.parts
    across, down = (round(a / b) for a, b in zip(piece.offset, tiled.tile_size, strict=True))
    area = tiled.bounds.moved(-across, -down)
    return (layer.gids if area == layer.bounds else layer.gids_in(area))[None]


def box_of(tiled: TiledMap, piece: MapPiece) -> tuple[float, float, float, float]:
    """Return the left, top, width and height of an object that is not turned, in cells."""
    each, (across, down) = piece.source, tiled.tile_size
    assert isinstance(each, MapObject)
    x, y, (width, height) = each.x, each.y, object_size(tiled, each)
    if tiled.isometric:
        if each.gid:  # It stands on the cell above its lowest corner.
            return x / down - 1, y / down - 1, 1, 1
        return x / down, y / down, width / down, height / down
    if each.gid:
        anchor = tile_anchor(tiled, each.gid)
        x, y = x - anchor[0] * width, y - anchor[1] * height
    x, y = x + piece.offset[0], y + piece.offset[1]
    return x / across, y / down, width / across, height / down


def rect_of(tiled: TiledMap, piece: MapPiece) -> Rect:
    """Return the cells whose centres an object's rectangle holds, or else that of its own centre.

    Games take a door by its place and size alone, so a turn or an outline does not count.
    """
    x, y, width, height = box_of(tiled, piece)
    left, top = math.ceil(x - 0.5), math.ceil(y - 0.5)
    held = Rect(left, top, math.ceil(x + width - 0.5) - left, math.ceil(y + height - 0.5) - top)
    if held.w > _OVERHANG or held.h > _OVERHANG:
        held = held.clipped(tiled.bounds.grown(_OVERHANG))
    if held.w > 0 and held.h > 0:
        return held
    return Rect(math.floor(x + width / 2), math.floor(y + height / 2), 1, 1)


def cells_covered(tiled: TiledMap, piece: MapPiece) -> tuple[Cell, ...]:
    """Return the cells of a piece in reading order. A tile layer stands for its painted cells."""
    if isinstance(piece.source, TileLayer):
        found = cells_of(gids_of(tiled, piece).max(axis=0) > 0) + tiled.bounds[:2]
        return tuple((x, y) for x, y in found.tolist())
    left, top, width, height = rect_of(tiled, piece)
    return tuple((left + x, top + y) for y in range(height) for x in range(width))


def cells_astride(tiled: TiledMap, piece: MapPiece) -> tuple[Cell, ...]:
    """Return the cells between whose centres a rectangle lies, if it is too thin to hold one."""
    if not isinstance(piece.source, MapObject):
        return ()
    x, y, width, height = box_of(tiled, piece)
    held = [range(math.ceil(a - 0.5), math.ceil(a + b - 0.5)) for a, b in ((x, width), (y, height))]
    if all(held) or not (0 < width < _OVERHANG and 0 < height < _OVERHANG):
        return ()
    columns, rows = (each or (each.start - 1, each.start) for each in held)
    return tuple((column, row) for row in rows for column in columns)


def mark_shape(tiled: TiledMap, piece: MapPiece, mask: Mask) -> None:
    """Mark the cells of the map's `bounds` that an object takes with its true outline."""
    each, (left, top, _, _) = piece.source, tiled.bounds
    assert isinstance(each, MapObject)
    if each.shape in ("rectangle", "point", "text") and not each.rotation:
        mask[window(mask, rect_of(tiled, piece).moved(-left, -top))] = True
        return
    side = tiled.tile_size[1]
    flat = replace(tiled, tile_size=(side, side)) if tiled.isometric else tiled
    box, held = cells_under(flat, each, piece.offset)
    mask[box.slices] |= held
