"""Reading our own export as a dungeon, after it may have been edited in Tiled or LDtk."""

from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from workbench.core import DocumentError, Text
from workbench.core.derived import derived
from workbench.core.model.types import EntityType, TypedField, type_named
from workbench.dungeon.drawing.tiling import type_subject
from workbench.dungeon.formats.maps.added_layers import AddedLayers
from workbench.dungeon.formats.maps.files import FloorMap
from workbench.dungeon.formats.maps.legend import (
    ENDS,
    OUR_PROPERTIES,
    ROOMS,
    STACK,
    TERRAIN,
    THINGS,
    Legend,
)
from workbench.dungeon.formats.maps.objects import (
    DESTINATION,
    PLAIN_TYPE,
    ROOM_CLASS,
    ROOM_SHAPE,
    ROOM_TYPE,
    VARIANT,
    Placed,
    given_ids,
    placed_objects,
    room_of,
    spare_fields,
    thing_of,
    with_classes,
    without_hints,
)
from workbench.dungeon.formats.maps.snapshots import AS_DRESSED, CELLS
from workbench.dungeon.formats.maps.terrain_reading import (
    TerrainRead,
    TileMeanings,
    layer_edits,
    read_terrain,
    unchanged_dressing,
)
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.parameters import NO_GENERATOR, Options
from workbench.dungeon.model.terrain import NOTHING, ROCK, ROOM, Tiles, rows_of
from workbench.grid.cells import Mask, Rect, cut_out, widened
from workbench.grid.flood import joined_to
from workbench.io.files import digest
from workbench.io.maps.ldtk.names import unstyled
from workbench.io.maps.marks import OUR_TILESET, OWN_PREFIX, layer_role, marked_once
from workbench.io.maps.merge.painting import art_digest, signature_of
from workbench.io.maps.merge.snapshots import LAYERS, PLACE, SIZE, TYPE, CellGrid, Snapshot
from workbench.io.maps.properties import references_in
from workbench.io.maps.tiled.arranging import all_properties, finite, with_images
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.maps.tiled.pictures import held_in_map
from workbench.io.maps.tiled.records import MapObject, TiledMap

_ROOM_FIELDS = {each.name: each for each in spare_fields(None)}


@dataclass(frozen=True, eq=False)
class OwnMap:
    source: FloorMap
    legend: Legend
    ids: Mapping[int, int] = field(default_factory=dict)
    """The ids that its new objects got when it last came back."""
    likely_terrain: Tiles | None = None
    """Stands in for what was exported, where release 2.0 did not record that."""
    is_new: bool = False
    """Whether it is a level that was added in LDtk."""

    @property
    @derived
    def map(self) -> TiledMap:
        """The map, which holds our tilesets itself: each export writes their files anew."""
        tiled = marked_once(finite(self.source.map), self.legend.layers, TERRAIN)
        for each in tiled.tilesets:
            if not each.count and Path(each.path).name in self.legend.tilesets:
                cause = Text("its tileset {name} is missing", name=Path(each.path).name)
                raise DocumentError(cause, path=self.source.path)
        held = [replace(e, path="") if OUR_TILESET in e.properties else e for e in tiled.tilesets]
        properties = {_spelt(key, OUR_PROPERTIES): v for key, v in tiled.properties.items()}
        is_old_ldtk = self.source.level and not self.legend.tiles
        return replace(
            tiled, tilesets=held, properties=properties if is_old_ldtk else tiled.properties
        )

    @property
    @derived
    def exported(self) -> Snapshot | None:
        """The floor as it was written, if that is recorded."""
        packed = self.legend.base.snapshot
        return Snapshot.unpacked(packed) if packed else None

    @property
    @derived
    def meanings(self) -> TileMeanings:
        return TileMeanings(self.map, self.legend)

    @property
    @derived
    def terrain(self) -> TerrainRead:
        was = self.likely_terrain
        if grid := self.exported and self.exported.grids.get(CELLS):
            was = np.where(grid.cells < len(self.legend.terrains), grid.cells, NOTHING)
        return read_terrain(self.map, self.legend, self.meanings, was)

    @property
    @derived
    def added(self) -> AddedLayers:
        return AddedLayers(self.map, self.legend, self.meanings, self.terrain.repainted)

    @property
    def name(self) -> str:
        """The floor's name. In LDtk, people rename the level itself."""
        level, written = self.source.name, self.legend.level
        if self.source.level and written is not None and unstyled(level) != unstyled(written):
            return level
        return str(self.map.properties.get("floor_name", ""))

    @property
    def dressing(self) -> TiledMap:
        """The layers that a theme has filled, under the names that it gave them."""
        names, layers = self.legend.dressed, self.map.tile_layers
        named = [
            replace(it, name=names[layer_role(it)]) for it in layers if layer_role(it) in names
        ]
        return replace(self.map, layers=named)

    @property
    @derived
    def erased(self) -> dict[str, Mask]:
        """The cells erased from each of a theme's layers in LDtk. New terrain is dressed anew."""
        if not (grid := self.exported and self.exported.grids.get(CELLS)):
            return {}
        was = cut_out(grid.cells.astype(np.int64), Rect(0, 0, *self.map.size), -1)
        erased = layer_edits(self.map, self.legend, self.meanings.names).erased
        return {role: cells & (was == self.terrain.tiles) for role, cells in erased.items()}

    @property
    def hand_tiles(self) -> CellGrid:
        """Names the tiles of a dressed floor's cells that were repainted, or in LDtk erased."""
        painted = signature_of(self.dressing.tile_layers, self.map.size, self.meanings.names)
        if self.source.level:
            is_new = np.any([np.zeros_like(self.terrain.repainted), *self.erased.values()], axis=0)
        else:
            is_new = ~unchanged_dressing(painted, self.legend)
        names = (AS_DRESSED, *(f"tiles {each}" for each in painted.names))
        return CellGrid((painted.cells + 1) * is_new, names)

    @property
    def redrawn(self) -> Mask:
        """The repainted patches that changed no terrain and left no art. An export redraws them."""
        legend, (tiles, repainted) = self.legend, self.terrain
        grid = self.exported and self.exported.grids.get(CELLS)
        is_all_ours = legend.tiles and not (legend.has_own_layers or legend.dressed)
        # Resizing a map may shift all its tiles.
        if not (is_all_ours and grid and grid.cells.shape == tiles.shape):
            return np.zeros_like(repainted)
        understood = widened(tiles != grid.cells) | self.added.kept_cells
        return repainted & ~joined_to(repainted, repainted & understood, corners=True)

    def was_exported(self, object_id: int) -> bool:
        if self.exported:
            return object_id in self.exported.entities
        return object_id < self.legend.fresh_id and not self.is_new

    def objects(self, known: Mapping[str, EntityType]) -> Iterator[Placed]:
        """The rooms and things: all objects on our layers, and any other of a `known` class."""
        by_subject = {type_subject(name): name for name in known}
        for placed in placed_objects(self.map):
            each, role = placed.object, layer_role(placed.layer)
            shown = (by_subject.get(subject) for subject in self.meanings.subjects(each.gid))
            name = each.type or next(filter(None, shown), self.map.tile_of(each.gid).type)
            if not name and role in (ROOMS, THINGS):
                name = ROOM_CLASS if role == ROOMS else PLAIN_TYPE
            properties = dict(each.properties)
            variant = str(properties.pop(VARIANT, ""))
            if variant.startswith(f"{name} (") or (variant and not each.type):
                name = variant
            if self.legend.tiles and name != ROOM_CLASS:
                was = self.exported.entities.get(each.id, {}) if self.exported else {}
                rows = known.get(name), known.get(str(was.get(TYPE)))
                properties = dict(without_hints(properties, *rows))
            each = replace(each, type=name, properties=properties)
            if self.source.level:
                each = _as_we_spell(each, known, is_old=not self.legend.tiles)
            is_part = role or name in known or name == ROOM_CLASS or self.source.level
            if name and is_part and self.legend.art_objects.get(each.id) != name:
                yield replace(placed, object=each)

    def layers(self, ids: Mapping[int, int]) -> LinkedMap | None:
        """The art that it has besides ours. `ids` has the part of each object that is one.

        Art that is as it was written keeps the version that the document has for it.
        """
        art = self.added.as_map()
        version = art_digest(
            art, self.meanings.names, ids, self.source.path, in_place=not self.source.level
        )
        order = [role for role in map(layer_role, art.flat_layers) if role]
        is_reordered = order != sorted(order, key=self.legend.layers.index)
        if is_reordered and self.legend.tiles and not self.source.level:
            version = digest(repr((version, order)).encode(errors="replace"))[:8]
        elif self.exported and version == self.legend.art_digest:
            version = str(self.exported.fields.get(LAYERS, ""))
        if not version:
            return None
        if self.source.level:  # The next export writes another picture under that name.
            art = with_images(
                art, lambda it: held_in_map(it) if it.path.endswith(".ldtk.png") else it
            )
        left = {each.id for layer in art.object_layers for each in layer.objects}
        left.update(key for each in all_properties(art) for key in references_in(each).values())
        return replace(
            self.source.linked(art),
            overlay=not self.legend.has_own_layers,
            ids={key: part for key, part in ids.items() if key in left},
            version=version,
        )


def _as_we_spell(each: MapObject, known: Mapping[str, EntityType], *, is_old: bool) -> MapObject:
    """Undo what LDtk's styles do to choices and, in a project of release 2.0, to identifiers."""
    name = _spelt(each.type, [*known, ROOM_CLASS]) if is_old else each.type
    row, properties = known.get(name), dict(each.properties)
    fields = _fields_of(row) if row else _ROOM_FIELDS
    if is_old:
        ours = [*fields, *DESTINATION, ROOM_SHAPE, ROOM_TYPE, "name"]
        names = [*ours, *(OWN_PREFIX + it for it in ours)]
        properties = {_spelt(key, names): value for key, value in properties.items()}
        if not each.name and "name" in properties.keys() - fields.keys():
            each = replace(each, name=str(properties.pop("name")))
    for key, value in properties.items():
        if key in fields and isinstance(value, str):
            properties[key] = _spelt(value, fields[key].choices)
    return replace(each, type=name, properties=properties)


@derived
def _fields_of(row: EntityType) -> Mapping[str, TypedField]:
    return {each.name: each for each in (*spare_fields(row), *row.fields)}


def _spelt(word: str, words: Collection[str]) -> str:
    alike = (each for each in words if unstyled(each) == unstyled(word))
    return word if word in words else next(alike, word)


@dataclass(frozen=True)
class ReadExport:
    dungeon: Dungeon
    """The dungeon, which has a floor for each map and no generator."""
    new_ids: Sequence[Mapping[int, int]]
    """The ids that each map's new objects have got."""


def read_export(
    maps: Sequence[OwnMap],
    warnings: list[Text],
    fresh_id: int = 1,
    more_types: Sequence[EntityType] = (),
) -> ReadExport:
    """Read an export. New objects get ids from `fresh_id`, and may be of `more_types`."""
    tables = max((each.legend for each in maps), key=lambda legend: len(legend.art))
    rows = (*(row for each in maps for row in each.legend.types), *more_types)
    types = tuple({row.name: type_named(rows, row.name) or row for row in rows}.values())
    terrains = {row.name: row for each in maps for row in each.legend.terrains}
    blank = Dungeon(
        (),
        str(maps[0].map.properties.get("title", "")),
        tuple(terrains.values()),
        types,
        art=tables.art,
        tileset=tables.tileset,
        story=str(maps[0].map.properties.get("story", "")),
    )
    found = [list(each.objects(blank.all_types)) for each in maps]
    objects = (each for placed in found for each in placed)
    blank = replace(blank, types=with_classes(types, objects, maps[0].source.types))
    fresh_id = max(fresh_id, *(each.legend.fresh_id for each in maps))
    new_ids, next_id = _new_ids(maps, found, fresh_id)
    # A reference to what is on no map is kept as it is.
    anywhere = ChainMap[int, int](*map(dict, new_ids), _Below(fresh_id))
    floors = []
    for own, placed, new in zip(maps, found, new_ids, strict=True):
        kept = {e.object.id: new.get(e.object.id, e.object.id) for e in placed}
        art = dict.fromkeys((each.object.id for each in placed_objects(own.map)), 0)
        floors.append(_floor(blank, own, placed, kept, anywhere.new_child(art | kept)))
        warnings += own.added.warnings()
    return ReadExport(replace(blank, floors=tuple(floors), next_id=next_id), new_ids)


def blank_floor(floor_id: int) -> Floor:
    return Floor(floor_id, parameters=Options(generator=NO_GENERATOR))


class _Below(dict[int, int]):
    """Gives each id below a limit for itself."""

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def __contains__(self, key: object) -> bool:
        return isinstance(key, int) and key < self._limit

    def __missing__(self, key: int) -> int:
        return key


def _new_ids(
    maps: Sequence[OwnMap], found: Sequence[Sequence[Placed]], fresh: int
) -> tuple[list[dict[int, int]], int]:
    """Give ids to the objects that were added to each map, and say which is the next."""
    by_map, taken = [], set[int]()
    fresh = max([fresh, *(each.legend.floor_id + 1 for each in maps)])
    for own, placed in zip(maps, found, strict=True):
        keys = [each.object.id for each in placed]
        new = [key for key in keys if key in taken or not own.was_exported(key)]
        taken.update(set(keys).difference(new))
        by_map.append({**own.ids, **given_ids((key for key in new if key not in own.ids), fresh)})
        fresh = max([fresh - 1, *by_map[-1].values()]) + 1
    return by_map, fresh


def _floor(
    tables: Dungeon,
    own: OwnMap,
    found: Sequence[Placed],
    here: Mapping[int, int],
    ids: Mapping[int, int],
) -> Floor:
    legend, names = own.legend, [each.name for each in tables.terrains]
    table = np.array([names.index(each.name) for each in legend.terrains], np.uint8)
    tiles = table[own.terrain.tiles]
    parts: list[Room | Thing] = []
    for placed in found:
        if placed.object.type != ROOM_CLASS:
            parts.append(_thing(tables, own, placed, ids))
        elif room := room_of(placed, ids, tables.types, tiles):
            parts.append(room)
    ground = np.full_like(tiles, NOTHING)
    if legend.has_own_layers:
        # Where the ground differs from the tiles, ours are drawn over the layers.
        drawn = [each.gids != 0 for each in own.map.tile_layers if layer_role(each) in STACK]
        other = np.where(tiles == ROCK, np.uint8(ROOM), np.uint8(ROCK))
        ground = np.where(np.any(drawn, axis=0), other, tiles)
    floor = replace(
        blank_floor(legend.floor_id),
        name=own.name,
        parameters=Options(generator=NO_GENERATOR, width=tiles.shape[1], height=tiles.shape[0]),
        theme=legend.theme,
        ground=rows_of(ground),
        edits=Parts.of(sorted(_unmarked(parts, legend), key=lambda part: part.id)),
        layers=own.layers(here),
        side_view=legend.side_view,
        doubts=legend.doubts,
        origin=legend.origin,
    )
    return floor.painted(rows_of(np.where(tiles == floor.carved, np.uint8(NOTHING), tiles)))


def _thing(tables: Dungeon, own: OwnMap, placed: Placed, ids: Mapping[int, int]) -> Thing:
    thing = thing_of(placed, ids, tables.types, ours=True)
    was = own.exported.entities.get(thing.id, {}) if own.exported else {}
    # A thing of one cell may have a larger object, if it was made of someone's.
    if was.get(SIZE) == [1, 1] and not layer_role(placed.layer):
        cell = placed.cell_as(tables.role_of(thing))
        if was.get(PLACE) == list(cell):
            return thing.covering(Rect(*cell, 1, 1), tables.type_of(thing))
    return thing


def _unmarked(parts: Sequence[Room | Thing], legend: Legend) -> Iterator[Room | Thing]:
    """Take off the marks that were written only for games to find, also from copies."""
    implied = {
        end: {it.type for it in parts if it.id in ids and getattr(it, end, False)}
        for end, ids in legend.implied.items()
        if end in ENDS
    }
    for part in parts:
        is_copy = part.id >= legend.fresh_id
        marks: dict[str, Any] = {
            end: False
            for end, types in implied.items()
            if (part.type in types if is_copy else part.id in legend.implied[end])
        }
        yield replace(part, **marks) if marks and isinstance(part, Thing) else part
