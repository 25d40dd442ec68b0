"""Problems of things and rooms that do not fit where they are."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from workbench.core import Fix, Problem, Severity, Text, counted
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.types import DROP, EntityTypes
from workbench.dungeon import edits
from workbench.dungeon.analysis.walk_model import footing, world_of, zones_of
from workbench.dungeon.checks.scope import about, as_habit, is_foreign
from workbench.dungeon.edits import rooms, terrain, things
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.furnishings import LABEL
from workbench.dungeon.model.terrain import NOTHING, Terrains, tiles_of
from workbench.grid.cells import Cell, Mask, beside, cut_out, rect_around
from workbench.grid.flood import regions


def misplaced(dungeon: Dungeon) -> Iterator[Problem]:
    """Yield what is off the map, in rock or in another's place.

    Away from generated floors that is a fault only where it keeps play from starting or ending.
    """
    starts = {start.id: start for start in dungeon.starts}
    goals = {goal.id for goal in dungeon.goals}
    for index, floor in enumerate(dungeon.floors):
        for problem in _on_floor(floor, dungeon.terrains, dungeon.types, index):
            part = dungeon.parts[problem.ids[0]] if problem.ids else None
            severity: Severity | None = problem.severity
            if isinstance(part, Thing) and not floor.is_rolled:
                severity = _weight(dungeon, part, problem, part.id in starts, part.id in goals)
            if severity:
                starts.pop(part.id if part and problem.code != "same-tile" else 0, None)
                yield replace(problem, severity=severity, level=index)
        yield from _left_outside(dungeon, floor)
    standing = {spawn.id for spawn in zones_of(dungeon).starts}
    for start in starts.values():
        if start.id not in standing:
            text = Text("Play cannot start here: {thing}", thing=start.title)
            yield about(dungeon, [start.id], "no-stairs", text)


def as_end(dungeon: Dungeon, goal: Thing) -> Severity:
    """Return how grave it is that a goal is out of reach. A foreign chest may be no goal.

    Beside a goal of another name, what is called `end` may be the end of anything.
    """
    is_meant = goal.goal or dungeon.role_of(goal) == roles.GOAL
    is_ours = not is_foreign(dungeon.floors[dungeon.floor_of(goal.id)])
    if not is_ours and _is_mere_end(goal) and not all(map(_is_mere_end, dungeon.goals)):
        return Severity.NOTE
    return Severity.ERROR if is_meant or is_ours else Severity.WARNING


def _is_mere_end(goal: Thing) -> bool:
    return not goal.goal and "end" in (goal.name.lower(), goal.type.lower())


def broken_links(dungeon: Dungeon) -> Iterator[Problem]:
    """Yield the links that have no other end, or nowhere to stand there."""
    links = world_of(dungeon).links
    ends = {thing.id for thing in (*dungeon.starts, *dungeon.goals)}
    broken = {each.id for each in links} - {each.id for each in links if each.landings} - ends
    for link in (each for each in dungeon.with_role(roles.LINK) if each.id in broken):
        row, floor = dungeon.type_of(link), dungeon.floors[dungeon.floor_of(link.id)]
        if dungeon.destination(link) and (link.leads_to or not is_foreign(floor)):
            text = Text("There is nowhere to stand at the other end: {thing}", thing=link.title)
            fix = _removal([link]) if row.travel == DROP else None
            yield about(dungeon, [link.id], "link-blocked", text, fix)
        elif link.leads_to or not (row.entrance or is_foreign(floor)):
            text = Text("Leads nowhere: {thing}", thing=link.title)
            problem = about(dungeon, [link.id], "link-to-nowhere", text, _removal([link]))
            yield replace(problem, severity=as_habit(floor))


def _weight(
    dungeon: Dungeon, thing: Thing, problem: Problem, is_start: bool, is_goal: bool
) -> Severity | None:
    """Return how grave a thing's problem is on a floor that no generator made, if it is one."""
    role, foreign = dungeon.role_of(thing), is_foreign(dungeon.floors[dungeon.floor_of(thing.id)])
    if problem.code in ("in-rock", "off-the-map"):
        is_reached = bool(footing(dungeon, thing))
        # Other editors' maps have their entrances in the walls. Our stairs stand on the floor.
        is_doorway = role in roles.DOORS or (foreign and role == roles.LINK)
        if is_start and not (is_reached and is_doorway):
            return Severity.ERROR
        if is_reached:
            return None
        if is_goal:
            return as_end(dungeon, thing)
        if role in (roles.KEY, roles.ITEM):
            return Severity.WARNING
        if role in (roles.LINK, roles.TREASURE):
            return Severity.NOTE
    return None if foreign else Severity.NOTE


def _left_outside(dungeon: Dungeon, floor: Floor) -> Iterator[Problem]:
    """Yield the things whose objects lie off another editor's map, until they leave its edge."""
    if not (floor.layers and floor.layers.outside):
        return
    ends = {thing.id for thing in (*dungeon.starts, *dungeon.goals)}
    for object_id in floor.layers.outside:
        thing = floor.parts.get(floor.layers.ids.get(object_id, 0))
        if not isinstance(thing, Thing) or floor.bounds.grown(-1).contains(dungeon.rect_of(thing)):
            continue
        role = dungeon.role_of(thing)
        is_needed = thing.id in ends or role in (roles.KEY, roles.ITEM, roles.LINK)
        if is_needed or role != roles.DECORATION:
            text = Text("Off the map: {thing}", thing=thing.title)
            problem = about(dungeon, [thing.id], "off-the-map", text)
            yield replace(problem, severity=Severity.WARNING if is_needed else Severity.NOTE)


def _removal(culprits: list[Thing]) -> Fix:
    return Fix(Text("Remove It"), partial(edits.remove, ids=[each.id for each in culprits]))


@derived
def _on_floor(
    floor: Floor, terrains: Terrains, types: EntityTypes, index: int
) -> tuple[Problem, ...]:
    alone = Dungeon((floor,), terrains=terrains, types=types)
    return (*_things(alone, index), *_stray_doors(alone), *_off_the_map(floor, index))


def _things(alone: Dungeon, index: int) -> Iterator[Problem]:
    floor = alone.floors[0]
    passable, (_, _, width, height) = alone.passable(0).data, floor.bounds
    large = {name for name, row in alone.all_types.items() if row.footprint != (1, 1)}
    labels = {row.name for row in alone.types if row.look == LABEL}
    taken: dict[Cell, Thing] = {}
    for thing in (each for each in floor.things if not each.prop):
        if thing.type in labels:
            continue
        x, y = thing.cell
        if thing.size or thing.type in large:
            cells = [cell for cell in alone.cells_of(thing) if alone.is_passable(0, cell)]
        else:
            cells = [thing.cell] if x < width and y < height and passable[y, x] else []
        other = thing
        for cell in cells:
            other = taken.setdefault(cell, thing) if other is thing else other
        if cells and other is thing:
            continue
        role = alone.role_of(thing)
        if floor.layers and role == roles.DECORATION and not (thing.start or thing.goal):
            continue  # Another program's objects stand on walls and on each other by design.
        code, text = _misfit(alone, thing, other)
        move = partial(things.move_to_floor, thing_id=thing.id, floor=index)
        fix = _removal([thing]) if role in roles.DOORS else Fix(Text("Move It to Free Floor"), move)
        yield about(alone, [thing.id], code, text, fix)


def _misfit(alone: Dungeon, thing: Thing, other: Thing) -> tuple[str, Text]:
    title, under = thing.title, alone.terrain_at(0, thing.cell)
    if other is not thing:
        return "same-tile", Text("On one tile: {thing} and {other}", thing=title, other=other.title)
    if not alone.floors[0].bounds.holds(thing.cell):
        return "off-the-map", Text("Off the map: {thing}", thing=title)
    if under.is_wall:
        return "in-rock", Text("Inside rock: {thing}", thing=title)
    return "in-rock", Text("Out of reach on {terrain}: {thing}", terrain=under.title, thing=title)


def _stray_doors(alone: Dungeon) -> Iterator[Problem]:
    """Yield the doors that, alone or side by side, do not part the floor round them in two."""
    floor, passable = alone.floors[0], alone.passable(0)
    around, inner, seen = np.pad(passable, 1).data, floor.bounds.grown(-1), set[Cell]()
    # A door in the edge of the map is the way in from outside.
    covered = (
        (cell, door) for door in alone.with_role(*roles.DOORS) for cell in alone.cells_of(door)
    )
    doors = {cell: door for cell, door in covered if inner.holds(cell) and passable[cell[::-1]]}
    for first in doors:
        north, east, south, west = (around[y + 1, x + 1] for x, y in beside(first))
        if first in seen or north == south != east == west:
            continue
        seen.add(first)
        for cell in (group := [first]):
            fresh = [other for other in beside(cell) if other in doors and other not in seen]
            seen.update(fresh)
            group += fresh
        if _sides(passable, group) < 2:
            leaves = list({doors[cell].id: doors[cell] for cell in group}.values())
            text = Text("Leads into rock: {thing}", thing=leaves[0].title)
            if (north and south) or (east and west):
                text = Text(
                    "Stands in the open, and shuts nothing off: {thing}", thing=leaves[0].title
                )
            problem = about(
                alone, [each.id for each in leaves], "stray-door", text, _removal(leaves)
            )
            yield replace(problem, severity=Severity.WARNING)


def _sides(passable: Mask, doors: list[Cell]) -> int:
    near = rect_around(doors).grown(1)
    floor = cut_out(passable, near)
    for x, y in doors:
        floor[y - near.y, x - near.x] = False
    labels, _ = regions(floor)
    return len({labels[y - near.y, x - near.x] for door in doors for x, y in beside(door)} - {0})


def _off_the_map(floor: Floor, index: int) -> Iterator[Problem]:
    for room in floor.edits.rooms:
        if not floor.bounds.contains(room.rect):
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
