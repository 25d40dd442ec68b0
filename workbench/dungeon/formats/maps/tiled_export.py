"""A dungeon's floors as maps that a game can load as they are, and that can come back."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workbench.art.autotile import NO_TILE, pick_frame
from workbench.art.rules import TileRules
from workbench.core import ExportRequest, Output, Progress, Text
from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.analysis.walk_model import world_of
from workbench.dungeon.drawing import tiling
from workbench.dungeon.drawing.tiling import (
    Size,
    repainted,
    terrain_subject,
    tile_layers,
    type_subject,
)
from workbench.dungeon.formats.export_options import chosen_floors
from workbench.dungeon.formats.file_properties import seen_beside
from workbench.dungeon.formats.maps.added_layers import AddedLayers
from workbench.dungeon.formats.maps.corner_tiles import CornerTiles
from workbench.dungeon.formats.maps.files import (
    LDTK,
    files_of_deleted_floors,
    floor_file,
    with_old_floors_named,
)
from workbench.dungeon.formats.maps.ldtk_sheets import LinkedSheets
from workbench.dungeon.formats.maps.legend import (
    COLLISION,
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
from workbench.dungeon.formats.maps.snapshots import snapshot_of
from workbench.dungeon.formats.maps.terrain_reading import TileMeanings, tiles_written
from workbench.dungeon.formats.maps.tilesets import (
    LONGEST_SIDE,
    OwnTilesets,
    built_in_tilesets,
    plain_slot,
    terrain_tilesets,
    without_collision,
)
from workbench.dungeon.formats.plain import rooms_on_the_map
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import ROCK
from workbench.dungeon.themes.dressing import ASSIGNED_LAYERS
from workbench.dungeon.themes.maps import ABOVE, cell_of_themes, dressed_map
from workbench.io.images import Rgba, image_size
from workbench.io.maps.ldtk.places import Place
from workbench.io.maps.marks import LEGEND, OUR_TILESET, layer_role, marked, with_z_index
from workbench.io.maps.merge.definitions import checksums, definitions_of
from workbench.io.maps.merge.details import map_details, recorded
from workbench.io.maps.merge.painting import TileNames, art_digest, columns_of, picture_name
from workbench.io.maps.merge.round_trip import ExportBase
from workbench.io.maps.merge.snapshots import Snapshot
from workbench.io.maps.merge.tileset_edits import TilesetEdits, Unedited, keyed, packed
from workbench.io.maps.starters import Bundle
from workbench.io.maps.tiled.arranging import (
    after_tilesets,
    finite,
    styled_like,
    with_distinct_layers,
    with_picture_files,
)
from workbench.io.maps.tiled.blocking import terms_of
from workbench.io.maps.tiled.geometry import tile_anchor
from workbench.io.maps.tiled.pictures import used_images
from workbench.io.maps.tiled.records import (
    GID_BITS,
    FileValue,
    Gids,
    MapLayer,
    MapObject,
    ObjectLayer,
    ObjectValue,
    PropertyValue,
    TiledImage,
    TiledMap,
    TiledProperties,
    TiledTileset,
    TileLayer,
    flipped,
    in_sequence,
)
from workbench.io.maps.tiled.writer import export_map
from workbench.io.maps.wall_objects import with_walls_marked

GidSubjects = Mapping[int, tuple[str, ...]]


class BuiltInArt(NamedTuple):
    draw_tiles: Callable[[Size], Rgba]
    """Gives the built-in tiles at this size, as `[slot, y, x]`."""
    side: int
    """The side of a tile, unless the designer's tiles or a floor's own layers set it."""


class AsLevel(NamedTuple):
    """How a map is written to LDtk."""

    name: str
    place: Place
    settings: Mapping[str, int]
    """The checksum of each of the user's settings in its project."""
    project_details: str


def write_tiled(dungeon: Dungeon, request: ExportRequest, art: BuiltInArt) -> Output:
    floors = chosen_floors(dungeon, request.options.floor)
    output = MapExport(dungeon, floors, request.target, art).as_tiled(request.progress)
    output = replace(output, obsolete=tuple(files_of_deleted_floors(dungeon, request.target)))
    return with_old_floors_named(output, request.target)


def _oversized(tiled: TiledMap) -> Iterator[Text]:
    for each in used_images(tiled):
        if max(each.width, each.height) > LONGEST_SIDE:
            yield Text(
                "Your picture {name} is over {side} pixels a side, which some engines shrink",
                name=Path(each.path).name,
                side=LONGEST_SIDE,
            )


class MapExport:
    """Makes a map of each of these floors. A portable one needs no file that is not written.

    With `sheets`, each layer of a theme has the tiles of only one picture.
    """

    def __init__(
        self,
        dungeon: Dungeon,
        floors: Sequence[int],
        target: Path,
        art: BuiltInArt,
        *,
        is_portable: bool = False,
        sheets: LinkedSheets | None = None,
    ) -> None:
        self.dungeon, self.target, self._is_portable = dungeon, target.absolute(), is_portable
        files = {index: floor_file(target, index + 1) for index in floors}
        files |= dict.fromkeys(floors if target.suffix.lower() == LDTK else floors[:1], target.name)
        self.files = files
        """The name of the file that each floor is written to."""
        self._replaced: list[Text] = []
        """A warning for each property of someone's map that one of ours has replaced."""
        self._bundle = Bundle()
        self.definitions = definitions_of(seen_beside(dungeon, self.target).lineage)
        self._edits = TilesetEdits(self.target.parent)
        self._unedited: dict[int, list[Unedited | None]] = {}
        """Each tileset of each map that is made, or None where it is only referred to."""
        self._own = OwnTilesets(dungeon, self._stored, target.name)
        links = {index: link for index in files if (link := dungeon.floors[index].layers)}
        self._kept = {index: link.read() for index, link in links.items()}
        cell = cell_of_themes(dungeon, files) or self._own.cell or (art.side, art.side)
        self.cell = next((tiled.tile_size for tiled in self._kept.values()), cell)
        self._dressed = {
            at: (sheets.split(found[0]), found[1]) if sheets else found
            for at in files
            if (found := dressed_map(dungeon, at, self.cell))
        }
        self._objects = ObjectWriter(dungeon, self.cell, files)
        self.built_in = art.draw_tiles(self.cell)
        self._built_in = in_sequence(built_in_tilesets(dungeon, self.built_in, self._stored))
        self._tilesets = in_sequence([*self._built_in, *self._own.tilesets])
        firsts = [each.first_gid for each in self._tilesets[len(self._built_in) :]]
        self._gids = {
            frame: flipped(firsts[k] + number, frame.flips)
            for frame, (k, number) in self._own.places.items()
        }
        self._corners = CornerTiles(dungeon, floors, self._own.rules)
        cut = self._corners.tilesets(self._tilesets, self._gids, self.cell, self._stored)
        self._tilesets = in_sequence([*self._tilesets, *cut])
        self._first_corner = self._tilesets[-len(cut)].first_gid

    @property
    def warnings(self) -> tuple[Text, ...]:
        return (*self._objects.properties.warnings, *self._replaced)

    @cached_property
    def snapshots(self) -> dict[int, Snapshot]:
        """A snapshot of each floor that is written, by its id."""
        written = seen_beside(self.dungeon, self.target)
        return {written.floors[index].id: snapshot_of(written, index) for index in self.files}

    def as_tiled(self, progress: Progress) -> Output:
        """Write the first floor's map, with the others and the pictures beside it."""
        outputs, companions, warnings = {}, dict[str, bytes](), list[Text]()
        for done, (index, name) in enumerate(self.files.items()):
            progress.report(done / len(self.files))
            tiled, subjects = self.map_of(index)
            tiled = self.with_legend(index, with_z_index(tiled, THINGS), subjects)
            tiled = self._with_our_properties(index, tiled, self._pointers(index))
            outputs[name] = export_map(tiled, self.target, companions)
            warnings += (*outputs[name].warnings, *_oversized(tiled))
        main = outputs.pop(self.target.name)
        companions |= {name: each.data for name, each in outputs.items()}
        return Output(main.data, tuple(dict.fromkeys([*self.warnings, *warnings])), companions)

    def map_of(self, index: int) -> tuple[TiledMap, GidSubjects]:
        """Make a floor's map, with no legend yet. Also says what its tiles stand for."""
        floor = self.dungeon.floors[index]
        tilesets, layers = list(self._tilesets), self.tile_layers(self.dungeon, index)
        for gids in layers.values() if index in self._dressed else ():
            gids[self._dressed[index][1]] = 0
        subjects = self._subjects(floor, layers)
        self._spare_the_bridges(index, layers, tilesets)
        ours: dict[str, MapLayer] = {
            name: TileLayer(name, gids, locked=name in (UNDER, SHADOWS))
            for name, gids in layers.items()
            if gids.any() or (name in (GROUND, SHADOWS) and self.draws_all_of(index))
        }
        tilesets, dressing = self._dressing(index, tilesets)
        subjects = {**_assigned_subjects(self.dungeon, floor, dressing.values()), **subjects}
        ours |= {role: each for role, each in dressing.items() if ABOVE not in each.properties}
        if subjects or not self.draws_all_of(index):
            first = tilesets[-1].first_gid + max(tilesets[-1].count, 1)
            tilesets += in_sequence(self._terrain_tilesets, first)
            gids, is_locked = floor.unobstructed + np.uint32(first), self.draws_all_of(index)
            ours[TERRAIN] = TileLayer(TERRAIN, gids, visible=False, locked=is_locked)
        ours[COLLISION] = self._collision(index)
        tilesets = [it if it.states_its_grid else replace(it, path="") for it in tilesets]
        tiled = self._with_added_layers(index, tilesets)
        placed = {each.id for layer in tiled.object_layers for each in layer.objects}
        things = [thing for thing in floor.things_in(floor.bounds) if thing.id not in placed]
        rooms = [self._objects.room(room, floor) for room in rooms_on_the_map(floor)]
        ours[ROOMS] = ObjectLayer(ROOMS, rooms, visible=False)
        ours[THINGS] = ObjectLayer(THINGS, [self._thing(each, index, tiled) for each in things])
        tiled = replace(tiled, layers=_in_their_places(ours | dressing, tiled))
        tiled = with_distinct_layers(tiled, lambda it: layer_role(it) == it.name != "")
        tiled = self._with_tileset_edits(index, tiled)
        tiled = self._bundle.holding(tiled) if self._is_portable else tiled
        return with_picture_files(tiled, self.target.name), subjects

    def with_legend(
        self, index: int, tiled: TiledMap, subjects: GidSubjects, level: AsLevel | None = None
    ) -> TiledMap:
        """Give a finished map the properties by which it comes back."""
        dungeon, floor = self.dungeon, self.dungeon.floors[index]
        names, by_picture = TileNames(tiled, {}), dict[str, dict[int, tuple[str, ...]]]()
        for gid, shown in subjects.items():
            picture, number = names.of(gid)
            by_picture.setdefault(picture, {})[number] = shown
        base = ExportBase.of(dungeon.lineage, self.snapshots[floor.id])
        details = map_details(tiled, names, floor.parts, in_ldtk=level is not None)
        base = replace(base, details=recorded(details))
        needed = {name for name, _ in map(names.of, subjects)}
        needed |= {picture_name(each) for each in tiled.tilesets if OUR_TILESET in each.properties}
        objects = (each for layer in tiled.object_layers for each in layer.objects)
        kept = self._kept.get(index)
        legend = replace(
            self._legend(index),
            layers=tuple(
                dict.fromkeys(filter(None, (*map(layer_role, tiled.flat_layers), TERRAIN)))
            ),
            subjects=by_picture,
            base=base if level is None else base.with_maps(self.snapshots),
            tiles=tiles_written(tiled, names, self.dressed_names(index)),
            columns=columns_of(tiled),
            tilesets=tuple(
                Path(each.path).name
                for each in tiled.tilesets
                if each.path and names.of(each.first_gid)[0] in needed
            ),
            art_tilesets=tuple(
                picture_name(each) for each in (kept.tilesets if kept and level is None else ())
            ),
            art_objects={
                each.id: name
                for each in objects
                if each.id not in floor.parts and (name := tiled.class_of(each))
            },
            level=level and level.name,
        )
        art = AddedLayers(
            tiled, legend, TileMeanings(tiled, legend), np.zeros(floor.tiles.shape, bool)
        )
        digest = art_digest(art.as_map(), names, floor.parts, self.target, in_place=level is None)
        legend = replace(legend, art_digest=digest)
        if level is None:
            legend = self._with_tilesets_recorded(legend, index, tiled)
        else:
            legend = replace(
                legend,
                place=level.place,
                definitions=level.settings,
                project_details=level.project_details,
            )
        properties = {
            "title": dungeon.title,
            "floor_name": floor.name,
            "seed": str(floor.parameters.seed),  # Tiled's integers stop at 2³¹.
            LEGEND: legend.as_text(self.target.parent),
        }
        if dungeon.story:
            properties["story"] = dungeon.story
        return self._with_our_properties(index, tiled, properties)

    def _with_our_properties(self, index: int, tiled: TiledMap, ours: TiledProperties) -> TiledMap:
        """Set a map's properties. Games find ours by their names, so those cannot give way."""
        theirs = self._kept[index].properties if index in self._kept else {}
        self._replaced += (
            Text("The map's property {name} is replaced by ours of that name", name=name)
            for name, value in ours.items()
            if LEGEND not in theirs and theirs.get(name) not in (None, "", value)
        )
        return replace(tiled, properties={**tiled.properties, **ours})

    def _with_tileset_edits(self, index: int, tiled: TiledMap) -> TiledMap:
        suffix, tilesets = self.target.suffix.lower(), []
        self._unedited[index] = []
        for each in tiled.tilesets:
            is_linked = Path(each.path).name != each.path and suffix == ".tmx"
            is_written = each.count and suffix != LDTK and not is_linked
            self._unedited[index].append(self._edits.unedited(each) if is_written else None)
            tilesets.append(self._edits.applied(each, self.definitions) if is_written else each)
        return replace(tiled, tilesets=tilesets)

    def _with_tilesets_recorded(self, legend: Legend, index: int, tiled: TiledMap) -> Legend:
        pairs = zip(keyed(tiled.tilesets), self._unedited[index], strict=True)
        unedited = {key: each for (key, _), each in pairs if each}
        edits = {
            name: edit
            for name, edit in self.definitions.items()
            if any(each.concerns(name) for each in unedited.values())
        }
        return replace(legend, unedited_tilesets=packed(unedited), definitions=checksums(edits))

    def _dressing(
        self, index: int, tilesets: list[TiledTileset]
    ) -> tuple[list[TiledTileset], dict[str, MapLayer]]:
        """Add the tilesets of a floor's themes to these, and give their layers by role."""
        if index not in self._dressed:
            return tilesets, {}
        tiled = after_tilesets(self._dressed[index][0], tilesets)
        return list(tiled.tilesets), dict(zip(self.dressed_names(index), tiled.layers, strict=True))

    def dressed_names(self, index: int) -> dict[str, str]:
        """The names of the layers that a floor's themes fill, by their roles."""
        layers = self._dressed[index][0].layers if index in self._dressed else ()
        return {layer_role(each): each.name for each in layers}

    @cached_property
    def _terrain_tilesets(self) -> list[TiledTileset]:
        return terrain_tilesets(self.dungeon, self.cell, self._stored)

    def _collision(self, index: int) -> TileLayer:
        """A hidden layer with a plain tile wherever a player with no item cannot go."""
        dungeon, tiles = self.dungeon, self.dungeon.floors[index].tiles
        needs_an_item = dungeon.passable(index) & ~dungeon.walkable(index)
        blocked = (world_of(dungeon).maps[index].costs == 0) | needs_an_item
        rows = enumerate(dungeon.terrains)
        gids = np.array([plain_slot(ROCK if it.walkable else k) + 1 for k, it in rows], np.uint32)
        return TileLayer(COLLISION, gids[tiles] * blocked, visible=False, locked=True)

    def draws_all_of(self, index: int) -> bool:
        """Whether every cell of a floor shows our tiles, or assigned ones."""
        is_covered = index in self._dressed and self._dressed[index][1].any()
        return not (is_covered or _has_own_layers(self.dungeon.floors[index]))

    def gid_of_type(self, row: EntityType) -> int:
        frame = pick_frame(self._own.rules, type_subject(row.name))
        return self._gids[frame] if frame else tiling.type_slots(self.dungeon)[row.name][0] + 1

    def _stored(self, word: str, png: bytes) -> TiledImage:
        """The whole name of the map is in the picture's, so that it is not taken for other art."""
        name = ".".join(filter(None, (self.target.name, word, "png")))
        return TiledImage(name, *image_size(png), data=png)

    def tile_layers(self, dungeon: Dungeon, index: int) -> dict[str, Gids]:
        """Draw a floor's terrain, by layer. The dungeon has the tables of the exported one."""
        floor, rules = dungeon.floors[index], self._own.rules
        under, own_ground, built_in, corners = tile_layers(dungeon, index, floor.bounds, rules)
        own = np.array([*(self._gids[frame] for frame in rules.frames), 0], np.uint32)
        slots = ((layer - NO_TILE).astype(np.uint32) for layer in built_in)
        layers = {UNDER: own[under], **dict(zip((*STACK, SHADOWS), slots, strict=True))}
        layers[GROUND] += own[own_ground]
        if corners is not None:  # The edges are on the layer that people paint.
            edges = self._corners.gids(floor.unobstructed, corners, self._first_corner)
            np.copyto(layers[UNDER], layers[GROUND], where=(edges != 0) & (layers[GROUND] != 0))
            np.copyto(layers[GROUND], edges, where=edges != 0)
        if _has_own_layers(floor):
            return {name: gids * repainted(floor) for name, gids in layers.items()}
        return layers

    def _subjects(self, floor: Floor, layers: Mapping[str, Gids]) -> GidSubjects:
        """What the designer's tiles stand for, and any of ours that does not say so itself."""
        found: dict[int, list[str]] = {}
        for rule in self._own.rules.by_subject.values():
            for frame in dict.fromkeys(tile.frame for tile in rule.tiles):
                found.setdefault(self._gids[frame] & GID_BITS, []).append(rule.subject)
        top = np.zeros(floor.tiles.shape, np.int64)
        for name in STACK:
            np.copyto(top, layers[name] & GID_BITS, where=layers[name] != 0)
        tiled = TiledMap((1, 1), self.cell, self._tilesets, ())
        for pair in np.unique((top << 8 | floor.unobstructed)[top != 0]).tolist():
            gid, name = pair >> 8, self.dungeon.terrains[pair & 255].name
            says = tiled.tile_of(gid).properties.get("terrain")
            if says != name and terrain_subject(name) not in found.get(gid, ()):
                found.setdefault(gid, [terrain_subject(str(says))]).append(terrain_subject(name))
        return {gid: tuple(dict.fromkeys(shown)) for gid, shown in found.items()}

    def _spare_the_bridges(
        self, index: int, layers: dict[str, Gids], tilesets: list[TiledTileset]
    ) -> None:
        """Where one can walk, no tile may have a collision shape, not even a covered one."""
        solid = [
            each.first_gid + number
            for each in self._built_in
            for number, tile in each.tiles.items()
            if tile.collision
        ]
        covered = {
            name: np.isin(layers[name], solid) & self.dungeon.walkable(index) for name in STACK
        }
        if any(cells.any() for cells in covered.values()):
            tilesets[:] = in_sequence([*tilesets, *map(without_collision, self._built_in)])
            for name, cells in covered.items():
                layers[name][cells] += tilesets[-len(self._built_in)].first_gid - 1

    def _with_added_layers(self, index: int, tilesets: Sequence[TiledTileset]) -> TiledMap:
        floor = self.dungeon.floors[index]
        size = floor.bounds.w, floor.bounds.h
        if floor.layers is None:
            return TiledMap(size, self.cell, tilesets, (), first_free_id=self.dungeon.fresh_id)
        kept = self._kept[index]
        if floor.layers.blocking:
            kept = with_walls_marked(kept, terms_of(floor.layers.blocking, [kept]))
        kept = self._objects.renumbered(kept, floor.layers)

        def written(thing: Thing, own: MapObject) -> MapObject:
            # What it inherits from its tile or its class keeps its type too.
            return self._objects.thing(thing, replace(own, properties=kept.properties_of(own)))

        kept = following(kept, self.dungeon, floor, written)
        kept = replace(finite(kept, size), tile_size=self.cell)
        return after_tilesets(kept, tilesets)

    def _thing(self, thing: Thing, index: int, tiled: TiledMap) -> MapObject:
        """The thing with its picture, which fills its footprint or stands in its one cell."""
        (across, down), (x, y, columns, rows) = self.cell, self.dungeon.rect_of(thing)
        if thing.prop:  # Its picture is in the theme's layers.
            box = MapObject(x * across, y * down, columns * across, rows * down)
            return self._objects.thing(thing, box)
        if frame := pick_frame(self._own.rules, type_subject(thing.type), thing.cell):
            gid, (width, height), lift = self._gids[frame], self._own.sizes[frame], 0
        else:
            gid, (width, height) = tiling.slot_of(self.dungeon, index, thing) + 1, self.cell
            lift = round(tiling.lift_of(self.dungeon, index, thing) * down)
        scale, anchor = min(across / width, down / height), tile_anchor(tiled, gid)
        w, h = width * scale, height * scale
        if self.dungeon.role_of(thing) != roles.LIGHT:  # Only a light comes back from a wall.
            lift = 0
        if (columns, rows) != (1, 1):
            w, h, lift = columns * across, rows * down, 0
        left, top = (x + columns / 2) * across - w / 2, (y + rows) * down - h - lift
        shown = MapObject(left + anchor[0] * w, top + anchor[1] * h, w, h, gid=int(gid))
        return self._objects.thing(thing, shown)

    def _legend(self, index: int) -> Legend:
        """Begin a floor's legend. The art, which may be large, is in the first map alone."""
        dungeon, floor = self.dungeon, self.dungeon.floors[index]
        is_first = index == next(iter(self.files)) and not self._is_portable
        used = {
            *dungeon.tileset.sheet_ids,
            *(row.sprite.sheet for row in dungeon.types if row.sprite),
        }
        return Legend(
            floor.id,
            dungeon.fresh_id,
            (),
            floor.theme,
            _has_own_layers(floor),
            {},
            dungeon.terrains,
            dungeon.types,
            tuple(each for each in dungeon.art if is_first and each.id in used),
            dungeon.tileset if is_first else TileRules(),
            dressed=self.dressed_names(index),
            side_view=floor.side_view,
            doubts=floor.doubts,
            origin=floor.origin,
            implied={
                end: tuple(sorted(ids & floor.parts.keys()))
                for end, ids in self._objects.implied.items()
            },
        )

    def _pointers(self, index: int) -> dict[str, PropertyValue]:
        """The properties by which a game finds a map's start, its goal and the other floors."""
        pointers: dict[str, PropertyValue] = {"floor": index + 1}
        for other, name in self.files.items():
            if other != index:
                pointers[FLOOR_FILE.format(number=other + 1)] = FileValue(name)
        for name, thing in (("start", self.dungeon.start), ("goal", self.dungeon.goal)):
            if thing:
                pointers[f"{name}_floor"] = self.dungeon.floor_of(thing.id) + 1
            if thing and thing.id in self.dungeon.floors[index].parts:
                pointers[name] = ObjectValue(thing.id)
        return pointers


def _assigned_subjects(dungeon: Dungeon, floor: Floor, layers: Iterable[MapLayer]) -> GidSubjects:
    """What a theme's assigned tiles stand for. Learned ones may show anything."""
    found: dict[int, tuple[str, ...]] = {}
    for layer in layers:
        if isinstance(layer, TileLayer) and layer.name == ASSIGNED_LAYERS[-1].name:
            pairs = (layer.gids & GID_BITS).astype(np.int64) << 8 | floor.unobstructed
            for gid, terrain in (
                divmod(it, 256) for it in np.unique(pairs[layer.gids != 0]).tolist()
            ):
                found[gid] = (*found.get(gid, ()), terrain_subject(dungeon.terrains[terrain].name))
    return found


def _has_own_layers(floor: Floor) -> bool:
    return floor.layers is not None and not floor.layers.overlay


def _in_their_places(ours: Mapping[str, MapLayer], added: TiledMap) -> list[MapLayer]:
    """Put each of our layers where it was when the map came back, or else after the one before."""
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
        # A layer that came back from LDtk has lost the properties that we gave it.
        return styled_like(
            layer, replace(place, properties={**layer.properties, **place.properties})
        )

    layers, order = list(added.with_layers(filled).layers), list(ours)
    for name, layer in waiting.items():
        later = (
            k for k, each in enumerate(layers) if layer_role(each) in order[order.index(name) :]
        )
        layers.insert(next(later, len(layers)), layer)
    return layers
