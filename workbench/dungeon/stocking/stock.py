"""Stocking rooms. What the tables gave is replaced the next time, and all else stays."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import count

from workbench.core import progress
from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.analysis.caverns import caverns
from workbench.dungeon.analysis.doorways import entrances
from workbench.dungeon.dice import Dice, mulberry32, shuffled
from workbench.dungeon.model.built_in_types import default_type
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Part, Room, Thing
from workbench.dungeon.model.floor import Parts
from workbench.dungeon.model.furnishings import COLUMN, TRAP, type_for_a_room, with_furnishings
from workbench.dungeon.model.plan import BOSS, is_stand_in
from workbench.dungeon.stocking.tables import (
    STOCKED_ROLES,
    StockTables,
    TableEntry,
    drawn,
    tables_of,
)
from workbench.grid.cells import Cell, apart, beside, cells_of, cut_out

_TABLES = {roles.MONSTER: "encounters", roles.TRAP: "traps", roles.TREASURE: "treasure"}
_TILES_FOR_A_THING = 6
_NO_ENTRY = TableEntry("")


def stock(dungeon: Dungeon, seed: int, ids: Collection[int] | None = None) -> Dungeon:
    """Stock these rooms, or all. The chambers of an open cavern share one name and text."""
    seeds = {
        room.id: _seed_of(seed, index, place)
        for index, floor in enumerate(dungeon.floors)
        for place, room in enumerate(floor.rooms)
        if ids is None or room.id in ids
    }
    return _stocked(dungeon, seeds, {})


def restocked(old: Dungeon, new: Dungeon) -> Dungeon:
    """Stock what a roll has made, on the floors where most rooms were stocked.

    A room that is the same as before gets the same stock.
    """
    seeds, earlier = {}, {}
    for index, (before, floor) in enumerate(zip(old.floors, new.floors, strict=False)):
        former = {room.id: room for room in before.rooms if room.stocked}
        is_stocked = 2 * len(former) > len(before.rooms)
        for place, room in enumerate(floor.rooms if former and floor is not before else ()):
            if room.stocked or room.pinned:
                continue
            if (was := former.get(room.id)) and was.stocked:
                seeds[room.id], earlier[room.id] = was.stocked[0], was
            elif is_stocked:
                seeds[room.id] = _seed_of(floor.parameters.seed, index, place)
    return _stocked(new, seeds, earlier)


def _seed_of(seed: int, floor: int, place: int) -> int:
    return (seed * 0x2C1B3C6D + floor * 0x297A2D39 + place * 0x9E3779B1) % 2**32


def _stocked(dungeon: Dungeon, seeds: Mapping[int, int], earlier: Mapping[int, Room]) -> Dungeon:
    if not seeds:
        return dungeon
    stocker = _Stocker(dungeon, tables_of(dungeon), seeds.keys(), earlier)
    floors = list(dungeon.floors)
    for index, floor in enumerate(floors):
        rooms = [room for room in floor.rooms if room.id in seeds]
        heads = {group[0].id for group in caverns(dungeon, index)} if rooms else set()
        changes: dict[int, Part | None] = {}
        for done, room in enumerate(rooms):
            progress.report((index + done / len(rooms)) / len(floors))
            changes |= stocker.changes(index, room, seeds[room.id], room.id in heads)
        if changes:
            # Each part is changed in the layer that holds it, so that none is pinned.
            base = (p if p.id in floor.claims else changes.get(p.id, p) for p in floor.base)
            added = (part for key, part in changes.items() if key not in floor.parts)
            edits = (changes.get(part.id, part) for part in floor.edits)
            floors[index] = replace(
                floor,
                base=Parts.of(filter(None, (*base, *added))),
                edits=Parts.of(filter(None, edits)),
            )
    return replace(
        stocker.typed, floors=tuple(floors), plan=stocker.plan, next_id=next(stocker.ids)
    )


class _Stocker:
    def __init__(
        self,
        dungeon: Dungeon,
        tables: StockTables,
        rooms: Collection[int],
        earlier: Mapping[int, Room],
    ) -> None:
        self.plan = dungeon.plan
        """The plan, with the names that its rooms have been given."""
        self._earlier = earlier
        """The rooms that were generated again, as they were. They keep their words."""
        self.ids: Iterator[int] = count(dungeon.fresh_id)
        self.typed = dungeon
        """The dungeon with the ready-made types that have been used."""
        self._dungeon, self._tables = dungeon, tables
        self._used = {
            room.name
            for floor in dungeon.floors
            for room in floor.rooms
            if room.name
            and not (room.id in rooms and room.stocked and room.name in room.stocked[1])
        }
        """The entries that have come up. They come up again only when their table has no other."""

    def changes(self, floor: int, room: Room, seed: int, is_named: bool) -> dict[int, Part | None]:
        """Stock a room. None stands for a thing that goes."""
        dungeon, dice = self._dungeon, mulberry32(seed)
        marker = self._earlier.get(room.id, room).stocked
        former = ("", *(marker[1] if marker else ()))
        held = dungeon.contents(floor, room)
        changes: dict[int, Part | None] = {t.id: None for t in held if t.stocked and not t.pinned}
        things = [each for each in held if each.id not in changes]
        places, words = _Places(dungeon, floor, room, changes, dice), list[str]()

        def rolled(text: str) -> str:
            words.append(self._tables.rolled(text, floor + 1, dice).strip())
            return words[-1]

        def put(row: EntityType, text: str = "") -> None:
            for cell in places.take(row):
                thing = Thing(next(self.ids), cell, type=row.name, text=text, stocked=True)
                changes[thing.id] = thing

        name, text, named = self._told(floor, room, former, is_named, mulberry32(~seed % 2**32))
        words += (
            each for each in (name, text) if each in former or each not in (room.name, room.text)
        )
        if name in words or named.text != name:
            words.append(named.text)
        planned = (each.role for each in dungeon.plan.rooms if each.name == room.name)
        has_boss = BOSS in planned or any(goal in things for goal in dungeon.goals)
        is_safe = any(start in things for start in dungeon.starts)
        for role, table in _TABLES.items():
            usual = default_type(role) or TRAP
            present = [each for each in things if dungeon.role_of(each) == role]
            is_due = dice() < getattr(self._tables.chance, table) / 100 and not (present or is_safe)
            if role == roles.MONSTER and has_boss and self._tables.entries("bosses", floor + 1):
                table = "bosses"
            if is_due and (entry := self._draw(table, floor, dice)):
                put(self._type(entry.type or usual.name), rolled(entry.text))
            for thing in present:
                is_blank = thing.text in former and not thing.name and thing.type == usual.name
                if is_blank and (entry := self._draw(table, floor, dice)):
                    changes[thing.id] = replace(thing, text=rolled(entry.text))
        for furniture in named.furniture:
            put(self._type(furniture))
        changes[room.id] = replace(room, name=name, text=text, stocked=(seed, tuple(words)))
        return changes

    def _told(
        self, floor: int, room: Room, former: Collection[str], is_named: bool, dice: Dice
    ) -> tuple[str, str, TableEntry]:
        """Find a room's name and text, and the entry of `names` or `caves` that they go with."""
        level, tables = self._dungeon.floors[floor], self._tables
        names = [each for table in ("names", "caves") for each in tables.tables.get(table, ())]
        if was := self._earlier.get(room.id):
            named = next((each for each in names if each.text in (*former, was.name)), _NO_ENTRY)
            self._used.add(named.text)
            stocked_text = was.text if was.text in former else ""
            return room.name or was.name, room.text or stocked_text, named
        name, is_planned = room.name, level.is_planned and room.name in self.plan.index
        named = next((each for each in names if each.text == name), _NO_ENTRY)
        is_nameless = is_planned and is_stand_in(name) and name.startswith("Room")
        if is_named and (name in former or is_nameless):
            is_cave = level.bounds.holds(room.middle) and level.caves[room.middle[::-1]]
            named = (
                (is_cave and self._draw("caves", floor, dice))
                or self._draw("names", floor, dice)
                or _NO_ENTRY
            )
            name = tables.rolled(named.text, floor + 1, dice).strip()
        if is_planned and name != room.name:
            others = (f"{name} {number}" if number > 1 else name for number in count(1))
            name = (
                next(each for each in others if each not in self.plan.index) if name else room.name
            )
            self.plan = self.plan.renamed(room.name, name)
        detail = (is_named and self._draw("descriptions", floor, dice)) or _NO_ENTRY
        text = tables.rolled(f"{named.description}\n{detail.text}", floor + 1, dice).strip()
        return name, text if room.text in former else room.text, named

    def _draw(self, table: str, floor: int, dice: Dice) -> TableEntry | None:
        entries = self._tables.entries(table, floor + 1)
        entry = drawn([each for each in entries if each.text not in self._used] or entries, dice)
        self._used.add(entry.text if entry else "")
        return entry

    def _type(self, name: str) -> EntityType:
        self.typed = with_furnishings(self.typed, [name])
        return type_for_a_room(self.typed, name, STOCKED_ROLES)


class _Places:
    """The free floor of a room, and where each sort of thing looks at home on it."""

    def __init__(
        self, dungeon: Dungeon, floor: int, room: Room, leaving: Collection[int], dice: Dice
    ) -> None:
        self._middle, self._rect = room.middle, room.rect
        self._floor = {
            (x + room.rect.x, y + room.rect.y)
            for x, y in cells_of(cut_out(dungeon.walkable(floor), room.rect) & room.mask).tolist()
        }
        doors = entrances(dungeon, floor, room)
        self._thresholds = {near for cell in doors for near in beside(cell)} & self._floor
        things = (t for t in dungeon.things_over(floor, room.rect) if t.id not in leaving)
        taken = {cell for thing in things for cell in dungeon.cells_of(thing)}
        self._free = dict.fromkeys(shuffled(dice, sorted(self._floor - taken)))
        self._left = max(len(self._free) // _TILES_FOR_A_THING, 1)

    def take(self, row: EntityType) -> list[Cell]:
        """Choose the corner for a thing, or those for four columns. A full room has none."""
        x, y, w, h = self._rect
        if row.look == COLUMN.look:
            four = [(x + dx, y + dy) for dx in (1, w - 2) for dy in (1, h - 2)]
            spots = four if min(w, h) >= 5 and self._free.keys() >= set(four) else []
        else:
            fitting = (cell for cell in self._free if self._free.keys() >= _covered(cell, row))
            best = min(fitting, key=lambda cell: self._drawbacks(cell, row), default=None)
            spots = [best] if best and self._left > 0 else []
        if spots:
            self._left -= 1
        for cell in (cell for spot in spots for cell in _covered(spot, row)):
            self._free.pop(cell, None)
        return spots

    def _drawbacks(self, cell: Cell, row: EntityType) -> tuple[bool, bool, int]:
        is_crowded = any(near in self._floor and near not in self._free for near in beside(cell))
        walls = sum(near not in self._floor for near in beside(cell))
        if row.role == roles.TRAP:
            return cell not in self._thresholds, False, 0
        # The very middle is left for the room's number.
        in_the_open = row.role == roles.MONSTER or row.look in ("table", "altar", "well")
        away = abs(apart(cell, self._middle) - 2) + 2 * walls if in_the_open else -min(walls, 1)
        return cell in self._thresholds, is_crowded, away


def _covered(corner: Cell, row: EntityType) -> set[Cell]:
    return {(corner[0] + dx, corner[1] + dy) for dx in range(row.width) for dy in range(row.height)}
