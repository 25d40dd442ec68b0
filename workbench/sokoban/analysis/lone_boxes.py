"""What every solution must do, because the boxes could not do without it even one at a time."""

from collections.abc import Callable, Iterable

from workbench.grid.cells import Cell
from workbench.grid.graphs import spread
from workbench.sokoban import lurd
from workbench.sokoban.board import Board
from workbench.sokoban.rules import floor_of

Ban = Callable[[Cell, Cell], bool]
"""Whether a box may not be pushed from the first square to the second."""


class LoneBoxes:
    """A level in which no box hinders another, and the player can get behind any box."""

    def __init__(self, board: Board) -> None:
        floor = floor_of(board)
        self._goals = floor.goals
        self.boxes = [box for box in board.boxes if box in floor.area]
        self.pushes = {
            cell: [
                target
                for letter in lurd.STEPS
                if (target := lurd.neighbor(cell, letter)) in floor.area
                and lurd.neighbor(cell, letter, -1) in floor.area
            ]
            for cell in floor.area
        }
        """Where a box can be pushed to from each square."""

    def squares_for(self, boxes: Iterable[Cell], ban: Ban = lambda *_: False) -> set[Cell]:
        """The squares that any of `boxes` can get to."""
        return set(spread(boxes, lambda at: (to for to in self.pushes[at] if not ban(at, to))))

    def goals_by_box(self, ban: Ban = lambda *_: False) -> dict[Cell, set[Cell]]:
        return {box: self.squares_for([box], ban) & self._goals for box in self.boxes}


def can_match(goals_by_box: dict[Cell, set[Cell]]) -> bool:
    """Whether each box can have a goal of its own, among those that it can reach.

    >>> can_match({(0, 0): {(5, 5), (6, 6)}, (1, 1): {(5, 5)}})
    True
    """
    box_on: dict[Cell, Cell] = {}

    def place(box: Cell, tried: set[Cell]) -> bool:
        for goal in sorted(goals_by_box[box], key=box_on.__contains__):
            if goal not in tried:
                tried.add(goal)
                if goal not in box_on or place(box_on[goal], tried):
                    box_on[goal] = box
                    return True
        return False

    return all(place(box, set()) for box in goals_by_box)
