"""Tools turn pointer and key events into edits. A drag is one generator, and one undo step."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from workbench.grid.cells import Rect


@dataclass(frozen=True)
class Pointer:
    cell: Any
    """The cell: `(x, y)` on a canvas; on a planet a tile's id, or None in the sky."""
    scene: QPointF
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier
    secondary: bool = False
    """The drag is with the right button."""
    down: bool = False
    position: QPointF = field(default_factory=QPointF)
    """Where it is in the view, in pixels."""

    @property
    def rect(self) -> Rect:
        """The cell on a canvas, as a rectangle."""
        x, y = self.cell
        return Rect(x, y, 1, 1)

    @property
    def shift(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)


Drag = Generator[None, Pointer, None]


class Tool:
    cursor = Qt.CursorShape.CrossCursor
    marks_cell = True
    """Whether the cell under the pointer is outlined."""
    has_marks = True
    """Whether a drag may change more of the view than the cells that it edits."""

    def cursor_at(self, pointer: Pointer) -> Qt.CursorShape:
        return self.cursor

    def takes(self, pointer: Pointer) -> bool:
        """Whether a press starts `drag`. If not, it pans the view, or else is a `click`."""
        return True

    def click(self, pointer: Pointer) -> None:
        """Answer a press that the tool did not take, and that was let go where it began."""

    def drag(self, pointer: Pointer) -> Drag:
        """Follow a press. Each `yield` gives the next pointer, the last with `down` false."""
        while pointer.down:
            pointer = yield

    def cancel(self) -> None:
        """Give up what is under way, since Esc was pressed or the tool was put down."""

    def hover(self, pointer: Pointer | None) -> None:
        """Follow the pointer while no button is down. It is None once it has left the view."""

    def wants_key(self, event: QKeyEvent) -> bool:
        """Whether to have `press_key` called, ahead of any shortcut on that key."""
        return False

    def press_key(self, event: QKeyEvent) -> None: ...

    def paint_overlay(self, painter: QPainter) -> None:
        """Draw over the level, in cell coordinates."""
