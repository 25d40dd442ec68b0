"""Squares where a box is in the way: in a link between rooms, or between another box and goals."""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, ByteTable, Longs, Record
from workbench.sokoban.solver.board.maze import Maze
from workbench.sokoban.solver.board.memory import Pauses
from workbench.sokoban.solver.deadlocks.goal_sets import GoalSets, from_any_side, spread_goals

_MOST_SQUARES = 700
"""Hotspots take time and memory by the square of the floor, so a bigger level does without."""


class Chokepoints(Record):
    is_link: Bytes
    hinders: ByteTable
    """How many of the boxes on two squares cost the other one a goal: 0, 1 or 2."""
    sets: GoalSets
    walls: Bytes
    alone: Longs
    hindered: Longs
    """The goals of each stance on the empty board, and with one other box on it."""

    def __init__(self, maze: Maze) -> None:
        self.is_link = _links(maze)
        side = maze.size if maze.size <= _MOST_SQUARES else 0
        self.hinders = np.zeros((side, side), np.uint8)
        self.sets = GoalSets(maze)
        self.walls = maze.wall.copy()
        self.alone, self.hindered = np.zeros((2, 4 * maze.size), np.int64)

    def find_hotspots(self, maze: Maze) -> Pauses:
        for square in range(len(self.hinders)):
            _find_hindered(self, maze, square)
            yield


def _links(maze: Maze) -> Bytes:
    """The passages between rooms: floor that is in no open two by two, and is not a goal."""
    step = maze.step
    in_room = np.zeros(maze.size, bool)
    for direction in range(4):
        ahead, beside = step[:, direction], step[:, (direction + 1) % 4]
        in_room |= (beside > 0) & (step[ahead, (direction + 1) % 4] > 0)
    return np.where(in_room | maze.is_goal | maze.wall, 0, 1).astype(np.uint8)


@kernel
def _find_hindered(chokepoints: Chokepoints, maze: Maze, square: int) -> None:
    """Find the boxes that lose a goal when another stands on `square`.

    Call it for square 0 first: a box in the wall hinders nothing, and gives the baseline.
    """
    if square == 0:
        spread_goals(chokepoints.sets, maze, maze.wall, chokepoints.alone)
    if maze.dead[square] or maze.is_goal[square]:
        return
    chokepoints.walls[square] = 1
    spread_goals(chokepoints.sets, maze, chokepoints.walls, chokepoints.hindered)
    chokepoints.walls[square] = 0
    for other in range(1, maze.size):
        lost = from_any_side(chokepoints.alone, other) & ~from_any_side(chokepoints.hindered, other)
        if lost and other != square and not maze.is_goal[other]:
            chokepoints.hinders[square, other] += 1
            chokepoints.hinders[other, square] += 1
