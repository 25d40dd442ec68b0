"""The search for a verdict, in stages: a solution, its difficulty, a shorter one, a proof."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from workbench.core import Text, counted
from workbench.core.workers import Link
from workbench.sokoban import solver
from workbench.sokoban.analysis import optimizer
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.verdict import Activity, Finding, Verdict
from workbench.sokoban.board import Board
from workbench.sokoban.solver.warehouse import read_warehouse

_GLANCE_SECONDS = 0.25
"""Most small levels are proved in this time, and then need no other stage."""
_POLISH_SECONDS = 0.3
_EXPLAINING_SECONDS = 1.5
_MOST_SECONDS_BEFORE_A_PROOF = 10


class Kernels(IntEnum):
    """The kernels that a search may use, in the order in which they are compiled."""

    NONE = auto()
    OPTIMAL = auto()
    """The optimal searches, the optimiser and the difficulty."""
    ALL = auto()


@dataclass(frozen=True)
class Effort:
    seconds: float
    proves: bool = True
    kernels: Kernels = Kernels.ALL
    cores: int = 1


class Inquiry:
    """Searches that share a clock, which stands still while kernels load."""

    def __init__(self, effort: Effort, link: Link) -> None:
        self.effort, self.link = effort, link
        self.clock = SearchClock(effort.seconds, link.cancel)
        self._activity = Activity.SEARCHING

    def begin(self, activity: Activity) -> None:
        self._activity = activity
        self.link.report(activity)

    def solve(self, board: Board, mode: solver.Mode, seconds: float) -> solver.Result:
        if self.effort.kernels is Kernels.NONE:
            seconds = min(seconds, self.clock.left)
            return solver.solve_small(board.rows, mode, time_limit=seconds, cancel=self.link.cancel)
        if mode == "fast" and self.effort.kernels is not Kernels.ALL:
            mode = "pushes"
        self.load(lambda: solver.warm_up(mode))
        return solver.solve(
            board.rows,
            mode,
            time_limit=min(seconds, self.clock.left),
            memory_limit=self.link.memory_limit,
            cancel=self.link.cancel,
            on_progress=self.link.report,
            cores=self.effort.cores,
        )

    def load(self, warm_up: Callable[[], object]) -> None:
        started = time.monotonic()
        if load_kernels(warm_up, self.link):
            self.begin(self._activity)
        self.clock.extend(time.monotonic() - started)


def load_kernels(warm_up: Callable[[], object], link: Link) -> bool:
    """Run `warm_up`. If it has to compile, report PREPARING and return True."""
    from workbench.core.jit.compiler import on_compiling

    has_compiled = False

    def tell() -> None:
        nonlocal has_compiled
        has_compiled = True
        link.report(Activity.PREPARING)

    with on_compiling(tell):
        warm_up()
    return has_compiled


def examine(board: Board, known: Verdict, effort: Effort, link: Link) -> Verdict:
    """Add to `known`. Reports each `Activity`, each better `Verdict` and the solver's progress."""
    return _Examination(board, known, effort, link).run()


class _Examination(Inquiry):
    def __init__(self, board: Board, known: Verdict, effort: Effort, link: Link) -> None:
        super().__init__(effort, link)
        self._board = board
        self._verdict = Verdict(metric=known.metric) if known.finding is Finding.GAVE_UP else known

    def run(self) -> Verdict:
        metric = self._verdict.metric
        self._search(metric, min(_GLANCE_SECONDS, self.effort.seconds / 4))
        if not self._verdict.moves:
            self._search("fast", self.clock.left)
        if self.effort.kernels is Kernels.NONE:
            return self._verdict
        if self._verdict.moves and not self._verdict.rating:
            self._rate()
        if self._verdict.moves and self._is_open and self.effort.proves:
            self._shorten(min(self.clock.left / 3, _MOST_SECONDS_BEFORE_A_PROOF))
            self._search(metric, self.clock.left)
        if self._verdict.moves and self._is_open and self.clock.left:
            self._shorten(self.clock.left)
        if self._verdict.finding is Finding.PROVED:
            self._shorten(_POLISH_SECONDS)
        elif self._verdict.finding is Finding.UNSOLVABLE:
            self._explain()
        return replace(self._verdict, is_final=not (self._is_open or self.link.cancelled))

    @property
    def _is_open(self) -> bool:
        return self._verdict.finding not in (Finding.PROVED, Finding.UNSOLVABLE, Finding.INVALID)

    def _learn(self, verdict: Verdict) -> None:
        if verdict != self._verdict and verdict.finding is not Finding.GAVE_UP:
            self.link.report(verdict)
        self._verdict = verdict

    def _search(self, mode: solver.Mode, seconds: float) -> None:
        if self._is_open:
            self.begin(Activity.PROVING if self._verdict.moves else Activity.SEARCHING)
            self._learn(self._verdict.with_result(self.solve(self._board, mode, seconds)))

    def _rate(self) -> None:
        from workbench.sokoban.analysis.difficulty import estimate

        self.load(estimate.warm_up)
        self.begin(Activity.RATING)
        rating = estimate.rate_board(self._board, self.clock, self._verdict.moves, explains=True)
        if not self.link.cancelled:
            self._learn(self._verdict.with_rating(rating))

    def _shorten(self, seconds: float) -> None:
        self.load(optimizer.warm_up)
        self.begin(Activity.SHORTENING)
        optimizer.shorten(
            self._board,
            self._verdict.moves,
            self._verdict.metric,
            self.clock.part(seconds),
            self.link.memory_limit,
            lambda moves: self._learn(self._verdict.with_solution(moves, Finding.SHORTENED)),
        )

    def _explain(self) -> None:
        from workbench.sokoban.analysis import obstacles

        self.load(optimizer.warm_up)
        self.begin(Activity.EXPLAINING)
        warehouse = read_warehouse(self._board.rows)
        clock = SearchClock(_EXPLAINING_SECONDS, self.link.cancel)
        boxes = tuple(warehouse.boxes_out_of_reach[:1]) or (
            obstacles.smallest_stuck_group(warehouse, self._verdict.cells, clock)
        )
        goals = tuple(warehouse.goals_out_of_reach) or obstacles.unreachable_goals(warehouse)
        if goals and len(boxes) != 1:
            reason = counted(
                len(goals),
                "No box can be pushed to the marked goal.",
                "No box can be pushed to the {count} marked goals.",
            )
            self._learn(replace(self._verdict, reason=reason, cells=goals))
        elif boxes:
            self._learn(replace(self._verdict, reason=_stuck(len(boxes)), cells=boxes))
        elif warehouse.boxes and not self._board.count("$"):
            reason = Text("Every box starts on a goal. A win needs a push, and any push loses.")
            self._learn(replace(self._verdict, reason=reason))


def _stuck(count: int) -> Text:
    return counted(
        count,
        "The marked box can never reach a goal.",
        "The {count} marked boxes can never all reach goals.",
    )
