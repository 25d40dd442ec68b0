"""What players would meet. An error is sure and can be met, a warning is likely, a note is not."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from workbench.core import Fix, Severity, Text
from workbench.core.derived import derived
from workbench.core.progress import part
from workbench.game.checks.borders import border_problems
from workbench.game.checks.doors import door_problems
from workbench.game.checks.locks import lock_problems
from workbench.game.checks.sources import file_problems, rule_problems
from workbench.game.checks.ways import way_problems
from workbench.game.checks.ways_back import way_back_problems
from workbench.game.findings import GameProblem, matched, with_accepted
from workbench.game.linking import links_of
from workbench.game.model import Game

_ACCEPT, _WHY = Text("Accept…"), Text("Why is this as it should be?")


@derived
def open_findings(game: Game) -> list[GameProblem]:
    """List the findings that the rule file itself does not accept, the surest first."""
    with part(0, 0.8):
        links_of(game)
    checks = (
        door_problems,
        way_problems,
        lock_problems,
        way_back_problems,
        border_problems,
        file_problems,
        rule_problems,
    )
    found = [problem for check in checks for problem in check(game)]
    ranks = list(Severity)
    found.sort(key=lambda each: (ranks.index(each.severity), each.map or ""))
    return _without(found, matched(found, game.rules.accepted))


def problems(game: Game) -> list[GameProblem]:
    """List the findings that nobody has accepted."""
    found = open_findings(game)
    return [
        replace(each, fix=Fix(_ACCEPT, partial(with_accepted, each), _WHY))
        for each in _without(found, matched(found, game.recorded))
    ]


def _without(found: list[GameProblem], indices: Container[int]) -> list[GameProblem]:
    return [each for index, each in enumerate(found) if index not in indices]
