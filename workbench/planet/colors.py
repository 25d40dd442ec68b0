"""The colour of each tile, for the view and for every export."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import Parameters, Text, parameter
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.parameters import PlanetParameters
from workbench.planet.surface import Surface
from workbench.planet.world.terrain import PEAK, Biome, Bytes, shore, terrace_floors

COLORINGS = {
    "biome": Text("Biome"),
    "height": Text("Height"),
    "area": Text("Area"),
    "owner": Text("Owner"),
}


def _rgb(*colors: str) -> Bytes:
    return np.array([list(bytes.fromhex(color[1:])) for color in colors], np.uint8)


PINK = _rgb("#ff69b4")[0]
BIOME_COLORS = _rgb("#2b9be0", "#f7dd94", "#9bdc52", "#43b556", "#b9a290", "#f6faff")
PLAYER_COLORS = _rgb(
    "#ddd8cb",
    "#ee4035",
    "#8046e0",
    "#ff9214",
    "#1f3fb5",
    "#ffe81f",
    "#00cfb4",
    "#8a4b26",
    "#525b70",
)
"""The first is for land that nobody owns."""
AREA_RAMP = _rgb("#46327e", "#2c728e", "#28ae80", "#addc30", "#fde725")
_SEA_RAMP = _rgb("#1c5fc4", "#2173d4", "#2690e2", "#34b3ec", "#68dbef")
_HIGHLAND_COLORS = _rgb("#2b9be0", "#f0c878", "#74cc4c", "#27985a", "#d6ccc6", "#ffffff")
_DEPTH_RAMP = _rgb("#101c54", "#2a5db0", "#a5d8f0")
_HEIGHT_RAMP = _rgb("#2e8b57", "#b5d36a", "#f5de85", "#d08c4a", "#8f5540", "#ffffff")
_QUIET_SEA = _rgb("#a9cdea")[0]
_NORTH = np.array([0.0, 1.0, 0.0])


@dataclass(frozen=True)
class Style(Parameters):
    color_by: str = parameter(
        "biome", Text("Colour by"), Text("What the tiles' colours show"), choices=COLORINGS
    )
    pink_pentagons: bool = parameter(
        True, Text("Pink pentagons"), Text("Mark the twelve pentagons, whatever is on them")
    )


def tile_colors(surface: Surface, style: Style, tiles: Ints) -> Bytes:
    """sRGB, `(len(tiles), 3)`."""
    if style.color_by == "area":
        areas = surface.sphere.areas
        # The twelve equal tiles of a dodecahedron differ only by rounding.
        shares = (areas[tiles] - areas.min()) / max(np.ptp(areas), 1e-9)
        colors = _ramp(AREA_RAMP, shares).astype(np.uint8)
    elif style.color_by == "height":
        colors = height_colors(surface.parameters).take(surface.heights[tiles], axis=0)
    elif style.color_by == "owner":
        colors = PLAYER_COLORS.take(surface.owners[tiles], axis=0)
        colors[surface.terraces[tiles] == 0] = _QUIET_SEA
    else:
        colors = _biome_colors(surface.parameters)[surface.biomes[tiles], surface.heights[tiles]]
    if style.pink_pentagons:
        colors[tiles < PENTAGONS] = PINK
    return colors


@lru_cache(maxsize=2)
def height_colors(parameters: PlanetParameters) -> Bytes:
    """For each height from 0 to `PEAK`."""
    level = shore(parameters)
    sea = _ramp(_DEPTH_RAMP, np.linspace(0, 1, level))
    land = _ramp(_HEIGHT_RAMP, np.linspace(0, 1, PEAK + 1 - level))
    return np.vstack([sea, land]).astype(np.uint8)


def hill_shade(surface: Surface, tiles: Ints) -> Floats:
    """From -1 to 1: how much each tile's slope faces the north-west, for views without pillars."""
    sphere = surface.sphere
    shade = np.zeros(len(tiles))
    dry = np.flatnonzero((surface.terraces[tiles] > 0) & (tiles >= PENTAGONS))
    around, here = sphere.neighbors.take(tiles[dry], axis=0), tiles[dry, None]
    centers = sphere.centers.take(tiles[dry], axis=0)
    light = 0.7 * (np.cross(centers, _NORTH) + _NORTH)
    toward = np.einsum("tki,ti->tk", sphere.centers.take(around, axis=0) - centers[:, None], light)
    drop = surface.terraces[here].astype(np.int16) - surface.terraces[around]
    slope = (surface.heights[here] - surface.heights[around]) / (PEAK * 14 * sphere.spacing)
    shade[dry] = ((0.2 * drop + slope) * toward).sum(axis=1) / sphere.spacing
    return shade.clip(-1, 1)


def on_border(surface: Surface, tiles: Ints) -> Ints:
    """Which of `tiles`, by position, are owned and touch a tile that their owner does not have."""
    owned = np.flatnonzero(surface.owners[tiles])
    around = surface.sphere.neighbors.take(tiles[owned], axis=0)
    differs = (surface.owners[around] != surface.owners[tiles[owned], None]) & (around >= 0)
    return owned.compress(differs.any(axis=1))


@lru_cache(maxsize=2)
def _biome_colors(parameters: PlanetParameters) -> Bytes:
    """`[biome, height]`: the sea pales toward the shore, and each biome shifts as it climbs."""
    heights, floors = np.arange(PEAK + 1), terrace_floors(parameters)
    bands = np.append(floors[[0, 0, 1, 3, 5, 7]], PEAK)
    table = np.empty((len(Biome), PEAK + 1, 3), np.uint8)
    for biome in Biome:
        climbed = (heights - bands[biome]) / max(bands[biome + 1] - bands[biome], 1)
        table[biome] = _ramp(np.stack([BIOME_COLORS[biome], _HIGHLAND_COLORS[biome]]), climbed)
    depths = (shore(parameters) - heights).clip(0) / 420
    table[Biome.SEA] = _ramp(_SEA_RAMP, 1 - depths**0.6)
    return table


def _ramp(colors: Bytes, shares: ArrayLike) -> Floats:
    stops = np.linspace(0, 1, len(colors))
    return np.stack([np.interp(np.asarray(shares), stops, part) for part in colors.T], axis=-1)
