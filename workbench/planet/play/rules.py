"""The rules of the land-grab, for people and bots alike. Importing this loads numba.

Players take turns. A turn brings coins, which buy free tiles beside one's own at their cost of
travel. Free tiles that no rival can reach any more are gained for nothing. The game ends after its
rounds, or once nothing of value is free, and the most value wins.

Seats count from 0. Costs, coins and values are whole hundredths.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Ints, Longs, Record
from workbench.planet.geometry.lattice import Ints as Tiles
from workbench.planet.play.terms import CENTS, END_TURN, coins_a_turn
from workbench.planet.surface import Surface

IntTable = Annotated[NDArray[np.int32], np.int32, 2]

FREE = 255
FAR = 1000
"""The distance from a start to the nearest rival's, in `LandGrab.to_rival`."""


class LandGrab(Record):
    """A board, and a game on it. Call `begin` before the first move."""

    neighbors: IntTable
    """A pentagon has its last neighbour twice."""
    costs: Ints
    """0 for a tile that nobody can claim."""
    values: Ints
    starts: Ints
    to_rival: IntTable
    """`[seat, tile]`: how far the nearest start of a rival is."""
    income: int
    turns: int
    """How many the players have together."""
    enclosing: int

    holders: Bytes
    """The seat that owns each tile, or `FREE`."""
    beside: Ints
    """A bit for each seat that owns a neighbour, by tile."""
    coins: Longs
    scores: Longs
    unclaimed: int
    """The value that is still free."""
    turn: int
    seat: int
    moves: Ints
    """The tiles that were bought, with `END_TURN` after each turn."""
    move_count: int

    searches: int
    searched: Longs
    """The number of the last search for an enclosure that found each tile."""
    pending: Ints
    pocket: Ints

    def __init__(self, surface: Surface, starts: Tiles) -> None:
        sphere, parameters, count = surface.sphere, surface.parameters, len(surface.sphere)
        self.neighbors = np.where(sphere.neighbors < 0, sphere.neighbors[:, 4:5], sphere.neighbors)
        self.costs = np.ceil((surface.costs * CENTS).round(6)).astype(np.int32)
        self.values = np.rint(surface.values * CENTS).astype(np.int32)
        self.starts = starts.astype(np.int32)
        apart = np.arccos((sphere.centers[starts] @ sphere.centers.T).clip(-1, 1))
        nearest = [np.delete(apart, seat, axis=0).min(axis=0) for seat in range(len(starts))]
        shares = [row / row[start] for row, start in zip(nearest, starts, strict=True)]
        self.to_rival = np.rint(FAR * np.array(shares)).astype(np.int32)
        self.income = CENTS * coins_a_turn(surface, len(starts))
        self.turns, self.enclosing = parameters.rounds * len(starts), parameters.enclosing
        self.holders, self.searched = np.zeros(count, np.uint8), np.zeros(count, np.int64)
        self.beside, self.pending, self.pocket = np.zeros((3, count), np.int32)
        self.coins, self.scores = np.zeros((2, len(starts)), np.int64)
        self.moves = np.zeros(count + self.turns, np.int32)


@kernel
def begin(game: LandGrab, first_seat: int) -> None:
    """Clear the board, give each seat its start, and open the first turn."""
    game.holders[:] = FREE
    game.beside[:] = 0
    game.coins[:] = 0
    game.scores[:] = 0
    game.turn = game.move_count = game.unclaimed = 0
    for tile in range(len(game.costs)):
        if game.costs[tile]:
            game.unclaimed += game.values[tile]
    for seat in range(len(game.starts)):
        game.seat = seat
        _take(game, game.starts[seat])
    for seat in range(len(game.starts)):
        game.seat = seat
        _take_enclosed(game, game.starts[seat])
    game.seat = first_seat
    game.coins[first_seat] = game.income


@kernel
def is_over(game: LandGrab) -> bool:
    return game.turn >= game.turns or not game.unclaimed


@kernel
def is_free(game: LandGrab, tile: int) -> bool:
    return bool(game.holders[tile] == FREE and game.costs[tile])


@kernel
def is_on_offer(game: LandGrab, tile: int) -> bool:
    """Whether a tile is free, and beside the land of the seat whose turn it is."""
    return game.beside[tile] >> game.seat & 1 == 1 and is_free(game, tile)


@kernel
def is_allowed(game: LandGrab, move: int) -> bool:
    if is_over(game):
        return False
    return move == END_TURN or (
        is_on_offer(game, move) and game.costs[move] <= game.coins[game.seat]
    )


@kernel
def make_move(game: LandGrab, move: int) -> bool:
    """Buy a tile, or `END_TURN`. A move against the rules changes nothing, and gives False."""
    if not is_allowed(game, move):
        return False
    if move == END_TURN:
        game.turn += 1
        game.seat = (game.seat + 1) % len(game.starts)
        game.coins[game.seat] += game.income
    else:
        game.coins[game.seat] -= game.costs[move]
        _take(game, move)
        if gaps_round(game, move) > 1 or _touches_rival(game, move):
            _take_enclosed(game, move)
    game.moves[game.move_count] = move
    game.move_count += 1
    return True


@kernel
def gaps_round(game: LandGrab, tile: int) -> int:
    """Count the runs of free tiles round a tile. With one, claiming it cuts nothing in two."""
    gaps, was_free = 0, is_free(game, game.neighbors[tile, 5])
    for other in game.neighbors[tile]:
        now_free = is_free(game, other)
        gaps += now_free and not was_free
        was_free = now_free
    return gaps


@kernel
def winner(game: LandGrab) -> int:
    """The seat with the most value. A tie goes to the one that comes later in the round."""
    seats, best = len(game.starts), -1
    for place in range(seats):
        seat = (game.seat + (seats - 1) * game.turn + place) % seats
        if best < 0 or game.scores[seat] >= game.scores[best]:
            best = seat
    return best


@kernel
def _take(game: LandGrab, tile: int) -> None:
    game.holders[tile] = game.seat
    game.scores[game.seat] += game.values[tile]
    if game.costs[tile]:
        game.unclaimed -= game.values[tile]
    for other in game.neighbors[tile]:
        game.beside[other] |= 1 << game.seat


@kernel
def _touches_rival(game: LandGrab, tile: int) -> bool:
    return bool(game.beside[tile] & ~(1 << game.seat))


@kernel
def _take_enclosed(game: LandGrab, tile: int) -> None:
    """Take each pocket of free tiles beside `tile` that no rival touches."""
    if not game.enclosing:
        return
    earlier = game.searches
    for other in game.neighbors[tile]:
        if is_free(game, other) and game.searched[other] <= earlier:
            for index in range(_find_pocket(game, other, earlier)):
                _take(game, game.pocket[index])


@kernel
def _find_pocket(game: LandGrab, first: int, earlier: int) -> int:
    """List the free tiles joined to `first` in `pocket`, and count them; 0 if a rival can get in.

    Searches after the number `earlier` have found a rival, so their tiles are as good as one.
    """
    game.searches += 1
    game.pending[0], game.searched[first] = first, game.searches
    waiting, size, to_rival = 1, 0, game.to_rival[game.seat]
    while waiting:
        waiting -= 1
        tile, bottom = game.pending[waiting], waiting
        if _touches_rival(game, tile):
            return 0
        game.pocket[size] = tile
        size += 1
        for other in game.neighbors[tile]:
            if not is_free(game, other) or game.searched[other] == game.searches:
                continue
            if game.searched[other] > earlier:
                return 0
            game.pending[waiting], game.searched[other] = other, game.searches
            # Going toward a rival first soon shows that open country is no pocket.
            if waiting > bottom and to_rival[game.pending[waiting - 1]] < to_rival[other]:
                game.pending[waiting], game.pending[waiting - 1] = game.pending[waiting - 1], other
            waiting += 1
    return size
