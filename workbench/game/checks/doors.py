"""Doors that lead nowhere, into a wall or onto another door, and those that nobody gets to."""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from operator import eq

from workbench.core import Severity, Text
from workbench.core.derived import derived
from workbench.game.checks.reach import GameReach, door_title, reach_of
from workbench.game.findings import GameProblem, is_a_habit, on_map
from workbench.game.linking import BLOCKED, MISSING_MAP, OUTSIDE, GameLink, links_of, map_named
from workbench.game.model import Game
from workbench.game.survey import GameDoor, MapSurvey
from workbench.game.walking import GamePlace, footing
from workbench.grid.cells import beside
from workbench.grid.graphs import spread
from workbench.io.maps.tiled.selectors import filled

_MOST_GUESSES = 10


def door_problems(game: Game) -> Iterator[GameProblem]:
    reach, links = reach_of(game), links_of(game)
    unknown = list({link.to_map: 0 for link in links if link.fault == MISSING_MAP})
    guesses = {name: _likely_map(game, name) for name in unknown[:_MOST_GUESSES]}
    for link in links:
        if link.fault:
            text = _fault_text(game, link, guesses.get(link.to_map, ""))
            yield _ranked(game, link, f"link-{link.fault}", text, Severity.ERROR)
        elif (
            link.door
            and link not in reach.met
            and game.floors[link.from_map] in reach.floors_reached
        ):
            zones = reach.zones_before(link)
            if not (reach.is_met(zones) or _has_twin(game, reach, link.from_map, link.door)):
                yield _unreachable(game, link, bool(zones))
    yield from _landings_on_doors(game)


def _likely_map(game: Game, name: str) -> str:
    # Most names are ruled out by their ends, which is much quicker than comparing them whole.
    alike = [each for each in game.floors if each[:2] == name[:2] or each[-2:] == name[-2:]]
    alike.sort(key=lambda each: abs(len(each) - len(name)) - sum(map(eq, each, name)))
    return "".join(get_close_matches(name, alike[:20], 1, 0.75))


def _fault_text(game: Game, link: GameLink, guess: str) -> Text:
    door = door_title(link)
    if link.fault == MISSING_MAP and guess:
        return Text("{door} names no map; is {like} meant?", door=door, like=guess)
    if link.fault == MISSING_MAP:
        return Text("{door} names no map", door=door)
    if link.fault == OUTSIDE:
        (x, y), (_, _, w, h) = link.landings[0], game.survey(link.to_map).bounds
        return Text(
            "{door} lands at ({x}, {y}), off its {w}×{h} cells", door=door, x=x, y=y, w=w, h=h
        )
    if link.fault == BLOCKED:
        x, y = next(filter(game.survey(link.to_map).bounds.holds, link.landings))
        return Text("{door} lands in a wall, at ({x}, {y})", door=door, x=x, y=y)
    assert link.door is not None
    to, captures = link.door.destination, link.door.captures
    sought = (
        [each.options[0] for each in to.to.patterns if each.names]
        if to.to
        else [to.cell or to.pixel]
    )
    if place := ", ".join(filter(None, (filled(each, captures) for each in sought))):
        return Text("{door} finds no place “{place}” there", door=door, place=place)
    return Text("{door} finds no place to land on", door=door)


def _ranked(game: Game, link: GameLink, code: str, text: Text, severity: Severity) -> GameProblem:
    """Make a finding about a link, which counts for less if no player gets to its door."""
    reach = reach_of(game)
    zones = reach.zones_before(link)
    is_unknown = game.floors[link.from_map] not in reach.floors_entered
    if not zones:
        text, severity = Text("{what} (nobody can step on it)", what=text), Severity.NOTE
    elif not (reach.is_met(zones) or (is_unknown and not reach.has_start)):
        text = Text("{what} (no walk to it was found)", what=text)
        may_be_met = is_unknown or not (reach.has_start and reach.entered.isdisjoint(zones))
        severity = Severity.WARNING if may_be_met and severity == Severity.ERROR else Severity.NOTE
    return _at_door(game, link, code, text, severity)


def _at_door(game: Game, link: GameLink, code: str, text: Text, severity: Severity) -> GameProblem:
    survey, reach = game.survey(link.from_map), reach_of(game)
    cells = footing(game, survey, link.door) if link.door else link.stopped
    walks = (
        reach.walk_to(zone, end=GamePlace(survey.name, cell))
        for cell in cells
        for zone in reach.zones_at(survey, (cell,))
        if zone in reach.joined
    )
    return on_map(
        game,
        link.from_map,
        code,
        text,
        severity,
        cells=link.cells,
        piece=link.door.piece if link.door else None,
        about=link.to_map,
        walk=next(walks, tuple),
    )


def _has_twin(game: Game, reach: GameReach, name: str, door: GameDoor) -> bool:
    """Whether a door is one of a row to the same map, of which another is reached."""
    survey = game.survey(name)

    def twins(one: GameDoor) -> list[GameDoor]:
        around = (survey.door_at.get(near) for cell in one.cells for near in beside(cell))
        return [each for each in around if each and each.written == door.written]

    row = spread([door], twins)
    return any(reach.is_met(reach.zones_at(survey, footing(game, survey, each))) for each in row)


def _unreachable(game: Game, link: GameLink, has_footing: bool) -> GameProblem:
    door = door_title(link)
    text = Text("{door} cannot be walked to", door=door)
    if not has_footing:
        text = Text("{door} stands in a wall", door=door)
    return _at_door(game, link, "door-unreachable", text, Severity.WARNING)


@derived
def _door_under(link: GameLink, target: MapSurvey) -> GameDoor | None:
    """Return the door that a link lands on, unless the rules aim at that very door."""
    under = [target.door_at.get(cell) for cell in link.usable]
    first = under[0] if all(under) else None
    return first if first and first.piece not in link.targets else None


def _landings_on_doors(game: Game) -> Iterator[GameProblem]:
    doors = [link for link in links_of(game) if link.door and link.landings and link.usable]
    found = []
    for link in doors:
        if link.door and (under := _door_under(link, game.survey(link.to_map))):
            onward = map_named(game, under.written, link.to_map) if not under.reference else None
            name = onward.name if onward else under.written
            found.append((link, name, (link.door.rule, name == link.from_map)))
    totals = Counter(link.door.rule for link in doors if link.door)
    counts = Counter(sort for _, _, sort in found)
    for link, name, sort in found:
        # Where landing on the way back is usual, a door evidently waits for the player to move.
        is_habit = is_a_habit(counts[sort[0], True], totals[sort[0]], 0.1)
        if not (is_habit and sort[1]):
            text = Text("{door} lands on another door, to {map}", door=door_title(link), map=name)
            yield _ranked(
                game, link, "link-onto-door", text, Severity.NOTE if is_habit else Severity.WARNING
            )
