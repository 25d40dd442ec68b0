"""Why a level has no solution. Taking boxes away only helps, so a stuck few convict the whole."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import nsmallest
from itertools import combinations

from workbench.grid.cells import Cell, apart
from workbench.sokoban.analysis.cheapest import Cheapest
from workbench.sokoban.analysis.clock import OutOfTimeError, SearchClock
from workbench.sokoban.solver.parts import Maze, Memory
from workbench.sokoban.solver.warehouse import Warehouse

LARGEST_GROUP = 6
"""The most boxes in a group. More explain nothing to a person."""

_NEIGHBORS = 8
_MEMORY_FOR_A_GROUP = 1 << 21
"""The memory at which the search of one group stops, so that it does not take the others' time."""


def unreachable_goals(warehouse: Warehouse) -> tuple[Cell, ...]:
    """The goals that no box could be pushed to, even alone on the board."""
    dead = Maze(warehouse, pulls=True).dead
    return warehouse.cells_of(
        goal for goal in warehouse.goals if dead[goal] and goal not in warehouse.boxes
    )


def smallest_stuck_group(
    warehouse: Warehouse, suspects: Sequence[Cell], clock: SearchClock
) -> tuple[Cell, ...]:
    """The fewest boxes found that cannot all reach goals, in a level that has no solution.

    `suspects` are boxes thought to be such a group. Empty if no small group is found in time.
    """
    maze = Maze(warehouse)
    if maze.is_goal[warehouse.boxes].all():
        return ()

    def is_stuck(boxes: Sequence[int]) -> bool:
        if maze.is_goal[list(boxes)].all():
            return False
        try:
            return clock.run(Cheapest(maze, boxes).steps(Memory(_MEMORY_FOR_A_GROUP))) is None
        except MemoryError:
            return False

    group = warehouse.boxes
    with suppress(OutOfTimeError):
        named = [box for box in group if warehouse.cells[box] in suspects]
        if named and is_stuck(named):
            group = named
        sizes = range(1, min(len(group), LARGEST_GROUP + 1))
        smaller = (each for size in sizes for each in _clusters(warehouse, size))
        group = next(filter(is_stuck, smaller), group)
    return warehouse.cells_of(group) if len(group) <= LARGEST_GROUP else ()


def _clusters(warehouse: Warehouse, size: int) -> Iterator[list[int]]:
    """Groups of `size` boxes, each a box and some of those nearest to it."""
    seen, candidates = set(), warehouse.boxes if size > 1 else []
    for box in warehouse.boxes:
        away = {other: apart(warehouse.cells[box], warehouse.cells[other]) for other in candidates}
        near = nsmallest(_NEIGHBORS + 1, away, key=away.__getitem__)[1:]
        for others in combinations(near, size - 1):
            if (group := frozenset((box, *others))) not in seen:
                seen.add(group)
                yield sorted(group)
