"""Writing an LDtk 1.5.3 project."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from workbench.core import Text, limits
from workbench.core.model.entities import Properties
from workbench.core.model.types import EntityType, TypedField, Value
from workbench.io.codec import Json
from workbench.io.maps.ldtk.definitions import (
    Definitions,
    FieldNotes,
    UsersField,
    int_grid_fields,
)
from workbench.io.maps.ldtk.names import identifier_for, iid_for
from workbench.io.maps.ldtk.reader import LdtkLevel, unmixed
from workbench.io.maps.ldtk.rules import IntGridValues, RuledLayer, RuleGroup
from workbench.io.maps.ldtk.settings import (
    BACKGROUND,
    LEVELS,
    PLAIN_PROJECT,
    PROJECT,
    title_of,
)
from workbench.io.maps.ldtk.values import LISTED, editor_value, is_item_of, item_sort, value_for
from workbench.io.maps.marks import OWN_PREFIX
from workbench.io.maps.properties import entity_properties, fields_of, members_of
from workbench.io.maps.tiled.nodes import Node
from workbench.io.maps.tiled.records import (
    ENTITIES,
    FLIPPED_X,
    FLIPPED_Y,
    GID_BITS,
    INT_GRID,
    FileValue,
    MapLayer,
    MapObject,
    ObjectLayer,
    TiledProperties,
    TiledTileset,
    TileLayer,
)

MOST_TILES = 2_000_000
_LEVELS, _LAYERS, _WORLD = 1, 2, 3
"""The sorts of iid."""
_AUTO, _TILES = "AutoLayer", "Tiles"


class LdtkType(NamedTuple):
    """A type of entity that the project defines, whether or not a level has one."""

    row: EntityType
    gid: int = 0
    spare: tuple[TypedField, ...] = ()
    """Fields that an entity may have besides those of its row."""


class _Entity(NamedTuple):
    definition: Json
    fields: Sequence[TypedField]
    loose: Mapping[str, str]
    """The mark `LOOSE` of each field that has it."""
    users: Mapping[str, UsersField]
    """The fields that are written as the user defined them."""


class ProjectPlan(NamedTuple):
    """What a project has besides its levels."""

    types: Sequence[LdtkType]
    values: IntGridValues
    settings: Mapping[str, Json]
    """What the user has defined and set in LDtk."""
    folder: Path


def without_levels(levels: Sequence[LdtkLevel], plan: ProjectPlan) -> Node:
    """The project's definitions and settings, as they will be read back."""
    content = _ProjectWriter(levels, plan).project(with_levels=False)
    return Node(json.loads(json.dumps(content)))


def write_project(levels: Sequence[LdtkLevel], plan: ProjectPlan) -> bytes:
    """Write levels whose maps share their tilesets, which are cut into squares as large as a cell.

    The first is our own picture, which objects and rules use. A layer has tiles of only one.
    The layer of the type `INT_GRID` holds the plan's values, and each `RuledLayer` follows it.
    Objects have ids that are unique in the project, and `x` and `y` are their top left corners.
    """
    tiles = (layer.gids for level in levels for layer in level.map.tile_layers)
    limits.require_within(
        sum(map(np.count_nonzero, tiles)), MOST_TILES, Text("the number of tiles")
    )
    content = _ProjectWriter(levels, plan).project()
    with suppress(UnicodeEncodeError):  # It is much faster, but takes no lone surrogate.
        return msgspec.json.encode(content, enc_hook=_plain) + b"\n"
    return f"{json.dumps(content, separators=(',', ':'))}\n".encode()


def _plain(value: object) -> object:
    return int(value) if isinstance(value, int) else str(value)


def _sort_of(layer: MapLayer) -> str:
    if isinstance(layer, ObjectLayer):
        return ENTITIES
    if isinstance(layer, RuledLayer):
        return _AUTO
    return INT_GRID if layer.type == INT_GRID else _TILES


def _has_lines(name: str, holders: Iterable[TiledProperties]) -> bool:
    """Whether a field needs several lines, or is a description that can safely have them."""
    text = "".join(str(each.get(name, "")) for each in holders)
    return "\n" in text or (name == "text" and "\\" not in text)


def _path_fields(holders: Iterable[TiledProperties]) -> set[str]:
    """The flattened names of the properties that hold paths and nothing else."""
    members = [pair for each in holders for pair in members_of(each)]
    others = {name for name, it in members if it != "" and not isinstance(it, FileValue)}
    return {name for name, it in members if isinstance(it, FileValue)} - others


def _holds(field: TypedField, needed: TypedField, value: object) -> bool:
    return field.type == needed.type or (field.type == "choice" and value in field.choices)


def _stored(value: Value | None, field: TypedField, loose: str | None) -> Value | None:
    """A field of mixed types holds JSON, except for text that cannot be taken for JSON."""
    if value is None or loose == "plain":
        return field.default if value is None and loose == "plain" else value
    if not loose:
        return field.fitted(value)
    return value if isinstance(value, str) and unmixed(value) is value else json.dumps(value)


class _ProjectWriter:
    def __init__(self, levels: Sequence[LdtkLevel], plan: ProjectPlan) -> None:
        types, values, settings, folder = plan
        self._settings = Node(settings.get(PROJECT)).content
        self._levels = levels
        self._uids = count(max(values.groups, default=0) + 1)
        self._atlas, self._side = levels[0].map.tilesets[0], levels[0].map.tile_size[0]
        self._definitions = Definitions(self._uids, self._side, settings, folder)
        self._tilesets = {
            each.first_gid: self._definitions.tileset(each) for each in levels[0].map.tilesets
        }
        self._tileset = self._tilesets[self._atlas.first_gid]
        self._groups: dict[RuleGroup, Json] = {}
        self._layers = self._define_layers(values)
        fields: dict[str, TypedField] = {}
        for level in levels:
            for name, field in fields_of(level.map.properties).items():
                is_plain = fields.get(name, field) == field and field.type != "reference"
                fields[name] = field if is_plain else TypedField(name)
        holders = [entity_properties(level.map.properties) for level in levels]
        users = self._with_users_fields(LEVELS, fields, holders)
        paths = _path_fields(level.map.properties for level in levels)
        self._level_fields = {
            name: self._definitions.level_field(
                each, FieldNotes("", _has_lines(name, holders), name in users, name in paths)
            )
            for name, each in fields.items()
        }
        self._users_level_fields = users
        self._references: dict[int, Json] = {}
        unplaced = self._definitions.users("Entity").keys() - {each.row.name for each in types}
        types = [*types, *(LdtkType(EntityType(name)) for name in sorted(unplaced))]
        by_type: dict[str, list[MapObject]] = {each.row.name: [] for each in types}
        for number, level in enumerate(levels):
            for layer in level.map.object_layers:
                for each in layer.objects:
                    by_type[each.type].append(each)
                    self._references[each.id] = self._reference(each, layer, number)
        self._entities = {e.row.name: self._define(e, by_type[e.row.name]) for e in types}
        self._level_names: set[str] = set()

    def project(self, *, with_levels: bool = True) -> Json:
        numbered = enumerate(self._levels if with_levels else ())
        levels = [self._level(level, number) for number, level in numbered]
        return {
            "__header__": {
                "fileType": "LDtk Project JSON",
                "app": "LDtk",
                "doc": "https://ldtk.io/json",
                "schema": "https://ldtk.io/files/JSON_SCHEMA.json",
                "appAuthor": "Sebastien 'deepnight' Benard",
                "appVersion": "1.5.3",
                "url": "https://ldtk.io",
            },
            "iid": iid_for(0, _WORLD),
            "dummyWorldIid": iid_for(1, _WORLD),
            "jsonVersion": "1.5.3",
            "appBuildId": 473703,
            "nextUid": next(self._uids),
            "identifierStyle": "Free",
            "worldLayout": "Free",
            **dict.fromkeys(("worldGridWidth", "worldGridHeight"), 16 * self._side),
            **dict.fromkeys(("defaultLevelWidth", "defaultLevelHeight"), 16 * self._side),
            **dict.fromkeys(("defaultEntityWidth", "defaultEntityHeight"), self._side),
            **dict.fromkeys(("defaultPivotX", "defaultPivotY"), 0),
            **{key: self._settings.get(key, plain) for key, plain in PLAIN_PROJECT.items()},
            **dict.fromkeys(("toc", "worlds"), ()),
            "externalLevels": False,
            "defaultGridSize": self._side,
            "flags": ["UseMultilinesType"],
            "defs": self._definitions.finished(),
            "levels": levels,
        }

    def _define_layers(self, values: IntGridValues) -> dict[tuple[str, str], Json]:
        """Define the layers, from the top. The IntGrid is seen only while it is being painted."""
        found: dict[tuple[str, str], list[MapLayer]] = {
            key: [] for key in self._layers_from_the_top()
        }
        for layer in (each for level in self._levels for each in level.map.layers):
            found[_sort_of(layer), layer.name].append(layer)
        defined, source = {}, None
        for (sort, name), layers in found.items():
            particular: Json = {}
            if sort != ENTITIES:
                particular["tilesetDefUid"] = self._tileset_for(layers[0])[1]["uid"]
            if sort == INT_GRID:
                particular = int_grid_fields(values) | {"inactiveOpacity": 0}
            elif sort == _AUTO:
                uses = Counter(each.group for each in layers if isinstance(each, RuledLayer))
                for group, levels in uses.items():
                    is_optional = levels < len(self._levels)
                    self._groups[group] = self._definitions.rule_group(
                        group, is_optional=is_optional
                    )
                particular["autoRuleGroups"] = [self._groups[group] for group in uses]
                particular["autoSourceLayerDefUid"] = source
            defined[sort, name] = self._definitions.layer(layers[-1], sort, **particular)
            source = defined[sort, name]["uid"] if sort == INT_GRID else source
        return defined

    def _tileset_for(self, layer: MapLayer) -> tuple[TiledTileset, Json]:
        """The tileset of a layer's tiles, and its definition."""
        gid = int(layer.gids.max(initial=0)) if isinstance(layer, TileLayer) else 0
        tileset, _ = self._levels[0].map.tileset_of(gid) or (self._atlas, 0)
        return tileset, self._tilesets[tileset.first_gid]

    def _layers_from_the_top(self) -> list[tuple[str, str]]:
        """Every level has every layer."""
        keys: list[tuple[str, str]] = []
        for level in self._levels:
            place = 0
            for key in ((_sort_of(layer), layer.name) for layer in level.map.layers):
                if key not in keys:
                    keys.insert(place, key)
                place = keys.index(key) + 1
        return keys[::-1]

    def _layer_iid(self, definition: Json, level: int) -> str:
        return iid_for(level << 16 | definition["uid"], _LAYERS)

    def _reference(self, each: MapObject, layer: ObjectLayer, level: int) -> Json:
        return {
            "entityIid": iid_for(each.id),
            "layerIid": self._layer_iid(self._layers[ENTITIES, layer.name], level),
            "levelIid": iid_for(level, _LEVELS),
            "worldIid": iid_for(1, _WORLD),
        }

    def _with_users_fields(
        self, owner: str, fields: dict[str, TypedField], holders: Sequence[Properties]
    ) -> dict[str, UsersField]:
        """Add to `fields` those of the user's that can hold these values, and return them."""
        users = {}
        for name, own in self._definitions.users_fields(owner).items():
            with suppress(ValueError):
                for each in holders:
                    value_for(own.sort, name, each, own.choices)
                users[name] = own
                fields.setdefault(name, TypedField(name))
                for key in [it for it in fields if own.sort in LISTED and is_item_of(it, name)]:
                    del fields[key]
        return users

    def _define(self, sort: LdtkType, objects: Sequence[MapObject]) -> _Entity:
        """Define an entity with its type's fields, and a loose one for each other property."""
        defined = sort.row
        fields, loose = {each.name: each for each in defined.fields}, dict[str, str]()
        for field in sort.spare:
            key = field.name
            while key in fields or OWN_PREFIX + key in fields:
                key = OWN_PREFIX + key
            fields[key], loose[key] = replace(field, name=key), "plain"
        for each in objects:
            for key, field in fields_of(each.properties).items():
                if key not in fields:
                    fields[key], loose[key] = field, "plain"
                elif key in loose and not _holds(fields[key], field, each.properties.get(key)):
                    fields[key], loose[key] = TypedField(key), "mixed"
        own_name = "name"
        while own_name in fields:
            own_name = OWN_PREFIX + own_name
        values = [{**entity_properties(each.properties), own_name: each.name} for each in objects]
        fields = {own_name: TypedField(own_name), **fields}
        users = self._with_users_fields(title_of("Entity", defined.name), fields, values)
        for name in users.keys() - {each.name for each in defined.fields}:
            loose[name] = "plain"
        paths = _path_fields(each.properties for each in objects)
        notes = {
            name: FieldNotes(
                loose.get(name, ""), _has_lines(name, values), name in users, name in paths
            )
            for name in fields
        }
        whole = replace(defined, fields=tuple(fields.values()))
        definition = self._definitions.entity(whole, self._tile_rect(sort.gid), notes)
        return _Entity(definition, whole.fields, loose, users)

    def _tile_rect(self, gid: int) -> Json | None:
        (row, column), side = divmod(gid - 1, self._atlas.columns), self._side
        rect = {"x": column * side, "y": row * side, "w": side, "h": side}
        return {"tilesetUid": self._tileset["uid"], **rect} if gid else None

    def _level(self, level: LdtkLevel, number: int) -> Json:
        uid, (width, height) = next(self._uids), level.map.size
        layers = {(_sort_of(layer), layer.name): layer for layer in level.map.layers}
        own_values = entity_properties(level.map.properties)
        x, y, depth = level.origin or (0, 0, 0)
        return {
            "identifier": identifier_for(level.name, self._level_names),
            "iid": iid_for(number, _LEVELS),
            "uid": uid,
            "worldX": x * self._side,
            "worldY": y * self._side,
            "worldDepth": depth,
            "pxWid": width * self._side,
            "pxHei": height * self._side,
            "__bgColor": level.map.background
            or self._settings.get("defaultLevelBgColor", BACKGROUND),
            "bgColor": level.map.background or None,
            "__smartColor": "#9697a2",
            "__neighbours": [],
            "useAutoIdentifier": False,
            **dict.fromkeys(("bgPivotX", "bgPivotY"), 0.5),
            **dict.fromkeys(("bgRelPath", "bgPos", "__bgPos", "externalRelPath")),
            "fieldInstances": [
                self._field(definition, _users_value(self._users_level_fields, name, own_values))
                for name, definition in self._level_fields.items()
            ],
            "layerInstances": [
                self._layer(definition, layers.get(key), level)
                | {"iid": self._layer_iid(definition, number), "levelId": uid}
                for key, definition in self._layers.items()
            ],
        }

    def _layer(self, definition: Json, layer: MapLayer | None, level: LdtkLevel) -> Json:
        sort, tiled = definition["type"], level.map
        gids = layer.gids if isinstance(layer, TileLayer) else np.zeros(tiled.size[::-1], np.uint32)
        objects = layer.objects if isinstance(layer, ObjectLayer) else ()
        group = self._groups[layer.group] if isinstance(layer, RuledLayer) else None
        tileset, uid = self._atlas, definition["tilesetDefUid"]
        if layer and sort == _TILES:
            tileset, defined = self._tileset_for(layer)
            uid = defined["uid"]
        paths = {each["uid"]: each["relPath"] for each in self._tilesets.values()}
        x, y = map(round, layer.offset if layer else (0, 0))
        return {
            "__identifier": definition["identifier"],
            "__type": sort,
            "__cWid": tiled.size[0],
            "__cHei": tiled.size[1],
            "__gridSize": self._side,
            "__opacity": definition["displayOpacity"],
            "__tilesetDefUid": uid,
            "__tilesetRelPath": paths.get(uid),
            **dict.fromkeys(("__pxTotalOffsetX", "pxOffsetX"), x),
            **dict.fromkeys(("__pxTotalOffsetY", "pxOffsetY"), y),
            "layerDefUid": definition["uid"],
            "visible": True,
            "seed": 0,
            "overrideTilesetUid": None if uid == definition["tilesetDefUid"] else uid,
            "optionalRules": [group["uid"]] if group and group["isOptional"] else [],
            "autoLayerTiles": self._tiles(gids, tileset, group["rules"]) if group else [],
            "intGridCsv": gids.ravel().tolist() if sort == INT_GRID else [],
            "gridTiles": self._tiles(gids, tileset) if sort == _TILES else [],
            "entityInstances": [self._entity(each, level) for each in objects],
        }

    def _tiles(self, gids: Any, tileset: TiledTileset, rules: Sequence[Json] = ()) -> list[Json]:
        """List a layer's tiles. LDtk drops one of an auto-layer that names none of its `rules`."""
        side, width, places = self._side, gids.shape[1], np.flatnonzero(gids)
        used = gids.flat[places].astype(np.int64)
        rows, columns = np.divmod((used & GID_BITS) - tileset.first_gid, tileset.columns)
        numbers = rows * self._tilesets[tileset.first_gid]["__cWid"] + columns
        sources = np.column_stack([columns, rows]) * (side + tileset.spacing) + tileset.margin
        flips = np.where(used & FLIPPED_X, 1, 0) + np.where(used & FLIPPED_Y, 2, 0)
        owners = {tile: rule["uid"] for rule in rules[::-1] for (tile,) in rule["tileRectsIds"]}
        return [
            {
                "px": (place % width * side, place // width * side),
                "src": source,
                "f": flip,
                "t": tile,
                "d": (owners.get(tile) or rules[0]["uid"], place) if rules else (place,),
                "a": 1,
            }
            for place, tile, source, flip in zip(
                places.tolist(), numbers.tolist(), sources.tolist(), flips.tolist(), strict=True
            )
        ]

    def _entity(self, each: MapObject, level: LdtkLevel) -> Json:
        left, top, _ = level.origin or (0, 0, 0)
        definition, fields, loose, users = self._entities[each.type]
        values = dict(entity_properties(each.properties))
        values |= {fields[0].name: each.name} if each.name else {}
        across, down = Node(definition).real("pivotX"), Node(definition).real("pivotY")
        x, y = int(each.x + across * each.width), int(each.y + down * each.height)

        def value_of(field: TypedField) -> Any:
            if field.name in users:
                return _users_value(users, field.name, values)
            return _stored(values.get(field.name), field, loose.get(field.name))

        return {
            "__identifier": definition["identifier"],
            "__grid": [x // self._side, y // self._side],
            "__pivot": [across, down],
            "__tags": definition["tags"],
            "__tile": self._tile_rect(each.gid),
            "__smartColor": definition["color"],
            "__worldX": left * self._side + x,
            "__worldY": top * self._side + y,
            "iid": iid_for(each.id),
            "defUid": definition["uid"],
            "width": int(each.width),
            "height": int(each.height),
            "px": [x, y],
            "fieldInstances": [
                self._field(stored, value_of(field))
                for field, stored in zip(fields, definition["fieldDefs"], strict=True)
            ],
        }

    def _field(self, definition: Json, value: Any) -> Json:
        """Games read `__value`, and the editor reads `realEditorValues`."""
        sort = definition["__type"]
        if definition["isArray"]:
            pairs = [self._value(item_sort(sort), item, definition) for item in value]
            value, for_editor = [it for it, _ in pairs], [it for _, it in pairs]
        else:
            value, single = self._value(sort, value, definition)
            for_editor = [single] if single else []
        return {
            "__identifier": definition["identifier"],
            "__type": sort,
            "__value": value,
            "__tile": None,
            "defUid": definition["uid"],
            "realEditorValues": for_editor,
        }

    def _value(self, sort: str, value: Any, definition: Json) -> tuple[Any, Json | None]:
        """A single value as games read it, and as the editor does."""
        raw = value
        if sort == "EntityRef":
            value = self._references.get(value)
            raw = value and value["entityIid"]
        elif sort == "Color":
            value, raw = value or "#000000", value or None
        elif sort == "Bool":
            value = bool(value)
        elif "Enum." in sort:
            value = raw = value or None
        elif sort == "Multilines" and value is not None:
            value = raw = str(value)
        elif sort == "Tile" and value:
            value = value | {"tilesetUid": self._definitions.uid_of(definition["tilesetUid"])}
        return value, None if raw is None else editor_value(sort, raw)


def _users_value(users: Mapping[str, UsersField], name: str, values: Properties) -> Any:
    if name not in users:
        return values.get(name)
    return value_for(users[name].sort, name, values, users[name].choices)
