"""Runs a mode's strategies in turn, or side by side, until one has an answer or a limit is met."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Timer

import numpy as np

from workbench.core.text import Text, counted
from workbench.sokoban.solver.board import Board, Position
from workbench.sokoban.solver.budget import Memory
from workbench.sokoban.solver.freezing import stuck_boxes
from workbench.sokoban.solver.layout import Layout, TooBigError, read_layout
from workbench.sokoban.solver.lineup import Entrant, line_up
from workbench.sokoban.solver.result import Limits, Mode, Progress, Result, Status
from workbench.sokoban.solver.spelling import spell
from workbench.sokoban.solver.store import Line, Store, index_nodes
from workbench.sokoban.solver.two_way import load_two_way_kernels

MOST_BOXES = 500
_SECONDS_BETWEEN_REPORTS = 0.1
_SLOW_TO_FREE = 64 << 20


class Portfolio:
    def __init__(
        self,
        layout: Layout,
        mode: Mode,
        limits: Limits,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> None:
        if len(layout.boxes) > MOST_BOXES:
            raise TooBigError
        self._layout, self._mode, self._limits = layout, mode, limits
        self._on_progress = on_progress
        self._reported = limits.started
        self._board = Board(layout, limits.cancel)
        self._memory = Memory(limits.memory)
        self._entrants: list[Entrant] = []
        self._answers: list[Line | None] = []
        self._is_over = False

    def run(self) -> Result:
        if verdict := self._verdict_at_sight():
            return verdict
        teams = line_up(self._layout, self._board, self._mode, self._limits, self._memory)
        self._entrants = [entrant for team in teams for entrant in team]
        self._race(teams)
        result = self._conclude()
        if self._memory.used > _SLOW_TO_FREE:
            # Giving back a gigabyte takes longer than a cancel may, so it happens just after.
            Timer(0.05, self._entrants.clear).start()
        return result

    def _verdict_at_sight(self) -> Result | None:
        layout = self._layout
        stuck = layout.cells_of(stuck_boxes(self._board, Position(self._board)))
        if stuck := (*layout.boxes_out_of_reach, *stuck):
            reason = counted(
                len(stuck), "{count} box can reach no goal", "{count} boxes can reach no goal"
            )
            return Result(Status.UNSOLVABLE, reason, stuck=stuck)
        if layout.goals_out_of_reach:
            return Result(Status.UNSOLVABLE, Text("A goal is walled off"))
        if not layout.boxes:
            return Result(Status.UNSOLVABLE, Text("No box can be pushed"))
        return None

    def _race(self, teams: list[list[Entrant]]) -> None:
        with ThreadPoolExecutor(len(teams)) as pool:
            others = [pool.submit(self._take_turns, team) for team in teams[1:]]
            try:
                self._take_turns(teams[0], self._report_progress)
                for other in others:
                    other.result()
            finally:
                self._is_over = True

    def _take_turns(self, team: list[Entrant], between: Callable[[], None] = lambda: None) -> None:
        while team and not (self._answers or self._is_over or self._limit_met()):
            entrant = min(team, key=lambda each: each.clock)
            if self._limits.nodes is not None:
                entrant.report.node_limit = entrant.report.nodes + self._limits.nodes - self._nodes
            try:
                next(entrant.steps)
            except StopIteration as end:
                # A cancelled kernel drops what it was doing, so running dry then proves nothing.
                if end.value or not self._limits.cancel[0]:
                    self._answers.append(end.value)
                return
            except MemoryError:
                team.remove(entrant)
            between()

    @property
    def _nodes(self) -> int:
        return sum(entrant.report.nodes for entrant in self._entrants)

    def _limit_met(self) -> Text | None:
        limits = self._limits
        if limits.cancel[0]:
            return Text("Stopped")
        if limits.nodes is not None and self._nodes >= limits.nodes:
            return Text("Gave up at the limit of positions")
        if time.perf_counter() - limits.started >= limits.seconds:
            return Text("Gave up at the time limit")
        return None

    def _report_progress(self) -> None:
        now = time.perf_counter()
        if not self._on_progress or now - self._reported < _SECONDS_BETWEEN_REPORTS:
            return
        self._reported = now
        layout, goals = self._layout, set(self._layout.goals)
        bests = [(each.report, each.report.best) for each in self._entrants if each.report.best]
        report, (boxes, player) = max(
            bests or [(self._entrants[0].report, (layout.boxes, layout.player))],
            key=lambda pair: len(goals.intersection(pair[1][0])),
        )
        self._on_progress(
            Progress(
                report.name,
                now - self._limits.started,
                self._nodes,
                None if self._mode == "fast" else report.lower_bound,
                len(goals.intersection(boxes)),
                layout.cells_of(boxes),
                layout.cells_of([player])[0],
            )
        )

    def _conclude(self) -> Result:
        if not self._answers:
            reason = self._limit_met() or Text("Gave up at the memory limit")
            return Result(Status.GAVE_UP, reason, nodes=self._nodes)
        if not (line := self._answers[0]):
            reason = Text("No order of pushes solves it")
            return Result(Status.UNSOLVABLE, reason, nodes=self._nodes)
        moves = []
        for letters in spell(self._board, line):
            if self._limits.cancel[0]:
                return Result(Status.GAVE_UP, Text("Stopped"), nodes=self._nodes)
            moves.append(letters)
        reason = {
            "fast": Text("A solution, perhaps not the shortest"),
            "pushes": Text("Fewest pushes, proved"),
            "moves": Text("Fewest moves, proved"),
        }[self._mode]
        optimal = None if self._mode == "fast" else self._mode
        return Result(Status.SOLVED, reason, "".join(moves), optimal, nodes=self._nodes)


def load_kernels(mode: Mode) -> None:
    """Solving a small level calls every kernel that Python calls, but the one for growing."""
    layout = read_layout(["#######", "#@$  .#", "# $  .#", "#######"])
    limits = Limits(float("inf"), 1 << 30, None, np.zeros(1, np.uint8), 1)
    Portfolio(layout, "pushes", limits).run()
    if mode == "fast":
        from workbench.sokoban.solver.guided import load_guided_kernels

        load_guided_kernels(layout, limits.cancel)
        load_two_way_kernels()
    index_nodes(Store(1), 1, 1)
