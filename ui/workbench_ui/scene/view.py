"""A scene on a canvas. Only what an edit or a movement changes is sorted and painted again."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from workbench.grid.cells import Rect, changed_region
from workbench.scene.model import Layout, Scene, SceneObject
from workbench.scene.projection import Floats
from workbench.scene.stage import Stage
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.canvas.view import Canvas
from workbench_ui.canvas.viewport import EVERYWHERE
from workbench_ui.scene.renderer import (
    Renderer,
    as_area,
    as_rect,
    cell_transform,
    ground_rect,
    picture_rect,
)

_MOST_AREAS = 200


class SceneView:
    """It sets the canvas's grid, so the cell under the pointer is the scene's, however turned."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.renderer = Renderer(Stage(Scene(Layout(1, 1), np.zeros((1, 1), np.uint8))))
        self._ground = ChunkedLayer(self.renderer.paint_ground)
        self._objects = ChunkedLayer(self.renderer.paint_objects, EVERYWHERE)
        for layer in (self._ground, self._objects):
            canvas.items_scene.addItem(layer)

    @property
    def stage(self) -> Stage:
        return self.renderer.stage

    def thing_at(self, point: QPointF) -> SceneObject | None:
        """The object that is visible there, as it stands now."""
        row = self.renderer.row_at(point)
        return None if row is None else self.stage.things[row]

    def snapshot(self) -> Renderer:
        """For asking what is visible now, while later edits go on."""
        return Renderer(self.stage)

    def set_visible(self, visible: bool) -> None:
        for layer in (self._ground, self._objects):
            layer.setVisible(visible)

    def show_scene(self, scene: Scene) -> None:
        old = self.stage
        self._set_stage(Stage(scene, old.camera.turn, old.seconds, old.exact))

    def set_turn(self, turn: int) -> None:
        """By quarters. A view that has been panned keeps the same place in its middle."""
        old = self.stage
        middle = old.camera.to_world(*self.canvas.visible_scene().center().toTuple())
        self._set_stage(Stage(old.scene, turn, old.seconds, old.exact))
        if not self.canvas.fitted:
            self.canvas.centerOn(*self.stage.camera.to_screen(*middle))

    def set_exact(self, exact: bool) -> None:
        """Draw in the exact order, or by x + y."""
        old = self.stage
        self._set_stage(Stage(old.scene, old.camera.turn, old.seconds, exact))

    def set_time(self, seconds: float) -> None:
        self._redraw(self.stage.advance(seconds))

    def _set_stage(self, new: Stage) -> None:
        old = self.stage
        self.renderer.set_stage(new)
        self._ground.set_bounds(ground_rect(new.camera).adjusted(-1, -1, 1, 1))
        if old.camera != new.camera:
            self._ground.invalidate()
        elif cells := changed_region(old.scene.terrain, new.scene.terrain):
            self._ground.invalidate(ground_rect(new.camera, cells.grown(2)))
        if (old.camera, old.exact, old.scene.sprites) != (new.camera, new.exact, new.scene.sprites):
            self._objects.invalidate()
        elif old.scene.objects is not new.scene.objects:
            self._redraw(np.hstack([_areas_only_in(old, new), _areas_only_in(new, old)]))
        content = picture_rect(new) | _headroom(new)
        self.canvas.set_grid(Rect(0, 0, *new.camera.size), cell_transform(new.camera), content)

    def _redraw(self, areas: Floats) -> None:
        if areas.shape[1] > _MOST_AREAS:
            self._objects.invalidate()
            return
        # The layer rounds each area out to whole pixels, and joins those that then overlap.
        pixel, visible = 1 / self.canvas.zoom, self.canvas.visible_scene()
        rects = [as_rect(each) for each in areas.T.tolist()]
        for rect in rects:
            self._objects.invalidate(rect)
        grown = [rect.adjusted(-3 * pixel, -3 * pixel, 3 * pixel, 3 * pixel) for rect in rects]
        self.stage.prepare([as_area(rect) for rect in _merged(grown) if rect.intersects(visible)])


def _headroom(stage: Stage) -> QRectF:
    """Room for a house on the far corner."""
    return ground_rect(stage.camera).adjusted(0, -2.25 * stage.camera.projection.height_step, 0, 0)


def _areas_only_in(stage: Stage, other: Stage) -> Floats:
    """Where `stage` has objects that are gone or different in `other`."""
    others, places = other.scene.objects, other.scene.rows
    rows = [
        row
        for row, thing in enumerate(stage.scene.objects)
        if (place := places.get(thing.id)) is None
        or (others[place] is not thing and others[place] != thing)
    ]
    return stage.bounds[:, rows]


def _merged(rects: list[QRectF]) -> list[QRectF]:
    """Those that overlap become one, as they do when they are redrawn."""
    merged: list[QRectF] = []
    for rect in rects:
        for other in [each for each in merged if each.intersects(rect)]:
            merged.remove(other)
            rect = rect | other
        merged.append(rect)
    return merged
