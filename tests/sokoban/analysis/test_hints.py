from random import Random

from tests.sokoban.oracle import best_solution, random_board
from workbench.sokoban import Board, replay
from workbench.sokoban.analysis.hints import find_hint
from workbench.sokoban.analysis.verdict_search import Effort
from workbench.sokoban.play.game import Play

ROOM = Board.parse("#######|#@    #|# $ . #|#     #|#######")


def test_after_random_play_the_hint_agrees_with_the_oracle(link):
    losses = []
    for seed, board in enumerate(filter(best_solution, map(random_board, range(50)))):
        random, play = Random(seed), Play(board)
        for _ in range(25):
            play.perform(random.choice("lurd"))
        if play.solution:
            continue
        hint = find_hint(board, play.done, [], Effort(600), link)
        losses.append(hint.lost_at is not None)
        if hint.lost_at is None:
            assert hint.solution.startswith(play.done)
            assert replay(board, hint.solution).is_solved
        else:
            assert best_solution(play.position_at(hint.lost_at - 1).on(board))
            assert not best_solution(play.position_at(hint.lost_at).on(board))
    assert set(losses) == {True, False}


def test_with_no_time_to_search_a_known_solution_still_guides(link):
    hint = find_hint(ROOM, "dRu", ["dRR"], Effort(0), link)
    assert (hint.solution, hint.push.source) == ("dRudR", (3, 2))
    assert "gave up" in str(find_hint(ROOM, "dRu", [], Effort(0), link).text)


def test_a_loss_is_dated_no_more_exactly_than_is_proved(link):
    assert str(find_hint(ROOM, "dRurD", [], Effort(0), link).text).endswith("move 5 or earlier.")
    assert str(find_hint(ROOM, "dRurD", ["dRR"], Effort(0), link).text).endswith("move 5.")


def test_a_level_that_starts_solved_still_gets_a_push(link):
    board = Board.parse("######|#@*  #|#    #|######")
    assert find_hint(board, "", [], Effort(600), link).push.letter == "R"


def test_a_level_without_a_solution_blames_no_move(link):
    hint = find_hint(Board.parse("#######|#$ $..#|#   @ #|#######"), "uL", [], Effort(600), link)
    assert (hint.lost_at, "even from the start" in str(hint.text)) == (None, True)
