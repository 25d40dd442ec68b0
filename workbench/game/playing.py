"""The play-test of a game, in which a door takes whoever steps on it or walks into it."""

from dataclasses import replace

from workbench.core import Text, verbatim
from workbench.game.checks.locks import key_name
from workbench.game.checks.reach import door_title
from workbench.game.linking import link_of, widest_place
from workbench.game.model import Game
from workbench.game.walking import GamePlace, game_place, place_in, played_world, start_of
from workbench.grid.cells import Cell
from workbench.walk import play
from workbench.walk.model import Lock, MapLink
from workbench.walk.play import Walker


def begun(game: Game, wanted: GamePlace | None) -> Walker | None:
    """Put a walker at a place or on its map, or else at the start or wherever one can stand."""
    place = wanted if wanted and game.survey(wanted.map).is_open(wanted.cell) else None
    start = start_of(game)
    if start and not place and (not wanted or wanted.map == start.map):
        place = start
    maps = [game.survey(wanted.map), *game.surveys] if wanted else game.surveys
    places = (GamePlace(each.name, cell) for each in maps for cell in widest_place(each))
    place = place or next(places, None)
    return place and play.begin(played_world(game), place_in(game, *place))


def moved(game: Game, walker: Walker, direction: Cell) -> Walker:
    """Take a step, or with `(0, 0)` the door that the walker stands on or beside."""
    world, walker = played_world(game), replace(walker, link=None, stopped_by=None)
    if direction not in world.steps:
        return walker if any(direction) else play.take_link(world, walker)
    name, (x, y) = game_place(game, walker.place)
    door_at, after = game.survey(name).door_at, play.step(world, walker, direction)
    ahead = door_at.get((x + direction[0], y + direction[1]))
    if ahead is None or after.link or after.stopped_by:
        return after
    # Of the links at hand, only those of the door ahead are meant.
    doors = {each: link_of(game, each).door for each in world.links_at(after.place)}
    own = [each for each, door in doors.items() if door and door.piece is ahead.piece]
    return play.take_link(replace(world, links=tuple(own)), after)


def news(game: Game, old: Walker, new: Walker) -> Text | None:
    """Say what a move has brought, or what has stopped it."""
    if isinstance(new.stopped_by, MapLink):
        return Text("{door} leads nowhere", door=door_title(link_of(game, new.stopped_by)))
    if isinstance(new.stopped_by, Lock):
        return Text("It is locked. It needs the key “{key}”", key=key_name(game, new.stopped_by.id))
    if new.won:
        return Text("You have reached the goal")
    if found := [key for key in new.carried if key not in old.carried]:
        return Text("You have the key “{key}”", key=key_name(game, found[0].id))
    return verbatim(game.surveys[new.place.floor].name) if new.link else None
