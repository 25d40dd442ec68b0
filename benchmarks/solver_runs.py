"""What the solver's suites share: a level set solved on one core, and the tables beside it."""

import csv
from pathlib import Path

from workbench.sokoban import load
from workbench.sokoban.rules import replay
from workbench.sokoban.solver import Mode, Result, Status, solve

SECONDS = 10


def solve_set(folder: Path, name: str, mode: Mode) -> dict[int, Result]:
    """The solved levels by number, each replayed. Every level of these sets has a solution."""
    solved = {}
    for number, level in enumerate(load(folder / f"{name}.xsb").levels, 1):
        result = solve(level.board.rows, mode, time_limit=SECONDS)
        assert result.status in (Status.SOLVED, Status.GAVE_UP), (name, number, result)
        if result.status is Status.SOLVED and result.seconds <= SECONDS:
            assert replay(level.board, result.moves).is_solved, (name, number)
            solved[number] = result
    return solved


def read_table(path: Path) -> dict[int, dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return {int(row["level"]): row for row in csv.DictReader(file, delimiter="\t")}
