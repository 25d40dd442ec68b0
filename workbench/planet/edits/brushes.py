"""What a brush does to the tiles under it. None of these waits for a climate."""

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import DocumentError, Text
from workbench.planet.edits.layers import painted
from workbench.planet.geometry.lattice import Ints
from workbench.planet.model import Planet
from workbench.planet.paint import CHANNELS, GENERATED, coats_of, flattened
from workbench.planet.surface import land_of, suits, surface_of
from workbench.planet.world.terrain import PEAK, Heights, shore, terrace_floors

_DEPTH_STEP = 60


def raise_land(planet: Planet, tiles: Ints) -> Planet:
    """Raise tiles by one terrace. Sea of any depth becomes beach."""
    heights, floors = planet.relief.heights[tiles], terrace_floors(planet.parameters)
    terrace = floors.searchsorted(heights, "right").clip(land_of(planet)[tiles])
    return set_heights(planet, tiles, np.append(floors, PEAK)[terrace].clip(heights))


def lower_land(planet: Planet, tiles: Ints) -> Planet:
    """Lower tiles by one terrace. Beach becomes sea, and sea gets deeper."""
    heights, floors = planet.relief.heights[tiles], terrace_floors(planet.parameters)
    terrace = floors.searchsorted(heights, "right") - 1
    lowered = np.where(terrace < 0, heights - _DEPTH_STEP, floors[terrace] - 1)
    return set_heights(planet, tiles, lowered.clip(0))


def level_land(planet: Planet, tiles: Ints) -> Planet:
    """Give tiles the height of the first of them."""
    return set_heights(planet, tiles, planet.relief.heights[tiles[:1]].repeat(len(tiles)))


def smooth_land(planet: Planet, tiles: Ints) -> Planet:
    """Give each tile the mean height of itself and its neighbours. The coast stays where it is."""
    heights, level = planet.relief.heights, shore(planet.parameters)
    near = np.column_stack([tiles, planet.sphere.neighbors[tiles]])
    is_dry = heights[tiles, None] >= level
    beside = np.where(is_dry, heights[near].clip(level), heights[near].clip(max=level - 1))
    return set_heights(
        planet, tiles, np.rint(beside.mean(axis=1, where=near >= 0)).astype(np.int16)
    )


def fill_biome(planet: Planet, tile: int, biome: int) -> Planet:
    """Paint a biome on a tile, and on all of the same biome that hang together with it."""
    biomes = surface_of(planet).biomes
    if biomes[tile] == biome:
        return planet
    area = np.concatenate(list(planet.sphere.waves(tile, biomes == biomes[tile])))
    return paint_biome(planet, area, biome)


def set_heights(planet: Planet, tiles: Ints, heights: Heights) -> Planet:
    """Set heights. A painted biome that they no longer suit goes, as does a drowned owner."""
    changes = heights != planet.relief.heights[tiles]
    tiles, heights = tiles[changes], heights[changes]
    unsuited = tiles[~suits(planet.painted("biome")[tiles], heights, planet)]
    planet = painted(painted(planet, "height", tiles, heights), "biome", unsuited, GENERATED)
    if len(owned := tiles[planet.painted("owner")[tiles] > 0]):
        return _disowned(planet, owned[~land_of(planet)[owned]])
    return planet


def paint_biome(planet: Planet, tiles: Ints, biome: int) -> Planet:
    """Paint a biome. Across a coast, the tiles rise or sink as far as they must."""
    is_sea = planet.tables.is_sea[biome]
    if is_sea and not shore(planet.parameters):
        raise DocumentError(Text("there can be no sea while the sea level is 0"))
    # Under a climate, a biome that is already there is painted too, so that it stays.
    if not planet.parameters.has_climate:
        tiles = tiles[surface_of(planet).biomes[tiles] != biome]
    elif is_sea and planet.tables.is_sea.sum() == 1:
        tiles = tiles[land_of(planet)[tiles]]
    fits = suits(np.full(len(tiles), biome), planet.relief.heights[tiles], planet)
    planet = _to_the_shore(painted(planet, "biome", tiles, biome), tiles[~fits], is_sea)
    return _disowned(planet, tiles) if is_sea else planet


def paint_owner(planet: Planet, tiles: Ints, player: int) -> Planet:
    """Give the land among `tiles` to a player. Player 0 is nobody."""
    if not player:
        return _disowned(planet, tiles)
    return painted(planet, "owner", tiles[land_of(planet)[tiles]], player)


def paint_region(planet: Planet, tiles: Ints, region: int) -> Planet:
    return painted(planet, "region", tiles, region or GENERATED)


def paint_resource(planet: Planet, tiles: Ints, resource: int) -> Planet:
    """Paint a resource. Resource 0 takes a scattered one away too."""
    return painted(planet, "resource", tiles, resource)


def erase(planet: Planet, tiles: Ints) -> Planet:
    """Put tiles back as they were generated. Places, starts and drawn rivers stay."""
    for channel in CHANNELS:
        planet = painted(planet, channel, tiles, GENERATED)
    return planet


def misplaced(planet: Planet) -> Ints:
    """The tiles whose painted biome is on the wrong side of the sea level."""
    biomes = planet.painted("biome")
    tiles = np.flatnonzero(biomes != GENERATED)
    return tiles[~suits(biomes[tiles], planet.relief.heights[tiles], planet)]


def settle_heights(planet: Planet) -> Planet:
    """Raise or sink the `misplaced` tiles until their painted biomes show again."""
    tiles = misplaced(planet)
    if not shore(planet.parameters):  # Nothing can sink far enough.
        return painted(planet, "biome", tiles, GENERATED)
    return _to_the_shore(planet, tiles, planet.tables.is_sea[planet.painted("biome")[tiles]])


def drowned(planet: Planet) -> Ints:
    """The tiles that were given an owner and are sea now.

    Paint from another subdivision does not count: it overlaps every coast, and only land shows it.
    """
    own = tuple(coat for coat in coats_of(planet.layers, "owner") if coat[0] == planet.grid)
    is_given = (flattened(own, planet.grid) > 0) & (planet.painted("owner") > 0)
    return np.flatnonzero(is_given & ~land_of(planet))


def give_up_drowned(planet: Planet) -> Planet:
    return _disowned(planet, drowned(planet))


def _to_the_shore(planet: Planet, tiles: Ints, under_water: ArrayLike) -> Planet:
    level = shore(planet.parameters)
    return painted(planet, "height", tiles, np.where(under_water, level - 1, level))


def _disowned(planet: Planet, tiles: Ints) -> Planet:
    return painted(planet, "owner", tiles, GENERATED)
