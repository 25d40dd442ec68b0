from itertools import combinations

import pytest

from tests.sokoban.oracle import best_solution, random_board
from workbench.core import Text
from workbench.sokoban import Board
from workbench.sokoban.analysis import verdict_search
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.measures import length
from workbench.sokoban.analysis.obstacles import smallest_stuck_group
from workbench.sokoban.analysis.verdict import Activity, Finding, Verdict
from workbench.sokoban.analysis.verdict_search import Effort, examine
from workbench.sokoban.solver import Status
from workbench.sokoban.solver.warehouse import read_warehouse

AMPLE = Effort(600)
DETOUR = Board.parse("#######|#@    #|# $ . #|#     #|#######")


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    for name in ("_GLANCE_SECONDS", "_POLISH_SECONDS", "_EXPLAINING_SECONDS"):
        monkeypatch.setattr(verdict_search, name, 600)


def verdicts_in(news):
    return [each for each in news if isinstance(each, Verdict)]


def test_verdicts_agree_with_the_oracle(link):
    stages = set()
    for board in map(random_board, range(40)):
        verdict, best = examine(board, Verdict(), AMPLE, link), best_solution(board)
        assert verdict.finding is (Finding.PROVED if best else Finding.UNSOLVABLE)
        assert length(verdict.moves) == length(best or "")
        assert verdict.is_final
        stages.add(verdict.finding)
    assert len(stages) == 2


def test_a_recorded_solution_is_beaten_in_moves(link):
    recorded = Verdict(Finding.FOUND, "rrrrddlllluRR")
    assert examine(DETOUR, recorded, AMPLE, link).moves == "dRR"


def test_stages_come_in_order_and_only_a_proof_is_called_one(link, news, monkeypatch):
    monkeypatch.setattr(verdict_search, "_GLANCE_SECONDS", 0)
    clumsy = Verdict(Finding.FOUND, "dRurrdLdlluRR", rating=Rating(Status.SOLVED, 50))
    examine(DETOUR, clumsy, AMPLE, link)
    stages = [each.finding for each in verdicts_in(news)]
    assert (set(stages[:-1]), stages[-1]) == ({Finding.SHORTENED}, Finding.PROVED)
    unproved = examine(DETOUR, clumsy, Effort(600, proves=False), link)
    assert (unproved.finding, unproved.moves, unproved.is_final) == (
        Finding.SHORTENED,
        "dRR",
        False,
    )


def test_compiling_is_announced_and_so_is_its_end(link, news):
    from numba import njit

    inquiry = verdict_search.Inquiry(AMPLE, link)
    inquiry.begin(Activity.PROVING)
    kernel = njit(lambda: 1)
    for _ in range(2):
        inquiry.load(kernel)
    assert news == [Activity.PROVING, Activity.PREPARING, Activity.PROVING]


def test_a_tiny_budget_gives_up_and_never_says_unsolvable(link):
    board = Board.parse("######|#    #|#@$$ #|#  ..#|######")
    verdict = examine(board, Verdict(), Effort(0), link)
    assert (verdict.finding, verdict.is_final) == (Finding.GAVE_UP, False)
    assert length(examine(board, verdict, AMPLE, link).moves)[0] == 4


def test_the_fewest_moves_can_be_asked_for(link):
    board = Board.parse("#######|#    .#|#   $ #|#  @###|#######")
    verdict = examine(board, Verdict(metric="moves"), AMPLE, link)
    assert (verdict.finding, verdict.metric, length(verdict.moves)) == (
        Finding.PROVED,
        "moves",
        (6, 15),
    )
    assert Verdict().joined(verdict) == Verdict(Finding.FOUND, verdict.moves, rating=verdict.rating)


@pytest.mark.parametrize(
    ("rows", "cells", "words"),
    [
        ("######|#$  .#|# @  #|######", [(1, 1)], "marked box can never"),
        ("########|#. $$ .#|#   $ .#|#@     #|########", [(3, 1), (4, 1)], "2 marked boxes"),
        ("########|#.#    #|# # $$ #|#   @ .#|########", [(1, 1)], "marked goal"),
        ("#########|#@$.#$ .#|#########", [(5, 1)], "marked box can never"),
        ("####|#@*#|####", [], "A win needs a push"),
        ("#####|#   #|#@* #|#####", [], "A win needs a push"),
        ("######|#@ #*#|######", [], "No box can be pushed"),
    ],
)
def test_an_unsolvable_level_says_why(link, rows, cells, words):
    verdict = examine(Board.parse(rows), Verdict(), AMPLE, link)
    assert (verdict.finding, sorted(verdict.cells)) == (Finding.UNSOLVABLE, cells)
    assert words in str(verdict.reason)


def test_the_stuck_group_is_stuck_and_none_is_smaller():
    sizes = []
    for board in (random_board(seed, boxes=3) for seed in range(24)):
        layout = read_warehouse(board.rows)
        if layout.boxes_out_of_reach or best_solution(board):
            continue
        group = smallest_stuck_group(layout, (), SearchClock())
        assert best_solution(board, boxes=group) is None
        smaller = combinations(board.boxes, len(group) - 1) if len(group) > 1 else ()
        assert all(best_solution(board, boxes=each) for each in smaller)
        sizes.append(len(group))
    assert {2, 3} <= set(sizes)


def test_joining_verdicts_never_forgets():
    gave_up = Verdict(Finding.GAVE_UP, reason=Text("Stopped"))
    found, proved = Verdict(Finding.FOUND, "lrRR"), Verdict(Finding.PROVED, "lrlrRR")
    for known in (found, proved, Verdict(Finding.UNSOLVABLE)):
        assert known.joined(gave_up) == gave_up.joined(known) == known
    assert found.joined(proved) == proved.joined(found) == Verdict(Finding.PROVED, "lrRR")
