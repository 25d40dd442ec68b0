"""Asking for variants of the level on show, and taking one."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError, Text
from workbench.sokoban import Board, Level, Solution, edits, worker_tasks
from workbench.sokoban.analysis.suggestions.suggestion import Constraints, Request, Suggestion
from workbench.sokoban.analysis.verdict import Activity
from workbench.sokoban.rules import replay
from workbench_ui.sokoban.services.analysis.locks import Locks
from workbench_ui.sokoban.services.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.services.analysis.verdicts import Verdicts
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.translate import tr

KEEP_SYMMETRY = "sokoban.keep_symmetry"
_SECONDS = 10.0
_STEPS: dict[Request, Text] = {
    "harder": Text("Make harder"),
    "easier": Text("Make easier"),
    "solvable": Text("Make solvable"),
    "intended": Text("Fix the bypass"),
    "tighter": Text("Tighten"),
    "start": Text("Take the hardest start"),
}


class Suggesting(QObject):
    changed = Signal()
    previewing = Signal(object)
    """The `Board` of the offer that the pointer rests on, or None."""
    said = Signal(object)
    """A `Text` for the status bar."""

    def __init__(
        self, current: CurrentLevel, verdicts: Verdicts, locks: Locks, settings: Settings
    ) -> None:
        super().__init__(current)
        self._current, self._verdicts = current, verdicts
        self._locks, self._settings = locks, settings
        self.request: Request | None = None
        """What was asked for, or None while the gallery is put away."""
        self.original = Level()
        self.offers: tuple[Suggestion, ...] = ()
        self.previewed: Suggestion | None = None
        self.constraints = Constraints()
        self.is_searching = False
        self.failure: Text | None = None
        self._taken: set[Board] = set()
        self._job = Job(self)
        current.switched.connect(self.close)
        current.document.stepped.connect(self._follow_edit)
        locks.changed.connect(self._search_again)
        settings.changed.connect(self._setting_changed)

    @property
    def original_difficulty(self) -> float | None:
        return self._verdicts.of(self.original).difficulty

    @property
    def is_big(self) -> bool:
        """Whether the level is too big to simulate, so that a search tries few changes."""
        rating = self._verdicts.of(self.original).rating
        return rating is not None and rating.is_rough

    @property
    def is_stale(self) -> bool:
        """Whether the level was edited by hand, so that taking an offer would undo that edit."""
        level, original = self._current.level, self.original
        if level.board in self._taken:
            return False
        return (level.board, level.intents) != (original.board, original.intents)

    def ask(self, request: Request, target: float | None = None) -> None:
        self.preview(None)
        self.request, self.original = request, self._current.level
        self.offers, self.failure, self.is_searching = (), None, True
        self._taken.clear()
        locks, keeps_symmetry = self._locks, self._settings.get(KEEP_SYMMETRY, False)
        constraints = self.constraints = Constraints(
            locks.cells, keeps_symmetry, self.original.intents, target, locks.area
        )
        board, known = self.original.board, self._verdicts.of(self.original).moves
        task = partial(worker_tasks.suggest, board, known, request, constraints, _SECONDS)
        self._job.start(solver_pool().in_background(task), self._end, self._fail, self._hear)
        self.changed.emit()

    def keep_going(self) -> None:
        """Search again from the level as it is now. A start or a repair is then made harder."""
        if self.request:
            is_taken = self._current.level.board in self._taken
            is_done = is_taken and self.request in ("solvable", "intended", "start")
            self.ask("harder" if is_done else self.request, self.constraints.target)

    def preview(self, suggestion: Suggestion | None) -> None:
        """Show an offer on the board, or with None the level again."""
        suggestion = None if self.is_stale else suggestion
        if suggestion is not self.previewed:
            self.previewed = suggestion
            self.previewing.emit(suggestion.board if suggestion else None)

    def take(self, suggestion: Suggestion) -> None:
        if self.request is None or self.is_stale:
            return
        board = edits.trimmed(suggestion.board) if self.request == "tighter" else suggestion.board
        self._taken.add(board)
        self._stop()
        count = len(self._current.level.solving_moves)
        self._current.edit(_STEPS[self.request], partial(with_new_board, board, suggestion.moves))
        if count and suggestion.moves not in self.original.solving_moves:
            self.said.emit(Text("The level’s stored solutions now fit the new board"))

    def close(self) -> None:
        self.request, self.offers = None, ()
        self._stop()

    def _stop(self) -> None:
        self.preview(None)
        self._job.cancel()
        self._end(None)

    def _hear(self, news: tuple[Suggestion, ...] | Activity) -> None:
        if not isinstance(news, Activity):
            self.offers = news
            self.changed.emit()

    def _end(self, _nothing: None) -> None:
        self.is_searching = False
        self.changed.emit()

    def _fail(self, error: DocumentError) -> None:
        self.failure = error.cause
        self._end(None)

    def _follow_edit(self) -> None:
        if self.request and self.is_stale:
            self._stop()
        elif self.request:
            self.changed.emit()

    def _search_again(self) -> None:
        if self.request:
            self.keep_going()

    def _setting_changed(self, key: str) -> None:
        if key == KEEP_SYMMETRY:
            self._search_again()


def with_new_board(board: Board, moves: str, level: Level) -> Level:
    """Give a level a new board. Stored solutions that it breaks give way to `moves`."""
    kept = tuple(
        solution
        for solution, played in zip(level.solutions, level.replays, strict=True)
        if not played.is_solved or replay(board, solution.moves).is_solved
    )
    new = replace(level.with_board(board), solutions=kept)
    is_needed = len(kept) < len(level.solutions) and not new.solving_moves
    return new.with_solution(Solution(moves, tr("Solution"))) if is_needed else new
