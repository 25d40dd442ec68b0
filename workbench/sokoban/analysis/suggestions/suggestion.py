"""What is asked for, and what is offered."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, Self

from workbench.grid.cells import Cell, Rect
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.board import Board, cells_in
from workbench.sokoban.intents import Intent

Goal = Literal["harder", "easier", "solvable", "intended"]
Request = Goal | Literal["tighter", "start"]
MOST_OFFERED = 12


class Effect(Enum):
    """What a wall on a square would do to the level."""

    UNSOLVABLE = auto()
    HARDER = auto()
    EASIER = auto()
    NO_CHANGE = auto()


@dataclass(frozen=True)
class Constraints:
    locked: frozenset[Cell] = frozenset()
    """Squares that stay as they are."""
    keeps_symmetry: bool = False
    """Walls, goals and boxes each stay as symmetric as they are.

    The mirror images of a change do not count towards its three squares.
    """
    intents: tuple[Intent, ...] = ()
    """The intents, whose squares stay as they are. Those that are needed stay needed."""
    target: float | None = None
    """The difficulty to aim at."""
    area: Rect | None = None
    """All squares outside it stay as they are."""

    def fixed_on(self, board: Board) -> frozenset[Cell]:
        """All the squares that stay as they are."""
        cells = ((x, y) for y in range(board.height) for x in range(board.width))
        outside = [cell for cell in cells if not self.area.holds(cell)] if self.area else []
        return self.locked.union(outside, *(intent.cells for intent in self.intents))


@dataclass(frozen=True)
class Suggestion:
    board: Board
    """The changed board. It is as large as the original, so that a cell means the same on both."""
    cells: tuple[Cell, ...]
    """The cells that differ from the original."""
    moves: str
    """A solution. It has been replayed."""
    difficulty: float
    is_rough: bool

    @classmethod
    def of(cls, original: Board, board: Board, rating: Rating) -> Self:
        assert rating.difficulty is not None
        cells = cells_in(original.grid != board.grid)
        return cls(board, cells, rating.moves, rating.difficulty, rating.is_rough)


def varied(ranked: Iterable[Suggestion]) -> tuple[Suggestion, ...]:
    """The first few, without those that only elaborate on a better one."""
    offered: list[Suggestion] = []
    for each in ranked:
        if len(offered) == MOST_OFFERED:
            break
        if not any(_elaborates(each, better) for better in offered):
            offered.append(each)
    return tuple(offered)


def _elaborates(suggestion: Suggestion, better: Suggestion) -> bool:
    mine, theirs = suggestion.board.grid, better.board.grid
    shared = sum(bool(mine[y, x] == theirs[y, x]) for x, y in better.cells)
    return shared == len(better.cells) or (
        shared >= max(2, len(better.cells) - 1) and len(suggestion.cells) >= len(better.cells)
    )
