"""The tool that selects, moves and resizes objects."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from workbench.core import Text
from workbench.scene import edits
from workbench.scene.model import THINNEST, Box, Scene, SceneObject
from workbench.scene.projection import turned
from workbench_ui.canvas.marks import SELECTION, screen_pen, with_alpha
from workbench_ui.canvas.tools import Drag, Pointer
from workbench_ui.scene.overlay import outline_rows, paint_handles
from workbench_ui.scene.tools import ObjectTool
from workbench_ui.widgets.keys import ARROWS

_SLACK_PIXELS = 4
_LEAST_PIXELS_FOR_HANDLES = 28


class Handle(NamedTuple):
    place: QPointF
    axis: int
    outward: int
    """1 on the high side of the axis, -1 on the low."""


class SelectTool(ObjectTool):
    cursor = Qt.CursorShape.ArrowCursor
    hint = Text("Drag to move, or drag a handle to resize. Shift adds; Ctrl ignores the grid.")
    _band: QRectF | None = None

    def handles(self) -> list[Handle]:
        """On the two near edges and the top of a lone selected object."""
        stage, ids = self.view.stage, self.editor.selection
        if len(ids) != 1:
            return []
        row = stage.scene.rows[ids[0]]
        width = stage.bounds[2, row] - stage.bounds[0, row]
        if width * self.editor.canvas.zoom < _LEAST_PIXELS_FOR_HANDLES:
            return []
        box = stage.things[row].box
        x, y, z = box.middle
        found = [Handle(QPointF(*stage.camera.to_screen(x, y, z + box.h)), 2, 1)]
        for near in ((1.0, 0.0), (0.0, 1.0)):
            dx, dy = turned(*near, -stage.camera.turn)
            place = stage.camera.to_screen(x + dx * box.w / 2, y + dy * box.d / 2, z)
            found.append(Handle(QPointF(*place), int(dy != 0), int(dx + dy)))
        return found

    def drag(self, pointer: Pointer) -> Drag:
        self.pointer = None
        editor, thing = self.editor, self.view.thing_at(pointer.scene)
        handle = next((each for each in self.handles() if self.is_near(pointer, each.place)), None)
        if pointer.secondary:
            editor.select([])
        elif handle:
            yield from self._resize(handle, pointer)
        elif thing is None:
            yield from self._sweep(pointer)
        elif pointer.shift:
            editor.select({*editor.selection} ^ {thing.id})
        else:
            if thing.id not in editor.selection:
                editor.select([thing.id])
            yield from self._move(self.document.committed.find(thing.id), pointer)

    def cancel(self) -> None:
        self._band = None
        super().cancel()

    def wants_key(self, event: QKeyEvent) -> bool:
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        nudges = bool(self.editor.selection) and plain and event.key() in ARROWS
        return nudges or super().wants_key(event)

    def press_key(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS:
            super().press_key(event)
            return
        across, down = (each * (self.editor.snap or 0.05) for each in ARROWS[event.key()])
        dx, dy = turned(across, down, -self.view.stage.camera.turn)
        self.document.edit(Text("Move objects"), partial(self._moved, dx=dx, dy=dy))

    def paint_scene(self, painter: QPainter) -> None:
        thing = self.pointer and self.view.thing_at(self.pointer.scene)
        if thing and thing.id not in self.editor.selection:
            stage = self.view.stage
            outline_rows(painter, stage, [stage.scene.rows[thing.id]], QColor("white"), dashed=True)
        paint_handles(painter, [handle.place for handle in self.handles()])
        if self._band:
            painter.setPen(screen_pen(SELECTION, dashed=True))
            painter.setBrush(with_alpha(SELECTION, 40))
            painter.drawRect(self._band)

    def _moved(self, scene: Scene, dx: float, dy: float) -> Scene:
        moved = edits.move(scene, self.editor.selection, dx, dy)
        rests = self.editor.stacks and moved is not scene
        return edits.settle(moved, self.editor.selection) if rests else moved

    def _move(self, held: SceneObject, start: Pointer) -> Drag:
        pointer, shown, box = start, None, held.box
        start_x, start_y = self.on_plane(start, 0)
        while pointer.down:
            pointer = yield
            pixels = QLineF(start.scene, pointer.scene).length() * self.editor.canvas.zoom
            if shown is None and pixels < _SLACK_PIXELS:
                continue
            (x, y), step = self.on_plane(pointer, 0), self.step(pointer)
            dx = edits.snapped(box.x + x - start_x, box.w, step) - box.x
            dy = edits.snapped(box.y + y - start_y, box.d, step) - box.y
            if (dx, dy) != shown:
                shown = dx, dy
                self.document.edit(None, partial(self._moved, dx=dx, dy=dy))
        self.document.commit(Text("Move objects"))
        if shown is None:
            self.editor.select([held.id])

    def _resize(self, handle: Handle, start: Pointer) -> Drag:
        self.editor.playback.play(False)
        (object_id,) = self.editor.selection
        stage, pointer = self.view.stage, start
        # On its path it may stand at right angles to how it was placed.
        across = (
            stage.things[stage.scene.rows[object_id]].facing - stage.scene.find(object_id).facing
        )
        axis = handle.axis if handle.axis == 2 or across % 2 == 0 else 1 - handle.axis
        while pointer.down:
            pointer = yield
            step = self.step(pointer)
            if axis == 2:
                growth, least = self.climb(start, pointer), 0.0
            else:
                travel = (
                    self.on_plane(pointer, 0)[handle.axis] - self.on_plane(start, 0)[handle.axis]
                )
                growth, least = edits.snapped(travel * handle.outward, 0, step), step or THINNEST
            grow = partial(_grown, axis=axis, outward=handle.outward, growth=growth, least=least)
            self.document.edit(None, partial(edits.change, ids=[object_id], edit=grow))
        self.document.commit(Text("Resize object"))

    def _sweep(self, start: Pointer) -> Drag:
        kept, pointer = self.editor.selection if start.shift else [], start
        self.editor.select(kept)
        while pointer.down:
            pointer = yield
            band = self._band = QRectF(start.scene, pointer.scene).normalized()
            stage = self.view.stage
            x, y = (stage.bounds[:2] + stage.bounds[2:]) / 2
            caught = (band.left() < x) & (x < band.right()) & (band.top() < y) & (y < band.bottom())
            self.editor.select([*kept, *(stage.things[row].id for row in np.flatnonzero(caught))])
        self._band = None


def _grown(thing: SceneObject, axis: int, outward: int, growth: float, least: float) -> SceneObject:
    values = list(thing.box)
    old = values[axis + 3]
    values[axis + 3] = max(old + growth, min(least, old))
    if outward < 0:
        values[axis] -= values[axis + 3] - old
    return replace(thing, box=Box(*values))
