"""Plans to lay out, and an oracle that reads a plan back from the tiles by flood fill alone."""

import random
from collections import Counter
from itertools import combinations

from workbench.dungeon import Plan, PlannedRoom, PlannedWay

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def flat_graph(rooms, loops, dice, hub=0.0):
    """A random tree, with further edges that are each drawn inside one of its faces."""
    around = {0: []}
    for new in range(1, rooms):
        roll = dice.random()
        old = 0 if roll < hub else new - 1 if roll < hub + 0.35 else dice.randrange(new)
        around[old].insert(dice.randint(0, len(around[old])), new)
        around[new] = [old]
    for _ in range(50 * loops):
        node = dice.randrange(rooms)
        face = [(node, dice.choice(around[node]))]
        while len(face) == 1 or face[-1] != face[0]:
            before, node = face[-1]
            face.append((node, around[node][around[node].index(before) - 1]))
        (before, one), (behind, other) = dice.choice(face), dice.choice(face)
        is_full = sum(map(len, around.values())) == 2 * (rooms - 1 + loops)
        if not is_full and one != other and other not in around[one]:
            around[one].insert(around[one].index(before), other)
            around[other].insert(around[other].index(behind), one)
    return sorted({(min(a, b), max(a, b)) for a in around for b in around[a]}, key=max)


def grid(width, height):
    cells = [(x, y) for y in range(height) for x in range(width)]
    near = combinations(enumerate(cells), 2)
    return [(a, b) for (a, p), (b, q) in near if abs(p[0] - q[0]) + abs(p[1] - q[1]) == 1]


HARD_GRAPHS = {
    "a hub of 14": [(0, k) for k in range(1, 15)],
    "four that all meet": list(combinations(range(4), 2)),
    "nested loops": [(a, b) for a in (0, 1) for b in range(2, 7)],
    "a wheel": [(0, k) for k in range(1, 9)] + [(k, k % 8 + 1) for k in range(1, 9)],
    "a ring": [(k, (k + 1) % 20) for k in range(20)],
    "a long ring": [(k, (k + 1) % 33) for k in range(33)],
    "a cube": [(a, a ^ b) for a in range(8) for b in (1, 2, 4) if a < a ^ b],
    "an octahedron": [(a, b) for a, b in combinations(range(6), 2) if b - a != 3],
    "a grid": grid(4, 4),
    "two ways between two": [(0, 1), (0, 1), (1, 2)],
}


def plan_from(edges):
    rooms = (PlannedRoom(f"R{k}") for k in range(1 + max(map(max, edges))))
    return Plan(tuple(rooms), tuple(PlannedWay((f"R{a}", f"R{b}")) for a, b in edges))


def random_plan(seed, rooms, loops, floors=1):
    """A plan that can be finished, with ways of every sort. Each key lies in an earlier room."""
    dice = random.Random(seed)
    edges = flat_graph(rooms, loops, dice, dice.choice([0, 0, 0.25]))
    keys, ways, entered = {k: [] for k in range(rooms)}, [], set()
    for number, (one, other) in enumerate(edges, 1):
        if lock := number * (dice.random() < 0.15):
            keys[dice.randrange(other)].append(lock)
        is_one_way = other in entered and dice.random() < 0.4
        entered.add(other)
        ends = (f"R{other}", f"R{one}") if is_one_way else (f"R{one}", f"R{other}")
        ways.append(PlannedWay(ends, lock, secret=dice.random() < 0.15, one_way=is_one_way))
    roles = ["start", *(dice.choice(["", "", "", "", "hub", "treasure"]) for _ in keys)]
    roles[rooms - 1] = "goal"
    made = (
        PlannedRoom(f"R{k}", roles[k], dice.randint(1, floors) if k else 1, keys=tuple(keys[k]))
        for k in keys
    )
    return Plan(tuple(made), tuple(ways))


def _way(one, other, lock, secret, one_way):
    return ((one, other) if one_way else tuple(sorted((one, other)))), lock, secret, one_way


def _rooms_reached(start, free, owner):
    """Name the rooms that the `free` cells lead to from `start`."""
    reached, names = [start], set()
    for x, y in reached:
        near = [(x + dx, y + dy) for dx, dy in STEPS.values()]
        reached += [cell for cell in near if cell in free and cell not in reached]
        names.update(owner[cell] for cell in near if cell in owner)
    return sorted(names)


def ways_in_tiles(dungeon):
    """Count the ways between rooms. Each stretch of floor outside them must be just one."""
    found, links, at_door = Counter(), [], {}
    for index, floor in enumerate(dungeon.floors):
        rows = floor.tiles.tolist()
        hollow = {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile}
        owner = {cell: room.name for room in floor.rooms for cell in hollow if room.holds(cell)}
        for (x, y), name in owner.items():
            touching = {owner.get((x + dx, y + dy), name) for dx in (-1, 0, 1) for dy in (0, 1)}
            assert touching == {name}
        things = {thing.cell: thing for thing in floor.things}
        outside = hollow - owner.keys()
        while outside:
            for x, y in (stretch := [outside.pop()]):
                near = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & outside
                outside -= near
                stretch += near
            names = _rooms_reached(stretch[0], set(stretch), owner)
            held = [things[cell] for cell in stretch if cell in things]
            lock = max((each.lock for each in held), default=0)
            secret = any(each.secret or each.type == "secret_door" for each in held)
            at_door |= {(index, cell): (names[0], lock, secret) for cell in stretch}
            if len(names) != 1:
                one, other = names
                free = set(stretch) - {each.cell for each in held if each.type.endswith("door")}
                door = next((each for each in held if each.one_way), None)
                if lock or secret or door:
                    assert all(len(_rooms_reached(cell, free, owner)) < 2 for cell in free)
                if door:
                    (x, y), (dx, dy) = door.cell, STEPS[door.one_way]
                    behind = (x - dx, y - dy)
                    past = set(stretch) - {each.cell for each in held if each.one_way}
                    came = owner.get(behind) or _rooms_reached(behind, past, owner)[0]
                    one, other = (other, one) if came == other else (one, other)
                found[_way(one, other, lock, secret, bool(door))] += 1
        at_door |= {(index, cell): (name, 0, False) for cell, name in owner.items()}
        links += (thing for thing in floor.things if thing.leads_to)
    for link in links:
        end = dungeon.parts[link.leads_to]
        if not end.leads_to or link.id < end.id:
            here, there = (at_door[dungeon.floor_of(each.id), each.cell] for each in (link, end))
            secret = here[2] or there[2] or link.secret or end.secret
            found[_way(here[0], there[0], here[1] or there[1], secret, not end.leads_to)] += 1
    return found


def assert_honoured(dungeon, plan):
    rooms = {room.name: (k, room) for k, f in enumerate(dungeon.floors, 1) for room in f.rooms}
    assert sum(len(floor.rooms) for floor in dungeon.floors) == len(plan.rooms)
    for meant in plan.rooms:
        number, room = rooms[meant.name]
        things = [each for each in dungeon.floors[number - 1].things if room.holds(each.cell)]
        assert number == meant.floor
        assert sorted(each.lock for each in things if each.type == "key") == sorted(meant.keys)
        assert meant.role != "start" or dungeon.starts == tuple(t for t in things if t.start)
        assert meant.role != "goal" or dungeon.goals == tuple(t for t in things if t.goal)
    meant = (_way(*way.between, way.lock, way.secret, way.one_way) for way in plan.ways)
    assert ways_in_tiles(dungeon) == Counter(meant)
