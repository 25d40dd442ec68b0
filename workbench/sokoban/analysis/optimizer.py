"""The optimiser as others call it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache

from workbench.core import DocumentError, Text
from workbench.sokoban.analysis.clock import OutOfTimeError, SearchClock
from workbench.sokoban.analysis.measures import Measure
from workbench.sokoban.board import Board
from workbench.sokoban.rules import as_solution, replay
from workbench.sokoban.solver.warehouse import TooBigError

PushRange = tuple[int, int]
"""The first and the last push, counted from 1."""


def shorten(
    board: Board,
    moves: str,
    metric: Measure,
    clock: SearchClock,
    memory_limit: int,
    on_better: Callable[[str], object] = lambda moves: None,
    *,
    others: Sequence[str] = (),
    pushes: PushRange | None = None,
) -> str:
    """The shortest solution found before the clock or the memory runs out; `moves` at worst.

    It may borrow from `others`, and changes only the range of `pushes` with the walks to them.
    """
    from workbench.sokoban.analysis.vicinity import improvements

    best, others = as_solution(board, moves), [as_solution(board, each) for each in others]
    stretch = _stretch(best, pushes) if pushes else None
    with suppress(OutOfTimeError, MemoryError, TooBigError):
        for better in improvements(
            board.rows, best, metric, clock, memory_limit, others=others, stretch=stretch
        ):
            assert replay(board, better).is_solved
            on_better(best := better)
    return best


def _stretch(moves: str, pushes: PushRange) -> tuple[int, int]:
    ends = [0, *(number for number, letter in enumerate(moves, 1) if letter.isupper())]
    first, last = pushes
    if not 1 <= first <= last < len(ends):
        cause = Text(
            "pushes {first} to {last} are no range within the solution’s {count}",
            first=first,
            last=last,
            count=len(ends) - 1,
        )
        raise DocumentError(cause)
    return ends[first - 1], ends[last]


@cache
def warm_up() -> None:
    """Compile or load the kernels, so that no clock is charged for it."""
    shorten(Board.parse("######|# @$.#|######"), "lrR", "pushes", SearchClock(), 1 << 24)
