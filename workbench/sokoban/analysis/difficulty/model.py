"""From what is measured of a level to the percentage of plays that fail.

The weights are fitted by `benchmarks/sokoban_difficulty.py` to plays on Sokoban Online. That data
is by Chu, Zheng and Fan, "What makes people think a puzzle is fun to solve?" (CogSci 2025).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_MOST_PUSHES_TRIED = 5000
"""Past about this many pushes, more effort alone loses no more players."""
_SPARE_PUSHES = 2
"""Without them, one long walk to a single push would look like a hard level."""


@dataclass(frozen=True)
class Signs:
    """What the simulation shows."""

    pushes_to_win: float
    """How many pushes a simulated player makes, over all attempts, until the level is solved."""
    moves: int
    pushes: int
    """Both of a solution with the fewest pushes."""
    traps: float
    """Of the pushes that look harmless in a position that can be won, the share that lose."""

    def terms(self) -> tuple[float, ...]:
        effort = -math.log(1 / self.pushes_to_win + 1 / _MOST_PUSHES_TRIED)
        walking = math.log(self.moves / (self.pushes + _SPARE_PUSHES))
        # Traps count for more in a level where players go on for longer.
        return 1, effort, walking, self.traps * effort**2


@dataclass(frozen=True)
class RoughSigns:
    """What is seen without a simulation."""

    boxes: int
    openness: float
    """How many of its four neighbours are floor, for the average square."""

    def terms(self) -> tuple[float, ...]:
        return 1, math.log(self.boxes), self.openness


WEIGHTS: dict[type, Sequence[float]] = {
    Signs: (-2.3023, 0.0867, 0.4037, 0.0444),
    RoughSigns: (1.08, 0.87, -1.11),
}


def failure_percentage(signs: Signs | RoughSigns) -> float:
    weighted = zip(WEIGHTS[type(signs)], signs.terms(), strict=True)
    log_odds = sum(weight * term for weight, term in weighted)
    return round(100 / (1 + math.exp(-log_odds)), 1)
