"""The one renderer, for the view and the exports. Painters come in tile coordinates."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QRadialGradient, QTransform

from workbench.core import Progress
from workbench.dungeon import model, sheet
from workbench.dungeon.model import Dungeon, Thing
from workbench.dungeon.sheet import Slot
from workbench.dungeon.tiles import Tiles
from workbench.grid.cells import Rect
from workbench_ui.canvas.marks import screen_pen
from workbench_ui.dungeon.art import ROCK_COLOR
from workbench_ui.dungeon.tileset import Tileset
from workbench_ui.widgets.images import blank_image

GLOW_RADIUS = 3
SMALLEST_DETAIL = 4
"""With fewer pixels than this to a tile, each tile is one flat colour."""

_LOCK_COLORS = ("#ffd75e", "#7fd4ff", "#ff8fa3", "#8fe8a0", "#d3a8ff", "#ffb36b")
_SMALLEST_BADGE, _SMALLEST_BADGED_TILE = 11, 9
_BAND_ROWS = 16


@dataclass(frozen=True)
class Look:
    tileset: Tileset
    glow: bool = True
    flames: bool = True
    """False where the torches are drawn separately, to flicker."""
    used: frozenset[int] = frozenset()
    """Ids of open doors and of keys that are picked up."""


def cells_under(area: QRectF, bounds: Rect) -> Rect:
    whole = area.toAlignedRect()
    return Rect(whole.x(), whole.y(), whole.width(), whole.height()).clipped(bounds)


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


def draw_map(painter: QPainter, dungeon: Dungeon, area: Rect, look: Look) -> None:
    if not (area.w and area.h):
        return
    if painter.worldTransform().m11() < SMALLEST_DETAIL - 0.01:
        _draw_overview(painter, dungeon, area, look.tileset)
        return
    with in_pixels(painter) as size:
        ground = look.tileset.mosaic(*sheet.ground(dungeon.tiles, area), size)
        painter.drawImage(area.x * size, area.y * size, ground)
        nearby = dungeon.things_in(area.grown(GLOW_RADIUS + 1))
        if look.glow:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            for torch in (thing for thing in nearby if thing.type == model.TORCH):
                draw_glow(painter, corner_of(dungeon, torch, size), size, GLOW_RADIUS, 92)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        close = area.grown(1)
        for thing in nearby:
            if close.holds(thing.cell) and (look.flames or thing.type != model.TORCH):
                _draw_thing(painter, dungeon, thing, look, size)


def corner_of(dungeon: Dungeon, thing: Thing, size: int) -> QPoint:
    x, y = thing.cell
    return QPoint(x * size, y * size - round(sheet.lift_of(dungeon, thing) * size))


def draw_glow(painter: QPainter, corner: QPoint, size: int, radius: float, strength: int) -> None:
    glow = _glow(round(2 * radius * size), strength)
    back = (glow.width() - size) // 2
    painter.drawImage(corner - QPoint(back, back), glow)


def picture(
    dungeon: Dungeon, size: int, look: Look, progress: Progress, grid: QColor | None = None
) -> QImage:
    _, _, width, height = dungeon.bounds
    image = blank_image(width * size, height * size)
    with QPainter(image) as painter:
        painter.scale(size, size)
        for top in range(0, height, _BAND_ROWS):
            progress.report(0.5 * top / height)
            band = Rect(0, top, width, _BAND_ROWS).clipped(dungeon.bounds)
            painter.setClipRect(QRectF(*band))
            draw_map(painter, dungeon, band, look)
        if grid is not None:
            painter.setClipping(False)
            painter.setPen(screen_pen(grid, max(size // 32, 1)))
            painter.drawLines([QLineF(x, 0, x, height) for x in range(width + 1)])
            painter.drawLines([QLineF(0, y, width, y) for y in range(height + 1)])
    return image


def overview(tiles: Tiles, tileset: Tileset) -> QImage:
    """One pixel a tile."""
    slots = (Slot.ROCK, Slot.ROOM, Slot.CORRIDOR)
    colors = [tileset.tile(slot, 1).pixel(0, 0) for slot in slots]
    height, width = tiles.shape
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    np.take(np.array(colors, np.uint32), tiles.ravel(), out=np.frombuffer(image.bits(), np.uint32))
    return image


def _draw_overview(painter: QPainter, dungeon: Dungeon, area: Rect, tileset: Tileset) -> None:
    area = area.grown(2).clipped(dungeon.bounds)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRectF(*area), overview(dungeon.tiles[area.slices], tileset))


def _draw_thing(painter: QPainter, dungeon: Dungeon, thing: Thing, look: Look, size: int) -> None:
    used = thing.id in look.used
    if used and thing.type == model.KEY:
        return
    corner = corner_of(dungeon, thing, size)
    slot = sheet.slot_of(dungeon, thing, opened=used)
    painter.drawImage(corner, look.tileset.sprite(slot, size, dungeon.types))
    if thing.lock and not used and size >= _SMALLEST_BADGED_TILE:
        badge = _badge(thing.lock, max(size * 2 // 5, _SMALLEST_BADGE))
        painter.drawImage(corner + QPoint(size * 3 // 4, -badge.height() // 2), badge)


@lru_cache(maxsize=8)
def _glow(side: int, strength: int) -> QImage:
    image = blank_image(side, side)
    light = QRadialGradient(QPointF(side / 2, side / 2), side / 2)
    for step in range(9):
        light.setColorAt(step / 8, QColor(255, 132, 36, round(strength * (1 - step / 8) ** 1.8)))
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), light)
    return image


@lru_cache(maxsize=128)
def _badge(lock: int, side: int) -> QImage:
    """The number that pairs a key with its doors."""
    image = blank_image(side, side)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(ROCK_COLOR))
        painter.setBrush(QColor(_LOCK_COLORS[(lock - 1) % len(_LOCK_COLORS)]))
        painter.drawEllipse(QRectF(0.5, 0.5, side - 1, side - 1))
        font = QFont()
        font.setBold(True)
        font.setPixelSize(round(side * (0.75 if lock < 10 else 0.55)))
        painter.setFont(font)
        painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, str(lock))
    return image
