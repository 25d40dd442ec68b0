"""The Analysis dock: how the heights are spread, and who holds how much land."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QSize, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel

from workbench.core import counted
from workbench.planet.colors import PLAYER_COLORS
from workbench.planet.model import PLAYERS
from workbench_ui.planet.swatches import player_title, swatch
from workbench_ui.widgets.basics import ScrollPanel, action_button, label
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.planet.editor import PlanetEditor
    from workbench_ui.planet.histogram import Histogram

_PAUSE_MS = 80


class AnalysisPanel(ScrollPanel):
    def __init__(self, editor: "PlanetEditor") -> None:
        super().__init__()
        self._editor = editor
        self.histogram: Histogram | None = None
        self.summary = label()
        self.holdings = {player: label() for player in (*range(1, PLAYERS + 1), 0)}
        self._chips = {player: QLabel() for player in self.holdings}
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(5)
        for player, chip in self._chips.items():
            icon = swatch(PLAYER_COLORS[player], str(player or ""))
            chip.setPixmap(icon.pixmap(QSize(20, 20), self.devicePixelRatioF()))
            chip.setAccessibleName(tr(player_title(player)))
            chip.setToolTip(chip.accessibleName())
            row, pair = divmod(player - 1 if player else PLAYERS, 2)
            grid.addWidget(chip, row, 2 * pair)
            grid.addWidget(self.holdings[player], row, 2 * pair + 1)
            grid.setColumnStretch(2 * pair + 1, 1)
            chip.hide()
        self.column.addWidget(self.summary)
        self.column.addLayout(grid)
        self.column.addWidget(action_button(editor.commands["planet.divide"], labelled=True))
        # A brush changes the scene far more often than it is worth counting a million tiles.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._refresh)
        editor.scene_changed.connect(self._outdate)

    @property
    def is_outdated(self) -> bool:
        return self._pause.isActive()

    def showEvent(self, event: QShowEvent) -> None:
        self._outdate()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._outdate()

    def _outdate(self) -> None:
        if self.isVisible() and not self._pause.isActive():
            self._pause.start()

    def _refresh(self) -> None:
        if (scene := self._editor.stage.scene) is None:
            return
        if self.histogram is None:
            from workbench_ui.planet.histogram import Histogram

            self.histogram = Histogram(self._editor.document)
            self.column.insertWidget(0, self.histogram, stretch=1)
            self.histogram.show()
            self._pause.start()  # Its axes find their sizes only once events have been handled.
        self.histogram.show_surface(scene.surface)
        land, held = np.count_nonzero(scene.surface.terraces), scene.surface.holdings()
        share = land / len(scene.looks)
        self.summary.setText(tr("Land: {land:,} tiles, {share:.0%}", land=land, share=share))
        if held and (unowned := int(land) - sum(held.values())):
            held[0] = unowned
        for player, text in self.holdings.items():
            text.setText(tr(counted(held.get(player, 0), "{count:,} tile", "{count:,} tiles")))
            text.setVisible(player in held)
            self._chips[player].setVisible(player in held)
