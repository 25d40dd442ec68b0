import heapq
from random import Random

import numpy as np
import pytest

from tests.sokoban.oracle import best_solution, moves_from, parts, random_board
from workbench.sokoban import Board, Position, optimize, replay
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.measures import length
from workbench.sokoban.analysis.optimizer import shorten
from workbench.sokoban.analysis.vicinity import improvements

MEMORY = 1 << 26
DETOUR = Board.parse("#######|#@    #|# $ . #|#     #|#######"), "rrrrddlllluRR"


def clumsy_solution(board, seed):
    """Some aimless moves that do not lose the level, and then the rest."""
    random, position, moves = Random(seed), Position.start(board), ""
    for _ in range(25):
        step = position.move(random.choice("lurd"))
        if not step or step.position.is_solved or step.position.dead_boxes:
            continue
        if step.box is None or best_solution(step.position.on(board)):
            position, moves = step.position, moves + step.letter
    return moves + best_solution(position.on(board))


@pytest.mark.parametrize("metric", ["pushes", "moves"])
def test_given_time_it_reaches_the_optimum_in_both_counts(metric):
    boards = [board for board in map(random_board, range(50)) if best_solution(board)]
    assert len(boards) >= 8
    for seed, board in enumerate(boards):
        steps = [clumsy_solution(board, seed)]
        best = shorten(board, steps[0], metric, SearchClock(), MEMORY, steps.append)
        assert length(best) == length(best_solution(board, metric))
        lengths = [length(each, metric) for each in steps]
        assert lengths == sorted(set(lengths), reverse=True)
        assert all(replay(board, each).is_solved for each in steps)


def test_the_fewest_moves_and_the_fewest_pushes_can_differ():
    board = Board.parse("#######|#    .#|#   $ #|#  @###|#######")
    by_moves = optimize(board, best_solution(board, "pushes"), "moves", time_limit=600)
    assert length(by_moves) == (6, 15)
    assert length(optimize(board, by_moves, "pushes", time_limit=600)) == (4, 17)


def test_a_shortcut_is_found_only_if_it_lies_in_the_vicinity():
    board = Board.parse("#######|#     #|#@$ . #|#     #|#     #|#######")
    around = "urDldRRdrU"
    assert replay(board, around).is_solved
    assert list(improvements(board.rows, around, "pushes", SearchClock(), MEMORY, [(1,)])) == []
    assert list(improvements(board.rows, around, "pushes", SearchClock(), MEMORY, [(12,)])) == [
        "RR"
    ]


def test_when_stopped_or_out_of_memory_it_still_returns_a_solution():
    board, moves = DETOUR
    assert (
        shorten(board, moves.lower(), "moves", SearchClock(cancel=np.ones(1, np.uint8)), MEMORY)
        == moves
    )
    assert replay(board, shorten(board, moves, "moves", SearchClock(), 0)).is_solved


def test_a_level_that_starts_solved_still_needs_a_push():
    board = Board.parse("#######|#@*   #|#     #|#######")
    assert optimize(board, "RRdrruLL", time_limit=600) == "RdrruL"


def test_moves_that_are_no_solution_are_refused():
    with pytest.raises(ValueError, match="do not solve"):
        optimize(DETOUR[0], "dR")
    with pytest.raises(ValueError, match="metric must be"):
        optimize(*DETOUR, "steps")


def fewest_runs(board, measure):
    """The fewest box lines or box changes and then moves, by a search of every game."""
    floor, boxes, goals, player = parts(board.rows)
    waiting, seen = [((0, 0), player, boxes, (0, 0))], set()
    while True:
        (runs, moves), player, boxes, last = heapq.heappop(waiting)
        if runs and boxes == goals:
            return runs, moves
        if (player, boxes, last) not in seen:
            seen.add((player, boxes, last))
            for letter, ahead, after in moves_from(floor, player, boxes):
                is_push = letter.isupper()
                pushed = (
                    min(after - boxes) if is_push else last if measure == "box_changes" else (0, 0)
                )
                cost = runs + (is_push and ahead != last), moves + 1
                heapq.heappush(waiting, (cost, ahead, after, pushed))


@pytest.mark.parametrize("measure", ["box_lines", "box_changes"])
def test_small_levels_get_the_fewest_box_lines_and_box_changes(measure):
    gained = 0
    for board in map(random_board, range(40)):
        if moves := best_solution(board):
            best = length(optimize(board, moves, measure), measure)
            assert best == fewest_runs(board, measure), board
            gained += best[0] < length(moves, measure)[0]
    assert gained


def test_only_the_chosen_range_of_pushes_changes():
    board = Board.parse("#########|#       #|#@$    .#|#       #|#########")
    pieces = ["udR", "udR", "udR", "udR", "udR"]
    assert optimize(board, "".join(pieces), "moves", pushes=(2, 3)) == "udRRRudRudR"
    assert optimize(board, "".join(pieces), "moves", pushes=(4, 5)) == "udRudRudRRR"
    with pytest.raises(ValueError, match="no range"):
        optimize(board, "RRRRR", pushes=(2, 6))


def test_the_better_half_of_each_of_two_solutions_is_taken():
    board = Board.parse("#########|#       #|#       #|#@$    .#|#       #|#########")
    early, late = "drUluRRurDldRRR", "RRdrUluRRurDldR"

    def best(*others):
        found = improvements(
            board.rows, early, "pushes", SearchClock(), 1 << 26, [(1,)], others=others
        )
        return length([early, *found][-1])[0]

    assert [replay(board, each).pushes for each in (early, late)] == [7, 7]
    assert (best(), best(late)) == (7, 5)
