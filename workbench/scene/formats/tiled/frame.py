"""Where a map's cells and objects lie in a scene.

A map's pixels are counted from its cell 0, 0. Its diamonds, in rows or staggered, are the scene's
cells, counted from a `corner`.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from workbench.core import DocumentError, Text, limits
from workbench.grid.cells import Rect, enclosing
from workbench.io import links
from workbench.io.images import image_size
from workbench.io.maps.tiled.reader import read_map
from workbench.io.maps.tiled.records import (
    Gids,
    MapLayer,
    ObjectLayer,
    TiledMap,
    TiledTileset,
    TileLayer,
)
from workbench.scene.model import SourceMap
from workbench.scene.projection import Floats, Point, Projection
from workbench.scene.sorting.index import Ints


@dataclass(frozen=True)
class MapFrame:
    tiled: TiledMap
    corner: Point = (0, 0)
    shift: Point = (0, 0)
    """The shift, as in a `SourceMap`."""

    @classmethod
    def of_source(cls, source: SourceMap) -> "MapFrame":
        data, folder = source.content.encode(errors="replace"), Path(source.path).parent
        return cls(
            measured(read_map(data, folder, [], staggered=True)), source.corner, source.shift
        )

    @classmethod
    def around(cls, tiled: TiledMap) -> tuple["MapFrame", tuple[int, int]]:
        """The frame and the size that just hold a map. Of an infinite one, only the tiles count."""
        width, height = tiled.size
        if tiled.infinite:
            cells = [np.argwhere(each.gids.T) + each.origin for each in tiled.tile_layers]
        else:
            limits.require_within(max(width, height), limits.BOARD_SIDE, Text("the map's side"))
            cells = [np.argwhere(np.ones((width, height)))]
        x, y = np.vstack(cells).T if any(map(len, cells)) else np.zeros((2, 1), np.intp)
        across, down = (float(each[0]) for each in cls(tiled)._middles(x[:1], y[:1]))
        first = cls(tiled, (across, down - tiled.tile_size[1] / 2))
        found = np.array(first.scene_cells(x, y))
        (x0, y0), (width, depth) = found.min(axis=1).tolist(), (np.ptp(found, axis=1) + 1).tolist()
        dx, dy = first.projection.to_screen(x0, y0, 0)
        return cls(tiled, (first.corner[0] + dx, first.corner[1] + dy)), (width, depth)

    @property
    def projection(self) -> Projection:
        step, (width, height) = self.tiled.properties.get("height_step"), self.tiled.tile_size
        return Projection(width, height, step if type(step) is int and step > 0 else height)

    def scene_cells(self, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        (across, down), (width, height) = self._middles(x, y), self.tiled.tile_size
        across, down = (across - self.corner[0]) / width, (down - self.corner[1]) / height
        return np.floor(down + across).astype(np.intp), np.floor(down - across).astype(np.intp)

    def map_cells(self, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        (width, height), axis = self.tiled.tile_size, self.tiled.carried.get("staggeraxis")
        # In half tiles, of the top left of the box round each diamond.
        across = np.rint(2 * self.corner[0] / width + x - y - 1).astype(np.intp)
        down = np.rint(2 * self.corner[1] / height + x + y).astype(np.intp)
        if axis is None:
            return (down + across + 1) // 2, (down - across - 1) // 2
        return (across, down // 2) if axis == "x" else (across // 2, down)

    def cells_of(self, layer: TileLayer, size: tuple[int, int]) -> tuple[Gids, int]:
        """A layer's tiles in at least so many of the scene's cells, and how many lie outside."""
        rows, columns = np.nonzero(layer.gids)
        x, y = self.scene_cells(columns + layer.origin[0], rows + layer.origin[1])
        kept = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < limits.BOARD_SIDE)
        x, y = x[kept], y[kept]
        gids = np.zeros(
            (max(size[1], y.max(initial=0) + 1), max(size[0], x.max(initial=0) + 1)), np.uint32
        )
        gids[y, x] = layer.gids[rows[kept], columns[kept]]
        return gids, int((~kept).sum())

    def with_cells(self, layer: TileLayer, gids: Gids) -> TileLayer:
        """Give a layer these tiles of the scene's cells. It keeps those outside the scene."""
        rows, columns = np.nonzero(layer.gids)
        old = np.array([columns + layer.origin[0], rows + layer.origin[1]])
        kept = np.minimum(*self.scene_cells(old[0], old[1])) < 0
        y, x = np.nonzero(gids)
        cells = np.hstack([old[:, kept], self.map_cells(x, y)])
        areas = [layer.bounds if self.tiled.infinite else self.tiled.bounds]
        if cells.size:
            (x0, y0), (x1, y1) = cells.min(axis=1).tolist(), cells.max(axis=1).tolist()
            areas.append(Rect.spanning((x0, y0), (x1, y1)))
        area = enclosing([each for each in areas if each.w] or areas)
        placed = np.zeros((area.h, area.w), np.uint32)
        placed[cells[1] - area.y, cells[0] - area.x] = np.append(
            layer.gids[rows, columns][kept], gids[y, x]
        )
        return replace(layer, gids=placed, origin=area[:2])

    def offset_of(self, layer: MapLayer) -> Point:
        """How far a layer's tiles are drawn from the scene's cells."""
        return layer.offset[0] - self.shift[0], layer.offset[1] - self.shift[1]

    def pixel_of(self, x: float, y: float) -> Point:
        """The map's pixel at an object's coordinates."""
        width, height = self.tiled.tile_size
        return ((x - y) / height * width / 2, (x + y) / 2) if self.tiled.isometric else (x, y)

    def coordinates_of(self, across: float, down: float) -> Point:
        """The coordinates of an object at a pixel of the map."""
        width, height = self.tiled.tile_size
        along = across / width * height
        return (down + along, down - along) if self.tiled.isometric else (across, down)

    def on_screen(self, pixel: Point, layer: MapLayer) -> Point:
        """The point of the scene's screen at a pixel of a layer."""
        x, y = self.offset_of(layer)
        return pixel[0] + x - self.corner[0], pixel[1] + y - self.corner[1]

    def place_of(self, across: float, down: float) -> Point:
        """The coordinates of an object at a point of the scene's screen."""
        return self.coordinates_of(
            across + self.corner[0] + self.shift[0], down + self.corner[1] + self.shift[1]
        )

    @property
    def picture_corner(self) -> Point:
        """The pixel from which image layers are drawn."""
        tiled = self.tiled
        return (-(tiled.size[1] * tiled.tile_size[0] // 2), 0) if tiled.isometric else (0, 0)

    def finite(self) -> "MapFrame":
        """Make the map finite, and just so large that it holds all its tile layers."""
        tiled = self.tiled
        area = enclosing(
            [tiled.bounds, *(each.bounds for each in tiled.tile_layers if each.gids.size)]
        )
        if area == Rect(0, 0, *tiled.size) and not tiled.infinite:
            return self
        # A staggered map starts on an even cell, or its stagger would change.
        odd = [0, 0] if tiled.isometric else [area.x % 2, area.y % 2]
        area = Rect(area.x - odd[0], area.y - odd[1], area.w + odd[0], area.h + odd[1])
        dx, dy = (
            float(each[0] - each[1])
            for each in self._middles(*np.array([(0, area.x), (0, area.y)]))
        )
        along = self.coordinates_of(dx, dy)
        sized = replace(self, tiled=replace(tiled, size=area[2:], infinite=False))

        def moved(layer: MapLayer) -> MapLayer:
            if isinstance(layer, TileLayer):
                return replace(layer, gids=layer.gids_in(area), origin=(0, 0))
            if isinstance(layer, ObjectLayer):
                return replace(
                    layer,
                    objects=[replace(e, x=e.x + along[0], y=e.y + along[1]) for e in layer.objects],
                )
            across = dx + self.picture_corner[0] - sized.picture_corner[0]
            return replace(layer, offset=(layer.offset[0] + across, layer.offset[1] + dy))

        return MapFrame(
            sized.tiled.with_layers(moved), (self.corner[0] + dx, self.corner[1] + dy), self.shift
        )

    def _middles(self, x: Ints, y: Ints) -> tuple[Floats, Floats]:
        (width, height), axis = self.tiled.tile_size, self.tiled.carried.get("staggeraxis")
        even = self.tiled.carried.get("staggerindex") == "even"
        if axis is None:
            across, down = x - y, x + y + 1
        elif axis == "x":
            across, down = x + 1, 2 * y + 1 + (x + even) % 2
        else:
            across, down = 2 * x + 1 + (y + even) % 2, y + 1
        return np.asarray(across * width / 2), np.asarray(down * height / 2)


def measured(tiled: TiledMap) -> TiledMap:
    """Give each sheet the size that its picture has now, by which Tiled counts its tiles."""

    def sized(tileset: TiledTileset) -> TiledTileset:
        with suppress(DocumentError):
            if sheet := tileset.sheet:
                width, height = image_size(sheet.data or links.read_linked(sheet.path))
                return replace(tileset, sheet=replace(sheet, width=width, height=height))
        return tileset

    return replace(tiled, tilesets=list(map(sized, tiled.tilesets)))
