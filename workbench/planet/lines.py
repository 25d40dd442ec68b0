"""Rivers and borders: the edges that they take, and their ribbons for a model.

Widths are parts of the way from a tile's middle to a corner. The shaders have the same.
"""

from collections.abc import Iterator

import numpy as np

from workbench.core.derived import derived
from workbench.grid.cells import Mask
from workbench.planet.geometry.icosahedron import Floats, unit
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import PENTAGONS, Sphere
from workbench.planet.solid import Solid, Triangles
from workbench.planet.surface import Surface
from workbench.planet.tables import Natural
from workbench.planet.world.drainage import NOWHERE
from workbench.planet.world.terrain import Bytes

OWNER_BAND, REGION_BAND = 0.3, 0.09
_LIFT = 0.012
"""Ribbons float so far over the ground, in tiles, that the ground does not flicker through."""


def half_widths(widths: Bytes) -> Floats:
    """The way from a river's middle to its bank."""
    return 0.07 + 0.055 * widths.astype(np.float64)


@derived
def drawn_widths(surface: Surface) -> Bytes:
    """The width of the river on each tile. One that reaches the sea runs a little way into it."""
    wet, widths = np.flatnonzero(surface.rivers), surface.rivers.copy()
    if len(wet):
        below = surface.relief.drainage.flows_to[wet]
        np.maximum.at(widths, below[below != NOWHERE], widths[wet[below != NOWHERE]])
    return widths


def river_edges(surface: Surface, tiles: Ints) -> Mask:
    """`[tile, edge]`: where a river crosses. None shows within a lake or under snow."""
    flows_to, around = surface.relief.drainage.flows_to, surface.sphere.neighbors[tiles]

    def is_open(at: Ints) -> Mask:
        biomes = surface.biomes[at]
        return np.asarray(
            (surface.rivers[at] > 0) & (biomes != Natural.LAKE) & (biomes != Natural.SNOW)
        )

    arrives = (flows_to[around] == tiles[:, None]) & (surface.rivers[around] > 0)
    leaves = (around == flows_to[tiles, None]) & (surface.rivers[tiles, None] > 0)
    crossed: Mask = (arrives | leaves) & (around >= 0) & (is_open(around) | is_open(tiles[:, None]))
    return crossed


def border_edges(sphere: Sphere, labels: Bytes, tiles: Ints) -> Mask:
    """`[tile, edge]`: where a tile that has an owner or a region meets one without the same."""
    around, own = sphere.neighbors.take(tiles, axis=0), labels[tiles, None]
    edges: Mask = (labels[around] != own) & (around >= 0) & (own > 0)
    return edges


def river_ribbons(solid: Solid, tiles: Ints) -> Iterator[Triangles]:
    """The rivers on tiles: their arms, the pools where those meet, and then the waterfalls."""
    surface = solid.surface
    crossed = river_edges(surface, tiles)
    tiles, crossed = tiles[crossed.any(axis=1)], crossed[crossed.any(axis=1)]
    middles, starts, ends = _tops(solid, tiles, 2)
    arms = ((starts + ends) / 2 - middles) * crossed[..., None]
    forks = middles + arms.sum(axis=1, keepdims=True) / (crossed.sum(axis=1) + 1.5)[:, None, None]
    widths = half_widths(drawn_widths(surface)[tiles])[:, None, None]
    mouths, along = (starts + ends) / 2, (ends - starts) * widths
    across = (
        unit(np.cross(middles, mouths - forks) + 1e-12) * np.linalg.norm(along, axis=2)[..., None]
    )
    yield _fans(tiles, crossed, forks - across, mouths - along, mouths + along, forks + across)
    rims = (forks + (each - middles) * widths for each in (starts, ends))
    yield _fans(tiles, surface.sphere.neighbors[tiles] >= 0, forks, *rims)
    below = surface.sphere.neighbors[tiles]
    drops = (solid.radii(below) / solid.radii(tiles)[:, None])[..., None]
    lips = mouths + _LIFT * (mouths - middles)
    left, right = lips - along, lips + along
    yield _fans(below, crossed & (drops[..., 0] < 1), left, left * drops, right * drops, right)


def border_ribbons(solid: Solid, labels: Bytes, tiles: Ints, band: float) -> Iterator[Triangles]:
    """A band inside each border, and the wedges that join it to the next tile's."""
    tiles = tiles[labels[tiles] > 0]
    edges = border_edges(solid.surface.sphere, labels, tiles)
    middles, starts, ends = _tops(solid, tiles, 1 if band == OWNER_BAND else 1.5)
    inner_starts, inner_ends = (each + (middles - each) * band for each in (starts, ends))
    yield _fans(tiles, edges, starts, ends, inner_ends, inner_starts)
    sides, along = np.where(tiles < PENTAGONS, 5, 6)[:, None], (ends - starts) * band
    before, after = (np.take_along_axis(edges, (np.arange(6) + by) % sides, 1) for by in (-1, 1))
    is_open = ~edges & (np.arange(6) < sides)
    yield _fans(tiles, is_open & before, starts, starts + along, inner_starts)
    yield _fans(tiles, is_open & after, ends - along, ends, inner_ends)


def _tops(solid: Solid, tiles: Ints, lifts: float) -> tuple[Floats, Floats, Floats]:
    """`[tile, edge]`: the middle of each top and the two ends of each edge, a little above it."""
    sphere = solid.surface.sphere
    higher = 1 + lifts * _LIFT * sphere.spacing
    rims = sphere.corners[sphere.outlines(tiles)] * (higher * solid.radii(tiles))[:, None, None]
    return higher * solid.middles(tiles)[:, None], rims, np.roll(rims, -1, axis=1)


def _fans(tiles: Ints, wanted: Mask, *corners: Floats) -> Triangles:
    """A polygon of these corners for each wanted `[tile, edge]`."""
    points = np.stack(np.broadcast_arrays(*corners), axis=2)[wanted]
    fan = np.array([(0, corner, corner + 1) for corner in range(1, len(corners) - 1)])
    faces = len(corners) * np.arange(len(points))[:, None, None] + fan
    owners = np.broadcast_to(tiles if tiles.ndim > 1 else tiles[:, None], wanted.shape)[wanted]
    return Triangles(points.reshape(-1, 3), owners.repeat(len(corners)), faces.reshape(-1, 3))
