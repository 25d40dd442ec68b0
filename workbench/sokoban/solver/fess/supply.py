"""The route with the fewest boxes in the way by which some box could take the plan's next step."""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Ints, Record
from workbench.sokoban.solver.board.heap import Heap, heap_add, heap_take
from workbench.sokoban.solver.board.macro_moves import shifted
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.board.regions import REACHED, PlayerReach, piece_beside
from workbench.sokoban.solver.fess.packing_plan import PackingPlan

_OBSTACLE = 1 << 46
_PUSH = 1 << 32
"""An entry of the frontier: obstacles, pushes, the stance after this one, and this one."""


class Supply(Record):
    on_route: Bytes
    """The squares that the box and the player need, less the box's own."""
    walls: Bytes
    following: Ints
    """The next stance after each on the way to the plan; -1 until it is known."""
    frontier: Heap

    def __init__(self, size: int) -> None:
        self.on_route, self.walls = np.zeros((2, size), np.uint8)
        self.following = np.zeros(4 * size, np.int32)
        self.frontier = Heap(24 * size)


@kernel
def find_supply(
    supply: Supply, maze: Maze, plan: PackingPlan, position: MazePosition, reach: PlayerReach
) -> None:
    """Dijkstra's search, backwards from the squares that the next stage lacks."""
    supply.on_route[:] = 0
    supply.following[:] = -1
    supply.frontier.count = 0
    stage = len(plan.missing) - 1
    while plan.missing[stage]:
        stage -= 1
    if stage + 1 == len(plan.missing):
        return
    for square in range(1, maze.size):
        is_wanted = plan.holds[square, stage + 1]
        supply.walls[square] = is_wanted and position.blocked[square]
        if is_wanted and not position.blocked[square]:
            for side in range(4):
                _offer(supply, maze, position, 0, 0, 4 * square + side)
    supply.walls[0] = 1
    _search_back(supply, maze, position, reach)


@kernel
def _search_back(supply: Supply, maze: Maze, position: MazePosition, reach: PlayerReach) -> None:
    cuts = maze.to_goal.cuts
    while supply.frontier.count:
        entry = heap_take(supply.frontier)
        stance, cost = entry & 0xFFFF, entry >> 32 << 32
        if supply.following[stance] >= 0:
            continue
        supply.following[stance] = entry >> 16 & 0xFFFF
        square, side = stance >> 2, stance & 3
        if position.blocked[square] and reach.state[maze.step[square, side]] == REACHED:
            _mark_route(supply, maze, stance)
            return
        source = shifted(maze.step, supply.walls, square, side, 1 - maze.pulls)
        if source:
            _offer(supply, maze, position, cost + _PUSH, stance, 4 * source + side)
        piece = piece_beside(cuts, square, maze.step[square, side])
        for other in range(4):
            if piece_beside(cuts, square, maze.step[square, other]) == piece:
                _offer(supply, maze, position, cost, stance, 4 * square + other)


@kernel
def _offer(
    supply: Supply, maze: Maze, position: MazePosition, cost: int, following: int, stance: int
) -> None:
    stand = maze.step[stance >> 2, stance & 3]
    if supply.following[stance] < 0 and stand and not supply.walls[stand]:
        cost += _OBSTACLE * position.blocked[stance >> 2 if maze.pulls else stand]
        heap_add(supply.frontier, cost | following << 16 | stance)


@kernel
def _mark_route(supply: Supply, maze: Maze, first: int) -> None:
    stance = first
    while stance:
        supply.on_route[stance >> 2] = supply.on_route[maze.step[stance >> 2, stance & 3]] = 1
        stance = supply.following[stance]
    supply.on_route[first >> 2] = 0
