"""The walk model against a search of every state of play, which shares no code with it."""

import random
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

from workbench.walk import orders, play, routes
from workbench.walk.model import Goal, Key, Lock, MapLink, Need, Place, Spawn, WalkMap, World
from workbench.walk.reach import Reach
from workbench.walk.review import Review
from workbench.walk.zones import Zones

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
BOAT, SMALL, OTHER = Need("item", "boat"), Need("", 1), Need("", 2)


class Oracle:
    """A state is a place, the keys that were picked up, and the locks that used one up."""

    def __init__(self, world, start, barred=None):
        self.world, self.barred = world, barred
        self.start = self.enter((None, frozenset(), frozenset()), start)
        self.after = {}
        ahead = [self.start] if self.start else []
        for state in ahead:
            if state not in self.after:
                self.after[state] = set(filter(None, self.moves(state)))
                ahead += self.after[state]
        self.reached = {state[0] for state in self.after}
        sources = defaultdict(list)
        for state, onward in self.after.items():
            for each in onward:
                sources[each].append(state)
        self.hopeful = {state for state in self.after if self.wins(state)}
        for state in (ahead := list(self.hopeful)):
            ahead += (fresh := set(sources[state]) - self.hopeful)
            self.hopeful |= fresh

    def wins(self, state):
        return any(state[0].cell in goal.cells for goal in self.world.maps[state[0].floor].goals)

    def links(self, place):
        return [k for k in self.world.links if k.floor == place.floor and place.cell in k.cells]

    def is_floor(self, place):
        costs = self.world.maps[place.floor].costs
        return (
            0 <= place.y < len(costs) and 0 <= place.x < len(costs[0]) and costs[place.y, place.x]
        )

    def can_stand(self, place):
        return self.is_floor(place) and not any(link.forced for link in self.links(place))

    def moves(self, state):
        floor, x, y = state[0]
        for link in self.links(state[0]):
            yield from (self.enter(state, end) for end in link.landings)
        for bit, (dx, dy) in enumerate(STEPS[: 8 if self.world.diagonal else 4]):
            place = Place(floor, x + dx, y + dy)
            if self.is_floor(place) and not self.world.maps[floor].barred[y, x] & 1 << bit:
                falls = [end for link in self.links(place) if link.forced for end in link.landings]
                yield from (self.enter(state, end) for end in (place, *falls))

    def enter(self, state, place):
        (_, held, opened), ground = state, self.world.maps[place.floor]
        kept = Counter(key.need for key in held if not key.used_up)
        lasting = {key.need for key in held if not key.used_up and kept[key.need] >= key.pieces}
        if not self.can_stand(place) or (
            ground.needs[BOAT][place.y, place.x] and BOAT not in lasting
        ):
            return None
        for lock in (lock for lock in ground.locks if place.cell in lock.cells):
            if lock.need == self.barred:
                return None
            if lock.need not in lasting and lock not in opened:
                spare = sum(k.need == lock.need for k in held if k.used_up)
                if spare <= sum(k.need == lock.need for k in opened):
                    return None
                opened |= {lock}
        return place, held | {key for key in ground.keys if place.cell in key.cells}, opened

    def end_of(self, way):
        state = self.start
        for place in filter(self.can_stand, way[1:]):
            (state,) = (each for each in self.after[state] if each[0] == place)
        return state

    def fatal_moves(self):
        """Play ends at a goal, so only what is reached before one counts."""
        seen = {self.start}
        for state in (ahead := [self.start] if self.start in self.hopeful else []):
            for after in () if self.wins(state) else self.after[state] - seen:
                if after in self.hopeful:
                    seen.add(after)
                    ahead.append(after)
                else:
                    yield state, after


def random_world(dice, one_way):
    """Locks, keys, links and goals have up to three cells, which may lie apart and overlap."""
    count, side, ids = dice.randint(1, 2), 5, iter(range(1, 99))
    cells = [(x, y) for x in range(side) for y in range(side)]
    joints = [(x, y) for x, y in cells if x % 2 + y % 2 == 1]
    rooms = [(x, y) for x, y in cells if x % 2 + y % 2 == 0]

    def cover():
        return tuple(dice.sample(rooms + joints[:2], dice.choice((1, 1, 1, 2, 3))))

    def place():
        return Place(dice.randrange(count), *dice.choice(rooms))

    maps = []
    for floor in range(count):
        costs, barred = np.zeros((2, side, side), np.uint8)
        water = np.zeros((side, side), bool)
        for x, y in rooms + dice.sample(joints, 10):
            costs[y, x], water[y, x] = dice.choice((1, 1, 3)), dice.random() < 0.04
            barred[y, x] = dice.randrange(256) if one_way and dice.random() < 0.08 else 0
        free, locks = dice.sample(joints, len(joints)), []
        for _ in range(dice.randint(2, 6)):
            own = tuple(free.pop() for _ in range(dice.choice((1, 1, 2))))
            locks.append(Lock((next(ids),), own, dice.choice((SMALL, SMALL, SMALL, OTHER))))
        needs = dice.choices((SMALL, SMALL, SMALL, OTHER, BOAT), k=dice.randint(2, 6 - count))
        keys = [Key(next(ids), cover(), n, n != BOAT and dice.random() < 0.85) for n in needs]
        goals = [Goal(next(ids), cover()[:2]) for _ in range(dice.choice((1, 1, 2)) * (not floor))]
        maps.append(WalkMap(costs, {BOAT: water}, barred, tuple(locks), tuple(keys), tuple(goals)))
    links = []
    for one, other in ((place(), place()) for _ in range(count - 1)):
        links += [
            MapLink(next(ids), a.floor, (a.cell,), (b,)) for a, b in [(one, other), (other, one)]
        ]
    for _ in range(dice.randint(0, 2) * one_way):
        ends, forced = (place(), place())[: dice.randint(0, 2)], dice.random() < 0.5
        links.append(MapLink(next(ids), dice.randrange(count), cover()[:2], ends, forced))
    starts = tuple(Spawn(next(ids), place()) for _ in range(dice.choice((1, 1, 2))))
    return World(tuple(maps), tuple(links), starts, diagonal=dice.random() < 0.15)


def random_pieces(dice, one_way):
    """A random world in which some keys are pieces, of which it takes two or three."""
    world, pieces = random_world(dice, one_way), dice.choice((2, 2, 3))

    def piece(key):
        is_piece = key.need != BOAT and dice.random() < 0.8
        return replace(key, used_up=False, pieces=pieces) if is_piece else key

    maps = (replace(each, keys=tuple(map(piece, each.keys))) for each in world.maps)
    return replace(world, maps=tuple(maps))


def random_closets(dice, one_way):
    """A hall with closets on both sides, many of them alike, and perhaps a drop to the far end."""
    costs, ids, locks, keys = np.zeros((7, 9), np.uint8), iter(range(1, 99)), [], []
    costs[3] = costs[:, 4:8:2] = costs[3:, 2] = costs[0, 8] = 1
    designs = dice.choices(("L..", "L.k", "L.k", "LLk", "Lk.", "L.o", "LO.", "..k", ".Lk"), k=2)
    for x, side in ((2, 1), (4, 1), (4, -1), (6, 1), (6, -1)):
        for depth, letter in enumerate(dice.choice(designs), 1):
            cell, need = ((x, 3 + side * depth),), OTHER if letter in "oO" else SMALL
            locks += [Lock((next(ids),), cell, need)] * (letter in "LO")
            keys += [Key(next(ids), cell, need, dice.random() < 0.9)] * (letter in "ko")
    keys += [Key(next(ids), ((x, 3),), SMALL, True) for x in (0, 8)[: dice.randint(1, 2)]]
    end = (dice.choice((2, 4, 6)), 6)
    links = (MapLink(next(ids), 0, (end,), (Place(0, 8, 0),)),) * one_way
    goal = Goal(next(ids), ((8, 0) if one_way else end,))
    dry = np.zeros_like(costs, bool)
    ground = WalkMap(costs, {BOAT: dry}, 0 * costs, tuple(locks), tuple(keys), (goal,))
    return World((ground,), links, (Spawn(next(ids), Place(0, 3, 3)),))


def compare(world):
    """Return what was found."""
    zones = Zones(world)
    review, seen = Review(zones), set()
    oracles = {spawn: Oracle(world, spawn.place) for spawn in world.starts}
    oracles = {spawn: each for spawn, each in oracles.items() if each.start}
    assert zones.starts.keys() == oracles.keys()
    places = [Place(f, x, y) for f in range(len(world.maps)) for x in range(9) for y in range(7)]
    reached = {place for each in oracles.values() for place in each.reached}
    assert {place for place in places if zones.at(place) in review.reached} == reached
    winners = [spawn for spawn, each in oracles.items() if each.start in each.hopeful]
    assert review.hopeless_starts() == sorted(s.id for s in oracles if s not in winners)

    way = routes.route(zones)
    assert bool(way) == bool(winners)
    if way:
        oracle = oracles[winners[0]]
        assert oracle.wins(oracle.end_of(way))
        assert [*play.follow(world, way)][-1].won
        seen.add("won")

    fatal = [move for each in oracles.values() for move in each.fatal_moves()]
    found = review.dead_ends()
    assert bool(found) == bool(fatal)
    for dead_end in found:
        way = routes.walk_through(zones, dead_end.walk())
        oracle = next(each for spawn, each in oracles.items() if spawn.place == way[0])
        assert oracle.end_of(way) not in oracle.hopeful
        seen.add(f"dead end at a {type(dead_end.culprit).__name__}")
        seen |= {"locks alike"} if dead_end.alike else set()
    if not any(zones.one_way_moves(range(len(zones.zones)))):
        wasted = {lock for before, after in fatal for lock in after[2] - before[2]}
        assert {lock for each in found for lock in (each.culprit, *each.alike)} == wasted
    if any(Reach(zones, zone).orders for zone in zones.starts.values()):
        seen.add("all orders at once")

    idle = set()
    for need, (spawn, oracle) in (
        (need, each) for need in (SMALL, OTHER) for each in oracles.items()
    ):
        without = Oracle(world, spawn.place, need).reached if need in zones.locks else set()
        for floor, ground in enumerate(world.maps):
            for lock in (lock for lock in ground.locks if lock.need == need):
                own = set(filter(oracle.can_stand, (Place(floor, *cell) for cell in lock.cells)))
                steps = STEPS[: 8 if world.diagonal else 4]
                near = {Place(floor, x + dx, y + dy) for _, x, y in own for dx, dy in steps}
                beyond = {end for at in own for link in oracle.links(at) for end in link.landings}
                sides = set(filter(oracle.can_stand, near | beyond)) - own
                at_a_pit = any(link.forced for at in near for link in oracle.links(at))
                idle |= {lock} if sides and sides <= without and not at_a_pit else set()
    assert {lock for locks in review.walked_around().values() for lock in locks} == idle
    assert review.complete
    return seen | ({"walked around"} if idle else set())


@pytest.mark.parametrize(
    ("make", "one_way", "count", "expected"),
    [
        (random_world, False, 40, ["all orders at once", "dead end at a Lock", "walked around"]),
        (random_world, True, 70, ["dead end at a MapLink", "dead end at a Move", "walked around"]),
        (random_pieces, False, 30, ["walked around"]),
        (random_pieces, True, 40, ["dead end at a Move"]),
        (random_closets, False, 7, ["all orders at once", "dead end at a Lock"]),
        (random_closets, True, 7, ["locks alike"]),
    ],
)
def test_the_findings_agree_with_an_exhaustive_search(make, one_way, count, expected, monkeypatch):
    if "locks alike" in expected:
        monkeypatch.setattr(orders, "MOST_BITS", 0)
    seen = Counter()
    for seed in range(count):
        seen.update(compare(make(random.Random(seed), one_way)))
    assert all(seen[finding] for finding in ("won", *expected)), seen
