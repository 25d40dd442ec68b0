"""Regions of cells that hang together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.grid.cells import Cell, Cells, Mask, bounds_of, cells_of
from workbench.grid.graphs import components

# Pairs of slices that set each cell against a neighbour.
_ACROSS, _DOWN = (np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1, :], np.s_[1:, :])
_DIAGONALS = ((np.s_[:-1, :-1], np.s_[1:, 1:]), (np.s_[:-1, 1:], np.s_[1:, :-1]))


def flood(values: NDArray[Any], start: Cell) -> Cells:
    """The cells of `start`'s value that join it by edges; none if it is off the array."""
    if not bounds_of(values).holds(start):
        return np.empty((0, 2), dtype=np.int64)
    x, y = start
    return cells_of(joined_to(values == values[y, x], start))


def joined_to(mask: Mask, seeds: Mask | Cell, *, corners: bool = False) -> Mask:
    """Return the regions of `mask` that hold a seed. `seeds` is one cell, or a mask of them.

    >>> joined_to(np.array([[1, 1, 0, 1]], dtype=bool), (0, 0)).astype(int).tolist()
    [[1, 1, 0, 0]]
    """
    labels, count = regions(mask, corners=corners)
    chosen = np.zeros(count + 1, bool)
    chosen[labels[seeds[::-1] if isinstance(seeds, tuple) else seeds]] = True
    chosen[0] = False
    joined: Mask = chosen[labels]
    return joined


def regions(mask: NDArray[np.bool_], *, corners: bool = False) -> tuple[NDArray[np.int32], int]:
    """Number the regions of `mask` from 1 in reading order, with 0 elsewhere, and count them.

    Cells are joined by their edges, and by their `corners` if that is asked for.

    >>> regions(np.array([[1, 0, 1], [1, 0, 0]], dtype=bool))[0].tolist()
    [[1, 0, 2], [1, 0, 0]]
    """
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(mask.shape) * mask
    upper, lower = [], []
    for above, below in (_DOWN, *(_DIAGONALS if corners else ())):
        meet = mask[above] & mask[below] & (starts[above] | starts[below])
        upper.append(runs[above][meet])
        lower.append(runs[below][meet])
    count = int(np.count_nonzero(starts)) + 1
    root = components(count, np.concatenate(upper), np.concatenate(lower))
    roots, numbers = np.unique(root, return_inverse=True)
    return numbers.astype(np.int32)[runs], len(roots) - 1


def touching(labels: NDArray[np.int32], *, corners: bool = False) -> list[list[int]]:
    """List the pairs of different labels above 0 that meet, each once and the lower first.

    >>> touching(np.array([[1, 2, 0], [3, 3, 0]]))
    [[1, 2], [1, 3], [2, 3]]
    """
    pairs = []
    for first, second in (_ACROSS, _DOWN, *(_DIAGONALS if corners else ())):
        one, other = labels[first], labels[second]
        meet = (one != other) & (one > 0) & (other > 0)
        one, other = one[meet].astype(np.int64), other[meet].astype(np.int64)
        pairs.append(np.minimum(one, other) << 32 | np.maximum(one, other))
    found: list[list[int]] = np.column_stack(np.divmod(np.unique(np.hstack(pairs)), 2**32)).tolist()
    return found


def first_cells(labels: NDArray[np.int32]) -> dict[int, Cell]:
    """The first cell of each label above 0, in reading order."""
    starts = labels > 0
    starts[:, 1:] &= labels[:, 1:] != labels[:, :-1]
    cells = cells_of(starts)[::-1]
    found = zip(labels[cells[:, 1], cells[:, 0]].tolist(), cells.tolist(), strict=True)
    return dict(sorted({label: (x, y) for label, (x, y) in found}.items()))
