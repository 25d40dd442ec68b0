"""The planet as it is seen: the terrain with every layer of edits laid over it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.model import (
    GENERATED,
    HIGHEST,
    PLAYERS,
    UNTOUCHED,
    Channel,
    Layer,
    Paint,
    Planet,
    Values,
)
from workbench.planet.parameters import Grid, PlanetParameters
from workbench.planet.world.terrain import (
    TERRACES,
    Biome,
    Bytes,
    Heights,
    classify,
    shore,
    terraces,
)


@dataclass(frozen=True, eq=False)
class Surface:
    parameters: PlanetParameters
    sphere: Sphere
    heights: Heights
    biomes: Bytes
    owners: Bytes
    """0 for nobody, and for all the sea."""
    terraces: Bytes
    """0 for the sea; ice on it is the first terrace."""
    names: dict[int, str]
    painted: dict[Channel, Values]
    """What the edits ask for on each tile, whether or not it fits; `GENERATED` if nothing."""

    @property
    def land(self) -> NDArray[np.bool]:
        return self.terraces > 0

    @property
    def terrace_height(self) -> float:
        """In radii. Smaller tiles get lower steps, so that land never turns into needles."""
        tallest = 1.5 * min(self.sphere.spacing, 0.18) ** 0.65
        return float(self.parameters.pillar_height * tallest / TERRACES)

    def holdings(self) -> dict[int, int]:
        """The number of tiles of each player who has any."""
        counts = np.bincount(self.owners, minlength=PLAYERS + 1).tolist()
        return {player: count for player, count in enumerate(counts) if player and count}


@lru_cache(maxsize=3)
def surface_of(planet: Planet) -> Surface:
    parameters, sphere = planet.parameters, planet.grid.sphere
    painted = {channel: painted_values(planet, channel) for channel in HIGHEST}
    heights, biomes = planet.terrain.heights.copy(), planet.terrain.biomes.copy()
    moved = np.flatnonzero(painted["height"] != GENERATED)
    heights[moved] = painted["height"][moved]
    biomes[moved] = classify(heights[moved], sphere.centers[moved], parameters)
    chosen = np.flatnonzero(painted["biome"] != GENERATED)
    chosen = chosen[suits(painted["biome"][chosen], heights[chosen], parameters)]
    biomes[chosen] = painted["biome"][chosen]
    land = biomes != Biome.SEA.value
    owners = painted["owner"].clip(0).astype(np.uint8) * land
    steps = terraces(heights, parameters).clip(1) * land
    names = {
        tile: name
        for layer in planet.layers
        for tile, name in zip(named_tiles(layer, planet.grid), layer.names.values(), strict=True)
    }
    return Surface(parameters, sphere, heights, biomes, owners, steps, names, painted)


def suits(biomes: Values, heights: Heights, parameters: PlanetParameters) -> NDArray[np.bool]:
    """Sea lies below the sea level and land above it. Snow is at home in both, as ice."""
    fits: NDArray[np.bool] = (biomes == Biome.SEA) == (heights < shore(parameters))
    fits |= biomes == Biome.SNOW
    return fits


def named_tiles(layer: Layer, grid: Grid) -> list[int]:
    """For each of a layer's names, the tile of `grid` that holds its place."""
    tiles = tuple(layer.names)
    return list(_moved(tiles, layer.grid, grid) if tiles and layer.grid != grid else tiles)


@lru_cache(maxsize=8)
def tiles_under(grid: Grid, other: Grid) -> Ints:
    """For each tile of `grid`, the tile of `other` that holds its centre."""
    centers = grid.sphere.centers
    return other.sphere.tiles_at(centers)


@lru_cache(maxsize=128)
def _moved(tiles: tuple[int, ...], source: Grid, target: Grid) -> tuple[int, ...]:
    return tuple(target.sphere.tiles_at(source.sphere.centers[list(tiles)]).tolist())


def painted_values(planet: Planet, channel: Channel) -> Values:
    """What the layers together ask for on each tile; `GENERATED` where they ask for nothing."""
    grid = planet.grid
    coats = tuple((layer.grid, layer.paint(channel)) for layer in planet.layers)
    if not coats or coats[-1][0] != grid:
        return _carried(coats, grid)
    # While a brush changes the top layer, all that lies below it comes from the cache.
    values, (_, top) = _carried(coats[:-1], grid).copy(), coats[-1]
    values[top.tiles] = top.values
    return values


@lru_cache(maxsize=6)
def _carried(coats: tuple[tuple[Grid, Paint], ...], grid: Grid) -> Values:
    values = np.full(grid.tiles, GENERATED, np.int16)
    for made_at, paint in coats:
        if made_at == grid:
            values[paint.tiles] = paint.values
        elif paint:
            carried = paint.dense(made_at.tiles)[tiles_under(grid, made_at)]
            np.copyto(values, carried, where=carried != UNTOUCHED)
    return values
