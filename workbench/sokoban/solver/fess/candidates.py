"""The macro moves of one position, each with the score of where it leads."""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Ints, Longs, Record
from workbench.sokoban.solver.board.macro_moves import FAR, BoxPaths, shifted, trace_box
from workbench.sokoban.solver.board.maze import Maze, MazePosition, move_box
from workbench.sokoban.solver.board.regions import REACHED, PlayerReach
from workbench.sokoban.solver.deadlocks.detection import Deadlocks, study_frozen
from workbench.sokoban.solver.deadlocks.freezing import Freeze, freezes_off_goal
from workbench.sokoban.solver.deadlocks.pi_corrals import PiCorrals, choose_boxes
from workbench.sokoban.solver.fess.aim import Aim, lift_box, score_aimed_move, study_aim
from workbench.sokoban.solver.fess.exits import Exits, find_exit, unpacking_score
from workbench.sokoban.solver.fess.features import (
    Features,
    count_regions,
    score_floor,
    score_move,
    study_position,
)
from workbench.sokoban.solver.fess.scores import HOTSPOTS, REGIONS, scored, value_of

INDEX_BITS = 16
BOX_SHIFT, LEAVES, STANCE_MASK = 17, 1 << 16, 0xFFFF
"""A move is a box, whether it leaves the board, and the stance that it is taken to."""


class Candidates(Record):
    maze: Maze
    features: Features
    deadlocks: Deadlocks
    exits: Exits
    aim: Aim
    paths: BoxPaths
    freeze: Freeze
    corrals: PiCorrals
    score: int
    """The score of the position itself."""
    scores: Longs
    moves: Ints
    count: int
    work: int

    def __init__(self, features: Features, deadlocks: Deadlocks, exits: Exits, aim: Aim) -> None:
        self.maze = maze = features.maze
        self.features, self.exits, self.aim = features, exits, aim
        self.deadlocks = deadlocks
        self.paths = BoxPaths(maze.size)
        self.freeze = Freeze(maze)
        self.corrals = PiCorrals(maze.size)
        self.scores = np.empty(1 << INDEX_BITS, np.int64)
        self.moves = np.empty(1 << INDEX_BITS, np.int32)


@kernel
def list_moves(found: Candidates, position: MazePosition, reach: PlayerReach) -> None:
    maze = found.maze
    found.count = 0
    if found.aim.is_set:
        found.score = study_aim(found.aim, position, count_regions(found.features, reach))
    else:
        found.score = study_position(found.features, position, reach)
    if found.exits.rule:
        found.score = unpacking_score(found.exits, position, found.score)
    else:
        study_frozen(found.deadlocks, position)
        if not maze.pulls:
            choose_boxes(found.corrals, maze, position, reach)
    for box in range(len(position.boxes)):
        square = position.boxes[box]
        is_free = square and not found.aim.is_fixed[square]
        if not is_free or not found.corrals.worth_moving[square] or maze.cancel[0]:
            continue
        side = side_to_move_from(maze, position, reach, square)
        if side >= 0:
            move_box(position, maze, box, 0)
            trace_box(found.paths, maze.step, position.blocked, 4 * square + side, maze.pulls)
            found.work += 4 * found.paths.cuts.count + 16 * found.paths.count
            if found.exits.rule:
                _list_unpacking_moves(found, position, box, square)
            else:
                _list_moves_of(found, position, box, square)
            move_box(position, maze, box, square)


@kernel
def side_to_move_from(maze: Maze, position: MazePosition, reach: PlayerReach, square: int) -> int:
    """A side of the box on `square` that the player can reach, or -1 if it cannot be moved now."""
    for side in range(4):
        if reach.state[maze.step[square, side]] == REACHED:
            target = shifted(maze.step, position.blocked, square, side, maze.pulls)
            if not maze.dead[target]:
                return side
    return -1


@kernel
def _stances_to_try(found: Candidates) -> Ints:
    """The stances that the box can reach.

    On a huge level it drops the farthest, which two moves still reach.
    """
    share = len(found.moves) // len(found.maze.starts)
    return found.paths.found[1 : min(found.paths.count, share)]


@kernel
def _list_moves_of(found: Candidates, position: MazePosition, box: int, source: int) -> None:
    maze, sets = found.maze, found.deadlocks.sets
    if found.aim.is_set:
        lift_box(found.aim, position, source)
    for stance in _stances_to_try(found):
        if not sets.sets[sets.row, stance]:
            continue
        move_box(position, maze, box, stance >> 2)
        if maze.pulls or not freezes_off_goal(found.freeze, maze, position.blocked, stance >> 2):
            _add(found, _score(found, position, source, stance), box << BOX_SHIFT | stance)


@kernel
def _score(found: Candidates, position: MazePosition, source: int, stance: int) -> int:
    if not found.aim.is_set:
        return score_move(found.features, position, found.paths.cuts, source, stance)
    regions = value_of(REGIONS, score_floor(found.features, found.paths.cuts, source, stance))
    found.work += 24 * found.aim.minds_tight_spots * (1 + found.aim.opens)
    return score_aimed_move(found.aim, position, stance >> 2, regions)


@kernel
def _list_unpacking_moves(found: Candidates, position: MazePosition, box: int, source: int) -> None:
    """List the move by which a box leaves the board or, if it has none, those that park it."""
    maze, paths, exits = found.maze, found.paths, found.exits
    way_out = find_exit(exits, maze, paths)
    if way_out:
        floor = score_floor(found.features, paths.cuts, source, 0)
        score = unpacking_score(exits, position, floor) | scored(HOTSPOTS, exits.order[source])
        _add(found, score, box << BOX_SHIFT | LEAVES | way_out)
        if not exits.is_home[source]:
            return
    for stance in _stances_to_try(found):
        if maze.to_goal.distance[stance] != FAR:
            move_box(position, maze, box, stance >> 2)
            floor = score_floor(found.features, paths.cuts, source, stance)
            _add(found, unpacking_score(exits, position, floor), box << BOX_SHIFT | stance)


@kernel
def _add(found: Candidates, score: int, move: int) -> None:
    found.scores[found.count], found.moves[found.count] = score, move
    found.count += 1
