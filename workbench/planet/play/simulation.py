"""Letting bots play a board many times, to see who wins."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from workbench.core.derived import derived
from workbench.core.progress import report
from workbench.planet.geometry.lattice import Ints
from workbench.planet.play.terms import CENTS, SKILLED, TEMPERAMENTS, require_playable, seats_of
from workbench.planet.surface import Surface

GAMES, SEED = 400, 1
"""What the window, `check` and `simulate` play, so that all give the same figures."""
MOST_GAMES = 1_000_000
_TILES_BETWEEN_REPORTS = 60_000
_WORST_FORM = 170
"""Bots play up to so many turns in 256 at random, since people are not all equally good either.

Without that, a lead of a few percent would win every game."""
_SURE = 1.96
"""Standard errors that hold 95% of the chances."""


@dataclass(frozen=True, eq=False)
class Simulation:
    """How the bots' games on one board came out."""

    players: tuple[int, ...]
    wins: tuple[int, ...]
    """The wins, in the order of `players`."""
    held: NDArray[np.int32] = field(repr=False)
    """`[seat, tile]`: in how many games the tile was that player's at the end."""
    scores: NDArray[np.float64] = field(repr=False)
    """`[game, seat]`."""

    @property
    def games(self) -> int:
        return sum(self.wins)

    @property
    def shares(self) -> tuple[float, ...]:
        """Each player's share of the wins."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The range in which each share would lie after endless games (Wilson's, at 95%)."""
        games, found = self.games + _SURE**2, []
        for wins in self.wins:
            middle = (wins + _SURE**2 / 2) / games
            margin = _SURE * math.sqrt(wins * (1 - wins / self.games) + _SURE**2 / 4) / games
            found.append((max(middle - margin, 0), min(middle + margin, 1)))
        return tuple(found)

    @property
    def is_lopsided(self) -> bool:
        """Whether some player's share is surely more than a fifth over or under an even one."""
        even = 1 / len(self.players)
        return any(high < 0.8 * even or low > 1.2 * even for low, high in self.intervals)


@derived
def usual_simulation(surface: Surface) -> Simulation:
    """The `GAMES` games by which a board is judged."""
    return simulate(surface, GAMES, SEED)


def simulate(surface: Surface, games: int, seed: int) -> Simulation:
    require_playable(surface)
    players, starts = seats_of(surface)
    return play_out(surface, players, starts, games, np.random.PCG64(seed))


def play_out(
    surface: Surface,
    players: tuple[int, ...],
    starts: Ints,
    games: int,
    dice: np.random.PCG64,
    bots: Sequence[str] = (),
) -> Simulation:
    """Play from these starts, with the first turn going round the table.

    Without `bots`, each seat draws one of the skilled temperaments for each game, and its form.
    The draws go round the table too, so that luck evens out sooner.
    """
    from workbench.planet.play.bots import Bots, Tournament, play_games  # Loads numba.
    from workbench.planet.play.rules import LandGrab

    game, tournament, seats = LandGrab(surface, starts), Tournament(), len(starts)
    minds = Bots(game)
    at_once = seats * (1 + _TILES_BETWEEN_REPORTS // len(surface.sphere) // seats)
    tournament.wins = np.zeros(seats, np.int64)
    tournament.held = np.zeros((seats, len(surface.sphere)), np.int32)
    scores = np.zeros((games, seats), np.int64)
    kinds = np.array([list(TEMPERAMENTS).index(name) for name in bots or SKILLED], np.uint8)
    for played in range(0, games, at_once):
        report(played / games)
        numbers = np.arange(played, min(played + at_once, games))
        rolls = (dice.random_raw((len(numbers), 1 + seats)) >> np.uint64(32)).astype(np.int64)
        firsts = numbers % seats
        places = 1 + (np.arange(seats) - firsts[:, None]) % seats
        draws = rolls[(numbers - played - firsts)[:, None], places]
        tournament.seeds, tournament.first_seats = rolls[:, 0].copy(), firsts.astype(np.uint8)
        tournament.temperaments = (
            np.tile(kinds, (len(numbers), 1)) if bots else kinds[draws % len(kinds)]
        )
        tournament.lapses = ((draws >> 8) % (1 if bots else _WORST_FORM)).astype(np.uint8)
        tournament.scores = scores[played : played + at_once]
        play_games(game, minds, tournament)
    wins = tuple(tournament.wins.tolist())
    return Simulation(players, wins, np.asarray(tournament.held), scores / CENTS)
