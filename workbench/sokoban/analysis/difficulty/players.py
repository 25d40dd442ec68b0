"""Simulated players, after Jarušek and Pelánek, "Difficulty Rating of Sokoban Puzzle" (2010).

A player pushes at random, and leans towards pushes that bring boxes nearer to the goals and
towards those of a shortest solution. Now and then, and when no push is left, they start again.
No dice are thrown: a whole crowd flows through the push graph, each push taking its share.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.core.jit.kernels import kernel
from workbench.sokoban import lurd
from workbench.sokoban.analysis.difficulty.floor_plan import NEVER, FloorPlan
from workbench.sokoban.analysis.difficulty.model import Signs
from workbench.sokoban.analysis.difficulty.push_graph import PushGraph

GREED = 1.65
"""How many times likelier a push is if it brings boxes nearer to goals, or rarer if further."""
INSIGHT = 1.65
"""How many times likelier a push is if it lies on a shortest solution."""
RESTART = 0.1
"""The appeal of starting again, where that of an ordinary push is 1."""
_FEW_PLAYERS = 0.003
_SMALLEST_CHANCE = 1e-30


@dataclass(frozen=True, eq=False)
class Attempts:
    """What comes of one attempt, on average."""

    wins: float
    """The chance that it solves the level."""
    made: NDArray[np.float64]
    """How often each push is made."""
    loses: NDArray[np.bool_]
    """Whether there is a solution before each push and none after."""

    @property
    def pushes_to_win(self) -> float:
        """The pushes that a player makes before winning, over all the attempts that it takes."""
        return float(self.made.sum()) / self.wins


def simulate(graph: PushGraph) -> Attempts:
    before, after, left = graph.before, graph.after, graph.pushes_left
    distance = np.zeros(len(left), np.int32)
    _measure_distances(graph.boxes.copy(), _to_each_goal(graph.plan), distance)
    appeal = np.array([GREED, 1, 1 / GREED])[np.sign(distance[after] - distance[before]) + 1]
    appeal[left[after] < left[before]] *= INSIGHT
    chance = appeal / (np.bincount(before, appeal)[before] + RESTART)
    chance[left[before] == 0] = 0
    waiting, visits = np.zeros((2, len(left)))
    waiting[0] = 1
    while waiting.sum() > _FEW_PLAYERS:
        _move_on(waiting, visits, graph.first_push, after, chance)
    wins = max(float(visits[left == 0].sum()), _SMALLEST_CHANCE)
    loses = (left[before] < NEVER) & (left[after] == NEVER)
    return Attempts(wins, visits[before] * chance, loses)


def signs_of(graph: PushGraph, attempts: Attempts, moves: str) -> Signs:
    """Sum up a simulation. `moves` is the graph's solution."""
    choices = np.count_nonzero(graph.pushes_left[graph.before] < NEVER)
    traps = float(attempts.loses.sum() / choices)
    return Signs(attempts.pushes_to_win, len(moves), lurd.count_pushes(moves), traps)


def assigned(plan: FloorPlan) -> list[int]:
    """The box that a player would first think of taking to each goal."""
    boxes = np.array([plan.boxes], np.intp)
    _measure_distances(boxes, _to_each_goal(plan), np.zeros(1, np.int32))
    return list(boxes[0].tolist())


def _to_each_goal(plan: FloorPlan) -> NDArray[np.int16]:
    pushes = np.array([plan.pushes_to([goal]) for goal in plan.goals], np.int16, ndmin=2)
    return np.minimum(pushes, np.int16(plan.floor))


@kernel
def _measure_distances(
    positions: NDArray[np.intp], to_goal: NDArray[np.int16], distance: NDArray[np.int32]
) -> None:
    """Measure how far each position looks from solved, trading goals while that helps.

    Each position's boxes are left in the order of the goals that they were given.
    """
    count = len(to_goal)
    for position in range(len(positions)):
        box_of, has_traded = positions[position], True
        while has_traded:
            has_traded = False
            for goal in range(count):
                for other in range(goal):
                    mine, theirs = box_of[goal], box_of[other]
                    kept = to_goal[goal, mine] + to_goal[other, theirs]
                    if to_goal[goal, theirs] + to_goal[other, mine] < kept:
                        box_of[goal], box_of[other], has_traded = theirs, mine, True
        for goal in range(count):
            distance[position] += to_goal[goal, box_of[goal]]


@kernel
def _move_on(
    waiting: NDArray[np.float64],
    visits: NDArray[np.float64],
    first_push: NDArray[np.int32],
    after: NDArray[np.int32],
    chance: NDArray[np.float64],
) -> None:
    """Let all waiting players push. In breadth-first order, many reach the end in one sweep."""
    for position in range(len(waiting)):
        players, waiting[position] = waiting[position], 0.0
        visits[position] += players
        for push in range(first_push[position], first_push[position + 1]):
            waiting[after[push]] += players * chance[push]
