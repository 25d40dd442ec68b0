"""The findings on small random games, against a search of every state that shares no code."""

import random
from collections import Counter, defaultdict
from itertools import pairwise, product

import pytest

import workbench
from tests.game.games import BY_CELL, SIDE, WALLS, door, load, start, thing, write_map, write_world
from workbench import game as games

WIDTH, HEIGHT = 4, 3
CELLS = list(product(range(WIDTH), range(HEIGHT)))
RULES = """enter = "on"
[[one_way]]
at = { tile = { ledge = "{way}" } }
towards = "{way}"
[[lock]]
at = { class = "lock", name = "{k}" }
needs = "{k}"
[[key]]
at = { class = "key", name = "{k}" }
gives = "{k}"
"""


class Sample:
    def __init__(self, seed, has_keys):
        rolls = random.Random(seed)
        self.names = "abc"[: rolls.randint(2, 3)]
        self.diagonal, self.joined, self.used_up = (rolls.random() < 0.4 for _ in range(3))
        places = [(name, cell) for name in self.names for cell in CELLS]
        self.signs = dict(zip(places, rolls.choices(".#v", (11, 4, 1), k=len(places)), strict=True))
        self.start, *free = rolls.sample(places, len(places))
        self.doors = {
            free.pop(): (rolls.choice(self.names * 6 + "z"), rolls.choice([*CELLS, (WIDTH, 0)]))
            for _ in range(rolls.randint(3, 7))
        }
        self.chest = free.pop()
        self.locks = {free.pop(): rolls.choice("pq") for _ in range(3 * has_keys)}
        self.keys = {free.pop(): rolls.choice("pq") for _ in range(3 * has_keys)}
        self.goal = free.pop() if has_keys else None
        self.signs |= dict.fromkeys(
            filter(None, (self.start, self.goal, *self.locks, *self.keys)), "."
        )

    def written(self, folder):
        features = [
            *((at, "lock", name) for at, name in self.locks.items()),
            *((at, "key", name) for at, name in self.keys.items()),
            *([(self.goal, "goal", "")] if self.goal else []),
            (self.chest, "chest", ""),
        ]
        for name in self.names:
            rows = ("".join(self.signs[name, (x, y)] for x in range(WIDTH)) for y in range(HEIGHT))
            objects = [thing(*at[1], *what) for at, *what in features if at[0] == name]
            objects += [
                door(*at[1], f"{to},{x},{y}")
                for at, (to, (x, y)) in self.doors.items()
                if at[0] == name
            ]
            write_map(folder, name, " ".join(rows), *objects)
        write_world(folder, a=(0, 0), b=(WIDTH * SIDE, 0))
        rules = WALLS + start(self.start[0], "{},{}".format(*self.start[1]))
        rules += f'diagonal = {str(self.diagonal).lower()}\nthings = [{{ class = "chest" }}]\n'
        rules += 'edges = "walk"\n' * self.joined + 'goals = [{ class = "goal" }]\n' * bool(
            self.goal
        )
        return load(folder, f"{rules}{BY_CELL}{RULES}used_up = {str(self.used_up).lower()}")

    def is_open(self, place):
        return self.signs.get(place, "#") != "#"

    def fault(self, at):
        to = self.doors[at]
        if to[0] not in self.names:
            return "missing-map"
        return None if self.is_open(to) else "blocked" if to in self.signs else "outside"

    def moves(self, place):
        name, (x, y) = place
        ends = [self.doors[place]] if place in self.doors else []
        for dx, dy in product((-1, 0, 1), repeat=2):
            end = name, (x + dx, y + dy)
            is_uphill = dy < 0 and "v" in (self.signs[place], self.signs.get(end))
            if (dx or dy) and (self.diagonal or not (dx and dy)) and not is_uphill:
                ends.append(end)
        if self.joined and (name, x) in (("a", WIDTH - 1), ("b", 0)):
            ends.append(("b", (0, y)) if name == "a" else ("a", (WIDTH - 1, y)))
        return list(filter(self.is_open, ends))

    def after(self, state, place):
        """The state on entering a place, or None if it is locked."""
        _, taken, opened = state
        if place in self.locks and place not in opened:
            held = Counter(self.keys[each] for each in taken)
            held.subtract(self.locks[each] for each in opened if self.used_up)
            if held[self.locks[place]] < 1:
                return None
            opened |= {place}
        return place, taken | ({place} & self.keys.keys()), opened

    def onward(self, state):
        return list(filter(None, (self.after(state, place) for place in self.moves(state[0]))))


def closure(first, onward):
    found, waiting = {first}, [first]
    while waiting:
        fresh = set(onward(waiting.pop())) - found
        found |= fresh
        waiting += fresh
    return found


def places_of(problems, *codes):
    return {(each.map, each.cells[0]) for each in problems if each.code in codes}


def assert_is_a_walk(sample, walk):
    assert walk[0] == sample.start
    assert all(after in sample.moves(before) for before, after in pairwise(walk))


@pytest.mark.parametrize("seeds", [range(k, 150, 2) for k in range(2)], ids=str)
def test_links_reach_and_ways_back(tmp_path, seeds):
    seen = Counter()
    for seed in seeds:
        sample = Sample(seed, has_keys=False)
        game = sample.written(tmp_path / str(seed))
        problems, reached = workbench.check(game), closure(sample.start, sample.moves)
        seen.update(each.code for each in problems)
        faults = {at: sample.fault(at) for at in sample.doors}
        assert {(e.from_map, e.cells[0]): e.fault for e in games.links(game) if e.door} == faults
        errors = {(e.map, e.cells[0]): e.code for e in problems if e.severity == "error"}
        assert errors == {at: f"link-{e}" for at, e in faults.items() if e and at in reached}

        def linked(name, sample=sample):
            by_edge = ["a", "b"] if sample.joined and name in "ab" else []
            return [*by_edge, *(to[0] for at, to in sample.doors.items() if at[0] == name)]

        maps, chained = {name for name, _ in reached}, closure(sample.start[0], linked)
        codes = {e.map: e.code for e in problems if e.code.startswith("map-")}
        lost = (name for name in sample.names if name not in maps)
        assert codes == {e: "map-cut-off" if e in chained else "map-unreachable" for e in lost}

        def row(at, sample=sample):
            return [
                e
                for e, to in sample.doors.items()
                if steps(at, e) == 1 and to[0] == sample.doors[at][0]
            ]

        assert places_of(problems, "door-unreachable") == {
            at
            for at, fault in faults.items()
            if at[0] in maps and not (fault or closure(at, row) & reached)
        }
        is_lost = sample.chest[0] in maps and all(steps(sample.chest, e) > 1 for e in reached)
        assert places_of(problems, "thing-unreachable") == ({sample.chest} if is_lost else set())

        ways_out = {sample.start, *(at for at, fault in faults.items() if fault)}
        trapped = {at for at in reached if not closure(at, sample.moves) & ways_out}
        ends = [each.walk()[-1] for each in problems if each.code == "no-way-back"]
        assert bool(ends) == bool(trapped), seed
        assert set(ends) <= trapped
        for walk in filter(None, (each.walk() for each in problems)):
            assert_is_a_walk(sample, walk)
        for end in filter(sample.is_open, sample.doors):
            way = games.route(game, sample.start, end)
            assert way[-1:] == [end] * (end in reached)
            assert_is_a_walk(sample, way or [sample.start])
    assert seen.keys() >= {"no-way-back", "map-cut-off", "door-unreachable", "link-outside"}


def steps(one, other):
    return sum(abs(a - b) for a, b in zip(one[1], other[1], strict=True)) + 9 * (one[0] != other[0])


@pytest.mark.parametrize("seeds", [range(k, 160, 2) for k in range(2)], ids=str)
def test_locks_keys_and_dead_ends(tmp_path, seeds):
    seen = Counter()
    for seed in seeds:
        sample = Sample(seed, has_keys=True)
        problems = workbench.check(sample.written(tmp_path / str(seed)))
        seen.update(each.code for each in problems)
        first = sample.start, frozenset(), frozenset()
        reached = {state[0] for state in closure(first, sample.onward)}
        shut = {at for here in reached for at in sample.moves(here)} - reached
        assert (
            places_of(problems, "key-behind-lock", "lock-never-opens", "lock-without-key") == shut
        )
        assert bool(places_of(problems, "goal-unreachable")) == (sample.goal not in reached)

        def until_won(state, sample=sample):
            return [] if state[0] == sample.goal else sample.onward(state)

        states, before = closure(first, until_won), defaultdict(list)
        for state in states:
            for after in until_won(state):
                before[after].append(state)
        before["won"] = [state for state in states if state[0] == sample.goal]
        winning = closure("won", before.__getitem__)
        dead_ends = [each for each in problems if each.code == "dead-end"]
        assert bool(dead_ends) == (first in winning and not states <= winning), seed
        for each in dead_ends:
            assert_is_a_walk(sample, walk := each.walk())
            state = first
            for place in walk[1:]:
                state = sample.after(state, place)
            assert state in states - winning, seed
    assert seen.keys() >= {"dead-end", "key-behind-lock", "goal-unreachable", "lock-without-key"}
