"""Binary space partitioning. The order of the random draws is part of the interface.

A seed names the same map in every release, so `docs/formats/dungeon.md` spells these rules out.
The loops avoid calls where they can, since calls are most of the time that a map takes.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from math import floor
from typing import NamedTuple

import numpy as np

from workbench.core.limits import BOARD_SIDE
from workbench.dungeon.dice import Dice
from workbench.dungeon.model.carving import Sides
from workbench.dungeon.model.floor import Split
from workbench.dungeon.model.parameters import Options
from workbench.grid.cells import Cell, Path, Rect

SMALLEST_ROOM = (4, 3)
as_rect: Callable[[Sides], Rect] = partial(tuple.__new__, Rect)


class Tree(NamedTuple):
    """Cells in breadth-first order. A cell's second child follows its first."""

    cells: list[tuple[int, int, int, int, int]]
    """The cells, each as x, y, width, height and depth."""
    first_child: list[int]
    """The first child of each cell; 0 for a leaf."""

    def splits(self) -> tuple[Split, ...]:
        found = []
        for (left, _, _, _, depth), first in zip(self.cells, self.first_child, strict=True):
            if first:
                x, y, w, h, _ = self.cells[first + 1]
                found.append(Split(depth, x, y, *((x, y + h) if x > left else (x + w, y))))
        return tuple(found)

    def forks(self) -> list[int]:
        """The first child of each inner node, children before their parent."""
        first_child = self.first_child
        found, ahead = [], first_child[:1]
        while ahead:
            first = ahead.pop()
            while first:
                found.append(first)
                if later := first_child[first]:
                    ahead.append(later)
                first = first_child[first + 1]
        return found[::-1]

    def leaves(self, node: int = 0) -> list[int]:
        first = self.first_child[node]
        return self.leaves(first) + self.leaves(first + 1) if first else [node]


def split(options: Options, width: int, height: int, dice: Dice) -> Tree:
    least, spread = options.split_low / 100, (options.split_high - options.split_low) / 100
    deepest, cell_width, cell_height = options.depth, options.cell_width, options.cell_height
    narrowest, lowest = SMALLEST_ROOM[0] + 2, SMALLEST_ROOM[1] + 2
    cells = [(1, 1, width - 2, height - 2, 0)]
    first_child = []
    for x, y, w, h, depth in cells:
        if depth == deepest:
            break
        if w < cell_width and h < cell_height:
            first_child.append(0)
            continue
        across = 4 * w > 5 * h or (4 * h <= 5 * w and dice() < 0.5)
        across = w >= cell_width if across else h < cell_height
        size, margin = (w, narrowest) if across else (h, lowest)
        cut = floor(size * (least + dice() * spread) + 0.5)
        if not margin <= cut <= size - margin:
            cut = min(max(cut, margin), size - margin)
        first_child.append(len(cells))
        depth += 1
        if across:
            cells += (x, y, cut, h, depth), (x + cut, y, w - cut, h, depth)
        else:
            cells += (x, y, w, cut, depth), (x, y + cut, w, h - cut, depth)
    return Tree(cells, first_child + [0] * (len(cells) - len(first_child)))


def place_rooms(tree: Tree, options: Options, dice: Dice) -> dict[int, Sides]:
    """The room of each leaf, in leaf order."""
    widths = _sides(options.fill_low, options.fill_high, SMALLEST_ROOM[0])
    heights = _sides(options.fill_low, options.fill_high, SMALLEST_ROOM[1])
    rooms, cells = {}, tree.cells
    for node, first in enumerate(tree.first_child):
        if not first:
            x, y, across, down, _ = cells[node]
            (w, more_w), (h, more_h) = widths[across], heights[down]
            w += floor(dice() * more_w)
            h += floor(dice() * more_h)
            x += 1 + floor(dice() * (across - w - 1))
            rooms[node] = x, y + 1 + floor(dice() * (down - h - 1)), w, h
    return rooms


@lru_cache(maxsize=8)
def _sides(low: int, high: int, smallest: int) -> list[list[int]]:
    """The shortest side of a room, and how many lengths there are from it, by its cell's side."""
    cell = np.arange(BOARD_SIDE)
    most = np.minimum(np.maximum(cell * high // 100, smallest), cell - 2)
    least = np.minimum(np.maximum(cell * low // 100, smallest), most)
    table: list[list[int]] = np.column_stack([least, most - least + 1]).tolist()
    return table


def link(tree: Tree, rooms: Mapping[int, Sides], dice: Dice) -> list[Path]:
    """One corridor for each inner node, unless it would end in a leaf that has no room."""
    paths: list[Path] = []
    first_child = tree.first_child
    for first in tree.forks():
        one, other = first, first + 1
        while child := first_child[one]:
            one = child if dice() < 0.5 else child + 1
        while child := first_child[other]:
            other = child if dice() < 0.5 else child + 1
        if one in rooms and other in rooms:
            x, y, w, h = rooms[one]
            x1, y1 = x + 1 + floor(dice() * (w - 2)), y + 1 + floor(dice() * (h - 2))
            x, y, w, h = rooms[other]
            x2, y2 = x + 1 + floor(dice() * (w - 2)), y + 1 + floor(dice() * (h - 2))
            paths.append(((x1, y1), (x2, y1) if dice() < 0.5 else (x1, y2), (x2, y2)))
        else:
            for _ in range(5):  # The same draws, so that the other corridors stay where they are.
                dice()
    return paths


def point_in(room: Rect, dice: Dice) -> Cell:
    """A tile that is not on the room's edge."""
    x, y, w, h = room
    return x + 1 + floor(dice() * (w - 2)), y + 1 + floor(dice() * (h - 2))


def stairs_in(room: Rect) -> Cell:
    return room.x + 1, room.y + 1


def chest_in(room: Rect) -> Cell:
    return room.x + room.w - 2, room.y + 1
