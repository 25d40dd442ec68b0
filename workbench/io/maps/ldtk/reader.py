"""Reading an LDtk project, with its levels in it or in files of their own."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, Progress, Text, limits
from workbench.core.derived import derived
from workbench.core.errors import naming
from workbench.core.model.types import EntityType, FieldType, TypedField, Value
from workbench.grid.cells import Mask, Rect, inside
from workbench.io import links
from workbench.io.codec import Json
from workbench.io.files import digest
from workbench.io.jsontext import parse_json
from workbench.io.maps.ldtk.names import (
    LAST_RULE,
    LOOSE,
    RULES_SUM,
    id_of,
    marks_of,
    name_of,
    rules_sum,
)
from workbench.io.maps.ldtk.settings import OUR_TAG
from workbench.io.maps.ldtk.tiles import LevelTiles, pair, read_tileset
from workbench.io.maps.ldtk.values import LISTED
from workbench.io.maps.marks import LAYER_ROLE, OWN_PREFIX, marked
from workbench.io.maps.properties import take_ours
from workbench.io.maps.tiled.elements import argb_of, link_in, rgb_of
from workbench.io.maps.tiled.gids import MOST_CELLS
from workbench.io.maps.tiled.nodes import Node, number_in
from workbench.io.maps.tiled.records import (
    ENTITIES,
    INT_GRID,
    PARTLY,
    ColorValue,
    FileValue,
    ListValue,
    MapLayer,
    MapObject,
    ObjectLayer,
    ObjectValue,
    PropertyValue,
    TiledImage,
    TiledMap,
    TiledTile,
    TileLayer,
)

_AUTO_TILES = re.compile(rb'"autoLayerTiles"\s*:\s*\[(?:\s*+\{[^}]*+\}\s*+,?)++\s*\]')
MOST_LEVELS = 1000
_MOST_PARTS = 8
FIELD_TYPES: dict[str, FieldType] = {
    "Int": "integer",
    "Float": "real",
    "Bool": "switch",
    "Color": "color",
    "EntityRef": "reference",
    "String": "text",
}
KnownLevels = dict[str, tuple[str, TiledMap]]
"""The maps of the levels that were read before, by name, each with a digest of its source."""


@dataclass(frozen=True)
class LdtkLevel:
    name: str
    iid: str
    map: TiledMap
    origin: tuple[int, int, int] | None = None
    """The top left cell in the world, and a number for the levels that it may touch."""
    box: Rect | None = None
    """The place in the world, in pixels."""
    file: str = ""
    """The file that it has to itself, if any."""


@dataclass(frozen=True)
class LdtkProject:
    levels: tuple[LdtkLevel, ...]
    types: tuple[EntityType, ...]
    additions: tuple[str, ...]
    """What users added to our export: layers with their own values or rules, and their tilesets."""
    content: Json = field(repr=False)


def read_project(
    data: bytes,
    folder: Path,
    progress: Progress,
    warnings: list[Text],
    known: KnownLevels | None = None,
) -> LdtkProject:
    """Read a project, or with `known` a game: it may have more levels, on the entities' grid."""
    root = Node(_parsed(data))
    if "defs" not in root or "jsonVersion" not in root:
        raise DocumentError(Text("this is not a project of LDtk"))
    worlds = (root, *root.children("worlds"))
    nodes = [(world, level) for world in worlds for level in world.children("levels")]
    if not nodes:
        raise DocumentError(Text("this project has no level"))
    most = limits.GAME_MAPS if known is not None else MOST_LEVELS
    limits.require_within(len(nodes), most, Text("the number of levels"))
    reader = _LevelReader(root, folder, warnings, known)
    levels: list[LdtkLevel] = []
    for world, node in nodes:
        progress.report(len(levels) / len(nodes))
        levels.append(reader.level(node, world))
    additions = tuple(_additions(root.child("defs"), [level for _, level in nodes]))
    return LdtkProject(tuple(levels), reader.types(), additions, root.content)


def _additions(definitions: Node, levels: Iterable[Node]) -> Iterator[str]:
    layers = list(definitions.children("layers"))
    if not any(LAYER_ROLE in marks_of(each) for each in layers):
        return
    painted_with = {each.integer("tilesetDefUid", -1) for each in layers}
    painted_with.update(
        each.integer("__tilesetDefUid", -1)
        for it in levels
        for each in it.children("layerInstances")
    )
    for each in definitions.children("tilesets"):
        is_ours = each.text("relPath").endswith(".ldtk.png") or OUR_TAG in each.items("tags")
        if each.integer("uid") in painted_with and not is_ours:
            yield each.text("identifier")
    for each in layers:
        marks, groups = marks_of(each), each.children("autoRuleGroups")
        last = max((rule.real("uid") for it in groups for rule in it.children("rules")), default=0)
        is_values = each.text("__type") == INT_GRID and LAYER_ROLE not in marks
        is_edited = RULES_SUM in marks and marks[RULES_SUM] != rules_sum(each)
        if is_values or is_edited or last > number_in(marks.get(LAST_RULE)):
            yield each.text("identifier")


def _parsed(data: bytes) -> Any:
    """Parse a project, less the tiles that our own rules drew, which are most of our export."""
    last = max(map(int, re.findall(rb"%b: ([0-9]{1,9})" % LAST_RULE.encode(), data)), default=0)

    def unless_ours(tiles: re.Match[bytes]) -> bytes:
        rules = set(re.findall(rb'"d"\s*:\s*\[\s*([0-9]{1,9})\s*,', tiles[0]))
        return b'"autoLayerTiles":[]' if 0 < max(map(int, rules), default=0) <= last else tiles[0]

    with suppress(DocumentError):  # The whole file then tells the right line.
        if last:
            return parse_json(_AUTO_TILES.sub(unless_ours, data))
    return parse_json(data)


def unmixed(text: str) -> Value:
    """The value that a field of mixed types stands for."""
    with suppress(DocumentError):
        if isinstance(value := parse_json(text.encode(errors="replace")), Value):
            return value
    return text


class _LevelReader:
    def __init__(
        self, root: Node, folder: Path, warnings: list[Text], known: KnownLevels | None
    ) -> None:
        self._warnings = warnings
        self._known = known
        self._as_game = as_game = known is not None
        self._most_cells = limits.GAME_CELLS if as_game else MOST_CELLS
        self._planes: dict[tuple[Node, int, int], int] = {}
        self._unnamed = count()  # Before LDtk 1.0, entities had no iid.
        self._folder, self._usual_side = folder, root.integer("defaultGridSize", 16)
        self._defs = root.child("defs")
        tilesets, self._layers, self._entities = (
            {each.integer("uid"): each for each in self._defs.children(sort)}
            for sort in ("tilesets", "layers", "entities")
        )
        self._tilesets = {uid: read_tileset(each, folder) for uid, each in tilesets.items()}
        self._field_definitions = {
            each.integer("uid"): each
            for holder in (self._defs, *self._entities.values())
            for each in (*holder.children("fieldDefs"), *holder.children("levelFields"))
        }
        self._is_ours = any(LAYER_ROLE in marks_of(each) for each in self._layers.values())
        self._cells = 0

    def types(self) -> tuple[EntityType, ...]:
        enums = {
            enum.text("identifier"): tuple(each.text("id") for each in enum.children("values"))
            for sort in ("enums", "externalEnums")
            for enum in self._defs.children(sort)
        }

        def field_of(node: Node) -> TypedField:
            sort, _, enum = node.text("__type").partition(".")
            if sort.endswith("Enum") and enum in enums:
                choices = ("", *enums[enum]) if node.flag("canBeNull") else enums[enum]
                return TypedField(name_of(node), "choice", choices=choices)
            return TypedField(name_of(node), FIELD_TYPES.get(sort, "text"))

        return tuple(
            EntityType(
                name_of(entity),
                rgb_of(entity.text("color")) or EntityType.color,
                fields=tuple(
                    field_of(node)
                    for node in entity.children("fieldDefs")
                    if name_of(node).replace(OWN_PREFIX, "") != "name"
                    if node.text("__type") not in LISTED and LOOSE not in marks_of(node)
                ),
            )
            for entity in self._entities.values()
        )

    def level(self, node: Node, world: Node) -> LdtkLevel:
        name, link = node.text("identifier"), link_in(node.text("externalRelPath"), self._folder)
        iid = node.text("iid") or node.text("uid")
        with naming(place=Text("level {name}", name=name)):
            if link and "layerInstances" not in node:
                with naming(Path(link)):
                    node = Node(parse_json(links.read_linked(link)))
            tiled = (
                self._map(node, name)
                if self._known is None
                else self._kept(self._known, node, name)
            )
        origin = self._origin(node, world, tiled.tile_size[0])
        box = Rect(*map(node.integer, ("worldX", "worldY", "pxWid", "pxHei"))) if origin else None
        return LdtkLevel(name, iid, tiled, origin, box, link)

    def _kept(self, known: KnownLevels, level: Node, name: str) -> TiledMap:
        """Return the map that was read before, unless the level or the definitions have changed."""
        key = self._definitions + digest(json.dumps(level.content).encode())
        if known.get(name, [""])[0] != key:
            known[name] = key, self._map(level, name)
        return known[name][1]

    @cached_property
    def _definitions(self) -> str:
        sheets = [each and each.sheet for each in self._tilesets.values()]
        return digest(f"{json.dumps(self._defs.content)}{sheets!a}".encode())

    def _origin(self, level: Node, world: Node, side: int) -> tuple[int, int, int] | None:
        """A linear layout is only a list of levels, and gives them no place."""
        if world.text("worldLayout") not in ("Free", "GridVania"):
            return None
        plane = self._planes.setdefault(
            (world, level.integer("worldDepth"), side), len(self._planes)
        )
        return round(level.real("worldX") / side), round(level.real("worldY") / side), plane

    def _map(self, level: Node, name: str) -> TiledMap:
        nodes = list(level.children("layerInstances"))[::-1]
        # The grid that is walked on is that of the IntGrids, if there are any.
        sorts = (ENTITIES, INT_GRID) if self._as_game else (INT_GRID,)
        by_sort = ([each for each in nodes if each.text("__type") == sort] for sort in sorts)
        grids = next(filter(None, by_sort), nodes)
        sides = Counter(each.integer("__gridSize") for each in grids).most_common(1)
        side = max(sides[0][0] if sides else self._usual_side, 1)
        size = [max(math.ceil(level.integer(key) / side), 1) for key in ("pxWid", "pxHei")]
        limits.require_image_within(side, side)
        cells = Rect(0, 0, *size)
        tiles = LevelTiles(self._tilesets, cells, side)
        before = self._cells if self._as_game else 0  # In a game, each level counts by itself.
        tiles.cells_used = self._cells - before + cells.w * cells.h
        limits.require_within(
            tiles.cells_used, MOST_CELLS, Text("the number of cells in all layers")
        )
        layers = list(self._backdrop(level, tiles))
        for node in nodes:
            layers += self._layers_of(node, tiles, side)
        self._cells = before + tiles.cells_used
        limits.require_within(
            self._cells, self._most_cells, Text("the number of cells in all layers")
        )
        if tiles.lacks_icons:
            self._warnings.append(
                Text("{level} has tiles from LDtk's own icons, which are left out", level=name)
            )
        return TiledMap(
            (cells.w, cells.h),
            (side, side),
            tiles.tilesets,
            layers,
            properties=self._fields(level),
            background=argb_of(level.text("__bgColor")),
        )

    def _backdrop(self, level: Node, tiles: LevelTiles) -> Iterator[MapLayer]:
        place, link = level.child("__bgPos"), link_in(level.text("bgRelPath"), self._folder)
        if link and len(crop := [number_in(each) for each in place.items("cropRect")]) == 4:
            (x, y), (scale_x, scale_y) = pair(place, "topLeftPx"), pair(place, "scale")
            width, height = crop[2] * scale_x, crop[3] * scale_y
            gid = tiles.gid_of_part(TiledImage(link), Rect(*map(round, crop)))
            yield ObjectLayer("Background", [MapObject(x, y + height, width, height, gid=gid)])

    def _layers_of(self, node: Node, tiles: LevelTiles, side: int) -> Iterator[MapLayer]:
        definition = self._layers.get(node.integer("layerDefUid"), Node({}))
        name = name_of(definition) or node.text("__identifier")
        offset = node.real("__pxTotalOffsetX"), node.real("__pxTotalOffsetY")
        marks = marks_of(definition)
        role = marks.get(LAYER_ROLE, "")
        if last := number_in(marks.get(LAST_RULE)):  # What our rules draw follows from the IntGrid.
            drawn = (each for each in node.items("autoLayerTiles") if _rule_of(each) > last)
            node = Node(node.content | {"autoLayerTiles": list(drawn)})
        if node.text("__type") == INT_GRID:
            values, *partly = _int_grid(role or name, node, definition, tiles, side)
            yield marked(replace(values, name=name, offset=offset), role)
            yield from (replace(each, offset=offset) for each in partly)
            # Under another name, so that the layer's own name stands for its values alone.
            name, role = f"{name} tiles", ""
        layers = list(tiles.layers(name, node))
        if entities := [self._entity(each, tiles) for each in node.children("entityInstances")]:
            layers.append(ObjectLayer(name, entities, type=ENTITIES))
        across, down = (1 - definition.real(f"parallaxFactor{axis}") for axis in "XY")
        for layer in layers:
            yield replace(
                marked(layer, role),
                offset=offset,
                opacity=min(max(layer.opacity * node.real("__opacity", 1), 0), 1),
                visible=node.flag("visible", True),
                parallax=(across, down),
            )

    def _entity(self, node: Node, tiles: LevelTiles) -> MapObject:
        definition = self._entities.get(node.integer("defUid"), Node({}))
        # Before LDtk 0.8, only the definition has a size and a pivot.
        width, height = (node.real(key, definition.real(key)) for key in ("width", "height"))
        (x, y), (across, down) = pair(node, "px"), pair(node, "__pivot")
        if "__pivot" not in node:
            across, down = definition.real("pivotX"), definition.real("pivotY")
        gid, properties = tiles.gid_of_rect(node.child("__tile")), self._fields(node)
        name = ""
        if (tags := node.items("__tags")) and not self._is_ours:
            properties.setdefault("tags", ", ".join(map(str, tags)))
        if not _has_prefixed_name(definition):
            name = str(properties.pop("name")) if type(properties.get("name")) is str else ""
        elif OWN_PREFIX + "name" in properties:
            name = str(take_ours(properties, "name"))
        return MapObject(
            x - across * width,
            y - down * height + (height if gid else 0),
            width,
            height,
            name,
            name_of(definition) or node.text("__identifier"),
            gid,
            id=id_of(node.text("iid") or f"entity {next(self._unnamed)}"),
            properties=properties,
        )

    def _fields(self, holder: Node) -> dict[str, PropertyValue]:
        fields: dict[str, PropertyValue] = {}
        for each in holder.children("fieldInstances"):
            definition = self._field_definitions.get(each.integer("defUid"), Node({}))
            loose = marks_of(definition).get(LOOSE)
            # LDtk gives every switch and colour a value, even where none was set.
            is_unset = loose and not any(each.items("realEditorValues"))
            if "__value" in each and not (is_unset and each["__value"] in (False, "#000000")):
                is_mixed = loose == "mixed"
                value = unmixed(each.text("__value")) if is_mixed else _value(each, self._folder)
                fields[name_of(definition) or each.text("__identifier")] = value
        return fields


@derived
def _has_prefixed_name(entity: Node) -> bool:
    return any(name_of(each) == OWN_PREFIX + "name" for each in entity.children("fieldDefs"))


def _rule_of(tile: Any) -> float:
    match tile:
        case {"d": [int(uid), _]}:
            return uid
    return math.inf


def _int_values(layer: Node, size: int) -> list[float]:
    if "intGridCsv" in layer:
        values = layer.items("intGridCsv")
        is_plain = set(map(type, values)) == {int} and 0 <= min(values) <= max(values) < 2**31
        return values if is_plain else list(map(number_in, values))
    # Before LDtk 0.8, the cells that have a value are listed, and values count from 0.
    listed = {each.integer("coordId"): each.real("v") + 1 for each in layer.children("intGrid")}
    limits.require_within(size, MOST_CELLS, Text("the number of cells in all layers"))
    return [listed.get(place, 0) for place in range(size)]


def _int_grid(
    name: str, node: Node, definition: Node, tiles: LevelTiles, side: int
) -> Iterator[TileLayer]:
    """Yield the values under the middles of the level's cells, then those that fill only parts."""
    width, own_side = max(node.integer("__cWid"), 1), max(node.integer("__gridSize"), 1)
    values = np.array([*_int_values(node, width * node.integer("__cHei")), 0], np.int64)
    gids = tiles.new_gids()

    def values_at(down: int, across: int) -> NDArray[np.int64]:
        rows = (np.arange(len(gids)) * side + down) // own_side
        columns = (np.arange(gids.shape[1]) * side + across) // own_side
        places = np.where(columns < width, rows[:, None] * width + columns, len(values))
        return values[np.minimum(places, len(values) - 1)].clip(0, 2**16)

    steps = (
        range(own_side // 2, side, max(own_side, side // _MOST_PARTS)) if own_side < side else ()
    )
    shown = np.array([values_at(*at) for at in [(side // 2,) * 2, *product(steps, repeat=2)]])
    classes = {
        (value := each.integer("value", place)): TiledTile(
            each.text("identifier") or f"{name} {value}",
            {"color": ColorValue(argb_of(each.text("color")))},
        )
        for place, each in enumerate(definition.children("intGridValues"), 1)
    }
    used = {
        each - 1: classes.get(each) or TiledTile(f"{name} {each}")
        for each in filter(None, np.unique(shown).tolist())
    }
    numbered = np.where(shown, shown - 1 + tiles.add(name, used), 0).astype(np.uint32)
    gids[:] = numbered[0]
    yield TileLayer(name, gids, type=INT_GRID, visible=False, parts=numbered[1:] if steps else None)
    if own_side >= side:
        return
    rows, columns = np.divmod(np.arange(len(values) - 1), width)

    def touched(chosen: Mask) -> Mask:
        cells = np.zeros(gids.shape, bool)
        for down, across in product((0, own_side - 1), repeat=2):
            y, x = rows[chosen] * own_side + down, columns[chosen] * own_side + across
            held = inside(np.column_stack([x, y]) // side, *gids.shape[::-1])
            cells[held[:, 1], held[:, 0]] = True
        return cells

    for value in filter(None, np.unique(values).tolist()):
        if (mixed := touched(values[:-1] == value) & touched(values[:-1] != value)).any():
            called = classes[value].type if value in classes else f"{name} {value}"
            title, marks = f"{name} (partly {called})", tiles.new_gids()
            marks[mixed] = tiles.add(title, {0: TiledTile()})
            yield TileLayer(title, marks, type=PARTLY, visible=False, properties={"value": called})


def _reference(node: Node) -> ObjectValue:
    reference = ObjectValue(id_of(node.text("entityIid")))
    reference.level = node.text("levelIid")
    return reference


def _path(written: str, folder: Path) -> FileValue:
    path = FileValue(link_in(written, folder))
    path.written = written
    return path


def _without_tileset(tiles: Any) -> Any:
    if isinstance(tiles, list):
        return list(map(_without_tileset, tiles))
    return {key: Node(tiles).integer(key) for key in "xywh"} if isinstance(tiles, dict) else tiles


def _value(field: Node, folder: Path) -> PropertyValue:
    """The value of a field. Points, tiles and the lists that are not `LISTED` become JSON."""
    value: Any = field["__value"]
    match field.text("__type"):
        case "Color":
            return ColorValue(argb_of(field.text("__value")))
        case "EntityRef":
            return _reference(field.child("__value"))
        case "Array<EntityRef>":
            return ListValue(map(_reference, field.children("__value")))
        case "FilePath" if isinstance(value, str):
            return _path(value, folder)
        case "Array<FilePath>":
            items = (each if isinstance(each, str) else "" for each in field.items("__value"))
            return ListValue(_path(each, folder) for each in items)
        case "Float":
            return float(number_in(value))
        case "Tile" | "Array<Tile>":  # The field's definition says which tileset.
            value = _without_tileset(value)
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    plain: PropertyValue = value
    return plain
