"""Choosing a learned style's symbols for some cells of a map, to fit those round them."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.art.autotile import place_hashes
from workbench.art.labelling import PairTable, cheap_labels, pair_table
from workbench.art.style import (
    NO_SYMBOL,
    SEAM,
    Costs,
    LearnedStyle,
    Symbols,
    distinct_patches,
    patches_of,
)
from workbench.art.themes import FLOOR, WALL, GroundMap
from workbench.core.derived import derived
from workbench.core.progress import report
from workbench.grid.cells import Mask, Rect, bounds_of, cut_out, extent, widened, widened_by
from workbench.grid.flood import regions

_BLOCK, _OVERLAP = 80, 8
"""The side and the overlap of the blocks that a large map is dressed in, to bound the memory."""
_DEEPEST_ART = 5
"""The depth in a wall beyond which a style with a plain filling has only that."""
_SWEEPS, _MENDING_SWEEPS = 8, 12
_VARIETY, _LIKELY = 2.2, 5
"""The strength of the noise on the costs, and how near the best a symbol must be to get any."""
_HABIT, _ORNAMENT = 6, 6
"""What a cell gains by keeping its symbol, and by showing the ornament that chance puts there."""
_CUT_OFF = 5
"""The most that a symbol pays at the map's edge, if it could not go on beyond it."""
_DICE = 2**10
_STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))


def dress(
    style: LearnedStyle, grounds: GroundMap, symbols: Symbols, cells: Mask, seed: int
) -> Symbols:
    """Give these cells symbols of their ground's walkability. All other cells keep theirs.

    A cell that has a symbol leans to keeping it. Chance depends on the seed and the place alone.
    """
    dressed, box = np.where(cells, np.int32(NO_SYMBOL), symbols), extent(cells)
    if box is None:
        return dressed
    rows, columns = range(box.y, box.y + box.h, _BLOCK), range(box.x, box.x + box.w, _BLOCK)
    for done, (y, x) in enumerate(product(rows, columns)):
        report(done / (len(rows) * len(columns)))
        block = Rect(x, y, _BLOCK + _OVERLAP, _BLOCK + _OVERLAP).clipped(box)
        seen = block.grown(_DEEPEST_ART + 1).clipped(bounds_of(cells))
        chosen = cut_out(cells[block.slices], seen.moved(-x, -y))
        if chosen.any():
            part = _Block(style, grounds[seen.slices], seen, seed)
            part.dress(dressed[seen.slices], chosen, symbols[seen.slices])
    return dressed


class _Block:
    def __init__(self, style: LearnedStyle, grounds: GroundMap, place: Rect, seed: int) -> None:
        self._style, self._grounds, self._pairs = style, grounds, _pairs_of(style)
        x, y, w, h = place
        self._hashes = place_hashes(np.arange(x, x + w) + seed * 7919, np.arange(y, y + h)[:, None])

    def dress(self, symbols: Symbols, cells: Mask, before: Symbols) -> None:
        """Write the symbols of these cells."""
        if self._style.filling != NO_SYMBOL:
            near = widened_by(self._grounds != WALL, _DEEPEST_ART)
            symbols[cells & ~near] = self._style.filling
            cells = cells & near
        if not cells.any():
            return
        costs = self._costs(cells, before)
        self._solve(symbols, cells, costs, _SWEEPS)
        for reach in (2, 3):
            self._mend(symbols, cells, costs, reach)

    def _costs(self, cells: Mask, before: Symbols) -> Costs:
        patches, numbers = distinct_patches(patches_of(self._grounds, cells))
        costs = self._style.costs(patches)[numbers]
        is_likely = costs < costs.min(axis=1, keepdims=True) + _LIKELY
        costs += _VARIETY * _chance(self._style)[self._hashes[cells] >> 22] * is_likely
        (rows, columns), (height, width) = np.nonzero(cells), cells.shape
        at_the_edge = np.isin(columns, (0, width - 1)), np.isin(rows, (0, height - 1))
        for axis, last in enumerate(at_the_edge):
            costs[last] += np.minimum(self._style.pair_costs[axis].diagonal(), _CUT_OFF)
        ornaments = self._ornaments()[cells]
        at = np.flatnonzero(ornaments >= 0)
        costs[at, ornaments[at]] = costs[at].min(axis=1) - _ORNAMENT
        at = np.flatnonzero(before[cells] >= 0)
        costs[at, before[cells][at]] -= _HABIT
        return costs

    def _ornaments(self) -> Symbols:
        """Strew the style's ornaments over the open floor, as densely as in the samples."""
        wanted = np.full(self._grounds.shape, NO_SYMBOL, np.int32)
        ornaments, room = self._style.ornaments, ~widened(self._grounds != FLOOR)
        ends = np.cumsum([each.density for each in ornaments])
        drawn = ends.searchsorted(self._hashes % 2**22 / 2**22)
        for y, x in np.argwhere(room & (drawn < len(ornaments))).tolist():
            piece = ornaments[drawn[y, x]].symbols
            rect = Rect(x, y, piece.shape[1], piece.shape[0])
            if cut_out(room, rect).all():
                wanted[rect.slices] = piece
                room[rect.grown(1).clipped(bounds_of(room)).slices] = False
        return wanted

    def _solve(self, symbols: Symbols, cells: Mask, costs: Costs, sweeps: int) -> None:
        numbers = np.full(cells.shape, -1, np.int32)
        numbers[cells] = np.arange(len(costs))
        fixed, whole = np.where(cells, NO_SYMBOL, symbols), bounds_of(cells)
        beside = np.column_stack([cut_out(numbers, whole.moved(*s), -1)[cells] for s in _STEPS])
        costs = costs.copy()
        for direction, step in enumerate(_STEPS):
            others = cut_out(fixed, whole.moved(*step), NO_SYMBOL)[cells]
            costs[others >= 0] += self._style.pair_costs[direction ^ 2, others[others >= 0]]
        ranges = self._style.ranges[self._style.theme.walkable(self._grounds[cells]).astype(int)]
        symbols[cells] = cheap_labels(self._pairs, costs, ranges, beside, sweeps)

    def _mend(self, symbols: Symbols, cells: Mask, costs: Costs, reach: int) -> None:
        """Dress the surroundings of the seams again, and keep each piece that came out cheaper."""
        near = widened_by(np.logical_or(*self._style.seams(symbols)), reach) & cells
        if not near.any():
            return
        other, own = symbols.copy(), costs[near[cells]]
        self._solve(other, near, own, _MENDING_SWEEPS)
        pieces, count = regions(near)
        old, new = (self._totals(each, pieces, count, own) for each in (symbols, other))
        np.copyto(symbols, other, where=(new < old)[pieces])

    def _totals(
        self, symbols: Symbols, pieces: NDArray[np.int32], count: int, costs: Costs
    ) -> NDArray[Any]:
        """The cost of each piece, with that of its borders."""
        cells = pieces > 0
        totals = np.bincount(pieces[cells], costs[np.arange(len(costs)), symbols[cells]], count + 1)
        for axis, (own, labels) in enumerate(((symbols, pieces), (symbols.T, pieces.T))):
            first, second = own[:, :-1], own[:, 1:]
            pairs = self._style.pair_costs[2 + axis, first, second] * (first >= 0) * (second >= 0)
            owners = np.maximum(labels[:, :-1], labels[:, 1:])
            totals += np.bincount(owners.ravel(), pairs.ravel(), count + 1)
        return totals


@derived
def _pairs_of(style: LearnedStyle) -> PairTable:
    return pair_table(style.pair_costs, SEAM)


@derived
def _chance(style: LearnedStyle) -> Costs:
    """Noise that makes the cheapest symbol a draw by the symbols' shares."""
    draws = place_hashes(np.arange(len(style.stacks)), np.arange(_DICE)[:, None])
    return np.log(-np.log((draws + 0.5) / 2**32)).astype(np.float32)
