"""All that drawing needs, as arrays. None of it touches OpenGL, so it can be made on a thread."""

import math
from dataclasses import dataclass
from enum import IntFlag
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.planet.colors import Style, hill_shade, on_border, tile_colors
from workbench.planet.geometry.census import take_census
from workbench.planet.geometry.icosahedron import Floats, direction, dot, unit
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS, Sphere, batches
from workbench.planet.model import Planet
from workbench.planet.surface import Surface, surface_of
from workbench.planet.world.terrain import Bytes

_TILES_IN_A_PATCH = 40
_MOST_SAMPLES = 20_000


class Mark(IntFlag):
    """Why a tile is lit. The shaders know these numbers."""

    POINTED = 1
    BESIDE_POINTED = 2
    SELECTED = 4
    BESIDE_SELECTED = 8
    PATH = 16
    PROBLEM = 32


class Mesh:
    """What depends on the subdivision alone."""

    def __init__(self, sphere: Sphere) -> None:
        self.sphere = sphere
        self.census = take_census(sphere)
        self.corners = np.zeros((len(sphere.corners) + 1, 4), np.float32)
        """With a fourth column for OpenGL, and a row of zeros for a pentagon's -1 to find."""
        self.corners[:-1, :3] = sphere.corners
        self.middles = np.empty((len(sphere), 4), np.float32)
        for batch in batches(len(sphere)):
            self.middles[batch] = self.corners.take(sphere.tile_corners[batch].T, axis=0).sum(0) / 6
        self.middles[:PENTAGONS] *= 6 / 5
        self._gather_patches()

    def tiles_near(self, middle: Floats, angle: float) -> NDArray[np.int32]:
        """At least every tile that reaches within `angle` of a direction."""
        limit = math.cos(min(angle + self._patch_radius, math.pi))
        near = np.flatnonzero(self._patch_centers @ middle >= limit)
        sizes = self._patch_sizes[near]
        shifts = self._patch_starts[near] - (sizes.cumsum() - sizes)
        tiles: NDArray[np.int32] = self._by_patch[np.arange(sizes.sum()) + shifts.repeat(sizes)]
        return tiles

    def _gather_patches(self) -> None:
        """Group the tiles by the cubes of a grid, so that a frame tests patches and not tiles."""
        sphere = self.sphere
        side = min(self.sphere.spacing * math.sqrt(_TILES_IN_A_PATCH), 0.05)
        cubes = ((sphere.centers + 1) / side).astype(np.int32) @ np.array([1, 2**10, 2**20], "i4")
        self._by_patch = np.argsort(cubes).astype(np.int32)
        self._patch_starts = np.flatnonzero(np.diff(cubes[self._by_patch], prepend=-1))
        self._patch_sizes = np.diff(self._patch_starts, append=len(sphere))
        centers = sphere.centers.take(self._by_patch, axis=0)
        self._patch_centers = unit(np.add.reduceat(centers, self._patch_starts))
        farthest = dot(centers, self._patch_centers.repeat(self._patch_sizes, axis=0)).min()
        self._patch_radius = math.acos(min(farthest, 1)) + 0.75 * sphere.spacing


@dataclass(frozen=True, eq=False)
class Scene:
    planet: Planet
    style: Style
    surface: Surface
    mesh: Mesh
    looks: Bytes
    """For each tile: red, green, blue, hill shade, terrace, owner, whether on a border, spare."""

    @cached_property
    def capitals(self) -> dict[int, int]:
        """For each player, a tile in the middle of their land, where their number is written."""
        stride = 1 + len(self.surface.owners) // _MOST_SAMPLES
        owners, capitals = self.surface.owners[::stride], {}
        for player in np.unique(owners[owners > 0]).tolist():
            tiles = stride * np.flatnonzero(owners == player)
            centers = self.surface.sphere.centers[tiles]
            capitals[player] = int(tiles[(centers @ centers.sum(axis=0)).argmax()])
        return capitals

    def best_side(self) -> Floats:
        """The direction, a little north of the equator, from which most relief is seen."""
        sample = slice(None, None, 1 + len(self.looks) // _MOST_SAMPLES)
        sides = direction(18, np.arange(0, 360, 15))
        nearness = (sides @ self.mesh.sphere.centers[sample].T).clip(0)
        best: Floats = sides[(nearness**4 @ np.sqrt(self.surface.terraces[sample])).argmax()]
        return best


def build_scene(planet: Planet, style: Style, previous: Scene | None = None) -> Scene:
    """Whatever is the same as in `previous` is taken from it."""
    surface = surface_of(planet)
    same_grid = previous is not None and previous.planet.grid == planet.grid
    mesh = previous.mesh if previous and same_grid else Mesh(surface.sphere)
    if previous and (previous.planet.parameters, previous.style) == (planet.parameters, style):
        looks, stale = previous.looks.copy(), _changed(previous.surface, surface)
    else:
        looks, stale = np.zeros((len(surface.sphere), 8), np.uint8), np.arange(len(surface.sphere))
    looks[stale] = looks_of(surface, style, stale)
    return Scene(planet, style, surface, mesh, looks)


def looks_of(surface: Surface, style: Style, tiles: Ints) -> Bytes:
    """Rows of `Scene.looks`."""
    looks = np.empty((len(tiles), 8), np.uint8)
    for batch in batches(len(tiles)):
        looks[batch] = _looks(surface, style, tiles[batch])
    return looks


def _changed(old: Surface, new: Surface) -> Ints:
    """With their neighbours, whose shade and borders depend on them."""
    differs = (old.heights != new.heights) | (old.biomes != new.biomes) | (old.owners != new.owners)
    around = new.sphere.neighbors[np.flatnonzero(differs)]
    differs[around[around >= 0]] = True
    return np.flatnonzero(differs)


def _looks(surface: Surface, style: Style, tiles: Ints) -> Bytes:
    looks = np.zeros((len(tiles), 8), np.uint8)
    looks[:, :3] = tile_colors(surface, style, tiles)
    looks[:, 3] = 127.5 * (1 + hill_shade(surface, tiles))
    looks[:, 4] = surface.terraces[tiles]
    looks[:, 5] = surface.owners[tiles]
    looks[on_border(surface, tiles), 6] = 1
    return looks
