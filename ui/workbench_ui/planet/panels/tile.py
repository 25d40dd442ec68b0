"""The Selection dock: all about the selected tile."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QSpinBox,
    QToolButton,
    QWidget,
)

from workbench.core import Text, counted, verbatim
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.model import Planet
from workbench.planet.surface import Surface
from workbench.planet.tables import YIELDS, Natural
from workbench.planet.world.climate import CLASS_TITLES
from workbench.planet.world.terrain import PEAK, kilometres
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.document import Document
from workbench_ui.editor.inspector import Inspector
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.tools.selection import ROUTES, TileSelection
from workbench_ui.widgets.basics import action_button, label
from workbench_ui.widgets.translate import tr

_FACTS = {
    "biome": Text("Biome"),
    "height": Text("Height"),
    "climate": Text("Climate"),
    "temperature": Text("Temperature"),
    "rainfall": Text("Rainfall"),
    "flow": Text("River"),
    "resource": Text("Resource"),
    "value": Text("Value"),
    "yields": Text("Yields"),
    "owner": Text("Owner"),
    "region": Text("Region"),
    "place": Text("Position"),
    "shape": Text("Shape"),
    "area": Text("Area"),
}


def rows_on(surface: Surface, tile: int) -> dict[str, Text]:
    """The titles of the tile's biome, and of its resource, owner and region if it has them."""
    ids = {
        ("biome", "biomes"): surface.biomes,
        ("resource", "resources"): surface.resources,
        ("owner", "players"): surface.owners,
        ("region", "regions"): surface.regions,
    }
    rows = {name: surface.tables.by_id(table).get(at[tile]) for (name, table), at in ids.items()}
    titles = {name: row.title for name, row in rows.items() if row}
    is_frozen_sea = surface.biomes[tile] == Natural.SEA and surface.ice[tile]
    return titles | {"biome": Text("Sea ice")} if is_frozen_sea else titles


def facts_about(surface: Surface, tile: int) -> dict[str, Text]:
    latitude, longitude = (round(float(angle), 2) for angle in surface.sphere.lat_lon(tile))
    north = Text("{angle:g}° N", angle=abs(latitude))
    east = Text("{angle:g}° E", angle=abs(longitude))
    if latitude < 0:
        north = Text("{angle:g}° S", angle=-latitude)
    if longitude < 0:
        east = Text("{angle:g}° W", angle=-longitude)
    share = surface.sphere.areas_of(np.array([tile]))[0] * len(surface.sphere) / (4 * math.pi)
    facts = {
        "shape": Text("Pentagon") if tile < PENTAGONS else Text("Hexagon"),
        "place": verbatim(f"{tr(north)}, {tr(east)}"),
        "height": verbatim(f"{surface.heights[tile] / PEAK:.3f}"),
        "area": Text("{share:.0%} of the mean", share=share),
        "value": verbatim(f"{surface.values[tile]:g}"),
    }
    amounts = ((title, surface.yields(name)[tile]) for name, title in YIELDS.items())
    if yields := ", ".join(f"{tr(title)} {amount:g}" for title, amount in amounts if amount):
        facts["yields"] = verbatim(yields)
    weather = _weather_on(surface, tile) if surface.parameters.has_climate else {}
    return facts | rows_on(surface, tile) | weather


def _weather_on(surface: Surface, tile: int) -> dict[str, Text]:
    climate, heights = surface.relief.climate, surface.heights[[tile]]
    low, high = round(float(climate.winter[tile])), round(float(climate.summer[tile]))
    span = Text("{low} to {high} °C", low=low, high=high)
    facts = {
        "temperature": span if low < high else verbatim(f"{low} °C"),
        "rainfall": Text("{amount:,.0f} mm", amount=climate.rainfall[tile]),
    }
    if surface.terraces[tile]:
        metres = 1000 * kilometres(heights, surface.parameters)[0]
        facts["height"] = verbatim(f"{heights[0] / PEAK:.3f}, {metres:,.0f} m")
        facts["climate"] = CLASS_TITLES[climate.classes[tile]]
    if surface.rivers[tile]:
        facts["flow"] = verbatim(f"{surface.relief.drainage.flow[tile] / 1000:,.0f} m³/s")
    return facts


class TilePanel(Inspector):
    """The shared inspector for what stands on the tile, between its id and its facts."""

    def __init__(
        self,
        document: Document[Planet],
        display: Display,
        tiles: TileSelection,
        commands: ActionSet,
    ) -> None:
        hint = Text("Click a tile, or type its id, to see all about it.")
        super().__init__(document, tiles.entities, hint)
        self._display, self._tiles = display, tiles
        self.number = QSpinBox(minimum=-1, value=-1)
        self.number.setKeyboardTracking(False)
        self.number.setSpecialValueText(tr("None"))
        self.number.setAccessibleName(tr("Tile id"))
        self.number.setToolTip(tr("Type an id to fly to that tile"))
        self.others = QComboBox()
        self.others.setAccessibleName(tr("What stands on this tile"))
        self.facts = {name: label() for name in _FACTS}
        self.neighbors = [QToolButton() for _ in range(6)]
        self.path = label()
        self.route = QComboBox()
        self.route.setAccessibleName(tr("Measure by"))
        for name, title in ROUTES.items():
            self.route.addItem(tr(title), name)
        self._details = QWidget()
        self._facts = QFormLayout(self._details)
        self._lay_out(commands)
        self.number.valueChanged.connect(self._go)
        self.others.activated.connect(lambda: tiles.entities.select([self.others.currentData()]))
        self.route.activated.connect(lambda: tiles.measure_by(self.route.currentData()))
        for signal in (tiles.changed, tiles.entities.changed, display.changed, document.stepped):
            signal.connect(self._show_tile)
        self._show_tile()

    def _show_tile(self) -> None:
        drawing, tile, here = self._display.drawing, self._tiles.tile, self._tiles.standing_here
        self._hint.setVisible(tile is None)
        self._details.setVisible(tile is not None)
        with QSignalBlocker(self.number):
            self.number.setMaximum(len(drawing.looks) - 1 if drawing else -1)
            self.number.setValue(-1 if tile is None else tile)
        self.others.setVisible(len(here) > 1)
        self.others.clear()
        for entity in here:
            self.others.addItem(tr(self._document.committed.entities[entity].title), entity)
        self.others.setCurrentIndex(self.others.findData(next(iter(self._tiles.entities.ids), 0)))
        if drawing is None or tile is None:
            return
        facts = facts_about(drawing.surface, tile)
        for name, shown in self.facts.items():
            shown.setText(tr(facts[name]) if name in facts else "")
            self._facts.setRowVisible(shown, name in facts)
        for button, other in zip(self.neighbors, drawing.mesh.sphere.neighbors[tile], strict=True):
            button.setVisible(bool(other >= 0))
            button.setText(str(other))
            button.setAccessibleName(tr("Go to tile {tile}", tile=other))
            button.setToolTip(button.accessibleName())
        self.path.setText(tr(self._measurement(drawing.surface)))
        self.route.setVisible(self._tiles.goal is not None)

    def _lay_out(self, commands: ActionSet) -> None:
        top = QHBoxLayout()
        top.addWidget(label(tr("Tile id")))
        top.addWidget(self.number, stretch=1)
        for action in ("edit.rename", "planet.next_pentagon"):
            top.addWidget(action_button(commands[action]))
        around = QGridLayout()
        around.setSpacing(0)
        for slot, button in enumerate(self.neighbors):
            button.setStyleSheet("color: palette(link); padding: 0; text-decoration: underline")
            button.setAccessibleName(tr("Neighbour"))
            button.setCursor(Qt.CursorShape.PointingHandCursor)
            button.clicked.connect(partial(self._visit_neighbor, slot))
            around.addWidget(button, *divmod(slot, 3), Qt.AlignmentFlag.AlignLeft)
        self._facts.setVerticalSpacing(2)
        self._facts.setContentsMargins(0, 0, 0, 0)
        self._facts.addRow(self.path)
        self._facts.addRow(self.route)
        self._facts.addRow(label(tr("Next to"), "muted"), around)
        for name, title in _FACTS.items():
            self._facts.addRow(label(tr(title), "muted"), self.facts[name])
        self.column.insertLayout(0, top)
        self.column.insertWidget(1, self.others)
        self.column.insertWidget(self.column.count() - 1, self._details)

    def _measurement(self, surface: Surface) -> Text:
        goal, path = self._tiles.goal, self._tiles.path
        if goal is None:
            return Text("Shift-click measures a path.")
        if path is None:
            return Text("Measuring…")
        if not path:
            return Text("No way to tile {tile}", tile=goal)
        steps = counted(
            len(path) - 1, "{count} step to tile {tile}", "{count} steps to tile {tile}", tile=goal
        )
        cost = float(surface.costs[path[1:]].sum())
        is_costed = self._tiles.route == "cost"
        return (
            Text("{steps}, at a cost of {cost:g}", steps=steps, cost=cost) if is_costed else steps
        )

    def _go(self, tile: int) -> None:
        if tile < 0:
            self._tiles.select(None)
        else:
            self._tiles.visit(tile)

    def _visit_neighbor(self, slot: int, _checked: bool = False) -> None:
        self._tiles.visit(int(self.neighbors[slot].text()))
