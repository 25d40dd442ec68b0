"""The dungeon as its players may know it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from workbench.dungeon import model
from workbench.dungeon.checks.reach import on_the_floor, without
from workbench.dungeon.edits import change, paint
from workbench.dungeon.model import Dungeon, Thing
from workbench.dungeon.tiles import ROCK
from workbench.grid.cells import cells_of
from workbench.grid.flood import regions

_NEVER_SHOWN = (model.SECRET_DOOR, model.KEY, model.MONSTER, model.NOTE)


def _is_secret(thing: Thing) -> bool:
    return thing.secret or thing.type in _NEVER_SHOWN


def walled_up(dungeon: Dungeon, doors: Iterable[Thing]) -> Dungeon:
    """With rock in place of these doors."""
    doors = list(doors)
    cells = np.array([door.cell for door in doors], np.int64).reshape(-1, 2)
    return paint(change(dungeon, remove=doors), cells, ROCK)


def without_secrets(dungeon: Dungeon) -> Dungeon:
    """Secret doors and all that lies only behind them are rock, and no door shows its lock."""
    floor = dungeon.tiles != ROCK
    secret_doors = on_the_floor(dungeon, model.SECRET_DOOR)
    known = without(floor.copy(), secret_doors)
    stairs = dungeon.first(model.STAIRS)
    if secret_doors and stairs and dungeon.is_floor(stairs.cell):
        start = stairs.cell[::-1]
        (whole, _), (parts, _) = regions(floor), regions(known)
        known &= (whole != whole[start]) | (parts == parts[start])
    dungeon = paint(dungeon, cells_of(floor & ~known), ROCK)
    return _disguised(dungeon)


def for_a_tabletop(dungeon: Dungeon) -> Dungeon:
    """What secret doors hide is still there: the tabletop keeps it out of sight."""
    return _disguised(walled_up(dungeon, on_the_floor(dungeon, model.SECRET_DOOR)))


def _disguised(dungeon: Dungeon) -> Dungeon:
    hidden = [t for t in dungeon.things if _is_secret(t) or not dungeon.is_floor(t.cell)]
    dungeon = change(dungeon, remove=hidden)
    locked = on_the_floor(dungeon, model.LOCKED_DOOR)
    return change(dungeon, [replace(door, type=model.DOOR, lock=0) for door in locked])
