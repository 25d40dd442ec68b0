"""Selecting a rectangle of cells, and dragging what it holds."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from workbench.core import Text
from workbench.core.kind import State
from workbench.grid.cells import Cell, Rect
from workbench_ui.canvas.marks import SELECTION, mark_rect
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import ARROWS
from workbench_ui.editor.document import Document


class SelectTool(Tool, Generic[State]):
    """`move` gives the state with a rectangle's content shifted; `changed` hears of each change."""

    cursor = Qt.CursorShape.ArrowCursor

    def __init__(
        self,
        document: Document[State],
        move: Callable[[State, Rect, Cell], State],
        changed: Callable[[], object],
    ) -> None:
        self._document = document
        self._move = move
        self._changed = changed
        self.rect: Rect | None = None

    def select(self, rect: Rect | None) -> None:
        self.rect = rect
        self._changed()

    def drag(self, pointer: Pointer) -> Drag:
        if pointer.secondary:
            self.select(None)
        elif self.rect and self.rect.holds(pointer.cell):
            yield from self._drag_content(self.rect, pointer)
        else:
            start = pointer.cell
            while pointer.down:
                self.select(Rect.spanning(start, pointer.cell))
                pointer = yield

    def cancel(self) -> None:
        self._document.cancel_preview()
        self.select(None)

    def wants_key(self, event: QKeyEvent) -> bool:
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return self.rect is not None and plain and event.key() in ARROWS

    def press_key(self, event: QKeyEvent) -> None:
        if self.rect:
            self._preview_shift(self.rect, ARROWS[event.key()])
            self._document.commit(Text("Move selection"))

    def paint_overlay(self, painter: QPainter) -> None:
        if self.rect:
            mark_rect(painter, self.rect, SELECTION, dashed=True)

    def _drag_content(self, source: Rect, pointer: Pointer) -> Drag:
        start_x, start_y = pointer.cell
        while pointer.down:
            pointer = yield
            offset = (pointer.cell[0] - start_x, pointer.cell[1] - start_y)
            # Once more at the release: a background edit may have taken the preview away.
            if source.moved(*offset) != self.rect or not pointer.down:
                self._preview_shift(source, offset)
        self._document.commit(Text("Move selection"))

    def _preview_shift(self, source: Rect, offset: Cell) -> None:
        self._document.edit(None, partial(self._shifted, source, offset))
        self.select(source.moved(*offset))

    def _shifted(self, source: Rect, offset: Cell, state: State) -> State:
        return state if offset == (0, 0) else self._move(state, source, offset)
