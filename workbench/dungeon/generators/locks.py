"""Keeping the generated locks sound across all floors, once each floor has its own.

Locks and keys that the designer has made or changed are pinned, and so are left alone, as are
those of the plan.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from workbench.core.model import roles
from workbench.dungeon.analysis.walk_model import need_of, zones_of
from workbench.dungeon.dice import mulberry32
from workbench.dungeon.generators.furnishing import hiding_place, vacant_floor
from workbench.dungeon.generators.furniture import STAIRS, corners_for, types_for
from workbench.dungeon.generators.pins import walls_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.dungeon.model.floor import Floor
from workbench.grid.cells import Cell, Mask
from workbench.walk.model import Need
from workbench.walk.reach import Sweep
from workbench.walk.review import Review


def rewritten(
    floor: Floor, changes: Mapping[int, Thing | None], added: Sequence[Thing] = ()
) -> Floor:
    """Change or remove things in whichever layer holds them, and add others to the base."""
    if not added and changes.keys().isdisjoint(floor.parts):
        return floor
    base = (t if t.id in floor.claims else changes.get(t.id, t) for t in floor.base.things)
    edits = (changes.get(thing.id, thing) for thing in floor.edits.things)
    return replace(
        floor,
        base=replace(floor.base, things=(*filter(None, base), *added)),
        edits=replace(floor.edits, things=tuple(filter(None, edits))),
    )


def mend_locks(dungeon: Dungeon, rolled: Collection[int], ids: Iterator[int]) -> Dungeon:
    """Unlock what can be walked round, and see that each other lock has a key within reach."""
    if not dungeon.with_role(*roles.NUMBERED):
        return dungeon
    dungeon = _with_keys(dungeon, rolled, ids)
    bypassed = Review(zones_of(dungeon)).walked_around().values()
    idle = {leaf for locks in bypassed for lock in locks for leaf in lock.ids}
    doors, plain = dungeon.with_role(roles.LOCK), types_for(dungeon, roles.DOOR)[0]
    changes: dict[int, Thing | None] = {
        door.id: replace(door, type=plain.name, lock=0).covering(dungeon.rect_of(door), plain)
        for door in doors
        if door.id in idle and not _is_meant(dungeon, door)
    }
    locked = {need_of(dungeon, door) for door in doors if door.id not in changes}
    for key in dungeon.with_role(roles.KEY):
        if not _is_meant(dungeon, key) and need_of(dungeon, key) not in locked:
            changes[key.id] = None
    return _changed(dungeon, changes, {})


def lift_keys(dungeon: Dungeon, fresh: Collection[int]) -> Dungeon:
    """Move a share of these keys one or two floors up, to where the player passes in time."""
    lifts = {}
    for index, floor in enumerate(dungeon.floors[1:], 1):
        dice = mulberry32(floor.parameters.seed ^ 0x68E31DA4)
        for key in dungeon.with_role(roles.KEY, floor=index):
            if key.id in fresh and dice() < floor.parameters.far_keys / 100:
                floors_up = 2 if dice() < 0.3 else 1
                lifts[key.id] = (key, max(index - floors_up, 0))
    if not lifts:
        return dungeon
    hider = _Hider(dungeon)
    hider.sweep.run()
    moved: dict[int, Thing | None] = {}
    for key, floor_above in lifts.values():
        if hider.hide(key, [floor_above], hider.sweep.met_at.get(need_of(dungeon, key), 0)):
            moved[key.id] = None
    return _changed(dungeon, moved, hider.hidden)


def move_key(dungeon: Dungeon, key: Thing, need: Need, allowed: Mapping[int, Mask]) -> Dungeon:
    """Move a key to where the player passes in time, on the `allowed` cells of some floors."""
    hider, home = _Hider(dungeon, allowed), dungeon.floor_of(key.id)
    hider.sweep.run()
    floors = sorted((at for at in allowed if at <= home), reverse=True)
    moved = hider.hide(key, floors, hider.sweep.met_at.get(need, 0))
    return _changed(dungeon, {key.id: None}, hider.hidden) if moved else dungeon


def _is_meant(dungeon: Dungeon, thing: Thing) -> bool:
    return thing.pinned or dungeon.floors[dungeon.floor_of(thing.id)].is_planned


class _Hider:
    def __init__(self, dungeon: Dungeon, allowed: Mapping[int, Mask] | None = None) -> None:
        self._allowed = allowed or {}
        self.zones = zones_of(dungeon)
        self.sweep = Sweep(self.zones)
        self.hidden: dict[int, list[Thing]] = defaultdict(list)
        self._dungeon = dungeon

    def hide(self, key: Thing, floors: Sequence[int], before: int) -> bool:
        """Hide a key in the sweep's first `before` zones, on the first floor that has room."""
        for index in floors:
            if cell := self._place(index, key, before):
                self.hidden[index].append(replace(key, cell=cell))
                return True
        return False

    def _place(self, index: int, key: Thing, before: int) -> Cell | None:
        floor, order = self._dungeon.floors[index], self.sweep.order
        early = {zone for zone in self.zones.on_floor(index) if order.get(zone, before) < before}
        allowed = self.zones.cells(index, early) & vacant_floor(self._dungeon, index)
        allowed &= ~self._dungeon.covered(index, self.hidden[index])
        allowed &= self._allowed.get(index, not floor.is_planned)
        allowed = corners_for(self._dungeon.rect_of(key)[2:], allowed)
        unpinned = allowed & ~walls_of(floor, (room for room in floor.rooms if room.pinned))
        keys = self._dungeon.with_role(roles.KEY, floor=index)
        busy = [thing.cell for thing in (*keys, *floor.of_type(STAIRS.name), *self.hidden[index])]
        rooms = [room for room in floor.rooms if not any(map(room.holds, busy))]
        return hiding_place(rooms, unpinned if unpinned.any() else allowed, key.cell)


def _with_keys(dungeon: Dungeon, rolled: Collection[int], ids: Iterator[int]) -> Dungeon:
    hider = _Hider(dungeon)
    zones, removed = hider.zones, dict[int, Thing | None]()
    keys = defaultdict(list)
    for key in dungeon.with_role(roles.KEY):
        keys[need_of(dungeon, key)].append(key)

    def supply(need: Need) -> bool:
        # A key that is replaced keeps its type.
        openers = [*map(dungeon.type_of, keys[need]), *types_for(dungeon, roles.KEY, need.series)]
        if need not in zones.locks or not openers or any(_is_meant(dungeon, k) for k in keys[need]):
            return False
        door = dungeon.thing(next(iter(zones.locks[need])).id)
        floor = dungeon.floor_of(door.id)
        if door.pinned and not any(index <= floor for index in rolled):
            return False
        nearest_first = sorted(range(len(dungeon.floors)), key=lambda index: abs(index - floor))
        floors = [index for index in nearest_first if index in rolled] + nearest_first
        key = Thing(next(ids), door.cell, door.lock, type=openers[0].name)
        if hidden := hider.hide(key, floors, len(hider.sweep.order)):
            removed.update(dict.fromkeys(old.id for old in keys[need]))
        return hidden

    hider.sweep.run(supply)
    return _changed(dungeon, removed, hider.hidden)


def _changed(
    dungeon: Dungeon, changes: Mapping[int, Thing | None], added: Mapping[int, Sequence[Thing]]
) -> Dungeon:
    if not (changes or any(added.values())):
        return dungeon
    floors = (rewritten(floor, changes, added.get(k, ())) for k, floor in enumerate(dungeon.floors))
    return replace(dungeon, floors=tuple(floors))
