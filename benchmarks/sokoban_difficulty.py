"""Fits the difficulty model to real players, and cross-validates it.

    python -m benchmarks.sokoban_difficulty FOLDER

FOLDER holds `levels.tsv`, with the columns `collection`, `plays`, `solves` and `rows`. The weights
that are printed belong in `workbench/sokoban/analysis/difficulty/model.py`.

Each level is predicted by weights fitted without it. But the terms and the simulated player were
chosen on the same data, among some 150 that were tried, and that flatters the figures.
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.harness import Figure, Setup
from workbench.sokoban import Board, rate
from workbench.sokoban.analysis.difficulty.estimate import rough_signs

Floats = NDArray[np.float64]
_FOLDS = 10


def measure(setup: Setup) -> Iterator[Figure]:
    if setup.players is not None:
        yield from figures(setup.players)


def figures(folder: Path) -> Iterator[Figure]:
    with (folder / "levels.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    failed = np.array([1 - int(row["solves"]) / int(row["plays"]) for row in rows])
    log_odds = np.log(failed / (1 - failed))
    boards = [Board.parse(row["rows"]) for row in rows]
    ratings = [rate(board) for board in boards]
    small = np.array([rating.signs is not None for rating in ratings])
    terms = np.array([rating.signs.terms() for rating in ratings if rating.signs])
    rough = np.array([rough_signs(board).terms() for board in boards])
    at_random = np.random.default_rng(1).permutation(len(rows)) % _FOLDS
    by_collection = np.array([row["collection"] for row in rows])

    for name, folds in ((f"{_FOLDS} folds", at_random), ("by collection", by_collection)):
        predicted = _cross_validated(rough, log_odds, folds)
        rough_figure = _spearman(predicted, failed)
        predicted[small] = _cross_validated(terms, log_odds[small], folds[small])
        figure = _spearman(predicted, failed)
        what = f"Rank correlation with failure, {len(rows)} levels, cross-validated ({name})"
        yield Figure(what, f"{figure:.3f}", "0.65", figure >= 0.65)
        yield Figure("The same for the rough estimate alone", f"{rough_figure:.3f}")
    shipped = np.array([rating.difficulty for rating in ratings], float)
    error = np.abs(shipped - 100 * failed).mean()
    yield Figure("Mean error of the difficulty, on the fitted levels", f"{error:.1f} points")
    yield Figure("Fitted weights", str(_fit(terms, log_odds[small]).round(4).tolist()))
    yield Figure(
        "Fitted weights of the rough estimate", str(_fit(rough, log_odds).round(3).tolist())
    )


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
