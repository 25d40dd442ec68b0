"""Walks through a world, cell by cell, and the distances along them."""

from collections.abc import Collection, Sequence
from itertools import accumulate

import numpy as np

from workbench.grid.cells import Cell, Mask, cells_of
from workbench.grid.graphs import spread, way_to
from workbench.grid.paths import Distances, Ways
from workbench.walk.model import Place, World
from workbench.walk.pockets import Pockets
from workbench.walk.reach import Reach, TooManyWaysError
from workbench.walk.zones import Zones

_NO_STEP = 0xFF


def route(zones: Zones) -> list[Place]:
    """Return a way from the first start that has one to a goal, or an empty list.

    It fetches the nearest key whenever the way is locked, and never walks into a dead end.
    """
    try:
        for spawn, zone in zones.starts.items():
            if (reach := Reach(zones, zone)).can_win:
                return _route(reach, spawn.place)
    except TooManyWaysError:
        pass
    return []


def length_of(world: World, way: Sequence[Place]) -> int:
    """Add up the costs of a way's steps."""
    return sum(world.maps[place.floor].cost_at(place.cell) for place in way[1:])


def walk_through(zones: Zones, visited: Sequence[int], start: Place | None = None) -> list[Place]:
    """Return a way from a start through these zones in turn, which steps into no other."""
    stack = _Stack(zones, {zones[zone].floor for zone in visited})
    way = [start or next(spawn.place for spawn, zone in zones.starts.items() if zone == visited[0])]
    for target in visited[1:]:
        way += stack.go(way[-1], [zones.at(way[-1])], [target])
    return way


def way_between(zones: Zones, start: Place, end: Place) -> list[Place]:
    """Return a way between two places, as if nothing needed a key, or an empty list.

    It is the shortest within the maps of the way that has the fewest moves between zones.
    """
    first, last = zones.at(start), zones.at(end)
    if not (first and last in (found := zones.joined([first], bool))):
        return []
    floors = {zones[zone].floor for zone in (first, *way_to(last, found))}
    stack = _Stack(zones, floors)
    return [start, *stack.go(start, [z for floor in floors for z in zones.on_floor(floor)], end)]


def from_the_starts(zones: Zones) -> tuple[Distances, ...]:
    """Return each map's distances from the nearest start, as if nothing needed a key."""
    stack = _Stack(zones)
    starts = [stack.cell(spawn.place) for spawn in zones.world.starts if zones.at(spawn.place)]
    found = stack.within(range(1, len(zones.zones))).distances(starts)
    return tuple(found[stack.slices(floor)] for floor in range(len(zones.world.maps)))


def _route(reach: Reach, start: Place) -> list[Place]:
    zones, situation = reach.zones, reach.start
    stack, way = _Stack(zones), [start]
    wanted = {need for zone in zones.zones for need in zone.needs}
    while situation.zone not in zones.goals:
        pockets = Pockets(zones, situation)
        free = zones.joined([situation.zone], lambda zone: not pockets.lacks(zone))  # noqa: B023
        safe = free if reach.orders else _and_back(zones, situation.zone, free)
        useful = [
            zone
            for zone in safe
            for key in zones[zone].keys
            if key not in pockets.keys and key.need in wanted and key.need not in pockets.lasting
        ]
        if goals := zones.goals.intersection(free):
            way += stack.go(way[-1], free, goals)
        elif useful:
            way += stack.go(way[-1], safe, useful)
        else:
            way += stack.go(way[-1], safe, [(reach.way_to_the_goal(situation) or [])[0].target])
        after = pockets.entering(situation, zones.at(way[-1]))
        assert after is not None
        situation = after
    return way


def _and_back(zones: Zones, start: int, free: Collection[int]) -> Collection[int]:
    """Return the free zones that are reached by moves that can be taken back."""

    def onward(here: int) -> list[int]:
        return [
            zone for zone in zones.onward[here] if zone in free and zones.can_return(here, zone)
        ]

    return spread([start], onward)


class _Stack:
    """All maps in one array, one under another, so that one search serves them all."""

    def __init__(self, zones: Zones, floors: Collection[int] = ()) -> None:
        """Prepare the routes of all maps, or only of `floors`."""
        self._zones, world = zones, zones.world
        maps = {index: world.maps[index] for index in floors or range(len(world.maps))}
        heights = (len(maps[k].costs) + 1 if k in maps else 0 for k in range(len(world.maps)))
        self._tops = [0, *accumulate(heights)]
        shape = (self._tops[-1], max(each.costs.shape[1] for each in maps.values()))
        self._labels, self._costs = np.zeros(shape, np.int32), np.zeros(shape, np.uint8)
        barred = np.zeros(shape, np.uint8)
        for index, each in maps.items():
            self._labels[self.slices(index)] = zones.labels(index)
            self._costs[self.slices(index)] = each.costs
            barred[self.slices(index)] = 0 if each.barred is None else each.barred
        self._jumps: dict[Cell, list[Cell]] = {}
        for link in (each for each in world.links if each.floor in maps):
            ends = [self.cell(end) for end in link.landings if end.floor in maps and zones.at(end)]
            for x, y in (self.cell(Place(link.floor, *cell)) for cell in link.cells if ends):
                if link.forced or self._labels[y, x] > 0:
                    self._jumps.setdefault((x, y), []).extend(ends)
                if link.forced:
                    self._labels[y, x], barred[y, x] = -1, _NO_STEP
        self._barred = barred if barred.any() else None

    def slices(self, floor: int) -> tuple[slice, slice]:
        height, width = self._zones.world.maps[floor].costs.shape
        return slice(self._tops[floor], self._tops[floor] + height), slice(0, width)

    def cell(self, place: Place) -> Cell:
        return place.x, place.y + self._tops[place.floor]

    def within(self, zones: Collection[int]) -> Ways:
        # The label -1 is that of forced links, which anyone may enter.
        costs = self._costs * self._chosen([*zones, -1])
        return Ways(costs, self._jumps, self._barred, self._zones.world.steps)

    def go(self, start: Place, zones: Collection[int], to: Collection[int] | Place) -> list[Place]:
        """Return the places after `start`, through `zones` to a place or to other zones."""
        targets = () if isinstance(to, Place) else to
        ways, ends = self.within([*zones, *targets]), self._chosen(targets)
        if isinstance(to, Place):
            ends[self.cell(to)[::-1]] = True
        found = ways.distances([self.cell(start)], ends)
        met = cells_of(ends & (found >= 0)).tolist()
        x, y = min(met, key=lambda cell: (found[cell[1], cell[0]], self._labels[cell[1], cell[0]]))
        way = ways.back_from((x, y), found)
        floors = np.searchsorted(self._tops, [y for _, y in way], side="right") - 1
        return [
            Place(f, x, y - self._tops[f]) for f, (x, y) in zip(floors.tolist(), way, strict=True)
        ]

    def _chosen(self, zones: Collection[int]) -> Mask:
        chosen = np.zeros(len(self._zones.zones) + 1, bool)
        chosen[list(zones)] = True
        mask: Mask = chosen.take(self._labels)
        return mask
