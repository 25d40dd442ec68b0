"""The model that turns what is measured of a level into the percentage of plays that fail.

The weights are fitted by `benchmarks/sokoban_difficulty.py` to plays on Sokoban Online. That data
is by Chu, Zheng and Fan, "What makes people think a puzzle is fun to solve?" (CogSci 2025).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

VERSION = 2
"""Raise this when the simulation changes, so that remembered ratings are worked out again."""
_MOST_PUSHES_TRIED = 5000
"""The number of pushes past which more effort alone loses no more players."""
_SPARE_PUSHES = 2
"""Pushes added to the count, or one long walk to a single push would look like a hard level."""


@dataclass(frozen=True)
class Signs:
    """What the simulation shows."""

    pushes_to_win: float
    """How many pushes a simulated player makes, over all attempts, until the level is solved."""
    moves: int
    pushes: int
    """The moves and the pushes of a solution with the fewest pushes."""
    traps: float
    """The share that lose, of the pushes that look harmless in a position that can be won."""

    def terms(self) -> tuple[float, ...]:
        effort = -math.log(1 / self.pushes_to_win + 1 / _MOST_PUSHES_TRIED)
        walking = math.log(self.moves / (self.pushes + _SPARE_PUSHES))
        # Traps count for more in a level where players go on for longer.
        return 1, effort, walking, self.traps * effort**2


@dataclass(frozen=True)
class SampledSigns:
    """What the simulation of a big level's samples shows."""

    boxes: int
    """How many play a part."""
    samples: tuple[tuple[int, Signs], ...]
    """The samples, each with the number of its boxes."""

    def terms(self) -> tuple[float, ...]:
        """Count the level as so many puzzles like its samples, all of which must be solved."""
        samples = self.samples or (_USUAL_SAMPLE,)
        # Hazards add up where chances of success multiply.
        hazard = fmean(math.log1p(math.exp(_log_odds(signs))) for _, signs in samples)
        puzzles = max(1, self.boxes * fmean(1 / boxes for boxes, _ in samples))
        return 1, math.log(hazard), math.log(puzzles)


_USUAL_SAMPLE = 3, Signs(500, 60, 15, 0.1)
"""The sample that stands in where none can be taken, as when every box starts on a goal."""
WEIGHTS: dict[type, Sequence[float]] = {
    Signs: (-2.3035, 0.088, 0.4042, 0.0438),
    SampledSigns: (0.226, 1.056, 1.651),
}


def failure_percentage(signs: Signs | SampledSigns) -> float:
    return round(100 / (1 + math.exp(-_log_odds(signs))), 1)


def _log_odds(signs: Signs | SampledSigns) -> float:
    weighted = zip(WEIGHTS[type(signs)], signs.terms(), strict=True)
    return sum(weight * term for weight, term in weighted)
