"""Where the player of a game can get to, which ranks every finding."""

from collections.abc import Callable, Iterable
from functools import cached_property

from workbench.core import Text
from workbench.core.derived import derived
from workbench.game.linking import GameLink, links_of
from workbench.game.model import Game
from workbench.game.survey import Cover, MapSurvey
from workbench.game.walking import GamePlace, checked_zones, footing, walk_along
from workbench.grid.graphs import way_to
from workbench.io.maps.tiled.pieces import MapPiece
from workbench.walk.model import Place
from workbench.walk.review import Review


class GameReach:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.zones = zones = checked_zones(game)
        self.has_start = bool(zones.starts)
        self.joined = zones.joined(zones.starts.values(), bool)
        """The zones that a player with every key reaches, each with the one before it."""
        self.review = Review(zones) if self.has_start and (zones.locks or zones.goals) else None

    @cached_property
    def entered(self) -> set[int]:
        """The zones that are reached from any landing, whether or not one gets to its door."""
        landings = (self.zones.at(end) for link in self.zones.world.links for end in link.landings)
        return set(self.zones.joined([*landings, *self.joined], bool))

    @cached_property
    def met(self) -> set[GameLink]:
        """The links that lead somewhere and that a player gets to."""
        known, at = self.joined if self.has_start else self.entered, self.zones.at
        taken = self.zones.world.links
        ids = {e.id for e in taken for x, y in e.cells if at(Place(e.floor, x, y)) in known}
        return {link for link in links_of(self._game) if link.id in ids}

    @cached_property
    def floors_reached(self) -> set[int]:
        return {self.zones[zone].floor for zone in self.joined}

    @cached_property
    def floors_entered(self) -> set[int]:
        return {self.zones[zone].floor for zone in self.entered}

    def zones_at(self, survey: MapSurvey, open_cells: Cover) -> list[int]:
        before = self.zones.on_floor(self._game.floors[survey.name]).start - 1
        return [before + zone for zone in _own_zones(survey, open_cells)]

    def zones_before(self, link: GameLink) -> list[int]:
        """Return the zones from which a link is taken."""
        survey = self._game.survey(link.from_map)
        if link.door:
            return self.zones_at(survey, footing(self._game, survey, link.door))
        return self.zones_at(survey, (*(cell for cell, _ in link.samples), *link.stopped))

    def is_met(self, zones: Iterable[int]) -> bool:
        """Whether a player gets to one of these zones, from the start or else from any landing."""
        return any(zone in (self.joined if self.has_start else self.entered) for zone in zones)

    def walk_to(self, *zones: int, end: GamePlace | None = None) -> Callable[[], list[GamePlace]]:
        """Return the work that finds a walk to the first zone, and on through the rest."""
        (first, *others), starts = zones, self.zones.starts.values()
        return lambda: walk_along(self._game, [*starts, *way_to(first, self.joined), *others], end)


@derived
def reach_of(game: Game) -> GameReach:
    return GameReach(game)


@derived
def _own_zones(survey: MapSurvey, open_cells: Cover) -> set[int]:
    return set(map(survey.zone_at, open_cells))


def door_title(link: GameLink) -> Text:
    """Name a door at the start of a sentence."""
    piece: MapPiece | None = link.door.piece if link.door else None
    if piece and piece.name:
        return Text("The door “{name}” to {map}", name=piece.name, map=link.to_map)
    if piece:
        return Text("The door to {map}", map=link.to_map)
    return Text("The edge towards {map}", map=link.to_map)
