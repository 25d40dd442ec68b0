"""Locks that never open, keys and goals out of reach, and dead ends."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from workbench.core import Severity, Text
from workbench.core.derived import derived
from workbench.core.problems import NOT_CHECKED
from workbench.game.checks.moves import at_last_move, last_move_title, maps_passed
from workbench.game.checks.reach import reach_of
from workbench.game.findings import GameProblem, on_map
from workbench.game.model import Game
from workbench.game.survey import MapSurvey
from workbench.game.walking import SCRIPTED, GamePlace, walk_along
from workbench.grid.graphs import way_to
from workbench.walk.model import Lock, MapLink
from workbench.walk.review import Review


def lock_problems(game: Game) -> Iterator[GameProblem]:
    if (review := reach_of(game).review) is None:
        return
    yield from _shut_locks(game, review)
    yield from _lost_keys_and_goals(game, review)
    if review.zones.goals:
        yield from _dead_ends(game, review)
    if not review.complete:
        text = Text("Dead ends were not all checked: the keys can be used in too many orders")
        yield GameProblem(NOT_CHECKED, text, Severity.NOTE, about="key")


def _shut_locks(game: Game, review: Review) -> Iterator[GameProblem]:
    """Report the locks that a player comes to, but never with their key."""
    zones = review.zones
    found = zones.joined(zones.starts.values(), review.reached.__contains__)
    nearest: dict[Lock, int] = {}
    for here in found:
        for zone in zones.onward[here]:
            if zone not in found and (lock := zones[zone].lock):
                nearest.setdefault(lock, here)
    behind = {each.need for each in review.lost_keys() if each.behind_their_own}
    for lock, here in nearest.items():
        walk = partial(walk_along, game, [*zones.starts.values(), *way_to(here, found)])
        name, need = _label(game, lock.id), key_name(game, lock.id)
        keys = zones.keys.get(lock.need, {})
        if lock.need in behind:
            where = _owners(game)[next(iter(keys)).id].name
            text = Text(
                "The key to “{name}” lies behind its own lock, in {map}", name=name, map=where
            )
            yield _at(game, lock.id, "key-behind-lock", text, Severity.ERROR, walk)
        elif keys:
            text = Text("No player comes to “{name}” with the key “{key}”", name=name, key=need)
            yield _at(game, lock.id, "lock-never-opens", text, Severity.ERROR, walk)
        else:
            text = Text("“{name}” needs the key “{key}”, which no map has", name=name, key=need)
            yield _at(game, lock.id, "lock-without-key", text, Severity.WARNING, walk)


def _lost_keys_and_goals(game: Game, review: Review) -> Iterator[GameProblem]:
    zones = review.zones
    taken = {key.id for zone in reach_of(game).joined for key in zones[zone].keys}
    won = {goal for zone in review.reached for goal in zones[zone].goals}
    for survey in game.surveys:
        for key in (each.id for each in survey.ground.keys if each.id not in taken):
            text = Text("“{name}” cannot be walked to", name=_label(game, key))
            yield _at(game, key, "thing-unreachable", text, Severity.WARNING)
        for goal in (each.id for each in survey.ground.goals if each.id not in won):
            text = Text("The goal “{name}” cannot be reached", name=_label(game, goal))
            yield _at(
                game, goal, "goal-unreachable", text, Severity.WARNING if won else Severity.ERROR
            )


def _dead_ends(game: Game, review: Review) -> Iterator[GameProblem]:
    for each in review.dead_ends():
        culprit, visited = each.culprit, each.walk()
        via = maps_passed(game, visited)
        if isinstance(culprit, Lock):
            walk = partial(walk_along, game, visited)
            for lock in (culprit, *each.alike):
                text = Text(
                    "Using a key on “{name}” can leave the goal out of reach ({via})",
                    name=_label(game, lock.id),
                    via=via,
                )
                yield _at(game, lock.id, "dead-end", text, Severity.ERROR, walk)
        elif not (isinstance(culprit, MapLink) and culprit.id == SCRIPTED):
            door = last_move_title(game, visited)
            text = Text("{door} can leave the goal out of reach ({via})", door=door, via=via)
            yield at_last_move(game, visited, "dead-end", text, Severity.ERROR)


@derived
def _owners(game: Game) -> dict[int, MapSurvey]:
    """Return the map of each lock, key and goal, by its id."""
    return {key: survey for survey in game.surveys for key in survey.features}


def key_name(game: Game, feature: int) -> str:
    """Return what a lock needs or a key gives, spelt as its author wrote it."""
    *_, need = _owners(game)[feature].features[feature]
    return need


def _label(game: Game, feature: int) -> str:
    piece, *_ = _owners(game)[feature].features[feature]
    return piece.label


def _at(
    game: Game,
    feature: int,
    code: str,
    text: Text,
    severity: Severity,
    walk: Callable[[], Sequence[GamePlace]] = tuple,
) -> GameProblem:
    survey = _owners(game)[feature]
    piece, cells, _, need = survey.features[feature]
    about = need.casefold()
    return on_map(
        game, survey.name, code, text, severity, cells=cells, piece=piece, about=about, walk=walk
    )
