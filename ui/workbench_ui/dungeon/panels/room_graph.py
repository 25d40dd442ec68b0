"""The dungeon drawn as a graph: a band for each floor, with each room where it lies."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from workbench.core import Text
from workbench.core.model import roles
from workbench.dungeon.analysis.room_graph import Edge, RoomGraph
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room
from workbench_ui.dungeon.render.tile_style import badge
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import explain
from workbench_ui.widgets.translate import as_tooltip, tr

CRITICAL, LOOP = QColor("#f0892b"), QColor("#2fb3a0")
_BAND, _TITLE, _MARGIN = 112, 20, 12
_RADIUS, _BADGE = 5.0, 14
_MOST_AT_FULL_SIZE = 40
"""Rooms on one floor."""
_MOST_DRAWN = 1000
"""The most rooms that are drawn. With more, only the critical path is."""
LINES = (("━", CRITICAL.name(), Text("Critical path")), ("━", LOOP.name(), Text("Loops")))
MEANING = Text(
    "A square is a room: green is the start, and red the goal. The critical path is the way that a"
    " player has to go. A number is a lock, and a dashed line is stairs or another link. Click a"
    " room to go there."
)


def draw_arrow(painter: QPainter, line: QLineF, color: QColor) -> None:
    """Draw an arrowhead in the middle of a line."""
    ahead = (line.p2() - line.p1()) / max(line.length(), 1) * 6
    aside, middle = QPointF(ahead.y(), -ahead.x()) * 0.8, line.center()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawPolygon(QPolygonF([middle + ahead, middle - ahead + aside, middle - ahead - aside]))


def draw_badge(painter: QPainter, middle: QPointF, lock: int) -> None:
    box = QRectF(middle.x() - _BADGE / 2, middle.y() - _BADGE / 2, _BADGE, _BADGE)
    painter.drawImage(box, badge(lock, round(_BADGE * painter.device().devicePixelRatioF())))


class GraphView(QWidget):
    room_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The dungeon as a graph"))
        explain(self, tr(MEANING))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.graph = RoomGraph({}, [], 0, 0)
        self._dungeon: Dungeon | None = None

    def show_graph(self, dungeon: Dungeon, graph: RoomGraph) -> None:
        self._dungeon, self.graph = dungeon, graph
        self.setFixedHeight(_BAND * len(dungeon.floors))
        self.update()

    def point_of(self, key: int) -> QPointF:
        assert self._dungeon is not None
        floor, x, y = self.graph.nodes[key].place
        _, _, width, height = self._dungeon.floors[floor].bounds
        across = _MARGIN + (self.width() - 2 * _MARGIN) * (x + 0.5) / width
        return QPointF(across, _BAND * floor + _TITLE + (_BAND - _TITLE) * (y + 0.5) / height)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (room := self._room_near(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), as_tooltip(tr(room.title)), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if room := self._room_near(event.position()):
            self.room_clicked.emit(room.id)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._dungeon is None:
            return
        top, bottom = event.rect().top() // _BAND, event.rect().bottom() // _BAND
        floors = range(top, min(bottom + 1, len(self._dungeon.floors)))
        nodes = {key: node for key, node in self.graph.nodes.items() if node.place.floor in floors}
        is_crowded = len(nodes) > _MOST_DRAWN
        edges = [edge for edge in self.graph.edges if edge.critical or not is_crowded]
        edges = [edge for edge in edges if not nodes.keys().isdisjoint(edge.ends)]
        if is_crowded:
            nodes = {key: nodes[key] for edge in edges for key in edge.ends if key in nodes}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.color("muted"))
            for floor in floors:
                place = QRectF(0, _BAND * floor + 2, self.width(), _TITLE)
                painter.drawText(place, tr(self._dungeon.floor_title(floor)))
            for edge in sorted(edges, key=lambda edge: edge.critical):
                self._draw_edge(painter, edge)
            for key, node in nodes.items():
                if node.room:
                    crowd = len(self._dungeon.floors[node.place.floor].rooms) / _MOST_AT_FULL_SIZE
                    self._draw_room(painter, key, _RADIUS / max(crowd, 1) ** 0.5)
            for edge in edges:
                self._draw_locks(painter, edge)

    def _room_near(self, point: QPointF) -> Room | None:
        rooms = {key: node.room for key, node in self.graph.nodes.items() if node.room}
        away = {key: QLineF(self.point_of(key), point).length() for key in rooms}
        nearest = min(away, key=away.__getitem__, default=0)
        return rooms[nearest] if away and away[nearest] <= 3 * _RADIUS else None

    def _line_of(self, edge: Edge) -> QLineF:
        return QLineF(*map(self.point_of, edge.ends))

    def _draw_edge(self, painter: QPainter, edge: Edge) -> None:
        color = CRITICAL if edge.critical else LOOP if edge.in_a_loop else theme.color("muted")
        pen, line = QPen(color, 3 if edge.critical else 1.5), self._line_of(edge)
        assert self._dungeon is not None
        if roles.LINK in map(self._dungeon.role_of, edge.through):
            pen.setDashPattern([2, 1.5])
        painter.setPen(pen)
        painter.drawLine(line)
        if edge.one_way:
            draw_arrow(painter, line, color)

    def _draw_locks(self, painter: QPainter, edge: Edge) -> None:
        locks = list(dict.fromkeys(thing.lock for thing in edge.through if thing.lock))
        for place, lock in enumerate(locks, 1):
            draw_badge(painter, self._line_of(edge).pointAt(place / (len(locks) + 1)), lock)

    def _draw_room(self, painter: QPainter, key: int, radius: float) -> None:
        ends = {self.graph.start: theme.color("good"), self.graph.goal: theme.color("error")}
        radius = _RADIUS + 1.5 if key in ends else radius
        middle = self.point_of(key)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ends.get(key, theme.color("text")))
        box = QRectF(middle, middle).adjusted(-radius, -radius, radius, radius)
        painter.drawRoundedRect(box, 2, 2)
