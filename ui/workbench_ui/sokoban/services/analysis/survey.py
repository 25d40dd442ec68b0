"""Work on every level of a pack, in the background: rating, solving and optimising."""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal

from workbench.core import Progress, Text, counted
from workbench.sokoban import Board, Collection, Level, lurd, worker_tasks
from workbench.sokoban.analysis.batch import with_solution
from workbench.sokoban.analysis.verdict import Finding, Verdict, given_up
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.play.scores import Scores
from workbench_ui.editor.document import Document
from workbench_ui.sokoban.services.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.services.analysis.verdicts import Verdicts, with_own_win
from workbench_ui.widgets.jobs import Job


@dataclass(frozen=True)
class Pass:
    """One kind of work on all levels."""

    title: Text
    task: Callable[..., Verdict]
    seconds: float
    """The time for each level."""
    is_needed: Callable[[Verdict], bool]
    step: Text | None = None
    """The name of the undo step that stores the solutions in the pack, if they are stored."""


RATE = Pass(
    Text("Rating levels"),
    worker_tasks.rate,
    2,
    lambda known: not (known.rating or known.is_final or known.is_unsolvable),
)
SOLVE = Pass(
    Text("Solving levels"),
    worker_tasks.solve,
    10,
    lambda known: not (known.moves or known.is_final or known.is_unsolvable),
    Text("Solve all"),
)
OPTIMIZE = Pass(
    Text("Optimising levels"),
    worker_tasks.perfect,
    10,
    lambda known: not (known.is_final or known.is_unsolvable),
    Text("Optimise all"),
)


class Survey(QObject):
    """Work on all levels, one pass at a time. However a pass ends, what it has found is kept."""

    changed = Signal()
    said = Signal(object)
    """A `Text` for the status bar."""

    def __init__(self, parent: QObject, document: Document[Collection], verdicts: Verdicts) -> None:
        super().__init__(parent)
        self._document, self.verdicts = document, verdicts
        self._tried_to_rate: WeakSet[Board] = WeakSet()
        self._is_watched = self._will_sort = False
        self.running: Pass | None = None
        self._job = Job(self, awaited=False)
        self._job.cancelled.connect(self._stopped)
        document.stepped.connect(self._rate_if_watched)

    @property
    def fraction(self) -> float:
        return self._job.fraction or 0.0

    def watch(self, is_watched: bool) -> None:
        """Start or stop rating each level as it comes or changes."""
        self._is_watched = is_watched
        self._rate_if_watched()

    def start(self, work: Pass) -> None:
        self.stop()
        if work is RATE:
            self._tried_to_rate.clear()
        self._begin(work)

    def sort(self) -> None:
        """Sort the levels by difficulty, as soon as all have been rated."""
        self.start(RATE)
        self._will_sort = True

    def stop(self) -> None:
        self._job.cancel()

    def close(self) -> None:
        self.running, self._is_watched = None, False
        self.stop()

    def _rate_if_watched(self) -> None:
        if self._is_watched and not self.running:
            self._begin(RATE)

    def _begin(self, work: Pass) -> None:
        self.running, self._job.title = work, work.title
        tried = set(self._tried_to_rate) if work is RATE else set()
        levels = self._document.committed
        run = partial(_run, work, levels, self.verdicts.of, tried)
        self._job.start(run, partial(self._finish, levels), on_news=self._learn)
        self.changed.emit()

    def _learn(self, news: tuple[Board, Verdict]) -> None:
        if self.running is RATE:
            self._tried_to_rate.add(news[0])
        self.verdicts.learn(*news)

    def _finish(self, surveyed: Collection, _nothing: None) -> None:
        if self._will_sort and surveyed is not self._document.committed:
            self._begin(RATE)
            return
        if self._will_sort:
            self._sort()
        self._stopped()
        if surveyed is not self._document.committed:
            self._rate_if_watched()

    def _stopped(self) -> None:
        work, self.running, self._will_sort = self.running, None, False
        if work and work.step:
            self._store(work.step)
        self.changed.emit()

    def _store(self, step: Text) -> None:
        best = self._with_best_solution
        added = sum(best(level) is not level for level in self._document.committed.levels)
        if added:
            self._document.edit(
                step, lambda pack: replace(pack, levels=tuple(map(best, pack.levels)))
            )
        self.said.emit(counted(added, "Stored {count} solution", "Stored {count} solutions"))

    def _with_best_solution(self, level: Level) -> Level:
        known = self.verdicts.of(level)
        return with_solution(
            level, known.moves, "pushes" if known.finding is Finding.PROVED else None
        )

    def _sort(self) -> None:
        levels = self._document.committed.levels
        unrated = sum(self.verdicts.of(level).difficulty is None for level in levels)
        self._document.edit(Text("Sort by difficulty"), self._sorted)
        last = counted(
            unrated,
            "Sorted by difficulty; {count} level without a known solution is last",
            "Sorted by difficulty; {count} levels without a known solution are last",
        )
        self.said.emit(last if unrated else Text("Sorted by difficulty"))

    def _sorted(self, pack: Collection) -> Collection:
        """Sort a pack. Levels without a known solution go last, in the order that they have."""

        def rank(index: int) -> tuple[float, int]:
            known = self.verdicts.of(pack.levels[index])
            if known.difficulty is None:
                return math.inf, 0
            return known.difficulty, lurd.count_pushes(known.moves)

        return pack.reordered(sorted(range(len(pack.levels)), key=rank))


def _run(
    work: Pass,
    pack: Collection,
    verdict_of: Callable[[Level], Verdict],
    skipped: set[Board],
    progress: Progress,
) -> None:
    tasks = {}
    with closing(GameDatabase()) as database:
        scores = Scores(database)
        for index, level in enumerate(pack.levels):
            progress.report()
            if level.board not in skipped and work.is_needed(known := verdict_of(level)):
                known = with_own_win(known, scores, level.board)
                tasks[index] = partial(work.task, level.board, known, seconds=work.seconds)
    with closing(solver_pool().for_each(tasks, given_up, progress)) as answers:
        for done, (index, verdict) in enumerate(answers, 1):
            progress.tell((pack.levels[index].board, verdict))
            progress.report(done / len(tasks))
