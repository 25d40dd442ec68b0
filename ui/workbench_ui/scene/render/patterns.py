"""The built-in art of the ground: a tile's picture depends on its material and its neighbours."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from workbench.scene.materials import Material
from workbench.scene.projection import Projection
from workbench_ui.scene.render.art import DrawnArt
from workbench_ui.scene.render.models.modelling import Facet, Span, darker, lighter, polygon

THICKNESS = 0.5
"""How far the earth shows below an open edge, in tile heights."""
_LAP = 0.07  # A tile reaches this far under its near neighbours, so that no seam shows.


class TileLook(NamedTuple):
    """The masks have a bit for each side: +x, +y, -x, -y."""

    material: Material
    variant: int = 0
    borders: int = 0
    """The sides at which another material lies."""
    cliffs: int = 0
    """The sides at which the ground ends or drops."""
    lines: int = 0
    """The sides along which the middle of a road two tiles wide runs."""


def tile_bounds(projection: Projection) -> QRectF:
    width = projection.tile_width
    return QRectF(-width / 2, 0, width, (1 + THICKNESS) * projection.tile_height)


def earth_of(material: Material, color: str) -> str:
    """The colour below a tile. That of stone is its own, but darker."""
    return darker(color, 0.3) if material.pattern == "stone" else material.cliff_color


def side_shade(color: str, side: int) -> str:
    return darker(color, 0.13 if side else 0.32)


@lru_cache(maxsize=1024)
def pattern_art(look: TileLook, projection: Projection, *, with_earth: bool = True) -> DrawnArt:
    """A tile's built-in art, drawn about its far corner."""
    tile, pattern = _Tile(projection), look.material.pattern
    color = look.material.color
    if look.variant % 2 and pattern in ("grass", "stone", "plain"):
        color = darker(color, 0.035)
    for side in (0, 1):
        if with_earth and look.cliffs >> side & 1:
            tile.cliff(side, look, color)
    reach = [1 if look.cliffs >> side & 1 else 1 + _LAP for side in (0, 1)]
    tile.fill((0, reach[0]), (0, reach[1]), color)
    _decorate(tile, look, color)
    for side in range(4):
        along = (0, reach[1 - side % 2])
        if look.borders >> side & 1 and pattern == "road":
            tile.strip(side, 0.13, along, darker(color, 0.15))
        elif look.borders >> side & 1:
            tile.strip(side, 0.2, along, lighter(color, 0.28))
    for side in range(4):
        along = (0, reach[1 - side % 2])
        if look.borders >> side & 1:
            tile.strip(side, 0.09, along, "#e4e4ec" if pattern == "road" else "#eafaff")
        if look.lines >> side & 1:
            tile.strip(side, 0.035, (0.25, 0.75), "#fff6d6")
    return DrawnArt(tile.facets, tile_bounds(projection))


class _Tile:
    def __init__(self, projection: Projection) -> None:
        self._projection = projection
        self._drop = THICKNESS * projection.tile_height / projection.height_step
        self.facets: list[Facet] = []

    def add(self, points: list[tuple[float, float, float]], color: str) -> None:
        outline = polygon([self._projection.to_screen(*point) for point in points])
        self.facets.append(Facet(outline, QColor(color)))

    def fill(self, x: Span, y: Span, color: str) -> None:
        self.add([(x[0], y[0], 0), (x[1], y[0], 0), (x[1], y[1], 0), (x[0], y[1], 0)], color)

    def strip(self, side: int, width: float, along: Span, color: str) -> None:
        across = (1 - width, 1 + _LAP / 3) if side < 2 else (0, width)
        x, y = (along, across) if side % 2 else (across, along)
        self.fill(x, y, color)

    def dash(self, x: float, y: float, length: float, thickness: float, color: str) -> None:
        """Add a dash that is level on screen."""
        corners = [(-length, 0), (0, -thickness), (length, 0), (0, thickness)]
        self.add([(x + u + v, y - u + v, 0) for u, v in corners], color)

    def tuft(self, x: float, y: float, color: str) -> None:
        for lean, height in ((-0.045, 0.16), (0, 0.24), (0.045, 0.15)):
            foot, tip = lean / 2, (x + lean * 1.3, y - lean * 1.3, height * self._drop)
            self.add(
                [
                    (x + foot - 0.012, y - foot + 0.012, 0),
                    tip,
                    (x + foot + 0.012, y - foot - 0.012, 0),
                ],
                color,
            )

    def cliff(self, side: int, look: TileLook, color: str) -> None:
        end = 1 if look.cliffs >> 1 - side & 1 else 1 + _LAP
        lip = 0.6 if look.material.pattern == "water" else 0.28
        earth = earth_of(look.material, color)
        for depth, tone in ((1, darker(earth, 0.14)), (0.78, earth), (lip, color)):
            wall = [(0, 0), (end, 0), (end, -depth * self._drop), (0, -depth * self._drop)]
            points = [(along, 1, z) if side else (1, along, z) for along, z in wall]
            # The extra corner tucks the wall under the tile's top.
            self.add([points[0], (0.5, 0.5, 0), *points[1:]], side_shade(tone, side))


def _decorate(tile: _Tile, look: TileLook, color: str) -> None:
    spots = [(0.3, 0.62), (0.7, 0.3), (0.62, 0.74), (0.34, 0.3)]
    first, second = spots[look.variant], spots[(look.variant + 1) % len(spots)]
    if look.material.pattern == "grass":
        tile.tuft(*first, darker(color, 0.14))
        if look.variant >= 2:
            tile.dash(*second, 0.03, 0.035, "#fffdf0")
            tile.dash(second[0] + 0.13, second[1] + 0.02, 0.026, 0.03, "#ffe977")
    elif look.material.pattern == "water":
        tile.dash(*first, 0.11, 0.02, lighter(color, 0.6))
        tile.dash(*second, 0.07, 0.016, lighter(color, 0.4))
    elif look.material.pattern == "sand":
        for x, y in spots[: look.variant % 2 + 3]:
            tile.dash(x + look.variant * 0.03, y, 0.022, 0.022, "#dfbd74")
    elif look.material.pattern == "stone":
        tile.fill((0, 1), (0, 1), darker(color, 0.13))
        for index, (x, y) in enumerate([(0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5)]):
            tone = lighter(color, 0.12) if index == look.variant else color
            tile.fill((x + 0.02, x + 0.48), (y + 0.02, y + 0.48), tone)
