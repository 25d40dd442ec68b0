"""What the mouse and the keys do on the globe and on the flat map.

The left button uses the tool, unless the tool is Inspect, the drag starts on the sky or Space is
held: then it turns the planet, as the other buttons always do.
"""

import time
from collections import deque
from collections.abc import Generator

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from workbench.planet.model import Planet
from workbench_ui.editor.document import Document
from workbench_ui.planet.render.drawing import Mark
from workbench_ui.planet.render.view import PlanetView
from workbench_ui.planet.tools.brushes import Kit, Stroke
from workbench_ui.planet.tools.selection import TileSelection
from workbench_ui.widgets.keys import ARROWS

Drag = Generator[None, QPointF | None, None]
"""It is sent each new position, and None at the release. Esc closes it."""

_ZOOM_KEYS = {Qt.Key.Key_Plus: 1.25, Qt.Key.Key_Equal: 1.25, Qt.Key.Key_Minus: 0.8}
_FLICK_SECONDS = 0.12
_FASTEST_FLICK = 2500


class Controls(QObject):
    pointed = Signal(object)
    """At this tile, or at None."""

    def __init__(
        self, view: PlanetView, document: Document[Planet], kit: Kit, selection: TileSelection
    ) -> None:
        super().__init__(view)
        self._view, self._document, self._kit, self._selection = view, document, kit, selection
        self._pointed: int | None = None
        self._drag: Drag | None = None
        self._button = Qt.MouseButton.NoButton
        self._space = self._turning = self._aiming = False
        self._pointer: QPointF | None = None
        self._view.installEventFilter(self)
        self._view.moved.connect(self.refresh)
        kit.changed.connect(self.refresh)

    def refresh(self) -> None:
        """Light what is now under the pointer, or in the middle while the arrow keys steer."""
        view = self._view
        position = view.middle if self._aiming else self._pointer
        is_busy = self._turning or view.is_moving
        tile = None if position is None or is_busy else view.pick(position)
        if tile is not None or self._pointed is not None:  # The other view may have the pointer.
            self._pointed = tile
            self.pointed.emit(tile)
        shapes = Qt.CursorShape
        resting = shapes.CrossCursor if self._would_paint(tile) else shapes.OpenHandCursor
        view.setCursor(shapes.ClosedHandCursor if self._turning else resting)

    def cancel(self) -> None:
        drag, self._drag, self._turning = self._drag, None, False
        if drag is not None:
            drag.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            self._mouse(event)
        elif isinstance(event, QWheelEvent):
            self._view.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._view.zoom(1 + event.value(), event.position())
        elif isinstance(event, QKeyEvent) and kind != QEvent.Type.ShortcutOverride:
            return self._key(event)
        else:
            if kind in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
                self._let_go(kind)
            return False
        return True

    def _let_go(self, why: QEvent.Type) -> None:
        if why != QEvent.Type.Leave:
            self._space = self._aiming = False
            self.cancel()
        self._pointer = None
        self.refresh()

    def _mouse(self, event: QMouseEvent) -> None:
        self._pointer, self._aiming = event.position(), False
        if event.type() == QEvent.Type.MouseMove:
            self._send(event.position())
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if event.button() == self._button:
                self._send(None)
        elif self._drag is None:
            self._press(event)
        self.refresh()

    def _press(self, event: QMouseEvent) -> None:
        self._view.setFocus()
        self._view.stop()
        self._button, position = event.button(), event.position()
        is_left = self._button == Qt.MouseButton.LeftButton
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if is_left and not shift and self._would_paint(self._view.pick(position)):
            self._drag = self._paint(position)
        else:
            self._drag = self._turn(position, clicks=is_left and not self._space, shift=shift)
        next(self._drag)

    def _send(self, position: QPointF | None) -> None:
        try:
            if self._drag is not None:
                self._drag.send(position)
        except StopIteration:
            self._drag = None

    def _would_paint(self, tile: int | None) -> bool:
        can_paint = self._kit.tool.paint is not None and self._view.display.shows_committed_grid
        return tile is not None and not self._space and can_paint

    def _paint(self, start: QPointF) -> Drag:
        stroke, display = Stroke(self._document, self._kit), self._view.display
        position: QPointF | None = start
        display.is_painting = True
        try:
            while position is not None:
                stroke.reach(self._view.pick(position))
                # A sketch has no new rivers, so the trail stands in for one.
                if self._kit.name == "river" and display.drawing and display.drawing.is_sketch:
                    display.mark(Mark.PATH, stroke.trail)
                position = yield
        except GeneratorExit:
            stroke.cancel()
        else:
            stroke.finish()
            if stroke.trail and not self._kit.tool.has_radius:
                self._selection.select(stroke.trail[-1 if self._kit.name == "start" else 0])
        finally:
            display.mark(Mark.PATH, self._selection.path or ())
            display.end_painting()

    def _turn(self, start: QPointF, clicks: bool, shift: bool) -> Drag:
        trail = deque([(time.monotonic(), start)], maxlen=32)
        while (position := (yield)) is not None:
            self._turning |= (
                position - start
            ).manhattanLength() > QApplication.startDragDistance() / 2
            if self._turning:
                self._view.drag_by(position - trail[-1][1])
                trail.append((time.monotonic(), position))
        if self._turning:
            self._turning = False
            self._view.coast(_flick(trail))
        elif clicks:
            self._choose(self._view.pick(start), shift)

    def _choose(self, tile: int | None, shift: bool) -> None:
        if shift and tile is not None:
            self._selection.measure_to(tile)
        else:
            self._selection.select(tile)

    def _key(self, event: QKeyEvent) -> bool:
        key = Qt.Key(event.key())
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if key == Qt.Key.Key_Space:
            self._space = event.type() == QEvent.Type.KeyPress or event.isAutoRepeat()
        elif event.type() != QEvent.Type.KeyPress:
            return False
        elif key in ARROWS:
            self._aiming = True
            pixels = min(self._view.tile_pixels * 0.8, 40) if shift else 40
            self._view.drag_by(QPointF(*ARROWS[key]) * -pixels)
        elif key in _ZOOM_KEYS:
            self._view.zoom(_ZOOM_KEYS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._drag is None:
            self._click_the_middle(shift)
        elif key == Qt.Key.Key_Escape:
            if self._drag is None:
                self._selection.select(None)
            self._aiming = False
            self.cancel()
        else:
            return False
        self.refresh()
        return True

    def _click_the_middle(self, shift: bool) -> None:
        self._aiming, tile = True, self._view.pick(self._view.middle)
        if not shift and self._would_paint(tile):
            stroke = Stroke(self._document, self._kit)
            stroke.reach(tile)
            stroke.finish()
        else:
            self._choose(tile, shift)


def _flick(trail: deque[tuple[float, QPointF]]) -> QPointF:
    """Pixels a second over the last moments of a drag; nothing if the pointer had come to rest."""
    now = time.monotonic()
    recent = [(when, place) for when, place in trail if now - when < _FLICK_SECONDS]
    if len(recent) < 2:
        return QPointF()
    velocity = (recent[-1][1] - recent[0][1]) / max(now - recent[0][0], 0.02)
    return velocity * min(1, _FASTEST_FLICK / max(velocity.manhattanLength(), 1))
