"""Samples of a level that is too big to simulate: a box and its nearest two, alone on the floor.

They are taken from the board and not from a solution, which differs from one search to the next.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.grid.cells import Cell
from workbench.grid.graphs import spread
from workbench.sokoban.analysis.clock import Flag
from workbench.sokoban.analysis.difficulty.floor_plan import NEVER, FloorPlan
from workbench.sokoban.analysis.difficulty.model import SampledSigns, Signs
from workbench.sokoban.analysis.difficulty.players import assigned, signs_of, simulate
from workbench.sokoban.analysis.difficulty.push_graph import explore
from workbench.sokoban.board import Board, cells_in
from workbench.sokoban.edits import redrawn
from workbench.sokoban.rules import floor_of
from workbench.sokoban.solver.parts import Maze
from workbench.sokoban.solver.warehouse import TooBigError, Warehouse, read_warehouse

_SQUARES_FOR_A_GROUP = {3: 32, 2: 120, 1: 1000}
"""How many squares a group may use, by its number of boxes. A smaller group is the fallback."""
_MOST_POSITIONS = 60_000
_MOST_SAMPLES = 24
_MOST_SQUARES_IN_ALL = 20_000
"""A sample costs as much as the floor is large, so a vast floor gets fewer."""

_Errand = tuple[int, int]
"""The squares of a box and of its goal."""


def sampled_signs(board: Board, cancel: Flag) -> SampledSigns:
    """Simulate players on samples of a solvable level."""
    try:
        plan = FloorPlan.of(read_warehouse(_without_idle_boxes(board, cancel).rows))
    except TooBigError:
        return SampledSigns(board.count("$"), ())
    return SampledSigns(len(plan.boxes), tuple(_Sampler(plan, cancel).samples()))


class _Sampler:
    def __init__(self, plan: FloorPlan, cancel: Flag) -> None:
        self._plan, self._cancel = plan, cancel
        self._to_goal = {goal: plan.pushes_to([goal]).astype(np.int32) for goal in plan.goals}
        self._errands = list(zip(assigned(plan), plan.goals, strict=True))
        self._walks: dict[int, NDArray[np.int32]] = {}
        self._signs: dict[frozenset[_Errand], Signs | None] = {}

    def samples(self) -> Iterator[tuple[int, Signs]]:
        """Yield the number of boxes and the signs of each box's sample, or of a fair selection."""
        count = len(self._errands)
        taken = min(count, _MOST_SAMPLES, _MOST_SQUARES_IN_ALL // self._plan.floor)
        for number in range(taken):
            walk = self._walk_from(self._errands[number * count // taken][0])
            nearest = sorted(self._errands, key=lambda errand: walk[errand[0]])
            for size in _SQUARES_FOR_A_GROUP:
                group = frozenset(nearest[:size])
                if group not in self._signs:
                    self._signs[group] = self._simulated(group)
                if signs := self._signs[group]:
                    yield len(group), signs
                    break

    def _simulated(self, group: frozenset[_Errand]) -> Signs | None:
        """Simulate a group, fenced in to the squares that take its boxes least out of their way."""
        boxes, goals = map(sorted, zip(*group, strict=True))
        if boxes == goals:
            return None
        sample = replace(self._plan, boxes=boxes, goals=goals)
        # The walk breaks ties, so that the boxes have most room where they start.
        costs = [
            (walk + self._to_goal[goal] - self._to_goal[goal][box]) * np.int64(NEVER) + walk
            for box, goal in group
            for walk in [self._walk_from(box)]
        ]
        fence = np.argsort(np.min(costs, axis=0), kind="stable")[_SQUARES_FOR_A_GROUP[len(group)] :]
        graph = explore(sample, _MOST_POSITIONS, self._cancel, fence)
        if graph is None or not graph.is_solvable:
            return None
        return signs_of(graph, simulate(graph), graph.solution())

    def _walk_from(self, square: int) -> NDArray[np.int32]:
        if square not in self._walks:
            walks = self._plan.walks(square, ())
            steps = self._walks[square] = np.full(len(self._plan.step), NEVER, np.int32)
            steps[list(walks)] = list(map(len, walks.values()))
        return self._walks[square]


def _without_idle_boxes(board: Board, cancel: Flag) -> Board:
    """Wall up the boxes that can never move, and take away those on goals out of the way.

    A box is in the way if it lengthens another's route, or touches a box or a goal that counts.
    """
    bits = floor_of(board).bits
    frozen = cells_in(bits.mask_of(bits.frozen(bits.bits_of(board.boxes))))
    board = redrawn(board, dict.fromkeys(frozen, "#"))
    at_home = {(x, y) for x, y in board.cells("*") if board.reach[y, x]}
    if not (at_home and board.count("$")):
        return board

    def touching(cell: Cell) -> list[Cell]:
        around = ((cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return [each for each in around if each in at_home]

    bare = redrawn(board, dict.fromkeys(at_home, " "))
    least = _lone_pushes(read_warehouse(bare.rows))
    busy = spread(board.cells("$.+"), touching)
    obstacles = [
        cell
        for cell in at_home.difference(busy)
        if not cancel[0]
        and _lone_pushes(read_warehouse(redrawn(bare, {cell: "#"}).rows)) >= min(least + 1, NEVER)
    ]
    return redrawn(board, dict.fromkeys(at_home.difference(busy, spread(obstacles, touching)), " "))


def _lone_pushes(warehouse: Warehouse) -> int:
    """The pushes that take each box to its nearest goal, and each goal's nearest box to it."""
    if warehouse.boxes_out_of_reach or warehouse.goals_out_of_reach:
        return NEVER
    mazes = Maze(warehouse), Maze(warehouse, pulls=True)
    return sum(int(maze.nearest()[maze.starts].sum()) for maze in mazes)
