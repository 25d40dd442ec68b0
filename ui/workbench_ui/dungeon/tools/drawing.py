"""The tools that draw rooms, corridors and terrain."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.art.stacks import Stack
from workbench.core import Text
from workbench.dungeon.edits import corridors, rooms, terrain, things
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.terrain import ROCK, ROOM
from workbench.grid.cells import Cells, Rect, beside, cells_of
from workbench.grid.flood import regions
from workbench.grid.shapes import ellipse
from workbench.grid.turning import UNTURNED, Turn
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.editor.painting import freehand, straight

SpanEdit = Callable[[Pointer, Pointer, Dungeon, int], Dungeon]


@dataclass
class Choices:
    """What the bar above the canvas sets for the tool in hand."""

    terrain: int = ROOM
    brush_size: int = 1
    shape: rooms.Shape = "rectangle"
    template: str = ""
    turn: Turn = UNTURNED
    """The turn of the next template or L-shaped room."""
    stack: Stack = ()
    """The tiles that are set by hand."""
    prop: str = ""


class SpanTool(Tool):
    """An edit made from where a drag began and where the pointer is now."""

    def __init__(self, current: CurrentFloor, label: Text, edit: SpanEdit) -> None:
        self._current = current
        self._label = label
        self._edit = edit

    def drag(self, pointer: Pointer) -> Drag:
        start, shown = pointer, None
        while True:
            if shown != (pointer.cell, pointer.shift):
                shown = (pointer.cell, pointer.shift)
                self._current.edit(None, partial(self._edit, start, pointer))
            if not pointer.down:
                break
            pointer = yield
        self._current.document.commit(self._label)

    def cancel(self) -> None:
        self._current.document.cancel_preview()


@dataclass(frozen=True)
class Strokes:
    """What each drawing tool does to the floor on show, with the choices of the moment."""

    current: CurrentFloor
    choices: Choices

    def draw_room(self, start: Pointer, end: Pointer, dungeon: Dungeon, floor: int) -> Dungeon:
        if start.secondary or not dungeon.floors[floor].bounds.holds(start.cell):
            return dungeon
        rect = Rect.spanning(start.cell, end.cell)
        return rooms.add_room(dungeon, floor, rect, self.choices.shape, self.choices.turn)

    def fill(self, start: Pointer, _: Pointer, dungeon: Dungeon, floor: int) -> Dungeon:
        return terrain.fill(
            dungeon, floor, start.cell, ROCK if start.secondary else self.choices.terrain
        )

    def paint(self, dungeon: Dungeon, cells: Cells, erase: bool) -> Dungeon:
        return terrain.paint(
            dungeon, self.current.index, cells, ROCK if erase else self.choices.terrain
        )

    def paint_room(self, dungeon: Dungeon, cells: Cells, erase: bool) -> Dungeon:
        x, y = cells[0].tolist()
        around = map(dungeon.floors[self.current.index].room_at, [(x, y), *beside((x, y))])
        if room := next(filter(None, around), None):
            cells = _thickened(cells, self.choices.brush_size)
            return rooms.shape_room(dungeon, room, cells if erase else _filled(cells), not erase)
        cells = _filled(_thickened(cells, self.choices.brush_size))
        return dungeon if erase else rooms.make_room(dungeon, self.current.index, cells)

    def erase(self, dungeon: Dungeon, cells: Cells, _: bool) -> Dungeon:
        return things.erase(dungeon, self.current.index, cells)

    def stroke(self, trail: list[Pointer]) -> Cells:
        return _thickened(freehand(trail), self.choices.brush_size)

    def line(self, trail: list[Pointer]) -> Cells:
        return _thickened(straight(trail), self.choices.brush_size)


def draw_corridor(start: Pointer, end: Pointer, dungeon: Dungeon, floor: int) -> Dungeon:
    if start.secondary:
        return dungeon
    return corridors.add_corridor(dungeon, floor, start.cell, end.cell, not end.shift)


def _thickened(cells: Cells, size: int) -> Cells:
    tip = cells_of(ellipse(size, size)) - size // 2
    return (cells[:, None] + tip).reshape(-1, 2)


def _filled(cells: Cells) -> Cells:
    """Add to cells whatever they enclose."""
    corner = cells.min(axis=0) - 1
    x, y = (cells - corner).T
    outside = np.ones((y.max() + 2, x.max() + 2), bool)
    outside[y, x] = False
    labels, _ = regions(outside)
    filled: Cells = cells_of(labels != labels[0, 0]) + corner
    return filled
