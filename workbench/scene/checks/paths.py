"""What can be wrong with a path, over its whole round trip."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workbench.core import Problem, Severity, Text, limits
from workbench.grid.cells import Mask
from workbench.scene import routes
from workbench.scene.footing import STEP, on_platforms, walkable_tiles
from workbench.scene.forms import Solids
from workbench.scene.model import Scene
from workbench.scene.projection import Floats, Point
from workbench.scene.shapes import title_of
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.order import intersecting_pairs
from workbench.scene.sorting.relation import TOLERANCE

MOST_OF_A_SORT = 500
_MOST_TRIPS = 10_000
"""The most round trips for which two paths with no common cycle are followed."""
_MOST_PAIRS_OF_LEGS = 50_000
_LOOKS_A_TILE = 16


class _Legs(NamedTuple):
    """The legs of all paths, with a row for each in every array."""

    movers: Ints
    start: Floats
    """The mover's box."""
    travel: Floats
    begins: Floats
    lasts: Floats
    period: Floats
    """The three times of each leg, in seconds."""

    @property
    def swept(self) -> Floats:
        return np.asarray(self.start + np.hstack([np.minimum(self.travel, 0), np.abs(self.travel)]))


def path_problems(scene: Scene) -> Iterator[Problem]:
    legs = _legs_of(scene)
    if not len(legs.movers):
        return
    solids, count = scene.solids, len(legs.movers)
    first, second = intersecting_pairs(np.vstack([legs.swept, solids.boxes]))
    mixed, moving = (first < count) & (second >= count), second < count
    yield from _blocked(scene, legs, first[mixed], solids.only(second[mixed] - count))
    yield from _collisions(scene, legs, first[moving], second[moving])
    yield from _cliffs(scene, legs)
    yield from _trespasses(scene, legs)
    yield from _departures(scene, legs)


def _legs_of(scene: Scene) -> _Legs:
    table: list[tuple[float, ...]] = []
    for row in scene.moving_rows:
        thing = scene.objects[row]
        if thing.path and scene.solid[row] and (trip := routes.trip(scene, row)):
            for leg in trip:
                box = thing.box.turned(leg.facing - thing.facing).moved(*leg.start)
                marks = leg.travelled, leg.length, routes.length_of(trip)
                table.append((row, *box, *leg.start, *leg.end, *marks, thing.path.speed))
        limits.require_within(len(table), limits.SCENE_OBJECTS, Text("the number of legs of paths"))
    movers, start, begin, end, lengths, speed = np.hsplit(
        np.reshape(table, (-1, 17)), [1, 7, 10, 13, 16]
    )
    return _Legs(movers[:, 0].astype(np.intp), start, end - begin, *(lengths / speed).T)


def _warning(scene: Scene, code: str, text: Text, *rows: int) -> Problem:
    return Problem(code, text, Severity.WARNING, ids=tuple(scene.objects[row].id for row in rows))


def _title(scene: Scene, row: int) -> Text:
    return title_of(scene, scene.objects[row])


def _blocked(scene: Scene, legs: _Legs, among: Ints, obstacles: Solids) -> Iterator[Problem]:
    hit = _meets(legs.start[among], legs.travel[among], obstacles.boxes)
    if obstacles.slopes.any():
        ends = legs.start[among] + np.pad(legs.travel[among], ((0, 0), (0, 3)))
        below = [
            obstacles.tops_under(at) > at[:, 2] + TOLERANCE for at in (legs.start[among], ends)
        ]
        hit &= below[0] | below[1] | (obstacles.slopes == 0)
    pairs = np.unique(np.column_stack([legs.movers[among[hit]], obstacles.rows[hit]]), axis=0)
    for mover, obstacle in pairs[:MOST_OF_A_SORT].tolist():
        text = Text(
            "{mover} runs into {obstacle} on its path",
            mover=_title(scene, mover),
            obstacle=_title(scene, obstacle),
        )
        yield _warning(scene, "blocked-path", text, mover, obstacle)


def _meets(start: Floats, travel: Floats, obstacle: Floats) -> Mask:
    """Whether a box, whose swept bounds meet the obstacle, overlaps it on all axes at once."""
    still = np.abs(travel) < TOLERANCE
    speed = np.where(still, 1, travel)
    enters = (obstacle[:, :3] - start[:, :3] - start[:, 3:]) / speed
    leaves = (obstacle[:, :3] + obstacle[:, 3:] - start[:, :3]) / speed
    first = np.where(still, -np.inf, np.minimum(enters, leaves)).max(axis=1)
    last = np.where(still, np.inf, np.maximum(enters, leaves)).min(axis=1)
    return np.asarray(first + TOLERANCE < last)


def _collisions(scene: Scene, legs: _Legs, first: Ints, second: Ints) -> Iterator[Problem]:
    apart = legs.movers[first] != legs.movers[second]
    soonest: dict[tuple[int, int], float] = {}
    if (count := int(apart.sum())) > _MOST_PAIRS_OF_LEGS:
        text = Text("Paths cross in {count:,} places; only some were checked", count=count)
        yield Problem("collision", text, Severity.WARNING)
    for one, other in np.column_stack([first, second])[apart][:_MOST_PAIRS_OF_LEGS].tolist():
        if (seconds := _first_meeting(legs, one, other)) is not None:
            pair = int(legs.movers[one]), int(legs.movers[other])
            soonest[pair] = min(seconds, soonest.get(pair, seconds))
    for (one, other), seconds in sorted(soonest.items())[:MOST_OF_A_SORT]:
        text = Text(
            "{first} and {second} run into each other after {seconds:,.1f} s",
            first=_title(scene, one),
            second=_title(scene, other),
            seconds=seconds,
        )
        yield _warning(scene, "collision", text, one, other)


def _first_meeting(legs: _Legs, one: int, other: int) -> float | None:
    """The time at which two movers are first on these legs and in each other.

    The pairs of times at which they would overlap form a polygon. On each round trip of the one,
    the other's clock is ahead by a known amount, and that is a line that may cross the polygon.
    """
    if not (times := _times_of_overlap(legs, one, other)):
        return None
    leads = [theirs - ours for ours, theirs in times]
    least, most = min(leads) + TOLERANCE, max(leads) - TOLERANCE
    period, their_period = float(legs.period[one]), float(legs.period[other])
    ratio = Fraction(period / their_period).limit_denominator(_MOST_TRIPS)
    starts = np.arange(ratio.denominator) * period
    ahead = least + (starts - least) % their_period
    if not len(trips := np.flatnonzero(ahead < most)):
        return None
    # If the other's trip is much shorter it meets the one several times, and any of them will do.
    lead = float(ahead[trips[0]])
    met = _clipped(times, 1, -1, -lead) or times
    on_line = [ours for ours, theirs in met if abs(theirs - ours - lead) < 1e-7]
    return float(starts[trips[0]] + min(on_line, default=met[0][0]))


def _times_of_overlap(legs: _Legs, one: int, other: int) -> list[Point]:
    begin, their_begin = legs.begins[[one, other]].tolist()
    lasts, their_lasts = legs.lasts[[one, other]].tolist()
    ours, theirs = legs.start[[one, other]].tolist()
    travel, their_travel = legs.travel[[one, other]].tolist()
    polygon: list[Point] = [(0, 0), (lasts, 0), (lasts, their_lasts), (0, their_lasts)]
    for axis in range(3):
        speed, their_speed = travel[axis] / lasts, their_travel[axis] / their_lasts
        gap = theirs[axis] - ours[axis]
        polygon = _clipped(polygon, speed, -their_speed, gap + theirs[axis + 3] - TOLERANCE)
        polygon = _clipped(polygon, -speed, their_speed, ours[axis + 3] - gap - TOLERANCE)
    return [(begin + x, their_begin + y) for x, y in polygon]


def _clipped(polygon: list[Point], a: float, b: float, limit: float) -> list[Point]:
    """The part of a convex polygon where `a * x + b * y <= limit`."""
    kept = []
    for (x0, y0), (x1, y1) in pairwise(polygon + polygon[:1]):
        before, after = a * x0 + b * y0 - limit, a * x1 + b * y1 - limit
        if before <= 0:
            kept.append((x0, y0))
        if before * after < 0:
            share = before / (before - after)
            kept.append((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share))
    return kept


def _cliffs(scene: Scene, legs: _Legs) -> Iterator[Problem]:
    for row in np.unique(legs.movers).tolist():
        thing, trip = scene.objects[row], routes.trip(scene, row)
        if thing.path and thing.path.grounded:
            heights = [leg.start[2] for leg in trip]
            is_rough = np.abs(np.diff(heights, append=heights[0])).max() > STEP + TOLERANCE
        else:
            is_rough = routes.goes_underground(scene, row)
        if is_rough:
            text = Text("{mover} meets a cliff on its path", mover=_title(scene, row))
            yield _warning(scene, "cliff", text, row)


def _trespasses(scene: Scene, legs: _Legs) -> Iterator[Problem]:
    """Find the paths on the ground that have neither walkable ground nor a platform under them."""
    # With these sums, counting the barred tiles under a box takes four look-ups.
    sums = np.pad((~walkable_tiles(scene)).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))

    def is_barred(boxes: Floats) -> Mask:
        (x0, y0), (x1, y1) = (each.T for each in scene.terrain.spans_under(boxes))
        return np.asarray(sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0] > 0)

    found = set[int]()
    for leg in np.flatnonzero(is_barred(legs.swept)).tolist():
        row, travel = int(legs.movers[leg]), np.append(legs.travel[leg], (0, 0, 0))
        if row in found or not ((path := scene.objects[row].path) and path.grounded):
            continue
        shares = np.linspace(0, 1, int(np.abs(travel).max() * _LOOKS_A_TILE) + 2)
        boxes = legs.start[leg] + np.outer(shares, travel)
        if not on_platforms(scene, boxes[is_barred(boxes)]).all():
            text = Text(
                "The path of {mover} crosses ground that cannot be walked on",
                mover=_title(scene, row),
            )
            yield _warning(scene, "unwalkable-path", text, row)
            found.add(row)
            if len(found) == MOST_OF_A_SORT:
                return


def _departures(scene: Scene, legs: _Legs) -> Iterator[Problem]:
    """Find the paths that take the middle of their object out of the scene."""
    middles = legs.start[:, :2] + legs.start[:, 3:5] / 2 + legs.travel[:, :2]
    beyond = (middles < -TOLERANCE) | (middles > np.add(scene.terrain.size, TOLERANCE))
    for row in np.unique(legs.movers[beyond.any(axis=1)])[:MOST_OF_A_SORT].tolist():
        text = Text("The path of {mover} leaves the scene", mover=_title(scene, row))
        yield _warning(scene, "path-outside", text, row)
