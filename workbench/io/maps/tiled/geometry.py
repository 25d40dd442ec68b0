"""Where Tiled puts things on a map's picture, whose pixel (0, 0) is Tiled's too."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.grid.cells import Mask, Rect, inside
from workbench.io.maps.tiled.records import (
    FLIPPED_X,
    FLIPPED_Y,
    TRANSPOSED,
    MapObject,
    Point,
    TiledMap,
)

Numbers = TypeVar("Numbers", int, NDArray[Any])
_ELLIPSE_CORNERS = 16


def cell_corner(tiled: TiledMap, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
    """The bottom left corner of the box round a cell, from which its tile hangs."""
    width, height = tiled.tile_size
    if not tiled.isometric:
        return x * width, (y + 1) * height
    left = (x - y) * width // 2 + tiled.size[1] * width // 2 - width // 2
    return left, (x + y) * height // 2 + height


def picture_bounds(tiled: TiledMap) -> Rect:
    """What tmxrasterizer shows: the cells, and as much more as any layer is shifted."""
    x, y, w, h = tiled.bounds
    width, height = tiled.tile_size
    left, bottom = cell_corner(tiled, x, y)
    cells = Rect(left, bottom - height, w * width, h * height)
    if tiled.isometric:
        left = cell_corner(tiled, x, y + h - 1)[0]
        cells = Rect(left, cells.y, (w + h) * width // 2, (w + h) * height // 2)
    offsets = np.array([(0, 0), *(layer.offset for layer in tiled.flat_layers)])
    (left, top), (right, bottom) = (
        map(math.ceil, each) for each in (-offsets.min(axis=0), offsets.max(axis=0))
    )
    return Rect(cells.x - left, cells.y - top, cells.w + left + right, cells.h + top + bottom)


def object_point(tiled: TiledMap, x: float, y: float) -> Point:
    """The pixel that an object's coordinates stand for."""
    if not tiled.isometric:
        return x, y
    width, height = tiled.tile_size
    return (x - y) / height * width / 2 + tiled.size[1] * width // 2, (x + y) / 2


def tile_anchor(tiled: TiledMap, gid: int) -> Point:
    """The point of a tile object that its x and y give, from (0, 0) at its top left to (1, 1)."""
    found = tiled.tileset_of(gid)
    name = (found and found[0].alignment) or ("bottom" if tiled.isometric else "bottomleft")
    across = 0 if "left" in name else 1 if "right" in name else 0.5
    return across, 0 if "top" in name else 1 if "bottom" in name else 0.5


def object_size(tiled: TiledMap, each: MapObject) -> Point:
    """The size of an object. In old maps, a tile object has that of its tile."""
    found = tiled.tileset_of(each.gid)
    if found is None:
        return each.width, each.height
    tile = tiled.tile_of(each.gid)
    width, height = (tile.image.width, tile.image.height) if tile.image else found[0].tile_size
    width, height = tile.part[2:] if tile.part else (width, height)
    return each.width or width, each.height or height


def outline(tiled: TiledMap, each: MapObject) -> NDArray[np.float64]:
    """The corners of an object of an orthogonal map, `[corner, xy]`, without its layer's offset."""
    size = np.array(object_size(tiled, each), float)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    if each.gid:
        corners -= size * tile_anchor(tiled, each.gid)
    elif each.points:
        corners = np.array(each.points, float)
    elif each.shape in ("ellipse", "capsule"):
        angles = np.linspace(0, 2 * math.pi, _ELLIPSE_CORNERS, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        radius = size / 2 if each.shape == "ellipse" else size.min() / 2
        corners = size / 2 + circle * radius + np.sign(circle) * (size / 2 - radius)
    if each.rotation:
        cos, sin = math.cos(math.radians(each.rotation)), math.sin(math.radians(each.rotation))
        corners = corners @ np.array([(cos, sin), (-sin, cos)])
    placed: NDArray[np.float64] = np.add(corners, (each.x, each.y))
    return placed


def as_object(tiled: TiledMap, gid: int) -> MapObject:
    """A tile of a layer as the object that looks like it, in the cell (0, 0)."""
    found = tiled.tileset_of(gid)
    if found is None:
        return MapObject(0, 0, *tiled.tile_size)
    size = tiled.tile_size if found[0].fits_grid else object_size(tiled, MapObject(0, 0, gid=gid))
    width, height = size[::-1] if gid & TRANSPOSED else size
    (x, y), (across, down) = found[0].offset, tile_anchor(tiled, gid)
    bottom = y + tiled.tile_size[1]
    return MapObject(x + across * width, bottom - (1 - down) * height, width, height, gid=gid)


def collision_shapes(tiled: TiledMap, each: MapObject) -> list[MapObject]:
    """The shapes of an object's tile, as polygons or lines, flipped and stretched as it is."""
    shapes = tiled.tile_of(each.gid).collision
    own_size = np.maximum(object_size(tiled, MapObject(0, 0, gid=each.gid)), 1) if shapes else 1
    placed = []
    for shape in shapes:
        corner, right, _, below = outline(tiled, each)
        shares = outline(tiled, shape) / own_size
        shares = shares[:, ::-1] if each.gid & TRANSPOSED else shares
        shares = np.where((each.gid & FLIPPED_X, each.gid & FLIPPED_Y), 1 - shares, shares)
        points = corner + shares @ np.array([right - corner, below - corner])
        line = MapObject(0, 0, shape="polyline", points=tuple(map(tuple, points.tolist())))
        placed.append(line if shape.shape == "polyline" else replace(line, shape="polygon"))
    return placed


def cells_under(
    tiled: TiledMap, each: MapObject, offset: Point, parts: int = 1
) -> tuple[Rect, Mask]:
    """The box round an object, in cells from the map's corner, and those that it takes there.

    A shape takes the cells whose middles it holds. A line, or a shape that is too thin to hold
    one, takes the cells that it passes through.
    """
    bounds, is_line = Rect(*(parts * n for n in tiled.bounds)), each.shape == "polyline"
    corners = (outline(tiled, each) + offset) * parts / tiled.tile_size - bounds[:2]
    first, last = np.floor(corners.min(axis=0)), np.floor(corners.max(axis=0))
    box = Rect(*map(int, first), *map(int, last - first + 1)).clipped(Rect(0, 0, *bounds[2:]))
    corners -= box[:2]
    x, y = np.arange(box.w) + 0.5, np.arange(box.h)[:, None] + 0.5
    held = np.zeros((box.h, box.w), bool)
    closed = corners if is_line else np.vstack([corners, corners[:1]])
    for (x1, y1), (x2, y2) in () if is_line else pairwise(closed.tolist()):
        if y1 != y2:
            rows = slice(*(max(math.ceil(end - 0.5), 0) for end in sorted((y1, y2))))
            held[rows] ^= x < x1 + (y[rows] - y1) * (x2 - x1) / (y2 - y1)
    if held.size and not held.any():
        # Drawn in a little, so that an outline on the border of a cell does not take the next one.
        closed = closed if is_line else closed + (corners.mean(axis=0) - closed) * 1e-6
        for start, end in pairwise(closed):
            steps = min(int(np.abs(end - start).max()), 4 * max(bounds[2:])) * 4 + 4
            passed = inside(np.floor(np.linspace(start, end, steps)).astype(np.int64), *box[2:])
            held[passed[:, 1], passed[:, 0]] = True
    return box, held
