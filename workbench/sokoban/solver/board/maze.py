"""A level as kernels see it, and a position on it."""

from collections.abc import Sequence

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Longs, Record, Shorts, ShortTable
from workbench.sokoban.solver.board.macro_moves import BoxPaths, arrive, extend_paths, forget_paths
from workbench.sokoban.solver.board.regions import UNREACHED, PlayerReach, cut_floor, spread
from workbench.sokoban.solver.warehouse import MOST_SQUARES, Warehouse

_KEYS = np.random.default_rng(0).integers(1, 1 << 63, (2, MOST_SQUARES + 1), np.int64)


class Maze(Record):
    """A level's floor, goals and dead squares, played forwards or backwards.

    Played backwards, boxes are pulled, and the goals are the squares that they started on.
    """

    size: int
    """The number of squares, counting square 0, the wall."""
    pulls: int
    step: ShortTable
    starts: Shorts
    goals: Shorts
    player: int
    """Where the player starts the level, whichever way it is played."""
    is_goal: Bytes
    wall: Bytes
    """`blocked` with no boxes."""
    dead: Bytes
    """Squares from which a lone box reaches no goal, and the wall."""
    to_goal: BoxPaths
    """How far a lone box is from the nearest goal."""
    box_key: Longs
    player_key: Longs
    """A position's hash is the exclusive or of these."""
    cancel: Bytes

    def __init__(
        self, warehouse: Warehouse, cancel: Bytes | None = None, *, pulls: bool = False
    ) -> None:
        self.size = size = len(warehouse.step)
        self.pulls = pulls
        self.step = warehouse.step
        ends = np.array(warehouse.boxes, np.int16), np.array(warehouse.goals, np.int16)
        self.starts, self.goals = ends[::-1] if pulls else ends
        self.player = warehouse.player
        self.is_goal, self.wall, self.dead = np.zeros((3, size), np.uint8)
        self.is_goal[self.goals] = self.wall[0] = 1
        self.to_goal = BoxPaths(size)
        self.box_key, self.player_key = _KEYS
        self.cancel = np.zeros(1, np.uint8) if cancel is None else cancel
        _find_dead_squares(self)

    def nearest(self) -> Shorts:
        """The pushes that take a lone box from each square to a goal, from its best side."""
        pushes: Shorts = self.to_goal.distance.reshape(-1, 4).min(axis=1)
        pushes[self.goals] = 0
        return pushes


@kernel
def trace_to(paths: BoxPaths, maze: Maze, blocked: Bytes, targets: Shorts) -> None:
    """Measure how far each stance is from the nearest of `targets`. `paths.cuts` must be ready."""
    forget_paths(paths)
    for target in targets:
        for side in range(4):
            arrive(paths, maze.step, 4 * target + side, 0)
    extend_paths(paths, maze.step, blocked, 1 - maze.pulls)


@kernel
def _find_dead_squares(maze: Maze) -> None:
    paths = maze.to_goal
    cut_floor(paths.cuts, maze.step, maze.wall)
    trace_to(paths, maze, maze.wall, maze.goals)
    maze.dead[:] = 1
    for stance in paths.found[: paths.count]:
        maze.dead[stance >> 2] = 0


class MazePosition(Record):
    boxes: Shorts
    """The boxes' squares, in no order. A box that has been taken off the board is on square 0."""
    blocked: Bytes
    key: int
    """The hash of the boxes alone."""
    player: int

    def __init__(self, maze: Maze, boxes: Sequence[int] | Shorts | None = None) -> None:
        self.boxes = np.array(maze.starts if boxes is None else boxes, np.int16)
        self.blocked = maze.wall.copy()
        self.blocked[self.boxes] = 1
        self.key = int(np.bitwise_xor.reduce(maze.box_key[self.boxes]))
        self.player = maze.player


@kernel
def set_boxes(position: MazePosition, maze: Maze, boxes: Shorts) -> None:
    position.boxes[:] = boxes
    position.blocked[:] = maze.wall
    key = 0
    for square in boxes:
        position.blocked[square] = 1
        key ^= maze.box_key[square]
    position.key = key


@kernel
def move_box(position: MazePosition, maze: Maze, box: int, target: int) -> None:
    """Move the box that has the index `box` in `position.boxes` to `target`."""
    source = position.boxes[box]
    position.blocked[source] = source == 0
    position.blocked[target] = 1
    position.boxes[box] = target
    position.key ^= maze.box_key[source] ^ maze.box_key[target]


@kernel
def boxes_on_goals(maze: Maze, boxes: Shorts) -> int:
    count = 0
    for square in boxes:
        count += maze.is_goal[square]
    return count


def root_regions(maze: Maze) -> list[int]:
    """A square of each region. Playing from the end, that is any region beside a box."""
    if not maze.pulls:
        return [maze.player]
    reach, players = PlayerReach(maze.size), []
    reach.state[:] = MazePosition(maze).blocked
    for square in np.unique(maze.step[maze.starts]).tolist():
        if reach.state[square] == UNREACHED:
            players.append(square)
            _fill_region(reach, maze, square)
    return players


@kernel
def _fill_region(reach: PlayerReach, maze: Maze, square: int) -> None:
    spread(reach, maze.step, square)
