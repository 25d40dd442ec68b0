"""Scores a position, and each macro move from it without playing the move.

- Out of plan and unpacked: see `packing_plan.py`.
- Regions: the pieces that the boxes cut the floor into.
- Obstacles: boxes in the links between rooms, or else on the route of the next box (`supply.py`).
- Hotspots: pairs of boxes in which one costs the other a goal.
- Cramped: the floor that the player cannot reach.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Record, Shorts
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.board.regions import (
    UNREACHED,
    Cuts,
    PlayerReach,
    piece_beside,
    size_of_piece,
    spread,
)
from workbench.sokoban.solver.fess.chokepoints import Chokepoints
from workbench.sokoban.solver.fess.packing_plan import (
    PackingPlan,
    concerns_plan,
    packing_score,
    study_packing,
)
from workbench.sokoban.solver.fess.scores import (
    CRAMPED,
    HOTSPOTS,
    OBSTACLES,
    REGIONS,
    scored,
    value_of,
)
from workbench.sokoban.solver.fess.supply import Supply, find_supply


class Features(Record):
    """The measures by which a search ranks positions.

    All fields but the first five describe the position that was studied last.
    """

    maze: Maze
    plan: PackingPlan
    chokepoints: Chokepoints
    clears_supply: int
    shuffle: int
    """The seed of a random order that takes the place of the last tie-break; or 0."""
    supply: Supply
    in_the_way: Bytes
    """Where a box is an obstacle."""
    floor: PlayerReach
    regions: int
    obstacles: int
    hotspots: int
    heat: Shorts
    """The hotspots that one more box would add, by square."""
    packing: int

    def __init__(
        self,
        maze: Maze,
        plan: PackingPlan,
        chokepoints: Chokepoints,
        clears_supply: bool,
        shuffle: int,
    ) -> None:
        self.maze, self.plan, self.chokepoints = maze, plan, chokepoints
        self.clears_supply, self.shuffle = clears_supply, shuffle
        self.supply = Supply(maze.size)
        self.in_the_way = self.supply.on_route if clears_supply else chokepoints.is_link
        self.floor = PlayerReach(maze.size)
        self.heat = np.zeros(maze.size, np.int16)


@kernel
def study_position(features: Features, position: MazePosition, reach: PlayerReach) -> int:
    """Measure a position's features, and return its score."""
    maze, chokepoints = features.maze, features.chokepoints
    count_regions(features, reach)
    study_packing(features.plan, position)
    if features.clears_supply:
        find_supply(features.supply, maze, features.plan, position, reach)
    features.heat[:] = 0
    features.obstacles = features.hotspots = 0
    for square in position.boxes:
        features.obstacles += features.in_the_way[square]
        features.hotspots += features.heat[square]
        for other in range(len(chokepoints.hinders)):
            features.heat[other] += chokepoints.hinders[square, other]
    features.packing = packing_score(features.plan, position, 0, 0)
    return (
        features.packing
        | scored(REGIONS, features.regions)
        | scored(OBSTACLES, features.obstacles)
        | scored(HOTSPOTS, features.hotspots)
        | scored(CRAMPED, maze.size - reach.count)
    )


@kernel
def count_regions(features: Features, reach: PlayerReach) -> int:
    features.floor.state[:] = reach.state
    features.regions = 1
    for square in range(1, features.maze.size):
        if features.floor.state[square] == UNREACHED:
            spread(features.floor, features.maze.step, square)
            features.regions += 1
    return features.regions


@kernel
def score_move(
    features: Features, position: MazePosition, cuts: Cuts, source: int, stance: int
) -> int:
    """Score the move of a box from `source` to `stance`, without studying the position again.

    `position` has the box at `stance` already, and `cuts` are of the floor without that box.
    """
    plan, chokepoints, target = features.plan, features.chokepoints, stance >> 2
    packing = features.packing
    if concerns_plan(plan, source) or concerns_plan(plan, target):
        packing = packing_score(plan, position, source, target)
    hotspots = features.hotspots - features.heat[source] + features.heat[target]
    if len(chokepoints.hinders):
        hotspots -= chokepoints.hinders[source, target]
    obstacles = features.obstacles - features.in_the_way[source] + features.in_the_way[target]
    floor = score_floor(features, cuts, source, stance)
    if features.shuffle:
        chance = position.key * features.shuffle >> 32 & 1023
        floor += scored(CRAMPED, chance) - scored(CRAMPED, value_of(CRAMPED, floor))
    return packing | scored(OBSTACLES, obstacles) | scored(HOTSPOTS, hotspots) | floor


@kernel
def score_floor(features: Features, cuts: Cuts, source: int, stance: int) -> int:
    """Score the regions and the cramped floor that a move leaves.

    A stance on square 0 takes the box off the board.
    """
    maze, target = features.maze, stance >> 2
    regions, room = features.regions - _pieces_around(maze, cuts, source) + 1, cuts.count
    if target:
        regions += _pieces_around(maze, cuts, target) - 1
        piece = piece_beside(cuts, target, maze.step[target, stance & 3])
        room = size_of_piece(cuts, maze.step, target, piece)
    return scored(REGIONS, regions) | scored(CRAMPED, maze.size - room)


@kernel
def _pieces_around(maze: Maze, cuts: Cuts, square: int) -> int:
    pieces = int(cuts.parent[square] > 0)
    for neighbor in maze.step[square]:
        is_child = cuts.order[neighbor] > 0 and cuts.parent[neighbor] == square
        pieces += is_child and cuts.block[neighbor] == neighbor
    return pieces
