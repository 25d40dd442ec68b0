"""Making things fit their types' roles: the one place that gives lock numbers and clears fields."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from workbench.core.model import roles
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import LAST_LOCK, Thing


def unused_locks(dungeon: Dungeon) -> Iterator[int]:
    """Yield the lock numbers that nothing has, and then the last one for ever."""
    used = {thing.lock for thing in dungeon.with_role(*roles.NUMBERED)}
    yield from (number for number in range(1, LAST_LOCK) if number not in used)
    while True:
        yield LAST_LOCK


class Fitter:
    """Fits things to their roles one after another, so that locks and keys among them pair up."""

    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._unused = unused_locks(dungeon)
        self._numbers: dict[tuple[str, str], set[int]] = defaultdict(set)
        """The numbers of each role and series."""
        self._leaves: dict[tuple[int, str, int, int], int] = {}
        """The number of each lock's cells, by floor, type, x and y."""
        for floor in range(len(dungeon.floors)):
            self._count(floor, dungeon.with_role(*roles.NUMBERED, floor=floor))

    def fitted(self, floor: int, thing: Thing) -> Thing:
        """Clear the fields that its role does not use, and give it the likely lock or item."""
        role = self._dungeon.role_of(thing)
        thing = thing.in_role(role)
        if role in roles.NUMBERED and not thing.lock:
            thing = replace(thing, lock=self._likely_lock(floor, thing))
        if role == roles.ITEM and not thing.item:
            thing = replace(thing, item=self._likely_item(thing))
        self._count(floor, [thing])
        return thing

    def _count(self, floor: int, things: Iterable[Thing]) -> None:
        for thing in (each for each in things if each.lock):
            row = self._dungeon.type_of(thing)
            self._numbers[row.role, row.series].add(thing.lock)
            for cell in self._dungeon.cells_of(thing) if row.role == roles.LOCK else ():
                self._leaves[floor, thing.type, *cell] = thing.lock

    def _likely_lock(self, floor: int, thing: Thing) -> int:
        """The lock of the door's other leaf, or of a pair's missing half, or else a new number."""
        row = self._dungeon.type_of(thing)
        for cell in self._dungeon.cells_beside(thing):
            if number := self._leaves.get((floor, thing.type, *cell)):
                return number
        other_half = roles.KEY if row.role == roles.LOCK else roles.LOCK
        unmatched = self._numbers[other_half, row.series] - self._numbers[row.role, row.series]
        return min(unmatched) if unmatched else next(self._unused)

    def _likely_item(self, thing: Thing) -> str:
        """Choose an item that a terrain on the map needs, and best one that is not yet there.

        A thing of the designer's own type needs none: it counts as the item of its type's name.
        """
        dungeon = self._dungeon
        if dungeon.type_of(thing) in dungeon.types:
            return ""
        used = set().union(*(np.unique(floor.tiles).tolist() for floor in dungeon.floors))
        present = {each.item for each in dungeon.with_role(roles.ITEM)}
        rows = enumerate(dungeon.terrains)
        needed = [(k not in used, row.item in present, row.item) for k, row in rows if row.item]
        return min(needed)[2] if needed else ""
