"""Drawing all the maps of a game with their doors and faults, for the canvas and the export."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from workbench.core import Problem
from workbench.core.derived import derived
from workbench.game.checks.problems import problems
from workbench.game.layout import WorldLayout
from workbench.game.linking import GameLink, links_of
from workbench.game.model import Game
from workbench.game.survey import MapSurvey
from workbench.game.walking import start_of
from workbench.grid.cells import Cell, clamped, middle
from workbench_ui.canvas.areas import cells_meeting
from workbench_ui.canvas.marks import ALERT, screen_pen, with_alpha
from workbench_ui.game.render.art import GameArt
from workbench_ui.widgets.images import image_from_pixels

DOOR, START, DOUBT = QColor("#ffd75e"), QColor("#4ade80"), QColor("#ff9f43")
BACKGROUND = QColor("#1b1d24")
"""Dark in both themes, since arrows must show on it and on the art alike."""
_FRAME, _NAME = QColor("#6b7280"), QColor("#f3f4f6")
_WALLS = np.array([(200, 60, 255, 130), (0, 0, 0, 0)], np.uint8)
_NEAR = 7
"""The fewest pixels a cell at which a map is drawn with its own tiles."""
_MOST_WHOLE_ARROWS, _LONG_ARROW, _STUB = 1000, 120, 6
_FURTHEST_ARROWS = 4
"""The most cells to a pixel at which arrows without a fault are drawn."""
_NAMED_WIDTH, _REACH = 56, 24
"""The narrowest map that shows its name, and how far a mark reaches, in pixels."""


@dataclass(frozen=True, eq=False)
class WorldSight:
    """A game with the layout that it is shown in."""

    game: Game
    layout: WorldLayout

    def point(self, name: str, cell: Cell) -> tuple[float, float]:
        x, y = self.layout.cell_of(name, cell)
        return x + 0.5, y + 0.5

    def ends(self, link: GameLink) -> tuple[float, float, float, float]:
        """Return where a door's arrow begins and ends. One to a missing map has no length."""
        start = self.point(link.from_map, link.cells[len(link.cells) // 2])
        if link.to_map not in self.layout.rects:
            return *start, *start
        bounds, ends = self.game.survey(link.to_map).bounds, link.usable or link.landings
        end = clamped(ends[len(ends) // 2], bounds.grown(2)) if ends else middle(bounds)
        return *start, *self.point(link.to_map, end)

    @property
    @derived
    def arrows(self) -> NDArray[np.float64]:
        """The two ends of each door's arrow, and then 1 if the link has a fault."""
        doors = (link for link in links_of(self.game) if link.door)
        rows = np.array([(*self.ends(e), bool(e.fault)) for e in doors], float).reshape(-1, 5)
        if len(rows) <= _MOST_WHOLE_ARROWS:
            return rows
        # So many long arrows would hide the maps, so only the two ends of each are kept.
        spans = rows[:, 2:4] - rows[:, :2]
        lengths = np.hypot(*spans.T)
        is_long = lengths > _LONG_ARROW
        stubs = spans[is_long] / lengths[is_long, None] * _STUB
        tails, heads = rows[is_long], rows[is_long]
        tails[:, 2:4], heads[:, :2] = tails[:, :2] + stubs, heads[:, 2:4] - stubs
        return np.vstack([rows[~is_long], tails, heads])

    @property
    @derived
    def marks(self) -> NDArray[np.float64]:
        """The place of each error and warning, and then 1 for an error."""
        found = (each for each in problems(self.game) if each.map and not each.is_note)
        rows = [(*self._spot(each), each.severity == "error") for each in found]
        return np.array(rows, float).reshape(-1, 3)

    def _spot(self, problem: Problem) -> tuple[float, float]:
        name, cells = problem.map or "", problem.cells
        return self.point(
            name, cells[len(cells) // 2] if cells else self.game.survey(name).bounds[:2]
        )


class WorldPicture:
    """Painters count cells of the layout."""

    def __init__(self, sight: WorldSight, art: GameArt) -> None:
        self.sight, self.art = sight, art
        self.shows_doors, self.shows_walls = True, False
        self.ratio = 1.0
        """Device pixels to a pixel of text or of a line."""

    def draw_maps(self, painter: QPainter, area: QRectF) -> None:
        scale, layout = painter.worldTransform().m11(), self.sight.layout
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scale < 1)
        for name in layout.maps_in(cells_meeting(area)):
            box, survey = QRectF(*layout.rects[name]), self.sight.game.survey(name)
            if scale >= _NEAR and self.art.has_art(survey):
                self._draw_tiles(painter, survey, box & area)
            else:
                painter.fillRect(box, _FRAME)
                self.art.draw_thumbnail(painter, name, box)
            if self.shows_walls:
                painter.drawImage(box, image_from_pixels(_WALLS[survey.ground.costs]))

    def _draw_tiles(self, painter: QPainter, survey: MapSurvey, area: QRectF) -> None:
        x, y = self.sight.layout.origins[survey.name]
        painter.translate(x, y)
        self.art.draw_tiles(painter, survey, area.translated(-x, -y))
        painter.translate(-x, -y)

    def draw_marks(self, painter: QPainter, area: QRectF) -> None:
        pixel = self.ratio / painter.worldTransform().m11()
        wide = area.adjusted(*(side * _REACH * pixel for side in (-1, -1, 1, 1)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        arrows = _meeting(self.sight.arrows, wide, 2)
        is_near = pixel < 1 / 3
        if self.shows_doors and pixel < _FURTHEST_ARROWS:
            color = with_alpha(DOOR, 200 if is_near else 110)
            self.draw_arrows(painter, arrows[arrows[:, 4] == 0], color, 1.4 if is_near else 1)
        self.draw_arrows(painter, arrows[arrows[:, 4] == 1], ALERT, 2)
        self._draw_names(painter, wide, pixel)
        marks = _meeting(self.sight.marks, wide, 0)
        if start := start_of(self.sight.game):
            self._draw_rings(painter, [self.sight.point(*start)], START, pixel)
        for is_error, color in enumerate((DOUBT, ALERT)):
            self._draw_rings(painter, marks[marks[:, 2] == is_error, :2].tolist(), color, pixel)

    def draw_arrows(
        self, painter: QPainter, arrows: NDArray[np.float64], color: QColor, width: float
    ) -> None:
        pixel = self.ratio / painter.worldTransform().m11()
        tails, heads = (arrows[:, k] + 1j * arrows[:, k + 1] for k in (0, 2))
        lines = [(tails, heads)]
        if pixel < 1:
            back = np.exp(1j * np.angle(tails - heads)) * 8 * pixel
            lines += [(heads, heads + back * np.exp(turn)) for turn in (0.45j, -0.45j)]
        painter.setPen(screen_pen(color, width * self.ratio))
        ends = (np.column_stack([a.real, a.imag, b.real, b.imag]).tolist() for a, b in lines)
        painter.drawLines([QLineF(*each) for part in ends for each in part])

    def _draw_rings(
        self, painter: QPainter, points: Sequence[Sequence[float]], color: QColor, pixel: float
    ) -> None:
        radius = min(max(0.8, 5 * pixel), (_REACH - 4) * pixel)
        painter.setBrush(with_alpha(color, 70))
        painter.setPen(screen_pen(color, 2 * self.ratio))
        for x, y in points:
            painter.drawEllipse(QPointF(x, y), radius, radius)

    def _draw_names(self, painter: QPainter, area: QRectF, pixel: float) -> None:
        layout, to_device = self.sight.layout, painter.worldTransform()
        font = QFont()
        font.setPixelSize(round(11 * self.ratio))
        metrics = QFontMetrics(font)
        painter.save()
        painter.resetTransform()
        painter.setFont(font)
        painter.setPen(_NAME)
        for name in layout.maps_in(cells_meeting(area)):
            if layout.rects[name].w >= _NAMED_WIDTH * pixel:
                box = to_device.mapRect(QRectF(*layout.rects[name]))
                text = metrics.elidedText(name, Qt.TextElideMode.ElideLeft, int(box.width()) - 6)
                plate = QRectF(
                    box.x(), box.y(), metrics.horizontalAdvance(text) + 6, metrics.height()
                )
                # In a world, what is above a map is the next map.
                plate.translate(0, 0 if name in self.sight.game.files.placed else -plate.height())
                painter.fillRect(plate, QColor(20, 22, 30, 190))
                painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()


def _meeting(rows: NDArray[np.float64], area: QRectF, second: int) -> NDArray[np.float64]:
    """Keep the rows whose points, in the columns 0 and `second`, span a part of `area`."""
    ends = np.stack([rows[:, :2], rows[:, second : second + 2]])
    low, high = ends.min(axis=0), ends.max(axis=0)
    meets = (low <= (area.right(), area.bottom())) & (high >= (area.left(), area.top()))
    found: NDArray[np.float64] = rows[meets.all(axis=1)]
    return found
