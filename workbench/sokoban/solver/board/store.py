"""The positions that a search has seen: a tree of numbered nodes with a hash table over it."""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Ints, Longs, Record, Shorts, ShortTable
from workbench.sokoban.solver.board.maze import Maze, MazePosition, set_boxes
from workbench.sokoban.solver.board.memory import Memory, Pauses

Place = tuple[list[int], int]
"""A position, as its boxes and a square of the player's region."""
Line = list[Place]
"""Positions one macro move apart."""

_FIRST_CAPACITY = 256
_REHASHED_BETWEEN_PAUSES = 30_000


class Store(Record):
    """The positions that a search has seen. Nodes count from 1, and 0 means none."""

    count: int
    """The number that the next node will get."""
    boxes: ShortTable
    player: Shorts
    parent: Ints
    cost: Ints
    """The cost from the root, in the search's own unit."""
    key: Longs
    slots: Ints

    def __init__(self, box_count: int) -> None:
        self.count = 1
        self.boxes = np.zeros((_FIRST_CAPACITY, box_count), np.int16)
        self.player = np.zeros(_FIRST_CAPACITY, np.int16)
        self.parent, self.cost = np.zeros((2, _FIRST_CAPACITY), np.int32)
        self.key = np.zeros(_FIRST_CAPACITY, np.int64)
        self.slots = np.zeros(2 * _FIRST_CAPACITY, np.int32)

    def make_room(self, nodes: int, memory: Memory) -> Pauses:
        """Grow the store for `nodes` more.

        Kernels cannot, so call this before one that adds nodes.
        """
        if self.count + nodes <= len(self.key):
            return
        capacity = 1 << (self.count + nodes).bit_length()
        for field in ("boxes", "player", "parent", "cost", "key"):
            yield from memory.lengthen(self, field, capacity)
        memory.claim(2 * capacity * self.slots.itemsize - self.slots.nbytes)
        self.slots = np.zeros(2 * capacity, np.int32)
        for first in range(1, self.count, _REHASHED_BETWEEN_PAUSES):
            index_nodes(self, first, min(first + _REHASHED_BETWEEN_PAUSES, self.count))
            yield

    def position_of(self, node: int) -> Place:
        return self.boxes[node].tolist(), int(self.player[node])

    def line_to(self, node: int) -> Line:
        line = []
        while node:
            line.append(self.position_of(node))
            node = self.parent[node]
        return line[::-1]


@kernel
def find_node(store: Store, maze: Maze, position: MazePosition) -> int:
    key = position.key ^ maze.player_key[position.player]
    mask = len(store.slots) - 1
    slot = key & mask
    while store.slots[slot]:
        node: int = store.slots[slot]
        if store.key[node] == key and _holds(store, node, position):
            return node
        slot = (slot + 1) & mask
    return 0


@kernel
def _holds(store: Store, node: int, position: MazePosition) -> bool:
    """Whether a node is this position, compared in full since a proof cannot rest on hashes."""
    missing = 0
    for square in store.boxes[node]:
        missing += 1 - position.blocked[square]
    return missing == 0 and bool(store.player[node] == position.player)


@kernel
def add_node(store: Store, maze: Maze, position: MazePosition, parent: int, cost: int) -> int:
    node = store.count
    store.count += 1
    store.boxes[node] = position.boxes
    store.player[node] = position.player
    store.parent[node] = parent
    store.cost[node] = cost
    store.key[node] = position.key ^ maze.player_key[position.player]
    index_nodes(store, node, node + 1)
    return node


@kernel
def index_nodes(store: Store, first: int, end: int) -> None:
    mask = len(store.slots) - 1
    for node in range(first, end):
        slot = store.key[node] & mask
        while store.slots[slot]:
            slot = (slot + 1) & mask
        store.slots[slot] = node


@kernel
def load_node(store: Store, maze: Maze, node: int, position: MazePosition) -> None:
    set_boxes(position, maze, store.boxes[node])
    position.player = store.player[node]
