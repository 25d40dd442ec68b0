"""Solving many levels at once, each in a worker process."""

import os
import time
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from queue import SimpleQueue

from workbench.core import Progress, Text
from workbench.core.workers import Link, MemoryBudget, Worker, WorkerLostError
from workbench.sokoban import solver
from workbench.sokoban.analysis import optimizer
from workbench.sokoban.analysis.clock import Clock
from workbench.sokoban.analysis.measures import Metric, length, shortest
from workbench.sokoban.board import Board
from workbench.sokoban.model import Level, Solution
from workbench.sokoban.solver import Mode, Result, Status


@dataclass(frozen=True)
class Order:
    mode: Mode
    seconds: float
    """For each level, optimising included."""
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
    """Each level's key and result, as it ends. The jobs share `memory_limit` equally.

    `on_solution` hears, on another thread, of each solution that is still being shortened.
    """
    jobs = max(1, min(jobs, len(levels)))
    budget, progress = MemoryBudget(memory_limit), Progress()
    idle: SimpleQueue[Worker] = SimpleQueue()

    def solve(key: int, level: Level) -> Result:
        task = partial(solve_level, level.board, level.solving_moves, order)
        worker, started = idle.get(), time.monotonic()
        try:
            return worker.run(task, memory_limit // jobs, progress, partial(on_solution, key))
        except WorkerLostError as error:
            return Result(Status.GAVE_UP, error.cause, seconds=time.monotonic() - started)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        workers = [Worker(budget) for _ in range(jobs)]
        for worker in workers:
            stack.callback(worker.close)
            idle.put(worker)
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(progress.cancel)
        keys = {pool.submit(solve, key, level): key for key, level in levels.items()}
        for future in as_completed(keys):
            yield keys[future], future.result()


def solve_level(board: Board, stored: tuple[str, ...], order: Order, link: Link) -> Result:
    """When optimising in mode `fast`, a stored solution takes the place of a search."""
    if order.optimize:
        solver.warm_up(order.mode)
        optimizer.warm_up()
    started, clock = time.monotonic(), Clock(order.seconds, link.cancel)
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
    """`level` with a solver's answer among its solutions, unless it holds one that is as short."""
    pushes, count = length(moves)
    stored = map(length, level.solving_moves)
    if not moves or any(each[0] <= pushes and each[1] <= count for each in stored):
        return level
    title = f"Solution (fewest {optimal})" if optimal else "Solution"
    return level.with_solution(Solution(moves, title))
