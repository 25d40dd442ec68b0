"""Dead ends for the player: moves after which the goal is out of reach.

This search plays the careless player, who leaves behind whatever can be left. Trying every set of
things to leave would take for ever. So a key that can be walked past is only noted as it is
passed, and counts as fetched if a door later calls for it.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from workbench.dungeon.analysis.reach import Move, Pockets, Search, Standing, is_used_up
from workbench.dungeon.analysis.zones import Zones
from workbench.dungeon.entities import Thing


@dataclass(frozen=True)
class DeadEnd:
    culprit: Thing
    """The one-way link, or the door that uses up a key."""
    zones: tuple[int, ...]
    """A walk from the start that ends in it. Each zone leads to the next."""


@dataclass(frozen=True)
class _Visit:
    standing: Standing
    passed: frozenset[int]
    """Pickups that the player went by, and could have taken."""
    before: "_Visit | None" = None
    by: tuple[int, ...] = ()
    """The zones since the visit before, up to and with this one's."""


def dead_ends(search: Search) -> Iterator[DeadEnd]:
    """One for each culprit. The goal must be within reach from the start."""
    zones = search.zones
    one_way = any(here not in zones.onward[z] for here, on in enumerate(zones.onward) for z in on)
    used_up = any(is_used_up(zones, zone) for found in zones.pickups.values() for zone in found)
    if (one_way or used_up) and zones.start != zones.goal:
        yield from _Careless(search).dead_ends()


class _Careless:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._zones = search.zones
        self._aside = _side_zones(search.zones)
        self._loose = _loose_pickups(search.zones)

    def dead_ends(self) -> Iterator[DeadEnd]:
        queue = deque([_Visit(self._search.start, frozenset())])
        seen, blamed = set(), set()
        while queue:
            visit = queue.popleft()
            pockets = Pockets(self._zones, visit.standing)
            came_from, moves = self._roam(visit.standing.zone, pockets)
            near = (pickup for zone in came_from for pickup in self._loose.get(zone, ()))
            passed = visit.passed.union(near)
            if (key := (min(came_from), *visit.standing[1:], passed)) in seen:
                continue
            seen.add(key)
            for move in moves:
                by = (*_trace(came_from, move.source), move.target)
                for standing in self._ways_in(visit.standing, pockets, passed, move.target):
                    after = _Visit(standing, passed, visit, by)
                    culprit = self._culprit(move, visit.standing, standing)
                    if culprit is None or self._search.way_to_the_goal(standing) is not None:
                        queue.append(after)
                    elif culprit.id not in blamed:
                        blamed.add(culprit.id)
                        yield DeadEnd(culprit, self._walk(after))

    def _roam(self, start: int, pockets: Pockets) -> tuple[dict[int, int], list[Move]]:
        """The zones to be visited with no lasting effect, and the moves that would have one."""
        zones, came_from, moves = self._zones, {start: 0}, []
        for here in (ahead := [start]):
            for zone in zones.onward[here]:
                if zone in came_from or zone in self._aside or zone == zones.goal:
                    continue
                takes = zones.zones[zone].gives and zone not in pockets.taken
                if takes or pockets.lacks(zone) or here not in zones.onward[zone]:
                    moves.append(Move(here, zone))
                else:
                    came_from[zone] = here
                    ahead.append(zone)
        self._search.spend(len(ahead) + len(pockets.taken))
        loose = (move for move in moves if move.target not in self._loose.get(move.source, ()))
        return came_from, [move for move in loose if move.target not in came_from]

    def _ways_in(
        self, standing: Standing, pockets: Pockets, passed: frozenset[int], zone: int
    ) -> Iterator[Standing]:
        if entered := pockets.entering(standing, zone):
            yield entered
        if need := pockets.lacks(zone):
            for pickup in self._zones.pickups.get(need, ()):
                # A second key that gets used up is of no use while the first is in hand.
                if pickup in passed - standing.taken and not (
                    entered and is_used_up(self._zones, pickup)
                ):
                    richer = standing._replace(taken=standing.taken | {pickup})
                    yield from self._ways_in(richer, Pockets(self._zones, richer), passed, zone)

    def _culprit(self, move: Move, before: Standing, after: Standing) -> Thing | None:
        if move.source not in self._zones.onward[move.target]:
            return self._zones.onward[move.source][move.target]
        return self._zones.thing(move.target) if after.opened != before.opened else None

    def _walk(self, last: _Visit) -> tuple[int, ...]:
        visits = [last]
        while before := visits[-1].before:
            visits.append(before)
        walk = [self._zones.start]
        owed = {pickup for each in self._loose.values() for pickup in each} & last.standing.taken
        for before, visit in pairwise(reversed(visits)):
            here = before.standing.zone
            came_from, _ = self._roam(here, Pockets(self._zones, before.standing))
            for zone in came_from:
                for pickup in sorted(owed.intersection(self._loose.get(zone, ()))):
                    owed.remove(pickup)
                    there = _trace(came_from, zone)
                    walk += [*there, pickup, *reversed(there), here]
            walk += visit.by
        return _without_turning_back(walk, self._zones)


def _trace(came_from: dict[int, int], zone: int) -> list[int]:
    """The zones after the first of `came_from`, up to this one."""
    way = []
    while came_from[zone]:
        way.append(zone)
        zone = came_from[zone]
    return way[::-1]


def _without_turning_back(walk: list[int], zones: Zones) -> tuple[int, ...]:
    """Less each step into a zone and straight back that changed nothing."""
    short: list[int] = []
    for zone in walk:
        if len(short) > 1 and short[-2] == zone and _is_plain(zones, short[-1], short[:-1]):
            short.pop()
        else:
            short.append(zone)
    return tuple(short)


def _is_plain(zones: Zones, zone: int, earlier: list[int]) -> bool:
    return zone in earlier or zones.zones[zone].thing is None


def _neighbours(zones: Zones) -> list[set[int]]:
    both = [set(onward) for onward in zones.onward]
    for here, onward in enumerate(zones.onward):
        for zone in onward:
            both[zone].add(here)
    return both


def _hangs_from(zones: Zones, zone: int, neighbours: set[int]) -> int:
    """The only neighbour, if the way leads there and back; otherwise 0."""
    host = next(iter(neighbours)) if len(neighbours) == 1 else 0
    two_way = host in zones.onward[zone] and zone in zones.onward[host]
    return host if two_way and zone not in (zones.start, zones.goal) else 0


def _loose_pickups(zones: Zones) -> dict[int, list[int]]:
    """By the zone that they lie in, those that nobody has to step on."""
    loose: dict[int, list[int]] = {}
    for number, neighbours in enumerate(_neighbours(zones)):
        zone = zones.zones[number]
        if zone.gives and not zone.item and (host := _hangs_from(zones, number, neighbours)):
            loose.setdefault(host, []).append(number)
    return loose


def _side_zones(zones: Zones) -> set[int]:
    """Branches in which nothing can be gained or lost, such as a locked closet."""
    neighbours, aside = _neighbours(zones), set()
    wasted = {
        need for need, found in zones.pickups.items() if any(is_used_up(zones, z) for z in found)
    }
    for number in (ahead := list(range(len(neighbours)))):
        zone, host = zones.zones[number], _hangs_from(zones, number, neighbours[number])
        if host and number not in aside and not zone.gives and zone.lock not in wasted:
            aside.add(number)
            neighbours[host].remove(number)
            ahead.append(host)
    return aside
