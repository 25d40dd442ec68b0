"""Adding, changing and removing sprites."""

from dataclasses import replace

import numpy as np

from workbench.core.art import Sheet, sheet_of, with_sheets
from workbench.scene.edits.objects import change, delete, with_boxes
from workbench.scene.model import Box, Scene, SceneObject, Sprite
from workbench.scene.sorting.order import intersecting_pairs

_MOST_STOREYS = 64


def put_sprite(scene: Scene, sprite: Sprite, sheet: Sheet | None = None) -> Scene:
    """Add a sprite or replace the one with its id, whose objects follow a change of size.

    With `sheet`, the sprite is cut from that, and the scene takes it in.
    """
    old, art = scene.sprite(sprite.id), scene.art
    if sheet is not None:
        art, ids = with_sheets(art, [sheet])
        sprite = replace(sprite, sheet=ids[sheet.id])
    if sheet_of(art, sprite.sheet) is None:
        raise ValueError(f"the scene has no sheet {sprite.sheet}")
    if sprite == old:
        return scene
    if old is None:
        return replace(scene, sprites=(*scene.sprites, sprite), art=art)
    sprites = tuple(sprite if each is old else each for each in scene.sprites)
    changed = _without_unused(replace(scene, sprites=sprites, art=art), old.sheet)
    users = users_of(scene, sprite.id)
    changed = change(changed, users, lambda each: _following(scene, each, old, sprite))
    return _stacked_by_layer(changed, sprite.id) if sprite.solid and not old.solid else changed


def remove_sprite(scene: Scene, sprite_id: int) -> Scene:
    """Its objects go with it."""
    if (old := scene.sprite(sprite_id)) is None:
        return scene
    kept = tuple(each for each in scene.sprites if each is not old)
    return _without_unused(
        replace(delete(scene, users_of(scene, sprite_id)), sprites=kept), old.sheet
    )


def users_of(scene: Scene, sprite_id: int) -> list[int]:
    return [thing.id for thing in scene.objects if thing.sprite == sprite_id]


def _following(scene: Scene, thing: SceneObject, old: Sprite, new: Sprite) -> SceneObject:
    placed = thing.box.turned(thing.facing)
    w, d, h = Box(0, 0, 0, *new.size).turned(thing.facing)[3:]
    if old.solid:
        return replace(thing, box=Box(*thing.box[:3], w, d, h)) if placed[3:] == old.size else thing
    # A tile that gets its footprint stays where it is seen, so its box moves to the new anchor.
    growth = placed.w / old.size[0]
    w, d, h = w * growth, d * growth, h * growth
    scale = growth * scene.layout.tile_width / new.tile_pixels
    across, down = ((now - was) * scale for now, was in zip(new.anchor, old.anchor, strict=True))
    dx, dy = scene.layout.projection.to_ground(-across if thing.facing % 2 else across, down)
    x, y, z = thing.box.middle
    return replace(thing, box=Box(x + dx - w / 2, y + dy - d / 2, z, w, d, h))


def _stacked_by_layer(scene: Scene, sprite_id: int) -> Scene:
    """Tiled has no height: a block on a block is a tile of a higher layer, one cell further back.

    So tiles that are inside those of a lower layer slide towards the eye, which does not change
    where they are seen, until they are on top.
    """
    places = {each.id: place for place, each in enumerate(scene.layers)}
    rows = np.flatnonzero(scene.solid)
    layers = np.array([places[scene.objects[row].layer] for row in rows], np.intp)
    sprites = np.array([scene.objects[row].sprite or 0 for row in rows], np.intp)
    boxes, one_up = scene.boxes[rows], scene.layout.tile_height / scene.layout.height_step
    for _ in range(_MOST_STOREYS):
        first, second = intersecting_pairs(boxes)
        ours = (sprites[first] == sprite_id) | (sprites[second] == sprite_id)
        upper = np.where(layers[first] > layers[second], first, second)
        upper = upper[ours & (layers[first] != layers[second]) & (sprites[upper] > 0)]
        if not len(upper):
            break
        lowest = layers[upper].min()
        sliding = (layers == lowest) & np.isin(sprites, sprites[upper[layers[upper] == lowest]])
        boxes[sliding, :3] += (1, 1, one_up)
    return with_boxes(scene, rows.tolist(), boxes)


def _without_unused(scene: Scene, sheet_id: int) -> Scene:
    if sheet_id in scene.sheets_in_use:
        return scene
    return replace(scene, art=tuple(each for each in scene.art if each.id != sheet_id))
