"""The planet painted flat, with longitude across and latitude down. It needs no OpenGL."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from workbench.core.progress import report
from workbench.grid.cells import Mask
from workbench.planet.colors import REGION_INK, RIVER, PlanetStyle, palette
from workbench.planet.geometry.icosahedron import Floats, coordinates, direction
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS, Sphere, batches
from workbench.planet.lines import OWNER_BAND, REGION_BAND, border_edges
from workbench.planet.relief import WIDEST_RIVER
from workbench.planet.surface import Surface
from workbench.planet.world.terrain import Bytes
from workbench_ui.planet.render.drawing import looks_of
from workbench_ui.planet.render.labels import qcolor
from workbench_ui.widgets.images import image_from_pixels

_PIXELS_AT_ONCE = 2**17
_OUTLINED_FROM, _RIVERS_FROM, _RESOURCES_FROM, _SMOOTH_BORDERS_FROM = 9, 2.5, 9, 6
"""How many pixels wide a tile must be."""


class Chart(Protocol):
    """A flat picture of some of the planet."""

    @property
    def size(self) -> tuple[int, int]: ...

    def tile_pixels(self, sphere: Sphere) -> float: ...

    def project(self, points: Floats) -> tuple[Floats, Mask]:
        """The pixels of points, and which of them are not hidden."""

    def project_near(self, points: Floats, centers: Floats) -> Floats:
        """The pixels of points `[tile, point]`, on the same side of any seam as those tiles'."""


@dataclass(frozen=True)
class Extent:
    """A rectangle of the map, and its pixels. Longitudes wrap round."""

    latitude: float
    longitude: float
    """The latitude and the longitude of its middle."""
    scale: float
    """Pixels to a degree."""
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def tile_pixels(self, sphere: Sphere) -> float:
        return float(np.degrees(sphere.spacing)) * self.scale

    def degrees(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        """The latitudes and the longitudes at pixels."""
        north, east = self.height / 2 - np.asarray(y, float), np.asarray(x, float) - self.width / 2
        return self.latitude + north / self.scale, self.longitude + east / self.scale

    def project(self, points: Floats) -> tuple[Floats, Mask]:
        latitudes, longitudes = coordinates(points)
        east, north = (longitudes - self.longitude + 180) % 360 - 180, latitudes - self.latitude
        pixels = np.column_stack([east, -north]) * self.scale + (self.width / 2, self.height / 2)
        return pixels, np.ones(len(points), bool)

    def project_near(self, points: Floats, centers: Floats) -> Floats:
        pixels = self.project(points.reshape(-1, 3))[0].reshape(*points.shape[:2], 2)
        turn = 360 * self.scale
        pixels[..., 0] -= turn * np.rint((pixels[..., 0] - centers[:, None, 0]) / turn)
        return pixels

    def tiles(self, sphere: Sphere) -> Ints:
        """The tile under each pixel, `[y, x]`."""
        tiles = np.empty((self.height, self.width), np.int32)
        latitudes, longitudes = self.degrees(
            np.arange(self.width) + 0.5, np.arange(self.height) + 0.5
        )
        for rows in batches(self.height, 1 + _PIXELS_AT_ONCE // self.width):
            report(rows.start / self.height)
            tiles[rows] = sphere.tiles_at(
                direction(latitudes[rows, None].clip(-90, 90), longitudes)
            )
        return tiles


def whole_map(width: int) -> Extent:
    return Extent(0, 0, width / 360, width, width // 2)


def paint_chart(
    surface: Surface,
    style: PlanetStyle,
    looks: Bytes,
    extent: Chart,
    tiles: Ints,
    *,
    outlines: bool,
    borders: bool,
    features: bool = True,
) -> QImage:
    """Paint a chart, given the tile under each pixel. `features` are rivers and resources."""
    size = extent.tile_pixels(surface.sphere)
    # Shading tells slopes best where tiles are too small to be read one by one.
    relief = min(0.3, 0.12 + 1.2 / size) if style.color_by == "biome" else 0.0
    pixels = np.full((*tiles.shape, 4), 255, np.uint8)
    # Each pixel's colour is worked out once for its tile, unless there are more tiles than pixels.
    shown, at = (looks, tiles) if len(looks) < tiles.size else _one_each(looks, tiles)
    colors = shown[:, :3] * (1 + relief * (shown[:, 3:4] / np.float32(127.5) - 1))
    if features and size < _RIVERS_FROM:
        widths = shown[:, 5:6] >> 5
        colors += (RIVER - colors) * (widths > 0) * (0.2 + 0.2 * widths)
    colors = np.pad(colors.clip(0, 255).astype(np.uint8), ((0, 0), (0, 1)), constant_values=255)
    colors.take(at, axis=0, out=pixels, mode="clip")
    if outlines and size >= _OUTLINED_FROM:
        pixels[..., :3] -= (pixels[..., :3] >> 3) * _edges(tiles, 1, both_sides=False)[..., None]
    shade = 0.6 if style.color_by == "owner" else 1
    is_coarse = size < _SMOOTH_BORDERS_FROM
    fences = (palette(surface.tables, "players") * shade).astype(np.uint8)
    if borders and is_coarse and surface.owners.any():
        owners = surface.owners[tiles]
        rim = _edges(owners, 2) & (owners > 0)
        pixels[rim, :3] = fences[owners[rim]]
    if borders and is_coarse and surface.regions.any():
        pixels[_edges(surface.regions[tiles], 1, both_sides=False), :3] = REGION_INK
    image = image_from_pixels(pixels).convertToFormat(QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if borders and not is_coarse:
            inks = np.broadcast_to(REGION_INK, fences.shape)
            _paint_borders(painter, surface.sphere, surface.owners, extent, OWNER_BAND, fences)
            _paint_borders(painter, surface.sphere, surface.regions, extent, REGION_BAND, inks)
        if features and size >= _RIVERS_FROM:
            _paint_rivers(painter, surface.sphere, looks, extent)
        if features and size >= _RESOURCES_FROM:
            _paint_resources(painter, surface, looks, extent)
    return image


def paint_flat(surface: Surface, style: PlanetStyle, width: int) -> QImage:
    """The whole map in its colours alone."""
    looks, extent = looks_of(surface, style, np.arange(len(surface.sphere))), whole_map(width)
    tiles = extent.tiles(surface.sphere)
    return paint_chart(
        surface, style, looks, extent, tiles, outlines=False, borders=False, features=False
    )


def _one_each(looks: Bytes, tiles: Ints) -> tuple[Bytes, Ints]:
    return looks.take(tiles.ravel(), axis=0), np.arange(tiles.size).reshape(tiles.shape)


def _edges(values: Ints | Bytes, reach: int, both_sides: bool = True) -> Mask:
    """The pixels whose value differs from one `reach` pixels away."""
    edges = np.zeros(values.shape, bool)
    for grid, found in ((values, edges), (values.T, edges.T)):
        differs = grid[reach:] != grid[:-reach]
        found[reach:] |= differs
        if both_sides:
            found[:-reach] |= differs
    return edges


def _in_view(sphere: Sphere, tiles: Ints, extent: Chart) -> tuple[Ints, Floats]:
    (pixels, seen), margin = extent.project(sphere.centers[tiles]), 2 * extent.tile_pixels(sphere)
    seen &= ((pixels > -margin) & (pixels < np.add(extent.size, margin))).all(axis=1)
    return tiles[seen], pixels[seen]


def _paint_borders(
    painter: QPainter, sphere: Sphere, labels: Bytes, extent: Chart, band: float, colors: Bytes
) -> None:
    """Paint a line inside each border. Where that goes on in the next tile, it runs to meet it."""
    tiles, centers = _in_view(sphere, np.flatnonzero(labels), extent)
    edges = border_edges(sphere, labels, tiles)
    sides = np.where(tiles < PENTAGONS, 5, 6)[:, None]
    corners = extent.project_near(sphere.corners[sphere.outlines(tiles)], centers)
    rows, at = np.nonzero(edges)

    def end(corner: int, other_edge: int, beyond: int) -> Floats:
        own, further = (corners[rows, (at + by) % sides[rows, 0]] for by in (corner, beyond))
        turns = edges[rows, (at + other_edge) % sides[rows, 0], None]
        return np.asarray(own + (np.where(turns, centers[rows], further) - own) * band / 2)

    lines = np.hstack([end(0, -1, -1), end(1, 1, 2)])
    width = max(0.5 * band * extent.tile_pixels(sphere), 6 * band)
    for label in np.unique(labels[tiles[rows]]).tolist():
        painter.setPen(QPen(qcolor(colors[label]), width, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(*line) for line in lines[labels[tiles[rows]] == label].tolist()])


def _paint_rivers(painter: QPainter, sphere: Sphere, looks: Bytes, extent: Chart) -> None:
    """Paint rivers as the globe does: from the middle of each edge crossed to a point between."""
    tiles, centers = _in_view(sphere, np.flatnonzero(looks[:, 6] & 63), extent)
    crossed = np.unpackbits(looks[tiles, 6:7], axis=1, count=6, bitorder="little").astype(bool)
    middles = sphere.centers[sphere.neighbors[tiles]] + sphere.centers[tiles, None]
    arms = extent.project_near(middles, centers) - centers[:, None]
    forks = centers + (arms * crossed[..., None]).sum(axis=1) / (crossed.sum(axis=1)[:, None] + 1.5)
    for width in range(1, WIDEST_RIVER + 1):
        rows, edges = np.nonzero(crossed & (looks[tiles, 5:6] >> 5 == width))
        lines = np.hstack([forks[rows], centers[rows] + arms[rows, edges]]).tolist()
        pixels = max(extent.tile_pixels(sphere) * (0.08 + 0.06 * width), 0.6 + 0.3 * width)
        painter.setPen(QPen(qcolor(RIVER), pixels, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(*line) for line in lines])


def _paint_resources(painter: QPainter, surface: Surface, looks: Bytes, extent: Chart) -> None:
    tiles, centers = _in_view(surface.sphere, np.flatnonzero(looks[:, 7]), extent)
    radius, rows = 0.17 * extent.tile_pixels(surface.sphere), surface.tables.by_id("resources")
    for resource, center in zip(looks[tiles, 7].tolist(), centers.tolist(), strict=True):
        color = QColor(rows[resource].color)
        painter.setPen(QPen(color.darker(280), max(radius / 5, 0.7)))
        painter.setBrush(color)
        painter.drawEllipse(QPointF(*center), radius, radius)
