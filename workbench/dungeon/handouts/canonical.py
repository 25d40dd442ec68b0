"""One form for a players' dungeon, whatever its secrets did to its ids and to its floors' sizes."""

from collections.abc import Iterable
from dataclasses import replace

from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import FITTED_MARGIN, Floor, Parts, SetTile
from workbench.dungeon.model.parameters import LARGEST_SIDE
from workbench.dungeon.model.terrain import ROCK, rows_of
from workbench.grid.cells import Rect, cut_out, enclosing, extent
from workbench.io.maps.tiled.arranging import cut_to


def canonical(known: Dungeon, floors: Iterable[int]) -> Dungeon:
    """Crop those of these floors that were made to fit, and give their parts ids in their order.

    Textures go by a cell's place, and things that overlap are drawn in the order of their ids.
    """
    cropped = {index: _cropped(known.floors[index], area_of(known, index)) for index in floors}
    old = [part.id for floor in cropped.values() for part in floor.base]
    ids = dict(zip(old, sorted(old), strict=True))
    for index, floor in cropped.items():
        known = known.with_floor(index, _renumbered(floor, ids))
    return known


def area_of(known: Dungeon, floor: int) -> Rect:
    """Return what `canonical` keeps of a floor. It may reach beyond the floor's edge."""
    level = known.floors[floor]
    if not level.is_fitted:
        return level.bounds
    hollow = extent(~known.walls(floor)) or level.bounds
    area = enclosing([hollow.grown(FITTED_MARGIN), *map(known.rect_of, level.things)])
    return area if max(area.w, area.h) <= LARGEST_SIDE else level.bounds


def _renumbered(floor: Floor, ids: dict[int, int]) -> Floor:
    rooms = tuple(replace(room, id=ids[room.id]) for room in floor.base.rooms)
    things = tuple(
        replace(each, id=ids[each.id], leads_to=ids.get(each.leads_to, each.leads_to))
        for each in floor.base.things
    )
    layers = floor.layers and floor.layers.renumbered(ids)
    return replace(floor, base=Parts(rooms, (), things), layers=layers)


def _cropped(floor: Floor, area: Rect) -> Floor:
    if area == floor.bounds:
        return floor
    dx, dy, bounds = -area.x, -area.y, Rect(0, 0, area.w, area.h)

    def moved(rect: Rect) -> Rect:
        return rect.moved(dx, dy).clipped(bounds)

    return replace(
        floor,
        parameters=replace(floor.parameters, width=area.w, height=area.h),
        ground=rows_of(cut_out(floor.bare_ground, area, ROCK)),
        paint=floor.paint and rows_of(cut_out(floor.unobstructed, area, ROCK)),
        base=Parts.of(part.moved(dx, dy) for part in floor.base),
        layers=floor.layers and floor.layers.holding(cut_to(floor.layers.read(), area)),
        areas=tuple(replace(each, rect=moved(each.rect)) for each in floor.areas),
        theme_areas=tuple(replace(each, rect=moved(each.rect)) for each in floor.theme_areas),
        set_tiles=tuple(
            SetTile((x + dx, y + dy), stack, walkable)
            for (x, y), stack, walkable in floor.set_tiles
            if area.holds((x, y))
        ),
        dressing=None,
    )
