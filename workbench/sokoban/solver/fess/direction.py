"""What the searches in one direction share: the maze, its tables and what is known of deadlocks."""

from functools import cached_property

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Shorts, ShortTable
from workbench.sokoban.solver.board.macro_moves import BoxPaths
from workbench.sokoban.solver.board.maze import Maze, trace_to
from workbench.sokoban.solver.board.memory import Memory, Pauses
from workbench.sokoban.solver.board.store import Store
from workbench.sokoban.solver.deadlocks.detection import Deadlocks
from workbench.sokoban.solver.deadlocks.patterns import PatternExchange
from workbench.sokoban.solver.fess.aim import Aim, no_aim
from workbench.sokoban.solver.fess.candidates import Candidates
from workbench.sokoban.solver.fess.chokepoints import Chokepoints
from workbench.sokoban.solver.fess.exits import Exits
from workbench.sokoban.solver.fess.features import Features
from workbench.sokoban.solver.fess.packing_plan import PackingPlan, in_any_order
from workbench.sokoban.solver.fess.search import FeatureSearch
from workbench.sokoban.solver.warehouse import Warehouse

_TABLES_OF_A_DIRECTION, _TABLES_OF_A_SEARCH = 22 << 20, 3 << 20
"""Bytes, at most, in tables that do not grow."""
_OUT_OF_REACH = 100
"""The pushes counted for a box that cannot get somewhere. More would drown the other boxes'."""


class Direction:
    """What the searches in one direction share. They must run on one thread."""

    def __init__(
        self,
        warehouse: Warehouse,
        cancel: Bytes,
        memory: Memory,
        pulls: bool,
        exchange: PatternExchange | None = None,
    ) -> None:
        self._warehouse, self._cancel, self._pulls = warehouse, cancel, pulls
        self._memory, self._exchange = memory, exchange
        self.stores: dict[int, Store] = {}
        """The stores of the searches that are running."""

    @cached_property
    def maze(self) -> Maze:
        return Maze(self._warehouse, self._cancel, pulls=self._pulls)

    @cached_property
    def chokepoints(self) -> Chokepoints:
        return Chokepoints(self.maze)

    @cached_property
    def hotspots_found(self) -> Pauses:
        """Find the hotspots. All searches share one generator, so the work is done once."""
        return self.chokepoints.find_hotspots(self.maze)

    @cached_property
    def deadlocks(self) -> Deadlocks:
        self._memory.claim(_TABLES_OF_A_DIRECTION)
        return Deadlocks(self.maze)

    @cached_property
    def pushes(self) -> ShortTable:
        """The pushes to each square from each other one, once `pushes_measured` has run."""
        self._memory.claim(2 * self.maze.size**2)
        return np.zeros((self.maze.size, self.maze.size), np.int16)

    @cached_property
    def pushes_measured(self) -> Pauses:
        return self._measure_pushes()

    def _measure_pushes(self) -> Pauses:
        paths = BoxPaths(self.maze.size)
        paths.cuts = self.maze.to_goal.cuts
        squares = np.arange(self.maze.size, dtype=np.int16)
        for square in range(1, self.maze.size):
            _measure_to(paths, self.maze, squares[square : square + 1], self.pushes[square])
            yield

    @cached_property
    def _no_plan(self) -> Features:
        plan = PackingPlan([in_any_order(self.maze.is_goal)])
        return Features(self.maze, plan, self.chokepoints, clears_supply=False, shuffle=0)

    @cached_property
    def _no_exits(self) -> Exits:
        return Exits(self.maze)

    def new_search(
        self,
        memory: Memory,
        rivals: int,
        features: Features | None = None,
        exits: Exits | None = None,
        aim: Aim | None = None,
    ) -> FeatureSearch:
        """Set up a search. It knows the deadlock patterns that any core has learned so far."""
        memory.claim(_TABLES_OF_A_SEARCH)
        if self._exchange:
            self._exchange.trade(self.deadlocks.corral.patterns)
        features, exits = features or self._no_plan, exits or self._no_exits
        search = FeatureSearch(
            Candidates(features, self.deadlocks, exits, aim or no_aim(self.maze))
        )
        search.cells.rivals = rivals
        return search


@kernel
def _measure_to(paths: BoxPaths, maze: Maze, target: Shorts, pushes: Shorts) -> None:
    trace_to(paths, maze, maze.wall, target)
    pushes[:] = _OUT_OF_REACH
    for stance in paths.found[: paths.count]:
        pushes[stance >> 2] = min(pushes[stance >> 2], paths.distance[stance])
    pushes[target[0]] = 0
