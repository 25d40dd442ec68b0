"""Finding the ground of a map whose later layers have blocks in front of the first.

Such blocks cannot be a storey, since nothing would hold them up. A block that is one lower is drawn
one cell nearer along both axes, so where they meet the first layer tells how high they are.
"""

from collections.abc import Collection, Sequence

import numpy as np

from workbench.grid.cells import Mask, Rect, cut_out, widened
from workbench.grid.flood import regions
from workbench.scene.tiles import LayerTiles


def ground_cells(
    floor: LayerTiles, later: Sequence[LayerTiles], blocks: Collection[int], size: tuple[int, int]
) -> dict[int, Mask]:
    """The cells whose tiles are the lowest ground, by their layer.

    They are the terraces one block below the floor, or else the floor with what extends it.
    """
    level = floor.view(*size) > 0
    lower = np.zeros_like(level)
    of_level, of_lower = {floor.layer: level}, dict[int, Mask]()
    for tiles in (each for each in later if each.offset == floor.offset):
        labels, _ = regions(np.isin(tiles.view(*size), list(blocks)))
        free = (labels > 0) & ~_meeting(labels, _storeys_of(level | lower))
        beside = widened(level, corners=False)
        extends = free & _meeting(labels, beside)
        lies_below = free & ~extends & _meeting(labels, _moved(beside, 1) | widened(lower))
        level, lower = level | extends, lower | lies_below
        of_level[tiles.layer], of_lower[tiles.layer] = extends, lies_below
    return of_lower if lower.any() else of_level


def _storeys_of(ground: Mask) -> Mask:
    """The cells in which a block is drawn in this ground, or on or beside it at any height."""
    cells = _moved(widened(ground, corners=False), -1)
    for y in reversed(range(len(cells) - 1)):
        cells[y, :-1] |= cells[y + 1, 1:]
    return cells | ground


def _moved(cells: Mask, nearer: int) -> Mask:
    depth, width = cells.shape
    return cut_out(cells, Rect(-nearer, -nearer, width, depth))


def _meeting(labels: np.typing.NDArray[np.int32], cells: Mask) -> Mask:
    """The whole of each region that has one of these cells."""
    return np.isin(labels, labels[cells])
