"""The art of raised ground: a tile's own picture, tilted if it is a ramp, on top of cliffs."""

import math
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF, QTransform

from workbench.scene.materials import Material
from workbench.scene.projection import Projection
from workbench_ui.canvas.marks import screen_pen
from workbench_ui.scene.render.art import Art, clip_to, joined, paint_tile
from workbench_ui.scene.render.models.modelling import darker, polygon
from workbench_ui.scene.render.own_tiles import OwnTileArt, Wedge
from workbench_ui.scene.render.patterns import earth_of, side_shade

_STRATUM = 0.5
_LIP = 0.12
_FAR = 1e4
_SLOPE_LIGHT = ("#1cfffbe0", "#1c2b2f66", "#302b2f66", "#1cfffbe0")
_PLAIN_LIGHT = ("#14ffffff", "#12000000", "#1e000000", "#14ffffff")
"""The light on the user's own art, whose hues are kept."""


class ColumnForm(NamedTuple):
    """Heights, in the view's own directions."""

    foot: float
    top: float
    side: int
    """The side towards which a ramp climbs."""
    below: tuple[float, float]
    """The foot of the neighbour along +x and along +y."""

    def height(self, u: float, v: float) -> float:
        """The height at a point of the tile, counted from its far corner."""
        return self.foot + (self.top - self.foot) * (u, v, 1 - u, 1 - v)[self.side]

    def shows_top(self, projection: Projection) -> bool:
        """Whether its top is seen. A steep ramp that climbs towards the eye hides it."""
        return (
            self.side > 1
            or (self.top - self.foot) * projection.height_step < projection.tile_height
        )

    def is_shown_by(self, wedge: Wedge) -> bool:
        """Whether a wedge can be stretched to this ramp. One seen from behind must fit as it is."""
        return wedge.side == self.side and (self.side > 1 or wedge.rise == self.top - self.foot)


class ColumnArt:
    """A raised tile's art, drawn about its far corner at height 0."""

    def __init__(
        self,
        tile: Art | Wedge,
        cliff: OwnTileArt | None,
        material: Material,
        form: ColumnForm,
        projection: Projection,
        above: Art | None = None,
    ) -> None:
        """`above` lies on the tile."""
        self._drawn = form._replace(foot=0, top=0)
        """The form that the tile's picture shows."""
        if isinstance(tile, Wedge):
            self._drawn = form._replace(foot=0, top=tile.rise)
            tile = tile.art
        self._tile, self._material, self._form, self._projection = tile, material, form, projection
        self._cliff, self._above = cliff, above
        self._thickness = tile.thickness if isinstance(tile, OwnTileArt) else 0
        self._tilt = QTransform()
        self._fits = form.top - form.foot == self._drawn.top
        self._shows_tile = self._fits or form.shows_top(projection)
        if self._fits:
            self._tilt.translate(0, -form.foot * projection.height_step)
        elif self._shows_tile:
            QTransform.quadToQuad(self._surface(self._drawn), self._surface(form), self._tilt)
        self._walls = {side: wall for side in (0, 1) if (wall := self._wall(side)) is not None}
        whole = tile.bounds | above.bounds if above else tile.bounds
        bounds = self._tilt.mapRect(whole) if self._shows_tile else QRectF()
        for wall in self._walls.values():
            bounds |= wall.boundingRect()
        self.bounds = bounds.adjusted(-1, -1, 1, 1)

    def paint(self, painter: QPainter) -> None:
        for side, wall in self._walls.items():
            if self._cliff:
                self._stack_tiles(painter, self._cliff, side, wall)
            else:
                self._paint_earth(painter, side, wall)
        if self._shows_tile:
            self._paint_top(painter)

    def _surface(self, form: ColumnForm) -> QPolygonF:
        corners = ((0, 0), (1, 0), (1, 1), (0, 1))
        return polygon([self._projection.to_screen(u, v, form.height(u, v)) for u, v in corners])

    def _on_side(self, side: int, *points: tuple[float, float]) -> QPolygonF:
        """A polygon on a cliff's side, from pairs of a share of the way along it and a height."""
        places = [(along, 1, z) if side else (1, along, z) for along, z in points]
        return polygon([self._projection.to_screen(*place) for place in places])

    def _edge(self, side: int) -> list[float]:
        return [self._form.height(*((end, 1) if side else (1, end))) for end in (0, 1)]

    def _wall(self, side: int) -> QPolygonF | None:
        (first, second), bottom = self._edge(side), self._form.below[side]
        if bottom >= max(first, second):
            return None
        bottom = min(bottom, first, second)
        return self._on_side(side, (0, first), (1, second), (1, bottom), (0, bottom))

    def _paint_earth(self, painter: QPainter, side: int, wall: QPolygonF) -> None:
        """Paint earth, in strata half a unit thick, so that a cliff's height can be read."""
        form, color = self._form, self._material.color
        earth, (first, second) = earth_of(self._material, color), self._edge(side)
        lowest = math.floor(min(form.below[side], form.foot) / _STRATUM)
        levels = range(lowest, math.ceil(form.top / _STRATUM) + 1)
        bands = [
            (self._on_side(side, *_band(low * _STRATUM, high * _STRATUM)), darker(earth, 0.08))
            for low, high in pairwise(levels)
            if low % 2 == 0
        ]
        if not isinstance(self._tile, OwnTileArt):
            lip = (0, first), (1, second), (1, second - _LIP), (0, first - _LIP)
            bands.append((self._on_side(side, *lip), color))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for outline, tone in [(wall, earth), *bands]:
            # The pen makes it half a pixel larger, so that no seam shows.
            painter.setPen(screen_pen(side_shade(tone, side)))
            painter.setBrush(QColor(side_shade(tone, side)))
            painter.drawPolygon(outline if outline is wall else outline.intersected(wall))

    def _stack_tiles(self, painter: QPainter, tile: OwnTileArt, side: int, wall: QPolygonF) -> None:
        """Blocks are piled up. Any other picture is laid on the wall, one unit high."""
        form, step = self._form, self._projection.height_step
        depth, each = (form.top - min(form.below[side], form.foot)) * step, tile.thickness or step
        (left, top), (right, end) = (
            self._projection.to_screen(*at, 0.0)
            for at in (((1.0, 1.0), (1.0, 0.0)), ((0.0, 1.0), (1.0, 1.0)))[side]
        )
        width, height = tile.image.size().toTuple()
        laid = QTransform((right - left) / width, (end - top) / width, 0, step / height, left, top)
        painter.save()
        clip_to(painter, [wall, wall.translated(0, -0.5), wall.translated(0, 0.5)])
        for block in reversed(range(math.ceil(depth / each))):
            painter.save()
            painter.translate(0, block * each - form.top * step)
            if tile.thickness:
                tile.paint(painter)
            else:
                paint_tile(painter, tile.image, laid)
            painter.restore()
        if not (tile.thickness or side):
            painter.fillPath(joined([wall]), QColor(_PLAIN_LIGHT[2]))
        painter.restore()

    def _above_near_edges(self) -> QPolygonF:
        """The part of the tile's picture that is not its sides."""
        _, right, near, left = self._surface(self._drawn).translated(0, 0.5).toList()
        right, left = right * 2 - near, left * 2 - near
        return QPolygonF([QPointF(left.x(), -_FAR), QPointF(right.x(), -_FAR), right, near, left])

    def _paint_top(self, painter: QPainter) -> None:
        form = self._form
        painter.save()
        painter.setTransform(self._tilt, combine=True)
        if self._thickness or (self._drawn.top and not self._fits):
            clip_to(painter, [self._above_near_edges()])
        self._tile.paint(painter)
        if self._above:
            self._above.paint(painter)
        painter.restore()
        if form.top != form.foot and not self._drawn.top:
            # Aliased, so that two ramps side by side are not shaded twice where they meet.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(Qt.PenStyle.NoPen)
            light = _PLAIN_LIGHT if isinstance(self._tile, OwnTileArt) else _SLOPE_LIGHT
            painter.setBrush(QColor(light[form.side]))
            painter.drawPolygon(self._surface(form))


def _band(low: float, high: float) -> list[tuple[float, float]]:
    return [(-1, low), (2, low), (2, high), (-1, high)]
