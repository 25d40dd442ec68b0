"""Fitting a floor's map and its notes on one page, each note as near its room as may be.

The page is cut into columns, and the notes go in the stretches of those that the map leaves free.
"""

import math
from collections.abc import Sequence
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from workbench.grid.cells import Mask

GUTTER, GAP = 9.0, 5.0
_CLEARANCE = 3.0
Point = tuple[float, float]


class Margin(NamedTuple):
    """A free stretch of a column."""

    left: float
    top: float
    height: float


def column_width(page: Point, columns: int) -> float:
    return (page[0] + GUTTER) / columns - GUTTER


def margins(inked: Mask, tile: float, page: Point, columns: int) -> list[Margin]:
    """List what a map in the middle of the page leaves free, a tile being so many points."""
    (rows, across), width = inked.shape, column_width(page, columns)
    left, top = (page[0] - across * tile) / 2, (page[1] - rows * tile) / 2
    found = []
    for x in (column * (width + GUTTER) for column in range(columns)):
        first, last = ((edge - left) / tile for edge in (x - _CLEARANCE, x + width + _CLEARANCE))
        taken = inked[:, max(math.floor(first), 0) : max(math.ceil(last), 0)].any(axis=1)
        for is_taken, run in groupby(enumerate(np.pad(taken, 1).tolist()), lambda row: row[1]):
            numbers = [number for number, _ in run]
            start = top + (numbers[0] - 1) * tile + _CLEARANCE if numbers[0] else 0
            end = top + numbers[-1] * tile - _CLEARANCE if numbers[-1] <= rows else page[1]
            if not is_taken and end > start:
                found.append(Margin(x, start, end - start))
    return found


def packed(heights: Sequence[float], free: Sequence[Margin]) -> list[int] | None:
    """Give each note a margin, wherever that lies, or None if they do not fit."""
    left, homes = [each.height + GAP for each in free], [0] * len(heights)
    for note in sorted(range(len(heights)), key=lambda at: -heights[at]):
        fitting = [at for at, space in enumerate(left) if space >= heights[note] + GAP]
        if not fitting:
            return None
        homes[note] = min(fitting, key=left.__getitem__)
        left[homes[note]] -= heights[note] + GAP
    return homes


def corners(
    heights: Sequence[float], anchors: Sequence[Point], free: Sequence[Margin], width: float
) -> list[Point]:
    """Place notes that can be `packed`, each near its anchor, and give their top left corners."""
    homes = packed(heights, free) or []
    x, y = np.array(anchors).reshape(-1, 2).T[..., None]
    left, top, height = np.array(free).reshape(-1, 3).T
    costs = np.maximum(abs(x - left - width / 2) - width / 4, 0) ** 2
    costs += np.maximum(abs(y - top - height / 2) - height / 3, 0) ** 2

    def fits(tried: list[int], margin: int) -> bool:
        used = sum(each + GAP for each, home in zip(heights, tried, strict=True) if home == margin)
        return used <= free[margin].height + GAP

    is_better, notes = True, range(len(homes))
    while is_better:
        is_better = False
        for group in (*((note,) for note in notes), *combinations(notes, 2)):
            moves = (
                [(at,) for at in range(len(free))]
                if len(group) == 1
                else [[homes[n] for n in group[::-1]]]
            )
            for move in moves:
                new = dict(zip(group, move, strict=True))
                if sum(costs[note, at] - costs[note, homes[note]] for note, at in new.items()) < -1:
                    tried = [new.get(note, home) for note, home in enumerate(homes)]
                    if all(fits(tried, at) for at in move):
                        homes, is_better = tried, True
    found: dict[int, Point] = {}
    for at, margin in enumerate(free):
        own = sorted((note for note in notes if homes[note] == at), key=lambda n: anchors[n][1])
        lowest, below = margin.top, sum(heights[note] + GAP for note in own) - GAP
        for note in own:
            level = max(
                min(anchors[note][1] - heights[note] / 2, margin.top + margin.height - below),
                lowest,
            )
            found[note] = margin.left, level
            lowest, below = level + heights[note] + GAP, below - heights[note] - GAP
    return [found[note] for note in notes]
