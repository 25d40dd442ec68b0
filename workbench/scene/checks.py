"""What can be wrong with a scene."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from workbench.core import DocumentError, Fix, Problem, Severity, Text, counted, limits
from workbench.scene import edits, routes
from workbench.scene.model import Scene, box_array
from workbench.scene.projection import Floats
from workbench.scene.shapes import title_of
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.order import draw_list, intersecting_pairs
from workbench.scene.sorting.relation import TOLERANCE

MOST_OF_A_SORT = 500


def find_problems(scene: Scene) -> list[Problem]:
    found = list(_off_the_ground(scene))
    try:
        found[:0] = [*_intersections(scene), *_blocked_paths(scene)]
        draw_list(scene.boxes, scene.layout.projection)
    except DocumentError as error:
        text = Text("The scene is too crowded to sort: {why}", why=error.text)
        found.insert(0, Problem("too-crowded", text))
    return found


def _intersections(scene: Scene) -> Iterator[Problem]:
    lower, higher = intersecting_pairs(scene.boxes)
    for pair in zip(lower[:MOST_OF_A_SORT].tolist(), higher.tolist(), strict=False):
        first, second = (scene.objects[row] for row in pair)
        names = {"first": title_of(scene, first), "second": title_of(scene, second)}
        stack = partial(edits.settle, ids=[second.id], on_top=True)
        yield Problem(
            "intersection",
            Text("{first} and {second} intersect", **names),
            ids=(first.id, second.id),
            fix=None if first.route else Fix(Text("Stack the newer one on top"), stack),
        )
    if (more := len(lower) - MOST_OF_A_SORT) > 0:
        text = counted(more, "{count} more pair intersects", "{count} more pairs intersect")
        yield Problem("intersection", text)


def _blocked_paths(scene: Scene) -> Iterator[Problem]:
    for mover, obstacle in _collisions(scene)[:MOST_OF_A_SORT]:
        first, second = scene.objects[mover], scene.objects[obstacle]
        text = Text(
            "{mover} runs into {obstacle} on its path",
            mover=title_of(scene, first),
            obstacle=title_of(scene, second),
        )
        yield Problem("blocked-path", text, Severity.WARNING, ids=(first.id, second.id))


def _collisions(scene: Scene) -> list[list[int]]:
    """The row of each moving object with that of each standing one that it meets."""
    movers, starts, ends = [], [], []
    for row in scene.moving_rows:
        thing = scene.objects[row]
        for leg in routes.legs(thing.route) if thing.route else ():
            movers.append(row)
            starts.append(routes.on_leg(thing, leg, 0).box)
            ends.append(routes.on_leg(thing, leg, 1).box)
        limits.require_within(
            len(movers), limits.SCENE_OBJECTS, Text("the number of legs of paths")
        )
    if not movers:
        return []
    start = box_array(starts)
    travel = (box_array(ends) - start)[:, :3]
    swept = np.hstack([start[:, :3] + np.minimum(travel, 0), start[:, 3:] + np.abs(travel)])
    standing: Ints = np.delete(np.arange(len(scene.objects)), scene.moving_rows)
    legs, others = intersecting_pairs(np.vstack([swept, scene.boxes[standing]]))
    mixed = (legs < len(swept)) & (others >= len(swept))
    legs, obstacles = legs[mixed], standing[others[mixed] - len(swept)]
    hit = _meets(start[legs], travel[legs], scene.boxes[obstacles])
    pairs = np.column_stack([np.array(movers)[legs[hit]], obstacles[hit]])
    found: list[list[int]] = np.unique(pairs, axis=0).tolist()
    return found


def _meets(start: Floats, travel: Floats, obstacle: Floats) -> np.typing.NDArray[np.bool_]:
    """Whether a box, whose swept bounds meet the obstacle, overlaps it on all axes at once."""
    still = np.abs(travel) < TOLERANCE
    speed = np.where(still, 1, travel)
    enters = (obstacle[:, :3] - start[:, :3] - start[:, 3:]) / speed
    leaves = (obstacle[:, :3] + obstacle[:, 3:] - start[:, :3]) / speed
    first = np.where(still, -np.inf, np.minimum(enters, leaves)).max(axis=1)
    last = np.where(still, np.inf, np.maximum(enters, leaves)).min(axis=1)
    return np.asarray(first + TOLERANCE < last)


def _off_the_ground(scene: Scene) -> Iterator[Problem]:
    low, high = scene.boxes[:, :2], scene.boxes[:, :2] + scene.boxes[:, 3:5]
    size = np.array([scene.layout.width, scene.layout.depth])
    outside = ((high <= TOLERANCE) | (low >= size - TOLERANCE)).any(axis=1)
    if ids := tuple(scene.objects[row].id for row in np.flatnonzero(outside).tolist()):
        text = counted(
            len(ids), "{count} object is outside the scene", "{count} objects are outside the scene"
        )
        fix = Fix(Text("Delete what is outside"), partial(edits.delete, ids=ids))
        yield Problem("outside", text, Severity.WARNING, ids=ids, fix=fix)
