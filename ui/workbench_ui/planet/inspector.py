"""The Tile dock: all about the selected tile."""

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from workbench.core import Text, counted
from workbench.core.parameters import Parameter
from workbench.planet import edits
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.model import LONGEST_NAME
from workbench.planet.surface import Surface
from workbench.planet.world.terrain import BIOME_TITLES, PEAK
from workbench_ui.editor.docks import LEVELS, Dock
from workbench_ui.planet.swatches import player_title
from workbench_ui.widgets.basics import ScrollPanel, action_button, label
from workbench_ui.widgets.fields import LineField
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.planet.editor import PlanetEditor

TILE = Dock("planet.tile", Text("Tile"), beside=LEVELS)

_FACTS = {
    "shape": Text("Shape"),
    "place": Text("Position"),
    "height": Text("Height"),
    "biome": Text("Biome"),
    "area": Text("Area"),
    "owner": Text("Owner"),
}


def facts_about(surface: Surface, tile: int) -> dict[str, str]:
    latitude, longitude = (round(float(angle), 2) for angle in surface.sphere.lat_lon(tile))
    north = Text("{angle:g}° N", angle=abs(latitude))
    east = Text("{angle:g}° E", angle=abs(longitude))
    if latitude < 0:
        north = Text("{angle:g}° S", angle=-latitude)
    if longitude < 0:
        east = Text("{angle:g}° W", angle=-longitude)
    share = surface.sphere.areas_of(np.array([tile]))[0] * len(surface.sphere) / (4 * math.pi)
    return {
        "shape": tr("Pentagon") if tile < PENTAGONS else tr("Hexagon"),
        "place": f"{tr(north)}, {tr(east)}",
        "height": f"{surface.heights[tile] / PEAK:.3f}",
        "biome": tr(BIOME_TITLES[surface.biomes[tile]]),
        "area": tr("{share:.0%} of the mean", share=share),
        "owner": tr(player_title(int(surface.owners[tile]))),
    }


class Inspector(ScrollPanel):
    def __init__(self, editor: "PlanetEditor") -> None:
        super().__init__()
        self._editor, self._selection = editor, editor.selection
        self.number = QSpinBox()
        self.number.setKeyboardTracking(False)
        self.number.setMinimum(-1)
        self.number.setValue(-1)
        self.number.setSpecialValueText(tr("None"))
        self.number.setAccessibleName(tr("Tile id"))
        self.number.setToolTip(tr("Type an id to fly to that tile"))
        self.name = LineField(Parameter("", Text("Name"), Text("Shown on a sign over the tile")))
        self.name.line.setMaxLength(LONGEST_NAME)
        self.facts = {name: label() for name in _FACTS}
        self.neighbors = [QToolButton() for _ in range(6)]
        self.path = label()
        self.over_land = QCheckBox(tr("Measure over land only"))
        self._hint = label(tr("Click a tile, or type its id, to see all about it."), "muted")
        self._details = QWidget()
        self._lay_out()
        self.number.valueChanged.connect(self._go)
        self.name.changed.connect(self._rename)
        self.name.line.returnPressed.connect(editor.setFocus)
        self.over_land.toggled.connect(self._selection.keep_to_land)
        self._selection.leaving.connect(self.name.finish_typing)
        self._selection.changed.connect(self.refresh)
        editor.scene_changed.connect(self.refresh)
        self._named: tuple[int, str] | None = None
        self.refresh()

    def refresh(self) -> None:
        scene, tile = self._editor.stage.scene, self._selection.tile
        self._hint.setVisible(tile is None)
        self._details.setVisible(tile is not None)
        with QSignalBlocker(self.number):
            self.number.setMaximum(len(scene.looks) - 1 if scene else -1)
            self.number.setValue(-1 if tile is None else tile)
        if scene is None or tile is None:
            return
        for name, fact in facts_about(scene.surface, tile).items():
            self.facts[name].setText(fact)
        if (named := (tile, scene.surface.names.get(tile, ""))) != self._named:
            self._named = named
            self.name.show_value(named[1])
        for button, other in zip(self.neighbors, scene.mesh.sphere.neighbors[tile], strict=True):
            button.setVisible(bool(other >= 0))
            button.setText(str(other))
            button.setAccessibleName(tr("Go to tile {tile}", tile=other))
            button.setToolTip(button.accessibleName())
        self.path.setText(tr(self._measurement()))

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(label(tr("Tile id")))
        top.addWidget(self.number, stretch=1)
        top.addWidget(action_button(self._editor.commands["planet.next_pentagon"]))
        around = QGridLayout()
        around.setSpacing(0)
        for slot, button in enumerate(self.neighbors):
            button.setStyleSheet("color: palette(link); padding: 0; text-decoration: underline")
            button.setAccessibleName(tr("Neighbour"))
            button.setCursor(Qt.CursorShape.PointingHandCursor)
            button.clicked.connect(partial(self._visit_neighbor, slot))
            around.addWidget(button, *divmod(slot, 3), Qt.AlignmentFlag.AlignLeft)
        rows = QFormLayout()
        rows.setVerticalSpacing(2)
        rows.addRow(label(tr("Name"), "muted"), self.name)
        for name, title in _FACTS.items():
            self.facts[name].setWordWrap(False)
            rows.addRow(label(tr(title), "muted"), self.facts[name])
        rows.addRow(label(tr("Next to"), "muted"), around)
        details = QVBoxLayout(self._details)
        details.setSpacing(4)
        details.setContentsMargins(0, 0, 0, 0)
        details.addLayout(rows)
        details.addWidget(self.path)
        details.addWidget(self.over_land)
        self.column.addLayout(top)
        self.column.addWidget(self._hint)
        self.column.addWidget(self._details)
        self.column.addStretch()

    def _measurement(self) -> Text:
        goal, path = self._selection.goal, self._selection.path
        if goal is None:
            return Text("Shift-click measures a path.")
        if path is None:
            return Text("Measuring…")
        if not path:
            return Text("No way over land to tile {tile}", tile=goal)
        return counted(
            len(path) - 1, "{count} step to tile {tile}", "{count} steps to tile {tile}", tile=goal
        )

    def _go(self, tile: int) -> None:
        if tile < 0:
            self._selection.select(None)
        else:
            self._selection.visit(tile)

    def _visit_neighbor(self, slot: int, _checked: bool = False) -> None:
        self._selection.visit(int(self.neighbors[slot].text()))

    def _rename(self, name: str) -> None:
        if self._named is not None and self._editor.shows_committed_grid:
            tile = self._named[0]
            change = partial(edits.name_tile, tile=tile, name=name)
            self._editor.document.edit(Text("Name tile {tile}", tile=tile), change)
