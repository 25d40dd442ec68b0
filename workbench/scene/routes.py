"""Where an object is on its path at a given time."""

import math
from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from workbench.scene.model import Route, SceneObject, Vector

MOST_POINTS = 1000
SLOWEST, FASTEST = 0.1, 20


class Leg(NamedTuple):
    start: Vector
    end: Vector
    travelled: float
    """The length of the legs before it."""
    length: float
    heading: int | None
    """The nearest `facing`; None if the object keeps its own."""


@lru_cache(maxsize=4096)
def legs(route: Route) -> tuple[Leg, ...]:
    """One round trip. It has no legs if the path goes nowhere."""
    stops: list[Vector] = [(0, 0, 0), *route.points]
    stops += stops[:1] if route.loop else stops[-2::-1]
    found: list[Leg] = []
    travelled, heading = 0.0, None
    for start, end in pairwise(stops):
        dx, dy = end[0] - start[0], end[1] - start[1]
        if route.steer and (dx or dy):
            heading = (0 if dx > 0 else 2) if abs(dx) >= abs(dy) else (1 if dy > 0 else 3)
        if length := math.dist(start, end):
            found.append(Leg(start, end, travelled, length, heading))
            travelled += length
    return tuple(found)


def posed(thing: SceneObject, seconds: float) -> SceneObject:
    """`thing` after travelling for so long. At 0 it stands as it was placed."""
    if not thing.route or not seconds or not (trip := legs(thing.route)):
        return thing
    distance = seconds * thing.route.speed % (trip[-1].travelled + trip[-1].length)
    leg = trip[bisect_right(trip, distance, key=lambda each: each.travelled) - 1]
    return on_leg(thing, leg, (distance - leg.travelled) / leg.length)


def on_leg(thing: SceneObject, leg: Leg, share: float) -> SceneObject:
    offset = (start + (end - start) * share for start, end in zip(leg.start, leg.end, strict=True))
    facing = thing.facing if leg.heading is None else leg.heading
    return replace(thing, box=thing.box.turned(facing - thing.facing).moved(*offset), facing=facing)
