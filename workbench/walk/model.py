"""The few things that a document translates itself into: maps, links, locks, keys and ends.

Each carries the id of the document's own entity, by which a finding points at it.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.grid.cells import EIGHT_STEPS, STEPS, Cell, Mask

Cover = tuple[Cell, ...]
"""The cells that something covers, all on its map. It is reached when any of them is."""


class Place(NamedTuple):
    """A cell on one of several floors or maps, which count from 0."""

    floor: int
    x: int
    y: int

    @property
    def cell(self) -> Cell:
        return self.x, self.y


class Need(NamedTuple):
    """What lets the player pass, such as number 3 of a series of keys, or the item `boat`."""

    series: str
    which: int | str


@dataclass(frozen=True, eq=False, slots=True)
class Key:
    """A key, a lever or an item: it meets a need once the player has come to it."""

    id: int
    cells: Cover
    need: Need
    used_up: bool = False
    """Whether it opens one lock and is then gone. What the ground calls for must last."""
    pieces: int = 1
    """How many keys to its need the player must hold for it to count. A piece is not used up."""


def suffice(keys: Collection[Key]) -> bool:
    """Whether these keys, all to one need, are enough to meet it."""
    return any(key.pieces <= len(keys) for key in keys)


@dataclass(frozen=True, eq=False, slots=True)
class Lock:
    """Cells that open together, and stay open."""

    ids: tuple[int, ...]
    """A double door is two entities and one lock."""
    cells: Cover
    need: Need

    @property
    def id(self) -> int:
        return self.ids[0]


class Goal(NamedTuple):
    """Cells on which play ends."""

    id: int
    cells: Cover


class Spawn(NamedTuple):
    """Where play may start. Several with one id are one start, of which the player picks any."""

    id: int
    place: Place


class MapLink(NamedTuple):
    """A way from some cells to other places, in one direction. The player takes it at will."""

    id: int
    floor: int
    cells: Cover
    landings: tuple[Place, ...]
    """The player comes out at any one of them. With none, it leads nowhere."""
    forced: bool = False
    """Whoever enters its cells takes it, as with a pit. Nobody stands there."""
    step: Cell | None = None
    """The direction in which one walks off the map to take it."""


class Occupants(NamedTuple):
    """What is on one cell."""

    lock: Lock | None = None
    keys: tuple[Key, ...] = ()
    goals: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class WalkMap:
    """One map. What is worked out from it is cached on it, so reuse it while it is unchanged."""

    costs: NDArray[np.uint8]
    """The cost of entering each cell; 0 where nobody can."""
    needs: Mapping[Need, Mask] = field(default_factory=dict)
    """The ground that only the holder of an item enters. No two masks overlap."""
    barred: NDArray[np.uint8] | None = None
    """One-way steps: bit `k` of a cell forbids leaving it by `EIGHT_STEPS[k]`."""
    locks: tuple[Lock, ...] = ()
    """Where two overlap, the one with the higher id counts."""
    keys: tuple[Key, ...] = ()
    goals: tuple[Goal, ...] = ()

    def cost_at(self, cell: Cell) -> int:
        """Return the cost of entering a cell, which is 0 off the map."""
        (x, y), (height, width) = cell, self.costs.shape
        return self.costs.item(y, x) if 0 <= x < width and 0 <= y < height else 0

    def need_at(self, cell: Cell) -> Need | None:
        return next((need for need, mask in self.needs.items() if mask[cell[::-1]]), None)

    def lets_leave(self, cell: Cell, step: Cell) -> bool:
        return self.barred is None or not self.barred[cell[::-1]] >> EIGHT_STEPS.index(step) & 1

    @property
    @derived
    def occupants(self) -> Mapping[Cell, Occupants]:
        """The cells that hold a lock, a key or a goal."""
        found: dict[Cell, Occupants] = {}
        features: list[Lock | Key] = [*self.locks, *self.keys]
        for each in sorted(features, key=lambda each: each.id):
            for cell in each.cells:
                lock, keys, _ = found.get(cell, Occupants())
                if isinstance(each, Lock):
                    found[cell] = Occupants(each, keys)
                else:
                    found[cell] = Occupants(lock, (*keys, each))
        for goal in self.goals:
            for cell in goal.cells:
                lock, keys, goals = found.get(cell, Occupants())
                found[cell] = Occupants(lock, keys, (*goals, goal.id))
        return found


@dataclass(frozen=True, eq=False)
class World:
    """Maps and the links between them. Play begins at any start, and ends at any goal."""

    maps: tuple[WalkMap, ...]
    links: tuple[MapLink, ...] = ()
    starts: tuple[Spawn, ...] = ()
    diagonal: bool = False
    """Whether the player also steps diagonally, even between two walls."""

    @property
    def steps(self) -> tuple[Cell, ...]:
        return EIGHT_STEPS if self.diagonal else STEPS

    def links_at(self, place: Place) -> list[MapLink]:
        return self._links_by_place().get(place, [])

    @derived
    def _links_by_place(self) -> dict[Place, list[MapLink]]:
        found: dict[Place, list[MapLink]] = {}
        for link in self.links:
            for cell in link.cells:
                found.setdefault(Place(link.floor, *cell), []).append(link)
        return found
