"""Time mode `fast` on a level file, on one core, and print a row of a table for each level.

The clock is the processor time of the search, so other programs hardly disturb it. Only the
solver's public names are used: with another checkout first on PYTHONPATH, this times that one.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from workbench.sokoban import load, replay
from workbench.sokoban.solver import Result, Status, solve, warm_up

COLUMNS = ("level", "solved", "cpu_s", "pushes", "moves")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="every level in it must have a solution")
    parser.add_argument("seconds", type=float, help="the limit for each level")
    parser.add_argument("levels", type=int, nargs="*", help="numbered from 1; by default all")
    arguments = parser.parse_args()
    levels = load(arguments.file).levels
    warm_up()
    print(*COLUMNS, sep="\t")
    for number in arguments.levels or range(1, len(levels) + 1):
        board = levels[number - 1].board
        result, seconds = _timed(board.rows, arguments.seconds)
        assert result.status in (Status.SOLVED, Status.GAVE_UP), (number, result)
        solved = result.status is Status.SOLVED and seconds <= arguments.seconds
        assert not solved or replay(board, result.moves).is_solved, number
        row = number, int(solved), f"{seconds:.3f}", result.pushes, len(result.moves)
        print(*row, sep="\t", flush=True)


def _timed(rows: Sequence[str], limit: float) -> tuple[Result, float]:
    cancel, started = np.zeros(1, np.uint8), time.thread_time()

    def watch(_: object) -> None:
        cancel[0] = time.thread_time() - started > limit

    result = solve(rows, time_limit=float("inf"), cancel=cancel, on_progress=watch)
    return result, time.thread_time() - started


if __name__ == "__main__":
    main()
