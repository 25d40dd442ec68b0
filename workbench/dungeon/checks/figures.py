"""A dungeon in figures, all worked out from its tiles."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from workbench.dungeon.checks.reach import from_the_stairs, route
from workbench.dungeon.model import DOORS, TORCH, Dungeon, Room
from workbench.dungeon.tiles import CORRIDOR, ROCK, Mask
from workbench.grid.cells import Rect
from workbench.grid.flood import regions


@dataclass(frozen=True)
class Figures:
    rooms: int
    loops: int
    """Pieces of rock that one can walk all the way round, pillars in rooms aside."""
    dead_ends: int
    """Rooms with one entrance, and corridors that stop."""
    route: int | None
    """Steps from the stairs to the chest, keys included; None if there is no way."""


@dataclass(frozen=True)
class RoomFigures:
    room: Room
    distance: int
    """Steps from the stairs to its nearest tile, as if every door were open."""
    contents: Counter[str]
    """By type, without doors and torches."""


def figures(dungeon: Dungeon) -> Figures:
    floor: Mask = dungeon.tiles != ROCK
    padded = np.pad(floor, 1)
    sides = (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])
    stops = (dungeon.tiles == CORRIDOR) & (np.sum(sides, axis=0, dtype=np.uint8) == 1)
    closets = sum(_entrances(padded, room.rect) == 1 for room in dungeon.rooms)
    for room in dungeon.rooms:
        floor[room.rect.slices] = True
    way = route(dungeon)
    dead_ends = int(stops.sum()) + closets
    return Figures(len(dungeon.rooms), _holes(floor), dead_ends, len(way) - 1 if way else None)


def rooms_by_distance(dungeon: Dungeon) -> list[RoomFigures]:
    """Rooms that cannot be reached are left out."""
    field = from_the_stairs(dungeon)
    found = []
    for room in dungeon.rooms:
        steps = field[room.rect.slices]
        if (steps := steps[steps >= 0]).size:
            types = (thing.type for thing in dungeon.things_in(room.rect))
            held = Counter(name for name in types if name not in (TORCH, *DOORS))
            found.append(RoomFigures(room, int(steps.min()), held))
    return sorted(found, key=lambda each: each.distance)


def _holes(floor: Mask) -> int:
    """By Euler's formula for the grid of floor tiles, their joins and their squares of four."""
    across, down = floor[:, 1:] & floor[:, :-1], floor[1:] & floor[:-1]
    squares = across[1:] & across[:-1]
    return int(regions(floor)[1] - floor.sum() + across.sum() + down.sum() - squares.sum())


def _entrances(padded_floor: Mask, room: Rect) -> int:
    """Runs of floor along the room's four walls."""
    around = padded_floor[Rect(room.x, room.y, room.w + 2, room.h + 2).slices]
    if min(around.shape) < 3:
        return 0
    walls = (around[0, 1:-1], around[-1, 1:-1], around[1:-1, 0], around[1:-1, -1])
    return sum(int(wall[0]) + int(np.count_nonzero(wall[1:] > wall[:-1])) for wall in walls)
