"""A table of bars with a row for each player: what their start offers, and their land."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.core import Text
from workbench.planet.fairness import shares, spread, standings
from workbench.planet.surface import Surface
from workbench.planet.tables import YIELDS, Player, Tables
from workbench_ui.planet.render.labels import ink_on
from workbench_ui.planet.render.legend import paint_tile
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import explain
from workbench_ui.widgets.translate import tr

ROW, _GAP = 19, 4
_CENTERED = Qt.AlignmentFlag.AlignCenter
_RATIO = Text(
    "Each row is a player. The figure under a column is its largest amount divided by its"
    " smallest, so ×1.00 is even."
)


@dataclass(frozen=True)
class Measure:
    title: Text
    meaning: Text
    amounts: dict[int, float]
    """The amounts, by player."""


def measures_of(surface: Surface) -> list[Measure]:
    """The measures that any player has."""
    starts, land = standings(surface), shares(surface)
    measures = (
        Measure(
            Text("Worth"),
            Text("The value of the tiles within reach of the start"),
            {s.player: s.worth for s in starts},
        ),
        Measure(
            Text("Space"),
            Text("Tiles of value nearer to this start than to a rival"),
            {s.player: s.room for s in starts},
        ),
        Measure(
            Text("Rival"),
            Text("Steps to the nearest other start"),
            {s.player: s.rival for s in starts},
        ),
        Measure(Text("Land"), Text("Value of the land owned"), {s.player: s.value for s in land}),
        Measure(
            Text("Tiles"), Text("Tiles owned"), {s.player: s.tiles for s in land if not starts}
        ),
        Measure(
            Text("Pieces"), Text("Separate pieces of land"), {s.player: s.pieces for s in land}
        ),
    )
    return [measure for measure in measures if measure.amounts]


def yields_of(surface: Surface) -> list[Measure]:
    """The yields that any start has within reach."""
    meaning = Text("Within reach of the start")
    measures = (
        Measure(title, meaning, {start.player: start.yields[name] for start in standings(surface)})
        for name, title in YIELDS.items()
    )
    return [measure for measure in measures if any(measure.amounts.values())]


def paint_number(painter: QPainter, row: int, player: Player) -> None:
    """Begin a row with a player's number."""
    box, color = QRectF(0, row * ROW, ROW, ROW), QColor(player.color)
    paint_tile(painter, box, color)
    painter.setPen(ink_on(color))
    painter.drawText(box, _CENTERED, str(player.id))


class StandingsPlot(QWidget):
    """A plot of the standings, with the ratio of the most to the least under each column."""

    def __init__(self, name: Text) -> None:
        super().__init__()
        self.measures: Sequence[Measure] = ()
        self._tables, self._players = Tables(), list[int]()
        self.setAccessibleName(tr(name))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_measures(self, measures: Sequence[Measure], tables: Tables) -> None:
        self.measures, self._tables = measures, tables
        self._players = sorted({player for each in measures for player in each.amounts})
        self.setFixedHeight(ROW * (len(self._players) + 2) if measures else 0)
        meanings = [f"{tr(each.title)}: {tr(each.meaning)}" for each in measures]
        explain(self, "\n".join([*meanings, tr(_RATIO)]))
        lines = (
            f"{tr(each.meaning)}: " + ", ".join(f"{amount:.0f}" for amount in each.amounts.values())
            for each in measures
        )
        self.setAccessibleDescription("; ".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() - ROW) / max(len(self.measures), 1)
        with QPainter(self) as painter:
            for row, player in enumerate(self._players, 1):
                paint_number(painter, row, self._tables.by_id("players")[player])
            for column, measure in enumerate(self.measures):
                self._paint_column(painter, measure, QRectF(ROW + column * width, 0, width, ROW))

    def _paint_column(self, painter: QPainter, measure: Measure, head: QRectF) -> None:
        most, ratio = max(measure.amounts.values()) or 1, spread(measure.amounts.values())
        painter.setPen(theme.color("muted"))
        painter.drawText(head, _CENTERED, tr(measure.title))
        foot = head.translated(0, ROW * (len(self._players) + 1))
        painter.drawText(foot, _CENTERED, f"×{ratio:.2f}" if ratio < 100 else "×∞")
        painter.setPen(theme.color("text"))
        for row, player in enumerate(self._players, 1):
            if (amount := measure.amounts.get(player)) is not None:
                cell = head.adjusted(_GAP, row * ROW + 1, 0, row * ROW - 1)
                color = self._color(player)
                color.setAlpha(110)
                painter.fillRect(cell.adjusted(0, 0, cell.width() * (amount / most - 1), 0), color)
                painter.drawText(cell, _CENTERED, f"{amount:,.0f}")

    def _color(self, player: int) -> QColor:
        return QColor(self._tables.by_id("players")[player].color)
