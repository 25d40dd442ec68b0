"""The cells that lines and rectangles cover."""

import numpy as np

from workbench.grid.cells import Cell, Cells, Rect, cells_of


def line(start: Cell, end: Cell, *, diagonal: bool = True) -> Cells:
    """Both ends and the cells between. Without `diagonal`, each step crosses an edge.

    >>> line((0, 0), (2, 1), diagonal=False).tolist()
    [[0, 0], [1, 0], [1, 1], [2, 1]]
    """
    delta = np.subtract(end, start)
    length = np.abs(delta)
    steps = int(length.max() if diagonal else length.sum())
    taken = np.arange(steps + 1)[:, None]
    along = (2 * taken * length + steps) // max(2 * steps, 1)
    if not diagonal:
        along[:, 1] = taken[:, 0] - along[:, 0]
    return np.asarray(start + np.sign(delta) * along, dtype=np.int64)


def rectangle(rect: Rect, *, filled: bool = True) -> Cells:
    mask = np.ones((rect.h, rect.w), dtype=bool)
    mask[1:-1, 1:-1] = filled
    return cells_of(mask) + np.array([rect.x, rect.y], dtype=np.int64)
