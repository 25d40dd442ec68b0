"""Cells that are joined by their edges."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.grid.cells import Cell, Cells, Rect, cells_of


def flood(values: NDArray[Any], start: Cell) -> Cells:
    """The cells of `start`'s value that join it by edges; none if it is off the array."""
    height, width = values.shape
    if not Rect(0, 0, width, height).holds(start):
        return np.empty((0, 2), dtype=np.int64)
    x, y = start
    labels, _ = regions(values == values[y, x])
    return cells_of(labels == labels[y, x])


def regions(mask: NDArray[np.bool_]) -> tuple[NDArray[np.int32], int]:
    """Number the edge-joined regions of `mask` from 1 in reading order, with 0 elsewhere.

    >>> regions(np.array([[1, 0, 1], [1, 0, 0]], dtype=bool))[0].tolist()
    [[1, 0, 2], [1, 0, 0]]
    """
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(mask.shape) * mask
    touching = mask[:-1] & mask[1:] & (starts[:-1] | starts[1:])
    upper, lower = runs[:-1][touching], runs[1:][touching]
    root = np.arange(np.count_nonzero(starts) + 1, dtype=np.int32)
    while (apart := root[upper] != root[lower]).any():
        upper, lower = upper[apart], lower[apart]
        first, second = root[upper], root[lower]
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while ((jumped := root[root]) != root).any():
            root = jumped
    roots, numbers = np.unique(root, return_inverse=True)
    return numbers.astype(np.int32)[runs], len(roots) - 1


def touching(labels: NDArray[np.int32]) -> list[list[int]]:
    """The pairs of different labels above 0 that share an edge, each once and the lower first.

    >>> touching(np.array([[1, 2, 0], [3, 3, 0]]))
    [[1, 2], [1, 3], [2, 3]]
    """
    pairs = []
    for one, other in ((labels[:, 1:], labels[:, :-1]), (labels[1:], labels[:-1])):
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
