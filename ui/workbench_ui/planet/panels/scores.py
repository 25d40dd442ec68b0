"""The plot of a game's scores, with the controls of its replay. Importing it loads pyqtgraph."""

import pyqtgraph
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from workbench_ui.planet.services.game import Playing
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import push_button
from workbench_ui.widgets.plots import Plot
from workbench_ui.widgets.translate import tr


class ScorePlot(QWidget):
    def __init__(self, playing: Playing) -> None:
        super().__init__()
        self._playing = playing
        meaning = tr("The value of each player’s land after each round. The most at the end wins.")
        self.plot = Plot(tr("The players' scores"), meaning, tr("Rounds"), tr("Value"))
        self.plot.item.getAxis("bottom").setStyle(maxTextLevel=0)  # More would run together.
        self.curves: list[pyqtgraph.PlotCurveItem] = []
        self._now = pyqtgraph.InfiniteLine()
        self.plot.item.addItem(self._now)
        self.replay = push_button(tr("Replay"), playing.toggle_replay, "play")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Moment of the game"))
        self.slider.valueChanged.connect(playing.go_to)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.plot, 0, 0, 1, 2)
        grid.addWidget(self.replay, 1, 0)
        grid.addWidget(self.slider, 1, 1)
        playing.changed.connect(self._show)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._playing.stop()
        else:
            super().keyPressEvent(event)

    def _show(self) -> None:
        if (match := self._playing.match) is None:
            return
        seats, players = len(match.players), match.surface.tables.by_id("players")
        while len(self.curves) < seats:
            self.curves.append(pyqtgraph.PlotCurveItem(antialias=True))
            self.plot.item.addItem(self.curves[-1])
        scores = {moment.turn / seats: moment.scores for moment in match.record}
        for seat, curve in enumerate(self.curves):
            curve.setVisible(seat < seats)
            if seat < seats:
                pen = pyqtgraph.mkPen(players[match.players[seat]].color, width=2)
                curve.setData(list(scores), [each[seat] for each in scores.values()], pen=pen)
        self.plot.item.setXRange(0, match.surface.parameters.rounds)
        self._now.setPen(theme.color("muted"))
        self._now.setValue(match.now.turn / seats)
        self.replay.setIcon(theme.icon("pause" if self._playing.is_replaying else "play"))
        self.replay.setEnabled(len(match.record) > 1)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(len(match.record) - 1)
            self.slider.setValue(match.at)
