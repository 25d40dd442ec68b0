"""Water, lava or a chasm over the lowest part of a generated floor."""

import numpy as np

from workbench.dungeon.dice import mulberry32, smooth_noise
from workbench.dungeon.generators.site import Site
from workbench.dungeon.model.terrain import (
    CHASM,
    CORRIDOR,
    DEEP_WATER,
    LAVA,
    NOTHING,
    ROOM,
    SHALLOW_WATER,
)
from workbench.grid.cells import widened
from workbench.grid.flood import regions

_DEEP = {"water": DEEP_WATER, "lava": LAVA, "chasm": CHASM}
_DEEP_SHARE = 0.5
_SMALLEST_ISLAND = 8
_SMALLEST_POOL = 4


def flood(site: Site) -> None:
    """Flood the lowest share of the floor, which may then need bridges."""
    options, floor = site.options, site.floor
    low = site.free & ((floor.tiles == ROOM) | (floor.tiles == CORRIDOR))
    if not (options.water and low.any()):
        return
    # Dice of their own, so that the water stays where it is while other parameters change.
    dice, (_, _, width, height) = mulberry32(options.seed ^ 0x2545F491), site.bounds
    level = smooth_noise(dice, width, height, 9) + smooth_noise(dice, width, height, 4) / 3
    dry = np.zeros_like(low)
    for x, y in [*site.landings, *(thing.cell for thing in floor.things_in(site.bounds))]:
        dry[y, x] = True
    dry, share, is_water = widened(dry), options.water / 100, options.liquid == "water"
    wet = low & ~dry & (level <= np.quantile(level[low], share))
    deep = wet & (
        level <= np.quantile(level[low], share * _DEEP_SHARE if is_water else share * 0.8)
    )
    deep &= ~widened(floor.tiles == CORRIDOR) & (floor.room_map >= 0)
    pools, _ = regions(deep)
    deep &= (np.bincount(pools.ravel()) >= _SMALLEST_POOL)[pools]
    islands, _ = regions(site.dungeon.walkable(0) & ~deep)
    sunk = np.bincount(islands.ravel()) < _SMALLEST_ISLAND
    sunk[islands[dry | ~low | (floor.tiles == CORRIDOR)]] = sunk[0] = False
    over = np.full(low.shape, NOTHING, np.uint8)
    over[wet & is_water] = SHALLOW_WATER
    over[deep | sunk[islands]] = _DEEP[options.liquid]
    site.cover(over)
