"""Conversions between the objects of a map, and rooms and things."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np
from msgspec import convert

from workbench.art.themes import SolidRows
from workbench.core import limits
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.entities import with_properties
from workbench.core.model.types import EntityType, EntityTypes, FieldType, TypedField, type_named
from workbench.core.parameters import declared_in
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES, is_pulled
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import (
    Room,
    Thing,
    idle_fields,
)
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import NOTHING, Tiles
from workbench.grid.cells import Cell, Mask, Rect, clamped, cut_out
from workbench.grid.outlines import outlines
from workbench.io.maps.concealment import is_concealed
from workbench.io.maps.marks import OWN_PREFIX, layer_role
from workbench.io.maps.properties import (
    PropertyWriter,
    entity_properties,
    fields_of,
    files_in,
    references_in,
    take_ours,
    typed_properties,
    with_references,
)
from workbench.io.maps.tiled.arranging import with_properties_changed
from workbench.io.maps.tiled.geometry import cells_under, outline
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.maps.tiled.records import (
    MADE_UP_IDS,
    EnumText,
    FileValue,
    MapLayer,
    MapObject,
    ObjectLayer,
    ObjectValue,
    Point,
    PropertyValue,
    TiledMap,
    TiledProperties,
)

ROOM_CLASS, PLAIN_TYPE = "room", "object"
ROOM_TYPE, ROOM_SHAPE = "room_type", "room_shape"
VARIANT = "workbench_type"
"""The property with the name of a thing's type, where its class is only akin to that, or none."""
DESTINATION = ("leads_to_floor", "leads_to_x", "leads_to_y", "leads_to_map")
"""Written for games. They follow from `leads_to`, and are not read back."""
PROP = "workbench_prop"
"""The property with the name of a prop, and then its solid rows, each on a line."""
_HINTS = ("role", "series", "travel", "pulled")
"""Written for games too. They follow from the type."""
_FIELD_TYPES: dict[type, FieldType] = {bool: "switch", int: "integer", float: "real", str: "text"}
_COLORS = ("#4fb6e8", "#e8844f", "#6fd08c", "#d98fe8", "#e8d04f", "#e85f7d", "#8f9ce8", "#4fe8d0")


@dataclass(frozen=True)
class Placed:
    """An object, with what it takes to tell its cells."""

    object: MapObject
    layer: ObjectLayer
    map: TiledMap

    @property
    @derived
    def box(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom, in cells from the corner of the map."""
        axes = outline(self.map, self.object).T.tolist()
        frames = zip(axes, self.layer.offset, self.map.tile_size, self.map.bounds[:2], strict=True)
        (left, right), (top, bottom) = (
            [(end + offset) / side - first for end in (min(values), max(values))]
            for values, offset, side, first in frames
        )
        return left, top, right, bottom

    @derived
    def rect_as(self, role: str) -> Rect:
        """The cells whose middles it covers, or else the one that it stands on."""
        left, top, right, bottom = (math.ceil(each - 0.5) for each in self.box)
        x, y = self.cell_as(role)
        left, right = (left, right) if right - left > 1 else (x, x + 1)
        top, bottom = (top, bottom) if bottom - top > 1 else (y, y + 1)
        rect = Rect(left, top, right - left, bottom - top).clipped(Rect(0, 0, *self.map.bounds[2:]))
        return rect if rect.w and rect.h else Rect(x, y, 1, 1)

    def cell_as(self, role: str) -> Cell:
        """The cell of its middle or, for a picture, of its foot."""
        left, top, right, bottom = self.box
        # Our lights hang on the wall above their cell.
        foot = 0.25 if role == roles.LIGHT else 0.5
        y = bottom - min(bottom - top, 1) * foot if self.object.gid else (top + bottom) / 2
        cell = math.floor((left + right) / 2), math.floor(y)
        return clamped(cell, Rect(0, 0, *self.map.bounds[2:]))

    def shift_to(self, dungeon: Dungeon, thing: Thing) -> Point:
        """The pixels by which the thing that it became has been moved since."""
        role, now = dungeon.role_of(thing), dungeon.rect_of(thing)
        # Release 2.0 made every object one cell.
        x, y = self.cell_as(role) if now[2:] == (1, 1) else self.rect_as(role)[:2]
        return (now.x - x) * self.map.tile_size[0], (now.y - y) * self.map.tile_size[1]


def variant_name(class_name: str, role: str) -> str:
    """The name of the type for those objects of a class that have another role than the rest."""
    return f"{class_name} ({role})"


def class_name_of(row: EntityType) -> str:
    """The class of a type's objects: its name, unless it is a variant."""
    return row.name.removesuffix(variant_name("", row.role))


def placed_objects(tiled: TiledMap) -> Iterator[Placed]:
    return (Placed(each, layer, tiled) for layer in tiled.object_layers for each in layer.objects)


def own_fields(part: Room | Thing, row: EntityType | None = None) -> list[str]:
    """The names of the fields that are written as properties. `row` is a thing's type."""
    unwritten = ("name", "pinned", *idle_fields(row.role if row else ""))
    return [name for name in declared_in(type(part)) if name not in unwritten]


def spare_fields(row: EntityType | None) -> tuple[TypedField, ...]:
    """Our own fields, for an editor to offer: those of a type of thing, or with None of a room."""
    part = Thing(1, (0, 0)) if row else Room(1, Rect(0, 0, 1, 1))
    fields = []
    for name in own_fields(part, row):
        declared = declared_in(type(part))[name]
        sort = "reference" if declared.is_reference else _FIELD_TYPES[type(declared.default)]
        default = 1 if name == "lock" else None if declared.is_reference else declared.default
        choices = tuple(declared.choices or ())
        fields.append(TypedField(name, "choice" if choices else sort, default, choices))
    for name, value in _hints_of(row).items() if row else ():
        if value:
            fields.append(TypedField(name, _FIELD_TYPES[type(value)], value))
    return tuple(fields)


def thing_of(placed: Placed, ids: Mapping[int, int], types: EntityTypes, *, ours: bool) -> Thing:
    """Make a thing of an object. `ids` has the id of the part for each object.

    In someone's map, the properties of a mere decoration are never taken for our fields.
    """
    each, properties = placed.object, _followed(placed.object.properties, ids)
    row = type_named((*DEFAULT_TYPES, *types), each.type)
    if row is None:  # Where there are too many classes, the rest share one type.
        row, properties = EntityType(PLAIN_TYPE), {"class": each.type, **properties}
    rect = placed.rect_as(row.role)
    size = None if rect[2:] == row.footprint else rect[2:]
    thing = Thing(ids[each.id], rect[:2], type=row.name, name=each.name, text=each.text, size=size)
    thing = replace(thing, lock=int(row.role in roles.NUMBERED))
    if ours and PROP in properties:
        prop, *solid = str(properties.pop(PROP)).split("\n")
        with suppress(ValueError):
            thing = replace(thing, prop=prop, solid=convert(solid, SolidRows))
    if properties and (ours or row.role != roles.DECORATION or row in DEFAULT_TYPES):
        thing = replace(thing, **_take_fields(thing, row, properties))
    for name in DESTINATION if ours and row.role == roles.LINK else ():
        take_ours(properties, name)
    lock = max(thing.lock, 1) if row.role == roles.KEY else thing.lock
    secret = thing.secret or (not ours and _is_kept_secret(placed, row))
    thing = replace(thing, lock=lock, secret=secret and not is_secret_door(row))
    thing = replace(thing, files=files_in(properties))
    return with_properties(thing, entity_properties(properties), types)


def _is_kept_secret(placed: Placed, row: EntityType) -> bool:
    """Whether someone's map hides this. Ways are often invisible only to keep the editor tidy."""
    is_invisible = not (placed.object.visible and placed.layer.visible)
    if is_invisible and row.visible and row.role not in (*roles.DOORS, roles.LINK, roles.START):
        return True
    return is_concealed(placed.object, placed.layer) and row.role != roles.START


def without_hints(properties: TiledProperties, *rows: EntityType | None) -> TiledProperties:
    """The properties of a thing, less those that follow from its type, or from its former one."""
    rest = dict(properties)
    for name in _HINTS:
        less = dict(rest)
        if take_ours(less, name) in [_hints_of(row)[name] for row in rows if row]:
            rest = less
    return rest


def untold_properties(each: MapObject, types: EntityTypes, art: Container[int]) -> TiledProperties:
    """The properties of our object that its part alone would give back with another type.

    Nor can it tell a reference to one of the objects in `art`.
    """
    row = type_named(types, str(each.properties.get(ROOM_TYPE, each.type)))
    told = {field.name for field in (row.fields if row else ())}
    told -= {name for name, it in references_in(each.properties).items() if it in art}
    told |= {"leads_to", *DESTINATION}
    return {
        name: value
        for name, value in typed_properties(each.properties).items()
        if name.replace(OWN_PREFIX, "") not in told or isinstance(value, FileValue | EnumText)
        if not (name.endswith(DESTINATION) or (type(value) is float and not value.is_integer()))
    }


def _hints_of(row: EntityType) -> dict[str, str | bool]:
    series = row.series if row.role in roles.NUMBERED else ""
    role = "" if row.role == roles.DECORATION else row.role
    travel = row.travel if row.role == roles.LINK else ""
    return dict(zip(_HINTS, (role, series, travel, is_pulled(row) or ""), strict=True))


def is_secret_door(row: EntityType) -> bool:
    return row.role in roles.DOORS and not row.visible


def room_of(
    placed: Placed, ids: Mapping[int, int], types: EntityTypes, tiles: Tiles
) -> Room | None:
    """Make a room of an object, with the terrain of `tiles`. None if it lies off the map."""
    each, properties = placed.object, _followed(placed.object.properties, ids)
    box, held = cells_under(placed.map, each, placed.layer.offset)
    for y, row in enumerate(str(take_ours(properties, ROOM_SHAPE) or "").split()[: box.h]):
        held[y, : len(row)] &= np.array([symbol == "#" for symbol in row[: box.w]], bool)
    if not held.any():
        return None
    own = np.where(held, cut_out(tiles, box), np.uint8(NOTHING))
    room = Room.of_tiles(ids[each.id], own, box[:2])
    type_name = str(take_ours(properties, ROOM_TYPE) or "")
    room = replace(room, **_take_fields(room, None, properties), name=each.name)
    room = replace(room, type=type_name if type_named(types, type_name) else "")
    room = replace(room, files=files_in(properties))
    return with_properties(room, entity_properties(properties), types)


def shape_rows(mask: Mask) -> list[str]:
    """Write a room's shape as text, in which its cells are `#`."""
    return ["".join("#" if held else "." for held in row) for row in mask.tolist()]


def given_ids(object_ids: Iterable[int], fresh: int) -> dict[int, int]:
    """Give new parts ids from `fresh` up. An object's own id is kept where it can be."""
    wanted = list(dict.fromkeys(object_ids))
    kept = {each: each for each in wanted if fresh <= each < MADE_UP_IDS}
    others = count(max([fresh - 1, *kept]) + 1)
    return {each: kept.get(each) or next(others) for each in wanted}


def with_classes(
    types: EntityTypes,
    objects: Iterable[Placed],
    defined: Sequence[EntityType] = (),
    guessed: Mapping[str, EntityType] | None = None,
) -> EntityTypes:
    """Add a type for each new class, as far as they fit, and a plain one for the rest.

    It has the role that is `guessed`, the colour and fields that its project has `defined`, and the
    commonest footprint of its objects.
    """
    by_class: dict[str, list[Placed]] = {}
    for placed in objects:
        if placed.object.type != ROOM_CLASS:
            by_class.setdefault(placed.object.type, []).append(placed)
    for name, found in by_class.items():
        if type_named((*DEFAULT_TYPES, *types), name):
            continue
        if len(types) >= limits.ENTITY_TYPES - 1:
            has_plain = type_named(types, PLAIN_TYPE)
            return types if has_plain else (*types, EntityType(PLAIN_TYPE))
        row = (guessed or {}).get(name) or EntityType(name)
        class_name = class_name_of(row)
        given, in_project = type_named(defined, class_name), found[0].map.classes.get(class_name)
        color = given.color if given else in_project and in_project.color
        (width, height), _ = Counter(e.rect_as(row.role)[2:] for e in found).most_common(1)[0]
        new = replace(
            row,
            # By its name, since its place among the types would tell players of secret ones.
            color=color or _COLORS[zlib.crc32(name.encode(errors="replace")) % len(_COLORS)],
            fields=_fields_for(found, given.fields if given else (), row),
            width=width,
            height=height,
        )
        types = (*types, new)
    return types


def _fields_for(
    objects: Sequence[Placed], given: Sequence[TypedField], row: EntityType
) -> tuple[TypedField, ...]:
    """The `given` fields, and one for each reference and each property that all have."""
    fields = {each.name: each for each in given if each.name}
    first, *others = (fields_of(each.object.properties, each.map.enums) for each in objects)
    shared = [field for field in first.values() if all(o.get(field.name) == field for o in others)]
    references = [
        field for o in (first, *others) for field in o.values() if field.type == "reference"
    ]
    for field in (*shared, *references):
        fields.setdefault(field.name, field)
    for name in own_fields(Thing(1, (0, 0)), row) if row.role != roles.DECORATION else ():
        # The thing's own field takes the last property of its name.
        taken = OWN_PREFIX + name if OWN_PREFIX + name in fields else name
        fields.pop(taken, None)
    return tuple(fields.values())[: limits.FIELDS]


def _followed(properties: TiledProperties, ids: Mapping[int, int]) -> dict[str, PropertyValue]:
    """Turn references to objects into references to their parts."""
    known = {int(key): ids.get(key, 0) for key in references_in(properties).values()}
    return dict(with_references(properties, known))


def _take_fields(
    part: Room | Thing, row: EntityType | None, properties: dict[str, PropertyValue]
) -> dict[str, Any]:
    """Take out the properties that are our fields. One whose value does not fit stays."""
    fields, declared = {}, declared_in(type(part))
    for name in own_fields(part, row):
        rest = dict(properties)
        if (value := take_ours(rest, name)) is None:
            continue
        with suppress(ValueError):
            plain, wanted = entity_properties({"": value}).get(""), type(declared[name].default)
            fields[name] = declared[name].checked(name, convert(plain, wanted, strict=False))
            take_ours(properties, name)
    return fields


class ObjectWriter:
    """Makes objects of rooms and things. `files` names the file of each floor that is written."""

    def __init__(self, dungeon: Dungeon, cell: tuple[int, int], files: Mapping[int, str]) -> None:
        self._dungeon, self._cell, self._files = dungeon, cell, files
        self.properties = PropertyWriter(dungeon.types)
        ends = ((roles.START, dungeon.starts), (roles.GOAL, dungeon.goals))
        self.implied = {
            end: {it.id for it in things if not getattr(it, end)} for end, things in ends
        }
        """The ids of the starts and the goals that no mark makes so."""
        foreign = (floor for floor in dungeon.floors if floor.layers and floor.layers.blocking)
        self._as_read = {thing.id: thing.type for floor in foreign for thing in floor.base.things}
        self._returned: dict[int, TiledProperties] = {}
        """The properties that each part's object had when it last came back."""
        self._to_art: dict[int, dict[str, ObjectValue]] = {}
        """Those of them that refer to an object that is no part."""

    def renumbered(self, kept: TiledMap, link: LinkedMap) -> TiledMap:
        """Prepare a floor's art, before its parts are written.

        Objects that are only art give way to the ids of rooms and things, and references follow.
        """
        held = {each.id: each for layer in kept.object_layers for each in layer.objects}
        highest = max((key for key in (*held, *link.ids) if key < MADE_UP_IDS), default=0)
        free = count(max(self._dungeon.fresh_id, kept.first_free_id, highest + 1))
        art = {
            key: next(free) if key in self._dungeon.parts or key >= MADE_UP_IDS else key
            for key in held
            if key not in link.ids
        }
        ids = {**link.ids, **art}
        for key in link.ids.keys() & held.keys() if link.version else ():
            properties = held[key].properties
            self._returned[ids[key]] = with_references(properties, ids)
            self._to_art[ids[key]] = {
                name: ObjectValue(art[it])
                for name, it in references_in(properties).items()
                if it in art
            }

        def of_layer(layer: MapLayer) -> MapLayer:
            if not isinstance(layer, ObjectLayer):
                return layer
            objects = [replace(it, id=art.get(it.id, it.id)) for it in layer.objects]
            return replace(layer, objects=objects)

        kept = with_properties_changed(kept, partial(with_references, ids=ids))
        return replace(kept.with_layers(of_layer), first_free_id=next(free))

    def room(self, room: Room, floor: Floor) -> MapObject:
        """The room as a rectangle or, if it has another shape, as a polygon."""
        rect, (across, down) = room.rect.clipped(floor.bounds), self._cell
        mask = cut_out(room.mask, rect.moved(-room.rect.x, -room.rect.y))
        box = MapObject(rect.x * across, rect.y * down, rect.w * across, rect.h * down)
        if not mask.all():
            points = tuple((x * across, y * down) for x, y in _one_outline(mask))
            box = MapObject(box.x, box.y, shape="polygon", points=points)
        properties = self._properties(room, None, {ROOM_TYPE: room.type, ROOM_SHAPE: ""}, {})
        return replace(box, name=room.name, type=ROOM_CLASS, id=room.id, properties=properties)

    def thing(self, thing: Thing, shown: MapObject) -> MapObject:
        """The thing as an object. `shown` gives the place and the picture."""
        row = self._dungeon.type_of(thing)
        ours: dict[str, PropertyValue] = {"secret": thing.secret or is_secret_door(row)}
        ours |= _hints_of(row)
        ours |= {end: True for end, ids in self.implied.items() if thing.id in ids}
        if row.role == roles.LINK:
            ours |= dict.fromkeys(DESTINATION, "") | self._destination(thing)
        properties = self._properties(thing, row, ours, shown.properties)
        if thing.prop:
            properties[PROP] = "\n".join((thing.prop, *thing.solid))
        class_name = thing.type
        if self._keeps_class(thing, shown):
            class_name, properties[VARIANT] = shown.type, thing.type
        return replace(shown, name=thing.name, type=class_name, id=thing.id, properties=properties)

    def _keeps_class(self, thing: Thing, shown: MapObject) -> bool:
        """Whether the type is our reading of the object, and not one that the user gave it."""
        if shown.type:
            return thing.type == variant_name(shown.type, self._dungeon.role_of(thing))
        return bool(shown.id) and self._as_read.get(thing.id) == thing.type

    def _destination(self, link: Thing) -> dict[str, PropertyValue]:
        if (end := self._dungeon.destination(link)) is None:
            return {}
        ours: dict[str, PropertyValue] = {
            "leads_to_floor": end.floor + 1,
            "leads_to_x": end.x,
            "leads_to_y": end.y,
        }
        # A reference reaches only within a file.
        if (file := self._files.get(end.floor)) == self._files[self._dungeon.floor_of(link.id)]:
            ours["leads_to"] = ObjectValue(link.leads_to)
        elif file:
            ours["leads_to_map"] = FileValue(file)
        return ours

    def _properties(
        self,
        part: Room | Thing,
        row: EntityType | None,
        more: TiledProperties,
        like: TiledProperties,
    ) -> dict[str, PropertyValue]:
        """List a part's properties. An unset field is written only if a user's has its name."""
        theirs = {name.replace(OWN_PREFIX, "") for name in self._dungeon.properties_of(part)}
        fields = {name: getattr(part, name) for name in own_fields(part, row)}
        unset = {name: declared_in(type(part))[name].default for name in fields if name != "lock"}
        ours = {
            name: value
            for name, value in (fields | dict(more)).items()
            if value != unset.get(name, "") or name in theirs
        }
        like = like or self._returned.get(part.id, {})
        return self.properties.properties(part, ours, like, self._to_art.get(part.id))


def following(
    tiled: TiledMap,
    dungeon: Dungeon,
    floor: Floor,
    change: Callable[[Thing, MapObject], MapObject] = lambda thing, moved: moved,
) -> TiledMap:
    """A floor's own layers, in which each object that became a thing is where that thing now is.

    One whose thing is gone is left out, as are those that became rooms, and those on our layers
    that are kept only for their properties.
    """
    ids, flat = floor.layers.ids if floor.layers else {}, iter(tiled.flat_layers)

    def followed(each: MapObject, layer: ObjectLayer) -> MapObject | None:
        if each.id not in ids:
            return each
        is_bare = layer_role(layer) and each.is_plain and not each.gid
        if is_bare or not isinstance(thing := floor.parts.get(ids[each.id]), Thing):
            return None
        placed, size = Placed(each, layer, tiled), dungeon.rect_of(thing)[2:]
        if size != (1, 1) and size != placed.rect_as(dungeon.role_of(thing))[2:]:
            width, height = np.multiply(size, tiled.tile_size).tolist()
            shape = "rectangle" if each.shape == "point" or each.points else each.shape
            each = replace(each, width=width, height=height, rotation=0, points=(), shape=shape)
            placed = Placed(each, layer, tiled)
        dx, dy = placed.shift_to(dungeon, thing)
        return change(thing, replace(each, x=each.x + dx, y=each.y + dy) if dx or dy else each)

    def changed(layer: MapLayer) -> MapLayer:
        with_its_groups = next(flat)
        if not (isinstance(layer, ObjectLayer) and isinstance(with_its_groups, ObjectLayer)):
            return layer
        objects = (followed(each, with_its_groups) for each in layer.objects)
        return replace(layer, objects=list(filter(None, objects)))

    return tiled.with_layers(changed)


def _one_outline(mask: Mask) -> list[Cell]:
    """Make one polygon of a shape. A line there and back leads to each hole and island."""
    first, *others = outlines(mask)
    points = list(first)
    for other in others:
        elbow = other[0][0], first[0][1]
        points += (elbow, *other, elbow, first[0])
    return points[:-1]
