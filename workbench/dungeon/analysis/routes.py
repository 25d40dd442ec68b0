"""The route through a dungeon, and how far its rooms are from the start."""

from collections import Counter
from dataclasses import dataclass

from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.dungeon.analysis.walk_model import zones_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room
from workbench.grid.cells import cut_out
from workbench.grid.paths import Distances
from workbench.walk import routes
from workbench.walk.model import Place


@dataclass(frozen=True)
class RoomFigures:
    room: Room
    floor: int
    distance: int
    """The steps from the start to its nearest tile, as if every door were open."""
    contents: Counter[str]
    """The number of things of each type, without doors and lights."""


@derived
def route(dungeon: Dungeon) -> tuple[Place, ...]:
    """Return the way from the start to the goal, fetching the nearest key whenever it is locked.

    It never walks into a dead end, and is empty if there is no way, or if the way crosses a side
    view.
    """
    way = tuple(routes.route(zones_of(dungeon)))
    crossed = {place.floor for place in way}
    return () if any(dungeon.floors[index].side_view for index in crossed) else way


@derived
def from_the_start(dungeon: Dungeon) -> tuple[Distances, ...]:
    """Return each floor's distances, as if every door were open and every item at hand."""
    return routes.from_the_starts(zones_of(dungeon))


def rooms_by_distance(dungeon: Dungeon) -> list[RoomFigures]:
    """List the rooms in the order of the way in. Those that cannot be reached are left out."""
    found, fittings = [], (roles.LIGHT, *roles.DOORS)
    for index, field in enumerate(from_the_start(dungeon)):
        floor = dungeon.floors[index]
        for room in floor.rooms:
            steps = cut_out(field, room.rect, -1)
            if (steps := steps[room.mask & (steps >= 0)]).size:
                things = (each for each in dungeon.contents(index, room) if not each.prop)
                held = Counter(
                    each.type for each in things if dungeon.role_of(each) not in fittings
                )
                found.append(RoomFigures(room, index, int(steps.min()), held))
    return sorted(found, key=lambda each: each.distance)
