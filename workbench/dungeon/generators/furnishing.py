"""The things that the generator puts on a dug floor. It leaves pinned rooms as they are."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.analysis.doorways import Doorway, doorways
from workbench.dungeon.analysis.walk_model import need_of
from workbench.dungeon.dice import mulberry32
from workbench.dungeon.generators.bsp import chest_in, point_in, stairs_in
from workbench.dungeon.generators.furniture import (
    STAIRS,
    corners_for,
    doors_across,
    lock_series,
    types_for,
)
from workbench.dungeon.generators.pins import walls_of
from workbench.dungeon.generators.puzzles import barriers
from workbench.dungeon.model.built_in_types import LEVERS
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.parameters import Options
from workbench.dungeon.model.terrain import BRIDGE
from workbench.grid.cells import Cell, Mask, apart, cells_of, cut_out, widened
from workbench.grid.flood import regions
from workbench.grid.paths import distances, nearest_in
from workbench.walk.model import Need

_TORCH_SPACING = 7

Choice = TypeVar("Choice")


@dataclass(frozen=True)
class LockNumbers:
    """What the floors of one dungeon must agree on."""

    unused: Iterator[int]
    with_doors: set[Need]


def vacant_floor(dungeon: Dungeon, floor: int) -> Mask:
    vacant, level = dungeon.walkable(floor).copy(), dungeon.floors[floor]
    for thing in level.things_in(level.bounds):
        vacant[thing.cell[::-1]] = False
    for thing in dungeon.large_things(floor):
        vacant[dungeon.rect_of(thing).slices] = False
    return vacant


def hiding_place(rooms: Sequence[Room], allowed: Mask, start: Cell) -> Cell | None:
    """An allowed cell in the room farthest from `start`, or else the nearest allowed cell."""
    for room in sorted(rooms, key=lambda each: -apart(each.middle, start)):
        if cell := _near_the_middle(room, allowed):
            return cell
    return nearest_in(allowed, start)


def place_for_stairs(
    dungeon: Dungeon, floor: int, start: Cell | None, allowed: Mask
) -> Cell | None:
    """Find a cell as far on foot from `start` as may be, and best with floor all round it."""
    walkable, level = dungeon.walkable(floor), dungeon.floors[floor]
    steps = distances(walkable, start) if start else np.zeros(walkable.shape, np.int32)
    usable = vacant_floor(dungeon, floor) & (steps >= 0)
    roomy = ~widened(~usable)
    chests = [thing.cell for thing in dungeon.with_role(roles.TREASURE, floor=floor)]
    others = [room for room in level.rooms if not (room.pinned or any(map(room.holds, chests)))]
    for mask in (roomy & allowed, usable & allowed, usable):
        spots = filter(None, (_near_the_middle(room, mask) for room in others))
        spot = max(spots, key=lambda cell: steps[cell[::-1]], default=None)
        if spot and not (start and level.room_at(spot) is level.room_at(start)):
            return spot
        if mask.any():
            x, y = cells_of(mask)[steps[mask].argmax()].tolist()
            return x, y
    return None


def _near_the_middle(room: Room, allowed: Mask) -> Cell | None:
    spots = cells_of(cut_out(allowed, room.rect) & room.mask) + room.rect[:2]
    if not spots.size:
        return None
    x, y = spots[np.abs(spots - room.middle).sum(axis=1).argmin()].tolist()
    return x, y


class Furnisher:
    """Furnishes a dungeon of one floor. What it places has no id yet."""

    def __init__(self, dungeon: Dungeon, options: Options, rooms: Sequence[Room]) -> None:
        self.things: list[Thing] = []
        self._dungeon, self._types = dungeon, dungeon.all_types
        self._floor = floor = dungeon.floors[0]
        self._options = options
        self._walkable = dungeon.walkable(0)
        self._vacant = vacant_floor(dungeon, 0) & (floor.tiles != BRIDGE)
        self._rooms = list(rooms)
        self._pinned = [room for room in floor.edits.rooms if dungeon.is_passable(0, room.middle)]
        self._doorways: list[Doorway] | None = None
        # Dice of their own, so that a choice of types moves nothing.
        self._type_dice = mulberry32(options.seed ^ 0x2545F491)

    def keep_to(self, allowed: Mask) -> None:
        self._vacant &= allowed

    def place_stairs(self, chest: Cell | None, secret: Mask | None) -> Cell | None:
        rooms = self._away_from_the_keys(self._rooms_without(chest))
        spot = stairs_in(rooms[0].rect) if rooms and not rooms[0].rows else None
        spot = spot or (rooms[0].middle if rooms else (0, 0))
        if secret is not None:
            known = self._vacant & ~secret
            spot = nearest_in(known, spot) or spot
        return self._place_near(STAIRS, spot)

    def place_chest(self, stairs: Cell | None) -> Cell | None:
        spots = [r.middle if r.rows else chest_in(r.rect) for r in self._rooms_without(stairs)]
        spots = [spot for spot in spots if self._floor.bounds.holds(spot)]
        if self._options.chest == "farthest" and stairs:
            field = distances(self._walkable, stairs)
            spots.sort(key=lambda spot: field[spot[1], spot[0]])
        far_corner = (self._floor.bounds.w - 1, self._floor.bounds.h - 1)
        return self._place_near(self._type_for(roles.TREASURE), spots[-1] if spots else far_corner)

    def place_stairs_down(self, stairs: Cell | None, allowed: Mask) -> Cell | None:
        things = (*self._floor.base.things, *self.things)
        floor = replace(self._floor, base=replace(self._floor.base, things=things))
        cell = place_for_stairs(replace(self._dungeon, floors=(floor,)), 0, stairs, allowed)
        if cell:
            self._vacant[cell[::-1]] = True
            self._place(STAIRS, cell)
        return cell

    def place_locks(self, start: Cell, end: Cell, numbers: LockNumbers) -> None:
        """Put locks on the way from `start` to `end`, each with its key ahead of it."""
        dungeon, kept = self._dungeon, self._standing(roles.LOCK)
        wanted = self._options.locks - len({door.lock for door in kept if not door.pinned})
        if wanted <= 0 or not all(self._dungeon.is_passable(0, cell) for cell in (start, end)):
            return
        ways, pits = self._open_doorways(), filter(dungeon.is_drop, self._standing(roles.LINK))
        unlocked = self._walkable & ~dungeon.covered(0, [*kept, *pits])
        # Keys that stayed in pinned rooms while their doors were rolled away.
        keys = [key for key in self._standing(roles.KEY) if self._is_carried(key)]
        spare = [key for key in keys if need_of(self._dungeon, key) not in numbers.with_doors]
        passed, dice = np.ones_like(unlocked), mulberry32(self._options.seed ^ 0x1B873593)
        found = barriers(self._dungeon.passable(0), ways, start, end, wanted)
        for barrier, number in zip(found, numbers.unused, strict=False):
            labels, _ = regions(unlocked & ~barrier.behind)
            ahead = (labels == labels[start[::-1]]) & self._walkable
            for x, y in (cell for doorway in ways for cell in doorway.cells):
                ahead[y, x] = False
            series = (
                LEVERS if dice() < self._options.levers / 100 else self._any(lock_series(dungeon))
            )
            if key := next((each for each in spare if ahead[each.cell[::-1]]), None):
                spare.remove(key)
                series, number = dungeon.type_of(key).series, key.lock
            else:
                row, door = self._type_for(roles.KEY, series), barrier.doorways[0].cells[0]
                if not (cell := self._key_place(row, start, ahead, passed, door)):
                    continue
                self._place(row, cell, number)
            numbers.with_doors.add(Need(series, number))
            passed, rows = barrier.behind, types_for(dungeon, roles.LOCK, series)
            for doorway in barrier.doorways:
                self._place_door(rows, doorway, number)

    def place_the_rest(self, start: Cell | None) -> None:
        """Place the doors, lights and monsters that the parameters ask for, and the scattered."""
        doors = types_for(self._dungeon, roles.DOOR)
        for doorway in self._open_doorways() if self._options.doors else ():
            self._place_door(doors, doorway)
        role_of = self._dungeon.role_of
        lit = [thing.cell for thing in self._floor.base.things if role_of(thing) == roles.LIGHT]
        lights = types_for(self._dungeon, roles.LIGHT)
        for room in self._rooms if self._options.torches else ():
            if not any(map(room.holds, lit)):
                self._place_torches(self._any(lights), room)
        monsters = types_for(self._dungeon, roles.MONSTER)
        self._scatter(monsters, self._options.monsters, start, 0x5BD1E995)
        for salt, row in enumerate(self._dungeon.types, 0x27D4EB2F):
            if row.generated and row.role in roles.SCATTERED:
                self._scatter([row], row.share, start, salt)

    def _any(self, choices: Sequence[Choice]) -> Choice:
        return choices[int(self._type_dice() * len(choices)) if len(choices) > 1 else 0]

    def _type_for(self, role: str, series: str = "") -> EntityType:
        return self._any(types_for(self._dungeon, role, series))

    def _standing(self, role: str) -> list[Thing]:
        things = self._dungeon.with_role(role, floor=0)
        return [each for each in things if self._floor.bounds.holds(each.cell)]

    def _is_carried(self, key: Thing) -> bool:
        """Whether it is no lever, and has a type of lock to open."""
        series = self._dungeon.type_of(key).series
        return series != LEVERS and bool(types_for(self._dungeon, roles.LOCK, series))

    def _away_from_the_keys(self, rooms: list[Room]) -> list[Room]:
        """Put first the rooms far from hand-placed keys and items, which are to be sought."""
        things = self._dungeon.with_role(roles.KEY, roles.ITEM, floor=0)
        if not (sought := [thing.cell for thing in things if thing.pinned]):
            return rooms
        far = (self._floor.bounds.w + self._floor.bounds.h) // 4
        return sorted(rooms, key=lambda room: -min(far, *(apart(room.middle, at) for at in sought)))

    def _place_door(self, rows: list[EntityType], doorway: Doorway, lock: int = 0) -> None:
        if len(rows) > 1:
            rows = [row for row in rows if max(row.footprint) == len(doorway.cells)] or rows
        for door in doors_across(self._any(rows), doorway.cells, lock):
            self._put(door)

    def _place_torches(self, row: EntityType, room: Room) -> None:
        x, y, w, _ = room.rect
        count = min(max(w // _TORCH_SPACING + (1 if w > 8 else 0), 1), 8)
        tops = (room.mask.argmax(axis=0) + y).tolist() if room.rows else [y] * w
        walls, breadth = self._dungeon.walls(0), 0 if room.rows else 1
        for k in range(count):
            column = x + (2 * k + 1) * w // (2 * count)
            for spot in sorted(range(x + 1, x + w - 1), key=lambda at: abs(at - column))[:5]:
                top = tops[spot - x]
                walled = walls[top - 1, spot - breadth : spot + breadth + 1].all()
                if walled and self._place(row, (spot, top)):
                    break

    def _scatter(self, rows: list[EntityType], share: int, start: Cell | None, salt: int) -> None:
        # Dice of their own, so that the other options do not move them.
        dice = mulberry32(self._options.seed ^ salt)
        rooms = [room for room in self._rooms if share and not (start and room.holds(start))]
        lairs = [(dice(), point_in(room.rect, dice)) for room in rooms]
        for _, cell in sorted(lairs)[: math.ceil(len(lairs) * share / 100)]:
            self._place_near(self._any(rows), cell)

    def _rooms_without(self, cell: Cell | None) -> list[Room]:
        groups = (self._rooms, self._pinned)
        choices = ([room for room in rooms if not (cell and room.holds(cell))] for rooms in groups)
        return next(filter(None, choices), self._rooms or self._pinned)

    def _open_doorways(self) -> list[Doorway]:
        """List the free doorways, as they were before any got a door."""
        if self._doorways is None:
            clear = self._vacant & ~walls_of(self._floor, self._pinned)
            doors = self._dungeon.with_role(*roles.DOORS)
            shut = {cell for door in doors for cell in self._dungeon.cells_of(door)}
            self._doorways = [
                doorway
                for doorway in doorways(self._dungeon, 0)
                if all(clear[y, x] for x, y in doorway.cells) and shut.isdisjoint(doorway.sides)
            ]
        return self._doorways

    def _key_place(
        self, row: EntityType, start: Cell, allowed: Mask, preferred: Mask, door: Cell
    ) -> Cell | None:
        rooms = [room for room in self._rooms if allowed[room.middle[::-1]]]
        role_of = self._dungeon.role_of
        keys = [start, *(thing.cell for thing in self.things if role_of(thing) == roles.KEY)]
        empty = [room for room in rooms if not any(map(room.holds, keys))]
        newly_open = [room for room in empty if preferred[room.middle[::-1]]]
        corners = corners_for(row.footprint, allowed & self._vacant)
        return hiding_place(newly_open or empty or rooms, corners, door)

    def _place_near(self, row: EntityType, cell: Cell) -> Cell | None:
        if self._floor.bounds.holds(cell) and self._place(row, cell):
            return cell
        corners = corners_for(row.footprint, self._vacant)
        spot = nearest_in(corners, cell)
        return spot if spot and self._place(row, spot) else None

    def _place(self, row: EntityType, cell: Cell, lock: int = 0) -> bool:
        return self._put(Thing(0, cell, lock, type=row.name))

    def _put(self, thing: Thing) -> bool:
        (x, y), (w, h) = thing.cell, thing.size or self._types[thing.type].footprint
        under = (y, x) if w == h == 1 else np.s_[y : y + h, x : x + w]
        if not (self._vacant[under] if w == h == 1 else self._vacant[under].sum() == w * h):
            return False
        self._vacant[under] = False
        self.things.append(thing)
        return True
