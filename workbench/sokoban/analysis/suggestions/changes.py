"""The small changes that a level allows. Whether they are any good is for others to say."""

from collections.abc import Sequence
from random import Random

import numpy as np

from workbench.grid.cells import Cell, Mask, apart, widened
from workbench.grid.turning import TURNS, Turn
from workbench.sokoban.analysis.measures import pushes_in
from workbench.sokoban.analysis.suggestions.suggestion import Constraints
from workbench.sokoban.board import (
    BOX,
    FLAGS,
    FLOOR,
    GOAL,
    LOOSE_FLOOR,
    PLAYER,
    WALL,
    Board,
    cells_in,
)
from workbench.sokoban.edits import redrawn

Change = frozenset[tuple[Cell, int]]
"""Squares, each of which gains or loses a wall, a box, a goal or the player."""

MOST_SQUARES = 3
_SHARE_ALONG_ROUTES = 0.3
_NEAR = 2
_CHARACTERS = {flags & ~FLOOR: each for each, flags in FLAGS.items() if each != LOOSE_FLOOR}


class Changes:
    def __init__(
        self, board: Board, constraints: Constraints, moves: str = "", steps: int = 1
    ) -> None:
        """Prepare the changes of a board. `moves` is its solution, if it has one.

        A change may take `MOST_SQUARES` for each of so many `steps`.
        """
        self._most_squares = MOST_SQUARES * steps
        self._board, self._locked = board, constraints.fixed_on(board)
        routes: dict[int, list[Cell]] = {}
        for push in pushes_in(board, moves):
            routes.setdefault(push.box, [push.source]).append(push.target)
        self._routes = list(routes.values())
        self._contents = board.grid & ~np.uint8(FLOOR)
        inside = board.grid & FLOOR > 0
        self._floor = self._unlocked(board.reach & inside)
        self._boxes, self._goals = (self._unlocked(board.grid & each > 0) for each in (BOX, GOAL))
        self._walls = self._unlocked(_inner_walls(board))
        self._symmetries = {
            layer: _symmetries(board, layer)
            for layer in (WALL, BOX, GOAL)
            if constraints.keeps_symmetry
        }

    def of_one_square(self) -> list[Change]:
        """Every change of one square.

        Removals of walls come first, the most exposed before others.
        """
        floor, contents = self._board.reach, self._contents

        def exposure(wall: Cell) -> int:
            x, y = wall
            return int(floor[y - 1 : y + 2, x].sum() + floor[y, x - 1 : x + 2].sum())

        walls = sorted(self._walls, key=exposure, reverse=True)
        empty = [(x, y) for x, y in self._floor if not contents[y, x]]
        homes = [(x, y) for x, y in self._boxes if contents[y, x] & GOAL]
        return [
            *(frozenset({(cell, WALL)}) for cell in walls + empty),
            *(frozenset({(cell, BOX), (cell, GOAL)}) for cell in homes),
        ]

    def any(self, random: Random) -> Change:
        """A random change of one thing: a wall, a move, or a box with its goal."""
        if self._routes and random.random() < _SHARE_ALONG_ROUTES:
            return self._along(random.choice(self._routes), random)
        floor, boxes, goals = self._floor, self._boxes, self._goals
        kinds: dict[str, list[tuple[Sequence[Cell], int]]] = {
            "add a wall": [(floor, WALL)],
            "remove a wall": [(self._walls, WALL)],
            "move a box": [(boxes, BOX), (floor, BOX)],
            "move a goal": [(goals, GOAL), (floor, GOAL)],
            "add a pair": [(floor, BOX), (floor, GOAL)],
            "remove a pair": [(boxes, BOX), (goals, GOAL)],
            "move the player": [(self._board.players, PLAYER), (floor, PLAYER)],
        }
        (kind,) = random.choices(list(kinds.values()), (5, 2, 3, 4, 4, 1, 1))
        if not all(cells for cells, _ in kind):
            return frozenset()
        return frozenset((random.choice(cells), layer) for cells, layer in kind)

    def _along(self, route: list[Cell], random: Random) -> Change:
        """A change that keeps the rest of the solution: one box's route is cut, or drawn out."""
        (x, y), layer = random.choice([(route[0], BOX), (route[-1], GOAL)])
        near = [cell for cell in self._floor if apart(cell, (x, y)) <= _NEAR]
        return random.choice(
            [
                frozenset({(route[0], BOX), (route[-1], GOAL)}),
                frozenset({((x, y), layer), (random.choice(route), layer)}),
                frozenset({((x, y), layer), (random.choice(near or route), layer)}),
            ]
        )

    def shifted(self, change: Change, random: Random) -> Change:
        """The same change with one of its squares exchanged for another."""
        if not (change and self._floor):
            return change
        old = random.choice(sorted(change))
        return change - {old} | {(random.choice(self._floor), old[1])}

    def made(self, change: Change) -> Board | None:
        """The changed board. None if the change is too large, forbidden or makes it unplayable."""
        if not 0 < len({cell for cell, _ in change}) <= self._most_squares:
            return None
        contents: dict[Cell, int] = {}
        for (x, y), layer in self._with_images(change):
            contents[x, y] = contents.get((x, y), int(self._contents[y, x])) ^ layer
        for (x, y), content in contents.items():
            is_outer = self._contents[y, x] == WALL and (x, y) not in self._walls
            if content not in _CHARACTERS or (x, y) in self._locked or is_outer:
                return None
        board = redrawn(self._board, {cell: _CHARACTERS[each] for cell, each in contents.items()})
        return board if board.is_playable and board.count("$") else None

    def _with_images(self, change: Change) -> Change:
        return change.union(
            (images[cell], layer)
            for cell, layer in change
            for images in self._symmetries.get(layer, ())
            if cell in images
        )

    def _unlocked(self, mask: Mask) -> list[Cell]:
        return [cell for cell in cells_in(mask) if cell not in self._locked]


def _inner_walls(board: Board) -> Mask:
    """The walls beside the floor that can be removed and leave the level closed."""
    outside = np.pad(board.grid == 0, 1, constant_values=True)
    is_outer = widened(outside, corners=False)[1:-1, 1:-1]
    inner: Mask = (board.grid == WALL) & widened(board.reach, corners=False) & ~is_outer
    return inner


def _symmetries(board: Board, layer: int) -> list[dict[Cell, Cell]]:
    """Where each cell goes, for each turn that leaves the floor and this layer as they are."""
    ys, xs = np.nonzero(board.reach)
    room = np.s_[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    pattern = np.where(board.reach, board.grid & layer | FLOOR, np.uint8(0))[room]
    numbers = np.arange(board.grid.size).reshape(board.grid.shape)[room]

    def cells(turn: Turn) -> list[Cell]:
        return [divmod(each, board.width)[::-1] for each in turn.view(numbers).ravel().tolist()]

    kept = (turn for turn in TURNS[1:] if np.array_equal(turn.view(pattern), pattern))
    return [dict(zip(cells(Turn()), cells(turn), strict=True)) for turn in kept]
