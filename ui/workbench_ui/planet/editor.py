"""The planet's tab: it puts the views, the tools and the panels together."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from workbench.core import Parameters, Problem
from workbench.planet.model import Planet
from workbench_ui.canvas.tools import Pointer
from workbench_ui.editor.actions import with_former_ids
from workbench_ui.editor.base import Editor, Host
from workbench_ui.editor.docks import ANALYSIS, PROPERTIES, SELECTION, Dock
from workbench_ui.editor.document import Document
from workbench_ui.editor.tools import PLACE, POINTER
from workbench_ui.editor.types_dialog import define_types
from workbench_ui.planet import actions
from workbench_ui.planet.panels.analysis import PlanetAnalysis
from workbench_ui.planet.panels.dialogs import PlanetDialogs
from workbench_ui.planet.panels.footer import Footer
from workbench_ui.planet.panels.game import GAME, GamePanel
from workbench_ui.planet.panels.options import BrushOptions
from workbench_ui.planet.panels.tile import TilePanel, rows_on
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.render.drawing import Mark
from workbench_ui.planet.render.exports import ChartOptions
from workbench_ui.planet.render.globe_view import GlobeView
from workbench_ui.planet.render.map_view import FlatMap
from workbench_ui.planet.render.view import PlanetView
from workbench_ui.planet.services.forecast import Forecast
from workbench_ui.planet.services.game import Playing
from workbench_ui.planet.tools.brushes import Kit
from workbench_ui.planet.tools.commands import TileCommands
from workbench_ui.planet.tools.selection import TileSelection
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.translate import tr

_SIDE_BY_SIDE_FROM = 1.6
"""The ratio of width to height from which the map stands beside the globe, and not under it."""
_FORMER_IDS = {
    "tool.pointer": "planet.inspect",
    "tool.brush": "planet.biome",
    "tool.erase": "planet.erase",
    "tool.raise": "planet.raise",
    "tool.lower": "planet.lower",
    "edit.rename": "planet.name",
}


class PlanetEditor(Editor[Planet]):
    SECTION = "planet.md"
    EXPORTS_SECTION = "planet.md#exports"
    ACTIONS = with_former_ids(actions.ACTIONS, _FORMER_IDS)

    def __init__(self, document: Document[Planet], host: Host) -> None:
        super().__init__(document, host)
        self.display = Display(document, self.settings, self)
        self.selection = TileSelection(document, self.display)
        self.kit = Kit(self.selection)
        self.tools = self.kit.tools
        self.edit_commands = TileCommands(self.selection, self.tools, self._type_name)
        self.dialogs = PlanetDialogs(self, document)
        self.forecast = Forecast(document, self)
        self.playing = Playing(document, self.display, self.play_mode, self)
        self.globe_view, self.map_view = GlobeView(self.display), FlatMap(self.display)
        self.footer = Footer(self.display)
        self.tile_panel = TilePanel(document, self.display, self.selection, self.commands)
        self.analysis = PlanetAnalysis(document, self.display, self.forecast, self.playing)
        self.game_panel = GamePanel(self.playing, self.display, self.commands)
        self.options = BrushOptions(document, self.kit, self.edit_table)
        self.why_no_globe = label(role="muted")
        self._views = QSplitter(childrenCollapsible=False)
        for view in (self.globe_view, self.map_view):
            self._views.addWidget(view)
            view.controls.pointed.connect(self._point_at)
            self.selection.visited.connect(view.visit)
            self.playing.visited.connect(view.visit)
        self._lay_out()
        self.globe_view.first_painted.connect(
            self.display.redraw, Qt.ConnectionType.QueuedConnection
        )
        self.globe_view.failed.connect(self._show_views)
        self.globe_view.failed.connect(self.conditions_changed)
        self.settings.changed.connect(self._show_views)
        self.kit.changed.connect(self._follow_tool)
        self.selection.chosen.connect(self._follow_selection)
        self.dialogs.board_requested.connect(lambda: self.host.bring_forward(ANALYSIS))
        for signal in (self.kit.changed, self.selection.changed, self.selection.entities.changed):
            signal.connect(self.conditions_changed)
        self.forecast.played.connect(self.subject_changed)
        self.play_mode.changed.connect(self._switch_play)
        self.playing.changed.connect(self.conditions_changed)
        self.playing.changed.connect(self._light_pointed)
        self.display.changed.connect(self._light_pointed)
        for signal in (document.began, document.stepped, self.selection.chosen):
            signal.connect(self.globe_view.end_spin)
        self.tile_panel.escaped.connect(self.setFocus)
        self._follow_tool()

    @property
    def view(self) -> PlanetView:
        """The one that the zoom commands act on."""
        return (
            self.map_view
            if self.map_view.hasFocus() or self.globe_view.failure
            else self.globe_view
        )

    def panels(self) -> dict[Dock, QWidget]:
        return {SELECTION: self.tile_panel, ANALYSIS: self.analysis, GAME: self.game_panel}

    def tool_options(self) -> QWidget:
        return self.options

    def problem_finder(self) -> Callable[[], Sequence[Problem]]:
        return self.forecast.problem_finder()

    def is_settled(self) -> bool:
        return self.globe_view.is_settled()

    def shut_down(self) -> None:
        self.globe_view.close_globe()

    def suggest_export_options(self, options: Parameters) -> Parameters:
        shown: dict[str, object] = {
            name: self.settings.get(f"planet.{name}", True) for name in ("pillars", "props")
        }
        shown["color_by"] = self.display.style.color_by
        # Pink pentagons are a view. Only a picture, which has them by default, follows it.
        if isinstance(options, ChartOptions):
            shown["pink_pentagons"] = self.display.style.pink_pentagons
        return options.from_mapping(asdict(options) | shown)

    def reveal(self, problem: Problem | None) -> None:
        drawing, tiles = self.display.drawing, problem.ids if problem else ()
        if drawing is not None and max(tiles, default=0) < len(drawing.looks):
            self.display.mark(Mark.PROBLEM, tiles)
            if tiles:
                self.selection.visit(tiles[0])

    def type_tile_id(self) -> None:
        self.host.bring_forward(SELECTION)
        self.tile_panel.number.activateWindow()
        self.tile_panel.number.setFocus()
        self.tile_panel.number.selectAll()

    def edit_table(self, name: str) -> None:
        row = self.dialogs.edit_table(name)
        if row is not None and (self.kit.table == name or name == "regions"):
            self.kit.choose_row(name, row)

    def define_types(self) -> None:
        define_types(self, self.document, self.art_store.pictures)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() > _SIDE_BY_SIDE_FROM * self.height()
        self._views.setOrientation(
            Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical
        )

    def _lay_out(self) -> None:
        self.why_no_globe.setMargin(6)
        column = QVBoxLayout(self)
        column.setSpacing(0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.why_no_globe)
        column.addWidget(self._views, stretch=1)
        column.addWidget(self.footer)
        self._show_views()
        self._views.setSizes([1000, 1200])

    def _show_views(self) -> None:
        """Show the chosen views. Without OpenGL, the map takes the globe's place."""
        failed = self.globe_view.failure is not None
        had_focus = self.globe_view.hasFocus() or self.map_view.hasFocus()
        self.why_no_globe.setText(self.globe_view.message())
        self.why_no_globe.setHidden(not failed)
        self.map_view.setHidden(not (failed or self.settings.get("planet.flat_map", False)))
        self.globe_view.setHidden(failed)
        self.setFocusProxy(self.map_view if failed else self.globe_view)
        if had_focus and not self.map_view.hasFocus():
            self.setFocus()

    def _type_name(self) -> None:
        self.host.bring_forward(SELECTION)
        self.tile_panel.type_into("name")

    def _switch_play(self) -> None:
        self.selection.select(None)
        self._follow_tool()
        self.options.setEnabled(not self.play_mode.active)
        for dock in (GAME, ANALYSIS) if self.play_mode.active else (PROPERTIES,):
            self.host.bring_forward(dock)
        self.setFocus()

    def _follow_tool(self) -> None:
        pigment = None if self.play_mode.active else self.kit.pigment
        for view in (self.globe_view, self.map_view):
            view.controls.set_tool(self.play_mode.tool or self.tools.tool)
        self.display.force_coloring(pigment.coloring if pigment else "")
        self._light_pointed()
        # Whoever paints a board wants to see how the players stand.
        if pigment and self.tools.current != PLACE and self.document.committed.starts:
            self.host.bring_forward(ANALYSIS)

    def _follow_selection(self) -> None:
        if self.tools.current in (POINTER, PLACE) and not self.play_mode.active:
            self.host.bring_forward(SELECTION)

    def _point_at(self, _: Pointer | None, pointer: Pointer | None) -> None:
        self.selection.pointed = pointer.cell if pointer else None
        self._light_pointed()

    def _light_pointed(self) -> None:
        """Light the tile under the pointer with its neighbours, or all that a brush would cover."""
        drawing, tile = self.display.drawing, self.selection.pointed
        price = self.playing.point_at(tile) if self.play_mode.active else None
        if drawing is None or tile is None or tile >= len(drawing.looks):
            self.display.mark(Mark.POINTED, ())
            self.display.mark(Mark.BESIDE_POINTED, ())
            self.position_changed.emit("")
            return
        radius = self.kit.radius if self.kit.has_radius else int(self.tools.current == POINTER)
        near = drawing.mesh.sphere.within(tile, 0 if self.play_mode.active else radius)
        self.display.mark(Mark.POINTED, near[:1])
        self.display.mark(Mark.BESIDE_POINTED, near[1:])
        parts = [tr("Tile {tile}", tile=tile), *map(tr, rows_on(drawing.surface, tile).values())]
        self.position_changed.emit(
            "  ·  ".join(
                filter(None, [*parts, drawing.surface.names.get(tile), tr(price) if price else ""])
            )
        )
