"""A rectangle of a floor, dug afresh by a generator of its own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby

import numpy as np

from workbench.core import DocumentError, Text
from workbench.dungeon.generators.pins import is_essential
from workbench.dungeon.generators.site import Site
from workbench.dungeon.generators.table import lay_out
from workbench.dungeon.model.entities import Corridor, Room
from workbench.dungeon.model.floor import Area, Floor, Parts
from workbench.dungeon.model.parameters import NO_GENERATOR, Options
from workbench.dungeon.model.terrain import CORRIDOR, NOTHING, covering, rows_of, tiles_of
from workbench.grid.cells import Cell, Rect, clamped, cut_out, overlap, window
from workbench.grid.shapes import cells_along, corners_of

SMALLEST_AREA = (10, 9)


def _is_too_small(rect: Rect) -> bool:
    return rect.w < SMALLEST_AREA[0] or rect.h < SMALLEST_AREA[1]


def require_room_for(rect: Rect) -> None:
    if _is_too_small(rect):
        width, height = SMALLEST_AREA
        cause = Text("the area must be at least {width}×{height} tiles", width=width, height=height)
        raise DocumentError(cause)


def dig_area(site: Site, area: Area) -> None:
    """Dig an area afresh. The tiles outside stay, and every way that led into it still does."""
    rect = area.rect.clipped(site.bounds)
    if _is_too_small(rect):
        return
    x, y, _, _ = rect
    mouths = list(_mouths(site, rect))
    _empty(site, rect)
    needed = [
        *site.landings,
        *(t.cell for t in site.floor.things_in(rect) if is_essential(site.dungeon, t)),
    ]
    landings = [(cx - x, cy - y) for cx, cy in needed if rect.holds((cx, cy))]
    blank = Floor(parameters=Options(width=rect.w, height=rect.h, generator=NO_GENERATOR))
    inner = Site(replace(site.dungeon, floors=(blank,)), area.parameters, count(1), landings)
    stubs = np.zeros((rect.h, rect.w), np.uint8)
    for cx, cy in (cell for mouth in mouths for cell in mouth):
        stubs[cy - y, cx - x] = CORRIDOR
    lay_out(inner)
    inner.add_ground(np.where(inner.dungeon.walkable(0), 0, stubs))
    inner.connect()
    inner.bridge()
    dug = inner.floor
    added = site.add_rooms(room.moved(x, y) for room in dug.base.rooms)
    site.add_corridors((each.moved(x, y).path, each.width) for each in dug.base.corridors)
    site.add_ground(cut_out(tiles_of(dug.ground), site.bounds.moved(-x, -y), NOTHING))
    things = (thing.moved(x, y) for thing in dug.base.things)
    site.add_things(t for t in things if any(room.rect.grown(1).holds(t.cell) for room in added))
    site.landings += [cell for cell in needed if cell not in site.landings]
    site.connect()


def _mouths(site: Site, rect: Rect) -> Iterator[list[Cell]]:
    """The cells from the area's edge to inside its wall, for each stretch of floor at it."""
    x, y, w, h = rect
    inside = rect.grown(-1)
    sides = (
        ([(cx, y) for cx in range(x, x + w)], (0, -1)),
        ([(cx, y + h - 1) for cx in range(x, x + w)], (0, 1)),
        ([(x, cy) for cy in range(y, y + h)], (-1, 0)),
        ([(x + w - 1, cy) for cy in range(y, y + h)], (1, 0)),
    )
    for cells, (dx, dy) in sides:
        walked = [site.dungeon.terrain_at(0, (cx + dx, cy + dy)).walkable for cx, cy in cells]
        for is_floor, run in groupby(zip(walked, cells, strict=True), key=lambda pair: pair[0]):
            stretch = [cell for _, cell in run]
            if is_floor:
                cx, cy = stretch[len(stretch) // 2]
                yield cells_along(((cx, cy), (cx - dx, cy - dy), clamped((cx, cy), inside)))


def _empty(site: Site, rect: Rect) -> None:
    """Take away the base inside the rectangle, but for the things that the dungeon needs."""
    floor = site.floor
    before, claims = floor.carved, floor.claims
    rooms = [room if room.id in claims else _outside(room, rect) for room in floor.base.rooms]
    corridors = [
        piece
        for corridor in floor.base.corridors
        for piece in ([corridor] if corridor.id in claims else _pieces(corridor, rect))
    ]
    things = [
        thing
        for thing in floor.base.things
        if thing.id in claims
        or not rect.holds(thing.cell)
        or (is_essential(site.dungeon, thing) and thing.id)
    ]
    splits = [
        cut
        for cut in floor.splits
        if not rect.holds(((cut.x1 + cut.x2) // 2, (cut.y1 + cut.y2) // 2))
    ]
    base = Parts(tuple(filter(None, rooms)), tuple(corridors), tuple(things))
    site.revise(base=base, splits=tuple(splits))
    ground = covering(floor.ground, floor.bounds.w, floor.bounds.h)
    lost = site.floor.carved != before
    ground[floor.bounds.slices][lost] = before[lost]
    ground[rect.slices] = NOTHING
    site.revise(ground=rows_of(ground))


def _outside(room: Room, rect: Rect) -> Room | None:
    """Cut a rectangle out of a room. If too little is left, its tiles stay only as ground."""
    if not overlap(room.rect, rect):
        return room
    tiles = room.tiles.copy()
    tiles[window(tiles, rect.moved(-room.rect.x, -room.rect.y))] = NOTHING
    return room.with_tiles(tiles, room.rect[:2]) if (tiles != NOTHING).sum() >= 6 else None


def _pieces(corridor: Corridor, rect: Rect) -> list[Corridor]:
    """The parts that lie clear of the rectangle. The first keeps the id."""
    reach = rect.grown(corridor.width // 2)
    cells = cells_along(corridor.path)
    if not any(map(reach.holds, cells)):
        return [corridor]
    runs = (list(run) for inside, run in groupby(cells, reach.holds) if not inside)
    paths = [corners_of(run) for run in runs if len(run) > 1]
    return [
        replace(corridor, id=0 if k else corridor.id, path=path) for k, path in enumerate(paths)
    ]
