"""One game between people and bots, with a record that can be taken back and replayed.

Importing this loads numba.
"""

from dataclasses import dataclass

import numpy as np

from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.patches import cheapest_path
from workbench.planet.play import rules
from workbench.planet.play.bots import Bots, play_turn
from workbench.planet.play.terms import CENTS, END_TURN, TEMPERAMENTS, require_playable, seats_of
from workbench.planet.surface import Surface
from workbench.planet.world.terrain import Bytes


@dataclass(frozen=True)
class Moment:
    """How a game stood after a claim, or at the end of a turn."""

    move_count: int
    turn: int
    seat: int
    scores: tuple[float, ...]


class Match:
    def __init__(self, surface: Surface, seed: int = 1) -> None:
        require_playable(surface)
        self.surface, (self.players, self.starts) = surface, seats_of(surface)
        self._game = rules.LandGrab(surface, self.starts)
        self._bots = Bots(self._game)
        self._bots.dice = seed
        self.moves: list[int] = []
        self.record: list[Moment] = []
        self.at = -1
        """The place in `record` that the board shows."""
        rules.begin(self._game, 0)
        self._note()

    @property
    def now(self) -> Moment:
        return self.record[self.at]

    @property
    def round(self) -> int:
        return min(self.now.turn // len(self.players) + 1, self.surface.parameters.rounds)

    @property
    def coins(self) -> float:
        """What the player whose turn it is has left."""
        return int(self._game.coins[self.now.seat]) / CENTS

    @property
    def winner(self) -> int | None:
        """The seat that has won, once the game is over."""
        return rules.winner(self._game) if rules.is_over(self._game) else None

    @property
    def owners(self) -> Bytes:
        """The player who has each tile, or 0."""
        players = np.zeros(rules.FREE + 1, np.uint8)
        players[: len(self.players)] = self.players
        return players[self._game.holders]

    def affordable(self) -> Ints:
        """The tiles that can be claimed now."""
        game = self._game
        near = np.flatnonzero((game.beside > 0) & (game.holders == rules.FREE)).tolist()
        return np.array([tile for tile in near if rules.is_allowed(game, tile)], np.int32)

    def way_to(self, tile: int) -> tuple[list[int], int]:
        """The cheapest way over free tiles to a tile, and how many of them the coins will buy."""
        game = self._game
        own, costs = np.flatnonzero(game.holders == game.seat), game.costs * (self.owners == 0)
        if not costs[tile]:
            return [], 0
        way = cheapest_path(self.surface.sphere, own, tile, np.asarray(costs))[1:]
        return way, int(np.count_nonzero(costs[way].cumsum() <= game.coins[game.seat]))

    def claim(self, tile: int) -> bool:
        """Buy as much of the way to a tile as the coins allow. False if they allow none."""
        before = self._game.move_count
        for each in self.way_to(tile)[0]:
            rules.make_move(self._game, each)  # It refuses one that is too dear, or was enclosed.
        if has_moved := self._game.move_count > before:
            if not len(self.affordable()):
                rules.make_move(self._game, END_TURN)
            self._note()
        return has_moved

    def end_turn(self) -> None:
        if rules.make_move(self._game, END_TURN):
            self._note()

    def let_bot_play(self, temperament: str) -> None:
        """Have a bot make the rest of this turn."""
        if self.winner is None:
            play_turn(self._game, self._bots, list(TEMPERAMENTS).index(temperament))
            self._note()

    def go_to(self, at: int) -> None:
        """Show another moment of the record. A move from there drops what came after it."""
        self.at = at
        rules.begin(self._game, 0)
        for move in self.moves[: self.now.move_count]:
            rules.make_move(self._game, move)

    def _note(self) -> None:
        game = self._game
        self.at += 1
        self.moves = game.moves[: game.move_count].tolist()
        scores = tuple((game.scores / CENTS).tolist())
        self.record[self.at :] = [Moment(game.move_count, game.turn, game.seat, scores)]


def warm_up(surface: Surface) -> None:
    """Use every kernel once, so that none is compiled in the middle of a game."""
    match = Match(surface)
    match.affordable()
    match.end_turn()
    match.let_bot_play("farmer")
    rules.winner(match._game)
