"""The worker processes that all Sokoban tabs share, and the compiling of their kernels."""

from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from functools import cache, partial
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Signal

from workbench.core import Progress, Text
from workbench.core.workers import Link, MemoryBudget, Worker, WorkerLostError
from workbench.sokoban import worker_tasks
from workbench.sokoban.analysis import batch
from workbench.sokoban.analysis.verdict_search import Effort, Kernels
from workbench.sokoban.solver import Mode
from workbench_ui.widgets.jobs import Job

Result = TypeVar("Result")
Task = Callable[[Link], Result]
Work = Callable[[Progress], Result]

SMALL_SHARE = 256 << 20
LARGE_SHARE = 1280 << 20
_ALL_MEMORY = 2 << 30
_FEW_TASKS = 8
"""The most tasks that are done sooner than more processes could be started."""


class SolverPool(QObject):
    """The worker processes of all tabs.

    None starts until it is needed, and all end when the last member leaves.

    On a first launch the live worker compiles the quickest kernels while a stand-in answers small
    levels in plain Python. The background worker then compiles the rest.
    """

    changed = Signal()
    """Announces that the pool can do more than before, or has found that it must compile."""

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        # The live analysis has its share set aside, so that it never waits for another job.
        self._reserve = MemoryBudget(SMALL_SHARE)
        self._budget = MemoryBudget(_ALL_MEMORY - SMALL_SHARE)
        self._members = 0
        self._preparation = Job(self, awaited=False)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._live = Worker(self._reserve)
        self._background = Worker(self._budget, background=True)
        self._stand_in = Worker(self._reserve)
        self._has_begun = self.is_compiling = self.can_prove = self.has_portfolio = False

    def join(self) -> None:
        self._members += 1

    def leave(self) -> None:
        self._members -= 1
        if not self._members:
            self._preparation.cancel()
            for worker in (self._live, self._background, self._stand_in):
                worker.close()
            self._start_afresh()

    @property
    def can_answer(self) -> bool:
        return self.can_prove or self.is_compiling

    def effort(self, seconds: float) -> Effort:
        """The effort for work on a shared worker, which must not be held up by compiling."""
        compiled = Kernels.OPTIMAL if self.can_prove else Kernels.NONE
        return Effort(seconds, kernels=Kernels.ALL if self.has_portfolio else compiled)

    def prepare(self) -> None:
        """Have the kernels loaded or compiled, unless that is done or under way."""
        if not (self.has_portfolio or (self._has_begun and self._preparation.busy)):
            self._has_begun = True
            self._load_next()

    def at_once(self, task: Task[Result]) -> Work[Result]:
        """Work for a `Job`, on the warm worker. What the task reports becomes the job's news."""
        return work_on(self._live if self.can_prove else self._stand_in, task)

    def in_background(self, task: Task[Result]) -> Work[Result]:
        return work_on(self._background, task)

    def for_each(
        self, tasks: Mapping[int, Task[Result]], lost: Callable[[Text], Result], progress: Progress
    ) -> Generator[tuple[int, Result], None, None]:
        """Yield, on a job's thread, each task's key and result as it ends.

        Many tasks get all cores.
        """
        if len(tasks) > _FEW_TASKS:
            cores, prepare = batch.usable_cores(), partial(worker_tasks.prepare, "fast")
            with self._budget.lease(LARGE_SHARE, progress) as memory:
                yield from batch.run_on_levels(tasks, prepare, cores, memory, lost, waiter=progress)
            return
        for key, task in tasks.items():
            try:
                yield key, self._background.run(task, SMALL_SHARE, progress)
            except WorkerLostError as error:
                yield key, lost(error.cause)

    def hire(self) -> Worker:
        """A worker of the caller's own, to close when it has done."""
        return Worker(self._budget)

    def apart(self, task: Task[Result], memory: int = SMALL_SHARE) -> Work[Result]:
        """Work for a `Job`, on a worker that ends with it and so gives its memory back."""

        def work(progress: Progress) -> Result:
            with closing(self.hire()) as worker:
                return work_on(worker, task, memory)(progress)

        return work

    def _load_next(self) -> None:
        mode: Mode = "fast" if self.can_prove else "pushes"
        worker = self._background if self.can_prove else self._live
        work = work_on(worker, partial(worker_tasks.prepare, mode), 0)
        # After a failure, each job that follows meets the cause and shows it.
        self._preparation.start(work, self._loaded, self._loaded, self._began_compiling)

    def _began_compiling(self, _news: object) -> None:
        if not self.is_compiling:
            self.is_compiling = True
            self.changed.emit()

    def _loaded(self, _outcome: object) -> None:
        if self.can_prove:
            self.has_portfolio, self.is_compiling = True, False
        else:
            self.can_prove = True
            self._load_next()
        self.changed.emit()
        self._stand_in.close()


@cache
def solver_pool() -> SolverPool:
    return SolverPool()


def work_on(worker: Worker, task: Task[Result], memory: int = SMALL_SHARE) -> Work[Result]:
    return lambda progress: worker.run(task, memory, progress, progress.tell)
