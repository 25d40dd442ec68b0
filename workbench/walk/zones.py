"""A world cut into zones, inside each of which the player walks freely.

The cuts are where something happens: at locks, keys and goals, at one-way steps, and where the
ground needs an item. Zones are numbered from 1 across all maps, and 0 is where nobody stands.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.grid.cells import STEPS, Cell, Mask, cells_of
from workbench.grid.flood import regions, touching
from workbench.grid.graphs import spread, strong_components
from workbench.walk.model import Key, Lock, MapLink, Need, Occupants, Place, WalkMap, World


class Zone(NamedTuple):
    floor: int = 0
    item: Need | None = None
    """What its ground needs."""
    lock: Lock | None = None
    keys: tuple[Key, ...] = ()
    goals: tuple[int, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.lock or self.keys or self.goals)

    @property
    def needs(self) -> list[Need]:
        """All that it takes to enter."""
        return [need for need in (self.item, self.lock and self.lock.need) if need]


class Move(NamedTuple):
    source: int
    target: int


@dataclass(frozen=True)
class _MapZones:
    labels: NDArray[np.int32]
    zones: list[Zone]
    touching: list[list[int]]
    exits: dict[int, set[int]]
    """Where the other steps lead from each cell with a one-way step, which is a zone by itself."""


class Zones:
    """The zones of a world, and the graph of the moves between them."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.zones = [Zone()]
        self.beside: list[list[int]] = [[]]
        """The zones that each zone touches."""
        self.onward: list[dict[int, MapLink | None]] = [{}]
        """The zones that each zone leads to, each with the link that is taken, if any."""
        self.brinks: set[int] = set()
        """The zones that lie beside a hole."""
        self._maps: list[_MapZones] = []
        self._before: list[int] = []
        holes: dict[int, list[Cell]] = defaultdict(list)
        for link in world.links:
            if link.forced:
                holes[link.floor] += link.cells
        for index, each in enumerate(world.maps):
            self._add_map(index, _cut(each, tuple(holes[index]), world.steps))
        for link in world.links:
            self._add_link(link)
        spawns = ((spawn, self.at(spawn.place)) for spawn in world.starts)
        self.starts = {spawn: zone for spawn, zone in spawns if zone and not self[zone].needs}
        """The zone of each start at which a player with empty hands can stand."""
        self.goals: set[int] = set()
        self.locks: dict[Need, dict[Lock, list[int]]] = {}
        """The zones of each lock, by need."""
        self.keys: dict[Need, dict[Key, list[int]]] = {}
        for number, (_, _, lock, keys, goals) in enumerate(self.zones):
            if lock:
                self.locks.setdefault(lock.need, {}).setdefault(lock, []).append(number)
            for key in keys:
                self.keys.setdefault(key.need, {}).setdefault(key, []).append(number)
            if goals:
                self.goals.add(number)
        self.scarce = {
            need
            for need, keys in self.keys.items()
            if len(self.locks.get(need, ())) > 1 and any(key.used_up for key in keys)
        }
        """The needs whose keys can be wasted. A key to a single lock might as well last."""

    def __getitem__(self, number: int) -> Zone:
        return self.zones[number]

    def at(self, place: Place) -> int:
        """Return the zone of a place, or 0 where nobody can stand."""
        floor, x, y = place
        height, width = (labels := self._maps[floor].labels).shape
        label: int = labels.item(y, x) if 0 <= x < width and 0 <= y < height else 0
        return label and label + self._before[floor]

    def on_floor(self, floor: int) -> range:
        first = self._before[floor] + 1
        return range(first, first + len(self._maps[floor].zones))

    def labels(self, floor: int) -> NDArray[np.int32]:
        """Return the zone of each cell of a map."""
        labels = self._maps[floor].labels
        return np.where(labels, labels + self._before[floor], 0)

    def cells(self, floor: int, zones: Container[int]) -> Mask:
        """Return the cells of a map that lie in any of these zones."""
        chosen = np.array([False, *(zone in zones for zone in self.on_floor(floor))])
        mask: Mask = chosen.take(self._maps[floor].labels)
        return mask

    def joined(self, starts: Iterable[int], may_enter: Callable[[int], object]) -> dict[int, int]:
        """Return the zones that are reached through those that may be entered, as `spread` does."""
        return spread(starts, lambda here: filter(may_enter, self.onward[here]))

    def leading_to(self, ends: Iterable[int]) -> set[int]:
        """Return the zones from which one of `ends` is reached, as if nothing needed a key."""
        inward: dict[int, list[int]] = defaultdict(list)
        for here, onward in enumerate(self.onward):
            for zone in onward:
                inward[zone].append(here)
        return set(spread(ends, inward.__getitem__))

    def is_spent(self, key: Key) -> bool:
        """Whether opening a lock with this key leaves the player the poorer."""
        return key.used_up and key.need in self.scarce

    def can_return(self, source: int, target: int) -> bool:
        """Whether a move can be taken back, at once or by a way round on which nothing happens."""
        return source in self.onward[target] or target in self._loops.get(source, ())

    def one_way_moves(self, sources: Iterable[int]) -> Iterator[Move]:
        """Yield the moves out of these zones that cannot be taken back."""
        for here in sources:
            for zone in self.onward[here]:
                if here not in self.onward[zone] and not self.can_return(here, zone):
                    yield Move(here, zone)

    @cached_property
    def _loops(self) -> dict[int, Container[int]]:
        """The plain zones that lie on a way round, for each plain zone with a one-way move."""
        plain = {n for n, zone in enumerate(self.zones) if zone.is_empty and not zone.item}
        sources = (n for n in plain if any(n not in self.onward[z] for z in self.onward[n]))
        loops: dict[int, Container[int]] = {}
        for loop in strong_components(sources, lambda zone: self.onward[zone].keys() & plain):
            loops |= dict.fromkeys(loop, frozenset(loop))
        return loops

    def _add_map(self, index: int, cut: _MapZones) -> None:
        before = len(self.zones) - 1
        self._maps.append(cut)
        self._before.append(before)
        self.zones += (Zone(index, *zone[1:]) for zone in cut.zones)
        self.beside += ([] for _ in cut.zones)
        for one, other in cut.touching:
            self.beside[before + one].append(before + other)
            self.beside[before + other].append(before + one)
        self.onward += map(dict.fromkeys, self.beside[before + 1 :])
        for source, targets in cut.exits.items():
            self.onward[before + source] = dict.fromkeys(before + each for each in targets)

    def _add_link(self, link: MapLink) -> None:
        cells: Iterable[Cell] = link.cells
        if link.forced:
            ground, steps = self.world.maps[link.floor], self.world.steps
            holes = filter(ground.cost_at, cells)
            around = [((x - dx, y - dy), (dx, dy)) for x, y in holes for dx, dy in steps]
            self.brinks.update(self.at(Place(link.floor, *cell)) for cell, _ in around)
            cells = [c for c, step in around if ground.cost_at(c) and ground.lets_leave(c, step)]
        targets = [zone for zone in map(self.at, link.landings) if zone]
        for cell in cells:
            source = self.at(Place(link.floor, *cell))
            for target in targets:
                if source not in (0, target):
                    self.onward[source].setdefault(target, link)


def zones_of(ground: WalkMap, steps: tuple[Cell, ...]) -> NDArray[np.int32]:
    """Return the zone of each cell of a map without forced links, counted within that map."""
    return _cut(ground, (), steps).labels


@derived
def _cut(ground: WalkMap, holes: tuple[Cell, ...], steps: tuple[Cell, ...]) -> _MapZones:
    corners = steps != STEPS
    one_way = [] if ground.barred is None else cells_of(ground.barred > 0).tolist()
    special = {(x, y): Occupants() for x, y in one_way} | dict(ground.occupants)
    plain = ground.costs > 0
    for x, y in (*holes, *special):
        plain[y, x] = False
    free = plain
    for mask in ground.needs.values():
        free = free & ~mask
    labels, count = regions(free, corners=corners)
    zones = [Zone()] * count
    for item, mask in ground.needs.items():
        crossed = plain & mask
        pools, count = regions(crossed, corners=corners)
        labels[crossed] = pools[crossed] + len(zones)
        zones += [Zone(item=item)] * count

    holed, alone = set(holes), {(x, y) for x, y in one_way}
    waiting = {
        cell: Zone(0, ground.need_at(cell), *occupants)
        for cell, occupants in special.items()
        if ground.cost_at(cell) and cell not in holed
    }
    for first in list(waiting):
        if zone := waiting.pop(first, None):
            zones.append(zone)
            for x, y in (alike := [first]):
                labels[y, x] = len(zones)
                for cell in () if first in alone else [(x + dx, y + dy) for dx, dy in steps]:
                    if waiting.get(cell) == zone and cell not in alone:
                        del waiting[cell]
                        alike.append(cell)

    exits = {}
    for x, y in alone:
        allowed = ((x + dx, y + dy) for dx, dy in steps if ground.lets_leave((x, y), (dx, dy)))
        if label := labels.item(y, x):
            exits[label] = {labels.item(c[::-1]) for c in allowed if ground.cost_at(c)} - {0}
    return _MapZones(labels, zones, touching(labels, corners=corners), exits)
