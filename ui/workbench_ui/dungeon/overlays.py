"""What is drawn over the map while editing: distances, the route, and rooms' names and pins."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPolygonF

from workbench.dungeon.checks import reach
from workbench.dungeon.model import Dungeon
from workbench.dungeon.tiles import Path, corners_of, overlap
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import screen_pen
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.following import Follower
from workbench_ui.dungeon.render.drawing import cells_under
from workbench_ui.widgets.glyphs import GlyphEngine
from workbench_ui.widgets.images import image_from_pixels

# From light to dark, so that it reads without colour too.
_RAMP = np.array([(250, 240, 90), (70, 200, 120), (35, 135, 160), (70, 50, 150), (60, 5, 80)])
_SMALLEST_NUMBERED = 22
_SMALLEST_LABELLED = 3
_PLATE = QColor(21, 16, 31, 215)
_PIN_INK = QColor("#ffd75e")


@dataclass(frozen=True)
class Findings:
    route: Path = ()
    distances: reach.Distances | None = None
    heat: QImage | None = None


class Overlays(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.findings = Findings()
        self.follower = Follower(canvas.viewport(), self._take)
        self._canvas = canvas
        self._dungeon: Dungeon | None = None
        self._wanted = (False, False)
        self._pin = QIcon(GlyphEngine("pin", _PIN_INK, _PIN_INK))
        self._layer = LiveLayer(self._draw, z=2)
        canvas.items_scene.addItem(self._layer)

    def show(self, dungeon: Dungeon | None, route: bool, distance: bool) -> None:
        """None shows nothing. The last findings stay up until the next are ready."""
        if dungeon is self._dungeon and (route, distance) == self._wanted:
            return
        self._dungeon, self._wanted = dungeon, (route, distance)
        if dungeon and (route or distance):
            self.follower.outdate(lambda _: _find(dungeon, route, distance))
        else:
            self.follower.outdate(None)
            self.findings = Findings()

    def _take(self, findings: Findings) -> None:
        self.findings = findings
        self._layer.update()

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        if self._dungeon is None:
            return
        cells = cells_under(area, self._dungeon.bounds)
        if heat := self.findings.heat:
            painter.drawImage(QRectF(*cells), heat, QRectF(*cells))
        if self.findings.route:
            line = QPolygonF([QPointF(x + 0.5, y + 0.5) for x, y in self.findings.route])
            for color, width in ((_PLATE, 5), (QColor("#6ff3ff"), 3)):
                painter.setPen(screen_pen(color, width))
                painter.drawPolyline(line)
        world = painter.worldTransform()
        painter.resetTransform()
        distances = self.findings.distances
        if distances is not None and world.m11() >= _SMALLEST_NUMBERED:
            shown = distances[cells.slices]
            painter.setPen(QColor("white"))
            for y, x in np.argwhere((shown > 0) & (shown % 5 == 0)).tolist():
                box = world.mapRect(QRectF(cells.x + x, cells.y + y, 1, 1))
                painter.fillRect(box, QColor(21, 16, 31, 120))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(shown[y, x]))
        if world.m11() >= _SMALLEST_LABELLED:
            for room in self._dungeon.edits.rooms:
                if overlap(room.rect.grown(12), cells):
                    frame = world.mapRect(QRectF(*room.rect)).toRect()
                    self._draw_plate(painter, frame, room.name, room.pinned)
        painter.setWorldTransform(world)

    def _draw_plate(self, painter: QPainter, room: QRect, name: str, pinned: bool) -> None:
        metrics = painter.fontMetrics()
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, max(room.width(), 70))
        height = metrics.height() + 2
        pin = height * pinned
        width = pin + (metrics.horizontalAdvance(name) + (6 if pinned else 12) if name else 0)
        plate = QRect(room.left() + 4, room.bottom() - height - 3, width, height)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_PLATE)
        painter.drawRoundedRect(plate, 5, 5)
        if pinned:
            self._pin.paint(painter, QRect(plate.x() + 1, plate.y() + 1, pin - 2, pin - 2))
        painter.setPen(QColor("white"))
        words = plate.adjusted(pin - 4 * pinned, 0, 0, 0)
        painter.drawText(words, Qt.AlignmentFlag.AlignCenter, name)


def _find(dungeon: Dungeon, route: bool, distance: bool) -> Findings:
    way = corners_of(reach.route(dungeon)) if route else ()
    if not distance:
        return Findings(way)
    field = reach.from_the_stairs(dungeon)
    along, stops = np.linspace(0, 1, max(field.max(), 0) + 1), np.linspace(0, 1, len(_RAMP))
    colors = np.zeros((len(along) + 1, 4), np.uint8)  # The last, for -1, stays clear.
    colors[:-1] = np.column_stack([*(np.interp(along, stops, c) for c in _RAMP.T), along * 0 + 165])
    return Findings(way, field, image_from_pixels(colors[field]))
