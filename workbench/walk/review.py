"""What is wrong with the ways through a world, as plain facts that each kind puts into words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from workbench.walk.dead_ends import DeadEnd, dead_ends
from workbench.walk.model import Key, Lock, Need, suffice
from workbench.walk.reach import Reach, TooManyWaysError
from workbench.walk.zones import Zones

Found = TypeVar("Found")


class LostKeys(NamedTuple):
    """The keys that are missing to meet a need. Only locks keep the player from them."""

    need: Need
    keys: list[Key]
    behind_their_own: bool


class Review:
    """The findings from all starts together. Each is true, even if the search is not `complete`."""

    def __init__(self, zones: Zones) -> None:
        self.zones = zones
        self.complete = True
        """False once a search has met too many ways, so that findings may be missing."""
        self._starts = {zone: Reach(zones, zone) for zone in zones.starts.values()}

    @cached_property
    def reached(self) -> set[int]:
        """The zones that some walk from some start reaches."""
        return set().union(*self._reached.values())

    @cached_property
    def joined(self) -> set[int]:
        """The zones reached by a player who is handed every key, and each item that exists."""
        return self._with_all_keys()

    def missed_goals(self) -> dict[int, list[int]]:
        """Return the zones of each goal that no start reaches, by its id."""
        found: dict[int, list[int]] = {}
        for zone in sorted(self.zones.goals):
            for goal in self.zones[zone].goals:
                found.setdefault(goal, []).append(zone)
        return {goal: own for goal, own in found.items() if self.reached.isdisjoint(own)}

    def hopeless_starts(self) -> list[int]:
        """Return the ids of the starts from which no goal is reached."""
        starts, goals = self.zones.starts, self.zones.goals
        winning = {spawn.id for spawn, zone in starts.items() if self._reached[zone] & goals}
        return sorted({spawn.id for spawn in starts} - winning)

    def cut_off_areas(self) -> Iterator[list[int]]:
        """Yield the zones of each area that no key would open the way to. Bare pools are none."""
        zones = self.zones
        stranded = {
            number
            for number, zone in enumerate(zones.zones)
            if number and number not in self.joined and not (zone.item and zone.is_empty)
        }
        for first in sorted(stranded):
            if first in stranded:
                here = zones.on_floor(zones[first].floor)
                area = zones.joined([first], lambda z: z in stranded and z in here)  # noqa: B023
                stranded.difference_update(area)
                yield list(area)

    def lost_keys(self) -> Iterator[LostKeys]:
        """Yield the needs that cannot be met, because their keys lie behind locks."""
        for need, keys in self.zones.keys.items():
            found = _keys_in(self.reached, keys)
            if not suffice(found) and suffice(_keys_in(self.joined, keys)):
                before_the_lock = _keys_in(self._with_all_keys(need), keys)
                missing = [key for key in keys if key not in found]
                yield LostKeys(need, missing, not suffice(before_the_lock))

    def never_passed(self) -> list[int]:
        """Return the zones that the player comes to, but never with what it takes to enter."""
        zones, shut = self.zones, self.joined - self.reached
        if all(zones[zone].item and zones[zone].is_empty for zone in shut):
            return []
        return sorted(
            {zone for here in self.reached for zone in zones.onward[here] if zone in shut}
        )

    def walked_around(self) -> dict[Need, list[Lock]]:
        """Return the locks whose every side is reached from one start without opening them."""
        found: dict[Need, list[Lock]] = {}
        for lock in dict.fromkeys(self._from_each_start(Reach.walked_around)):
            found.setdefault(lock.need, []).append(lock)
        return found

    def dead_ends(self) -> list[DeadEnd]:
        """Return one dead end for each culprit."""
        return list({each.culprit: each for each in self._from_each_start(dead_ends)}.values())

    def _from_each_start(self, find: Callable[[Reach], Iterable[Found]]) -> Iterator[Found]:
        try:
            for reach in self._starts.values():
                yield from find(reach)
        except TooManyWaysError:
            self.complete = False

    @cached_property
    def _reached(self) -> dict[int, set[int]]:
        return {zone: self._reachable(reach) for zone, reach in self._starts.items()}

    def _reachable(self, reach: Reach) -> set[int]:
        try:
            if self.complete:
                return reach.reachable()
        except TooManyWaysError:
            self.complete = False
        return set(reach.sweep.order)

    def _with_all_keys(self, barred: Need | None = None) -> set[int]:
        def may_enter(number: int) -> bool:
            zone = self.zones[number]
            is_barred = barred and barred in zone.needs
            return (zone.item is None or zone.item in self.zones.keys) and not is_barred

        return set(self.zones.joined(self._starts, may_enter))


def _keys_in(zones: set[int], keys: Mapping[Key, list[int]]) -> list[Key]:
    return [key for key, own in keys.items() if not zones.isdisjoint(own)]
