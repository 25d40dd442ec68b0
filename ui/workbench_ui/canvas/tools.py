"""Tools turn pointer and key events into edits. A drag is one generator, and one undo step."""

from collections.abc import Generator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from workbench.grid.cells import Cell


@dataclass(frozen=True)
class Pointer:
    cell: Cell
    scene: QPointF
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier
    secondary: bool = False
    """The drag is with the right button."""
    down: bool = False

    @property
    def shift(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)


Drag = Generator[None, Pointer, None]


class Tool:
    cursor = Qt.CursorShape.CrossCursor
    marks_cell = True
    """Whether the cell under the pointer is outlined."""

    def drag(self, pointer: Pointer) -> Drag:
        """Starts at a press. Each `yield` gives the next pointer, the last with `down` false."""
        while pointer.down:
            pointer = yield

    def cancel(self) -> None:
        """Esc was pressed or the tool was put down, perhaps in the middle of a drag."""

    def hover(self, pointer: Pointer | None) -> None:
        """The pointer moved with no button down, or left the canvas."""

    def wants_key(self, event: QKeyEvent) -> bool:
        """True to have `press_key` called, ahead of any shortcut on that key."""
        return False

    def press_key(self, event: QKeyEvent) -> None: ...

    def paint_overlay(self, painter: QPainter) -> None:
        """Draw over the level, in cell coordinates."""
