import random
from collections import Counter

import numpy as np
import pytest

from tests.sokoban.oracle import best_solution, moves_from, parts, random_board, random_level
from workbench.grid.turning import TURNS
from workbench.sokoban import Board, Position, rate, replay
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.difficulty import estimate, players
from workbench.sokoban.analysis.difficulty.floor_plan import FloorPlan
from workbench.sokoban.analysis.difficulty.push_graph import explore
from workbench.sokoban.analysis.difficulty.samples import sampled_signs
from workbench.sokoban.analysis.measures import have_same_pushes, length
from workbench.sokoban.edits import redrawn
from workbench.sokoban.solver.warehouse import read_warehouse

TRAPS = Board.parse("#######|#  .  #|# $$$ #|#.#@#.#|#     #|#######")
HALL = Board.parse(
    ["#" * 12, "#@" + " " * 9 + "#", *["# $. $. $. #", "#          #"] * 3, "#" * 12]
)
SMALL = [*map(random_board, range(40)), *(Board(tuple(random_level(n))) for n in range(20))]


def test_status_and_fewest_pushes_agree_with_the_oracle():
    for board in SMALL:
        rating, best = rate(board), best_solution(board)
        assert rating.status == ("solved" if best else "unsolvable")
        assert length(rating.moves)[0] == length(best or "")[0]
        assert (rating.difficulty is not None) == bool(best)


@pytest.mark.parametrize("board", [TRAPS, HALL, *SMALL[40:50]])
def test_every_turn_and_mirror_has_exactly_the_same_figure(board):
    boards = [board.turned(turn) for turn in TURNS[:: 5 if board is HALL else 1]]
    assert len({(each.difficulty, each.signs) for each in map(rate, boards)}) == 1


def test_a_level_with_traps_is_harder_than_a_corridor():
    corridor = Board.parse("#######|#@$  .#|#######")
    tangle = Board.parse("######|# .  #|#  $##|#$.$.###|#  . $ #|#  $ # ##|#. # #@ #|#########")
    assert rate(corridor).difficulty < rate(TRAPS).difficulty < rate(tangle).difficulty - 20


def test_a_long_walk_to_one_push_is_not_hard():
    assert rate(Board.parse("#########|#@      #|####### #|#.$     #|#########")).difficulty < 20


def test_a_level_too_big_to_simulate_gets_a_rough_figure_and_says_so():
    rating = rate(HALL)
    assert rating.is_rough
    assert 0 < rating.difficulty < 100
    assert replay(HALL, rating.moves).is_solved
    assert not rate(TRAPS).is_rough


def test_a_level_of_three_boxes_is_its_own_sample_and_gets_about_the_same_figure():
    rating = rate(TRAPS, sampled=True)
    assert rating.is_rough
    assert rating.difficulty == pytest.approx(rate(TRAPS).difficulty, abs=4)


def test_the_sampled_figure_grows_with_the_work_and_not_with_boxes_out_of_the_way():
    def figure(*rows):
        rooms = [row for each in rows for row in (each, "#" + " " * 10 + "#")]
        board = Board.parse(["#" * 12, "#@         #", *rooms, "#" * 12])
        return rate(board, sampled=True).difficulty

    work, empty = "# $.  $.   #", "#          #"
    assert figure(work, work, empty) + 10 < figure(work, work, work)
    for idle in ("#    *     #", "#*         #", "#  * *  *  #"):
        assert figure(work, work, idle) == figure(work, work, empty)


def test_a_box_on_a_goal_counts_where_it_blocks_the_way():
    door = "###########|#    #    #|#@$  *  . #|#    #    #|###########"
    aside = "###########|#    *    #|#@$     . #|#    #    #|###########"
    boards = map(Board.parse, (door, aside))
    assert [sampled_signs(board, SearchClock().cancel).boxes for board in boards] == [2, 1]


@pytest.mark.parametrize(
    "cell",
    [(1, 5), (2, 4), (8, 2), (10, 3), (5, 6)],
    ids=["in a corner", "beside a box", "beside a goal", "in a niche", "in the wall"],
)
def test_a_box_on_a_goal_that_need_not_move_changes_no_sample(cell):
    rows = ["#@        ##", "#  $   .  ##", "# $    .   #", "#   $  .  ##", "#         ##"]
    board = Board.parse(["#" * 12, *rows, "#" * 12, "#" * 12])
    cancel = SearchClock().cancel
    assert sampled_signs(redrawn(board, {cell: "*"}), cancel) == sampled_signs(board, cancel)


def test_a_box_on_a_goal_counts_where_it_must_make_way_though_no_route_crosses_it():
    board = Board.parse("#######|#     #|# @*  #|### # #|  #$  #|  #.###|  ###")
    assert sampled_signs(board, SearchClock().cancel).boxes == 2


def test_a_given_solution_must_solve_the_level():
    with pytest.raises(ValueError, match="do not solve"):
        rate(HALL, moves="d")


def test_levels_that_start_solved_or_cannot_be_played():
    assert length(rate(Board.parse("#######|#     #|#@ *  #|#     #|#######")).moves)[0] == 2
    assert rate(Board.parse("####|#@*#|####")).status == "unsolvable"
    assert rate(Board.parse("#####|#@$ #|#####")).status == "invalid"


def test_the_computed_pushes_to_win_agree_with_games_played_at_random(monkeypatch):
    for name in ("GREED", "INSIGHT"):
        monkeypatch.setattr(players, name, 1)
    plan = FloorPlan.of(read_warehouse(["######", "#    #", "#@$$ #", "#  ..#", "######"]))
    graph, dice, ends = explore(plan, 1000, SearchClock().cancel), random.Random(1), Counter()
    for _ in range(20_000):
        position = 0
        while graph.pushes_left[position]:
            pushes = range(*graph.first_push[position : position + 2])
            throw = dice.random() * (len(pushes) + players.RESTART)
            if throw >= len(pushes):
                break
            position = graph.after[pushes[int(throw)]]
            ends["pushes"] += 1
        ends["wins"] += not graph.pushes_left[position]
    assert players.simulate(graph).pushes_to_win == pytest.approx(
        ends["pushes"] / ends["wins"], 0.05
    )


def test_the_commonest_mistake_is_the_very_push_that_loses():
    found = [(board, rating.mistakes) for board in SMALL if (rating := rate(board)).mistakes]
    for board, mistakes in found:
        before, after = (
            position_after(board, moves) for moves in (mistakes.moves[:-1], mistakes.moves)
        )
        assert best_solution(before)
        assert not best_solution(after)
        assert mistakes.commonest.target in set(after.boxes) - set(before.boxes)
        assert np.isclose(sum(mistakes.heat.values()), 1)
    assert len(found) > 5


def position_after(board, moves):
    position = Position.start(board)
    for letter in moves:
        position = position.move(letter).position
    return position.on(board)


def best_tallies(board, pushes):
    """The pushes, order aside, of every solution that has so many."""
    floor, boxes, goals, player = parts(board.rows)
    waiting = [(player, boxes, ())]
    seen = set(waiting)
    for player, boxes, made in waiting:
        for letter, *after in moves_from(floor, player, boxes):
            state = *after, tuple(sorted([*made, (after[0], letter)])) if letter.isupper() else made
            if len(state[2]) <= pushes and state not in seen:
                seen.add(state)
                waiting.append(state)
    return {made for _, boxes, made in seen if boxes == goals and made}


def test_uniqueness_agrees_with_listing_every_best_solution():
    answers = Counter()
    for board in SMALL:
        rating = rate(board)
        if 0 < (pushes := length(rating.moves)[0]) <= 6:
            assert bool(rating.other_moves) == (len(best_tallies(board, pushes)) > 1)
            answers[bool(rating.other_moves)] += 1
        if rating.other_moves:
            played = replay(board, rating.other_moves)
            assert (played.is_solved, played.pushes) == (True, pushes)
            assert not have_same_pushes(board, rating.moves, rating.other_moves)
    assert min(answers[True], answers[False]) >= 3


def test_a_cancelled_rating_gives_no_figure():
    clock = SearchClock()
    clock.cancel[0] = 1
    assert estimate.rate_board(TRAPS, clock, "U").difficulty is None
