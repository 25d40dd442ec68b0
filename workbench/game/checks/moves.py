"""Findings about a move that cannot be taken back: a door, an edge or a one-way step."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from workbench.core import Severity, Text
from workbench.game.checks.reach import door_title, reach_of
from workbench.game.findings import GameProblem, on_map
from workbench.game.linking import link_of
from workbench.game.model import Game
from workbench.game.survey import Cover
from workbench.game.walking import walk_along
from workbench.grid.cells import cells_of

_MOST_NAMED = 6


def last_move_title(game: Game, visited: Sequence[int]) -> Text:
    """Name the last move of a walk through zones, at the start of a sentence."""
    taken = reach_of(game).zones.onward[visited[-2]][visited[-1]]
    return door_title(link_of(game, taken)) if taken else Text("This one-way step")


def at_last_move(
    game: Game, visited: Sequence[int], code: str, text: Text, severity: Severity
) -> GameProblem:
    """Make a finding that points at the last move of a walk through zones."""
    zones, (source, target) = reach_of(game).zones, visited[-2:]
    name, walk = game.surveys[zones[source].floor].name, partial(walk_along, game, visited)
    finding = partial(on_map, game, name, code, text, severity, walk=walk)
    if taken := zones.onward[source][target]:
        link = link_of(game, taken)
        piece = link.door.piece if link.door else None
        return finding(cells=link.cells, piece=piece, about=link.to_map)
    # A one-way cell is a zone by itself, so it is the smaller of the two.
    return finding(cells=min(zone_cells(game, source), zone_cells(game, target), key=len))


def zone_cells(game: Game, zone: int) -> Cover:
    zones = reach_of(game).zones
    floor = zones[zone].floor
    cells = cells_of(zones.cells(floor, [zone])).tolist()
    return tuple(game.surveys[floor].own((x, y)) for x, y in cells)


def maps_passed(game: Game, visited: Sequence[int]) -> str:
    """Name the maps of a walk through zones."""
    zones = reach_of(game).zones
    names = [game.surveys[floor].name for floor, _ in groupby(zones[e].floor for e in visited)]
    if len(names) > _MOST_NAMED:
        names[2 : 3 - _MOST_NAMED] = ["…"]
    return " → ".join(names)
