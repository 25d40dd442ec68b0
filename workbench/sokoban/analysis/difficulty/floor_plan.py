"""A level with its squares numbered in an order that turning and mirroring do not change.

All that is computed from the numbers is then exactly the same for all eight forms of a level.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.grid.turning import TURNS
from workbench.sokoban import lurd
from workbench.sokoban.solver.parts import Maze
from workbench.sokoban.solver.warehouse import LETTERS, Warehouse

NEVER = 1 << 14
"""The distance to what cannot be reached."""


@dataclass(frozen=True, eq=False)
class FloorPlan(Warehouse):
    """A level's numbered squares. Their `cells` are on the board as it was given."""

    letters: str
    """The move that each direction is on that board."""

    @classmethod
    def of(cls, warehouse: Warehouse) -> "FloorPlan":
        count = len(warehouse.places)
        xs, ys = (warehouse.places[1:] - warehouse.places[1:].min(axis=0)).T
        squares = np.zeros((ys.max() + 1, xs.max() + 1), np.intp)
        squares[ys, xs] = np.arange(1, count)
        contents = np.ones(count, np.uint8)
        contents[0] = 0
        for flag, marked in ((2, warehouse.boxes), (4, warehouse.goals), (8, [warehouse.player])):
            contents[marked] |= flag
        forms = {turn: contents[turn.view(squares)] for turn in TURNS}
        turn = min(forms, key=lambda each: (forms[each].shape, forms[each].tobytes()))
        order = np.concatenate([[0], turn.view(squares)[forms[turn] > 0]])
        number = np.argsort(order)
        directions = [lurd.turned(LETTERS, turn).index(letter) for letter in LETTERS]
        return cls(
            warehouse.places[order],
            np.ascontiguousarray(number[warehouse.step[order][:, directions]], np.int16),
            sorted(number[warehouse.boxes].tolist()),
            sorted(number[warehouse.goals].tolist()),
            int(number[warehouse.player]),
            warehouse.boxes_out_of_reach,
            warehouse.goals_out_of_reach,
            "".join(LETTERS[each] for each in directions),
        )

    @property
    def floor(self) -> int:
        return len(self.step) - 1

    @cached_property
    def neighbors(self) -> list[list[int]]:
        """`step` as lists, which Python reads faster."""
        return list(self.step.tolist())

    def pushes_to(self, goals: Iterable[int]) -> NDArray[np.int16]:
        """The pushes that take a lone box from each square to the nearest of `goals`."""
        return np.minimum(Maze(replace(self, goals=list(goals))).nearest(), NEVER)

    def walks(self, player: int, boxes: Iterable[int]) -> dict[int, str]:
        """A shortest walk to each square that the player can reach."""
        walks, waiting, blocked = {player: ""}, [player], {0, *boxes}
        for square in waiting:
            for letter, neighbor in zip(self.letters, self.neighbors[square], strict=True):
                if neighbor not in walks and neighbor not in blocked:
                    walks[neighbor] = walks[square] + letter
                    waiting.append(neighbor)
        return walks
