"""Boxes that can never all reach goals. Each test is sound: it may miss, but it never errs."""

from collections.abc import Iterable, Set

from workbench.grid.cells import Cell
from workbench.sokoban.lurd import STEPS


def dead_squares(squares: Set[Cell], goals: Set[Cell]) -> frozenset[Cell]:
    """The squares from which a box, alone on the board, can be pushed to no goal."""
    alive = {goal for goal in goals if goal in squares}
    waiting = list(alive)
    while waiting:
        x, y = waiting.pop()
        for dx, dy in STEPS.values():
            source = (x + dx, y + dy)
            if source not in alive and source in squares and (x + 2 * dx, y + 2 * dy) in squares:
                alive.add(source)
                waiting.append(source)
    return frozenset(squares - alive)


def frozen_boxes(squares: Set[Cell], dead: Set[Cell], boxes: Iterable[Cell]) -> set[Cell]:
    """The largest set of boxes of which none can be the first to move, except to a dead square.

    Corners, 2×2 blocks and chains of boxes that hold each other are all cases of this.
    """
    frozen = set(boxes)

    def can_slide(before: Cell, after: Cell) -> bool:
        is_free = all(end in squares and end not in frozen for end in (before, after))
        return is_free and not (before in dead and after in dead)

    waiting = list(frozen)
    while waiting:
        x, y = box = waiting.pop()
        left, right, above, below = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
        if box in frozen and (can_slide(left, right) or can_slide(above, below)):
            frozen.remove(box)
            waiting += frozen.intersection((left, right, above, below))
    return frozen
