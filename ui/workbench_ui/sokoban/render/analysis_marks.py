"""What the analysis draws over the board. All take a painter in the board's cells."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from workbench.grid.cells import Cell
from workbench.sokoban import Board, solver
from workbench.sokoban.analysis.measures import Push, Slack
from workbench_ui.canvas.marks import ALERT, SELECTION, with_alpha
from workbench_ui.sokoban.render import art

_SPARE = QColor(70, 76, 96, 120)
_VEIL = QColor(236, 224, 200, 215)
_ARROW = [(-0.3, -0.1), (0, -0.1), (0, -0.25), (0.32, 0), (0, 0.25), (0, 0.1), (-0.3, 0.1)]
_ANGLES = {"R": 0, "D": 90, "L": 180, "U": 270}


def mark_stuck(painter: QPainter, cells: Iterable[Cell]) -> None:
    for x, y in cells:
        _frame(painter, (x, y), ALERT)
        middle = QPointF(x + 0.86, y + 0.14)
        painter.setPen(_pen(QColor("white"), 0.035))
        painter.setBrush(ALERT.darker(115))
        painter.drawEllipse(middle, 0.18, 0.18)
        painter.setPen(_pen(QColor("white"), 0.055))
        _cross(painter, middle, 0.065)


def mark_slack(painter: QPainter, slack: Slack) -> None:
    painter.setPen(_pen(with_alpha(_SPARE, 75), 0.03))
    for x, y in slack.floor:
        _cross(painter, QPointF(x + 0.5, y + 0.5), 0.055)
    dashed = _pen(QColor("white"), 0.045)
    dashed.setDashPattern([2, 2.5])
    painter.setPen(dashed)
    painter.setBrush(_SPARE)
    for x, y in slack.boxes:
        painter.drawRoundedRect(QRectF(x + 0.06, y + 0.06, 0.88, 0.88), 0.1, 0.1)


def mark_push(painter: QPainter, push: Push) -> None:
    _frame(painter, push.source, SELECTION)
    (x, y), (to_x, to_y) = push.source, push.target
    painter.translate(0.3 * x + 0.7 * to_x + 0.5, 0.3 * y + 0.7 * to_y + 0.5)
    painter.rotate(_ANGLES[push.letter])
    painter.setPen(_pen(QColor("white"), 0.05))
    painter.setBrush(SELECTION.darker(125))
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in _ARROW]))


def draw_best_position(painter: QPainter, board: Board, best: solver.Progress) -> None:
    """The start stays faintly visible under it."""
    goals = set(board.goals)
    for cell in (*board.boxes, *board.players):
        painter.fillRect(QRectF(*cell, 1, 1), _VEIL)
        if cell in goals:
            _draw_at(painter, cell, art.draw_goal)
    for cell in best.boxes:
        look = art.Look.HOME if cell in goals else art.Look.PLAIN
        _draw_at(painter, cell, partial(art.draw_box, look=look))
    _draw_at(painter, best.player, art.draw_player)


def _draw_at(painter: QPainter, cell: Cell, draw: Callable[[QPainter], None]) -> None:
    painter.save()
    painter.translate(*cell)
    draw(painter)
    painter.restore()


def _frame(painter: QPainter, cell: Cell, color: QColor) -> None:
    painter.setPen(_pen(color, 0.07))
    painter.setBrush(with_alpha(color, 60))
    painter.drawRoundedRect(QRectF(cell[0] + 0.03, cell[1] + 0.03, 0.94, 0.94), 0.12, 0.12)


def _cross(painter: QPainter, middle: QPointF, reach: float) -> None:
    for corner in (QPointF(reach, reach), QPointF(reach, -reach)):
        painter.drawLine(QLineF(middle - corner, middle + corner))


def _pen(color: QColor, width: float) -> QPen:
    line, cap, join = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    return QPen(color, width, line, cap, join)
