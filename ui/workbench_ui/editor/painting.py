"""The tool that paints cells, and the shapes that a drag can describe."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Generic

import numpy as np

from workbench.core import Text
from workbench.core.kind import State
from workbench.grid.cells import Cell, Cells, Rect
from workbench.grid.shapes import line, rectangle
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.editor.document import Document

Paint = Callable[[State, Cells, bool], State]
"""Paints cells (perhaps off the board) or erases them. With no change it returns the same state."""
Shape = Callable[[list[Pointer]], Cells]
"""The cells that the pointers of a drag so far describe."""


class PaintTool(Tool, Generic[State]):
    """Paints a shape, live. The right button erases."""

    has_marks = False

    def __init__(
        self, document: Document[State], label: Text, paint: Paint[State], shape: Shape
    ) -> None:
        self._document = document
        self.label = label
        self._paint = paint
        self._shape = shape

    def drag(self, pointer: Pointer) -> Drag:
        trail: list[Pointer] = []
        document, erase = self._document, pointer.secondary
        while True:
            if not trail or (pointer.cell, pointer.shift) != (trail[-1].cell, trail[-1].shift):
                trail = [*trail, pointer]
                document.edit(None, partial(self._painted, trail, erase))
            if not pointer.down:
                break
            pointer = yield
        document.commit(Text("Erase") if erase else self.label)

    def cancel(self) -> None:
        self._document.cancel_preview()

    def _painted(self, trail: list[Pointer], erase: bool, state: State) -> State:
        return self._paint(state, self._shape(trail), erase)


def freehand(trail: list[Pointer]) -> Cells:
    """The path of the pointer, joined up so that a fast stroke leaves no gap."""
    cells = [trail[0].cell]
    for pointer in trail[1:]:
        (x, y), (last_x, last_y) = pointer.cell, cells[-1]
        if abs(x - last_x) + abs(y - last_y) > 1:
            cells += _between(cells[-1], pointer.cell)
        cells.append(pointer.cell)
    return np.array(cells, dtype=np.int64)


@lru_cache(maxsize=4096)  # The whole trail is walked again at each move.
def _between(start: Cell, end: Cell) -> tuple[Cell, ...]:
    return tuple((x, y) for x, y in line(start, end, diagonal=False)[1:-1].tolist())


def straight(trail: list[Pointer]) -> Cells:
    return line(trail[0].cell, trail[-1].cell, diagonal=False)


def solid_box(trail: list[Pointer]) -> Cells:
    """A filled rectangle, or its outline while Shift is held."""
    return rectangle(Rect.spanning(trail[0].cell, trail[-1].cell), filled=not trail[-1].shift)


def hollow_box(trail: list[Pointer]) -> Cells:
    """The outline of a rectangle, or all of it while Shift is held."""
    return rectangle(Rect.spanning(trail[0].cell, trail[-1].cell), filled=trail[-1].shift)
