"""A scene item that keeps its drawing in chunks of device pixels, and redraws only what changed."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

CHUNK = 256
_MOST_CHUNKS = 384
_SECONDS_A_FRAME = 0.06
_LEAST_WORK_SECONDS = 0.01
_SMALLEST_PART = 16

Draw = Callable[[QPainter, QRectF], None]
"""Paints at least the given scene rectangle. The painter's `m11` is device pixels a scene unit."""


class ChunkedLayer(QGraphicsItem):
    """Chunks are drawn at the screen's own resolution, so they are crisp and meet without seams.

    What is too slow to draw in one frame is drawn in several, so that the window stays alive.
    """

    def __init__(
        self,
        draw: Draw,
        bounds: QRectF | None = None,
        is_crowded: Callable[[QRectF], bool] = lambda area: False,
    ) -> None:
        """An area that `is_crowded` is drawn a quarter at a time."""
        super().__init__()
        self._is_crowded = is_crowded
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self._draw = draw
        self._bounds = bounds or QRectF()
        self._scale = 0.0
        self._owed: set[tuple[int, int]] = set()
        self._chunks: OrderedDict[tuple[int, int], QImage] = OrderedDict()
        self._stale: dict[tuple[int, int], list[QRect]] = {}
        self._changed_at = math.inf
        """The time of the first change, or unfinished frame, since input was last taken."""

    @property
    def unfinished(self) -> bool:
        """Whether the last frame left chunks for the next."""
        return bool(self._owed)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def set_bounds(self, bounds: QRectF) -> None:
        if bounds != self._bounds:
            self.prepareGeometryChange()
            self._bounds = bounds
            self.invalidate()

    def invalidate(self, area: QRectF | None = None) -> None:
        """Have `area` of the scene, or all of it, drawn again."""
        self._changed_at = min(self._changed_at, time.monotonic())
        if area is None:
            self._stale = {key: [_chunk_rect(key)] for key in self._chunks}
            self.update()
            return
        pixels = self._to_pixels(area).adjusted(-1, -1, 1, 1)
        for key in self._chunks:
            if part := pixels & _chunk_rect(key):
                self._mark_stale(key, part)
        self.update(area)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        ratio = painter.device().devicePixelRatioF()
        world = painter.worldTransform()
        if world.m11() * ratio != self._scale:
            self._scale = world.m11() * ratio
            self._chunks.clear()
            self._stale.clear()
        # One image pixel to one device pixel, at a whole offset: a plain copy.
        left, top = round(world.dx() * ratio), round(world.dy() * ratio)
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio).translate(left, top))
        began = min(self._changed_at, time.monotonic())
        has_time, self._changed_at = _frame_clock(began), math.inf
        keys = _chunks_over(self._to_pixels(option.exposedRect & self._bounds))
        owed, self._owed, left_over = self._owed, set(), QRect()
        # What the last frame left comes first, or an animation could keep it waiting for ever.
        for key in sorted(keys, key=lambda key: key not in owed):
            if key in self._chunks or has_time():
                self._freshen(key, has_time)
            if key not in self._chunks or key in self._stale:
                self._owed.add(key)
                left_over |= _chunk_rect(key)
            if key in self._chunks:
                painter.drawImage(_chunk_rect(key).topLeft(), self._chunks[key])
        painter.setWorldTransform(world)
        if self.unfinished:
            area = self._to_scene(left_over)
            self._changed_at = began
            # From a timer, which lets input in first.
            QTimer.singleShot(1, self.scene(), lambda: self._go_on(area))

    def _go_on(self, area: QRectF) -> None:
        self._changed_at = math.inf
        self.update(area)

    def _to_scene(self, pixels: QRect) -> QRectF:
        return QTransform.fromScale(1 / self._scale, 1 / self._scale).mapRect(QRectF(pixels))

    def _to_pixels(self, area: QRectF) -> QRect:
        return QTransform.fromScale(self._scale, self._scale).mapRect(area).toAlignedRect()

    def _mark_stale(self, key: tuple[int, int], part: QRect) -> None:
        # Overlapping parts are merged; distant ones stay apart, so that little is redrawn.
        parts = self._stale.get(key, [])
        for other in [each for each in parts if each.intersects(part) or len(parts) > 16]:
            parts.remove(other)
            part |= other
        self._stale[key] = [*parts, part]

    def _freshen(self, key: tuple[int, int], has_time: Callable[[], bool]) -> None:
        if key not in self._chunks:
            if len(self._chunks) >= _MOST_CHUNKS:
                self._stale.pop(self._chunks.popitem(last=False)[0], None)
            self._chunks[key] = QImage(CHUNK, CHUNK, QImage.Format.Format_ARGB32_Premultiplied)
            self._chunks[key].fill(Qt.GlobalColor.transparent)
            self._stale[key] = [_chunk_rect(key)]
        self._chunks.move_to_end(key)
        parts = self._stale.pop(key, [])
        while parts and has_time():
            part = parts.pop()
            can_split = min(part.width(), part.height()) > _SMALLEST_PART
            if can_split and self._is_crowded(self._to_scene(part)):
                parts += _quarters(part)
            else:
                self._redraw(self._chunks[key], _chunk_rect(key).topLeft(), part)
        if parts:
            self._stale[key] = parts

    def _redraw(self, chunk: QImage, origin: QPoint, part: QRect) -> None:
        with QPainter(chunk) as painter:
            painter.translate(-origin)
            painter.setClipRect(part)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.fillRect(part, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.scale(self._scale, self._scale)
            self._draw(painter, self._to_scene(part))


def _frame_clock(began: float) -> Callable[[], bool]:
    """Tell whether a frame may draw on. It gets some work done however busy other threads are.

    Its time runs from the change that it shows, since no input is taken between the two.
    """
    ends = began + _SECONDS_A_FRAME
    has_worked = time.thread_time() + _LEAST_WORK_SECONDS
    return lambda: time.monotonic() < ends or time.thread_time() < has_worked


def _chunk_rect(key: tuple[int, int]) -> QRect:
    return QRect(key[0] * CHUNK, key[1] * CHUNK, CHUNK, CHUNK)


def _quarters(part: QRect) -> list[QRect]:
    width, height = -(-part.width() // 2), -(-part.height() // 2)
    corners = ((part.x() + dx, part.y() + dy) for dx in (0, width) for dy in (0, height))
    return [QRect(x, y, width, height) & part for x, y in corners]


def _chunks_over(pixels: QRect) -> Iterator[tuple[int, int]]:
    if not pixels.isEmpty():
        for row in range(pixels.top() // CHUNK, pixels.bottom() // CHUNK + 1):
            for column in range(pixels.left() // CHUNK, pixels.right() // CHUNK + 1):
                yield column, row
