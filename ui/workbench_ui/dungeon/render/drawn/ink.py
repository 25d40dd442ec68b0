"""The pens, the colours and the lettering of the drawn map. Lengths are in tiles."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QTransform

INK = QColor("#1e1b1a")
PAPER = QColor("#ffffff")
WALL, LINE, HAIR = 0.13, 0.055, 0.03


def pen(width: float = LINE, color: QColor = INK) -> QPen:
    ends = (Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    return QPen(color, width, *ends)


def paler(color: QColor, share: float) -> QColor:
    """Move a colour `share` of the way to the paper's."""
    channels = (color.red(), color.green(), color.blue())
    return QColor(*(round(each + (255 - each) * share) for each in channels))


def chance(x: NDArray[np.int64], y: NDArray[np.int64], salt: int) -> NDArray[np.float64]:
    """A number from 0 to 1 for each place, always the same, so that pieces drawn apart agree."""
    mixed = (x * 73_856_093 ^ y * 19_349_663 ^ (salt + 1) * 83_492_791) & 0x7FFFFFFF
    for _ in range(2):
        mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & 0x7FFFFFFF
    return np.asarray((mixed >> 8) / 2**23, np.float64)


def draw_lines(painter: QPainter, ends: NDArray[np.float64]) -> None:
    """Draw a line for each row of `x1, y1, x2, y2`."""
    if len(ends):
        painter.drawLines([QLineF(*row) for row in ends.tolist()])


def letter(
    painter: QPainter, text: str, middle: QPointF, height: float, *, halo: bool = False
) -> None:
    """Write text as outlines, since a font cannot be a fraction of a unit high."""
    shape = (
        QTransform.fromTranslate(middle.x(), middle.y()).scale(height, height).map(_outline(text))
    )
    if halo:
        painter.strokePath(shape, pen(height * 0.45, PAPER))
    painter.fillPath(shape, INK)


def serif(size: int, *, bold: bool = False) -> QFont:
    font = QFont(["Georgia", "DejaVu Serif", "Noto Serif", "serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # A search of the PDF would miss words with ligatures.
    font.setPixelSize(size)
    font.setBold(bold)
    return font


@lru_cache(maxsize=1024)
def _outline(text: str) -> QPainterPath:
    """The text's shape round the origin, with capitals about 1 high."""
    shape = QPainterPath()
    shape.addText(0, 0, serif(100, bold=True), text)
    return QTransform.fromScale(1 / 72, 1 / 72).map(
        shape.translated(-shape.boundingRect().center())
    )
