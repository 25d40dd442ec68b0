"""The tools that put down a thing or a room template."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from workbench.core import Text, verbatim
from workbench.dungeon.edits import templates, things
from workbench.dungeon.model.built_in_templates import templates_of
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES, type_title
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench.grid.cells import Cell
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.thumbnails import TEMPLATE_TILE, template_picture
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.dungeon.tools.drawing import Choices

FIRST_PLACED = next(iter(BUILT_IN_TYPES))


class PlaceThingTool(Tool):
    """Puts down things of one type. The right button removes any thing."""

    def __init__(
        self,
        current: CurrentFloor,
        canvas: Canvas,
        tileset: Callable[[], Tileset],
        placed: Callable[[int], object],
    ) -> None:
        self.type = FIRST_PLACED
        self._current = current
        self._canvas = canvas
        self._tileset = tileset
        self._placed = placed

    def drag(self, pointer: Pointer) -> Drag:
        cell = pointer.cell
        if pointer.secondary:
            self._current.edit(Text("Erase"), partial(things.remove_things, cells=np.array([cell])))
        else:
            place = partial(
                things.place_and_link, thing_type=self.type, cell=cell, upwards=pointer.shift
            )
            label = Text("Place: {thing}", thing=type_title(self.type))
            self._current.edit(label, place, then=partial(self._report, cell))
        yield from super().drag(pointer)

    def _report(self, cell: Cell) -> None:
        if thing := self._current.document.state.thing_at(self._current.index, cell):
            self._placed(thing.id)

    def paint_overlay(self, painter: QPainter) -> None:
        if pointer := self._canvas.pointer:
            dungeon = self._current.document.state
            row = dungeon.all_types[self.type]
            rect = things.rect_for(dungeon, self._current.index, row, pointer.cell)
            painter.setOpacity(0.65)
            painter.drawImage(QRectF(*rect), self._tileset().icon(row, 64))


class GhostTool(Tool):
    """A tool that puts down what is chosen, and shows it faintly under the pointer before."""

    def __init__(
        self,
        current: CurrentFloor,
        canvas: Canvas,
        tileset: Callable[[], Tileset],
        choices: Choices,
    ) -> None:
        self._current = current
        self._canvas = canvas
        self._tileset = tileset
        self._choices = choices

    def hover(self, pointer: Pointer | None) -> None:
        self._canvas.viewport().update()


class StampTool(GhostTool):
    """Puts down the chosen template, with its middle under the pointer."""

    marks_cell = False
    _ghost: tuple[object, QImage] = (None, QImage())

    @property
    def template(self) -> RoomTemplate:
        known = templates_of(self._current.document.state)
        chosen = next((each for each in known if each.name == self._choices.template), known[0])
        return chosen.turned(self._choices.turn)

    def drag(self, pointer: Pointer) -> Drag:
        if not pointer.secondary:
            template = self.template
            stamp = partial(templates.stamp, template=template, corner=self._corner(pointer.cell))
            self._current.edit(Text("Place: {thing}", thing=verbatim(template.name)), stamp)
        yield from super().drag(pointer)

    def paint_overlay(self, painter: QPainter) -> None:
        if pointer := self._canvas.pointer:
            template, tileset = shown = self.template, self._tileset()
            if shown != self._ghost[0]:
                dungeon = self._current.document.state
                self._ghost = (shown, template_picture(dungeon, template, tileset))
            image = self._ghost[1]
            corner = QPointF(*self._corner(pointer.cell))
            painter.setOpacity(0.7)
            painter.drawImage(QRectF(corner, image.size().toSizeF() / TEMPLATE_TILE), image)

    def _corner(self, cell: Cell) -> Cell:
        x, y, w, h = self.template.room.rect
        return cell[0] - x - w // 2, cell[1] - y - h // 2
