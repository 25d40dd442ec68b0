"""What `solve` says, on levels whose right answer is known."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pytest

from tests.sokoban.solver.rooms import WAREHOUSE, open_hall
from workbench.sokoban.solver import Status, portfolio, solve, solving

pytestmark = pytest.mark.usefixtures("kernels")

MODES = ("fast", "pushes", "moves")
NO_HURRY = 3600


def answer(text, mode="pushes", **limits):
    rows = text.split("|") if isinstance(text, str) else text
    return solve(rows, mode, **{"time_limit": NO_HURRY, **limits})


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("limit", [{"node_limit": 1}, {"time_limit": 0}, {"memory_limit": 1}])
def test_a_tiny_budget_gives_up_and_never_says_unsolvable(mode, limit):
    level = "######|#    #|#@$$ #|#  ..#|######"
    result = answer(level, mode, **limit)
    assert (result.status, result.moves, result.optimal) == (Status.GAVE_UP, "", None)
    assert answer(level).pushes == 4


def test_the_answer_says_which_optimum_it_is():
    level = "#######|#    .#|#   $ #|#  @###|#######"
    results = {mode: answer(level, mode) for mode in MODES}
    assert [results[mode].optimal for mode in MODES] == [None, "pushes", "moves"]
    assert (len(results["moves"].moves), results["moves"].pushes) == (15, 6)
    assert (len(results["pushes"].moves), results["pushes"].pushes) == (17, 4)


@pytest.mark.parametrize("mode", MODES)
def test_a_cornered_box_is_named(mode):
    result = answer("######|#$  .#|# @  #|######", mode)
    assert (result.status, result.stuck) == (Status.UNSOLVABLE, ((1, 1),))


def test_boxes_that_hold_each_other_are_named():
    assert answer("########|# $$ ..#|#  @   #|########").stuck == ((2, 1), (3, 1))


@pytest.mark.parametrize(
    ("level", "reason"),
    [
        ("######|#@$$.#|######", "2 boxes, 1 goal"),
        ("#####|# $.#|#####", "There is no player"),
        ("######|#@$.@#|######", "There is more than one player"),
        ("###|#@#|###", "There are no boxes"),
        ([], "There is no player"),
    ],
)
def test_an_unplayable_level_is_invalid(level, reason):
    result = answer(level)
    assert (result.status, str(result.reason)) == (Status.INVALID, reason)


def test_an_unknown_mode_is_refused():
    with pytest.raises(ValueError, match="fast, pushes, moves"):
        answer("#####|#@$.#|#####", "quick")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("level", "moves"),
    [
        ("@$.", "R"),
        ("#####|#@$.#*|#####*", "R"),
        ("#######|#@    #|# $ . #|#     #|#######", "dRR"),
    ],
    ids=["open", "decorated", "plain"],
)
def test_small_levels(level, moves, mode):
    assert answer(level, mode).moves == moves


@pytest.mark.parametrize("mode", MODES)
def test_a_level_that_starts_solved_needs_a_push(mode):
    assert answer("#######|#     #|#@*   #|#######", mode).pushes >= 2
    assert answer("#####|#@* #|#####", mode).status is Status.UNSOLVABLE
    assert answer("####|#@#*|####", mode).status is Status.UNSOLVABLE


def test_what_is_walled_off_makes_a_level_unsolvable():
    assert answer("#######|#@ .#$#|#######").stuck == ((5, 1),)
    assert answer("########|#@$$.#.#|########").status is Status.UNSOLVABLE


@pytest.mark.parametrize("cores", [1, 2, 8])
def test_fast_solves_a_level_that_a_star_cannot(cores):
    assert answer(WAREHOUSE, "fast", node_limit=5000, cores=cores).status is Status.SOLVED


def test_a_node_limit_gives_the_same_search_every_time():
    first, second = (answer(WAREHOUSE, "fast", node_limit=5000) for _ in range(2))
    assert (first.moves, first.nodes) == (second.moves, second.nodes)
    assert answer(WAREHOUSE, "pushes", node_limit=500).nodes == 500


def test_more_boxes_than_a_word_has_bits():
    assert answer(open_hall(26, 66), "fast").status is Status.SOLVED


@pytest.mark.parametrize("rows", [open_hall(100, 1), open_hall(80, 600)], ids=["floor", "boxes"])
def test_a_level_too_big_gives_up(rows):
    result = answer(rows, "fast")
    assert result.status is Status.GAVE_UP
    assert "too big" in str(result.reason)


def test_a_growing_search_stops_at_the_memory_limit():
    result = answer(WAREHOUSE, "moves", memory_limit=1 << 20)
    assert "memory limit" in str(result.reason)
    assert result.nodes > 100


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("after", [1, 3, 8])
def test_progress_is_reported_until_a_cancel(mode, after, monkeypatch):
    monkeypatch.setattr(portfolio, "_SECONDS_BETWEEN_REPORTS", 0)
    cancel, reports = np.zeros(1, np.uint8), []

    def watch(progress):
        reports.append(pickle.loads(pickle.dumps(progress)))
        cancel[0] = len(reports) == after

    result = answer(WAREHOUSE, mode, cancel=cancel, on_progress=watch)
    assert (result.status, str(result.reason), len(reports)) == (Status.GAVE_UP, "Stopped", after)
    assert len(reports[-1].boxes) == 16
    assert all(WAREHOUSE[y][x] != "#" for x, y in (*reports[-1].boxes, reports[-1].player))
    assert (reports[-1].lower_bound is None) == (mode == "fast")


def test_a_wrong_solution_is_never_reported(monkeypatch):
    solving.warm_up("pushes")
    monkeypatch.setattr(portfolio, "to_lurd", lambda maze, line: ["R"])
    with pytest.raises(AssertionError, match="does not replay"):
        answer("######|#@$ .#|######")


def test_numba_is_imported_late_and_the_kernels_also_run_interpreted():
    script = (
        "import sys; from workbench.sokoban.solver import solve\n"
        "assert 'numba' not in sys.modules\n"
        "print(solve(['######', '#    #', '#@$$ #', '#  ..#', '######'], 'pushes').pushes)"
    )
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).strip() == b"4"
