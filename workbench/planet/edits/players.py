"""Making a board for several players: their starts, and their land."""

from dataclasses import replace
from itertools import count

import numpy as np

from workbench.core.progress import part
from workbench.planet.edits.layers import cleared, painted
from workbench.planet.edits.places import revise
from workbench.planet.entities import Start, point_of, tiles_of
from workbench.planet.fairness import mainland_of, standings, wants_of
from workbench.planet.model import Planet
from workbench.planet.paint import GENERATED
from workbench.planet.play.balancing import even_starts
from workbench.planet.play.terms import require_playable, seats_of
from workbench.planet.surface import surface_of
from workbench.planet.tables import Natural
from workbench.planet.world.starts import Mainland, choose_starts
from workbench.planet.world.territories import share_out, whole_shares


def place_starts(planet: Planet, players: int, seed: int = 1) -> Planet:
    """A fair start for each of up to 16 players. Pinned starts stay, and the rest match them."""
    parameters = replace(planet.parameters, players=players)
    old = {start.player: start for start in planet.starts if start.player <= players}
    starts = [start for start in old.values() if start.pinned]
    if waiting := sorted(set(range(1, players + 1)) - {start.player for start in starts}):
        sphere, ids = planet.sphere, count(planet.fresh_id)
        with part(0, 0.8):
            surface = surface_of(planet)
            mainland = mainland_of(surface, players)
        with part(0.8, 1):
            pinned = tiles_of(starts, sphere)
            tiles = choose_starts(mainland, wants_of(surface), len(waiting), seed, pinned)
        for player, tile in zip(waiting, tiles, strict=False):
            center = point_of(sphere, tile)
            start = old.get(player) or Start(next(ids), center, player, type="start")
            starts.append(replace(start, center=center))
    starts.sort(key=lambda start: start.player)
    placed = replace(planet, parameters=parameters, starts=tuple(starts))
    return planet if placed == planet else placed


def move_start(planet: Planet, player: int, tile: int) -> Planet:
    """Put a player's start on a tile, and pin it there."""
    center = point_of(planet.sphere, tile)
    start = next((each for each in planet.starts if each.player == player), None)
    start = start or Start(planet.fresh_id, center, player, type="start")
    if player > planet.parameters.players:
        planet = replace(planet, parameters=replace(planet.parameters, players=player))
    return revise(planet, [replace(start, center=center, pinned=True)])


def balance(planet: Planet, seed: int = 1) -> Planet:
    """Move the unpinned starts until the bots' games come out even, or as even as was found."""
    surface = surface_of(planet)
    require_playable(surface)
    starts = [planet.start_at[tile] for tile in seats_of(surface)[1].tolist()]
    tiles = even_starts(surface, [start.pinned for start in starts], seed)
    moved = [
        replace(start, center=point_of(planet.sphere, tile))
        for start, tile in zip(starts, tiles, strict=True)
        if tile != planet.tile_of(start.id)
    ]
    return revise(planet, moved)


def supply_starts(planet: Planet) -> Planet:
    """Put each resource that a start needs and lacks within its reach, where it suits if it can."""
    for standing in standings(surface_of(planet)):
        near = planet.sphere.within(standing.tile, planet.parameters.reach)[::-1]
        for resource in standing.lacks:
            surface = surface_of(planet)
            suits = surface.suit(planet.tables.by_id("resources")[resource], near)
            fitness = 4 * (surface.resources[near] == 0) + 2 * suits + surface.land[near]
            planet = painted(planet, "resource", near[[fitness.argmax()]], resource)
    return planet


def divide_land(planet: Planet, players: int, seed: int = 1, *, whole: bool = True) -> Planet:
    """Give the players shares of equal value, round their starts. Ice stays free.

    Each share is one compact piece, and what does not come out even stays free too. With
    `whole=False` all the land is dealt out, in as few pieces as that allows.
    """
    surface = surface_of(planet)
    land = surface.land & ((surface.biomes != Natural.SNOW) | (surface.values > 0))
    if not (players and land.any()):
        return clear_owners(planet)
    values = surface.values if surface.values[land].any() else np.ones(len(land))
    starts = {player: tile for tile, player in surface.starts.items() if player <= players}
    if whole:
        homes = {player: tile for player, tile in starts.items() if land[tile]}
        waiting = sorted(set(range(1, players + 1)) - homes.keys())
        mainland, wants = Mainland(surface.sphere, land, values, players), wants_of(surface)
        with part(0, 0.3):
            found = choose_starts(mainland, wants, len(waiting), seed, list(homes.values()))
        with part(0.3, 1):
            homes |= zip(waiting, found, strict=False)
            owners = whole_shares(surface.sphere, values, land, seed, homes)
    else:
        owners = share_out(surface.sphere, values, land, players, seed, starts)
    return painted(planet, "owner", np.arange(len(land)), np.where(owners, owners, GENERATED))


def clear_owners(planet: Planet) -> Planet:
    return cleared(planet, "owner")
