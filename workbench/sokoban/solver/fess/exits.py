"""The rules of unpacking, the search that finds a plan: when a box leaves, and what is progress."""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Record, Shorts
from workbench.sokoban.solver.board.macro_moves import BoxPaths, arrive, extend_paths, forget_paths
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.fess.scores import CRAMPED, REGIONS, UNPACKED, scored, value_of

NEVER, ON_A_FREE_START, ONCE_IN_THE_OPEN = range(3)
"""A box leaves: never; on a starting square that no other has claimed; or when it reaches half the
starting squares that it would on an empty board, and so has got out of the goal area."""


class Exits(Record):
    rule: int
    favors_parking: int
    """Whether merely getting a box off its first square counts as progress."""
    is_start: Bytes
    is_exit: Bytes
    is_home: Bytes
    """Where a box needs no more moving."""
    is_claimed: Bytes
    order: Shorts
    """Each square's rank, which says which of two equally good boxes leaves first."""
    usual: Shorts
    """How many exits a lone box reaches from each square; -1 until it is needed."""
    counted: Bytes
    alone: BoxPaths

    def __init__(
        self, maze: Maze, rule: int = NEVER, favors_parking: bool = False, shuffle: int = 0
    ) -> None:
        self.rule, self.favors_parking = rule, favors_parking
        self.is_start, self.is_claimed, self.counted = np.zeros((3, maze.size), np.uint8)
        self.is_start[maze.starts] = 1
        self.is_exit = maze.is_goal & ~self.is_start
        self.is_home = maze.wall | (maze.is_goal & self.is_start & (rule == ON_A_FREE_START))
        self.order = (maze.box_key[: maze.size] * shuffle >> 40 & 255).astype(np.int16)
        self.usual = np.full(maze.size, -1, np.int16)
        self.alone = BoxPaths(maze.size)
        self.alone.cuts = maze.to_goal.cuts


@kernel
def unpacking_score(exits: Exits, position: MazePosition, floor: int) -> int:
    """Score a position by its boxes left to unpack, and by the regions and room in `floor`."""
    left = 0
    for square in position.boxes:
        if not exits.is_home[square]:
            left += 1 + exits.favors_parking * exits.is_start[square]
    regions, cramped = value_of(REGIONS, floor), value_of(CRAMPED, floor)
    return scored(UNPACKED, left) | scored(REGIONS, regions) | scored(CRAMPED, cramped)


@kernel
def find_exit(exits: Exits, maze: Maze, paths: BoxPaths) -> int:
    """The stance in which the box just traced leaves, as far off as can be; 0 if it cannot."""
    source = paths.found[0] >> 2
    if exits.usual[source] < 0:
        _survey(exits, maze, source)
    farthest = 0
    for stance in paths.found[: paths.count]:
        if exits.is_exit[stance >> 2] and not exits.is_claimed[stance >> 2]:
            farthest = stance
    if exits.rule == ONCE_IN_THE_OPEN and 2 * _exits_reached(exits, paths) < exits.usual[source]:
        return 0
    return farthest


@kernel
def _survey(exits: Exits, maze: Maze, source: int) -> None:
    paths = exits.alone
    forget_paths(paths)
    for side in range(4):
        arrive(paths, maze.step, 4 * source + side, 0)
    extend_paths(paths, maze.step, maze.wall, maze.pulls)
    exits.usual[source] = _exits_reached(exits, paths)


@kernel
def _exits_reached(exits: Exits, paths: BoxPaths) -> int:
    exits.counted[:] = 0
    count = 0
    for stance in paths.found[: paths.count]:
        count += exits.is_exit[stance >> 2] > exits.counted[stance >> 2]
        exits.counted[stance >> 2] = 1
    return count
