"""All that drawing needs, as arrays. None of it touches OpenGL, so it can be made on a thread."""

import math
from dataclasses import dataclass, replace
from enum import IntFlag

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.core.progress import part, report
from workbench.planet.colors import COLORINGS, PlanetStyle, hill_shade, palette, tile_colors
from workbench.planet.geometry.census import take_census
from workbench.planet.geometry.icosahedron import Floats, direction, dot, unit
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS, Sphere, batches
from workbench.planet.lines import border_edges, drawn_widths, river_edges
from workbench.planet.model import Planet
from workbench.planet.surface import Surface, surface_of, surface_under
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


class TileMesh:
    """What depends on the subdivision alone."""

    def __init__(self, sphere: Sphere) -> None:
        self.sphere = sphere
        self.census = take_census(sphere)
        self.corners = np.zeros((len(sphere.corners) + 1, 4), np.float32)
        """The corners, with a fourth column for OpenGL and a row of zeros for a pentagon's -1."""
        self.corners[:-1, :3] = sphere.corners
        self.middles = np.empty((len(sphere), 4), np.float32)
        for batch in batches(len(sphere)):
            self.middles[batch] = self.corners.take(sphere.tile_corners[batch].T, axis=0).sum(0) / 6
        self.middles[:PENTAGONS] *= 6 / 5
        self._gather_patches()

    def tiles_near(self, middle: Floats, angle: float) -> NDArray[np.int32]:
        """The tiles that reach within `angle` of a direction, and perhaps a few more."""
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
class PlanetDrawing:
    planet: Planet
    style: PlanetStyle
    surface: Surface
    mesh: TileMesh
    looks: Bytes
    """Eight bytes for each tile: red, green, blue, hill shade; terrace; owner, plus 32 times the
    river's width; a bit for each edge that the river crosses, plus 128 on a border; resource."""

    @property
    @derived
    def palette(self) -> Bytes:
        """RGBA of the players by id, and then of the resources."""
        colors = [palette(self.surface.tables, table) for table in ("players", "resources")]
        return np.pad(np.vstack(colors), ((0, 0), (0, 1)))

    @property
    @derived
    def has_features(self) -> bool:
        """Whether any river or resource shows."""
        return bool((self.looks[:, 6] & 63).any() or self.looks[:, 7].any())

    @property
    @derived
    def has_borders(self) -> bool:
        return bool(self.surface.owners.any() or self.surface.regions.any())

    @property
    def is_sketch(self) -> bool:
        return self.surface.relief is not self.planet.relief

    def best_side(self) -> Floats:
        """The direction, a little north of the equator, from which most relief is seen."""
        sample = slice(None, None, 1 + len(self.looks) // _MOST_SAMPLES)
        sides = direction(18, np.arange(0, 360, 15))
        nearness = (sides @ self.mesh.sphere.centers[sample].T).clip(0)
        best: Floats = sides[(nearness**4 @ np.sqrt(self.surface.terraces[sample])).argmax()]
        return best


@derived
def hearts(surface: Surface, what: str) -> dict[int, int]:
    """A tile in the middle of the largest part of each of the `owners` or the `regions`."""
    stride = 1 + len(surface.sphere) // _MOST_SAMPLES
    labels, found = getattr(surface, what)[::stride], {}
    for label in np.unique(labels[labels > 0]).tolist():
        tiles = stride * np.flatnonzero(labels == label)
        tiles = tiles[:: 1 + len(tiles) // 150]
        centers = surface.sphere.centers[tiles]
        found[label] = int(tiles[np.exp(8 * centers @ centers.T).sum(axis=0).argmax()])
    return found


def draw_planet(
    planet: Planet, style: PlanetStyle, previous: PlanetDrawing | None = None
) -> PlanetDrawing:
    """Draw a planet, taking from `previous` whatever is the same."""
    with part(0, 0.6):
        surface = surface_of(planet)
    with part(0.6, 1):
        return _drawn(planet, surface, style, previous)


def draw_game(
    planet: Planet, owners: Bytes, style: PlanetStyle, previous: PlanetDrawing | None
) -> PlanetDrawing:
    """Draw a planet with the owners of a game, who may have sea too."""
    surface = surface_of(planet)
    surface = replace(surface, owners=owners, stored_resources=surface.scattered)
    return _drawn(planet, surface, style, previous)


def sketch_planet(planet: Planet, previous: PlanetDrawing) -> PlanetDrawing:
    """Draw a planet quickly, with the climate, rivers and resources of `previous`."""
    is_slow = planet.parameters.has_climate or planet.rivers
    surface = surface_under(planet, previous.surface.relief) if is_slow else surface_of(planet)
    if surface.relief is not planet.relief:
        surface = replace(surface, stored_resources=previous.surface.scattered)
    return _drawn(planet, surface, previous.style, previous)


def looks_of(surface: Surface, style: PlanetStyle, tiles: Ints) -> Bytes:
    """Rows of `PlanetDrawing.looks`."""
    looks = np.empty((len(tiles), 8), np.uint8)
    for batch in batches(len(tiles)):
        report(batch.start / len(tiles))
        looks[batch] = _looks(surface, style, tiles[batch])
    return looks


def _drawn(
    planet: Planet, surface: Surface, style: PlanetStyle, previous: PlanetDrawing | None
) -> PlanetDrawing:
    same_grid = previous is not None and previous.planet.grid == planet.grid
    mesh = previous.mesh if previous and same_grid else TileMesh(surface.sphere)
    if previous and previous.style == style and _is_alike(previous.surface, surface, style):
        looks, stale = previous.looks.copy(), _changed(previous.surface, surface)
    else:
        looks, stale = np.zeros((len(surface.sphere), 8), np.uint8), np.arange(len(surface.sphere))
    looks[stale] = looks_of(surface, style, stale)
    return PlanetDrawing(planet, style, surface, mesh, looks)


def _is_alike(old: Surface, new: Surface, style: PlanetStyle) -> bool:
    """Whether a tile can look different only if it, or a neighbour, has changed."""
    is_local = style.color_by in ("biome", "height", "area", "owner", "region")
    has_weather = new.parameters.has_climate or new.relief.rivers or old.relief.rivers
    same_weather = old.relief is new.relief or not has_weather
    return (
        is_local and same_weather and (old.parameters, old.tables) == (new.parameters, new.tables)
    )


def _changed(old: Surface, new: Surface) -> Ints:
    """The changed tiles with their neighbours, whose shade and borders depend on them."""
    differs = np.zeros(len(new.sphere), bool)
    for name in ("heights", "biomes", "owners", "regions", "resources"):
        differs |= getattr(old, name) != getattr(new, name)
    around = new.sphere.neighbors[np.flatnonzero(differs)]
    differs[around[around >= 0]] = True
    return np.flatnonzero(differs)


def _looks(surface: Surface, style: PlanetStyle, tiles: Ints) -> Bytes:
    looks = np.zeros((len(tiles), 8), np.uint8)
    looks[:, :3] = tile_colors(surface, style, tiles)
    looks[:, 3] = 127.5 * (1 + hill_shade(surface, tiles))
    looks[:, 4] = surface.terraces[tiles]
    looks[:, 5] = surface.owners[tiles]
    widths = drawn_widths(surface)[tiles]
    owned, wet = np.flatnonzero(looks[:, 5]), np.flatnonzero(widths)
    looks[owned, 6] = 128 * border_edges(surface.sphere, surface.owners, tiles[owned]).any(axis=1)
    if len(wet) and COLORINGS[style.color_by].has_rivers:
        edges = np.packbits(river_edges(surface, tiles[wet]), axis=1, bitorder="little")[:, 0]
        looks[wet, 5] |= (widths[wet] << 5) * (edges > 0)
        looks[wet, 6] |= edges
    if COLORINGS[style.color_by].has_resources:
        looks[:, 7] = surface.resources[tiles]
    return looks
