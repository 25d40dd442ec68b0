"""Length and difficulty against level number. The survey runs while this is on show."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout

from workbench.core import Text
from workbench_ui.widgets.basics import ScrollPanel, action_button, label
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor
    from workbench_ui.sokoban.panels.analysis.charts import LevelChart

_REDRAW_MS = 200
_LEVELS_A_MS = 20
"""A long collection takes longer to plot, and so is plotted less often."""


class CollectionPage(ScrollPanel):
    def __init__(self, editor: "SokobanEditor") -> None:
        super().__init__()
        self._editor, self._survey = editor, editor.advisor.survey
        self.charts: list[LevelChart] = []
        self.status = label(role="muted")
        top = QHBoxLayout()
        top.addWidget(self.status, stretch=1)
        top.addWidget(action_button(editor.commands["sokoban.sort"], labelled=True))
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(4)
        self.column.addLayout(top)
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._redraw)
        for signal in (self._survey.changed, editor.advisor.changed, editor.level_changed):
            signal.connect(self._redraw_soon)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.charts:
            self._add_charts()
        self._survey.watch(True)
        self._redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self._delay.stop()
        self._survey.watch(False)

    def _add_charts(self) -> None:
        from workbench_ui.sokoban.panels.analysis.charts import LevelChart

        self.charts = [
            LevelChart(tr("Pushes for each level; a click opens the level"), tr("Pushes")),
            LevelChart(
                tr("Estimated difficulty of each level; a click opens it"), tr("Difficulty")
            ),
        ]
        self.charts[0].item.getAxis("bottom").setStyle(showValues=False)
        for chart in self.charts:
            chart.chosen.connect(self._editor.show_level)
            self.column.addWidget(chart, stretch=1)

    def _redraw_soon(self) -> None:
        if self.isVisible() and not self._delay.isActive():
            self._delay.start(_REDRAW_MS + len(self._editor.collection.levels) // _LEVELS_A_MS)

    def _redraw(self) -> None:
        ratings, count = self._survey.ratings(), len(self._editor.document.committed.levels)
        pushes = {index: float(rating.pushes) for index, rating in ratings.items()}
        difficulties = {index: rating.difficulty for index, rating in ratings.items()}
        for chart, values in zip(self.charts, (pushes, difficulties), strict=True):
            chart.show_values(values, count, self._editor.index)
        text = Text("{rated} of {count} rated", rated=len(ratings), count=count)
        if self._survey.is_running:
            text = Text("Rating… {rated} of {count}", rated=len(ratings), count=count)
        self.status.setText(tr(text))
