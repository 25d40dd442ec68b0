"""Layers and groups."""

from dataclasses import replace
from typing import Any

from workbench.core.model.ids import fresh_ids, next_id_after
from workbench.core.model.tables import unused_name
from workbench.scene.edits.objects import Ids, revise_each
from workbench.scene.model import Scene, SceneLayer


def add_layer(scene: Scene, name: str) -> Scene:
    """Add a layer on top of the others."""
    ids = fresh_ids(next_id_after((each.id for each in scene.layers), scene.next_id))
    return replace(scene, layers=(*scene.layers, SceneLayer(ids.start, name)), next_id=ids.stop)


def revise_layer(scene: Scene, layer_id: int, **fields: Any) -> Scene:
    layers = tuple(
        replace(each, **fields) if each.id == layer_id else each for each in scene.layers
    )
    return scene if layers == scene.layers else replace(scene, layers=layers)


def shift_layer(scene: Scene, layer_id: int, places: int) -> Scene:
    layers = list(scene.layers)
    place = [each.id for each in layers].index(layer_id)
    layers.insert(max(place + places, 0), layers.pop(place))
    return scene if tuple(layers) == scene.layers else replace(scene, layers=tuple(layers))


def remove_layer(scene: Scene, layer_id: int) -> Scene:
    """Remove a layer with its tiles, unless it is the only one. Its objects join the first."""
    if not (kept := tuple(each for each in scene.layers if each.id != layer_id)):
        return scene
    members = [each.id for each in scene.objects if each.layer == layer_id]
    emptied = set_fields(scene, members, layer=kept[0].id)
    return replace(
        emptied,
        layers=kept,
        tiles=tuple(each for each in scene.tiles if each.layer != layer_id),
        next_id=next_id_after([layer_id], scene.next_id),
    )


def set_fields(scene: Scene, ids: Ids, **fields: Any) -> Scene:
    return revise_each(scene, ids, lambda thing: replace(thing, **fields))


def group(scene: Scene, ids: Ids, name: str) -> Scene:
    """Make a new group, on the layer of its first member. A name that is taken gets a number."""
    if not ids:
        return scene
    members = set(ids)
    taken = {each.group for each in scene.objects if each.id not in members}
    return set_fields(scene, ids, group=unused_name(name, taken), layer=scene.find(min(ids)).layer)


def with_their_groups(scene: Scene, ids: Ids) -> list[int]:
    """List these objects and the others in their groups."""
    names = {scene.find(each).group for each in ids} - {""}
    others = [each.id for each in scene.objects if each.group in names] if names else []
    return sorted({*ids, *others})
