"""The search in plain Python, which must agree with the oracle and with the compiled searches."""

import subprocess
import sys

import pytest

from tests.sokoban import oracle
from tests.sokoban.solver.rooms import WAREHOUSE
from workbench.sokoban.solver import Status, solve_small


@pytest.mark.parametrize("mode", ["fast", "pushes", "moves"])
def test_it_agrees_with_the_oracle(mode):
    for rows in map(oracle.random_level, range(60)):
        optimum = oracle.fewest(rows, "moves" if mode == "moves" else "pushes")
        result = solve_small(rows, mode, time_limit=3600)
        assert result.status is (Status.SOLVED if optimum else Status.UNSOLVABLE), rows
        if optimum and mode != "fast":
            assert (result.pushes if mode == "pushes" else len(result.moves)) == optimum, rows


@pytest.mark.parametrize("limit", [{"node_limit": 9}, {"time_limit": 0}, {"memory_limit": 9000}])
def test_it_gives_up_at_each_limit(limit):
    assert solve_small(WAREHOUSE, **{"time_limit": 3600, **limit}).status is Status.GAVE_UP


def test_it_names_the_boxes_that_are_stuck():
    assert solve_small(["########", "# $$ ..#", "#  @   #", "########"]).stuck == ((2, 1), (3, 1))
    assert solve_small(["######", "#$  .#", "# @  #", "######"]).stuck == ((1, 1),)


def test_a_level_that_starts_solved_needs_a_push():
    assert solve_small(["#######", "#     #", "#@*   #", "#######"], "pushes").pushes == 2
    assert solve_small(["@* "]).status is Status.UNSOLVABLE


def test_it_imports_no_numba():
    script = (
        "import sys; from workbench.sokoban.solver import solve_small\n"
        "print(solve_small(['@$ .']).moves, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"RR", b"False"]
