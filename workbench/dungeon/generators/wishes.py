"""Steering a roll towards the designer's wishes, and saying where it falls short of them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from workbench.core import Text
from workbench.core.model import roles
from workbench.dungeon.analysis.figures import route_length
from workbench.dungeon.analysis.pacing import key_distances, locks_of, steps_from
from workbench.dungeon.analysis.routes import from_the_start, route
from workbench.dungeon.analysis.walk_model import footing, need_of, zones_of
from workbench.dungeon.generators.furnishing import vacant_floor
from workbench.dungeon.generators.furniture import corners_for
from workbench.dungeon.generators.locks import move_key, rewritten
from workbench.dungeon.generators.pins import walls_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.grid.cells import cells_of, widened
from workbench.walk.model import Place
from workbench.walk.review import Review

_LEEWAY = 0.1


def shortfall(dungeon: Dungeon) -> float:
    """Add up the shares by which the wishes are missed. It is 0 when all are met."""
    of_the_route = abs(_route_lacks(dungeon)) / max(dungeon.wishes.route, 1)
    of_the_keys = _key_lacks(dungeon) / max(dungeon.wishes.key_distance, 1)
    return of_the_route + of_the_keys


def unmet_wishes(dungeon: Dungeon) -> Iterator[Text]:
    wishes = dungeon.wishes
    if _route_lacks(dungeon) and (steps := route_length(dungeon)) is not None:
        yield Text(
            "The route has {count} steps, and you wish for {wanted}.",
            count=steps,
            wanted=wishes.route,
        )
    if _key_lacks(dungeon):
        key, steps = min(key_distances(dungeon), key=lambda pair: pair[1])
        yield Text(
            "{key}, its lock and the start lie as little as {count} steps apart, and you wish for"
            " {wanted}.",
            key=key.title,
            count=steps,
            wanted=wishes.key_distance,
        )


def lost_by_hand(dungeon: Dungeon) -> int:
    """Count the keys, levers and items that were placed by hand, and lie behind locks for good."""
    placed = {each.id for each in dungeon.with_role(roles.KEY, roles.ITEM) if each.pinned}
    lost = Review(zones_of(dungeon)).lost_keys() if placed else ()
    return sum(key.id in placed for each in lost for key in each.keys)


def further_stretch(dungeon: Dungeon) -> float:
    """Estimate the tiles by which each planned corridor should grow for the wishes to be met."""
    way, steps = route(dungeon), route_length(dungeon)
    if not steps:
        return 0
    rooms = [dungeon.floors[place.floor].room_at(place.cell) for place in way]
    corridors = sum(before is not None and after is None for before, after in pairwise(rooms))
    pace = steps / max(corridors, 1)
    if lacking := _key_lacks(dungeon):
        return min(pace * lacking / max(dungeon.wishes.key_distance - lacking, 4), lacking / 2 + 1)
    return pace * (dungeon.wishes.route - steps) / steps if dungeon.wishes.route else 0


def steered(dungeon: Dungeon, floors: Collection[int]) -> Dungeon:
    """Move the generated keys and goal of these floors to where they meet the wishes best."""
    least = dungeon.wishes.key_distance
    for key, steps in list(key_distances(dungeon)) if least else ():
        if steps < least and not key.pinned and dungeon.floor_of(key.id) in floors:
            fields = [
                from_the_start(dungeon),
                *(steps_from(dungeon, d) for d in locks_of(dungeon, key)),
            ]
            far = {at: np.min([each[at] for each in fields], axis=0) >= least for at in floors}
            dungeon = move_key(dungeon, key, need_of(dungeon, key), far)
    return _with_goal_moved(dungeon, floors) if _route_lacks(dungeon) else dungeon


def _route_lacks(dungeon: Dungeon) -> float:
    """The steps by which the route is too short, beyond the leeway; below 0 if it is too long."""
    if not (wanted := dungeon.wishes.route):
        return 0
    steps = route_length(dungeon) or 0
    return min(max(steps, wanted * (1 - _LEEWAY)), wanted * (1 + _LEEWAY)) - steps


def _key_lacks(dungeon: Dungeon) -> int:
    least = dungeon.wishes.key_distance
    return max([0, *(least - steps for _, steps in key_distances(dungeon))]) if least else 0


def _with_goal_moved(dungeon: Dungeon, floors: Collection[int]) -> Dungeon:
    """Move the goal to another room that lies behind the same locks."""
    goal, steps, zones = dungeon.goal, route_length(dungeon), zones_of(dungeon)
    if not (goal and steps) or goal.pinned or (index := dungeon.floor_of(goal.id)) not in floors:
        return dungeon
    floor = dungeon.floors[index]
    field = from_the_start(dungeon)[index]
    x, y = footing(dungeon, goal)[0]
    allowed = zones.cells(index, zones.beside[zones.at(Place(index, x, y))])
    allowed &= ~widened(~vacant_floor(dungeon, index)) & (floor.room_map >= 0)
    allowed &= ~walls_of(floor, (room for room in floor.rooms if room.pinned))
    allowed = corners_for(dungeon.rect_of(goal)[2:], allowed)
    if goal.id in floor.claims or not allowed.any():
        return dungeon
    misses = np.abs(steps - field[y, x] + field[allowed] - dungeon.wishes.route)
    x, y = cells_of(allowed)[misses.argmin()].tolist()
    return dungeon.with_floor(index, rewritten(floor, {goal.id: replace(goal, cell=(x, y))}))
