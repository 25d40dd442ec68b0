"""Where the player can walk, and how a box on any one square would cut that floor in pieces.

`step[square, direction]` is the neighbour, and `blocked[square]` is 1 for a box and for square 0,
the wall.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Record, Shorts, ShortTable

UNREACHED, BLOCKED, REACHED, TOUCHED = range(4)
"""What a flood finds: free and blocked squares that it does not get to, and those that it does."""


class PlayerReach(Record):
    state: Bytes
    squares: Shorts
    count: int

    def __init__(self, size: int) -> None:
        self.state = np.zeros(size, np.uint8)
        self.squares = np.zeros(size + 1, np.int16)


@kernel
def flood(reach: PlayerReach, step: ShortTable, blocked: Bytes, start: int) -> int:
    """Fill `reach` from `start`. Gives the lowest square reached, which names the region."""
    reach.state[:] = blocked
    return spread(reach, step, start)


@kernel
def spread(reach: PlayerReach, step: ShortTable, start: int) -> int:
    """Flood from `start`, and keep the squares that are already reached."""
    state, squares = reach.state, reach.squares
    state[start] = REACHED
    squares[0] = lowest = start
    done, count = 0, 1
    while done < count:
        square = squares[done]
        done += 1
        lowest = min(lowest, square)
        # No branches here: they could not be predicted, and this is the hottest loop of all.
        for direction in range(4):
            neighbor = step[square, direction]
            found = state[neighbor]
            squares[count] = neighbor
            count += found == UNREACHED
            state[neighbor] = found | REACHED
    reach.count = count
    return lowest


@kernel
def measure_walks(
    reach: PlayerReach, step: ShortTable, blocked: Bytes, start: int, walk: Shorts
) -> None:
    """Flood, and write to `walk` how many steps away each reached square is."""
    flood(reach, step, blocked, start)
    walk[:] = len(walk)
    walk[start] = 0
    for square in reach.squares[: reach.count]:
        for neighbor in step[square]:
            if not blocked[neighbor]:
                walk[neighbor] = min(walk[neighbor], walk[square] + 1)


class Cuts(Record):
    """A depth-first tree of the floor, with its biconnected blocks (Hopcroft and Tarjan).

    With a box on a square, the player gets from one side of it to another exactly when the two
    edges lie in the same block.
    """

    order: Shorts
    """The turn at which each square was visited, from 1; 0 if it was not."""
    visited: Shorts
    count: int
    parent: Shorts
    low: Shorts
    subtree: Shorts
    """The number of squares at and below each square."""
    block: Shorts
    """The block of the edge to the parent, named by the first square below the block's top."""
    tried: Shorts

    def __init__(self, size: int) -> None:
        arrays = np.zeros((7, size), np.int16)
        self.order, self.visited, self.parent, self.low = arrays[:4]
        self.subtree, self.block, self.tried = arrays[4:]


@kernel
def cut_region(cuts: Cuts, step: ShortTable, blocked: Bytes, start: int) -> None:
    cuts.order[:] = 0
    cuts.count = 0
    _grow_tree(cuts, step, blocked, start)


@kernel
def cut_floor(cuts: Cuts, step: ShortTable, blocked: Bytes) -> None:
    cuts.order[:] = 0
    cuts.count = 0
    for square in range(1, len(step)):
        if not blocked[square] and not cuts.order[square]:
            _grow_tree(cuts, step, blocked, square)


@kernel
def _grow_tree(cuts: Cuts, step: ShortTable, blocked: Bytes, root: int) -> None:
    order, low, parent = cuts.order, cuts.low, cuts.parent
    first = count = cuts.count
    square, above = root, 0
    while square:
        if not order[square]:
            cuts.visited[count] = square
            count += 1
            order[square] = low[square] = count
            parent[square] = above
            cuts.tried[square] = 0
        below, lowest, direction = 0, low[square], cuts.tried[square]
        while direction < 4 and not below:
            neighbor = step[square, direction]
            direction += 1
            if order[neighbor]:
                lowest = min(lowest, order[neighbor])
            elif not blocked[neighbor]:
                below = neighbor
        low[square], cuts.tried[square] = lowest, direction
        if below:
            square, above = below, square
        else:
            cuts.subtree[square] = count - order[square] + 1
            square = parent[square]
            low[square] = min(low[square], lowest)
    cuts.count = count
    for square in cuts.visited[first:count]:
        above = parent[square]
        cuts.block[square] = square if low[square] >= order[above] else cuts.block[above]


@kernel
def piece_beside(cuts: Cuts, square: int, neighbor: int) -> int:
    """The number of the piece of floor that holds `neighbor` when a box is on `square`, or 0."""
    if not cuts.order[neighbor]:
        return 0
    return int(cuts.block[neighbor if cuts.order[neighbor] > cuts.order[square] else square])


@kernel
def side_facing(cuts: Cuts, step: ShortTable, square: int, player: int) -> int:
    """A side of a box on `square` that the player can walk to. Both must be in one tree."""
    facing = 0
    for side in range(4):
        piece = piece_beside(cuts, square, step[square, side])
        if piece and cuts.parent[piece] != square:
            facing = side
        elif piece and 0 <= cuts.order[player] - cuts.order[piece] < cuts.subtree[piece]:
            return side
    return facing


@kernel
def size_of_piece(cuts: Cuts, step: ShortTable, square: int, piece: int) -> int:
    """How many squares a piece beside `square` has, after `cut_region`."""
    if cuts.parent[piece] == square:
        return int(cuts.subtree[piece])
    size = cuts.count - 1
    for neighbor in step[square]:
        is_child = cuts.order[neighbor] and cuts.parent[neighbor] == square
        if is_child and cuts.block[neighbor] == neighbor:
            size -= cuts.subtree[neighbor]
    return size
