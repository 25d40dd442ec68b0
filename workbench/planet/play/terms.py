"""What can be said of the land-grab without loading its compiled rules."""

from typing import NamedTuple

import numpy as np

from workbench.core import DocumentError, Text, counted, limits
from workbench.planet.geometry.lattice import Ints
from workbench.planet.surface import Surface

END_TURN = -1
CENTS = 100
"""The rules count coins and values in hundredths."""
MOST_PLAYED_TILES = 50_000
_BOUGHT = 0.55
"""The automatic income buys this share of the land. Much of the rest is enclosed."""


class Temperament(NamedTuple):
    """How much a bot cares for each quality of a tile."""

    greed: int
    """The weight of a tile's value for its cost."""
    foresight: int
    """The same of the country round it."""
    daring: int
    """Nearness to a rival."""
    fencing: int
    """Leaving gaps behind, and closing them."""
    whim: int


TEMPERAMENTS = {
    "farmer": Temperament(greed=10, foresight=1, daring=0, fencing=0, whim=5),
    "explorer": Temperament(greed=3, foresight=10, daring=0, fencing=3, whim=8),
    "raider": Temperament(greed=4, foresight=2, daring=10, fencing=3, whim=6),
    "fencer": Temperament(greed=6, foresight=3, daring=1, fencing=9, whim=4),
    "random": Temperament(greed=0, foresight=0, daring=0, fencing=0, whim=10),
}
BOT_TITLES = {
    "farmer": Text("Farmer bot"),
    "explorer": Text("Explorer bot"),
    "raider": Text("Raider bot"),
    "fencer": Text("Fencer bot"),
    "random": Text("Random bot"),
}
SKILLED = tuple(name for name in TEMPERAMENTS if name != "random")
"""The bots whose games measure a board."""


def seats_of(surface: Surface) -> tuple[tuple[int, ...], Ints]:
    """The players who have a start, in order, and their tiles."""
    tiles = {player: tile for tile, player in surface.starts.items()}
    players = tuple(sorted(tiles))
    return players, np.array([tiles[player] for player in players], np.int32)


def require_small(tiles: int) -> None:
    limits.require_within(tiles, MOST_PLAYED_TILES, Text("the number of tiles in a land-grab"))


def is_playable(surface: Surface) -> bool:
    return len(surface.sphere) <= MOST_PLAYED_TILES and len(set(surface.starts.values())) > 1


def require_playable(surface: Surface) -> None:
    require_small(len(surface.sphere))
    if not is_playable(surface):
        raise DocumentError(Text("the land-grab needs starts for two players or more"))


def coins_a_turn(surface: Surface, seats: int) -> int:
    parameters = surface.parameters
    price = float(surface.costs[surface.values > 0].sum())
    return parameters.coins or max(round(_BOUGHT * price / seats / parameters.rounds), 1)


def rule_card(surface: Surface, seats: int) -> list[Text]:
    """The rules in words, with this planet's figures."""
    coins, rounds = coins_a_turn(surface, seats), surface.parameters.rounds
    enclosing = Text("Free tiles that no rival can reach any more are yours for nothing.")
    return [
        counted(
            coins,
            "Each turn brings {count} coin. What you do not spend, you keep.",
            "Each turn brings {count} coins. What you do not spend, you keep.",
        ),
        Text(
            "Claim free tiles beside your own, and pay the cost of travel of each. That is how you"
            " cross the sea too."
        ),
        *([enclosing] if surface.parameters.enclosing else []),
        Text(
            "After round {rounds}, or once nothing of value is free, the most value wins. A tie"
            " goes to the later player.",
            rounds=rounds,
        ),
    ]
