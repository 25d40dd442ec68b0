"""The scene editor: it joins the view, the tools and the panels, and holds the selection."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from PySide6.QtGui import QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.core import Parameters, Problem, Text
from workbench.grid.cells import Cells
from workbench.grid.flood import flood
from workbench.scene import edits
from workbench.scene.model import GROUND_NAMES, Ground, Scene, SceneObject
from workbench.scene.shapes import title_of
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import ALERT, SELECTION
from workbench_ui.canvas.tools import Pointer, Tool
from workbench_ui.editor.base import Host
from workbench_ui.editor.canvas_editor import CanvasEditor
from workbench_ui.editor.docks import ANALYSIS, LEVELS, PROPERTIES, Dock
from workbench_ui.editor.document import Document
from workbench_ui.editor.painting import PaintTool, freehand, solid_box, straight
from workbench_ui.scene import overlay
from workbench_ui.scene.actions import ACTIONS, NUMBERS_SETTING
from workbench_ui.scene.inspector import Inspector
from workbench_ui.scene.palette import ObjectPalette
from workbench_ui.scene.panels import (
    STACK_SETTING,
    Caption,
    SceneProperties,
    ToolOptions,
    snap_step,
)
from workbench_ui.scene.pathing import PathTool
from workbench_ui.scene.playback import Playback
from workbench_ui.scene.renderer import as_rect
from workbench_ui.scene.selecting import SelectTool
from workbench_ui.scene.shots import ShotOptions
from workbench_ui.scene.tools import EraseTool, ObjectTool, PlaceTool
from workbench_ui.scene.view import SceneView

OBJECTS = Dock("scene.objects", Text("Palette"), beside=LEVELS)
INSPECTOR = Dock("scene.selection", Text("Selection"), beside=ANALYSIS)


class SceneEditor(CanvasEditor[Scene]):
    ACTIONS = ACTIONS

    def __init__(self, document: Document[Scene], host: Host) -> None:
        super().__init__(document, host)
        self.selection: list[int] = []
        """Ids, all of objects that the state on show has."""
        self.faults: list[tuple[int, int]] = []
        self.material = Ground.ROAD
        self.tool_name = "select"
        self._accused: tuple[int, ...] = ()
        self.view = SceneView(self.canvas)
        self.canvas.items_scene.addItem(LiveLayer(self._paint_overlay))
        self.caption = Caption(self.canvas)
        self.playback = Playback(self.view, self)
        self.objects = ObjectPalette(self.commands)
        self.inspector = Inspector(self)
        self.tools = self._make_tools()
        self.objects.picked.connect(lambda: self.use_tool("place"))
        self.playback.moved.connect(self._picture_changed)
        self.playback.switched.connect(self.conditions_changed)
        self.settings.changed.connect(self._setting_changed)
        document.changed.connect(self._show)
        self._show(document.state, document.state)
        self.canvas.set_tool(self.tools[self.tool_name])
        if not self.settings.reduced_motion:
            self.playback.play(bool(document.state.moving_rows))
            self.playback.alternate(document.state.layout.compare_orders)
        self.conditions_changed.emit()

    @property
    def snap(self) -> float:
        return snap_step(self.settings)

    @property
    def stacks(self) -> bool:
        return self.settings.get(STACK_SETTING, True)

    @property
    def numbered(self) -> bool:
        return self.settings.get(NUMBERS_SETTING, False)

    @property
    def paints_ground(self) -> bool:
        return isinstance(self.canvas.tool, PaintTool)

    @property
    def lone_selected(self) -> SceneObject | None:
        """As it was placed."""
        return self.document.state.find(self.selection[0]) if len(self.selection) == 1 else None

    def select(self, ids: Iterable[int]) -> None:
        chosen = sorted({*ids} & self.document.state.rows.keys())
        if chosen != self.selection or self._accused:
            self.inspector.finish_typing()
            self.selection, self._accused = chosen, ()
            self.inspector.refresh()
            self.canvas.viewport().update()
            self.conditions_changed.emit()

    def bring_selection_into_view(self) -> None:
        if self.selection:
            row = self.document.state.rows[self.selection[0]]
            self.canvas.bring_into_view(as_rect(self.view.stage.bounds[:, row].tolist()))

    def use_tool(self, name: str) -> None:
        self.tool_name = name
        self.canvas.set_tool(tool := self.tools[name])
        if name == "path":
            self.playback.rewind()
        if isinstance(tool, ObjectTool):
            self.host.show_message(tool.hint)
        self.conditions_changed.emit()

    def use_material(self, material: Ground) -> None:
        self.material = material
        if not self.paints_ground:
            self.use_tool("brush")

    def turn_view(self, quarters: int) -> None:
        self.view.set_turn(self.view.stage.camera.turn + quarters)
        self._picture_changed()

    def panels(self) -> dict[Dock, QWidget]:
        assert self.document.kind.tuning is not None
        properties = SceneProperties(self.document, self.document.kind.tuning)
        return {OBJECTS: self.objects, INSPECTOR: self.inspector, PROPERTIES: properties}

    def tool_options(self) -> QWidget:
        return ToolOptions(self.settings)

    def describe(self, pointer: Pointer) -> Text | None:
        scene = self.document.state
        if thing := self.view.thing_at(pointer.scene):
            return title_of(scene, thing)
        if self.canvas.cells.holds(pointer.cell):
            return GROUND_NAMES[Ground(scene.terrain[pointer.cell[::-1]])]
        return None

    def reveal(self, problem: Problem | None) -> None:
        if problem and problem.ids:
            self.playback.rewind()
            self.select(problem.ids[:1] if problem.code == "blocked-path" else problem.ids)
            self.bring_selection_into_view()
        self._accused = problem.ids if problem else ()
        self.canvas.viewport().update()

    def suggest_export_options(self, options: Parameters) -> Parameters:
        if isinstance(options, ShotOptions):
            return replace(options, turn=self.view.stage.camera.turn)
        return options

    def showEvent(self, event: QShowEvent) -> None:
        self.playback.set_visible(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.playback.set_visible(False)

    def _make_tools(self) -> dict[str, Tool]:
        def paint(scene: Scene, cells: Cells, erase: bool) -> Scene:
            return edits.paint(scene, cells, Ground.GRASS if erase else self.material)

        def joined_area(trail: list[Pointer]) -> Cells:
            return flood(self.document.committed.terrain, trail[-1].cell)

        shapes = {"brush": freehand, "line": straight, "rectangle": solid_box, "fill": joined_area}
        label = Text("Paint ground")
        return {
            "select": SelectTool(self),
            "place": PlaceTool(self),
            "path": PathTool(self),
            "erase": EraseTool(self),
            **{
                name: PaintTool(self.document, label, paint, shape)
                for name, shape in shapes.items()
            },
        }

    def _show(self, old: Scene, new: Scene) -> None:
        self.selection = [each for each in self.selection if each in new.rows]
        self.view.show_scene(new)
        self.objects.show_scene(new)
        self.inspector.refresh()
        self.playback.update_timers()
        if self.playback.playing and not new.moving_rows:
            self.playback.rewind()
        if old.layout.compare_orders != new.layout.compare_orders:
            self.playback.alternate(new.layout.compare_orders)
        self._picture_changed()
        self.canvas.viewport().update()

    def _setting_changed(self, key: str) -> None:
        if key == "reduced_motion" and self.settings.reduced_motion:
            self.playback.play(False)
            self.playback.alternate(False)
        self.canvas.viewport().update()

    def _picture_changed(self) -> None:
        stage, had_faults = self.view.stage, bool(self.faults)
        self.faults = overlay.faults_of(stage)
        self.caption.setVisible(self.playback.alternating or not stage.exact)
        self.caption.show_order(exact=stage.exact, faults=len(self.faults))
        # Marks reach beyond the objects that they follow, and so beyond what is painted again.
        marked = self.selection or self.faults or had_faults or self.canvas.pointer
        if marked or self.numbered:
            self.canvas.viewport().update()

    def _paint_overlay(self, painter: QPainter, _: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stage = self.view.stage
        rows = [stage.scene.rows[each] for each in self.selection]
        overlay.outline_rows(painter, stage, {*chain(*self.faults)}, ALERT, dashed=True)
        for row in {*rows} & {*stage.scene.moving_rows}:
            thing = stage.scene.objects[row]
            loop = thing.route is not None and thing.route.loop
            overlay.paint_path(painter, overlay.stops_of(thing, stage.camera), loop=loop)
        overlay.outline_rows(painter, stage, rows, SELECTION)
        accused = (stage.scene.rows[each] for each in self._accused if each in stage.scene.rows)
        overlay.outline_rows(painter, stage, accused, ALERT, dashed=True)
        if isinstance(self.canvas.tool, ObjectTool):
            self.canvas.tool.paint_scene(painter)
        if self.numbered:
            overlay.paint_numbers(painter, stage, self.canvas.visible_scene())
