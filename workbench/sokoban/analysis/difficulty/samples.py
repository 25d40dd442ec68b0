"""Samples of a level that is too big to simulate: a box and its nearest two, alone on the floor.

They are taken from the board and not from a solution, which differs from one search to the next.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.grid.cells import Cell, beside
from workbench.grid.flood import regions
from workbench.sokoban.analysis.clock import Flag
from workbench.sokoban.analysis.difficulty.floor_plan import NEVER, FloorPlan
from workbench.sokoban.analysis.difficulty.model import SampledSigns, Signs
from workbench.sokoban.analysis.difficulty.players import assigned, signs_of, simulate
from workbench.sokoban.analysis.difficulty.push_graph import PushGraph, explore
from workbench.sokoban.board import FLAGS, Board, cells_in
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
        plain = _without_dead_ends(_without_idle_boxes(board, cancel))
        plan = FloorPlan.of(read_warehouse(plain.rows))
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

    def is_blocked_by(self, cells: Collection[Cell]) -> bool:
        """Whether walls on these cells would leave the sample nearest to them with no solution."""
        plan = self._plan
        squares = [square for square, cell in enumerate(plan.cells) if square and cell in cells]
        walk = self._walk_from(squares[0])
        nearest = sorted(self._errands, key=lambda errand: walk[list(errand)].min())
        group = frozenset(nearest[: max(_SQUARES_FOR_A_GROUP)])
        step = np.where(np.isin(plan.step, squares), 0, plan.step)
        step[squares] = 0
        return not self._solved(replace(plan, step=step), group) and bool(self._solved(plan, group))

    def _simulated(self, group: frozenset[_Errand]) -> Signs | None:
        graph = self._solved(self._plan, group)
        return signs_of(graph, simulate(graph), graph.solution()) if graph else None

    def _solved(self, plan: FloorPlan, group: frozenset[_Errand]) -> PushGraph | None:
        """Solve a group, fenced in to the squares that take its boxes least out of their way."""
        boxes, goals = map(sorted, zip(*group, strict=True))
        if boxes == goals:
            return None
        sample = replace(plan, boxes=boxes, goals=goals)
        # The walk breaks ties, so that the boxes have most room where they start.
        costs = [
            (walk + self._to_goal[goal] - self._to_goal[goal][box]) * np.int64(NEVER) + walk
            for box, goal in group
            for walk in [self._walk_from(box)]
        ]
        fence = np.argsort(np.min(costs, axis=0), kind="stable")[_SQUARES_FOR_A_GROUP[len(group)] :]
        graph = explore(sample, _MOST_POSITIONS, self._cancel, fence)
        return graph if graph and graph.is_solvable else None

    def _walk_from(self, square: int) -> NDArray[np.int32]:
        if square not in self._walks:
            walks = self._plan.walks(square, ())
            steps = self._walks[square] = np.full(len(self._plan.step), NEVER, np.int32)
            steps[list(walks)] = list(map(len, walks.values()))
        return self._walks[square]


def _without_idle_boxes(board: Board, cancel: Flag) -> Board:
    """Take away the boxes on goals that are out of the way, and wall up any that can never move."""
    board = redrawn(board, dict.fromkeys(_idle_boxes(board, cancel), " "))
    bits = floor_of(board).bits
    frozen = cells_in(bits.mask_of(bits.frozen(bits.bits_of(board.boxes))))
    return redrawn(board, dict.fromkeys(frozen, "#"))


def _idle_boxes(board: Board, cancel: Flag) -> Iterator[Cell]:
    """Yield the boxes on goals that, as walls, would lengthen no route and block no sample.

    Those that touch each other are judged together.
    """
    at_home = board.reach & (board.grid == FLAGS["*"])
    if not (at_home.any() and board.count("$")):
        return
    bare = redrawn(board, dict.fromkeys(cells_in(at_home), " "))
    warehouse = read_warehouse(bare.rows)
    if (least := _lone_pushes(warehouse)) >= NEVER:
        return
    sampler = _Sampler(FloorPlan.of(warehouse), cancel)
    labels, count = regions(at_home, corners=True)
    for label in range(1, count + 1):
        if cancel[0]:
            return
        group = cells_in(labels == label)
        walled = read_warehouse(redrawn(bare, dict.fromkeys(group, "#")).rows)
        if _lone_pushes(walled) <= least and not sampler.is_blocked_by(set(group)):
            yield from group


def _without_dead_ends(board: Board) -> Board:
    """Wall up the empty dead ends, such as the niche of an idle box. No solution can use them."""
    floor = set(cells_in(board.reach))
    empty = floor.difference(board.cells("$*.@+"))
    waiting, walls = list(empty), {}
    while waiting:
        cell = waiting.pop()
        exits = floor.intersection(beside(cell))
        if cell in floor and len(exits) < 2:
            floor.remove(cell)
            walls[cell] = "#"
            waiting += exits & empty
    return redrawn(board, walls)


def _lone_pushes(warehouse: Warehouse) -> int:
    """The pushes that take each box to its nearest goal, and each goal's nearest box to it."""
    if warehouse.boxes_out_of_reach or warehouse.goals_out_of_reach:
        return NEVER
    mazes = Maze(warehouse), Maze(warehouse, pulls=True)
    return sum(int(maze.nearest()[maze.starts].sum()) for maze in mazes)
