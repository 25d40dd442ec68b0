"""Finding a direction's tile without a search: find the face, then round to its lattice."""

import numpy as np
from numpy.typing import NDArray

from workbench.planet.geometry.icosahedron import FACE_CENTERS, TO_WEIGHTS, Floats
from workbench.planet.geometry.lattice import Ints, Lattice


class Locator:
    """A table of the tiles on each face. The shader for distant planets reads it too."""

    def __init__(self, lattice: Lattice) -> None:
        m, n = lattice.m, lattice.n
        self.table = lattice.ids[:, ::3].reshape(20, lattice.side, lattice.side).copy()
        """Tile ids, `[face, row, column]`."""
        self.vertices = np.array([(0, 0), (m, n), (-n, m + n)], float) + lattice.origin
        """Where a face's vertices are in the table, as `(column, row)`."""
        self._step = lattice.triangles**-0.5

    def estimate(self, directions: Floats) -> tuple[Ints, NDArray[np.bool]]:
        """Tiles, and which of them may be only a neighbour of the right one."""
        faces = (directions @ FACE_CENTERS.T).argmax(axis=1)
        weights = np.einsum("ni,nij->jn", directions, TO_WEIGHTS[faces])
        weights /= weights.sum(axis=0)
        place = self.vertices.T @ weights
        cube = np.vstack([place, -place.sum(axis=0)])
        nearest = np.rint(cube)
        worst = np.abs(nearest - cube).argmax(axis=0)
        nearest[worst, np.arange(len(faces))] -= nearest.sum(axis=0)
        column, row, _ = nearest.astype(np.intp)
        # Real edges stray from the lattice's as the sphere curves, and most where faces meet.
        toward_edge = np.ptp(cube - nearest, axis=0)
        doubtful = (toward_edge > 1 - self._step) | (weights.min(axis=0) < 1.5 * self._step)
        return self.table[faces, row, column], doubtful
