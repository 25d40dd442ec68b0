"""Heights from drifting plates. They are a function of direction alone, like the noise, so a seed
gives the same world at every subdivision."""

from dataclasses import dataclass

import numpy as np

from workbench.core.progress import report
from workbench.planet.geometry.icosahedron import Floats, direction, unit
from workbench.planet.geometry.sphere import batches
from workbench.planet.world.noise import Noise, Singles, survey_points

_OCEAN_PLATES = 10
_CRATONS = 7
"""The old, thick cores that one continent is welded from."""
_NARROW, _BROAD = 34, 11
"""How sharply one plate gives way to the next: under a range, and under the plateau behind it."""


class _Dice:
    """Random numbers from the raw stream, which NumPy promises never to change."""

    def __init__(self, seed: int) -> None:
        self._stream = np.random.PCG64([seed, 1])

    def between(self, low: float, high: float, count: int) -> Floats:
        return low + (high - low) * (self._stream.random_raw(count) / 2.0**64)

    def directions(self, count: int, highest: float = 1) -> Floats:
        latitudes = np.degrees(np.arcsin(self.between(-highest, highest, count)))
        return direction(latitudes, self.between(-180, 180, count))

    def spread(self, count: int, taken: Floats, highest: float = 1) -> Floats:
        """Choose more directions, each the loneliest of a few."""
        for _ in range(count):
            offered = self.directions(14, highest)
            crowding = (offered @ taken.T).max(axis=1, initial=-1)
            taken = np.vstack([taken, offered[crowding.argmin()]])
        return taken[len(taken) - count :]


@dataclass(frozen=True)
class _Plates:
    centers: Singles
    spins: Singles
    """The axis that each plate turns about, as fast as the axis is long."""

    def squeeze(self, points: Singles, sharpness: float) -> Singles:
        """Positive where plates collide and negative where they part, for points `(3, n)`.

        The ground moves with a blend of the nearest plates. This is that motion's convergence.
        """
        nearness = self.centers @ points
        weights = np.exp(np.maximum(sharpness * (nearness - nearness.max(axis=0)), -30))
        weights /= weights.sum(axis=0)
        blended = np.cross(self.centers.T @ weights, self.spins.T @ weights, axis=0)
        own = np.cross(self.centers, self.spins).T @ weights
        squeeze: Singles = 4 * ((blended - own) * points).sum(axis=0)
        return squeeze


class Tectonics:
    def __init__(self, seed: int, continents: int, land: float, roughness: float) -> None:
        dice, self._noise, self._roughness = _Dice(seed), Noise(seed), roughness
        homes = dice.spread(continents, np.empty((0, 3)), highest=0.88)
        shares = dice.between(0.45, 1.55, continents)
        self._radii = np.arccos(1 - 2 * min(land, 0.6) * shares / shares.sum()).astype(np.float32)
        self._cratons = [
            _cratons(dice, home, radius) for home, radius in zip(homes, self._radii, strict=True)
        ]
        # A large continent rides on two plates, which fold it or tear it.
        riders = [
            each[[0, -1]] if radius > 0.5 else each[[_CRATONS // 2]]
            for each, radius in zip(self._cratons, self._radii, strict=True)
        ]
        carriers = np.vstack(riders, dtype=np.float64)
        centers = np.vstack([carriers, dice.spread(_OCEAN_PLATES, carriers)])
        self._plates = _moving(dice, centers)
        self._former_plates = _moving(dice, dice.spread(16, np.empty((0, 3))))
        survey = self._warped(survey_points(6000))
        buoyancy = self._buoyancy(survey, self._plates.squeeze(survey, _NARROW))
        self._coast = np.float32(np.quantile(buoyancy, 1 - land))

    def elevation(self, directions: Floats) -> Singles:
        """The heights from -1 to 1, with the coast at 0."""
        heights = np.empty(len(directions), np.float32)
        for batch in batches(len(directions)):
            report(batch.start / len(directions))
            heights[batch] = self._elevation(self._warped(directions[batch]))
        return heights

    def plates_at(self, directions: Floats) -> np.ndarray:
        """The plate under each direction, numbered from 0."""
        parts = (self._warped(directions[batch]) for batch in batches(len(directions)))
        return np.concatenate([(self._plates.centers @ part).argmax(axis=0) for part in parts])

    def drift_at(self, directions: Floats) -> Floats:
        """How the plate under each direction moves there; never faster than 1."""
        return np.cross(self._plates.spins[self.plates_at(directions)], directions)

    def _elevation(self, points: Singles) -> Singles:
        narrow, broad = (self._plates.squeeze(points, each) for each in (_NARROW, _BROAD))
        above = self._buoyancy(points, narrow) - self._coast
        inland = np.tanh(above.clip(0) * 5)
        ridges = self._ridges(points)
        hills = 0.5 + 0.5 * self._fractal(points + 11, 5, 5)
        ranges = np.tanh(narrow.clip(0) * 2.8) * (0.2 + 0.85 * ridges)
        worn = np.tanh(self._former_plates.squeeze(points, _NARROW).clip(0) * 2) * ridges
        plains = 0.1 * np.tanh(above.clip(0) * 1.3) * (0.3 + 1.4 * hills) + 0.05 * hills**2 * inland
        uplift = 0.72 * ranges + 0.42 * worn + 0.2 * np.tanh(broad.clip(0) * 1.5) * hills
        rifts = np.tanh((-narrow).clip(0) * 2)
        land = plains * (1 - 0.7 * rifts) + uplift * (0.3 + 0.7 * inland)
        shelf = 0.1 * np.tanh(above * 12) - 0.55 * np.tanh(((-above - 0.07) * 3).clip(0))
        sea = shelf * (1 - 0.4 * rifts * ridges) * (0.8 + 0.4 * hills)
        heights: Singles = np.where(above >= 0, land, sea).clip(-1, 1)
        return heights

    def _buoyancy(self, points: Singles, squeeze: Singles) -> Singles:
        """How high the crust floats. The coast is one of its contours."""
        crusts = [
            _crust(points, cratons, radius)
            for cratons, radius in zip(self._cratons, self._radii, strict=True)
        ]
        *_, second, first = np.sort([np.zeros_like(squeeze), *crusts], axis=0)
        # Where two continents would meet, a sea keeps them apart.
        strait = (second / (first + 1e-6)) ** 3 * np.tanh(4 * first)
        crust = first * (1 - strait) - 0.25 * strait
        coasts = self._fractal(points, 3.2, 7) * (0.1 + 0.26 * np.tanh(4 * first))
        volcanoes = self._fractal(points + 5, 17, 3)
        arcs = np.tanh(squeeze.clip(0) * 1.9) ** 2 * (0.27 + 0.5 * volcanoes)
        buoyancy: Singles = crust + coasts + arcs - 0.33 * np.tanh((-squeeze).clip(0)) ** 2
        return buoyancy

    def _warped(self, directions: Floats) -> Singles:
        """`(3, n)`. What is round or straight between the moved points wanders between the real."""
        points = directions.T.astype(np.float32, order="C")
        shifts = [self._fractal(points + 7 * axis + 3, 2.1, 3, gain=0.45) for axis in range(3)]
        moved: Singles = points + 0.2 * np.stack(shifts)
        moved /= np.sqrt((moved * moved).sum(axis=0))
        return moved

    def _fractal(self, points: Singles, scale: float, count: int, gain: float = 0) -> Singles:
        gain = gain or 0.4 + 0.4 * self._roughness
        octaves = self._noise.octaves(points * np.float32(scale), count)
        total: Singles = np.sum([gain**index * each for index, each in enumerate(octaves)], axis=0)
        return total

    def _ridges(self, points: Singles) -> Singles:
        """Noise from 0 to 1, with sharp crests."""
        octaves = self._noise.octaves(points * np.float32(9), 5)
        crests = [0.55**index * (1 - np.abs(each)) ** 3 for index, each in enumerate(octaves)]
        ridges: Singles = np.sum(crests, axis=0) / 2
        return ridges


def _cratons(dice: _Dice, home: Floats, radius: float) -> Singles:
    """A crooked chain through `home`, with a spur or two."""
    east = unit(np.cross(home, dice.directions(1)[0]))
    headings = np.cumsum(dice.between(-1.15, 1.15, _CRATONS))
    steps = np.outer(np.cos(headings), east) + np.outer(np.sin(headings), np.cross(home, east))
    chain = np.cumsum(steps * dice.between(0.3, 0.62, _CRATONS)[:, None], axis=0)
    chain[2::3] += 0.55 * np.cross(home, steps[2::3]) * dice.between(-1.3, 1.3, 2)[:, None]
    return unit(home + radius * (chain - chain.mean(axis=0))).astype(np.float32)


def _crust(points: Singles, cratons: Singles, radius: float) -> Singles:
    """Near 1 in the heart of a continent, and falling to 0 far from it."""
    widths = np.float32(radius) * np.array([0.3, 0.5, 0.42, 0.62, 0.45, 0.52, 0.33], np.float32)
    apart = (1 - cratons @ points) / widths[:, None] ** 2
    crust: Singles = np.tanh(0.8 * (1 / (1 + 0.9 * apart) ** 2.5).sum(axis=0))
    return crust


def _moving(dice: _Dice, centers: Floats) -> _Plates:
    headings = unit(np.cross(centers, dice.directions(len(centers))))
    spins = headings * dice.between(0.5, 1, len(centers))[:, None]
    return _Plates(centers.astype(np.float32), spins.astype(np.float32))
