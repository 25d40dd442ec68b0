"""Art that reaches outside its box, as a tree's crown does, can hide what the box does not."""

import numpy as np
from numpy.typing import NDArray

from workbench.scene.projection import Floats, Projection
from workbench.scene.sorting.components import number_knots
from workbench.scene.sorting.index import Ints, overlapping_pairs
from workbench.scene.sorting.order import topological
from workbench.scene.sorting.relation import TOLERANCE, Relation, relate


def order_with_overhangs(
    pieces: Floats, bounds: Floats, overhangs: NDArray[np.bool_], projection: Projection
) -> Ints:
    """Reorder sorted `pieces`, so that they stay right and also suit their art's `bounds`."""
    early, late = overlapping_pairs(*bounds)
    concerned = overhangs[early] | overhangs[late]
    early, late = early[concerned], late[concerned]
    swap = _goes_first(pieces[late], pieces[early])
    if not swap.any():
        return np.arange(len(pieces))
    boxes = relate(pieces, projection)
    back = np.concatenate([np.minimum(*boxes[:2]), np.where(swap, late, early)])
    front = np.concatenate([np.maximum(*boxes[:2]), np.where(swap, early, late)])
    order = topological(len(pieces), back, front)
    if len(order) < len(pieces):
        # Where the art asks for a cycle, the boxes decide.
        knots = number_knots(len(pieces), Relation(back, front, np.zeros(len(back), np.bool_)))
        kept = (back < front) | (knots[back] != knots[front])
        order = topological(len(pieces), back[kept], front[kept])
    return order


def _goes_first(first: Floats, second: Floats) -> NDArray[np.bool_]:
    """Whether the first of two boxes side by side goes first: the lower, or else the farther."""
    behind = first[:, :3] + first[:, 3:] - TOLERANCE <= second[:, :3]
    before = second[:, :3] + second[:, 3:] - TOLERANCE <= first[:, :3]
    depths = [(2 * each[:, :2] + each[:, 3:5]).sum(axis=1) for each in (first, second)]
    beside = np.where(behind[:, 2] != before[:, 2], behind[:, 2], depths[0] < depths[1])
    return np.asarray(behind.any(axis=1) & (~before.any(axis=1) | beside))
