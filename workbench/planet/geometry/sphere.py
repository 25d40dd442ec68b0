"""Goldberg polyhedra, and the questions that a game asks of one."""

import math
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.core import DocumentError, Text, limits
from workbench.planet.geometry import icosahedron
from workbench.planet.geometry.icosahedron import (
    ASCENDING,
    FACES,
    TO_WEIGHTS,
    VERTICES,
    Floats,
    dot,
    unit,
)
from workbench.planet.geometry.lattice import STEPS, Ints, Lattice, Sites
from workbench.planet.geometry.locator import Locator

MOST_TILES = 1_050_000
PENTAGONS = 12
"""The number of pentagons, which are always the first tiles."""
_BATCH = 2**15  # Arrays this long stay in the processor's cache.
EXPORT_BATCH = 2**10
"""Spelling out numbers holds Python's lock, so more at once would make the window stutter."""


def tile_count(m: int, n: int = 0) -> int:
    """Count the tiles of GP(m, n). Raises `ValueError` unless it exists within the limit."""
    if m < 1 or n < 0:
        cause = Text("GP({m}, {n}) needs a subdivision from 1 and a twist from 0", m=m, n=n)
        raise DocumentError(cause)
    count = 10 * (m * m + m * n + n * n) + 2
    limits.require_within(count, MOST_TILES, Text("the number of tiles"))
    return count


def batches(count: int, size: int = _BATCH) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


@dataclass(frozen=True, eq=False, repr=False)
class Sphere:
    """GP(m, n) on the unit sphere, with north at +Y. Tiles 0 to 11 are the pentagons."""

    m: int
    n: int
    centers: Floats
    """`(F, 3)`."""
    corners: Floats
    """`(V, 3)`."""
    tile_corners: NDArray[np.int32]
    """`(F, 6)`, counter-clockwise from outside. A pentagon's last entry is -1."""
    neighbors: NDArray[np.int32]
    """`(F, 6)`. Entry `k` lies across the edge from corner `k` to the next."""
    locator: Locator

    def __len__(self) -> int:
        return len(self.centers)

    def __repr__(self) -> str:
        return f"goldberg({self.m}, {self.n})"

    @property
    def spacing(self) -> float:
        """The usual distance between neighbouring centres."""
        return math.sqrt(8 * math.pi / math.sqrt(3) / len(self))

    @cached_property
    def areas(self) -> Floats:
        """The area of each tile, in steradians. They add up to 4π."""
        areas = np.concatenate([self.areas_of(tiles) for tiles in batches(len(self))])
        areas.setflags(write=False)
        return areas

    def areas_of(self, tiles: Ints | slice) -> Floats:
        """`areas[tiles]`, without working out all the others."""
        a, b = self.centers[tiles, None], self.corners.take(self.outlines(tiles), axis=0)
        c = np.roll(b, -1, axis=1)
        halves = np.arctan2(dot(a, np.cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a))
        areas: Floats = 2 * halves.sum(axis=1)
        return areas

    def outlines(self, tiles: Ints | slice) -> Ints:
        """`tile_corners[tiles]`, with a pentagon's first corner again in place of -1."""
        rows = self.tile_corners[tiles]
        return np.where(rows < 0, rows[:, :1], rows)

    def lat_lon(self, tiles: ArrayLike) -> tuple[Floats, Floats]:
        """The latitude and longitude of the centre of a tile, or of several, in degrees."""
        return icosahedron.coordinates(self.centers[self.checked(tiles)])

    def tile_at(self, direction: ArrayLike) -> int:
        """The tile that contains a direction, which is not always the one with the nearest centre.

        >>> goldberg(4).tile_at((0, 2, 0))
        0
        """
        return int(self.tiles_at(direction))

    def tile_at_lat_lon(self, latitude: float, longitude: float) -> int:
        """The tile at a place given in degrees."""
        if not -90 <= latitude <= 90:
            raise ValueError(f"a latitude is from -90 to 90, not {latitude}")
        return self.tile_at(icosahedron.direction(latitude, longitude))

    def tiles_at(self, directions: ArrayLike) -> Ints:
        """`tile_at` for an array `(…, 3)`."""
        points = np.asarray(directions, np.float64)
        if points.shape[-1:] != (3,) or not _are_directions(points):
            raise ValueError("a direction is three finite numbers that are not all zero")
        flat = points.reshape(-1, 3)
        found = np.empty(len(flat), np.int32)
        for batch in batches(len(flat)):
            tiles, doubtful = self.locator.estimate(flat[batch])
            tiles[doubtful] = self._walk(tiles[doubtful], unit(flat[batch][doubtful]))
            found[batch] = tiles
        return found.reshape(points.shape[:-1])

    def ring(self, tile: int, radius: int) -> Ints:
        """The tiles exactly `radius` steps away, by id.

        >>> [len(goldberg(4).ring(0, radius)) for radius in range(3)]
        [1, 5, 10]
        """
        return next(islice(self.waves(tile), _steps(radius), None), np.empty(0, np.int32))

    def within(self, tiles: ArrayLike, radius: int) -> Ints:
        """The tiles at most `radius` steps from a tile or from any of several, nearest first."""
        waves = islice(self.waves(tiles), _steps(radius) + 1)
        return np.concatenate([np.empty(0, np.int32), *waves])

    def distance(self, start: int, goal: int) -> int:
        """The fewest steps from one tile to another."""
        return len(self.path(start, goal)) - 1

    def path(self, start: int, goal: int, passable: ArrayLike | None = None) -> list[int]:
        """A shortest path with both its ends, over the tiles marked `passable`; empty if none."""
        self.checked(start)
        steps = np.full(len(self) + 1, -1, np.int32)
        for count, wave in enumerate(self.waves(goal, passable)):
            steps[wave] = count
            if steps[start] >= 0:
                break
        else:
            return []
        # Of the many shortest paths, keep to the one nearest the great circle.
        off_course = np.cross(self.centers[start], self.centers[goal])
        path = [int(start)]
        while (left := steps[path[-1]]) > 0:
            around = self.neighbors[path[-1]]
            onward = around[steps[around] == left - 1]
            path.append(int(onward[np.abs(self.centers[onward] @ off_course).argmin()]))
        return path

    def waves(self, start: ArrayLike, passable: ArrayLike | None = None) -> Iterator[Ints]:
        """The start, then the tiles one step from it, and so on until none is left."""
        # The extra entry is what a pentagon's -1 finds.
        unseen = np.zeros(len(self) + 1, bool)
        unseen[:-1] = True if passable is None else passable
        wave = self.checked(start).ravel()
        while len(wave := np.unique(wave[unseen[wave]])):
            yield wave
            unseen[wave] = False
            wave = self.neighbors[wave].ravel()

    def checked(self, tiles: ArrayLike) -> Ints:
        ids = np.asarray(tiles)
        if ids.size and (ids.dtype.kind not in "iu" or ((ids < 0) | (ids >= len(self))).any()):
            raise ValueError(f"a tile's id is from 0 to {len(self) - 1}, not {ids}")
        return ids.astype(np.int32)

    def _walk(self, tiles: Ints, points: Floats) -> Ints:
        """Step each tile across its edges until it contains its point."""
        moving = np.arange(len(tiles))
        while len(moving):
            distinct, which = np.unique(tiles[moving], return_inverse=True)
            corners = self.corners.take(self.outlines(distinct), axis=0)
            normals = np.cross(corners, np.roll(corners, -1, axis=1))
            inward = dot(normals.take(which, axis=0), points.take(moving, axis=0)[:, None])
            outside = (inward < -1e-15).any(axis=1)
            moving = moving[outside]
            tiles[moving] = self.neighbors[tiles[moving], inward[outside].argmin(axis=1)]
        return tiles


def goldberg(m: int, n: int = 0) -> Sphere:
    """The Goldberg polyhedron GP(m, n), of 10(m² + mn + n²) + 2 tiles. Its arrays are read-only.

    GP(0, n) is GP(n, 0). Raises `ValueError` at once past about a million tiles.

    >>> football = goldberg(1, 1)
    >>> len(football.centers), len(football.corners)
    (32, 60)
    """
    m, n = operator.index(m), operator.index(n)
    if m == 0 < n:
        m, n = n, m
    tile_count(m, n)
    lattice = Lattice(m, n)
    on_face = _sites_of_a_face(lattice.tiles)
    centers = _on_every_face(
        lattice, lattice.tiles, unit(lattice.weights[:, on_face].T @ VERTICES[FACES[0]])
    )
    centers[:PENTAGONS] = VERTICES
    arrays = (
        centers,
        _on_every_face(lattice, lattice.corners, _centroids(lattice, centers)),
        lattice.ids_round_tiles(lattice.corners, STEPS + np.roll(STEPS, 1, axis=0)),
        lattice.ids_round_tiles(lattice.tiles, 3 * STEPS),
    )
    for array in arrays:
        array.setflags(write=False)
    return Sphere(m, n, *arrays, Locator(lattice))


_IN_USE: WeakValueDictionary[tuple[int, int], Sphere] = WeakValueDictionary()


def shared_sphere(m: int, n: int) -> Sphere:
    """The GP(m, n) that some planet holds already, or else a new one. Nothing here keeps it."""
    return _IN_USE.get((m, n)) or _IN_USE.setdefault((m, n), goldberg(m, n))


def _are_directions(points: Floats) -> bool:
    return bool(np.isfinite(points).all() and dot(points, points).all())


def _steps(radius: int) -> int:
    if radius < 0:
        raise ValueError(f"a radius is from 0, not {radius}")
    return operator.index(radius)


def _sites_of_a_face(sites: Sites) -> Ints:
    return np.concatenate([sites.inside, *sites.on_sides])


def _centroids(lattice: Lattice, centers: Floats) -> Floats:
    """The centroids of the first face's geodesic triangles, pushed onto the sphere."""
    sites = _sites_of_a_face(lattice.corners)
    x, y = lattice.x[sites], lattice.y[sites]
    facing = 3 - 2 * (x % 3)
    ends = [
        lattice.site_at(x + facing * i, y + facing * j) for i, j in ((-1, -1), (2, -1), (-1, 2))
    ]
    return unit(centers[lattice.ids[0, ends]].sum(axis=0))


def _on_every_face(lattice: Lattice, sites: Sites, on_first_face: Floats) -> Floats:
    """The other faces are turned copies of the first, so only a twentieth is worked out."""
    turns = TO_WEIGHTS[0] @ VERTICES[FACES]
    inside, on_sides = np.split(on_first_face, [len(sites.inside)])
    points = np.empty((sites.count, 3))
    np.matmul(inside, turns, out=points[sites.first_inner :].reshape(20, -1, 3))
    for side, on_side in enumerate(np.split(on_sides, 3)):
        faces = np.flatnonzero(ASCENDING[:, side])
        points[lattice.ids[faces[:, None], sites.on_sides[side]]] = on_side @ turns[faces]
    return points
