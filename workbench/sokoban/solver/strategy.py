"""What every way of searching offers to the portfolio that runs it, and how it takes chances."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import TypeVar

from workbench.core.text import Text
from workbench.sokoban.solver.board.store import Line, Place

_Choice = TypeVar("_Choice")
Steps = Generator[None, None, Line | None]
"""Yields every few milliseconds. Ends with a solution, or with None when there is none."""


@dataclass
class Report:
    """The progress of a strategy, which it keeps up to date as it runs."""

    name: Text
    nodes: int = 0
    work: int = 0
    """Roughly squares visited: a clock that reads the same on every machine."""
    node_limit: int = 1 << 62
    """The strategy pauses when `nodes` gets here."""
    lower_bound: int = 0
    best: Place | None = None
    """The most promising position so far."""


class Dice:
    """Seeded choices. Of Random's methods, only `random` is promised never to change."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def chance(self, odds: float) -> bool:
        return self._random() < odds

    def one_of(self, *choices: _Choice) -> _Choice:
        return choices[int(self._random() * len(choices))]

    def shuffled(self, items: list[int]) -> list[int]:
        return sorted(items, key=lambda _: self._random())


def luby() -> Iterator[int]:
    """Yield Luby's sequence of turn lengths (Luby, Sinclair and Zuckerman, 1993).

    It gives the same total time to each power of two.

    >>> from itertools import islice
    >>> list(islice(luby(), 10))
    [1, 1, 2, 1, 1, 2, 4, 1, 1, 2]
    """
    for turn in count(1):
        yield from (1 << power for power in range((turn & -turn).bit_length()))
