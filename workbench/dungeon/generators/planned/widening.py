"""Making the ways of a planned floor wider, where that opens no other way."""

from collections.abc import Iterable

import numpy as np

from workbench.dungeon.generators.planned.digging import DugFloor
from workbench.dungeon.model.carving import legs_of
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import NOTHING, ROCK, tiles_of
from workbench.grid.cells import Cell, Mask, beside, cut_out, widened
from workbench.grid.shapes import corners_of


class Widener:
    """Widens the ways in turn. `floor` has its rooms and the hand work, with these `doors`."""

    def __init__(self, floor: Floor, dug: DugFloor, doors: Mask) -> None:
        self._floor, self._doors = floor, doors
        footing = cut_out(dug.footing, floor.bounds)
        painted = cut_out(tiles_of(floor.paint), floor.bounds, NOTHING) != NOTHING
        ways = (cell for path in (*dug.paths.values(), *dug.blind) for cell in path)
        self._hollow = (floor.tiles != ROCK) | footing | self._mask_of(ways)
        doorways = (
            (left + x, top + y)
            for outline, (left, top) in dug.rooms.values()
            for side in outline.doorways
            for x, y in side
        )
        self._doorways = self._mask_of(doorways) & ~painted

    def widen(self, line: list[Cell]) -> int:
        """Give a way the greatest width that fits. `line` has a cell of a room at each end."""
        widths = range(self._floor.parameters.corridor_width, 1, -1)
        return next((width for width in widths if self._dig(line, width)), 1)

    def _dig(self, line: list[Cell], width: int) -> bool:
        """Dig a corridor if it meets its two rooms only with its ends, and nothing else."""
        floor, legs = self._floor, list(legs_of(corners_of(line), width))
        one, other = (floor.room_map[y, x] for x, y in (line[0], line[-1]))
        if min(one, other) < 0 or not all(map(floor.bounds.grown(-1).contains, legs)):
            return False
        dug = np.zeros_like(self._hollow)
        for leg in legs:
            dug[leg.slices] = True
        rooms = np.isin(floor.room_map, (one, other))
        dug &= ~rooms
        if (widened(dug) & self._hollow & ~dug & ~rooms).any():
            return False
        doors = dug & self._doors
        for room, end in ((one, line[1]), (other, line[-2])):
            mouth = self._mask_of(across(floor, end, width))
            touching = dug & widened(floor.room_map == room, corners=False)
            if not np.array_equal(touching, mouth) or (mouth & ~self._doorways).any():
                return False
            doors &= ~mouth
        if doors.any():  # One could walk round them.
            return False
        self._hollow |= dug
        return True

    def _mask_of(self, cells: Iterable[Cell]) -> Mask:
        mask = np.zeros(self._floor.tiles.shape, bool)
        for x, y in filter(self._floor.bounds.holds, cells):
            mask[y, x] = True
        return mask


def across(floor: Floor, end: Cell, width: int) -> list[Cell]:
    """List the cells of a corridor's end, along the wall of the room that it leads into."""
    x, y = end
    leads_sideways = any(row == y and floor.room_at((column, row)) for column, row in beside(end))
    offsets = range(-((width - 1) // 2), width // 2 + 1)
    cells = ((x, y + offset) if leads_sideways else (x + offset, y) for offset in offsets)
    return list(filter(floor.bounds.holds, cells))
