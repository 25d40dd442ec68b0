"""The tools that only a dungeon has."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter

from workbench.core import Text
from workbench.dungeon import edits
from workbench.dungeon.edits import rooms
from workbench.dungeon.model import SMALLEST_SIDE, Corridor, Dungeon, Item, Room, Thing, type_title
from workbench.dungeon.tiles import legs_of
from workbench.grid.cells import Cell, Rect
from workbench_ui.canvas.marks import SELECTION, mark_rect, screen_pen
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.document import Document
from workbench_ui.widgets.keys import ARROWS

Change = Callable[[Dungeon], Dungeon]
Grip = tuple[int, int]
"""Which edge is held along each axis: -1 the near one, 1 the far one, 0 neither."""

_GRIPS: tuple[Grip, ...] = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)
_GRIP_PIXELS = 4
_GRIP_CURSORS = {
    1: Qt.CursorShape.SizeFDiagCursor,
    -1: Qt.CursorShape.SizeBDiagCursor,
}


class SpanTool(Tool):
    """An edit made from where a drag began and where the pointer is now."""

    def __init__(
        self,
        document: Document[Dungeon],
        label: Text,
        edit: Callable[[Dungeon, Pointer, Pointer], Dungeon],
    ) -> None:
        self._document = document
        self._label = label
        self._edit = edit

    def drag(self, pointer: Pointer) -> Drag:
        start, shown = pointer, None
        while True:
            if shown != (pointer.cell, pointer.shift):
                shown = (pointer.cell, pointer.shift)
                self._document.edit(None, partial(self._apply, start, pointer))
            if not pointer.down:
                break
            pointer = yield
        self._document.commit(self._label)

    def cancel(self) -> None:
        self._document.cancel_preview()

    def _apply(self, start: Pointer, end: Pointer, dungeon: Dungeon) -> Dungeon:
        return self._edit(dungeon, start, end)


def draw_room(dungeon: Dungeon, start: Pointer, end: Pointer) -> Dungeon:
    if start.secondary or not dungeon.bounds.holds(start.cell):
        return dungeon
    return rooms.add_room(dungeon, Rect.spanning(start.cell, end.cell))


def draw_corridor(dungeon: Dungeon, start: Pointer, end: Pointer) -> Dungeon:
    if start.secondary:
        return dungeon
    return rooms.add_corridor(dungeon, start.cell, end.cell, across_first=not end.shift)


class PlaceTool(Tool):
    """Puts down things of one type. The right button removes any thing."""

    def __init__(
        self,
        document: Document[Dungeon],
        canvas: Canvas,
        sprite: Callable[[str], QImage],
        placed: Callable[[int], object],
    ) -> None:
        self.type = ""
        self._document = document
        self._canvas = canvas
        self._sprite = sprite
        self._placed = placed

    def drag(self, pointer: Pointer) -> Drag:
        cell = pointer.cell
        if pointer.secondary:
            remove = partial(edits.remove_things, cells=np.array([cell]))
            self._document.edit(Text("Erase"), remove)
        else:
            label = Text("Place: {thing}", thing=type_title(self.type))
            self._document.edit(label, partial(edits.place, thing_type=self.type, cell=cell))
            if thing := self._document.state.thing_at(cell):
                self._placed(thing.id)
        yield from super().drag(pointer)

    def paint_overlay(self, painter: QPainter) -> None:
        if pointer := self._canvas.pointer:
            painter.setOpacity(0.65)
            painter.drawImage(QRectF(*pointer.cell, 1, 1), self._sprite(self.type))


class ArrangeTool(Tool):
    """Picks a thing, a room or a corridor; moves the first two; resizes rooms by their grips."""

    cursor = Qt.CursorShape.ArrowCursor

    def __init__(
        self, document: Document[Dungeon], canvas: Canvas, picked: Callable[[], object]
    ) -> None:
        self._document = document
        self._canvas = canvas
        self._picked = picked
        self._id = 0

    @property
    def item(self) -> Item | None:
        return self._document.state.item(self._id) if self._id else None

    def pick(self, item_id: int) -> None:
        self._id = item_id
        self._picked()

    def drag(self, pointer: Pointer) -> Drag:
        grip = self._grip_at(pointer)
        if grip is None:
            dungeon, cell = self._document.state, pointer.cell
            found = dungeon.thing_at(cell) or dungeon.room_at(cell) or dungeon.corridor_at(cell)
            self.pick(found.id if found and not pointer.secondary else 0)
        item, start, shown = self.item, pointer, (0, 0)
        while pointer.down and item:
            pointer = yield
            moved = pointer.scene - start.scene
            offset = (round(moved.x()), round(moved.y()))
            if offset != shown:
                shown = offset
                self._document.edit(None, _shifting(item, offset, grip))
        self._document.commit(Text("Resize room") if grip else Text("Move"))

    def cancel(self) -> None:
        if self._document.state is self._document.committed:
            self.pick(0)
        self._document.cancel_preview()

    def hover(self, pointer: Pointer | None) -> None:
        cursor = self.cursor
        if grip := pointer and self._grip_at(pointer):
            straight = Qt.CursorShape.SizeHorCursor if grip[0] else Qt.CursorShape.SizeVerCursor
            cursor = _GRIP_CURSORS.get(grip[0] * grip[1], straight)
        if self._canvas.viewport().cursor().shape() != Qt.CursorShape.OpenHandCursor:
            self._canvas.viewport().setCursor(cursor)

    def wants_key(self, event: QKeyEvent) -> bool:
        return event.key() in ARROWS and isinstance(self.item, Room | Thing)

    def press_key(self, event: QKeyEvent) -> None:
        if item := self.item:
            shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            grip = (1, 1) if shift and isinstance(item, Room) else None
            label = Text("Resize room") if grip else Text("Move")
            self._document.edit(label, _shifting(item, ARROWS[event.key()], grip))

    def paint_overlay(self, painter: QPainter) -> None:
        match self.item:
            case Thing(cell=cell):
                mark_rect(painter, Rect(*cell, 1, 1), SELECTION)
            case Corridor(path=path, width=width):
                for leg in legs_of(path, width):
                    mark_rect(painter, leg, SELECTION)
            case Room(rect=rect):
                mark_rect(painter, rect, SELECTION)
                half = _GRIP_PIXELS / self._canvas.zoom
                painter.setBrush(QColor("white"))
                painter.setPen(screen_pen(SELECTION.darker(), 1))
                for point in (_grip_point(rect, grip) for grip in _GRIPS):
                    painter.drawRect(QRectF(point, point).adjusted(-half, -half, half, half))

    def _grip_at(self, pointer: Pointer) -> Grip | None:
        if isinstance(room := self.item, Room):
            reach = min((_GRIP_PIXELS + 2) / self._canvas.zoom, min(room.rect[2:]) / 4)
            for grip in _GRIPS:
                away = _grip_point(room.rect, grip) - pointer.scene
                if max(abs(away.x()), abs(away.y())) <= reach:
                    return grip
        return None


def _grip_point(rect: Rect, grip: Grip) -> QPointF:
    return QPointF(rect.x + rect.w * (grip[0] + 1) / 2, rect.y + rect.h * (grip[1] + 1) / 2)


def _shifting(item: Item, offset: Cell, grip: Grip | None) -> Change:
    if isinstance(item, Thing):
        cell = (item.cell[0] + offset[0], item.cell[1] + offset[1])
        return partial(edits.move_thing, thing_id=item.id, cell=cell)
    if isinstance(item, Corridor):
        return lambda dungeon: dungeon
    rect = item.rect

    def reshape(dungeon: Dungeon) -> Dungeon:
        if grip is None:
            return rooms.reshape_room(dungeon, item.id, rect.moved(*offset))
        (x, w), (y, h) = (
            _stretched(rect[k], rect[k + 2], grip[k], offset[k], dungeon.bounds[k + 2])
            for k in (0, 1)
        )
        return rooms.reshape_room(dungeon, item.id, Rect(x, y, w, h))

    return reshape


def _stretched(start: int, size: int, edge: int, by: int, limit: int) -> tuple[int, int]:
    """The start and size along one axis, with the other edge held still."""
    end = start + size
    if edge < 0:
        start = min(max(start + by, 0), end - SMALLEST_SIDE)
    elif edge > 0:
        end = max(min(end + by, limit), start + SMALLEST_SIDE)
    return start, end - start
