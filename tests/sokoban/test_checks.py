import subprocess
import sys

from tests.sokoban.oracle import best_solution, random_board
from workbench import check
from workbench.sokoban import Board, Collection, Level

IN_A_ROW = "########|#@$ $..#|########"


def pack_of(boards):
    return Collection(tuple(map(Level, boards)))


def test_exactly_the_unsolvable_levels_have_errors():
    boards = [random_board(seed) for seed in range(60)]
    errors = [each for each in check(pack_of(boards)) if each.severity == "error"]
    assert {each.level for each in errors} == {
        index for index, board in enumerate(boards) if not best_solution(board)
    }
    assert "unsolvable" in {each.code for each in errors}


def test_a_plain_cause_is_not_reported_twice():
    problems = check(pack_of([Board.parse("######|#$  .#|# @  #|######")]))
    assert [each.code for each in problems] == ["dead-box"]


def test_the_last_level_of_a_long_pack_is_searched_too(monkeypatch):
    monkeypatch.setattr("workbench.sokoban.checks._WORK_FOR_A_ROUND", 10)
    hall = Board.parse(["#" * 9, "#@      #", *["# $   . #"] * 5, "#       #", "#" * 9])
    problems = check(pack_of([hall] * 20 + [Board.parse(IN_A_ROW)]))
    assert [(each.code, each.level) for each in problems] == [("unsolvable", 20)]


def test_checking_needs_no_kernels():
    script = f"""
import sys, workbench
from workbench.sokoban import Board, Collection, Level
print(*(each.code for each in workbench.check(Collection((Level(Board.parse({IN_A_ROW!r})),)))))
print("numba" in sys.modules)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["unsolvable", "False"]
