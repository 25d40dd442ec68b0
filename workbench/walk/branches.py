"""The branches of a world that lead nowhere, such as closets, and which of them are alike.

Of branches that are alike, a search need only try the first that it has not yet entered.
"""

from collections import defaultdict
from collections.abc import Hashable

from workbench.walk.pockets import Pockets
from workbench.walk.zones import Zones


class Branches:
    """The zones that hang from others, for a player who begins in `start`."""

    def __init__(self, zones: Zones, start: int) -> None:
        self._zones = zones
        self.idle: set[int] = set()
        """Zones in and behind which nothing can be gained or lost."""
        self.loose: dict[int, list[int]] = {}
        """The zones with keys that nobody has to step on, by the zone that they lie in."""
        self.orbit: dict[int, Hashable] = {}
        """The same for zones that could change places with nothing else changing."""
        self._twin_before: dict[int, int] = {}
        hosts = _hosts(zones, {start, *zones.goals})
        shapes: dict[Hashable, int] = {}
        shape_of: dict[int, int] = {}
        twigs: dict[int, list[int]] = defaultdict(list)
        for number, host in hosts.items():
            zone, is_last = zones[number], self.idle.issuperset(twigs[number])
            if is_last and zone.keys and not zone.needs:
                self.loose.setdefault(host, []).append(number)
            elif is_last and not zone.keys and zones.scarce.isdisjoint(zone.needs):
                self.idle.add(number)
            shape = (self.contents(number), *sorted(shape_of[twig] for twig in twigs[number]))
            shape_of[number] = shapes.setdefault(shape, len(shapes))
            twigs[host].append(number)
        last: dict[Hashable, int] = {}
        for number, host in reversed(hosts.items()):
            self.orbit[number] = (self.orbit.get(host, host), shape_of[number])
            if twin := last.get((host, shape_of[number])):
                self._twin_before[number] = twin
            last[host, shape_of[number]] = number

    def contents(self, number: int) -> Hashable:
        """Return what matters in a zone. One that shares a key or a lock is like no other."""
        zones, (_, item, lock, keys, _) = self._zones, self._zones[number]
        covered = [zones.keys[key.need][key] for key in keys]
        covered += [zones.locks[lock.need][lock]] if lock else []
        if any(len(each) > 1 for each in covered):
            return number
        return item, lock and lock.need, *((key.need, key.used_up, key.pieces) for key in keys)

    def can_wait(self, zone: int, pockets: Pockets) -> bool:
        """Whether a zone is locked, and so is one just like it that comes first."""
        twin = self._twin_before.get(zone)
        return bool(twin and pockets.lacks(twin) and pockets.lacks(zone))

    def alike(self, found: set[int]) -> set[int]:
        """Return these zones with all that could change places with them."""
        orbits = {self.orbit[zone] for zone in found if zone in self.orbit}
        return found.union(zone for zone, orbit in self.orbit.items() if orbit in orbits)


def _hosts(zones: Zones, ends: set[int]) -> dict[int, int]:
    """Return each zone of a branch with the one that it hangs from, the outermost first."""
    neighbours = [set(onward) for onward in zones.onward]
    for here, onward in enumerate(zones.onward):
        for zone in onward:
            neighbours[zone].add(here)
    hosts = {}
    for zone in (ahead := list(range(len(neighbours)))):
        if len(neighbours[zone]) == 1 and zone not in ends:
            (host,) = neighbours[zone]
            if host in zones.onward[zone] and zone in zones.onward[host]:
                hosts[zone] = neighbours[zone].pop()
                neighbours[host].remove(zone)
                ahead.append(host)
    return hosts
