"""Turning and mirroring, and what stays the same under both."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.sokoban.board import FLOOR, WALL, Board


@dataclass(frozen=True)
class Turn:
    """A mirroring left to right, if any, and then quarter turns clockwise."""

    quarters: int = 0
    mirrored: bool = False

    @property
    def inverse(self) -> "Turn":
        return self if self.mirrored else Turn(-self.quarters % 4)

    def then(self, other: "Turn") -> "Turn":
        """
        >>> CLOCKWISE.then(MIRROR).moves("u")
        'l'
        """
        quarters = other.quarters + (-self.quarters if other.mirrored else self.quarters)
        return Turn(quarters % 4, self.mirrored != other.mirrored)

    def grid(self, grid: NDArray[Any]) -> NDArray[Any]:
        return np.rot90(grid[:, ::-1] if self.mirrored else grid, -self.quarters)

    def board(self, board: Board) -> Board:
        """About its middle, so that it stays where it was on the drawing surface."""
        turned = self.grid(board.grid)
        shift = int((board.width - turned.shape[1]) / 2)
        return Board.from_grid(turned, (board.origin[0] + shift, board.origin[1] - shift))

    def moves(self, moves: str) -> str:
        """
        >>> CLOCKWISE.moves("uR*l")
        'rD*u'
        """
        source = "ruld" if self.mirrored else "lurd"
        target = ("lurd" * 2)[self.quarters % 4 :][:4]
        return moves.translate(str.maketrans(source + source.upper(), target + target.upper()))


UNTURNED, CLOCKWISE, ANTICLOCKWISE = Turn(), Turn(1), Turn(3)
MIRROR, FLIP = Turn(0, True), Turn(2, True)
TURNS = tuple(Turn(quarters, mirrored) for mirrored in (False, True) for quarters in range(4))


class CanonicalForm(NamedTuple):
    key: str
    """Equal for boards that differ only by turning, mirroring or what lies out of reach."""
    turn: Turn
    """What brings the board into the one position that all of those share."""


def canonical_key(board: Board) -> str:
    return canonical_form(board).key


@derived
def canonical_form(board: Board) -> CanonicalForm:
    grid = board.grid
    if board.count("@+"):
        ys, xs = (np.flatnonzero(board.reach.any(axis=axis)) for axis in (1, 0))
        grid = np.where(board.reach, grid | FLOOR, np.uint8(WALL))
        grid = grid[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    forms = enumerate(turn.grid(grid) for turn in TURNS)
    shape, data, which = min((form.shape, form.tobytes(), index) for index, form in forms)
    key = hashlib.sha256(repr(shape).encode() + data).hexdigest()[:32]
    return CanonicalForm(key, TURNS[which])


def duplicates(boards: Iterable[Board]) -> list[list[int]]:
    """The indices of each group of boards that are the same puzzle."""
    groups = defaultdict(list)
    for index, board in enumerate(boards):
        if board.rows:
            groups[canonical_key(board)].append(index)
    return [group for group in groups.values() if len(group) > 1]
