"""Which types the generators place, and where their footprints fit."""

from collections.abc import Sequence

from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.grid.cells import Cell, Mask, Rect, shifted

STAIRS = next(row for row in DEFAULT_TYPES if row.entrance)
"""The type with which the generators join floors."""


def types_for(dungeon: Dungeon, role: str, series: str = "") -> list[EntityType]:
    """List the designer's generated types of a role, or else the first type that has it.

    A lock or a key must be of this series too.
    """
    rows = [
        row
        for row in dungeon.all_types.values()
        if row.role == role and (role not in roles.NUMBERED or row.series == series)
    ]
    return [row for row in rows if row.generated] or rows[:1]


def lock_series(dungeon: Dungeon) -> list[str]:
    """List the series that have a generated type, a lock and a key; or else the plain one."""
    wanted = (row.series for row in dungeon.types if row.generated and row.role in roles.NUMBERED)
    return [
        series
        for series in dict.fromkeys(wanted)
        if all(types_for(dungeon, role, series) for role in roles.NUMBERED)
    ] or [""]


def doors_across(row: EntityType, cells: Sequence[Cell], lock: int = 0) -> list[Thing]:
    """Fill a straight gap with doors: one a tile, or one large door that is cut to the gap."""
    if row.footprint == (1, 1):
        return [Thing(0, cell, lock, type=row.name) for cell in cells]
    return [
        Thing(0, cells[0], lock, type=row.name).covering(Rect.spanning(cells[0], cells[-1]), row)
    ]


def corners_for(size: Cell, allowed: Mask) -> Mask:
    """Find the cells from which a footprint of this size lies on `allowed`."""
    for steps in ([(k, 0) for k in range(1, size[0])], [(0, k) for k in range(1, size[1])]):
        line = allowed
        for step in steps:
            allowed = allowed & shifted(line, *step)
    return allowed
