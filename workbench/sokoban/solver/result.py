"""What the solver is allowed, and what it says while it runs and when it stops."""

import time
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workbench.core.text import Text

Mode = Literal["fast", "pushes", "moves"]
Cell = tuple[int, int]
"""`(x, y)` in the rows that were given."""


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory: int
    nodes: int | None
    cancel: NDArray[np.uint8]
    cores: int
    started: float = field(default_factory=time.perf_counter)

    def met(self, nodes: int) -> Text | None:
        """Why a search that has expanded so many nodes must stop, if it must."""
        if self.cancel[0]:
            return Text("Stopped")
        if self.nodes is not None and nodes >= self.nodes:
            return Text("Gave up at the limit of positions")
        if time.perf_counter() - self.started >= self.seconds:
            return Text("Gave up at the time limit")
        return None


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    GAVE_UP = "gave_up"
    INVALID = "invalid"


@dataclass(frozen=True)
class Result:
    status: Status
    reason: Text
    """One phrase for people: what kind of solution this is, or why there is none."""
    moves: str = ""
    """LURD, with capitals for pushes. It has been replayed."""
    optimal: Literal["pushes", "moves"] | None = None
    """What the solution is proved to have the fewest of."""
    seconds: float = 0.0
    nodes: int = 0
    stuck: tuple[Cell, ...] = ()
    """Boxes that can never all reach goals, wherever the others are. It may be empty."""

    @property
    def pushes(self) -> int:
        return sum(move.isupper() for move in self.moves)


@dataclass(frozen=True)
class SearchProgress:
    strategy: Text
    seconds: float
    nodes: int
    lower_bound: int | None
    """No solution is shorter than this, in the mode's unit. None in mode `fast`."""
    packed: int
    """How many boxes stand on goals in the best position so far, which follows."""
    boxes: tuple[Cell, ...]
    player: Cell
