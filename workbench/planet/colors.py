"""The colour of each tile, for the view and for every export."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import Parameters, Text, parameter, verbatim
from workbench.core.derived import derived
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.parameters import PlanetParameters
from workbench.planet.play.simulation import usual_simulation
from workbench.planet.play.terms import MOST_PLAYED_TILES, is_playable
from workbench.planet.surface import Surface
from workbench.planet.tables import BIOMES, LAST_ROW, Natural, Tables, TileRow
from workbench.planet.world.climate import CLASS_TITLES
from workbench.planet.world.terrain import PEAK, Bytes, shore, terrace_floors


def rgb(colors: str) -> Bytes:
    """Rows of red, green and blue, from colours as `#rrggbb` with spaces between."""
    return np.array([list(bytes.fromhex(color[1:])) for color in colors.split()], np.uint8)


PINK, NOBODY, RIVER, _QUIET_SEA, _SEA_ICE = rgb("#ff69b4 #ddd8cb #2a8fe6 #a9cdea #eaf4fd")
_SEA_RAMP = rgb("#1c5fc4 #2173d4 #2690e2 #34b3ec #68dbef")
_HIGHLAND_COLORS = rgb("#2b9be0 #f0c878 #74cc4c #27985a #d6ccc6 #ffffff")
_DEPTH_RAMP = rgb("#101c54 #2a5db0 #a5d8f0")
_HEIGHT_RAMP = rgb("#2e8b57 #b5d36a #f5de85 #d08c4a #8f5540 #ffffff")
_PLATE_COLORS = rgb(
    "#e6776b #f0a85a #e8d46a #9ccf6a #58b894 #5cb8d6 #6f8fdd #a585dd #dd85c0 #b89a7a #8fa3ad"
)
_CLIMATE_COLORS = rgb("#1a9148 #f0b45a #b4e05a #7a7fd6 #eef2f6")
REGION_INK, FOAM = rgb("#3c3c46 #a8dcff")
LIKELY_OWNER = "likely_owner"
"""The one colouring that is slow, since the bots must play first."""
_NORTH = np.array([0.0, 1.0, 0.0])

Key = tuple[Bytes | None, Text]
"""An entry of a legend: words, after one colour, a ramp of several, or nothing."""
Arrows = Callable[[Surface, Floats], Floats]
"""Gives, for each of some directions, a vector along the ground that is no longer than 1."""


@dataclass(frozen=True)
class Coloring:
    title: Text
    colors: Callable[[Surface, Ints], Bytes]
    legend: Callable[[Surface], list[Key]]
    arrows: Arrows | None = None
    has_rivers: bool = True
    has_resources: bool = False
    has_scenery: bool = False
    """Whether trees and peaks stand on the tiles, where they would hide other colours' meaning."""


@derived
def palette(tables: Tables, table: str) -> Bytes:
    """The colours of a table's rows, by id."""
    colors = np.tile(NOBODY, (LAST_ROW + 1, 1))
    for row in getattr(tables, table):
        colors[row.id] = rgb(row.color)[0]
    return colors


@derived
def height_colors(parameters: PlanetParameters) -> Bytes:
    """The colour of each height from 0 to `PEAK`."""
    level = shore(parameters)
    sea = _ramp(_DEPTH_RAMP, np.linspace(0, 1, level))
    land = _ramp(_HEIGHT_RAMP, np.linspace(0, 1, PEAK + 1 - level))
    return np.vstack([sea, land]).astype(np.uint8)


def _by_biome(surface: Surface, tiles: Ints) -> Bytes:
    biomes = surface.biomes[tiles]
    table = _biome_colors(surface.tables, surface.parameters.sea_level)
    colors: Bytes = table[biomes, surface.heights[tiles]]
    if not surface.parameters.has_climate:
        return colors
    climate = surface.relief.climate
    # Within a biome, wetter ground is darker and greener.
    lush = np.tanh(np.log(climate.rainfall[tiles] / 700 + 0.1))[:, None]
    is_plain = surface.tables.is_sea[biomes] | (biomes == Natural.SNOW) | (biomes == Natural.LAKE)
    tinted = colors * (1 - lush * ~is_plain[:, None] * np.array([0.09, 0.04, 0.07]))
    if not surface.tables.ice_biomes:
        frozen = surface.relief.frost[tiles] / 255 * (biomes == Natural.SEA)
        tinted += frozen[:, None] * (_SEA_ICE - tinted)
    return np.array(tinted.clip(0, 255), np.uint8)


@derived
def _biome_colors(tables: Tables, sea_level: float) -> Bytes:
    """`[biome, height]`: the sea pales toward the shore, and each biome shifts as it climbs."""
    parameters, colors = PlanetParameters(sea_level=sea_level), palette(tables, "biomes")
    heights, floors = np.arange(PEAK + 1), terrace_floors(parameters)
    bands = np.append(floors[[0, 0, 1, 3, 5, 7]], PEAK)
    table = np.repeat(colors[:, None], PEAK + 1, axis=1)
    for biome, highland in enumerate(_HIGHLAND_COLORS):
        climbed = (heights - bands[biome]) / max(bands[biome + 1] - bands[biome], 1)
        shaded = _ramp(np.stack([rgb(BIOMES[biome].color)[0], highland]), climbed)
        if biome == Natural.SEA:
            shaded = _ramp(_SEA_RAMP, 1 - ((shore(parameters) - heights).clip(0) / 420) ** 0.6)
        table[biome] = (table[biome] + (shaded - rgb(BIOMES[biome].color))).clip(0, 255)
    return table


def _quiet_at_sea(colors: Bytes, surface: Surface, tiles: Ints) -> Bytes:
    colors[surface.terraces[tiles] == 0] = _QUIET_SEA
    return colors


def _darker_at_sea(colors: Bytes | Floats, surface: Surface, tiles: Ints) -> Bytes:
    return (colors * np.where(surface.terraces[tiles, None], 1, 0.78)).astype(np.uint8)


def _keys(rows: tuple[TileRow, ...], ids: Bytes) -> list[Key]:
    """The legend's keys of the rows that are in use."""
    counts = np.bincount(ids, minlength=LAST_ROW + 1)
    return [(rgb(row.color)[0], row.title) for row in rows if counts[row.id]]


def _scale(
    title: Text,
    ramp: str,
    shares: Callable[[Surface, Ints], ArrayLike],
    ends: Callable[[Surface], tuple[Text, Text]],
    at_sea: Callable[[Bytes, Surface, Ints], Bytes] = lambda colors, surface, tiles: colors,
    **details: Any,
) -> Coloring:
    """Colours that stand for a number, which `shares` brings between 0 and 1."""

    def colors(surface: Surface, tiles: Ints) -> Bytes:
        return at_sea(_ramp(rgb(ramp), shares(surface, tiles)).astype(np.uint8), surface, tiles)

    def legend(surface: Surface) -> list[Key]:
        return list(zip((None, rgb(ramp)), ends(surface), strict=True))

    return Coloring(title, colors, legend, **details)


def _area_shares(surface: Surface, tiles: Ints) -> Floats:
    areas = surface.sphere.areas
    # The twelve equal tiles of a dodecahedron differ only by rounding.
    return (areas[tiles] - float(areas.min())) / max(float(np.ptp(areas)), 1e-9)


def _area_ends(surface: Surface) -> tuple[Text, Text]:
    shares = surface.sphere.areas * (len(surface.sphere) / (4 * np.pi))
    return verbatim(f"{shares.min():.0%}"), Text("{share:.0%} of the mean", share=shares.max())


def _by_region(surface: Surface, tiles: Ints) -> Bytes:
    colors = palette(surface.tables, "regions")[surface.regions[tiles]]
    colors[(surface.terraces[tiles] == 0) & (surface.regions[tiles] == 0)] = _QUIET_SEA
    return _darker_at_sea(colors, surface, tiles)


def _by_plate(surface: Surface, tiles: Ints) -> Bytes:
    plates = surface.relief.plates[tiles]
    rounds, index = np.divmod(plates, len(_PLATE_COLORS))
    return _darker_at_sea(_PLATE_COLORS[index] * (1 - 0.12 * rounds[:, None]), surface, tiles)


def _plate_legend(surface: Surface) -> list[Key]:
    if not surface.parameters.has_plates:
        return [(None, Text("This world has no plates"))]
    count = surface.relief.plates.max()
    return [
        (None, Text("{count} plates, darker under the sea. Arrows show how they move", count=count))
    ]


def _drift(surface: Surface, directions: Floats) -> Floats:
    tectonics = surface.relief.tectonics
    return tectonics.drift_at(directions) if tectonics else 0 * directions


def _wind(surface: Surface, directions: Floats) -> Floats:
    return surface.relief.climate.wind_at(directions)


def _by_climate(surface: Surface, tiles: Ints) -> Bytes:
    colors = _CLIMATE_COLORS[surface.relief.climate.classes[tiles]]
    return _quiet_at_sea(colors, surface, tiles)


def _by_likely_owner(surface: Surface, tiles: Ints) -> Bytes:
    """The colour of whoever has a tile most often after the bots' games, paler the less often."""
    ground = _quiet_at_sea(np.tile(NOBODY, (len(tiles), 1)), surface, tiles)
    if not is_playable(surface):
        return ground
    games = usual_simulation(surface)
    held = games.held[:, tiles]
    colors = palette(surface.tables, "players")[np.take(games.players, held.argmax(axis=0))]
    shares = held.max(axis=0)[:, None] / games.games
    return np.array(ground * (1 - shares) + colors * shares, np.uint8)


def _likely_legend(surface: Surface) -> list[Key]:
    if not is_playable(surface):
        text = Text("The bots need two starts, and at most {most:,} tiles", most=MOST_PLAYED_TILES)
        return [(None, text)]
    players = _keys(surface.tables.players, np.array(list(surface.starts.values()), np.uint8))
    return [*players, (None, Text("Paler where the bots' games differ"))]


COLORINGS = {
    "biome": Coloring(
        Text("Biome"),
        _by_biome,
        lambda s: _keys(s.tables.biomes, s.biomes),
        has_resources=True,
        has_scenery=True,
    ),
    "height": Coloring(
        Text("Height"),
        lambda s, tiles: height_colors(s.parameters)[s.heights[tiles]],
        lambda s: [(None, Text("Deepest")), (height_colors(s.parameters), Text("Highest"))],
    ),
    "area": _scale(
        Text("Area"),
        "#46327e #2c728e #28ae80 #addc30 #fde725",
        _area_shares,
        _area_ends,
        has_rivers=False,
    ),
    "owner": Coloring(
        Text("Owner"),
        lambda s, tiles: _quiet_at_sea(palette(s.tables, "players")[s.owners[tiles]], s, tiles),
        lambda s: [(NOBODY, Text("Nobody")), *_keys(s.tables.players, s.owners)],
    ),
    "temperature": _scale(
        Text("Temperature"),
        "#f4f0ff #7a6fd0 #3f8fdc #8fd8e0 #a8dc78 #f7dc5c #f08a3c #c22f2f",
        lambda s, tiles: (s.relief.climate.temperature[tiles] + 35) / 70,
        lambda s: (verbatim("−35 °C"), verbatim("35 °C")),
        _darker_at_sea,
        arrows=_wind,
    ),
    "rainfall": _scale(
        Text("Rainfall"),
        "#c98f4e #f2e2a0 #8fd08a #2fa3b8 #2743a8",
        lambda s, tiles: np.sqrt(s.relief.climate.rainfall[tiles] / 3000),
        lambda s: (verbatim(0), Text("3,000 mm a year")),
        _darker_at_sea,
        arrows=_wind,
    ),
    "flow": _scale(
        Text("Flow"),
        "#f4ecd6 #e2e6c8 #8fd0d0 #2f7fd0 #16207a",
        lambda s, tiles: np.log10(s.relief.drainage.flow[tiles] / 1e4 + 1) / 4,
        lambda s: (verbatim(0), Text("100,000 m³ a second")),
        _quiet_at_sea,
        has_rivers=False,
    ),
    "value": _scale(
        Text("Value"),
        "#4a4660 #3f7f8f #58b86a #e0dc48 #fff8d0",
        lambda s, tiles: s.values[tiles] / max(s.values.max(), 1e-9),
        lambda s: (verbatim(0), verbatim(f"{s.values.max():g}")),
        has_resources=True,
    ),
    "region": Coloring(
        Text("Region"),
        _by_region,
        lambda s: [(NOBODY, Text("No region")), *_keys(s.tables.regions, s.regions)],
    ),
    "plates": Coloring(Text("Plates"), _by_plate, _plate_legend, _drift, has_rivers=False),
    "climate": Coloring(
        Text("Climate"),
        _by_climate,
        lambda s: list(zip(_CLIMATE_COLORS, CLASS_TITLES, strict=True)),
        arrows=_wind,
    ),
    LIKELY_OWNER: Coloring(Text("Likely owner"), _by_likely_owner, _likely_legend),
}


def pink_parameter(default: bool) -> bool:
    hint = Text("Mark the twelve pentagons, whatever is on them")
    return parameter(default, Text("Pink pentagons"), hint)


@dataclass(frozen=True)
class PlanetStyle(Parameters):
    color_by: str = parameter(
        "biome",
        Text("Colour by"),
        Text("What the tiles' colours show"),
        choices={name: coloring.title for name, coloring in COLORINGS.items()},
    )
    pink_pentagons: bool = pink_parameter(True)


@dataclass(frozen=True)
class GameStyle(PlanetStyle):
    """The style of a game, in which a tile takes some of its owner's colour."""


def tile_colors(surface: Surface, style: PlanetStyle, tiles: Ints | None = None) -> Bytes:
    """sRGB, `(len(tiles), 3)`."""
    tiles = np.arange(len(surface.sphere)) if tiles is None else tiles
    colors = COLORINGS[style.color_by].colors(surface, tiles)
    if isinstance(style, GameStyle):
        owned = np.flatnonzero(owners := surface.owners[tiles])
        own = 40 + 0.84 * palette(surface.tables, "players")[owners[owned]]
        ground = colors[owned].astype(float)
        # The ground's hue would muddy the owner's, so it lends mostly its brightness.
        lit = own * (0.62 + ground.mean(axis=1, keepdims=True) / 340)
        colors[owned] = (0.76 * lit + 0.24 * ground).clip(0, 255)
    if style.pink_pentagons:
        colors[tiles < PENTAGONS] = PINK
    return colors


def hill_shade(surface: Surface, tiles: Ints) -> Floats:
    """How much each tile's slope faces the north-west, from -1 to 1, for views without pillars."""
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


def _ramp(colors: Bytes, shares: ArrayLike) -> Floats:
    stops = np.linspace(0, 1, len(colors))
    return np.stack([np.interp(np.asarray(shares), stops, part) for part in colors.T], axis=-1)
