"""Provinces, whose borders follow rivers and ranges, and names for them.

Each tile goes to the seat that is quickest to reach, and a river or a crest is slow to cross.
"""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from workbench.core.progress import part
from workbench.grid.cells import Mask
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.patches import pieces_of, travel_costs
from workbench.planet.surface import Surface
from workbench.planet.world.terrain import LOWLAND_TERRACES

_SAMPLES, _SETTLING_ROUNDS = 4000, 6
_BEGINNINGS = "Al Bel Bran Cor Dun El Fal Gal Har Ist Kel Lor Mar Nor Os Pel Ros Sal Tar Ul Val Wen"
_MIDDLES = "a e i o en ar il ow"
_ENDINGS = "mark land dale wick shire mere via ria ton holt gard fell"


def draw_provinces(surface: Surface, wanted: Mask, count: int, seed: int) -> Ints:
    """Number the provinces from 0, and give that of each tile. Only `wanted` tiles count."""
    sphere, land = surface.sphere, np.flatnonzero(wanted)
    # Crossing a barrier is as slow as crossing a whole province.
    barrier = max(round(np.sqrt(len(land) / count)), 1)
    is_barrier = (surface.rivers > 0) | _crests(surface)
    costs = np.where(wanted, 1 + barrier * is_barrier, 1 + 4 * barrier).astype(np.int32)
    plains = land[~is_barrier[land]]
    seats = _seats(surface, wanted, plains if len(plains) >= count else land, count, seed)
    with part(0.3, 0.3):
        spent = travel_costs(sphere, seats, costs)
    spent[-1] = spent.max() + 1
    tiles = np.arange(len(sphere))
    back = sphere.neighbors[tiles, spent[sphere.neighbors].argmin(axis=1)]
    back[seats] = seats
    while ((further := back[back]) != back).any():
        back = further
    return np.asarray(seats.searchsorted(back))


def place_names(seeds: Sequence[int], taken: Collection[str]) -> Iterator[str]:
    """Make up names, each once, that are not among the `taken` ones in lower case."""
    beginnings, middles, endings = map(str.split, (_BEGINNINGS, _MIDDLES, _ENDINGS))
    dice = np.random.default_rng(seeds)
    for between in ([""], middles):
        names = sorted({a + b + c for a in beginnings for b in between for c in endings})
        yield from (name for name in dice.permutation(names).tolist() if name.lower() not in taken)


def _crests(surface: Surface) -> Mask:
    """The highland that stands above most of its neighbours."""
    high, crests = np.flatnonzero(surface.terraces > LOWLAND_TERRACES), np.zeros_like(surface.land)
    lower = surface.heights[surface.sphere.neighbors[high]] < surface.heights[high, None]
    crests[high] = lower.sum(axis=1) >= 4
    return crests


def _seats(surface: Surface, wanted: Mask, sites: Ints, count: int, seed: int) -> Ints:
    """Spread up to `count` tiles evenly over the land, by Lloyd's method, in ascending order."""
    samples = np.random.default_rng(seed).permutation(sites)[:_SAMPLES]
    points, homes = surface.sphere.centers[samples], pieces_of(surface.sphere, wanted)[samples]
    # An islet goes with a coast, if the larger lands have room for all the seats.
    is_large = np.bincount(homes)[homes] * 4 * count >= len(samples)
    if is_large.sum() >= count:
        samples, points, homes = samples[is_large], points[is_large], homes[is_large]
    seats, crowding = np.zeros(min(count, len(samples)), np.intp), np.full(len(samples), -2.0)
    for index in range(len(seats)):
        seats[index] = seat = crowding.argmin()
        crowding = np.maximum(crowding, points @ points[seat] - 0.1 * (homes != homes[seat]))
    for _ in range(_SETTLING_ROUNDS):
        nearest = (points @ points[seats].T - 0.1 * (homes[:, None] != homes[seats])).argmax(axis=1)
        for index in range(len(seats)):
            members = np.flatnonzero(nearest == index)
            seats[index] = members[(points[members] @ points[members].sum(axis=0)).argmax()]
    return np.sort(samples[seats])
