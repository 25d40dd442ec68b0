"""What is drawn over the map while editing: distances, the route, and rooms' names and pins."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPolygonF

from workbench.dungeon.analysis import routes
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.furnishings import labels_of
from workbench.dungeon.model.plan import title_of
from workbench.grid.cells import Path, apart, overlap
from workbench.grid.paths import Distances
from workbench.walk.model import Place
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import screen_pen
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.style import cells_under
from workbench_ui.editor.refresh import Refresh
from workbench_ui.widgets.glyphs import GlyphEngine
from workbench_ui.widgets.images import image_from_pixels
from workbench_ui.widgets.translate import tr

# From light to dark, so that it reads without colour too.
_RAMP = np.array([(250, 240, 90), (70, 200, 120), (35, 135, 160), (70, 50, 150), (60, 5, 80)])
_SMALLEST_NUMBERED = 22
_SMALLEST_LABELLED = 3
_SMALLEST_ALL_NAMED = 8
_PLATE = QColor(21, 16, 31, 215)
_ROUTE = QColor("#6ff3ff")
_PIN_INK = QColor("#ffd75e")


@dataclass(frozen=True)
class OverlayData:
    route: tuple[Path, ...] = ()
    distances: Distances | None = None
    heat: QImage | None = None


class Overlays(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.findings = OverlayData()
        self._refresh = Refresh(canvas, self._take)
        self._dungeon: Dungeon | None = None
        self._wanted = (0, False, False)
        self._pin = QIcon(GlyphEngine("pin", _PIN_INK, _PIN_INK))
        self._layer = LiveLayer(self._draw, z=2)
        canvas.items_scene.addItem(self._layer)

    def show(self, dungeon: Dungeon | None, floor: int, route: bool, distance: bool) -> None:
        """Show a floor's overlays, or none. Its last findings stay up until the next are ready."""
        if dungeon is self._dungeon and (floor, route, distance) == self._wanted:
            return
        is_wanted = dungeon is not None and (route or distance)
        if floor != self._wanted[0] or not is_wanted:
            self._refresh.cancel()
            self.findings = OverlayData()
        self._dungeon, self._wanted = dungeon, (floor, route, distance)
        if dungeon and is_wanted:
            self._refresh.request(lambda _: _find(dungeon, floor, route, distance))

    def _take(self, findings: OverlayData) -> None:
        self.findings = findings
        self._layer.update()

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        if self._dungeon is None:
            return
        floor = self._dungeon.floors[self._wanted[0]]
        cells = cells_under(area, floor.bounds)
        if heat := self.findings.heat:
            painter.drawImage(QRectF(*cells), heat, QRectF(*cells))
        draw_way(painter, self.findings.route, _ROUTE)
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
            # A planned floor names every room, and at a small size the names would hide the map.
            names_all = floor.is_planned and world.m11() >= _SMALLEST_ALL_NAMED
            for room in floor.rooms if names_all else floor.edits.rooms:
                if (room.name or room.pinned) and overlap(room.rect.grown(12), cells):
                    frame = world.mapRect(QRectF(*room.rect)).toRect()
                    self._draw_plate(painter, frame, tr(title_of(room.name)), room.pinned)
            for words, rect in labels_of(self._dungeon, self._wanted[0]):
                frame = world.mapRect(QRectF(*rect)).toRect().adjusted(-150, 0, 150, 0)
                self._draw_plate(painter, frame, words, False)
        painter.setWorldTransform(world)

    def _draw_plate(self, painter: QPainter, room: QRect, name: str, pinned: bool) -> None:
        metrics = painter.fontMetrics()
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, max(room.width(), 70))
        height = metrics.height() + 2
        pin = height if pinned else 0
        width = pin + (metrics.horizontalAdvance(name) + (6 if pinned else 12) if name else 0)
        plate = QRect(room.center().x() - width // 2, room.bottom() - height - 3, width, height)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_PLATE)
        painter.drawRoundedRect(plate, 5, 5)
        if pinned:
            self._pin.paint(painter, QRect(plate.x() + 1, plate.y() + 1, pin - 2, pin - 2))
        painter.setPen(QColor("white"))
        words = plate.adjusted(pin - 4 if pinned else 0, 0, 0, 0)
        painter.drawText(words, Qt.AlignmentFlag.AlignCenter, name)


def stretches_on(floor: int, way: Iterable[Place]) -> tuple[Path, ...]:
    """The parts of a way that are walked on one floor."""
    stretches: list[list[Place]] = []
    for place in way:
        last = stretches[-1][-1] if stretches else None
        if last is None or last.floor != place.floor or apart(last.cell, place.cell) > 1:
            stretches.append([])
        stretches[-1].append(place)
    here = (each for each in stretches if each[0].floor == floor)
    return tuple(tuple(place.cell for place in each) for each in here)


def draw_way(painter: QPainter, stretches: Iterable[Path], color: QColor) -> None:
    for stretch in stretches:
        line = QPolygonF([QPointF(x + 0.5, y + 0.5) for x, y in stretch])
        for ink, width in ((_PLATE, 5), (color, 3)):
            pen = screen_pen(ink, width)
            pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
            painter.setPen(pen)
            painter.drawPolyline(line)


def _find(dungeon: Dungeon, floor: int, route: bool, distance: bool) -> OverlayData:
    way = stretches_on(floor, routes.route(dungeon)) if route else ()
    if not distance:
        return OverlayData(way)
    field = routes.from_the_start(dungeon)[floor]
    nearest = field.min(where=field >= 0, initial=field.max())
    along = np.interp(np.arange(field.max() + 1), (nearest, field.max()), (0, len(_RAMP) - 1))
    colors = np.zeros((len(along) + 1, 4), np.uint8)  # The last, for -1, stays clear.
    ramp = (np.interp(along, range(len(_RAMP)), channel) for channel in _RAMP.T)
    colors[:-1] = np.column_stack([*ramp, np.full_like(along, 165)])
    return OverlayData(way, field, image_from_pixels(colors[field]))
