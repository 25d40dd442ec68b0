"""The scene editor: it joins the view, the tools and the panels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from PySide6.QtGui import QImage, QPainter, QTransform
from PySide6.QtWidgets import QWidget

from workbench.core import Parameters, Problem, Text
from workbench.grid.cells import Cell
from workbench.scene.ground import LEVEL
from workbench.scene.model import Scene
from workbench.scene.shapes import title_of
from workbench_ui.canvas import marks
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.tools import Pointer
from workbench_ui.editor.actions import actions_on, with_former_ids
from workbench_ui.editor.art_store import load_pictures
from workbench_ui.editor.base import Host
from workbench_ui.editor.canvas_editor import CANVAS_ACTIONS, CanvasEditor
from workbench_ui.editor.commands import edit_actions
from workbench_ui.editor.docks import LEVELS, PROPERTIES, SELECTION, Dock
from workbench_ui.editor.document import Document
from workbench_ui.editor.merging import MERGE_ACTIONS
from workbench_ui.editor.tools import BRUSH, PLACE, POINTER, tool_actions
from workbench_ui.scene.actions.arranging import ARRANGING_ACTIONS, Arranging
from workbench_ui.scene.actions.art import ART_ACTIONS, OwnArt
from workbench_ui.scene.actions.drawing import MATERIAL_ACTIONS, TOOLS
from workbench_ui.scene.actions.kits import KIT_ACTIONS, Kits
from workbench_ui.scene.actions.viewing import (
    NUMBERS_ACTION,
    NUMBERS_SETTING,
    PLAY_ACTION,
    VIEWING_ACTIONS,
)
from workbench_ui.scene.panels.inspector import SceneInspector
from workbench_ui.scene.panels.objects import ObjectsPanel
from workbench_ui.scene.panels.options import Caption, SceneProperties, ToolOptions
from workbench_ui.scene.panels.palette import TOYS_ACTION, ObjectPalette
from workbench_ui.scene.render import overlay
from workbench_ui.scene.render.renderer import Renderer, cell_transform, picture_rect
from workbench_ui.scene.render.shots import ShotOptions, frame_of, photograph
from workbench_ui.scene.render.view import SceneView, tile_under
from workbench_ui.scene.services.playback import Playback
from workbench_ui.scene.services.walking import Stroll
from workbench_ui.scene.tools.base import ObjectSelection, ObjectTool, PlacingOptions, ToolParts
from workbench_ui.scene.tools.ground import GroundAreaTool
from workbench_ui.scene.tools.pathing import DRAW_PATH

PALETTE = Dock("scene.objects", Text("Palette"), beside=LEVELS)
OUTLINE = Dock("scene.outline", Text("Objects"), beside=PROPERTIES)
_PALETTE_BUTTONS = ("add_kit", "import_sprite", "edit_sprite", "tileset")
_OUTLINE_BUTTONS = ("add_layer", "remove_layer", "layer_up", "layer_down", "group", "ungroup")
_MERGE_PICTURE_SIDE = 1600
_FORMER_IDS = {
    "play": "scene.play",
    "tool.pointer": "scene.select",
    "tool.place": "scene.place",
    "tool.erase": "scene.erase",
    "tool.brush": "scene.brush",
    "tool.line": "scene.line",
    "tool.rectangle": "scene.rectangle",
    "tool.fill": "scene.fill",
    "tool.raise": "scene.hill",
    "edit.turn_right": "scene.turn",
}


class SceneEditor(CanvasEditor[Scene]):
    edit_commands: Arranging
    SECTION = "scene.md"
    EXPORTS_SECTION = "scene.md#exports"
    ACTIONS = with_former_ids(
        (
            *actions_on(lambda editor: editor.stroll, [PLAY_ACTION]),
            *CANVAS_ACTIONS,
            *edit_actions(),
            *tool_actions(TOOLS),
            *actions_on(lambda editor: editor.palette_panel, MATERIAL_ACTIONS),
            *actions_on(lambda editor: editor.edit_commands, ARRANGING_ACTIONS),
            *actions_on(lambda editor: editor.playback, VIEWING_ACTIONS),
            NUMBERS_ACTION,
            *MERGE_ACTIONS,
            *actions_on(lambda editor: editor.kits, KIT_ACTIONS),
            TOYS_ACTION,
            *actions_on(lambda editor: editor.own_art, ART_ACTIONS),
        ),
        _FORMER_IDS,
    )

    def __init__(self, document: Document[Scene], host: Host) -> None:
        super().__init__(document, host)
        self.faults: list[tuple[int, int]] = []
        self._accused: tuple[int, ...] = ()
        self._accused_cells: Sequence[Cell] = ()
        self.view = SceneView(self.canvas)
        self.canvas.items_scene.addItem(LiveLayer(self._paint_overlay))
        self.caption = Caption(self.canvas)
        self.playback = Playback(self.view)
        self.stroll = Stroll(document, self.view, self.playback, self.play_mode)
        self.selection = ObjectSelection(document)
        self.palette_panel = ObjectPalette(self.settings)
        self.outline = ObjectsPanel(document, self.selection)
        self._options = PlacingOptions(self.settings)
        parts = ToolParts(
            document,
            self.view,
            self.selection,
            self._options,
            put_down=lambda: self.tools.choose(POINTER),
            chosen=lambda: replace(self.palette_panel.chosen, layer=self.outline.layer.id),
            material=lambda: self.palette_panel.material,
            tile=lambda: self.palette_panel.tile,
            tile_layer=self._tile_layer,
        )
        self.tools = self.use_tools(TOOLS, parts)
        self.edit_commands = Arranging(
            parts, self.tools, self.palette_panel, self.outline, self.rename
        )
        self.kits = Kits(parts, self.palette_panel, self.notice)
        self.own_art = OwnArt(parts, self.palette_panel, self.art_store, self.kits)
        self.inspector = SceneInspector(document, self.selection, self.commands)
        self.palette_panel.add_buttons(
            *(self.commands[f"scene.{each}"] for each in _PALETTE_BUTTONS)
        )
        self.outline.add_buttons(*(self.commands[f"scene.{each}"] for each in _OUTLINE_BUTTONS))
        self._connect()
        self._show()
        if not self.settings.reduced_motion:
            self.playback.play(True)
            self.playback.alternate(document.state.layout.compare_orders)
        self.conditions_changed.emit()

    @staticmethod
    def draw_map(state: Scene, map_id: int, /) -> tuple[QImage, QTransform]:
        renderer = Renderer(state, load_pictures(state.art))
        whole = picture_rect(renderer)
        scale = _MERGE_PICTURE_SIDE / max(whole.width(), whole.height())
        corner = frame_of(renderer, scale).topLeft()
        to_pixels = QTransform(scale, 0, 0, scale, -corner.x(), -corner.y())
        return photograph(renderer, scale), cell_transform(renderer.stage.camera) * to_pixels

    def rename(self) -> None:
        self.host.bring_forward(SELECTION)
        self.inspector.type_into("name")

    def panels(self) -> dict[Dock, QWidget]:
        assert self.document.kind.tuning is not None
        return {
            PALETTE: self.palette_panel,
            PROPERTIES: SceneProperties(self.document, self.document.kind.tuning),
            OUTLINE: self.outline,
            SELECTION: self.inspector,
        }

    def take_dropped(self, paths: Sequence[Path]) -> Sequence[Path]:
        return self.kits.take_dropped(paths)

    def tool_options(self) -> QWidget:
        return ToolOptions(self._options)

    def describe(self, pointer: Pointer) -> Text | None:
        scene = self.view.stage.scene
        if thing := self.view.thing_at(pointer.scene):
            return title_of(scene, thing)
        x, y = tile_under(self.view.stage, pointer.scene)
        if not (self.canvas.cells.holds((x, y)) and scene.terrain.materials[y, x]):
            return None
        title = scene.materials[scene.terrain.materials[y, x] - 1].title
        height = round(scene.terrain.feet[y, x] * LEVEL, 2)
        return (
            Text("{title} at {x}, {y}, height {height:g}", title=title, x=x, y=y, height=height)
            if height
            else title
        )

    def reveal(self, problem: Problem | None) -> None:
        if problem and problem.ids:
            self.playback.rewind()
            self.selection.select(
                problem.ids[:1] if problem.code == "blocked-path" else problem.ids
            )
            self.edit_commands.bring_into_view()
        elif problem and problem.cells:
            self.canvas.bring_into_view(
                overlay.tile_outline(self.view.stage, problem.cells[0]).boundingRect()
            )
        self._accused = problem.ids if problem else ()
        self._accused_cells = problem.cells if problem and not problem.ids else ()
        self.canvas.viewport().update()

    def suggest_export_options(self, options: Parameters) -> Parameters:
        if isinstance(options, ShotOptions):
            return replace(options, turn=self.view.stage.camera.turn)
        return options

    @property
    def _is_numbered(self) -> bool:
        return self.settings.get(NUMBERS_SETTING, False)

    def _connect(self) -> None:
        self.palette_panel.picked.connect(self._place_the_chosen)
        self.palette_panel.material_picked.connect(self._paint_with_the_chosen)
        self.palette_panel.materials.edit_requested.connect(self.own_art.edit_materials)
        self.outline.picked.connect(self.edit_commands.bring_into_view)
        self.inspector.escaped.connect(self.canvas.setFocus)
        self.selection.changed.connect(self._selection_changed)
        self.tools.changed.connect(self._tool_changed)
        self.playback.moved.connect(self._picture_changed)
        self.playback.switched.connect(self.conditions_changed)
        self.settings.changed.connect(self._setting_changed)
        self.stroll.switched.connect(self.selection.clear)
        self.stroll.switched.connect(self._show)
        self.art_store.changed.connect(self._show)
        self.document.changed.connect(self._follow)

    def _place_the_chosen(self) -> None:
        self.selection.clear()
        if self.palette_panel.tile:
            self._paint_with_the_chosen()
        else:
            self.tools.choose(PLACE)

    def _tile_layer(self) -> int:
        """The current layer, or the topmost with tiles while the current one is for objects."""
        scene, current = self.document.committed, self.outline.layer
        tiled = [each.id for each in scene.layers if scene.tiles_of(each.id)]
        return tiled[-1] if tiled and current.keeps_order else current.id

    def _paint_with_the_chosen(self) -> None:
        if "material" not in self.tools.current.options:
            self.tools.choose(BRUSH)

    def _tool_changed(self) -> None:
        if isinstance(self.tools.tool, GroundAreaTool):
            self.selection.clear()
        if self.tools.current == DRAW_PATH:
            self.playback.rewind()
        if isinstance(self.tools.tool, ObjectTool):
            self.host.show_message(self.tools.tool.hint)

    def _selection_changed(self) -> None:
        self._accused = self._accused_cells = ()
        self.canvas.viewport().update()
        self.conditions_changed.emit()

    def _follow(self, old: Scene, new: Scene) -> None:
        self._accused_cells = ()
        self._show()
        if self.playback.frames.running and not self.playback.can_play:
            self.playback.rewind()
        if old.layout.compare_orders != new.layout.compare_orders:
            self.playback.alternate(new.layout.compare_orders)

    def _show(self) -> None:
        self.view.show_scene(self.stroll.scene or self.document.state, self.art_store.pictures)
        self.palette_panel.show_art(self.view.renderer)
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
        self.caption.show_view(
            stage,
            len(self.faults),
            alternating=self.playback.turns.running,
            walking=self.play_mode.active,
        )
        # Marks reach beyond the objects that they follow, and so beyond what is painted again.
        marked = self.selection.ids or self.faults or had_faults or self.canvas.pointer
        if marked or self._is_numbered:
            self.canvas.viewport().update()

    def _paint_overlay(self, painter: QPainter, _: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stage = self.view.stage
        rows = overlay.rows_to_mark(stage, self.selection.ids)
        wrong = {owner for owner in chain(*self.faults) if owner >= 0}
        overlay.outline_rows(painter, stage, wrong, marks.ALERT, dashed=True)
        for row in {*rows} & {*stage.scene.moving_rows}:
            overlay.paint_path(painter, stage.scene, row, stage.camera)
        overlay.outline_rows(painter, stage, rows, marks.SELECTION)
        overlay.outline_rows(
            painter, stage, overlay.rows_to_mark(stage, self._accused), marks.ALERT, dashed=True
        )
        overlay.mark_tiles(painter, stage, self._accused_cells, marks.ALERT)
        if isinstance(self.canvas.tool, ObjectTool | GroundAreaTool):
            self.canvas.tool.paint_scene(painter)
        if self._is_numbered:
            overlay.paint_numbers(painter, stage, self.canvas.visible_scene())
