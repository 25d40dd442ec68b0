"""What a player has done, and what that lets them do next."""

from collections import defaultdict
from typing import NamedTuple

from workbench.walk.model import Key, Lock, Need, suffice
from workbench.walk.zones import Zones


class Situation(NamedTuple):
    """Where the player is, and all that they have done that matters."""

    zone: int
    taken: frozenset[int] = frozenset()
    """The zones whose keys were picked up."""
    opened: frozenset[Lock] = frozenset()
    """The locks at which a key was used up."""

    @classmethod
    def at(cls, zones: Zones, zone: int) -> "Situation":
        """Return the situation of a player who has done nothing but appear in a zone."""
        return cls(zone, frozenset([zone] if zones[zone].keys else []))


class Pockets:
    """What the player holds in a situation."""

    def __init__(self, zones: Zones, situation: Situation) -> None:
        self._zones = zones
        self._opened = situation.opened
        self.taken: set[int] = set()
        self.keys: set[Key] = set()
        self.lasting: set[Need] = set()
        self._kept: dict[Need, list[Key]] = defaultdict(list)
        self._spare: dict[Need, int] = defaultdict(int)
        for zone in situation.taken:
            self.take(zone)
        for lock in situation.opened:
            self._spare[lock.need] -= 1

    def take(self, zone: int) -> list[Need]:
        """Pick up the keys of a zone, and return the needs that they meet for good."""
        met = []
        for key in self._zones.zones[zone].keys:
            self.taken.add(zone)
            if key not in self.keys:
                self.keys.add(key)
                if key.used_up and self._zones.is_spent(key):
                    self._spare[key.need] += 1
                    continue
                self._kept[key.need].append(key)
                if suffice(self._kept[key.need]):
                    self.lasting.add(key.need)
                    met.append(key.need)
        return met

    def lacks(self, zone: int) -> Need | None:
        """Return the first need that keeps the player from entering without using up a key."""
        _, item, lock, _, _ = self._zones.zones[zone]
        if item and item not in self.lasting:
            return item
        is_shut = lock and lock.need not in self.lasting and lock not in self._opened
        return lock.need if lock and is_shut else None

    def entering(self, situation: Situation, zone: int) -> Situation | None:
        """Return the situation in the next zone, with a key used up if one must be."""
        _, taken, opened = situation
        _, _, lock, keys, _ = self._zones.zones[zone]
        if need := self.lacks(zone):
            if not (lock and self._spare[need] > 0):
                return None
            opened |= {lock}
        return Situation(zone, taken | {zone} if keys else taken, opened)
