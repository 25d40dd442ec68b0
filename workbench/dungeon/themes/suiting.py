"""How well a floor's layout suits its learned theme, and parameters that suit it better."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.art.style import Measures, style_of
from workbench.art.themes import Theme
from workbench.core import DocumentError, Text
from workbench.core.derived import derived
from workbench.core.progress import part
from workbench.dungeon.generators.pipeline import new_dungeon, regenerate
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.parameters import (
    BSP,
    CAVE,
    MAZE,
    PLAN,
    TEMPLATES,
    WIDEST_CORRIDOR,
    Options,
)
from workbench.dungeon.model.terrain import ROCK
from workbench.dungeon.themes.dressing import dressed, symbols_of, themes_on
from workbench.grid.cells import Mask, widened

_TRIAL_SIDE = 64
"""The longest side of a floor on which parameters are tried."""


class Flaws(NamedTuple):
    """Where a floor's learned art falls short."""

    across: Mask
    down: Mask
    """The cells that no sample has beside their right neighbours, and above their lower ones."""
    hidden: Mask
    """Floor that looks like wall or shut, or lies behind a wall with no floor in sight by it."""
    open_walls: Mask
    """Thin walls that look like floor."""


@derived
def flaws(dungeon: Dungeon, floor: int) -> Flaws:
    level, walkable = dungeon.floors[floor], dungeon.walkable(floor)
    across, down, hidden, open_walls = np.zeros((4, *walkable.shape), bool)
    for theme in (theme for theme, _ in themes_on(dungeon, level) if theme.is_learned):
        style, symbols = style_of(theme), symbols_of(dungeon, level, theme)
        for found, own in zip((across, down), style.seams(symbols), strict=True):
            found |= own
        veiled = np.append(style.veiled, False)[symbols]
        unseen = veiled & ~widened(walkable & ~veiled, corners=False)
        hidden |= walkable & (np.append(style.top_leaning < 0, False)[symbols] | unseen)
        hidden |= style.closed_ways(symbols, walkable) | style.slivers(symbols, walkable)
        open_walls |= style.open_walls(symbols, level.unobstructed == ROCK, walkable)
    return Flaws(across, down, hidden, open_walls)


def learned_theme(dungeon: Dungeon, floor: Floor) -> Theme | None:
    """The learned theme that most of a floor has."""
    learned = (
        (cells.sum(), theme) for theme, cells in themes_on(dungeon, floor) if theme.is_learned
    )
    return max(learned, key=lambda each: each[0], default=(0, None))[1]


def suited(dungeon: Dungeon, floor: int, others: Iterable[int] = ()) -> Dungeon:
    """Generate a floor with those parameters near its own that leave its theme the fewest flaws.

    The `others` get the same, each with its own seed.
    """
    level = dungeon.floors[floor]
    if (theme := learned_theme(dungeon, level)) is None or not level.is_generated:
        raise DocumentError(
            Text("only a generated floor can be suited, and only to a theme learned from tiles")
        )
    options = suitable(dungeon, theme, level.parameters)
    kept = {index: dungeon.floors[index].parameters.seed for index in (floor, *others)}
    changed = {index: replace(options, seed=seed) for index, seed in kept.items()}
    return dungeon if options == level.parameters else regenerate(dungeon, changed)


def better_suited(dungeon: Dungeon, floor: int) -> Dungeon:
    """Suit a floor to its theme, or say that nothing better was found."""
    if (better := suited(dungeon, floor)) is dungeon:
        raise DocumentError(Text("No other parameters suit the theme clearly better."))
    return better


def suitable(dungeon: Dungeon, theme: Theme, options: Options) -> Options:
    """Try parameters that the theme's measures suggest, by dressing what they generate.

    A later candidate strays further from `options`, so it has to be clearly better.
    """
    candidates = list(dict.fromkeys(_candidates(options, style_of(theme).measures)))
    best, least = options, np.inf
    for done, each in enumerate(candidates):
        with suppress(DocumentError), part(done / len(candidates), (done + 1) / len(candidates)):
            size = {name: min(getattr(each, name), _TRIAL_SIDE) for name in ("width", "height")}
            made = new_dungeon(Options.from_mapping(vars(each) | size)).floors[0]
            trial = replace(dungeon, floors=(replace(made, theme=theme.name),))
            share = np.sum(flaws(dressed(trial), 0)) / max(trial.walkable(0).sum(), 1)
            if share < least * (0.7 if each.generator == best.generator else 0.4):
                best, least = each, share
    return best


def _candidates(options: Options, measures: Measures) -> Iterator[Options]:
    yield options
    wall, width = max(measures[1:]), min(measures.passage, WIDEST_CORRIDOR)
    if options.generator == CAVE:
        for more in (1, 3, 5):
            yield replace(
                options, room_size=min(max(options.room_size, 7 + wall + more * width), 40)
            )
    if options.generator == PLAN:
        for wide in range(options.corridor_width + 1, WIDEST_CORRIDOR + 1):
            yield replace(options, corridor_width=wide)
    if options.generator not in (BSP, MAZE, TEMPLATES):
        return
    # The ways of mazes and between templates are one tile wide, so those become plain rooms.
    for wide in range(max(width, options.corridor_width), WIDEST_CORRIDOR + 1):
        with suppress(DocumentError):
            rooms = replace(options, generator=BSP, corridor_width=wide, tidy=True)
            yield rooms
            across = max(options.cell_width, 12 + 2 * (wide + measures.wall_across))
            down = max(options.cell_height, 10 + 2 * (wide + measures.wall_down))
            fill = max(min(options.fill_high, 100 - 200 * (wall + 1) // down), options.fill_low)
            yield replace(
                rooms, cell_width=min(across, 40), cell_height=min(down, 36), fill_high=fill
            )
