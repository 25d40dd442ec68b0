"""The way in: judge the level, run the search, and replay what it finds."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from workbench.core.text import Text
from workbench.sokoban.board import Board
from workbench.sokoban.rules import replay
from workbench.sokoban.solver.layout import TooBigError, read_layout, why_invalid
from workbench.sokoban.solver.result import Limits, Mode, Progress, Result, Status


def solve(
    rows: Sequence[str],
    mode: Mode = "fast",
    *,
    time_limit: float = 10.0,
    memory_limit: int = 2 << 30,
    node_limit: int | None = None,
    cancel: NDArray[np.uint8] | None = None,
    on_progress: Callable[[Progress], object] | None = None,
    cores: int = 1,
) -> Result:
    """Solve a level given as rows of `#@+$*.`; any other character is floor.

    Mode `fast` finds any solution; `pushes` and `moves` find one with the fewest of those.
    `time_limit` is in seconds and leaves out the loading of kernels; `memory_limit` is in bytes.
    On one core, `node_limit` ends a search at the same point on every machine. Setting `cancel[0]`
    stops it, and it must stay set until this returns. `on_progress` is called on the calling
    thread, about ten times a second. Mode `fast` can use up to five `cores`.

    >>> solve(["######", "#@$ .#", "######"], "pushes").moves
    'RR'
    """
    if mode not in get_args(Mode):
        raise ValueError(f"mode must be one of {', '.join(get_args(Mode))}, not {mode!r}")
    if reason := why_invalid(rows):
        return Result(Status.INVALID, reason)
    warm_up(mode)
    cancel = np.zeros(1, np.uint8) if cancel is None else cancel
    limits = Limits(time_limit, memory_limit, node_limit, cancel, cores)
    result = _search(rows, mode, limits, on_progress)
    if result.status is Status.SOLVED and not _replays(rows, result.moves):
        raise AssertionError(f"the solver's answer does not replay: {result.moves}")
    return replace(result, seconds=time.perf_counter() - limits.started)


@cache
def warm_up(mode: Mode = "fast") -> None:
    """Load the kernels that a mode needs, compiling them if this is their first use."""
    from workbench.sokoban.solver.portfolio import load_kernels

    load_kernels(mode)


def _search(
    rows: Sequence[str],
    mode: Mode,
    limits: Limits,
    on_progress: Callable[[Progress], object] | None,
) -> Result:
    from workbench.sokoban.solver.portfolio import Portfolio

    try:
        return Portfolio(read_layout(rows), mode, limits, on_progress).run()
    except TooBigError:
        return Result(Status.GAVE_UP, Text("The level is too big for the solver"))


def _replays(rows: Sequence[str], moves: str) -> bool:
    """By the rules of play, which share nothing with the search."""
    played = replay(Board(tuple(rows)), moves)
    return played.is_solved and played.moves == moves
