"""The tools that paint the ground and shape it. They take the tile that is seen, however high."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QPainter

from workbench.core import Text
from workbench.grid.cells import Cells, inside
from workbench.grid.flood import flood
from workbench.scene import edits
from workbench.scene.ground import LEVEL
from workbench.scene.materials import GRASS
from workbench.scene.model import Scene
from workbench_ui.canvas.tools import Drag, Pointer
from workbench_ui.editor.painting import Paint, PaintTool, Shape, freehand, solid_box, straight
from workbench_ui.scene.render.overlay import outline_tile
from workbench_ui.scene.render.view import tile_under
from workbench_ui.scene.tools.base import ObjectTool, ToolParts

RISE = 0.5
"""Of one stroke of the Raise tool."""


class GroundTool(ObjectTool):
    def __init__(
        self, parts: ToolParts, label: Text, hint: Text, paint: Paint[Scene], shape: Shape
    ) -> None:
        super().__init__(parts)
        self.hint = hint
        self._painting = PaintTool(parts.document, label, paint, shape)

    def drag(self, pointer: Pointer) -> Drag:
        """Tiles are picked on the ground as it was at the press, so that it holds still."""
        stage = self.view.stage
        stroke = self._painting.drag(replace(pointer, cell=tile_under(stage, pointer.scene)))
        next(stroke, None)
        while pointer.down:
            pointer = self.pointer = yield
            try:
                stroke.send(replace(pointer, cell=tile_under(stage, pointer.scene)))
            except StopIteration:
                return

    def paint_scene(self, painter: QPainter) -> None:
        if self.pointer and not self.view.canvas.dragging:
            outline_tile(painter, self.view.stage, tile_under(self.view.stage, self.pointer.scene))


def painting_tools(parts: ToolParts, material: Callable[[], int]) -> dict[str, GroundTool]:
    def paint(scene: Scene, cells: Cells, erase: bool) -> Scene:
        return edits.paint(scene, cells, GRASS if erase else material())

    def joined_area(trail: list[Pointer]) -> Cells:
        return flood(parts.document.committed.terrain.materials, trail[-1].cell)

    shapes = {"brush": freehand, "line": straight, "rectangle": solid_box, "fill": joined_area}
    label, hint = Text("Paint ground"), Text("The right button paints the first material.")
    return {name: GroundTool(parts, label, hint, paint, shape) for name, shape in shapes.items()}


def shaping_tools(parts: ToolParts) -> dict[str, GroundTool]:
    return {
        "hill": GroundTool(
            parts,
            Text("Shape ground"),
            Text("Drag a rectangle to raise it, with Shift freehand. The right button lowers it."),
            lambda scene, cells, lower: edits.raise_ground(scene, cells, -RISE if lower else RISE),
            _box_or_freehand,
        ),
        "level": GroundTool(
            parts,
            Text("Level ground"),
            Text("Drag from a tile to give others its height. The right button flattens to 0."),
            _level,
            _box_or_freehand,
        ),
        "ramp": GroundTool(
            parts,
            Text("Lay ramp"),
            Text("Drag from low ground to high ground. The right button takes ramps away."),
            _ramp,
            _box_or_freehand,
        ),
    }


def _box_or_freehand(trail: list[Pointer]) -> Cells:
    """The tile of the press comes first, and the pointer's last."""
    cells = (
        freehand(trail)
        if trail[0].shift
        else solid_box([trail[0], replace(trail[-1], modifiers=trail[0].modifiers)])
    )
    return np.vstack([trail[0].cell, cells, trail[-1].cell])


def _level(scene: Scene, cells: Cells, flatten: bool) -> Scene:
    x, y = inside(cells[:1], *scene.terrain.size).T
    return edits.level_ground(
        scene, cells, 0 if flatten else int(scene.terrain.feet[y, x].sum()) * LEVEL
    )


def _ramp(scene: Scene, cells: Cells, remove: bool) -> Scene:
    (x0, y0), (x1, y1) = cells[[0, -1]].tolist()
    return edits.remove_ramps(scene, cells) if remove else edits.lay_ramp(scene, (x0, y0), (x1, y1))
