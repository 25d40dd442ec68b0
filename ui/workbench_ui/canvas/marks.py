"""Outlines that read on any art. All take a painter in cell coordinates."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.grid.cells import Cell, Rect

ALERT = QColor("#ff4d5e")
SELECTION = QColor("#5c9dff")


def screen_pen(color: QColor | str, width: float = 1.0, *, dashed: bool = False) -> QPen:
    """A pen as wide on screen at every zoom."""
    pen = QPen(QColor(color), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    pen.setCosmetic(True)
    return pen


def with_alpha(color: QColor, alpha: int) -> QColor:
    return QColor(color.red(), color.green(), color.blue(), alpha)


def mark_rect(painter: QPainter, rect: Rect, color: QColor, *, dashed: bool = False) -> None:
    painter.setBrush(with_alpha(color, 40))
    painter.setPen(screen_pen(QColor(0, 0, 0, 110), 4))
    painter.drawRect(QRectF(*rect))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(screen_pen(color, 2, dashed=dashed))
    painter.drawRect(QRectF(*rect))


def mark_cells(painter: QPainter, cells: Iterable[Cell], color: QColor) -> None:
    painter.setBrush(with_alpha(color, 80))
    painter.setPen(screen_pen(color, 2))
    painter.drawRects([QRectF(x, y, 1, 1) for x, y in cells])
