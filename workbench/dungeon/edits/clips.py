"""A piece of a floor, on the clipboard or on the move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from msgspec import Meta

from workbench.core import DocumentError, Text
from workbench.core.model.entities import renumbered
from workbench.core.model.sheets import Art
from workbench.core.model.types import EntityType, EntityTypes, check_types, type_named, with_types
from workbench.dungeon.edits import change, remove
from workbench.dungeon.edits.corridors import delete_corridor
from workbench.dungeon.edits.rooms import delete_room, on_the_map
from workbench.dungeon.edits.terrain import (
    set_tiles,
    translated,
    with_terrains,
    without_unseen_rock,
)
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES
from workbench.dungeon.model.carving import legs_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Corridor, Part, Room, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.parameters import LARGEST_SIDE
from workbench.dungeon.model.terrain import (
    BUILT_IN_TERRAINS,
    NOTHING,
    ROCK,
    Rows,
    Terrains,
    Tiles,
    rows_of,
    tiles_of,
)
from workbench.dungeon.model.validation import check_parts, check_rows
from workbench.grid.cells import Cell, Rect, cut_out, enclosing, mark, middle
from workbench.grid.turning import Turn
from workbench.io.file_format import FileFormat

_Side = Annotated[int, Meta(ge=1, le=LARGEST_SIDE + 2)]


@dataclass(frozen=True)
class Clip:
    """A piece of a floor. Cells count from its corner."""

    size: tuple[_Side, _Side]
    rows: Rows = ()
    """Where they hold nothing, a paste leaves the floor as it is."""
    parts: Parts = Parts()
    terrains: Terrains = BUILT_IN_TERRAINS
    types: EntityTypes = ()
    art: Art = ()

    @property
    def tiles(self) -> Tiles:
        return cut_out(tiles_of(self.rows), Rect(0, 0, *self.size), NOTHING)

    def turned(self, turn: Turn) -> "Clip":
        parts = Parts.of(_turned(part, turn, self) for part in self.parts)
        parts = replace(parts, things=tuple(thing.turned(turn) for thing in parts.things))
        rows = rows_of(turn.array(self.tiles))
        return replace(self, size=turn.size(self.size), rows=rows, parts=parts)


CLIP_FORMAT = FileFormat("level-workbench-dungeon-clip", Clip)


def copy(dungeon: Dungeon, floor: int, area: Rect) -> Clip:
    """Copy a rectangle's tiles and things, and the rooms and corridors wholly inside it."""
    level = dungeon.floors[floor]
    area = area.clipped(level.bounds)
    return clip_of(dungeon, area, level.unobstructed[area.slices], _within(level, area))


def copy_entities(dungeon: Dungeon, ids: Sequence[int]) -> Clip:
    """Copy things, and rooms with their tiles and contents. They must be on one floor."""
    parts = [part for each in ids if isinstance(part := dungeon.parts.get(each), Room | Thing)]
    floors = {dungeon.floor_of(part.id) for part in parts}
    if len(floors) != 1:
        raise DocumentError(Text("only rooms and things of one floor can be copied"))
    floor = floors.pop()
    rooms = [part for part in parts if isinstance(part, Room)]
    contents = [thing for room in rooms for thing in dungeon.contents(floor, room)]
    things = {part.id: part for part in (*parts, *contents) if isinstance(part, Thing)}.values()
    held = dungeon.covered(floor, contents)
    for room in rooms:
        mark(held, room.mask, room.rect[:2])
    area = enclosing([*(room.rect for room in rooms), *map(dungeon.rect_of, things)])
    tiles = cut_out(
        np.where(held, dungeon.floors[floor].unobstructed, np.uint8(NOTHING)), area, NOTHING
    )
    return clip_of(dungeon, area, tiles, [*rooms, *things])


def remove_entities(dungeon: Dungeon, ids: Sequence[int]) -> Dungeon:
    """Remove parts. A room or a corridor takes with it what stood in it."""
    for part_id in ids:
        match dungeon.parts.get(part_id):
            case Room() as room:
                dungeon = delete_room(dungeon, room)
            case Corridor() as corridor:
                dungeon = delete_corridor(dungeon, corridor)
    return remove(dungeon, ids)


def paste_entities(
    dungeon: Dungeon, clip: Clip, place: tuple[int, Cell] | None, at_home: bool
) -> Dungeon:
    """Paste at a floor and a corner, or else in the middle of the first floor."""
    (x, y), (width, height) = middle(dungeon.floors[0].bounds), clip.size
    floor, corner = place or (0, (max(x - width // 2, 0), max(y - height // 2, 0)))
    return paste(dungeon, floor, clip, corner, at_home)


def clip_of(dungeon: Dungeon, area: Rect, tiles: Tiles, parts: Iterable[Part]) -> Clip:
    """Make a clip, with the types and the pictures that the parts need."""
    held = Parts.of(part.moved(-area.x, -area.y) for part in parts)
    used = {part.type for part in held}
    types = tuple(each for each in dungeon.types if each.name in used)
    sheets = {each.sprite.sheet for each in types if each.sprite}
    art = tuple(sheet for sheet in dungeon.art if sheet.id in sheets)
    return Clip(
        (max(area.w, 1), max(area.h, 1)), rows_of(tiles), held, dungeon.terrains, types, art
    )


def clear(dungeon: Dungeon, floor: int, area: Rect) -> Dungeon:
    """Leave rock. Rooms and corridors that lie wholly inside are deleted."""
    area = area.clipped(dungeon.floors[floor].bounds)
    dungeon = remove(dungeon, [part.id for part in _within(dungeon.floors[floor], area)])
    rock = np.full((area.h, area.w), ROCK, np.uint8)
    return without_unseen_rock(set_tiles(dungeon, floor, rock, area[:2]), floor)


def paste(dungeon: Dungeon, floor: int, clip: Clip, corner: Cell, at_home: bool = False) -> Dungeon:
    """Paste a clip. What it holds gets new ids, and brings its terrains and types.

    `at_home` says that it comes from this dungeon, so that its references still mean something.
    """
    dungeon, clip = received(dungeon, clip)
    copies = renumbered(list(clip.parts), dungeon.fresh_id, dungeon.types, at_home=at_home)
    parts = Parts.of(map(_as_a_copy, copies))
    return _stamp(dungeon, floor, replace(clip, parts=parts), corner)


def received(dungeon: Dungeon, clip: Clip) -> tuple[Dungeon, Clip]:
    """The dungeon with the clip's terrains and types, and the clip in the dungeon's terms."""
    check_types(clip.types, BUILT_IN_TYPES)
    check_rows(clip.rows, clip.terrains, "rows")
    check_parts(clip.parts, clip.terrains, clip.types, "parts.")
    types, art = with_types(dungeon.types, dungeon.art, clip.types, clip.art, dungeon.next_id)
    if types != dungeon.types:
        dungeon = replace(dungeon, types=types, art=art)
    rows = [*clip.rows, *(row for room in clip.parts.rooms for row in room.rows)]
    dungeon, table = with_terrains(dungeon, clip.terrains, rows)
    rooms = tuple(replace(room, rows=translated(room.rows, table)) for room in clip.parts.rooms)
    parts = replace(clip.parts, rooms=rooms)
    return dungeon, replace(clip, rows=translated(clip.rows, table), parts=parts)


def move(dungeon: Dungeon, floor: int, area: Rect, offset: Cell) -> Dungeon:
    """Move an area. Its things, and the rooms and corridors wholly inside, keep their ids."""
    level = dungeon.floors[floor]
    area = area.clipped(level.bounds)
    target = area.moved(*offset)
    if not (area.w and area.h) or not level.bounds.contains(target):
        return dungeon
    return put_back(lift(dungeon, floor, area), floor, copy(dungeon, floor, area), target[:2])


def lift(dungeon: Dungeon, floor: int, area: Rect) -> Dungeon:
    """Clear an area that `put_back` will bring again: the links that lead there stay."""
    level = dungeon.floors[floor]
    area = area.clipped(level.bounds)
    lifted = change(dungeon, floor, remove=_within(level, area))
    return set_tiles(lifted, floor, np.full((area.h, area.w), ROCK, np.uint8), area[:2])


def put_back(dungeon: Dungeon, floor: int, clip: Clip, corner: Cell) -> Dungeon:
    """Put down a clip of what was lifted, under the same ids."""
    target = Rect(*corner, *clip.size)
    if not dungeon.floors[floor].bounds.contains(target):
        raise DocumentError(Text("the selection would not fit on the map"))
    return without_unseen_rock(_stamp(dungeon, floor, clip, corner), floor)


def _stamp(dungeon: Dungeon, floor: int, clip: Clip, corner: Cell) -> Dungeon:
    level = dungeon.floors[floor]
    moved = [replace(part.moved(*corner), pinned=True) for part in clip.parts]
    parts = Parts.of(part for part in moved if _lies_within(part, level.bounds))
    things = (each.covering(dungeon.rect_of(each), dungeon.type_of(each)) for each in parts.things)
    parts = replace(parts, things=tuple(things))
    covered = [old for new in parts.things for old in _under(dungeon, floor, new)]
    dungeon = change(remove(dungeon, [thing.id for thing in covered]), floor, parts)
    return set_tiles(dungeon, floor, clip.tiles, corner)


def _under(dungeon: Dungeon, floor: int, thing: Thing) -> list[Thing]:
    if (rect := dungeon.rect_of(thing))[2:] != (1, 1):
        return dungeon.things_over(floor, rect)
    return list(filter(None, [dungeon.thing_at(floor, thing.cell)]))


def _as_a_copy(part: Part) -> Part:
    """Clear what only one part may have: the marks of start and goal, and a room's number."""
    if isinstance(part, Thing):
        return replace(part, start=False, goal=False)
    return replace(part, number=0) if isinstance(part, Room) else part


def _within(floor: Floor, area: Rect) -> list[Part]:
    others: tuple[Part, ...] = (*floor.rooms, *floor.corridors)
    return [*(part for part in others if _lies_within(part, area)), *floor.things_in(area)]


def _lies_within(part: Part, area: Rect) -> bool:
    if isinstance(part, Thing):
        return area.holds(part.cell)
    if isinstance(part, Room):
        return area.contains(part.rect)
    legs = legs_of(part.path, part.width)
    return all(map(area.holds, part.path)) and all(map(area.contains, legs))


def _turned(part: Part, turn: Turn, clip: Clip) -> Part:
    size = clip.size
    if isinstance(part, Corridor):
        return replace(part, path=tuple(turn.cell(cell, size) for cell in part.path))
    if isinstance(part, Thing):
        row = type_named(clip.types, part.type) or EntityType()
        rect = turn.rect(Rect(*part.cell, *(part.size or row.footprint)), size)
        return part.covering(on_the_map(rect, Rect(0, 0, *size)), row)
    return part.with_tiles(turn.array(part.tiles), turn.rect(part.rect, size)[:2])
