"""Guessing who would lead from a layout of starts, by a fit to the games that have been played."""

import numpy as np

from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.surface import Surface
from workbench.planet.world.starts import Mainland

_LANDMARKS, _LANDMARK_WIDTH = 120, 0.55
"""How many candidates stand for the country round them, and how far, in radii of a share."""
_COMPANY = np.array([0.6, 1.2, 2.4])
"""The distances, in the same radii, at which a start feels its rivals."""
_STIFFNESS, _LANDMARK_STIFFNESS = 0.01, 2
"""How firmly the fit holds the weights, and the landmarks' luck, to nothing."""


class Estimate:
    """The seats' leads, from their prospects and from how starts nearby have fared.

    A seat's prospects are the land that is nearer to it than to a rival, and the rivals round it.
    Candidates are places in `tiles`, which must be in random order.
    """

    def __init__(self, surface: Surface, mainland: Mainland, tiles: Ints, samples: Ints) -> None:
        centers, homes = surface.sphere.centers, mainland.landmasses

        def radii_to(others: Ints) -> Floats:
            angles: Floats = np.arccos((centers[tiles] @ centers[others].T).clip(-1, 1))
            return angles / mainland.share_radius

        apart = radii_to(samples) + 0.7 * (homes[tiles, None] != homes[samples])
        values = surface.values[samples]
        rates = values / surface.costs[samples]
        self._pulls = np.exp(-5 * apart.clip(max=8)).astype(np.float32)
        sights = ((0.5, rates), (1, rates), (1, values), (2, rates), (2, values))
        seen = [self._pulls * _faded(apart / far) * what for far, what in sights]
        self._stakes = np.stack(seen, axis=1).astype(np.float32)
        """`[candidate, sight, sample]`."""
        self._radii, self._shares_home = radii_to(tiles), homes[tiles, None] == homes[tiles]
        near = _faded(self._radii[:, :_LANDMARKS] / _LANDMARK_WIDTH)
        near *= self._shares_home[:, :_LANDMARKS]
        self._landmarks = near / np.linalg.norm(near, axis=1, keepdims=True).clip(1)
        self._weights = np.append(np.full(len(sights), 0.15), np.zeros(2 * len(_COMPANY)))
        self._luck = np.zeros(len(tiles))

    def prospects(self, others: list[int], seat: int) -> Floats:
        """`[candidate, seat, measure]`, were each candidate to take this seat beside `others`."""
        rivalry = 1 / (self._pulls + self._pulls[others].sum(axis=0))
        their_land = np.tensordot(rivalry, self._stakes[others], axes=(1, 2))
        own_land = (self._stakes @ rivalry[..., None])[..., 0]
        felt = _faded(self._radii[:, others, None] / _COMPANY)
        is_home = self._shares_home[:, others, None]
        company = np.dstack([np.where(is_home, felt, 0), np.where(is_home, 0, felt)])
        theirs = np.dstack([np.log(their_land + 1e-3), company + company[others].sum(axis=0)])
        theirs[:, :, -company.shape[2] :] -= company[others[0], 0]  # A start is not its own rival.
        own = np.hstack([np.log(own_land + 1e-3), company.sum(axis=1)])
        prospects: Floats = np.insert(theirs, seat, own, axis=1)
        return prospects

    def leads(self, layouts: Ints, prospects: Floats) -> Floats:
        """The lead of each seat, which is the last axis of `layouts`."""
        leads: Floats = prospects @ self._weights + self._luck[layouts]
        leads -= leads.mean(axis=-1, keepdims=True)
        return leads

    def fit(self, layouts: Ints, prospects: Floats, leads: Floats, trusts: Floats) -> None:
        """Learn from the `leads` that games gave, `[layout, seat]`, as far as each is trusted."""
        measures = np.dstack([prospects, self._landmarks[layouts]])
        measures -= measures.mean(axis=1, keepdims=True)
        rows = (measures * np.sqrt(trusts)[:, None, None]).reshape(leads.size, -1)
        wanted = (leads * np.sqrt(trusts)[:, None]).ravel()
        count = len(self._weights)
        stiffness = np.where(np.arange(rows.shape[1]) < count, _STIFFNESS, _LANDMARK_STIFFNESS)
        found = np.linalg.solve(rows.T @ rows + np.diag(stiffness), rows.T @ wanted)
        self._weights, self._luck = found[:count], self._landmarks @ found[count:]


def _faded(distances: Floats) -> Floats:
    """A bell curve. Its tail is cut, since very small numbers are slow."""
    faded: Floats = np.exp(-(distances.clip(max=4) ** 2))
    return faded
