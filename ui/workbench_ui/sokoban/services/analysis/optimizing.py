"""The optimiser in the Solutions dock. However it is stopped, what it has found is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError, Parameters, Text, parameter
from workbench.sokoban import Collection, Level, Solution, worker_tasks
from workbench.sokoban.analysis.measures import Measure, length
from workbench.sokoban.analysis.optimizer import PushRange
from workbench.sokoban.analysis.verdict import Activity
from workbench_ui.sokoban.services.analysis.solver_pool import SMALL_SHARE, solver_pool
from workbench_ui.sokoban.services.analysis.wording import ACTIVITIES, size_of
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

_SECONDS = 120.0
_MOST = 100_000_000


@dataclass(frozen=True)
class OptimizerOptions(Parameters):
    metric: str = parameter(
        "pushes",
        Text("Fewest"),
        Text("At a tie the moves decide, or else the pushes"),
        choices={
            "pushes": Text("Pushes"),
            "moves": Text("Moves"),
            "box_lines": Text("Box lines"),
            "box_changes": Text("Box changes"),
        },
    )
    first: int = parameter(
        1, Text("From push"), Text("The moves before this push’s walk stay"), low=1, high=_MOST
    )
    last: int = parameter(
        1, Text("To push"), Text("The moves after this push stay"), low=1, high=_MOST
    )


class Optimizing(QObject):
    changed = Signal()
    said = Signal(object)
    """A `Text` for the status bar."""

    def __init__(self, current: CurrentLevel) -> None:
        super().__init__(current)
        self._current = current
        self.status: Text | None = None
        """What the optimiser is doing, or None unless it is running."""
        self._level, self._given, self._best = Level(), "", ""
        self._metric: Measure = "pushes"
        self._job = Job(self, Text("Optimising"))
        self._job.cancelled.connect(self._finish)

    def solutions_at(self, rows: Sequence[int]) -> list[str]:
        """The solutions in these rows of the level on show, if they can be optimised now."""
        played = (self._current.level.replays[row] for row in rows if not self.status)
        return [each.moves for each in played if each.is_solved]

    def start(self, rows: Sequence[int], metric: Measure, pushes: PushRange | None = None) -> None:
        """Optimise the best of the solutions in `rows`, or a range of the first one's pushes."""
        if not (solutions := self.solutions_at(rows)):
            return
        if not pushes:
            solutions.sort(key=lambda moves: length(moves, metric))
        level = self._level = self._current.level
        self._given, self._metric = solutions[0], metric
        task = partial(worker_tasks.optimize, level.board, solutions, metric, pushes, _SECONDS)
        self._job.start(
            solver_pool().apart(task, 2 * SMALL_SHARE), self._finish, self._fail, self._hear
        )
        self._hear(self._given)

    def stop(self) -> None:
        self._job.cancel()

    def abandon(self) -> None:
        """Stop, and leave the document alone."""
        self.status = None
        self._job.cancel()

    def _hear(self, news: str | Activity) -> None:
        if isinstance(news, str):
            self._best = news
        self.status = Text("Optimising: {size} so far", size=size_of(self._best, self._metric))
        if news is Activity.PREPARING:
            self.status = ACTIVITIES[news]
        self.changed.emit()

    def _fail(self, error: DocumentError) -> None:
        self._finish()
        self.said.emit(Text("Stopped because {why}", why=error.cause))

    def _finish(self, _best: str = "") -> None:
        if self.status is not None:
            self.status = None
            self.said.emit(self._store(self._current.document.committed))
            self.changed.emit()

    def _store(self, state: Collection) -> Text:
        if self._best == self._given:
            return Text("No shorter solution was found")
        at = state.index_of(self._level.id)
        if at is None or state.levels[at].board != self._level.board:
            return Text("The level has changed, so the shorter solution no longer fits")
        if self._best not in state.levels[at].solving_moves:
            pushes, moves = length(self._best)
            title = tr("Optimised {moves}/{pushes}", moves=moves, pushes=pushes)
            level = state.levels[at].with_solution(Solution(self._best, title))
            self._current.document.commit(Text("Optimise solution"), state.with_level(at, level))
        old, new = (size_of(moves, self._metric) for moves in (self._given, self._best))
        return Text("Shortened from {old} to {new}", old=old, new=new)
