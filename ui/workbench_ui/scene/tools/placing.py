"""The tools that add and remove objects."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from workbench.core import Text
from workbench.scene import edits
from workbench.scene.model import SceneObject
from workbench.scene.shapes import sort_of
from workbench_ui.canvas.marks import ALERT
from workbench_ui.canvas.tools import Drag, Pointer
from workbench_ui.scene.render.overlay import outline_rows, paint_ghost
from workbench_ui.scene.tools.base import ObjectTool, ToolParts

_LONGEST_ROW = 200
_STROKE_PIXELS = 6


class EraseTool(ObjectTool):
    hint = Text("Click or drag over objects to remove them.")

    def drag(self, pointer: Pointer) -> Drag:
        """Erase only what was visible at the press, so as not to dig through a stack."""
        self.pointer = None
        before, doomed, last = self.view.snapshot(), set[int](), pointer
        while True:
            rows = map(before.row_at, self._points_between(last, pointer))
            if met := {before.stage.things[row].id for row in rows if row is not None} - doomed:
                doomed |= met
                self.document.edit(None, partial(edits.remove, ids=list(doomed)))
            if not pointer.down:
                break
            last, pointer = pointer, (yield)
        self.document.commit(Text("Erase"))

    def paint_scene(self, painter: QPainter) -> None:
        if self.pointer and (row := self.view.renderer.row_at(self.pointer.scene)) is not None:
            outline_rows(painter, self.view.stage, [row], ALERT, dashed=True)

    def _points_between(self, start: Pointer, end: Pointer) -> Iterator[QPointF]:
        """Points a few pixels apart, so that a quick stroke skips nothing."""
        line = QLineF(start.scene, end.scene)
        steps = 1 + int(line.length() * self.view.canvas.zoom / _STROKE_PIXELS)
        return (line.pointAt(step / steps) for step in range(1, steps + 1))


class ObjectPlaceTool(EraseTool):
    hint = Text("Click to place, or drag to lay a row. The right button erases.")

    def __init__(self, parts: ToolParts) -> None:
        super().__init__(parts)
        self._chosen = parts.chosen

    def ghost(self, pointer: Pointer) -> SceneObject:
        """The palette's object under the pointer: on the ground, or on top of what is there."""
        model, step = self._chosen(), self.step(pointer)
        x, y, z = self._where(model, pointer)
        x, y = edits.snapped_to(self.document.committed, model, (x, y), step)
        return self._rested(replace(model, box=model.box._replace(x=x, y=y, z=z)))

    def drag(self, pointer: Pointer) -> Drag:
        if pointer.secondary:
            yield from super().drag(pointer)
            return
        self.pointer = None
        first, start, shown = self.ghost(pointer), pointer, None
        while True:
            if (row := list(self._row(first, start, pointer))) != shown:
                shown = row
                self.document.edit(None, partial(edits.add, things=row))
            if not pointer.down:
                break
            pointer = yield
        before = self.document.committed
        self.document.commit(Text("Place: {thing}", thing=sort_of(before, first)))
        self.selection.select(edits.added_ids(before, self.document.committed))

    def paint_scene(self, painter: QPainter) -> None:
        if self.pointer:
            paint_ghost(painter, self.view.renderer, self.ghost(self.pointer))

    def _where(self, model: SceneObject, pointer: Pointer) -> tuple[float, float, float]:
        return self.view.surface_at(pointer.scene, of_anything=not model.platform)

    def _rested(self, thing: SceneObject) -> SceneObject:
        scene = self.document.committed
        return (
            edits.rested(scene, thing) if self.options.stacks and scene.is_solid(thing) else thing
        )

    def _row(self, first: SceneObject, start: Pointer, end: Pointer) -> Iterator[SceneObject]:
        """Yield a row of objects. The later pieces of a bridge stay level with the first."""
        (x0, y0), (x1, y1) = self.on_plane(start, 0), self.on_plane(end, 0)
        along_x = abs(x1 - x0) >= abs(y1 - y0)
        reach, length = (x1 - x0, first.box.w) if along_x else (y1 - y0, first.box.d)
        if step := self.step(end):
            length = math.ceil(length / step) * step
        yield first
        for index in range(1, min(round(abs(reach) / length) + 1, _LONGEST_ROW)):
            shift = math.copysign(index * length, reach)
            box = first.box.moved(shift, 0) if along_x else first.box.moved(0, shift)
            thing = replace(first, box=box)
            yield thing if first.platform else self._rested(thing)
