"""A dungeon cut into zones, inside each of which the player walks freely.

The cuts are where something happens: at locked doors and gates, at keys, levers and items, at the
goal, and where a terrain needs an item. Zones are numbered from 1 across all floors.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.dungeon.entities import (
    GATE,
    ITEM,
    LINKS,
    LOCKED_DOOR,
    OPENER_OF,
    PICKUPS,
    PIT,
    Thing,
)
from workbench.dungeon.floor import Floor
from workbench.dungeon.model import Dungeon, Place
from workbench.dungeon.terrain import Terrains
from workbench.grid.cells import Cell, Mask, beside
from workbench.grid.flood import regions, touching


class Need(NamedTuple):
    """What lets the player pass: key 3, lever 1, the item `boat`."""

    type: str
    which: int | str


def need_of(door: Thing) -> Need:
    return Need(OPENER_OF[door.type], door.lock)


def need_met_by(pickup: Thing) -> Need:
    return Need(pickup.type, pickup.item if pickup.type == ITEM else pickup.lock)


class Zone(NamedTuple):
    floor: int = 0
    item: Need | None = None
    """What its terrain needs."""
    lock: Need | None = None
    door: int = 0
    """The same for doors of one lock that touch, since they open together."""
    gives: Need | None = None
    thing: Thing | None = None
    """Of a zone that is one cell."""


@dataclass(frozen=True)
class _FloorZones:
    labels: NDArray[np.int32]
    zones: list[Zone]
    touching: list[list[int]]


class Zones:
    def __init__(self, dungeon: Dungeon) -> None:
        self.zones = [Zone()]
        self.beside: list[list[int]] = [[]]
        """By zone, those that it touches."""
        self._bounds = [floor.bounds for floor in dungeon.floors]
        self._floors: list[_FloorZones] = []
        self._before: list[int] = []
        goal = dungeon.goal and dungeon.place_of(dungeon.goal)
        for index, floor in enumerate(dungeon.floors):
            here = goal.cell if goal and goal.floor == index else None
            self._add_floor(index, _cut(floor, dungeon.terrains, here))
        self.onward: list[dict[int, Thing | None]] = [dict.fromkeys(each) for each in self.beside]
        """By zone, those that it leads to, each with the link that is taken, if any."""
        self.links = [link for floor in dungeon.floors for link in standing(floor, *LINKS)]
        for link in self.links:
            self._add_link(dungeon, link)
        self.goal = self.at(goal) if goal else 0
        self.start = self.at(dungeon.place_of(dungeon.start)) if dungeon.start else 0
        if self.zones[self.start].item or self.zones[self.start].lock:
            self.start = 0
        self.doors: dict[Need, list[int]] = defaultdict(list)
        self.pickups: dict[Need, list[int]] = defaultdict(list)
        for number, zone in enumerate(self.zones):
            if zone.lock:
                self.doors[zone.lock].append(number)
            if zone.gives:
                self.pickups[zone.gives].append(number)
        self.doors, self.pickups = dict(self.doors), dict(self.pickups)

    def at(self, place: Place) -> int:
        """0 where nobody can stand."""
        if not self._bounds[place.floor].holds(place.cell):
            return 0
        label = int(self._floors[place.floor].labels[place.y, place.x])
        return label and label + self._before[place.floor]

    def thing(self, zone: int) -> Thing:
        thing = self.zones[zone].thing
        assert thing is not None
        return thing

    def on_floor(self, floor: int) -> range:
        first = self._before[floor] + 1
        return range(first, first + len(self._floors[floor].zones))

    def labels(self, floor: int) -> NDArray[np.int32]:
        """The zone of each cell."""
        labels = self._floors[floor].labels
        return np.where(labels, labels + self._before[floor], 0)

    def cells(self, floor: int, zones: set[int] | frozenset[int] | dict[int, int]) -> Mask:
        chosen = np.array([False, *(zone in zones for zone in self.on_floor(floor))])
        mask: Mask = chosen.take(self._floors[floor].labels)
        return mask

    def _add_floor(self, index: int, cut: _FloorZones) -> None:
        before = len(self.zones) - 1
        self._floors.append(cut)
        self._before.append(before)
        self.zones += (Zone(index, *zone[1:]) for zone in cut.zones)
        self.beside += ([] for _ in cut.zones)
        for one, other in cut.touching:
            self.beside[before + one].append(before + other)
            self.beside[before + other].append(before + one)

    def _add_link(self, dungeon: Dungeon, link: Thing) -> None:
        place, end = dungeon.place_of(link), landing(dungeon, link)
        if end and (target := self.at(end)):
            for cell in beside(link.cell) if link.type == PIT else [link.cell]:
                source = self.at(Place(place.floor, *cell))
                if source not in (0, target):
                    self.onward[source].setdefault(target, link)


@derived
def zones_of(dungeon: Dungeon) -> Zones:
    return Zones(dungeon)


def standing(floor: Floor, *types: str) -> list[Thing]:
    """The things of these types that count in play: on the map, and the last on their cell."""
    return [
        thing
        for thing in floor.of_type(*types)
        if floor.bounds.holds(thing.cell) and floor.thing_at(thing.cell) is thing
    ]


def landing(dungeon: Dungeon, link: Thing) -> Place | None:
    """Where whoever takes a link comes to stand, after any pits that they then fall through."""
    passed = set()
    while link.id not in passed and dungeon.is_passable(dungeon.floor_of(link.id), link.cell):
        passed.add(link.id)
        place = dungeon.destination(link)
        if place is None or not dungeon.is_passable(place.floor, place.cell):
            break
        met = dungeon.floors[place.floor].thing_at(place.cell)
        if met is None or met.type != PIT:
            return place
        link = met
    return None


def leaves_of(floor: Floor, door: Thing) -> list[Thing]:
    """The door, and those of the same type and lock that are joined to it."""
    leaves = {door.id: door}
    for leaf in (ahead := [door]):
        for other in map(floor.thing_at, beside(leaf.cell)):
            if other and (other.type, other.lock) == (door.type, door.lock):
                ahead += [] if other.id in leaves else [other]
                leaves[other.id] = other
    return ahead


@derived
def _cut(floor: Floor, terrains: Terrains, goal: Cell | None) -> _FloorZones:
    single = {thing.cell: thing for thing in standing(floor, LOCKED_DOOR, GATE, PIT, *PICKUPS)}
    if goal and floor.bounds.holds(goal) and (prize := floor.thing_at(goal)):
        single[goal] = prize
    whole = np.ones(floor.tiles.shape, bool)
    for x, y in single:
        whole[y, x] = False
    labels, count = regions(whole & floor.where(tuple(each.walkable for each in terrains)))
    zones = [Zone()] * count
    for item in dict.fromkeys(each.item for each in terrains if each.item):
        if (crossed := whole & floor.where(tuple(each.item == item for each in terrains))).any():
            pools, count = regions(crossed)
            labels[crossed] = pools[crossed] + len(zones)
            zones += [Zone(item=Need(ITEM, item))] * count
    doors: dict[int, int] = {}
    for (x, y), thing in single.items():
        terrain = terrains[floor.tiles[y, x]]
        if thing.type != PIT and (terrain.walkable or terrain.item):
            zone = Zone(item=Need(ITEM, terrain.item) if terrain.item else None, thing=thing)
            if thing.type in OPENER_OF:
                if thing.id not in doors:
                    doors |= {leaf.id: thing.id for leaf in leaves_of(floor, thing)}
                zone = zone._replace(lock=need_of(thing), door=doors[thing.id])
            elif thing.type in PICKUPS:
                zone = zone._replace(gives=need_met_by(thing))
            zones.append(zone)
            labels[y, x] = len(zones)
    return _FloorZones(labels, zones, touching(labels))
