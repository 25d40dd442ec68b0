"""The tools, what is in the designer's hand, and the stroke from press to release."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject

from workbench.core import Text
from workbench.planet.edits import brushes
from workbench.planet.edits.players import move_start
from workbench.planet.edits.rivers import draw_river
from workbench.planet.geometry.lattice import Ints
from workbench.planet.model import Planet
from workbench.planet.tables import Natural
from workbench_ui.editor.document import Document
from workbench_ui.editor.tools import ToolSet

LARGEST_RADIUS = 40


@dataclass(frozen=True)
class PlanetTool:
    title: Text
    hint: Text
    key: str
    icon: str
    paint: Callable[[Planet, Ints, int], Planet] | None = None
    """Given the tiles, and the id of the chosen row of `table`."""
    table: str = ""
    nothing: Text | None = None
    """The title of id 0, if that stands for no row."""
    has_radius: bool = True
    """If not, `paint` is given the pointer's trail in order."""
    coloring: str = ""
    """What the tiles must be coloured by for its paint to show."""


TOOLS = {
    "inspect": PlanetTool(
        Text("Inspect"),
        Text("Drag to turn, click to select a tile, Shift-click to measure a path from it"),
        "S",
        "cursor-default-outline",
        has_radius=False,
    ),
    "raise": PlanetTool(
        Text("Raise"),
        Text("Drag to raise tiles by one terrace; the right button turns the planet"),
        "U",
        "arrow-up-bold-hexagon-outline",
        lambda planet, tiles, _: brushes.raise_land(planet, tiles),
    ),
    "lower": PlanetTool(
        Text("Lower"),
        Text("Drag to lower tiles by one terrace; the right button turns the planet"),
        "D",
        "arrow-down-bold-hexagon-outline",
        lambda planet, tiles, _: brushes.lower_land(planet, tiles),
    ),
    "biome": PlanetTool(
        Text("Paint Biome"),
        Text("Drag to paint a biome, which can move a coast; the right button turns the planet"),
        "B",
        "brush",
        brushes.paint_biome,
        "biomes",
    ),
    "river": PlanetTool(
        Text("Draw River"),
        Text("Drag along a river's course; from its lower end the water finds its own way"),
        "R",
        "waves",
        lambda planet, trail, _: draw_river(planet, trail.tolist()),
        has_radius=False,
    ),
    "erase": PlanetTool(
        Text("Erase"),
        Text("Drag to put tiles back as they were generated; the right button turns the planet"),
        "E",
        "eraser",
        lambda planet, tiles, _: brushes.erase(planet, tiles),
    ),
    "start": PlanetTool(
        Text("Move Start"),
        Text("Click to put the chosen player's start on a tile, and pin it there"),
        "T",
        "map-marker-outline",
        lambda planet, trail, player: move_start(planet, player or 1, int(trail[-1])),
        "players",
        has_radius=False,
    ),
    "owner": PlanetTool(
        Text("Paint Owner"),
        Text("Drag to give land to a player; the right button turns the planet"),
        "O",
        "flag-outline",
        brushes.paint_owner,
        "players",
        Text("Nobody"),
    ),
    "region": PlanetTool(
        Text("Paint Region"),
        Text("Drag to add tiles to a named region; the right button turns the planet"),
        "G",
        "vector-polygon",
        brushes.paint_region,
        "regions",
        Text("No region"),
        coloring="region",
    ),
    "resource": PlanetTool(
        Text("Paint Resource"),
        Text("Drag to put a resource on tiles, or to take one away"),
        "C",
        "diamond-stone",
        brushes.paint_resource,
        "resources",
        Text("No resource"),
    ),
}


class Kit(ToolSet[PlanetTool]):
    """The tool in hand, its radius, and the chosen row of each table."""

    def __init__(self, parent: QObject, document: Document[Planet]) -> None:
        super().__init__(parent, TOOLS)
        self._document = document
        self.radius = 0
        self._rows = {"biomes": Natural.GRASS.value, "players": 1, "regions": 1, "resources": 1}

    @property
    def row(self) -> int:
        """The id that the tool paints; 0 if its row has been removed."""
        table = self.tool.table
        if table and self._rows[table] in self._document.committed.tables.by_id(table):
            return self._rows[table]
        return 0

    def choose_row(self, table: str, row: int) -> None:
        """With a tool that paints it."""
        self._rows[table] = row
        fits = self.tool.table == table and (row or self.tool.has_radius)
        brush = next(
            name for name, tool in TOOLS.items() if tool.table == table and tool.has_radius
        )
        self.choose(self.name if fits else brush)

    def resize(self, radius: int) -> None:
        self.radius = min(max(radius, 0), LARGEST_RADIUS)
        self.changed.emit()


class Stroke:
    """Previews as it grows, and is one undo step. Going over a tile twice changes it once."""

    def __init__(self, document: Document[Planet], kit: Kit) -> None:
        self._document, self._tool, self._radius, self._row = (
            document,
            kit.tool,
            kit.radius,
            kit.row,
        )
        self._start = document.committed
        self._covered = np.zeros(self._start.grid.tiles, bool)
        self.trail: list[int] = []
        self._last: int | None = None

    def reach(self, tile: int | None) -> None:
        """Go on to `tile`, leaving no gap; None lifts the brush, as the sky does."""
        last, self._last = self._last, tile
        paint, sphere = self._tool.paint, self._start.sphere
        if tile is None or tile == last or not paint or self._document.committed is not self._start:
            return
        steps = [tile] if last is None else sphere.path(last, tile)
        self.trail += steps
        self._covered[sphere.within(steps, self._radius)] = True
        tiles = np.flatnonzero(self._covered) if self._tool.has_radius else np.array(self.trail)
        self._document.edit(None, lambda planet: paint(planet, tiles, self._row))

    def finish(self) -> None:
        self._document.commit(self._tool.title)

    def cancel(self) -> None:
        self._document.cancel_preview()
