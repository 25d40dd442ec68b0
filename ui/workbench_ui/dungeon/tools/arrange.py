"""The tool that picks rooms, corridors and things, moves them and resizes rooms."""

from collections.abc import Callable, Generator, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPainterPath, QPolygonF

from workbench.core import Text
from workbench.dungeon.carving import legs_of
from workbench.dungeon.edits import rooms, things
from workbench.dungeon.entities import SMALLEST_SIDE, Corridor, Part, Room, Thing
from workbench.dungeon.model import Dungeon
from workbench.grid.cells import Cell, Rect
from workbench.grid.outlines import outlines
from workbench_ui.canvas.marks import SELECTION, mark_rect, screen_pen, with_alpha
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.tools.current_floor import CurrentFloor
from workbench_ui.editor.selection import EntitySelection
from workbench_ui.widgets.keys import ARROWS

Grip = tuple[int, int]
"""Which edge is held along each axis: -1 the near one, 1 the far one, 0 neither."""

_GRIPS: tuple[Grip, ...] = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)
_GRIP_PIXELS = 4
_GRIP_CURSORS = {1: Qt.CursorShape.SizeFDiagCursor, -1: Qt.CursorShape.SizeBDiagCursor}
_MOVE, _RESIZE = Text("Move"), Text("Resize room")


class ArrangeTool(Tool):
    """Shift adds to the selection."""

    cursor = Qt.CursorShape.ArrowCursor

    def __init__(
        self, current: CurrentFloor, canvas: Canvas, selection: EntitySelection[Dungeon]
    ) -> None:
        self._current = current
        self._document = current.document
        self._canvas = canvas
        self._selection = selection

    def drag(self, pointer: Pointer) -> Drag:
        if grip := self._grip_at(pointer):
            resize = partial(_resized, self._selection.lone, grip)
            yield from _follow(pointer, lambda by: self._document.edit(None, partial(resize, by)))
            self._document.commit(_RESIZE)
            return
        floor, cell = self._current.floor, pointer.cell
        found = floor.thing_at(cell) or floor.room_at(cell) or floor.corridor_at(cell)
        if found is None or pointer.secondary:
            self._selection.clear()
        elif pointer.shift:
            self._selection.toggle(found.id)
        else:
            if found.id not in self._selection.ids:
                self._selection.select([found.id])
            by = yield from _follow(pointer, self._move)
            if by != (0, 0):
                self._move(by, _MOVE)
            else:
                self._selection.select([found.id])

    def cancel(self) -> None:
        if self._document.state is self._document.committed:
            self._selection.clear()
        self._document.cancel_preview()

    def hover(self, pointer: Pointer | None) -> None:
        cursor = self.cursor
        if grip := pointer and self._grip_at(pointer):
            straight = Qt.CursorShape.SizeHorCursor if grip[0] else Qt.CursorShape.SizeVerCursor
            cursor = _GRIP_CURSORS.get(grip[0] * grip[1], straight)
        if self._canvas.viewport().cursor().shape() != Qt.CursorShape.OpenHandCursor:
            self._canvas.viewport().setCursor(cursor)

    def wants_key(self, event: QKeyEvent) -> bool:
        return event.key() in ARROWS and bool(self._selection.ids)

    def press_key(self, event: QKeyEvent) -> None:
        room, step = self._selection.lone, ARROWS[event.key()]
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and isinstance(room, Room):
            self._document.edit(_RESIZE, partial(_resized, room, (1, 1), step))
        else:
            self._move(step, _MOVE)

    def paint_selection(self, painter: QPainter, area: QRectF) -> None:
        """With any tool in hand, since a new room or thing is selected at once."""
        shown = self._current.floor.parts
        for part in (each for each in self._selection.entities if each.id in shown):
            match part:
                case Thing(cell=cell):
                    mark_rect(painter, Rect(*cell, 1, 1), SELECTION)
                case Corridor(path=path, width=width):
                    for leg in legs_of(path, width):
                        mark_rect(painter, leg, SELECTION)
                case Room():
                    _mark_room(painter, part)

    def paint_overlay(self, painter: QPainter) -> None:
        if isinstance(room := self._selection.lone, Room):
            half = _GRIP_PIXELS / self._canvas.zoom
            painter.setBrush(QColor("white"))
            painter.setPen(screen_pen(SELECTION.darker(), 1))
            for point in (_grip_point(room.rect, grip) for grip in _GRIPS):
                painter.drawRect(QRectF(point, point).adjusted(-half, -half, half, half))

    def _move(self, by: Cell, label: Text | None = None) -> None:
        floating = self._selection.floating
        floating.lift(partial(_moved, self._selection.ids))
        floating.move(by, label)

    def _grip_at(self, pointer: Pointer) -> Grip | None:
        if isinstance(room := self._selection.lone, Room):
            reach = min((_GRIP_PIXELS + 2) / self._canvas.zoom, min(room.rect[2:]) / 4)
            for grip in _GRIPS:
                away = _grip_point(room.rect, grip) - pointer.scene
                if max(abs(away.x()), abs(away.y())) <= reach:
                    return grip
        return None


def _follow(start: Pointer, show: Callable[[Cell], object]) -> Generator[None, Pointer, Cell]:
    """The rest of a drag. Each new offset is shown, and the last is given."""
    pointer, shown = start, (0, 0)
    while pointer.down:
        pointer = yield
        moved = pointer.scene - start.scene
        if (offset := (round(moved.x()), round(moved.y()))) != shown:
            show(shown := offset)
    return shown


def _mark_room(painter: QPainter, room: Room) -> None:
    shape = QPainterPath()
    for line in outlines(room.mask):
        shape.addPolygon(QPolygonF([QPointF(*corner) for corner in line]))
    shape.translate(*room.rect[:2])
    painter.fillPath(shape, with_alpha(SELECTION, 40))
    painter.strokePath(shape, screen_pen(QColor(0, 0, 0, 110), 4))
    painter.strokePath(shape, screen_pen(SELECTION, 2))


def _grip_point(rect: Rect, grip: Grip) -> QPointF:
    return QPointF(rect.x + rect.w * (grip[0] + 1) / 2, rect.y + rect.h * (grip[1] + 1) / 2)


def _moved(ids: Sequence[int], dungeon: Dungeon, by: Cell) -> Dungeon:
    """Those in front go first, so that none runs into another, and rooms before their things."""

    def turn_of(part: Part) -> tuple[bool, int]:
        x, y = part.cell if isinstance(part, Thing) else getattr(part, "rect", (0, 0))[:2]
        return isinstance(part, Thing), -x * by[0] - y * by[1]

    for part in sorted((dungeon.parts[each] for each in ids), key=turn_of):
        if isinstance(part, Room):
            dungeon = rooms.reshape_room(dungeon, part.id, part.rect.moved(*by))
        elif isinstance(part, Thing):
            dungeon = things.move_thing(dungeon, part.id, part.moved(*by).cell)
    return dungeon


def _resized(room: Room, grip: Grip, by: Cell, dungeon: Dungeon) -> Dungeon:
    rect, bounds = room.rect, dungeon.floors[dungeon.floor_of(room.id)].bounds
    (x, w), (y, h) = (
        _stretched(rect[k], rect[k + 2], grip[k], by[k], bounds[k + 2]) for k in (0, 1)
    )
    return rooms.reshape_room(dungeon, room.id, Rect(x, y, w, h))


def _stretched(start: int, size: int, edge: int, by: int, limit: int) -> tuple[int, int]:
    """The start and size along one axis, with the other edge held still."""
    end = start + size
    if edge < 0:
        start = min(max(start + by, 0), end - SMALLEST_SIDE)
    elif edge > 0:
        end = max(min(end + by, limit), start + SMALLEST_SIDE)
    return start, end - start
