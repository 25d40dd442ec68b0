"""Halving a crowd of boxes by a plane. Nothing on its far side can hide anything on its near."""

import numpy as np

from workbench.scene.projection import Floats
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.relation import TOLERANCE


def sliced(boxes: Floats) -> list[tuple[Floats, Ints]]:
    """The pieces on the far and on the near side of a plane, each with the rows they came from.

    The list is empty if no plane leaves an eighth of the boxes wholly on each side.
    """
    axis, at, fewest = _fairest_plane(boxes, may_cut=True)
    if 8 * fewest < len(boxes):
        return []
    low, high = boxes[:, axis], boxes[:, axis] + boxes[:, axis + 3]
    far_only = high - TOLERANCE <= at
    crossing = ~far_only & (low + TOLERANCE < at)
    far, near = boxes.copy(), boxes.copy()
    far[crossing, axis + 3] = at - low[crossing]
    near[crossing, axis], near[crossing, axis + 3] = at, high[crossing] - at
    far_rows, near_rows = np.flatnonzero(far_only | crossing), np.flatnonzero(~far_only)
    return [(far[far_rows], far_rows), (near[near_rows], near_rows)]


def parted(boxes: Floats) -> list[Ints]:
    """The rows on the far and on the near side of a plane that cuts no box; empty if none does."""
    axis, at, fewest = _fairest_plane(boxes, may_cut=False)
    far = boxes[:, axis] + boxes[:, axis + 3] - TOLERANCE <= at
    return [np.flatnonzero(far), np.flatnonzero(~far)] if fewest else []


def _fairest_plane(boxes: Floats, *, may_cut: bool) -> tuple[int, float, int]:
    """The fairest plane's axis and place, and how many boxes lie wholly on the side with fewer."""
    planes = []
    for axis in range(3):
        low, high = boxes[:, axis], boxes[:, axis] + boxes[:, axis + 3]
        places = np.unique(low)
        far = np.sort(high - TOLERANCE).searchsorted(places, "right")
        # A flat box in the plane counts as far, so it must not count as near too.
        starts = np.minimum(low + TOLERANCE, np.nextafter(high - TOLERANCE, -np.inf))
        near = len(boxes) - np.sort(starts).searchsorted(places)
        fewest = np.minimum(far, near) * (may_cut | (far + near == len(boxes)))
        planes.append((axis, float(places[fewest.argmax()]), int(fewest.max())))
    return max(planes, key=lambda plane: plane[2])
