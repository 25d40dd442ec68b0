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
from workbench.core.progress import checkpoint
from workbench.scene.projection import Area, Floats, reaching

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


class AreaIndex:
    """Finds the rectangles in an area. Only those in `changing` may change in `bounds`."""

    def __init__(self, bounds: Floats, changing: list[int]) -> None:
        self._bounds = bounds
        widths = bounds[2] - bounds[0]
        self._width = float(np.quantile(widths, 0.99, method="higher")) if len(widths) else 0
        odd = widths > self._width
        odd[changing] = True
        self._odd, usual = np.flatnonzero(odd), np.flatnonzero(~odd)
        self._by_left = usual[bounds[0, usual].argsort()]
        self._sorted = bounds.take(self._by_left, axis=1)

    def within(self, area: Area) -> Ints:
        first, end = self._sorted[0].searchsorted([area[0] - self._width, area[2]])
        usual = self._by_left[first + reaching(self._sorted[:, first:end], area)]
        odd = self._odd[reaching(self._bounds[:, self._odd], area)]
        return np.sort(np.concatenate([usual, odd]))


def overlapping_pairs(left: Floats, top: Floats, right: Floats, bottom: Floats) -> Pairs:
    """The lower and the higher row of each two rectangles that overlap."""
    found = [np.empty((2, 0), np.intp)]
    if len(left) > 1:
        index = SpatialIndex(left, top, right, bottom)
        for batch in index.pairs():
            first, second = pairs = np.sort(index.order[np.array(batch)], axis=0)
            across = (left[first] < right[second]) & (left[second] < right[first])
            down = (top[first] < bottom[second]) & (top[second] < bottom[first])
            found.append(pairs[:, across & down])
    lower, higher = np.hstack(found)
    return lower, higher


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
    """The run of lower entries whose top lies within the height of each upper entry."""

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
            checkpoint()
            lengths = self.lengths[start:stop]
            lower = self._lower.take(runs(self._firsts[start:stop], lengths))
            yield self._upper[start:stop].repeat(lengths), lower
