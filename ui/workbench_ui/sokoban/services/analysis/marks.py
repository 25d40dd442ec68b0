"""What the analysis draws over the board. Painters work in the board's cells."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF, QRadialGradient

from workbench.grid.cells import Cell
from workbench.sokoban import Board, Intent, solver
from workbench.sokoban.analysis.difficulty.rating import Mistakes
from workbench.sokoban.analysis.measures import Push, Slack, box_lines
from workbench.sokoban.analysis.structure import Structure
from workbench.sokoban.analysis.suggestions.suggestion import Effect
from workbench_ui.canvas.marks import ALERT, SELECTION, with_alpha
from workbench_ui.sokoban.render import art
from workbench_ui.sokoban.render.art import round_pen
from workbench_ui.sokoban.render.view import BoardView
from workbench_ui.sokoban.services.analysis.findings import Findings
from workbench_ui.sokoban.services.analysis.hinting import Hinting
from workbench_ui.sokoban.services.analysis.locks import Locks
from workbench_ui.sokoban.services.analysis.studies import Build, Ideas
from workbench_ui.sokoban.services.analysis.suggesting import Suggesting
from workbench_ui.sokoban.services.analysis.wall_map import WallMap
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.sokoban.services.testers import Endings, Testers
from workbench_ui.widgets.settings import Settings

SHOW_SLACK, SHOW_BEST = "sokoban.show_unused", "sokoban.show_best"
SHOW_MISTAKES = "sokoban.show_mistakes"

_HEAT = QColor("#f0642d")
_CHANGED = QColor("#e0218a")
_IDEA = QColor("#7a4fd0")
_SIGNS = {"leaves": "↑", "before": "12", "passes": "◆", "goes": "■●"}
_CORNERS = QPointF(0.25, 0.75), QPointF(0.75, 0.75), QPointF(0.25, 0.25), QPointF(0.75, 0.25)
"""Where the badges of several intents on one square go."""
_BADGE = 20
_PATH = QColor(40, 44, 60, 150)
_EFFECTS = {
    Effect.UNSOLVABLE: QColor("#d6334a"),
    Effect.HARDER: QColor("#e08a00"),
    Effect.EASIER: QColor("#1f8fd1"),
    Effect.NO_CHANGE: QColor("#7d8494"),
}
_SPARE = QColor(70, 76, 96, 120)
_VEIL = QColor(236, 224, 200, 215)
_ARROW = [(-0.3, -0.1), (0, -0.1), (0, -0.25), (0.32, 0), (0, 0.25), (0, 0.1), (-0.3, 0.1)]
_ANGLES = {"R": 0, "D": 90, "L": 180, "U": 270}


@dataclass(frozen=True)
class AnalysisMarks:
    findings: Findings
    playing: GameSession
    hinting: Hinting
    wall_map: WallMap
    locks: Locks
    ideas: Ideas
    build: Build
    suggesting: Suggesting
    testers: Testers
    settings: Settings

    def show_on(self, view: BoardView) -> None:
        def follow_progress() -> None:
            if self.settings.get(SHOW_BEST, False):
                view.refresh()

        view.overlays += [self._paint, self._paint_locks, self._paint_ideas]
        for model in vars(self).values():
            model.changed.connect(view.refresh)
        for search in (self.findings.live, self.findings.deeper):
            search.progressed.connect(follow_progress)

    def _paint(self, painter: QPainter) -> None:
        settings, findings, search = self.settings, self.findings, self.findings.search
        if self.playing.play:
            if (hint := self.hinting.hint) and hint.push:
                _frame(painter, hint.push.source, SELECTION)
                _draw_arrow(painter, hint.push, SELECTION.darker(125), 1)
        elif offer := self.suggesting.previewed:
            mark_solution(painter, offer.board, offer.moves)
            mark_changes(painter, offer.cells)
        elif self.testers.attempts:
            _mark_attempts(painter, self.testers.endings)
        elif self.build.answer:
            _mark_structure(painter, self.build.answer)
        elif search.activity and search.samples and settings.get(SHOW_BEST, False):
            _draw_best_position(painter, search.level.board, search.samples[-1])
        elif self.wall_map.effects:
            _mark_effects(painter, self.wall_map.effects)
        elif search.verdict.is_unsolvable:
            _mark_stuck(painter, search.verdict.cells)
        elif findings.live.is_on:
            if settings.get(SHOW_SLACK, True) and (slack := findings.slack):
                _mark_slack(painter, slack)
            if settings.get(SHOW_MISTAKES, True) and (mistakes := findings.mistakes):
                _mark_mistakes(painter, mistakes)

    def _paint_locks(self, painter: QPainter) -> None:
        if not self.playing.play:
            _mark_locks(painter, self.locks.cells)

    def _paint_ideas(self, painter: QPainter) -> None:
        taken: Counter[Cell] = Counter()
        for intent, verdict in () if self.playing.play else self.ideas.standings.items():
            color = _HEAT.darker(115) if verdict and verdict.moves else _IDEA
            corners = (QPointF(*at) + _CORNERS[taken[at] % len(_CORNERS)] for at in intent.cells)
            _mark_intent(painter, intent, list(corners), color)
            taken.update(intent.cells)


def mark_solution(painter: QPainter, board: Board, moves: str) -> None:
    """Draw the way that each box goes."""
    painter.setPen(round_pen(_PATH, 0.09))
    for line in box_lines(board, moves):
        painter.drawLine(QLineF(*line.source, *line.target).translated(0.5, 0.5))


def mark_changes(painter: QPainter, cells: Sequence[Cell]) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for color, width in ((QColor("white"), 0.26), (_CHANGED, 0.15)):
        painter.setPen(round_pen(color, width))
        for cell in cells:
            painter.drawRoundedRect(QRectF(*cell, 1, 1), 0.12, 0.12)


def _mark_intent(painter: QPainter, intent: Intent, points: list[QPointF], color: QColor) -> None:
    """Draw a dashed line for an intent on two squares, and a badge on each square."""
    if intent.other:
        dashed = round_pen(color, 0.06)
        dashed.setDashPattern([1.5, 2.5])
        painter.setPen(dashed)
        painter.drawLine(QLineF(points[0], points[1]))
    for point, sign in zip(points, _SIGNS[intent.kind], strict=True):
        _badge(painter, point, sign, color)


def _mark_structure(painter: QPainter, structure: Structure) -> None:
    for number, room in enumerate(structure.rooms):
        tint = QColor.fromHsv((210 + 137 * number) % 360, 200, 220, 60)
        for cell in room:
            painter.fillRect(QRectF(*cell, 1, 1), tint)
    for push in structure.forced:
        _draw_arrow(painter, push, SELECTION.darker(125), 0.7)
    for number, (x, y) in enumerate(structure.packing, 1):
        _badge(painter, QPointF(x + 0.5, y + 0.5), str(number), _PATH.darker(), 0.28)


def _mark_attempts(painter: QPainter, endings: Endings) -> None:
    """Count, on each square, the boxes that testers lost there and the times that they gave up."""
    for (x, y), count in endings.lost.items():
        _frame(painter, (x, y), ALERT)
        _badge(painter, QPointF(x + 0.78, y + 0.22), str(count), ALERT.darker(115))
    for (x, y), count in endings.given_up.items():
        _badge(painter, QPointF(x + 0.22, y + 0.22), str(count), _EFFECTS[Effect.HARDER])


def _badge(
    painter: QPainter, middle: QPointF, text: str, color: QColor, radius: float = 0.2
) -> None:
    painter.save()
    painter.translate(middle)
    # Text is laid out in whole pixels, so it is drawn large and scaled down.
    painter.scale(radius / _BADGE, radius / _BADGE)
    painter.setPen(round_pen("white", 3))
    painter.setBrush(color)
    painter.drawEllipse(QPointF(), _BADGE, _BADGE)
    font = painter.font()
    font.setPixelSize(26 if len(text) < 2 else 44 // len(text))
    font.setBold(True)
    painter.setFont(font)
    whole = QRectF(-_BADGE, -_BADGE, 2 * _BADGE, 2 * _BADGE)
    painter.drawText(whole, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def _mark_locks(painter: QPainter, cells: Iterable[Cell]) -> None:
    for x, y in cells:
        painter.fillRect(QRectF(x, y, 1, 1), with_alpha(SELECTION, 60))
        painter.setPen(round_pen("white", 0.035))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(x + 0.15, y + 0.07, 0.14, 0.2), 0.07, 0.07)
        painter.setBrush(SELECTION.darker(150))
        painter.drawRoundedRect(QRectF(x + 0.09, y + 0.18, 0.26, 0.19), 0.03, 0.03)


def _mark_effects(painter: QPainter, effects: Mapping[Cell, Effect]) -> None:
    """Mark what a wall would do on each square, by a sign as well as a colour."""
    for (x, y), effect in effects.items():
        color, middle = _EFFECTS[effect], QPointF(x + 0.5, y + 0.5)
        painter.fillRect(QRectF(x + 0.04, y + 0.04, 0.92, 0.92), with_alpha(color, 70))
        painter.setPen(round_pen(color.darker(120), 0.06))
        if effect is Effect.UNSOLVABLE:
            _cross(painter, middle, 0.12)
        else:
            rise = {Effect.HARDER: 0.08, Effect.EASIER: -0.08}.get(effect, 0)
            corners = (-0.15, rise), (0, -rise), (0.15, rise)
            painter.drawPolyline([middle + QPointF(*corner) for corner in corners])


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
        painter.setPen(round_pen("white", 0.035))
        painter.setBrush(ALERT.darker(115))
        painter.drawEllipse(middle, 0.18, 0.18)
        painter.setPen(round_pen("white", 0.055))
        _cross(painter, middle, 0.065)


def _mark_slack(painter: QPainter, slack: Slack) -> None:
    painter.setPen(round_pen(with_alpha(_SPARE, 75), 0.03))
    for x, y in slack.floor:
        _cross(painter, QPointF(x + 0.5, y + 0.5), 0.055)
    dashed = round_pen("white", 0.045)
    dashed.setDashPattern([2, 2.5])
    painter.setPen(dashed)
    painter.setBrush(_SPARE)
    for x, y in slack.boxes:
        painter.drawRoundedRect(QRectF(x + 0.06, y + 0.06, 0.88, 0.88), 0.1, 0.1)


def _draw_arrow(painter: QPainter, push: Push, color: QColor, size: float) -> None:
    (x, y), (to_x, to_y) = push.source, push.target
    painter.save()
    painter.translate(0.3 * x + 0.7 * to_x + 0.5, 0.3 * y + 0.7 * to_y + 0.5)
    painter.rotate(_ANGLES[push.letter])
    painter.scale(size, size)
    painter.setPen(round_pen("white", 0.05))
    painter.setBrush(color)
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in _ARROW]))
    painter.restore()


def _draw_best_position(painter: QPainter, board: Board, best: solver.SearchProgress) -> None:
    """Draw a search's best position, with the start faintly visible under it."""
    goals = set(board.goals)
    for cell in (*board.boxes, *board.players):
        painter.fillRect(QRectF(*cell, 1, 1), _VEIL)
        if cell in goals:
            _draw_at(painter, cell, art.draw_goal)
    for cell in best.boxes:
        look = art.BoxLook.HOME if cell in goals else art.BoxLook.PLAIN
        _draw_at(painter, cell, partial(art.draw_box, look=look))
    _draw_at(painter, best.player, art.draw_player)


def _draw_at(painter: QPainter, cell: Cell, draw: Callable[[QPainter], None]) -> None:
    painter.save()
    painter.translate(*cell)
    draw(painter)
    painter.restore()


def _frame(painter: QPainter, cell: Cell, color: QColor) -> None:
    painter.setPen(round_pen(color, 0.07))
    painter.setBrush(with_alpha(color, 60))
    painter.drawRoundedRect(QRectF(cell[0] + 0.03, cell[1] + 0.03, 0.94, 0.94), 0.12, 0.12)


def _cross(painter: QPainter, middle: QPointF, reach: float) -> None:
    for corner in (QPointF(reach, reach), QPointF(reach, -reach)):
        painter.drawLine(QLineF(middle - corner, middle + corner))
