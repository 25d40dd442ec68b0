"""The planet as triangles: a top for each tile, and a wall wherever a neighbour is lower."""

import math
from dataclasses import dataclass

import numpy as np

from workbench.planet.geometry.icosahedron import Floats, dot
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS
from workbench.planet.surface import Surface
from workbench.planet.world.terrain import TERRACES

_FAN = np.array([(6, corner, (corner + 1) % 6) for corner in range(6)])
# A wall's points are the top, middle and foot of one end, and then those of the other.
_WALL = np.array([(0, 1, 3), (1, 2, 5), (1, 5, 4), (1, 4, 3)])


@dataclass(frozen=True)
class Triangles:
    points: Floats
    tiles: Ints
    """The tile of each point."""
    faces: Ints
    """Three points each, counter-clockwise from outside."""


@dataclass(frozen=True)
class Solid:
    surface: Surface
    step: float
    """The height of a terrace in radii; 0 for a smooth ball."""

    @property
    def inner_radius(self) -> float:
        """The radius of a ball that lies wholly under the flat tiles."""
        return math.cos(0.7 * self.surface.sphere.spacing)

    @property
    def outer_radius(self) -> float:
        return 1 + TERRACES * self.step

    def radii(self, tiles: Ints) -> Floats:
        return 1 + self.step * self.surface.terraces[tiles].astype(np.float64)

    def middles(self, tiles: Ints) -> Floats:
        """The middle of each tile's top, which is flat and so lies a little inside the sphere."""
        sphere = self.surface.sphere
        rows = sphere.tile_corners[tiles]
        real = (rows >= 0)[..., None]
        mean: Floats = (sphere.corners[rows] * real).sum(axis=1) / real.sum(axis=1)
        return mean * self.radii(tiles)[:, None]

    def tops(self, tiles: Ints) -> Triangles:
        sphere = self.surface.sphere
        rims = sphere.corners[sphere.outlines(tiles)] * self.radii(tiles)[:, None, None]
        points = np.concatenate([rims, self.middles(tiles)[:, None]], axis=1)
        faces = 7 * np.arange(len(tiles))[:, None, None] + _FAN
        real = sphere.tile_corners[tiles] >= 0
        return Triangles(points.reshape(-1, 3), tiles.repeat(7), faces[real])

    def walls(self, tiles: Ints) -> Triangles:
        """The tiles' walls.

        Each end has a point at the third tile's height, so the solid is closed.
        """
        sphere = self.surface.sphere
        around = sphere.neighbors[tiles]
        row, edge = np.nonzero((around >= 0) & (self.radii(around) < self.radii(tiles)[:, None]))
        owners = tiles[row]
        sides = np.where(owners < PENTAGONS, 5, 6)
        top, foot = self.radii(owners), self.radii(around[row, edge])
        radii, corners = [], []
        for corner, third in ((edge, edge - 1), (edge + 1, edge + 1)):
            radii += [top, self.radii(around[row, third % sides]).clip(foot, top), foot]
            corners += 3 * [sphere.corners[sphere.tile_corners[owners, corner % sides]]]
        points = np.stack(corners, axis=1) * np.stack(radii, axis=1)[..., None]
        real = np.stack([radii[upper] > radii[upper + 1] for upper in (0, 1, 4, 3)], axis=1)
        faces = 6 * np.arange(len(owners))[:, None, None] + _WALL
        return Triangles(points.reshape(-1, 3), owners.repeat(6), faces[real])

    def hit(self, origin: Floats, heading: Floats) -> int | None:
        """The tile whose top or wall a ray from outside meets first. `heading` is a unit vector."""
        tiles = self._along(origin, heading)
        hits = [_first_hit(part, origin, heading) for part in (self.tops(tiles), self.walls(tiles))]
        return min(filter(None, hits), default=(0, None))[1]

    def _along(self, origin: Floats, heading: Floats) -> Ints:
        """The tiles over or beside which the ray passes, between the peaks and the sea."""
        sphere = self.surface.sphere
        closest = -float(origin @ heading)
        miss = float(origin @ origin) - closest**2
        if miss > self.outer_radius**2:
            return np.empty(0, np.int32)
        outer = math.sqrt(self.outer_radius**2 - miss)
        end = -math.sqrt(self.inner_radius**2 - miss) if miss < self.inner_radius**2 else outer
        samples = np.linspace(-outer, end, 2 + int(3 * (end + outer) / sphere.spacing))
        return sphere.within(sphere.tiles_at(origin + (closest + samples[:, None]) * heading), 1)


def _first_hit(triangles: Triangles, origin: Floats, heading: Floats) -> tuple[float, int] | None:
    corners = triangles.points[triangles.faces] - origin
    # The ray goes through the front of a triangle if it passes each edge on the same side.
    sides = np.cross(corners, np.roll(corners, -1, axis=1)) @ heading
    met = np.flatnonzero((sides <= 1e-15).all(axis=1) & (sides.sum(axis=1) < 0))
    if not len(met):
        return None
    a, b, c = np.moveaxis(corners[met], 1, 0)
    distances = dot(a, np.cross(b, c)) / sides[met].sum(axis=1)
    return float(distances.min()), int(triangles.tiles[triangles.faces[met[distances.argmin()], 0]])
