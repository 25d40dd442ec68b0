"""Seeded 3D noise. It is a function of direction alone, so every subdivision has the same land."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from workbench.core.progress import report
from workbench.planet.geometry.icosahedron import Floats, direction
from workbench.planet.geometry.sphere import batches

Singles = NDArray[np.float32]

_SIDE = 32
_OCTAVES = 8
_CONTINENTS = 1.7
"""Cells of the first octave to a radius."""
_TURN = np.array([(0, 0.8, 0.6), (-0.8, 0.36, -0.48), (-0.6, -0.48, 0.64)], np.float32)
"""The turn between octaves, so that their grids never line up."""
_SEA_SHARE = 0.54


class Noise:
    def __init__(self, seed: int) -> None:
        # Unlike numpy's distributions, the raw stream is promised never to change.
        raw = np.random.PCG64(seed).random_raw(_SIDE**3) >> np.uint64(40)
        values = (raw / 2**23 - 1).astype(np.float32).reshape(_SIDE, _SIDE, _SIDE)
        shifts = [(-x, -y, -z) for x in (0, 1) for y in (0, 1) for z in (0, 1)]
        self._cells = np.stack([np.roll(values, shift, (0, 1, 2)).ravel() for shift in shifts])

    def smooth(self, points: Singles) -> Singles:
        """Noise from -1 to 1, for points `(3, n)`, with features one unit across."""
        floor = np.floor(points)
        x, y, z = floor.astype(np.int32) & (_SIDE - 1)
        within = points - floor
        values: Singles = self._cells.take((x * _SIDE + y) * _SIDE + z, axis=1)
        for blend in within * within * (3 - 2 * within):
            near, far = np.split(values, 2)
            values = near + (far - near) * blend
        return values.ravel()

    def octaves(self, points: Singles, count: int) -> Iterator[Singles]:
        """`smooth`, about twice as fine each time."""
        for _ in range(count):
            points = _TURN @ points + np.float32(0.37)
            yield self.smooth(points)
            points *= 2.03

    def layered(self, directions: Floats, roughness: float) -> Singles:
        total = np.zeros(len(directions), np.float32)
        for batch in batches(len(directions)):
            report(batch.start / len(directions))
            points = (directions[batch].T * _CONTINENTS).astype(np.float32, order="C")
            for octave, values in enumerate(self.octaves(points, _OCTAVES)):
                total[batch] += (0.25 + 0.5 * roughness) ** octave * values
        return total


def elevation(directions: Floats, seed: int, roughness: float) -> Singles:
    """The heights from 0 to 1. Every seed has peaks, deeps, and a little more sea than land."""
    noise = Noise(seed)
    levels = np.quantile(noise.layered(survey_points(), roughness), (0, _SEA_SHARE, 1))
    heights = np.interp(noise.layered(directions, roughness), levels, (0, 0.5, 1))
    return heights.astype(np.float32)


def survey_points(count: int = 4000) -> Floats:
    """An even spiral, the same whatever the subdivision."""
    index = np.arange(count)
    return direction(np.degrees(np.arcsin((2 * index + 1) / count - 1)), index * 137.50776)
