"""The cells that lines, rectangles and ellipses cover."""

from collections.abc import Iterable

import numpy as np

from workbench.grid.cells import Cell, Cells, Mask, Path, Rect, cells_of


def line(start: Cell, end: Cell, *, diagonal: bool = True) -> Cells:
    """The cells from one end to the other. Without `diagonal`, each step crosses an edge.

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


def ellipse(width: int, height: int) -> Mask:
    """Return an ellipse that touches all four sides.

    >>> ellipse(5, 4).astype(int).tolist()[:2]
    [[0, 1, 1, 1, 0], [1, 1, 1, 1, 1]]
    """
    across = np.abs(2 * np.arange(width) + 1 - width)
    down = np.abs(2 * np.arange(height) + 1 - height)[:, None]
    mask: Mask = ((across / width) ** 2 + (down / height) ** 2 <= 1) | (across < 2) | (down < 2)
    return mask


def elbow(start: Cell, end: Cell, across_first: bool) -> Path:
    """Return the way from `start` to `end` that turns once.

    >>> elbow((0, 0), (3, 2), across_first=True)
    ((0, 0), (3, 0), (3, 2))
    """
    return start, (end[0], start[1]) if across_first else (start[0], end[1]), end


def corners_of(cells: Iterable[Cell]) -> Path:
    """The same way, without the points at which it does not turn."""
    path: list[Cell] = []
    for cell in cells:
        while len(path) > 1 and any(path[-2][k] == path[-1][k] == cell[k] for k in (0, 1)):
            path.pop()
        path.append(cell)
    return tuple(path)


def cells_along(path: Path) -> list[Cell]:
    """List every cell of a path, which undoes `corners_of`."""
    cells = [path[0]]
    for x, y in path[1:]:
        while (here := cells[-1]) != (x, y):
            cells.append(
                (here[0] + (x > here[0]) - (x < here[0]), here[1] + (y > here[1]) - (y < here[1]))
            )
    return cells
