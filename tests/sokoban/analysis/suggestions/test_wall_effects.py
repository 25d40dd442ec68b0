from tests.sokoban.oracle import best_solution
from workbench.sokoban import Board, rate
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.suggestions.suggestion import Effect
from workbench.sokoban.analysis.suggestions.wall_effects import wall_effects
from workbench.sokoban.edits import redrawn

BOARD = Board.parse("#######|#   . #|# $$# #|#. @  #|#    ##|#######")


def test_each_empty_square_is_told_what_a_wall_there_does():
    effects, before = dict(wall_effects(BOARD, SearchClock())), rate(BOARD).difficulty
    assert set(effects) == set(BOARD.cells(" "))
    for cell, effect in effects.items():
        walled = redrawn(BOARD, {cell: "#"})
        assert (effect is Effect.UNSOLVABLE) == (best_solution(walled) is None)
        if effect is not Effect.UNSOLVABLE:
            gain = rate(walled).difficulty - before
            assert (effect is Effect.HARDER, effect is Effect.EASIER) == (gain >= 1, gain <= -1)
    assert len(set(effects.values())) > 2
