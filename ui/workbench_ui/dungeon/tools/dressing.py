"""The tools that set a theme's tiles by hand, and put down its props."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from workbench.art.themes import Prop
from workbench.core import Text, verbatim
from workbench.dungeon.edits import things
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.themes import edits
from workbench.dungeon.themes.dressing import props_of
from workbench.grid.cells import Cell, Cells, Rect
from workbench_ui.canvas.tools import Drag, Pointer
from workbench_ui.dungeon.tools.placing import GhostTool
from workbench_ui.editor.painting import PaintTool, freehand

_GHOST = 32


class SetTileTool(GhostTool):
    """Paints the chosen tiles. Shift picks those of a cell, and the right button frees cells."""

    def drag(self, pointer: Pointer) -> Drag:
        if not pointer.shift:
            brush = PaintTool(self._current.document, Text("Set tiles"), self._set, freehand)
            yield from brush.drag(pointer)
            return
        dressing = self._current.floor.dressing
        if dressing and (stack := dressing.art.at(*pointer.cell)) is not None:
            self._choices.stack = stack
        yield from super().drag(pointer)

    def cancel(self) -> None:
        self._current.document.cancel_preview()

    def paint_overlay(self, painter: QPainter) -> None:
        if pointer := self._canvas.pointer:
            image = self._tileset().themes.stack_image(self._choices.stack, _GHOST)
            _draw_ghost(painter, image, pointer.rect)

    def _set(self, dungeon: Dungeon, cells: Cells, erase: bool) -> Dungeon:
        places = [(x, y) for x, y in cells.tolist()]
        if erase:
            return edits.free_tiles(dungeon, self._current.index, places)
        stacks = dict.fromkeys(places, self._choices.stack)
        return edits.set_tiles(dungeon, self._current.index, stacks)


class PropTool(GhostTool):
    """Puts down the chosen prop, with its foot under the pointer. The right button removes."""

    @property
    def prop(self) -> Prop | None:
        return props_of(self._current.document.state).get(self._choices.prop)

    def drag(self, pointer: Pointer) -> Drag:
        if pointer.secondary:
            remove = partial(things.remove_things, cells=np.array([pointer.cell]))
            self._current.edit(Text("Erase"), remove)
        elif prop := self.prop:
            place = partial(edits.place_prop, name=prop.name, cell=_rect_of(prop, pointer.cell)[:2])
            self._current.edit(Text("Place: {thing}", thing=verbatim(prop.name)), place)
        yield from super().drag(pointer)

    def paint_overlay(self, painter: QPainter) -> None:
        if (pointer := self._canvas.pointer) and (prop := self.prop):
            image = self._tileset().themes.image(prop.art, _GHOST, whole=True)
            _draw_ghost(painter, image, _rect_of(prop, pointer.cell))


def _rect_of(prop: Prop, foot: Cell) -> Rect:
    width, height = prop.art.width, prop.art.height
    return Rect(foot[0] - (width - 1) // 2, foot[1] - height + 1, width, height)


def _draw_ghost(painter: QPainter, image: QImage, rect: Rect) -> None:
    width, height = image.width() / _GHOST, image.height() / _GHOST
    painter.setOpacity(0.7)
    painter.drawImage(QRectF(rect.x, rect.y + rect.h - height, width, height), image)
