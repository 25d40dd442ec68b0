"""The tools that add and remove objects, and what all object tools share."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from workbench.core import Text
from workbench.scene import edits
from workbench.scene.model import Scene, SceneObject, box_array
from workbench.scene.projection import Point
from workbench_ui.canvas.marks import ALERT
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.scene.overlay import HANDLE_RADIUS, outline_rows, paint_ghost

if TYPE_CHECKING:
    from workbench_ui.scene.editor import SceneEditor

_LONGEST_ROW = 200
_STROKE_PIXELS = 6


class ObjectTool(Tool):
    marks_cell = False
    hint: Text

    def __init__(self, editor: "SceneEditor") -> None:
        self.editor = editor
        self.document = editor.document
        self.view = editor.view
        self.pointer: Pointer | None = None

    def hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self.editor.canvas.viewport().update()

    def cancel(self) -> None:
        self.document.cancel_preview()

    def wants_key(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Escape

    def press_key(self, event: QKeyEvent) -> None:
        """Esc lets go of the selection, and goes back to selecting."""
        self.editor.select([])
        self.editor.use_tool("select")

    def paint_scene(self, painter: QPainter) -> None:
        """Draw over the scene, in the screen's coordinates."""

    def on_plane(self, pointer: Pointer, z: float) -> Point:
        return self.view.stage.camera.to_world(pointer.scene.x(), pointer.scene.y(), z)

    def step(self, pointer: Pointer) -> float:
        """The grid to snap to. Ctrl frees the pointer from it."""
        return 0 if pointer.modifiers & Qt.KeyboardModifier.ControlModifier else self.editor.snap

    def climb(self, start: Pointer, pointer: Pointer) -> float:
        """How far the pointer has gone up, in units of height, snapped to a quarter or finer."""
        rise = (start.scene.y() - pointer.scene.y()) / self.view.stage.camera.projection.height_step
        return edits.snapped(rise, 0, min(self.step(pointer), 0.25))

    def is_near(self, pointer: Pointer, place: QPointF) -> bool:
        return QLineF(pointer.scene, place).length() * self.editor.canvas.zoom <= HANDLE_RADIUS + 2

    def erase(self, pointer: Pointer) -> Drag:
        """Only what was visible at the press goes, so a stroke does not dig through a stack."""
        before, doomed, last = self.view.snapshot(), set[int](), pointer
        while True:
            rows = map(before.row_at, self._points_between(last, pointer))
            if met := {before.stage.things[row].id for row in rows if row is not None} - doomed:
                doomed |= met
                self.document.edit(None, partial(edits.delete, ids=doomed))
            if not pointer.down:
                break
            last, pointer = pointer, (yield)
        self.document.commit(Text("Erase"))

    def _points_between(self, start: Pointer, end: Pointer) -> Iterator[QPointF]:
        """A few pixels apart, so that a quick stroke skips nothing."""
        line = QLineF(start.scene, end.scene)
        steps = 1 + int(line.length() * self.editor.canvas.zoom / _STROKE_PIXELS)
        return (line.pointAt(step / steps) for step in range(1, steps + 1))


class EraseTool(ObjectTool):
    hint = Text("Click or drag over objects to remove them.")

    def drag(self, pointer: Pointer) -> Drag:
        self.pointer = None
        return self.erase(pointer)

    def paint_scene(self, painter: QPainter) -> None:
        if self.pointer and (row := self.view.renderer.row_at(self.pointer.scene)) is not None:
            outline_rows(painter, self.view.stage, [row], ALERT, dashed=True)


class PlaceTool(ObjectTool):
    hint = Text("Click to place, or drag to lay a row. The right button erases.")

    def ghost(self, pointer: Pointer) -> SceneObject:
        """The palette's object under the pointer: on the ground, or on top of what is there."""
        model = self.editor.objects.chosen
        _, _, _, w, d, _ = model.box
        z = self._level_under(pointer)
        (x, y), step = self.on_plane(pointer, z), self.step(pointer)
        x, y = edits.snapped(x - w / 2, w, step), edits.snapped(y - d / 2, d, step)
        return self._rested(replace(model, box=model.box._replace(x=x, y=y, z=z)))

    def drag(self, pointer: Pointer) -> Drag:
        self.pointer = None
        if pointer.secondary:
            yield from self.erase(pointer)
            return
        first, start, shown = self.ghost(pointer), pointer, None
        while True:
            if (row := list(self._row(first, start, pointer))) != shown:
                shown = row
                self.document.edit(None, partial(edits.add, things=row))
            if not pointer.down:
                break
            pointer = yield
        added = edits.added_ids(self.document.committed, self.document.state)
        self.document.commit(Text("Place object"))
        self.editor.select(added)

    def paint_scene(self, painter: QPainter) -> None:
        if self.pointer:
            canvas = self.editor.canvas
            stamps = self.view.renderer.stamps(canvas.zoom * canvas.devicePixelRatioF())
            paint_ghost(painter, self.view.stage, self.ghost(self.pointer), stamps)

    def _level_under(self, pointer: Pointer) -> float:
        if (row := self.view.renderer.row_at(pointer.scene)) is None:
            return 0
        thing = self.view.stage.things[row]
        x, y, z, w, d, h = thing.box
        at_x, at_y = self.on_plane(pointer, z + h)
        return z + h if x <= at_x <= x + w and y <= at_y <= y + d and not thing.route else 0

    def _rested(self, thing: SceneObject) -> SceneObject:
        if not self.editor.stacks:
            return thing
        scene: Scene = self.document.committed
        standing = np.delete(scene.boxes, scene.moving_rows, axis=0)
        lift = edits.lift_to_rest(box_array([thing.box]), standing)
        return replace(thing, box=thing.box.moved(0, 0, lift))

    def _row(self, first: SceneObject, start: Pointer, end: Pointer) -> Iterator[SceneObject]:
        (x0, y0), (x1, y1) = self.on_plane(start, 0), self.on_plane(end, 0)
        along_x = abs(x1 - x0) >= abs(y1 - y0)
        reach, length = (x1 - x0, first.box.w) if along_x else (y1 - y0, first.box.d)
        if step := self.step(end):
            length = math.ceil(length / step) * step
        yield first
        for index in range(1, min(round(abs(reach) / length) + 1, _LONGEST_ROW)):
            shift = math.copysign(index * length, reach)
            box = first.box.moved(shift, 0) if along_x else first.box.moved(0, shift)
            yield self._rested(replace(first, box=box))
