"""The props' shapes, built from a few solids with no undersides.

Y is up, and a tile's corners are 1 from its middle. No prop leaves its tile.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from workbench.planet.geometry.icosahedron import Floats, unit

_Paint = tuple[float, float, float, float]
_Spot = tuple[float, float]


@dataclass(frozen=True, eq=False)
class PropModel:
    points: Floats
    """Three for each triangle, counter-clockwise from outside."""
    paints: Floats
    """sRGB for each point, and then 1 where that multiplies the prop's tint, or else 0."""

    def __add__(self, other: "PropModel") -> "PropModel":
        return PropModel(
            np.vstack([self.points, other.points]), np.vstack([self.paints, other.paints])
        )

    @property
    def normals(self) -> Floats:
        a, b, c = self.points.reshape(-1, 3, 3).swapaxes(0, 1)
        return unit(np.cross(b - a, c - a)).repeat(3, axis=0)

    def colors(self, tints: Floats) -> Floats:
        """`[prop, point]`: the colours of props of these tints, all from 0 to 1."""
        factors = np.where(self.paints[:, 3:] > 0, tints[:, None], 1)
        return np.asarray((self.paints[:, :3] * factors).clip(0, 1))


_TINT: _Paint = (1, 1, 1, 1)
_LEAVES: _Paint = (0.62, 0.84, 0.56, 1)
_YOUNG_LEAVES: _Paint = (1.5, 1.16, 0.72, 1)
_WOOD: _Paint = (0.47, 0.31, 0.19, 0)
_SNOW: _Paint = (0.98, 0.99, 1, 0)
_STONE: _Paint = (0.62, 0.57, 0.56, 0)
_PLASTER: _Paint = (1, 0.95, 0.84, 0)
_PALE: _Paint = (1.1, 1.08, 1.06, 1)
_DARK: _Paint = (0.8, 0.8, 0.8, 1)


def _painted(triangles: ArrayLike, paint: _Paint) -> PropModel:
    points = np.reshape(triangles, (-1, 3)).astype(float)
    return PropModel(points, np.tile(paint, (len(points), 1)).astype(float))


def _turned(
    at: _Spot, sides: int, paint: _Paint, *rings: tuple[float, float], stretch: float = 1
) -> PropModel:
    """A solid as from a lathe, through rings of a radius and a height, from the ground up."""
    angles = 2 * np.pi * (np.arange(sides + 1) + 0.5) / sides
    circle = np.column_stack([stretch * np.cos(angles), 0 * angles, -np.sin(angles)])
    loops = [radius * circle + (at[0], height, at[1]) for radius, height in rings]
    triangles = []
    for index, (low, high) in enumerate(pairwise(loops)):
        if rings[index][0]:
            triangles += list(zip(low[:-1], low[1:], high[1:], strict=True))
        if rings[index + 1][0]:
            triangles += list(zip(low[:-1], high[1:], high[:-1], strict=True))
    return _painted(triangles, paint)


def _cone(at: _Spot, sides: int, paint: _Paint, radius: float, height: float) -> PropModel:
    return _turned(at, sides, paint, (radius, 0), (0, height))


def _tree(at: _Spot, size: float, paint: _Paint) -> PropModel:
    return _turned(at, 5, paint, (0, 0), (0.36 * size, 0.5 * size), (0, 0.88 * size))


def _on_a_trunk(at: _Spot, sides: int, paint: _Paint, radius: float, height: float) -> PropModel:
    crown = _turned(at, sides, paint, (radius, height), (0, height + 0.22))
    return crown + _cone(at, 3, _WOOD, 0.1, height + 0.15)


def _palm(at: _Spot, height: float, paint: _Paint) -> PropModel:
    angles = 2 * np.pi * np.arange(5)[:, None] / 5 + (-0.42, 0.42) + height * 9
    tips = np.stack([0.4 * np.cos(angles), 0 * angles - 0.17, -0.4 * np.sin(angles)], axis=-1)
    fronds = np.add(np.concatenate([tips, np.zeros((5, 1, 3))], axis=1), (at[0], height, at[1]))
    return _painted(fronds, paint) + _cone(at, 3, _WOOD, 0.09, height)


def _house(at: _Spot, size: float, roof: _Paint) -> PropModel:
    walls = _turned(at, 4, _PLASTER, (size, 0), (size, size))
    return walls + _turned(at, 4, roof, (1.2 * size, size), (0, 2.1 * size))


def _flag(foot: float, top: float) -> PropModel:
    cloth = np.array([(0, top, 0), (0, top - 0.34, 0.1), (0.62, top - 0.17, 0.05)])
    pole = _turned((0, 0), 3, _WOOD, (0.05, foot), (0, top + 0.08))
    return pole + _painted([cloth, cloth[::-1]], _TINT)


def _fish(at: _Spot) -> PropModel:
    body = _turned(at, 6, _TINT, (0.15, 0.02), (0, 0.2), stretch=2.3)
    tail = np.array([(-0.24, 0.08, 0), (-0.52, 0.08, -0.17), (-0.52, 0.08, 0.17)])
    return body + _painted(np.add(tail, (at[0], 0, at[1])), _DARK)


PROP_MODELS = {
    "trees": _tree((0.33, 0.12), 1.05, _LEAVES)
    + _tree((-0.27, 0.28), 0.85, _YOUNG_LEAVES)
    + _tree((-0.1, -0.35), 0.95, _LEAVES),
    "pines": _cone((0.33, 0.1), 5, _LEAVES, 0.31, 1.15)
    + _cone((-0.25, 0.3), 5, _DARK, 0.27, 0.9)
    + _cone((-0.12, -0.35), 5, _LEAVES, 0.29, 1.0),
    "palms": _palm((0.28, 0.1), 0.9, (2.6, 1.42, 0.9, 1))
    + _palm((-0.25, -0.16), 0.66, _YOUNG_LEAVES),
    "acacia": _on_a_trunk((0.14, 0.08), 6, (0.5, 0.76, 0.62, 1), 0.38, 0.45),
    "tufts": _cone((0.3, 0.1), 3, _LEAVES, 0.14, 0.3)
    + _cone((0.12, 0.27), 3, _DARK, 0.11, 0.22)
    + _cone((-0.3, -0.2), 3, _LEAVES, 0.13, 0.27),
    "dunes": _turned((0.08, 0.24), 4, _PALE, (0.3, 0), (0, 0.26), stretch=2.2)
    + _turned((-0.08, -0.28), 4, _TINT, (0.24, 0), (0, 0.2), stretch=2.2),
    "peak": _turned((0, 0), 5, _STONE, (0.72, 0), (0.3, 0.72))
    + _turned((0, 0), 5, _SNOW, (0.3, 0.72), (0, 1.3)),
    "floes": _cone((0.25, 0.1), 4, _SNOW, 0.36, 0.3) + _cone((-0.3, -0.2), 3, _SNOW, 0.26, 0.18),
    "sheaf": _turned((0, 0), 6, (0.9, 0.75, 0.5, 1), (0.3, 0), (0.15, 0.3))
    + _turned((0, 0), 6, _TINT, (0.15, 0.3), (0.42, 0.62), (0, 0.86)),
    "fish": _fish((0.16, 0.2)) + _fish((-0.04, -0.22)),
    "ore": _turned((0.16, 0.08), 5, _TINT, (0.38, 0), (0.28, 0.36), (0, 0.5))
    + _cone((-0.32, 0.16), 4, (1.7, 1.7, 1.7, 1), 0.24, 0.34)
    + _cone((-0.14, -0.34), 4, _DARK, 0.24, 0.3),
    "crystal": _turned((0.08, 0), 5, _TINT, (0.14, 0), (0.32, 0.5), (0, 0.95))
    + _turned((-0.32, 0.18), 4, (1.1, 1.35, 2, 1), (0.08, 0), (0.18, 0.26), (0, 0.52)),
    "town": _house((0.3, 0.16), 0.27, _TINT)
    + _house((-0.3, 0.24), 0.22, _DARK)
    + _house((-0.08, -0.32), 0.3, _TINT),
    "keep": _turned((0, 0), 6, _PLASTER, (0.46, 0), (0.42, 0.6))
    + _turned((0, 0), 6, _TINT, (0.56, 0.6), (0, 1.1))
    + _flag(1.0, 1.65),
}
PROP_NAMES = tuple(PROP_MODELS)
