"""The objects of someone's map, each with a type that has its role.

A class keeps its name. Where its objects differ in their roles, the odd ones get a variant of it,
such as `Door (lock)`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.core.model import roles
from workbench.core.model.types import EntityType, EntityTypes
from workbench.dungeon.formats.maps.meanings.pairing import find_locked_ways, pair_links, pair_locks
from workbench.dungeon.formats.maps.meanings.readings import (
    OF_DOORS,
    ObjectReading,
    choose_starts,
    reading_of,
)
from workbench.dungeon.formats.maps.meanings.unclear import may_be_locked, may_be_secret
from workbench.dungeon.formats.maps.objects import (
    ROOM_CLASS,
    Placed,
    placed_objects,
    variant_name,
)
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES
from workbench.io.maps.marks import OWN_PREFIX
from workbench.io.maps.tiled.blocking import is_wall
from workbench.io.maps.tiled.records import ObjectValue, PropertyValue, TiledMap

_TRAITS = ("role", "series", "travel", "entrance", "visibility", "look")


@dataclass(frozen=True)
class Understood:
    """The objects that become rooms and things. Each has its type's name as its class."""

    objects: list[list[Placed]]
    """The objects of each map."""
    types: dict[str, EntityType]
    """The types that they need, but for the built-in ones, with no fields yet."""
    doubtful_starts: list[list[str]]
    """The names of each map's objects that are taken for starts for want of better ones."""


def understood(maps: Sequence[TiledMap], blocking: Sequence[str], known: EntityTypes) -> Understood:
    """Read the objects of the maps of one file. Shapes that block the way are left out.

    `known` are the types that the dungeon has already.
    """
    readings = [
        reading_of(placed, index)
        for index, tiled in enumerate(maps)
        for placed in _whole_objects(tiled, blocking)
    ]
    doubtful = choose_starts(readings, len(maps))
    find_locked_ways(readings)
    pair_locks(readings)
    pair_links(readings)
    names, types = _type_names(readings, known)
    objects: list[list[Placed]] = [[] for _ in maps]
    ends = {each.leads_to for each in readings}
    targets = {each.object.name for each in readings if each.object.id in ends}
    for each, name in zip(readings, names, strict=True):
        properties = {**each.object.properties, **_our_fields(each, targets)}
        typed = replace(each.object, type=name, properties=properties)
        objects[each.map_index].append(replace(each.placed, object=typed))
    return Understood(objects, types, doubtful)


def _whole_objects(tiled: TiledMap, blocking: Sequence[str]) -> Iterator[Placed]:
    """The objects, with what they inherit from their tiles and classes."""
    for placed in placed_objects(tiled):
        each = placed.object
        # An object with no id is only a picture, such as a level's background in LDtk.
        if each.id and not is_wall(tiled, blocking, each, placed.layer):
            whole = replace(each, type=tiled.class_of(each), properties=tiled.properties_of(each))
            yield replace(placed, object=whole)


def _type_names(
    readings: list[ObjectReading], known: EntityTypes
) -> tuple[list[str], dict[str, EntityType]]:
    """The name of each object's type, and the types that are not built in."""
    built_in = {row.name: row for row in DEFAULT_TYPES}
    doors = {row.name: row.role for row in known if row.role in OF_DOORS}
    by_class: dict[str, Counter[str]] = defaultdict(Counter)
    for each in readings:
        by_class[each.object.type][each.row.role] += 1
    names, types = [], dict[str, EntityType]()
    for each in readings:
        row, own = each.row, each.object.type
        name = own if own.strip() and ROOM_CLASS not in (own, row.name) else row.name
        usual = built_in[name].role if name in built_in else row.role
        if name == own and name not in built_in and len(by_class[own]) > 1:
            plain = (role for role in (roles.DECORATION, roles.DOOR) if role in by_class[own])
            usual = next(plain, by_class[own].most_common(1)[0][0])
        if name in doors and row.role in OF_DOORS:  # Such as a door that has been unlocked since.
            usual = doors[name]
        name = name if row.role == usual else variant_name(name, row.role)
        if name not in built_in and name != ROOM_CLASS:
            traits = {key: getattr(row, key) for key in _TRAITS}
            types.setdefault(name, EntityType(name, **traits))
        names.append(name)
    return names, types


def _our_fields(each: ObjectReading, targets: set[str]) -> Mapping[str, PropertyValue]:
    """The properties that stand for a thing's fields. The user's own of those names stay."""
    ours: dict[str, PropertyValue] = {}
    properties = each.object.properties
    if each.row.role in roles.NUMBERED and properties.get("lock") != each.lock:
        ours[OWN_PREFIX + "lock"] = each.lock
    if each.leads_to and "leads_to" not in properties:
        ours["leads_to"] = ObjectValue(each.leads_to)
    if each.pieces > 1 and "pieces" not in properties:
        ours[OWN_PREFIX + "pieces"] = each.pieces
    if each.is_goal:
        ours[OWN_PREFIX + "goal"] = True
    if each.is_entrance:
        ours[OWN_PREFIX + "start"] = True
    if "may_be_locked" not in properties and may_be_locked(each, targets):
        ours[OWN_PREFIX + "may_be_locked"] = True
    if "may_be_secret" not in properties and may_be_secret(each):
        ours[OWN_PREFIX + "may_be_secret"] = True
    return ours
