"""A dungeon in figures, all worked out from its tiles."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from workbench.core.derived import derived
from workbench.dungeon.analysis.routes import route
from workbench.dungeon.analysis.walk_model import world_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import CORRIDOR, Terrains
from workbench.grid.cells import Cell, Mask, Rect, cut_out, widened
from workbench.grid.flood import regions
from workbench.grid.graphs import neighbours_of, spread
from workbench.walk.model import Place
from workbench.walk.routes import length_of


@dataclass(frozen=True)
class Figures:
    rooms: int
    loops: int
    """The number of ways round: round a piece of rock, pillars in rooms aside, or through links."""
    dead_ends: int
    """The number of rooms with one entrance or link, and of corridors that stop at no link."""
    route: int | None
    """The steps from the start to the goal, keys included; None if there is no way."""


class _FloorCounts(NamedTuple):
    loops: int
    dead_ends: int
    pieces: dict[Cell, int]
    """The number of the connected piece of floor that each end of a link lies in."""


def figures(dungeon: Dungeon, floor: int | None = None) -> Figures:
    """Count one floor, or all together. The route always goes through them all."""
    links = _links(dungeon)
    counts = {}
    for index in range(len(dungeon.floors)) if floor is None else [floor]:
        ends = tuple(end.cell for link in links for end in link if end.floor == index)
        counts[index] = _counted(dungeon.floors[index], dungeon.terrains, ends)
    joins = [
        [(end.floor, counts[end.floor].pieces[end.cell]) for end in link]
        for link in links
        if all(end.floor in counts for end in link)
    ]
    return Figures(
        sum(len(dungeon.floors[index].rooms) for index in counts),
        sum(each.loops for each in counts.values()) + _loops_among(joins),
        sum(each.dead_ends for each in counts.values()),
        route_length(dungeon),
    )


def route_length(dungeon: Dungeon) -> int | None:
    """Count the steps of the route, if there is one."""
    return length_of(world_of(dungeon), way) if (way := route(dungeon)) else None


def _links(dungeon: Dungeon) -> list[tuple[Place, Place]]:
    """List the two ends of each link. Those that lie side by side, like wide stairs, are one."""
    found = set()
    for link in world_of(dungeon).links:
        if link.landings:
            one, other = sorted((Place(link.floor, *link.cells[0]), link.landings[0]))
            found.add((one, other))

    def has_a_twin(one: Place, other: Place, dx: int, dy: int) -> bool:
        next_one, next_other = (Place(end.floor, end.x + dx, end.y + dy) for end in (one, other))
        return not found.isdisjoint([(next_one, next_other), (next_one, other), (one, next_other)])

    return sorted(e for e in found if not (has_a_twin(*e, 1, 0) or has_a_twin(*e, 0, 1)))


def _loops_among(joins: list[list[tuple[int, int]]]) -> int:
    """Count the joins between pieces of floor beyond the fewest that connect them."""
    joined = neighbours_of((one, other) for one, other in joins)
    left, groups = set(joined), 0
    while left:
        left.difference_update(spread([left.pop()], joined.__getitem__))
        groups += 1
    return len(joins) - len(joined) + groups


@derived
def _counted(floor: Floor, terrains: Terrains, ends: tuple[Cell, ...]) -> _FloorCounts:
    """Count a floor by itself. `ends` are the cells at which links leave it or arrive."""
    hollow = floor.where(tuple(not each.is_wall for each in terrains))
    padded = np.pad(hollow, 1)
    sides = (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])
    stops = (floor.tiles == CORRIDOR) & (np.sum(sides, axis=0, dtype=np.uint8) == 1)
    for x, y in ends:
        stops[y, x] = False
    links_in = Counter(int(floor.room_map[y, x]) for x, y in ends)
    closets = sum(
        _entrances(hollow, room) + links_in[index] == 1 for index, room in enumerate(floor.rooms)
    )
    ground = hollow | (floor.room_map >= 0)
    labels, count = regions(ground)
    # A door in a wall belongs to the floor beside it.
    pieces = {
        (x, y): int(labels[y, x] or cut_out(labels, Rect(x, y, 1, 1).grown(1)).max())
        for x, y in ends
    }
    return _FloorCounts(_holes(ground, count), int(stops.sum()) + closets, pieces)


def _holes(floor: Mask, pieces: int) -> int:
    """Count the holes by Euler's formula for floor tiles, their joins and their squares of four."""
    across, down = floor[:, 1:] & floor[:, :-1], floor[1:] & floor[:-1]
    squares = across[1:] & across[:-1]
    return int(pieces - floor.sum() + across.sum() + down.sum() - squares.sum())


def _entrances(hollow: Mask, room: Room) -> int:
    """Count the runs of floor in the room's wall."""
    around = cut_out(hollow, room.rect.grown(1))
    if room.rows:
        inside = np.pad(room.mask, 1)
        labels, _ = regions(widened(inside) & ~inside & around)
        return len(set(labels[widened(inside, corners=False)].tolist()) - {0})
    walls = (around[0, 1:-1], around[-1, 1:-1], around[1:-1, 0], around[1:-1, -1])
    return sum(int(wall[0]) + int(np.count_nonzero(wall[1:] > wall[:-1])) for wall in walls)
