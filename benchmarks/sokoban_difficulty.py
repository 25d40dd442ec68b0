"""Fits the difficulty model to real players, and cross-validates it.

    python -m benchmarks.sokoban_difficulty FOLDER

FOLDER holds `levels.tsv`, with the columns `collection`, `plays`, `solves` and `rows`. The weights
that are printed belong in `workbench/sokoban/analysis/difficulty/model.py`.

Each level is predicted by weights fitted without it. But the terms and the simulated player were
chosen on the same data, among some 150 that were tried, and that flatters the figures.
"""

import csv
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks.harness import Figure, Setup
from workbench.sokoban import Board, load, rate, solve
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.difficulty.samples import sampled_signs
from workbench.sokoban.analysis.measures import slack
from workbench.sokoban.edits import redrawn

Floats = NDArray[np.float64]
_FOLDS = 10
_PADDINGS = 4
"""How many squares of each level are tried for an idle box."""


def measure(setup: Setup) -> Iterator[Figure]:
    if setup.players is not None:
        yield from figures(setup.players)
    if setup.levels is not None:
        yield from big_levels(setup.levels)


def big_levels(folder: Path) -> Iterator[Figure]:
    """Rate the XSokoban levels that are solved in a second, and again with one more idle box."""
    small = [rate(level.board, time_limit=1) for level in load(folder / "microban.xsb").levels]
    big, seconds, changes, random = [], [], [], Random(1)
    for board in (level.board for level in load(folder / "xsokoban.xsb").levels):
        if moves := solve(board, time_limit=1).moves:
            started = time.process_time()
            big.append(rate(board, moves=moves).difficulty or 0)
            seconds.append(time.process_time() - started)
            unused = slack(board, moves).floor
            for cell in random.sample(unused, min(len(unused), _PADDINGS)):
                padded = redrawn(board, {cell: "*"})
                changes.append(abs((rate(padded, moves=moves).difficulty or 0) - big[-1]))
    what = f"Rate an XSokoban level that has a solution, the slowest of {len(big)}"
    yield Figure(what, f"{max(seconds):.1f} s", "5 s", max(seconds) <= 5)
    lead = statistics.median(big) - statistics.median(each.difficulty or 0 for each in small)
    yield Figure("Their median, above Microban's", f"{lead:.0f} points", "20 points", lead >= 20)
    what = f"A box added on a goal on an unused square, the largest change of {len(changes)}"
    yield Figure(what, f"{max(changes):.1f} points", "2 points", max(changes) < 2)


def figures(folder: Path) -> Iterator[Figure]:
    with (folder / "levels.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    failed = np.array([1 - int(row["solves"]) / int(row["plays"]) for row in rows])
    log_odds = np.log(failed / (1 - failed))
    boards = [Board.parse(row["rows"]) for row in rows]
    ratings = [rate(board) for board in boards]
    small = np.array([rating.signs is not None for rating in ratings])
    terms = np.array([rating.signs.terms() for rating in ratings if rating.signs])
    rough = np.array([sampled_signs(board, SearchClock().cancel).terms() for board in boards])
    is_fuller = np.array([len(board.boxes) > 3 for board in boards])
    at_random = np.random.default_rng(1).permutation(len(rows)) % _FOLDS
    by_collection = np.array([row["collection"] for row in rows])

    for name, folds in ((f"{_FOLDS} folds", at_random), ("by collection", by_collection)):
        predicted = _cross_validated(rough, log_odds, folds)
        rough_figure = _spearman(predicted, failed)
        fuller_figure = _spearman(predicted[is_fuller], failed[is_fuller])
        predicted[small] = _cross_validated(terms, log_odds[small], folds[small])
        figure = _spearman(predicted, failed)
        what = f"Rank correlation with failure, {len(rows)} levels, cross-validated ({name})"
        yield Figure(what, f"{figure:.3f}", "0.65", figure >= 0.65)
        yield Figure(
            "The same on samples alone", f"{rough_figure:.3f}", "0.55", rough_figure >= 0.55
        )
        what = f"The same, on the {is_fuller.sum()} levels that have more boxes than a sample"
        yield Figure(what, f"{fuller_figure:.3f}")
    shipped = np.array([rating.difficulty for rating in ratings], float)
    error = np.abs(shipped - 100 * failed).mean()
    yield Figure("Mean error of the difficulty, on the fitted levels", f"{error:.1f} points")
    yield Figure("Fitted weights", str(_fit(terms, log_odds[small]).round(4).tolist()))
    yield Figure("Fitted weights for samples", str(_fit(rough, log_odds).round(3).tolist()))


def _fit(terms: Floats, log_odds: Floats) -> Floats:
    return np.asarray(np.linalg.lstsq(terms, log_odds)[0], float)


def _cross_validated(terms: Floats, log_odds: Floats, folds: NDArray[np.generic]) -> Floats:
    predicted = np.zeros(len(terms))
    for fold in np.unique(folds):
        held = folds == fold
        predicted[held] = terms[held] @ _fit(terms[~held], log_odds[~held])
    return predicted


def _spearman(first: Floats, second: Floats) -> float:
    return float(np.corrcoef(_ranks(first), _ranks(second))[0, 1])


def _ranks(values: Floats) -> Floats:
    """Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[places], float)


if __name__ == "__main__":
    for each in figures(Path(sys.argv[1])):
        print(f"{each.what}: {each.measured}")
