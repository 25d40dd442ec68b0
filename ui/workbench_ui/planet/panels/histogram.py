"""The plot of heights, with the sea level as a line to drag. Importing it loads pyqtgraph."""

from dataclasses import replace

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from workbench.core import Text
from workbench.planet.colors import height_colors
from workbench.planet.generation import with_parameters
from workbench.planet.model import Planet
from workbench.planet.surface import Surface
from workbench.planet.world.terrain import PEAK
from workbench_ui.editor.document import Document
from workbench_ui.planet.render.labels import qcolor
from workbench_ui.widgets import theme
from workbench_ui.widgets.plots import Plot
from workbench_ui.widgets.translate import tr

_BARS = 25


class Histogram(Plot):
    def __init__(self, document: Document[Planet]) -> None:
        meaning = tr("How many tiles lie at each height. Drag the line to change the sea level.")
        super().__init__(tr("Tiles at each height"), meaning, tr("Height"))
        self._document = document
        middles = (np.arange(_BARS) + 0.5) / _BARS
        self.bars = pyqtgraph.BarGraphItem(x=middles, height=np.zeros(_BARS), width=1 / _BARS)
        self.line = pyqtgraph.InfiniteLine(movable=True, bounds=(0, 1))
        self.line.addMarker("<|>", 0.5, 12)
        self.line.setCursor(Qt.CursorShape.SizeHorCursor)
        self._caption = pyqtgraph.InfLineLabel(self.line, tr("Sea level"), position=0.93)
        self._caption.anchors = [(0, 0.5), (1, 0.5)]
        self.item.addItem(self.bars)
        self.item.addItem(self.line)
        self.item.setXRange(0, 1, padding=0.03)
        self.line.sigDragged.connect(lambda: self._set_level(None))
        self.line.sigPositionChangeFinished.connect(self._dropped)
        self.view.keyPressEvent = self._key_pressed

    def show_surface(self, surface: Surface) -> None:
        starts = np.arange(_BARS) * (PEAK // _BARS)
        counts = np.add.reduceat(np.bincount(surface.heights, minlength=PEAK + 1), starts)
        colors = height_colors(surface.parameters)[starts + PEAK // _BARS // 2]
        self.bars.setOpts(height=counts, brushes=list(map(qcolor, colors)), pen=theme.color("line"))
        self.item.setYRange(0, 1.2 * counts.max(), padding=0)
        self.line.setPen(theme.color("accent"), width=2)
        self.line.setHoverPen(theme.color("accent"), width=4)
        self._caption.setColor(theme.color("accent"))
        if not self.line.moving:
            self.line.setValue(surface.parameters.sea_level)

    def _key_pressed(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() == Qt.Key.Key_Escape and self.line.moving)
        if event.isAccepted():
            self.line.moving = False
            self._document.cancel_preview()
            self.line.setValue(self._document.committed.parameters.sea_level)

    def _dropped(self) -> None:
        self.line.setValue(round(self.line.value(), 2))
        self._set_level(Text("Change {name}", name=Text("Sea level")))

    def _set_level(self, step: Text | None) -> None:
        level = round(self.line.value(), 2)
        self._document.edit(
            step,
            lambda planet: with_parameters(planet, replace(planet.parameters, sea_level=level)),
            supersedes=True,
        )
