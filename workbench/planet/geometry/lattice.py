"""The triangular lattice on one face, and the exact numbering of its sites over all twenty.

A face is the triangle (0, 0), (m, n), (-n, m + n) of a lattice whose axes meet at 60°. A *site* is
a lattice point, which becomes a tile, or the middle of a lattice triangle, which becomes a corner.
Sites are measured in thirds of a step, so they and their three *weights* (how much of each of the
face's vertices they hold) are whole numbers, and faces agree on what they share without rounding.

Ids run over the 12 vertices (tiles only), then the 30 edges, then the insides of the 20 faces.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.planet.geometry.icosahedron import ACROSS, ASCENDING, EDGE_OF, FACES, FANS

Ints = NDArray[np.signedinteger[Any]]

STEPS = np.array([(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)])
"""The steps to the six neighbours, counter-clockwise."""
MARGIN = 2
"""Rows of sites kept round the face."""


class Lattice:
    def __init__(self, m: int, n: int) -> None:
        self.m, self.n = m, n
        self.triangles = m * m + m * n + n * n
        """The number of triangles in each face."""
        self.side = m + n + 1 + 2 * MARGIN
        self.origin = (n + MARGIN, MARGIN)
        """The column and row of the face's first vertex, in a square of `side` lattice points."""
        row, column, third = np.indices((self.side, self.side, 3), np.int32).reshape(3, -1)
        self.x = 3 * (column - self.origin[0]) + third
        self.y = 3 * (row - self.origin[1]) + third
        self.weights = self.weights_at(self.x, self.y)
        lowest = np.minimum(np.minimum(*self.weights[:2]), self.weights[2])
        self.tiles = Sites(self, third == 0, lowest, first=12)
        self.corners = Sites(self, third != 0, lowest, first=0)
        self.ids = np.zeros((20, len(third)), np.int32)
        """The id of each site in a face or within a step of it, by face."""
        one_step = 3.5 * self.triangles**0.5
        for sites in (self.tiles, self.corners):
            self.ids[:, sites.inside] = sites.inner_ids()
            fringe = np.flatnonzero(sites.mask & (lowest <= 0) & (lowest >= -one_step))
            faces = np.repeat(np.arange(20), len(fringe))
            weights = np.tile(self.weights[:, fringe], 20)
            self.ids[:, fringe] = self._identify(sites, faces, weights).reshape(20, -1)

    def weights_at(self, x: Ints, y: Ints) -> Ints:
        second, third = (self.m + self.n) * x + self.n * y, self.m * y - self.n * x
        return np.stack([3 * self.triangles - second - third, second, third])

    def site_at(self, x: Ints, y: Ints) -> Ints:
        point: Ints = (y // 3 + self.origin[1]) * self.side + x // 3 + self.origin[0]
        return 3 * point + x % 3

    def sites_round(self, sites: Ints, offsets: Ints) -> Ints:
        """`(len(sites), len(offsets))`, for offsets in thirds."""
        return self.site_at(
            self.x[sites, None] + offsets[:, 0], self.y[sites, None] + offsets[:, 1]
        )

    def ids_round_tiles(self, sites: "Sites", offsets: Ints) -> NDArray[np.int32]:
        """The ids of the `sites` at six offsets from every tile; five for a pentagon."""
        tiles = self.tiles
        found = np.full((tiles.count, 6), -1, np.int32)
        inner = found[tiles.first_inner :].reshape(20, -1, 6)
        self.ids.take(self.sites_round(tiles.inside, offsets), axis=1, out=inner, mode="clip")
        for side, on_side in enumerate(tiles.on_sides):
            ids = self.ids[ASCENDING[:, side]]
            found[ids[:, on_side]] = ids[:, self.sites_round(on_side, offsets)]
        # Each of the five faces at a vertex sees the same site from it, so offset 1 serves for all.
        faces, slots = FANS.reshape(-1, 2).T
        weights = self.weights_at(*offsets[1])[(np.arange(3)[:, None] - slots) % 3]
        found[:12, :5] = self._identify(sites, faces.copy(), weights).reshape(12, 5)
        return found

    def _identify(self, sites: "Sites", faces: Ints, weights: Ints) -> Ints:
        _unfold(faces, weights)
        m, n, each = self.m, self.n, np.arange(len(faces))
        _, second, third = weights.astype(np.int64)
        x, y = second * m - third * n, second * n + third * (m + n)
        site = self.site_at(x // self.triangles, y // self.triangles)
        inner = sites.first_inner + faces * len(sites.inside) + sites.inside.searchsorted(site)
        side = weights.argmin(axis=0)
        along = weights[(side + 1 + ASCENDING[faces, side]) % 3, each]
        on_edge = sites.first + EDGE_OF[faces, side] * len(sites.stops)
        on_edge += sites.stops.searchsorted(along)
        vertex = FACES[faces, weights.argmax(axis=0)]
        ids: Ints = np.choose((weights == 0).sum(axis=0), [inner, on_edge, vertex])
        return ids


class Sites:
    """The tiles or the corners of one face."""

    def __init__(self, lattice: Lattice, mask: NDArray[np.bool], lowest: Ints, first: int) -> None:
        self.mask = mask
        self.first = first
        """The first id on an edge."""
        self.inside = np.flatnonzero(mask & (lowest > 0))
        rim = np.flatnonzero(mask & (lowest == 0))
        rim = rim[(lattice.weights[:, rim] == 0).sum(axis=0) == 1]
        self.on_sides = [rim[weights == 0] for weights in lattice.weights[:, rim]]
        self.stops = np.sort(lattice.weights[1, self.on_sides[0]])
        """How far along an edge each of its sites is."""
        self.first_inner = first + 30 * len(self.stops)
        self.count = self.first_inner + 20 * len(self.inside)

    def inner_ids(self) -> Ints:
        return np.arange(self.first_inner, self.count, dtype=np.int32).reshape(20, -1)


def _unfold(faces: Ints, weights: Ints) -> None:
    """Move each site that lies beyond a side of its face into the face that holds it, in place."""
    while len(beyond := np.flatnonzero(weights.min(axis=0) < 0)):
        side = weights[:, beyond].argmin(axis=0)
        over, start, end = (weights[(side + turn) % 3, beyond] for turn in range(3))
        faces[beyond], side = ACROSS[faces[beyond], side].T
        for turn, weight in enumerate((-over, end + over, start + over)):
            weights[(side + turn) % 3, beyond] = weight
