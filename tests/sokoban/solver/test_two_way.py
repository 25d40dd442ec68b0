"""The search for crowded floors and its table, against exhaustive searches."""

import random
from functools import cache
from itertools import combinations

import pytest

from tests.sokoban import oracle
from tests.sokoban.solver.rooms import finish
from workbench.core.jit.kernels import kernel
from workbench.sokoban.board import Board
from workbench.sokoban.rules import replay
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.to_lurd import to_lurd
from workbench.sokoban.solver.deadlocks.quartets import Quartets, is_in_table, live_squares
from workbench.sokoban.solver.strategy import Report
from workbench.sokoban.solver.two_way import suits_two_way, two_way_solution
from workbench.sokoban.solver.warehouse import read_warehouse


@cache
def crowded_level(seed):
    """Five or six boxes in a room of 5 by 4: solvable, or one box away from a solvable one."""
    chance = random.Random(seed)
    floor = chance.sample([(x, y) for x in range(1, 6) for y in range(1, 5)], 19)
    goals = frozenset(chance.sample(floor, chance.randint(5, 6)))
    positions = oracle.solvable_positions(frozenset(floor), goals)
    if len({boxes for _, boxes in positions}) < 40:
        return crowded_level(chance.random())
    player, boxes = positions[-1]
    free = sorted({box for _, each in positions for box in each} - boxes - {player})
    if free and chance.random() < 0.5:
        boxes ^= {chance.choice(sorted(boxes)), chance.choice(free)}

    def mark(cell):
        marks = "@+" if cell == player else "$*" if cell in boxes else " ."
        return marks[cell in goals] if cell in floor else "#"

    return ["".join(mark((x, y)) for x in range(7)) for y in range(6)]


def suited_levels(count):
    for rows in map(crowded_level, range(count)):
        warehouse = read_warehouse(rows)
        is_whole = not (warehouse.boxes_out_of_reach or warehouse.goals_out_of_reach)
        if is_whole and suits_two_way(warehouse, Maze(warehouse)):
            yield rows, warehouse


def test_it_solves_just_the_levels_that_have_a_solution():
    verdicts = []
    for rows, warehouse in suited_levels(24):
        line = finish(two_way_solution(warehouse, Memory(1 << 30), Report(None)))
        assert bool(line) == bool(oracle.fewest(rows, "pushes")), rows
        if line:
            assert replay(Board(tuple(rows)), "".join(to_lurd(Maze(warehouse), line))).is_solved, (
                rows
            )
        verdicts.append(bool(line))
    assert min(verdicts.count(True), verdicts.count(False)) >= 4


@kernel
def looks_up(table, others, stance):
    return is_in_table(table, others.boxes, stance)


@pytest.mark.parametrize("pulls", [False, True])
def test_the_table_spares_every_position_of_a_solution_and_only_quartets_that_can_win(pulls):
    spared = refused = 0
    for rows, warehouse in suited_levels(2):
        floor, starts, goals, start = oracle.parts(rows)
        ends = [
            (player, frozenset(four))
            for four in combinations(starts if pulls else goals, 4)
            for player in ([start] if pulls else floor - set(four))
        ]
        winning = set(oracle.reachable(floor, ends, pulls=not pulls))
        from_start = oracle.reachable(floor, [(start, starts)], pulls=False)
        from_goals = oracle.solvable_positions(floor, goals)
        on_a_solution = set(from_start) & set(from_goals)
        boards, memory = (Maze(warehouse), Maze(warehouse, pulls=True)), Memory(1 << 30)
        live = live_squares(*boards)
        table = Quartets(boards[not pulls], live, memory)
        list(table.fill(memory, Report(None)))
        number = {cell: square for square, cell in enumerate(warehouse.cells)}
        for player, boxes in from_goals if pulls else from_start:
            for side, (dx, dy) in enumerate(oracle.STEPS):
                box = player[0] - dx, player[1] - dy
                if box not in boxes or any(number.get(each) not in live for each in boxes):
                    continue
                others = MazePosition(boards[0], [number[each] for each in boxes - {box}])
                if looks_up(table, others, 4 * number[box] + side):
                    spared += 1
                    for three in combinations(boxes - {box}, 3):
                        assert (player, frozenset({box, *three})) in winning, (rows, player, boxes)
                else:
                    refused += 1
                    assert (player, boxes) not in on_a_solution, (rows, player, boxes)
    assert min(spared, refused) > 100
