"""The JSON of Watabou's One Page Dungeon."""

import math
import re
from dataclasses import dataclass, fields, replace
from typing import Annotated

import numpy as np
from msgspec import Meta

from workbench.core import Import, ImportRequest, Text
from workbench.core.model.types import EntityType
from workbench.dungeon.formats.generated import (
    DRAWN_LIKE,
    GOING_DOWN,
    MOST_PARTS,
    Sketch,
    has_fields,
    name_other_fields,
)
from workbench.dungeon.formats.maps.ends import EndOptions
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import MOST_PIECES
from workbench.dungeon.model.floor import FITTED_MARGIN
from workbench.dungeon.model.furnishings import COLUMN
from workbench.dungeon.model.terrain import CORRIDOR, ROCK, ROOM, SHALLOW_WATER
from workbench.grid.cells import Cell, Rect, apart
from workbench.grid.shapes import ellipse
from workbench.io.codec import decode
from workbench.io.jsontext import parse_json

_OPEN_WAYS, _ENTRANCE, _GREAT_DOOR, _WAY_DOWN = (0, 2), 3, 5, 8
_DOORS: dict[int, tuple[EntityType, str]] = {
    1: (DRAWN_LIKE["door"], ""),
    _ENTRANCE: (DRAWN_LIKE["stairs"], ""),
    4: (DRAWN_LIKE["gate"], "Portcullis"),
    _GREAT_DOOR: (DRAWN_LIKE["door"], "Great door"),
    6: (DRAWN_LIKE["secret_door"], ""),
    7: (DRAWN_LIKE["locked_door"], "Barred door"),
    _WAY_DOWN: (DRAWN_LIKE["stairs"], "Stairs down"),
    9: (EntityType("Steps", look="stairs", visibility="seen"), ""),
}
"""The type and the name for each of the file's numbers."""
_KEYHOLE, _KEY = re.compile(r"\bkeyholes?\b"), re.compile(r"\bkeys?\b")
"""The words by which the notes say that the great door is locked, and where its keys lie."""

_Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Few = Meta(max_length=MOST_PARTS)


@dataclass(frozen=True)
class _Point:
    x: _Coordinate
    y: _Coordinate


@dataclass(frozen=True)
class _Space(_Point):
    w: Annotated[int, Meta(ge=1)]
    h: Annotated[int, Meta(ge=1)]
    rotunda: bool = False


@dataclass(frozen=True)
class _Door(_Point):
    type: int = 1


@dataclass(frozen=True)
class _Note:
    pos: _Point
    text: str = ""
    ref: str | int = ""


@dataclass(frozen=True)
class _OnePage:
    rects: Annotated[tuple[_Space, ...], Meta(min_length=1, max_length=MOST_PARTS)]
    doors: Annotated[tuple[_Door, ...], _Few]
    title: str = ""
    story: str = ""
    notes: Annotated[tuple[_Note, ...], _Few] = ()
    water: tuple[_Point, ...] = ()
    columns: Annotated[tuple[_Point, ...], _Few] = ()


def _read(request: ImportRequest) -> Dungeon:
    content = parse_json(request.data)
    name_other_fields(content, ["version", *(each.name for each in fields(_OnePage))], request)
    page = decode(content, _OnePage)
    left = math.floor(min(each.x for each in page.rects)) - FITTED_MARGIN
    top = math.floor(min(each.y for each in page.rects)) - FITTED_MARGIN

    def cell(point: _Point) -> Cell:
        return math.floor(point.x) - left, math.floor(point.y) - top

    rects = [Rect(*cell(each), each.w, each.h) for each in page.rects]
    sketch = Sketch.of_size(
        max(rect.x + rect.w for rect in rects) + FITTED_MARGIN,
        max(rect.y + rect.h for rect in rects) + FITTED_MARGIN,
    )
    for space, rect in zip(page.rects, rects, strict=True):
        request.progress.report()
        if min(rect.w, rect.h) > 1:
            mask = ellipse(rect.w, rect.h) if space.rotunda else np.ones((rect.h, rect.w), bool)
            sketch.tiles[rect.slices][mask] = ROOM
            sketch.add_room(mask, rect[:2])
        else:
            sketch.tiles[rect.slices] = CORRIDOR
    for x, y in filter(sketch.holds, map(cell, page.water)):
        if sketch.tiles[y, x] != ROCK:
            sketch.tiles[y, x] = SHALLOW_WATER
    doors = {cell(door): door.type for door in page.doors if door.type not in _OPEN_WAYS}
    notes = [(cell(note.pos), note) for note in page.notes]
    locked = _locked_door(doors, notes)
    keys = [note for _, note in notes if locked and _KEY.search(note.text)]
    entrance = next((at for at, number in doors.items() if number == _ENTRANCE), None)
    for at, number in doors.items():
        row, name = _DOORS.get(number, _DOORS[1])
        if at == entrance:
            sketch.add_thing(row, at, start=True)
        elif at == locked:
            sketch.add_thing(
                DRAWN_LIKE["locked_door"], at, name="Locked great door", lock=min(len(keys), 1)
            )
        else:
            sketch.add_thing(
                row, at, name=name, properties=GOING_DOWN if number == _WAY_DOWN else {}
            )
    # Columns come before notes, so that no note pushes aside what players see.
    for column in page.columns:
        request.progress.report()
        at = _cell_of_column(sketch, column.x - left, column.y - top)
        sketch.add_thing(COLUMN, at)
    for at, note in notes:
        name = "" if _number_room(sketch, at, str(note.ref)) else str(note.ref)
        if note in keys:
            pieces = min(len(keys), MOST_PIECES)
            sketch.add_thing(
                DRAWN_LIKE["key"], at, name=name, text=note.text, lock=1, pieces=pieces
            )
        else:
            sketch.add_thing(DRAWN_LIKE["note"], at, name=name, text=note.text)
    if strange := sorted(set(doors.values()) - _DOORS.keys()):
        text = Text(
            "Doors of these types are not known, and become plain doors: {names}",
            names=", ".join(map(str, strange[:10])),
        )
        request.warnings.append(text)
    dungeon = sketch.finished(page.title, page.story, request.options)
    return dungeon.with_floor(0, replace(dungeon.floors[0], is_fitted=True))


def _locked_door(doors: dict[Cell, int], notes: list[tuple[Cell, _Note]]) -> Cell | None:
    """The great door that is nearest to the note about a keyhole, if there are both."""
    keyhole = next((at for at, note in notes if _KEYHOLE.search(note.text)), None)
    great = [at for at, number in doors.items() if number == _GREAT_DOOR]
    return min(great, key=lambda at: apart(at, keyhole), default=None) if keyhole else None


def _number_room(sketch: Sketch, cell: Cell, ref: str) -> bool:
    """Give a note's number to the room that it stands in, and say whether one took it."""
    for index, room in enumerate(sketch.rooms if re.fullmatch("[1-9][0-9]{0,3}", ref) else ()):
        if room.holds(cell) and not room.number:
            sketch.rooms[index] = replace(room, number=int(ref))
            return True
    return False


def _cell_of_column(sketch: Sketch, x: float, y: float) -> Cell:
    """Choose the cell for a column on a corner of cells: the one further out in its room."""
    cell = math.floor(x), math.floor(y)
    if room := next((each for each in sketch.rooms if each.holds(cell)), None):
        left, top, w, h = room.rect
        return cell[0] - (x == cell[0] < left + w / 2), cell[1] - (y == cell[1] < top + h / 2)
    return cell


WATABOU = Import(
    (".json",), _read, EndOptions, recognises=lambda request: has_fields(request, "rects", "doors")
)
