import numpy as np
import pytest

from tests.sokoban.oracle import best_solution, random_board
from workbench.sokoban import Board, improve, rate, replay
from workbench.sokoban.analysis.measures import pushes_in
from workbench.sokoban.analysis.suggestions.changes import redrawn
from workbench.sokoban.board import BOX, GOAL, WALL

TRAPS = Board.parse("#######|#  .  #|# $$$ #|#.#@#.#|#     #|#######")
SYMMETRIC = Board.parse("#######|#     #|#.$ $.#|#     #|#  @  #|#######")


def differing(first, second):
    rows = enumerate(zip(first.rows, second.rows, strict=True))
    return {(x, y) for y, (a, b) in rows for x in range(len(a)) if a[x] != b[x]}


@pytest.mark.parametrize(("goal", "sign"), [("harder", 1), ("easier", -1)])
def test_offers_are_small_sound_and_best_first(goal, sign):
    offers = improve(TRAPS, goal, time_limit=1)
    gains = [sign * (each.difficulty - rate(TRAPS).difficulty) for each in offers]
    assert gains == sorted(gains, reverse=True)
    assert (gains[0] > 5, gains[-1] >= 1, len(offers) > 3) == (True, True, True)
    for each in offers:
        assert set(each.cells) == differing(TRAPS, each.board)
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
        ("#####|#@.$#|#####", "harder", "has no solution"),
        ("#####|#@$ #|#####", "easier", "as many boxes as goals"),
        ("#####|#@$.#|#####", "longer", "goal must be"),
        ("#@$." + "#" * 100, "harder", "the limit is 100"),
    ],
)
def test_a_senseless_request_is_refused(rows, goal, message):
    with pytest.raises(ValueError, match=message):
        improve(Board.parse(rows), goal)


@pytest.mark.parametrize(
    "rows", ["@$ .", "####|#@$ .|#   |####", "  #####|###   #|#@$ . #|#######"]
)
def test_open_and_ragged_boards_get_sound_offers(rows):
    for each in improve(Board.parse(rows), time_limit=1):
        assert replay(each.board, each.moves).is_solved
        assert 1 <= len(each.cells) <= 3
