"""Sets of cells as the bits of one number, so that a whole map is moved or tested in one step."""

import numpy as np

from workbench.grid.cells import STEPS, Cell, Mask, Rect, mark


class Bitboard:
    """A rectangle whose cells are numbered in reading order. Nothing may lie on its edge."""

    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.stride = rect.w
        self.steps = tuple(dx + dy * rect.w for dx, dy in STEPS)
        self._column = self.of_mask(np.ones((rect.h, 1), bool), rect[:2])

    def index(self, cell: Cell) -> int:
        return cell[0] - self.rect.x + (cell[1] - self.rect.y) * self.stride

    def cell(self, index: int) -> Cell:
        y, x = divmod(index, self.stride)
        return x + self.rect.x, y + self.rect.y

    def of_mask(self, mask: Mask, corner: Cell) -> int:
        """Return the cells of a mask that lies from `corner`, as far as they are on the board."""
        x, y = corner[0] - self.rect.x, corner[1] - self.rect.y
        rows = np.zeros((min(max(y + len(mask), 0), self.rect.h), self.stride), bool)
        mark(rows, mask, (x, y))
        return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")

    def of_rect(self, rect: Rect) -> int:
        x, y, w, h = rect.clipped(self.rect)
        column = self._column >> (self.rect.h - h) * self.stride
        return (column << w) - column << self.index((x, y))

    def widened(self, bits: int, reach: int = 1) -> int:
        """Add to each cell the eight that lie `reach` away along rows, columns and diagonals."""
        bits |= bits << reach | bits >> reach
        return bits | bits << reach * self.stride | bits >> reach * self.stride

    def waves(self, starts: int, free: int, ends: int = 0) -> list[int]:
        """List the free cells at each distance from `starts`, up to the first that is an end."""
        found, front, stride = [starts], starts, self.stride
        free = (free | ends) & ~starts
        while not front & ends and (
            front := (front << 1 | front >> 1 | front << stride | front >> stride) & free
        ):
            free ^= front
            found.append(front)
        return found

    def route(self, starts: int, free: int, ends: int, *, midway: bool = False) -> list[int]:
        """Find a shortest path with few bends, or none. Of ends as near, it takes the first or one
        `midway` among them."""
        *waves, last = self.waves(starts, free, ends)
        if not (met := last & ends):
            return []
        for _ in range(met.bit_count() // 2 if midway else 0):
            met &= met - 1
        path, step = [here := (met & -met).bit_length() - 1], 0
        for wave in reversed(waves):
            if not wave >> here + step & 1:
                step = next(each for each in self.steps if wave >> here + each & 1)
            path.append(here := here + step)
        return path[::-1]


def bits_of(indices: list[int]) -> int:
    lowest = min(indices, default=0)
    return sum(1 << index - lowest for index in indices) << lowest
