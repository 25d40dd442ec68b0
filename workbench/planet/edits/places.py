"""Editing places, starts and rivers as entities, and the user's types."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from workbench.core.model.entities import Entity, retyped
from workbench.core.model.types import TypeChanges, check_types
from workbench.planet.entities import BUILT_IN_TYPES, NamedPlace, River, Start, point_of, tiles_of
from workbench.planet.model import Planet


def place_on(planet: Planet, tile: int) -> NamedPlace:
    """The place that shows on a tile, or a blank one that is not in the planet yet."""
    blank = NamedPlace(planet.fresh_id, point_of(planet.sphere, tile))
    return planet.place_at.get(tile, blank)


def put_places(planet: Planet, places: Sequence[NamedPlace]) -> Planet:
    """Add each place, or replace the one with its id. One that says nothing is removed."""
    kept = {place.id: place for place in (*planet.places, *places)}
    for place in places:
        if not (place.name or place.type or place.properties or place.unknown):
            del kept[place.id]
    return _with_entities(planet, [*kept.values(), *planet.starts, *planet.rivers])


def revise(planet: Planet, entities: Sequence[Entity]) -> Planet:
    return _with_entities(planet, {**planet.entities, **{e.id: e for e in entities}}.values())


def remove(planet: Planet, ids: Collection[int]) -> Planet:
    return _with_entities(planet, (e for e in planet.entities.values() if e.id not in ids))


def hidden_places(planet: Planet) -> dict[int, list[NamedPlace]]:
    """The places that another on the same tile covers, by tile."""
    hidden: dict[int, list[NamedPlace]] = {}
    for tile, place in zip(tiles_of(planet.places, planet.sphere), planet.places, strict=True):
        if planet.place_at[tile] is not place:
            hidden.setdefault(tile, []).append(place)
    return hidden


def remove_hidden_places(planet: Planet) -> Planet:
    return remove(planet, {place.id for each in hidden_places(planet).values() for place in each})


def define_types(planet: Planet, changes: TypeChanges) -> Planet:
    check_types(changes.types, BUILT_IN_TYPES)
    changed = revise(planet, [retyped(each, changes) for each in planet.entities.values()])
    changed = replace(changed, types=changes.types, art=changes.art)
    return planet if changed == planet else changed


def _with_entities(planet: Planet, entities: Iterable[Entity]) -> Planet:
    everything = list(entities)
    changes: dict[str, Any] = {}
    for table, wanted in (("places", NamedPlace), ("starts", Start), ("rivers", River)):
        rows = tuple(each for each in everything if isinstance(each, wanted))
        if rows != getattr(planet, table):
            changes[table] = rows
    return replace(planet, **changes) if changes else planet
