"""Hand edits, kept in layers at the resolution where they were made."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.core.derived import derived
from workbench.core.records import Unknown
from workbench.grid.cells import read_only
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.parameters import Grid

Channel = Literal["height", "biome", "owner", "region", "resource"]
Values = NDArray[np.int16]

CHANNELS: tuple[Channel, ...] = ("height", "biome", "owner", "region", "resource")
GENERATED = -1
"""The painted value that takes back whatever older layers say about a tile."""
UNTOUCHED = -2


@dataclass(frozen=True, eq=False)
class Paint:
    """A value for each of some tiles, which are in ascending order."""

    tiles: NDArray[np.int32]
    values: Values

    def __post_init__(self) -> None:
        read_only(self.tiles)
        read_only(self.values)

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

    @derived
    def carried(self, made_at: Grid, grid: Grid) -> "Paint":
        """The paint on another grid, each tile of which takes the value under its centre."""
        return Paint.from_dense(self.dense(made_at.tiles)[tiles_under(grid.sphere, made_at)])

    def __len__(self) -> int:
        return len(self.tiles)

    def __eq__(self, other: object) -> bool:
        return other is self or (
            isinstance(other, Paint)
            and np.array_equal(self.tiles, other.tiles)
            and np.array_equal(self.values, other.values)
        )

    def __hash__(self) -> int:
        return len(self)


NO_PAINT = Paint(np.empty(0, np.int32), np.empty(0, np.int16))
Coats = tuple[tuple[Grid, Paint], ...]
"""The paint of one channel, oldest first."""


@dataclass(frozen=True)
class Layer:
    """Edits made at one resolution. They stay at it, and are carried to whichever is on show."""

    id: int
    grid: Grid
    height: Paint = NO_PAINT
    biome: Paint = NO_PAINT
    owner: Paint = NO_PAINT
    region: Paint = NO_PAINT
    resource: Paint = NO_PAINT
    is_generated: bool = False
    """Whether it was made with the planet, and so goes when the ground is generated again."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    def paint(self, channel: Channel) -> Paint:
        paint: Paint = getattr(self, channel)
        return paint

    def with_paint(self, channel: Channel, paint: Paint) -> "Layer":
        change: dict[str, Any] = {channel: paint}
        return replace(self, **change)

    def __bool__(self) -> bool:
        return bool(self.unknown) or any(map(self.paint, CHANNELS))


def coats_of(layers: Sequence[Layer], channel: Channel) -> Coats:
    return tuple((layer.grid, paint) for layer in layers if (paint := layer.paint(channel)))


def flattened(coats: Coats, grid: Grid) -> Values:
    """What the coats together ask for on each tile; `GENERATED` where they ask for nothing."""
    values = np.full(grid.tiles, GENERATED, np.int16)
    for made_at, paint in coats:
        here = paint if made_at == grid else paint.carried(made_at, grid)
        values[here.tiles] = here.values
    return values


@derived
def tiles_under(sphere: Sphere, other: Grid) -> Ints:
    """The tile of `other` that holds the centre of each of the sphere's."""
    return other.sphere.tiles_at(sphere.centers)
