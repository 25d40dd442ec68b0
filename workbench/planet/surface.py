"""The planet as it is seen: the terrain with every layer of edits laid over it."""

from dataclasses import dataclass

import numpy as np

from workbench.core.derived import derived
from workbench.grid.cells import Mask
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.model import Planet
from workbench.planet.paint import GENERATED, Values
from workbench.planet.parameters import PlanetParameters
from workbench.planet.relief import Relief
from workbench.planet.tables import Natural, Resource, Tables
from workbench.planet.world.terrain import TERRACES, Bytes, Heights, on_site, shore, terraces


@dataclass(frozen=True, eq=False)
class Surface:
    """Arrays with an entry for each tile. Biomes, owners and the like are ids of `tables`' rows."""

    parameters: PlanetParameters
    tables: Tables
    sphere: Sphere
    relief: Relief
    """What the weather and the water come from."""
    heights: Heights
    """The heights, in thousandths. A lake's is that of its surface."""
    terraces: Bytes
    """0 for the sea; snow on it is the first terrace."""
    biomes: Bytes
    owners: Bytes
    """0 for nobody, and for all the sea."""
    regions: Bytes
    rivers: Bytes
    """The width of the river on the tile, from 1 to 4, or 0."""
    painted_resources: Values
    stored_resources: Bytes | None
    names: dict[int, str]
    starts: dict[int, int]
    """The player who starts on each of some tiles."""

    @property
    def land(self) -> Mask:
        return self.terraces > 0

    @property
    @derived
    def ice(self) -> Mask:
        """The sea that is frozen. Where no biome stands for that, it is the cold sea."""
        if self.tables.ice_biomes:
            return np.isin(self.biomes, self.tables.ice_biomes)
        frozen: Mask = (self.biomes == Natural.SEA) & (self.relief.frost > 127)
        return frozen

    @property
    def terrace_height(self) -> float:
        """A terrace's height in radii. Smaller tiles get lower ones, or land would be needles."""
        tallest = 1.5 * min(self.sphere.spacing, 0.18) ** 0.65
        return float(self.parameters.pillar_height * tallest / TERRACES)

    @property
    @derived
    def scattered(self) -> Bytes:
        """The resources that the rules give. Of two on a tile, the first in the table has it."""
        if self.stored_resources is not None:
            return self.stored_resources
        found = np.zeros(len(self.sphere), np.uint8)
        for resource in reversed(self.tables.resources):
            drawn = resource.drawn(self.parameters.seed, len(found))
            found[drawn[self.suit(resource, drawn)]] = resource.id
        return found

    @property
    @derived
    def resources(self) -> Bytes:
        """Each tile's resource, painted or scattered; 0 for none."""
        painted = self.painted_resources
        return np.where(painted == GENERATED, self.scattered, painted).astype(np.uint8)

    @property
    @derived
    def values(self) -> Floats:
        """What each tile is worth: its biome, its river and its resource together."""
        column = self.tables.column
        values: Floats = column("biomes", "value")[self.biomes]
        values += column("biomes", "river_value")[self.biomes] * (self.rivers > 0)
        values += column("resources", "value")[self.resources]
        return values

    @derived
    def yields(self, name: str) -> Floats:
        """What each tile gives of one of the `YIELDS`: its biome and its resource together."""
        column = self.tables.column
        amounts: Floats = column("biomes", name)[self.biomes]
        amounts += column("resources", name)[self.resources]
        return amounts

    @property
    def costs(self) -> Floats:
        """The cost of a step onto each tile; 0 where nobody can go."""
        return self.tables.column("biomes", "cost")[self.biomes]

    def holdings(self) -> dict[int, int]:
        """The number of tiles of each player who has any."""
        counts = np.bincount(self.owners).tolist()
        return {player: count for player, count in enumerate(counts) if player and count}

    def suit(self, resource: Resource, tiles: Ints) -> Mask:
        """Which of `tiles` have the biome and the site that a resource's rule asks for."""
        names, wanted = {name.casefold() for name in resource.biome_names}, np.zeros(256, bool)
        for biome in self.tables.biomes:
            is_ground = not biome.is_sea and biome.id not in (Natural.LAKE, Natural.SNOW)
            wanted[biome.id] = biome.name.casefold() in names if names else is_ground
        suited: Mask = wanted[self.biomes[tiles]]
        return suited & on_site(resource.site, tiles, self.sphere, self.terraces, self.rivers)


@derived
def surface_of(planet: Planet) -> Surface:
    """What is on each tile."""
    return surface_under(planet, planet.relief)


def surface_under(planet: Planet, weather: Relief) -> Surface:
    """The surface under the climate and rivers of `weather`. An earlier one gives a sketch."""
    sphere, parameters, heights = planet.sphere, planet.parameters, planet.relief.heights
    if weather is planet.relief:
        biomes = weather.biomes.copy()
        heights = weather.drainage.levels if parameters.has_climate else heights
    else:
        is_dry, biomes = planet.relief.is_dry, weather.biomes.copy()
        crossed = np.flatnonzero(planet.tables.is_sea[biomes] == is_dry)
        biomes[crossed] = np.where(is_dry[crossed], Natural.SAND, Natural.SEA)
    painted = planet.painted("biome")
    chosen = np.flatnonzero(painted != GENERATED)
    chosen = chosen[suits(painted[chosen], heights[chosen], planet)]
    biomes[chosen] = painted[chosen]
    land = ~planet.tables.is_sea.take(biomes)
    return Surface(
        parameters,
        planet.tables,
        sphere,
        weather,
        heights,
        terraces=terraces(heights, parameters).clip(1) * land,
        biomes=biomes,
        owners=planet.painted("owner").clip(0).astype(np.uint8) * land,
        regions=planet.painted("region").clip(0).astype(np.uint8),
        rivers=weather.river_widths * land,
        painted_resources=planet.painted("resource"),
        stored_resources=planet.scatter.resources if planet.scatter else None,
        names={tile: place.name for tile, place in planet.place_at.items() if place.name},
        starts={tile: start.player for tile, start in planet.start_at.items()},
    )


def land_of(planet: Planet) -> Mask:
    """`surface_of(planet).land`, without waiting for a climate."""
    if not planet.parameters.has_climate:
        return surface_of(planet).land
    land: Mask = planet.relief.is_dry | (planet.painted("biome") == Natural.SNOW)
    return land


def suits(biomes: Values, heights: Heights, planet: Planet) -> Mask:
    """Whether each biome is on its own side of the sea level. Snow suits both, as ice."""
    is_sea = planet.tables.is_sea[biomes] & (biomes != GENERATED)
    fits: Mask = is_sea == (heights < shore(planet.parameters))
    fits |= biomes == Natural.SNOW
    return fits
