"""The tool that picks, moves and resizes entities, in every kind that has them on a map."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from workbench.core import Text
from workbench.core.kind import State
from workbench.grid.cells import Cell
from workbench_ui.canvas.marks import SELECTION, screen_pen, with_alpha
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.editor.floating import Offset
from workbench_ui.editor.selection import MOVE, EntitySelection
from workbench_ui.widgets.keys import ARROWS, is_plain

RESIZE = Text("Resize")
_SLACK_PIXELS = 4

Measure = Callable[[Pointer], Any]
"""How far a drag has come when the pointer is somewhere, in the kind's own units."""
Resizing = tuple[Measure, Callable[[Any, State], State]]
"""The measure of a drag on a handle, and the edit that resizes by so much."""


class PointerTool(Tool, Generic[State]):
    """A click picks, and with Shift adds. A drag moves, resizes by a handle, or sweeps a band.

    A kind says what lies where, and what moving it means.
    """

    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, selection: EntitySelection[State]) -> None:
        self.selection, self.document = selection, selection.document
        self._band: QRectF | None = None

    def pick(self, pointer: Pointer) -> Sequence[int]:
        """The ids that a click takes, first that of the entity under the pointer."""
        raise NotImplementedError

    def hold(self, entity_id: int, start: Pointer) -> Measure:
        """Take hold of an entity, and give the offsets that later pointers move it by."""
        raise NotImplementedError

    def mover(self) -> Callable[[State, Any], State]:
        """The edit that moves what is selected now by an offset."""
        raise NotImplementedError

    def nudge(self, step: Cell) -> Offset:
        """The offset for an arrow key."""
        return step

    def grip(self, start: Pointer) -> Resizing[State] | None:
        """Take hold of the handle under the pointer, if there is one."""
        return None

    def within(self, band: QRectF) -> Iterable[int]:
        """The ids that a band catches, which is in the scene's coordinates."""
        return ()

    def drag(self, pointer: Pointer) -> Drag:
        if pointer.secondary:
            self.selection.clear()
        elif resizing := self.grip(pointer):
            yield from self._resize(pointer, *resizing)
        elif not (picked := self.pick(pointer)):
            yield from self._sweep(pointer)
        elif pointer.shift:
            self.selection.toggle(*picked)
        else:
            yield from self._move(pointer, picked)

    def cancel(self) -> None:
        self._band = None
        self.document.cancel_preview()
        self.selection.floating.come_back()

    def wants_key(self, event: QKeyEvent) -> bool:
        is_ours = event.key() == Qt.Key.Key_Escape or (event.key() in ARROWS and is_plain(event))
        return is_ours and bool(self.selection.ids)

    def press_key(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self.shift(self.nudge(ARROWS[event.key()]), MOVE)
        else:
            self.selection.clear()

    def shift(self, by: Offset, label: Text | None) -> None:
        """Move the selection. It floats, and so leaves no trace on what it passes over."""
        floating = self.selection.floating
        if not floating.active:
            floating.lift(self.mover())
        floating.move(by, label)

    def paint_band(self, painter: QPainter) -> None:
        if self._band:
            painter.setPen(screen_pen(SELECTION, dashed=True))
            painter.setBrush(with_alpha(SELECTION, 40))
            painter.drawRect(self._band)

    def _move(self, start: Pointer, picked: Sequence[int]) -> Drag:
        if picked[0] not in self.selection.ids:
            self.selection.select(picked)
        offset_at, pointer, shown = self.hold(picked[0], start), start, None
        while pointer.down:
            pointer = yield
            if shown is None and QLineF(start.position, pointer.position).length() < _SLACK_PIXELS:
                continue
            if (by := offset_at(pointer)) != shown or not pointer.down:
                self.shift(shown := by, None if pointer.down else MOVE)
        if shown is None:
            self.selection.select(picked)

    def _resize(
        self, start: Pointer, measure: Measure, edit: Callable[[Any, State], State]
    ) -> Drag:
        pointer, shown = start, measure(start)
        while pointer.down:
            pointer = yield
            if (growth := measure(pointer)) != shown:
                self.document.edit(None, partial(edit, shown := growth))
        self.document.commit(RESIZE)

    def _sweep(self, start: Pointer) -> Drag:
        kept, pointer = self.selection.ids if start.shift else (), start
        self.selection.select(kept)
        while pointer.down:
            pointer = yield
            self._band = QRectF(start.scene, pointer.scene).normalized()
            self.selection.select([*kept, *self.within(self._band)])
        self._band = None
