"""A dungeon translated into the walk model, by the roles of its things.

On a floor that no generator made, things often stand in a wall. A door there is a way through it,
and a link, a key or a goal is reached from beside.
"""

from collections.abc import Iterator, Mapping
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.types import EntityTypes
from workbench.dungeon.model.built_in_types import is_pulled
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import Terrains
from workbench.grid.cells import STEPS, Cell, beside, overlap, read_only
from workbench.grid.graphs import spread
from workbench.grid.paths import nearest_in
from workbench.walk.model import Cover, Goal, Key, Lock, MapLink, Need, Place, Spawn, WalkMap, World
from workbench.walk.zones import Zones


@derived
def world_of(dungeon: Dungeon) -> World:
    """Translate a dungeon. Floors that an edit left alone are not translated again."""
    goals: list[list[int]] = [[] for _ in dungeon.floors]
    for goal in dungeon.goals:
        goals[dungeon.floor_of(goal.id)].append(goal.id)
    maps = tuple(
        _map_of(floor, dungeon.terrains, dungeon.types, tuple(ids))
        for floor, ids in zip(dungeon.floors, goals, strict=True)
    )
    joiner = _Joiner(dungeon, maps)
    return World(maps, (*joiner.links(), *joiner.edges()), tuple(joiner.starts()))


@derived
def zones_of(dungeon: Dungeon) -> Zones:
    return Zones(world_of(dungeon))


def need_of(dungeon: Dungeon, thing: Thing) -> Need:
    """Return the need that a lock has, or that a key or an item meets."""
    row = dungeon.type_of(thing)
    if row.role == roles.ITEM:
        return Need(roles.ITEM, thing.item or thing.type)
    return Need(row.series, thing.lock)


@derived
def keys_needed(dungeon: Dungeon) -> Mapping[Need, int]:
    """Return how many keys or levers it takes to meet each need that has any."""
    needed: dict[Need, int] = {}
    for key in dungeon.with_role(roles.KEY):
        need = need_of(dungeon, key)
        needed[need] = min(key.pieces, needed.get(need, key.pieces))
    return needed


def footing(dungeon: Dungeon, thing: Thing) -> Cover:
    """Return the cells from which a thing is reached."""
    floor = dungeon.floor_of(thing.id)
    return _footing(dungeon, floor, world_of(dungeon).maps[floor], thing)


def door_groups(dungeon: Dungeon, doors: list[Thing]) -> Iterator[list[Thing]]:
    """Yield the doors of one floor that open together: those that touch and need the same."""
    by_id = {door.id: door for door in doors}
    at = {cell: door for door in doors for cell in dungeon.cells_of(door)}

    def kind(door: Thing) -> object:
        is_lock = dungeon.role_of(door) == roles.LOCK
        return need_of(dungeon, door) if is_lock else (door.type, door.heading)

    def other_leaves(door_id: int) -> list[int]:
        door = by_id[door_id]
        near = (at[cell] for cell in dungeon.cells_beside(door) if cell in at)
        return [other.id for other in near if kind(other) == kind(door)]

    seen: set[int] = set()
    for door in doors:
        if door.id not in seen:
            seen.update(leaves := spread([door.id], other_leaves))
            yield [by_id[each] for each in leaves]


class Border(NamedTuple):
    """Where one floor touches another."""

    floor: int
    other: int
    step: Cell
    """The direction that leads across."""
    cells: list[tuple[Cell, Cell]]
    """Each cell along it, with the other floor's cell beyond."""


def borders(dungeon: Dungeon, only: int | None = None) -> Iterator[Border]:
    """Yield the borders between floors that lie side by side, from each side or `only` one."""
    placed = [
        (index, origin.plane, floor.bounds.moved(origin.x, origin.y))
        for index, floor in enumerate(dungeon.floors)
        if (origin := floor.origin)
    ]
    for (one, plane, here), (other, its_plane, there) in permutations(placed, 2):
        if only not in (None, one):
            continue
        if plane == its_plane and overlap(here.grown(1), there) and not overlap(here, there):
            for dx, dy in STEPS:
                left, top, w, h = there.moved(-dx, -dy).clipped(here)
                cells = [
                    ((x - here.x, y - here.y), (x + dx - there.x, y + dy - there.y))
                    for x, y in product(range(left, left + w), range(top, top + h))
                ]
                if cells:
                    yield Border(one, other, (dx, dy), cells)


@derived
def _map_of(
    floor: Floor, terrains: Terrains, types: EntityTypes, goals: tuple[int, ...]
) -> WalkMap:
    alone = Dungeon((floor,), terrains=terrains, types=types)
    by_terrain = [each.cost if each.walkable or each.item else 0 for each in terrains]
    costs = np.array(by_terrain, np.uint8).take(floor.tiles)
    for thing in () if floor.is_rolled else alone.with_role(*roles.DOORS, roles.LINK):
        if alone.role_of(thing) in roles.DOORS or alone.is_drop(thing):
            area = alone.rect_of(thing).clipped(floor.bounds).slices
            costs[area][alone.walls(0)[area] & (costs[area] == 0)] = 1
    needs = {}
    for item in dict.fromkeys(each.item for each in terrains if each.item):
        if (crossed := floor.where(tuple(each.item == item for each in terrains))).any():
            needs[Need(roles.ITEM, item)] = crossed
    ground = WalkMap(read_only(costs))

    def cover(*things: Thing) -> Cover:
        return tuple(cell for thing in things for cell in _footing(alone, 0, ground, thing))

    def used_up(key: Thing) -> bool:
        row = alone.type_of(key)
        return key.single_use and key.pieces == 1 and row.role == roles.KEY and not is_pulled(row)

    def pieces(key: Thing) -> int:
        return key.pieces if alone.role_of(key) == roles.KEY else 1

    numbered = [each for each in alone.with_role(roles.LOCK) if each.lock]
    locks = [
        Lock(tuple(leaf.id for leaf in leaves), cover(*leaves), need_of(alone, leaves[0]))
        for leaves in door_groups(alone, numbered)
    ]
    keys = [
        Key(key.id, cover(key), need_of(alone, key), used_up(key), pieces(key))
        for key in alone.with_role(roles.KEY, roles.ITEM)
    ]
    ends = (
        [Goal(each.id, cover(each)) for each in floor.things if each.id in goals] if goals else []
    )
    return WalkMap(ground.costs, needs, _barred(alone), tuple(locks), tuple(keys), tuple(ends))


def _barred(alone: Dungeon) -> NDArray[np.uint8] | None:
    """Forbid the steps against one-way doors: into them from beyond, and back out of them."""
    doors = [(door, door.heading) for door in alone.with_role(*roles.DOORS) if door.heading]
    if not doors:
        return None
    floor = alone.floors[0]
    barred = np.zeros(floor.tiles.shape, np.uint8)
    for door, (dx, dy) in doors:
        beyond = ((x + dx, y + dy) for x, y in alone.cells_of(door))
        for x, y in filter(floor.bounds.holds, (*alone.cells_of(door), *beyond)):
            barred[y, x] |= 1 << STEPS.index((-dx, -dy))
    return read_only(barred)


def _footing(dungeon: Dungeon, floor: int, ground: WalkMap, thing: Thing) -> Cover:
    cells = dungeon.cells_of(thing)
    own = tuple(filter(ground.cost_at, cells))
    if own or dungeon.floors[floor].is_rolled:
        return own
    in_a_wall = (cell for cell in cells if dungeon.terrain_at(floor, cell).is_wall)
    return tuple(dict.fromkeys(n for cell in in_a_wall for n in beside(cell) if ground.cost_at(n)))


class _Joiner:
    """Works out what depends on several floors: links, edges and starts."""

    def __init__(self, dungeon: Dungeon, maps: tuple[WalkMap, ...]) -> None:
        self._dungeon = dungeon
        self._maps = maps
        goals = {goal.id for goal in dungeon.goals}
        self._links = dungeon.with_role(roles.LINK)
        self._drops = {
            place: link
            for link in self._links
            if dungeon.is_drop(link) and link.id not in goals
            for place in self._places(link)
        }

    def links(self) -> Iterator[MapLink]:
        for place, drop in self._drops.items():
            yield MapLink(drop.id, place.floor, (place.cell,), self._landings([place]), forced=True)
        for link in self._links:
            if not self._dungeon.is_drop(link) and (places := self._places(link)):
                cells = tuple(place.cell for place in places)
                yield MapLink(link.id, places[0].floor, cells, self._landings(self._far_end(link)))

    def edges(self) -> Iterator[MapLink]:
        for floor, other, step, cells in borders(self._dungeon):
            for cell, beyond in cells:
                end = Place(other, *beyond)
                if self._maps[floor].cost_at(cell) and (landings := self._landings([end])):
                    drop = self._drops.get(end)
                    yield MapLink(drop.id if drop else 0, floor, (cell,), landings, step=step)

    def starts(self) -> Iterator[Spawn]:
        for start in self._dungeon.starts:
            places, floor = self._places(start), self._dungeon.floor_of(start.id)
            if not (places or self._dungeon.floors[floor].is_rolled):
                # The rest of the map is still checked, from the floor that was probably meant.
                cell = nearest_in(self._maps[floor].costs > 0, start.cell)
                places = [Place(floor, *cell)] if cell else []
            yield from (Spawn(start.id, place) for place in places)

    def _places(self, thing: Thing) -> list[Place]:
        floor = self._dungeon.floor_of(thing.id)
        cells = _footing(self._dungeon, floor, self._maps[floor], thing)
        return [Place(floor, *cell) for cell in cells]

    def _far_end(self, link: Thing) -> list[Place]:
        other = self._dungeon.parts.get(link.leads_to)
        return self._places(other) if isinstance(other, Thing) else []

    def _landings(self, places: list[Place]) -> tuple[Place, ...]:
        """Return where one comes to stand from these places, after falling through any pits."""

        def fall(place: Place) -> list[Place]:
            if not (drop := self._drops.get(place)):
                return []
            return self._far_end(drop) if drop.leads_to else [place._replace(floor=place.floor + 1)]

        return tuple(
            place
            for place in spread(places, fall)
            if place not in self._drops and place.floor < len(self._maps)
            if self._maps[place.floor].cost_at(place.cell)
        )
