"""Sharing land out in equal, compact parts."""

from itertools import combinations

import numpy as np

from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.world.borders import Borders
from workbench.planet.world.noise import Noise

_ROUNDS = 12
_MOST_TRIES = 12
_TILES_IN_ALL_TRIES = 200_000


def share_out(sphere: Sphere, land: Ints, parts: int, seed: int) -> Ints:
    """A part from 0 for each tile of `land`. The parts' sizes differ by at most one.

    Of several tries it takes the one that leaves the fewest separate pieces of territory, and then
    the shortest borders. So borders run through the sea where they can.
    """
    places, borders = _wobbled(sphere.centers[land], seed), Borders(sphere, land)
    tries = min(max(_TILES_IN_ALL_TRIES // (len(land) + 1), 1), _MOST_TRIES)
    axes = np.random.default_rng(seed).normal(size=(tries, 3))
    divisions = (borders.tidied(_traded(places, parts, axis)) for axis in axes)
    return min(divisions, key=borders.raggedness)


def _traded(places: Floats, parts: int, axis: Floats) -> Ints:
    """From equal slices across `axis`, each pair of parts trades tiles, one for one, until each
    holds those that are nearer to its own middle.
    """
    members = np.array_split(np.argsort(places @ axis, kind="stable"), parts)
    pairs = list(combinations(range(min(parts, len(places))), 2))
    for _ in range(_ROUNDS):
        middles = [places.take(each, axis=0).sum(axis=0) / max(len(each), 1) for each in members]
        for one, other in pairs:
            both, size = np.concatenate([members[one], members[other]]), len(members[one])
            leaning = places.take(both, axis=0) @ (middles[other] - middles[one])
            members[one], members[other] = np.split(both[np.argpartition(leaning, size)], [size])
    owners = np.empty(len(places), np.int16)
    for part, tiles in enumerate(members):
        owners[tiles] = part
    return owners


def _wobbled(centers: Floats, seed: int) -> Floats:
    """Borders that are straight between the moved centres wander between the real ones."""
    noise, points = Noise(seed), centers.T.astype(np.float32)
    shifts = [
        0.1 * noise.smooth(points * 4 + axis * 9) + 0.03 * noise.smooth(points * 13 + axis * 9)
        for axis in range(3)
    ]
    moved: Floats = centers + np.stack(shifts, axis=1)
    return moved
