"""Feature space: a queue of untried moves for each combination of features met so far.

The queues are skew heaps that share one pool of entries. Entry 0 means none.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Ints, Longs, Record
from workbench.sokoban.solver.board.memory import Memory, Pauses

_MOST_CELLS, _FIRST_ENTRIES = 4096, 4096
_FIELDS = ("priority", "node", "move", "left", "right")


class Cells(Record):
    features: Longs
    top: Ints
    extra_turns: Longs
    count: int
    turn: int
    favors_the_new: int
    rivals: int
    """The number of cells drawn at random, whose best takes the place of the next in turn; or 0."""
    dice: int
    priority: Longs
    node: Ints
    move: Ints
    left: Ints
    right: Ints
    used: int
    """Entries from here on have never been handed out."""
    spare: int
    """The first of a list of entries given back, linked by `left`."""

    def __init__(self) -> None:
        self.features, self.extra_turns = np.zeros((2, _MOST_CELLS), np.int64)
        self.top = np.zeros(_MOST_CELLS, np.int32)
        self.priority = np.zeros(_FIRST_ENTRIES, np.int64)
        self.node, self.move, self.left, self.right = np.zeros((4, _FIRST_ENTRIES), np.int32)
        self.used = 1

    def make_room(self, entries: int, memory: Memory) -> Pauses:
        if self.used + entries > len(self.priority):
            for field in _FIELDS:
                yield from memory.lengthen(self, field, 2 * (self.used + entries))


@kernel
def cell_for(cells: Cells, features: int) -> int:
    """Find or open the cell for these features. When the table is full, use its last cell."""
    for cell in range(cells.count - 1, -1, -1):
        if cells.features[cell] == features:
            return cell
    if cells.count < _MOST_CELLS:
        cells.features[cells.count] = features
        cells.count += 1
    return cells.count - 1


@kernel
def next_cell(cells: Cells) -> int:
    """A cell that has a move, or -1. Every other turn goes to a new cell, until it catches up."""
    cells.favors_the_new ^= 1
    if cells.favors_the_new:
        return _newest(cells)
    winner = _tournament(cells)
    if winner >= 0:
        return winner
    for _ in range(cells.count):
        cells.turn = (cells.turn + 1) % cells.count
        if cells.top[cells.turn]:
            return cells.turn
    return -1


@kernel
def _tournament(cells: Cells) -> int:
    best = -1
    for _ in range(cells.rivals):
        cells.dice = (cells.dice * 1103515245 + 12345) & 0x7FFFFFFF
        cell = (cells.dice >> 8) % cells.count
        if cells.top[cell] and (best < 0 or cells.features[cell] < cells.features[best]):
            best = cell
    return best


@kernel
def _newest(cells: Cells) -> int:
    newest = -1
    for cell in range(cells.count):
        if cells.top[cell] and (newest < 0 or cells.extra_turns[cell] < cells.extra_turns[newest]):
            newest = cell
    if newest >= 0:
        cells.extra_turns[newest] += 1
    return newest


@kernel
def file_move(cells: Cells, cell: int, priority: int, node: int, move: int) -> None:
    entry = cells.spare
    if entry:
        cells.spare = cells.left[entry]
    else:
        entry = cells.used
        cells.used += 1
    cells.priority[entry], cells.node[entry], cells.move[entry] = priority, node, move
    cells.left[entry] = cells.right[entry] = 0
    cells.top[cell] = _merge(cells, entry, cells.top[cell])


@kernel
def take_move(cells: Cells, cell: int) -> int:
    """Remove the entry with the least priority. It can be read until the next move is filed."""
    entry: int = cells.top[cell]
    cells.top[cell] = _merge(cells, cells.left[entry], cells.right[entry])
    cells.left[entry] = cells.spare
    cells.spare = entry
    return entry


@kernel
def _merge(cells: Cells, one: int, other: int) -> int:
    last = 0  # The merged heap hangs from entry 0 while it is built.
    while one and other:
        if cells.priority[other] < cells.priority[one]:
            one, other = other, one
        cells.left[last] = one
        last, one = one, cells.right[one]
        cells.right[last] = cells.left[last]
    cells.left[last] = one or other
    return int(cells.left[0])
