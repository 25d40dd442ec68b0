"""How long work may go on."""

import math
from collections.abc import Generator
from time import monotonic
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.sokoban import solver
from workbench.sokoban.board import Board

Value = TypeVar("Value")
Flag = NDArray[np.uint8]
"""One element, which anyone may set to 1 to stop the work."""


MEMORY_LIMIT = 256 << 20
"""The bytes for a search that is only one step of some larger work."""


class OutOfTimeError(Exception):
    """The clock ran out, or was cancelled, before the work ended."""


class SearchClock:
    def __init__(self, seconds: float = math.inf, cancel: Flag | None = None) -> None:
        self.cancel: Flag = np.zeros(1, np.uint8) if cancel is None else cancel
        self._end = monotonic() + seconds

    @property
    def left(self) -> float:
        return 0.0 if self.cancel[0] else max(0.0, self._end - monotonic())

    def part(self, seconds: float) -> "SearchClock":
        """A clock that runs out after `seconds`, or when this one does."""
        return SearchClock(min(seconds, self.left), self.cancel)

    def extend(self, seconds: float) -> None:
        self._end += seconds

    def solve(self, board: Board, memory_limit: int = MEMORY_LIMIT) -> solver.Result:
        """Look for any solution in the time that is left."""
        return solver.solve(
            board.rows, time_limit=self.left, memory_limit=memory_limit, cancel=self.cancel
        )

    def run(self, steps: Generator[None, None, Value]) -> Value:
        """Drive work that yields now and then to its end, or raise `OutOfTimeError`."""
        while self.left:
            try:
                next(steps)
            except StopIteration as end:
                value: Value = end.value
                return value
        raise OutOfTimeError
