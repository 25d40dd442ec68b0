"""Breaking cycles by cutting boxes.

A depth-first walk draws each piece after all that are behind it. When it meets a piece that it is
already waiting for, it cuts one piece of that cycle in two and carries on. Every cut is along a
face of another box, so there are only so many to make, and boxes cut along them all form a grid,
which has no cycle.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from workbench.core import Text, limits
from workbench.scene.projection import Floats
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.relation import TOLERANCE, Relation

MOST_CUTS = 100_000
_MOST_INTERSECTIONS = 8
_AXES = (2, 0, 1)


@dataclass(eq=False, slots=True)
class _Piece:
    owner: int
    box: list[float]
    low: list[float]
    high: list[float]
    waits_for: list["_Piece"] = field(default_factory=list)
    """Pieces that may be behind this one, or that were until one of the two was cut."""
    halves: tuple["_Piece", ...] = ()
    whole: bool = True
    in_heap: bool = False
    """Whether its box intersects so many others that no cut could make its picture right."""
    drawn: bool = False
    place_in_walk: int | None = None

    @classmethod
    def of(cls, owner: int, box: list[float]) -> "_Piece":
        x, y, z, w, d, h = box
        return cls(owner, box, [x, y, z], [x + w, y + d, z + h])


class _Cut(NamedTuple):
    piece: _Piece
    axis: int
    at: float


def untangle(boxes: Floats, relation: Relation, rows: Ints, rise: float) -> tuple[Floats, Ints]:
    """The pieces of `rows`, back to front, and the row of each. `relation` is among `rows` only."""
    pieces = {
        row: _Piece.of(row, box)
        for row, box in zip(rows.tolist(), boxes[rows].tolist(), strict=True)
    }
    sides = np.concatenate([relation.back[relation.intersect], relation.front[relation.intersect]])
    for row in np.flatnonzero(np.bincount(sides) > _MOST_INTERSECTIONS).tolist():
        pieces[row].in_heap = True
    # Sorted, so that the cuts do not depend on the order in which the index found the pairs.
    order = np.lexsort((-relation.back, relation.front))
    for back, front in zip(
        relation.back[order].tolist(), relation.front[order].tolist(), strict=True
    ):
        pieces[front].waits_for.append(pieces[back])
    drawn = _Walk(rise).draw(list(pieces.values()))
    owners = np.array([each.owner for each in drawn], np.intp)
    return np.array([each.box for each in drawn]).reshape(-1, 6), owners


def require_few_cuts(cuts: int) -> None:
    limits.require_within(cuts, MOST_CUTS, Text("the number of cuts that break cycles"))


class _Walk:
    def __init__(self, rise: float) -> None:
        self._rise = rise
        self._path: list[_Piece] = []
        """The pieces, each of which waits for the next."""
        self._cuts = 0

    def draw(self, pieces: list[_Piece]) -> list[_Piece]:
        drawn, undrawn, path = [], pieces[::-1], self._path
        while undrawn:
            if path:
                piece = path[-1]
                if (behind := self._next_behind(piece)) is None:
                    piece.drawn = True
                    drawn.append(path.pop())
                elif behind.place_in_walk is None:
                    self._enter(behind)
                else:
                    self._break(path[behind.place_in_walk :])
            elif undrawn[-1].drawn or undrawn[-1].halves:
                undrawn += undrawn.pop().halves
            else:
                self._enter(undrawn[-1])
        return drawn

    def _enter(self, piece: _Piece) -> None:
        piece.place_in_walk = len(self._path)
        self._path.append(piece)

    def _back_out_of(self, piece: _Piece) -> None:
        while piece.place_in_walk is not None:
            self._path.pop().place_in_walk = None

    def _next_behind(self, piece: _Piece) -> _Piece | None:
        """The next piece behind, which stays last in `waits_for` until it is drawn or cut."""
        waits_for = piece.waits_for
        while waits_for:
            other = waits_for[-1]
            if not other.drawn and ((piece.whole and other.whole) or self._overlap(piece, other)):
                if not other.halves:
                    return other
                waits_for[-1:] = other.halves
            else:
                waits_for.pop()
        return None

    def _overlap(self, first: _Piece, second: _Piece) -> bool:
        (ax0, ay0, az0), (ax1, ay1, az1) = first.low, first.high
        (bx0, by0, bz0), (bx1, by1, bz1) = second.low, second.high
        # How far the first can slide along the line of sight and meet the second on each axis.
        x0, y0, z0 = bx0 - ax1, by0 - ay1, (bz0 - az1) * self._rise
        x1, y1, z1 = bx1 - ax0, by1 - ay0, (bz1 - az0) * self._rise
        return max(x0 - y1, y0 - x1, x0 - z1, z0 - x1, y0 - z1, z0 - y1) < -TOLERANCE

    def _break(self, cycle: list[_Piece]) -> None:
        for index in reversed(range(len(cycle))):
            front, back = cycle[index], cycle[(index + 1) % len(cycle)]
            if front.in_heap or _is_behind(front, back) or not _is_behind(back, front):
                # Among boxes that intersect this order is only a preference, and not worth a cut.
                self._give_up_waiting(front)
                return
        if cut := next(_cuts(cycle), None):
            self._make(cut)
        else:
            # Only slivers thinner than the tolerance hold this cycle together.
            self._give_up_waiting(cycle[-1])

    def _give_up_waiting(self, piece: _Piece) -> None:
        while self._path[-1] is not piece:
            self._back_out_of(self._path[-1])
        piece.waits_for.pop()

    def _make(self, cut: _Cut) -> None:
        self._cuts += 1
        require_few_cuts(self._cuts)
        piece, axis, at = cut
        far, near = piece.box.copy(), piece.box.copy()
        far[axis + 3] = at - piece.low[axis]
        near[axis], near[axis + 3] = at, piece.high[axis] - at
        piece.halves = _Piece.of(piece.owner, near), _Piece.of(piece.owner, far)
        for half in piece.halves:
            half.whole = False
            half.waits_for = [each for each in piece.waits_for if not each.drawn]
        piece.halves[0].waits_for.append(piece.halves[1])
        piece.waits_for = []
        self._back_out_of(piece)


def _is_behind(first: _Piece, second: _Piece) -> bool:
    return any(first.high[axis] - TOLERANCE <= second.low[axis] for axis in _AXES)


def _cuts(cycle: list[_Piece]) -> Iterator[_Cut]:
    """Yield the cuts that may break a cycle, best first. Each piece is in front of the next."""
    count = len(cycle)
    # A plane that puts a piece's front neighbour behind its back one parts the two for good.
    decisive = (
        _Cut(cycle[index], axis, cycle[index - 1].high[axis])
        for index in reversed(range(count))
        for axis in _AXES
        if cycle[index - 1].high[axis] - TOLERANCE <= cycle[(index + 1) % count].low[axis]
    )
    others = (
        _Cut(cycle[index], axis, face[axis])
        for distance in range(1, count)
        for index in range(count)
        for face in (cycle[index - distance].low, cycle[index - distance].high)
        for axis in _AXES
    )
    for cuts in (decisive, others):
        for cut in cuts:
            if cut.piece.low[cut.axis] + TOLERANCE < cut.at < cut.piece.high[cut.axis] - TOLERANCE:
                yield cut
