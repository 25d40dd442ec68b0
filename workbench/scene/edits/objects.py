"""Adding, changing, moving and removing objects."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from workbench.core import Text, limits
from workbench.core.model.entities import retyped
from workbench.core.model.ids import fresh_ids
from workbench.core.model.sheets import with_art
from workbench.core.model.types import TypeChanges, check_types
from workbench.grid.cells import Mask
from workbench.scene import footing
from workbench.scene.forms import Forms, Solids
from workbench.scene.model import (
    LONGEST,
    MOST_POINTS,
    REACH,
    THINNEST,
    Box,
    Route,
    Scene,
    SceneObject,
    Vector,
    box_array,
)
from workbench.scene.projection import Floats, Point, turned
from workbench.scene.sorting.relation import TOLERANCE

Ids = Collection[int]
_LEAST = np.array([-REACH, -REACH, -REACH, THINNEST, THINNEST, 0])
_MOST = np.array([REACH, REACH, REACH, LONGEST, LONGEST, LONGEST])


def add(scene: Scene, things: Iterable[SceneObject]) -> Scene:
    """Append objects with new ids. One whose layer is gone joins the last layer."""
    layers, last = {each.id for each in scene.layers}, scene.layers[-1].id
    new = [each if each.layer in layers else replace(each, layer=last) for each in things]
    added = tidied(new, fresh_ids(scene.next_id, len(new)))
    return replace(scene, objects=scene.objects + added) if added else scene


def tidied(things: Sequence[SceneObject], ids: Iterable[int]) -> tuple[SceneObject, ...]:
    """Give objects these ids, and boxes and paths that a file may hold."""
    boxes = tidy_boxes(box_array(each.box for each in things))
    return tuple(
        replace(thing, id=number, box=box, path=_tidy_path(thing.path))
        for thing, number, box in zip(things, ids, boxes, strict=True)
    )


def revise(scene: Scene, things: Sequence[SceneObject]) -> Scene:
    """Put these objects in place of those that have their ids."""
    objects, rows, changed = list(scene.objects), scene.rows, False
    for thing, box in zip(things, tidy_boxes(box_array(each.box for each in things)), strict=True):
        if box != thing.box or thing.path:
            thing = replace(thing, box=box, path=_tidy_path(thing.path))
        old = objects[rows[thing.id]]
        if thing.box != old.box or thing != old:
            objects[rows[thing.id]], changed = thing, True
    return replace(scene, objects=tuple(objects)) if changed else scene


def revise_each(scene: Scene, ids: Ids, edit: Callable[[SceneObject], SceneObject]) -> Scene:
    return revise(scene, [edit(scene.objects[row]) for row in rows_of(scene, ids)])


def remove(scene: Scene, ids: Ids) -> Scene:
    doomed = set(ids)
    kept = tuple(thing for thing in scene.objects if thing.id not in doomed)
    return scene if len(kept) == len(scene.objects) else replace(scene, objects=kept)


def move(
    scene: Scene, ids: Ids, dx: float, dy: float, dz: float = 0, *, rest: bool = False
) -> Scene:
    """Shift objects. With `rest`, they then settle as a group."""
    if not (rows := rows_of(scene, ids)):
        return scene
    boxes = scene.boxes[rows] + (dx, dy, dz, 0, 0, 0)
    if rest:
        boxes[:, 2] += lift_to_rest(scene, rows, boxes)
    return with_boxes(scene, rows, boxes)


def settle(scene: Scene, ids: Ids, *, on_top: bool = False) -> Scene:
    """Move a group up or down until it rests on something and is inside nothing.

    It takes the first free place at or below its own, else the first above; or the highest.
    """
    rows = rows_of(scene, ids)
    return move(scene, ids, 0, 0, lift_to_rest(scene, rows, scene.boxes[rows], on_top=on_top))


def lift_to_rest(scene: Scene, rows: list[int], boxes: Floats, *, on_top: bool = False) -> float:
    """How far `settle` would raise these rows, if they were at `boxes`."""
    solid, staying = scene.solid[rows], np.ones(len(scene.objects), np.bool_)
    if not solid.any():
        return 0
    staying[rows] = False
    others = scene.solids.only(staying[scene.solids.rows])
    return _lift(
        scene, boxes[solid], scene.forms[rows][solid], scene.bridges[rows][solid], others, on_top
    )


def rested(scene: Scene, thing: SceneObject) -> SceneObject:
    """An object that is about to be added, settled on what the scene has."""
    form, is_bridge = np.array([scene.form_of(thing)], np.uint8), np.array([thing.platform])
    lift = _lift(scene, box_array([thing.box]), form, is_bridge, scene.solids, on_top=False)
    return replace(thing, box=thing.box.moved(0, 0, lift))


def _lift(
    scene: Scene, boxes: Floats, forms: Forms, bridges: Mask, others: Solids, on_top: bool
) -> float:
    parts = Solids.of(boxes, forms, np.arange(len(boxes)))
    floors = footing.floor_heights(scene, boxes, bridges & (forms == 0))
    return footing.lift_to_rest(parts.boxes, floors[parts.rows], others, on_top=on_top)


def turn(scene: Scene, ids: Ids, quarters: int = 1) -> Scene:
    """Turn objects as one group, with their paths. What stood on whole tiles still does."""
    if not (rows := rows_of(scene, ids)):
        return scene
    whole = footing.bounding_box(scene.boxes[rows])
    pivot_x, pivot_y, _ = whole.middle
    # Rounding towards 0 makes the second turn undo the first one's shift.
    half = (whole.w - whole.d) / 2 * (quarters % 2)
    slip = math.trunc(round(half, 6)) - half

    def turn_one(thing: SceneObject) -> SceneObject:
        x, y, _ = thing.box.middle
        dx, dy = turned(x - pivot_x, y - pivot_y, quarters)
        box = thing.box.turned(quarters).moved(pivot_x + dx - x + slip, pivot_y + dy - y - slip)
        path = thing.path and replace(
            thing.path, points=tuple((*turned(x, y, quarters), z) for x, y, z in thing.path.points)
        )
        after = replace(thing, box=box, facing=(thing.facing + quarters) % 4, path=path)
        if len(rows) > 1 or not any(was := scene.offset_of(thing)):
            return after
        now = scene.offset_of(after)  # A fence goes round its tile.
        return replace(
            after, box=thing.box.turned(quarters).moved(now[0] - was[0], now[1] - was[1])
        )

    return revise_each(scene, ids, turn_one)


def next_facing(scene: Scene, thing: SceneObject, step: int = 1) -> SceneObject:
    """Turn an object on the spot by a quarter, or by an eighth if it has eight facings."""
    quarters, veer = divmod(thing.veer + step, 2) if has_diagonals(scene, thing) else (step, 0)
    box, facing = thing.box.turned(quarters), (thing.facing + quarters) % 4
    return replace(thing, box=box, facing=facing, veer=veer)


def has_diagonals(scene: Scene, thing: SceneObject) -> bool:
    sprite = scene.sprite(thing.sprite)
    return sprite is not None and len({each % 2 for each in sprite.facings}) == 2


def with_points(thing: SceneObject, points: Sequence[Vector]) -> SceneObject:
    """Give an object a path through these offsets, or none."""
    limits.require_within(len(points), MOST_POINTS, Text("the number of points in a path"))
    path = replace(thing.path or Route(()), points=tuple(points)) if points else None
    return replace(thing, path=path)


def define_types(scene: Scene, changes: TypeChanges) -> Scene:
    check_types(changes.types)
    objects = tuple(retyped(each, changes) for each in scene.objects)
    return replace(with_art(scene, changes.art), objects=objects, types=changes.types)


def with_boxes(scene: Scene, rows: Sequence[int], boxes: Floats) -> Scene:
    objects, changed = list(scene.objects), False
    for row, box in zip(rows, tidy_boxes(boxes), strict=True):
        if box != objects[row].box:
            objects[row], changed = replace(objects[row], box=box), True
    return replace(scene, objects=tuple(objects)) if changed else scene


def snapped(start: float, length: float, step: float) -> float:
    """The nearest start on a grid; what does not fill its last step is centred. 0 is no grid."""
    if not step:
        return round(start, 2)
    slack = (math.ceil(length / step - TOLERANCE) * step - length) / 2
    return math.floor((start - slack) / step + 0.5) * step + slack


def snapped_to(scene: Scene, thing: SceneObject, middle: Point, step: float) -> Point:
    """The far corner of an object near `middle`. On whole tiles, a fence keeps to its edge."""
    (x, y), (_, _, _, w, d, _) = middle, thing.box
    dx, dy = scene.offset_of(thing) if step == 1 else (0, 0)
    return snapped(x - w / 2, w, step) + dx, snapped(y - d / 2, d, step) + dy


def added_ids(old: Scene, new: Scene) -> list[int]:
    return [thing.id for thing in new.objects[len(old.objects) :]]


def rows_of(scene: Scene, ids: Ids) -> list[int]:
    rows = scene.rows
    return sorted(rows[each] for each in ids if each in rows)


def tidy_boxes(boxes: Floats) -> list[Box]:
    """Bring boxes within what a file may hold, and drop the dust of floating-point sums."""
    # By columns, since making a list for each row would hold up the other threads.
    return list(map(Box, *(each.tolist() for each in (boxes.round(9).clip(_LEAST, _MOST) + 0.0).T)))


def _tidy_path(path: Route | None) -> Route | None:
    if path is None:
        return None
    points = np.array(path.points, np.float64).round(9).clip(-REACH, REACH) + 0.0
    return replace(path, points=tuple(map(tuple, points.tolist())))
