"""Every start that a room and its goals allow, found by pulling boxes off the goals.

The search is breadth first, so a position's depth is the fewest pushes that solve it.
"""

import numpy as np

from workbench.sokoban.solver.parts import (
    REACHED,
    Ints,
    Line,
    Maze,
    MazePosition,
    Memory,
    Reach,
    Record,
    Store,
    add_node,
    boxes_on_goals,
    find_node,
    flood,
    kernel,
    load_node,
    move_box,
    shifted,
)

# What each pull adds to the interest of the start that it leads to.
_PULL, _NEW_LINE, _NEW_BOX = 1, 2, 3
_BOX_LEFT_ON_GOAL = -8
_NOTHING_YET = -(1 << 30)


class Puller(Record):
    """Made once for many rooms, since its store is large."""

    board: Maze
    store: Store
    node_limit: int
    interest: Ints
    last_pull: Ints
    """By node: four times the box, plus the side that it was pulled from."""
    position: MazePosition
    reach: Reach
    child_reach: Reach
    best: int
    best_interest: int

    def __init__(self, boxes: int, node_limit: int) -> None:
        self.store, self.node_limit = Store(boxes), node_limit
        for _ in self.store.make_room(node_limit + 4 * boxes, Memory(1 << 40)):
            pass
        self.interest, self.last_pull = np.zeros((2, len(self.store.key)), np.int32)

    def best_start(self, board: Maze) -> Line:
        """From the most interesting start to the goals; empty if no box can be pulled."""
        self.board, self.position = board, MazePosition(board, board.goals)
        self.reach, self.child_reach = Reach(board.size), Reach(board.size)
        self.store.count, self.store.slots[:] = 1, 0
        self.best, self.best_interest = 0, _NOTHING_YET
        _explore(self)
        return self.store.line_to(self.best)[::-1]


@kernel
def _explore(puller: Puller) -> None:
    board, position, store = puller.board, puller.position, puller.store
    # The player may finish on any side of any box.
    for goal in board.goals:
        for square in board.step[goal]:
            if not position.blocked[square]:
                _add_if_new(puller, 0, square)
    puller.interest[: store.count] = 0
    puller.last_pull[: store.count] = -1
    node = 1
    while node < store.count < puller.node_limit:
        load_node(store, board, node, position)
        flood(puller.reach, board.step, position.blocked, position.player)
        for pull in range(4 * len(position.boxes)):
            _try_pull(puller, node, pull)
        node += 1


@kernel
def _add_if_new(puller: Puller, parent: int, player: int) -> int:
    board, position = puller.board, puller.position
    position.player = flood(puller.child_reach, board.step, position.blocked, player)
    if find_node(puller.store, board, position):
        return 0
    return add_node(puller.store, board, position, parent, 0)


@kernel
def _try_pull(puller: Puller, parent: int, pull: int) -> None:
    board, position = puller.board, puller.position
    box, side = pull >> 2, pull & 3
    source = position.boxes[box]
    target = shifted(board.step, position.blocked, source, side, 1)
    if not target or puller.reach.state[target] != REACHED:
        return
    move_box(position, board, box, target)
    node = _add_if_new(puller, parent, board.step[target, side])
    if node:
        _rate(puller, node, pull)
    move_box(position, board, box, source)


@kernel
def _rate(puller: Puller, node: int, pull: int) -> None:
    parent = puller.store.parent[node]
    before = puller.last_pull[parent]
    gain = _PULL + _NEW_LINE * (pull != before) + _NEW_BOX * (pull >> 2 != before >> 2)
    puller.interest[node], puller.last_pull[node] = puller.interest[parent] + gain, pull
    at_home = boxes_on_goals(puller.board, puller.position.boxes)
    interest = puller.interest[node] + _BOX_LEFT_ON_GOAL * at_home
    if interest > puller.best_interest and at_home < len(puller.position.boxes):
        puller.best, puller.best_interest = node, interest
