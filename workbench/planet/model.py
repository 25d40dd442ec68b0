"""A planet document: parameters, the terrain that they generated, and layers of hand edits."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.core import Text, limits
from workbench.io.ownformat import Unknown
from workbench.planet.geometry.lattice import Ints
from workbench.planet.parameters import Grid, PlanetParameters
from workbench.planet.world.terrain import PEAK, Biome, Terrain, generate_heights, terrain_of

Channel = Literal["height", "biome", "owner"]
Values = NDArray[np.int16]

PLAYERS = 8
HIGHEST: dict[Channel, int] = {"height": PEAK, "biome": max(Biome), "owner": PLAYERS}
"""What can be painted, and the largest value of each. Owner 0 is nobody."""
GENERATED = -1
"""The painted value that takes back whatever older layers say about a tile."""
UNTOUCHED = -2

MOST_LAYERS = 64
MOST_PAINTED = 10_000_000
MOST_NAMES = 10_000
LONGEST_NAME = 200


@dataclass(frozen=True, eq=False)
class Paint:
    """A value for each of some tiles, which are in ascending order."""

    tiles: NDArray[np.int32]
    values: Values

    @classmethod
    def from_dense(cls, values: Values) -> "Paint":
        tiles = np.flatnonzero(values != UNTOUCHED)
        return cls(tiles.astype(np.int32), values[tiles])

    def dense(self, count: int) -> Values:
        values = np.full(count, UNTOUCHED, np.int16)
        values[self.tiles] = self.values
        return values

    def overlaid(self, tiles: Ints, values: ArrayLike, count: int) -> "Paint":
        dense = self.dense(count)
        dense[tiles] = values
        return Paint.from_dense(dense)

    def __len__(self) -> int:
        return len(self.tiles)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Paint)
            and np.array_equal(self.tiles, other.tiles)
            and np.array_equal(self.values, other.values)
        )

    def __hash__(self) -> int:
        return len(self)


NO_PAINT = Paint(np.empty(0, np.int32), np.empty(0, np.int16))


@dataclass(frozen=True)
class Layer:
    """Edits made at one resolution. They stay at it, and are carried to whichever is on show."""

    id: int
    grid: Grid
    height: Paint = NO_PAINT
    biome: Paint = NO_PAINT
    owner: Paint = NO_PAINT
    names: Mapping[int, str] = field(default_factory=dict, hash=False)

    def paint(self, channel: Channel) -> Paint:
        return {"height": self.height, "biome": self.biome, "owner": self.owner}[channel]

    def with_paint(self, channel: Channel, paint: Paint) -> "Layer":
        height, biome, owner = (paint if each == channel else self.paint(each) for each in HIGHEST)
        return replace(self, height=height, biome=biome, owner=owner)

    def __bool__(self) -> bool:
        return bool(self.height or self.biome or self.owner or self.names)


@dataclass(frozen=True)
class Planet:
    kind: ClassVar[str] = "planet"

    parameters: PlanetParameters
    terrain: Terrain
    layers: tuple[Layer, ...] = ()
    """Oldest first; a later one covers an earlier."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    @property
    def grid(self) -> Grid:
        return self.parameters.grid


def require_room(layers: int, painted: int, names: int, place: Text | None = None) -> None:
    """Edits and files keep the same limits, so whatever can be made can be opened again."""
    limits.require_within(layers, MOST_LAYERS, Text("the number of layers of edits"), place)
    limits.require_within(painted, MOST_PAINTED, Text("the number of painted values"), place)
    limits.require_within(names, MOST_NAMES, Text("the number of names"), place)


def generate(parameters: PlanetParameters) -> Planet:
    return Planet(parameters, terrain_of(generate_heights(parameters), parameters))


def with_parameters(planet: Planet, new: PlanetParameters) -> Planet:
    """Regenerates only as much of the base as the change calls for, and keeps every edit."""
    old, terrain = planet.parameters, planet.terrain
    if new == old:
        return planet
    if (new.seed, new.grid, new.roughness) != (old.seed, old.grid, old.roughness):
        terrain = generate(new).terrain
    elif (new.sea_level, new.polar_ice) != (old.sea_level, old.polar_ice):
        terrain = terrain_of(terrain.heights, new)
    return replace(planet, parameters=new, terrain=terrain)
