"""The generated base: a height and a biome for each tile."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.parameters import PlanetParameters
from workbench.planet.world.noise import elevation

Heights = NDArray[np.int16]
Bytes = NDArray[np.uint8]

PEAK = 1000
"""Heights are whole thousandths."""
TERRACES = 8
"""The steps in which land rises from the shore to `PEAK`."""


class Biome(IntEnum):
    SEA = 0
    SAND = 1
    GRASS = 2
    FOREST = 3
    ROCK = 4
    SNOW = 5


BIOME_NAMES = tuple(biome.name.lower() for biome in Biome)
BIOME_TITLES = (
    Text("Sea"),
    Text("Sand"),
    Text("Grass"),
    Text("Forest"),
    Text("Rock"),
    Text("Snow"),
)
_BIOME_OF_TERRACE = np.array([0, 1, 2, 2, 3, 3, 4, 4, 5], np.uint8)


@dataclass(frozen=True, eq=False)
class Terrain:
    heights: Heights
    biomes: Bytes

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Terrain)
            and np.array_equal(self.heights, other.heights)
            and np.array_equal(self.biomes, other.biomes)
        )

    def __hash__(self) -> int:
        return len(self.heights)


def shore(parameters: PlanetParameters) -> int:
    """The lowest height that is dry."""
    return round(parameters.sea_level * PEAK)


def terrace_floors(parameters: PlanetParameters) -> Heights:
    """The lowest height of each terrace. The low ones are thin, so beaches are narrow."""
    shares = np.array([0, 0.07, 0.18, 0.31, 0.45, 0.59, 0.71, 0.82])
    level = shore(parameters)
    return np.array(np.ceil(level + shares * (PEAK - level)), np.int16)


def terraces(heights: Heights, parameters: PlanetParameters) -> Bytes:
    """0 under the sea, and from 1 to `TERRACES` above it."""
    table = terrace_floors(parameters).searchsorted(np.arange(PEAK + 1), "right")
    return table.astype(np.uint8).take(heights)


def classify(heights: Heights, centers: Floats, parameters: PlanetParameters) -> Bytes:
    """The biome that a height calls for. The caps cover sea and land, and reach further uphill."""
    biomes = _BIOME_OF_TERRACE.take(terraces(heights, parameters))
    reach = parameters.polar_ice**2 * (0.4 + 1.4 * heights / PEAK)
    biomes[np.abs(centers[:, 1]) > 1 - reach + 1e-9] = Biome.SNOW
    return biomes


def generate_heights(parameters: PlanetParameters) -> Heights:
    shares = elevation(parameters.grid.sphere.centers, parameters.seed, parameters.roughness)
    return np.rint(shares * PEAK).astype(np.int16)


def terrain_of(heights: Heights, parameters: PlanetParameters) -> Terrain:
    return Terrain(heights, classify(heights, parameters.grid.sphere.centers, parameters))
