"""The order to draw boxes in."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import DocumentError
from workbench.core.progress import checkpoint
from workbench.scene.projection import Floats, Projection
from workbench.scene.sorting import planes
from workbench.scene.sorting.components import are_tight, number_knots
from workbench.scene.sorting.cycles import require_few_cuts, untangle
from workbench.scene.sorting.index import Ints, Pairs, runs
from workbench.scene.sorting.relation import Relation, checked_boxes, relate, rise_of

_DEFAULT = Projection()
_MOST_HALVINGS = 2


class DrawList(NamedTuple):
    pieces: Floats
    owners: Ints


def draw_list(boxes: ArrayLike, projection: Projection = _DEFAULT) -> DrawList:
    """Sort `(n, 6)` rows of `x, y, z, w, d, h` into `(pieces, owners)`, back to front.

    `pieces` is `(m, 6)`, and `owners[i]` is the row that piece `i` came from. A box is cut only to
    break a cycle. Painting the pieces in turn gives the picture that a ray cast would, for boxes
    that do not intersect; those that do are ordered by their far corners. Sizes may be 0. A number
    that is not finite, or a negative size, raises `ValueError`.

    >>> bus, hedge = (3, 0, 0, 2, 1, 1), (0, 1, 0, 4, 1, 1)
    >>> draw_list([hedge, bus]).owners.tolist()
    [1, 0]
    >>> pieces, owners = draw_list([(1, 0, 1, 1, 2, 1), (0, 0, 2, 2, 1, 1), (0, 1, 0, 1, 1, 3)])
    >>> len(pieces)
    4
    """
    checked = checked_boxes(boxes)
    start = _by_far_corner(checked, projection)
    parts = []
    for crowd, relation in _crowds(DrawList(checked.take(start, axis=0), start), projection):
        order = topological(len(crowd.owners), relation.back, relation.front)
        if len(order) == len(crowd.owners):
            parts.append(_taken(crowd, order))
        else:
            parts.append(_settled(_without_cycles(crowd, relation, order, projection), projection))
    return _joined(parts)


def sum_order(boxes: Floats) -> DrawList:
    """The usual shortcut, by x + y and then z, which is right only for one-tile objects."""
    order = np.lexsort((boxes[:, 2], boxes[:, 0] + boxes[:, 1]))
    return DrawList(boxes[order], order)


def wrong_pairs(drawn: DrawList, projection: Projection = _DEFAULT) -> Pairs:
    """The owners of pieces drawn over one that hides them, and the owners of those."""
    back, front, intersect = relate(drawn.pieces, projection)
    wrong = (back > front) & ~intersect
    return drawn.owners[back[wrong]], drawn.owners[front[wrong]]


def intersecting_pairs(boxes: Floats) -> Pairs:
    """The lower and the higher row of each pair of boxes that share some space, in order."""
    crowds = _crowds(DrawList(boxes, np.arange(len(boxes))), _DEFAULT)
    found = [crowd.owners[np.array(pairs.only(pairs.intersect)[:2])] for crowd, pairs in crowds]
    lower, higher = np.hstack(found)
    order = np.lexsort((higher, lower))
    return lower[order], higher[order]


def _crowds(
    crowd: DrawList, projection: Projection, halvings: int = _MOST_HALVINGS
) -> Iterator[tuple[DrawList, Relation]]:
    """The boxes and their relation: in parts, from back to front, if it is too much for memory."""
    try:
        relation = relate(crowd.pieces, projection)
    except DocumentError:
        if not (halvings and (sides := planes.parted(crowd.pieces))):
            raise
        for rows in sides:
            yield from _crowds(_taken(crowd, rows), projection, halvings - 1)
    else:
        yield crowd, relation


def _taken(drawn: DrawList, rows: Ints) -> DrawList:
    return DrawList(drawn.pieces.take(rows, axis=0), drawn.owners.take(rows))


def _joined(parts: list[DrawList]) -> DrawList:
    if len(parts) == 1:
        return parts[0]
    return DrawList(*map(np.concatenate, zip(*parts, strict=True)))


def _by_far_corner(boxes: Floats, projection: Projection) -> Ints:
    depths = boxes[:, 0] + boxes[:, 1] + boxes[:, 2] * rise_of(projection)
    # The stable sort is several times slower, and only ties need it.
    order = depths.argsort()
    return order if np.diff(depths.take(order)).all() else depths.argsort(kind="stable")


def topological(count: int, back: Ints, front: Ints) -> Ints:
    """The rows in order, less those in or in front of a cycle.

    Each row keeps its place unless something behind it comes later, and then follows just after
    that. So a box that moves disturbs only the boxes that it has to.
    """
    if (back < front).all():
        return np.arange(count)
    place = np.arange(count) * (count + 1)
    hidden = np.bincount(back, minlength=count)
    first_edge = hidden.cumsum() - hidden
    targets = back << 32
    targets |= front
    targets.sort()
    targets &= 2**32 - 1
    waiting = np.bincount(front, minlength=count)
    ready = np.flatnonzero(waiting == 0)
    last_seen = np.empty(count, np.intp)
    while len(ready):
        checkpoint()
        lengths = hidden[ready]
        reached = targets.take(runs(first_edge[ready], lengths))
        np.maximum.at(place, reached, (place[ready] + 1).repeat(lengths))
        np.subtract.at(waiting, reached, 1)
        freed = reached[waiting.take(reached) == 0]
        # Drops the repeats without sorting.
        last_seen[freed] = numbers = np.arange(len(freed))
        ready = freed[last_seen[freed] == numbers]
    placed = np.flatnonzero(waiting == 0)
    return placed[place[placed].argsort(kind="stable")]


def _without_cycles(
    crowd: DrawList, relation: Relation, before: Ints, projection: Projection
) -> DrawList:
    """A right order, given the rows that come `before` every cycle."""
    tangled = np.ones(len(crowd.owners), np.bool_)
    tangled[before] = False
    left = tangled[relation.back]
    after = topological(len(tangled), relation.front[left], relation.back[left])[::-1]
    after = after[tangled[after]]
    tangled[after] = False
    back, front, intersect = relation.only(tangled[relation.back] & tangled[relation.front])
    rows, places = np.flatnonzero(tangled), tangled.cumsum() - 1
    among = Relation(places[back], places[front], intersect)
    pieces, sources = _untied(crowd.pieces[rows], among, projection)
    untied = DrawList(pieces, crowd.owners[rows[sources]])
    return _joined([_taken(crowd, before), untied, _taken(crowd, after)])


def _untied(boxes: Floats, relation: Relation, projection: Projection) -> DrawList:
    """A right order, knot by knot."""
    knots = number_knots(len(boxes), relation)
    within = relation.only(knots[relation.back] == knots[relation.front])
    loose, parts = np.ones(len(boxes), np.bool_), []
    for knot in np.flatnonzero(are_tight(knots, within)):
        checkpoint()
        rows = np.flatnonzero(knots == knot)
        for pieces, sources in planes.sliced(boxes[rows]):
            loose[rows] = False
            side = _untied(pieces, relate(pieces, projection), projection)
            parts.append(DrawList(side.pieces, rows[sources[side.owners]]))
            require_few_cuts(sum(len(each.owners) for each in parts) - len(boxes))
    undone = untangle(
        boxes, within.only(loose[within.back]), np.flatnonzero(loose), rise_of(projection)
    )
    drawn = _joined([*parts, DrawList(*undone)])
    return _taken(drawn, knots[drawn.owners].argsort(kind="stable"))


def _settled(drawn: DrawList, projection: Projection) -> DrawList:
    """Turn any right order into the steady one, so that a cycle does not upset distant boxes."""
    by_owner = drawn.owners.argsort(kind="stable")
    start = by_owner[_by_far_corner(drawn.pieces[by_owner], projection)]
    try:
        back, front, _ = relate(drawn.pieces[start], projection)
    except DocumentError:
        return drawn  # The cuts have made too many pairs to steady it, but it is right.
    agreed = start[back] < start[front]
    return _taken(drawn, start[topological(len(start), back[agreed], front[agreed])])
