"""The things that the generator puts in a dug dungeon. It leaves pinned rooms as they are."""

from collections.abc import Iterator, Sequence

import numpy as np

from workbench.dungeon import model
from workbench.dungeon.checks.doorways import Doorway, doorways, has_door_near
from workbench.dungeon.checks.reach import distances, on_the_floor, without
from workbench.dungeon.generators.bsp import Dice, chest_in, mulberry32, point_in, stairs_in
from workbench.dungeon.generators.puzzles import gates
from workbench.dungeon.generators.routing import nearest
from workbench.dungeon.model import Dungeon, Thing
from workbench.dungeon.tiles import ROCK, Mask, middle
from workbench.grid.cells import Cell, Rect, cells_of
from workbench.grid.flood import regions

_TORCH_SPACING = 7


def furnish(dungeon: Dungeon) -> list[Thing]:
    """Things without ids, stairs and chest first, that go with those already in `dungeon`."""
    furnisher = _Furnisher(dungeon)
    options = dungeon.options
    furnisher.place_stairs_and_chest()
    furnisher.place_doors()
    if options.torches:
        furnisher.place_torches()
    if options.monsters:
        furnisher.place_monsters()
    return furnisher.things


def hiding_place(rooms: Sequence[Rect], allowed: Mask, start: Cell) -> Cell | None:
    """An allowed cell in the room farthest from `start`, or else the nearest allowed cell."""
    bounds = Rect(0, 0, *allowed.shape[::-1])
    for room in sorted(rooms, key=lambda each: -_apart(middle(each), start)):
        spots = cells_of(allowed[room.slices]) + np.array(room[:2])
        if spots.size:
            x, y = spots[np.abs(spots - middle(room)).sum(axis=1).argmin()].tolist()
            return x, y
    return nearest(start, bounds, lambda area: allowed[area.slices])


def _apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class _Furnisher:
    def __init__(self, dungeon: Dungeon) -> None:
        self.things: list[Thing] = []
        self._dungeon = dungeon
        self._options = dungeon.options
        self._floor: Mask = dungeon.tiles != ROCK
        on_the_map = [thing for thing in dungeon.things if dungeon.bounds.holds(thing.cell)]
        self._vacant = without(self._floor.copy(), on_the_map)
        self._free = [room.rect for room in dungeon.base.rooms]
        self._pinned = [
            room.rect for room in dungeon.edits.rooms if dungeon.is_floor(middle(room.rect))
        ]
        self._ends = {
            name: thing.cell
            for name in (model.STAIRS, model.CHEST)
            if (thing := dungeon.first(name))
        }

    def place_stairs_and_chest(self) -> None:
        if model.STAIRS not in self._ends and (rooms := self._rooms_without(model.CHEST)):
            self._place_end(model.STAIRS, stairs_in(rooms[0]))
        if model.CHEST not in self._ends and (rooms := self._rooms_without(model.STAIRS)):
            spots = [chest_in(room) for room in rooms]
            if self._options.chest == "farthest" and model.STAIRS in self._ends:
                field = distances(self._floor, self._ends[model.STAIRS])
                spots = [spot for spot in spots if self._dungeon.bounds.holds(spot)]
                spots.sort(key=lambda spot: field[spot[1], spot[0]])
            if spots:
                self._place_end(model.CHEST, spots[-1])

    def place_doors(self) -> None:
        ways = list(self._open_doorways()) if self._options.locks or self._options.doors else []
        if len(self._ends) == 2 and all(map(self._dungeon.is_floor, self._ends.values())):
            self._place_locks(ways)
        if self._options.doors:
            for cell in (cell for doorway in ways for cell in doorway.cells):
                self._place(model.DOOR, cell)

    def place_torches(self) -> None:
        for x, y, w, _ in self._free:
            count = min(max(w // _TORCH_SPACING + (w > 8), 1), 8)
            for k in range(count):
                column = x + (2 * k + 1) * w // (2 * count)
                for spot in sorted(range(x + 1, x + w - 1), key=lambda at: abs(at - column))[:5]:
                    walled = not self._floor[y - 1, spot - 1 : spot + 2].any()
                    if walled and self._place(model.TORCH, (spot, y)):
                        break

    def place_monsters(self) -> None:
        # Dice of their own, so that the other options do not move them.
        dice: Dice = mulberry32(self._options.seed ^ 0x5BD1E995)
        start = self._ends.get(model.STAIRS, (-1, -1))
        lairs = [(dice(), point_in(room, dice)) for room in self._free if not room.holds(start)]
        for _, cell in sorted(lairs)[: -(-len(lairs) * self._options.monsters // 100)]:
            self._place_near(model.MONSTER, cell)

    def _rooms_without(self, other: str) -> list[Rect]:
        cell = self._ends.get(other, (-1, -1))
        choices = ([r for r in rooms if not r.holds(cell)] for rooms in (self._free, self._pinned))
        return next(filter(None, choices), self._free or self._pinned)

    def _open_doorways(self) -> Iterator[Doorway]:
        untouched = np.ones_like(self._floor)
        for x, y, w, h in self._pinned:
            untouched[max(y - 1, 0) : y + h + 1, max(x - 1, 0) : x + w + 1] = False
        for doorway in doorways(self._dungeon.tiles):
            clear = all(untouched[y, x] and self._vacant[y, x] for x, y in doorway.cells)
            if clear and not has_door_near(self._dungeon, doorway):
                yield doorway

    def _place_locks(self, ways: list[Doorway]) -> None:
        stairs, chest = self._ends[model.STAIRS], self._ends[model.CHEST]
        kept = on_the_floor(self._dungeon, model.LOCKED_DOOR)
        if not (kept or self._options.locks):
            return
        unlocked = without(self._floor.copy(), kept)

        def ahead_of(barred: Mask) -> Mask:
            """Where a key can lie: reached past no kept lock and nothing `barred`."""
            labels, _ = regions(unlocked & ~barred)
            ahead: Mask = (labels == labels[stairs[::-1]]) & self._floor
            for x, y in (cell for doorway in ways for cell in doorway.cells):
                ahead[y, x] = False
            return ahead

        keys = on_the_floor(self._dungeon, model.KEY)
        keyed = {thing.lock for thing in self._dungeon.things if thing.type == model.KEY}
        used = keyed | {door.lock for door in kept}
        numbers = (number for number in range(1, model.LAST_LOCK + 1) if number not in used)
        behind_any, passed = np.zeros_like(unlocked), np.ones_like(unlocked)
        generated_before = {door.lock for door in kept if not door.pinned}
        wanted = self._options.locks - len(generated_before)
        found = gates(self._floor, ways, stairs, chest, wanted)
        # Keys that stayed in pinned rooms while their doors were rolled away.
        spare = [key for key in keys if all(door.lock != key.lock for door in kept)]
        for gate, number in zip(found, numbers, strict=False):
            cells = [cell for doorway in gate.doorways for cell in doorway.cells]
            ahead = ahead_of(gate.behind)
            if key := next((each for each in spare if ahead[each.cell[::-1]]), None):
                spare.remove(key)
            elif not self._place_key(number, ahead, passed, cells[0]):
                continue
            behind_any, passed = behind_any | gate.behind, gate.behind
            for cell in cells:
                self._place(model.LOCKED_DOOR, cell, key.lock if key else number)
        # A pinned lock whose key was rolled away with the rest gets a new one.
        for door in {door.lock: door for door in kept if door.lock not in keyed}.values():
            self._place_key(door.lock, ahead_of(behind_any), unlocked, door.cell)

    def _place_key(self, lock: int, allowed: Mask, preferred: Mask, door: Cell) -> bool:
        stairs = self._ends[model.STAIRS]
        rooms = [room for room in self._free if allowed[middle(room)[::-1]]]
        keys = [stairs, *(thing.cell for thing in self.things if thing.type == model.KEY)]
        empty = [room for room in rooms if not any(map(room.holds, keys))]
        newly_open = [room for room in empty if preferred[middle(room)[::-1]]]
        cell = hiding_place(newly_open or empty or rooms, allowed & self._vacant, door)
        return cell is not None and self._place(model.KEY, cell, lock)

    def _place_end(self, name: str, cell: Cell) -> None:
        if self._place_near(name, cell):
            self._ends[name] = self.things[-1].cell

    def _place_near(self, name: str, cell: Cell) -> bool:
        if self._dungeon.bounds.holds(cell) and self._place(name, cell):
            return True
        spot = nearest(cell, self._dungeon.bounds, lambda area: self._vacant[area.slices])
        return spot is not None and self._place(name, spot)

    def _place(self, name: str, cell: Cell, lock: int = 0) -> bool:
        if not self._vacant[cell[1], cell[0]]:
            return False
        self._vacant[cell[1], cell[0]] = False
        self.things.append(Thing(0, name, cell, lock))
        return True
