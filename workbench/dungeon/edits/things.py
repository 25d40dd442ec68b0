"""Placing, moving, turning and linking things."""

from dataclasses import replace
from itertools import product

from workbench.core import DocumentError, Text
from workbench.core.model import roles
from workbench.core.model.types import CLIMB, DROP, JUMP, EntityType
from workbench.dungeon.analysis.doorways import doorways, has_door_near
from workbench.dungeon.edits import (
    add,
    change,
    change_anywhere,
    remove,
    revise,
    revise_parts,
)
from workbench.dungeon.edits.corridors import connect
from workbench.dungeon.edits.fitting import Fitter
from workbench.dungeon.edits.rooms import on_the_map, turned_in_place
from workbench.dungeon.edits.terrain import paint
from workbench.dungeon.generators.furnishing import vacant_floor
from workbench.dungeon.generators.furniture import corners_for, doors_across, types_for
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.furnishings import with_furnishings
from workbench.dungeon.model.terrain import CORRIDOR, ROCK
from workbench.grid.cells import Cell, Cells, Mask, Rect, beside, cut_out
from workbench.grid.paths import nearest_in
from workbench.grid.turning import Turn


def place(dungeon: Dungeon, floor: int, thing_type: str, cell: Cell) -> Dungeon:
    """Put a thing in place of what stood there, with the lock or item that is likely meant."""
    dungeon = with_furnishings(dungeon, [thing_type])
    row, old = dungeon.all_types[thing_type], dungeon.thing_at(floor, cell)
    if not dungeon.floors[floor].bounds.holds(cell) or (old and old.type == thing_type):
        return dungeon
    rect = rect_for(dungeon, floor, row, cell)
    covered = [thing.id for thing in dungeon.things_over(floor, rect)]
    if old and dungeon.role_of(old) in roles.DOORS and row.role in roles.DOORS:
        # A door that changes its type still fills its doorway.
        rect = dungeon.rect_of(old) if rect[2:] == (1, 1) else rect
        door = replace(old, type=thing_type, lock=0).covering(rect, row)
        return revise_parts(remove(dungeon, set(covered) - {old.id}), [door])
    cleared = remove(dungeon, covered)
    thing = Thing(0, cell, type=thing_type).covering(rect, row)
    return add(cleared, floor, Fitter(cleared).fitted(floor, thing))


def rect_for(dungeon: Dungeon, floor: int, row: EntityType, cell: Cell) -> Rect:
    """Say where a thing that is put on a cell will lie. That is its top left, if it fits so.

    A wide door slides and turns to reach from wall to wall.
    """
    if row.role in roles.DOORS and row.footprint != (1, 1):
        passable, (x, y) = dungeon.passable(floor), cell
        for w, h in (row.footprint, row.footprint[::-1]):
            for dx, dy in product(range(w), range(h)):
                rect = Rect(x - dx, y - dy, w, h)
                around = cut_out(passable, rect.grown(1))
                posts = around[1:-1, [0, -1]] if w >= h else around[[0, -1], 1:-1]
                if around[1:-1, 1:-1].all() and not posts.any():
                    return rect
    return on_the_map(Rect(*cell, *row.footprint), dungeon.floors[floor].bounds)


def place_and_link(
    dungeon: Dungeon, floor: int, thing_type: str, cell: Cell, upwards: bool = False
) -> Dungeon:
    """Place a thing, and give a link its other end.

    Stairs and ladders lead to the same cell a floor down, or else up. A portal pairs with one that
    is waiting. The first stairs of all lead nowhere: play starts there.
    """
    placed = place(dungeon, floor, thing_type, cell)
    row = placed.all_types[thing_type]
    new = placed.parts.get(dungeon.fresh_id)
    if new is None or row.role != roles.LINK or new is placed.start:
        return placed
    if row.travel == JUMP:
        portals = placed.of_type(thing_type)
        waiting = [each for each in portals if not each.leads_to and each is not new]
        return link(placed, new.id, waiting[-1].id) if waiting else placed
    sides = (floor - 1, floor + 1) if upwards else (floor + 1, floor - 1)
    other = next((index for index in sides if 0 <= index < len(placed.floors)), None)
    if other is None or row.travel != CLIMB:
        return placed
    placed, foot = _with_a_landing(placed, other, cell, row)
    return link(add(placed, other, Thing(0, foot, type=thing_type)), new.id, placed.fresh_id)


def link(dungeon: Dungeon, source_id: int, target_id: int, both_ways: bool = True) -> Dungeon:
    """Have a link lead to another thing, on any floor. The way leads back too, if it can."""
    ends = (dungeon.parts.get(each) for each in (source_id, target_id))
    source, target = (dungeon.type_of(end) if isinstance(end, Thing) else None for end in ends)
    if source is None or source.role != roles.LINK:
        raise DocumentError(Text("the thing with the id {id} is no link", id=source_id))
    dungeon = revise(dungeon, source_id, leads_to=target_id)
    returns = target and target.role == roles.LINK and DROP not in (source.travel, target.travel)
    return revise(dungeon, target_id, leads_to=source_id) if both_ways and returns else dungeon


def move_thing(dungeon: Dungeon, thing_id: int, cell: Cell) -> Dungeon:
    """Move a thing. It stays where it is if it would cover another, or leave the map."""
    thing, floor = dungeon.thing(thing_id), dungeon.floor_of(thing_id)
    old = dungeon.rect_of(thing)
    rect = Rect(*cell, old.w, old.h)
    touched = dungeon.things_over(floor, old)
    is_taken = any(each not in touched for each in dungeon.things_over(floor, rect))
    if is_taken or not dungeon.floors[floor].bounds.contains(rect):
        return dungeon
    return revise(dungeon, thing_id, cell=cell)


def resize_thing(dungeon: Dungeon, thing_id: int, size: Cell) -> Dungeon:
    thing, floor = dungeon.thing(thing_id), dungeon.floor_of(thing_id)
    return _laid(dungeon, floor, thing, Rect(*thing.cell, *size))


def turn_thing(dungeon: Dungeon, thing_id: int, turn: Turn) -> Dungeon:
    """Turn a thing about its middle."""
    thing, floor = dungeon.thing(thing_id), dungeon.floor_of(thing_id)
    return _laid(dungeon, floor, thing, turned_in_place(dungeon.rect_of(thing), turn))


def move_to_floor(dungeon: Dungeon, thing_id: int, floor: int, cell: Cell | None = None) -> Dungeon:
    """Move a thing to the free floor there that is nearest to `cell`, or to where it is now."""
    thing = dungeon.parts.get(thing_id)
    if not isinstance(thing, Thing):
        return dungeon
    level, size = dungeon.floors[floor], dungeon.rect_of(thing)[2:]
    vacant = corners_for(size, vacant_floor(dungeon, floor))
    if (in_rooms := vacant & (level.room_map >= 0)).any() and floor != dungeon.floor_of(thing_id):
        vacant = in_rooms
    spot = _free_spot(vacant, cell or thing.cell)
    if floor != dungeon.floor_of(thing_id):
        dungeon = change_anywhere(dungeon, remove=[thing])
    return change(dungeon, floor, [replace(thing, cell=spot, pinned=True)])


def remove_things(dungeon: Dungeon, floor: int, cells: Cells) -> Dungeon:
    found = (dungeon.thing_at(floor, (x, y)) for x, y in cells.tolist())
    ids = [thing.id for thing in found if thing]
    return remove(dungeon, ids) if ids else dungeon


def erase(dungeon: Dungeon, floor: int, cells: Cells) -> Dungeon:
    """Remove things. A stroke that does not start on one also leaves rock."""
    cleared = remove_things(dungeon, floor, cells)
    on_a_thing = dungeon.thing_at(floor, tuple(cells[0].tolist()))
    return cleared if on_a_thing else paint(cleared, floor, cells, ROCK)


def add_doors(dungeon: Dungeon, floor: int) -> Dungeon:
    """Put a door in every true doorway that has none, now and after each roll."""
    level = dungeon.floors[floor]
    ways = [way for way in doorways(dungeon, floor) if not has_door_near(dungeon, floor, way)]
    row = types_for(dungeon, roles.DOOR)[0]
    doors = enumerate(
        (door for way in ways for door in doors_across(row, way.cells)), dungeon.fresh_id
    )
    doored = change(dungeon, floor, [replace(door, id=key) for key, door in doors])
    parameters = replace(level.parameters, doors=True)
    level = replace(doored.floors[floor], parameters=parameters)
    return doored.with_floor(floor, level) if ways else dungeon


def _laid(dungeon: Dungeon, floor: int, thing: Thing, rect: Rect) -> Dungeon:
    rect = on_the_map(rect, dungeon.floors[floor].bounds)
    return revise_parts(dungeon, [thing.covering(rect, dungeon.type_of(thing))])


def _with_a_landing(
    dungeon: Dungeon, floor: int, cell: Cell, row: EntityType
) -> tuple[Dungeon, Cell]:
    """A free cell for the other end of a link: `cell`, dug out if need be, or else one near it."""
    level, vacant = dungeon.floors[floor], vacant_floor(dungeon, floor)
    is_free = level.bounds.holds(cell) and not dungeon.thing_at(floor, cell)
    if is_free and dungeon.walls(floor)[cell[::-1]] and row.footprint == (1, 1):
        dug = paint(dungeon, floor, [cell], CORRIDOR)
        touches = any(dungeon.terrain_at(floor, near).walkable for near in (cell, *beside(cell)))
        return connect(dug, floor, cell, vacant) if vacant.any() and not touches else dug, cell
    return dungeon, _free_spot(corners_for(row.footprint, vacant), cell)


def _free_spot(vacant: Mask, near: Cell) -> Cell:
    if spot := nearest_in(vacant, near):
        return spot
    raise DocumentError(Text("that floor has no free tile"))
