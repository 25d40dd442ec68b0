"""Writing an LDtk 1.5.3 project."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from workbench.core import Text, limits
from workbench.core.model.types import EntityType, TypedField, Value, type_named
from workbench.io.codec import Json
from workbench.io.maps.ldtk.definitions import Definitions
from workbench.io.maps.ldtk.names import identifier_for, iid_for
from workbench.io.maps.ldtk.reader import LdtkLevel, unmixed
from workbench.io.maps.marks import OWN_PREFIX
from workbench.io.maps.properties import entity_properties, fields_of
from workbench.io.maps.tiled.records import (
    ENTITIES,
    INT_GRID,
    MapLayer,
    MapObject,
    ObjectLayer,
    TileLayer,
)

MOST_TILES = 2_000_000
_BACKGROUND = "#15101f"
_LEVELS, _LAYERS, _WORLD = 1, 2, 3
"""The sorts of iid."""
_EDITOR_VALUES = {"Int": "V_Int", "Float": "V_Float", "Bool": "V_Bool", "Color": "V_Int"}


def write_project(
    levels: Sequence[LdtkLevel], types: Sequence[EntityType], values: Sequence[tuple[str, str]]
) -> bytes:
    """Write levels whose maps share one tileset, which is cut into squares as large as a cell.

    A layer of the type `INT_GRID` holds `values`, which are names and colours, counted from 1.
    Objects have ids that are unique in the project, and `x` and `y` are their top left corners.
    """
    tiles = (layer.gids for level in levels for layer in level.map.tile_layers)
    limits.require_within(
        sum(map(np.count_nonzero, tiles)), MOST_TILES, Text("the number of tiles")
    )
    content = _ProjectWriter(levels, types, values).project()
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return f"{text}\n".encode(errors="backslashreplace")


def _sort_of(layer: MapLayer) -> str:
    if isinstance(layer, ObjectLayer):
        return ENTITIES
    return INT_GRID if layer.type == INT_GRID else "Tiles"


def _stored(value: Value | None, field: TypedField, loose: str | None) -> Value | None:
    """A field of mixed types holds JSON, except for text that cannot be taken for JSON."""
    if value is None or loose == "plain":
        return value
    if not loose:
        return field.fitted(value)
    return value if isinstance(value, str) and unmixed(value) is value else json.dumps(value)


class _ProjectWriter:
    def __init__(
        self,
        levels: Sequence[LdtkLevel],
        types: Sequence[EntityType],
        values: Sequence[tuple[str, str]],
    ) -> None:
        self._levels, self._uids = levels, count(1)
        self._atlas, self._side = levels[0].map.tilesets[0], levels[0].map.tile_size[0]
        self._definitions = Definitions(self._uids, self._side)
        self._tileset = self._definitions.tileset(self._atlas)
        by_name = {each.name: each for level in levels for each in level.map.layers}
        self._layers = {
            (sort, name): self._definitions.layer(
                by_name[name],
                sort,
                self._tileset if sort == "Tiles" else None,
                values if sort == INT_GRID else (),
            )
            for sort, name in self._layers_from_the_top()
        }
        fields: dict[str, TypedField] = {}
        for level in levels:
            for name, field in fields_of(level.map.properties).items():
                is_plain = fields.get(name, field) == field and field.type != "reference"
                fields[name] = field if is_plain else TypedField(name)
        self._level_fields = {
            name: self._definitions.level_field(each) for name, each in fields.items()
        }
        self._references: dict[int, Json] = {}
        by_type: dict[str, list[MapObject]] = {}
        for number, level in enumerate(levels):
            for layer in level.map.object_layers:
                for each in layer.objects:
                    by_type.setdefault(each.type, []).append(each)
                    self._references[each.id] = self._reference(each, layer, number)
        self._entities = {name: self._define(name, found, types) for name, found in by_type.items()}
        self._level_names: set[str] = set()
        self._first_free_depth = -1 if any(level.origin for level in levels) else 0

    def project(self) -> Json:
        levels = [self._level(level, number) for number, level in enumerate(self._levels)]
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
            **dict.fromkeys(("bgColor", "defaultLevelBgColor"), _BACKGROUND),
            **dict.fromkeys(("minifyJson", "externalLevels", "exportTiled"), False),
            **dict.fromkeys(("simplifiedExport", "backupOnSave", "exportLevelBg"), False),
            **dict.fromkeys(("pngFilePattern", "backupRelPath", "tutorialDesc")),
            **dict.fromkeys(("toc", "customCommands", "worlds"), ()),
            "defaultGridSize": self._side,
            "imageExportMode": "None",
            "backupLimit": 10,
            "levelNamePattern": "Level_%idx",
            "flags": ["UseMultilinesType"],
            "defs": self._definitions.content,
            "levels": levels,
        }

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

    def _define(
        self, name: str, objects: Sequence[MapObject], types: Sequence[EntityType]
    ) -> tuple[Json, Sequence[TypedField], dict[str, str]]:
        """Define an entity with its type's fields, and a loose one for each other property."""
        defined = type_named(types, name) or EntityType(name)
        fields, loose = {each.name: each for each in defined.fields}, dict[str, str]()
        for each in objects:
            for key, field in fields_of(each.properties).items():
                if key not in fields:
                    fields[key], loose[key] = field, "plain"
                elif key in loose and fields[key] != field:
                    fields[key], loose[key] = TypedField(key), "mixed"
        own_name = "name"
        while own_name in fields:
            own_name = OWN_PREFIX + own_name
        whole = replace(defined, fields=(TypedField(own_name), *fields.values()))
        tile = self._tile_rect(objects[0].gid)
        return self._definitions.entity(whole, tile, loose), whole.fields, loose

    def _tile_rect(self, gid: int) -> Json | None:
        (row, column), side = divmod(gid - 1, self._atlas.columns), self._side
        rect = {"x": column * side, "y": row * side, "w": side, "h": side}
        return {"tilesetUid": self._tileset["uid"], **rect} if gid else None

    def _level(self, level: LdtkLevel, number: int) -> Json:
        uid, (width, height) = next(self._uids), level.map.size
        layers = {(_sort_of(layer), layer.name): layer for layer in level.map.layers}
        own_values = entity_properties(level.map.properties)
        # A level that touches no other has a depth to itself.
        x, y, depth = level.origin or (0, 0, self._first_free_depth - number)
        return {
            "identifier": identifier_for(level.name, self._level_names),
            "iid": iid_for(number, _LEVELS),
            "uid": uid,
            "worldX": x * self._side,
            "worldY": y * self._side,
            "worldDepth": depth,
            "pxWid": width * self._side,
            "pxHei": height * self._side,
            "__bgColor": _BACKGROUND,
            "__smartColor": "#9697a2",
            "__neighbours": [],
            "useAutoIdentifier": False,
            **dict.fromkeys(("bgPivotX", "bgPivotY"), 0.5),
            **dict.fromkeys(("bgColor", "bgRelPath", "bgPos", "__bgPos", "externalRelPath")),
            "fieldInstances": [
                self._field(definition, own_values.get(name))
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
        return {
            "__identifier": definition["identifier"],
            "__type": sort,
            "__cWid": tiled.size[0],
            "__cHei": tiled.size[1],
            "__gridSize": self._side,
            "__opacity": definition["displayOpacity"],
            "__tilesetDefUid": definition["tilesetDefUid"],
            "__tilesetRelPath": self._tileset["relPath"] if sort == "Tiles" else None,
            **dict.fromkeys(("__pxTotalOffsetX", "__pxTotalOffsetY", "pxOffsetX", "pxOffsetY"), 0),
            "layerDefUid": definition["uid"],
            "visible": True,
            "seed": 0,
            "overrideTilesetUid": None,
            "optionalRules": [],
            "autoLayerTiles": [],
            "intGridCsv": gids.ravel().tolist() if sort == INT_GRID else [],
            "gridTiles": self._tiles(gids) if sort == "Tiles" else [],
            "entityInstances": [self._entity(each, level) for each in objects],
        }

    def _tiles(self, gids: Any) -> list[Json]:
        side, columns, width = self._side, self._atlas.columns, gids.shape[1]
        places = np.flatnonzero(gids)
        return [
            {
                "px": (place % width * side, place // width * side),
                "src": (tile % columns * side, tile // columns * side),
                "f": 0,
                "t": tile,
                "d": (place,),
                "a": 1,
            }
            for place, tile in zip(places.tolist(), (gids.flat[places] - 1).tolist(), strict=True)
        ]

    def _entity(self, each: MapObject, level: LdtkLevel) -> Json:
        left, top, _ = level.origin or (0, 0, 0)
        (definition, fields, loose), x, y = self._entities[each.type], int(each.x), int(each.y)
        values = {**entity_properties(each.properties), fields[0].name: each.name or None}
        return {
            "__identifier": definition["identifier"],
            "__grid": [x // self._side, y // self._side],
            "__pivot": [0, 0],
            "__tags": [],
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
                self._field(stored, _stored(values.get(field.name), field, loose.get(field.name)))
                for field, stored in zip(fields, definition["fieldDefs"], strict=True)
            ],
        }

    def _field(self, definition: Json, value: Any) -> Json:
        """Games read `__value`, and the editor reads `realEditorValues`."""
        sort, raw = definition["__type"], value
        if sort == "EntityRef":
            value = self._references.get(value)
            raw = value and value["entityIid"]
        elif sort == "Color":
            raw = int(value[1:], 16) if value else None
            value = value or "#000000"
        elif sort == "Bool":
            value = bool(value)
        elif sort.startswith("LocalEnum"):
            value = raw = value or None
        elif sort == "Multilines" and value is not None:
            value = str(value)
            raw = value.replace("\\", "\\\\").replace("\n", "\\n")
        editor_value = {"id": _EDITOR_VALUES.get(sort, "V_String"), "params": [raw]}
        return {
            "__identifier": definition["identifier"],
            "__type": sort,
            "__value": value,
            "__tile": None,
            "defUid": definition["uid"],
            "realEditorValues": [] if raw is None else [editor_value],
        }
