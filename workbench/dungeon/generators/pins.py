"""What stays when the parameters change, and how the generator makes way for it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from workbench.dungeon import model
from workbench.dungeon.checks.reach import Zones
from workbench.dungeon.generators.bsp import SMALLEST_ROOM
from workbench.dungeon.model import DOORS, SMALLEST_SIDE, Dungeon, Layout, Paint, Room, Thing
from workbench.dungeon.parameters import Options
from workbench.dungeon.tiles import ROCK, Mask, Path, overlap, way_out, window
from workbench.grid.cells import Cell, Rect

_CLEARANCE = 2
"""Between a pinned room and a generated one, as between two generated ones."""


def contents(dungeon: Dungeon, room: Rect) -> list[Thing]:
    """The things in a room, and the doors in its walls."""
    return [
        thing
        for thing in dungeon.things_in(room.grown(1))
        if room.holds(thing.cell) or (thing.type in DOORS and way_out(room, thing.cell))
    ]


def what_stays(dungeon: Dungeon, options: Options) -> Dungeon:
    """The dungeon without its base: what is pinned, in a pinned room, or between two of them."""
    rooms = tuple(room for room in dungeon.rooms if room.pinned)
    held = {thing.id for room in rooms for thing in contents(dungeon, room.rect)}

    def in_a_pinned_room(cell: Cell) -> bool:
        return bool(rooms) and (room := dungeon.room_at(cell)) is not None and room.pinned

    kept = Layout(
        rooms,
        tuple(
            each
            for each in dungeon.corridors
            if each.pinned or (in_a_pinned_room(each.path[0]) and in_a_pinned_room(each.path[-1]))
        ),
        tuple(thing for thing in dungeon.things if thing.pinned or thing.id in held),
    )
    staying = {item.id for item in kept}
    leaving = {item.id for item in dungeon.edits} - staying
    claims = {item.id: item.shape for item in dungeon.base if item.id in staying}
    claims |= {key: shape for key, shape in dungeon.claims.items() if key not in leaving}
    bare = replace(dungeon, splits=(), base=Layout(), loops_fitted=0)
    return replace(bare, options=options, edits=kept, claims=claims)


def without_idle_locks(dungeon: Dungeon) -> Layout:
    """The edits, less what a pinned room holds of a generated puzzle that no longer works.

    A door that can be walked around is unlocked, and a key that is of no use goes. Locks and keys
    that the designer has made or changed are pinned themselves, and so are left alone.
    """
    edits, stairs = dungeon.edits, dungeon.first(model.STAIRS)
    pieces = [thing for thing in edits.things if thing.lock and not thing.pinned]
    if not (pieces and stairs and dungeon.is_floor(stairs.cell)):
        return edits
    zones = Zones(dungeon)
    reached, locks = zones.explore(stairs.cell), {door.lock for door in zones.doors}
    open_anyway = {door.id for lock in locks for door in zones.walked_around(stairs.cell, lock)}
    things = {thing.id: thing for thing in edits.things}
    for piece in pieces:
        if piece.id in open_anyway:
            things[piece.id] = replace(piece, type=model.DOOR, lock=0)
        elif piece.type == model.KEY and not (
            piece.lock in locks and zones.at(piece.cell) in reached
        ):
            del things[piece.id]
    return replace(edits, things=tuple(things.values()))


def has_hand_work(dungeon: Dungeon) -> bool:
    return bool(dungeon.claims or dungeon.edits != Layout() or dungeon.paint != Paint())


def make_way(drawn: Mapping[int, Rect], kept: Dungeon) -> tuple[dict[int, Rect], dict[int, Rect]]:
    """By leaf: the generated rooms that remain, and the pinned rooms that stand in for others."""
    claimed = {shape: item_id for item_id, shape in kept.claims.items()}
    pinned = {room.id: room.rect for room in kept.edits.rooms}
    generated, stand_ins = {}, {}
    for leaf, rect in drawn.items():
        item_id = claimed.get(Room(0, rect).shape) if claimed else None
        stand_in = pinned.get(item_id or 0)
        remainder = None if item_id else rect
        for obstacle in pinned.values():
            if remainder and overlap(remainder, obstacle.grown(_CLEARANCE)):
                remainder, stand_in = _trimmed(remainder, obstacle.grown(_CLEARANCE)), obstacle
        if remainder:
            if Room(0, remainder).shape not in claimed:
                generated[leaf] = remainder
        elif stand_in and min((part := stand_in.clipped(kept.bounds))[2:]) >= SMALLEST_SIDE:
            stand_ins[leaf] = part
    return generated, stand_ins


def sealed_rooms(dungeon: Dungeon) -> dict[Rect, list[Path]]:
    """Pinned rooms that have doors are entered by those alone. Gives the way out through each."""
    sealed = {room.rect: list(_exits(dungeon, room.rect)) for room in dungeon.edits.rooms}
    return {rect: exits for rect, exits in sealed.items() if exits}


def untouchable(dungeon: Dungeon, sealed: Mapping[Rect, object]) -> Mask:
    """Where nothing may be dug: sealed rooms with their walls, painted rock and the border."""
    _, _, width, height = dungeon.bounds
    mask: Mask = dungeon.paint.covering(width, height)[:height, :width] == ROCK + 1
    mask |= np.pad(np.zeros((height - 2, width - 2), bool), 1, constant_values=True)
    for rect in sealed:
        mask[window(mask, rect.grown(1))] = True
    return mask


def _exits(dungeon: Dungeon, room: Rect) -> Iterator[Path]:
    for thing in contents(dungeon, room):
        if step := way_out(room, thing.cell):
            (x, y), (dx, dy) = thing.cell, step
            if dungeon.bounds.grown(-1).holds((x + dx, y + dy)):
                yield (x - dx, y - dy), (x + dx, y + dy)


def _trimmed(rect: Rect, obstacle: Rect) -> Rect | None:
    """The largest part of `rect` to one side of `obstacle`, if that is still a room."""
    x, y, w, h = rect
    right, bottom = obstacle.x + obstacle.w, obstacle.y + obstacle.h
    parts = (
        Rect(x, y, obstacle.x - x, h),
        Rect(right, y, x + w - right, h),
        Rect(x, y, w, obstacle.y - y),
        Rect(x, bottom, w, y + h - bottom),
    )
    rooms = [part for part in parts if part.w >= SMALLEST_ROOM[0] and part.h >= SMALLEST_ROOM[1]]
    return max(rooms, key=lambda part: part.w * part.h, default=None)
