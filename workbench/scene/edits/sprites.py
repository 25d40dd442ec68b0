"""Adding, changing and removing sprites."""

from collections.abc import Callable
from dataclasses import replace

from workbench.core.model.sheets import Sheet, sheet_of, with_art, with_sheets
from workbench.scene.edits.objects import Ids, remove, revise, revise_each
from workbench.scene.edits.storeys import stacked_by_layer
from workbench.scene.edits.tiles import tiles_to_objects, without_tiles
from workbench.scene.model import Box, Scene, SceneObject, Sprite


def put_sprite(scene: Scene, sprite: Sprite, sheet: Sheet | None = None) -> Scene:
    """Add a sprite or replace the one with its id, whose objects follow a change of size.

    With `sheet`, the sprite is cut from that, and the scene takes it in.
    """
    old, art = scene.sprite(sprite.id), scene.art
    if sheet is not None:
        art, ids = with_sheets(art, [sheet], scene.next_id)
        sprite = replace(sprite, sheet=ids[sheet.id])
    if sheet_of(art, sprite.sheet) is None:
        raise ValueError(f"the scene has no sheet {sprite.sheet}")
    if sprite == old:
        return scene
    if old is None:
        return replace(scene, sprites=(*scene.sprites, sprite), art=art)
    if sprite.solid and not old.solid:
        scene = tiles_to_objects(scene, sprite_ids=[old.id])
    sprites = tuple(sprite if each is old else each for each in scene.sprites)
    changed = _without_unused(replace(scene, sprites=sprites, art=art), old)
    users = users_of(scene, sprite.id)
    changed = revise_each(changed, users, lambda each: following(scene, each, old, sprite))
    return stacked_by_layer(changed) if sprite.solid and not old.solid else changed


def revise_sprites(scene: Scene, ids: Ids, edit: Callable[[Sprite], Sprite]) -> Scene:
    """Change many sprites at once. Their objects follow a change of size."""
    sprites = tuple(edit(each) if each.id in ids else each for each in scene.sprites)
    if sprites == scene.sprites:
        return scene
    pairs = {old.id: (old, new) for old, new in zip(scene.sprites, sprites, strict=True)}
    users = [each for each in scene.objects if each.sprite in ids]
    followed = [following(scene, each, *pairs[each.sprite or 0]) for each in users]
    return revise(replace(scene, sprites=sprites), followed)


def remove_sprites(scene: Scene, ids: Ids) -> Scene:
    """Remove sprites, and the objects that show them."""
    if not (gone := [each for each in scene.sprites if each.id in ids]):
        return scene
    kept = tuple(each for each in scene.sprites if each.id not in ids)
    users = [each.id for each in scene.objects if each.sprite in ids]
    return _without_unused(replace(without_tiles(remove(scene, users), ids), sprites=kept), *gone)


def join_tiles(scene: Scene, ids: Ids, sprite: Sprite, sheet: Sheet) -> Scene:
    """Replace tiles by one sprite, which stands where `foot_tile` stood.

    Wherever else the same tiles lie in the same pattern, they are replaced too.
    """
    foot = foot_tile(scene, ids)

    def place(tile: SceneObject, dx: float = 0, dy: float = 0) -> tuple[object, ...]:
        return tile.sprite, round(tile.box.x + dx, 4), round(tile.box.y + dy, 4)

    pattern = [scene.find(each) for each in ids]
    used = {each.sprite for each in pattern}
    free = {place(each): each.id for each in scene.objects if each.sprite in used}
    kept, gone = [], set(ids)
    for tile in (each for each in scene.objects if each.sprite == foot.sprite):
        shift = tile.box.x - foot.box.x, tile.box.y - foot.box.y
        places = {place(each, *shift) for each in pattern}
        if tile is foot or (tile.id not in ids and places <= free.keys()):
            kept.append(tile.id)
            gone |= {free.pop(each) for each in places & free.keys()}
    joined = put_sprite(remove(scene, gone - set(kept)), sprite, sheet)
    return revise_each(joined, kept, lambda each: replace(each, sprite=sprite.id, color="#ffffff"))


def foot_tile(scene: Scene, ids: Ids) -> SceneObject:
    """The one of these tiles that is lowest on screen."""
    return max(map(scene.find, ids), key=lambda each: each.box.x + each.box.y)


def users_of(scene: Scene, sprite_id: int) -> list[int]:
    return [thing.id for thing in scene.objects if thing.sprite == sprite_id]


def following(scene: Scene, thing: SceneObject, old: Sprite, new: Sprite) -> SceneObject:
    """Give an object the box that goes with its sprite's new size or anchor."""
    placed = thing.box.turned(thing.facing)
    w, d, h = new.turned_size(thing.facing)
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


def _without_unused(scene: Scene, *old: Sprite) -> Scene:
    unused = {sheet for each in old for sheet in each.all_sheets} - scene.sheets_in_use
    return (
        with_art(scene, tuple(each for each in scene.art if each.id not in unused))
        if unused
        else scene
    )
