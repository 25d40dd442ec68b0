"""Choosing starts that are alike in worth, yields, room, company and distance to a rival."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.core.progress import report
from workbench.grid.cells import Mask
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.patches import pieces_of, sums_within
from workbench.planet.geometry.sphere import Sphere

FAIR = 1.1
"""The most times that the best start may be worth the worst, on a fair board."""
ALIKE = 2.5
"""The same for its room, its distance to a rival, and each of its yields."""
CRAMPED = 0.1
"""A landmass with less than this part of one player's share of the land is no place to start."""
_WINDOW, _NEARLY_ALIKE = 1.08, 2.35
"""`FAIR` and `ALIKE`, with a margin."""
_RANKS = (0.8, 0.7, 0.6, 0.5, 0.35, 0.2)
"""The ranks by worth of the tiles among which each try looks."""
_SURVEYED, _CANDIDATES, _SAMPLES, _ROUNDS = 1500, 110, 500, 4


class Mainland:
    """The land that can be walked on, and what of it is worth having."""

    def __init__(self, sphere: Sphere, walkable: Mask, values: Floats, players: int) -> None:
        self.sphere, self.values = sphere, values
        self.landmasses = pieces_of(sphere, walkable)
        self.useful = np.flatnonzero(walkable & (values > 0))
        share = len(self.useful) / players
        sizes = np.bincount(self.landmasses[self.useful], minlength=self.landmasses.max() + 2)
        self.is_roomy: Mask = sizes[self.landmasses] >= max(CRAMPED * share, 1)
        self.share_radius = float(np.arccos(1 - 2 * max(share, 1) / len(sphere)))
        """The radius of one player's share, were it round, in radians."""

    def nearness(self, starts: Ints, tiles: Ints) -> Floats:
        """`[start, tile]`: larger for nearer, and -1 beyond the horizon or across the sea."""
        nearness = self.sphere.centers[starts] @ self.sphere.centers[tiles].T
        is_home = self.landmasses[starts, None] == self.landmasses[tiles]
        return np.where(is_home & (nearness >= np.cos(self.share_radius)), nearness, -1)

    def rooms(self, starts: Ints) -> Ints:
        """Count the useful tiles round each start that are nearer to it than to any other."""
        nearness = self.nearness(starts, self.useful)
        return np.bincount(nearness.argmax(axis=0)[nearness.max(axis=0) > -1], None, len(starts))


def distances_to_rivals(sphere: Sphere, starts: Ints) -> Floats:
    """The distance from each start to the nearest other, in radians."""
    nearness = sphere.centers[starts] @ sphere.centers[starts].T
    np.fill_diagonal(nearness, -1)
    angles: Floats = np.arccos(nearness.max(axis=1).clip(-1, 1))
    return angles


@dataclass(frozen=True)
class Wants:
    """What a start should have within `reach`, besides value."""

    reach: int
    yields: Sequence[Floats]
    resources: Sequence[Floats]
    """A map of each resource that every start needs, with 1 on the tiles that have it."""


def choose_starts(
    mainland: Mainland, wants: Wants, count: int, seed: int, pinned: Sequence[int] = ()
) -> list[int]:
    """`count` tiles to add to the `pinned` ones; fewer only if the useful land runs out."""
    dice, fixed = np.random.default_rng(seed), len(pinned)
    tiles = open_to_starts(mainland, count, pinned)
    if not 0 < count < len(tiles):
        return list(tiles[:count].tolist())
    survey = survey_of(mainland, wants, pinned, tiles, dice)
    worths, best = np.exp(survey.worths[1]), (np.inf, tiles)
    for done, rank in enumerate(_RANKS):
        report(done / len(_RANKS))
        target = np.quantile(worths[: fixed or None], rank)
        off = np.abs(np.log(worths / target)).clip(np.log(_WINDOW) / 2) + 0.03 * survey.lacks
        # The survey is in random order, so those inside the window are a fair sample of it.
        ranked = np.argsort(off[fixed:], kind="stable")[:_CANDIDATES]
        offered = survey.narrowed(np.append(np.arange(fixed), fixed + ranked))
        flaw, chosen = offered.best(fixed, count)
        if flaw + 0.3 * (1 - rank) < best[0]:
            best = flaw + 0.3 * (1 - rank), offered.tiles[chosen]
    return list(best[1].tolist())


def open_to_starts(mainland: Mainland, count: int, pinned: Sequence[int]) -> Ints:
    """The tiles where `count` more starts may go: on roomy landmasses, if those have enough."""
    tiles = np.setdiff1d(mainland.useful, np.array(pinned, np.intp))
    roomy: Ints = tiles[mainland.is_roomy[tiles]]
    return roomy if len(roomy) >= count else tiles


def survey_of(
    mainland: Mainland, wants: Wants, first: Sequence[int], others: Ints, dice: np.random.Generator
) -> "StartSurvey":
    """Measure the `first` tiles, and then a random sample of the `others`."""
    tiles = np.append(np.array(first, np.intp), dice.permutation(others)[:_SURVEYED])
    amounts, reach = [mainland.values, *wants.yields, *wants.resources], wants.reach
    sums = sums_within(mainland.sphere, tiles, amounts, reach + 1)
    _, yields, resources = np.split(sums[:, reach], [1, 1 + len(wants.yields)])
    return StartSurvey(
        tiles,
        mainland.sphere.centers[tiles].T,
        mainland.landmasses[tiles],
        np.log(sums[0, reach - 1 :] + 1e-9),
        np.log(yields + 1e-9),
        (resources == 0).sum(axis=0),
        mainland.nearness(tiles, dice.permutation(mainland.useful)[:_SAMPLES]).T.astype(np.float32),
    )


@dataclass(frozen=True)
class StartSurvey:
    """Candidates for starts. The last axis of each array runs over them."""

    tiles: Ints
    centers: Floats
    landmasses: Ints
    worths: Floats
    """Logarithms: within a step less than the reach, the reach, and one more."""
    yields: Floats
    """Logarithms too."""
    lacks: Ints
    """How many of the needed resources are out of reach."""
    nearness: NDArray[np.float32]
    """The nearness to each of some samples of the land."""

    def narrowed(self, candidates: Ints) -> "StartSurvey":
        return StartSurvey(*(each[..., candidates] for each in vars(self).values()))

    def best(self, fixed: int, count: int) -> tuple[float, list[int]]:
        """Spread the starts far apart, and move each in turn to where the board is fairest."""
        chosen, flaw = list(range(fixed)), np.inf
        for _ in range(count):
            crowding = (self.centers.T @ self.centers[:, chosen]).max(axis=1, initial=-1)
            chosen.append(int(crowding.argmin()))
        for _ in range(_ROUNDS if len(chosen) > 1 else 0):
            before = chosen.copy()
            for slot in range(fixed, len(chosen)):
                flaws = self._flaws(chosen[:slot] + chosen[slot + 1 :])
                chosen[slot], flaw = int(flaws.argmin()), flaws.min()
            if chosen == before:
                break
        return float(np.nan_to_num(flaw, posinf=0)), chosen[fixed:]

    def past_limits(self, others: list[int]) -> tuple[Floats, Floats]:
        """How far past the checks' limits the board is that each candidate makes beside `others`.

        The first result is for worth, room and rivals, which only guess at how games will go. The
        second is for yields, loners and needed resources, and counts about 1 for each warning.
        """
        spreads = np.vstack(
            [np.ptp(np.log(each(others)), axis=1) for each in (self._rooms, self._rivals)]
        )
        excess = 10 * (_spreads(self.worths, others)[1] - np.log(FAIR - 1e-6)).clip(0)
        excess += 10 * (spreads - np.log(_NEARLY_ALIKE)).clip(0, 1).sum(axis=0)
        uneven = (_spreads(self.yields, others) - np.log(_NEARLY_ALIKE)).clip(0, 1)
        faults = 2.5 * uneven.sum(axis=0)
        faults += self._loners(others) + self.lacks + self.lacks[others].sum()
        return excess, faults

    def _flaws(self, others: list[int]) -> Floats:
        """How unfair the board is that each candidate makes beside `others`."""
        excess, faults = self.past_limits(others)
        worths = _spreads(self.worths, others)
        flaws: Floats = worths.sum(axis=0) + 165 * (worths[1] - np.log(_WINDOW)).clip(0)
        for measure in (np.log(self._rooms(others)), np.log(self._rivals(others))):
            flaws += np.ptp(measure, axis=1) + measure.std(axis=1) - 1.5 * measure.mean(axis=1)
        flaws += excess + 4 * faults
        flaws[others] = np.inf
        return flaws

    def _rooms(self, others: list[int]) -> Floats:
        """`[candidate, start]`, with the candidate itself last."""
        held = self.nearness[:, others].max(axis=1, keepdims=True)
        holders = ((self.nearness[:, others] == held) & (held > -1)).astype(np.float32)
        taken = (self.nearness > held).astype(np.float32).T
        return np.column_stack([holders.sum(axis=0) - taken @ holders + 1, taken.sum(axis=1) + 1])

    def _rivals(self, others: list[int]) -> Floats:
        apart = np.arccos((self.centers.T @ self.centers[:, others]).clip(-1, 1 - 1e-6))
        among = apart[others] + np.pi * np.eye(len(others))
        return np.column_stack([np.minimum(apart, among.min(axis=1)), apart.min(axis=1)])

    def _loners(self, others: list[int]) -> Ints:
        """Count the starts that would be alone on a landmass while others share one."""
        joins = self.landmasses[:, None] == self.landmasses[others]
        alone = ((joins[others].sum(axis=1) == 1) & ~joins).sum(axis=1) + ~joins.any(axis=1)
        loners: Ints = alone * (alone <= len(others))
        return loners


def _spreads(amounts: Floats, others: list[int]) -> Floats:
    """The most less the least of each row, among `others` and each candidate."""
    theirs = amounts[:, others]
    most, least = theirs.max(axis=1, keepdims=True), theirs.min(axis=1, keepdims=True)
    spreads: Floats = np.maximum(amounts, most) - np.minimum(amounts, least)
    return spreads
