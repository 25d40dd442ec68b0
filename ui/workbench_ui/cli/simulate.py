"""`workbench simulate PLANET [--games N] [--seed N] [--json]`"""

import argparse
import json
from pathlib import Path

from workbench.core import DocumentError, Text
from workbench.core.errors import naming
from workbench.planet import Planet, simulate
from workbench.planet.play.simulation import GAMES, SEED
from workbench_ui.cli.files import open_document
from workbench_ui.cli.options import positive_count


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="PLANET")
    add("--games", type=positive_count, default=GAMES, metavar="N", help=f"default {GAMES}")
    add("--seed", type=int, default=SEED, metavar="N", help=f"of the bots' dice (default {SEED})")
    add("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> int:
    planet = open_document(arguments.file).state
    with naming(arguments.file):
        if not isinstance(planet, Planet):
            raise DocumentError(Text("this is not a planet"))
        played = simulate(planet, arguments.games, arguments.seed)
    if arguments.json:
        # A player without a start has a 0, so that each count stays at its player's place.
        won = dict(zip(played.players, played.wins, strict=True))
        wins = [won.get(player, 0) for player in range(1, max(won) + 1)]
        print(json.dumps({"games": played.games, "wins": wins}))
        return 0
    rows = zip(played.players, played.wins, played.shares, played.intervals, strict=True)
    for player, count, share, (low, high) in rows:
        title = planet.tables.by_id("players")[player].title
        print(f"{title}: {count} of {played.games} games, {share:.0%} ({low:.0%} to {high:.0%})")
    return 0
