"""The JSON of Watabou's One Page Dungeon."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from workbench.core import Import, ImportRequest, counted
from workbench.dungeon.entities import DOOR, GATE, LOCKED_DOOR, NOTE, SECRET_DOOR, STAIRS
from workbench.dungeon.formats.generated import MOST_PARTS, Sketch, has_fields
from workbench.dungeon.model import Dungeon
from workbench.dungeon.terrain import CORRIDOR, ROCK, ROOM, SHALLOW_WATER
from workbench.grid.cells import Cell, Rect
from workbench.grid.shapes import ellipse
from workbench.io.codec import decode
from workbench.io.jsontext import parse_json

_ENTRANCE = 3
_DOORS = {
    1: DOOR,
    _ENTRANCE: STAIRS,
    4: GATE,
    5: DOOR,
    6: SECRET_DOOR,
    7: LOCKED_DOOR,
    8: STAIRS,
    9: STAIRS,
}
"""By the file's numbers. 0 and 2 are open ways."""
_MARGIN = 2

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


@dataclass(frozen=True)
class _OnePage:
    rects: Annotated[tuple[_Space, ...], Meta(min_length=1, max_length=MOST_PARTS)]
    doors: Annotated[tuple[_Door, ...], _Few]
    title: str = ""
    story: str = ""
    notes: Annotated[tuple[_Note, ...], _Few] = ()
    water: tuple[_Point, ...] = ()
    columns: tuple[_Point, ...] = ()


def _read(request: ImportRequest) -> Dungeon:
    page = decode(parse_json(request.data), _OnePage)
    left = math.floor(min(each.x for each in page.rects)) - _MARGIN
    top = math.floor(min(each.y for each in page.rects)) - _MARGIN

    def cell(point: _Point) -> Cell:
        return math.floor(point.x) - left, math.floor(point.y) - top

    rects = [Rect(*cell(each), each.w, each.h) for each in page.rects]
    sketch = Sketch.of_size(
        max(rect.x + rect.w for rect in rects) + _MARGIN,
        max(rect.y + rect.h for rect in rects) + _MARGIN,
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
    story = page.story
    for door in sorted(page.doors, key=lambda door: door.type != _ENTRANCE):
        if door.type in _DOORS:
            is_start = door.type == _ENTRANCE and not sketch.things
            sketch.add_thing(_DOORS[door.type], cell(door), text=story if is_start else "")
            story = "" if is_start else story
    for note in page.notes:
        sketch.add_thing(NOTE, cell(note.pos), text=note.text)
    if story:
        sketch.add_thing(NOTE, rects[0][:2], text=story)
    if page.columns:
        request.warnings.append(
            counted(
                len(page.columns),
                "{count} column stands between cells, where a dungeon has none, and is left out.",
                "{count} columns stand between cells, where a dungeon has none, and are left out.",
            )
        )
    return sketch.finished(page.title, request)


WATABOU = Import(
    (".json",), _read, recognises=lambda request: has_fields(request, "rects", "doors")
)
