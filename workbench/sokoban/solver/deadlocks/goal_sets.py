"""Which goals a box can still reach once frozen boxes are walls, and whether each can have its own.

A set of goals is a word with bit `goal % 64` for each. With more than 64 goals some share a bit,
which hides a few deadlocks and invents none.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Ints, Longs, LongTable, Record, Shorts
from workbench.sokoban.solver.board.macro_moves import shifted
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.board.regions import Cuts, cut_floor, piece_beside, side_facing
from workbench.sokoban.solver.deadlocks.freezing import Freeze

_WORDS_KEPT = 1 << 20


class GoalSets(Record):
    sets: LongTable
    """The goals that each stance reaches, in a row for each group of frozen boxes met lately."""
    keys: Longs
    row: int
    """The row for the group last looked up."""
    cuts: Cuts
    waiting: Ints
    is_waiting: Bytes
    wanted: Longs
    """Each box's set."""
    owner: Shorts
    """The box that each goal is given to."""
    tried: Bytes
    via: Shorts
    goals: Shorts

    def __init__(self, maze: Maze) -> None:
        stances, count = 4 * maze.size, len(maze.goals)
        self.sets = np.empty((min(1024, _WORDS_KEPT // stances), stances), np.int64)
        self.keys = np.full(len(self.sets), -1, np.int64)
        self.cuts = Cuts(maze.size)
        self.waiting = np.zeros(stances, np.int32)
        self.is_waiting = np.zeros(stances, np.uint8)
        self.wanted = np.zeros(count + 1, np.int64)
        self.owner, self.via, self.goals = np.zeros((3, count + 1), np.int16)
        self.tried = np.zeros(count + 1, np.uint8)


@kernel
def look_up_sets(sets: GoalSets, maze: Maze, freeze: Freeze) -> bool:
    """Point `sets.row` at the sets for these frozen boxes. Gives whether they were new."""
    key = 0
    for square in freeze.boxes[: freeze.count]:
        key ^= maze.box_key[square]
    sets.row = key % len(sets.keys)
    if sets.keys[sets.row] == key:
        return False
    sets.keys[sets.row] = key
    spread_goals(sets, maze, freeze.held, sets.sets[sets.row])
    return True


@kernel
def spread_goals(sets: GoalSets, maze: Maze, walls: Bytes, by_stance: Longs) -> None:
    """Find for each stance the set of goals that a box can reach from it."""
    step, waiting = maze.step, sets.waiting
    cut_floor(sets.cuts, step, walls)
    by_stance[:] = 0
    done = count = 0
    for goal in range(len(maze.goals)):
        square = maze.goals[goal]
        if not walls[square]:
            for stance in range(4 * square, 4 * square + 4):
                count = _add_goals(sets, by_stance, stance, 1 << (goal & 63), count)
    while done != count and not maze.cancel[0]:
        stance = waiting[done]
        done = done + 1 if done + 1 < len(waiting) else 0
        sets.is_waiting[stance] = 0
        square, goals = stance >> 2, by_stance[stance]
        piece = piece_beside(sets.cuts, square, step[square, stance & 3])
        for side in range(4):
            if piece and piece_beside(sets.cuts, square, step[square, side]) == piece:
                by_stance[4 * square + side] |= goals
                source = shifted(step, walls, square, side, 1 - maze.pulls)
                if source:
                    count = _add_goals(sets, by_stance, 4 * source + side, goals, count)


@kernel
def _add_goals(sets: GoalSets, by_stance: Longs, stance: int, goals: int, end: int) -> int:
    """Queue a stance if it gains a goal. Gives the new end of the queue, which is a ring."""
    if goals & ~by_stance[stance]:
        by_stance[stance] |= goals
        if not sets.is_waiting[stance]:
            sets.is_waiting[stance] = 1
            sets.waiting[end] = stance
            return end + 1 if end + 1 < len(sets.waiting) else 0
    return end


@kernel
def from_any_side(by_stance: Longs, square: int) -> int:
    goals = 0
    for side in range(4):
        goals |= by_stance[4 * square + side]
    return goals


@kernel
def _from_players_side(sets: GoalSets, maze: Maze, square: int, player: int) -> int:
    """The goals that a box can reach from the sides that the player can get to."""
    cuts, goals = maze.to_goal.cuts, 0
    facing = side_facing(cuts, maze.step, square, player)
    piece = piece_beside(cuts, square, maze.step[square, facing])
    for side in range(4):
        if piece_beside(cuts, square, maze.step[square, side]) == piece:
            goals |= sets.sets[sets.row, 4 * square + side]
    return goals


@kernel
def can_match(sets: GoalSets, maze: Maze, position: MazePosition, freeze: Freeze) -> bool:
    """Whether the boxes that are not frozen can all have different goals."""
    common, free = -1, 0
    for box in range(len(position.boxes)):
        if not freeze.held[position.boxes[box]]:
            sets.wanted[box] = _from_players_side(sets, maze, position.boxes[box], position.player)
            common &= sets.wanted[box]
        if not freeze.held[maze.goals[box]]:
            free |= 1 << (box & 63)
    if common == free:
        return True
    sets.owner[:] = -1
    for box in range(len(position.boxes)):
        if not freeze.held[position.boxes[box]] and (maze.cancel[0] or not _find_goal(sets, box)):
            return False
    return True


@kernel
def _find_goal(sets: GoalSets, box: int) -> bool:
    """Give `box` a goal, moving others to second choices if need be (breadth first)."""
    origin = len(sets.owner) - 1
    sets.tried[:] = 0
    sets.owner[origin], sets.goals[0] = box, origin
    done, count = 0, 1
    while done < count:
        taken = sets.goals[done]
        done += 1
        wanted = sets.wanted[sets.owner[taken]]
        for goal in range(origin):
            if sets.tried[goal] or not wanted >> (goal & 63) & 1:
                continue
            sets.tried[goal], sets.via[goal], sets.goals[count] = 1, taken, goal
            count += 1
            if sets.owner[goal] < 0:
                while goal != origin:
                    sets.owner[goal] = sets.owner[sets.via[goal]]
                    goal = sets.via[goal]
                return True
    return False
