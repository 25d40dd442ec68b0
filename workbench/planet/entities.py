"""What stands on a planet. Each keeps its direction from the centre, whatever the subdivision."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta

from workbench.core import DocumentError, Text, limits, parameter, verbatim
from workbench.core.derived import derived
from workbench.core.model.entities import Entity
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.parameters import PLAYERS, Grid

Point = tuple[float, float, float]

LONGEST_NAME = 200
LONGEST_RIVER = 10_000
BUILT_IN_TYPES = {"start": Text("Start"), "river": Text("River")}


@dataclass(frozen=True)
class NamedPlace(Entity):
    """A tile that has a name, a type or fields."""

    center: Point

    def __post_init__(self) -> None:
        _check(self, [self.center])


@dataclass(frozen=True)
class Start(Entity):
    center: Point
    player: int = parameter(1, Text("Player"), Text("Who starts here"), low=1, high=PLAYERS)
    pinned: bool = parameter(
        False, Text("Pinned"), Text("It stays here when the starts are placed again")
    )

    def __post_init__(self) -> None:
        _check(self, [self.center])

    @property
    def title(self) -> Text:
        return verbatim(self.name) if self.name else Text("Start {number}", number=self.player)


@dataclass(frozen=True)
class River(Entity):
    """A river that was drawn by hand."""

    course: Annotated[tuple[Point, ...], Meta(min_length=2)]
    """The points of the river, from the source."""

    def __post_init__(self) -> None:
        limits.require_within(len(self.course), LONGEST_RIVER, Text("the length of a river"))
        _check(self, self.course)

    @derived
    def tiles(self, grid: Grid) -> Ints:
        return unbroken(grid.sphere, grid.sphere.tiles_at(self.course).tolist())


def point_of(sphere: Sphere, tile: int) -> Point:
    x, y, z = sphere.centers[sphere.checked(tile)].tolist()
    return x, y, z


def tiles_of(entities: Sequence[NamedPlace | Start], sphere: Sphere) -> list[int]:
    tiles: list[int] = sphere.tiles_at(np.reshape([e.center for e in entities], (-1, 3))).tolist()
    return tiles


def unbroken(sphere: Sphere, stops: Sequence[int]) -> Ints:
    """Walk from neighbour to neighbour through `stops`, with any loop cut out."""
    trail = dict.fromkeys(stops[:1])
    for start, goal in pairwise(stops):
        is_near = goal == start or goal in sphere.neighbors[start]
        for tile in [goal] if is_near else sphere.path(start, goal)[1:]:
            while tile in trail:
                trail.popitem()
            trail[tile] = None
    return np.array(list(trail), np.int32)


def _check(entity: Entity, points: Sequence[Point]) -> None:
    limits.require_within(len(entity.name), LONGEST_NAME, Text("the length of a name"))
    require_on_sphere(points)


def require_on_sphere(points: Sequence[Point]) -> None:
    if not all(0.99 < x * x + y * y + z * z < 1.01 for x, y, z in points):
        raise DocumentError(Text("a point must lie on the sphere of radius 1"))
