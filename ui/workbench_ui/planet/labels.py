"""What is written over the planet: names, players' numbers, and rings round tiny tiles."""

from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPen

from workbench.planet.colors import PINK, PLAYER_COLORS
from workbench.planet.geometry.icosahedron import dot
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.world.terrain import Bytes
from workbench_ui.planet.frame import Frame

_MOST_NAMES = 80
_WIDEST_NAME = 160
_HARD_TO_SEE = 7
_INK = QColor("#1f2430")


def qcolor(rgb: Bytes) -> QColor:
    return QColor(*rgb.tolist())


def ink_on(color: QColor) -> QColor:
    brightness = 0.3 * color.redF() + 0.59 * color.greenF() + 0.11 * color.blueF()
    return _INK if brightness > 0.55 else QColor("white")


def paint_labels(frame: Frame, make_device: Callable[[], QPaintDevice]) -> None:
    """`make_device` is called only if there is something to paint."""
    scene = frame.scene
    names = _places(frame, scene.surface.names)
    capitals = _places(frame, scene.capitals.values())
    rings = _places(frame, _ringed(frame))
    if not (names or capitals or rings):
        return
    device = make_device()
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        for tile, place in rings.items():
            _paint_ring(painter, place, QColor("gold") if tile == frame.selected else qcolor(PINK))
        for tile, place in capitals.items():
            _paint_number(painter, place, int(scene.surface.owners[tile]))
        taken: list[QRectF] = []
        for tile, place in names.items():
            _paint_name(painter, place, scene.surface.names[tile], taken)


def _ringed(frame: Frame) -> list[int]:
    if frame.camera.tile_pixels >= _HARD_TO_SEE:
        return []
    pentagons = range(PENTAGONS if frame.scene.style.pink_pentagons else 0)
    return [*pentagons, *([] if frame.selected is None else [frame.selected])]


def _places(frame: Frame, wanted: Iterable[int]) -> dict[int, QPointF]:
    """Where those of the tiles that face the eye are on screen."""
    camera, tiles = frame.camera, np.fromiter(wanted, np.int32)
    points = frame.solid.middles(tiles)
    to_eye = camera.matrix[2] * camera.distance - points
    pixels = camera.project(points)
    seen = dot(points, to_eye) > 0.25 * np.sqrt(dot(to_eye, to_eye))
    seen &= ((pixels >= 0) & (pixels <= (camera.width, camera.height))).all(axis=1)
    found = islice(zip(tiles[seen], pixels[seen], strict=True), _MOST_NAMES)
    return {int(tile): QPointF(*pixel) for tile, pixel in found}


def _paint_ring(painter: QPainter, place: QPointF, color: QColor) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(QColor("white"), 4), QPen(color, 2.4)):
        painter.setPen(pen)
        painter.drawEllipse(place, 6, 6)


def _paint_number(painter: QPainter, place: QPointF, player: int) -> None:
    color, radius = qcolor(PLAYER_COLORS[player]), 0.62 * painter.fontMetrics().height()
    box = QRectF(place.x() - radius, place.y() - radius, 2 * radius, 2 * radius)
    painter.setPen(QPen(QColor("white"), 1.5))
    painter.setBrush(color)
    painter.drawEllipse(box)
    painter.setPen(ink_on(color))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(player))


def _paint_name(painter: QPainter, place: QPointF, name: str, taken: list[QRectF]) -> None:
    """On a sign above its tile, unless another sign is in the way."""
    metrics = painter.fontMetrics()
    text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
    width, height = metrics.horizontalAdvance(text) + 14, metrics.height() + 4
    box = QRectF(round(place.x() - width / 2), round(place.y()) - height - 11, width, height)
    painter.setPen(QPen(_INK, 1.5))
    painter.setBrush(QColor("white"))
    if not any(box.intersects(other) for other in taken):
        taken.append(box)
        painter.drawLine(place, QPointF(place.x(), box.bottom()))
        painter.drawRoundedRect(box, 6, 6)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.drawEllipse(place, 2.5, 2.5)
