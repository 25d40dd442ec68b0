from collections import Counter

import numpy as np
import pytest

from tests.sokoban.oracle import best_solution, random_board
from workbench.sokoban import Board, Intent, improve, rate, replay, verify
from workbench.sokoban.analysis.measures import pushes_in
from workbench.sokoban.board import BOX, GOAL, WALL
from workbench.sokoban.edits import redrawn

TRAPS = Board.parse("#######|#  .  #|# $$$ #|#.#@#.#|#     #|#######")
TANGLE = Board.parse("#######|## .  #|# $#$ #|#. @ .#|## $  #| #  ###| ####")
HALL = Board.parse(["#" * 12, "#@         #", *["# $  . $ . #", "#          #"] * 3, "#" * 12])
SYMMETRIC = Board.parse("#######|#     #|#.$ $.#|#     #|#  @  #|#######")


def differing(first, second):
    rows = enumerate(zip(first.rows, second.rows, strict=True))
    return {(x, y) for y, (a, b) in rows for x in range(len(a)) if a[x] != b[x]}


@pytest.mark.parametrize(("goal", "sign"), [("harder", 1), ("easier", -1)])
def test_offers_are_a_step_away_keep_most_of_the_solution_and_are_sound(goal, sign):
    offers, before = improve(TANGLE, goal, time_limit=2), rate(TANGLE)
    gains = [sign * (each.difficulty - before.difficulty) for each in offers]
    assert gains[0] == pytest.approx(10, abs=3)
    assert (min(gains) >= 1, max(gains) <= 20, len(offers) > 3) == (True, True, True)
    old = Counter((push.source, push.target) for push in pushes_in(TANGLE, before.moves))
    for each in offers:
        new = Counter((push.source, push.target) for push in pushes_in(each.board, each.moves))
        assert (old & new).total() >= old.total() / 2
        assert each.board.count("*") <= TANGLE.count("*") or len(each.board.boxes) <= 3
        assert set(each.cells) == differing(TANGLE, each.board)
        assert 1 <= len(each.cells) <= 3
        assert replay(each.board, each.moves).is_solved
        assert each.difficulty == rate(each.board).difficulty


def test_where_one_wall_less_would_repair_a_level_one_square_is_offered_first():
    tried = 0
    for board in map(random_board, range(30)):
        inner = [(x, y) for x, y in board.cells("#") if 0 < x < 6 and 0 < y < 5]
        if not best_solution(board) and any(best_solution(redrawn(board, {c: " "})) for c in inner):
            first, *_ = improve(board, "solvable", time_limit=0.5)
            assert len(differing(board, first.board)) == 1
            assert best_solution(first.board)
            tried += 1
    assert tried >= 2


def test_a_box_that_is_added_gets_pushed():
    room = Board.parse("#######|#     #|#@$ . #|#     #|#     #|#######")
    fuller = [each for each in improve(room, time_limit=2) if len(each.board.boxes) > 1]
    assert fuller
    for each in fuller:
        pushed = {push.source for push in pushes_in(each.board, each.moves)}
        assert set(each.board.boxes) - set(room.boxes) <= pushed


def test_a_target_is_met_whichever_way_it_lies_and_the_nearest_come_first():
    target = rate(TANGLE).difficulty - 6
    misses = [abs(x.difficulty - target) for x in improve(TANGLE, target=target, time_limit=2)]
    assert (misses == sorted(misses), misses[0] < 1.5) == (True, True)


def test_nothing_trivial_is_offered():
    assert improve(Board.parse("#######|#@$  .#|#######"), "easier", time_limit=1) == ()


def test_a_big_level_is_eased_within_a_selection(monkeypatch):
    monkeypatch.setattr("workbench.sokoban.analysis.difficulty.estimate.MOST_POSITIONS", 0)
    moves = "d" + "dllllllld".join(["RRRurrdRR"] * 3)
    offers = improve(HALL, "easier", within=(1, 1, 5, 3), moves=moves, time_limit=1)
    assert offers
    for each in offers:
        assert all(x < 6 and y < 4 for x, y in each.cells)
        assert replay(each.board, each.moves).is_solved
        assert each.difficulty == rate(each.board, moves=each.moves).difficulty
        assert each.difficulty < rate(HALL, moves=moves).difficulty


def test_a_bypass_is_fixed_by_the_fewest_squares():
    board = Board.parse("########|#      #|# $  . #|#@     #|#      #|########")
    idea = [Intent("passes", (3, 3))]
    fixes = improve(board, "intended", intents=idea, time_limit=3)
    assert [len(each.cells) for each in fixes] == sorted(len(each.cells) for each in fixes)
    assert {verify(each.board, idea)[0].status for each in fixes} == {"needed"}


def test_offers_keep_the_ideas_that_they_would_otherwise_lose():
    board = Board.parse("#########|#       #|#       #|# $#  . #|#@ #    #|#########")
    ideas = [Intent("passes", (x, 2)) for x in (2, 3, 4, 5)]
    marked = [each.cell for each in ideas]

    def statuses(**asked):
        offers = improve(board, locked=marked, time_limit=2, **asked)
        return {verdict.status for each in offers for verdict in verify(each.board, ideas)}

    assert statuses(intents=ideas) == {"needed"}
    assert "bypassed" in statuses()


def test_locked_squares_stay():
    locked = {(x, y) for x in range(4) for y in range(6)}
    offers = improve(TRAPS, time_limit=1, locked=locked)
    assert offers
    assert all(locked.isdisjoint(differing(TRAPS, each.board)) for each in offers)
    assert improve(TRAPS, locked={(x, y) for x in range(7) for y in range(6)}) == ()


def test_symmetry_is_kept_only_when_asked():
    def are_symmetric(**options):
        offers = improve(SYMMETRIC, time_limit=1, **options)
        patterns = [each.board.grid & (WALL | GOAL | BOX) for each in offers]
        return {np.array_equal(each, each[:, ::-1]) for each in patterns}

    assert are_symmetric(keep_symmetry=True) == {True}
    assert False in are_symmetric()


@pytest.mark.parametrize(
    ("rows", "goal", "message"),
    [
        ("#####|#@$.#|#####", "solvable", "solvable already"),
        ("#####|#@$.#|#####", "intended", "bypasses"),
        ("#####|#@.$#|#####", "harder", "has no solution"),
        ("#####|#@$ #|#####", "easier", "as many boxes as goals"),
        ("#####|#@$.#|#####", "longer", "goal must be"),
        ("#@$." + "#" * 100, "harder", "the limit is 100"),
    ],
)
def test_a_senseless_request_is_refused(rows, goal, message):
    with pytest.raises(ValueError, match=message):
        improve(Board.parse(rows), goal)


def test_open_and_ragged_boards_get_only_sound_offers():
    boards = ["@$ .", "####|#@$ .|#   |####", "  #####|###   #|#@$ . #|#######"]
    offers = [each for rows in boards for each in improve(Board.parse(rows), time_limit=2)]
    assert offers
    for each in offers:
        assert replay(each.board, each.moves).is_solved
        assert 1 <= len(each.cells) <= 3
