"""The part of a level that matters, read from XSB rows, with its squares numbered from 1."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.core.text import Text, counted
from workbench.sokoban.solver.result import Cell

LETTERS = "lurd"
OFFSETS = ((-1, 0), (0, -1), (1, 0), (0, 1))
"""Directions are indices into these two, so `direction ^ 2` is the opposite one."""
MOST_SQUARES, MOST_BOXES = 8000, 500
_MOST_CELLS = 1 << 20

_PLAYERS, _BOXES, _GOALS = "@+", "$*", ".*+"


class TooBigError(Exception):
    """The level has more floor or more boxes than the solver takes on."""


@dataclass(frozen=True, eq=False)
class Warehouse:
    """A level's floor as numbered squares.

    Square 0 stands for every wall, and what the player can never reach is left out.
    """

    places: NDArray[np.intp]
    """The x and y of each square. Thousands of tuples would wake the garbage collector, whose
    pause is longer than a cancel may take."""
    step: NDArray[np.int16]
    """The four neighbours of each square."""
    boxes: list[int]
    goals: list[int]
    player: int
    boxes_out_of_reach: tuple[Cell, ...]
    goals_out_of_reach: tuple[Cell, ...]
    """Neither lists a box that is on a goal, which is decoration."""

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return _as_cells(self.places)

    def cells_of(self, squares: Iterable[int]) -> tuple[Cell, ...]:
        return _as_cells(self.places[list(squares)])


def why_invalid(rows: Sequence[str]) -> Text | None:
    text = "".join(rows)
    players, boxes, goals = (sum(map(text.count, marks)) for marks in (_PLAYERS, _BOXES, _GOALS))
    if players == 0:
        return Text("There is no player")
    if players > 1:
        return Text("There is more than one player")
    if boxes != goals:
        return Text(
            "{boxes}, {goals}",
            boxes=counted(boxes, "{count} box", "{count} boxes"),
            goals=counted(goals, "{count} goal", "{count} goals"),
        )
    return None if boxes else Text("There are no boxes")


def read_warehouse(rows: Sequence[str]) -> Warehouse:
    """Number the squares of `rows`, which must have one player. It may raise TooBigError."""
    width = max(map(len, rows)) + 2
    if width * len(rows) > _MOST_CELLS:
        raise TooBigError
    text = "".join(f"#{row}".ljust(width, "#") for row in ("", *rows, ""))
    marks = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
    has_player, has_box, has_goal = (_marked(marks, each) for each in (_PLAYERS, _BOXES, _GOALS))
    offsets = [dx + dy * width for dx, dy in OFFSETS]
    player = int(has_player.argmax())
    floor = np.array(sorted(_floor_around(text, offsets, player)))
    number = np.zeros(len(marks), np.int16)
    number[floor] = np.arange(1, len(floor) + 1)

    def places(indices: NDArray[np.intp]) -> NDArray[np.intp]:
        return np.stack([indices % width - 1, indices // width - 1], axis=1)

    inside = number > 0
    return Warehouse(
        places(np.insert(floor, 0, 0)),
        step=np.insert(number[floor[:, None] + offsets], 0, 0, axis=0),
        boxes=number[has_box & inside].tolist(),
        goals=number[has_goal & inside].tolist(),
        player=int(number[player]),
        boxes_out_of_reach=_as_cells(places(np.flatnonzero(has_box & ~has_goal & ~inside))),
        goals_out_of_reach=_as_cells(places(np.flatnonzero(has_goal & ~has_box & ~inside))),
    )


def _as_cells(places: NDArray[np.intp]) -> tuple[Cell, ...]:
    return tuple(zip(*places.T.tolist(), strict=True))


def _marked(marks: NDArray[np.uint8], wanted: str) -> NDArray[np.bool_]:
    table = np.zeros(256, bool)
    table[list(wanted.encode())] = True
    return table[marks]


def _floor_around(text: str, offsets: list[int], start: int) -> set[int]:
    floor, waiting = {start}, [start]
    for index in waiting:
        for offset in offsets:
            if text[index + offset] != "#" and index + offset not in floor:
                floor.add(index + offset)
                waiting.append(index + offset)
        if len(floor) > MOST_SQUARES:
            raise TooBigError
    return floor
