"""Problems of things and rooms that do not fit where they are."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from workbench.core import Fix, Problem, Severity, Text, counted
from workbench.core.derived import derived
from workbench.dungeon import edits
from workbench.dungeon.analysis.zones import landing, standing
from workbench.dungeon.edits import rooms, terrain, things
from workbench.dungeon.entities import BUILT_IN_TYPES, DOORS, LINKS, PIT, STAIRS, Thing
from workbench.dungeon.floor import Floor
from workbench.dungeon.model import Dungeon
from workbench.dungeon.terrain import NOTHING, Terrains, tiles_of
from workbench.grid.cells import Cell, Mask, Rect, beside, cut_out
from workbench.grid.flood import regions


def about(culprits: list[Thing], code: str, text: Text, fix: Fix | None = None) -> Problem:
    """The things are on one floor."""
    cells, ids = tuple(each.cell for each in culprits), tuple(each.id for each in culprits)
    return Problem(code, text, cells=cells, ids=ids, fix=fix)


def warning(problem: Problem) -> Problem:
    return replace(problem, severity=Severity.WARNING)


@derived
def misplaced(floor: Floor, terrains: Terrains, index: int) -> tuple[Problem, ...]:
    alone = Dungeon((floor,), terrains=terrains)
    return (*_things(alone, index), *_stray_doors(alone), *_off_the_map(floor, index))


def broken_links(dungeon: Dungeon, index: int) -> Iterator[Problem]:
    for link in standing(dungeon.floors[index], *LINKS):
        is_an_entrance = link.type == STAIRS and not link.leads_to
        if is_an_entrance or link is dungeon.start or landing(dungeon, link):
            continue
        removal = Fix(Text("Remove It"), partial(edits.remove, ids=[link.id]))
        end = dungeon.destination(link)
        if end is None:
            text = Text("Leads nowhere: {thing}", thing=link.title)
            yield warning(about([link], "link-to-nowhere", text, removal))
        elif dungeon.is_passable(index, link.cell):
            text = Text("There is nowhere to stand at the other end: {thing}", thing=link.title)
            yield about([link], "link-blocked", text, removal if link.type == PIT else None)


def _things(alone: Dungeon, index: int) -> Iterator[Problem]:
    floor = alone.floors[0]
    passable, bounds = alone.passable(0).data, floor.bounds
    taken: dict[Cell, Thing] = {}
    for thing in floor.things:
        x, y = thing.cell
        if floor.layers and thing.type not in BUILT_IN_TYPES:
            continue  # Another program's objects stand on walls and on each other by design.
        if not bounds.holds(thing.cell):
            code, text = "off-the-map", Text("Off the map: {thing}", thing=thing.title)
        elif not passable[y, x]:
            under = alone.terrain_at(0, thing.cell)
            code, text = "in-rock", Text("Inside rock: {thing}", thing=thing.title)
            if not under.is_wall:
                text = Text(
                    "Out of reach on {terrain}: {thing}", terrain=under.title, thing=thing.title
                )
        elif (other := taken.setdefault(thing.cell, thing)) is not thing:
            code = "same-tile"
            text = Text("On one tile: {thing} and {other}", thing=thing.title, other=other.title)
        else:
            continue
        move = partial(things.move_to_floor, thing_id=thing.id, floor=index)
        fix = Fix(Text("Move It to Free Floor"), move)
        if thing.type in DOORS:
            fix = Fix(Text("Remove It"), partial(edits.remove, ids=[thing.id]))
        yield about([thing], code, text, fix)


def _stray_doors(alone: Dungeon) -> Iterator[Problem]:
    """Doors, alone or side by side, must part the floor round them in two."""
    floor, passable = alone.floors[0], alone.passable(0)
    doors = {door.cell: door for door in standing(floor, *DOORS) if passable[door.cell[::-1]]}
    around, inner, seen = np.pad(passable, 1).data, floor.bounds.grown(-1), set[Cell]()
    for first in doors:
        north, east, south, west = (around[y + 1, x + 1] for x, y in beside(first))
        if first in seen or north == south != east == west:
            continue
        seen.add(first)
        for cell in (group := [first]):
            fresh = [other for other in beside(cell) if other in doors and other not in seen]
            seen.update(fresh)
            group += fresh
        # A door in the edge of the map is the way in from outside.
        if all(map(inner.holds, group)) and _sides(passable, group) < 2:
            leaves = [doors[cell] for cell in group]
            text = Text("Leads into rock: {thing}", thing=leaves[0].title)
            if (north and south) or (east and west):
                text = Text(
                    "Stands in the open, and shuts nothing off: {thing}", thing=leaves[0].title
                )
            fix = Fix(Text("Remove It"), partial(edits.remove, ids=[door.id for door in leaves]))
            yield warning(about(leaves, "stray-door", text, fix))


def _sides(passable: Mask, doors: list[Cell]) -> int:
    columns, rows = zip(*doors, strict=True)
    near = Rect.spanning((min(columns), min(rows)), (max(columns), max(rows))).grown(1)
    floor = cut_out(passable, near)
    for x, y in doors:
        floor[y - near.y, x - near.x] = False
    labels, _ = regions(floor)
    return len({labels[y - near.y, x - near.x] for door in doors for x, y in beside(door)} - {0})


def _off_the_map(floor: Floor, index: int) -> Iterator[Problem]:
    for room in floor.edits.rooms:
        if room.rect.clipped(floor.bounds) != room.rect:
            back = partial(rooms.reshape_room, room_id=room.id, rect=room.rect)
            yield Problem(
                "off-the-map",
                Text("Off the map: {thing}", thing=room.title),
                cells=(room.rect[:2],),
                ids=(room.id,),
                fix=Fix(Text("Move It onto the Map"), back),
            )
    painted = tiles_of(floor.paint) != NOTHING
    if beyond := int(painted.sum() - painted[floor.bounds.slices].sum()):
        text = counted(
            beyond,
            "{count} painted tile is off the map; it returns if the map grows",
            "{count} painted tiles are off the map; they return if the map grows",
        )
        fix = Fix(Text("Remove Them"), partial(terrain.trim_paint, floor=index))
        yield Problem("off-the-map", text, Severity.WARNING, fix=fix)
