"""Dead squares and frozen boxes in plain Python, for all that must not wait for the kernels.

Each test is sound: it may miss, but it never errs.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from workbench.grid.cells import Cell, Mask

_Pull = tuple[int, int, int]
"""How far a box is pulled, and the squares where that can end, onwards and backwards."""


class BitFloor:
    """A floor and its goals. A set of squares is an integer, so that one shift moves them all.

    >>> floor = BitFloor(np.ones((1, 4), bool), [(1, 0)])
    >>> floor.mask_of(floor.dead).tolist(), floor.frozen(floor.bits_of([(1, 0), (2, 0)]))
    ([[True, False, False, True]], 6)
    """

    def __init__(self, squares: Mask, goals: Iterable[Cell]) -> None:
        # A column of wall keeps the end of a row from touching the start of the next.
        self._height, self.width = squares.shape[0], squares.shape[1] + 1
        self.squares = _packed(np.pad(squares, ((0, 0), (0, 1))))
        self.goals = self.bits_of(goals) & self.squares

    def bits_of(self, cells: Iterable[Cell]) -> int:
        mask = np.zeros(self._height * self.width, np.bool_)
        mask[[x + y * self.width for x, y in cells]] = True
        return _packed(mask)

    def mask_of(self, bits: int) -> Mask:
        size = self._height * self.width
        data = np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8)
        mask = np.unpackbits(data, count=size, bitorder="little").view(np.bool_)
        return mask.reshape(self._height, self.width)[:, :-1]

    @cached_property
    def dead(self) -> int:
        """The squares from which a box, alone on the board, can be pushed to no goal."""
        pulls = [*self._pulls(1), *self._pulls(self.width)]
        alive, before = self.goals, 0
        while alive != before:
            before = alive
            for pull in pulls:
                alive |= _pulled(alive, pull)
        return self.squares & ~alive

    def rings(self) -> Iterator[int]:
        """Yield the squares from which a lone box takes no push to a goal, one push, two…"""
        across, down = (next(self._pulls(step), (0, 0, 0)) for step in (1, self.width))
        ring = seen = self.goals
        while ring:
            yield ring
            ring = (_pulled(ring, across) | _pulled(ring, down)) & ~seen
            seen |= ring

    def frozen(self, boxes: int, moved: int = -1) -> int:
        """The largest set of boxes of which none can be the first to move, but to a dead square.

        Corners, 2×2 blocks and chains of boxes that hold each other are all cases of this.
        It is empty if it would hold none of the boxes that have `moved`.
        """
        width, (across, down) = self.width, self._slides
        while boxes & moved:
            free = self.squares & ~boxes
            loose = boxes & (free << 1 & free >> 1 & across | free << width & free >> width & down)
            if not loose:
                return boxes
            boxes ^= loose
        return 0

    @cached_property
    def _slides(self) -> list[int]:
        """The squares that do not lie between two dead ones, for each axis."""
        return [self.squares & ~(self.dead << step & self.dead >> step) for step in (1, self.width)]

    def _pulls(self, step: int) -> Iterator[_Pull]:
        """Yield the pulls of 1, 2, 4… squares along one axis."""
        onwards = backwards = self.squares & self.squares << step & self.squares >> step
        while onwards:
            yield step, onwards, backwards
            onwards &= onwards << step
            backwards &= backwards >> step
            step *= 2


def _pulled(boxes: int, pull: _Pull) -> int:
    distance, onwards, backwards = pull
    return boxes << distance & onwards | boxes >> distance & backwards


def _packed(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")
