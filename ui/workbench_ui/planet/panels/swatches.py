"""Small pictures of colours, for legends and for the brush's buttons."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap, QPolygonF

from workbench.planet.world.terrain import Bytes
from workbench_ui.planet.render.labels import ink_on, qcolor

_ICON_PIXELS = 96


def paint_tile(painter: QPainter, box: QRectF, color: QColor, sides: int = 6) -> None:
    angles, radius = (2 * math.pi * k / sides for k in range(sides)), 0.47 * box.height()
    corners = [box.center() + QPointF(math.sin(a), -math.cos(a)) * radius for a in angles]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(color.darker(140), box.height() / 18))
    painter.setBrush(color)
    painter.drawPolygon(QPolygonF(corners))


def swatch(rgb: Bytes, digit: str = "") -> QIcon:
    """A hexagon, with the key that chooses it."""
    picture = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_tile(painter, QRectF(picture.rect()), qcolor(rgb))
        font = painter.font()
        font.setBold(True)
        font.setPixelSize(_ICON_PIXELS // 2)
        painter.setFont(font)
        painter.setPen(ink_on(qcolor(rgb)))
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, digit)
    return QIcon(picture)
