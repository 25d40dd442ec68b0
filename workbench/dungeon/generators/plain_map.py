"""`generate`: one floor as plain arrays, for a game that needs no document."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from workbench.core import DocumentError, Text
from workbench.core.parameters import checked_seed
from workbench.dungeon.dice import mulberry32
from workbench.dungeon.generators import bsp
from workbench.dungeon.generators.pipeline import new_dungeon
from workbench.dungeon.model.carving import carve
from workbench.dungeon.model.parameters import Options
from workbench.dungeon.model.terrain import Tiles
from workbench.grid.cells import Cell, Rect


@dataclass(frozen=True, eq=False)
class Map:
    """What `generate` gives."""

    tiles: Tiles
    """The terrains, `[y, x]`: 0 is rock, 1 room, 2 corridor, and higher numbers the others."""
    rooms: tuple[Rect, ...]
    """The rooms, in leaf order."""
    stairs: Cell
    chest: Cell


def generate(seed: int, depth: int = 4, width: int = 64, height: int = 40, **more: Any) -> Map:
    """Make the map that a seed names. `more` are further fields of `Options`."""
    if more:
        dungeon = new_dungeon(
            Options.from_options(
                {"seed": seed, "depth": depth, "width": width, "height": height} | more
            )
        )
        if not (dungeon.start and dungeon.goal):
            raise DocumentError(Text("this generator leaves no floor for stairs and a chest"))
        (floor,) = dungeon.floors
        rects = tuple(room.rect for room in floor.rooms)
        return Map(floor.tiles.copy(), rects, dungeon.start.cell, dungeon.goal.cell)
    # The same rules as a document's, less its ids, layers and furniture, which take far longer.
    options = _plain_options(depth, width, height)
    dice = mulberry32(checked_seed(seed))
    tree = bsp.split(options, options.width, options.height, dice)
    by_leaf = bsp.place_rooms(tree, options, dice)
    tiles = carve(options.width, options.height, by_leaf.values(), bsp.link(tree, by_leaf, dice))
    rooms = tuple(map(bsp.as_rect, by_leaf.values()))
    return Map(tiles, rooms, bsp.stairs_in(rooms[0]), bsp.chest_in(rooms[-1]))


@lru_cache(maxsize=64, typed=True)
def _plain_options(depth: int, width: int, height: int) -> Options:
    return Options(depth=depth, width=width, height=height)
