"""The tools that paint tiles, and what is chosen for them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from workbench.core import Text
from workbench.planet.edits import brushes, places
from workbench.planet.edits.players import move_start
from workbench.planet.edits.rivers import draw_river
from workbench.planet.geometry.lattice import Ints
from workbench.planet.model import Planet
from workbench.planet.tables import Natural
from workbench_ui.canvas.tools import Drag, Pointer
from workbench_ui.editor.tools import (
    BRUSH,
    ERASE,
    FILL,
    LOWER,
    PLACE,
    POINTER,
    RAISE,
    SELECT_AREA,
    ToolEntry,
    ToolSet,
)
from workbench_ui.planet.render.drawing import Mark
from workbench_ui.planet.tools.pointing import AreaTool, TilePointer, TileTool
from workbench_ui.planet.tools.selection import TileSelection

LARGEST_RADIUS = 40


@dataclass(frozen=True)
class Pigment:
    """What a brush puts on tiles."""

    paint: Callable[[Planet, Ints, int], Planet]
    """Given the tiles, and the id of the chosen row of `table`. The first tile is where the
    stroke began. Without the option "radius", the tiles are the pointer's trail in order."""
    table: str = ""
    nothing: Text | None = None
    """The title of id 0, if that stands for no row."""
    coloring: str = ""
    """What the tiles must be coloured by for the paint to show."""


class TileBrush(TileTool):
    """Paints as it goes, in one undo step. Going over a tile twice changes it once."""

    def __init__(self, pigment: Pigment, kit: "Kit") -> None:
        super().__init__(kit.tiles)
        self.pigment, self._kit = pigment, kit

    def drag(self, pointer: Pointer) -> Drag:
        kit, display, document = self._kit, self.tiles.display, self.document
        start, has_radius = document.committed, kit.has_radius
        covered, trail, last = np.zeros(start.grid.tiles, bool), list[int](), None
        display.is_painting = True
        # A background edit that lands under the drag may give the ids another meaning.
        while pointer.down and document.committed.grid == start.grid:
            if pointer.cell not in (None, last):
                steps = [pointer.cell] if last is None else start.sphere.path(last, pointer.cell)
                trail += steps
                covered[start.sphere.within(steps, kit.radius if has_radius else 0)] = True
                covered[trail[0]] = False
                tiles = np.append(trail[0], np.flatnonzero(covered) if has_radius else trail[1:])
                document.edit(None, partial(self._painted, start, tiles.astype(np.intp), kit.row))
                # A sketch has no new rivers, so the trail stands in for one.
                if kit.tools.current == RIVER and display.drawing and display.drawing.is_sketch:
                    display.mark(Mark.PATH, trail)
            last, pointer = pointer.cell, (yield)
        document.commit(kit.tools.current.name)
        self._end()
        if (
            kit.tools.current != FILL
            and not has_radius
            and trail
            and start.grid == document.state.grid
        ):
            self.tiles.select(trail[0 if kit.tools.current == RIVER else -1])

    def cancel(self) -> None:
        super().cancel()
        self._end()

    def _painted(self, start: Planet, tiles: Ints, row: int, planet: Planet) -> Planet:
        return self.pigment.paint(planet, tiles, row) if planet.grid == start.grid else planet

    def _end(self) -> None:
        if self.tiles.display.is_painting:
            self.tiles.display.mark(Mark.PATH, self.tiles.path or ())
            self.tiles.display.end_painting()


def _brush(entry: ToolEntry, hint: Text, pigment: Pigment) -> ToolEntry:
    return entry.of(hint, partial(TileBrush, pigment), "radius")


def _pen(entry: ToolEntry, hint: Text, pigment: Pigment) -> ToolEntry:
    return entry.of(hint, partial(TileBrush, pigment))


RIVER = _pen(
    ToolEntry("planet.river", Text("Draw River"), "W", "waves"),
    Text("Drag along a river's course; from its lower end the water finds its own way"),
    Pigment(lambda planet, trail, _: draw_river(planet, trail.tolist())),
)
_PAINTERS = {
    "biomes": _brush(
        BRUSH,
        Text("Drag to paint a biome, which can move a coast; the right button turns the planet"),
        Pigment(brushes.paint_biome, "biomes"),
    ),
    "players": _brush(
        ToolEntry("planet.owner", Text("Paint Owner"), "O", "flag-outline"),
        Text("Drag to give land to a player; the right button turns the planet"),
        Pigment(brushes.paint_owner, "players", Text("Nobody")),
    ),
    "regions": _brush(
        ToolEntry("planet.region", Text("Paint Region"), "N", "vector-polygon"),
        Text("Drag to add tiles to a named region; the right button turns the planet"),
        Pigment(brushes.paint_region, "regions", Text("No region"), coloring="region"),
    ),
    "resources": _brush(
        ToolEntry("planet.resource", Text("Paint Resource"), "C", "diamond-stone"),
        Text("Drag to put a resource on tiles, or to take one away"),
        Pigment(brushes.paint_resource, "resources", Text("No resource")),
    ),
}
"""The brush for the rows of each table."""
TOOLS = (
    POINTER.of(
        Text("Drag to turn, click to select a tile, Shift-click to measure a path from it"),
        lambda kit: TilePointer(kit.tiles),
    ),
    SELECT_AREA.of(
        Text("Drag outwards from a tile to select the rings round it, to copy or delete"),
        lambda kit: AreaTool(kit.tiles),
    ),
    _brush(
        ERASE,
        Text("Drag to put tiles back as they were generated; the right button turns the planet"),
        Pigment(lambda planet, tiles, _: brushes.erase(planet, tiles)),
    ),
    _pen(
        PLACE,
        Text("Click to put a place on a tile, which can have a name, a type and fields"),
        Pigment(
            lambda planet, trail, _: places.revise(
                planet, [places.place_on(planet, int(trail[-1]))]
            )
        ),
    ),
    _brush(
        RAISE,
        Text("Drag to raise tiles by one terrace; the right button turns the planet"),
        Pigment(lambda planet, tiles, _: brushes.raise_land(planet, tiles)),
    ),
    _brush(
        LOWER,
        Text("Drag to lower tiles by one terrace; the right button turns the planet"),
        Pigment(lambda planet, tiles, _: brushes.lower_land(planet, tiles)),
    ),
    _brush(
        ToolEntry("planet.level", Text("Level Ground"), "F", "arrow-collapse-vertical"),
        Text("Drag to give tiles the height of the one where you began"),
        Pigment(lambda planet, tiles, _: brushes.level_land(planet, tiles)),
    ),
    _brush(
        ToolEntry("planet.smooth", Text("Smooth Ground"), "K", "blur"),
        Text("Drag to even out the heights; the coast stays where it is"),
        Pigment(lambda planet, tiles, _: brushes.smooth_land(planet, tiles)),
    ),
    _pen(
        FILL,
        Text("Click to paint a biome on all the tiles of one biome that hang together"),
        Pigment(
            lambda planet, trail, biome: brushes.fill_biome(planet, int(trail[0]), biome), "biomes"
        ),
    ),
    RIVER,
    _pen(
        ToolEntry("planet.start", Text("Move Start"), "A", "map-marker-outline"),
        Text("Click to put the chosen player's start on a tile, and pin it there"),
        Pigment(
            lambda planet, trail, player: move_start(planet, player or 1, int(trail[-1])), "players"
        ),
    ),
    *_PAINTERS.values(),
)


class Kit(QObject):
    """The tools, the brush's radius, and the chosen row of each table."""

    changed = Signal()

    def __init__(self, tiles: TileSelection) -> None:
        super().__init__(tiles)
        self.tiles, self.radius = tiles, 0
        self._rows = {"biomes": Natural.GRASS.value, "players": 1, "regions": 1, "resources": 1}
        self.tools = ToolSet(self, TOOLS, self)
        self.tools.changed.connect(self.changed)

    @property
    def pigment(self) -> Pigment | None:
        return self.tools.tool.pigment if isinstance(self.tools.tool, TileBrush) else None

    @property
    def table(self) -> str:
        """The name of the table whose rows the tool in hand paints, if there is one."""
        return self.pigment.table if self.pigment else ""

    @property
    def has_radius(self) -> bool:
        return "radius" in self.tools.current.options

    @property
    def row(self) -> int:
        """The id that the tool paints; 0 if its row has been removed."""
        table, tables = self.table, self.tiles.document.committed.tables
        return self._rows[table] if table and self._rows[table] in tables.by_id(table) else 0

    def choose_row(self, table: str, row: int) -> None:
        """Choose a row, and take a tool that paints it."""
        self._rows[table] = row
        fits = self.table == table and (row or self.has_radius or table == "biomes")
        self.tools.choose(self.tools.current if fits else _PAINTERS[table])

    def resize(self, radius: int) -> None:
        self.radius = min(max(radius, 0), LARGEST_RADIUS)
        self.changed.emit()
