"""A level's difficulty, and what makes it so."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from workbench.grid.cells import Cell
from workbench.sokoban.analysis.difficulty.model import Signs
from workbench.sokoban.analysis.measures import Push, have_same_pushes, length
from workbench.sokoban.board import Board
from workbench.sokoban.solver import Status


@dataclass(frozen=True)
class Mistakes:
    """Pushes that look harmless and lose. Shares are of all such that simulated players make."""

    heat: Mapping[Cell, float]
    """The share, by the square that the box is pushed to."""
    commonest: Push
    share: float
    moves: str
    """The moves from the start, ending with the commonest one where it is most often made."""


@dataclass(frozen=True)
class Rating:
    status: Status
    difficulty: float | None = None
    """The estimated percentage of plays that fail. Only a solved level has one."""
    moves: str = ""
    """A solution. Unless the rating is rough, it has the fewest pushes."""
    positions: int = field(default=0, repr=False)
    """How many the level has, if all were explored."""
    signs: Signs | None = field(default=None, repr=False)
    mistakes: Mistakes | None = field(default=None, repr=False)
    other_moves: str = ""
    """A solution with as few pushes that is not `moves` in another order, if there is one."""

    @property
    def is_rough(self) -> bool:
        """Whether the level is too big to simulate, and was rated on samples."""
        return self.difficulty is not None and self.signs is None

    def with_solution(self, board: Board, moves: str) -> "Rating":
        """Take `moves` if they are shorter. `other_moves` remains a different solution."""
        if length(moves) >= length(self.moves):
            return self
        if self.other_moves and have_same_pushes(board, self.other_moves, moves):
            return replace(self, moves=moves, other_moves=self.moves)
        return replace(self, moves=moves)
