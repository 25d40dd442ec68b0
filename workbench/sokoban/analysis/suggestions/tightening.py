"""Tighten: take away the floor and the boxes that do not matter."""

from collections.abc import Iterator

from workbench.grid.cells import Cell, beside
from workbench.sokoban import lurd
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.measures import pushes_in, slack
from workbench.sokoban.analysis.suggestions.judge import Judge
from workbench.sokoban.analysis.suggestions.suggestion import Constraints, Suggestion
from workbench.sokoban.board import Board
from workbench.sokoban.edits import redrawn
from workbench.sokoban.rules import floor_of

_TOLERANCE = 1.0
"""The points of difficulty that all removals together may cost. Floor that misleads stays."""
_WITHOUT_BOX, _WITHOUT_GOAL = str.maketrans("$*", " ."), str.maketrans(".*+", " $@")


def tighten(
    board: Board, clock: SearchClock, constraints: Constraints, known: str = ""
) -> Iterator[tuple[Suggestion, ...]]:
    """Yield ever tighter versions of a level. The boxes that stay take as many pushes as before."""
    judge = Judge(board, clock, known, constraints.intents)
    least = judge.require_solution() - _TOLERANCE
    tight, rating, tried = board, judge.original, set[Board]()
    fixed = constraints.fixed_on(board)
    while True:
        for variant, pushes, moves in _removals(tight, rating, fixed):
            if not clock.left:
                return
            if variant in tried:
                continue
            tried.add(variant)
            new = judge.rate(variant, known=moves)
            is_as_good = new.moves and (rating.is_rough or _is_as_good(new, least, pushes))
            if is_as_good and judge.keeps_intents(variant, new):
                tight, rating = variant, new
                yield (Suggestion.of(board, tight, rating),)
                break
        else:
            return


def _is_as_good(rating: Rating, least: float, pushes: int) -> bool:
    return (rating.difficulty or 0) >= least and lurd.count_pushes(rating.moves) == pushes


def _removals(
    board: Board, rating: Rating, locked: frozenset[Cell]
) -> Iterator[tuple[Board, int, str]]:
    """Each variant, the pushes that it should take, and its solution if that is known."""
    unused, count = slack(board, rating.moves), lurd.count_pushes(rating.moves)
    spare = [cell for cell in (*unused.boxes, *unused.floor) if cell not in locked]
    # All at once if that will do. Otherwise the most enclosed first, so that rooms shrink inwards.
    spare.sort(key=lambda cell: sum(each in floor_of(board).area for each in beside(cell)))
    for cells in (spare, *([cell] for cell in spare)) if spare else ():
        yield redrawn(board, dict.fromkeys(cells, "#")), count, rating.moves
    pushes = list(pushes_in(board, rating.moves))
    ends = {push.box: push.target for push in pushes}
    for box, (x, y) in ends.items() if len(ends) > 1 and not rating.is_rough else ():
        left, top = start = board.boxes[box]
        if locked.isdisjoint((start, (x, y))):
            fewer = redrawn(board, {start: board.rows[top][left].translate(_WITHOUT_BOX)})
            fewer = redrawn(fewer, {(x, y): fewer.rows[y][x].translate(_WITHOUT_GOAL)})
            yield fewer, sum(push.box != box for push in pushes), ""
