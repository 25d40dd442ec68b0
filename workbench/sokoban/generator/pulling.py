"""Every start that a room and its goals allow, found by pulling boxes off the goals.

The search is breadth first, so a position's depth is the fewest pushes that solve it.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Ints, Record
from workbench.sokoban.solver.parts import (
    REACHED,
    Line,
    Maze,
    MazePosition,
    Memory,
    PlayerReach,
    Store,
    add_node,
    find_node,
    flood,
    load_node,
    move_box,
    shifted,
)

# What each pull adds to the interest of the start that it leads to.
_PULL, _NEW_LINE, _NEW_BOX = 1, 2, 3
_BOX_LEFT_ON_GOAL = -8


class Puller(Record):
    """A search that pulls boxes off the goals. One serves many rooms, since its store is large."""

    maze: Maze
    store: Store
    node_limit: int
    interest: Ints
    last_pull: Ints
    """Each node's last pull: four times the box, plus the side that it was pulled from."""
    position: MazePosition
    reach: PlayerReach
    child_reach: PlayerReach

    def __init__(self, boxes: int, node_limit: int) -> None:
        self.store, self.node_limit = Store(boxes), node_limit
        for _ in self.store.make_room(node_limit + 4 * boxes, Memory(1 << 40)):
            pass
        self.interest, self.last_pull = np.zeros((2, len(self.store.key)), np.int32)

    def explore(self, maze: Maze) -> None:
        self.maze, self.position = maze, MazePosition(maze, maze.goals)
        self.reach, self.child_reach = PlayerReach(maze.size), PlayerReach(maze.size)
        self.store.count, self.store.slots[:] = 1, 0
        _explore(self)

    def ranked(self) -> list[int]:
        """The nodes that have a box off the goals, the most interesting start first."""
        boxes = self.store.boxes[1 : self.store.count]
        at_home = self.maze.is_goal[boxes].sum(axis=1, dtype=np.int64)
        interest = self.interest[1 : self.store.count] + _BOX_LEFT_ON_GOAL * at_home
        order = np.argsort(-interest, kind="stable")
        nodes: list[int] = (1 + order[at_home[order] < boxes.shape[1]]).tolist()
        return nodes

    def interest_of(self, node: int) -> int:
        at_home = int(self.maze.is_goal[self.store.boxes[node]].sum())
        return int(self.interest[node]) + _BOX_LEFT_ON_GOAL * at_home

    def line_from(self, node: int) -> Line:
        """The line with the fewest pushes from a node to the goals."""
        return self.store.line_to(node)[::-1]


@kernel
def _explore(puller: Puller) -> None:
    maze, position, store = puller.maze, puller.position, puller.store
    # The player may finish on any side of any box.
    for goal in maze.goals:
        for square in maze.step[goal]:
            if not position.blocked[square]:
                _add_if_new(puller, 0, square)
    puller.interest[: store.count] = 0
    puller.last_pull[: store.count] = -1
    node = 1
    while node < store.count < puller.node_limit:
        load_node(store, maze, node, position)
        flood(puller.reach, maze.step, position.blocked, position.player)
        for pull in range(4 * len(position.boxes)):
            _try_pull(puller, node, pull)
        node += 1


@kernel
def _add_if_new(puller: Puller, parent: int, player: int) -> int:
    maze, position = puller.maze, puller.position
    position.player = flood(puller.child_reach, maze.step, position.blocked, player)
    if find_node(puller.store, maze, position):
        return 0
    return add_node(puller.store, maze, position, parent, 0)


@kernel
def _try_pull(puller: Puller, parent: int, pull: int) -> None:
    maze, position = puller.maze, puller.position
    box, side = pull >> 2, pull & 3
    source = position.boxes[box]
    target = shifted(maze.step, position.blocked, source, side, 1)
    if not target or puller.reach.state[target] != REACHED:
        return
    move_box(position, maze, box, target)
    node = _add_if_new(puller, parent, maze.step[target, side])
    if node:
        _rate(puller, node, pull)
    move_box(position, maze, box, source)


@kernel
def _rate(puller: Puller, node: int, pull: int) -> None:
    parent = puller.store.parent[node]
    before = puller.last_pull[parent]
    gain = _PULL + _NEW_LINE * (pull != before) + _NEW_BOX * (pull >> 2 != before >> 2)
    puller.interest[node], puller.last_pull[node] = puller.interest[parent] + gain, pull
