"""A scene on a canvas. Only what an edit or a movement changes is sorted and painted again."""

import math
from copy import copy
from itertools import chain, compress, count, islice, repeat
from operator import is_not

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from workbench.grid.cells import Cell, Rect, changed_region
from workbench.scene.forms import ARCH
from workbench.scene.ground import Ground
from workbench.scene.model import Scene, SceneObject, SceneSettings, Vector
from workbench.scene.projection import Floats
from workbench.scene.stage import SceneStage
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.canvas.view import Canvas
from workbench_ui.canvas.viewport import EVERYWHERE
from workbench_ui.editor.art_store import Pictures
from workbench_ui.scene.render.renderer import (
    Renderer,
    as_area,
    as_rect,
    cell_transform,
    ground_rect,
    picture_rect,
)

_MOST_AREAS = 200
_LOOKS_AT_A_SLOPE = 64
_MOST_AT_ONCE = 700


class SceneView:
    """A scene's layers on a canvas, whose grid it sets so that the cells are the scene's."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        nothing = Scene(SceneSettings(1, 1), Ground.flat(np.zeros((1, 1), np.uint8)))
        self.renderer = Renderer(nothing, Pictures(), on_canvas=True)
        self._ceiling, self._faded_areas = math.inf, np.empty((4, 0))
        self._floor = ChunkedLayer(self.renderer.paint_floor, EVERYWHERE)
        self._objects = ChunkedLayer(self.renderer.paint_objects, EVERYWHERE, self._is_crowded)
        for layer in (self._floor, self._objects):
            canvas.items_scene.addItem(layer)

    @property
    def stage(self) -> SceneStage:
        return self.renderer.stage

    def thing_at(self, point: QPointF) -> SceneObject | None:
        """The object that is visible there and not locked, as it stands now."""
        row = self.renderer.row_at(point)
        return None if row is None else self.stage.things[row]

    def surface_at(self, point: QPointF, *, of_anything: bool) -> Vector:
        """The point that is seen of the ground, or of the top of a platform or of anything."""
        stage = self.stage
        among = stage.scene.shown & (stage.scene.standing if of_anything else stage.scene.platforms)
        if (row := self.renderer.row_at(point, among)) is not None:
            (x, y, z, w, d, h), form = stage.things[row].box, int(stage.scene.forms[row])
            slope = form if form < ARCH else 0
            for share in np.linspace(1, 0, _LOOKS_AT_A_SLOPE if slope else 1).tolist():
                at_x, at_y = stage.camera.to_world(point.x(), point.y(), z + h * share)
                u, v = (at_x - x) / w, (at_y - y) / d
                if 0 <= u <= 1 and 0 <= v <= 1 and (1, u, v, 1 - u, 1 - v)[slope] >= share:
                    return at_x, at_y, z + h * share
        return ground_under(stage, point)

    def snapshot(self) -> Renderer:
        """Copy the renderer, to ask what is visible now while later edits go on."""
        return copy(self.renderer)

    def set_visible(self, visible: bool) -> None:
        for layer in (self._floor, self._objects):
            layer.setVisible(visible)

    def show_scene(self, scene: Scene, pictures: Pictures) -> None:
        self._show(scene, pictures, self.stage.camera.turn, self.stage.exact)

    def set_turn(self, turn: int) -> None:
        """Turn the view by quarters. One that has been panned keeps the place in its middle."""
        old = self.stage
        middle = old.camera.to_world(*self.canvas.visible_scene().center().toTuple())
        self._show(old.scene, self.renderer.sprites.pictures, turn, old.exact)
        if not self.canvas.fitted:
            self.canvas.centerOn(*self.stage.camera.to_screen(*middle))

    def set_exact(self, exact: bool) -> None:
        """Draw in the exact order, or by x + y."""
        self._show(self.stage.scene, self.renderer.sprites.pictures, self.stage.camera.turn, exact)

    def cut_away(self, ceiling: float) -> None:
        """Show only what is below a height."""
        self._ceiling = ceiling
        self.show_scene(self.stage.scene, self.renderer.sprites.pictures)

    def set_time(self, seconds: float) -> None:
        steps = self.renderer.layer_art.steps
        stage, areas = self.stage, [self.stage.advance(seconds)]
        if steps != self.renderer.layer_art.steps:
            self._objects.invalidate()
        for row in stage.steered:
            hiding = stage.hiding(row)
            if (owners := {*hiding.owners.tolist()}) != self.renderer.faded:
                areas += [self._faded_areas, hiding.bounds.T]
                self.renderer.faded, self._faded_areas = owners, hiding.bounds.T
        self._redraw(np.hstack(areas))

    def _is_crowded(self, area: QRectF) -> bool:
        stage = self.stage
        return (
            len(stage.things) > _MOST_AT_ONCE and len(stage.rows_in(as_area(area))) > _MOST_AT_ONCE
        )

    def _show(self, scene: Scene, pictures: Pictures, turn: int, exact: bool) -> None:
        before, renderer = self.snapshot(), self.renderer
        renderer.show(scene, pictures, turn, before.stage.seconds, exact, self._ceiling)
        old, new = before.stage, renderer.stage
        same_ground = old.camera == new.camera and before.ground_art is renderer.ground_art
        if same_ground:
            self._redraw_ground(old, new)
            self._redraw_tiles(old, new)
        else:
            self._floor.invalidate()
        if not same_ground or _style_of(before) != _style_of(renderer):
            self._objects.invalidate()
        elif old.scene.objects is not new.scene.objects:
            self._redraw(np.hstack([_areas_only_in(old, new), _areas_only_in(new, old)]))
        if old.scene.moving_rows and old.ground is not new.ground:
            self._redraw(np.hstack([each.touched_by(each.live_rows) for each in (old, new)]))
        content = picture_rect(renderer)
        if not scene.tiles:  # A staggered map fills only half of its ground's diamond.
            content |= _headroom(new)
        self.canvas.set_grid(Rect(0, 0, *new.camera.size), cell_transform(new.camera), content)

    def _redraw_ground(self, old: SceneStage, new: SceneStage) -> None:
        margin, peak = new.tile_margin, max(old.ground.peak, new.ground.peak)
        if old.ground is new.ground:
            return
        for arrays in zip(old.scene.terrain.arrays, new.scene.terrain.arrays, strict=True):
            if cells := changed_region(*arrays):
                area = ground_rect(new.camera, cells.grown(2)).adjusted(
                    -margin, -margin, margin, margin
                )
                self._floor.invalidate(area)
                if peak:
                    height = peak * new.camera.projection.height_step
                    self._objects.invalidate(area.adjusted(0, -height, 0, 0))

    def _redraw_tiles(self, old: SceneStage, new: SceneStage) -> None:
        margin = max(old.tile_margin, new.tile_margin)
        height = new.ground.peak * new.camera.projection.height_step
        for tiles in (
            each for each in new.scene.tiles if each is not old.scene.tiles_of(each.layer)
        ):
            now, before = tiles.view(*new.camera.size), old.scene.tiles_of(tiles.layer)
            if cells := changed_region(before.view(*new.camera.size) if before else 0 * now, now):
                area = ground_rect(new.camera, cells).adjusted(
                    -margin, -margin - height, margin, margin
                )
                self._floor.invalidate(area)
                self._objects.invalidate(area)

    def _redraw(self, areas: Floats) -> None:
        if areas.shape[1] > _MOST_AREAS:
            self._objects.invalidate()
            return
        # The layer rounds each area out to whole pixels, and joins those that then overlap.
        pixel, visible = 1 / self.canvas.zoom, self.canvas.visible_scene()
        rects = [as_rect(each) for each in areas.T.tolist()]
        for rect in rects:
            self._objects.invalidate(rect)
        grown = [rect.adjusted(-4 * pixel, -4 * pixel, 4 * pixel, 4 * pixel) for rect in rects]
        self.stage.prepare(
            [as_area(rect) for rect in _merged(grown) if rect.intersects(visible)],
            with_ground=self.renderer.shows_columns(
                self.canvas.zoom * self.canvas.devicePixelRatioF()
            ),
        )


def ground_under(stage: SceneStage, point: QPointF) -> Vector:
    """The point of the ground that is seen at a point of the screen, in the world's directions."""
    x, y, z = stage.ground.hit(stage.camera.projection, point.x(), point.y())
    return *stage.camera.from_view(x, y), z


def tile_under(stage: SceneStage, point: QPointF) -> Cell:
    x, y, _ = ground_under(stage, point)
    return math.floor(x), math.floor(y)


def _style_of(renderer: Renderer) -> tuple[object, ...]:
    """What every object's picture depends on."""
    stage, scene = renderer.stage, renderer.stage.scene
    return (
        renderer.sprites,
        stage.exact,
        stage.ceiling,
        [*stage.steered],
        scene.layers,
        [(each.layer, each.offset, each.color) for each in scene.tiles],
        scene.layout.shadows,
    )


def _headroom(stage: SceneStage) -> QRectF:
    """Room for a house on the far corner."""
    return ground_rect(stage.camera).adjusted(0, -2.25 * stage.camera.projection.height_step, 0, 0)


def _areas_only_in(stage: SceneStage, other: SceneStage) -> Floats:
    """Where `stage` has objects that are gone or different in `other`, or that may have moved.

    It stops at a number for which all is drawn again anyway.
    """
    things, others, places = stage.scene.objects, other.scene.objects, other.scene.rows
    # Most edits leave nearly every object in its row, which is quick to see.
    unshared = compress(count(), map(is_not, things, chain(others, repeat(None))))
    rows = (
        row
        for row in chain(unshared, stage.scene.moving_rows)
        if (place := places.get((thing := things[row]).id)) is None
        or (others[place] is not thing and others[place] != thing)
        or (thing.path and stage.things[row] != other.things[place])
    )
    return stage.touched_by(list(islice(rows, _MOST_AREAS + 1)))


def _merged(rects: list[QRectF]) -> list[QRectF]:
    """Join the rectangles that overlap, as happens when they are redrawn."""
    merged: list[QRectF] = []
    for rect in rects:
        for other in [each for each in merged if each.intersects(rect)]:
            merged.remove(other)
            rect = rect | other
        merged.append(rect)
    return merged
