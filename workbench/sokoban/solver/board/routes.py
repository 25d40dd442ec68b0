"""Finds how a box gets to a given square, for playing a line of macro moves again."""

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Record
from workbench.sokoban.solver.board.macro_moves import BoxPaths, trace_box
from workbench.sokoban.solver.board.maze import Maze, MazePosition, move_box
from workbench.sokoban.solver.board.regions import REACHED, PlayerReach, flood


class Router(Record):
    maze: Maze
    position: MazePosition
    reach: PlayerReach
    paths: BoxPaths

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.position = MazePosition(maze)
        self.reach = PlayerReach(maze.size)
        self.paths = BoxPaths(maze.size)


@kernel
def find_route(router: Router, box: int, target: int, player: int) -> int:
    """Find the shortest way of `box` to `target` that ends in the region of `player`.

    Return its last stance, or 0 if there is none. `router.paths` then holds all the box's ways.
    No other box may be on `target`.
    """
    maze, position, reach, paths = router.maze, router.position, router.reach, router.paths
    source, start = position.boxes[box], 0
    flood(reach, maze.step, position.blocked, position.player)
    for side in range(4):
        if reach.state[maze.step[source, side]] == REACHED:
            start = 4 * source + side
    if not start:
        paths.count = 0
        return 0
    move_box(position, maze, box, 0)
    trace_box(paths, maze.step, position.blocked, start, maze.pulls)
    move_box(position, maze, box, target)
    is_free = not position.blocked[player]
    if is_free:
        flood(reach, maze.step, position.blocked, player)
    move_box(position, maze, box, source)
    for stance in paths.found[1 : paths.count if is_free else 0]:
        if stance >> 2 == target and reach.state[maze.step[target, stance & 3]] == REACHED:
            return int(stance)
    return 0
