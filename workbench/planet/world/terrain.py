"""The generated base: a height for each tile, and on a noise world a biome too."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.core.progress import part
from workbench.grid.cells import Mask
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.parameters import Grid, PlanetParameters
from workbench.planet.tables import Natural
from workbench.planet.world import heightmap, noise
from workbench.planet.world.drainage import silted
from workbench.planet.world.plates import Tectonics

Heights = NDArray[np.int16]
Bytes = NDArray[np.uint8]

PEAK = 1000
"""Heights are whole thousandths."""
TERRACES = 8
"""The steps in which land rises from the shore to `PEAK`."""
LOWLAND_TERRACES = 2
_COAST = PEAK // 2
"""Where plates and heightmaps put the shore."""
_PEAK_METRES = 6400
_SILT = 14
"""How deep a hollow can be and still have filled with sediment."""
_BIOME_OF_TERRACE = np.array([0, 1, 2, 2, 3, 3, 4, 4, 5], np.uint8)


@dataclass(frozen=True, eq=False)
class BaseTerrain:
    heights: Heights
    biomes: Bytes
    """The biomes, which are empty on a world where they follow from the climate."""

    def __post_init__(self) -> None:
        self.heights.flags.writeable = self.biomes.flags.writeable = False

    @derived
    def sphere(self, grid: Grid) -> Sphere:
        """The sphere under it, which stays in memory for as long as a terrain holds it."""
        return grid.sphere

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, BaseTerrain)
            and np.array_equal(self.heights, other.heights)
            and np.array_equal(self.biomes, other.biomes)
        )

    def __hash__(self) -> int:
        return len(self.heights)


def shore(parameters: PlanetParameters) -> int:
    """The lowest height that is dry."""
    return round(parameters.sea_level * PEAK)


def kilometres(heights: Heights, parameters: PlanetParameters) -> NDArray[np.float32]:
    """The heights above the sea: more than 0 on all land, and 0 at sea."""
    metres = parameters.heightmap_peak if parameters.heightmap else _PEAK_METRES
    steps = (heights - (shore(parameters) - 1)).clip(0).astype(np.float32)
    return steps * np.float32(metres / 1000 / (PEAK + 1 - _COAST))


def terrace_floors(parameters: PlanetParameters) -> Heights:
    """The lowest height of each terrace. The low ones are thin, so beaches are narrow."""
    shares = np.array([0, 0.07, 0.18, 0.31, 0.45, 0.59, 0.71, 0.82])
    level = shore(parameters)
    return np.array(np.ceil(level + shares * (PEAK - level)), np.int16)


def terraces(heights: Heights, parameters: PlanetParameters) -> Bytes:
    """0 under the sea, and from 1 to `TERRACES` above it."""
    table = terrace_floors(parameters).searchsorted(np.arange(PEAK + 1), "right")
    return table.astype(np.uint8).take(heights)


def on_site(site: str, tiles: Ints, sphere: Sphere, levels: Bytes, rivers: Bytes) -> Mask:
    """Which of `tiles` lie on a rule's site. `levels` are the terraces of all tiles."""
    match site:
        case "coast":
            around = sphere.neighbors[tiles]
            differs = (levels[around] > 0) != (levels[tiles, None] > 0)
            return np.asarray((differs & (around >= 0)).any(axis=1))
        case "river":
            return rivers[tiles] > 0
        case "lowland":
            return levels[tiles] <= LOWLAND_TERRACES
        case "highland":
            return levels[tiles] > LOWLAND_TERRACES
    return np.ones(len(tiles), bool)


def classify(heights: Heights, centers: Floats, parameters: PlanetParameters) -> Bytes:
    """A noise world's biomes. The caps cover sea and land, and reach further uphill."""
    biomes = _BIOME_OF_TERRACE.take(terraces(heights, parameters))
    reach = parameters.polar_ice**2 * (0.4 + 1.4 * heights / PEAK)
    biomes[np.abs(centers[:, 1]) > 1 - reach + 1e-9] = Natural.SNOW
    return biomes


def tectonics(parameters: PlanetParameters) -> Tectonics:
    return Tectonics(parameters.seed, parameters.continents, parameters.land, parameters.roughness)


def shaping(parameters: PlanetParameters) -> tuple[object, ...]:
    """All that the generated heights depend on."""
    if parameters.heightmap:
        picture = parameters.heightmap, parameters.heightmap_sea, parameters.heightmap_longitude
        return parameters.grid, picture
    plates = (parameters.land, parameters.continents) if parameters.has_plates else None
    return parameters.grid, parameters.seed, parameters.roughness, plates


def generate_terrain(parameters: PlanetParameters) -> BaseTerrain:
    sphere = parameters.grid.sphere
    if not parameters.has_climate:
        shares = noise.elevation(sphere.centers, parameters.seed, parameters.roughness)
        return terrain_of(np.rint(shares * PEAK).astype(np.int16), parameters)
    with part(0, 0.7):
        if parameters.heightmap:
            elevation = heightmap.elevation(parameters)
        else:
            elevation = tectonics(parameters).elevation(sphere.centers)
    land = np.rint(elevation * (PEAK + 1 - _COAST)).clip(1)
    heights = _COAST - 1 + np.where(elevation > 0, land, np.rint(elevation * (_COAST - 1)))
    with part(0.7, 1):
        return terrain_of(silted(sphere, heights.astype(np.int16), _COAST, _SILT), parameters)


def terrain_of(heights: Heights, parameters: PlanetParameters) -> BaseTerrain:
    sphere, biomes = parameters.grid.sphere, np.empty(0, np.uint8)
    if not parameters.has_climate:
        biomes = classify(heights, sphere.centers, parameters)
    terrain = BaseTerrain(heights, biomes)
    terrain.sphere(parameters.grid)
    return terrain
