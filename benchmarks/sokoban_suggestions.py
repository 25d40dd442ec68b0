"""Suggestions over Microban, in this process and so on one core, with kernels warm.

A search has the 10 s that it has in the window, but is ended as soon as it has found what is asked.

Harder: every level rated under 70. Easier and targets: every level rated 35 or more, with the whole
10 s for Easier, since its first offer may change. Make Solvable: each level gets one wall on an
empty square, chosen at random among those that the solver proves fatal.
"""

import math
import statistics
import time
from collections.abc import Iterator
from random import Random

from benchmarks.harness import Figure, Setup, within_ms
from workbench.sokoban import Board, improve, load, rate, replay, solve
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.suggestions.search import suggest
from workbench.sokoban.analysis.suggestions.suggestion import Constraints, Goal
from workbench.sokoban.board import FLOOR, cells_in
from workbench.sokoban.edits import redrawn

_SECONDS = 10


def measure(setup: Setup) -> Iterator[Figure]:
    if setup.levels is not None:
        boards = [level.board for level in load(setup.levels / "microban.xsb").levels]
        yield from _harder(boards)
        yield from _easier(boards)
        yield _solvable(boards)


def _harder(boards: list[Board]) -> Iterator[Figure]:
    runs = [
        _search(board, "harder", rating.difficulty + 10, rating.moves)
        for board in boards
        if (rating := rate(board)).difficulty is not None and rating.difficulty < 70
    ]
    waits = sorted(wait for wait, _ in runs)
    what = f"Harder: the first suggestion, median of {len(runs)} Microban levels"
    yield within_ms(what, statistics.median(waits), 1000)
    yield _share("The same, within 1 s", [wait <= 1 for wait in waits])
    what = "Harder: 7 to 13 points harder within 10 s, of the levels rated under 70"
    yield _share(what, [is_found for _, is_found in runs], 0.7)


def _easier(boards: list[Board]) -> Iterator[Figure]:
    hard = [(board, x) for board in boards if (x := rate(board)).difficulty and x.difficulty >= 35]
    steps = []
    met: dict[str, list[bool]] = {"10 points lower": [], "of 25": []}
    for board, rating in hard:
        before = rating.difficulty or 0
        offers = improve(board, "easier", moves=rating.moves)
        steps.append(bool(offers) and 3 <= before - offers[0].difficulty <= 20)
        for outcomes, target in zip(met.values(), (before - 10, 25), strict=True):
            outcomes.append(_search(board, "easier", target, rating.moves, is_target=True)[1])
    yield _share("Easier: the first offer is 3 to 20 points easier", steps, 0.8)
    for name, outcomes in met.items():
        yield _share(f"A target {name} is met within 3 points", outcomes, 0.8)


def _solvable(boards: list[Board]) -> Figure:
    random = Random(1)
    broken = filter(None, (_with_a_fatal_wall(board, random) for board in boards))
    repaired = [_search(board, "solvable")[1] for board in broken]
    return _share("Make Solvable: repaired within 10 s, after one added wall", repaired, 0.95)


def _with_a_fatal_wall(board: Board, random: Random) -> Board | None:
    cells = cells_in(board.reach & (board.grid == FLOOR))
    walled = (redrawn(board, {cell: "#"}) for cell in random.sample(cells, len(cells)))
    return next((each for each in walled if solve(each, time_limit=1).status == "unsolvable"), None)


def _search(
    board: Board, goal: Goal, wanted: float | None = None, known: str = "", is_target: bool = False
) -> tuple[float, bool]:
    """The seconds until the first offer, and whether one came within 3 points of `wanted`."""
    started, wait = time.perf_counter(), math.inf
    constraints = Constraints(target=wanted if is_target else None)
    for best, *_ in suggest(board, goal, SearchClock(_SECONDS), constraints, known):
        wait = min(wait, time.perf_counter() - started)
        assert replay(best.board, best.moves).is_solved
        if wanted is None or abs(best.difficulty - wanted) <= 3:
            return wait, True
    return wait, False


def _share(what: str, outcomes: list[bool], target: float | None = None) -> Figure:
    share = statistics.mean(outcomes)
    measured = f"{share:.0%} ({sum(outcomes)} of {len(outcomes)})"
    return (
        Figure(what, measured, f"{target:.0%}", share >= target)
        if target
        else Figure(what, measured)
    )
