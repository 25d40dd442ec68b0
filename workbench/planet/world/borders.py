"""Where the parts of a division of land meet, and how to rid it of enclaves."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere

_ENCLAVE_SHARE = 0.25
_MOST_SHIFTS = 60


class Borders:
    """Tiles are numbered by their place in `land`, and `owners` has a part from 0 for each."""

    def __init__(self, sphere: Sphere, land: Ints) -> None:
        # The extra entry is what a pentagon's -1 finds.
        places = np.full(len(sphere) + 1, -1, np.int32)
        places[land] = np.arange(len(land))
        around = places[sphere.neighbors[land]]
        rows, sides = np.nonzero(around > np.arange(len(land))[:, None])
        self._edges = np.array([rows, around[rows, sides]])

    def raggedness(self, owners: Ints) -> tuple[int, int]:
        """The number of separate pieces of territory, and the length of the borders."""
        return len(np.unique(self._pieces(owners))), self._crossings(owners).shape[1]

    def tidied(self, owners: Ints) -> Ints:
        """Enclaves go to the land beside them, and borders shift to keep the sizes as they were.

        Where the sea leaves no border to shift, nothing changes.
        """
        if not len(owners):
            return owners
        wanted, tidy = np.bincount(owners), self._without_enclaves(owners)
        for _ in range(_MOST_SHIFTS):
            surplus = np.bincount(tidy, minlength=len(wanted)) - wanted
            if not surplus.any():
                return min(tidy, owners, key=self.raggedness)
            chain = _chain(tidy[self._crossings(tidy)], surplus)
            if not chain:
                break
            count = min(surplus[chain[0]], -surplus[chain[-1]])
            for giver, taker in pairwise(chain):
                given = self._frontier(tidy, giver, taker)[:count]
                tidy[given], count = taker, len(given)
        return owners

    def _without_enclaves(self, owners: Ints) -> Ints:
        pieces = self._pieces(owners)
        sizes, heirs = np.bincount(pieces), np.arange(len(owners))
        small = _ENCLAVE_SHARE * np.bincount(owners).max()
        touching = set(zip(*pieces[self._crossings(owners)].tolist(), strict=True))
        for piece, other in sorted(touching):
            if sizes[piece] < small and sizes[other] > sizes[heirs[piece]]:
                heirs[piece] = other
        return owners[heirs[pieces]]

    def _frontier(self, owners: Ints, giver: int, taker: int) -> Ints:
        """The giver's tiles that touch the taker's, the most surrounded first."""
        here, there = self._crossings(owners)
        touching = here[(owners[here] == giver) & (owners[there] == taker)]
        tiles, sides = np.unique(touching, return_counts=True)
        return tiles[np.argsort(-sides, kind="stable")]

    def _is_border(self, owners: Ints) -> NDArray[np.bool]:
        return np.asarray(owners.take(self._edges[0]) != owners.take(self._edges[1]))

    def _crossings(self, owners: Ints) -> Ints:
        """Two rows: each pair of tiles across a border, both ways round."""
        edges = self._edges[:, self._is_border(owners)]
        return np.hstack([edges, edges[::-1]])

    def _pieces(self, owners: Ints) -> Ints:
        """For each tile, the lowest one that its owner can walk to."""
        pieces, edges = np.arange(len(owners)), self._edges[:, ~self._is_border(owners)]
        while edges.size:
            np.minimum.at(pieces, edges.max(axis=0), edges.min(axis=0))
            while not np.array_equal(joined := pieces[pieces], pieces):
                pieces = joined
            edges = pieces[edges]
            edges = edges[:, edges[0] != edges[1]]
        return pieces


def _chain(touching: Ints, surplus: Ints) -> list[int]:
    """The fewest neighbouring parts that lead from one with too much to one with too little."""
    pairs = sorted(set(zip(*touching.tolist(), strict=True)))
    chains = [[int(surplus.argmax())]]
    for chain in chains:
        if surplus[chain[-1]] < 0:
            return chain
        reached = {each[-1] for each in chains}
        chains += [[*chain, to] for start, to in pairs if start == chain[-1] and to not in reached]
    return []
