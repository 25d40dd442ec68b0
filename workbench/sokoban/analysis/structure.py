"""How a level is built: its rooms, the order of packing, and the pushes that are forced."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from workbench.grid.cells import Cell
from workbench.grid.flood import regions
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.lone_boxes import LoneBoxes, can_match
from workbench.sokoban.analysis.measures import Push, pushes_in
from workbench.sokoban.board import Board, cells_in, require_size

_SMALLEST_ROOM = 4
_LONGEST_SIDE = 100


@dataclass(frozen=True)
class Structure:
    rooms: tuple[tuple[Cell, ...], ...]
    """The parts into which doors and corridors divide the floor."""
    packing: tuple[Cell, ...]
    """The goals, in the order in which the solution fills them for good."""
    forced: tuple[Push, ...]
    """Pushes that every solution is proved to make, with some box and at some time."""


def structure_of(board: Board, moves: str, clock: SearchClock) -> Structure:
    """Study a level that `moves` solve. Forced pushes are looked for until `clock` runs out."""
    require_size(board.width, board.height, most=_LONGEST_SIDE)
    pushes = list(pushes_in(board, moves))
    last_pushes = {push.box: push for push in pushes}
    packing = (push.target for push in sorted(last_pushes.values(), key=lambda push: push.number))
    return Structure(_rooms(board), tuple(packing), tuple(_forced(board, pushes, clock)))


def _rooms(board: Board) -> tuple[tuple[Cell, ...], ...]:
    wall = np.pad(~board.reach, 1, constant_values=True)
    is_narrow = wall[1:-1, :-2] & wall[1:-1, 2:] | wall[:-2, 1:-1] & wall[2:, 1:-1]
    labels, _ = regions(board.reach & ~is_narrow)
    large = np.flatnonzero(np.bincount(labels.ravel()) >= _SMALLEST_ROOM)
    return tuple(cells_in(labels == label) for label in large if label)


def _forced(board: Board, pushes: list[Push], clock: SearchClock) -> Iterator[Push]:
    lone, starts = LoneBoxes(board), board.boxes
    ends = {push.box: push.target for push in pushes}
    by_step: dict[tuple[Cell, Cell], list[Push]] = {}
    for push in pushes:
        by_step.setdefault((push.source, push.target), []).append(push)
    for step, made in by_step.items():
        if not clock.left:
            return

        def ban(source: Cell, target: Cell, step: tuple[Cell, Cell] = step) -> bool:
            return (source, target) == step

        # Most pushes are ruled out at once, since their boxes have another way to the same goals.
        has_way_round = all(ends[x.box] in lone.squares_for([starts[x.box]], ban) for x in made)
        if not (has_way_round or can_match(lone.goals_by_box(ban))):
            yield made[0]
