"""What stays when a floor is generated again, and what no generator may dig."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from workbench.core.model import roles
from workbench.core.model.entities import references_of
from workbench.dungeon.generators.secret_wings import Wing
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import (
    Corridor,
    Part,
    Room,
    Thing,
)
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.furnishings import is_label
from workbench.dungeon.model.parameters import Options
from workbench.dungeon.model.terrain import NOTHING, ROCK, covering, rows_of, tiles_of
from workbench.grid.cells import Cell, Mask, Path, bounds_of, cut_out, mark, widened

Sealed = list[tuple[Room, list[Path]]]
_FIXTURES = (*roles.DOORS, roles.LINK, roles.LIGHT)
_ESSENTIAL = (roles.LINK, roles.KEY, roles.ITEM, roles.TREASURE, roles.START, roles.GOAL)


def has_hand_work(floor: Floor) -> bool:
    return bool(floor.claims or floor.edits != Parts() or floor.paint)


def is_essential(dungeon: Dungeon, thing: Thing) -> bool:
    """Whether the dungeon cannot be finished as meant with this thing in rock."""
    return dungeon.role_of(thing) in _ESSENTIAL or thing.start or thing.goal


def pinned_parts(dungeon: Dungeon, index: int) -> Parts:
    """Collect what is pinned, in a pinned room, or between two of them."""
    floor = dungeon.floors[index]
    rooms = tuple(room for room in floor.rooms if room.pinned)
    held = {thing.id for room in rooms for thing in _own_contents(dungeon, index, room)}

    def in_a_pinned_room(cell: Cell) -> bool:
        return bool(rooms) and (room := floor.room_at(cell)) is not None and room.pinned

    corridors = tuple(
        each
        for each in floor.corridors
        if each.pinned or (in_a_pinned_room(each.path[0]) and in_a_pinned_room(each.path[-1]))
    )
    things = tuple(thing for thing in floor.things if thing.pinned or thing.id in held)
    return Parts(rooms, corridors, things)


def _own_contents(dungeon: Dungeon, index: int, room: Room) -> list[Thing]:
    """List a room's things, but not the generated fixtures that a drawn one happens to cover."""
    floor, contents = dungeon.floors[index], dungeon.contents(index, room)
    if room.id in floor.claims:
        return contents
    return [
        each
        for each in contents
        if each in floor.edits.things or dungeon.role_of(each) not in _FIXTURES
    ]


def footings(dungeon: Dungeon, floor: int, kept: Parts) -> list[Cell]:
    """List the cells that a roll must leave as floor: under what stays, and beside its doors."""
    cells: list[Cell] = []
    for thing in (each for each in kept.things if not is_label(dungeon, each)):
        own = dungeon.cells_of(thing)
        if dungeon.role_of(thing) in roles.DOORS:
            own += dungeon.cells_beside(thing)
        cells += (cell for cell in own if dungeon.terrain_at(floor, cell).walkable)
    return cells


def tied_things(dungeon: Dungeon, staying: Iterable[Part]) -> set[int]:
    """The ids of the things that must stay with these: what they refer to, and links to them."""
    parts = list(staying)
    ids = {part.id for part in parts}
    tied = {target for part in parts for target in references_of(part, dungeon.types).values()}
    links = dungeon.with_role(roles.LINK)
    tied.update(link.leads_to for link in links if link.id in ids)
    ids |= tied
    return (tied | {link.id for link in links if link.leads_to in ids}) - {0}


def what_stays(floor: Floor, options: Options, kept: Parts, tied: Collection[int]) -> Floor:
    """The floor with `kept` as its edits, and with no base but the things that are `tied`."""
    staying = {part.id for part in kept}
    extra = [thing for thing in floor.things if thing.id in tied and thing.id not in staying]
    leaving = {part.id for part in floor.edits} - staying
    claims = {part.id: part.fingerprint for part in floor.base if part.id in staying}
    claims |= {key: was for key, was in floor.claims.items() if key not in leaving}
    paint, shift = floor.paint, options.seed - floor.parameters.seed
    areas = [
        replace(
            area, parameters=replace(area.parameters, seed=(area.parameters.seed + shift) % 2**32)
        )
        for area in floor.areas
    ]
    if (options.seed, options.generator) != (floor.parameters.seed, floor.parameters.generator):
        # On another map, a deletion or a rock that hid something would hit something else.
        claims = {
            key: was if key in staying else _kept_for_its_map(was, floor.parameters, options)
            for key, was in claims.items()
            if key in staying or was.startswith(("room ", "corridor "))
        }
        paint = _without_loose_rock(floor, kept)
    return replace(
        floor,
        parameters=options,
        areas=tuple(areas),
        splits=(),
        loops_fitted=0,
        awaits_layout=False,
        ground=(),
        base=Parts(things=tuple(extra)),
        edits=kept,
        claims=claims,
        paint=paint,
    )


def _kept_for_its_map(fingerprint: str, old: Options, new: Options) -> str:
    """Mark a deleted part with the map that it was on, so that it matches nothing on another."""
    leaving, arriving = (f" on {each.generator} {each.seed}" for each in (old, new))
    return fingerprint.removesuffix(arriving) if " on " in fingerprint else fingerprint + leaving


def walls_of(floor: Floor, rooms: Iterable[Room], thickness: int = 1) -> Mask:
    """The cells of these rooms and their walls."""
    walls = np.zeros((floor.bounds.h, floor.bounds.w), bool)
    for room in rooms:
        mark(walls, *room.walled(thickness))
    return walls


def sealed_rooms(dungeon: Dungeon, floor: int, wings: Sequence[Wing] = ()) -> Sealed:
    """List the wings, and the pinned rooms that are entered by doors alone, with their ways out."""
    level, secret = dungeon.floors[floor], {way.id for wing in wings for way in wing.ways_in}
    sealed = [
        (each.shape, list(_exits(dungeon, floor, each.shape, each.ways_in))) for each in wings
    ]
    for room in level.edits.rooms:
        if not any(wing.shape.holds(room.middle) for wing in wings):
            doors = (thing for thing in dungeon.contents(floor, room) if thing.id not in secret)
            if exits := list(_exits(dungeon, floor, room, doors)):
                sealed.append((room, exits))
    return sealed


def with_wings(dungeon: Dungeon, kept: Parts, wings: Sequence[Wing], ids: Iterator[int]) -> Parts:
    """Add the wings' secret ways and passages, and drop the generated doors that they wall up."""
    if not wings:
        return kept

    def is_walled_up(thing: Thing) -> bool:
        in_a_wall = any(wing.shape.way_out(thing.cell) for wing in wings)
        return in_a_wall and not thing.pinned and dungeon.role_of(thing) in roles.DOORS

    things = {thing.id: thing for thing in kept.things if not is_walled_up(thing)}
    things |= {way.id: way for wing in wings for way in wing.ways_in}
    dug = {corridor.path for corridor in kept.corridors}
    paths = (path for wing in wings for path in wing.passages if path not in dug)
    corridors = (*kept.corridors, *(Corridor(next(ids), path) for path in paths))
    return Parts(kept.rooms, corridors, tuple(things[key] for key in sorted(things)))


def untouchable(floor: Floor, sealed: Sealed) -> Mask:
    """Where nothing may be dug: sealed rooms with their walls, painted rock and the border."""
    mask: Mask = cut_out(tiles_of(floor.paint), floor.bounds, NOTHING) == ROCK
    mask[[0, -1]] = mask[:, [0, -1]] = True
    return mask | walls_of(floor, (room for room, _ in sealed))


def _exits(dungeon: Dungeon, floor: int, room: Room, things: Iterable[Thing]) -> Iterator[Path]:
    doors = (thing for thing in things if dungeon.role_of(thing) in roles.DOORS)
    for cell in (cell for door in doors for cell in dungeon.cells_of(door)):
        if step := room.way_out(cell):
            (x, y), (dx, dy), (wall, (left, top)) = cell, step, room.walled()
            inner = (x - dx, y - dy)
            while bounds_of(wall).holds((x - left, y - top)) and wall[y - top, x - left]:
                x, y = x + dx, y + dy
            if dungeon.floors[floor].bounds.grown(-1).holds((x, y)):
                yield inner, (x, y)


def _without_loose_rock(floor: Floor, kept: Parts) -> tuple[str, ...]:
    """Return the paint, with rock only where it lies in what is kept or walls other paint."""
    if not floor.paint:
        return ()
    paint = covering(floor.paint, 0, 0)
    carved = Floor(parameters=floor.parameters, edits=kept).carved
    meant = widened((paint != ROCK) & (paint != NOTHING))
    meant |= widened(cut_out(carved, bounds_of(paint)) != ROCK)
    paint[(paint == ROCK) & ~meant] = NOTHING
    return rows_of(paint)
