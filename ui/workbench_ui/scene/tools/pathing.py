"""The tool that gives an object a path."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from workbench.core import Text
from workbench.scene import edits, routes
from workbench.scene.model import SceneObject, Vector
from workbench_ui.canvas.tools import Drag, Pointer
from workbench_ui.editor.tools import ToolEntry
from workbench_ui.scene.render.overlay import paint_handles, paint_line, stops_of
from workbench_ui.scene.tools.base import ObjectTool


class PathTool(ObjectTool):
    hint = Text(
        "Click an object, then each point of its path. Drag a point to move it, with Shift to"
        " lift it. The right button removes it."
    )

    def drag(self, pointer: Pointer) -> Drag:
        self.pointer = None
        thing: SceneObject | None = self.selection.lone
        if thing is None:
            picked = self.view.thing_at(pointer.scene)
            self.selection.select([picked.id] if picked else [])
            return
        scene = self.document.state
        points = routes.stops(scene, scene.rows[thing.id])[1:]
        held = next(
            (i for i, stop in enumerate(self._stops(thing)[1:]) if self.is_near(pointer, stop)),
            None,
        )
        if pointer.secondary:
            if points:
                del points[-1 if held is None else held]
                self._show(thing, points, Text("Remove path point"))
            return
        label = Text("Add path point") if held is None else Text("Move path point")
        if held is None:
            held = len(points)
            points.append(self._offset(thing, pointer, _last_height(thing)))
            self._show(thing, points)
        start, (x, y, z), is_click = pointer, points[held], True
        while pointer.down:
            pointer = yield
            is_click = is_click and self.is_near(pointer, start.scene)
            if is_click:
                continue
            if start.shift and (rise := self.climb(start, pointer)) and thing.path:
                # A point that is lifted leaves the ground, and so the path has its own heights.
                thing = replace(thing, path=replace(thing.path, grounded=False))
                points[held] = x, y, z + rise
            elif not start.shift:
                points[held] = self._offset(thing, pointer, z)
            self._show(thing, points)
        if is_click and points[held] != points[-1]:
            # A click on an earlier point has the path come back to it.
            label = Text("Add path point")
            self._show(thing, [*points, points[held]])
        self.document.commit(label)

    def paint_scene(self, painter: QPainter) -> None:
        if thing := self.selection.lone:
            stops = self._stops(thing)
            if self.pointer and not any(self.is_near(self.pointer, stop) for stop in stops):
                offset = self._offset(thing, self.pointer, _last_height(thing))
                place = self.view.stage.camera.to_screen(*thing.box.moved(*offset).middle)
                paint_line(painter, [stops[-1], QPointF(*place)])
            paint_handles(painter, stops[1:])

    def _stops(self, thing: SceneObject) -> list[QPointF]:
        stage = self.view.stage
        return stops_of(stage.scene, stage.scene.rows[thing.id], stage.camera)

    def _offset(self, thing: SceneObject, pointer: Pointer, dz: float) -> Vector:
        start_x, start_y, start_z = thing.box.middle
        if thing.path is None or thing.path.grounded:
            x, y, z = self.view.surface_at(pointer.scene, of_anything=False)
        else:
            (x, y), z = self.on_plane(pointer, start_z + dz), start_z + dz
        step = self.step(pointer)
        return edits.snapped(x - start_x, 0, step), edits.snapped(y - start_y, 0, step), z - start_z

    def _show(self, thing: SceneObject, points: list[Vector], label: Text | None = None) -> None:
        self.document.edit(label, partial(edits.revise, things=[edits.with_points(thing, points)]))


DRAW_PATH = ToolEntry("scene.path", Text("Draw Path"), "W", "vector-polyline").of(
    Text("Give an object a path to move along"), PathTool
)


def _last_height(thing: SceneObject) -> float:
    return thing.path.points[-1][2] if thing.path else 0
