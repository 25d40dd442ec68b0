"""Merging a dungeon with its export, and opening an export as a dungeon that can merge again."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, ImportRequest, Text
from workbench.core.model import roles
from workbench.core.model.entities import with_files_of
from workbench.core.model.lineage import Lineage
from workbench.core.model.types import with_types
from workbench.dungeon.edits import change, change_anywhere, written_in_the_plan
from workbench.dungeon.edits.floors import delete_floor
from workbench.dungeon.edits.terrain import add_terrain, set_tiles
from workbench.dungeon.formats.file_properties import relink_properties, seen_beside
from workbench.dungeon.formats.maps.files import FloorMap, with_the_other_floors
from workbench.dungeon.formats.maps.legend import COLLISION, SHADOWS, UNDER
from workbench.dungeon.formats.maps.objects import ROOM_CLASS, ROOM_TYPE
from workbench.dungeon.formats.maps.own_maps import OwnMap, read_export
from workbench.dungeon.formats.maps.snapshots import (
    AS_DRESSED,
    CELLS,
    HAND_TILES,
    WORDS,
    guessed_base,
    part_with,
    snapshot_of,
    with_moved_things,
)
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.terrain import NOTHING, ROCK, Tiles, covering, rows_of
from workbench.dungeon.model.validation import require_valid
from workbench.dungeon.themes.edits import free_tiles
from workbench.dungeon.themes.maps import with_hand_tiles, without_tiles
from workbench.grid.cells import Rect, cells_of, cut_out
from workbench.io import links
from workbench.io.maps.ldtk.details import project_details
from workbench.io.maps.ldtk.settings import level_settings, level_title, read_settings
from workbench.io.maps.marks import layer_role
from workbench.io.maps.merge.definitions import DefinedIn, as_kept, returned_definitions
from workbench.io.maps.merge.details import map_details, not_understood
from workbench.io.maps.merge.painting import TileNames, art_digest
from workbench.io.maps.merge.round_trip import MapFile, Merge, ReturnedMap, opened_as
from workbench.io.maps.merge.snapshots import (
    LAYERS,
    NAME,
    PLACE,
    PROPERTY,
    SIZE,
    TYPE,
    CellGrid,
    Snapshot,
    in_doubt,
)
from workbench.io.maps.merge.tileset_edits import WrittenMap, edits_in
from workbench.io.maps.tiled.arranging import finite
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.maps.tiled.nodes import Node


def open_export(maps: Sequence[FloorMap], warnings: list[Text]) -> Dungeon:
    """Make a dungeon of an export. It shares the identity of the one that was exported."""
    own = [replace(it, legend=it.legend.without_themes()) for it in _own_maps(maps, Lineage(), 1)]
    read = read_export(own, warnings)
    dungeon = _without_loose_links(read.dungeon)
    for end, found in ((roles.START, dungeon.starts), (roles.GOAL, dungeon.goals)):
        # What made a thing the start or the goal may not have been exported.
        meant = (dungeon.parts.get(key) for it in own for key in it.legend.implied.get(end, ()))
        mark: dict[str, Any] = {end: True}
        if not any(getattr(it, end) for it in found):
            missed = [it for it in meant if isinstance(it, Thing) and it not in found]
            dungeon = change_anywhere(dungeon, [replace(it, **mark) for it in missed])
    written = seen_beside(read.dungeon, maps[0].path)
    returned = [
        ReturnedMap(floor.id, Text("Map"), _file_of(each), None, snapshot_of(written, k), ids=ids)
        for k, (floor, each, ids) in enumerate(zip(dungeon.floors, own, read.new_ids, strict=True))
    ]
    defined = {name: it for each in _definitions(own) for name, it in each.found.items()}
    lineage = replace(opened_as(returned), definitions=as_kept(defined, maps[0].path))
    return replace(dungeon, lineage=lineage)


def compare_export(state: Dungeon, request: ImportRequest) -> Merge[Dungeon]:
    """Compare a dungeon with its export, on all the floors that were written with this map."""
    maps = with_the_other_floors(request)
    if not any(each.legend for each in maps):
        raise DocumentError(Text("this map was not exported from a dungeon"))
    # Both sides are compared with their paths as the export holds them, wherever it now lies.
    dungeon = seen_beside(state, request.path)
    indices = {floor.id: index for index, floor in enumerate(dungeon.floors)}
    found = _own_maps(maps, dungeon.lineage, dungeon.fresh_id)
    own = [_as_it_concerns(dungeon, indices.get(each.legend.floor_id), each) for each in found]
    read = read_export(own, request.warnings, dungeon.fresh_id, dungeon.types)
    read = replace(read, dungeon=seen_beside(read.dungeon, request.path))
    exported = {key for each in own if each.exported for key in each.exported.entities}
    returned = []
    for place, (each, ids) in enumerate(zip(own, read.new_ids, strict=True)):
        request.progress.report(place / len(own))
        floor, index = read.dungeon.floors[place], indices.get(each.legend.floor_id)
        theirs = _as_meant(read.dungeon, place, each, exported)
        ours, guess = None if index is None else snapshot_of(dungeon, index), None
        if ours:
            ours = with_moved_things(
                dungeon, ours, {*theirs.entities, *(each.exported or theirs).entities}
            )
            ours, theirs = _with_hand_tiles(dungeon, each, ours, theirs)
        if not (each.exported or each.is_new):
            theirs, guess = _of_release_2(dungeon, index, each, floor, theirs)
        title = read.dungeon.floor_title(place) if index is None else dungeon.floor_title(index)
        lost = _lost_in(each, theirs, with_project=place == 0)
        if index is not None:
            lost += tuple(_erased_props(dungeon, index, each, theirs))
        if place == 0 and _is_reordered(own):
            lost += (Text("the order of the levels"),)
        file = replace(_file_of(each), lost=lost)
        returned.append(
            ReturnedMap(floor.id, title, file, ours, theirs, ids=ids, guessed_base=guess)
        )
    base = replace(own[0].legend.base, snapshot="")
    for key in (base.maps.keys() & indices.keys()) - {each.id for each in returned}:
        file = replace(_file_of(own[0]), base=base, level=str(key))
        ours = snapshot_of(dungeon, indices[key])
        returned.append(ReturnedMap(key, dungeon.floor_title(indices[key]), file, ours, None))
    if any(read.new_ids) and read.dungeon.next_id > dungeon.fresh_id:
        state = replace(state, next_id=read.dungeon.next_id)
    before = {each.id: each.ours for each in returned}
    returned += returned_definitions(dungeon.lineage, _definitions(own), request.path)
    return Merge(state, returned, partial(_applied, state, read.dungeon, own, before))


def _file_of(own: OwnMap) -> MapFile:
    source = own.source
    return MapFile(source.path, source.data, own.legend.base, source.level)


def _is_reordered(maps: Sequence[OwnMap]) -> bool:
    """Whether the levels of an LDtk project are in another order than they were written in."""
    written = list(maps[0].legend.base.maps)
    found = [each.legend.floor_id for each in maps if each.legend.floor_id in written]
    return found != sorted(found, key=written.index)


def _lost_in(own: OwnMap, theirs: Snapshot, *, with_project: bool) -> tuple[Text, ...]:
    """Name the edits of a map, and of its LDtk project, that a dungeon cannot hold."""
    art = (each for layer in own.added.as_map().object_layers for each in layer.objects)
    whole = {each.id for each in art if each.gid or each.width or not each.is_plain}
    details = [
        *map_details(
            own.map, own.meanings.names, theirs.entities, whole, in_ldtk=bool(own.source.level)
        )
    ]
    lost = [*not_understood(details, own.legend.base.details, own.exported, theirs)]
    if own.legend.base.details and not own.source.level:
        gone = set(own.legend.layers).difference(map(layer_role, own.map.flat_layers))
        drawn = (each for each in (UNDER, SHADOWS, COLLISION) if each in gone)
        lost += (Text("the removal of {layer}", layer=each) for each in drawn)
    if not lost and own.redrawn.any():
        x, y = cells_of(own.redrawn)[0].tolist()
        lost.append(Text("the tiles at {x}, {y}, which change no terrain", x=x, y=y))
    if own.source.level and with_project:
        details = [*project_details(Node(own.source.project))]
        lost += not_understood(details, own.legend.project_details, Snapshot(), Snapshot())
        lost += (Text("the definition of {name}", name=it) for it in own.source.additions)
    return tuple(lost)


def _erased_props(dungeon: Dungeon, index: int, own: OwnMap, theirs: Snapshot) -> Iterator[Text]:
    """Name the props that were left in place in LDtk but lost a tile. An export draws it again."""
    for thing in dungeon.floors[index].props if own.erased else ():
        stays = theirs.entities.get(thing.id, {}).get(PLACE) == list(thing.cell)
        area = dungeon.rect_of(thing)
        if stays and any(cut_out(cells, area, False).any() for cells in own.erased.values()):
            yield Text("the tiles at {x}, {y}, which change no terrain", x=area.x, y=area.y)


def _definitions(maps: Sequence[OwnMap]) -> Iterator[DefinedIn]:
    """What has been defined in the files of an export. Release 2.0 marked nothing as its own."""
    first = maps[0]
    if first.source.level and first.legend.tiles:
        found = read_settings(project := Node(first.source.project), is_ours=True)
        for own in maps:
            now = level_settings(project, own.source.level, own.map.tile_size[0])
            title = level_title(own.legend.floor_id)
            is_moved = tuple(now["place"]) != own.legend.place
            if is_moved or now["color"] or title in first.legend.definitions:
                found[title] = now
        yield DefinedIn(_file_of(first), first.legend.definitions, found)
    yield from edits_in(
        WrittenMap(_file_of(it), it.source.map, it.legend.unedited_tilesets, it.legend.definitions)
        for it in maps
        if it.legend.unedited_tilesets
    )


def _own_maps(maps: Sequence[FloorMap], lineage: Lineage, fresh_id: int) -> list[OwnMap]:
    """Pair each map with a legend. A level that was added or copied in LDtk is a new floor."""
    legends = [each.legend for each in maps if each.legend]
    fresh_id = max(fresh_id, *(each.fresh_id for each in legends))
    originals: dict[int, FloorMap] = {}
    for each in sorted(maps, key=lambda each: not each.is_as_written):
        originals.setdefault(each.legend.floor_id if each.legend else 0, each)
    found = []
    for source in maps:
        own = OwnMap(source, source.legend or legends[0])
        if is_new := originals.get(own.legend.floor_id) is not source:
            own = OwnMap(source, own.legend.for_new_level(fresh_id), is_new=True)
        if taken := _file_of(own).taken_in(lineage):
            own = replace(own, ids=taken.ids, legend=replace(own.legend, floor_id=taken.map))
        elif is_new:
            fresh_id += 1
        found.append(own)
    return found


def _as_it_concerns(dungeon: Dungeon, index: int | None, own: OwnMap) -> OwnMap:
    """Have a map read in the light of the floor that it was written from."""
    if index is None:
        return own
    floor = dungeon.floors[index]
    if floor.layers and not (floor.layers.overlay or own.legend.has_own_layers):
        own = replace(own, legend=own.legend.without_themes())  # It was made of this very map.
    if own.legend.base.snapshot:
        return own
    numbers = {each.name: number for number, each in enumerate(own.legend.terrains)}
    table = np.array([numbers.get(each.name, NOTHING) for each in dungeon.terrains], np.uint8)
    return replace(own, likely_terrain=table[floor.unobstructed])


def _with_hand_tiles(
    dungeon: Dungeon, own: OwnMap, ours: Snapshot, theirs: Snapshot
) -> tuple[Snapshot, Snapshot]:
    """Add the tiles that were painted over a theme's. We have those that were taken before."""
    taken = _file_of(own).taken_in(dungeon.lineage)
    base = Snapshot.unpacked(taken.snapshot) if taken and taken.snapshot else own.exported
    if not (own.legend.dressed and base and HAND_TILES in base.grids):
        return ours, theirs
    before, painted = base.grids[HAND_TILES], own.hand_tiles
    words = dict(ours.words)
    for name in (*before.names, *painted.names):
        words[HAND_TILES, name] = "hand-painted art"
    words[HAND_TILES, AS_DRESSED] = "the theme's art"
    return (
        replace(ours, grids={**ours.grids, HAND_TILES: before}, words=words),
        replace(theirs, grids={**theirs.grids, HAND_TILES: painted}),
    )


def _as_meant(read: Dungeon, index: int, own: OwnMap, exported: Collection[int]) -> Snapshot:
    """Take a snapshot of a floor that was read, with the values that its editor cannot keep.

    LDtk refers only to what is in the project. A Tiled that knows no lists saves each as no text.
    An array of LDtk that was given no value is empty.
    """
    theirs = snapshot_of(read, index)
    entities, before = dict(theirs.entities), own.exported.entities if own.exported else {}
    for key, was in before.items():
        if (now := entities.get(key, was)) == was:
            continue
        for emptied in [name for name, value in now.items() if value == "" and name not in was]:
            if items := {name: was[name] for name in was if name.startswith(f"{emptied}.")}:
                now = {name: value for name, value in now.items() if name != emptied} | items
        if own.source.level:
            empty = [name for name, value in now.items() if value == "[]"]
            now = {name: value for name, value in now.items() if name not in empty or name in was}
            now |= {name: "" for name in empty if was.get(name) == ""}
        row = read.all_types.get(read.parts[key].type) if own.source.level else None
        for name in (
            PROPERTY + it.name for it in (row.fields if row else ()) if it.type == "reference"
        ):
            if not now.get(name) and isinstance(was.get(name), int) and was[name] not in exported:
                now = {**now, name: was[name]}
        entities[key] = now
    return Snapshot({CELLS: theirs.grids[CELLS]}, entities, theirs.fields)


def _of_release_2(
    dungeon: Dungeon, index: int | None, own: OwnMap, read: Floor, theirs: Snapshot
) -> tuple[Snapshot, Snapshot]:
    """Give theirs and a base for an export that recorded none. Art that looks like ours is ours."""
    if index is None:
        return theirs, in_doubt(theirs, theirs)

    def looks(link: LinkedMap) -> str:
        tiled = finite(link.read())
        return art_digest(tiled, TileNames(tiled, {}), link.ids, own.source.path, in_place=False)

    mine = dungeon.floors[index].layers
    # An LDtk project got only a flattened copy, which can never be told from an edited one.
    if mine and (own.source.level or (read.layers and looks(mine) == looks(read.layers))):
        version = snapshot_of(dungeon, index).fields[LAYERS]
        theirs = replace(theirs, fields={**theirs.fields, LAYERS: version})
    return theirs, guessed_base(dungeon, index, theirs, own.legend.fresh_id)


def _applied(
    dungeon: Dungeon,
    theirs: Dungeon,
    maps: Sequence[OwnMap],
    before: Mapping[int, Snapshot | None],
    merged: Mapping[int, Snapshot | None],
) -> Dungeon:
    """Make the floors of a dungeon, which were as `before`, as `merged` has them."""
    file = maps[0].source.path.absolute()
    dungeon = seen_beside(dungeon, file)
    for place, read in enumerate(theirs.floors):
        if now := merged.get(read.id):
            if before[read.id] is None:
                empty = replace(read, edits=Parts(), paint=(), layers=None)
                floors = (*dungeon.floors[:place], empty, *dungeon.floors[place:])
                dungeon = replace(
                    dungeon, floors=floors, next_id=max(dungeon.fresh_id, theirs.next_id)
                )
            index = [floor.id for floor in dungeon.floors].index(read.id)
            was = before[read.id] or Snapshot(fields={key: now.fields.get(key) for key in WORDS})
            dungeon = _with_floor(_with_tables(dungeon, theirs, now), index, was, now, read)
            dungeon = _with_their_files(dungeon, was, now, read, maps[place])
            if HAND_TILES in was.grids and now.grids[HAND_TILES] is not was.grids[HAND_TILES]:
                dungeon = _with_tiles_set(dungeon, index, was, now, maps[place])
    for key in (key for key, now in merged.items() if now is None):
        dungeon = delete_floor(dungeon, [floor.id for floor in dungeon.floors].index(key))
    dungeon = _without_loose_links(dungeon)
    require_valid(dungeon)
    return relink_properties(dungeon, partial(links.from_folder, folder=file.parent))


def _with_tables(dungeon: Dungeon, theirs: Dungeon, now: Snapshot) -> Dungeon:
    """Add the terrains and the types that a floor now uses, and that the dungeon lacks."""
    grid, known = now.grids[CELLS], {each.name for each in dungeon.terrains}
    used = {grid.names[each] for each in np.unique(grid.cells).tolist() if each >= 0}
    for terrain in theirs.terrains:
        if terrain.name in used - known:
            dungeon = add_terrain(dungeon, terrain)
    named = {fields.get(name) for fields in now.entities.values() for name in (TYPE, ROOM_TYPE)}
    arriving = (row for row in theirs.types if row.name in named)
    types, art = with_types(dungeon.types, dungeon.art, arriving, theirs.art, dungeon.next_id)
    return dungeon if types == dungeon.types else replace(dungeon, types=types, art=art)


def _with_floor(dungeon: Dungeon, index: int, was: Snapshot, now: Snapshot, read: Floor) -> Dungeon:
    old, grid = dungeon.floors[index], now.grids[CELLS]
    numbers = {each.name: number for number, each in enumerate(dungeon.terrains)}
    table = np.array([*(numbers.get(name, NOTHING) for name in grid.names), NOTHING], np.uint8)
    tiles = table[grid.cells]
    size = np.array(now.fields[SIZE])
    if now.fields[SIZE] == was.fields.get(SIZE):  # It grows for cells that are taken beyond it.
        size = np.maximum(size, tiles.shape[::-1])
    width, height = size.tolist()
    floor = replace(
        old,
        name=now.fields.get(NAME, ""),
        parameters=replace(old.parameters, width=width, height=height),
        layers=old.layers if now.fields.get(LAYERS) == was.fields.get(LAYERS) else read.layers,
    )
    if floor.layers and not floor.layers.overlay and floor.layers is read.layers:
        floor = _on_their_art(floor, read)
    for name in WORDS:
        if now.fields.get(name) != was.fields.get(name):
            dungeon = replace(dungeon, **{name: now.fields.get(name, "")})
    dungeon = dungeon if floor == old else dungeon.with_floor(index, floor)
    return set_tiles(_with_parts(dungeon, index, was, now, tiles), index, tiles)


def _with_parts(
    dungeon: Dungeon, index: int, was: Snapshot, now: Snapshot, tiles: Tiles
) -> Dungeon:
    """Take over the parts that were changed, added or removed. Hand work is pinned."""
    floor, ground = dungeon.floors[index], np.where(tiles == NOTHING, np.uint8(ROCK), tiles)
    gone = [dungeon.parts[key] for key in was.entities.keys() - now.entities.keys()]
    here, elsewhere = list[Room | Thing](), list[Room | Thing]()
    for key, fields in now.entities.items():
        old, held = dungeon.parts.get(key), was.entities.get(key, {})
        if fields is held:
            continue
        blank = Room(key, Rect(0, 0, 1, 1)) if fields[TYPE] == ROOM_CLASS else Thing(key, (0, 0))
        start = (old, held) if held and isinstance(old, type(blank)) else (blank, {})
        part = part_with(dungeon, *start, fields, ground)
        if isinstance(old, Room):
            with suppress(DocumentError):  # The check tells of a name that the plan cannot take.
                dungeon = written_in_the_plan(dungeon, [part])
        stays_away = len(fields[PLACE]) > 2
        (elsewhere if stays_away else here).append(
            replace(part, pinned=part.pinned or floor.is_generated)
        )
        if old and not stays_away and key not in floor.parts:
            gone.append(old)
    return change(change_anywhere(dungeon, elsewhere, gone), index, here)


def _with_their_files(
    dungeon: Dungeon, was: Snapshot, now: Snapshot, read: Floor, own: OwnMap
) -> Dungeon:
    """Take over which properties of the changed parts hold paths."""
    changed = (key for key, fields in now.entities.items() if fields is not was.entities.get(key))
    parts = []
    for key in changed:
        ours, theirs = dungeon.parts[key], read.parts[key]
        if not own.source.level:
            parts.append(with_files_of(ours, theirs))
        elif theirs.files:  # In LDtk, a path may be in a field of text, and it stays a path.
            parts.append(replace(ours, files=tuple(dict.fromkeys((*ours.files, *theirs.files)))))
    return change_anywhere(dungeon, parts)


def _with_tiles_set(
    dungeon: Dungeon, index: int, was: Snapshot, now: Snapshot, own: OwnMap
) -> Dungeon:
    """Set the repainted tiles by hand, where the terrain is what they were meant for."""
    bounds = dungeon.floors[index].bounds

    def names(grid: CellGrid) -> NDArray[np.str_]:
        cells = cut_out(grid.cells.astype(np.int64), bounds, -1)
        return np.array([*grid.names, AS_DRESSED]).take(cells)

    meant = CellGrid(own.terrain.tiles, tuple(each.name for each in own.legend.terrains))
    tiles = names(now.grids[HAND_TILES])
    changed, is_set = tiles != names(was.grids[HAND_TILES]), tiles != AS_DRESSED
    dungeon = free_tiles(dungeon, index, map(tuple, cells_of(changed & ~is_set).tolist()))
    cells = changed & is_set & (names(meant) == names(now.grids[CELLS]))
    if own.source.level:
        erased = {role: cut_out(it, bounds, False) & cells for role, it in own.erased.items()}
        return without_tiles(dungeon, index, erased)
    return with_hand_tiles(dungeon, index, own.dressing, cells)


def _on_their_art(floor: Floor, read: Floor) -> Floor:
    """Let their layers show where they stand for the terrain, and not be drawn over by ours."""
    ground = covering(floor.ground, *floor.bounds[2:])
    shown = cut_out(read.bare_ground, floor.bounds, NOTHING)
    np.copyto(ground[floor.bounds.slices], shown, where=shown != NOTHING)
    return replace(floor, ground=rows_of(ground))


def _without_loose_links(dungeon: Dungeon) -> Dungeon:
    loose = [
        replace(link, leads_to=0)
        for link in dungeon.with_role(roles.LINK)
        if link.leads_to and not isinstance(dungeon.parts.get(link.leads_to), Thing)
    ]
    return change_anywhere(dungeon, loose)
