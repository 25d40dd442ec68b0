"""The BSP generator: the rules of `bsp`, applied round whatever is pinned."""

from collections.abc import Iterable, Mapping
from itertools import islice

from workbench.dungeon.generators import bsp
from workbench.dungeon.generators.pins import has_hand_work, walls_of
from workbench.dungeon.generators.site import CLEARANCE, Site
from workbench.dungeon.generators.tunnels import Tunnel, extra_loops, link_tidily
from workbench.dungeon.model.entities import SMALLEST_SIDE, Room
from workbench.dungeon.model.terrain import ROOM, Tiles
from workbench.grid.cells import Rect, overlap


def dig(site: Site) -> None:
    options, dice = site.options, site.dice
    tree = bsp.split(options, site.bounds.w, site.bounds.h, dice)
    drawn = {leaf: Rect(*room) for leaf, room in bsp.place_rooms(tree, options, dice).items()}
    wells = site.add_rooms(_stairwells(site, drawn.values()))
    generated, stand_ins = _make_way(site, drawn, [*site.pinned, *wells])
    site.add_rooms(Room(0, rect) for rect in generated.values())
    site.revise(splits=tree.splits())
    rooms, width = generated | stand_ins, options.corridor_width
    if options.tidy:
        site.add_corridors(link_tidily(tree, rooms, _ground(site), width, dice))
    else:
        site.add_corridors((path, width) for path in bsp.link(tree, rooms, dice))
    if options.loops:
        if options.tidy or wells or has_hand_work(site.floor):
            site.connect()
        paths = [corridor.path for corridor in site.floor.corridors]
        loops = extra_loops(list(generated.values()), paths, _ground(site), width, dice)
        fitting: list[Tunnel] = list(islice(loops, options.loops))
        site.revise(loops_fitted=len(fitting))
        site.add_corridors(fitting)


def _stairwells(site: Site, drawn: Iterable[Rect]) -> list[Room]:
    """Make a stairwell for each landing that would lie in rock."""
    rects, wells = [*drawn, *(room.rect for room in site.pinned)], list[Room]()
    for landing in site.landings:
        well = None if any(rect.holds(landing) for rect in rects) else site.stairwell(landing)
        if well and not any(overlap(well.rect.grown(1), other.rect) for other in wells):
            wells.append(well)
    return wells


def _ground(site: Site) -> Tiles:
    """A copy to dig in, where sealed rooms' walls are taken too."""
    ground = site.floor.tiles.copy()
    ground[walls_of(site.floor, (room for room, _ in site.sealed))] = ROOM
    return ground


def _make_way(
    site: Site, drawn: Mapping[int, Rect], fixed: list[Room]
) -> tuple[dict[int, Rect], dict[int, Rect]]:
    """Find, by leaf, the generated rooms that remain and the fixed ones that replace others."""
    claimed = {fingerprint: room_id for room_id, fingerprint in site.floor.claims.items()}
    obstacles = {room.id: room.rect for room in fixed}
    generated, stand_ins = {}, {}
    for leaf, rect in drawn.items():
        room_id = claimed.get(Room(0, rect).fingerprint) if claimed else None
        stand_in = obstacles.get(room_id or 0)
        remainder = None if room_id else rect
        for obstacle in obstacles.values():
            if remainder and overlap(remainder, obstacle.grown(CLEARANCE)):
                remainder, stand_in = _trimmed(remainder, obstacle.grown(CLEARANCE)), obstacle
        if remainder:
            if not claimed or Room(0, remainder).fingerprint not in claimed:
                generated[leaf] = remainder
        elif stand_in and min((part := stand_in.clipped(site.bounds))[2:]) >= SMALLEST_SIDE:
            stand_ins[leaf] = part
    return generated, stand_ins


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
    narrowest, lowest = bsp.SMALLEST_ROOM
    rooms = [part for part in parts if part.w >= narrowest and part.h >= lowest]
    return max(rooms, key=lambda part: part.w * part.h, default=None)
