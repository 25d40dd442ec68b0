"""A scene's objects by layer and group, and searching among them."""

from collections import defaultdict
from pathlib import Path

from workbench.core.model.entities import with_files_relinked
from workbench.scene.model import Scene, SceneObject

Outline = dict[int, dict[str, list[SceneObject]]]
"""Objects by a layer's id and a group's name, which is empty for those that are in none."""


def outline_of(scene: Scene, search: str = "") -> Outline:
    """Outline the objects with every word in their name, id, sort, type, group or properties."""
    words, sprites = search.casefold().split(), {each.id: each.name for each in scene.sprites}

    def is_found(thing: SceneObject) -> bool:
        sort = sprites[thing.sprite] if thing.sprite else thing.shape
        shown = with_files_relinked(thing, lambda path: Path(path).name).properties
        fields = (f"{name} {value}" for name, value in shown.items())
        text = " ".join([thing.name, str(thing.id), sort, thing.type, thing.group, *fields])
        return all(word in text.casefold() for word in words)

    outline: Outline = {each.id: defaultdict(list) for each in scene.layers}
    for thing in filter(is_found, scene.objects) if words else scene.objects:
        outline[thing.layer][thing.group].append(thing)
    return outline
