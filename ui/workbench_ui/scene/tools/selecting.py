"""The tool that selects, moves and resizes objects."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from workbench.core import Text
from workbench.grid.cells import Cell
from workbench.scene import edits
from workbench.scene.footing import bounding_box
from workbench.scene.model import THINNEST, Box, Scene, SceneObject
from workbench.scene.projection import Point, screen_bounds, turned
from workbench_ui.canvas.marks import SELECTION, screen_pen, with_alpha
from workbench_ui.canvas.tools import Drag, Pointer
from workbench_ui.editor.pointer import Measure, PointerTool, Resizing
from workbench_ui.scene.render.overlay import outline_rows, paint_handles
from workbench_ui.scene.render.view import ground_under
from workbench_ui.scene.tools.base import ObjectTool, ToolParts

_LEAST_PIXELS_FOR_HANDLES = 28


class Handle(NamedTuple):
    place: QPointF
    axis: int
    outward: int
    """The way out of the box: 1 on the high side of the axis, -1 on the low."""


class ObjectSelectTool(PointerTool[Scene], ObjectTool):
    hint = Text(
        "Drag to move, or drag a handle to resize. Shift adds; Ctrl ignores grid and groups."
    )

    def __init__(self, parts: ToolParts) -> None:
        PointerTool.__init__(self, parts.selection)
        ObjectTool.__init__(self, parts)
        self._travelling: tuple[Scene, Box] | None = None
        """The box round the selection in a scene, found once for all the frames of a drag."""

    def handles(self) -> list[Handle]:
        """The handles on the two near edges and the top of a lone selected object."""
        stage, ids = self.view.stage, self.selection.ids
        if len(ids) != 1 or ids[0] not in stage.scene.rows or not self.selection.unlocked:
            return []
        row = stage.scene.rows[ids[0]]
        width = stage.bounds[2, row] - stage.bounds[0, row]
        if width * self.view.canvas.zoom < _LEAST_PIXELS_FOR_HANDLES:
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
        self.pointer = self._travelling = None
        return super().drag(pointer)

    def pick(self, pointer: Pointer) -> Sequence[int]:
        if (thing := self.view.thing_at(pointer.scene)) is None:
            return []
        if pointer.modifiers & Qt.KeyboardModifier.ControlModifier:
            return [thing.id]
        return [thing.id, *edits.with_their_groups(self.document.committed, [thing.id])]

    def hold(self, entity_id: int, start: Pointer) -> Measure:
        """Hold an object by the ground that is seen at its foot, so that it follows over hills."""
        held = self.document.committed.find(entity_id)
        box, camera = held.box, self.view.stage.camera
        foot = QPointF(*camera.to_screen(*box.middle[:2], self._floor_under(held))) - start.scene

        def offset_at(pointer: Pointer) -> Point:
            middle, step = self._place_of(held, pointer.scene + foot), self.step(pointer)
            x, y = edits.snapped_to(self.document.committed, held, middle, step)
            return x - box.x, y - box.y

        return offset_at

    def mover(self) -> Callable[[Scene, Point], Scene]:
        ids, options = self.selection.unlocked, self.options
        return lambda scene, by: edits.move(scene, ids, *by, rest=options.stacks)

    def nudge(self, step: Cell) -> Point:
        across, down = (each * (self.options.snap or 0.05) for each in step)
        return turned(across, down, -self.view.stage.camera.turn)

    def grip(self, start: Pointer) -> Resizing[Scene] | None:
        handle = next((each for each in self.handles() if self.is_near(start, each.place)), None)
        if handle is None:
            return None
        (object_id,), stage = self.selection.ids, self.view.stage
        # On its path it may stand at right angles to how it was placed.
        across = (
            stage.things[stage.scene.rows[object_id]].facing - stage.scene.find(object_id).facing
        )
        axis = handle.axis if handle.axis == 2 or across % 2 == 0 else 1 - handle.axis

        def measure(pointer: Pointer) -> tuple[float, float]:
            """The growth, and the least size."""
            if axis == 2:
                return self.climb(start, pointer), 0.0
            step = self.step(pointer)
            travel = self.on_plane(pointer, 0)[handle.axis] - self.on_plane(start, 0)[handle.axis]
            return edits.snapped(travel * handle.outward, 0, step), step or THINNEST

        def resize(by: tuple[float, float], scene: Scene) -> Scene:
            grow = partial(_grown, axis=axis, outward=handle.outward, growth=by[0], least=by[1])
            return edits.revise_each(scene, [object_id], grow)

        return measure, resize

    def within(self, band: QRectF) -> Iterable[int]:
        stage = self.view.stage
        bounds = screen_bounds(stage.boxes, stage.camera.projection)
        x, y = (bounds[:2] + bounds[2:]) / 2
        caught = (band.left() < x) & (x < band.right()) & (band.top() < y) & (y < band.bottom())
        rows = np.flatnonzero(caught & stage.shown & stage.scene.within_reach).tolist()
        return (stage.things[row].id for row in rows)

    def paint_scene(self, painter: QPainter) -> None:
        thing = self.pointer and self.view.thing_at(self.pointer.scene)
        if thing and thing.id not in self.selection.ids:
            stage = self.view.stage
            outline_rows(painter, stage, [stage.scene.rows[thing.id]], QColor("white"), dashed=True)
        paint_handles(painter, [handle.place for handle in self.handles()])
        floating = self.selection.floating
        if floating.active and any(floating.lead):
            self._paint_travel(painter)
        self.paint_band(painter)

    def _paint_travel(self, painter: QPainter) -> None:
        """Outline the ground of objects that are too many to keep up with the pointer."""
        stage, (dx, dy) = self.view.stage, self.selection.floating.lead
        if not self._travelling or self._travelling[0] is not stage.scene:
            rows = np.fromiter(map(stage.scene.rows.__getitem__, self.selection.ids), np.intp)
            self._travelling = stage.scene, bounding_box(stage.scene.boxes[rows])
        left, back, _, w, d, _ = self._travelling[1]
        corners = ((left, back), (left + w, back), (left + w, back + d), (left, back + d))
        painter.setPen(screen_pen(SELECTION, 2, dashed=True))
        painter.setBrush(with_alpha(SELECTION, 40))
        painter.drawPolygon([QPointF(*stage.camera.to_screen(x + dx, y + dy)) for x, y in corners])

    def _floor_under(self, held: SceneObject) -> float:
        return float(self.view.stage.scene.terrain.heights_under(np.array([held.box]))[0])

    def _place_of(self, held: SceneObject, foot: QPointF) -> Point:
        """The place on its own level if the ground there is as high, else on what is seen."""
        stage, floor = self.view.stage, self._floor_under(held)
        x, y = stage.camera.to_world(foot.x(), foot.y(), floor)
        there = replace(held, box=held.box._replace(x=x - held.box.w / 2, y=y - held.box.d / 2))
        stays = held.platform or not self.options.stacks or self._floor_under(there) == floor
        return (x, y) if stays else ground_under(stage, foot)[:2]


def _grown(thing: SceneObject, axis: int, outward: int, growth: float, least: float) -> SceneObject:
    values = list(thing.box)
    old = values[axis + 3]
    values[axis + 3] = max(old + growth, min(least, old))
    if outward < 0:
        values[axis] -= values[axis + 3] - old
    return replace(thing, box=Box(*values))
