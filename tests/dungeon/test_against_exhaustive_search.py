"""The checks against a search of every (place, inventory), which shares no code with them."""

import random
from collections import Counter, defaultdict

from tests.dungeon.drawing import drawn
from workbench.dungeon import route, walk_to_dead_end
from workbench.dungeon.analysis.walk_model import world_of
from workbench.dungeon.kind import KIND
from workbench.walk.play import follow

OPENERS = {"A": "a1", "B": "b", "G": "g", "=": "!"}
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Oracle:
    """A state is a place, the places of what was picked up, and the doors that used up a key."""

    def __init__(self, pictures, barred=""):
        self.letters = {
            (floor, x, y): letter
            for floor, picture in enumerate(pictures)
            for y, row in enumerate(picture.split(), 1)
            for x, letter in enumerate(row, 1)
            if letter != "#"
        }
        self.barred = barred
        self.start = (*self.find("<"), frozenset(), frozenset())
        self.sources = defaultdict(list)
        self.states = {self.start}
        for state in (ahead := [self.start]):
            for after in filter(None, self.moves(state)):
                self.sources[after].append(state)
                if after not in self.states:
                    self.states.add(after)
                    ahead.append(after)
        self.reached = {state[0] for state in self.states}
        self.hopeful = {state for state in self.states if self.letters[state[0]] == "$"}
        for state in (ahead := list(self.hopeful)):
            fresh = set(self.sources[state]) - self.hopeful
            self.hopeful |= fresh
            ahead += fresh

    def find(self, letters):
        return [place for place, letter in self.letters.items() if letter in letters]

    def moves(self, state):
        (floor, x, y), ladders = state[0], self.find("H")
        for dx, dy in STEPS:
            yield self.enter(state, (floor, x + dx, y + dy))
        if state[0] in ladders:
            yield self.enter(state, ladders[ladders.index(state[0]) ^ 1])

    def enter(self, state, place):
        _, held, opened = state
        while self.letters.get(place) == "v":
            place = (place[0] + 1, *place[1:])
        letter, pockets = self.letters.get(place), [self.letters[each] for each in held]
        if letter is None or letter == self.barred:
            return None
        if letter in OPENERS and OPENERS[letter][0] not in pockets and place not in opened:
            if letter != "A" or pockets.count("1") <= len(opened):
                return None
            opened |= {place}
        return place, held | {place} if letter in "ab1g!" else held, opened

    def after(self, way):
        state = self.start
        for place in way[1:]:
            if self.letters[place] != "v":
                (state,) = {each for each in self.moves(state) if each and each[0] == place}
        return state

    def has_a_dead_end(self):
        """Play ends at the goal, so only what is reached before it counts."""
        seen = {self.start}
        for state in (ahead := [self.start]):
            if self.letters[state[0]] != "$":
                fresh = set(filter(None, self.moves(state))) - seen
                seen |= fresh
                ahead += fresh
        return self.start in self.hopeful and not seen <= self.hopeful


def random_pictures(dice):
    """Doors stand apart, since two that touch are one double door."""
    count, side = dice.randint(1, 3), 5
    cells = [(floor, x, y) for floor in range(count) for x in range(side) for y in range(side)]
    odd = [(floor, x, y) for floor, x, y in cells if x % 2 + y % 2 == 1]
    even = [(floor, x, y) for floor, x, y in cells if x % 2 + y % 2 == 0]
    letters = dict.fromkeys(even, ".") | {cell: dice.choice("....#") for cell in odd}
    doors = dice.choices("AAABG=", k=dice.randint(1, 3 + 2 * count))
    letters |= zip(dice.sample(odd, len(doors)), doors, strict=True)
    extras = dice.sample("a111bbgg!vvv", dice.randint(2, 6))
    things = [*"<$", *extras, *"HH" * dice.randrange(count)]
    letters |= zip(dice.sample(even, min(len(things), len(even))), things, strict=False)
    rows = [
        ["".join(letters.get((f, x, y), "#") for x in range(side)) for y in range(side)]
        for f in range(count)
    ]
    return [" ".join(each) for each in rows]


def compare(pictures):
    """Gives the codes of the problems."""
    dungeon, oracle = drawn(*pictures), Oracle(pictures)
    found = KIND.problems(dungeon)
    codes = {problem.code for problem in found}
    can_win = oracle.start in oracle.hopeful
    assert ("chest-unreachable" not in codes) == can_win == bool(route(dungeon))
    assert ("dead-end" in codes) == oracle.has_a_dead_end()
    missed = {oracle.letters[place] for place in oracle.letters.keys() - oracle.reached} - {*"=v"}
    about_reach = {"unreachable", "no-key", "never-passed", "item-unreachable"}
    about_reach |= {"key-behind-lock", "key-unreachable"}
    assert bool(codes & about_reach) or not missed
    for problem in found:
        pointed = {(problem.level or 0, *cell) for cell in problem.cells}
        if problem.code in ("unreachable", "never-passed", "item-unreachable"):
            assert pointed.isdisjoint(oracle.reached)
        if problem.code == "dead-end":
            assert oracle.after(walk_to_dead_end(dungeon, problem)) not in oracle.hopeful
    if can_win:
        assert oracle.letters[oracle.after(route(dungeon))[0]] == "$"
        assert [*follow(world_of(dungeon), route(dungeon))][-1].won

    idle = {
        dungeon.place_of(dungeon.parts[key])
        for p in found
        if p.code == "lock-bypassed"
        for key in p.ids
    }
    for letter in "ABG":
        without = Oracle(pictures, barred=letter).reached if oracle.find(letter) else ()
        for floor, x, y in oracle.find(letter):
            beside = [(floor, x + dx, y + dy) for dx, dy in STEPS]
            sides = [place for place in beside if oracle.letters.get(place, "v") != "v"]
            at_a_pit = any(oracle.letters.get(place) == "v" for place in beside)
            assert ((floor, x, y) in idle) == (
                bool(sides) and not at_a_pit and all(each in without for each in sides)
            )
    return codes


def test_the_checks_agree_with_an_exhaustive_search():
    seen = Counter()
    for seed in range(250):
        seen.update(compare(random_pictures(random.Random(seed))))
    for code in ("dead-end", "chest-unreachable", "lock-bypassed", "key-behind-lock"):
        assert 5 < seen[code] < 245, seen
