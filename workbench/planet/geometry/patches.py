"""Tiles that hang together, and the ways across them."""

import heapq

import numpy as np
from numpy.typing import NDArray

from workbench.core.progress import report
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere

Mask = NDArray[np.bool]


class Patch:
    """Some of a sphere's tiles, numbered by their place in `tiles`."""

    def __init__(self, sphere: Sphere, tiles: Ints) -> None:
        self.tiles = tiles
        # The extra entry is what a pentagon's -1 finds.
        places = np.full(len(sphere) + 1, -1, np.int32)
        places[tiles] = np.arange(len(tiles))
        self.neighbors = places[sphere.neighbors[tiles]]
        """-1 for a neighbour outside the patch."""
        rows, sides = np.nonzero(self.neighbors > np.arange(len(tiles))[:, None])
        self._edges = np.array([rows, self.neighbors[rows, sides]])

    def pieces(self, labels: NDArray[np.generic] | None = None) -> Ints:
        """For each tile, the lowest one that can be reached from it without changing label."""
        pieces, edges = np.arange(len(self.tiles)), self._edges
        if labels is not None:
            edges = edges[:, labels[edges[0]] == labels[edges[1]]]
        while edges.size:
            np.minimum.at(pieces, edges.max(axis=0), edges.min(axis=0))
            while not np.array_equal(joined := pieces[pieces], pieces):
                pieces = joined
            edges = pieces[edges]
            edges = edges[:, edges[0] != edges[1]]
        return pieces

    def crossings(self, labels: NDArray[np.generic]) -> Ints:
        """Two rows: each pair of neighbours whose labels differ."""
        crossings: Ints = self._edges[:, labels[self._edges[0]] != labels[self._edges[1]]]
        return crossings


def pieces_of(sphere: Sphere, wanted: Mask) -> Ints:
    """For each wanted tile a number that is its piece's alone, counted from 0; elsewhere -1."""
    patch, pieces = Patch(sphere, np.flatnonzero(wanted)), np.full(len(sphere), -1, np.int32)
    pieces[patch.tiles] = np.unique(patch.pieces(), return_inverse=True)[1]
    return pieces


def beside(sphere: Sphere, wanted: Mask) -> Mask:
    """The tiles that have a wanted neighbour."""
    return np.asarray(np.append(wanted, False)[sphere.neighbors].any(axis=1))


def sums_within(sphere: Sphere, tiles: Ints, values: Floats, radius: int) -> Floats:
    """`[steps, tile]`: the values at most so many steps from each of `tiles`, added up."""
    count = len(sphere)
    # A key holds which of `tiles` a ring belongs to, and a tile of that ring.
    inner = ring = np.arange(len(tiles), dtype=np.int64) * count + tiles
    sums = [values[tiles]]
    for _ in range(radius):
        owners, members = np.divmod(ring, count)
        around = sphere.neighbors[members]
        keys = np.sort((owners[:, None] * count + around)[around >= 0])
        keys = keys[np.diff(keys, prepend=-1) > 0]
        inner, ring = ring, keys[~np.isin(keys, np.union1d(inner, ring), assume_unique=True)]
        sums.append(sums[-1] + np.bincount(ring // count, values[ring % count], len(tiles)))
    return np.array(sums)


def cheapest_path(sphere: Sphere, start: int, goal: int, costs: Floats) -> list[int]:
    """With both its ends; empty if there is none. A step costs what the tile that it leads to
    does, and a tile that costs 0 cannot be entered."""
    came_from: dict[int, int] = {}
    queue = [(0.0, start, start)]
    while queue and goal not in came_from:
        spent, tile, previous = heapq.heappop(queue)
        if tile not in came_from:
            came_from[tile] = previous
            report(len(came_from) / len(sphere))
            for other in sphere.neighbors[tile].tolist():
                if other >= 0 and other not in came_from and costs[other]:
                    heapq.heappush(queue, (spent + float(costs[other]), other, tile))
    path = [goal] if goal in came_from else []
    while path and path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
