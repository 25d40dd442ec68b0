"""Maps and things that cannot be reached."""

from collections import defaultdict
from collections.abc import Iterator

from workbench.core import Severity, Text
from workbench.core.problems import NOT_CHECKED
from workbench.game.checks.reach import GameReach, reach_of
from workbench.game.findings import GameProblem, on_map
from workbench.game.linking import links_of
from workbench.game.model import Game
from workbench.grid.cells import beside
from workbench.grid.graphs import spread


def way_problems(game: Game) -> Iterator[GameProblem]:
    reach = reach_of(game)
    if not game.rules.each_map.has_walls:
        text = Text("Walls were not checked: say what blocks the way, with blocks")
        yield GameProblem(NOT_CHECKED, text, Severity.NOTE, about="blocks")
    if not reach.has_start:
        text = Text("Reach was not checked: say where play starts, with start or Set the Start")
        yield GameProblem(NOT_CHECKED, text, Severity.NOTE, about="start")
        return
    yield from _unreached_maps(game, reach)
    yield from _unreached_things(game, reach)


def _unreached_maps(game: Game, reach: GameReach) -> Iterator[GameProblem]:
    onward = defaultdict(list)
    for link in links_of(game):
        onward[link.from_map].append(link.to_map)
    reached = [game.surveys[floor].name for floor in sorted(reach.floors_reached)]
    linked = spread(reached, onward.__getitem__)
    for floor, survey in enumerate(game.surveys):
        if floor in reach.floors_reached or survey.map.error:
            continue
        if (before := linked.get(survey.name)) is None:
            text = Text("No chain of links leads to this map from the start")
            yield on_map(game, survey.name, "map-unreachable", text, Severity.WARNING)
        else:
            # Only the first map behind a fault is news.
            is_first = game.floors[before] in reach.floors_reached
            text = Text("Links lead to this map, as from {map}, but no walk does", map=before)
            severity = Severity.WARNING if is_first else Severity.NOTE
            yield on_map(game, survey.name, "map-cut-off", text, severity)


def _unreached_things(game: Game, reach: GameReach) -> Iterator[GameProblem]:
    for survey in map(game.surveys.__getitem__, sorted(reach.floors_reached)):
        for piece, cells in survey.things:
            around = (*cells, *(near for cell in cells for near in beside(cell)))
            if not reach.is_met(reach.zones_at(survey, tuple(filter(survey.is_open, around)))):
                text = Text("“{name}” cannot be walked to", name=piece.label)
                yield on_map(
                    game,
                    survey.name,
                    "thing-unreachable",
                    text,
                    Severity.WARNING,
                    cells=cells,
                    piece=piece,
                )
