"""What a designer adjusts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from workbench.core import DocumentError, Parameters, Text, parameter, seed_parameter
from workbench.io.images import SUFFIXES
from workbench.planet.geometry.sphere import Sphere, shared_sphere, tile_count

FINEST = 316
PLAYERS = 16
OUTSIDE_THE_BOARD: dict[str, Any] = {"pillar_height": 0, "rounds": 1, "coins": 0, "enclosing": True}
"""The parameters that change neither the ground nor the starts, each with some value."""


class Grid(NamedTuple):
    """Which Goldberg polyhedron: the resolution that a tile id belongs to."""

    subdivision: int
    twist: int

    @property
    def tiles(self) -> int:
        return tile_count(*self)

    @property
    def sphere(self) -> Sphere:
        return shared_sphere(*self)


def _share(default: float, label: Text, hint: Text, **details: Any) -> float:
    return parameter(default, label, hint, **{"low": 0, "high": 1, "step": 0.01} | details)


_IF_GENERATED: dict[str, Any] = {"applies": lambda chosen: not chosen.heightmap}
_IF_PLATES: dict[str, Any] = {"applies": lambda chosen: chosen.has_plates}
_IF_CLIMATE: dict[str, Any] = {"applies": lambda chosen: chosen.has_climate, "advanced": True}
_IF_PICTURE: dict[str, Any] = {"applies": lambda chosen: bool(chosen.heightmap), "advanced": True}
_OF_THE_GAME: dict[str, Any] = {"group": Text("Land-grab"), "advanced": True}


@dataclass(frozen=True)
class PlanetParameters(Parameters):
    seed: int = seed_parameter()
    world: str = parameter(
        "plates",
        Text("World"),
        Text("Plates make continents with a climate and rivers; noise makes simple islands"),
        choices={"noise": Text("Noise"), "plates": Text("Plates")},
        **_IF_GENERATED,
    )
    subdivision: int = parameter(
        4,
        Text("Subdivision"),
        Text("Steps from a pentagon to the next; the tiles grow with its square"),
        low=1,
        high=FINEST,
    )
    land: float = _share(
        0.33,
        Text("Land"),
        Text("The share of the planet that is land, while the sea level is 0.5"),
        low=0.05,
        high=0.95,
        **_IF_PLATES,
    )
    continents: int = parameter(
        4, Text("Continents"), Text("How many great landmasses"), low=1, high=12, **_IF_PLATES
    )
    sea_level: float = _share(0.5, Text("Sea level"), Text("Tiles below this height are sea"))
    polar_ice: float = _share(
        0.25,
        Text("Polar ice"),
        Text("How far the ice caps reach"),
        applies=lambda chosen: not chosen.has_climate,
    )
    players: int = parameter(
        0,
        Text("Players"),
        Text("Place a fair start for each"),
        high=PLAYERS,
        lowest_means=Text("None"),
    )
    reach: int = parameter(
        3,
        Text("Reach"),
        Text("A start is worth the tiles within so many steps"),
        low=1,
        high=12,
        advanced=True,
    )
    twist: int = parameter(
        0,
        Text("Twist"),
        Text("Further steps to the next pentagon, after a turn to the left"),
        high=FINEST,
        advanced=True,
    )
    roughness: float = _share(
        0.5,
        Text("Roughness"),
        Text("How ragged coasts and hills are"),
        advanced=True,
        **_IF_GENERATED,
    )
    pillar_height: float = _share(
        0.5, Text("Pillar height"), Text("How tall the land stands"), advanced=True
    )
    tilt: float = parameter(
        23.5,
        Text("Tilt"),
        Text("Of the axis, in degrees; more makes harsher seasons"),
        high=60,
        step=0.5,
        **_IF_CLIMATE,
    )
    warmth: float = parameter(
        0.0,
        Text("Warmth"),
        Text("Degrees Celsius added everywhere"),
        low=-30,
        high=30,
        step=0.5,
        **_IF_CLIMATE,
    )
    wetness: float = _share(
        1.0, Text("Wetness"), Text("Multiplies the rainfall"), low=0.1, high=3, **_IF_CLIMATE
    )
    rivers: float = _share(
        0.5, Text("Rivers"), Text("How small a stream still counts as a river"), **_IF_CLIMATE
    )
    heightmap: str = parameter(
        "",
        Text("Heightmap"),
        Text("An equirectangular picture of 8 or 16 bits that gives the heights"),
        file_suffixes=SUFFIXES,
        advanced=True,
    )
    heightmap_sea: float = _share(
        0.0,
        Text("Sea's grey"),
        Text("The heightmap is sea up to this brightness"),
        high=0.99,
        **_IF_PICTURE,
    )
    heightmap_peak: int = parameter(
        6400,
        Text("White's height"),
        Text("How many metres above the sea the heightmap's white is"),
        low=100,
        high=20_000,
        step=100,
        **_IF_PICTURE,
    )
    heightmap_longitude: float = parameter(
        0.0,
        Text("Middle longitude"),
        Text("The longitude in the middle of the heightmap"),
        low=-180,
        high=180,
        step=1,
        **_IF_PICTURE,
    )
    rounds: int = parameter(
        12,
        Text("Rounds"),
        Text("How many turns each player has in the land-grab"),
        low=1,
        high=100,
        **_OF_THE_GAME,
    )
    coins: int = parameter(
        0,
        Text("Coins"),
        Text("What a player gets each turn; at 0, about enough for the land to run out"),
        high=1000,
        lowest_means=Text("Automatic"),
        **_OF_THE_GAME,
    )
    enclosing: bool = parameter(
        True,
        Text("Gain what you enclose"),
        Text("Free tiles that no rival can reach any more are yours for nothing"),
        **_OF_THE_GAME,
    )

    def check_together(self) -> None:
        tile_count(self.subdivision, self.twist)

    @property
    def grid(self) -> Grid:
        return Grid(self.subdivision, self.twist)

    @property
    def has_climate(self) -> bool:
        """Whether the biomes follow from the weather, and rivers run."""
        return self.world == "plates" or bool(self.heightmap)

    @property
    def has_plates(self) -> bool:
        return self.world == "plates" and not self.heightmap


_MOST_TILES_UNASKED, _MOST_PLAYERS_UNASKED = 1500, 8
"""A larger new planet is balanced only on request, since it takes long."""


@dataclass(frozen=True)
class NewPlanet(PlanetParameters):
    """The options of `workbench new`: the parameters, and what is done once to begin with."""

    balance: bool = parameter(
        True,
        Text("Balance"),
        Text(
            "Move the starts until the bots' games come out even. Above 1,500 tiles or"
            " 8 players, only if asked"
        ),
    )

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        options = super().from_options(values)
        if "balance" not in values:
            is_small = options.grid.tiles <= _MOST_TILES_UNASKED
            return replace(options, balance=is_small and options.players <= _MOST_PLAYERS_UNASKED)
        if options.balance and options.players < 2:
            raise DocumentError(Text("balancing needs two players or more"))
        return options
