"""The ground as it has been shaped, and the weather and the water that follow from it.

These are the slow things to derive. A planet keeps its `Relief` through every edit that leaves the
ground alone, so painting a biome or an owner derives none of them again.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.grid.cells import Mask
from workbench.planet.entities import Point, River
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.paint import GENERATED, Coats, Layer, Values, coats_of, flattened
from workbench.planet.parameters import OUTSIDE_THE_BOARD, Grid, PlanetParameters
from workbench.planet.tables import ClimateRule, Natural
from workbench.planet.world import terrain
from workbench.planet.world.climate import (
    Climate,
    Quirks,
    calm_at_the_poles,
    find_climate,
    find_quirks,
)
from workbench.planet.world.drainage import NOWHERE, Drainage, accumulated, drain
from workbench.planet.world.plates import Tectonics
from workbench.planet.world.terrain import BaseTerrain, Bytes, Heights
from workbench.planet.world.weather import Physics

_LITRES_A_SECOND = 6.4e6**2 / (365.25 * 86400)
"""The flow from a millimetre a year on a steradian, on a planet whose radius is 6,400 km."""
WIDEST_RIVER = 4
_FREEZING = -7
"""The year's mean, in °C, below which the sea begins to freeze. Two degrees lower it is solid."""


@dataclass(frozen=True, eq=False)
class Nature:
    """What the weather made of the ground, as a file stored it. `Relief` describes the arrays."""

    biomes: Bytes
    river_widths: Bytes
    frost: Bytes
    flows_to: NDArray[np.int32]
    depths: Heights
    """How far the water stands above the ground."""

    def __post_init__(self) -> None:
        self.flows_to.flags.writeable = self.depths.flags.writeable = False


@dataclass(frozen=True)
class Relief:
    parameters: PlanetParameters
    terrain: BaseTerrain
    coats: Coats
    """The painted coats of heights."""
    courses: tuple[tuple[Point, ...], ...]
    """The courses of `rivers`, whose names make no difference to the ground."""
    rules: tuple[ClimateRule, ...]
    rivers: tuple[River, ...] = field(compare=False)
    stored: Nature | None = field(default=None, compare=False)
    """Shown in place of what the climate would give."""
    is_of_version_2: bool = field(default=False, compare=False)
    """Version 2 stored no nature, so its planets open in its climate, with restless poles."""

    @property
    def sphere(self) -> Sphere:
        return self.terrain.sphere(self.parameters.grid)

    @property
    @derived
    def painted(self) -> Values:
        return flattened(self.coats, self.parameters.grid)

    @property
    @derived
    def heights(self) -> Heights:
        if not self.coats:
            return self.terrain.heights
        return np.where(self.painted == GENERATED, self.terrain.heights, self.painted)

    @property
    def is_dry(self) -> Mask:
        return self.heights >= terrain.shore(self.parameters)

    @property
    @derived
    def climate(self) -> Climate:
        parameters, quirks = self.parameters, None
        if parameters.has_plates:
            quirks = _quirks(self.terrain, parameters.seed, parameters.grid, self.is_of_version_2)
        kilometres = terrain.kilometres(self.heights, parameters)
        return find_climate(parameters, kilometres, Physics(), quirks)

    @property
    @derived
    def frost(self) -> Bytes:
        """How far sea on each tile would be frozen, from 0 to 255."""
        if self.stored:
            return self.stored.frost
        if not self.parameters.has_climate:
            return np.zeros(len(self.heights), np.uint8)
        share = ((_FREEZING - self.climate.temperature) / 2).clip(0, 1)
        return np.array(np.rint(255 * share), np.uint8)

    @property
    @derived
    def drainage(self) -> Drainage:
        """Where the rain goes. The flow is in whole litres a second, so that sums are exact."""
        sphere, rainfall = self.sphere, self.climate.rainfall
        thirst = 300 + 50 * self.climate.temperature.clip(0)
        # Budyko's curve: a dry land gives nearly all of its rain back to the air.
        runoff = rainfall * (1 - thirst / np.hypot(rainfall, thirst))
        litres = _LITRES_A_SECOND * 4 * np.pi / len(sphere)
        amounts = np.ceil(litres * runoff.astype(np.float64)), litres * thirst.astype(np.float64)
        if stored := self.stored:
            flow = accumulated(stored.flows_to, amounts[0] * self.is_dry) * self.is_dry
            lakes = (stored.depths > 0) | (stored.biomes == Natural.LAKE)
            return Drainage(stored.flows_to, flow, self.heights + stored.depths, lakes)
        courses = [self.course(river) for river in self.rivers]
        return drain(sphere, self.heights, terrain.shore(self.parameters), *amounts, courses)

    @property
    @derived
    def biomes(self) -> Bytes:
        """The biomes before any is painted."""
        if self.stored:
            return self.stored.biomes
        parameters, heights = self.parameters, self.heights
        if parameters.has_climate:
            biomes = self.climate.biomes(terrain.kilometres(heights, parameters))
            biomes[self.drainage.lakes & (biomes != Natural.SNOW)] = Natural.LAKE
            biomes[~self.is_dry] = Natural.SEA
            for rule in reversed(self.rules):
                biomes[self._suiting(rule)] = rule.biome
            return biomes
        biomes, moved = self.terrain.biomes.copy(), np.flatnonzero(self.painted != GENERATED)
        centers = self.sphere.centers[moved]
        biomes[moved] = terrain.classify(heights[moved], centers, parameters)
        return biomes

    @property
    @derived
    def river_widths(self) -> Bytes:
        """The rivers' widths, from 1 to `WIDEST_RIVER`, or 0. A noise world has only drawn ones."""
        if self.stored:
            return self.stored.river_widths
        parameters, count = self.parameters, len(self.heights)
        if not (parameters.has_climate or self.rivers):
            return np.zeros(count, np.uint8)
        flow, springs = self.drainage.flow, np.zeros(count)
        # The least flow of a river. Finer tiles show smaller streams.
        least = 2.6e6 * (10_000 / count) ** 0.6 * 30 ** (0.5 - parameters.rivers)
        for river in self.rivers:
            springs[self.course(river)] = 1
        is_river = accumulated(self.drainage.flows_to, springs) > 0
        if parameters.has_climate and parameters.rivers:
            is_river |= flow >= least
        widths = 1 + np.searchsorted(least * np.array([2.5, 6, 15]), flow)
        found: Bytes = (widths * (is_river & self.is_dry)).astype(np.uint8)
        return found

    @property
    @derived
    def tectonics(self) -> Tectonics | None:
        return terrain.tectonics(self.parameters) if self.parameters.has_plates else None

    @property
    @derived
    def plates(self) -> Bytes:
        """Each tile's plate, from 1; 0 everywhere on a world that has none."""
        if self.tectonics is None:
            return np.zeros(len(self.heights), np.uint8)
        return np.array(1 + self.tectonics.plates_at(self.sphere.centers), np.uint8)

    def course(self, river: River) -> Ints:
        """A river's tiles, from its source on land to the first sea that it meets."""
        tiles = river.tiles(self.parameters.grid)
        is_dry = self.heights[tiles] >= terrain.shore(self.parameters)
        source = int(is_dry.argmax())
        return tiles[source : source + 1 + int(np.append(is_dry[source:], False).argmin())]

    def climbs(self, river: River) -> Ints:
        """The tiles that a river has to climb onto."""
        course = self.course(river)
        flows = self.drainage.flows_to[course[:-1]] != NOWHERE
        return course[1:].compress(flows & (np.diff(self.drainage.levels[course]) > 0))

    def _suiting(self, rule: ClimateRule) -> Ints:
        """The tiles whose climate and site suit a rule. A lake stays a lake."""
        suited = ~self.is_dry if rule.is_sea else self.is_dry & ~self.drainage.lakes
        ranges = (
            (self.climate.temperature, rule.temperatures),
            (self.climate.rainfall, rule.rainfalls),
        )
        for figures, (low, high) in ranges:
            suited &= (low <= figures) & (figures <= high)
        tiles = np.flatnonzero(suited)
        levels = terrain.terraces(self.drainage.levels, self.parameters)
        return tiles.compress(
            terrain.on_site(rule.site, tiles, self.sphere, levels, self.river_widths)
        )


def relief_of(
    parameters: PlanetParameters,
    base: BaseTerrain,
    layers: tuple[Layer, ...],
    rivers: tuple[River, ...],
    rules: tuple[ClimateRule, ...],
) -> Relief:
    natural = replace(parameters, players=0, reach=1, **OUTSIDE_THE_BOARD)
    courses = tuple(river.course for river in rivers)
    return Relief(natural, base, coats_of(layers, "height"), courses, rules, rivers)


@derived
def _quirks(base: BaseTerrain, seed: int, grid: Grid, is_of_version_2: bool) -> Quirks:
    """The climate's quirks, kept on the terrain, where painting heights leaves them valid."""
    quirks = find_quirks(seed, base.sphere(grid))
    return quirks if is_of_version_2 else calm_at_the_poles(quirks, base.sphere(grid))
