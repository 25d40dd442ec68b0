"""Where an object is on its path at a given time."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workbench.core.derived import derived
from workbench.scene.footing import STEP, tops_under, walking_heights
from workbench.scene.model import Route, Scene, SceneObject, Vector, box_array
from workbench.scene.sorting.relation import TOLERANCE

_STRIDE = 1 / 16
_MOST_STRIDES = 4096


class Leg(NamedTuple):
    """A straight stretch. Its ends are offsets from where the object was placed."""

    start: Vector
    end: Vector
    travelled: float
    """The length of the legs before it."""
    length: float
    facing: int
    veer: int


@derived
def trip(scene: Scene, row: int) -> tuple[Leg, ...]:
    """One round trip. It has no legs if the path goes nowhere.

    On a path that keeps to the ground each leg is level, so that a slope is many small steps.
    """
    thing = scene.objects[row]
    if thing.path is None:
        return ()
    legs = tuple(_straight_legs(thing, thing.path))
    return tuple(_on_the_ground(scene, thing, legs)) if thing.path.grounded and legs else legs


def posed(scene: Scene, seconds: float) -> list[SceneObject]:
    """The objects of `moving_rows` after travelling for so long. At 0 they stand as placed."""
    things = [scene.objects[row] for row in scene.moving_rows]
    grounded = []
    for index, row in enumerate(scene.moving_rows if seconds else ()):
        path = things[index].path
        if path and (legs := trip(scene, row)):
            distance = seconds * path.speed % length_of(legs)
            leg = legs[bisect_right(legs, distance, key=lambda each: each.travelled) - 1]
            things[index] = on_leg(things[index], leg, (distance - leg.travelled) / leg.length)
            if path.grounded:
                grounded.append(index)
    heights = walking_heights(scene, box_array(things[index].box for index in grounded))
    for index, z in zip(grounded, heights.tolist(), strict=True):
        if z != things[index].box.z:
            things[index] = replace(things[index], box=things[index].box._replace(z=z))
    return things


def stops(scene: Scene, row: int) -> list[Vector]:
    """The start of an object's path and its points, each at the height at which it is passed."""
    path, legs = scene.objects[row].path, trip(scene, row)
    points: list[Vector] = [(0, 0, 0), *(path.points if path else ())]
    if not (path and path.grounded and legs):
        return points
    distances = np.cumsum([0, *(math.dist(a[:2], b[:2]) for a, b in pairwise(points))])
    ends = np.searchsorted([leg.travelled for leg in legs], distances - TOLERANCE).clip(1) - 1
    return [(x, y, legs[end].end[2]) for (x, y, _), end in zip(points, ends, strict=True)]


def goes_underground(scene: Scene, row: int) -> bool:
    """Whether a path that has its own heights goes into raised ground."""
    if not scene.terrain.peak or not (legs := trip(scene, row)):
        return False
    stride = max(_STRIDE, length_of(legs) / _MOST_STRIDES)
    thing = scene.objects[row]
    swept = np.vstack([_strides(thing, leg, math.ceil(leg.length / stride)) for leg in legs])
    heights = scene.terrain.heights_under(swept)
    return bool((heights > swept[:, 2].clip(0) + STEP / 2).any())


def length_of(legs: tuple[Leg, ...]) -> float:
    return legs[-1].travelled + legs[-1].length


def on_leg(thing: SceneObject, leg: Leg, share: float) -> SceneObject:
    box = thing.box.turned(leg.facing - thing.facing).moved(*_along(leg, share))
    return replace(thing, box=box, facing=leg.facing, veer=leg.veer)


def heading(dx: float, dy: float) -> tuple[int, int]:
    """The `facing` and the `veer` that look most nearly this way."""
    facing = (0 if dx > 0 else 2) if abs(dx) >= abs(dy) else (1 if dy > 0 else 3)
    eighths = round(math.atan2(dy, dx) / math.tau * 8)
    return facing, (eighths - 2 * facing + 1) % 8 - 1


def _along(leg: Leg, share: float) -> Vector:
    (x, y, z), (to_x, to_y, to_z) = leg.start, leg.end
    return x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share


def _straight_legs(thing: SceneObject, path: Route) -> Iterator[Leg]:
    corners: list[Vector] = [(0, 0, 0)]
    corners += [(x, y, 0 if path.grounded else z) for x, y, z in path.points]
    corners += corners[:1] if path.loop else corners[-2::-1]
    travelled, looking = 0.0, (thing.facing, thing.veer)
    for start, end in pairwise(corners):
        dx, dy = end[0] - start[0], end[1] - start[1]
        if path.steer and (dx or dy):
            looking = heading(dx, dy)
        if (length := math.dist(start, end)) > TOLERANCE:
            yield Leg(start, end, travelled, length, *looking)
            travelled += length


def _on_the_ground(scene: Scene, thing: SceneObject, legs: tuple[Leg, ...]) -> Iterator[Leg]:
    """Walk the path in short strides. Only so can it pass over a bridge, and later under it."""
    is_plain = not scene.terrain.peak and not len(scene.decks.rows)
    stride = math.inf if is_plain else max(_STRIDE, length_of(legs) / _MOST_STRIDES)
    counts = [max(math.ceil(leg.length / stride), 1) for leg in legs]
    swept = np.vstack([_strides(thing, *each) for each in zip(legs, counts, strict=True)])
    decks = defaultdict(list)
    for index, top in zip(*(each.tolist() for each in tops_under(swept, scene.decks)), strict=True):
        decks[index].append(top)
    heights = scene.terrain.heights_under(swept)
    for index in sorted(decks):
        highest = (heights[index - 1] if index else thing.box.z) + STEP + TOLERANCE
        heights[index] = max([heights[index], *(top for top in decks[index] if top <= highest)])
    for leg, own in zip(legs, np.split(heights - thing.box.z, np.cumsum(counts)), strict=False):
        starts, count = np.flatnonzero(np.diff(own, prepend=np.inf)), len(own)
        for (first, done), dz in zip(
            pairwise([*starts.tolist(), count]), own[starts].tolist(), strict=True
        ):
            before = first / count
            (x, y, _), (to_x, to_y, _) = _along(leg, before), _along(leg, done / count)
            travelled = leg.travelled + before * leg.length
            length = (done / count - before) * leg.length
            yield Leg((x, y, dz), (to_x, to_y, dz), travelled, length, leg.facing, leg.veer)


def _strides(thing: SceneObject, leg: Leg, count: int) -> np.typing.NDArray[np.float64]:
    """The box that the object sweeps in each of so many strides along a leg."""
    step = np.subtract(leg.end, leg.start) / count
    first = np.array(on_leg(thing, leg, 0).box) + np.append(np.minimum(step, 0), np.abs(step))
    return np.asarray(first + np.outer(np.arange(count), np.append(step, (0, 0, 0))))
