"""Counting a polyhedron's parts from its arrays, and testing what must hold of them."""

from dataclasses import dataclass

import numpy as np

from workbench.planet.geometry.icosahedron import dot
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere, batches


@dataclass(frozen=True)
class Census:
    hexagons: int
    pentagons: int
    vertices: int
    edges: int
    faces: int

    @property
    def euler(self) -> int:
        return self.vertices - self.edges + self.faces


def take_census(sphere: Sphere) -> Census:
    """Count the mesh's parts. No formula is used, so a faulty mesh gives faulty numbers."""
    used, sides = np.zeros(len(sphere.corners), bool), np.zeros(7, int)
    keys = []
    for batch in batches(len(sphere)):
        start = sphere.outlines(batch)
        end = np.roll(start, -1, axis=1)
        used[start] = True
        sides += np.bincount((sphere.tile_corners[batch] >= 0).sum(axis=1), minlength=7)
        pairs = np.minimum(start, end).astype(np.int64) << 32 | np.maximum(start, end)
        keys.append(_distinct(pairs[start != end]))
    edges = _distinct(np.concatenate(keys))
    return Census(int(sides[6]), int(sides[5]), int(used.sum()), len(edges), len(sphere))


def _distinct(keys: Ints) -> Ints:
    """`np.unique`, several times as fast for keys that are nearly in order already."""
    keys.sort(kind="stable")
    return keys.compress(np.append(True, keys[1:] != keys[:-1]))


def badly_joined(sphere: Sphere) -> Ints:
    """Tiles with an edge that the neighbour across it does not have, reversed and leading back."""
    outlines = sphere.outlines(slice(None))
    ends = np.roll(outlines, -1, axis=1)
    wrong = np.zeros(len(sphere), bool)
    for batch in batches(len(sphere)):
        tiles, across = np.arange(batch.start, batch.stop)[:, None], sphere.neighbors[batch]
        back = 6 * across + (sphere.neighbors.take(across, axis=0) == tiles[..., None]).argmax(-1)
        joined = sphere.neighbors.take(back) == tiles
        joined &= (outlines.take(back) == ends[batch]) & (ends.take(back) == outlines[batch])
        wrong[batch] = ~np.where(sphere.tile_corners[batch] < 0, across < 0, joined).all(axis=1)
    return np.flatnonzero(wrong)


def wound_inward(sphere: Sphere) -> Ints:
    wrong = np.zeros(len(sphere), bool)
    for batch in batches(len(sphere)):
        a, b, c = sphere.corners.take(sphere.tile_corners[batch, ::2].T, axis=0)
        wrong[batch] = dot(np.cross(b - a, c - a), sphere.centers[batch]) <= 0
    return np.flatnonzero(wrong)
