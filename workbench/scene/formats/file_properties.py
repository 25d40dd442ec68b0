"""The properties of objects and sprites that hold paths, such as Tiled's of the type `file`."""

from collections.abc import Callable
from dataclasses import replace

from workbench.core.model.entities import relinked_properties, with_files_relinked
from workbench.scene.model import Scene


def relink_properties(scene: Scene, convert: Callable[[str], str]) -> Scene:
    """Convert the paths in all properties. A scene that has none is returned as it is."""
    if not (any(it.files for it in scene.objects) or any(it.files for it in scene.sprites)):
        return scene
    objects = tuple(with_files_relinked(each, convert) for each in scene.objects)
    sprites = tuple(
        replace(each, properties=relinked_properties(each.properties, each.files, convert))
        for each in scene.sprites
    )
    return replace(scene, objects=objects, sprites=sprites)
