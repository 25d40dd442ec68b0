"""What every way of drawing a floor offers, to the view and to the exports alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from workbench.core import Progress
from workbench.dungeon.model.dungeon import Dungeon
from workbench.grid.cells import Mask, Rect
from workbench_ui.canvas.areas import cells_meeting
from workbench_ui.canvas.marks import screen_pen
from workbench_ui.widgets.images import blank_image, image_from_pixels

REACH = 5
"""How many cells away from an edit a style may draw something else because of it."""
_BAND_ROWS = 16


@dataclass(frozen=True)
class ThingDisplay:
    """Whether and how a floor's things are drawn."""

    things: bool = True
    glow: bool = True
    flames: bool = True
    """False where the torches are drawn separately, to flicker."""
    used: frozenset[int] = frozenset()
    """Ids of the doors that a player has opened, and of what they have picked up or pulled."""


class FloorStyle(Protocol):
    """A way to draw a floor. The view is redrawn when it is given one that is not equal."""

    def paint(
        self, painter: QPainter, dungeon: Dungeon, floor: int, area: Rect, display: ThingDisplay
    ) -> None:
        """Draw at least `area`, which lies on the floor. One unit of the painter is one cell."""


def cells_under(area: QRectF, bounds: Rect) -> Rect:
    return cells_meeting(area).clipped(bounds)


@contextmanager
def in_pixels(painter: QPainter) -> Iterator[int]:
    """Have the painter count device pixels from the map's corner. Gives a tile's side in them."""
    ratio, world = painter.device().devicePixelRatioF(), painter.worldTransform()
    painter.save()
    origin = (round(world.dx() * ratio), round(world.dy() * ratio))
    painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio).translate(*origin))
    try:
        yield round(world.m11() * ratio)
    finally:
        painter.restore()


def tint(painter: QPainter, cells: Mask, area: Rect, color: QColor) -> None:
    """Colour the cells of an area."""
    if cells.any():
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        pixels = np.array([(0, 0, 0, 0), color.getRgb()], np.uint8)[cells.view(np.uint8)]
        painter.drawImage(QRectF(*area), image_from_pixels(pixels))


def picture(
    style: FloorStyle,
    dungeon: Dungeon,
    floor: int,
    size: int,
    display: ThingDisplay,
    progress: Progress,
    grid: QColor | None = None,
    area: Rect | None = None,
) -> QImage:
    """Draw `area`, or else the whole floor, at so many pixels a cell."""
    left, top, width, height = area = area or dungeon.floors[floor].bounds
    image = blank_image(width * size, height * size)
    with QPainter(image) as painter:
        painter.scale(size, size)
        painter.translate(-left, -top)
        for row in range(0, height, _BAND_ROWS):
            progress.report(0.5 * row / height)
            band = Rect(left, top + row, width, _BAND_ROWS).clipped(area)
            painter.setClipRect(QRectF(*band))
            style.paint(painter, dungeon, floor, band, display)
        if grid is not None:
            painter.setClipping(False)
            painter.translate(left, top)
            painter.setPen(screen_pen(grid, max(size // 32, 1)))
            painter.drawLines([QLineF(x, 0, x, height) for x in range(width + 1)])
            painter.drawLines([QLineF(0, y, width, y) for y in range(height + 1)])
    return image
