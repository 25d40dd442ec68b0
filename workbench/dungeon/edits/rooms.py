"""Hand edits to rooms and corridors."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

import numpy as np

from workbench.core import DocumentError, Text
from workbench.dungeon import model
from workbench.dungeon.checks.reach import Zones
from workbench.dungeon.edits import UNPAINTED, change, fresh_id, paint, unused_lock, vacant_floor
from workbench.dungeon.generators.furnishing import hiding_place
from workbench.dungeon.generators.pins import contents, sealed_rooms, untouchable
from workbench.dungeon.generators.routing import join
from workbench.dungeon.model import SMALLEST_SIDE, Corridor, Dungeon, Item, Paint, Room, Thing
from workbench.dungeon.tiles import (
    ROCK,
    Mask,
    Path,
    clamped,
    corners_of,
    elbow,
    legs_of,
    middle,
    overlap,
    way_out,
)
from workbench.grid.cells import Cell, Rect, cells_of, read_only
from workbench.grid.shapes import line, rectangle


def add_room(dungeon: Dungeon, rect: Rect) -> Dungeon:
    """It is made large enough, and kept on the map. Paint under it comes off."""
    rect = _fitted(rect.clipped(dungeon.bounds), dungeon.bounds)
    dungeon = paint(dungeon, rectangle(rect), UNPAINTED)
    return change(dungeon, [Room(fresh_id(dungeon), rect, pinned=True)])


def reshape_room(dungeon: Dungeon, room_id: int, rect: Rect) -> Dungeon:
    """Move or resize a room. Its things, its doors and its corridors follow."""
    room = dungeon.item(room_id)
    rect = _fitted(rect, dungeon.bounds)
    if not isinstance(room, Room) or rect == room.rect:
        return dungeon
    old = room.rect
    shift = (rect.x - old.x, rect.y - old.y) if rect[2:] == old[2:] else (0, 0)

    def follow(cell: Cell) -> Cell:
        """A cell outside the room stays as far from the same wall."""
        edge = clamped(cell, old)
        beyond = (cell[0] - edge[0], cell[1] - edge[1])
        x, y = clamped((edge[0] + shift[0], edge[1] + shift[1]), rect)
        x = x if not beyond[0] else rect.x + beyond[0] + (rect.w - 1) * (beyond[0] > 0)
        y = y if not beyond[1] else rect.y + beyond[1] + (rect.h - 1) * (beyond[1] > 0)
        return clamped((x, y), dungeon.bounds)

    things = [replace(thing, cell=follow(thing.cell)) for thing in contents(dungeon, old)]
    corridors = [
        replace(corridor, path=_following(dungeon, corridor.path, old, rect, follow))
        for corridor in corridors_of(dungeon, old)
    ]
    moved = change(dungeon, [replace(room, rect=rect, pinned=True), *things, *corridors])
    return moved if shift == (0, 0) else _carry_paint(moved, old, rect)


def delete_room(dungeon: Dungeon, room: Room) -> Dungeon:
    """With what is in it. Its corridors meet where it was; an only one goes too."""
    rect = room.rect
    corridors = corridors_of(dungeon, rect)
    leaving = [c for c in corridors if rect.holds(c.path[0]) != rect.holds(c.path[-1])]
    meeting = _meeting(leaving, rect) if len(leaving) > 1 else []
    kept = {corridor.id for corridor in meeting}
    things = [t for t in contents(dungeon, rect) if rect.holds(t.cell) or t.type == model.DOOR]
    gone: list[Item] = [room, *things, *(each for each in corridors if each.id not in kept)]
    cleared = change(paint(dungeon, rectangle(rect), UNPAINTED), meeting, gone)
    return _remove_with_things(dungeon, _rejoined(dungeon, cleared))


def delete_corridor(dungeon: Dungeon, corridor: Corridor) -> Dungeon:
    return _remove_with_things(dungeon, change(dungeon, remove=[corridor]))


def corridors_of(dungeon: Dungeon, room: Rect) -> list[Corridor]:
    return [c for c in dungeon.corridors if room.holds(c.path[0]) or room.holds(c.path[-1])]


def add_corridor(dungeon: Dungeon, start: Cell, end: Cell, across_first: bool = True) -> Dungeon:
    start, end = clamped(start, dungeon.bounds), clamped(end, dungeon.bounds)
    if start == end:
        return dungeon
    path = corners_of(elbow(start, end, across_first))
    width = dungeon.options.corridor_width
    dungeon = change(dungeon, [Corridor(fresh_id(dungeon), path, width, pinned=True)])
    return _clear_painted_rock(dungeon, path, width)


def connect(dungeon: Dungeon, area: Cell, to: Cell) -> Dungeon:
    """Dig from the area that holds one cell to the area that holds another."""
    floor: Mask = dungeon.tiles != ROCK
    locks = [thing for thing in dungeon.things if thing.type == model.LOCKED_DOOR]
    careful = untouchable(dungeon, sealed_rooms(dungeon))
    attempts = [careful & ~floor, floor & False]
    if locks:
        # Only what is open from the start, so that the new way does not lead round a lock.
        zones = Zones(dungeon)
        elsewhere = floor & (zones.labels != zones.at(area)) & (zones.labels != zones.at(to))
        attempts.insert(0, attempts[0] | elsewhere)
    for forbidden in attempts:
        for path in join(floor, forbidden, [area, to]):
            dug = change(dungeon, [Corridor(fresh_id(dungeon), path, pinned=True)])
            return _clear_painted_rock(dug, path, 1)
    raise DocumentError(Text("no way to dig there was found"))


def lock_room(dungeon: Dungeon, room: Room) -> Dungeon:
    """Pin a room, put a locked door in each of its entrances, and hide the key outside."""
    wall = rectangle(room.rect.grown(1), filled=False).tolist()
    entrances = [(x, y) for x, y in wall if way_out(room.rect, (x, y)) and dungeon.is_floor((x, y))]
    stairs = dungeon.first(model.STAIRS)
    if not entrances:
        raise DocumentError(Text("the room has no entrance to lock"))
    if stairs is None or room.rect.holds(stairs.cell) or not dungeon.is_floor(stairs.cell):
        raise DocumentError(Text("the stairs must stand on floor outside the room"))
    standing = filter(None, map(dungeon.thing_at, entrances))
    old = {thing.cell: thing for thing in standing if thing.type in model.DOORS}
    if any(thing.type == model.LOCKED_DOOR for thing in old.values()):
        raise DocumentError(Text("the room already has a locked door"))
    lock, key_id = unused_lock(dungeon), fresh_id(dungeon)
    doors = [
        old.get(cell) or Thing(item_id, model.DOOR, cell)
        for item_id, cell in enumerate(entrances, key_id + 1)
    ]
    locked = [replace(door, type=model.LOCKED_DOOR, lock=lock, pinned=True) for door in doors]
    dungeon = change(dungeon, [replace(room, pinned=True), *locked])
    allowed = Zones(dungeon).reachable(stairs.cell) & vacant_floor(dungeon)
    others = [each.rect for each in dungeon.rooms if not each.rect.holds(stairs.cell)]
    cell = hiding_place(others, allowed, entrances[0])
    # The key is not pinned: a roll hides a new one where it can be reached.
    return dungeon if cell is None else change(dungeon, [Thing(key_id, model.KEY, cell, lock)])


def _fitted(rect: Rect, bounds: Rect) -> Rect:
    w, h = (min(max(rect[k], SMALLEST_SIDE), bounds[k]) for k in (2, 3))
    return Rect(*clamped(rect[:2], Rect(0, 0, bounds.w - w + 1, bounds.h - h + 1)), w, h)


def _meeting(corridors: list[Corridor], room: Rect) -> list[Corridor]:
    """Each goes straight on from where it enters `room`, and turns towards one junction."""
    ways = [_up_to(c.path[::-1] if room.holds(c.path[0]) else c.path, room) for c in corridors]
    columns = [way[-1][0] for way in ways if way[-2][0] == way[-1][0]]
    rows = [way[-1][1] for way in ways if way[-2][1] == way[-1][1]]
    x, y = middle(room)
    junction = (median_low(columns or [x]), median_low(rows or [y]))
    turns = (elbow(way[-1], junction, across_first=way[-2][1] == way[-1][1]) for way in ways)
    return [
        replace(corridor, path=corners_of([*way, *turn]))
        for corridor, way, turn in zip(corridors, ways, turns, strict=True)
    ]


def _up_to(path: Path, room: Rect) -> Path:
    """A way from outside `room`, as far as its first cell inside."""
    inside = next(index for index, cell in enumerate(path) if room.holds(cell))
    return (*path[:inside], clamped(path[inside - 1], room))


def _rejoined(before: Dungeon, after: Dungeon) -> Dungeon:
    """Dig between the pieces of floor that only the floor which is now gone held together."""
    floor: Mask = after.tiles != ROCK
    lost = np.pad((before.tiles != ROCK) & ~floor, 1)
    beside = lost[:-2, 1:-1] | lost[2:, 1:-1] | lost[1:-1, :-2] | lost[1:-1, 2:]
    anchors = [(x, y) for x, y in cells_of(floor & beside).tolist()]
    paths = join(floor, untouchable(after, sealed_rooms(after)) & ~floor, anchors)
    # They are not pinned: the generator makes joins of its own at the next roll.
    return change(after, [Corridor(*each) for each in enumerate(paths, fresh_id(after))])


def _remove_with_things(before: Dungeon, after: Dungeon) -> Dungeon:
    buried = [t for t in after.things if before.is_floor(t.cell) and not after.is_floor(t.cell)]
    return change(after, remove=buried)


def _clear_painted_rock(dungeon: Dungeon, path: Path, width: int) -> Dungeon:
    for leg in legs_of(path, width):
        dungeon = paint(dungeon, cells_of(dungeon.tiles[leg.slices] == ROCK) + leg[:2], UNPAINTED)
    return dungeon


def _carry_paint(dungeon: Dungeon, old: Rect, new: Rect) -> Dungeon:
    if not (dungeon.paint.codes[old.slices].any() or dungeon.paint.codes[new.slices].any()):
        return dungeon
    width, height = (max(dungeon.bounds[k + 2], old[k] + old[k + 2]) for k in (0, 1))
    codes = dungeon.paint.covering(width, height)
    carried = codes[old.slices].copy()
    codes[old.slices] = 0
    codes[new.slices] = carried
    return replace(dungeon, paint=Paint(read_only(codes)))


def _following(
    dungeon: Dungeon, path: Path, old: Rect, new: Rect, follow: Callable[[Cell], Cell]
) -> Path:
    """The corridor's way once the room at one of its ends has gone from `old` to `new`."""
    if not old.holds(path[0]):
        return _following(dungeon, path[::-1], old, new, follow)[::-1]
    if old.holds(path[-1]):
        return corners_of(elbow(follow(path[0]), follow(path[-1]), across_first=True))
    far = dungeon.room_at(path[-1])
    head = [follow(cell) for cell in _stub(path, old)]
    tail = _stub(path[::-1], far.rect)[::-1] if far else [path[-1]]
    # The corridor keeps its doorways at both ends, unless that takes it back through a room.
    walls = [rect.grown(1) for rect in (new, *([far.rect] if far else []))]
    for detour in _detours(head[-1], tail[0], walls):
        on_the_map = all(map(dungeon.bounds.holds, detour))
        if on_the_map and not any(overlap(leg, wall) for leg in legs_of(detour) for wall in walls):
            return corners_of([*head, *detour, *tail])
    return corners_of(elbow(head[0], path[-1], across_first=path[0][1] == path[1][1]))


def _stub(path: Path, room: Rect) -> list[Cell]:
    """From just inside the place where `path` leaves `room` to just outside its wall."""
    for start, end in pairwise(path):
        if not room.holds(end):
            cells = [(x, y) for x, y in line(start, end).tolist()]
            inner, door = next(pair for pair in pairwise(cells) if not room.holds(pair[1]))
            return [inner, (2 * door[0] - inner[0], 2 * door[1] - inner[1])]
    return [path[0]]


def _detours(start: Cell, end: Cell, walls: list[Rect]) -> Iterator[Path]:
    yield elbow(start, end, across_first=True)
    yield elbow(start, end, across_first=False)
    columns = [x for wall in walls for x in (wall.x - 1, wall.x + wall.w)]
    rows = [y for wall in walls for y in (wall.y - 1, wall.y + wall.h)]
    paths = [(start, (x, start[1]), (x, end[1]), end) for x in columns]
    paths += [(start, (start[0], y), (end[0], y), end) for y in rows]
    yield from sorted(paths, key=lambda path: sum(leg.w + leg.h for leg in legs_of(path)))
