"""Each player's share of the bots' wins, beside a map of who usually ends up with each tile."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.core import Text
from workbench.planet.play.simulation import Simulation
from workbench_ui.planet.panels.standings import ROW, paint_number
from workbench_ui.planet.services.forecast import Forecast
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import explain
from workbench_ui.widgets.translate import tr

_GAP = 4
_CENTERED = Qt.AlignmentFlag.AlignCenter


def win_shares(games: Simulation) -> list[str]:
    return [
        f"{100 * share:.0f} ± {100 * max(share - low, high - share):.0f}%"
        for share, (low, high) in zip(games.shares, games.intervals, strict=True)
    ]


class WinsPlot(QWidget):
    """A bar for each share, with its uncertainty under it. It is pale while it is out of date."""

    def __init__(self, forecast: Forecast) -> None:
        super().__init__()
        self._forecast = forecast
        self.setAccessibleName(tr("Shares of the wins"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        forecast.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        games = self._forecast.latest.games if self._forecast.latest else None
        self.setFixedHeight(ROW * (max(len(games.players), 3) + 1) if games else 0)
        if games:
            hint = Text(
                "Wins in {games} games between bots, with the range that holds the true share 19"
                " times in 20. The dotted line is an even share. The map shows who usually ends up"
                " with each tile: choose Likely owner under the planet to see it large.",
                games=games.games,
            )
            explain(self, tr(hint))
            self.setAccessibleDescription(", ".join(win_shares(games)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        latest = self._forecast.latest
        if latest is None:
            return
        games, players = latest.games, latest.planet.tables.by_id("players")
        width = min(self.width() / 2, 2 * (self.height() - ROW))
        chart = QRectF(self.width() - width, ROW, width, width / 2)
        head = QRectF(ROW + _GAP, 0, chart.left() - ROW - 3 * _GAP, ROW)
        scale = head.width() / max(2 / len(games.players), *(high for _, high in games.intervals))
        with QPainter(self) as painter:
            painter.setOpacity(1 if self._forecast.is_current else 0.45)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(chart, latest.likely_owners)
            painter.setPen(theme.color("muted"))
            painter.drawText(head, _CENTERED, tr("Wins"))
            painter.drawText(QRectF(chart.left(), 0, width, ROW), _CENTERED, tr("Likely owner"))
            even = head.left() + scale / len(games.players)
            painter.setPen(QPen(theme.color("muted"), 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(even, ROW, even, ROW * (len(games.players) + 1)))
            for seat, words in enumerate(win_shares(games)):
                player, cell = players[games.players[seat]], head.translated(0, ROW * (seat + 1))
                paint_number(painter, seat + 1, player)
                color, (low, high) = QColor(player.color), games.intervals[seat]
                color.setAlpha(110)
                painter.fillRect(
                    QRectF(cell.left(), cell.top() + 1, scale * games.shares[seat], ROW - 2), color
                )
                painter.setPen(QPen(theme.color("text"), 2))
                y = cell.bottom() - 2
                painter.drawLine(
                    QLineF(cell.left() + scale * low, y, cell.left() + scale * high, y)
                )
                painter.drawText(cell.translated(0, -1), _CENTERED, words)
