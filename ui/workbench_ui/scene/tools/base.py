"""What the scene's tools share: the selection, the options, and places under the pointer."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from workbench.core import Text
from workbench.scene import edits
from workbench.scene.model import Scene, SceneObject
from workbench.scene.projection import Point
from workbench_ui.canvas.tools import Pointer, Tool
from workbench_ui.editor.document import Document
from workbench_ui.editor.selection import EntitySelection
from workbench_ui.scene.render.overlay import HANDLE_RADIUS
from workbench_ui.scene.render.view import SceneView
from workbench_ui.widgets.settings import Settings

SNAP_SETTING, STACK_SETTING = "scene.snap", "scene.rest"
SNAPS = {
    1.0: Text("Whole tiles"),
    0.5: Text("Half tiles"),
    0.25: Text("Quarter tiles"),
    0.0: Text("No snapping"),
}


class ObjectSelection(EntitySelection[Scene]):
    @property
    def unlocked(self) -> list[int]:
        """The ids that may be moved or deleted. The Objects dock can select others too."""
        scene = self.document.committed
        if scene.within_reach.all():
            return list(filter(scene.rows.__contains__, self.ids))
        free, rows = scene.within_reach.tolist(), scene.rows
        return [each for each in self.ids if each in rows and free[rows[each]]]


@dataclass(frozen=True)
class PlacingOptions:
    settings: Settings

    @property
    def snap(self) -> float:
        step = self.settings.get(SNAP_SETTING, 1.0)
        return step if step in SNAPS else 1.0

    @property
    def stacks(self) -> bool:
        return self.settings.get(STACK_SETTING, True)


@dataclass(frozen=True)
class ToolParts:
    document: Document[Scene]
    view: SceneView
    selection: ObjectSelection
    options: PlacingOptions
    put_down: Callable[[], object]
    """Goes back to the Pointer."""
    chosen: Callable[[], SceneObject]
    """The object to place."""
    material: Callable[[], int]
    tile: Callable[[], int]
    """The sprite that the brushes paint in place of the material, or 0."""
    tile_layer: Callable[[], int]


class ObjectTool(Tool):
    marks_cell = False
    hint: Text

    def __init__(self, parts: ToolParts) -> None:
        self.document, self.view = parts.document, parts.view
        self.selection: EntitySelection[Scene] = parts.selection
        self.options, self._put_down = parts.options, parts.put_down
        self.pointer: Pointer | None = None

    def hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self.view.canvas.viewport().update()

    def cancel(self) -> None:
        self.document.cancel_preview()

    def wants_key(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Escape

    def press_key(self, event: QKeyEvent) -> None:
        """Esc lets go of the selection, and goes back to selecting."""
        self.selection.clear()
        self._put_down()

    def paint_scene(self, painter: QPainter) -> None:
        """Draw over the scene, in the screen's coordinates."""

    def on_plane(self, pointer: Pointer, z: float) -> Point:
        return self.view.stage.camera.to_world(pointer.scene.x(), pointer.scene.y(), z)

    def step(self, pointer: Pointer) -> float:
        """The grid to snap to. Ctrl frees the pointer from it."""
        return 0 if pointer.modifiers & Qt.KeyboardModifier.ControlModifier else self.options.snap

    def climb(self, start: Pointer, pointer: Pointer) -> float:
        """How far the pointer has gone up, in units of height, snapped to a quarter or finer."""
        rise = (start.scene.y() - pointer.scene.y()) / self.view.stage.camera.projection.height_step
        return edits.snapped(rise, 0, min(self.step(pointer), 0.25))

    def is_near(self, pointer: Pointer, place: QPointF) -> bool:
        return QLineF(pointer.scene, place).length() * self.view.canvas.zoom <= HANDLE_RADIUS + 2
