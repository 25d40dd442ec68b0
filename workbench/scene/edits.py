"""Edits, each from a scene to a scene. One that changes nothing returns the scene it was given."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from workbench.core import Text, limits
from workbench.grid.cells import Cells, inside
from workbench.scene import routes, sprites
from workbench.scene.model import (
    LONGEST,
    REACH,
    THINNEST,
    Box,
    Ground,
    Layout,
    Route,
    Scene,
    SceneObject,
    Sprite,
    Vector,
)
from workbench.scene.projection import Floats, turned
from workbench.scene.sorting.relation import TOLERANCE

Ids = Collection[int]


def with_layout(scene: Scene, layout: Layout) -> Scene:
    if layout == scene.layout:
        return scene
    ground = scene.ground
    more = [(0, max(0, layout.depth - len(ground))), (0, max(0, layout.width - ground.shape[1]))]
    if np.any(more):
        ground = np.pad(ground, more, constant_values=Ground.GRASS)
    return replace(scene, layout=layout, ground=ground)


def paint(scene: Scene, cells: Cells, material: Ground) -> Scene:
    x, y = inside(cells, scene.layout.width, scene.layout.depth).T
    if (scene.ground[y, x] == material).all():
        return scene
    ground = scene.ground.copy()
    ground[y, x] = material
    return replace(scene, ground=ground)


def add(scene: Scene, things: Iterable[SceneObject]) -> Scene:
    """They come last in `objects`, with new ids."""
    numbered = enumerate(things, scene.next_id)
    added = tuple(_tidy(replace(thing, id=number)) for number, thing in numbered)
    return replace(scene, objects=scene.objects + added) if added else scene


def change(scene: Scene, ids: Ids, edit: Callable[[SceneObject], SceneObject]) -> Scene:
    objects, changed = list(scene.objects), False
    for row in _rows(scene, ids):
        old = objects[row]
        if (edited := edit(old)) != old and (new := _tidy(edited)) != old:
            objects[row], changed = new, True
    return replace(scene, objects=tuple(objects)) if changed else scene


def delete(scene: Scene, ids: Ids) -> Scene:
    doomed = set(ids)
    kept = tuple(thing for thing in scene.objects if thing.id not in doomed)
    return scene if len(kept) == len(scene.objects) else replace(scene, objects=kept)


def move(scene: Scene, ids: Ids, dx: float, dy: float, dz: float = 0) -> Scene:
    return change(scene, ids, lambda thing: replace(thing, box=thing.box.moved(dx, dy, dz)))


def turn(scene: Scene, ids: Ids, quarters: int = 1) -> Scene:
    """Turn objects as one group, with their paths. What stood on whole tiles still does."""
    if not (rows := _rows(scene, ids)):
        return scene
    whole = bounding_box(scene.boxes[rows])
    pivot_x, pivot_y, _ = whole.middle
    # Rounding towards 0 makes the second turn undo the first one's shift.
    half = (whole.w - whole.d) / 2 * (quarters % 2)
    slip = math.trunc(round(half, 6)) - half

    def turn_one(thing: SceneObject) -> SceneObject:
        x, y, _ = thing.box.middle
        dx, dy = turned(x - pivot_x, y - pivot_y, quarters)
        box = thing.box.turned(quarters).moved(pivot_x + dx - x + slip, pivot_y + dy - y - slip)
        route = thing.route and replace(
            thing.route,
            points=tuple((*turned(x, y, quarters), z) for x, y, z in thing.route.points),
        )
        return replace(thing, box=box, facing=(thing.facing + quarters) % 4, route=route)

    return change(scene, ids, turn_one)


def settle(scene: Scene, ids: Ids, *, on_top: bool = False) -> Scene:
    """Move a group up or down until it rests on something and is inside nothing.

    It takes the first free place at or below its own, else the first above; or the highest.
    """
    if not (rows := _rows(scene, ids)):
        return scene
    others = np.delete(scene.boxes, [*rows, *scene.moving_rows], axis=0)
    return move(scene, ids, 0, 0, lift_to_rest(scene.boxes[rows], others, on_top=on_top))


def lift_to_rest(group: Floats, others: Floats, *, on_top: bool = False) -> float:
    """How far to raise the boxes of `group`, as `settle` does."""
    others = others[_share_footprint(bounding_box(group), others)]
    lowest = -float(group[:, 2].min())
    # Each box that lies above or below one of the group bars an interval of lifts.
    barred: list[tuple[float, float]] = []
    for box in map(Box._make, group.tolist() if len(others) else ()):
        z, h = others[_share_footprint(box, others)][:, 2::3].T
        barred += zip((z - box.z - box.h).tolist(), (z + h - box.z).tolist(), strict=True)
    rests, reached = [], lowest
    for start, end in sorted(barred):
        if start + TOLERANCE >= reached:
            rests.append(reached)
        reached = max(reached, end)
    rests.append(reached)
    below = [lift for lift in rests if lift <= TOLERANCE]
    return rests[-1] if on_top else below[-1] if below else rests[0]


def excerpt(scene: Scene, ids: Ids) -> Scene:
    """Some objects and their sprites, as a scene of their own."""
    things = tuple(scene.objects[row] for row in _rows(scene, ids))
    used = {thing.sprite for thing in things}
    held = tuple(sprite for sprite in scene.sprites if sprite.id in used)
    return replace(Scene.empty(Layout(1, 1)), objects=things, sprites=held)


def paste(scene: Scene, copied: Scene) -> Scene:
    """The objects go where they were if that is free, else beside it, else on top."""
    if not copied.objects:
        return scene
    sprite_ids: dict[int | None, int] = {}
    for sprite in copied.sprites:
        same = (each for each in scene.sprites if replace(sprite, id=each.id) == each)
        held = next(same, replace(sprite, id=scene.next_id))
        scene, sprite_ids[sprite.id] = put_sprite(scene, held), held.id
    whole = bounding_box(copied.boxes)
    w, d = math.ceil(whole.w - TOLERANCE), math.ceil(whole.d - TOLERANCE)
    shifts = [(0, 0), (w, 0), (0, d), (-w, 0), (0, -d)]
    free = next((shift for shift in shifts if _is_free(scene, whole.moved(*shift))), None)
    pasted = add(
        scene,
        (
            replace(each, box=each.box.moved(*free or (0, 0)), sprite=sprite_ids.get(each.sprite))
            for each in copied.objects
        ),
    )
    return pasted if free else settle(pasted, added_ids(scene, pasted), on_top=True)


def duplicate(scene: Scene, ids: Ids) -> Scene:
    return paste(scene, excerpt(scene, ids))


def snapped(start: float, length: float, step: float) -> float:
    """The nearest start on a grid; what does not fill its last step is centred. 0 is no grid."""
    if not step:
        return round(start, 2)
    slack = (math.ceil(length / step - TOLERANCE) * step - length) / 2
    return math.floor((start - slack) / step + 0.5) * step + slack


def added_ids(old: Scene, new: Scene) -> list[int]:
    return [thing.id for thing in new.objects[len(old.objects) :]]


def with_points(thing: SceneObject, points: Sequence[Vector]) -> SceneObject:
    """Give an object a path through these offsets, or none."""
    limits.require_within(len(points), routes.MOST_POINTS, Text("the number of points in a path"))
    route = replace(thing.route or Route(()), points=tuple(points)) if points else None
    return replace(thing, route=route)


def put_sprite(scene: Scene, sprite: Sprite) -> Scene:
    """Add a sprite or replace the one with its id, whose objects follow a change of size."""
    old = scene.sprite(sprite.id)
    if sprite == old:
        return scene
    held = [sprite if each is old else each for each in scene.sprites]
    held += [] if old else [sprite]
    sprites.require_room(held)

    def resized(thing: SceneObject) -> SceneObject:
        if old is None or thing.box.turned(thing.facing)[3:] != old.size:
            return thing
        size = Box(0, 0, 0, *sprite.size).turned(thing.facing)[3:]
        return replace(thing, box=Box(*thing.box[:3], *size))

    return change(replace(scene, sprites=tuple(held)), users_of(scene, sprite.id), resized)


def remove_sprite(scene: Scene, sprite_id: int) -> Scene:
    """Its objects go with it."""
    kept = tuple(each for each in scene.sprites if each.id != sprite_id)
    return replace(delete(scene, users_of(scene, sprite_id)), sprites=kept)


def users_of(scene: Scene, sprite_id: int) -> list[int]:
    return [thing.id for thing in scene.objects if thing.sprite == sprite_id]


def bounding_box(boxes: Floats) -> Box:
    low, high = boxes[:, :3].min(axis=0), (boxes[:, :3] + boxes[:, 3:]).max(axis=0)
    return Box(*low.tolist(), *(high - low).tolist())


def _rows(scene: Scene, ids: Ids) -> list[int]:
    return sorted(scene.rows[each] for each in ids if each in scene.rows)


def _share_footprint(box: Box, boxes: Floats) -> np.typing.NDArray[np.bool_]:
    x, y, _, w, d, _ = boxes.T
    along_x = (x < box.x + box.w - TOLERANCE) & (box.x < x + w - TOLERANCE)
    return np.asarray(along_x & (y < box.y + box.d - TOLERANCE) & (box.y < y + d - TOLERANCE))


def _is_free(scene: Scene, box: Box) -> bool:
    if (
        min(box.x, box.y, scene.layout.width - box.x - box.w, scene.layout.depth - box.y - box.d)
        < 0
    ):
        return False
    z, h = scene.boxes[_share_footprint(box, scene.boxes)][:, 2::3].T
    return not ((z <= box.z + max(box.h - TOLERANCE, 0)) & (box.z < z + h - TOLERANCE)).any()


def _tidy(thing: SceneObject) -> SceneObject:
    """Within what a file may hold, and without the dust of floating-point sums."""

    def within(value: float, low: float = -REACH, high: float = REACH) -> float:
        return min(max(round(float(value), 9), low), high) + 0.0

    x, y, z, w, d, h = thing.box
    sides = (within(side, THINNEST, LONGEST) for side in (w, d))
    box = Box._make((*map(within, (x, y, z)), *sides, within(h, 0, LONGEST)))
    route = thing.route and replace(
        thing.route,
        points=tuple((within(x), within(y), within(z)) for x, y, z in thing.route.points),
    )
    return replace(thing, box=box, route=route)
