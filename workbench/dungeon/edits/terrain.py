"""Painting terrain, and changing the table of terrains."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import DocumentError, Text
from workbench.core.model.tables import TableChanges, index_named
from workbench.dungeon.drawing.tiling import terrain_subject
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.terrain import (
    NOTHING,
    ROCK,
    ROOM,
    SYMBOLS,
    Terrain,
    Terrains,
    Tiles,
    covering,
    rows_of,
    tiles_of,
)
from workbench.dungeon.model.validation import check_terrains
from workbench.grid.cells import Cell, Rect, cut_out, inside
from workbench.grid.flood import flood

UNPAINTED = NOTHING
"""The value that takes the paint off a cell, and shows what lies under it."""


def paint(dungeon: Dungeon, floor: int, cells: ArrayLike, terrain: int | str) -> Dungeon:
    """Paint cells, which are pairs `(x, y)`. `terrain` is an index into the table or a name."""
    if isinstance(terrain, str):
        terrain = index_named(dungeon.terrains, terrain)
    if terrain != UNPAINTED and not 0 <= terrain < len(dungeon.terrains):
        raise DocumentError(Text("there is no terrain {index}", index=terrain))
    level = dungeon.floors[floor]
    _, _, width, height = level.bounds
    x, y = inside(np.asarray(cells, np.int64).reshape(-1, 2), width, height).T
    if not x.size or (terrain != UNPAINTED and (level.tiles[y, x] == terrain).all()):
        return dungeon
    top = int(y.min())
    band = covering(level.paint[top : y.max() + 1], width, y.max() + 1 - top)
    # Rock on rock cannot be seen, and would only get in the way of the next roll.
    unseen = (level.carved[y, x] == ROCK) & (terrain == ROCK)
    band[y - top, x] = np.where(unseen, NOTHING, terrain)
    tiles = level.unobstructed.copy()  # Reading all the paint again would slow each frame.
    tiles[y, x] = level.carved[y, x] if terrain == UNPAINTED else terrain
    return _with_paint(dungeon, floor, band, top, tiles)


def fill(dungeon: Dungeon, floor: int, start: Cell, terrain: int) -> Dungeon:
    return paint(dungeon, floor, flood(dungeon.floors[floor].tiles, start), terrain)


def set_tiles(dungeon: Dungeon, floor: int, tiles: Tiles, corner: Cell = (0, 0)) -> Dungeon:
    """Paint only what must be painted for the floor to show `tiles`, where those hold any."""
    level = dungeon.floors[floor]
    wanted = cut_out(
        np.asarray(tiles, np.uint8), level.bounds.moved(-corner[0], -corner[1]), NOTHING
    )
    differs = (wanted != NOTHING) & (wanted != level.tiles)
    if not differs.any():
        return dungeon
    if (highest := int(wanted[differs].max())) >= len(dungeon.terrains):
        raise DocumentError(Text("there is no terrain {index}", index=highest))
    painted = covering(level.paint, level.bounds.w, level.bounds.h)
    needed = np.where(wanted == level.carved, NOTHING, wanted)
    painted[level.bounds.slices][differs] = needed[differs]
    return _with_paint(dungeon, floor, painted, 0)


def paint_under(floor: Floor, rect: Rect) -> Tiles:
    """The paint in a rectangle, with `NOTHING` where there is none."""
    return cut_out(tiles_of(floor.paint), rect, NOTHING)


def trim_paint(dungeon: Dungeon, floor: int) -> Dungeon:
    """Forget what is painted off the map."""
    level = dungeon.floors[floor]
    return dungeon.with_floor(
        floor, replace(level, paint=rows_of(paint_under(level, level.bounds)))
    )


def without_unseen_rock(dungeon: Dungeon, floor: int) -> Dungeon:
    """Drop the painted rock that no longer hides anything."""
    level = dungeon.floors[floor]
    if not level.paint:
        return dungeon
    painted = covering(level.paint, level.bounds.w, level.bounds.h)
    shown = painted[level.bounds.slices]
    shown[(shown == ROCK) & (level.carved == ROCK)] = NOTHING
    return _with_paint(dungeon, floor, painted, 0)


def add_terrain(dungeon: Dungeon, terrain: Terrain) -> Dungeon:
    return define_terrains(dungeon, TableChanges.adding(dungeon.terrains, terrain))


def define_terrains(dungeon: Dungeon, changes: TableChanges[Terrain]) -> Dungeon:
    """Replace the table of terrains. Tiles follow their row.

    Those of a row that is removed become rock, or floor if it was walkable.
    """
    check_terrains(changes.rows)
    moves = changes.moves
    if changes.rows == dungeon.terrains and all(old == new for old, new in moves.items()):
        return dungeon
    indices = [
        moves.get(old, ROOM if terrain.walkable else ROCK)
        for old, terrain in enumerate(dungeon.terrains)
    ]
    names = changes.names(dungeon.terrains).items()
    subjects = {terrain_subject(old): new and terrain_subject(new) for old, new in names}
    dungeon = replace(dungeon, terrains=changes.rows, tileset=dungeon.tileset.renamed(subjects))
    dungeon = replace(dungeon, themes=tuple(each.renamed(subjects) for each in dungeon.themes))
    if indices == list(range(len(indices))):
        return dungeon
    table = symbol_table(indices)
    templates = (replace(each, rows=translated(each.rows, table)) for each in dungeon.templates)
    floors = (_translated_floor(floor, table) for floor in dungeon.floors)
    return replace(dungeon, floors=tuple(floors), templates=tuple(templates))


def with_terrains(
    dungeon: Dungeon, theirs: Terrains, rows: Sequence[str]
) -> tuple[Dungeon, dict[int, int]]:
    """Add the terrains that `rows` use of another table, and say how to translate such rows.

    One of the same name stays as it is.
    """
    used, indices = set("".join(rows)), []
    for symbol, terrain in zip(SYMBOLS, theirs, strict=False):
        names = [each.name for each in dungeon.terrains]
        if symbol in used and terrain.name not in names:
            dungeon = add_terrain(dungeon, terrain)
        indices.append([*names, terrain.name].index(terrain.name) if symbol in used else ROCK)
    return dungeon, symbol_table(indices)


def symbol_table(indices: Sequence[int]) -> dict[int, int]:
    return str.maketrans(SYMBOLS[: len(indices)], "".join(SYMBOLS[index] for index in indices))


def translated(rows: Sequence[str], table: dict[int, int]) -> tuple[str, ...]:
    return tuple(row.translate(table) for row in rows)


def _translated_floor(floor: Floor, table: dict[int, int]) -> Floor:
    def parts(old: Parts) -> Parts:
        rooms = (replace(room, rows=translated(room.rows, table)) for room in old.rooms)
        return replace(old, rooms=tuple(rooms))

    ground, painted = translated(floor.ground, table), translated(floor.paint, table)
    return replace(
        floor, ground=ground, paint=painted, base=parts(floor.base), edits=parts(floor.edits)
    )


def _with_paint(
    dungeon: Dungeon, floor: int, band: Tiles, top: int, tiles: Tiles | None = None
) -> Dungeon:
    """Store these rows of paint from row `top` down. The history shares all the others."""
    level, bottom = dungeon.floors[floor], top + len(band)
    rows = [*level.paint, *[""] * (bottom - len(level.paint))]
    painted = rows_of(band)
    rows[top:bottom] = [*painted, *[""] * (len(band) - len(painted))]
    while rows and not rows[-1]:
        rows.pop()
    if tuple(rows) == level.paint:
        return dungeon
    return dungeon.with_floor(floor, level.painted(tuple(rows), tiles))
