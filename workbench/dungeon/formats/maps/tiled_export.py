"""A dungeon's floors as maps that a game can load as they are, and that can come back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workbench.art.autotile import NO_TILE, pick_frame
from workbench.art.rules import TileRules
from workbench.core import ExportRequest, Output, Text
from workbench.core.model import roles
from workbench.dungeon.drawing import tiling
from workbench.dungeon.drawing.tiling import (
    Size,
    repainted,
    terrain_subject,
    tile_layers,
    type_subject,
)
from workbench.dungeon.formats.maps.legend import (
    FLOOR_FILE,
    GROUND,
    ROOMS,
    SHADOWS,
    STACK,
    TERRAIN,
    THINGS,
    UNDER,
    Legend,
)
from workbench.dungeon.formats.maps.objects import ObjectWriter, following
from workbench.dungeon.formats.maps.tilesets import (
    OwnTilesets,
    built_in_tileset,
    terrain_tileset,
    without_collision,
)
from workbench.dungeon.formats.plain import rooms_on_the_map
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import Floor
from workbench.io.images import image_size
from workbench.io.maps.marks import LEGEND, layer_role, marked
from workbench.io.maps.tiled.arranging import after_tilesets, finite, styled_like
from workbench.io.maps.tiled.geometry import tile_anchor
from workbench.io.maps.tiled.records import (
    MADE_UP_IDS,
    FileValue,
    Gids,
    MapLayer,
    MapObject,
    ObjectLayer,
    ObjectValue,
    PropertyValue,
    TiledImage,
    TiledMap,
    TiledTileset,
    TileLayer,
    in_sequence,
)
from workbench.io.maps.tiled.writer import export_map


class BuiltInArt(NamedTuple):
    draw_sheet: Callable[[Size], bytes]
    """Gives the built-in sheet as a PNG, with tiles of this size."""
    side: int
    """That of a tile, unless the designer's tiles or a floor's own layers set it."""


def write_tiled(
    dungeon: Dungeon, floors: Sequence[int], request: ExportRequest, art: BuiltInArt
) -> Output:
    """Write the first floor's map, with the others and the pictures beside it."""
    target = request.target.absolute()
    files = {index: f"{target.stem}.floor{index + 1}{target.suffix}" for index in floors}
    export, outputs = MapExport(dungeon, files | {floors[0]: target.name}, target, art), {}
    companions: dict[str, bytes] = {}
    for done, (index, name) in enumerate(export.files.items()):
        request.progress.report(done / len(floors))
        tiled = export.map_of(index)
        tiled = replace(tiled, properties={**tiled.properties, **export.pointers(index)})
        outputs[name] = export_map(tiled, target, companions)
    warnings = (*export.warnings, *(text for each in outputs.values() for text in each.warnings))
    main = outputs.pop(target.name)
    companions |= {name: each.data for name, each in outputs.items()}
    return Output(main.data, tuple(dict.fromkeys(warnings)), companions)


class MapExport:
    """Makes a map of each floor. `files` names, by floor, the file that it will be written to."""

    def __init__(
        self, dungeon: Dungeon, files: Mapping[int, str], target: Path, art: BuiltInArt
    ) -> None:
        self.dungeon, self.files, self.target = dungeon, files, target
        self._own = OwnTilesets(dungeon, self._stored)
        links = {index: link for index in files if (link := dungeon.floors[index].layers)}
        self._kept = {index: link.read() for index, link in links.items()}
        sizes = (tiled.tile_size for tiled in self._kept.values())
        self.cell = next(sizes, self._own.cell or (art.side, art.side))
        self._objects = ObjectWriter(dungeon, self.cell, files)
        picture = self._stored("", art.draw_sheet(self.cell))
        built_in = built_in_tileset(dungeon, picture, self.cell)
        self._tilesets = in_sequence([built_in, *self._own.tilesets])
        firsts = [each.first_gid for each in self._tilesets[1:]]
        self._gids = {
            frame: firsts[k] + number | frame.flips << 29
            for frame, (k, number) in self._own.places.items()
        }

    @property
    def warnings(self) -> tuple[Text, ...]:
        return self._objects.properties.warnings

    def map_of(self, index: int) -> TiledMap:
        floor = self.dungeon.floors[index]
        tilesets, layers = list(self._tilesets), self._tile_layers(index)
        subjects = self._subjects(floor, layers)
        self._spare_the_bridges(index, layers, tilesets)
        ours: dict[str, MapLayer] = {
            name: TileLayer(name, gids, locked=name in (UNDER, SHADOWS))
            for name, gids in layers.items()
            if gids.any() or (name in (GROUND, SHADOWS) and not _has_own_layers(floor))
        }
        if subjects or _has_own_layers(floor):
            terrains = terrain_tileset(self.dungeon, self.cell, self._stored)
            tilesets = in_sequence([*tilesets, terrains])
            gids = floor.tiles + np.uint32(tilesets[-1].first_gid)
            ours[TERRAIN] = TileLayer(
                TERRAIN, gids, visible=False, locked=not _has_own_layers(floor)
            )
        named = enumerate(self.dungeon.terrains)
        subjects[TERRAIN] = {number: (terrain_subject(each.name),) for number, each in named}
        tiled = self._with_added_layers(index, tilesets)
        placed = {each.id for layer in tiled.object_layers for each in layer.objects}
        things = [thing for thing in floor.things_in(floor.bounds) if thing.id not in placed]
        rooms = [self._objects.room(room, floor) for room in rooms_on_the_map(floor)]
        ours[ROOMS] = ObjectLayer(ROOMS, rooms, visible=False)
        ours[THINGS] = ObjectLayer(THINGS, [self._thing(each, index, tiled) for each in things])
        legend = self._legend(index, tuple(dict.fromkeys([*ours, TERRAIN])), subjects)
        return replace(
            tiled,
            layers=_in_their_places(ours, tiled),
            properties={**tiled.properties, **self._properties(index, legend)},
            first_free_id=max(legend.fresh_id, tiled.first_free_id),
        )

    def _stored(self, word: str, png: bytes) -> TiledImage:
        """The whole name of the map is in the picture's, so that it is not taken for other art."""
        name = ".".join(filter(None, (self.target.name, word, "png")))
        return TiledImage(name, *image_size(png), data=png)

    def _tile_layers(self, index: int) -> dict[str, Gids]:
        floor, rules = self.dungeon.floors[index], self._own.rules
        under, own_ground, built_in = tile_layers(self.dungeon, index, floor.bounds, rules)
        own = np.array([*(self._gids[frame] for frame in rules.frames), 0], np.uint32)
        slots = ((layer - NO_TILE).astype(np.uint32) for layer in built_in)
        layers = {UNDER: own[under], **dict(zip((*STACK, SHADOWS), slots, strict=True))}
        layers[GROUND] += own[own_ground]
        if _has_own_layers(floor):
            return {name: gids * repainted(floor) for name, gids in layers.items()}
        return layers

    def _subjects(
        self, floor: Floor, layers: Mapping[str, Gids]
    ) -> dict[str, dict[int, tuple[str, ...]]]:
        """What the designer's tiles stand for, and any of ours that does not say so itself."""
        found: dict[int, list[str]] = {}
        for rule in self._own.rules.by_subject.values():
            for frame in dict.fromkeys(tile.frame for tile in rule.tiles):
                found.setdefault(self._gids[frame], []).append(rule.subject)
        top = np.zeros(floor.tiles.shape, np.int64)
        for name in STACK:
            np.copyto(top, layers[name], where=layers[name] != 0)
        tiled = TiledMap((1, 1), self.cell, self._tilesets, ())
        for pair in np.unique((top << 8 | floor.tiles)[top != 0]).tolist():
            gid, name = pair >> 8, self.dungeon.terrains[pair & 255].name
            says = tiled.tile_of(gid).properties.get("terrain")
            if says != name and terrain_subject(name) not in found.get(gid, ()):
                found.setdefault(gid, [terrain_subject(str(says))]).append(terrain_subject(name))
        subjects: dict[str, dict[int, tuple[str, ...]]] = {}
        for gid, shown in found.items():
            if place := tiled.tileset_of(gid):
                subjects.setdefault(place[0].name, {})[place[1]] = tuple(shown)
        return subjects

    def _spare_the_bridges(
        self, index: int, layers: dict[str, Gids], tilesets: list[TiledTileset]
    ) -> None:
        """Where one can walk, no tile may have a collision shape, not even a covered one."""
        solid = [number + 1 for number, tile in tilesets[0].tiles.items() if tile.collision]
        covered = {
            name: np.isin(layers[name], solid) & self.dungeon.walkable(index) for name in STACK
        }
        if any(cells.any() for cells in covered.values()):
            tilesets[:] = in_sequence([*tilesets, without_collision(tilesets[0])])
            for name, cells in covered.items():
                layers[name][cells] += tilesets[-1].first_gid - 1

    def _with_added_layers(self, index: int, tilesets: Sequence[TiledTileset]) -> TiledMap:
        floor = self.dungeon.floors[index]
        size = floor.bounds.w, floor.bounds.h
        if floor.layers is None:
            return TiledMap(size, self.cell, tilesets, ())
        kept, taken = self._kept[index], self.dungeon.parts

        def renumbered(layer: MapLayer) -> MapLayer:
            """Objects that are only art give way to the ids of rooms and things."""
            if not isinstance(layer, ObjectLayer):
                return layer
            objects = [
                each
                if each.id in ids or (each.id not in taken and each.id < MADE_UP_IDS)
                else replace(each, id=0)
                for each in layer.objects
            ]
            return replace(layer, objects=objects)

        ids = floor.layers.ids
        kept = following(kept.with_layers(renumbered), self.dungeon, floor, self._objects.thing)
        return after_tilesets(replace(finite(kept, size), tile_size=self.cell), tilesets)

    def _thing(self, thing: Thing, index: int, tiled: TiledMap) -> MapObject:
        """The thing with its picture, which fills its footprint or stands in its one cell."""
        (across, down), (x, y, columns, rows) = self.cell, self.dungeon.rect_of(thing)
        if frame := pick_frame(self._own.rules, type_subject(thing.type), thing.cell):
            gid, (width, height), lift = self._gids[frame], self._own.sizes[frame], 0
        else:
            gid, (width, height) = tiling.slot_of(self.dungeon, index, thing) + 1, self.cell
            lift = round(tiling.lift_of(self.dungeon, index, thing) * down)
        scale, anchor = min(across / width, down / height), tile_anchor(tiled, gid)
        w, h = width * scale, height * scale
        lift *= self.dungeon.role_of(thing) == roles.LIGHT  # Only a light comes back from a wall.
        if (columns, rows) != (1, 1):
            w, h, lift = columns * across, rows * down, 0
        left, top = (x + columns / 2) * across - w / 2, (y + rows) * down - h - lift
        shown = MapObject(left + anchor[0] * w, top + anchor[1] * h, w, h, gid=int(gid))
        return self._objects.thing(thing, shown)

    def _legend(
        self, index: int, layers: tuple[str, ...], subjects: dict[str, dict[int, tuple[str, ...]]]
    ) -> Legend:
        """The art, which may be large, is in the first map alone."""
        dungeon, floor = self.dungeon, self.dungeon.floors[index]
        is_first = index == next(iter(self.files))
        used = {
            *dungeon.tileset.sheet_ids,
            *(row.sprite.sheet for row in dungeon.types if row.sprite),
        }
        return Legend(
            floor.id,
            dungeon.fresh_id,
            layers,
            floor.theme,
            _has_own_layers(floor),
            subjects,
            dungeon.terrains,
            dungeon.types,
            tuple(each for each in dungeon.art if is_first and each.id in used),
            dungeon.tileset if is_first else TileRules(),
            side_view=floor.side_view,
            doubts=floor.doubts,
            origin=floor.origin,
        )

    def _properties(self, index: int, legend: Legend) -> dict[str, PropertyValue]:
        dungeon, floor = self.dungeon, self.dungeon.floors[index]
        return {
            "title": dungeon.title,
            "floor_name": floor.name,
            "seed": str(floor.parameters.seed),  # Tiled's integers stop at 2³¹.
            LEGEND: legend.as_text(self.target.parent),
        }

    def pointers(self, index: int) -> dict[str, PropertyValue]:
        """The properties by which a game finds a map's start, its goal and the other floors."""
        pointers: dict[str, PropertyValue] = {"floor": index + 1}
        for other, name in self.files.items():
            if other != index:
                pointers[FLOOR_FILE.format(number=other + 1)] = FileValue(name)
        for name, thing in (("start", self.dungeon.start), ("goal", self.dungeon.goal)):
            if thing and thing.id in self.dungeon.floors[index].parts:
                pointers[name] = ObjectValue(thing.id)
        return pointers


def _has_own_layers(floor: Floor) -> bool:
    return floor.layers is not None and not floor.layers.overlay


def _in_their_places(ours: Mapping[str, MapLayer], added: TiledMap) -> list[MapLayer]:
    """Each of our layers goes where it was when the map came back, or else after the one before."""
    waiting = {name: marked(layer, name) for name, layer in ours.items()}

    def filled(place: MapLayer) -> MapLayer | None:
        if not layer_role(place):
            return place
        if (layer := waiting.pop(layer_role(place), None)) is None:
            return None
        if isinstance(layer, ObjectLayer) and isinstance(place, ObjectLayer):
            dx, dy = place.offset
            art = [replace(each, x=each.x + dx, y=each.y + dy) for each in place.objects]
            layer = replace(layer, objects=[*art, *layer.objects])
        return styled_like(layer, place)

    layers, order = list(added.with_layers(filled).layers), list(ours)
    for name, layer in waiting.items():
        later = (
            k for k, each in enumerate(layers) if layer_role(each) in order[order.index(name) :]
        )
        layers.insert(next(later, len(layers)), layer)
    return layers
