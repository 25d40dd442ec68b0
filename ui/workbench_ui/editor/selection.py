"""Selecting a rectangle of cells or some entities."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication

from workbench.core import Text
from workbench.core.kind import State
from workbench.grid.cells import Cell, Rect
from workbench_ui.canvas.marks import SELECTION, mark_rect
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.editor.document import Document
from workbench_ui.editor.floating import Floating
from workbench_ui.widgets.keys import ARROWS, is_plain
from workbench_ui.widgets.text_input import finish_typing_in

MOVE, _PASTE = Text("Move"), Text("Paste")


class EntitySelection(QObject, Generic[State]):
    """Ids of entities that the document has. Move them through `floating`."""

    changed = Signal()

    def __init__(self, document: Document[State]) -> None:
        super().__init__(document)
        assert document.kind.entities is not None
        self.document, self.access = document, document.kind.entities
        self._by_id: Callable[[State], Mapping[int, Any]] = document.kind.entities.by_id
        self.ids: tuple[int, ...] = ()
        """The ids, in the order in which they were selected."""
        self.floating = Floating(document)
        document.stepped.connect(self._drop_deleted)

    @property
    def entities(self) -> list[Any]:
        """The selected entities as they are shown. A preview may lack some."""
        by_id = self._by_id(self.document.state) if self.ids else {}
        return [by_id[each] for each in self.ids if each in by_id]

    @property
    def unlocked(self) -> Sequence[int]:
        """The ids that may be moved or deleted."""
        return self.ids

    @property
    def lone(self) -> Any:
        """The selected entity if there is just one, else None."""
        return self._by_id(self.document.state).get(self.ids[0]) if len(self.ids) == 1 else None

    def select(self, ids: Iterable[int]) -> None:
        chosen = self._existing(ids)
        if chosen != self.ids:
            finish_typing_in(QApplication.focusWidget())
            self._take(chosen)

    def toggle(self, *ids: int) -> None:
        changed = {*self.ids} ^ {*ids}
        self.select(each for each in (*self.ids, *ids) if each in changed)

    def clear(self) -> None:
        self.select(())

    def _existing(self, ids: Iterable[int]) -> tuple[int, ...]:
        by_id = self._by_id(self.document.state)
        return tuple(filter(by_id.__contains__, dict.fromkeys(ids)))

    def _drop_deleted(self) -> None:
        if self.ids and len(kept := self._existing(self.ids)) < len(self.ids):
            self._take(kept)

    def _take(self, ids: tuple[int, ...]) -> None:
        self.ids = ids
        self.floating.put_down()
        self.changed.emit()


class SelectTool(Tool, Generic[State]):
    """Selects a rectangle of cells, and moves what is in it.

    `move` gives the state with a rectangle's content shifted; `changed` hears of each change.
    """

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
        self._floating = Floating(document)
        self._floating.moved.connect(self._follow)
        self._lifted_at = Rect(0, 0, 0, 0)
        self._as_pasted: State | None = None

    def select(self, rect: Rect | None) -> None:
        self._floating.put_down()
        self.rect = rect
        self._changed()

    def paste(self, rect: Rect, put: Callable[[State, Cell], State], label: Text = _PASTE) -> None:
        """Bring in content, which then floats. `put` adds it with its top left at a cell."""
        if self._document.settle():
            self._bring_in(label, rect, put, self._document.committed)

    def replace(
        self,
        label: Text,
        rect: Rect,
        clear: Callable[[State, Rect], State],
        put: Callable[[State, Cell], State],
    ) -> None:
        """`delete` and then `paste`, as one step. This is how a selection is turned."""
        if self._document.settle():
            self._bring_in(label, rect, put, self._beneath(clear))

    def content(self) -> tuple[State, Rect] | None:
        """Where to copy from, so as to take nothing that the selection only floats over."""
        if self._floating.active:
            state = self._floating.base if self._as_pasted is None else self._as_pasted
            return state, self._lifted_at
        return (self._document.committed, self.rect) if self.rect else None

    def delete(self, label: Text, clear: Callable[[State, Rect], State]) -> None:
        """Remove what is selected, and uncover what it floats over."""
        if self._document.settle():
            self._document.edit(label, lambda _: self._beneath(clear), wait=True)

    def drag(self, pointer: Pointer) -> Drag:
        if pointer.secondary:
            self.select(None)
        elif self.rect and self.rect.holds(pointer.cell):
            yield from self._drag_content(pointer)
        else:
            start = pointer.cell
            self.select(pointer.rect)
            while pointer.down:
                pointer = yield
                self.select(Rect.spanning(start, pointer.cell))

    def cancel(self) -> None:
        self._document.cancel_preview()
        self.select(None)

    def wants_key(self, event: QKeyEvent) -> bool:
        return self.rect is not None and is_plain(event) and event.key() in ARROWS

    def press_key(self, event: QKeyEvent) -> None:
        if self.rect:
            self._lift(self.rect)
            self._floating.move(ARROWS[event.key()], MOVE)

    def paint_overlay(self, painter: QPainter) -> None:
        if self.rect:
            mark_rect(painter, self.rect, SELECTION, dashed=True)

    def _beneath(self, clear: Callable[[State, Rect], State]) -> State:
        if self._floating.active and self._as_pasted is not None:
            return self._floating.base
        content = self.content()
        return clear(*content) if content else self._document.committed

    def _bring_in(
        self, label: Text, rect: Rect, put: Callable[[State, Cell], State], base: State
    ) -> None:
        self.select(rect)
        self._floating.bring_in(label, lambda state, by: put(state, rect.moved(*by)[:2]), base)
        self._lifted_at, self._as_pasted = rect, self._document.committed

    def _drag_content(self, pointer: Pointer) -> Drag:
        (start_x, start_y), shown, rect = pointer.cell, (0, 0), self.rect
        while pointer.down and rect:
            pointer = yield
            by = (pointer.cell[0] - start_x, pointer.cell[1] - start_y)
            if by != shown or not pointer.down:
                shown = by
                self._lift(rect)  # Each time, since a background edit that lands puts it down.
                self._floating.move(by, None if pointer.down else MOVE)

    def _lift(self, rect: Rect) -> None:
        if not self._floating.active:
            self._lifted_at, self._as_pasted = rect, None
            self._floating.lift(lambda state, by: self._move(state, rect, by))

    def _follow(self) -> None:
        self.rect = self._lifted_at.moved(*self._floating.offset)
        self._changed()
