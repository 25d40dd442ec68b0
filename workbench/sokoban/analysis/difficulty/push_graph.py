"""Every position that a small level can come to, and the pushes between them.

A position is the boxes and the region that the player is in. Pushes that anyone sees to be fatal,
onto a dead square or into a block of four, are left out.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, ByteTable, Ints, Longs, Record, ShortTable
from workbench.sokoban.analysis.clock import Flag
from workbench.sokoban.analysis.difficulty.floor_plan import NEVER, FloorPlan

_FREE, _REACHED, _BOX, _WALL = range(4)
_FIRST_CAPACITY, _GROWTH = 2_000, 10
_PUSHES_FOR_A_POSITION = 10
_MOST_BYTES = 32 << 20
_BOX_KEYS = np.random.default_rng(0).integers(1 << 62, size=1 << 13)


@dataclass(frozen=True, eq=False)
class PushGraph:
    """A level's positions and pushes, in breadth-first order. Position 0 is the start."""

    plan: FloorPlan
    boxes: NDArray[np.intp]
    """The squares of the boxes in each position."""
    pushes_left: NDArray[np.int32]
    """The fewest pushes that solve each position, or NEVER."""
    first_push: NDArray[np.int32]
    """Where each position's pushes begin. One more entry ends the last position's."""
    before: NDArray[np.int32]
    after: NDArray[np.int32]
    """The positions that each push leads from and to."""
    source: NDArray[np.int32]
    direction: NDArray[np.int32]
    """The square of each push's box, and which way it goes."""

    @property
    def is_solvable(self) -> bool:
        return bool(self.pushes_left[0] < NEVER)

    def best_pushes(self, position: int) -> list[int]:
        """The pushes from a position that begin a solution with the fewest pushes."""
        pushes, left = range(*self.first_push[position : position + 2]), self.pushes_left
        return [push for push in pushes if left[self.after[push]] < left[position]]

    def solution(self) -> str:
        """LURD with the fewest pushes. Of several best pushes it takes the nearest."""
        position, player, moves = 0, self.plan.player, ""
        while self.pushes_left[position]:
            ways = self._ways(position, player, self.best_pushes(position))
            push = min(ways, key=lambda each: len(ways[each]))
            moves += ways[push]
            position, player = self.after[push], int(self.source[push])
        return moves

    def to_lurd(self, pushes: Iterable[int]) -> str:
        """The moves that make `pushes`, which must follow on from the start."""
        player, moves = self.plan.player, ""
        for push in pushes:
            moves += self._ways(self.before[push], player, [push])[push]
            player = int(self.source[push])
        return moves

    def _ways(self, position: int, player: int, pushes: list[int]) -> dict[int, str]:
        """The moves of each push: the walk to it, and its own letter."""
        plan, ways = self.plan, {}
        walks = plan.walks(player, self.boxes[position].tolist())
        for push in pushes:
            direction = self.direction[push]
            stand = plan.neighbors[self.source[push]][direction ^ 2]
            ways[push] = walks[stand] + plan.letters[direction].upper()
        return ways


def explore(
    plan: FloorPlan, most_positions: int, cancel: Flag, fence: Iterable[int] = ()
) -> PushGraph | None:
    """List every position of a level, with no box pushed onto a square of `fence`.

    Returns None if there are more than `most_positions` or than fit in memory, or on a cancel.
    """
    most = min(most_positions, _MOST_BYTES // max(plan.floor, len(plan.boxes) ** 2))
    is_dead = (plan.pushes_to(plan.goals) == NEVER).view(np.uint8)
    is_dead[list(fence)] = 1
    search = _Explorer(plan, is_dead, min(_FIRST_CAPACITY, most), cancel)
    while not _explore(search):
        if search.capacity == most or cancel[0]:
            return None
        search = _Explorer(plan, is_dead, min(_GROWTH * search.capacity, most), cancel)
    squares = search.squares[: search.positions]
    boxes = np.flatnonzero(squares == _BOX).reshape(len(squares), -1) % len(plan.step)
    search.pushes_left = np.where(search.is_goal[boxes].all(axis=1), 0, NEVER).astype(np.int32)
    search.pushes_left[0] = NEVER  # A level that starts solved still needs a push.
    _count_pushes_left(search)
    pushes = (search.before, search.after, search.source, search.direction)
    return PushGraph(
        plan,
        boxes,
        search.pushes_left,
        search.first_push[: search.positions + 1],
        *(each[: search.pushes] for each in pushes),
    )


class _Explorer(Record):
    step: ShortTable
    is_goal: Bytes
    is_dead: Bytes
    box_key: Longs
    cancel: Bytes
    player: int
    capacity: int
    positions: int
    squares: ByteTable
    """What is on each square, by position."""
    key: Longs
    """A hash of each position's boxes."""
    slots: Ints
    """A hash table of positions. An empty slot holds 0."""
    first_push: Ints
    pushes_left: Ints
    pushes: int
    before: Ints
    after: Ints
    source: Ints
    direction: Ints
    waiting: Ints

    def __init__(self, plan: FloorPlan, is_dead: Bytes, capacity: int, cancel: Flag) -> None:
        size, spare = len(plan.step), 4 * len(plan.boxes) + 1
        self.is_dead, self.cancel = is_dead, cancel
        self.step, self.player, self.capacity = plan.step, plan.player, capacity
        self.is_goal = np.zeros(size, np.uint8)
        self.is_goal[plan.goals] = 1
        self.box_key, self.waiting = _BOX_KEYS, np.empty(size, np.int32)
        self.squares = np.empty((capacity + spare, size), np.uint8)
        self.squares[0] = _FREE
        self.squares[0, 0], self.squares[0, plan.boxes] = _WALL, _BOX
        self.key = np.empty(capacity + spare, np.int64)
        self.key[0] = np.bitwise_xor.reduce(_BOX_KEYS[plan.boxes])
        self.slots = np.zeros(2 << (capacity + spare).bit_length(), np.int32)
        self.first_push = np.empty(capacity + spare, np.int32)
        pushes = np.empty((4, _PUSHES_FOR_A_POSITION * capacity + spare), np.int32)
        self.before, self.after, self.source, self.direction = pushes


@kernel
def _explore(search: _Explorer) -> bool:
    """Search breadth first. Returns False if it runs out of room, or is cancelled."""
    _flood(search, 0, search.player)
    search.positions, position = 1, 0
    while position < search.positions:
        is_full = search.pushes > _PUSHES_FOR_A_POSITION * search.capacity
        if is_full or search.positions > search.capacity or search.cancel[0]:
            return False
        search.first_push[position] = search.pushes
        for square in range(len(search.step)):
            if search.squares[position, square] == _BOX:
                for direction in range(4):
                    _try_push(search, position, square, direction)
        position += 1
    search.first_push[position] = search.pushes
    return True


@kernel
def _try_push(search: _Explorer, position: int, source: int, direction: int) -> None:
    squares = search.squares[position]
    stand, target = search.step[source, direction ^ 2], search.step[source, direction]
    if squares[stand] != _REACHED or squares[target] >= _BOX or search.is_dead[target]:
        return
    if not _makes_a_block(search, position, source, target):
        push = search.pushes
        search.before[push], search.after[push] = position, _after(search, position, source, target)
        search.source[push], search.direction[push] = source, direction
        search.pushes += 1


@kernel
def _makes_a_block(search: _Explorer, position: int, source: int, target: int) -> bool:
    """Whether a push makes a two by two of boxes and walls, with a box that is on no goal.

    This is what players see, and no test for deadlocks: they do freeze boxes in other shapes, and
    with the solver's `freezes_off_goal` here the figure fits their plays less well.
    """
    squares, step = search.squares[position], search.step
    for side in range(4):
        turn = (side + 1) & 3
        first, second = step[target, side], step[target, turn]
        corner = step[first, turn] if first else step[second, side]
        is_solid, is_astray = True, not search.is_goal[target]
        for square in (first, second, corner):
            is_solid = is_solid and square != source and squares[square] >= _BOX
            is_astray = is_astray or (squares[square] == _BOX and not search.is_goal[square])
        if is_solid and is_astray:
            return True
    return False


@kernel
def _after(search: _Explorer, position: int, source: int, target: int) -> int:
    """The position after a push, which is added if it is new. Coming back to the start is new."""
    key = search.key[position] ^ search.box_key[source] ^ search.box_key[target]
    slot = key & (len(search.slots) - 1)
    while search.slots[slot]:
        known: int = search.slots[slot]
        if search.key[known] == key and search.squares[known, source] == _REACHED:
            return known
        slot = (slot + 1) & (len(search.slots) - 1)
    added = search.positions
    search.slots[slot], search.key[added] = added, key
    search.positions += 1
    old, new = search.squares[position], search.squares[added]
    for square in range(len(search.step)):
        new[square] = _FREE if old[square] == _REACHED else old[square]
    new[source], new[target] = _FREE, _BOX
    _flood(search, added, source)
    return added


@kernel
def _flood(search: _Explorer, position: int, player: int) -> None:
    squares, waiting, count = search.squares[position], search.waiting, 1
    squares[player], waiting[0] = _REACHED, player
    while count:
        count -= 1
        for neighbor in search.step[waiting[count]]:
            if squares[neighbor] == _FREE:
                squares[neighbor], waiting[count] = _REACHED, neighbor
                count += 1


@kernel
def _count_pushes_left(search: _Explorer) -> None:
    left, has_changed = search.pushes_left, True
    while has_changed:
        has_changed = False
        for push in range(search.pushes - 1, -1, -1):
            if left[search.after[push]] + 1 < left[search.before[push]]:
                left[search.before[push]], has_changed = left[search.after[push]] + 1, True
