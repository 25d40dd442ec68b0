"""Solving many levels at once, each in a worker process."""

import os
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from workbench.core import CancelledError, Progress, Text
from workbench.core.workers import Link, MemoryBudget, Worker, WorkerLostError
from workbench.sokoban import solver
from workbench.sokoban.analysis import optimizer
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.measures import Metric, length, shortest
from workbench.sokoban.board import Board
from workbench.sokoban.model import Level, Solution
from workbench.sokoban.solver import Mode, Result, Status

_Answer = TypeVar("_Answer")
_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Order:
    mode: Mode
    seconds: float
    """The time for each level, optimising included."""
    optimize: Metric | None = None
    cores: int = 1


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def solve_levels(
    levels: Mapping[int, Level],
    order: Order,
    jobs: int,
    memory_limit: int,
    on_solution: Callable[[int, Result], object] = lambda key, result: None,
) -> Generator[tuple[int, Result], None, None]:
    """Yield each level's key and result as it ends. The jobs share `memory_limit` equally.

    `on_solution` hears, on another thread, of each solution that is still being shortened.
    """
    tasks = {
        key: partial(solve_level, level.board, level.solving_moves, order)
        for key, level in levels.items()
    }
    lost = partial(Result, Status.GAVE_UP)
    return run_on_levels(tasks, None, jobs, memory_limit, lost, on_solution)


def run_on_levels(
    tasks: Mapping[int, Callable[[Link], _Answer]],
    prepare: Callable[[Link], object] | None,
    jobs: int,
    memory_limit: int,
    lost: Callable[[Text], _Answer],
    on_report: Callable[[int, Any], object] = lambda key, news: None,
    waiter: Progress | None = None,
) -> Generator[tuple[int, _Answer], None, None]:
    """Yield each task's key and answer as it ends. `lost` gives the answer if a worker dies.

    One worker runs `prepare` before any task starts, so that kernels are compiled only once.
    With a `waiter` the workers yield to the window, and cancelling it raises `CancelledError`.
    """
    jobs = max(1, min(jobs, len(tasks)))
    budget, progress = MemoryBudget(memory_limit), Progress()
    idle: SimpleQueue[Worker] = SimpleQueue()

    def run(key: int) -> _Answer:
        worker = idle.get()
        try:
            return worker.run(tasks[key], memory_limit // jobs, progress, partial(on_report, key))
        except WorkerLostError as error:
            return lost(error.cause)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        workers = [Worker(budget, background=waiter is not None) for _ in range(jobs)]
        for worker in workers:
            stack.callback(worker.close)
            idle.put(worker)
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(progress.cancel)
        if prepare:
            with suppress(WorkerLostError):
                prepared = pool.submit(workers[0].run, prepare, 0, progress)
                next(_as_they_end([prepared], waiter)).result()
        keys = {pool.submit(run, key): key for key in tasks}
        for future in _as_they_end(list(keys), waiter):
            yield keys[future], future.result()


def _as_they_end(futures: list[Future[Any]], waiter: Progress | None) -> Iterator[Future[Any]]:
    """Yield futures as they end, waking often to see a cancel or, on Windows, Ctrl+C."""
    ended: SimpleQueue[Future[Any]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(ended.put)
    left = len(futures)
    while left:
        if waiter and waiter.cancelled:
            raise CancelledError
        with suppress(Empty):
            yield ended.get(timeout=_POLL_SECONDS)
            left -= 1


def solve_level(board: Board, stored: tuple[str, ...], order: Order, link: Link) -> Result:
    """Solve one level in a worker.

    In mode `fast`, a stored solution replaces the search when optimising.
    """
    if order.optimize:
        solver.warm_up(order.mode)
        optimizer.warm_up()
    started, clock = time.monotonic(), SearchClock(order.seconds, link.cancel)
    unproved = Text("A solution, perhaps not the shortest")
    if order.optimize and order.mode == "fast" and stored:
        result = Result(Status.SOLVED, unproved, shortest(stored, order.optimize))
    else:
        result = solver.solve(
            board.rows,
            order.mode,
            time_limit=order.seconds,
            memory_limit=link.memory_limit,
            cancel=link.cancel,
            cores=order.cores,
        )
    if not order.optimize or result.status is not Status.SOLVED:
        return result

    def with_moves(moves: str) -> Result:
        shortened = replace(result, moves=moves, seconds=time.monotonic() - started)
        proved = result.optimal
        if proved and length(moves, proved)[0] > length(result.moves, proved)[0]:
            return replace(shortened, optimal=None, reason=unproved)
        return shortened

    def report(moves: str) -> None:
        link.report(with_moves(moves))

    report(moves := shortest((result.moves, *stored), order.optimize))
    return with_moves(
        optimizer.shorten(board, moves, order.optimize, clock, link.memory_limit, report)
    )


def with_solution(level: Level, moves: str, optimal: Metric | None = None) -> Level:
    """Add a solver's answer to a level's solutions, unless it has one that is as short."""
    pushes, count = length(moves)
    stored = map(length, level.solving_moves)
    if not moves or any(each[0] <= pushes and each[1] <= count for each in stored):
        return level
    title = f"Solution (fewest {optimal})" if optimal else "Solution"
    return level.with_solution(Solution(moves, title))
