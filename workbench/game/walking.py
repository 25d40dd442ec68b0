"""A game as a `World` of the walk model, and the walks through it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.core.derived import derived
from workbench.game.linking import GameLink, link_to, links_of, map_named
from workbench.game.model import Game
from workbench.game.rules import Destination
from workbench.game.survey import Cover, GameDoor, MapSurvey
from workbench.grid.cells import Cell, Rect
from workbench.io.maps.tiled.selectors import HERE, Pattern
from workbench.walk.model import MapLink, Place, Spawn, World
from workbench.walk.routes import walk_through, way_between
from workbench.walk.zones import Zones

SCRIPTED = -1
"""The id of the links by which the story takes the player from the start to an entrance."""


class GamePlace(NamedTuple):
    map: str
    cell: Cell


def place_in(game: Game, name: str, cell: Cell) -> Place:
    floor = game.floors[name]
    return Place(floor, *game.surveys[floor].local(cell))


def game_place(game: Game, place: Place) -> GamePlace:
    survey = game.surveys[place.floor]
    return GamePlace(survey.name, survey.own(place.cell))


@derived
def arrivals(game: Game, destination: Destination) -> list[GameLink]:
    """Follow `start` or an entrance to its place, on each map that it names."""
    pattern, named = Pattern((destination.map,)), map_named(game, destination.map)
    maps = [named] if named else [e for e in game.surveys if pattern.match(e.name, {}) is not None]
    return [_arrival(each, destination) for each in maps]


@derived
def _arrival(survey: MapSurvey, destination: Destination) -> GameLink:
    return link_to(survey, "", GameDoor(destination, (), {HERE: survey.name}, survey.name))


def start_of(game: Game) -> GamePlace | None:
    """Return where play starts, if the rules say so and a player can stand there."""
    found = arrivals(game, game.rules.start) if game.rules.start else []
    return next((GamePlace(link.to_map, cell) for link in found for cell in link.usable), None)


@derived
def _walled_doors(survey: MapSurvey) -> list[tuple[int, bool]]:
    def is_wall(cell: Cell) -> bool:
        return survey.locked.get(cell) or not survey.is_open(cell)

    return [(door.rule, all(map(is_wall, door.cells))) for door in survey.doors]


@derived
def _used_from_beside(game: Game) -> set[int]:
    """Return the rules whose doors stand in walls, as they say or as most of those doors do."""
    counts = Counter(each for survey in game.surveys for each in _walled_doors(survey))
    return {
        index
        for index, rule in enumerate(game.rules.each_map.links)
        if rule.enter == "beside"
        or not (
            rule.enter
            or isinstance(rule.doors, Pattern)
            or counts[index, True] <= counts[index, False]
        )
    }


def footing(game: Game, survey: MapSurvey, door: GameDoor) -> Cover:
    """Return the cells from which a door is used."""
    return _footing(survey, door, door.rule in _used_from_beside(game))


@derived
def _footing(survey: MapSurvey, door: GameDoor, from_beside: bool) -> Cover:
    # A door just off the map is walked into from its edge.
    if from_beside or not any(map(survey.bounds.holds, door.cells)):
        return survey.within_reach(door.cells)
    own = tuple(filter(survey.is_open, door.cells))
    return own or tuple(filter(survey.is_open, survey.touching(door)))


def _map_links(game: Game, exact: bool) -> Iterator[MapLink]:
    floors, surveys, from_beside = game.floors, game.surveys, _used_from_beside(game)
    for link in links_of(game):
        if link.usable or (exact and link.door):
            floor, far = floors[link.from_map], floors.get(link.to_map, 0)
            is_beside = bool(link.door and link.door.rule in from_beside)
            yield from _ways(
                link, floor, far, surveys[floor], surveys[far].bounds, is_beside, exact
            )


@derived
def _ways(
    link: GameLink,
    floor: int,
    far: int,
    here: MapSurvey,
    there: Rect,
    from_beside: bool,
    exact: bool,
) -> list[MapLink]:
    """Translate a link into the walk model."""
    ways: Sequence[tuple[Cover, Cover]]
    if link.door:
        ways = [(_footing(here, link.door, from_beside), link.usable)]
    else:
        ways = [((a,), (b,)) for a, b in (link.crossings if exact else link.samples)]
    return [
        MapLink(
            link.id,
            floor,
            tuple(map(here.local, cells)),
            tuple(Place(far, x - there.x, y - there.y) for x, y in ends),
            step=link.step,
        )
        for cells, ends in ways
    ]


def _world(game: Game, links: Sequence[MapLink]) -> World:
    starts = (Spawn(0, place_in(game, *start)),) if (start := start_of(game)) else ()
    maps = tuple(each.ground for each in game.surveys)
    return World(maps, tuple(links), starts, game.rules.each_map.diagonal)


@derived
def played_world(game: Game) -> World:
    """Return the world cell by cell. `link_of` leads back from its links."""
    return _world(game, list(_map_links(game, exact=True)))


@derived
def checked_zones(game: Game) -> Zones:
    """Return the zones, with only as many links as it takes to join them, and the entrances."""
    links = list(_map_links(game, exact=False))
    if start := start_of(game):
        floor, x, y = place_in(game, *start)
        for link in (each for to in game.rules.entrances for each in arrivals(game, to)):
            landings = tuple(place_in(game, link.to_map, cell) for cell in link.usable)
            links.append(MapLink(SCRIPTED, floor, ((x, y),), landings))
    return Zones(_world(game, links))


@derived
def _played_zones(game: Game) -> Zones:
    return Zones(played_world(game))


def walk_along(game: Game, visited: Sequence[int], end: GamePlace | None = None) -> list[GamePlace]:
    """Return the cells of a walk through these zones, from the start or else from its entrance."""
    zones, start = checked_zones(game), None
    for at in range(len(visited) - 1, 0, -1):
        if (link := zones.onward[visited[at - 1]][visited[at]]) and link.id == SCRIPTED:
            visited = visited[at:]
            start = next(each for each in link.landings if zones.at(each) == visited[0])
            break
    way = [game_place(game, each) for each in walk_through(_played_zones(game), visited, start)]
    return way + (route_between(game, way[-1], end)[1:] if end else [])


def route_between(game: Game, start: GamePlace, end: GamePlace) -> list[GamePlace]:
    """Return a way for a player who has every key, or an empty list."""
    way = way_between(_played_zones(game), place_in(game, *start), place_in(game, *end))
    return [game_place(game, each) for each in way]
