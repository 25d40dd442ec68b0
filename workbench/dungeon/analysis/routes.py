"""Walks through a dungeon, cell by cell, and the distances along them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from workbench.core.derived import derived
from workbench.dungeon.analysis.reach import Pockets, Search, Standing, TooManyWaysError, joined
from workbench.dungeon.analysis.zones import landing, zones_of
from workbench.dungeon.entities import DOORS, PIT, TORCH, Room
from workbench.dungeon.model import Dungeon, Place
from workbench.grid.cells import Cell, cells_of, cut_out, widened
from workbench.grid.paths import Distances, Ways


@dataclass(frozen=True)
class RoomFigures:
    room: Room
    floor: int
    distance: int
    """Steps from the start to its nearest tile, as if every door were open."""
    contents: Counter[str]
    """By type, without doors and torches."""


@derived
def route(dungeon: Dungeon) -> tuple[Place, ...]:
    """From the start to the goal, fetching the nearest key whenever the way is locked.

    It never walks into a dead end, and is empty if there is no way.
    """
    try:
        return tuple(_route(dungeon))
    except TooManyWaysError:
        return ()


def length_of(dungeon: Dungeon, way: Sequence[Place]) -> int:
    """In steps, each at the cost of its terrain."""
    return sum(dungeon.terrain_at(place.floor, place.cell).cost for place in way[1:])


def walk_through(dungeon: Dungeon, visited: Sequence[int]) -> list[Place]:
    """From the start through these zones in turn, stepping into no other."""
    assert dungeon.start is not None
    atlas, way = _Atlas(dungeon), [dungeon.place_of(dungeon.start)]
    for source, target in pairwise(visited):
        way += atlas.cross(way[-1], source, target)
    return way


@derived
def from_the_start(dungeon: Dungeon) -> tuple[Distances, ...]:
    """For each floor, as if every door were open and every item at hand."""
    atlas, start = _Atlas(dungeon), dungeon.start
    ways = atlas.within(range(len(atlas.zones.zones)))
    origin = dungeon.place_of(start) if start else None
    stands = origin and atlas.zones.at(origin)
    found = ways.distances(atlas.cell(origin) if origin and stands else (-1, -1))
    return tuple(found[atlas.slices(floor)] for floor in range(len(dungeon.floors)))


def rooms_by_distance(dungeon: Dungeon) -> list[RoomFigures]:
    """In the order of the way in. Rooms that cannot be reached are left out."""
    found = []
    for index, field in enumerate(from_the_start(dungeon)):
        floor = dungeon.floors[index]
        for room in floor.rooms:
            steps = cut_out(field, room.rect, -1)
            if (steps := steps[room.mask & (steps >= 0)]).size:
                types = (thing.type for thing in floor.contents(room))
                held = Counter(name for name in types if name not in (TORCH, *DOORS))
                found.append(RoomFigures(room, index, int(steps.min()), held))
    return sorted(found, key=lambda each: each.distance)


def _route(dungeon: Dungeon) -> list[Place]:
    atlas = _Atlas(dungeon)
    zones, search = atlas.zones, Search(atlas.zones)
    if not (dungeon.start and zones.start) or search.way_to_the_goal(search.start) is None:
        return []
    wanted = {need for zone in zones.zones for need in (zone.item, zone.lock)}
    way, standing = [dungeon.place_of(dungeon.start)], search.start
    while standing.zone != zones.goal:
        pockets = Pockets(zones, standing)
        free = joined(zones, standing.zone, lambda zone: not pockets.lacks(zone))  # noqa: B023
        safe = _and_back(atlas, standing.zone, free)
        useful = [
            zone
            for zone in sorted(safe - standing.taken)
            if (need := zones.zones[zone].gives) and need in wanted and need not in pockets.lasting
        ]
        if zones.goal in free:
            way += atlas.go(way[-1], free, [atlas.place(zones.goal)])
        elif useful:
            way += atlas.go(way[-1], safe, [atlas.place(zone) for zone in useful])
        else:
            source, target = (search.way_to_the_goal(standing) or [])[0]
            way += atlas.cross(way[-1], source, target, safe)
        standing = pockets.entering(standing, zones.at(way[-1])) or Standing(zones.goal)
    return way


def _and_back(atlas: "_Atlas", start: int, free: set[int]) -> set[int]:
    """The free zones that are reached by moves that can be taken back."""
    onward, found = atlas.zones.onward, {start}
    for here in (ahead := [start]):
        fresh = [z for z in onward[here] if z in free and z not in found and here in onward[z]]
        found.update(fresh)
        ahead += fresh
    return found


class _Atlas:
    """All floors in one array, one under another, so that one search serves them all."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.zones = zones_of(dungeon)
        self._dungeon = dungeon
        self._tops = [0, *accumulate(floor.bounds.h + 1 for floor in dungeon.floors)]
        shape = (self._tops[-1], max(floor.bounds.w for floor in dungeon.floors))
        self._labels, self._costs = np.zeros(shape, np.int32), np.zeros(shape, np.uint8)
        costs = np.array([terrain.cost for terrain in dungeon.terrains], np.uint8)
        for index, floor in enumerate(dungeon.floors):
            self._labels[self.slices(index)] = self.zones.labels(index)
            self._costs[self.slices(index)] = costs[floor.tiles]
        self._jumps: dict[Cell, Cell] = {}
        self._pits: set[Cell] = set()
        for link in self.zones.links:
            if end := landing(dungeon, link):
                x, y = cell = self.cell(dungeon.place_of(link))
                self._jumps[cell] = self.cell(end)
                if link.type == PIT:
                    self._pits.add(cell)
                    self._labels[y, x] = self.zones.at(end)

    def slices(self, floor: int) -> tuple[slice, slice]:
        return self._dungeon.floors[floor].bounds.moved(0, self._tops[floor]).slices

    def cell(self, place: Place) -> Cell:
        return place.x, place.y + self._tops[place.floor]

    def place(self, zone: int) -> Place:
        return self._dungeon.place_of(self.zones.thing(zone))

    def within(self, zones: Collection[int]) -> Ways:
        allowed = np.zeros(len(self.zones.zones), bool)
        allowed[list(zones)], allowed[0] = True, False
        return Ways(self._costs * allowed[self._labels], self._jumps, self._pits)

    def go(self, start: Place, zones: Collection[int], ends: Sequence[Place]) -> list[Place]:
        """The places after `start`, up to the nearest of `ends`."""
        ways, cells = self.within(zones), [self.cell(end) for end in ends]
        found = ways.distances(self.cell(start), cells)
        steps = {cell: found[cell[::-1]] for cell in cells if found[cell[::-1]] >= 0}
        way = ways.back_from(min(steps, key=steps.__getitem__), found)
        floors = np.searchsorted(self._tops, [y for _, y in way], side="right") - 1
        return [
            Place(f, x, y - self._tops[f]) for f, (x, y) in zip(floors.tolist(), way, strict=True)
        ]

    def cross(
        self, start: Place, source: int, target: int, zones: Collection[int] = ()
    ) -> list[Place]:
        """Through `zones` and `source` to the first place in `target`."""
        link, floor = self.zones.onward[source][target], self.zones.zones[source].floor
        if link:
            ends = [landing(self._dungeon, link) or start]
        else:
            labels = self.zones.labels(floor)
            border = widened(labels == source, corners=False) & (labels == target)
            ends = [Place(floor, x, y) for x, y in cells_of(border).tolist()]
        way = self.go(start, {source, target, *zones}, ends)
        arrival = next(index for index, place in enumerate(way) if self.zones.at(place) == target)
        return way[: arrival + 1]
