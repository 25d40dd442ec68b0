"""A plan as boxes and lines, which the pointer draws and arranges."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from workbench.core.model import roles
from workbench.dungeon.model.plan import ROOM_ROLES, Plan, title_of
from workbench.grid.cells import Cell
from workbench_ui.dungeon.panels.room_graph import draw_arrow, draw_badge
from workbench_ui.widgets import theme
from workbench_ui.widgets.translate import tr

_BOX, _GRIP, _NEAR, _MARGIN = QSizeF(78, 30), 6, 7, 16
_Points = NDArray[np.float64]
_BENDS = (0, -45, 45, -90, 90)
_ROLE_COLORS = {roles.START: "good", roles.GOAL: "error"}
_CYCLE = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}
_REMOVE = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class PlanPart(NamedTuple):
    """A room or a way, by its place in the plan."""

    is_room: bool
    at: int


class PlanGraph(QWidget):
    """Shows a plan, and says what the user asks for. Rooms are given by their places in it."""

    picked = Signal()
    moved = Signal(int, object)
    joined = Signal(int, int)
    room_wanted = Signal(object, object)
    """The request for a room, with its position and the room to join it to, or None."""
    removal_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The dungeon as a graph"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(200, 120)
        self.plan = Plan()
        self.selection: PlanPart | None = None
        self.faulty: Collection[PlanPart] = ()
        self._points: list[QPointF] = []
        self._view = QTransform()
        self._hovered: int | None = None
        self._pressed: QPointF | None = None
        self._joining: QPointF | None = None
        """The loose end of the way that is being drawn from the selected room."""

    def show_plan(self, plan: Plan, positions: Mapping[str, Cell]) -> None:
        former, was_in_view = set(self.plan.index), self._is_in_view()
        self.plan, self._hovered = plan, None
        self._points = [QPointF(*positions[room.name]) for room in plan.rooms]
        if self.selection and self.selection not in self._everything():
            self.select(None)
        # A view that the user has zoomed in stays, as long as the rooms are the same.
        follows = was_in_view or former != set(plan.index)
        if former.isdisjoint(plan.index) or (follows and not self._is_in_view()):
            self._fit()
        self.update()

    def select(self, picked: PlanPart | None) -> None:
        self.selection = picked
        self.picked.emit()
        self.update()

    def point_of(self, room: int) -> QPointF:
        return self._view.map(self._points[room])

    def grip_of(self, room: int) -> QPointF:
        """The place on the screen from which a way is dragged."""
        return self._view.map(self._points[room] + QPointF(_BOX.width() / 2, 0))

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() in (*_REMOVE, *_CYCLE):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, every = Qt.Key(event.key()), self._everything()
        if key in _REMOVE:
            self.removal_wanted.emit()
        elif key in _CYCLE and every:
            at = every.index(self.selection) + _CYCLE[key] if self.selection else 0
            self.select(every[at % len(every)])
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = point = event.position()
        rooms = range(len(self._points))
        gripped = next(
            (at for at in rooms if QLineF(self.grip_of(at), point).length() <= _NEAR), None
        )
        self.select(self._under(point) if gripped is None else PlanPart(True, gripped))
        is_joining = gripped is not None or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        self._joining = point if is_joining and self._room is not None else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, under = event.position(), self._under(event.position())
        self._hovered = under.at if under and under.is_room else None
        if self._joining is not None:
            self._joining = point
        elif self._pressed is not None:
            shift, self._pressed = (point - self._pressed) / self._view.m11(), point
            if self._room is None:
                self._view.translate(shift.x(), shift.y())
            else:
                self._points[self._room] = self._points[self._room] + shift
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        room, was_joining = self._room, self._joining is not None
        was_pressed, self._pressed, self._joining = self._pressed is not None, None, None
        under = self._under(event.position())
        if room is not None and was_joining:
            if under and under.is_room and under.at != room:
                self.joined.emit(room, under.at)
            elif (
                QLineF(self.grip_of(room), event.position()).length() > 3 * _NEAR
                and under != self.selection
            ):
                self.room_wanted.emit(self._position(event.position()), room)
        elif room is not None and was_pressed:
            self.moved.emit(room, self._position(self.point_of(room)))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._under(event.position()) is None:
            self.room_wanted.emit(self._position(event.position()), None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        scale = min(max(self._view.m11() * 1.2 ** (event.angleDelta().y() / 120), 0.1), 2)
        self._show_at(self._view.inverted()[0].map(event.position()), event.position(), scale)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.color("canvas"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._joining is not None and self._room is not None:
                painter.setPen(QPen(theme.color("accent"), 2))
                painter.drawLine(self.point_of(self._room), self._joining)
            painter.setTransform(self._view)
            for at, legs in enumerate(self._legs()):
                self._draw_way(painter, at, *legs)
            for at in range(len(self.plan.rooms)):
                self._draw_room(painter, at)

    @property
    def _room(self) -> int | None:
        return self.selection.at if self.selection and self.selection.is_room else None

    def _everything(self) -> list[PlanPart]:
        counts = ((True, len(self.plan.rooms)), (False, len(self.plan.ways)))
        return [PlanPart(is_room, at) for is_room, count in counts for at in range(count)]

    def _position(self, point: QPointF) -> Cell:
        x, y = self._view.inverted()[0].map(point).toTuple()
        return round(x), round(y)

    def _box(self, room: int) -> QRectF:
        box = QRectF(QPointF(), _BOX)
        box.moveCenter(self._points[room])
        return box

    def _legs(self) -> Iterator[tuple[QLineF, QLineF]]:
        """Yield the two halves of each way. It bends round the rooms that it does not join.

        Ways between the same two rooms lie side by side.
        """
        points, earlier = np.array([each.toTuple() for each in self._points]), Counter[object]()
        for ends in map(self.plan.ends, self.plan.ways):
            one, other = points[list(ends)] + 9 * earlier[frozenset(ends)]
            earlier[frozenset(ends)] += 1
            knee = QPointF(*_knee(one, other, np.delete(points, ends, axis=0)))
            yield QLineF(QPointF(*one), knee), QLineF(knee, QPointF(*other))

    def _extent(self) -> QRectF:
        extent = QRectF()
        for room in range(len(self._points)):
            extent = extent.united(self._box(room))
        return extent.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)

    def _is_in_view(self) -> bool:
        """Whether the whole plan shows. A fitted one touches the edges, so there is some leeway."""
        shown = QRectF(self.rect()).adjusted(-1, -1, 1, 1)
        return shown.contains(self._view.mapRect(self._extent()))

    def _fit(self) -> None:
        extent = self._extent()
        scale = min(self.width() / extent.width(), self.height() / extent.height(), 1)
        self._show_at(extent.center(), QRectF(self.rect()).center(), scale)

    def _show_at(self, position: QPointF, point: QPointF, scale: float) -> None:
        shift = point - position * scale
        self._view = QTransform(scale, 0, 0, scale, shift.x(), shift.y())
        self.update()

    def _under(self, point: QPointF) -> PlanPart | None:
        position = QPointF(*self._position(point))
        for room in reversed(range(len(self._points))):
            if self._box(room).adjusted(0, 0, _GRIP, 0).contains(position):
                return PlanPart(True, room)
        for way, line in ((at, leg) for at, legs in enumerate(self._legs()) for leg in legs):
            along = QPointF.dotProduct(position - line.p1(), line.p2() - line.p1())
            nearest = line.pointAt(min(max(along / max(line.length() ** 2, 1), 0), 1))
            if QLineF(nearest, position).length() * self._view.m11() <= _NEAR:
                return PlanPart(False, way)
        return None

    def _ink(self, picked: PlanPart, usual: str) -> QColor:
        is_faulty = picked in self.faulty
        return theme.color(
            "accent" if picked == self.selection else "warning" if is_faulty else usual
        )

    def _draw_way(self, painter: QPainter, at: int, first: QLineF, second: QLineF) -> None:
        way, ink = self.plan.ways[at], self._ink(PlanPart(False, at), "muted")
        pen = QPen(ink, 3.5 if PlanPart(False, at) == self.selection else 2)
        pen.setStyle(Qt.PenStyle.DotLine if way.secret else Qt.PenStyle.SolidLine)
        painter.setPen(pen)
        painter.drawPolyline([first.p1(), first.p2(), second.p2()])
        if way.one_way:
            draw_arrow(
                painter, QLineF(second.pointAt(-0.5 if way.is_locked else -1), second.p2()), ink
            )
        if way.lock:
            draw_badge(painter, first.p2(), way.lock)
        elif way.barred:
            across = QLineF(first.p2(), first.p1()).normalVector()
            across.setLength(8)
            painter.setPen(QPen(ink, 4))
            painter.drawLine(across.pointAt(-1), across.p2())

    def _draw_room(self, painter: QPainter, at: int) -> None:
        room, box, picked = self.plan.rooms[at], self._box(at), PlanPart(True, at)
        is_marked = picked == self.selection or picked in self.faulty or room.role in _ROLE_COLORS
        painter.setPen(
            QPen(self._ink(picked, _ROLE_COLORS.get(room.role, "disabled")), 2 if is_marked else 1)
        )
        painter.setBrush(theme.color("field"))
        painter.drawRoundedRect(box, 5, 5)
        notes = [tr(ROOM_ROLES[room.role])] if room.role else []
        notes += [tr("Floor {number}", number=room.floor)] if room.floor > 1 else []
        lines = [(tr(title_of(room.name)), 12, "text")]
        if notes:
            lines.append((", ".join(notes), 9, "muted"))
        for number, (text, size, color) in enumerate(lines):
            font = self.font()
            font.setPixelSize(size)
            painter.setFont(font)
            painter.setPen(theme.color(color))
            row = box.adjusted(2, 16 * number, -2, -12 * (len(lines) - 1 - number))
            text = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, int(row.width())
            )
            painter.drawText(row, Qt.AlignmentFlag.AlignCenter, text)
        for number, lock in enumerate(room.keys):
            draw_badge(painter, box.topLeft() + QPointF(4 + 12 * number, -2), lock)
        if at in (self._hovered, self._room):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.color("accent"))
            painter.drawEllipse(QPointF(box.right(), box.center().y()), _GRIP, _GRIP)


def _knee(one: _Points, other: _Points, rooms: _Points) -> _Points:
    """Find the middle of a way, as far to one side as it takes to pass under none of the rooms."""
    (dx, dy), half = other - one, np.array(_BOX.toTuple()) / 2
    middle: _Points = (one + other) / 2
    for bend in _BENDS:
        knee: _Points = middle + np.array([-dy, dx]) * bend / max(np.hypot(dx, dy), 1)
        for end in (one, other):
            # In these units a box reaches 1 from its middle, and the way begins at 0.
            leg, boxes = (knee - end) / half, (rooms - end) / half
            along = np.clip(boxes @ leg / max(leg @ leg, 1e-9), 0, 1)
            if (np.abs(boxes - along[:, None] * leg) < 1).all(axis=1).any():
                break
        else:
            return knee
    return middle
