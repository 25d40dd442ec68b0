"""How each player stands: what their start offers, and what their land is worth."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from workbench.core.derived import derived
from workbench.planet.geometry.patches import TilePatch, beside, sums_within
from workbench.planet.surface import Surface
from workbench.planet.tables import YIELDS, Resource
from workbench.planet.world.starts import Mainland, Wants, distances_to_rivals


@dataclass(frozen=True)
class Standing:
    """What one start offers."""

    player: int
    tile: int
    worth: float
    """The value of the tiles within the planet's `reach`."""
    room: int
    """Tiles of value on its landmass that are near it, and nearer to it than to a rival."""
    rival: float
    """About how many steps away the nearest other start is; 0 if there is none."""
    is_cut_off: bool
    """Whether it cannot be walked on, is on an islet, or leads to no rival and no sea."""
    is_alone: bool
    """Whether no rival starts on its landmass."""
    yields: dict[str, float]
    """The amount of each of the `YIELDS` within reach."""
    lacks: list[int]
    """The ids of the resources that every start needs, and that are not within its reach."""


@dataclass(frozen=True)
class Share:
    """The land of one player."""

    player: int
    tiles: int
    value: float
    pieces: int


def mainland_of(surface: Surface, players: int) -> Mainland:
    return Mainland(surface.sphere, surface.land & (surface.costs > 0), surface.values, players)


def wants_of(surface: Surface) -> Wants:
    needed = [(surface.resources == row.id).astype(float) for row in _needed(surface)]
    return Wants(surface.parameters.reach, list(map(surface.yields, YIELDS)), needed)


def _needed(surface: Surface) -> list[Resource]:
    return [row for row in surface.tables.resources if row.needed]


@derived
def standings(surface: Surface) -> tuple[Standing, ...]:
    """What each start offers, in the order of the players."""
    if not surface.starts:
        return ()
    sphere, tiles = surface.sphere, np.array(sorted(surface.starts, key=surface.starts.__getitem__))
    mainland = mainland_of(surface, len(tiles))
    homes = mainland.landmasses[tiles]
    ports = mainland.landmasses[beside(sphere, ~surface.land & (surface.costs > 0))]
    is_alone = (homes[:, None] == homes).sum(axis=1) == 1
    leads_on = ~is_alone | (len(tiles) == 1) | np.isin(homes, ports)
    wants, needed = wants_of(surface), _needed(surface)
    amounts = [surface.values, *wants.yields, *wants.resources]
    sums = sums_within(sphere, tiles, amounts, wants.reach)[:, -1]
    worths, yields, supplies = np.split(sums, [1, 1 + len(YIELDS)])
    rooms = mainland.rooms(tiles)
    rivals = distances_to_rivals(sphere, tiles) / sphere.spacing
    return tuple(
        Standing(
            surface.starts[tile],
            tile,
            float(worths[0, at]),
            int(rooms[at]),
            float(rivals[at]) if len(tiles) > 1 else 0.0,
            is_cut_off=not (mainland.is_roomy[tile] and leads_on[at]),
            is_alone=bool(is_alone[at]),
            yields=dict(zip(YIELDS, yields[:, at].tolist(), strict=True)),
            lacks=[row.id for row, has in zip(needed, supplies[:, at], strict=True) if not has],
        )
        for at, tile in enumerate(tiles.tolist())
    )


@derived
def shares(surface: Surface) -> tuple[Share, ...]:
    """The land of each player who owns any."""
    if not (holdings := surface.holdings()):
        return ()
    owned = TilePatch(surface.sphere, np.flatnonzero(surface.owners))
    owners = surface.owners[owned.tiles]
    values = np.bincount(owners, surface.values[owned.tiles])
    pieces = np.bincount(owners[np.unique(owned.pieces(owners))])
    return tuple(Share(who, n, float(values[who]), int(pieces[who])) for who, n in holdings.items())


def spread(amounts: Iterable[float]) -> float:
    """How many times the least the most is."""
    ordered = sorted(amounts)
    if not ordered or ordered[0] == ordered[-1]:
        return 1
    return ordered[-1] / ordered[0] if ordered[0] else np.inf
