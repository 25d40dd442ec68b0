"""The weather of each tile's year, and the class and the biome that follow from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text
from workbench.core.derived import derived
from workbench.planet.geometry import graticule
from workbench.planet.geometry.graticule import Field, Sampler
from workbench.planet.geometry.icosahedron import Floats, coordinates, direction, unit
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere, batches
from workbench.planet.parameters import PlanetParameters
from workbench.planet.tables import Natural
from workbench.planet.world.noise import Noise
from workbench.planet.world.weather import LAPSE, Physics, seasons

CLASSES = ("A", "B", "C", "D", "E")
"""Köppen's main classes."""
CLASS_TITLES = (
    Text("A Tropical"),
    Text("B Dry"),
    Text("C Temperate"),
    Text("D Continental"),
    Text("E Polar"),
)
_CALM_LATITUDE, _FADING_DEGREES = 82, 17
_WET = 900
"""Millimetres a year that are enough at any warmth."""
_TREE_LINE_KILOMETRES = 2.2
"""Cold ground above this is bare rock, and below it tundra."""


@dataclass(frozen=True, eq=False)
class Climate:
    temperature: Field
    """The year's mean on each tile, in °C."""
    summer: Field
    winter: Field
    rainfall: Field
    """Millimetres a year."""
    summer_share: Field
    """The share of the rain that falls in the warmer half of the year."""
    wind: tuple[Field, Field]
    """The wind at the equinoxes, on the graticule: eastward and northward."""

    @property
    def moisture(self) -> Field:
        """Rainfall over what Köppen's rule asks for at this warmth. Below 1 is dry."""
        needed = 20 * self.temperature + 280 * (2.5 * self.summer_share - 0.75).clip(0, 1)
        moisture: Field = self.rainfall / needed.clip(1)
        return moisture

    @property
    @derived
    def classes(self) -> NDArray[np.uint8]:
        """Indices into `CLASSES`."""
        tests = [self.summer < 10, self.moisture < 1, self.winter >= 18, self.winter > -3]
        return np.select(tests, [4, 1, 0, 2], 3).astype(np.uint8)

    def biomes(self, kilometres: Field) -> NDArray[np.uint8]:
        """The biome of every tile, were it land."""
        moisture, is_high = self.moisture, kilometres > _TREE_LINE_KILOMETRES
        is_tropical, is_even = self.winter >= 18, np.abs(self.summer_share - 0.5) < 0.25
        rules = [
            ((self.summer < 2) | (self.temperature < -17), Natural.SNOW),
            ((self.summer < 14) & is_high, Natural.ROCK),
            (self.summer < 10, Natural.TUNDRA),
            ((moisture < 0.4) & (self.temperature > 4), Natural.DESERT),
            ((moisture < 1) & (self.temperature < -3), Natural.TUNDRA),
            (moisture < 1, Natural.STEPPE),
            (is_tropical & (self.rainfall > np.where(is_even, 1500, 1900)), Natural.RAIN_FOREST),
            (is_tropical, Natural.SAVANNA),
            ((self.temperature < 4) & (self.winter < -3), Natural.TAIGA),
            (moisture < 2, Natural.GRASS),
        ]
        tests, biomes = zip(*rules, strict=True)
        return np.array(np.select(tests, biomes, Natural.FOREST), np.uint8)

    def wind_at(self, directions: Floats) -> Floats:
        """The wind as vectors along the ground, never longer than 1. The poles have none."""
        at = Sampler(*map(np.radians, coordinates(directions)))
        east = unit(np.cross((0, 1, 0), directions))
        eastward, northward = (at(part)[:, None] for part in self.wind)
        wind: Floats = eastward * east + northward * np.cross(directions, east)
        return wind


@dataclass(frozen=True, eq=False)
class Quirks:
    """Noise for the causes of warmth and of rain that the model leaves out: a row for each."""

    broad: Field
    """Noise on the graticule, so that neither the ice nor the rain belts follow a ruler."""
    local: Field
    """Noise on the tiles."""


def find_quirks(seed: int, sphere: Sphere) -> Quirks:
    cells = direction(np.degrees(graticule.LATITUDES), np.degrees(graticule.LONGITUDES))
    noise, flat = Noise(seed), cells.reshape(-1, 3).T.astype(np.float32)
    broad = [noise.smooth(scale * flat + 17) for scale in (4, 2.5)]
    local = np.zeros((2, len(sphere)), np.float32)
    for batch in batches(len(sphere)):
        points = 5 * sphere.centers[batch].T.astype(np.float32)
        for row, offset in enumerate((13, 29)):
            for octave, values in enumerate(noise.octaves(points + offset, 4)):
                local[row, batch] += 0.6**octave * values
    return Quirks(np.reshape(broad, (2, *cells.shape[:2])), local)


def calm_at_the_poles(quirks: Quirks, sphere: Sphere) -> Quirks:
    """Fade the quirks of warmth toward the poles, where they would melt a hole in the cap."""

    def faded(rows: Field, latitudes: Field) -> Field:
        share = ((_CALM_LATITUDE - np.abs(latitudes)) / _FADING_DEGREES).clip(0, 1)
        return np.array([rows[0] * share, rows[1]], np.float32)

    at_tiles = np.degrees(np.arcsin(sphere.centers[:, 1]))
    return Quirks(
        faded(quirks.broad, np.degrees(graticule.LATITUDES)), faded(quirks.local, at_tiles)
    )


def find_climate(
    parameters: PlanetParameters, kilometres: Field, physics: Physics, quirks: Quirks | None = None
) -> Climate:
    """Work out the weather. `kilometres` is each tile's height above the sea, and 0 at sea."""
    under_cells, at_tiles = _resampling(parameters.grid.sphere)
    samples = kilometres.take(under_cells)
    land, heights = (samples > 0).mean(axis=0, dtype=np.float32), samples.mean(axis=0)
    tilt = float(np.radians(parameters.tilt))
    broad = quirks.broad if quirks else np.zeros((2, *land.shape), np.float32)
    year = seasons(land, heights, tilt, parameters.warmth + 3 * broad[0], 0.1 * broad[1], physics)
    june, equinox, december = year
    first, second = (at_tiles(each.temperature) - LAPSE * kilometres for each in (june, december))
    rains = [at_tiles(each.rainfall) + 1e-3 for each in year]
    total = rains[0] + 2 * rains[1] + rains[2]
    in_summer = np.where(first > second, rains[0], rains[2]) * 2 + rains[1]
    # A tile that stands above its surroundings catches more of the rain.
    exposure = np.exp(0.25 * (kilometres - at_tiles(heights)))
    if quirks:
        warmer = 2 * quirks.local[0]
        first, second, exposure = first + warmer, second + warmer, exposure * 1.7 ** quirks.local[1]
    return Climate(
        temperature=(first + second) / 2,
        summer=np.maximum(first, second),
        winter=np.minimum(first, second),
        rainfall=parameters.wetness * exposure * _tempered(total / 4),
        summer_share=in_summer / (2 * (rains[0] + rains[1] + rains[2])),
        wind=equinox.wind,
    )


def _tempered(rainfall: Field) -> Field:
    """Lessen heavy rain, which a model that was fitted to Köppen's classes overdoes."""
    tempered: Field = np.minimum(rainfall, _WET * (rainfall / _WET) ** 0.6)
    return tempered


@derived
def _resampling(sphere: Sphere) -> tuple[Ints, Sampler]:
    """The tiles under four points of each cell, and the way back from cells to tiles."""
    offsets = graticule.STEP * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])[..., None, None] / 4
    latitudes = np.degrees(graticule.LATITUDES + offsets[:, 0])
    longitudes = np.degrees(graticule.LONGITUDES + offsets[:, 1])
    at_tiles = Sampler(*map(np.radians, coordinates(sphere.centers)))
    return sphere.tiles_at(direction(latitudes, longitudes)), at_tiles
