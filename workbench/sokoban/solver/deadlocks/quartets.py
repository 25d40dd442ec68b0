"""A deadlock table for a small floor: every way that four boxes can stand and still reach goals.

Taking boxes away only makes a level easier, so a position is lost if any four of its boxes are.
The table is filled by playing each four goals the other way, to the end.
"""

from itertools import combinations

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Longs, LongTable, Record, Shorts, ShortTable
from workbench.sokoban.solver.board.macro_moves import shifted
from workbench.sokoban.solver.board.maze import Maze, MazePosition, move_box, set_boxes
from workbench.sokoban.solver.board.memory import Memory, Pauses
from workbench.sokoban.solver.board.regions import REACHED, PlayerReach, flood
from workbench.sokoban.solver.board.store import Store, add_node, load_node
from workbench.sokoban.solver.strategy import Report

QUARTET = 4
MOST_LIVE_SQUARES = 48
"""A set of them must fit a word, and the table takes time as their fourth power."""
_SEEDS_BETWEEN_PAUSES, _NODES_BETWEEN_PAUSES = 256, 1024
_MOST_CHILDREN = 4 * QUARTET


def live_squares(one_way: Maze, other_way: Maze) -> list[int]:
    """The squares on which a box may stand in the course of a solution."""
    is_live = (one_way.dead | other_way.dead) == 0
    is_live[one_way.starts] = is_live[one_way.goals] = True
    return [int(square) for square in np.flatnonzero(is_live)]


class Quartets(Record):
    opposite: Maze
    """The board played the other way."""
    number: Shorts
    bit: Longs
    """Each square's place among the live ones, and that as a set; no bit if it is not live."""
    pair: ShortTable
    """A number for each two live squares."""
    company: LongTable
    """The squares of a pair, and where a fourth box may be, by one box's stance and that pair."""
    store: Store
    expanded: int
    seed: Shorts
    position: MazePosition
    reach: PlayerReach

    def __init__(self, opposite: Maze, live: list[int], memory: Memory) -> None:
        self.opposite = opposite
        self.number = np.zeros(opposite.size, np.int16)
        self.number[live] = np.arange(len(live))
        self.bit = np.zeros(opposite.size, np.int64)
        self.bit[live] = 1 << np.arange(len(live))
        high = np.maximum.outer(self.number, self.number)
        self.pair = high * (high - 1) // 2 + np.minimum.outer(self.number, self.number)
        self.company = np.zeros((4 * len(live), len(live) * (len(live) - 1) // 2), np.int64)
        memory.claim(self.company.nbytes)
        self.store = Store(QUARTET)
        self.seed = opposite.starts[:QUARTET].copy()
        self.position = MazePosition(opposite, self.seed)
        self.reach = PlayerReach(opposite.size)

    def fill(self, memory: Memory, report: Report) -> Pauses:
        store, work_per_node = self.store, 2 * self.opposite.size
        for index, seed in enumerate(combinations(self.opposite.starts.tolist(), QUARTET)):
            if index % _SEEDS_BETWEEN_PAUSES == 0:
                yield from store.make_room(_MOST_CHILDREN * _SEEDS_BETWEEN_PAUSES, memory)
                yield
            self.seed[:] = seed
            _plant_seed(self)
            report.work += work_per_node
        while nodes := min(store.count - 1 - self.expanded, _NODES_BETWEEN_PAUSES):
            yield from store.make_room(_MOST_CHILDREN * nodes, memory)
            _advance(self, nodes)
            report.work += nodes * work_per_node
            yield


@kernel
def is_in_table(table: Quartets, others: Shorts, stance: int) -> bool:
    """Whether a box in `stance` can reach a goal together with each three of the `others`."""
    company = table.company[4 * table.number[stance >> 2] + (stance & 3)]
    taken = 0
    for square in others:
        taken |= table.bit[square]
    for first in range(1, len(others)):
        pair, allowed = table.pair[others[first]], -1
        for second in others[:first]:
            allowed &= company[pair[second]]
        if taken & ~allowed:
            return False
    return True


@kernel
def _plant_seed(table: Quartets) -> None:
    maze, position = table.opposite, table.position
    set_boxes(position, maze, table.seed)
    if not maze.pulls:
        _enter(table, maze.player)
        return
    # At the end of a level, the player may be in any region.
    for box in range(QUARTET):
        for side in range(4):
            player = maze.step[position.boxes[box], side]
            if not position.blocked[player] and _is_new(table, box, side):
                _enter(table, player)


@kernel
def _advance(table: Quartets, nodes: int) -> None:
    maze, position = table.opposite, table.position
    for _ in range(nodes):
        table.expanded += 1
        load_node(table.store, maze, table.expanded, position)
        for box in range(QUARTET):
            source = position.boxes[box]
            for side in range(4):
                target = shifted(maze.step, position.blocked, source, side, maze.pulls)
                # The table already knows which sides the player reaches, which saves a flood.
                if table.bit[target] and not _is_new(table, box, side):
                    move_box(position, maze, box, target)
                    if _is_new(table, box, side):
                        _enter(table, maze.step[target, side])
                    move_box(position, maze, box, source)


@kernel
def _is_new(table: Quartets, box: int, side: int) -> bool:
    boxes = table.position.boxes
    company = table.company[4 * table.number[boxes[box]] + side]
    return not company[table.pair[boxes[box ^ 1], boxes[box ^ 2]]] & table.bit[boxes[box ^ 3]]


@kernel
def _enter(table: Quartets, player: int) -> None:
    """Note the position under every stance that the player can take."""
    maze, position, reach = table.opposite, table.position, table.reach
    position.player = flood(reach, maze.step, position.blocked, player)
    add_node(table.store, maze, position, 0, 0)
    for box in range(QUARTET):
        square = position.boxes[box]
        a, b, c = position.boxes[box ^ 1], position.boxes[box ^ 2], position.boxes[box ^ 3]
        others = table.bit[a] | table.bit[b] | table.bit[c]
        for side in range(4):
            if reach.state[maze.step[square, side]] == REACHED:
                company = table.company[4 * table.number[square] + side]
                company[table.pair[a, b]] |= others
                company[table.pair[a, c]] |= others
                company[table.pair[b, c]] |= others
