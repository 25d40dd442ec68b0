"""Conversions between the fields of entities and Tiled's properties, for every kind."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from workbench.core import Text
from workbench.core.model.entities import Entity, Properties, properties_of
from workbench.core.model.types import EntityType, FieldType, TypedField, Value, type_named
from workbench.io import links
from workbench.io.maps.marks import OWN_PREFIX
from workbench.io.maps.tiled.records import (
    ClassValue,
    ColorValue,
    EnumNumber,
    EnumText,
    FileValue,
    ListValue,
    ObjectValue,
    PropertyValue,
    TiledProperties,
)

_FIELD_TYPES: dict[type, FieldType] = {
    bool: "switch",
    int: "integer",
    EnumNumber: "integer",
    float: "real",
    ColorValue: "color",
    ObjectValue: "reference",
}


class PropertyWriter:
    """Gives the properties of each entity of an export, and then what to warn of."""

    def __init__(self, types: Sequence[EntityType]) -> None:
        self._types = types
        self._clashes: set[str] = set()

    def properties(
        self,
        entity: Entity,
        ours: TiledProperties,
        like: TiledProperties | None = None,
        to_art: Mapping[str, ObjectValue] | None = None,
    ) -> dict[str, PropertyValue]:
        """The user's properties, typed as their fields are, and `ours`.

        Where a name is taken, ours is written under a longer one. `like` are the properties of the
        object that the entity was made of, whose lists, classes and enums are put together again.
        `to_art` are its references to objects that are no entities, which it holds as 0.
        """
        defined = type_named(self._types, entity.type)
        field_types = {each.name: each.type for each in defined.fields} if defined else {}
        written = {
            name: _for_tiled(value, field_types.get(name))
            for name, value in properties_of(entity, self._types).items()
        }
        for name in entity.files:
            if isinstance(path := written.get(name), str):
                written[name] = FileValue(path)
        written |= {name: it for name, it in (to_art or {}).items() if written.get(name) == 0}
        for name, old in (like or {}).items():
            if (new := _put_together(name, old, written)) is not None:
                written[name] = new
        for name, value in ours.items():
            if name in written:
                self._clashes.add(name)
            while name in written or OWN_PREFIX + name in written:
                name = OWN_PREFIX + name
            written[name] = value
        return written

    @property
    def warnings(self) -> tuple[Text, ...]:
        return tuple(
            Text(
                "You have a property named {name}, so ours is written as {other}",
                name=name,
                other=OWN_PREFIX + name,
            )
            for name in sorted(self._clashes)
        )


def take_ours(properties: dict[str, PropertyValue], name: str) -> PropertyValue | None:
    """Remove and return what `PropertyWriter` wrote as our property of this name."""
    while OWN_PREFIX + name in properties:
        name = OWN_PREFIX + name
    return properties.pop(name, None)


def with_references(properties: TiledProperties, ids: Mapping[int, int]) -> TiledProperties:
    """Point the references, also those in classes and lists, at the new `ids` of their objects."""
    return _with_values(
        properties, lambda it: ObjectValue(ids.get(it, it)) if isinstance(it, ObjectValue) else it
    )


def with_relative_paths(properties: TiledProperties, file: Path) -> TiledProperties:
    """Give the paths, also those in classes and lists, as this file holds them."""
    relative = links.seen_beside(file)
    return _with_values(
        properties, lambda it: FileValue(relative(it)) if isinstance(it, FileValue) else it
    )


def _with_values(
    properties: TiledProperties, change: Callable[[PropertyValue], PropertyValue]
) -> TiledProperties:
    def changed(value: PropertyValue) -> PropertyValue:
        if isinstance(value, ClassValue):
            members = ClassValue(_with_values(value, change))
            members.class_name = value.class_name
            return members
        return ListValue(map(changed, value)) if isinstance(value, ListValue) else change(value)

    return {name: changed(value) for name, value in properties.items()}


def references_in(properties: TiledProperties) -> dict[str, ObjectValue]:
    """Each reference, by its flattened name."""
    return {name: it for name, it in members_of(properties) if isinstance(it, ObjectValue)}


def entity_properties(properties: TiledProperties) -> Properties:
    """Flatten properties for an entity: a class gives `name.member`, and a list `name.1`."""
    return {name: _plain(value) for name, value in members_of(properties)}


def files_in(properties: TiledProperties) -> tuple[str, ...]:
    """The flattened names of the properties that hold paths."""
    return tuple(name for name, it in members_of(properties) if isinstance(it, FileValue))


def typed_properties(properties: TiledProperties) -> TiledProperties:
    """The properties whose types an entity's plain values do not tell, such as files."""
    return {
        name: value for name, value in properties.items() if type(value) not in (bool, int, str)
    }


def fields_of(
    properties: TiledProperties, enums: Mapping[str, tuple[str, ...]] | None = None
) -> Mapping[str, TypedField]:
    """The fields that a type needs to hold these properties."""

    def field_for(name: str, value: Value) -> TypedField:
        choices = enums.get(value.class_name, ()) if enums and isinstance(value, EnumText) else ()
        if value in choices:
            return TypedField(name, "choice", choices=choices)
        # Whole numbers that a field cannot hold are kept as text.
        is_too_large = type(value) is int and abs(value) >= 2**31
        return TypedField(name, "text" if is_too_large else _FIELD_TYPES.get(type(value), "text"))

    return {name: field_for(name, value) for name, value in members_of(properties) if name}


def members_of(properties: TiledProperties, prefix: str = "") -> Iterator[tuple[str, Value]]:
    """Each single value, with its flattened name."""
    for name, value in properties.items():
        if isinstance(value, ListValue):
            value = ClassValue({str(place): item for place, item in enumerate(value, 1)})
        if isinstance(value, ClassValue):
            yield from members_of(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _put_together(
    name: str, like: PropertyValue, flat: dict[str, PropertyValue]
) -> PropertyValue | None:
    """Take the members of a property out of `flat`, in the shape and with the types of `like`."""
    if isinstance(like, ListValue):
        items = (_put_together(f"{name}.{at}", item, flat) for at, item in enumerate(like, 1))
        return ListValue(item for item in items if item is not None)
    if isinstance(like, ClassValue):
        found = {key: _put_together(f"{name}.{key}", old, flat) for key, old in like.items()}
        members = ClassValue({key: value for key, value in found.items() if value is not None})
        members.class_name = like.class_name
        return members
    new = flat.pop(name, None)
    if not isinstance(new, int | str):
        return new
    if _plain(new) == _plain(like):
        return like
    if isinstance(like, EnumText | EnumNumber):
        with suppress(ValueError):
            chosen = type(like)(new)
            chosen.class_name = like.class_name
            return chosen
    if isinstance(like, ObjectValue | float) and type(new) is int:
        return type(like)(new)
    if isinstance(like, ColorValue) and re.fullmatch("#[0-9a-fA-F]{6}", str(new)):
        return ColorValue((like[:3] or "#ff") + str(new)[1:])
    return FileValue(new) if isinstance(like, FileValue) else new


def _for_tiled(value: Value, field_type: FieldType | None) -> PropertyValue:
    if field_type == "color":
        return ColorValue.opaque(str(value))
    if field_type == "reference":
        return ObjectValue(value)
    # Tiled's integers have 32 bits.
    return str(value) if type(value) is int and abs(value) >= 2**31 else value


def _plain(value: Value) -> Value:
    if isinstance(value, ColorValue):
        return re.sub("^#..(......)$", r"#\1", str(value))
    if isinstance(value, ObjectValue | EnumNumber):
        return int(value)
    return str(value) if isinstance(value, FileValue | EnumText) else value
