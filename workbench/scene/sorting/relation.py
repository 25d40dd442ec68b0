"""Which boxes hide which.

A box's picture is a hexagon. With z measured in tile heights, its sides are lines of constant
x - y, x - z and y - z, so two pictures overlap just if their spans overlap in all three.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.core import DocumentError, Text
from workbench.scene.projection import Floats, Projection, screen_bounds
from workbench.scene.sorting.index import Ints, SpatialIndex

TOLERANCE = 1e-6
"""The overlap below which boxes, or pictures, only touch."""
_LARGEST = 1e15
_Axes = Floats | list[Floats]


class Relation(NamedTuple):
    """Every pair of rows whose pictures overlap."""

    back: Ints
    front: Ints
    intersect: NDArray[np.bool_]
    """Whether neither is behind the other. Of such a pair, `back` is the lower row."""

    def only(self, pairs: NDArray[np.bool_]) -> "Relation":
        return Relation(self.back[pairs], self.front[pairs], self.intersect[pairs])


def checked_boxes(boxes: ArrayLike) -> Floats:
    try:
        array = np.asarray(boxes, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise DocumentError(Text("boxes must be rows of six numbers: x, y, z, w, d, h")) from error
    if array.shape == (0,):
        return array.reshape(0, 6)
    if array.ndim != 2 or array.shape[1] != 6:
        raise DocumentError(
            Text("boxes must have the shape (n, 6), not {shape}", shape=array.shape)
        )
    for valid, cause in (
        (np.abs(array) <= _LARGEST, Text("a number is too large or not finite")),
        (array[:, 3:] >= 0, Text("a size is negative")),
    ):
        if not valid.all():
            row = int(valid.all(axis=1).argmin())
            raise DocumentError(cause, Text("box {row}, {box}", row=row, box=array[row].tolist()))
    return array


def rise_of(projection: Projection) -> float:
    """One unit of z in tile heights: all that the order needs to know of a projection."""
    return projection.height_step / projection.tile_height


def relate(boxes: Floats, projection: Projection) -> Relation:
    if len(boxes) < 2:
        return Relation(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0, np.bool_))
    left, top, right, bottom = screen_bounds(boxes, Projection(2, 2, 2 * rise_of(projection)))
    index = SpatialIndex(left, top, right - TOLERANCE, bottom - TOLERANCE)
    columns = np.ascontiguousarray(boxes.take(index.order, axis=0).T)
    low, high = columns[:3], columns[:3] + columns[3:]
    (x0, y0), (x1, y1) = low[:2], high[:2]
    z0, z1 = low[2] * rise_of(projection), high[2] * rise_of(projection)
    starts = [x0 - y1, x0 - z1, y0 - z1]
    ends = [x1 - y0 - TOLERANCE, x1 - z0 - TOLERANCE, y1 - z0 - TOLERANCE]
    high -= TOLERANCE
    backs, fronts, intersections = [], [], []
    for first, second in index.pairs():
        overlap = _all_below(starts, first, ends, second) & _all_below(starts, second, ends, first)
        kept = np.flatnonzero(overlap)
        first, second = first.take(kept), second.take(kept)
        first_behind = ~_all_below(low, second, high, first)
        second_behind = ~_all_below(low, first, high, second)
        first, second = index.order.take(first), index.order.take(second)
        # Two flat boxes in one plane are each behind the other, and so they intersect too.
        intersect = first_behind == second_behind
        swap = second_behind & ~intersect | intersect & (second < first)
        difference = (second - first) * swap
        backs.append(first + difference)
        fronts.append(second - difference)
        intersections.append(intersect)
    return Relation(np.concatenate(backs), np.concatenate(fronts), np.concatenate(intersections))


def _all_below(values: _Axes, rows: Ints, bounds: _Axes, other_rows: Ints) -> NDArray[np.bool_]:
    below = values[0].take(rows) < bounds[0].take(other_rows)
    for axis in (1, 2):
        below &= values[axis].take(rows) < bounds[axis].take(other_rows)
    return below
