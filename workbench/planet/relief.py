"""The ground as it has been shaped, and the weather and the water that follow from it.

These are the slow things to derive. A planet keeps its `Relief` through every edit that leaves the
ground alone, so painting a biome or an owner derives none of them again.
"""

from dataclasses import dataclass

import numpy as np

from workbench.core.derived import derived
from workbench.planet.entities import River
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.patches import Mask
from workbench.planet.paint import GENERATED, Coats, Values, flattened
from workbench.planet.parameters import PlanetParameters
from workbench.planet.tables import Natural
from workbench.planet.world import terrain
from workbench.planet.world.climate import Climate, find_climate
from workbench.planet.world.drainage import NOWHERE, Drainage, accumulated, drain
from workbench.planet.world.plates import Tectonics
from workbench.planet.world.terrain import Bytes, Heights, Terrain

_LITRES_A_SECOND = 6.4e6**2 / (365.25 * 86400)
"""From a millimetre a year on a steradian, on a planet whose radius is 6,400 km."""
WIDEST_RIVER = 4


@dataclass(frozen=True)
class Relief:
    parameters: PlanetParameters
    terrain: Terrain
    coats: Coats
    """Of heights."""
    rivers: tuple[River, ...]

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
        return find_climate(self.parameters, terrain.kilometres(self.heights, self.parameters))

    @property
    @derived
    def drainage(self) -> Drainage:
        """Its flow is in whole litres a second, so that sums are exact."""
        sphere, rainfall = self.parameters.grid.sphere, self.climate.rainfall
        thirst = 300 + 50 * self.climate.temperature.clip(0)
        # Budyko's curve: a dry land gives nearly all of its rain back to the air.
        runoff = rainfall * (1 - thirst / np.hypot(rainfall, thirst))
        litres = _LITRES_A_SECOND * 4 * np.pi / len(sphere)
        amounts = np.ceil(litres * runoff.astype(np.float64)), litres * thirst.astype(np.float64)
        courses = [self.course(river) for river in self.rivers]
        return drain(sphere, self.heights, terrain.shore(self.parameters), *amounts, courses)

    @property
    @derived
    def biomes(self) -> Bytes:
        """Before any is painted."""
        parameters, heights = self.parameters, self.heights
        if parameters.has_climate:
            biomes = self.climate.biomes(terrain.kilometres(heights, parameters))
            biomes[self.drainage.lakes & (biomes != Natural.SNOW)] = Natural.LAKE
            biomes[~self.is_dry] = Natural.SEA
            return biomes
        biomes, moved = self.terrain.biomes.copy(), np.flatnonzero(self.painted != GENERATED)
        centers = parameters.grid.sphere.centers[moved]
        biomes[moved] = terrain.classify(heights[moved], centers, parameters)
        return biomes

    @property
    @derived
    def river_widths(self) -> Bytes:
        """From 1 to `WIDEST_RIVER`, or 0 for none. A noise world has only drawn ones."""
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
        """From 1; 0 everywhere on a world that has none."""
        if self.tectonics is None:
            return np.zeros(len(self.heights), np.uint8)
        return np.array(1 + self.tectonics.plates_at(self.parameters.grid.sphere.centers), np.uint8)

    def course(self, river: River) -> Ints:
        """Its tiles, from its source on land to the first sea that it meets."""
        tiles = river.tiles(self.parameters.grid)
        is_dry = self.heights[tiles] >= terrain.shore(self.parameters)
        source = int(is_dry.argmax())
        return tiles[source : source + 1 + int(np.append(is_dry[source:], False).argmin())]

    def climbs(self, river: River) -> Ints:
        """The tiles that it has to climb onto."""
        course = self.course(river)
        flows = self.drainage.flows_to[course[:-1]] != NOWHERE
        return course[1:].compress(flows & (np.diff(self.drainage.levels[course]) > 0))
