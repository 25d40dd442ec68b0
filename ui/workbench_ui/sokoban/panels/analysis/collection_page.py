"""Length and difficulty against level number. The survey runs while this is on show."""

from functools import partial
from typing import Any, NamedTuple

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout

from workbench.core import Progress, Text
from workbench.sokoban import Collection, lurd
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.refresh import Refresh
from workbench_ui.sokoban.services.analysis.survey import Survey
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.widgets.basics import ScrollPanel, action_button, explain, label
from workbench_ui.widgets.translate import tr


class _Figures(NamedTuple):
    """The figures of the levels that have been rated, by index."""

    pushes: dict[int, float]
    difficulties: dict[int, float]


class CollectionPage(ScrollPanel):
    def __init__(self, current: CurrentLevel, survey: Survey, commands: ActionSet) -> None:
        super().__init__()
        self._current, self._survey = current, survey
        self.charts: list[Any] = []
        self.status = label(role="muted")
        explain(self.status, tr("A level is rated once the solver has found a solution"))
        top = QHBoxLayout()
        top.addWidget(self.status, stretch=1)
        top.addWidget(action_button(commands["sokoban.pack_table"], labelled=True))
        top.addWidget(action_button(commands["sokoban.sort"]))
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(4)
        self.column.addLayout(top)
        self._refresh = Refresh(self, self._redraw)
        for signal in (survey.changed, current.changed):
            signal.connect(self._request)
        survey.verdicts.changed.connect(self._follow_verdicts)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.charts:
            self._add_charts()
        self._survey.watch(True)
        self._request()

    def hideEvent(self, event: QHideEvent) -> None:
        self._survey.watch(False)

    def _add_charts(self) -> None:
        from workbench_ui.sokoban.panels.analysis.charts import LevelChart

        pushes = tr(
            "The pushes of each level’s best known solution, in the pack’s order. Click a dot to"
            " open its level."
        )
        difficulty = tr(
            "The estimated percentage of plays that fail, in the pack’s order. A line that rises"
            " evenly eases players in. Click a dot to open its level."
        )
        self.charts = [
            LevelChart(tr("Pushes for each level"), pushes, tr("Pushes")),
            LevelChart(tr("Difficulty of each level"), difficulty, tr("Difficulty")),
        ]
        self.charts[0].item.getAxis("bottom").setStyle(showValues=False)
        for chart in self.charts:
            chart.chosen.connect(self._current.show)
            self.column.addWidget(chart, stretch=1)

    def _follow_verdicts(self) -> None:
        """Plot again unless a plot is under way: verdicts may come faster than that."""
        if not self._refresh.busy:
            self._request()

    def _request(self) -> None:
        self._refresh.request(partial(self._figures, self._current.document.committed))

    def _figures(self, pack: Collection, progress: Progress) -> _Figures:
        figures = _Figures({}, {})
        for index, level in enumerate(pack.levels):
            progress.report()
            verdict = self._survey.verdicts.of(level)
            if verdict.difficulty is not None:
                figures.pushes[index] = lurd.count_pushes(verdict.moves)
                figures.difficulties[index] = verdict.difficulty
        return figures

    def _redraw(self, figures: _Figures) -> None:
        rated, count = len(figures.pushes), len(self._current.collection.levels)
        for chart, values in zip(self.charts, figures, strict=True):
            chart.show_values(values, count, self._current.index)
        text = Text("{rated} of {count} rated", rated=rated, count=count)
        if self._survey.running:
            text = Text("Rating… {rated} of {count}", rated=rated, count=count)
        self.status.setText(tr(text))
