"""The tools that paint the ground and shape it. They take the tile that is seen, however high."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QKeyEvent, QPainter

from workbench.core import DocumentError, Text
from workbench.grid.cells import Cells, Mask, inside
from workbench.grid.flood import flood
from workbench.grid.shapes import rectangle
from workbench.scene import edits
from workbench.scene.footing import covered_by_tiles
from workbench.scene.ground import LEVEL
from workbench.scene.materials import GRASS, NO_GROUND
from workbench.scene.model import Scene
from workbench.scene.projection import turned
from workbench.scene.stage import SceneStage
from workbench_ui.canvas.marks import SELECTION
from workbench_ui.canvas.tools import Drag, Pointer
from workbench_ui.editor.painting import Paint, PaintTool, Shape, freehand, solid_box, straight
from workbench_ui.editor.selection import MOVE, SelectTool
from workbench_ui.editor.tools import (
    BRUSH,
    FILL,
    LINE,
    LOWER,
    RAISE,
    RECTANGLE,
    SELECT_AREA,
    ToolEntry,
)
from workbench_ui.scene.render.overlay import mark_tiles, outline_tile
from workbench_ui.scene.render.view import tile_under
from workbench_ui.scene.tools.base import ObjectTool, ToolParts
from workbench_ui.widgets.keys import ARROWS

RISE = 0.5
"""How far one stroke raises or lowers the ground."""


class GroundTool(ObjectTool):
    def __init__(
        self, parts: ToolParts, label: Text, hint: Text, paint: Paint[Scene], shape: Shape
    ) -> None:
        super().__init__(parts)
        self.hint = hint
        self._painting = PaintTool(parts.document, label, paint, shape)

    def drag(self, pointer: Pointer) -> Drag:
        """Paint a stroke. Tiles are picked on the ground as it was at the press."""
        self.pointer = None
        return on_tiles(self._painting.drag, self.view.stage, pointer)

    def paint_scene(self, painter: QPainter) -> None:
        if self.pointer and not self.view.canvas.dragging:
            outline_tile(painter, self.view.stage, tile_under(self.view.stage, self.pointer.scene))


class GroundAreaTool(SelectTool[Scene]):
    """Selects ground, which then moves with its heights, its tiles and what stands on it."""

    marks_cell = False

    def __init__(self, parts: ToolParts) -> None:
        super().__init__(parts.document, edits.move_area, parts.selection.changed.emit)
        self._view = parts.view

    def drag(self, pointer: Pointer) -> Drag:
        return on_tiles(super().drag, self._view.stage, pointer)

    def press_key(self, event: QKeyEvent) -> None:
        if self.rect:
            self._lift(self.rect)
            across, down = map(float, ARROWS[event.key()])
            dx, dy = turned(across, down, -self._view.stage.camera.turn)
            self._floating.move((int(dx), int(dy)), MOVE)

    def paint_overlay(self, painter: QPainter) -> None:
        """Draw nothing in the cells' plane: `paint_scene` follows the heights."""

    def paint_scene(self, painter: QPainter) -> None:
        if self.rect:
            rim = rectangle(self.rect, filled=False)
            mark_tiles(painter, self._view.stage, rim[:: len(rim) // 300 + 1].tolist(), SELECTION)


def on_tiles(drag: Callable[[Pointer], Drag], stage: SceneStage, pointer: Pointer) -> Drag:
    """Follow a drag whose cells are the tiles that are seen on a stage, however high they are."""
    following = drag(replace(pointer, cell=tile_under(stage, pointer.scene)))
    with suppress(StopIteration):
        next(following)
        while pointer.down:
            pointer = yield
            following.send(replace(pointer, cell=tile_under(stage, pointer.scene)))


def _painting(entry: ToolEntry, hint: Text, shape: Callable[[ToolParts], Shape]) -> ToolEntry:
    def make(parts: ToolParts) -> GroundTool:
        def paint(scene: Scene, cells: Cells, erase: bool) -> Scene:
            if tile := parts.tile():
                return edits.paint_tiles(scene, parts.tile_layer(), cells, 0 if erase else tile)
            why = Text("the map's tiles hide the ground here; erase them, or hide their layer")
            seen = _without(cells, covered_by_tiles(scene), why)
            return edits.paint(scene, seen, GRASS if erase else parts.material())

        advice = Text("The right button paints the first material, or erases a layer's tiles.")
        return GroundTool(parts, entry.name, advice, paint, shape(parts))

    return entry.of(hint, make, "material")


def _shaping(label: Text, advice: Text, paint: Paint[Scene]) -> Callable[[ToolParts], GroundTool]:
    def shape_ground(scene: Scene, cells: Cells, back: bool) -> Scene:
        bare = scene.terrain.materials == NO_GROUND
        _without(cells, bare, Text("there is no ground here; paint some first"))
        return paint(scene, cells, back)

    return lambda parts: GroundTool(parts, label, advice, shape_ground, _box_or_freehand)


def _without(cells: Cells, unseen: Mask, why: Text) -> Cells:
    """Drop the cells where an edit could not be seen, and refuse an edit that has no others."""
    cells = inside(cells, *unseen.shape[::-1])
    seen = cells[~unseen[cells[:, 1], cells[:, 0]]]
    if len(cells) and not len(seen):
        raise DocumentError(why)
    return seen


def _joined_area(parts: ToolParts) -> Shape:
    def area(trail: list[Pointer]) -> Cells:
        scene = parts.document.committed
        tiles = scene.tiles_of(parts.tile_layer()) if parts.tile() else None
        return flood(
            tiles.view(*scene.terrain.size) if tiles else scene.terrain.materials, trail[-1].cell
        )

    return area


def _lift(rise: float, scene: Scene, cells: Cells, back: bool) -> Scene:
    rise = -rise if back else rise
    if rise < 0:
        why = Text("the ground goes no lower than this; raise what is round it")
        _without(cells, scene.terrain.levels == 0, why)
    return edits.raise_ground(scene, cells, rise)


def _box_or_freehand(trail: list[Pointer]) -> Cells:
    """The tiles of a drag. That of the press comes first, and the pointer's last."""
    cells = (
        freehand(trail)
        if trail[0].shift
        else solid_box([trail[0], replace(trail[-1], modifiers=trail[0].modifiers)])
    )
    return np.vstack([trail[0].cell, cells, trail[-1].cell])


def _level(scene: Scene, cells: Cells, flatten: bool) -> Scene:
    x, y = scene.on_show(cells[:1])
    return edits.level_ground(
        scene, cells, 0 if flatten else int(scene.terrain.feet[y, x].sum()) * LEVEL
    )


def _ramp(scene: Scene, cells: Cells, remove: bool) -> Scene:
    (x0, y0), (x1, y1) = cells[[0, -1]].tolist()
    return edits.remove_ramps(scene, cells) if remove else edits.lay_ramp(scene, (x0, y0), (x1, y1))


GROUND_TOOLS = (
    SELECT_AREA.of(
        Text("Select ground, to copy or move it with all that is on it"), GroundAreaTool
    ),
    _painting(BRUSH, Text("Paint the ground freehand"), lambda parts: freehand),
    _painting(LINE, Text("Paint a line of ground"), lambda parts: straight),
    _painting(RECTANGLE, Text("Paint a rectangle of ground"), lambda parts: solid_box),
    _painting(FILL, Text("Paint a joined area of ground"), _joined_area),
    RAISE.of(
        Text("Make hills and cliffs"),
        _shaping(
            RAISE.name,
            Text("Drag a rectangle to raise it, with Shift freehand. The right button lowers it."),
            partial(_lift, RISE),
        ),
    ),
    LOWER.of(
        Text("Take hills and cliffs down"),
        _shaping(
            LOWER.name,
            Text("Drag a rectangle to lower it, with Shift freehand. The right button raises it."),
            partial(_lift, -RISE),
        ),
    ),
    ToolEntry("scene.level", Text("Level Ground"), "F", "arrow-collapse-vertical").of(
        Text("Give tiles the height of another"),
        _shaping(
            Text("Level Ground"),
            Text("Drag from a tile to give others its height. The right button flattens to 0."),
            _level,
        ),
    ),
    ToolEntry("scene.ramp", Text("Ramp"), "M", "slope-uphill").of(
        Text("Slope the ground from a low tile up to a high one"),
        _shaping(
            Text("Lay ramp"),
            Text("Drag from low ground to high ground. The right button takes ramps away."),
            _ramp,
        ),
    ),
)
