"""Copying objects within a scene and between scenes."""

import math
from dataclasses import replace

import numpy as np

from workbench.core.model.entities import references_of, renumbered
from workbench.core.model.sheets import with_sheets
from workbench.core.model.tables import unused_name
from workbench.core.model.types import with_types
from workbench.scene import footing
from workbench.scene.edits.objects import Ids, rows_of, tidy_boxes
from workbench.scene.ground import Ground
from workbench.scene.model import Box, Scene, SceneSettings, Vector
from workbench.scene.projection import Floats
from workbench.scene.sorting.relation import TOLERANCE


def excerpt(scene: Scene, ids: Ids, more_sprites: Ids = ()) -> Scene:
    """Some objects with their sprites, types and layers, as a scene of their own."""
    things = tuple(scene.objects[row] for row in rows_of(scene, ids))
    used, names = {each.sprite for each in things}, {each.type for each in things}
    sprites = tuple(each for each in scene.sprites if each.id in used or each.id in more_sprites)
    types = tuple(each for each in scene.types if each.name in names)
    sheets = {each.sprite.sheet for each in types if each.sprite}.union(
        *(each.all_sheets for each in sprites)
    )
    art = tuple(each for each in scene.art if each.id in sheets)
    bare = Ground.flat(np.zeros((1, 1), np.uint8))
    return Scene(
        SceneSettings(1, 1), bare, things, sprites, layers=scene.layers, art=art, types=types
    )


def paste(scene: Scene, copied: Scene, at: Vector | None = None, *, at_home: bool = False) -> Scene:
    """Add copied objects. They come to rest round a point, a whole number of tiles from where
    they were. With no point they stay there if that is free, and else go beside it or on top.

    They keep to a layer of the same name, or else join the last one.
    """
    if not copied.objects:
        return scene
    shift = _shift_to(scene, copied, at) if at else _shift_to_free_place(scene, copied)
    return with_copies(scene, copied, copied.boxes + shift, at_home=at_home)


def with_copies(scene: Scene, copied: Scene, places: Floats, *, at_home: bool) -> Scene:
    """Add copied objects in these boxes, with the art and the types that they need."""
    boxes = tidy_boxes(places)
    groups = _new_groups(scene, copied)
    names = {each.name: each.id for each in scene.layers}
    layers = {each.id: names.get(each.name, scene.layers[-1].id) for each in copied.layers}
    scene, sprites = with_art_of(scene, copied)
    things = copied.objects
    if any(references_of(each, scene.types) for each in things):
        things = renumbered(things, scene.next_id, scene.types, at_home=at_home)
    added = tuple(
        replace(
            thing,
            id=number,
            box=box,
            sprite=sprites.get(thing.sprite),
            layer=layers[thing.layer],
            group=groups[thing.group],
        )
        for number, (thing, box) in enumerate(zip(things, boxes, strict=True), scene.next_id)
    )
    return replace(scene, objects=scene.objects + added)


def duplicate(scene: Scene, ids: Ids) -> Scene:
    return paste(scene, excerpt(scene, ids), at_home=True)


def with_art_of(scene: Scene, copied: Scene) -> tuple[Scene, dict[int | None, int]]:
    """Add the sprites and types that the scene lacks, and give each copied sprite's id in it."""
    art, sheets = with_sheets(scene.art, copied.art, scene.next_id)
    types, art = with_types(scene.types, art, copied.types, copied.art, scene.next_id)
    held = {replace(each, id=0): each.id for each in scene.sprites}
    sprites, ids = list(scene.sprites), dict[int | None, int]()
    for sprite in copied.sprites:
        content = replace(sprite.with_sheet_ids(sheets), id=0)
        if content not in held:
            held[content] = scene.next_id + len(sprites) - len(scene.sprites)
            sprites.append(replace(content, id=held[content]))
        ids[sprite.id] = held[content]
    return replace(scene, sprites=tuple(sprites), art=art, types=types), ids


def _new_groups(scene: Scene, copied: Scene) -> dict[str, str]:
    """An unused name for each copied group, so that the copy is a group of its own."""
    names, taken = {"": ""}, {each.group for each in scene.objects}
    for name in sorted({each.group for each in copied.objects} - {""}):
        names[name] = unused_name(name, taken)
        taken.add(names[name])
    return names


def _shift_to(scene: Scene, copied: Scene, at: Vector) -> Floats:
    x, y, z = footing.bounding_box(copied.boxes).middle
    shift = np.array([round(at[0] - x), round(at[1] - y), at[2] - z, 0, 0, 0])
    if len(boxes := copied.boxes[copied.solid] + shift):
        floors = footing.floor_heights(scene, boxes, copied.bridges[copied.solid])
        shift[2] += footing.lift_to_rest(boxes, floors, scene.solids)
    else:
        shift[2] = 0
    return shift


def _shift_to_free_place(scene: Scene, copied: Scene) -> Floats:
    whole = footing.bounding_box(copied.boxes)
    w, d = math.ceil(whole.w - TOLERANCE), math.ceil(whole.d - TOLERANCE)
    places = [(0, 0), (w, 0), (0, d), (-w, 0), (0, -d)]
    free = next((each for each in places if _is_free(scene, whole.moved(*each))), None)
    shift = np.array([*(free or (0, 0)), 0, 0, 0, 0], np.float64)
    if len(boxes := copied.boxes[copied.solid] + shift):
        floors = scene.terrain.heights_under(boxes)
        if not free or (floors > boxes[:, 2] + TOLERANCE).any():
            shift[2] = footing.lift_to_rest(boxes, floors, scene.solids, on_top=True)
    return shift


def _is_free(scene: Scene, box: Box) -> bool:
    room = scene.layout.width - box.x - box.w, scene.layout.depth - box.y - box.d
    if min(box.x, box.y, *room) < 0:
        return False
    z, h = scene.boxes[footing.share_footprint(box, scene.boxes) & scene.solid][:, 2::3].T
    return not ((z <= box.z + max(box.h - TOLERANCE, 0)) & (box.z < z + h - TOLERANCE)).any()
