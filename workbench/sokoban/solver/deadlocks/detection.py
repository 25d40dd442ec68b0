"""The expensive deadlock tests, run on a chosen move: frozen boxes, matching, patterns, corrals.

Each says "lost" only of a position that has no solution, so they all may take part in a proof.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Longs, Record
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.board.regions import UNREACHED, PlayerReach, flood
from workbench.sokoban.solver.deadlocks.corral_search import CorralSearch, is_dead_corral
from workbench.sokoban.solver.deadlocks.freezing import Freeze, find_frozen
from workbench.sokoban.solver.deadlocks.goal_sets import (
    GoalSets,
    can_match,
    look_up_sets,
    spread_goals,
)
from workbench.sokoban.solver.deadlocks.patterns import find_pattern

_NODES_TO_BLAME = 1000


class Deadlocks(Record):
    maze: Maze
    freeze: Freeze
    sets: GoalSets
    corral: CorralSearch
    open_sets: Longs
    """The goals that each stance reaches on the empty board."""
    seen: Bytes

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.freeze = Freeze(maze)
        self.sets = GoalSets(maze)
        self.corral = CorralSearch(maze)
        self.open_sets = np.zeros(4 * maze.size, np.int64)
        spread_goals(self.sets, maze, maze.wall, self.open_sets)
        self.seen = np.zeros(maze.size, np.uint8)


def deadlocked_boxes(maze: Maze) -> list[int]:
    """The boxes of a deadlock pattern at the start, or none if no pattern is found."""
    deadlocks, position = Deadlocks(maze), MazePosition(maze)
    deadlocks.corral.first_nodes = _NODES_TO_BLAME
    patterns = deadlocks.corral.patterns
    _look_for_patterns(deadlocks, position, PlayerReach(maze.size))
    squares = patterns.squares[patterns.count - 1]
    # A pattern with empty goals shuts those out, but its own boxes may well reach goals.
    return [] if squares.min() < 0 else sorted(squares[squares > 0].tolist())


@kernel
def _look_for_patterns(deadlocks: Deadlocks, position: MazePosition, reach: PlayerReach) -> None:
    flood(reach, deadlocks.maze.step, position.blocked, position.player)
    study_frozen(deadlocks, position)
    _has_dead_corral(deadlocks, position, reach)


@kernel
def study_frozen(deadlocks: Deadlocks, position: MazePosition) -> None:
    """Set `freeze` and `sets` for a position."""
    find_frozen(deadlocks.freeze, deadlocks.maze, position)
    if look_up_sets(deadlocks.sets, deadlocks.maze, deadlocks.freeze):
        deadlocks.corral.work += 60 * deadlocks.maze.size


@kernel
def is_lost(deadlocks: Deadlocks, position: MazePosition, reach: PlayerReach) -> bool:
    maze, freeze = deadlocks.maze, deadlocks.freeze
    study_frozen(deadlocks, position)
    for square in freeze.boxes[: freeze.count]:
        if not maze.is_goal[square]:
            return True
    if not can_match(deadlocks.sets, maze, position, freeze):
        return True
    is_all_open = reach.count + len(position.boxes) + 1 == maze.size
    if is_all_open:
        return False
    if find_pattern(deadlocks.corral.patterns, position):
        return True
    return _has_dead_corral(deadlocks, position, reach)


@kernel
def take_work(deadlocks: Deadlocks) -> int:
    """The work done since the last call."""
    work, deadlocks.corral.work = deadlocks.corral.work, 0
    return work


@kernel
def _has_dead_corral(deadlocks: Deadlocks, position: MazePosition, reach: PlayerReach) -> bool:
    maze, corral, sets = deadlocks.maze, deadlocks.corral, deadlocks.sets
    deadlocks.seen[:] = 0
    for square in range(1, maze.size):
        if reach.state[square] == UNREACHED and not deadlocks.seen[square] and not maze.cancel[0]:
            _enclose(deadlocks, position, square)
            frozen, open_sets = deadlocks.freeze.held, deadlocks.open_sets
            if is_dead_corral(corral, position, frozen, sets.sets[sets.row], open_sets):
                return True
    return False


@kernel
def _enclose(deadlocks: Deadlocks, position: MazePosition, seed: int) -> None:
    """Mark out a region, the boxes beside it, and the boxes beside those.

    Pockets of one square behind those boxes count too, since a closed diagonal is a chain of them.
    """
    maze, corral = deadlocks.maze, deadlocks.corral
    corral.area[:] = 0
    corral.area[seed], corral.squares[0] = 1, seed
    done, count = 0, 1
    while done < count:
        square = corral.squares[done]
        done += 1
        deadlocks.seen[square] = 1
        is_box = position.blocked[square]
        if is_box and not _borders_floor(deadlocks, position, square):
            continue
        for neighbor in maze.step[square]:
            if not neighbor or corral.area[neighbor]:
                continue
            if not is_box or position.blocked[neighbor] or _is_pocket(maze, position, neighbor):
                corral.area[neighbor], corral.squares[count] = 1, neighbor
                count += 1
    corral.count = count


@kernel
def _is_pocket(maze: Maze, position: MazePosition, square: int) -> bool:
    closed = 0
    for neighbor in maze.step[square]:
        closed += position.blocked[neighbor]
    return closed == 4


@kernel
def _borders_floor(deadlocks: Deadlocks, position: MazePosition, square: int) -> bool:
    floor = 0
    for neighbor in deadlocks.maze.step[square]:
        floor += deadlocks.corral.area[neighbor] > position.blocked[neighbor]
    return floor > 0
