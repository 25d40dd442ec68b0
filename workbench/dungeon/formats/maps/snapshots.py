"""Conversions between a floor and its snapshot: all that an export lets people change."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from workbench.core.model import roles
from workbench.core.model.entities import with_properties
from workbench.core.parameters import declared_in
from workbench.dungeon.formats.maps.objects import (
    ROOM_CLASS,
    ROOM_TYPE,
    is_secret_door,
    own_fields,
    shape_rows,
)
from workbench.dungeon.formats.plain import rooms_on_the_map
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.terrain import NOTHING, ROCK, Tiles
from workbench.grid.cells import Rect, cut_out
from workbench.io.maps.merge.snapshots import (
    LAYERS,
    NAME,
    PLACE,
    PROPERTY,
    SIZE,
    TYPE,
    UNKNOWN,
    UNKNOWN_VALUE,
    CellGrid,
    Fields,
    Snapshot,
    in_doubt,
    properties_in,
    property_fields,
)

CELLS = "terrain"
"""The name of a floor's grid."""
WORDS = ("title", "story")
"""The dungeon's fields that each floor repeats. A floor's own are `NAME`, `SIZE` and `LAYERS`."""
HAND_TILES, AS_DRESSED = "tiles", "the theme's tiles"
"""A second grid, of a dressed floor, and the name in it of each cell that was not repainted."""
_PROP = "prop"


def snapshot_of(dungeon: Dungeon, index: int) -> Snapshot:
    """Take a snapshot of a floor. What lies off the map is never written, and is left out."""
    floor, link = dungeon.floors[index], dungeon.floors[index].layers
    entities = {room.id: _of_room(dungeon, floor, room) for room in rooms_on_the_map(floor)}
    entities |= {it.id: _of_thing(dungeon, floor, it) for it in floor.things_in(floor.bounds)}
    version = link and (link.version or f"{zlib.crc32(link.layers.encode(errors='replace')):x}")
    fields = {
        NAME: floor.name,
        **{name: getattr(dungeon, name) for name in WORDS},
        SIZE: list(floor.bounds[2:]),
        LAYERS: version,
    }
    terrain = CellGrid(floor.unobstructed, tuple(each.name for each in dungeon.terrains))
    dressing = {HAND_TILES: CellGrid(terrain.cells * 0, (AS_DRESSED,))} if floor.own_themes else {}
    return Snapshot({CELLS: terrain, **dressing}, entities, {k: v for k, v in fields.items() if v})


def with_moved_things(dungeon: Dungeon, ours: Snapshot, exported: Iterable[int]) -> Snapshot:
    """Add to a floor's snapshot those of its exported things that are now on another floor.

    The place of each ends with that floor's title, so that moving it there as well is a conflict.
    """
    moved = {}
    for key in exported:
        if key not in ours.entities and isinstance(thing := dungeon.parts.get(key), Thing):
            index = dungeon.floor_of(key)
            fields = _of_thing(dungeon, dungeon.floors[index], thing)
            moved[key] = {**fields, PLACE: [*thing.cell, str(dungeon.floor_title(index))]}
    return replace(ours, entities={**ours.entities, **moved}) if moved else ours


def _of_room(dungeon: Dungeon, floor: Floor, room: Room) -> Fields:
    """Describe a room. Its shape is part of its size, so that the two change together."""
    rect = room.rect.clipped(floor.bounds)
    size: list[object] = list(rect[2:])
    if room.rows:
        mask = cut_out(room.mask, rect.moved(-room.rect.x, -room.rect.y))
        if not mask.all():
            size.append(" ".join(shape_rows(mask)))
    fields = {TYPE: ROOM_CLASS, PLACE: list(rect[:2]), SIZE: size}
    return fields | _values(dungeon, room) | ({ROOM_TYPE: room.type} if room.type else {})


def _of_thing(dungeon: Dungeon, floor: Floor, thing: Thing) -> Fields:
    rect = dungeon.rect_of(thing).clipped(floor.bounds)
    fields = {TYPE: thing.type, PLACE: list(rect[:2]), SIZE: list(rect[2:])}
    fields |= _values(dungeon, thing) | ({_PROP: [thing.prop, *thing.solid]} if thing.prop else {})
    if thing.secret and is_secret_door(dungeon.type_of(thing)):
        del fields["secret"]  # Such a door is written as secret either way.
    return fields


def _values(dungeon: Dungeon, part: Room | Thing) -> dict[str, Any]:
    """The declared fields that are set, and the user's properties."""
    declared = declared_in(type(part))
    names = (NAME, *own_fields(part, dungeon.type_of(part) if isinstance(part, Thing) else None))
    values = {n: value for n in names if (value := getattr(part, n)) != declared[n].default}
    return values | property_fields(dungeon.properties_of(part))


def part_with(dungeon: Dungeon, part: Room | Thing, was: Fields, now: Fields, tiles: Tiles) -> Any:
    """Change in a part what differs between two sets of its fields. A room takes up `tiles`."""
    changed = {name for name in {*was, *now} if was.get(name) != now.get(name)}
    declared = declared_in(type(part))
    values = {name: now.get(name, declared[name].default) for name in changed & declared.keys()}
    part = replace(part, **values)
    rect = Rect(*now[PLACE][:2], *now[SIZE][:2])
    if isinstance(part, Room):
        part = replace(part, type=now.get(ROOM_TYPE, ""))
        if changed & {PLACE, SIZE}:
            own = cut_out(tiles, rect, ROCK)
            for rows in now[SIZE][2:]:
                own[np.array([list(row) for row in rows.split()]) != "#"] = NOTHING
            part = part.with_tiles(own, rect[:2])
    else:
        prop, *solid = now.get(_PROP, [""])
        part = replace(part, type=now[TYPE], cell=rect[:2], prop=prop, solid=tuple(solid))
        if changed & {TYPE, SIZE}:
            part = part.covering(rect, dungeon.type_of(part))
        part = _fitted(part, dungeon.role_of(part))
    if not any(name.startswith(PROPERTY) for name in changed):
        return part
    kept = {name: v for name, v in part.properties.items() if PROPERTY + name not in changed}
    new = properties_in({name: value for name, value in now.items() if name in changed})
    return with_properties(part, kept | new, dungeon.types)


def _fitted(thing: Thing, role: str) -> Thing:
    """Fit a thing to its role: its type may come from one side, and its lock from the other."""
    thing = thing.in_role(role)
    return replace(thing, lock=thing.lock or 1) if role == roles.KEY else thing


def guessed_base(dungeon: Dungeon, index: int, theirs: Snapshot, fresh_id: int) -> Snapshot:
    """Make the base of a floor's export of release 2.0, which recorded none.

    What is still as it was generated or imported was exported so. Hand work may be older or newer
    than the export, and is in doubt. So is all of a floor that has been rolled since.
    """
    floor, ours = dungeon.floors[index], snapshot_of(dungeon, index)
    doubted = in_doubt(ours, theirs)
    exported = (key for key in doubted.entities if key < fresh_id)
    if floor.base.highest_id >= fresh_id:
        return replace(doubted, entities={key: doubted.entities[key] for key in exported})
    bare = replace(floor, edits=Parts(), claims={}, paint=(), name="")
    made = snapshot_of(replace(dungeon, floors=(bare,), title="", story=""), 0)

    def known(mine: Fields, first: Mapping[str, Any]) -> Fields:
        values = ((name, mine.get(name)) for name in {**mine, **first})
        return {name: v if v == first.get(name) else UNKNOWN_VALUE for name, v in values}

    entities = {
        key: known(ours.entities[key], made.entities.get(key, {}))
        if key in ours.entities
        else doubted.entities[key]
        for key in exported
    }
    cells = np.where(
        (tiles := floor.unobstructed) == bare.unobstructed, tiles.astype(np.int16), UNKNOWN
    )
    fields = {
        **known(ours.fields, made.fields),
        **({LAYERS: UNKNOWN_VALUE} if floor.layers else {}),
    }
    return Snapshot({CELLS: replace(ours.grids[CELLS], cells=cells)}, entities, fields)
