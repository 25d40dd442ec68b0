"""Floors and dungeons that no generator made: what scripts and importers build."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import DocumentError, Text
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.parameters import NO_GENERATOR, Options
from workbench.dungeon.model.terrain import MOST_TERRAINS, NOTHING, ROCK, covering, rows_of
from workbench.dungeon.model.validation import require_valid
from workbench.grid.cells import Rect


def build_floor(
    terrain: ArrayLike, rooms: Iterable[Room] = (), things: Iterable[Thing] = (), name: str = ""
) -> Floor:
    """Make a floor whose tiles are exactly `terrain`. Each room takes the terrain under it."""
    given = np.asarray(terrain)
    is_whole = given.ndim == 2 and given.size and given.dtype.kind in "iub"
    if not (is_whole and given.min() >= 0 and given.max() < MOST_TERRAINS):
        raise DocumentError(Text("the terrain must be rows of indices into the table of terrains"))
    tiles = given.astype(np.uint8)
    height, width = tiles.shape
    parameters = Options(width=width, height=height, generator=NO_GENERATOR)
    ground, filled = tiles.copy(), []
    for room in rooms:
        rect = room.rect.clipped(Rect(0, 0, width, height))
        inside = rect.moved(-room.rect.x, -room.rect.y)
        held = covering(room.rows, *room.rect[2:])[inside.slices] != NOTHING if room.rows else True
        own = np.where(held, tiles[rect.slices], NOTHING).astype(np.uint8)
        if (own != NOTHING).any():
            ground[rect.slices][own != NOTHING] = ROCK
            shaped = Room.of_tiles(room.id, own, rect[:2])
            filled.append(replace(room, rect=shaped.rect, rows=shaped.rows))
    ground[ground == ROCK] = NOTHING
    base = Parts(tuple(filled), (), tuple(things))
    return Floor(name=name, parameters=parameters, ground=rows_of(ground), base=base)


def build_dungeon(floors: Sequence[Floor], **fields: Any) -> Dungeon:
    """Make a dungeon of floors and further fields, or refuse what a file could not hold."""
    if len({floor.id for floor in floors}) < len(floors):
        floors = [replace(floor, id=number) for number, floor in enumerate(floors, 1)]
    dungeon = Dungeon(tuple(floors), **fields)
    require_valid(dungeon)
    return dungeon
