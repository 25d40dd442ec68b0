"""Where a floor's theme does not show what the floor is."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from workbench.core import Fix, Problem, Severity, Text, counted
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.themes.dressing import dressed, stand_ins, themes_on
from workbench.dungeon.themes.suiting import better_suited, flaws
from workbench.grid.cells import Cell, Mask, cells_of

_MOST_CELLS = 2000


def misleading_art(dungeon: Dungeon) -> Iterator[Problem]:
    """Yield notes on floor and walls that the art hides, and on terrains that a theme lacks."""
    for index, floor in enumerate(dungeon.floors):
        for theme, cells in themes_on(dungeon, floor):
            for terrain in stand_ins(theme, dungeon.terrains):
                if (where := cells & (floor.tiles == terrain)).any():
                    text = Text(
                        "The theme {theme} has no art for this, and draws it as floor or as wall: "
                        "{terrain}",
                        theme=theme.title,
                        terrain=dungeon.terrains[terrain].title,
                    )
                    yield Problem("no-art", text, Severity.NOTE, _listed(where), level=index)
        if floor.own_themes:
            yield from _flawed(dungeon, index)


def _flawed(dungeon: Dungeon, index: int) -> Iterator[Problem]:
    found = flaws(dressed(dungeon), index)
    fix = Fix(Text("Generate to Suit the Theme"), partial(better_suited, floor=index))
    offered = fix if dungeon.floors[index].is_generated else None
    hidden = counted(
        int(np.count_nonzero(found.hidden)),
        "The theme hides {count} tile of floor; widen the way there",
        "The theme hides {count} tiles of floor; widen the ways there",
    )
    unseen = counted(
        int(np.count_nonzero(found.open_walls)),
        "The theme draws {count} tile of wall like floor; thicken the wall there",
        "The theme draws {count} tiles of wall like floor; thicken the walls there",
    )
    for code, text, cells in (
        ("hidden-floor", hidden, found.hidden),
        ("hidden-wall", unseen, found.open_walls),
    ):
        if cells.any():
            yield Problem(code, text, Severity.NOTE, _listed(cells), level=index, fix=offered)


def _listed(cells: Mask) -> tuple[Cell, ...]:
    return tuple((x, y) for x, y in cells_of(cells)[:_MOST_CELLS].tolist())
