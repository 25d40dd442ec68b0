"""The properties of rooms and things that hold paths, such as Tiled's of the type `file`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from workbench.core.model.entities import relinked_properties, with_files_relinked
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Part
from workbench.dungeon.model.floor import Floor, Parts
from workbench.io import links
from workbench.io.definition_paths import relinked_definitions
from workbench.io.maps.properties import entity_properties, files_in


def relink_properties(dungeon: Dungeon, convert: Callable[[str], str]) -> Dungeon:
    """Convert the paths in all properties. A dungeon that has none is returned as it is."""
    definitions = relinked_definitions(dungeon.lineage.definitions, convert)
    if definitions != dungeon.lineage.definitions:
        dungeon = replace(dungeon, lineage=replace(dungeon.lineage, definitions=definitions))
    change = partial(with_files_relinked, convert=convert)
    templates = tuple(
        replace(
            each,
            things=tuple(map(change, each.things)),
            properties=relinked_properties(each.properties, each.files, convert),
        )
        for each in dungeon.templates
    )
    return _with_floors(
        dungeon if templates == dungeon.templates else replace(dungeon, templates=templates),
        lambda floor: _changed(floor, change) if any(it.files for it in _parts(floor)) else floor,
    )


def seen_beside(dungeon: Dungeon, file: Path) -> Dungeon:
    """Give the properties their paths as this file holds them."""
    return relink_properties(dungeon, links.seen_beside(file))


def with_files_marked(dungeon: Dungeon) -> Dungeon:
    """Mark the properties that came from a map as paths. Release 2.0 stored them as text."""
    return _with_floors(dungeon, _marked)


def _marked(floor: Floor) -> Floor:
    values = (value for it in _parts(floor) if not it.files for value in it.properties.values())
    if not (floor.layers and any(isinstance(it, str) and Path(it).is_absolute() for it in values)):
        return floor
    tiled, paths = floor.layers.read(), set[tuple[str, object]]()
    for each in (each for layer in tiled.object_layers for each in layer.objects):
        properties = tiled.properties_of(each)
        paths.update((name, entity_properties(properties)[name]) for name in files_in(properties))

    def marked(part: Part) -> Part:
        files = tuple(name for name, value in part.properties.items() if (name, value) in paths)
        return replace(part, files=part.files or files)

    return _changed(floor, marked)


def _parts(floor: Floor) -> tuple[Part, ...]:
    return (*floor.base, *floor.edits)


def _changed(floor: Floor, change: Callable[[Part], Part]) -> Floor:
    base, edits = Parts.of(map(change, floor.base)), Parts.of(map(change, floor.edits))
    return replace(floor, base=base, edits=edits)


def _with_floors(dungeon: Dungeon, change: Callable[[Floor], Floor]) -> Dungeon:
    floors = tuple(map(change, dungeon.floors))
    return dungeon if floors == dungeon.floors else replace(dungeon, floors=floors)
