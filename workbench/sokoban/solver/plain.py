"""A search in plain Python, which answers small levels at once and never imports numba.

It is A* over pushes. Sets of squares are the bits of an integer, so that the player's region
grows by a whole ring in one step. It knows dead squares and frozen boxes.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

import numpy as np

from workbench.core.text import Text
from workbench.sokoban.board import cells_in
from workbench.sokoban.deadlocks import BitFloor
from workbench.sokoban.solver.conclusions import OUT_OF_MEMORY, exhausted, solved, verdict_at_sight
from workbench.sokoban.solver.result import Limits, Mode, Result, Status
from workbench.sokoban.solver.warehouse import LETTERS, OFFSETS, Warehouse

_Node = tuple[int, int]
"""The boxes, and the player: on the first square of the region, unless moves are counted."""
_Push = tuple[int, int]
"""The square of a box, and a direction."""

_BYTES_FOR_A_NODE = 400
_HASTE = 3
"""How many times the pushes to come outweigh those already made, in mode `fast`."""


class PlainSearch:
    def __init__(self, warehouse: Warehouse, mode: Mode, limits: Limits) -> None:
        self._warehouse, self._mode, self._limits = warehouse, mode, limits
        xs, ys = warehouse.places[1:].T
        mask = np.zeros((ys.max() + 1, xs.max() + 1), np.bool_)
        mask[ys, xs] = True
        self._bits = bits = BitFloor(mask, warehouse.cells_of(warehouse.goals))
        self._width, self._floor, self._live = bits.width, bits.squares, bits.squares ^ bits.dead
        self._astray = bits.squares ^ bits.goals
        self._offsets = [dx + dy * self._width for dx, dy in OFFSETS]
        squares = (warehouse.places @ (1, self._width)).tolist()
        self._starts = [squares[box] for box in warehouse.boxes]
        self._player = squares[warehouse.player]
        self._pushes_to_goal = {
            square: pushes for pushes, ring in enumerate(bits.rings()) for square in _each_of(ring)
        }
        self._expanded = 0

    def run(self) -> Result:
        boxes = sum(1 << square for square in self._starts)
        lost = boxes & ~self._live | self._bits.frozen(boxes) & self._astray
        stuck = cells_in(self._bits.mask_of(lost)) if lost else ()
        return verdict_at_sight(self._warehouse, stuck) or self._search(boxes)

    def _search(self, boxes: int) -> Result:
        counts_moves, haste = self._mode == "moves", _HASTE if self._mode == "fast" else 1
        to_goal = self._pushes_to_goal
        left = sum(to_goal[square] for square in self._starts)
        frontier: list[tuple[int, int, int, int, int, _Node | None, _Push]]
        frontier = [(0, left, 0, boxes, self._player, None, (0, 0))]
        came_from: dict[_Node, tuple[_Node | None, _Push]] = {}
        while frontier:
            _, left, cost, boxes, player, parent, push = heappop(frontier)
            if parent and not left:
                moves = self._to_lurd([*_line_to(parent, came_from), push])
                return solved(self._mode, moves, self._expanded)
            rings = self._rings(boxes, player)
            region = sum(rings)
            node = boxes, player if counts_moves else (region & -region).bit_length()
            if node in came_from:
                continue
            if reason := self._limit_met(len(came_from) + len(frontier)):
                return Result(Status.GAVE_UP, reason, nodes=self._expanded)
            came_from[node] = parent, push
            self._expanded += 1
            for steps, stands in enumerate(rings if counts_moves else [region], 1):
                for source, direction in self._pushes(boxes, stands):
                    target = source + self._offsets[direction]
                    moved = boxes ^ 1 << source | 1 << target
                    if not self._bits.frozen(moved, 1 << target) & self._astray:
                        rest, spent = left - to_goal[source] + to_goal[target], cost + steps
                        total, push = spent + haste * rest, (source, direction)
                        heappush(frontier, (total, rest, spent, moved, source, node, push))
        return exhausted(self._expanded)

    def _limit_met(self, nodes_held: int) -> Text | None:
        size = nodes_held * (_BYTES_FOR_A_NODE + self._floor.bit_length() // 8)
        return self._limits.met(self._expanded) or (
            OUT_OF_MEMORY if size > self._limits.memory else None
        )

    def _rings(self, boxes: int, player: int) -> list[int]:
        """The squares that are no step away from the player, one step, two steps…"""
        ring, width, rings = 1 << player, self._width, []
        unseen = self._floor ^ boxes
        while ring:
            rings.append(ring)
            unseen ^= ring
            ring = (ring << 1 | ring >> 1 | ring << width | ring >> width) & unseen
        return rings

    def _pushes(self, boxes: int, stands: int) -> Iterator[_Push]:
        free = self._live & ~boxes
        for direction, offset in enumerate(self._offsets):
            movable = _shifted(stands, offset) & boxes & _shifted(free, -offset)
            for square in _each_of(movable):
                yield square, direction

    def _to_lurd(self, pushes: list[_Push]) -> str:
        boxes, player, moves = sum(1 << square for square in self._starts), self._player, []
        for source, direction in pushes:
            offset = self._offsets[direction]
            rings = self._rings(boxes, source - offset)
            away = next(steps for steps, ring in enumerate(rings) if ring >> player & 1)
            for ring in reversed(rings[:away]):
                step = next(
                    each for each in range(4) if ring & _shifted(1 << player, self._offsets[each])
                )
                moves.append(LETTERS[step])
                player += self._offsets[step]
            moves.append(LETTERS[direction].upper())
            boxes, player = boxes ^ 1 << source | 1 << source + offset, source
        return "".join(moves)


def _each_of(squares: int) -> Iterator[int]:
    while squares:
        square = squares.bit_length() - 1
        squares ^= 1 << square
        yield square


def _shifted(squares: int, offset: int) -> int:
    return squares << offset if offset > 0 else squares >> -offset


def _line_to(node: _Node, came_from: dict[_Node, tuple[_Node | None, _Push]]) -> list[_Push]:
    pushes = []
    parent, push = came_from[node]
    while parent:
        pushes.append(push)
        parent, push = came_from[parent]
    return pushes[::-1]
