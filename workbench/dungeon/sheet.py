"""The layout of a tileset, and which of its tiles each cell of a map shows."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from workbench.dungeon import model
from workbench.dungeon.checks.doorways import spans_a_row
from workbench.dungeon.model import Dungeon, Thing
from workbench.dungeon.tiles import ROCK, ROOM, Tiles
from workbench.grid.cells import Rect

COLUMNS, ROWS = 8, 10
VARIANTS = 4
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The neighbours, clockwise from north. Floor at the k-th adds 2**k to a wall's mask."""
TORCH_LIFT = 10 / 16
"""How far a torch is drawn up the wall behind it, in tiles."""

Slots = NDArray[np.uint8]


class Slot(IntEnum):
    """Places in the sheet, in reading order. Walls come first, in the order of `WALL_MASKS`."""

    HERO = 47
    ROOM = 48
    CORRIDOR = 52
    ROCK = 56
    SHADOW = 60
    """Cast from the north, from the west, from both, and from the north-west corner alone."""
    STAIRS = 64
    CHEST = 65
    KEY = 66
    MONSTER = 67
    NOTE = 68
    TORCH = 69
    """Three frames."""
    DOOR = 72
    """Each door has two tiles: along a row, then along a column."""
    LOCKED_DOOR = 74
    SECRET_DOOR = 76
    OPEN_DOOR = 78


def _essential(mask: int) -> int:
    """A corner makes no difference where there is floor on either edge beside it."""
    hidden = (1 << k for k in (1, 3, 5, 7) if mask & (1 << k - 1 | 1 << (k + 1) % 8))
    return mask & ~sum(hidden)


WALL_MASKS = sorted({_essential(mask) for mask in range(256)})
_WALL_SLOTS = np.array([WALL_MASKS.index(_essential(mask)) for mask in range(256)], np.uint8)
_SHADOWS = np.array(
    [(not m & 1) + 2 * (not m & 64) or 4 * (not m & 128) for m in range(256)], np.uint8
)
_GRAIN_SIDE = 64


def _grain() -> Slots:
    """Which variant each place shows. It is fixed, so that an edit leaves the other tiles alone."""
    y, x = np.mgrid[:_GRAIN_SIDE, :_GRAIN_SIDE].astype(np.uint32)
    mixed = x * 374761393 + y * 668265263
    mixed = (mixed ^ mixed >> 13) * 1274126177
    variants: Slots = np.array([0] * 6 + [1] * 5 + [2] * 4 + [3], np.uint8)[mixed >> 28]
    return variants


_GRAIN = _grain()


def ground(tiles: Tiles, area: Rect) -> tuple[Slots, Slots]:
    """For each cell of `area`: its slot, and its shadow from 1 to 4, or 0 for none."""
    x, y, w, h = area
    floor = np.zeros((h + 2, w + 2), np.uint8)
    known = tiles[max(y - 1, 0) : y + h + 1, max(x - 1, 0) : x + w + 1]
    top, left = int(y == 0), int(x == 0)
    floor[top : top + known.shape[0], left : left + known.shape[1]] = known != ROCK
    mask = np.zeros((h, w), np.uint8)
    for k, (dx, dy) in enumerate(AROUND):
        mask |= floor[1 + dy : 1 + dy + h, 1 + dx : 1 + dx + w] << k
    own = tiles[area.slices]
    grain = _GRAIN[np.arange(y, y + h) % _GRAIN_SIDE][:, np.arange(x, x + w) % _GRAIN_SIDE]
    first = np.array([Slot.ROCK, Slot.ROOM, Slot.CORRIDOR], np.uint8)[own]
    slots = np.where((own == ROCK) & (mask != 0), _WALL_SLOTS[mask], first + grain)
    return slots, _SHADOWS[mask] * (own >= ROOM)


def slot_of(dungeon: Dungeon, thing: Thing, *, opened: bool = False) -> int:
    """The designer's own types follow the sheet's last tile, in their order."""
    if thing.type in model.DOORS:
        first = Slot.OPEN_DOOR if opened else Slot[thing.type.upper()]
        return first + (not spans_a_row(dungeon, thing.cell))
    return slot_of_type(dungeon, thing.type)


def slot_of_type(dungeon: Dungeon, name: str) -> int:
    if name in model.BUILT_IN_TYPES:
        return Slot[name.upper()]
    return COLUMNS * ROWS + [each.name for each in dungeon.types].index(name)


def lift_of(dungeon: Dungeon, thing: Thing) -> float:
    x, y = thing.cell
    return TORCH_LIFT if thing.type == model.TORCH and y and not dungeon.is_floor((x, y - 1)) else 0
