"""The dungeon's Pointer: it picks rooms, corridors and things, moves them and resizes rooms."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPainterPath, QPolygonF

from workbench.dungeon.edits import rooms, things
from workbench.dungeon.model.carving import legs_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import SMALLEST_SIDE, Corridor, Part, Room, Thing
from workbench.grid.cells import Cell, Rect
from workbench.grid.outlines import outlines
from workbench_ui.canvas.marks import SELECTION, mark_rect, screen_pen, with_alpha
from workbench_ui.canvas.tools import Pointer
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.editor.pointer import RESIZE, Measure, PointerTool, Resizing
from workbench_ui.editor.selection import EntitySelection
from workbench_ui.widgets.keys import ARROWS

Grip = tuple[int, int]
"""Which edge is held along each axis: -1 the near one, 1 the far one, 0 neither."""

_GRIPS: tuple[Grip, ...] = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)
_GRIP_PIXELS = 4
_GRIP_CURSORS = {1: Qt.CursorShape.SizeFDiagCursor, -1: Qt.CursorShape.SizeBDiagCursor}


class ArrangeTool(PointerTool[Dungeon]):
    """Picks and moves parts. A room is resized by its grips, or by Shift and the arrows."""

    def __init__(
        self, current: CurrentFloor, canvas: Canvas, selection: EntitySelection[Dungeon]
    ) -> None:
        super().__init__(selection)
        self._current, self._canvas = current, canvas
        self.shows_selection = True

    def pick(self, pointer: Pointer) -> Sequence[int]:
        floor, cell = self._current.floor, pointer.cell
        found = (
            self.document.state.thing_at(self._current.index, cell)
            or floor.room_at(cell)
            or floor.corridor_at(cell)
        )
        return [found.id] if found else []

    def hold(self, entity_id: int, start: Pointer) -> Measure:
        return partial(_cells_between, start)

    def mover(self) -> Callable[[Dungeon, Cell], Dungeon]:
        return partial(_moved, self.selection.ids)

    def grip(self, start: Pointer) -> Resizing[Dungeon] | None:
        if grip := self._grip_at(start):
            return partial(_cells_between, start), partial(_resized, self.selection.lone, grip)
        return None

    def within(self, band: QRectF) -> Iterable[int]:
        """The rooms that lie wholly inside, and the things outside them."""
        dungeon, floor = self.document.state, self._current.floor
        rooms = [room for room in floor.rooms if band.contains(QRectF(*room.rect))]
        carried = {
            thing.id for room in rooms for thing in dungeon.contents(self._current.index, room)
        }
        things = (each for each in floor.things if band.contains(QRectF(*dungeon.rect_of(each))))
        return [*(room.id for room in rooms), *(it.id for it in things if it.id not in carried)]

    def cancel(self) -> None:
        if self.document.state is self.document.committed and not self.document.computing:
            self.selection.clear()
        super().cancel()

    def cursor_at(self, pointer: Pointer) -> Qt.CursorShape:
        if grip := self._grip_at(pointer):
            straight = Qt.CursorShape.SizeHorCursor if grip[0] else Qt.CursorShape.SizeVerCursor
            return _GRIP_CURSORS.get(grip[0] * grip[1], straight)
        return self.cursor

    def wants_key(self, event: QKeyEvent) -> bool:
        return self._resizes(event) or super().wants_key(event)

    def press_key(self, event: QKeyEvent) -> None:
        if self._resizes(event):
            resize = partial(_resized, self.selection.lone, (1, 1), ARROWS[event.key()])
            self.document.edit(RESIZE, resize, wait=True)
        else:
            super().press_key(event)

    def paint_selection(self, painter: QPainter, area: QRectF) -> None:
        """Mark the selection, with any tool in hand, since what is new is selected at once."""
        if not self.shows_selection:
            return
        shown, floating = self._current.floor.parts, self.selection.floating
        if floating.active and self._canvas.dragging:
            painter.translate(*floating.lead)
        for part in (each for each in self.selection.entities if each.id in shown):
            match part:
                case Thing():
                    mark_rect(painter, self.document.state.rect_of(part), SELECTION)
                case Corridor(path=path, width=width):
                    for leg in legs_of(path, width):
                        mark_rect(painter, leg, SELECTION)
                case Room():
                    _mark_room(painter, part)

    def paint_overlay(self, painter: QPainter) -> None:
        self.paint_band(painter)
        if self.shows_selection and isinstance(room := self.selection.lone, Room):
            half = _GRIP_PIXELS / self._canvas.zoom
            painter.setBrush(QColor("white"))
            painter.setPen(screen_pen(SELECTION.darker(), 1))
            for point in (_grip_point(room.rect, grip) for grip in _GRIPS):
                painter.drawRect(QRectF(point, point).adjusted(-half, -half, half, half))

    def _resizes(self, event: QKeyEvent) -> bool:
        shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        return bool(shift) and event.key() in ARROWS and isinstance(self.selection.lone, Room)

    def _grip_at(self, pointer: Pointer) -> Grip | None:
        if isinstance(room := self.selection.lone, Room):
            reach = min((_GRIP_PIXELS + 2) / self._canvas.zoom, min(room.rect[2:]) / 4)
            for grip in _GRIPS:
                away = _grip_point(room.rect, grip) - pointer.scene
                if max(abs(away.x()), abs(away.y())) <= reach:
                    return grip
        return None


def _cells_between(start: Pointer, end: Pointer) -> Cell:
    way = end.scene - start.scene
    return round(way.x()), round(way.y())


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
    """Move those in front first, so that none runs into another, and rooms before things."""

    def precedence(part: Part) -> tuple[bool, int]:
        x, y = part.cell if isinstance(part, Thing) else getattr(part, "rect", (0, 0))[:2]
        return isinstance(part, Thing), -x * by[0] - y * by[1]

    for part in sorted((dungeon.parts[each] for each in ids), key=precedence):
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
