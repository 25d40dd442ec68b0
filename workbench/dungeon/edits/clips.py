"""A rectangle of tiles and things, on the clipboard or on the move."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.dungeon import model
from workbench.dungeon.edits import change, check_types, fresh_id, paint
from workbench.dungeon.formats import native
from workbench.dungeon.model import Dungeon, Thing, ThingType
from workbench.dungeon.tiles import CORRIDOR, ROCK, ROOM, SYMBOLS, Tiles, rows_of
from workbench.grid.cells import Cell, Rect, cells_of
from workbench.grid.shapes import rectangle
from workbench.io.ownformat import OwnFormat

_FORMAT = OwnFormat(
    "level-workbench-dungeon-clip",
    1,
    {"rows": native.ROWS, "things": native.THINGS, "types": native.TYPES},
    ("rows", "things", "types"),
)


@dataclass(frozen=True, eq=False)
class Clip:
    tiles: Tiles
    things: tuple[Thing, ...]
    """Their cells count from the clip's corner."""
    types: tuple[ThingType, ...]

    def to_bytes(self) -> bytes:
        content = {
            "rows": rows_of(self.tiles, SYMBOLS),
            "things": [native.thing_record(thing) for thing in self.things],
            "types": [native.type_record(each) for each in self.types],
        }
        return _FORMAT.write(content, {})

    @classmethod
    def from_bytes(cls, data: bytes) -> "Clip":
        content, _ = _FORMAT.read(data)
        types = native.read_types(content["types"])
        things = native.read_things(content["things"], types, "things")
        return cls(np.maximum(native.read_rows(content["rows"]), 1) - 1, things, types)


def copy(dungeon: Dungeon, area: Rect) -> Clip:
    area = area.clipped(dungeon.bounds)
    things = tuple(_shifted(thing, -area.x, -area.y) for thing in dungeon.things_in(area))
    used = {thing.type for thing in things}
    types = tuple(each for each in dungeon.types if each.name in used)
    return Clip(dungeon.tiles[area.slices].copy(), things, types)


def clear(dungeon: Dungeon, area: Rect) -> Dungeon:
    """Leave rock. Rooms that lie wholly inside are deleted."""
    area = area.clipped(dungeon.bounds)
    if not (area.w and area.h):
        return dungeon
    dungeon = change(dungeon, remove=[*dungeon.things_in(area), *_rooms_within(dungeon, area)])
    return paint(dungeon, rectangle(area), ROCK)


def paste(dungeon: Dungeon, clip: Clip, corner: Cell) -> Dungeon:
    """Things get new ids and bring their types. Stairs and chest come only if there are none."""
    types = (*dungeon.types, *(each for each in clip.types if not dungeon.type_named(each.name)))
    if types != dungeon.types:
        check_types(types)
        dungeon = replace(dungeon, types=types)
    present = {name for name in (model.STAIRS, model.CHEST) if dungeon.first(name)}
    things = [thing for thing in clip.things if thing.type not in present]
    numbered = [replace(thing, id=number) for number, thing in enumerate(things, fresh_id(dungeon))]
    return _stamp(dungeon, replace(clip, things=tuple(numbered)), corner)


def move(dungeon: Dungeon, area: Rect, offset: Cell) -> Dungeon:
    """Things keep their ids, and so do the rooms that lie wholly inside."""
    area = area.clipped(dungeon.bounds)
    target = area.moved(*offset)
    if not (area.w and area.h) or target.clipped(dungeon.bounds) != target:
        return dungeon
    rooms = [
        replace(room, rect=room.rect.moved(*offset), pinned=True)
        for room in _rooms_within(dungeon, area)
    ]
    emptied = paint(change(dungeon, rooms), rectangle(area), ROCK)
    return _stamp(emptied, copy(dungeon, area), target[:2])


def _stamp(dungeon: Dungeon, clip: Clip, corner: Cell) -> Dungeon:
    for tile in (ROCK, ROOM, CORRIDOR):
        dungeon = paint(dungeon, cells_of(clip.tiles == tile) + corner, tile)
    things = [replace(_shifted(thing, *corner), pinned=True) for thing in clip.things]
    things = [thing for thing in things if dungeon.bounds.holds(thing.cell)]
    arriving = {thing.id for thing in things}
    covered = (dungeon.thing_at(thing.cell) for thing in things)
    return change(dungeon, things, [old for old in covered if old and old.id not in arriving])


def _rooms_within(dungeon: Dungeon, area: Rect) -> list[model.Room]:
    return [room for room in dungeon.rooms if room.rect.clipped(area) == room.rect]


def _shifted(thing: Thing, dx: int, dy: int) -> Thing:
    return replace(thing, cell=(thing.cell[0] + dx, thing.cell[1] + dy))
