"""Scores a position by how near it is to a target position, or by how open it is. It needs no plan.

- Regions: the pieces that the boxes cut the floor into.
- Strays: boxes that are not on the target's squares. The squares that they leave empty are *gaps*.
- Tight spots: strays that are hemmed in or, in a search for an open position, narrow floor.
- Distance: the pushes that take each stray to a gap of its own, on an empty board.
"""

from dataclasses import dataclass

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Longs, Record, Shorts, ShortTable
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.deadlocks.freezing import can_shift
from workbench.sokoban.solver.fess.scores import (
    CRAMPED,
    HOTSPOTS,
    OUT_OF_PLAN,
    REGIONS,
    UNPACKED,
    scored,
    value_of,
)

_REGIONS_FIRST, _MAIN_MEASURE, _TIGHT_SPOTS, _DISTANCE = OUT_OF_PLAN, UNPACKED, HOTSPOTS, CRAMPED
"""The measures take the places of the plan's features, which gives them the same advisors."""
_FARTHEST = 2047
_PAIRING_ROUNDS = 3


@dataclass(frozen=True)
class Ranking:
    """The order in which a search prefers positions."""

    regions_first: bool = True
    per_region: int = 0
    per_stray: int = 1
    """These two weigh a sum that comes next."""
    minds_tight_spots: bool = False
    opens: bool = False
    """Whether to get away from the target, to where there are the fewest narrow squares."""


class Aim(Record):
    """A target position and a ranking. With no target, a search follows its plan instead."""

    maze: Maze
    is_set: int
    target: Shorts
    is_target: Bytes
    is_fixed: Bytes
    """The squares whose boxes are left alone. A search that fixes any can prove nothing."""
    pushes: ShortTable
    """The pushes to each square from each other square."""
    regions_first: int
    per_region: int
    per_stray: int
    minds_tight_spots: int
    opens: int
    strays: Shorts
    gaps: Shorts
    """The gap that each stray is paired with."""
    count: int
    tight_spots: int
    distance: int
    """The fields from `strays` to here describe the position that was studied last."""
    lifted_count: int
    lifted_tight_spots: int
    detours: Longs
    """The distance of the other strays if the lifted box takes each gap."""

    def __init__(self, maze: Maze, target: list[int], pushes: ShortTable, ranking: Ranking) -> None:
        self.maze, self.pushes = maze, pushes
        self.is_set, self.target = bool(target), np.array(target, np.int16)
        self.is_target, self.is_fixed = np.zeros((2, maze.size), np.uint8)
        self.is_target[target] = 1
        for name, value in vars(ranking).items():
            setattr(self, name, value)
        self.strays, self.gaps = np.zeros((2, len(target)), np.int16)
        self.detours = np.zeros(len(target), np.int64)


def no_aim(maze: Maze) -> Aim:
    return Aim(maze, [], np.zeros((0, 0), np.int16), Ranking())


def distance_in(score: int) -> int:
    return value_of(_DISTANCE, score)


@kernel
def study_aim(aim: Aim, position: MazePosition, regions: int) -> int:
    """Measure a position, and return its score."""
    aim.count = gaps = 0
    for index in range(len(aim.target)):
        if not aim.is_target[position.boxes[index]]:
            aim.strays[aim.count] = position.boxes[index]
            aim.count += 1
        if not position.blocked[aim.target[index]]:
            aim.gaps[gaps] = aim.target[index]
            gaps += 1
    _pair_up(aim)
    aim.tight_spots = 0
    if aim.opens:
        for square in range(1, aim.maze.size):
            aim.tight_spots += _is_tight(aim, position.blocked, square)
    elif aim.minds_tight_spots:
        for stray in aim.strays[: aim.count]:
            aim.tight_spots += _is_tight(aim, position.blocked, stray)
    return _score(aim, regions, aim.count, aim.tight_spots, aim.distance)


@kernel
def _pair_up(aim: Aim) -> None:
    """Pair strays with gaps by swapping. It only guides, so the cheapest matching is not needed."""
    strays, gaps, pushes = aim.strays, aim.gaps, aim.pushes
    for _ in range(_PAIRING_ROUNDS):
        for one in range(aim.count):
            for other in range(one + 1, aim.count):
                ours, theirs = pushes[gaps[one]], pushes[gaps[other]]
                first, second = strays[one], strays[other]
                if theirs[first] + ours[second] < ours[first] + theirs[second]:
                    gaps[one], gaps[other] = gaps[other], gaps[one]
    aim.distance = 0
    for one in range(aim.count):
        aim.distance += pushes[gaps[one], strays[one]]


@kernel
def lift_box(aim: Aim, position: MazePosition, source: int) -> None:
    """Prepare to score the moves of the box that has just been lifted off `source`."""
    aim.lifted_count = aim.count
    if aim.is_target[source]:
        aim.strays[aim.count] = aim.gaps[aim.count] = source
        aim.lifted_count += 1
    own = 0
    while aim.strays[own] != source:
        own += 1
    to_freed = aim.pushes[aim.gaps[own]]
    for other in range(aim.lifted_count):
        stray = aim.strays[other]
        longer = to_freed[stray] - aim.pushes[aim.gaps[other], stray]
        aim.detours[other] = aim.distance - to_freed[source] + longer
    aim.lifted_tight_spots = aim.tight_spots - _tightening(aim, position.blocked, source)


@kernel
def score_aimed_move(aim: Aim, position: MazePosition, square: int, regions: int) -> int:
    """Score the move of the lifted box to `square`, where `position` has it already."""
    distance = _FARTHEST
    for other in range(aim.lifted_count):
        distance = min(distance, aim.detours[other] + aim.pushes[aim.gaps[other], square])
    tight_spots = aim.lifted_tight_spots + _tightening(aim, position.blocked, square)
    return _score(aim, regions, aim.lifted_count - aim.is_target[square], tight_spots, distance)


@kernel
def _score(aim: Aim, regions: int, strays: int, tight_spots: int, distance: int) -> int:
    score = scored(_REGIONS_FIRST, regions * aim.regions_first) | scored(REGIONS, regions)
    if aim.opens:
        return score | scored(_MAIN_MEASURE, tight_spots) | scored(_DISTANCE, _FARTHEST - distance)
    score |= scored(_MAIN_MEASURE, aim.per_region * regions + aim.per_stray * strays)
    return score | scored(_TIGHT_SPOTS, tight_spots) | scored(_DISTANCE, distance)


@kernel
def _tightening(aim: Aim, blocked: Bytes, square: int) -> int:
    """How many more tight spots there are with a box on `square` than without."""
    if not aim.minds_tight_spots:
        return 0
    step, was_blocked, change = aim.maze.step, blocked[square], 0
    for has_box in range(2):
        blocked[square] = has_box
        count = _is_tight(aim, blocked, square)
        for side in range(4):
            ahead, beside = step[square, side], step[square, side + 1 & 3]
            count += _is_tight(aim, blocked, ahead)
            if aim.opens:
                count += _is_tight(aim, blocked, max(step[ahead, side + 1 & 3], step[beside, side]))
        change = count - change
    blocked[square] = was_blocked
    return change


@kernel
def _is_tight(aim: Aim, blocked: Bytes, square: int) -> int:
    if aim.opens:
        return int(not blocked[square] and _is_narrow(aim.maze.step, blocked, square))
    is_stray = square > 0 and blocked[square] > aim.is_target[square]
    return int(is_stray and not can_shift(aim.maze, blocked, square))


@kernel
def _is_narrow(step: ShortTable, blocked: Bytes, square: int) -> bool:
    """Whether the floor round a square is in several stretches, which only the square joins."""
    stretches = 0
    for side in range(4):
        ahead = step[square, side]
        has_ended = blocked[step[square, side + 1 & 3]] | blocked[step[ahead, side + 1 & 3]]
        stretches += has_ended > blocked[ahead]
    return stretches > 1
