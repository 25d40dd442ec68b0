"""Places with no way back to the start, even for a player who has every key."""

from collections.abc import Iterable, Iterator

from workbench.core import Severity, Text
from workbench.game.checks.moves import at_last_move, last_move_title, maps_passed, zone_cells
from workbench.game.checks.reach import GameReach, reach_of
from workbench.game.findings import GameProblem, unless_a_habit
from workbench.game.linking import external_doors, links_of
from workbench.game.model import Game
from workbench.game.walking import SCRIPTED, footing
from workbench.grid.graphs import strong_components, way_to


def way_back_problems(game: Game) -> list[GameProblem]:
    reach = reach_of(game)
    has_dead_ends_instead = reach.review and reach.review.reached & reach.zones.goals
    if not reach.has_start or has_dead_ends_instead:
        return []
    return unless_a_habit(_no_way_back(game, reach), len(links_of(game)))


class _Rounds:
    """The reached zones in groups, within each of which the player can go round and come back."""

    def __init__(self, reach: GameReach) -> None:
        self._zones = reach.zones
        (self.start,) = reach.zones.starts.values()
        self._groups = strong_components(reach.joined, self.moves_from)
        self.of = {zone: index for index, group in enumerate(self._groups) for zone in group}

    def moves_from(self, here: int) -> list[int]:
        return [
            zone for zone, by in self._zones.onward[here].items() if not by or by.id != SCRIPTED
        ]

    def leading_to(self, zones: Iterable[int]) -> set[int]:
        """Return the groups from which one of these zones can be reached."""
        found = {self.of[zone] for zone in zones if zone in self.of}
        for index, group in enumerate(self._groups if found else ()):
            # Each group comes after all that it leads to.
            if any(self.of[zone] in found for here in group for zone in self.moves_from(here)):
                found.add(index)
        return found

    def main_zone(self) -> int:
        """Return the start or, if the opening is left for good, a zone of a far larger group."""
        sizes = [len({self._zones[zone].floor for zone in group}) for group in self._groups]
        if max(sizes) > 2 * sizes[self.of[self.start]]:
            return self._groups[sizes.index(max(sizes))][0]
        return self.start


def _no_way_back(game: Game, reach: GameReach) -> Iterator[GameProblem]:
    rounds = _Rounds(reach)
    main = rounds.main_zone()
    returning = rounds.leading_to([rounds.start, *_before_broken_doors(game, reach)])
    opening = rounds.leading_to([main]) - {rounds.of[main]}
    likely_meant = rounds.leading_to([main, *_before_external_doors(game, reach)])
    told = returning | opening
    for here in reach.joined:
        for zone in rounds.moves_from(here):
            group, link = rounds.of[zone], reach.zones.onward[here][zone]
            if group in told or group == rounds.of[here] or _is_passed_over(game, zone):
                continue
            # Of several landings, the game may always use one that is harmless.
            ends = {rounds.of[reach.zones.at(end)] for end in link.landings} if link else set()
            if rounds.of[here] in ends or ends & returning:
                continue
            told.add(group)
            visited = [rounds.start, *way_to(here, reach.joined), zone]
            door, via = last_move_title(game, visited), maps_passed(game, visited)
            text = Text("{door} leads to a place with no way back ({via})", door=door, via=via)
            severity = Severity.NOTE if group in likely_meant else Severity.WARNING
            yield at_last_move(game, visited, "no-way-back", text, severity)


def _before_broken_doors(game: Game, reach: GameReach) -> Iterator[int]:
    """Yield the zones of the doors with a fault. Each may be the way back, and is reported."""
    for link in links_of(game):
        if link.door and not link.usable:
            yield from reach.zones_before(link)


def _before_external_doors(game: Game, reach: GameReach) -> Iterator[int]:
    for survey, door in external_doors(game):
        yield from reach.zones_at(survey, footing(game, survey, door))


def _is_passed_over(game: Game, zone: int) -> bool:
    """Whether a zone is only a one-way cell on the way to somewhere else."""
    zones = reach_of(game).zones
    survey, onward = game.surveys[zones[zone].floor], zones.onward[zone]
    if survey.ground.barred is None or not onward:
        return False
    x, y = survey.local(zone_cells(game, zone)[0])
    return bool(survey.ground.barred[y, x]) and not any(zones.can_return(zone, e) for e in onward)
