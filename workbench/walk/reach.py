"""What a player can reach.

Only two moves cannot be taken back: one that is one-way, and using up a key. Between such moves
it never hurts to pick up everything, so the search branches at those moves alone.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from workbench.walk.branches import Branches
from workbench.walk.model import Key, Lock, Need, suffice
from workbench.walk.orders import Orders, can_try_all
from workbench.walk.pockets import Pockets, Situation
from workbench.walk.zones import Move, Zones

MOST_WORK = 2_000_000
"""Zones visited in all, from one start. Used-up keys can open locks in very many orders."""


class TooManyWaysError(Exception):
    """The search has used up its `MOST_WORK`."""


class Reach:
    """Exact answers from one start, over every order in which the player may do things."""

    def __init__(self, zones: Zones, start: int) -> None:
        self.zones = zones
        self.start = Situation.at(zones, start)
        self._work = 0
        self._wins: dict[Situation, bool] = {}

    @cached_property
    def sweep(self) -> "Sweep":
        return Sweep(self.zones, [self.start.zone]).run()

    @cached_property
    def one_way_moves(self) -> list[Move]:
        """The moves that the player may come to and cannot take back."""
        return list(self.zones.one_way_moves(self.sweep.order))

    @cached_property
    def branches(self) -> Branches:
        return Branches(self.zones, self.start.zone)

    @cached_property
    def orders(self) -> Orders | None:
        """The answers for all orders at once, where they can be had."""
        return self._orders(None)

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise TooManyWaysError

    def reachable(self, barred: Need | None = None) -> set[int]:
        """Return the zones that some walk reaches without passing a lock of the need `barred`."""
        if orders := (self._orders(barred) if barred else self.orders):
            return orders.reachable()
        if not (barred or self.zones.scarce or self.one_way_moves):
            return set(self.sweep.order)
        found: set[int] = set()
        for reached, _ in self._stages(self.start, barred):
            found |= self.branches.alike(reached - found) if self.zones.scarce else reached
            if len(found) == len(self.sweep.order):
                break
        return found

    def way_to_the_goal(self, situation: Situation) -> list[Move] | None:
        """Return the fewest moves that cannot be taken back, or None if no goal can be reached."""
        if self.orders:
            return self.orders.way_to_the_goal(situation.opened)
        stages = self._stages(situation, None)
        return next((moves for reached, moves in stages if reached & self.zones.goals), None)

    def wins(self, situation: Situation) -> bool:
        """Whether a goal can be reached. What is learnt on the way serves later questions."""
        if self.orders:
            return self.way_to_the_goal(situation) is not None
        ahead: list[tuple[Situation, tuple[Situation, ...]]] = [(situation, ())]
        tried: set[Situation] = set()
        while ahead:
            here, before = ahead.pop()
            if here in tried or (known := self._wins.get(here)) is False:
                continue
            full, reached, onward = (here, set[int](), []) if known else self._gather(here, None)
            if self._wins.get(full) or reached & self.zones.goals:
                self._wins |= dict.fromkeys([*before, here, full], True)
                return True
            if full not in tried and full not in self._wins:
                ahead += ((after, (*before, here, full)) for _, after in onward)
            tried |= {here, full}
        self._wins |= dict.fromkeys(tried, False)
        return False

    @property
    def can_win(self) -> bool:
        return not self.zones.goals.isdisjoint(self.sweep.order) and self.wins(self.start)

    def walked_around(self) -> Iterator[Lock]:
        """Yield the locks whose every side is reached without opening any lock of that need."""
        zones, sweep = self.zones, self.sweep
        for need, locks in zones.locks.items():
            # The sweep rules out nearly every lock, so that few need a search of their own.
            end = sweep.met_at[need] if need in sweep.only_way else len(sweep.order)
            doubtful = {}
            for lock, own in locks.items():
                if zones.brinks.intersection(own):  # Nobody stands on its far side.
                    continue
                near = (side for zone in own for side in (*zones.beside[zone], *zones.onward[zone]))
                sides = set(near).difference(own)
                if sides and all(sweep.order.get(side, end) < end for side in sides):
                    doubtful[lock] = sides
            reached = self.reachable(need) if doubtful else set()
            yield from (lock for lock, sides in doubtful.items() if sides <= reached)

    def _orders(self, barred: Need | None) -> Orders | None:
        if not (self.zones.scarce and can_try_all(self.zones, self.sweep.order)):
            return None
        orders = Orders(self.zones, self.start.zone, self.sweep.order, barred)
        return orders if all(map(orders.is_harmless, self.one_way_moves)) else None

    def _stages(
        self, situation: Situation, barred: Need | None
    ) -> Iterator[tuple[set[int], list[Move]]]:
        queue = deque([(situation, list[Move]())])
        queued, gathered = {situation}, set()
        while queue:
            situation, moves = queue.popleft()
            full, reached, onward = self._gather(situation, barred)
            if full not in gathered:
                gathered.add(full)
                yield reached, moves
                for move, after in onward:
                    if after not in queued:
                        queued.add(after)
                        queue.append((after, [*moves, move]))

    def _gather(
        self, situation: Situation, barred: Need | None
    ) -> tuple[Situation, set[int], list[tuple[Move, Situation]]]:
        """Go wherever one can come back from, and take everything.

        Return the situation then, the zones passed, and each move that leads on for good.
        """
        zones, pockets = self.zones, Pockets(self.zones, situation)
        reached, ahead, moves = {situation.zone}, [situation.zone], []
        waiting: dict[Need, list[int]] = defaultdict(list)
        shut = (
            {zone for own in zones.locks.get(barred, {}).values() for zone in own} if barred else ()
        )
        while ahead:
            here = ahead.pop()
            arriving: list[int] = []
            for met in pockets.take(here):
                arriving += waiting.pop(met, ())
            for zone in zones.onward[here]:
                if zone not in reached and zone not in shut:
                    moves.append((here, zone))
                    if zones.can_return(here, zone):
                        arriving.append(zone)
            for zone in arriving:
                if need := pockets.lacks(zone):
                    waiting[need].append(zone)
                elif zone not in reached:
                    reached.add(zone)
                    ahead.append(zone)
        self.spend(len(moves) + len(situation.taken))
        full = Situation(min(reached), frozenset(pockets.taken), situation.opened)
        leaving = [Move(here, zone) for here, zone in moves if zone not in reached]
        if zones.scarce:
            leaving = [move for move in leaving if not self.branches.can_wait(move.target, pockets)]
        onward = ((move, pockets.entering(full, move.target)) for move in leaving)
        return full, reached, [(move, after) for move, after in onward if after]


class Sweep:
    """A generous answer in linear time: as if keys lasted, and the player could always go back.

    Each need is met as late as it can be, which tells in what order locks are met.
    """

    def __init__(self, zones: Zones, starts: Iterable[int] | None = None) -> None:
        self.order: dict[int, int] = {}
        """Numbers the zones as they are reached."""
        self.met_at: dict[Need, int] = {}
        """How many zones were reached before each need was first met."""
        self.only_way: set[Need] = set()
        """Needs without which no more than those zones are reached."""
        self._zones = zones
        self._held: dict[Need, set[Key]] = defaultdict(set)
        self._waiting: dict[Need, list[int]] = defaultdict(list)
        self._ahead = list(zones.starts.values() if starts is None else starts)

    def run(self, supply: Callable[[Need], bool] = lambda need: False) -> "Sweep":
        """Sweep to the end. When it is stuck, `supply` is asked whether to hand over a need."""
        while True:
            self._spread()
            usable = [need for need in self._waiting if suffice(self._held[need])]
            need = usable[0] if usable else next(filter(supply, list(self._waiting)), None)
            if need is None:
                return self
            if len(usable) == 1:
                self.only_way.add(need)
            self.met_at[need] = len(self.order)
            self._ahead = self._waiting.pop(need)

    def _spread(self) -> None:
        while self._ahead:
            if (number := self._ahead.pop()) in self.order:
                continue
            _, item, lock, keys, _ = self._zones.zones[number]
            if item and item not in self.met_at:
                self._waiting[item].append(number)
            elif lock and lock.need not in self.met_at:
                self._waiting[lock.need].append(number)
            else:
                self.order[number] = len(self.order)
                self._ahead += self._zones.onward[number]
                for key in keys:
                    self._held[key.need].add(key)
