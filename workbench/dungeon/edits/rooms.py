"""Making, changing and deleting rooms of any shape."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import DocumentError, Text
from workbench.core.model import roles
from workbench.dungeon.edits import add, change, remove
from workbench.dungeon.edits.corridors import (
    corridors_of,
    following,
    meeting,
    rejoined,
    without_the_buried,
)
from workbench.dungeon.edits.terrain import UNPAINTED, paint, paint_under
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import SMALLEST_SIDE, Part, Room, Thing
from workbench.dungeon.model.terrain import NOTHING, ROOM, Tiles
from workbench.grid.cells import Cell, Cells, Rect, cells_of, clamped, inside, mark
from workbench.grid.shapes import ellipse
from workbench.grid.turning import UNTURNED, Turn

Shape = Literal["rectangle", "round", "L"]


def add_room(
    dungeon: Dungeon, floor: int, rect: Rect, shape: Shape = "rectangle", turn: Turn = UNTURNED
) -> Dungeon:
    """Add a pinned room. It is enlarged to the least size and moved onto the map.

    Paint under it comes off. An L lacks its top right quarter, unless it is turned.
    """
    bounds = dungeon.floors[floor].bounds
    x, y, w, h = _fitted(Rect(*rect).clipped(bounds), bounds)
    w, h = turn.size((w, h))
    mask = ellipse(w, h) if shape == "round" else np.ones((h, w), bool)
    if shape == "L":
        mask[: h // 2, w - w // 2 :] = False
    room = Room.of_mask(turn.array(mask), (x, y))
    return add(paint(dungeon, floor, cells_in(room), UNPAINTED), floor, room)


def make_room(dungeon: Dungeon, floor: int, cells: ArrayLike) -> Dungeon:
    """Make a room of these cells. They keep their terrain, but rock becomes floor."""
    return _with_cells(dungeon, floor, None, np.asarray(cells, np.int64).reshape(-1, 2), True)


def shape_room(dungeon: Dungeon, room: Room, cells: Cells, adding: bool) -> Dungeon:
    """Add cells to a room, or take them from it. Its last cell takes the room away."""
    return _with_cells(dungeon, dungeon.floor_of(room.id), room, cells, adding)


def cells_in(room: Room) -> Cells:
    return cells_of(room.mask) + room.rect[:2]


def reshape_room(dungeon: Dungeon, room_id: int, rect: Rect) -> Dungeon:
    """Move or resize a room. Its things, its doors and its corridors follow."""
    room = dungeon.parts.get(room_id)
    if not isinstance(room, Room):
        return dungeon
    bounds, old = dungeon.floors[dungeon.floor_of(room_id)].bounds, room.rect
    is_a_move = rect[2:] == old[2:]
    rect = _fitted(rect, bounds, 1 if is_a_move else SMALLEST_SIDE)
    if rect == old:
        return dungeon

    def follow(cell: Cell) -> Cell:
        """Move a cell with the room. One outside it stays as far from the same side."""
        x, y = (
            _followed(cell[k], old[k::2], rect[k::2], bool(room.rows) or is_a_move) for k in (0, 1)
        )
        return x, y

    def stretched(tiles: Tiles) -> Tiles:
        rows = (2 * np.arange(rect.h) + 1) * old.h // (2 * rect.h)
        columns = (2 * np.arange(rect.w) + 1) * old.w // (2 * rect.w)
        return tiles[rows][:, columns]

    tiles = stretched(room.tiles)
    if not is_a_move and room.rows and np.array_equal(room.tiles == ROOM, ellipse(old.w, old.h)):
        tiles = Room.of_mask(ellipse(rect.w, rect.h)).tiles
    carry = stretched if is_a_move else None
    return _transformed(dungeon, room, room.with_tiles(tiles, rect[:2]), follow, carry)


def turn_room(dungeon: Dungeon, room_id: int, turn: Turn) -> Dungeon:
    """Turn or mirror a room about its middle, with all that `reshape_room` moves."""
    room = dungeon.room(room_id)
    bounds, old = dungeon.floors[dungeon.floor_of(room_id)].bounds, room.rect
    if turn == UNTURNED:
        return dungeon
    x, y, w, h = on_the_map(turned_in_place(old, turn), bounds)
    if w > bounds.w or h > bounds.h:
        raise DocumentError(Text("the room would not fit on the map"))

    def follow(cell: Cell) -> Cell:
        across, down = turn.cell((cell[0] - old.x, cell[1] - old.y), old[2:])
        return x + across, y + down

    turned = room.with_tiles(turn.array(room.tiles), (x, y))
    doors = [each for each in dungeon.contents(dungeon.floor_of(room_id), room) if each.one_way]
    dungeon = change(dungeon, dungeon.floor_of(room_id), [door.turned(turn) for door in doors])
    return _transformed(dungeon, room, turned, follow, turn.array)


def delete_room(dungeon: Dungeon, room: Room) -> Dungeon:
    """Delete a room with what is in it. Its corridors meet where it was; an only one goes too."""
    floor = dungeon.floor_of(room.id)
    level, rect = dungeon.floors[floor], room.rect
    corridors = corridors_of(level, room)
    leaving = [c for c in corridors if rect.holds(c.path[0]) != rect.holds(c.path[-1])]
    met = meeting(leaving, rect) if len(leaving) > 1 else []
    kept = {corridor.id for corridor in met}
    things = [thing for thing in dungeon.contents(floor, room) if _goes_with(dungeon, room, thing)]
    gone: list[Part] = [room, *things, *(each for each in corridors if each.id not in kept)]
    cleared = change(paint(dungeon, floor, cells_in(room), UNPAINTED), floor, met)
    cleared = remove(cleared, (part.id for part in gone))
    return without_the_buried(dungeon, rejoined(dungeon, cleared, floor, []), floor)


def on_the_map(rect: Rect, bounds: Rect) -> Rect:
    """Push a rectangle onto the map, as far as it goes."""
    corners = Rect(0, 0, max(bounds.w - rect.w, 0) + 1, max(bounds.h - rect.h, 0) + 1)
    return Rect(*clamped(rect[:2], corners), *rect[2:])


def turned_in_place(rect: Rect, turn: Turn) -> Rect:
    w, h = turn.size(rect[2:])
    return Rect(rect.x + int((rect.w - w) / 2), rect.y + int((rect.h - h) / 2), w, h)


def _goes_with(dungeon: Dungeon, room: Room, thing: Thing) -> bool:
    """Whether a thing is deleted with a room. Locks and secret doors in its wall stay."""
    row = dungeon.type_of(thing)
    return room.holds(thing.cell) or (row.role == roles.DOOR and row.visible)


def _fitted(rect: Rect, bounds: Rect, smallest: int = SMALLEST_SIDE) -> Rect:
    w, h = (min(max(rect[k], smallest), bounds[k]) for k in (2, 3))
    return on_the_map(Rect(*rect[:2], w, h), bounds)


def _followed(at: int, old: tuple[int, ...], new: tuple[int, ...], stretching: bool) -> int:
    """Move a coordinate with its room. `old` and `new` are each a start and a length."""
    if at < old[0]:
        return new[0] + at - old[0]
    if at >= sum(old):
        return sum(new) + at - sum(old)
    if stretching:
        return new[0] + (2 * (at - old[0]) + 1) * new[1] // (2 * old[1])
    return min(max(at, new[0]), sum(new) - 1)


def _transformed(
    dungeon: Dungeon,
    old: Room,
    new: Room,
    moved: Callable[[Cell], Cell],
    carry: Callable[[Tiles], Tiles] | None,
) -> Dungeon:
    """Put `new` in place of `old`, with its things and corridors. `carry` moves its paint."""
    floor = dungeon.floor_of(old.id)
    level = dungeon.floors[floor]

    def follow(cell: Cell) -> Cell:
        return clamped(moved(cell), level.bounds)

    def carried_along(thing: Thing) -> Thing:
        x, y, w, h = dungeon.rect_of(thing)
        rect = Rect.spanning(moved((x, y)), moved((x + w - 1, y + h - 1)))
        # A room that is stretched does not stretch its things.
        rect = rect if carry else Rect(*rect[:2], w, h)
        return thing.covering(on_the_map(rect, level.bounds), dungeon.type_of(thing))

    things = list(map(carried_along, dungeon.contents(floor, old)))
    corridors = [
        replace(corridor, path=following(level, corridor.path, old, new.rect, follow))
        for corridor in corridors_of(level, old)
    ]
    after = change(dungeon, floor, [replace(new, pinned=True), *things, *corridors])
    if carry and level.paint:
        carried = carry(np.where(old.mask, paint_under(level, old.rect), np.uint8(NOTHING)))
        after = paint(after, floor, np.vstack([cells_in(old), cells_in(new)]), UNPAINTED)
        for terrain in set(np.unique(carried).tolist()) - {NOTHING}:
            after = paint(after, floor, cells_of(carried == terrain) + new.rect[:2], terrain)
    # A chamber, or a room in a maze, is joined by more than its own corridors.
    return rejoined(dungeon, after, floor, [new.middle]) if old.rows or level.ground else after


def _with_cells(
    dungeon: Dungeon, floor: int, room: Room | None, cells: Cells, adding: bool
) -> Dungeon:
    level = dungeon.floors[floor]
    x, y = inside(cells, level.bounds.w, level.bounds.h).T
    chosen, held = np.zeros((2, *level.tiles.shape), bool)
    chosen[y, x] = True
    if room:
        mark(held, room.mask, room.rect[:2])
    changing = chosen & ~held if adding else chosen & held
    if not changing.any():
        return dungeon
    if room and not (held ^ changing).any():
        return delete_room(dungeon, room)
    tiles = np.where(
        held ^ changing, np.where(held, level.carved, level.unobstructed), np.uint8(NOTHING)
    )
    if adding:
        tiles[changing & dungeon.walls(floor)] = ROOM
    after = paint(dungeon, floor, cells_of(changing), UNPAINTED)
    if room is None:
        return add(after, floor, Room.of_tiles(0, tiles))
    after = change(after, floor, [replace(room.with_tiles(tiles, (0, 0)), pinned=True)])
    return without_the_buried(dungeon, after, floor)
