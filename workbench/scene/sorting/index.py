"""A spatial index: which rectangles may overlap, without looking at every pair.

The plane is cut into upright strips, and each strip is swept from top to bottom. All of it is
done on ranks, not on coordinates, so that one huge or distant rectangle costs nothing extra.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text, limits
from workbench.scene.projection import Floats

Ints = NDArray[np.intp]
Pairs = tuple[Ints, Ints]

MOST_PAIRS = 30_000_000
_BATCH = 16_384  # Small enough for the processor's cache.


class SpatialIndex:
    def __init__(self, left: Floats, top: Floats, right: Floats, bottom: Floats) -> None:
        count = len(left)
        column, column_end = _ranks(left, right)
        place, place_end = _ranks(top, bottom)
        strip_width = max(1, int((column_end - column).mean()) // 2)
        # A rectangle is at home in the strip of its left edge, and a visitor in those it reaches.
        home = column // strip_width
        visits = (column_end - 1) // strip_width - home
        starts = home * count + place
        self.order = starts.argsort()
        """The rows by strip and from the top down, which keeps neighbours close in memory."""
        starts, visits, heights = (each[self.order] for each in (starts, visits, place_end - place))
        homes = _Entries(np.arange(count), starts, starts + heights)
        guests = homes.numbers.repeat(visits)
        visit_starts = starts[guests] + count * runs(np.ones_like(visits), visits)
        order = visit_starts.argsort(kind="stable")
        guests, visit_starts = guests[order], visit_starts[order]
        visitors = _Entries(guests, visit_starts, visit_starts + heights[guests])
        self._sweeps = [_Sweep(homes, homes), _Sweep(visitors, homes), _Sweep(homes, visitors)]
        total = sum(int(sweep.lengths.sum()) for sweep in self._sweeps)
        limits.require_within(total, MOST_PAIRS, Text("the number of pairs of boxes that overlap"))

    def pairs(self) -> Iterator[Pairs]:
        """Batches of places in `order`: each overlapping pair once, and some that are only near."""
        for sweep in self._sweeps:
            yield from sweep.batches()


def runs(starts: Ints, lengths: Ints) -> Ints:
    """Runs of consecutive numbers, end to end.

    >>> runs(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    numbers: Ints = (starts + lengths - lengths.cumsum()).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers


def _ranks(low: Floats, high: Floats) -> Pairs:
    """Each interval's rank by its start, and the first later rank that starts past its end."""
    order = low.argsort()
    rank, end = np.empty_like(order), np.empty_like(order)
    rank[order] = np.arange(len(order))
    end[order] = low[order].searchsorted(high[order])
    return rank, np.maximum(end, rank + 1)


class _Entries(NamedTuple):
    """Rectangles in strips, with the strips laid end to end, sorted by where they start."""

    numbers: Ints
    starts: Ints
    ends: Ints


class _Sweep:
    """For each upper entry, the run of lower entries whose top lies within its height."""

    def __init__(self, upper: _Entries, lower: _Entries) -> None:
        self._upper, self._lower = upper.numbers, lower.numbers
        if upper is lower:
            self._firsts = upper.numbers + 1
        else:
            self._firsts = lower.starts.searchsorted(upper.starts)
        self.lengths = lower.starts.searchsorted(upper.ends) - self._firsts

    def batches(self) -> Iterator[Pairs]:
        batch_of_entry = self.lengths.cumsum() // _BATCH
        breaks = np.flatnonzero(batch_of_entry[1:] != batch_of_entry[:-1]) + 1
        for start, stop in pairwise([0, *breaks.tolist(), len(self.lengths)]):
            lengths = self.lengths[start:stop]
            lower = self._lower.take(runs(self._firsts[start:stop], lengths))
            yield self._upper[start:stop].repeat(lengths), lower
