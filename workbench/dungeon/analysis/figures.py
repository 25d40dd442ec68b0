"""A dungeon in figures, all worked out from its tiles."""

from dataclasses import dataclass

import numpy as np

from workbench.core.derived import derived
from workbench.dungeon.analysis.routes import route
from workbench.dungeon.analysis.walk_model import world_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import CORRIDOR, Terrains
from workbench.grid.cells import Mask, cut_out, widened
from workbench.grid.flood import regions
from workbench.walk.routes import length_of


@dataclass(frozen=True)
class Figures:
    rooms: int
    loops: int
    """Pieces of rock that one can walk all the way round, pillars in rooms aside."""
    dead_ends: int
    """Rooms with one entrance, and corridors that stop."""
    route: int | None
    """Steps from the start to the goal, keys included; None if there is no way."""


def figures(dungeon: Dungeon, floor: int | None = None) -> Figures:
    """Count one floor, or all together. The route always goes through them all."""
    floors = dungeon.floors if floor is None else [dungeon.floors[floor]]
    by_floor = [_loops_and_dead_ends(each, dungeon.terrains) for each in floors]
    loops, dead_ends = map(sum, zip(*by_floor, strict=True))
    return Figures(sum(len(each.rooms) for each in floors), loops, dead_ends, route_length(dungeon))


def route_length(dungeon: Dungeon) -> int | None:
    """Count the steps of the route, if there is one."""
    return length_of(world_of(dungeon), way) if (way := route(dungeon)) else None


@derived
def _loops_and_dead_ends(floor: Floor, terrains: Terrains) -> tuple[int, int]:
    hollow = floor.where(tuple(not each.is_wall for each in terrains))
    padded = np.pad(hollow, 1)
    sides = (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])
    stops = (floor.tiles == CORRIDOR) & (np.sum(sides, axis=0, dtype=np.uint8) == 1)
    closets = sum(_entrances(hollow, room) == 1 for room in floor.rooms)
    return _holes(hollow | (floor.room_map >= 0)), int(stops.sum()) + closets


def _holes(floor: Mask) -> int:
    """Count the holes by Euler's formula for floor tiles, their joins and their squares of four."""
    across, down = floor[:, 1:] & floor[:, :-1], floor[1:] & floor[:-1]
    squares = across[1:] & across[:-1]
    return int(regions(floor)[1] - floor.sum() + across.sum() + down.sum() - squares.sum())


def _entrances(hollow: Mask, room: Room) -> int:
    """Count the runs of floor in the room's wall."""
    around = cut_out(hollow, room.rect.grown(1))
    if room.rows:
        inside = np.pad(room.mask, 1)
        labels, _ = regions(widened(inside) & ~inside & around)
        return len(set(labels[widened(inside, corners=False)].tolist()) - {0})
    walls = (around[0, 1:-1], around[-1, 1:-1], around[1:-1, 0], around[1:-1, -1])
    return sum(int(wall[0]) + int(np.count_nonzero(wall[1:] > wall[:-1])) for wall in walls)
