"""One examination of one level, as the interface follows it."""

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError, Text
from workbench.sokoban import Level, solver
from workbench.sokoban.analysis.measures import Metric
from workbench.sokoban.analysis.verdict import Activity, Verdict, given_up
from workbench_ui.sokoban.services.analysis.solver_pool import Work
from workbench_ui.sokoban.services.analysis.verdicts import Verdicts
from workbench_ui.widgets.jobs import Job

_MOST_SAMPLES = 400


class Search(QObject):
    changed = Signal()
    """The level, the verdict or the activity."""
    progressed = Signal()
    ended = Signal()
    """The work ran to its end."""

    def __init__(self, parent: QObject, verdicts: Verdicts, title: Text | None = None) -> None:
        super().__init__(parent)
        self._verdicts = verdicts
        self.level = Level()
        self.metric: Metric = "pushes"
        self.activity: Activity | None = None
        self.samples: list[solver.SearchProgress] = []
        """The progress of the solver's present run."""
        self._job = Job(self, title)
        self._job.cancelled.connect(self._stopped)

    @property
    def verdict(self) -> Verdict:
        return self._verdicts.of(self.level, self.metric)

    def show(self, level: Level, work: Work[Verdict] | None, doing: Activity) -> None:
        """Drop what was running, and begin `work` if there is any."""
        self.activity = None
        self._job.cancel()
        self.level, self.samples = level, []
        if work is not None:
            self.activity = doing
            self._job.start(work, self._end, self._fail, self._hear)
        self.changed.emit()

    def stop(self) -> None:
        self._job.cancel()

    def _hear(self, news: Verdict | Activity | solver.SearchProgress) -> None:
        if isinstance(news, solver.SearchProgress):
            if len(self.samples) == _MOST_SAMPLES:
                del self.samples[1 : _MOST_SAMPLES // 2 : 2]
            self.samples.append(news)
            self.progressed.emit()
        elif isinstance(news, Verdict):
            self._learn(news)
        else:
            self.activity, self.samples = news, []
            self.changed.emit()

    def _learn(self, verdict: Verdict) -> None:
        self._verdicts.learn(self.level.board, verdict)
        self.changed.emit()

    def _end(self, verdict: Verdict) -> None:
        self.activity = None
        self._learn(verdict)
        self.ended.emit()

    def _fail(self, error: DocumentError) -> None:
        self._end(given_up(Text("Stopped because {why}", why=error.cause)))

    def _stopped(self) -> None:
        if self.activity is not None:
            self.activity = None
            self._learn(given_up(Text("Stopped")))
