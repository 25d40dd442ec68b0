"""Where one can walk: distances, the zones between locked doors, and the route to the chest."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from workbench.dungeon.model import CHEST, KEY, LOCKED_DOOR, STAIRS, Dungeon, Thing
from workbench.dungeon.tiles import ROCK, STEPS, Mask
from workbench.grid.cells import Cell
from workbench.grid.flood import regions

Distances = NDArray[np.int32]
"""Steps for each cell, or -1 where there is no way."""


def distances(floor: Mask, start: Cell) -> Distances:
    """
    >>> distances(np.array([[1, 1, 0, 1], [0, 1, 0, 1]], dtype=bool), (0, 0)).tolist()
    [[0, 1, -1, -1], [-1, 2, -1, -1]]
    """
    height, width = floor.shape
    unvisited = np.pad(floor, 1).ravel()
    found = np.full(unvisited.size, -1, np.int32)
    offsets = np.array([[1], [-1], [width + 2], [-width - 2]])
    on_the_map = start[0] < width and start[1] < height
    front = np.array([(start[1] + 1) * (width + 2) + start[0] + 1] * on_the_map, np.int64)
    steps = 0
    while (front := np.unique(front[unvisited[front]])).size:
        unvisited[front], found[front] = False, steps
        front, steps = (front + offsets).ravel(), steps + 1
    return found.reshape(height + 2, width + 2)[1:-1, 1:-1]


def from_the_stairs(dungeon: Dungeon) -> Distances:
    """As if every door were open."""
    stairs = dungeon.first(STAIRS)
    if stairs is None:
        return np.full(dungeon.tiles.shape, -1, np.int32)
    return distances(dungeon.tiles != ROCK, stairs.cell)


def route(dungeon: Dungeon) -> list[Cell]:
    """From the stairs to the chest, fetching the nearest key whenever the way is locked.

    It is empty if there is no way.
    """
    stairs, chest = dungeon.first(STAIRS), dungeon.first(CHEST)
    if not (stairs and chest and dungeon.is_floor(chest.cell)):
        return []
    doors, keys = on_the_floor(dungeon, LOCKED_DOOR), on_the_floor(dungeon, KEY)
    way = [stairs.cell]
    while True:
        field = distances(without(dungeon.tiles != ROCK, doors), way[-1])
        if _at(field, chest.cell) >= 0:
            return way + _descend(field, chest.cell)
        shut = {door.lock for door in doors}
        useful = [key for key in keys if key.lock in shut and _at(field, key.cell) >= 0]
        if not useful:
            return []
        key = min(useful, key=lambda each: _at(field, each.cell))
        way += _descend(field, key.cell)
        doors = [door for door in doors if door.lock != key.lock]


def on_the_floor(dungeon: Dungeon, thing_type: str) -> list[Thing]:
    return [t for t in dungeon.things if t.type == thing_type and dungeon.is_floor(t.cell)]


def without(floor: Mask, things: Iterable[Thing]) -> Mask:
    """Clears their cells in `floor`, and returns it."""
    for thing in things:
        floor[thing.cell[1], thing.cell[0]] = False
    return floor


class Zones:
    """The floor cut at its locked doors. Each piece is a zone, and so is each such door."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.doors = on_the_floor(dungeon, LOCKED_DOOR)
        self._bounds = dungeon.bounds
        self.labels, count = regions(without(dungeon.tiles != ROCK, self.doors))
        self._lock_of: dict[int, int] = {}
        one_a_tile = {door.cell: door for door in self.doors}.values()
        for zone, door in enumerate(one_a_tile, count + 1):
            self.labels[door.cell[1], door.cell[0]] = zone
            self._lock_of[zone] = door.lock
        self.neighbors: dict[int, set[int]] = defaultdict(set)
        for door in self.doors:
            (x, y), zone = door.cell, self.at(door.cell)
            for beside in {self.at((x + dx, y + dy)) for dx, dy in STEPS} - {0}:
                self.neighbors[zone].add(beside)
                self.neighbors[beside].add(zone)
        self._keys: dict[int, set[int]] = defaultdict(set)
        for key in on_the_floor(dungeon, KEY):
            self._keys[self.at(key.cell)].add(key.lock)

    def at(self, cell: Cell) -> int:
        """0 for rock."""
        return int(self.labels[cell[1], cell[0]]) if self._bounds.holds(cell) else 0

    def walked_around(self, start: Cell, lock: int) -> list[Thing]:
        """The doors of a lock whose every side is reached without its key."""
        reached = self.explore(start, barred=lock)
        doors = (door for door in self.doors if door.lock == lock)
        return [door for door in doors if (sides := self._sides(door)) and sides <= reached]

    def reachable(self, start: Cell, barred: int = 0) -> Mask:
        """The cells of the zones that `explore` gives."""
        return np.isin(self.labels, list(self.explore(start, barred)))

    def explore(self, start: Cell, barred: int = 0, held: Iterable[int] = ()) -> set[int]:
        """The zones that a walker reaches who picks up every key but never opens lock `barred`."""
        keys, reached = set(held), set()
        shut: dict[int, list[int]] = defaultdict(list)
        ahead = [self.at(start)]
        while ahead:
            zone = ahead.pop()
            lock = self._lock_of.get(zone)
            if lock is not None and (lock == barred or lock not in keys):
                shut[lock].append(zone)
            elif zone and zone not in reached:
                reached.add(zone)
                ahead += self.neighbors[zone]
                for found in self._keys[zone] - keys:
                    keys.add(found)
                    ahead += shut.pop(found, ())
        return reached

    def _sides(self, door: Thing) -> set[int]:
        return {zone for zone in self.neighbors[self.at(door.cell)] if zone not in self._lock_of}


def _at(field: Distances, cell: Cell) -> int:
    return int(field[cell[1], cell[0]])


def _descend(field: Distances, end: Cell) -> list[Cell]:
    """The cells after the field's start, up to `end`. It turns only where it must."""
    height, width = field.shape
    (x, y), heading, way = end, STEPS[0], []
    for left in range(_at(field, end) - 1, -1, -1):
        way.append((x, y))
        heading = next(
            (dx, dy)
            for dx, dy in (heading, *STEPS)
            if 0 <= x + dx < width and 0 <= y + dy < height and field[y + dy, x + dx] == left
        )
        x, y = x + heading[0], y + heading[1]
    return way[::-1]
