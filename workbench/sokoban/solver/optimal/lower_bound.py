"""The fewest pushes that would do if boxes did not get in each other's way.

That is a cheapest matching of boxes to goals (the Hungarian method). When one box moves, one
augmenting path repairs it.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Longs, LongTable, Record, ShortTable
from workbench.sokoban.solver.board.macro_moves import FAR, BoxPaths
from workbench.sokoban.solver.board.maze import Maze, MazePosition, trace_to
from workbench.sokoban.solver.board.memory import Memory, Pauses
from workbench.sokoban.solver.board.regions import side_facing

IMPOSSIBLE = 1 << 40
_STANCE, _BOX_PRICE, _GOAL_PRICE, _OWNER = range(4)


class Matching(Record):
    distance: ShortTable
    """The pushes from each stance to each goal."""
    paths: BoxPaths
    state: LongTable
    """Each box's stance and price, and each goal's price and the box that it is given to."""
    saved: LongTable
    slack: Longs
    via: Longs
    visited: Longs

    def __init__(self, maze: Maze, memory: Memory) -> None:
        count = len(maze.goals)
        memory.claim(8 * maze.size * count)
        self.distance = np.zeros((4 * maze.size, count), np.int16)
        self.paths = BoxPaths(maze.size)
        self.paths.cuts = maze.to_goal.cuts
        # One goal more than there are, from which each augmenting path starts.
        self.state, self.saved = np.zeros((2, 4, count + 1), np.int64)
        self.slack, self.via, self.visited = np.zeros((3, count + 1), np.int64)

    def measure_distances(self, maze: Maze) -> Pauses:
        for goal in range(len(maze.goals)):
            _measure_to(self, maze, goal)
            yield


@kernel
def _measure_to(matching: Matching, maze: Maze, goal: int) -> None:
    trace_to(matching.paths, maze, maze.wall, maze.goals[goal : goal + 1])
    for stance in range(4 * maze.size):
        matching.distance[stance, goal] = matching.paths.distance[stance]


@kernel
def match_boxes(matching: Matching, maze: Maze, position: MazePosition) -> int:
    """Match boxes to goals most cheaply, and return the cost as a lower bound.

    It is IMPOSSIBLE if some box is left without a goal, or on a cancel.
    """
    matching.state[:] = 0
    matching.state[_OWNER] = -1
    for box in range(len(position.boxes)):
        square = position.boxes[box]
        side = side_facing(maze.to_goal.cuts, maze.step, square, position.player)
        matching.state[_STANCE, box] = 4 * square + side
        if maze.cancel[0] or not _assign(matching, box):
            return IMPOSSIBLE
    matching.saved[:] = matching.state
    return _total(matching)


@kernel
def bound_after(matching: Matching, box: int, stance: int) -> int:
    """The bound if one box of the position last matched were in another stance."""
    state = matching.state
    state[:] = matching.saved
    state[_STANCE, box] = stance
    state[_BOX_PRICE, box] = 0
    for goal in range(len(matching.via) - 1):
        if state[_OWNER, goal] == box:
            state[_OWNER, goal] = -1
    return _total(matching) if _assign(matching, box) else IMPOSSIBLE


@kernel
def _total(matching: Matching) -> int:
    total = 0
    for goal in range(len(matching.via) - 1):
        total += matching.distance[matching.state[_STANCE, matching.state[_OWNER, goal]], goal]
    return total


@kernel
def _assign(matching: Matching, box: int) -> bool:
    """Give `box` a goal along the cheapest augmenting path."""
    owner, goal_price = matching.state[_OWNER], matching.state[_GOAL_PRICE]
    origin = goal = len(owner) - 1
    owner[origin] = box
    matching.slack[:] = IMPOSSIBLE
    matching.visited[:] = 0
    while owner[goal] >= 0:
        goal = _nearest_goal(matching, goal)
        if goal < 0:
            return False
        rise = matching.slack[goal]
        for other in range(origin + 1):
            if matching.visited[other]:
                matching.state[_BOX_PRICE, owner[other]] += rise
                goal_price[other] -= rise
            elif matching.slack[other] != IMPOSSIBLE:
                matching.slack[other] -= rise
    while goal != origin:
        owner[goal] = owner[matching.via[goal]]
        goal = matching.via[goal]
    return True


@kernel
def _nearest_goal(matching: Matching, taken: int) -> int:
    """Update the costs through the box that has the goal `taken`.

    Returns the cheapest goal not yet visited, or -1.
    """
    state, slack = matching.state, matching.slack
    matching.visited[taken] = 1
    box = state[_OWNER, taken]
    distance = matching.distance[state[_STANCE, box]]
    nearest, least = -1, IMPOSSIBLE
    for goal in range(len(distance)):
        if matching.visited[goal]:
            continue
        reduced = distance[goal] - state[_BOX_PRICE, box] - state[_GOAL_PRICE, goal]
        if distance[goal] != FAR and reduced < slack[goal]:
            slack[goal], matching.via[goal] = reduced, taken
        if slack[goal] < least:
            nearest, least = goal, slack[goal]
    return nearest
