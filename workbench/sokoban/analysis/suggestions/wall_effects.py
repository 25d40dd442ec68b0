"""What a wall on each square would do to a level."""

from collections.abc import Iterator

from workbench.grid.cells import Cell
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.measures import slack
from workbench.sokoban.analysis.suggestions.judge import Judge
from workbench.sokoban.analysis.suggestions.suggestion import Effect
from workbench.sokoban.board import FLOOR, Board, cells_in
from workbench.sokoban.edits import redrawn
from workbench.sokoban.solver import Status

_LEAST_DIFFERENCE = 1.0


def wall_effects(
    board: Board, clock: SearchClock, known: str = ""
) -> Iterator[tuple[Cell, Effect]]:
    """Yield what a wall would do on each empty square.

    On a level too big to simulate, only the squares that make it unsolvable are found.
    """
    judge = Judge(board, clock, known)
    before, is_rough = judge.require_solution(), judge.original.is_rough
    unused = slack(board, judge.original.moves).floor
    for cell in cells_in(board.reach & (board.grid == FLOOR)):
        if not clock.left:
            return
        if is_rough and cell in unused:
            continue
        rating = judge.rate(redrawn(board, {cell: "#"}))
        if rating.status is Status.UNSOLVABLE:
            yield cell, Effect.UNSOLVABLE
        elif rating.difficulty is not None and not is_rough:
            gain = rating.difficulty - before
            effect = Effect.HARDER if gain > 0 else Effect.EASIER
            yield cell, effect if abs(gain) >= _LEAST_DIFFERENCE else Effect.NO_CHANGE
