"""The Analysis dock: who wins, how the players stand, and the heights; in a game, the scores."""

from importlib import import_module
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.core import Text
from workbench.planet.model import Planet
from workbench.planet.surface import Surface
from workbench_ui.editor.document import Document
from workbench_ui.editor.refresh import Refresh
from workbench_ui.planet.panels.standings import Measure, StandingsPlot, measures_of, yields_of
from workbench_ui.planet.panels.wins import WinsPlot
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.services.forecast import Forecast
from workbench_ui.planet.services.game import Playing
from workbench_ui.widgets.basics import ScrollPanel, explain, label
from workbench_ui.widgets.translate import tr


class PlanetAnalysis(ScrollPanel):
    def __init__(
        self, document: Document[Planet], display: Display, forecast: Forecast, playing: Playing
    ) -> None:
        super().__init__()
        self._document, self._display, self._playing = document, display, playing
        self.histogram: Any = None
        """A `Histogram`, whose module is imported late because pyqtgraph is slow to load."""
        self.score_plot: Any = None
        """A `ScorePlot`, likewise."""
        self.wins, self.summary = WinsPlot(forecast), label()
        explain(self.summary, tr("The tiles above the sea, and their share of the whole planet"))
        self.standings = StandingsPlot(Text("How the players stand"))
        self.yields = StandingsPlot(Text("The yields of the starts"))
        self._of_the_board = QWidget()
        self._figures = QVBoxLayout(self._of_the_board)
        self._figures.setContentsMargins(0, 0, 0, 0)
        for widget in (self.wins, self.standings, self.yields, self.summary):
            self._figures.addWidget(widget)
        self.column.addWidget(self._of_the_board)
        playing.changed.connect(self._follow_game)
        self._refresh = Refresh(self, self._show, pause_ms=80)
        display.changed.connect(self._outdate)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.histogram:
            self._outdate()

    def _follow_game(self) -> None:
        in_play = self._playing.match is not None
        if in_play and self.score_plot is None:
            from workbench_ui.planet.panels.scores import ScorePlot

            self.score_plot = ScorePlot(self._playing)
            self.column.addWidget(self.score_plot)
        self._of_the_board.setVisible(not in_play)
        if self.score_plot:
            self.score_plot.setVisible(in_play)

    def _outdate(self) -> None:
        if (drawing := self._display.drawing) and not self._display.game:
            surface = drawing.surface
            self._refresh.request(lambda _: _measured(surface))

    def _show(self, result: tuple[Surface, list[Measure]]) -> None:
        surface, measures = result
        if self.histogram is None:
            from workbench_ui.planet.panels.histogram import Histogram

            self.histogram = Histogram(self._document)
            self._figures.addWidget(self.histogram, stretch=1)
            self.histogram.show()
            self._outdate()  # Its axes find their sizes only once events have been handled.
        self.histogram.show_surface(surface)
        self.standings.show_measures(measures, surface.tables)
        self.yields.show_measures(yields_of(surface), surface.tables)
        land, owned = np.count_nonzero(surface.terraces), np.count_nonzero(surface.owners)
        text = tr("Land: {land:,} tiles, {share:.0%}", land=land, share=land / len(surface.sphere))
        if 0 < owned < land:
            text = tr("{land}; {count:,} not owned", land=text, count=land - owned)
        self.summary.setText(text)


def _measured(surface: Surface) -> tuple[Surface, list[Measure]]:
    import_module("pyqtgraph")  # Here it does not hold up the window.
    return surface, measures_of(surface)
