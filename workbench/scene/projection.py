"""The projection onto the screen: x runs down to the right, y down to the left, and z up."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, Text

Floats = NDArray[np.float64]
Number = TypeVar("Number", float, Floats)
Point = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, right and bottom on the screen."""


@dataclass(frozen=True)
class Projection:
    """The width and height of a tile's diamond, and the height of one unit of z, in pixels.

    >>> Projection().to_screen(2, 1, 1)
    (15.0, 5.5)
    """

    tile_width: float = 30
    tile_height: float = 15
    height_step: float = 17

    def __post_init__(self) -> None:
        lengths = (self.tile_width, self.tile_height, self.height_step)
        if not all(0 < length < math.inf for length in lengths):
            cause = Text("a projection's lengths must be above 0, not {lengths}", lengths=lengths)
            raise DocumentError(cause)

    def to_screen(self, x: Number, y: Number, z: Number) -> tuple[Number, Number]:
        return (x - y) * self.tile_width / 2, (x + y) * self.tile_height / 2 - z * self.height_step

    def to_ground(self, across: float, down: float, z: float = 0) -> Point:
        """The `(x, y)` at height `z` that lies under a point of the screen."""
        middle = (down + z * self.height_step) / self.tile_height
        return middle + across / self.tile_width, middle - across / self.tile_width


def turned(x: Number, y: Number, quarters: int) -> tuple[Number, Number]:
    """Turn a point about the origin. A quarter takes +x to +y, which is clockwise on screen."""
    for _ in range(quarters % 4):
        x, y = -y, x
    return x, y


@dataclass(frozen=True)
class Camera:
    """A ground of `size` tiles, turned by quarters so that it again starts at the origin."""

    projection: Projection
    size: tuple[int, int]
    turn: int = 0

    @property
    def view_size(self) -> tuple[int, int]:
        return self.size[::-1] if self.turn % 2 else self.size

    @property
    def _shift(self) -> Point:
        x, y = turned(float(self.size[0]), float(self.size[1]), self.turn)
        return max(-x, 0), max(-y, 0)

    def to_view(self, x: Number, y: Number) -> tuple[Number, Number]:
        x, y = turned(x, y, self.turn)
        return x + self._shift[0], y + self._shift[1]

    def to_screen(self, x: float, y: float, z: float = 0) -> Point:
        return self.projection.to_screen(*self.to_view(x, y), z)

    def to_world(self, across: float, down: float, z: float = 0) -> Point:
        return self.from_view(*self.projection.to_ground(across, down, z))

    def from_view(self, x: float, y: float) -> Point:
        return turned(x - self._shift[0], y - self._shift[1], -self.turn)

    def view_boxes(self, boxes: Floats) -> Floats:
        x, y, z, w, d, h = boxes.T
        first, second = self.to_view(x, y), self.to_view(x + w, y + d)
        sides = (d, w) if self.turn % 2 else (w, d)
        return np.column_stack([*np.minimum(first, second), z, *sides, h])


def screen_bounds(boxes: Floats, projection: Projection) -> Floats:
    """Four rows: the left, top, right and bottom of each box's picture."""
    x, y, z, w, d, h = boxes.T
    left, _ = projection.to_screen(x, y + d, z)
    _, top = projection.to_screen(x, y, z + h)
    right, _ = projection.to_screen(x + w, y, z)
    _, bottom = projection.to_screen(x + w, y + d, z)
    return np.array([left, top, right, bottom])


def reaching(bounds: Floats, area: Area) -> NDArray[np.intp]:
    """The columns of `bounds` that overlap an area."""
    left, top, right, bottom = bounds
    return np.flatnonzero(
        (left < area[2]) & (right > area[0]) & (top < area[3]) & (bottom > area[1])
    )
