"""Seeded random levels, on which each strategy and deadlock test must agree with the oracle."""

from functools import cache

import pytest

from tests.sokoban import oracle
from tests.sokoban.solver.rooms import directions
from workbench.core.jit.kernels import kernel
from workbench.sokoban.board import Board
from workbench.sokoban.rules import replay
from workbench.sokoban.solver import Status, solve
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.regions import PlayerReach, flood
from workbench.sokoban.solver.board.to_lurd import to_lurd
from workbench.sokoban.solver.deadlocks.detection import Deadlocks, is_lost
from workbench.sokoban.solver.fess.exits import ON_A_FREE_START
from workbench.sokoban.solver.fess.tactics import TACTICS, Tactics, fess_solution
from workbench.sokoban.solver.strategy import Report
from workbench.sokoban.solver.warehouse import read_warehouse

pytestmark = pytest.mark.usefixtures("kernels")


@cache
def levels():
    return [oracle.random_level(seed) for seed in range(120)]


@cache
def optima(unit):
    return [oracle.fewest(rows, unit) for rows in levels()]


def test_the_levels_are_a_fair_mix():
    assert 20 < optima("pushes").count(None) < 60
    assert max(filter(None, optima("pushes"))) > 10


@pytest.mark.parametrize("mode", ["pushes", "moves"])
def test_optimal_modes(mode):
    for rows, optimum in zip(levels(), optima(mode), strict=True):
        result = solve(rows, mode, time_limit=3600)
        assert result.status is (Status.SOLVED if optimum else Status.UNSOLVABLE), rows
        assert (result.pushes if mode == "pushes" else len(result.moves)) == (optimum or 0), rows


def test_fast():
    for rows, optimum in zip(levels(), optima("pushes"), strict=True):
        status = solve(rows, time_limit=3600).status
        assert status is (Status.SOLVED if optimum else Status.UNSOLVABLE), rows


def first_answer(rows, *all_tactics):
    """Run searches by features in turn, with no A* to get there first."""
    memory, ways = Memory(1 << 30), directions(rows)
    searches = [
        # A node limit of 0 pauses them after every node, which gives them the chance to meet.
        fess_solution(
            ways[each.pulls],
            ways[not each.pulls],
            each,
            Report(each.name, node_limit=0),
            memory,
        )
        for each in all_tactics
    ]
    try:
        while True:
            for search in searches:
                next(search)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize(
    "all_tactics", [*zip(TACTICS), TACTICS[:2], [Tactics(exit_rule=ON_A_FREE_START)]]
)
def test_each_search_by_features_is_complete(all_tactics):
    for rows, optimum in zip(levels(), optima("pushes"), strict=True):
        warehouse = read_warehouse(rows)
        if warehouse.boxes == warehouse.goals and all_tactics[-1].pulls:
            continue
        line = first_answer(rows, *all_tactics)
        assert bool(line) == bool(optimum), rows
        if line:
            assert replay(Board(tuple(rows)), "".join(to_lurd(Maze(warehouse), line))).is_solved, (
                rows
            )


@kernel
def seems_lost(deadlocks, position, reach):
    position.player = flood(reach, deadlocks.maze.step, position.blocked, position.player)
    return is_lost(deadlocks, position, reach)


@pytest.mark.parametrize("pulls", [False, True])
def test_the_expensive_tests_spare_every_position_that_can_win_and_catch_most_others(pulls):
    lost = caught = 0
    for rows in levels()[:25]:
        floor, boxes, goals, player = oracle.parts(rows)
        from_start = oracle.reachable(floor, [(player, boxes)], pulls=False)
        from_goals = oracle.solvable_positions(floor, goals)
        positions, winning = (from_goals, from_start) if pulls else (from_start, from_goals)
        winning = set(winning)
        warehouse = read_warehouse(rows)
        number = {cell: square for square, cell in enumerate(warehouse.cells)}
        maze = Maze(warehouse, pulls=pulls)
        deadlocks, reach = Deadlocks(maze), PlayerReach(maze.size)
        for player, boxes in positions[:: 1 + len(positions) // 200]:
            position = MazePosition(maze, [number[box] for box in boxes])
            position.player = number[player]
            verdict = seems_lost(deadlocks, position, reach)
            assert not (verdict and (player, boxes) in winning), (rows, player, boxes)
            lost, caught = lost + ((player, boxes) not in winning), caught + verdict
    assert caught > lost / 2 > 1000


@pytest.mark.parametrize(
    "level",
    [
        "        |  #$    |  $ $   |   $ $  |    $#  |        | ...... |@       ",
        "########|#.**    |#*   $  |#*   @  |        ",
    ],
    ids=["closed diagonal", "goal shut in"],
)
def test_a_deadlock_with_every_box_on_a_live_square_is_seen(level):
    maze = Maze(read_warehouse(level.split("|")))
    position = MazePosition(maze)
    assert not maze.dead[position.boxes].any()
    assert seems_lost(Deadlocks(maze), position, PlayerReach(maze.size))
