"""The cheapest way to put some boxes on goals, by one count first and then by the other.

This is a plainer A* than the solver's. In return it takes fewer boxes than there are goals, and
can be fenced in to a vicinity: a set of arrangements of the boxes, as a Bloom filter of hashes.
"""

from collections.abc import Sequence

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Longs, Record, Shorts
from workbench.sokoban.solver.parts import (
    REACHED,
    Freeze,
    Heap,
    Maze,
    MazePosition,
    Memory,
    PlayerReach,
    Steps,
    Store,
    add_node,
    find_node,
    freezes_off_goal,
    heap_add,
    heap_take,
    load_node,
    measure_walks,
    move_box,
)

HIGHEST_COST = (1 << 31) - 1
EVERYWHERE = np.full(1, -1, np.int64)
MARK_SHIFTS = (32, 38, 44, 50)
"""A hash picks a word of a vicinity by its low bits, and four bits of that word by these."""

# An entry of the frontier: the estimated total, then the node.
_NODE_BITS = 31
_NODE_MASK = (1 << _NODE_BITS) - 1
_SQUARES_BETWEEN_PAUSES = 200_000


class Cheapest(Record):
    board: Maze
    push_cost: int
    step_cost: int
    """The cost of a move that pushes nothing."""
    line_cost: int
    change_cost: int
    """The cost of a push that begins a box line, and of one that turns to another box."""
    finish: int
    """The square on which the player must end, or 0 for any."""
    ceiling: int
    """The cost that a line must be under to be wanted."""
    vicinity: Longs
    nearest: Shorts
    """Pushes from each square to a goal."""
    store: Store
    frontier: Heap
    position: MazePosition
    reach: PlayerReach
    walk: Shorts
    freeze: Freeze
    solution: int

    def __init__(self, board: Maze, boxes: Sequence[int] | None = None) -> None:
        """Set up a search of all positions for the fewest pushes."""
        self.board = board
        self.push_cost, self.ceiling = 1, HIGHEST_COST
        self.vicinity = EVERYWHERE
        self.nearest = board.nearest()
        self.position = MazePosition(board, boxes)
        self.store, self.frontier = Store(len(self.position.boxes)), Heap()
        self.reach, self.freeze = PlayerReach(board.size), Freeze(board)
        self.walk = np.zeros(board.size, np.int16)

    def steps(self, memory: Memory) -> Steps:
        """Search, and return a line of at least one push, or None if none is under the ceiling."""
        store, frontier = self.store, self.frontier
        _plant_root(self)
        while frontier.count and not self.solution:
            nodes = 1 + min(_SQUARES_BETWEEN_PAUSES // self.board.size, store.count // 8)
            children = 4 * len(self.position.boxes) * nodes
            yield from store.make_room(children, memory)
            yield from frontier.make_room(children, memory)
            _advance(self, nodes)
            yield
        return store.line_to(self.solution) or None


@kernel
def _plant_root(search: Cheapest) -> None:
    search.position.key = 0  # If it starts solved, coming back here must count as something new.
    node = add_node(search.store, search.board, search.position, 0, 0)
    total = search.push_cost * _pushes_left(search, node)
    heap_add(search.frontier, total << _NODE_BITS | node)


@kernel
def _pushes_left(search: Cheapest, node: int) -> int:
    pushes = 0
    for square in search.store.boxes[node]:
        pushes += search.nearest[square]
    return pushes


@kernel
def _advance(search: Cheapest, nodes: int) -> None:
    store = search.store
    while nodes and search.frontier.count and not search.solution:
        nodes -= 1
        entry = heap_take(search.frontier)
        node = entry & _NODE_MASK
        left = _pushes_left(search, node)
        is_in_place = not search.finish or search.finish == store.player[node]
        if left == 0 and store.parent[node] and is_in_place:
            search.solution = node
        elif entry >> _NODE_BITS == store.cost[node] + search.push_cost * left:
            _expand(search, node, left)


@kernel
def _expand(search: Cheapest, node: int, left: int) -> None:
    board, position = search.board, search.position
    load_node(search.store, board, node, position)
    last_box = search.store.key[node] ^ position.key ^ board.player_key[position.player]
    measure_walks(search.reach, board.step, position.blocked, position.player, search.walk)
    for box in range(len(position.boxes)):
        source = position.boxes[box]
        for side in range(4):
            stand, target = board.step[source, side], board.step[source, side ^ 2]
            if search.reach.state[stand] != REACHED or position.blocked[target]:
                continue
            cost = search.store.cost[node] + search.step_cost * search.walk[stand]
            cost += search.push_cost + search.change_cost * (source != last_box)
            cost += search.line_cost * (source != last_box or search.walk[stand] > 0)
            pushes = left - search.nearest[source] + search.nearest[target]
            total = cost + search.push_cost * pushes
            if total < search.ceiling and not board.dead[target]:
                move_box(position, board, box, target)
                position.player = source
                if _is_worth_a_look(search, target):
                    # Where it affects the cost, a node's hash also holds the box just pushed.
                    mark = target if search.line_cost or search.change_cost else 0
                    position.key ^= mark
                    _offer(search, node, cost, total)
                    position.key ^= mark
                move_box(position, board, box, source)


@kernel
def _is_worth_a_look(search: Cheapest, moved: int) -> bool:
    key = search.position.key
    word = search.vicinity[key & (len(search.vicinity) - 1)]
    for shift in MARK_SHIFTS:
        if not word >> (key >> shift & 63) & 1:
            return False
    return not freezes_off_goal(search.freeze, search.board, search.position.blocked, moved)


@kernel
def _offer(search: Cheapest, parent: int, cost: int, total: int) -> None:
    store = search.store
    node = find_node(store, search.board, search.position)
    if not node:
        node = add_node(store, search.board, search.position, parent, cost)
    elif cost < store.cost[node]:
        store.parent[node], store.cost[node] = parent, cost
    else:
        return
    heap_add(search.frontier, total << _NODE_BITS | node)
