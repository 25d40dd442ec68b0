"""Giving each cell a symbol, so that the costs of cells and of neighbours add up to little.

The method is sequential tree-reweighted message passing (Kolmogorov's TRW-S). The cells come in
reading order. Directions are left, up, right and down, so `direction ^ 2` is the opposite one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Ints, LongTable, Record, Shorts, ShortTable

_GRAINS = 64
"""The whole numbers to one unit of cost, since the kernels count in those."""
_FAR = 2**62


class PairTable(Record):
    """The costs of neighbours. A row stands for a direction and a symbol."""

    symbols: int
    costs: ShortTable
    most: int
    """The cost of all pairs but the cheap ones."""
    starts: Ints
    """Where each row's cheap pairs begin in `others` and `cheap`."""
    others: Shorts
    cheap: Shorts


class _Labelling(Record):
    pairs: PairTable
    costs: ShortTable
    """The cost of each `[cell, symbol]`."""
    ranges: LongTable
    """The first symbol that each cell may have, and the end of its symbols."""
    beside: LongTable
    """`[cell, direction]`: the neighbour, or -1."""
    messages: ShortTable
    belief: Ints
    own: Ints
    labels: Ints
    best: Ints


def pair_table(costs: NDArray[np.float32], most: float) -> PairTable:
    """Prepare the costs `[direction, symbol, neighbour]`, of which nearly all are `most`."""
    pairs: PairTable = PairTable()
    rows = costs.reshape(-1, costs.shape[2])
    pairs.symbols, pairs.costs, pairs.most = rows.shape[1], _whole(rows), round(most * _GRAINS)
    is_cheap = rows < most
    pairs.starts = np.append(0, is_cheap.sum(axis=1).cumsum()).astype(np.int32)
    pairs.others, pairs.cheap = np.nonzero(is_cheap)[1].astype(np.int16), _whole(rows[is_cheap])
    return pairs


def cheap_labels(
    pairs: PairTable,
    costs: NDArray[np.float32],
    ranges: NDArray[Any],
    beside: NDArray[Any],
    sweeps: int,
) -> NDArray[np.int32]:
    """Find a symbol for each cell, within its range. More sweeps find cheaper answers."""
    work: _Labelling = _Labelling()
    count, symbols = costs.shape
    work.pairs, work.costs = pairs, _whole(costs)
    work.ranges, work.beside = ranges.astype(np.int64), beside.astype(np.int64)
    work.messages = np.zeros((2 * count, symbols), np.int16)
    work.belief, work.own = np.zeros((2, symbols), np.int32)
    work.labels, work.best = np.zeros((2, count), np.int32)
    _search(work, sweeps)
    return work.best


def _whole(costs: NDArray[np.float32]) -> NDArray[np.int16]:
    return np.ascontiguousarray(costs * _GRAINS, np.int16)


@kernel
def _search(work: _Labelling, sweeps: int) -> None:
    count, least = len(work.labels), _FAR
    for _ in range(sweeps):
        for cell in range(count - 1, -1, -1):
            _pass_on(work, cell, 0)
        for cell in range(count):
            work.labels[cell] = _cheapest(work, cell)
            _pass_on(work, cell, 2)
        total = _total(work)
        if total < least:
            least = total
            work.best[:count] = work.labels


@kernel
def _edge(work: _Labelling, cell: int, direction: int) -> int:
    """The row of `messages` that holds the last one between a cell and a neighbour."""
    earlier: int = cell if direction >= 2 else work.beside[cell, direction]
    return 2 * earlier + direction % 2


@kernel
def _add(total: Ints, costs: Shorts, first: int, end: int) -> None:
    for symbol in range(first, end):
        total[symbol] += costs[symbol]


@kernel
def _pass_on(work: _Labelling, cell: int, onward: int) -> None:
    """Tell the two neighbours from direction `onward` on what each of their symbols would cost."""
    first, end = work.ranges[cell, 0], work.ranges[cell, 1]
    work.belief[first:end] = 0
    _add(work.belief, work.costs[cell], first, end)
    for direction in range(4):
        if work.beside[cell, direction] >= 0:
            _add(work.belief, work.messages[_edge(work, cell, direction)], first, end)
    for direction in range(onward, onward + 2):
        if work.beside[cell, direction] >= 0:
            _tell(work, cell, direction)


@kernel
def _tell(work: _Labelling, cell: int, direction: int) -> None:
    pairs, belief, own, other = work.pairs, work.belief, work.own, work.beside[cell, direction]
    first, end, most = work.ranges[cell, 0], work.ranges[cell, 1], pairs.most
    message, least = work.messages[_edge(work, cell, direction)], _FAR
    for symbol in range(first, end):
        cost = (belief[symbol] >> 1) - message[symbol]  # Half goes to the row, half to the column.
        own[symbol] = cost
        least = min(least, cost)
    message[work.ranges[other, 0] : work.ranges[other, 1]] = most
    starts, others, cheap = pairs.starts, pairs.others, pairs.cheap
    row = direction * pairs.symbols
    for symbol in range(first, end):
        cost = own[symbol] - least
        if cost < most:
            for at in range(starts[row + symbol], starts[row + symbol + 1]):
                message[others[at]] = min(message[others[at]], cost + cheap[at])


@kernel
def _cheapest(work: _Labelling, cell: int) -> int:
    """The best symbol beside those that the earlier cells have, by what the later ones tell."""
    pairs, costs, first, end = work.pairs, work.own, work.ranges[cell, 0], work.ranges[cell, 1]
    costs[first:end] = 0
    _add(costs, work.costs[cell], first, end)
    for direction in range(4):
        other = work.beside[cell, direction]
        if other >= 0 and direction < 2:
            _add(
                costs, pairs.costs[(direction ^ 2) * pairs.symbols + work.labels[other]], first, end
            )
        elif other >= 0:
            _add(costs, work.messages[_edge(work, cell, direction)], first, end)
    best: int = first
    least = _FAR
    for symbol in range(first, end):
        if costs[symbol] < least:
            best, least = symbol, costs[symbol]
    return best


@kernel
def _total(work: _Labelling) -> int:
    pairs, labels, total = work.pairs, work.labels, 0
    for cell in range(len(labels)):
        total += work.costs[cell, labels[cell]]
        for direction in range(2, 4):
            other = work.beside[cell, direction]
            if other >= 0:
                total += pairs.costs[direction * pairs.symbols + labels[cell], labels[other]]
    return total
