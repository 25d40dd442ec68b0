"""Exhaustive searches in plain Python, which prune nothing, and random levels to try them on."""

import heapq
import random
from functools import cache, lru_cache

from workbench.sokoban import Board

STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))


def parts(rows):
    """The floor, the boxes, the goals and the player."""

    def cells(marks):
        return frozenset(
            (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks
        )

    (player,) = cells("@+")
    return cells(" .$*@+"), cells("$*"), cells(".*+"), player


@lru_cache(1024)
def ways_from(floor, cell):
    """Each step onto the floor as `(letter, ahead, beyond, behind)`."""
    x, y = cell
    return [
        (letter, (x + dx, y + dy), (x + 2 * dx, y + 2 * dy), (x - dx, y - dy))
        for letter, (dx, dy) in zip("lurd", STEPS, strict=True)
        if (x + dx, y + dy) in floor
    ]


def moves_from(floor, player, boxes, pulls=False):
    """Each legal move as `(letter, player, boxes)`, with a capital if it moves a box."""
    for letter, ahead, beyond, behind in ways_from(floor, player):
        if ahead not in boxes:
            yield letter, ahead, boxes
            if pulls and behind in boxes:
                yield letter.upper(), ahead, boxes ^ {behind, player}
        elif not pulls and beyond in floor and beyond not in boxes:
            yield letter.upper(), ahead, boxes ^ {ahead, beyond}


@cache
def best_solution(board, metric="pushes", boxes=None):
    """The least by `metric` and then by the other count, or None. `boxes` may be only some."""
    floor, all_boxes, goals, player = parts(board.rows)
    waiting, seen = [(0, 0, "", 0, player, frozenset(boxes or all_boxes))], set()
    while waiting:
        _, _, moves, pushes, player, boxes = heapq.heappop(waiting)
        if pushes and boxes <= goals:
            return moves
        if (player, boxes, pushes > 0) in seen:
            continue
        seen.add((player, boxes, pushes > 0))
        length = len(moves) + 1
        for letter, cell, moved in moves_from(floor, player, boxes):
            if (cell, moved, True) not in seen:
                pushed = pushes + letter.isupper()
                first, second = (pushed, length) if metric == "pushes" else (length, pushed)
                heapq.heappush(waiting, (first, second, moves + letter, pushed, cell, moved))
    return None


def fewest(rows, unit):
    """The fewest "pushes" or "moves" that solve a level with at least one push, or None."""
    moves = best_solution(Board(tuple(rows)), unit)
    return moves and (len(moves) if unit == "moves" else sum(map(str.isupper, moves)))


def reachable(floor, starts, pulls):
    """Every `(player, boxes)` that pushing, or pulling, leads to from `starts`, nearest first."""
    found = list(starts)
    seen = set(found)
    for state in found:
        for _, player, boxes in moves_from(floor, *state, pulls):
            if (player, boxes) not in seen:
                seen.add((player, boxes))
                found.append((player, boxes))
    return found


def solvable_positions(floor, goals):
    return reachable(floor, [(cell, goals) for cell in sorted(floor - goals)], pulls=True)


def random_level(seed):
    """A small level with rooms and tunnels: solvable, or one box away from a solvable one."""
    chance = random.Random(seed)
    floor, (x, y) = set(), (3, 3)
    size = chance.randint(14, 23)
    while len(floor) < size:
        dx, dy = chance.choice(STEPS)
        for _ in range(chance.randint(1, 3)):
            x, y = min(max(x + dx, 1), 7), min(max(y + dy, 1), 5)
            floor.add((x, y))
    floor = frozenset(floor)
    goals = frozenset(chance.sample(sorted(floor), chance.choice((1, 2, 2, 3, 3, 3, 4))))
    positions = solvable_positions(floor, goals)
    if len({boxes for _, boxes in positions}) < 25:
        return random_level(chance.random())
    player, boxes = chance.choice(positions[-len(positions) // 20 :])
    if chance.random() < 0.5:
        visited = {box for _, each in positions for box in each}
        if free := sorted(visited - boxes - {player}):
            boxes ^= {chance.choice(sorted(boxes)), chance.choice(free)}

    def mark(cell):
        marks = "@+" if cell == player else "$*" if cell in boxes else " ."
        return marks[cell in goals] if cell in floor else "#"

    return ["".join(mark((x, y)) for x in range(9)) for y in range(7)]


def random_board(seed, boxes=2, width=5, height=4):
    """Boxes start away from the outer wall, so that many of these are solvable."""
    chance = random.Random(seed)
    cells = [(x, y) for y in range(height) for x in range(width)]
    inner = [(x, y) for x, y in cells if 0 < x < width - 1 and 0 < y < height - 1]
    marks = dict.fromkeys(chance.sample(inner, boxes), "$")
    rest = chance.sample([cell for cell in cells if cell not in marks], boxes + 3)
    marks |= dict(zip(rest, "@##" + "." * boxes, strict=True))
    rows = ["".join(marks.get((x, y), " ") for x in range(width)) for y in range(height)]
    return Board.parse(["#" * (width + 2), *(f"#{row}#" for row in rows), "#" * (width + 2)])
