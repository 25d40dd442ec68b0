"""What is wrong with a dungeon, and where."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from workbench.core import Fix, Problem, Severity, Text, counted
from workbench.dungeon import edits, model
from workbench.dungeon.checks.reach import Zones, on_the_floor
from workbench.dungeon.edits import rooms
from workbench.dungeon.generators.furnishing import hiding_place
from workbench.dungeon.model import Dungeon, Thing
from workbench.dungeon.recent import recent
from workbench.grid.cells import Cell, cells_of

_MOST_AREAS = 50
_MOST_CELLS = 2000
"""Of an area. A larger one is pointed at by a sample."""
_EVERY_KEY = range(model.LAST_LOCK + 1)


@recent
def problems(dungeon: Dungeon) -> tuple[Problem, ...]:
    found = [*_missing_ends(dungeon)]
    stairs = dungeon.first(model.STAIRS)
    if stairs and dungeon.is_floor(stairs.cell):
        zones = Zones(dungeon)
        found += _chest_out_of_reach(dungeon, zones, stairs.cell)
        found += _cut_off_areas(dungeon, zones, stairs.cell)
        found += _bad_locks(dungeon, zones, stairs.cell)
    return (*found, *_misplaced(dungeon))


def _about(things: list[Thing], code: str, text: Text, **details: object) -> Problem:
    cells, ids = tuple(each.cell for each in things), tuple(each.id for each in things)
    return Problem(code, text, cells=cells, ids=ids, **details)  # type: ignore[arg-type]


def _missing_ends(dungeon: Dungeon) -> Iterator[Problem]:
    if not dungeon.first(model.STAIRS):
        yield Problem("no-stairs", Text("There are no stairs to start from"))
    if not dungeon.first(model.CHEST):
        yield Problem("no-chest", Text("There is no chest to reach"))


def _misplaced(dungeon: Dungeon) -> Iterator[Problem]:
    floor, bounds = dungeon.tiles.data, dungeon.bounds
    taken: dict[Cell, Thing] = {}
    for thing in dungeon.things:
        x, y = thing.cell
        if not bounds.holds(thing.cell):
            code, text = "off-the-map", Text("Off the map: {thing}", thing=thing.title)
        elif not floor[y, x]:
            code, text = "in-rock", Text("Inside rock: {thing}", thing=thing.title)
        elif (other := taken.setdefault(thing.cell, thing)) is not thing:
            code = "same-tile"
            text = Text("On one tile: {thing} and {other}", thing=thing.title, other=other.title)
        else:
            continue
        fix = Fix(Text("Move It to Free Floor"), partial(edits.move_to_floor, thing_id=thing.id))
        if thing.type in model.DOORS:
            fix = Fix(Text("Remove It"), partial(edits.change, remove=[thing]))
        yield _about([thing], code, text, fix=fix)
    for room in dungeon.edits.rooms:
        if room.rect.clipped(bounds) != room.rect:
            back = partial(rooms.reshape_room, room_id=room.id, rect=room.rect)
            yield Problem(
                "off-the-map",
                Text("Off the map: {thing}", thing=room.title),
                cells=(room.rect[:2],),
                ids=(room.id,),
                fix=Fix(Text("Move It onto the Map"), back),
            )
    codes = dungeon.paint.codes
    if beyond := int(np.count_nonzero(codes) - np.count_nonzero(codes[bounds.slices])):
        text = counted(
            beyond,
            "{count} painted tile is off the map; it returns if the map grows",
            "{count} painted tiles are off the map; they return if the map grows",
        )
        fix = Fix(Text("Remove Them"), edits.trim_paint)
        yield Problem("off-the-map", text, Severity.WARNING, fix=fix)


def _chest_out_of_reach(dungeon: Dungeon, zones: Zones, start: Cell) -> Iterator[Problem]:
    chest = dungeon.first(model.CHEST)
    if chest and zones.at(chest.cell) not in {0, *zones.explore(start)}:
        joined = zones.at(chest.cell) in zones.explore(start, held=_EVERY_KEY)
        fix = None if joined else _connecting(chest.cell, start)
        yield _about([chest], "chest-unreachable", Text("The chest cannot be reached"), fix=fix)


def _cut_off_areas(dungeon: Dungeon, zones: Zones, start: Cell) -> Iterator[Problem]:
    labels = zones.labels
    stranded = np.ones(labels.max() + 1, bool)
    stranded[[0, *zones.explore(start, held=_EVERY_KEY)]] = False
    if not stranded.any():
        return
    cells = cells_of(stranded[labels])
    zone_of = labels[cells[:, 1], cells[:, 0]]
    for _ in range(_MOST_AREAS):
        x, y = cells[0].tolist()
        inside = np.isin(zone_of, list(zones.explore((x, y), held=_EVERY_KEY)))
        area, cells, zone_of = cells[inside], cells[~inside], zone_of[~inside]
        text = counted(
            len(area),
            "An area of {count} tile cannot be reached",
            "An area of {count} tiles cannot be reached",
        )
        if len(area) > _MOST_CELLS:
            area = area[np.linspace(0, len(area) - 1, _MOST_CELLS + 1).astype(int)]
        pointed = tuple(map(tuple, area.tolist()))
        yield Problem("unreachable", text, cells=pointed, fix=_connecting((x, y), start))
        if not cells.size:
            return
    text = Text("Tiles in further areas that cannot be reached: {count}", count=len(cells))
    yield Problem("unreachable", text, cells=(tuple(cells[0].tolist()),))


def _connecting(area: Cell, start: Cell) -> Fix:
    return Fix(Text("Connect It"), partial(rooms.connect, area=area, to=start))


def _bad_locks(dungeon: Dungeon, zones: Zones, start: Cell) -> Iterator[Problem]:
    doors, keys = defaultdict[int, list[Thing]](list), defaultdict[int, list[Thing]](list)
    for door in zones.doors:
        doors[door.lock].append(door)
    for key in on_the_floor(dungeon, model.KEY):
        keys[key.lock].append(key)
    reached, joined = zones.explore(start), zones.explore(start, held=_EVERY_KEY)
    for lock in sorted(doors):
        spots = {zones.at(key.cell) for key in keys[lock]}
        if not spots:
            yield _about(doors[lock], "no-key", Text("Lock {number} has no key", number=lock))
        elif spots.isdisjoint(reached) and not spots.isdisjoint(joined):
            if spots.isdisjoint(zones.explore(start, lock, _EVERY_KEY)):
                code = "key-behind-lock"
                text = Text("Key {number} is behind its own lock", number=lock)
            else:
                code = "key-unreachable"
                text = Text("Key {number} is behind a lock that cannot be opened", number=lock)
            fix = Fix(Text("Move the Key Out"), partial(_move_key_out, key=keys[lock][0]))
            yield _about([*keys[lock], *doors[lock]], code, text, fix=fix)
        if idle := zones.walked_around(start, lock):
            text = Text("Lock {number} can be walked around", number=lock)
            yield _about(idle, "lock-bypassed", text, severity=Severity.WARNING)
    for lock in sorted(keys.keys() - doors.keys()):
        text = Text("Key {number} opens no door", number=lock)
        yield _about(keys[lock], "no-lock", text, severity=Severity.WARNING)


def _move_key_out(dungeon: Dungeon, key: Thing) -> Dungeon:
    stairs = dungeon.first(model.STAIRS)
    if stairs is None:
        return dungeon
    allowed = Zones(dungeon).reachable(stairs.cell) & edits.vacant_floor(dungeon)
    cell = hiding_place([room.rect for room in dungeon.rooms], allowed, key.cell)
    return dungeon if cell is None else edits.move_thing(dungeon, key.id, cell)
