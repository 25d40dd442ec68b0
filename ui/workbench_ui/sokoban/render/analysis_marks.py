"""What the analysis draws over the board. Painters work in the board's cells."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QRadialGradient

from workbench.grid.cells import Cell
from workbench.sokoban import Board, solver
from workbench.sokoban.analysis.difficulty.rating import Mistakes
from workbench.sokoban.analysis.measures import Push, Slack
from workbench_ui.canvas.marks import ALERT, SELECTION, with_alpha
from workbench_ui.sokoban.render import art
from workbench_ui.sokoban.render.view import BoardView
from workbench_ui.sokoban.tools.analysis.advisor import Advisor

SHOW_SLACK, SHOW_BEST = "sokoban.show_unused", "sokoban.show_best"
SHOW_MISTAKES = "sokoban.show_mistakes"

_HEAT = QColor("#f0642d")
_SPARE = QColor(70, 76, 96, 120)
_VEIL = QColor(236, 224, 200, 215)
_ARROW = [(-0.3, -0.1), (0, -0.1), (0, -0.25), (0.32, 0), (0, 0.25), (0, 0.1), (-0.3, 0.1)]
_ANGLES = {"R": 0, "D": 90, "L": 180, "U": 270}


def add_analysis_marks(view: BoardView, advisor: Advisor) -> None:
    def follow_progress() -> None:
        if advisor.settings.get(SHOW_BEST, False):
            view.refresh()

    view.overlays.append(partial(_paint, advisor))
    advisor.changed.connect(view.refresh)
    advisor.settings.changed.connect(view.refresh)
    for search in (advisor.live, advisor.deeper):
        search.progressed.connect(follow_progress)


def _paint(advisor: Advisor, painter: QPainter) -> None:
    settings, search = advisor.settings, advisor.search
    if advisor.playing.play:
        if (hint := advisor.hinting.hint) and hint.push:
            _frame(painter, hint.push.source, SELECTION)
            _draw_arrow(painter, hint.push, SELECTION.darker(125), 1)
    elif search.activity and search.samples and settings.get(SHOW_BEST, False):
        _draw_best_position(painter, search.level.board, search.samples[-1])
    elif search.verdict.is_unsolvable:
        _mark_stuck(painter, search.verdict.cells)
    elif advisor.live.is_on:
        if settings.get(SHOW_SLACK, True) and (slack := advisor.slack):
            _mark_slack(painter, slack)
        if settings.get(SHOW_MISTAKES, True) and (mistakes := advisor.mistakes):
            _mark_mistakes(painter, mistakes)


def _mark_mistakes(painter: QPainter, mistakes: Mistakes) -> None:
    hottest = max(mistakes.heat.values())
    painter.setPen(Qt.PenStyle.NoPen)
    for (x, y), share in mistakes.heat.items():
        glow = QRadialGradient(x + 0.5, y + 0.5, 0.6)
        glow.setColorAt(0.25, with_alpha(_HEAT, round(130 * share / hottest)))
        glow.setColorAt(1, with_alpha(_HEAT, 0))
        painter.fillRect(QRectF(x, y, 1, 1), glow)
    _draw_arrow(painter, mistakes.commonest, _HEAT.darker(115), 0.65)


def _mark_stuck(painter: QPainter, cells: Iterable[Cell]) -> None:
    for x, y in cells:
        _frame(painter, (x, y), ALERT)
        middle = QPointF(x + 0.86, y + 0.14)
        painter.setPen(_pen(QColor("white"), 0.035))
        painter.setBrush(ALERT.darker(115))
        painter.drawEllipse(middle, 0.18, 0.18)
        painter.setPen(_pen(QColor("white"), 0.055))
        _cross(painter, middle, 0.065)


def _mark_slack(painter: QPainter, slack: Slack) -> None:
    painter.setPen(_pen(with_alpha(_SPARE, 75), 0.03))
    for x, y in slack.floor:
        _cross(painter, QPointF(x + 0.5, y + 0.5), 0.055)
    dashed = _pen(QColor("white"), 0.045)
    dashed.setDashPattern([2, 2.5])
    painter.setPen(dashed)
    painter.setBrush(_SPARE)
    for x, y in slack.boxes:
        painter.drawRoundedRect(QRectF(x + 0.06, y + 0.06, 0.88, 0.88), 0.1, 0.1)


def _draw_arrow(painter: QPainter, push: Push, color: QColor, size: float) -> None:
    (x, y), (to_x, to_y) = push.source, push.target
    painter.translate(0.3 * x + 0.7 * to_x + 0.5, 0.3 * y + 0.7 * to_y + 0.5)
    painter.rotate(_ANGLES[push.letter])
    painter.scale(size, size)
    painter.setPen(_pen(QColor("white"), 0.05))
    painter.setBrush(color)
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in _ARROW]))


def _draw_best_position(painter: QPainter, board: Board, best: solver.Progress) -> None:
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
