"""A scene: painted ground, and objects that are boxes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core import Parameters, Text, limits, parameter
from workbench.grid.cells import read_only
from workbench.io.ownformat import Unknown
from workbench.scene.projection import Camera, Floats, Projection

Vector = tuple[float, float, float]

REACH = 2 * limits.BOARD_SIDE
"""No coordinate is further from 0 than this."""
THINNEST = 0.05
"""The least width and depth. A height may be 0."""
LONGEST = limits.BOARD_SIDE
LARGEST_ID = 2**30


class Ground(IntEnum):
    NONE = 0
    GRASS = 1
    ROAD = 2
    WATER = 3
    SAND = 4
    STONE = 5


GROUND_NAMES = {
    Ground.NONE: Text("No ground"),
    Ground.GRASS: Text("Grass"),
    Ground.ROAD: Text("Road"),
    Ground.WATER: Text("Water"),
    Ground.SAND: Text("Sand"),
    Ground.STONE: Text("Stone"),
}


def _tiles(label: Text, help: Text) -> int:
    return parameter(12, label, help, low=1, high=limits.BOARD_SIDE, group=Text("Ground"))


def _pixels(default: int, label: Text, help: Text) -> int:
    return parameter(default, label, help, low=2, high=256, group=Text("Projection"))


@dataclass(frozen=True)
class Layout(Parameters):
    width: int = _tiles(Text("Width"), Text("Tiles along x"))
    depth: int = _tiles(Text("Depth"), Text("Tiles along y"))
    tile_width: int = _pixels(30, Text("Tile width"), Text("Pixels across a tile's diamond"))
    tile_height: int = _pixels(15, Text("Tile height"), Text("Pixels down a tile's diamond"))
    height_step: int = _pixels(17, Text("Height step"), Text("Pixels up for one unit of height"))
    compare_orders: bool = parameter(
        False,
        Text("Compare the orders on opening"),
        Text("Open the scene with the exact order and the x + y order taking turns"),
        group=Text("Order"),
    )

    @property
    def projection(self) -> Projection:
        return Projection(self.tile_width, self.tile_height, self.height_step)

    def camera(self, turn: int = 0) -> Camera:
        return Camera(self.projection, (self.width, self.depth), turn % 4)


class Box(NamedTuple):
    x: float
    y: float
    z: float
    w: float
    d: float
    h: float

    @property
    def middle(self) -> Vector:
        """The middle of the footprint."""
        return self.x + self.w / 2, self.y + self.d / 2, self.z

    def moved(self, dx: float, dy: float, dz: float = 0) -> "Box":
        return Box(self.x + dx, self.y + dy, self.z + dz, self.w, self.d, self.h)

    def turned(self, quarters: int) -> "Box":
        """About the middle of the footprint."""
        if quarters % 2 == 0:
            return self
        shift = (self.w - self.d) / 2
        return Box(self.x + shift, self.y - shift, self.z, self.d, self.w, self.h)


@dataclass(frozen=True)
class Route:
    """A path that starts where its object stands."""

    points: tuple[Vector, ...]
    """Offsets from the object, so that the path goes with it."""
    speed: float = 1.5
    """Tiles a second."""
    loop: bool = False
    """Go on from the last point to the start, instead of back the same way."""
    steer: bool = True
    """Turn to face the way of travel."""


@dataclass(frozen=True, slots=True)
class SceneObject:
    id: int
    shape: str
    """A key of `shapes.SHAPES`."""
    box: Box
    color: str = "#ffffff"
    """As `#rrggbb`. A sprite's pixels are multiplied by it."""
    facing: int = 0
    """Quarter turns of the art within the box: its front looks along +x, +y, -x or -y."""
    name: str = ""
    properties: tuple[tuple[str, str], ...] = ()
    sprite: int | None = None
    """The id of its `Sprite`, if the shape is `sprite`."""
    route: Route | None = None


@dataclass(frozen=True)
class Sprite:
    id: int
    name: str
    png: bytes = field(repr=False)
    size: Vector
    """The footprint and height, in tiles. What the picture has outside this box is not drawn."""
    anchor: tuple[float, float]
    """The point of the picture, in pixels, that stands on the middle of the footprint."""
    tile_pixels: float
    """How many of the picture's pixels are as wide as one tile's diamond."""


@dataclass(frozen=True, eq=False)
class Scene:
    kind: ClassVar[str] = "scene"

    layout: Layout
    ground: NDArray[np.uint8]
    """`Ground` values. It may be larger than the layout, so that shrinking loses no paint."""
    objects: tuple[SceneObject, ...] = ()
    sprites: tuple[Sprite, ...] = ()
    next_id: int = 1
    """Ids are never used twice. This is raised above those that the objects and sprites have."""
    unknown: Unknown = field(default_factory=dict)

    def __post_init__(self) -> None:
        limits.require_within(
            len(self.objects), limits.SCENE_OBJECTS, Text("the number of objects")
        )
        ids = [each.id for each in self.objects] + [each.id for each in self.sprites]
        object.__setattr__(self, "next_id", max(self.next_id, max(ids, default=0) + 1))
        limits.require_within(self.next_id, LARGEST_ID, Text("the next id"))
        read_only(self.ground)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Scene)
            and np.array_equal(self.ground, other.ground)
            and all(
                getattr(self, name) == getattr(other, name)
                for name in ("layout", "objects", "sprites", "next_id", "unknown")
            )
        )

    @classmethod
    def empty(cls, layout: Layout = Layout()) -> "Scene":
        return cls(layout, np.full((layout.depth, layout.width), Ground.GRASS, np.uint8))

    @property
    def terrain(self) -> NDArray[np.uint8]:
        """The ground that is on show."""
        return self.ground[: self.layout.depth, : self.layout.width]

    @cached_property
    def boxes(self) -> Floats:
        return read_only(box_array(each.box for each in self.objects))

    @cached_property
    def rows(self) -> Mapping[int, int]:
        """Each object's place in `objects` and `boxes`, by its id."""
        return {each.id: row for row, each in enumerate(self.objects)}

    @cached_property
    def moving_rows(self) -> list[int]:
        return [row for row, each in enumerate(self.objects) if each.route]

    def find(self, object_id: int) -> SceneObject:
        return self.objects[self.rows[object_id]]

    def sprite(self, sprite_id: int | None) -> Sprite | None:
        return self._sprites_by_id.get(sprite_id)

    @cached_property
    def _sprites_by_id(self) -> Mapping[int | None, Sprite]:
        return {each.id: each for each in self.sprites}


def box_array(boxes: Iterable[Box]) -> Floats:
    return np.fromiter(chain.from_iterable(boxes), np.float64).reshape(-1, 6)
