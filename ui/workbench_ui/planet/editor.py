"""The planet's tab: it keeps the stage and the panels in step with the document."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QSpinBox, QVBoxLayout, QWidget

from workbench.core import DocumentError, Parameters, Problem, Text, parameter, seed_parameter
from workbench.planet import edits
from workbench.planet.colors import COLORINGS, Style
from workbench.planet.model import PLAYERS, Planet
from workbench.planet.world.terrain import BIOME_TITLES
from workbench_ui.editor.base import Editor, Host
from workbench_ui.editor.docks import ANALYSIS, Dock
from workbench_ui.editor.document import Document
from workbench_ui.planet import actions, opengl
from workbench_ui.planet.analysis import AnalysisPanel
from workbench_ui.planet.camera import facing_direction
from workbench_ui.planet.controls import Controls
from workbench_ui.planet.footer import Footer
from workbench_ui.planet.inspector import TILE, Inspector
from workbench_ui.planet.options import BrushOptions
from workbench_ui.planet.scene import Mark, Scene, build_scene
from workbench_ui.planet.selection import Selection
from workbench_ui.planet.stage import Stage
from workbench_ui.planet.swatches import player_title
from workbench_ui.planet.tools import Kit
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

_QUICK_TILES = 10_000
"""A scene this small is built sooner than a frame is drawn."""


@dataclass(frozen=True)
class Division(Parameters):
    players: int = parameter(
        4, Text("Players"), Text("Each gets the same number of tiles"), low=1, high=PLAYERS
    )
    seed: int = seed_parameter()


class PlanetEditor(Editor[Planet]):
    ACTIONS = actions.ACTIONS

    scene_changed = Signal()

    def __init__(self, document: Document[Planet], host: Host) -> None:
        super().__init__(document, host)
        self.kit = Kit()
        self._division = Division()
        self._building = Job(self)
        self.stage: Stage = Stage(self.settings)
        self.selection: Selection = Selection(self.stage)
        self.controls: Controls = Controls(self)
        self.footer = Footer(self.settings)
        self.inspector: Inspector = Inspector(self)
        self.analysis: AnalysisPanel = AnalysisPanel(self)
        self.options: BrushOptions = BrushOptions(self)
        column = QVBoxLayout(self)
        column.setSpacing(0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.stage, stretch=1)
        column.addWidget(self.footer)
        self.setFocusProxy(self.stage)
        self.stage.first_painted.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        self.selection.changed.connect(self.conditions_changed)
        self.settings.changed.connect(self._restyle)
        document.changed.connect(self._rebuild)

    @property
    def coloring(self) -> Style:
        chosen = self.settings.get("planet.color_by", "biome")
        pink = self.settings.get("planet.pink_pentagons", True)
        pink |= self.settings.get("planet.pentagons_only", False)
        return Style(chosen if chosen in COLORINGS else "biome", pink)

    @property
    def shows_committed_grid(self) -> bool:
        """Whether the ids on screen mean the same tiles in the document."""
        scene = self.stage.scene
        return scene is not None and scene.planet.grid == self.document.committed.grid

    @property
    def can_paint(self) -> bool:
        return self.kit.tool.paint is not None and self.shows_committed_grid

    def panels(self) -> dict[Dock, QWidget]:
        return {TILE: self.inspector, ANALYSIS: self.analysis}

    def tool_options(self) -> QWidget:
        return self.options

    def is_settled(self) -> bool:
        return self.stage.is_settled() and not (self._building.busy or self.analysis.is_outdated)

    def shut_down(self) -> None:
        self.stage.close_globe()

    def suggest_export_options(self, options: Parameters) -> Parameters:
        shown = {**asdict(self.coloring), "pillars": self.settings.get("planet.pillars", True)}
        return options.from_mapping(asdict(options) | shown)

    def reveal(self, problem: Problem | None) -> None:
        scene, tiles = self.stage.scene, problem.ids if problem else ()
        if scene is not None and max(tiles, default=0) < len(scene.looks):
            self.stage.mark(Mark.PROBLEM, tiles)
            if tiles:
                self.selection.visit(tiles[0])

    def take(self, **changes: Any) -> None:
        """Change the tool, its radius or what it paints: the fields of `Kit`."""
        self.kit = replace(self.kit, **changes)
        self.conditions_changed.emit()
        self.controls.refresh()

    def fit(self) -> None:
        """The whole planet, with north up again."""
        self.stage.fly(facing_direction(self.stage.camera.matrix[2]), 1)

    def type_into(self, field: QSpinBox | QLineEdit) -> None:
        self.host.bring_forward(TILE)
        field.activateWindow()
        field.setFocus()
        field.selectAll()

    def divide_land(self) -> None:
        if chosen := ask_parameters(self, Text("Divide Land"), Text("Divide"), self._division):
            self._division = chosen
            divide = partial(edits.divide_land, players=chosen.players, seed=chosen.seed)
            self.document.edit_in_background(Text("Divide land"), divide)

    def point_at(self, tile: int | None) -> None:
        """Light the tile under the pointer with its neighbours, or all that a brush would cover."""
        scene = self.stage.scene
        if scene is None or tile is None:
            self.stage.mark(Mark.POINTED, ())
            self.stage.mark(Mark.BESIDE_POINTED, ())
            self.position_changed.emit("")
            return
        surface = scene.surface
        near = surface.sphere.within(tile, self.kit.radius if self.kit.tool.paint else 1)
        self.stage.mark(Mark.POINTED, near[:1])
        self.stage.mark(Mark.BESIDE_POINTED, near[1:])
        parts = [tr("Tile {tile}", tile=tile), tr(BIOME_TITLES[surface.biomes[tile]])]
        if owner := int(surface.owners[tile]):
            parts.append(tr(player_title(owner)))
        self.position_changed.emit("  ·  ".join(filter(None, [*parts, surface.names.get(tile)])))

    def _restyle(self) -> None:
        if self.stage.scene is not None and self.stage.scene.style != self.coloring:
            self._rebuild()

    def _rebuild(self) -> None:
        planet, style, previous = self.document.state, self.coloring, self.stage.scene
        build = partial(build_scene, planet, style, previous)
        if previous is None:
            self._building.start(lambda _: (build(), opengl.load_bindings()), self._open)
        elif _is_small(planet) or self._is_a_dab(previous):
            self._building.cancel()
            self._show(build())
        else:
            self._building.start(lambda _: build(), self._show)

    def _is_a_dab(self, previous: Scene) -> bool:
        """Whether only the few tiles under a brush differ from what is on show."""
        same_base = previous.planet.terrain is self.document.state.terrain
        return self.controls.is_painting and same_base and not self._building.busy

    def _open(self, built: tuple[Scene, DocumentError | None]) -> None:
        self._show(built[0])
        self.stage.open_globe(built[1])

    def _show(self, scene: Scene) -> None:
        previous = self.stage.scene
        self.stage.show_scene(scene)
        if previous is not None:
            self.selection.follow(previous, scene)
        self.footer.show_scene(scene)
        self.scene_changed.emit()


def _is_small(planet: Planet) -> bool:
    grids = (planet.grid, *(layer.grid for layer in planet.layers))
    return all(grid.tiles <= _QUICK_TILES for grid in grids)
