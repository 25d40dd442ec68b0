"""A search for small, crowded floors: pushes from the start and pulls from the end meet.

Features say little where every move shuts something in. What counts there is to refuse lost
positions at once, which the tables of quartets do, and to look at many of the rest. Each side tries
first the positions least like those that it has seen, and the side with fewer waiting goes next.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import LongTable, Record, Shorts
from workbench.core.text import Text
from workbench.sokoban.solver.board.heap import Heap, heap_add, heap_take
from workbench.sokoban.solver.board.macro_moves import shifted
from workbench.sokoban.solver.board.maze import (
    Maze,
    MazePosition,
    boxes_on_goals,
    move_box,
    root_regions,
    set_boxes,
)
from workbench.sokoban.solver.board.memory import Memory, Pauses
from workbench.sokoban.solver.board.regions import REACHED, TOUCHED, PlayerReach, flood
from workbench.sokoban.solver.board.store import Store, add_node, find_node, load_node
from workbench.sokoban.solver.deadlocks.freezing import Freeze, freezes_off_goal
from workbench.sokoban.solver.deadlocks.pi_corrals import PiCorrals, choose_boxes
from workbench.sokoban.solver.deadlocks.quartets import (
    MOST_LIVE_SQUARES,
    QUARTET,
    Quartets,
    is_in_table,
    live_squares,
)
from workbench.sokoban.solver.strategy import Report, Steps
from workbench.sokoban.solver.warehouse import Warehouse, read_warehouse

NAME = Text("Working from both ends")
_NODE_BITS = 32
"""An entry of the frontier is a rank, then the node."""
_LAST_RANK = (1 << 30) - 1
_NODES_BETWEEN_PAUSES = 256
_MOST_SQUARES = 128


class Front(Record):
    """The search in one direction."""

    maze: Maze
    table: Quartets
    store: Store
    frontier: Heap
    position: MazePosition
    others: Shorts
    """The boxes but the one being moved."""
    reach: PlayerReach
    child_reach: PlayerReach
    freeze: Freeze
    corrals: PiCorrals
    pairs_met: LongTable
    """How many positions had boxes on a pair of squares, by the boxes off goals and the pair."""
    expanded: int
    best: int
    fewest_off_goals: int
    meeting: int
    twin: int
    """A position that both fronts have reached: its node here and its node there."""

    def __init__(self, maze: Maze, opposite: Maze, memory: Memory) -> None:
        self.maze = maze
        self.table = Quartets(opposite, live_squares(maze, opposite), memory)
        self.store = Store(len(maze.starts))
        self.frontier = Heap()
        self.position = MazePosition(maze)
        self.others = maze.starts[1:].copy()
        self.reach, self.child_reach = PlayerReach(maze.size), PlayerReach(maze.size)
        self.freeze = Freeze(maze)
        self.corrals = PiCorrals(maze.size)
        self.pairs_met = np.zeros((len(maze.starts) + 1, self.table.pair.max() + 1), np.int64)
        self.fewest_off_goals = len(maze.starts) + 1

    def prepare(self, memory: Memory, report: Report) -> Pauses:
        yield from self.table.fill(memory, report)
        for player in root_regions(self.maze):
            _plant_root(self, player)


def suits_two_way(warehouse: Warehouse, forwards: Maze) -> bool:
    """Whether to search from both ends.

    A level that starts solved never suits, since the two sides would meet before any push.
    """
    if len(warehouse.boxes) <= QUARTET or forwards.size > _MOST_SQUARES:
        return False
    live = live_squares(forwards, Maze(warehouse, pulls=True))
    return len(live) <= MOST_LIVE_SQUARES and warehouse.boxes != warehouse.goals


def two_way_solution(warehouse: Warehouse, memory: Memory, report: Report) -> Steps:
    with memory.part() as own:
        return (yield from _until_they_meet(warehouse, own, report))


def _until_they_meet(warehouse: Warehouse, memory: Memory, report: Report) -> Steps:
    forwards, backwards = Maze(warehouse), Maze(warehouse, pulls=True)
    pushing, pulling = Front(forwards, backwards, memory), Front(backwards, forwards, memory)
    yield from pushing.prepare(memory, report)
    yield from pulling.prepare(memory, report)
    boxes = len(warehouse.boxes)
    while pushing.frontier.count and pulling.frontier.count:
        front, other = sorted((pushing, pulling), key=lambda each: each.frontier.count)
        nodes = max(1, min(_NODES_BETWEEN_PAUSES, report.node_limit - report.nodes))
        yield from front.store.make_room(4 * boxes * nodes, memory)
        yield from front.frontier.make_room(4 * boxes * nodes, memory)
        _advance(front, other.store, nodes)
        report.nodes = pushing.expanded + pulling.expanded
        report.work += nodes * boxes * forwards.size
        if front.meeting:
            line = front.store.line_to(front.meeting) + other.store.line_to(front.twin)[-2::-1]
            return line if front is pushing else line[::-1]
        if pushing.best:
            report.best = pushing.store.position_of(pushing.best)
        yield
    return None


@kernel
def _plant_root(front: Front, player: int) -> None:
    maze, position = front.maze, front.position
    set_boxes(position, maze, maze.starts)
    position.player = flood(front.child_reach, maze.step, position.blocked, player)
    _enqueue(front, 0)


@kernel
def _enqueue(front: Front, parent: int) -> int:
    boxes = front.position.boxes
    node = add_node(front.store, front.maze, front.position, parent, front.store.cost[parent] + 1)
    off_goals = len(boxes) - boxes_on_goals(front.maze, boxes)
    shut_off = front.maze.size - 1 - len(boxes) - front.child_reach.count
    rank = _familiarity(front, off_goals) * (shut_off + 2) * (off_goals + 1) // 4
    heap_add(front.frontier, min(rank, _LAST_RANK) << _NODE_BITS | node)
    if off_goals < front.fewest_off_goals:
        front.best, front.fewest_off_goals = node, off_goals
    return node


@kernel
def _familiarity(front: Front, off_goals: int) -> int:
    """Count the position's pairs of boxes as met, and give the count of the rarest."""
    boxes, met, rarest = front.position.boxes, front.pairs_met[off_goals], _LAST_RANK
    for first in range(1, len(boxes)):
        pair = front.table.pair[boxes[first]]
        for second in boxes[:first]:
            met[pair[second]] += 1
            rarest = min(rarest, met[pair[second]])
    return rarest


@kernel
def _advance(front: Front, other: Store, nodes: int) -> None:
    end = front.expanded + nodes
    while front.frontier.count and front.expanded < end and not front.meeting:
        _expand(front, other, heap_take(front.frontier) & (1 << _NODE_BITS) - 1)
        front.expanded += 1


@kernel
def _expand(front: Front, other: Store, node: int) -> None:
    maze, position, reach = front.maze, front.position, front.reach
    load_node(front.store, maze, node, position)
    flood(reach, maze.step, position.blocked, position.player)
    if not maze.pulls:
        choose_boxes(front.corrals, maze, position, reach)
    for box in range(len(position.boxes)):
        source = position.boxes[box]
        if reach.state[source] != TOUCHED or not front.corrals.worth_moving[source]:
            continue
        front.others[:] = position.boxes[1:]
        if box:
            front.others[box - 1] = position.boxes[0]
        for side in range(4):
            if reach.state[maze.step[source, side]] != REACHED:
                continue
            target = shifted(maze.step, position.blocked, source, side, maze.pulls)
            stance = 4 * target + side
            if front.table.bit[target] and is_in_table(front.table, front.others, stance):
                move_box(position, maze, box, target)
                _offer(front, other, node, stance)
                move_box(position, maze, box, source)


@kernel
def _offer(front: Front, other: Store, parent: int, stance: int) -> None:
    maze, position = front.maze, front.position
    if not maze.pulls and freezes_off_goal(front.freeze, maze, position.blocked, stance >> 2):
        return
    player = maze.step[stance >> 2, stance & 3]
    position.player = flood(front.child_reach, maze.step, position.blocked, player)
    store, known = front.store, find_node(front.store, maze, position)
    if known:
        if store.cost[parent] + 1 < store.cost[known]:  # The search wanders; this cuts its detours.
            store.parent[known], store.cost[known] = parent, store.cost[parent] + 1
        return
    node = _enqueue(front, parent)
    twin = find_node(other, maze, position)
    if twin:
        front.meeting, front.twin = node, twin


def load_two_way_kernels() -> None:
    warehouse = read_warehouse(["#########", "#@$.****#", "#########"])
    for _ in two_way_solution(warehouse, Memory(1 << 30), Report(NAME)):
        pass
