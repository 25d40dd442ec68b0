"""What a player can reach.

Only two moves cannot be taken back: a one-way link, and using up a key. Between such moves it
never hurts to pick up everything, so the search branches at those moves alone.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from workbench.dungeon.analysis.zones import Need, Zones

MOST_WORK = 2_000_000
"""Zones visited in all, for one dungeon. Used-up keys can open doors in very many orders."""


class TooManyWaysError(Exception):
    """The search has used up its `MOST_WORK`."""


class Standing(NamedTuple):
    """Where the player is, and all that they have done that matters."""

    zone: int
    taken: frozenset[int] = frozenset()
    """The zones of the keys, levers and items."""
    opened: frozenset[int] = frozenset()
    """The zones of the doors at which a key was used up."""


class Move(NamedTuple):
    source: int
    target: int


class Pockets:
    """What a `Standing` lets the player do."""

    def __init__(self, zones: Zones, standing: Standing) -> None:
        self._zones = zones
        self.taken: set[int] = set()
        self.lasting: set[Need] = set()
        self.spare: dict[Need | None, int] = defaultdict(int)
        self.doors = {zones.zones[zone].door for zone in standing.opened}
        for zone in standing.taken:
            self.take(zone)
        for zone in standing.opened:
            self.spare[zones.zones[zone].lock] -= 1

    def take(self, zone: int) -> Need | None:
        """Gives what is newly held for good."""
        need = self._zones.zones[zone].gives
        if need and zone not in self.taken:
            self.taken.add(zone)
            if not is_used_up(self._zones, zone):
                self.lasting.add(need)
                return need
            self.spare[need] += 1
        return None

    def lacks(self, zone: int) -> Need | None:
        """The first need that keeps the player from entering without using up a key."""
        _, item, lock, door, _, _ = self._zones.zones[zone]
        if item and item not in self.lasting:
            return item
        return lock if lock and lock not in self.lasting and door not in self.doors else None

    def entering(self, standing: Standing, zone: int) -> Standing | None:
        """The standing in a zone next to this one, with a key used up if one must be."""
        need = self.lacks(zone)
        if need and self.spare[need] <= 0:
            return None
        taken = standing.taken | {zone} if self._zones.zones[zone].gives else standing.taken
        return Standing(zone, taken, standing.opened | {zone} if need else standing.opened)


def is_used_up(zones: Zones, pickup: int) -> bool:
    thing = zones.thing(pickup)
    return thing.single_use and thing.type == "key"


class Search:
    """Exact answers, over every order in which the player may do things."""

    def __init__(self, zones: Zones) -> None:
        self.zones = zones
        first = frozenset([zones.start] if zones.zones[zones.start].gives else [])
        self.start = Standing(zones.start, first)
        self._work = 0
        self._known: dict[Standing, list[Move] | None] = {}

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise TooManyWaysError

    def gather(
        self, standing: Standing, barred: Need | None = None
    ) -> tuple[Standing, set[int], list[tuple[Move, Standing]]]:
        """Go wherever one can come back from, and take everything, but never pass lock `barred`.

        Gives the standing then, the zones passed, and each move that leads on for good.
        """
        zones, pockets = self.zones, Pockets(self.zones, standing)
        reached, ahead, moves = {standing.zone}, [standing.zone], []
        waiting: dict[Need, list[int]] = defaultdict(list)
        while ahead:
            here = ahead.pop()
            arriving = waiting.pop(need, []) if (need := pockets.take(here)) else []
            for zone in zones.onward[here]:
                if zone not in reached and not (barred and zones.zones[zone].lock == barred):
                    moves.append(Move(here, zone))
                    if here in zones.onward[zone]:
                        arriving.append(zone)
            for zone in arriving:
                if need := pockets.lacks(zone):
                    waiting[need].append(zone)
                elif zone not in reached:
                    reached.add(zone)
                    ahead.append(zone)
        self.spend(len(reached) + len(standing.taken))
        full = Standing(min(reached), frozenset(pockets.taken), standing.opened)
        leaving = (move for move in moves if move.target not in reached)
        onward = ((move, pockets.entering(full, move.target)) for move in leaving)
        return full, reached, [(move, after) for move, after in onward if after]

    def reachable(self, barred: Need | None = None) -> set[int]:
        """The zones that some walk from the start reaches."""
        found: set[int] = set()
        for reached, _ in self._stages(self.start, barred):
            found |= reached
        return found

    def way_to_the_goal(self, standing: Standing) -> list[Move] | None:
        """The fewest moves that cannot be taken back; None if the goal is out of reach."""
        if standing not in self._known:
            stages = self._stages(standing, None)
            winning = (moves for reached, moves in stages if self.zones.goal in reached)
            self._known[standing] = next(winning, None)
        return self._known[standing]

    def _stages(
        self, standing: Standing, barred: Need | None
    ) -> Iterator[tuple[set[int], list[Move]]]:
        queue = deque([(standing, list[Move]())])
        queued, gathered = {standing}, set()
        while queue:
            standing, moves = queue.popleft()
            full, reached, onward = self.gather(standing, barred)
            if full not in gathered:
                gathered.add(full)
                yield reached, moves
                for move, after in onward:
                    if after not in queued:
                        queued.add(after)
                        queue.append((after, [*moves, move]))


class Sweep:
    """A generous answer in linear time: as if keys lasted, and the player could always go back.

    Each need is met as late as it can be, which tells in what order locks are met.
    """

    def __init__(self, zones: Zones, barred: Need | None = None) -> None:
        self.order: dict[int, int] = {}
        """Numbers the zones as they are reached."""
        self.waiting: dict[Need, list[int]] = defaultdict(list)
        """The zones at which the sweep is stuck, by what they need."""
        self.met_at: dict[Need, int] = {}
        """How many zones were reached before each need was first met."""
        self.only_way: set[Need] = set()
        """Needs without which no more than those zones are reached."""
        self.held: set[Need] = set()
        self._zones = zones
        self._barred = barred
        self._ahead = [zones.start] if zones.start else []

    def run(self, supply: Callable[[Need], bool] = lambda need: False) -> "Sweep":
        """When it is stuck, `supply` is asked whether to hand over what is needed."""
        while True:
            self._spread()
            wanted = [need for need in self.waiting if need != self._barred]
            usable = [need for need in wanted if need in self.held]
            need = usable[0] if usable else next(filter(supply, wanted), None)
            if need is None:
                return self
            if len(usable) == 1:
                self.only_way.add(need)
            self.met_at[need] = len(self.order)
            self._ahead = self.waiting.pop(need)

    def _spread(self) -> None:
        while self._ahead:
            number = self._ahead.pop()
            zone = self._zones.zones[number]
            lacking = [need for need in (zone.item, zone.lock) if need and need not in self.met_at]
            if lacking:
                self.waiting[lacking[0]].append(number)
            elif number not in self.order:
                self.order[number] = len(self.order)
                self._ahead += self._zones.onward[number]
                if zone.gives:
                    self.held.add(zone.gives)


def joined(zones: Zones, start: int, may_enter: Callable[[int], bool]) -> set[int]:
    found = {start}
    for here in (ahead := [start]):
        fresh = [zone for zone in zones.onward[here] if zone not in found and may_enter(zone)]
        found.update(fresh)
        ahead += fresh
    return found


def walked_around(search: Search) -> dict[Need, list[int]]:
    """By lock, the doors whose every side is reached without opening that lock."""
    zones, found = search.zones, {}
    sweep = Sweep(zones).run()
    for lock, doors in zones.doors.items():
        sides = {
            door: [zone for zone in zones.beside[door] if not zones.zones[zone].lock]
            for door in doors
        }
        # The sweep rules out nearly every door, so that few need a search of their own.
        end = sweep.met_at[lock] if lock in sweep.only_way else len(sweep.order)
        doubtful = [
            door
            for door in doors
            if sides[door] and all(sweep.order.get(side, end) < end for side in sides[door])
        ]
        reached = search.reachable(lock) if doubtful else set()
        if idle := [door for door in doubtful if reached.issuperset(sides[door])]:
            found[lock] = idle
    return found
