"""Tiles that hang together, and the ways across them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.progress import report
from workbench.grid.cells import Mask
from workbench.grid.graphs import Nodes, components, least_costs
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere


class TilePatch:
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
        """The lowest tile that can be reached from each without changing label."""
        edges = self._edges
        if labels is not None:
            edges = edges[:, labels[edges[0]] == labels[edges[1]]]
        return components(len(self.tiles), *edges)

    def crossings(self, labels: NDArray[np.generic]) -> Ints:
        """Two rows: each pair of neighbours whose labels differ."""
        crossings: Ints = self._edges[:, labels[self._edges[0]] != labels[self._edges[1]]]
        return crossings


def pieces_of(sphere: Sphere, wanted: Mask) -> Ints:
    """Number the pieces that the wanted tiles form, from 0. Other tiles get -1."""
    patch, pieces = TilePatch(sphere, np.flatnonzero(wanted)), np.full(len(sphere), -1, np.int32)
    pieces[patch.tiles] = np.unique(patch.pieces(), return_inverse=True)[1]
    return pieces


def beside(sphere: Sphere, wanted: Mask) -> Mask:
    """The tiles that have a wanted neighbour."""
    return np.asarray(np.append(wanted, False)[sphere.neighbors].any(axis=1))


def sums_within(sphere: Sphere, tiles: Ints, amounts: Sequence[Floats], radius: int) -> Floats:
    """`[amount, steps, tile]`: each amount, added up within so many steps of each of `tiles`."""
    count = len(sphere)
    # A key holds which of `tiles` a ring belongs to, and a tile of that ring.
    inner = ring = np.arange(len(tiles), dtype=np.int64) * count + tiles
    owners, members = np.divmod(ring, count)
    rings: list[Any] = [[each[tiles] for each in amounts]]
    for _ in range(radius):
        around = sphere.neighbors[members]
        keys = np.sort((owners[:, None] * count + around)[around >= 0])
        keys = keys[np.diff(keys, prepend=-1) > 0]
        inner, ring = ring, keys[~np.isin(keys, np.union1d(inner, ring), assume_unique=True)]
        owners, members = np.divmod(ring, count)
        rings.append([np.bincount(owners, each[members], len(tiles)) for each in amounts])
    return np.cumsum(rings, axis=0, dtype=float).swapaxes(0, 1)


def travel_costs(sphere: Sphere, starts: Ints, costs: NDArray[Any], goal: int = -1) -> NDArray[Any]:
    """The least cost from any of `starts` to each tile, or -1, as far as a `goal` if there is one.

    A step costs what the tile that it leads to does, and a tile that costs 0 cannot be entered.
    The result has an extra -1 at its end, which is what a pentagon's -1 finds.
    """

    def onward(tiles: Nodes) -> Nodes:
        report(0)  # Lets a search that is no longer wanted stop.
        return sphere.neighbors[tiles].ravel()

    return least_costs(starts, np.append(costs, 0), onward, np.arange(len(sphere) + 1) == goal)


def cheapest_path(sphere: Sphere, start: int | Ints, goal: int, costs: NDArray[Any]) -> list[int]:
    """Find the cheapest path from a tile or any of several, with both its ends; or else none."""
    spent = travel_costs(sphere, np.atleast_1d(start), costs, goal)
    path = [goal] if spent[goal] >= 0 else []
    while path and spent[path[-1]]:
        around = sphere.neighbors[path[-1]]
        around = around[spent[around] >= 0]
        path.append(int(around[spent[around].argmin()]))
    return path[::-1]
