"""The brushes, and the stroke that one makes from press to release."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.core import Text
from workbench.planet import edits
from workbench.planet.geometry.lattice import Ints
from workbench.planet.model import Planet
from workbench.planet.world.terrain import Biome
from workbench_ui.editor.document import Document

LARGEST_RADIUS = 40


@dataclass(frozen=True)
class Tool:
    name: str
    title: Text
    hint: Text
    key: str
    icon: str
    paint: "Callable[[Planet, Ints, Kit], Planet] | None" = None


INSPECT = Tool(
    "inspect",
    Text("Inspect"),
    Text("Drag to turn, click to select a tile, Shift-click to measure a path from it"),
    "S",
    "cursor-default-outline",
)
RAISE = Tool(
    "raise",
    Text("Raise"),
    Text("Drag to raise tiles by one terrace; the right button turns the planet"),
    "U",
    "arrow-up-bold-hexagon-outline",
    lambda planet, tiles, kit: edits.raise_land(planet, tiles),
)
LOWER = Tool(
    "lower",
    Text("Lower"),
    Text("Drag to lower tiles by one terrace; the right button turns the planet"),
    "D",
    "arrow-down-bold-hexagon-outline",
    lambda planet, tiles, kit: edits.lower_land(planet, tiles),
)
BIOME = Tool(
    "biome",
    Text("Paint Biome"),
    Text("Drag to paint a biome, which can move a coast; the right button turns the planet"),
    "B",
    "brush",
    lambda planet, tiles, kit: edits.paint_biome(planet, tiles, kit.biome),
)
OWNER = Tool(
    "owner",
    Text("Paint Owner"),
    Text("Drag to give land to a player; the right button turns the planet"),
    "O",
    "flag-outline",
    lambda planet, tiles, kit: edits.paint_owner(planet, tiles, kit.player),
)
ERASE = Tool(
    "erase",
    Text("Erase"),
    Text("Drag to put tiles back as they were generated; the right button turns the planet"),
    "E",
    "eraser",
    lambda planet, tiles, kit: edits.erase(planet, tiles),
)
TOOLS = (INSPECT, RAISE, LOWER, BIOME, OWNER, ERASE)


@dataclass(frozen=True)
class Kit:
    """What is in the designer's hand."""

    tool: Tool = INSPECT
    radius: int = 0
    biome: Biome = Biome.GRASS
    player: int = 1


class Stroke:
    """Previews as it grows, and is one undo step. Going over a tile twice changes it once."""

    def __init__(self, document: Document[Planet], kit: Kit) -> None:
        self._document, self._kit = document, kit
        self._start = document.committed
        self._covered = np.zeros(self._start.grid.tiles, bool)
        self._last: int | None = None

    def reach(self, tile: int | None) -> None:
        """Go on to `tile`, leaving no gap; None lifts the brush, as the sky does."""
        last, self._last = self._last, tile
        paint, sphere = self._kit.tool.paint, self._start.grid.sphere
        if tile is None or tile == last or not paint or self._document.committed is not self._start:
            return
        trail = [tile] if last is None else sphere.path(last, tile)
        self._covered[sphere.within(trail, self._kit.radius)] = True
        tiles = np.flatnonzero(self._covered)
        self._document.edit(None, lambda planet: paint(planet, tiles, self._kit))

    def finish(self) -> None:
        self._document.commit(self._kit.tool.title)

    def cancel(self) -> None:
        self._document.cancel_preview()
