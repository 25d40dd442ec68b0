"""One examination of one board, as the interface follows it."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError, Text
from workbench.sokoban import solver
from workbench.sokoban.analysis.verdict import Activity, Stage, Verdict
from workbench.sokoban.board import Board
from workbench_ui.sokoban.panels.analysis.solver_pool import Work, solver_pool
from workbench_ui.sokoban.panels.analysis.verdicts import Verdicts
from workbench_ui.widgets.jobs import Job

_MOST_SAMPLES = 400


class Search(QObject):
    changed = Signal()
    """The board, the verdict or the activity."""
    progressed = Signal()
    ended = Signal()
    """The work ran to its end."""

    def __init__(self, parent: QObject, verdicts: Verdicts, title: Text | None = None) -> None:
        super().__init__(parent)
        self._verdicts = verdicts
        self.board = Board()
        self.verdict = Verdict()
        self.activity: Activity | None = None
        self.samples: list[solver.Progress] = []
        """Of the solver's present run."""
        self._job = Job(self, title)
        self._job.cancelled.connect(self._stopped)

    def show(
        self, board: Board, verdict: Verdict, work: Work[Verdict] | None, doing: Activity
    ) -> None:
        """Drop what was running, and begin `work` if there is any."""
        self.activity = None
        self._job.cancel()
        self.board, self.verdict, self.samples = board, verdict, []
        if work is not None:
            self.activity = doing
            self._job.start(work, self._end, self._fail, self._hear)
        self.changed.emit()

    def stop(self) -> None:
        self._job.cancel()

    def _hear(self, news: Verdict | Activity | solver.Progress) -> None:
        if isinstance(news, solver.Progress):
            if len(self.samples) == _MOST_SAMPLES:
                del self.samples[1 : _MOST_SAMPLES // 2 : 2]
            self.samples.append(news)
            self.progressed.emit()
            return
        if isinstance(news, Verdict):
            self.verdict = news
            self._verdicts.learn(self.board, news)
        else:
            self.activity, self.samples = news, []
        self.changed.emit()

    def _end(self, verdict: Verdict) -> None:
        self.verdict, self.activity = verdict, None
        # Giving up with half a solver says nothing of the level.
        if verdict.stage is not Stage.GAVE_UP or solver_pool().has_portfolio:
            self._verdicts.learn(self.board, verdict)
        self.changed.emit()
        self.ended.emit()

    def _fail(self, error: DocumentError) -> None:
        self._end(self._given_up(Text("Stopped because {why}", why=error.cause)))

    def _stopped(self) -> None:
        if self.activity is not None:
            self.verdict, self.activity = self._given_up(Text("Stopped")), None
            self.changed.emit()

    def _given_up(self, reason: Text) -> Verdict:
        if self.verdict.stage in (Stage.UNKNOWN, Stage.GAVE_UP):
            return replace(self.verdict, stage=Stage.GAVE_UP, reason=reason)
        return self.verdict
