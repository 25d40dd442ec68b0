"""The tool that gives an object a path."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from workbench.core import Text
from workbench.scene import edits
from workbench.scene.model import SceneObject, Vector
from workbench_ui.canvas.tools import Drag, Pointer
from workbench_ui.scene.overlay import paint_handles, paint_path, stops_of
from workbench_ui.scene.tools import ObjectTool


class PathTool(ObjectTool):
    hint = Text(
        "Click an object, then each point of its path. Drag a point to move it, with Shift to"
        " lift it. The right button removes it."
    )

    def drag(self, pointer: Pointer) -> Drag:
        self.pointer = None
        thing = self.editor.lone_selected
        if thing is None:
            picked = self.view.thing_at(pointer.scene)
            self.editor.select([picked.id] if picked else [])
            return
        points = list(thing.route.points if thing.route else ())
        stops = stops_of(thing, self.view.stage.camera)[1:]
        held = next((i for i, stop in enumerate(stops) if self.is_near(pointer, stop)), None)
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
        start, (x, y, z) = pointer, points[held]
        while pointer.down:
            pointer = yield
            lifted = (x, y, z + self.climb(start, pointer))
            points[held] = lifted if start.shift else self._offset(thing, pointer, z)
            self._show(thing, points)
        self.document.commit(label)

    def paint_scene(self, painter: QPainter) -> None:
        if thing := self.editor.lone_selected:
            camera = self.view.stage.camera
            stops = stops_of(thing, camera)
            if self.pointer and not any(self.is_near(self.pointer, stop) for stop in stops):
                offset = self._offset(thing, self.pointer, _last_height(thing))
                next_stop = QPointF(*camera.to_screen(*thing.box.moved(*offset).middle))
                paint_path(painter, [stops[-1], next_stop], loop=False)
            paint_handles(painter, stops[1:])

    def _offset(self, thing: SceneObject, pointer: Pointer, dz: float) -> Vector:
        start_x, start_y, z = thing.box.middle
        (x, y), step = self.on_plane(pointer, z + dz), self.step(pointer)
        return edits.snapped(x - start_x, 0, step), edits.snapped(y - start_y, 0, step), dz

    def _show(self, thing: SceneObject, points: list[Vector], label: Text | None = None) -> None:
        edit = partial(edits.with_points, points=points)
        self.document.edit(label, partial(edits.change, ids=[thing.id], edit=edit))


def _last_height(thing: SceneObject) -> float:
    return thing.route.points[-1][2] if thing.route else 0
