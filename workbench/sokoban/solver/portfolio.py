"""Chooses a mode's strategies, and runs them until one has an answer or a limit is met."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Timer

import numpy as np

from workbench.core.text import Text
from workbench.sokoban.solver import two_way
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.store import Line, Store, index_nodes
from workbench.sokoban.solver.board.to_lurd import to_lurd
from workbench.sokoban.solver.conclusions import OUT_OF_MEMORY, exhausted, solved, verdict_at_sight
from workbench.sokoban.solver.deadlocks.freezing import stuck_boxes
from workbench.sokoban.solver.deadlocks.patterns import PatternExchange
from workbench.sokoban.solver.optimal.astar import shortest_solution
from workbench.sokoban.solver.result import Cell, Limits, Mode, Result, SearchProgress, Status
from workbench.sokoban.solver.strategy import Report, Steps
from workbench.sokoban.solver.two_way import load_two_way_kernels
from workbench.sokoban.solver.warehouse import Warehouse, read_warehouse

_HEAD_START = 1_500_000
"""The work that each strategy gets before the next one sets up, so easy levels need just one."""
_FEW_BOXES = 10
_BEFORE_BRIDGES = 15_000_000
"""The work that a packing search gets first, before it is scaled by the level's `packing_share`."""
_BRIDGES_SHARE, _BRIDGES_SHARE_IF_CROWDED, _TWO_WAY_SHARE = 20, 8, 36
"""A packing search has a share of 1."""
_MEMORY_OF_A_CORE = 128 << 20
_SECONDS_BETWEEN_REPORTS = 0.1
_SLOW_TO_FREE = 64 << 20


@dataclass
class Entrant:
    report: Report
    steps: Steps
    delay: float = 0
    share: float = 1

    @property
    def clock(self) -> float:
        """The work done so far, scaled by its share. The entrant with the least goes next."""
        return self.delay + self.report.work / self.share


def line_up(
    warehouse: Warehouse, maze: Maze, mode: Mode, limits: Limits, memory: Memory
) -> list[list[Entrant]]:
    """Make a team of strategies for each core."""
    if mode != "fast":
        return [[_a_star(maze, mode, memory)]]
    # The bridges have a quarter to themselves, so they go on when the others have filled theirs.
    lasting, passing = (Memory(memory.limit * part // 4, memory) for part in (3, 1))
    is_crowded = two_way.suits_two_way(warehouse, maze)
    share = _BRIDGES_SHARE_IF_CROWDED if is_crowded else _BRIDGES_SHARE
    teams = _fess_teams(warehouse, limits, lasting, passing, share)
    if is_crowded:
        report = Report(two_way.NAME)
        steps = two_way.two_way_solution(warehouse, lasting, report)
        teams[-1].append(Entrant(report, steps, _HEAD_START, _TWO_WAY_SHARE))
    if len(warehouse.boxes) <= _FEW_BOXES:
        teams[-1].insert(0, _a_star(maze, "pushes", lasting, share=0.5))
    return teams


def _a_star(maze: Maze, mode: Mode, memory: Memory, share: float = 1) -> Entrant:
    report = Report(Text("Trying the shortest first"))
    return Entrant(report, shortest_solution(maze, mode == "moves", memory, report), share=share)


def _fess_teams(
    warehouse: Warehouse, limits: Limits, lasting: Memory, passing: Memory, bridges_share: float
) -> list[list[Entrant]]:
    # Imported late: the optimal modes start sooner without them.
    from workbench.sokoban.solver.bridge import bridging
    from workbench.sokoban.solver.fess.direction import Direction
    from workbench.sokoban.solver.fess.tactics import TACTICS, fess_solution

    # From a solved start, the backward search would meet the forward one before any push.
    can_pull = warehouse.boxes != warehouse.goals
    usable = [each for each in TACTICS if can_pull or not each.pulls]
    cores = max(1, min(limits.cores, limits.memory // _MEMORY_OF_A_CORE))
    exchanges = [PatternExchange() if cores > 1 else None for _ in range(2)]
    teams = []
    for core in range(cores):
        ways = [
            Direction(warehouse, limits.cancel, lasting, pulls, exchanges[pulls])
            for pulls in (False, True)
        ]
        team: list[Entrant] = []
        for index, tactics in enumerate(usable):
            if index // 2 % cores == core:  # In pairs, so that a team can search both ways.
                report, pulls = Report(tactics.name), tactics.pulls
                steps = fess_solution(ways[pulls], ways[not pulls], tactics, report, lasting)
                team.append(Entrant(report, steps, (len(team) + 0.25) * _HEAD_START))
        packing = bridging.packing_share(ways[0].maze)
        for packs, part in ((False, 1 - packing), (True, packing)) if can_pull else ():
            report, own = Report(bridging.NAME), Memory(passing.limit // cores, passing)
            steps = bridging.bridged_solution(ways, packs, 2 * core + packs, report, own)
            team.append(Entrant(report, steps, packing * _BEFORE_BRIDGES, part * bridges_share))
        teams.append(team)
    return teams


class Portfolio:
    def __init__(
        self,
        warehouse: Warehouse,
        mode: Mode,
        limits: Limits,
        on_progress: Callable[[SearchProgress], object] | None = None,
    ) -> None:
        self._warehouse, self._mode, self._limits = warehouse, mode, limits
        self._on_progress = on_progress
        self._reported = limits.started
        self._maze = Maze(warehouse, limits.cancel)
        self._memory = Memory(limits.memory)
        self._entrants: list[Entrant] = []
        self._answers: list[Line | None] = []
        self._is_over = False

    def run(self) -> Result:
        stuck = self._warehouse.cells_of(stuck_boxes(self._maze, MazePosition(self._maze)))
        if verdict := verdict_at_sight(self._warehouse, stuck):
            return verdict
        teams = line_up(self._warehouse, self._maze, self._mode, self._limits, self._memory)
        self._entrants = [entrant for team in teams for entrant in team]
        self._race(teams)
        result = self._conclude()
        if self._memory.used > _SLOW_TO_FREE:
            # Giving back a gigabyte takes longer than a cancel may, so it happens just after.
            Timer(0.05, self._entrants.clear).start()
        return result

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
        while team and not (self._answers or self._is_over or self._limits.met(self._nodes)):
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

    def _report_progress(self) -> None:
        now = time.perf_counter()
        if not self._on_progress or now - self._reported < _SECONDS_BETWEEN_REPORTS:
            return
        self._reported = now
        warehouse, goals = self._warehouse, set(self._warehouse.goals)
        bests = [(each.report, each.report.best) for each in self._entrants if each.report.best]
        report, (boxes, player) = max(
            bests or [(self._entrants[0].report, (warehouse.boxes, warehouse.player))],
            key=lambda pair: len(goals.intersection(pair[1][0])),
        )
        self._on_progress(
            SearchProgress(
                report.name,
                now - self._limits.started,
                self._nodes,
                None if self._mode == "fast" else report.lower_bound,
                len(goals.intersection(boxes)),
                warehouse.cells_of(boxes),
                warehouse.cells_of([player])[0],
            )
        )

    def _deadlocked(self) -> tuple[Cell, ...]:
        """The boxes to blame, in a level that has no solution."""
        if self._mode != "fast":
            return ()
        from workbench.sokoban.solver.deadlocks.detection import deadlocked_boxes

        return self._warehouse.cells_of(deadlocked_boxes(self._maze))

    def _conclude(self) -> Result:
        if not self._answers:
            reason = self._limits.met(self._nodes) or OUT_OF_MEMORY
            return Result(Status.GAVE_UP, reason, nodes=self._nodes)
        if not (line := self._answers[0]):
            return exhausted(self._nodes, self._deadlocked())
        moves = []
        for letters in to_lurd(self._maze, line):
            if self._limits.cancel[0]:
                return Result(Status.GAVE_UP, Text("Stopped"), nodes=self._nodes)
            moves.append(letters)
        return solved(self._mode, "".join(moves), self._nodes)


def load_kernels(mode: Mode) -> None:
    """Load the kernels of a mode by solving a small level, and the one that grows the store."""
    warehouse = read_warehouse(["#######", "#@$  .#", "# $  .#", "#######"])
    limits = Limits(float("inf"), 1 << 30, None, np.zeros(1, np.uint8), 1)
    Portfolio(warehouse, "pushes", limits).run()
    if mode == "fast":
        from workbench.sokoban.solver.bridge.bridging import load_bridge_kernels

        load_bridge_kernels()
        load_two_way_kernels()
    index_nodes(Store(1), 1, 1)
