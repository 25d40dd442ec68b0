"""What a designer adjusts."""

from dataclasses import dataclass
from typing import NamedTuple

from workbench.core import Parameters, Text, parameter, seed_parameter
from workbench.planet.geometry.sphere import Sphere, shared_sphere, tile_count

FINEST = 316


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


def _share(default: float, label: Text, hint: Text) -> float:
    return parameter(default, label, hint, low=0, high=1, step=0.01)


@dataclass(frozen=True)
class PlanetParameters(Parameters):
    seed: int = seed_parameter()
    subdivision: int = parameter(
        4,
        Text("Subdivision"),
        Text("Steps from a pentagon to the next; the tiles grow with its square"),
        low=1,
        high=FINEST,
    )
    twist: int = parameter(
        0,
        Text("Twist"),
        Text("Further steps to the next pentagon, after a turn to the left"),
        low=0,
        high=FINEST,
    )
    sea_level: float = _share(0.5, Text("Sea level"), Text("Tiles below this height are sea"))
    roughness: float = _share(0.5, Text("Roughness"), Text("How ragged coasts and hills are"))
    polar_ice: float = _share(0.25, Text("Polar ice"), Text("How far the ice caps reach"))
    pillar_height: float = _share(0.5, Text("Pillar height"), Text("How tall the land stands"))

    def check_together(self) -> None:
        tile_count(self.subdivision, self.twist)

    @property
    def grid(self) -> Grid:
        return Grid(self.subdivision, self.twist)
