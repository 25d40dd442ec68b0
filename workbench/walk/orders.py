"""Every order in which used-up keys can be spent, all tried at once.

Where no move cuts off the way back, all that matters is the set of locks that are open. Number the
locks, and such a set is a number too. Then any fact, such as "this zone is within reach", is one
long integer with a bit for each set, and `&` and `|` work on a million sets in microseconds.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, reduce
from operator import or_

from workbench.walk.model import Lock, Need
from workbench.walk.zones import Move, Zones

MOST_BITS = 2**29
"""The size of the facts about all zones with a need: 24 locks, or 20 among 500 others."""

Fact = int
"""Bit `n` says whether it holds when the locks that are open are the bits of `n`."""


def can_try_all(zones: Zones, within: Collection[int]) -> bool:
    """Whether keys can be wasted in these zones, and on few enough locks. No key is a piece."""
    if any(key.pieces > 1 for keys in zones.keys.values() for key in keys):
        return False
    count = len(_scarce_locks(zones, within))
    gated = sum(bool(zones[zone].needs) for zone in within) if count else 0
    return 0 < gated << count <= MOST_BITS


class Orders:
    """Exact answers for a player who begins in `start` and never passes the locks `barred`."""

    def __init__(
        self, zones: Zones, start: int, within: Collection[int], barred: Need | None = None
    ) -> None:
        self._zones = zones
        self._barred = barred
        locks = [lock for lock in _scarce_locks(zones, within) if lock.need != barred]
        self._bits = {lock: 1 << number for number, lock in enumerate(locks)}
        self._always = (1 << (1 << len(locks))) - 1
        self._is_open = {lock: _has_bit(bit, 1 << len(locks)) for lock, bit in self._bits.items()}
        self._holds: dict[Need, Fact] = defaultdict(int)
        """Whether a key that lasts is within reach."""
        self._reaches = self._spread(start, self._holds)
        has_spare = {need: self._has_spare(need) for need in {lock.need for lock in locks}}
        self._can_open = {
            lock: self._is_at(lock) & has_spare[lock.need] & ~self._is_open[lock] for lock in locks
        }

    def is_harmless(self, move: Move) -> bool:
        """Whether a one-way move changes nothing. The answers are exact only if all of them are.

        That is so if a player with empty hands always gets back, or wins with no key left to find.
        """
        zones, (source, target) = self._zones, move
        after = self._spread(target, None)
        safe = after.get(source, 0)
        if not any(zones[zone].keys for zone in zones.joined([target], bool)):
            safe = reduce(or_, (after.get(goal, 0) for goal in zones.goals), safe)
        return not (zones[target].needs or self._possible & self._reaches.get(source, 0) & ~safe)

    def reachable(self) -> set[int]:
        """Return the zones that some order reaches."""
        return {zone for zone, fact in self._reaches.items() if fact & self._possible}

    def way_to_the_goal(self, opened: Iterable[Lock]) -> list[Move] | None:
        """Return the moves into the fewest further locks that win, or None if none do."""
        state, moves = sum(self._bits[lock] for lock in opened), []
        wins = self._wins_within
        left = next((count for count, fact in enumerate(wins) if fact >> state & 1), None)
        if left is None:
            return None
        for then in reversed(wins[:left]):
            lock = next(
                lock
                for lock, bit in self._bits.items()
                if self._can_open[lock] >> state & 1 and then >> state + bit & 1
            )
            moves.append(self._move_into(lock, state))
            state += self._bits[lock]
        return moves

    def fatal_orders(self) -> Iterator[list[Move]]:
        """Yield for each lock that can lose the game the moves into it and the locks before it."""
        wins = self._wins_within[-1]
        for lock, bit in self._bits.items():
            if fatal := self._possible & wins & self._can_open[lock] & ~(wins >> bit):
                state = (fatal & -fatal).bit_length() - 1
                yield [*self._moves_to(state), self._move_into(lock, state)]

    @cached_property
    def _possible(self) -> Fact:
        """Whether the keys suffice to open these locks in some order."""
        possible, before = 1, 0
        while possible != before:
            before = possible
            for lock, bit in self._bits.items():
                possible |= (possible & self._can_open[lock]) << bit
        return possible

    @cached_property
    def _wins_within(self) -> list[Fact]:
        """Whether a goal is reached by opening no further lock, at most one, and so on."""
        wins = [self._reaches_any(self._zones.goals)]
        while True:
            by_one_more = (self._can_open[k] & wins[-1] >> bit for k, bit in self._bits.items())
            if (more := reduce(or_, by_one_more, wins[-1])) == wins[-1]:
                return wins
            wins.append(more)

    def _spread(self, start: int, holds: dict[Need, Fact] | None) -> dict[int, Fact]:
        """Return whether each zone is reached. Keys that last are put in `holds`, or left lying."""
        zones, reaches = self._zones, {start: self._always}
        waiting: dict[Need, set[int]] = defaultdict(set)
        ahead, queued = deque([start]), {start}
        while ahead:
            queued.remove(here := ahead.popleft())
            changed: list[int] = []
            for key in zones[here].keys:
                if (
                    holds is not None
                    and not zones.is_spent(key)
                    and reaches[here] & ~holds[key.need]
                ):
                    holds[key.need] |= reaches[here]
                    changed += waiting[key.need]
            for zone in zones.onward[here]:
                for need in zones[zone].needs:
                    waiting[need].add(here)
                old, new = reaches.get(zone, 0), self._passing(reaches[here], zone, holds or {})
                if new is not old and (both := old | new) != old:
                    reaches[zone] = new if both == new else both  # Share it, to save memory.
                    changed.append(zone)
            ahead += (zone for zone in dict.fromkeys(changed) if zone not in queued)
            queued.update(changed)
        return reaches

    def _passing(self, fact: Fact, zone: int, holds: dict[Need, Fact]) -> Fact:
        _, item, lock, _, _ = self._zones[zone]
        if item:
            fact &= holds.get(item, 0)
        if lock:
            is_barred = lock.need == self._barred
            fact &= 0 if is_barred else holds.get(lock.need, 0) | self._is_open.get(lock, 0)
        return fact

    def _reaches_any(self, zones: Iterable[int]) -> Fact:
        return reduce(or_, (self._reaches.get(zone, 0) for zone in zones), 0)

    def _has_spare(self, need: Need) -> Fact:
        """Whether more keys are within reach than locks are open, and none of them lasts."""
        shut = [self._always ^ fact for lock, fact in self._is_open.items() if lock.need == need]
        keys = map(self._reaches_any, self._zones.keys[need].values())
        at_least = [self._always] + [0] * (len(shut) + 1)
        for fact in (*shut, *keys):
            for count in range(len(at_least) - 1, 0, -1):
                at_least[count] |= at_least[count - 1] & fact
        return at_least[-1] & ~self._holds[need]

    def _approaches(self, lock: Lock) -> Iterator[tuple[Move, Fact]]:
        """Yield each move into a lock, and whether only the key is missing to make it."""
        for target in self._zones.locks[lock.need][lock]:
            item = self._zones[target].item
            onward = self._zones.onward
            for source in (zone for zone in onward[target] if target in onward[zone]):
                fact = self._reaches.get(source, 0)
                yield Move(source, target), fact & self._holds[item] if item else fact

    def _is_at(self, lock: Lock) -> Fact:
        return reduce(or_, (fact for _, fact in self._approaches(lock)), 0)

    def _move_into(self, lock: Lock, state: int) -> Move:
        return next(move for move, fact in self._approaches(lock) if fact >> state & 1)

    def _moves_to(self, state: int) -> list[Move]:
        moves = []
        while state:
            lock = next(
                lock
                for lock, bit in self._bits.items()
                if state & bit and (self._possible & self._can_open[lock]) >> state - bit & 1
            )
            state -= self._bits[lock]
            moves.append(self._move_into(lock, state))
        return moves[::-1]


def _scarce_locks(zones: Zones, within: Collection[int]) -> list[Lock]:
    locks = (each for need in sorted(zones.scarce) for each in zones.locks[need].items())
    return [lock for lock, its_zones in locks if any(zone in within for zone in its_zones)]


def _has_bit(bit: int, sets: int) -> Fact:
    """Return the fact that a set's number has this bit.

    >>> f"{_has_bit(2, 8):08b}"
    '11001100'
    """
    fact, length = (1 << bit) - 1 << bit, 2 * bit
    while length < sets:
        fact |= fact << length
        length *= 2
    return fact
