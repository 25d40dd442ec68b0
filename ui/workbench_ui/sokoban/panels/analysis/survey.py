"""The length and the difficulty of every level of a collection, worked out in the background."""

from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from workbench.core import Progress, Text
from workbench.core.workers import WorkerLostError
from workbench.sokoban.analysis.measures import difficulty, length
from workbench.sokoban.analysis.verdict import Stage, Verdict
from workbench.sokoban.analysis.worker_tasks import survey_level
from workbench.sokoban.board import Board
from workbench.sokoban.model import Collection, Level
from workbench_ui.editor.document import Document
from workbench_ui.sokoban.panels.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.panels.analysis.verdicts import Verdicts
from workbench_ui.widgets.jobs import Job

_SECONDS_FOR_A_LEVEL = 2.0


class Rating(NamedTuple):
    moves: str
    pushes: int
    difficulty: float


class Survey(QObject):
    """Runs only while it is wanted: the plots are on show, or a sort is waiting for it."""

    changed = Signal()
    sorted = Signal(int)
    """With the number of levels that have no rating."""

    def __init__(self, parent: QObject, document: Document[Collection], verdicts: Verdicts) -> None:
        super().__init__(parent)
        self._document, self._verdicts = document, verdicts
        self._ratings: WeakKeyDictionary[Board, Rating] = WeakKeyDictionary()
        self._is_watched = self._will_sort = self.is_running = False
        self._job = Job(self, Text("Rating levels"), awaited=False)
        self._job.cancelled.connect(self._cancelled)
        document.stepped.connect(self._resume)
        solver_pool().changed.connect(self._resume)

    def watch(self, is_watched: bool) -> None:
        self._is_watched = is_watched
        self._resume()

    def sort(self) -> None:
        """As soon as every level has been looked at."""
        self._will_sort = True
        self._resume()

    def close(self) -> None:
        self._will_sort = False
        self.watch(False)

    def ratings(self) -> dict[int, Rating]:
        """By index, of the levels that have been looked at and have a solution."""
        levels = enumerate(self._document.committed.levels)
        return {index: rating for index, level in levels if (rating := self._rating(level))}

    def _rating(self, level: Level) -> Rating | None:
        board = level.board
        if not self._verdicts.has_looked_at(board) or not (moves := self._verdicts.of(level).moves):
            return None
        if board not in self._ratings or self._ratings[board].moves != moves:
            self._ratings[board] = Rating(moves, length(moves)[0], difficulty(board, moves))
        return self._ratings[board]

    def _resume(self) -> None:
        is_wanted = self._is_watched or self._will_sort
        levels = self._document.committed.levels if is_wanted else ()
        pending = [each for each in levels if not self._verdicts.has_looked_at(each.board)]
        self.is_running = bool(pending)
        if pending:
            solver_pool().prepare()
            self._job.start(partial(_survey, pending), self._finish, on_news=self._learn)
        else:
            self._job.cancel()
            self._sort_if_asked()
        self.changed.emit()

    def _sort_if_asked(self) -> None:
        """Levels without a known solution go last, in the order that they have."""
        if self._will_sort:
            self._will_sort = False
            ratings, count = self.ratings(), len(self._document.committed.levels)
            order = sorted(ratings, key=lambda at: (ratings[at].difficulty, ratings[at].pushes))
            order += [index for index in range(count) if index not in ratings]
            self._document.edit(Text("Sort by difficulty"), lambda state: state.reordered(order))
            self.sorted.emit(count - len(ratings))

    def _learn(self, news: tuple[Board, Verdict]) -> None:
        self._verdicts.learn(*news)
        self.changed.emit()

    def _finish(self, _nothing: None) -> None:
        self._resume()

    def _cancelled(self) -> None:
        if self.is_running:
            self._will_sort = self.is_running = False
            self.changed.emit()


def _survey(levels: list[Level], progress: Progress) -> None:
    for done, level in enumerate(levels):
        progress.report(done / len(levels))
        task = partial(survey_level, level.board, level.solving_moves, _SECONDS_FOR_A_LEVEL)
        try:
            verdict = solver_pool().in_background(task)(progress)
        except WorkerLostError as error:
            verdict = Verdict(Stage.GAVE_UP, reason=error.cause)
        progress.tell((level.board, verdict))
