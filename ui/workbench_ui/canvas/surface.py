"""What the mouse and the keys do on any view of cells: a canvas, the globe or the flat map.

The left and right buttons use the tool. The middle button or Space pans, and the wheel zooms.
The arrows and Enter stand in for the pointer, and Esc gives up a drag.
"""

import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from workbench.grid.cells import Cell
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.widgets.keys import ARROWS, ENTER_KEYS

_ZOOM_STEP = 1.25
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
_WHEEL_NOTCH = 120
_FLICK_SECONDS = 0.12
_FASTEST_FLICK = 2500


class CellSurface(Protocol):
    """A view, as its `Controls` know it. Positions are in its own pixels."""

    def pointer_at(self, position: QPointF) -> Pointer:
        """The cell and the point of the scene that are seen at a position."""

    def aim(self, step: Cell, *, finely: bool) -> Pointer:
        """Answer an arrow key, and give the place where the pointer then is."""

    def pan_by(self, pixels: QPoint) -> None: ...

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None: ...

    def coast(self, velocity: QPointF) -> None:
        """Go on, if the view likes, from a pan that ended at so many pixels a second."""


class Controls(QObject):
    """Turns a surface's events into a tool's drags, and into panning and zooming."""

    pointed = Signal(object, object)
    """The pointer went from the first `Pointer` to the second, on another cell. None is outside."""
    pressed = Signal()
    """A drag began, or Esc was pressed."""
    used = Signal()
    """The tool has followed a drag, or has given one up."""

    def __init__(self, surface: CellSurface, widget: QWidget) -> None:
        """`widget` is the one that the pointer is over."""
        super().__init__(widget)
        self._surface, self._widget = surface, widget
        self.tool = Tool()
        self.pointer: Pointer | None = None
        self.panning = False
        self._drag: Drag | None = None
        self._pan: Drag | None = None
        self._button = Qt.MouseButton.NoButton
        self._space_held = False

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def set_tool(self, tool: Tool) -> None:
        if tool is not self.tool:
            self.cancel()
            self.tool.hover(None)
            self.tool = tool
        self._show_cursor()

    def cancel(self) -> None:
        self._drag = self._pan = None
        self.panning = False
        self.tool.cancel()
        self.used.emit()

    def hover(self, pointer: Pointer | None) -> None:
        self._point(pointer)
        self.tool.hover(pointer)
        self._show_cursor()

    def take(self, event: QEvent) -> bool:
        """Act on one of the view's events. False if the view should handle it too."""
        kind = event.type()
        if isinstance(event, QMouseEvent):
            self._follow_mouse(event)
        elif isinstance(event, QWheelEvent):
            self._follow_wheel(event)
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() != Qt.NativeGestureType.ZoomNativeGesture:
                return False
            self._surface.zoom_by(1 + event.value(), event.position())
        elif isinstance(event, QKeyEvent):
            if not self._follow_key(event):
                return False
        else:
            if kind in (QEvent.Type.Leave, QEvent.Type.FocusOut):
                self._let_go(kind)
            return False
        event.accept()
        self._show_cursor()
        return True

    def _let_go(self, why: QEvent.Type) -> None:
        if why == QEvent.Type.FocusOut:
            # After the release, the focus may go to the progress of the drag's own step.
            if self.dragging and self.pointer and self.pointer.down:
                self.cancel()
            # Only then: this event also comes while the window is being destroyed.
            if self._space_held:
                self._space_held = False
                self._show_cursor()
        elif self.pointer and not self.dragging:
            self.hover(None)

    def _follow_wheel(self, event: QWheelEvent) -> None:
        on_touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if on_touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._surface.pan_by(event.pixelDelta())
        else:
            notches = event.angleDelta().y() / _WHEEL_NOTCH
            self._surface.zoom_by(_ZOOM_STEP**notches, event.position())

    def _follow_mouse(self, event: QMouseEvent) -> None:
        is_held = bool(self._drag or self._pan)
        if event.type() == QEvent.Type.MouseMove:
            if is_held:
                self._send(self._pointer_for(event, down=True))
            else:
                self.hover(self._pointer_for(event, down=False))
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if is_held and event.button() == self._button:
                self._send(self._pointer_for(event, down=False))
        # A second press of the same button means that its release was lost to a dialog.
        elif not self._drag and (not self._pan or event.button() == self._button):
            self._button = event.button()
            pointer = self._pointer_for(event, down=True)
            if self._button == Qt.MouseButton.MiddleButton or self._space_held:
                self._start_pan(pointer, may_click=False)
            elif self._button in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
                self._press(pointer)

    def _follow_key(self, event: QKeyEvent) -> bool:
        key, tool = Qt.Key(event.key()), self.tool
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.type() == QEvent.Type.ShortcutOverride:
            # No shortcut runs during a drag: it would act on a state that is only a preview.
            return self.dragging or tool.wants_key(event)
        if event.type() == QEvent.Type.KeyRelease:
            if key == Qt.Key.Key_Space and not event.isAutoRepeat():
                self._space_held = False
            return False
        if key == Qt.Key.Key_Escape:
            self.pressed.emit()
        if not self.dragging and tool.wants_key(event):
            tool.press_key(event)
        elif key == Qt.Key.Key_Escape:
            self.cancel()
        elif key == Qt.Key.Key_Space:
            self._space_held = True
        elif self.dragging:
            pass
        elif key in ARROWS:
            self.hover(self._surface.aim(ARROWS[key], finely=shift))
        elif key in _ZOOM_KEYS:
            self._surface.zoom_by(_ZOOM_STEP ** _ZOOM_KEYS[key])
        elif key in ENTER_KEYS and self.pointer:
            press = replace(self.pointer, modifiers=event.modifiers(), secondary=shift, down=True)
            self._press(press)
            self._send(replace(press, down=False))
        else:
            return False
        return True

    def _pointer_for(self, event: QMouseEvent, down: bool) -> Pointer:
        return replace(
            self._surface.pointer_at(event.position()),
            modifiers=event.modifiers(),
            secondary=self._button == Qt.MouseButton.RightButton,
            down=down,
        )

    def _press(self, pointer: Pointer) -> None:
        self.pressed.emit()
        self._point(pointer)
        if not self.tool.takes(pointer):
            self._start_pan(pointer, may_click=True)
            return
        drag = self._drag = self.tool.drag(pointer)
        try:
            next(drag)
        except StopIteration:
            self._drag = None
        self.used.emit()

    def _send(self, pointer: Pointer) -> None:
        if pan := self._pan:
            self._pan = pan if pointer.down else None
            with suppress(StopIteration):
                pan.send(pointer)
        elif drag := self._drag:
            self._point(pointer)
            try:
                drag.send(pointer)
            except StopIteration:
                pass
            finally:
                if not pointer.down:
                    self._drag = None
            self.used.emit()

    def _start_pan(self, start: Pointer, *, may_click: bool) -> None:
        self._pan = self._panning(start, may_click)
        next(self._pan)

    def _panning(self, start: Pointer, may_click: bool) -> Drag:
        trail = deque([(time.monotonic(), start.position.toPoint())], maxlen=32)
        self.panning = not may_click
        while (pointer := (yield)).down:
            way = (pointer.position - start.position).manhattanLength()
            self.panning |= way > QApplication.startDragDistance() / 2
            if self.panning:
                self._surface.pan_by(pointer.position.toPoint() - trail[-1][1])
                trail.append((time.monotonic(), pointer.position.toPoint()))
        if self.panning:
            self.panning = False
            self._surface.coast(_flick(trail))
            self.hover(self._surface.pointer_at(pointer.position))
        else:
            self.tool.click(start)

    def _point(self, pointer: Pointer | None) -> None:
        old, self.pointer = self.pointer, pointer
        if (old and old.cell) != (pointer and pointer.cell):
            self.pointed.emit(old, pointer)

    def _show_cursor(self) -> None:
        shape = self.tool.cursor_at(self.pointer) if self.pointer else self.tool.cursor
        if self.panning:
            shape = Qt.CursorShape.ClosedHandCursor
        elif self._space_held:
            shape = Qt.CursorShape.OpenHandCursor
        if shape != self._widget.cursor().shape():
            self._widget.setCursor(shape)


def _flick(trail: deque[tuple[float, QPoint]]) -> QPointF:
    """Pixels a second over the last moments of a drag; nothing if the pointer had come to rest."""
    now = time.monotonic()
    recent = [(when, place) for when, place in trail if now - when < _FLICK_SECONDS]
    if len(recent) < 2:
        return QPointF()
    velocity = QPointF(recent[-1][1] - recent[0][1]) / max(now - recent[0][0], 0.02)
    return velocity * min(1, _FASTEST_FLICK / max(velocity.manhattanLength(), 1))
