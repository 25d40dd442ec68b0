"""Bots for the land-grab. Each buys the tile that appeals most to its temperament, and when no
tile of value is on offer, sails for the nearest. Importing this loads numba.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, ByteTable, Ints, Longs, LongTable, Record
from workbench.planet.play.rules import (
    FAR,
    FREE,
    IntTable,
    LandGrab,
    begin,
    gaps_round,
    is_free,
    is_on_offer,
    is_over,
    make_move,
    winner,
)
from workbench.planet.play.terms import END_TURN, TEMPERAMENTS

_USUAL = 100
"""The richness of the usual tile. The other qualities are scaled to match."""
_RICHEST = 4 * _USUAL
_HORIZON = 4
"""How many steps round a tile its promise takes in."""
_PATIENCE = 3
"""A bot saves up for no more than so many turns."""
_RANDOM = list(TEMPERAMENTS).index("random")
_UNLISTED = -(2**30)


class Bots(Record):
    """What the bots know of a board, and what the one whose turn it is has in mind."""

    traits: IntTable
    """A row for each of the `TEMPERAMENTS`."""
    richness: Ints
    """Each tile's value for its cost."""
    promise: Ints
    """The mean richness round each tile."""
    dice: int
    temperament: int
    choices: Ints
    choice_count: int
    appeal: Ints
    """The appeal of each tile among the `choices`; `_UNLISTED` for any other."""
    came_from: Ints
    ahead: Ints

    def __init__(self, game: LandGrab) -> None:
        self.traits = np.array(list(TEMPERAMENTS.values()), np.int32)
        rates = np.asarray(game.values) / np.asarray(game.costs).clip(1) * (game.costs > 0)
        usual = rates[rates > 0].mean() if rates.any() else 1
        promise = richness = (_USUAL * rates / usual).clip(max=_RICHEST)
        for _ in range(_HORIZON):
            promise = promise[game.neighbors].mean(axis=1)
        self.richness, self.promise = np.rint([richness, promise]).astype(np.int32)
        self.choices, self.appeal, self.came_from, self.ahead = np.zeros((4, len(rates)), np.int32)


class Tournament(Record):
    """Some games to play, and how they came out."""

    seeds: Longs
    first_seats: Bytes
    temperaments: ByteTable
    lapses: ByteTable
    """The temperaments, and the turns in 256 that a bot plays at random, by `[game, seat]`."""
    wins: Longs
    scores: LongTable
    """`[game, seat]`."""
    held: IntTable
    """`[seat, tile]`: how often the tile was that seat's at the end."""


@kernel
def play_games(game: LandGrab, bots: Bots, tournament: Tournament) -> None:
    """Play a tournament's games, and add them to its counts."""
    for number in range(len(tournament.seeds)):
        begin(game, tournament.first_seats[number])
        bots.dice = tournament.seeds[number]
        while not is_over(game):
            has_lapse = _roll(bots) >> 8 < tournament.lapses[number, game.seat]
            play_turn(
                game, bots, _RANDOM if has_lapse else tournament.temperaments[number, game.seat]
            )
        tournament.wins[winner(game)] += 1
        tournament.scores[number] = game.scores
        for tile in range(len(game.holders)):
            if game.holders[tile] != FREE:
                tournament.held[game.holders[tile], tile] += 1


@kernel
def play_turn(game: LandGrab, bots: Bots, temperament: int) -> None:
    """Make all the moves of the seat whose turn it is, the end of the turn too."""
    bots.temperament, bots.choice_count = temperament, 0
    bots.appeal[:] = _UNLISTED
    own = 1 << game.seat
    for tile in range(len(game.holders)):
        if game.beside[tile] & own:
            _consider(game, bots, tile)
    while True:
        tile = _favourite(game, bots)
        if not (_buy(game, bots, tile) if tile >= 0 else _sail(game, bots)):
            break
    make_move(game, END_TURN)


@kernel
def _buy(game: LandGrab, bots: Bots, tile: int) -> bool:
    if not make_move(game, tile):
        return False
    for other in game.neighbors[tile]:
        _consider(game, bots, other)
    return True


@kernel
def _is_within_means(game: LandGrab, tile: int) -> bool:
    return bool(game.costs[tile] <= game.coins[game.seat] + _PATIENCE * game.income)


@kernel
def _consider(game: LandGrab, bots: Bots, tile: int) -> None:
    """Put a tile among the choices if it is one, and weigh it afresh."""
    # A bot without greed takes worthless tiles too.
    is_wanted = game.values[tile] > 0 or bots.traits[bots.temperament, 0] == 0
    if is_on_offer(game, tile) and is_wanted and _is_within_means(game, tile):
        if bots.appeal[tile] == _UNLISTED:
            bots.choices[bots.choice_count] = tile
            bots.choice_count += 1
        bots.appeal[tile] = _appeal(game, bots, tile)


@kernel
def _appeal(game: LandGrab, bots: Bots, tile: int) -> int:
    traits, open_sides = bots.traits[bots.temperament], 0
    for other in game.neighbors[tile]:
        open_sides += is_free(game, other) and game.values[other] > 0
    greed, foresight, daring, fencing, whim = traits[0], traits[1], traits[2], traits[3], traits[4]
    return int(
        greed * bots.richness[tile]
        + foresight * bots.promise[tile]
        - daring * min(game.to_rival[game.seat, tile], 2 * FAR) * 2 * _USUAL // FAR
        + fencing * _USUAL * (open_sides + 4 * (gaps_round(game, tile) > 1)) // 4
        + whim * _roll(bots) * _USUAL // 2**16
    )


@kernel
def _roll(bots: Bots) -> int:
    """A random number below 2**16."""
    bots.dice = (bots.dice * 1664525 + 1013904223) & 0xFFFFFFFF
    return bots.dice >> 16


@kernel
def _favourite(game: LandGrab, bots: Bots) -> int:
    """The choice that appeals most, or -1. Those that have been taken are dropped."""
    best, most, kept = -1, _UNLISTED, 0
    for tile in bots.choices[: bots.choice_count]:
        if game.holders[tile] == FREE:
            bots.choices[kept] = tile
            kept += 1
            if bots.appeal[tile] > most:
                best, most = tile, bots.appeal[tile]
    bots.choice_count = kept
    return best


@kernel
def _sail(game: LandGrab, bots: Bots) -> bool:
    """Buy the way to the nearest free tile of value. False if there is none, or coins run out."""
    tile, steps = _nearest_prize(game, bots), 0
    while tile >= 0:
        bots.ahead[steps] = tile
        steps += 1
        tile = bots.came_from[tile]
    for step in range(steps):
        tile = bots.ahead[steps - 1 - step]
        if is_free(game, tile) and not _buy(game, bots, tile):
            return False
    return steps > 0


@kernel
def _nearest_prize(game: LandGrab, bots: Bots) -> int:
    """Search breadth first from the tiles on offer, whose `came_from` is -1."""
    bots.came_from[:] = _UNLISTED
    done = found = 0
    for tile in range(len(game.holders)):
        if is_on_offer(game, tile) and _is_within_means(game, tile):
            bots.ahead[found], bots.came_from[tile] = tile, -1
            found += 1
    while done < found:
        tile = bots.ahead[done]
        done += 1
        if game.values[tile]:
            return int(tile)
        for other in game.neighbors[tile]:
            is_new = bots.came_from[other] == _UNLISTED
            if is_new and is_free(game, other) and _is_within_means(game, other):
                bots.ahead[found], bots.came_from[other] = other, tile
                found += 1
    return -1
