"""What the player meets along the route, and how far keys, locks and the start lie apart."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.dungeon.analysis.routes import from_the_start, route
from workbench.dungeon.analysis.walk_model import footing, need_of, world_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.grid.paths import Distances
from workbench.walk.model import Place, Spawn
from workbench.walk.routes import from_the_starts
from workbench.walk.zones import Zones

_EVENTFUL = (roles.MONSTER, roles.TRAP, roles.TREASURE, roles.KEY, roles.ITEM, roles.LOCK)


class Stretch(NamedTuple):
    """A part of the route that lies in one room, or between two."""

    first: int
    last: int
    """The first and the last step, counted from the start."""
    room: Room | None
    is_new: bool
    """Whether the player is here for the first time, and not retracing their steps."""
    met: tuple[Thing, ...]
    """The dangers, rewards, keys and locks that are first met here."""


def pacing(dungeon: Dungeon) -> list[Stretch]:
    """Cut the route into its stretches."""
    way, maps = route(dungeon), world_of(dungeon).maps
    steps = accumulate((maps[each.floor].cost_at(each.cell) for each in way[1:]), initial=0)
    found, seen = [], set[object]()

    def where(pair: tuple[Place, int]) -> tuple[int, Room | None]:
        return pair[0].floor, dungeon.floors[pair[0].floor].room_at(pair[0].cell)

    for (floor, room), group in groupby(zip(way, steps, strict=False), where):
        places, counts = zip(*group, strict=True)
        things = [dungeon.thing_at(floor, place.cell) for place in places]
        things += dungeon.things_over(floor, room.rect) if room else ()
        met = dict.fromkeys(
            each
            for each in things
            if each and each not in seen and dungeon.role_of(each) in _EVENTFUL
        )
        is_new = room not in seen if room else not seen.issuperset(places)
        found.append(Stretch(counts[0], counts[-1], room, is_new, tuple(met)))
        seen.update((room,), places, met)
    return found


@derived
def steps_from(dungeon: Dungeon, thing: Thing) -> tuple[Distances, ...]:
    """Return each floor's distances from a thing, as if every door were open."""
    floor = dungeon.floor_of(thing.id)
    starts = tuple(Spawn(thing.id, Place(floor, *cell)) for cell in footing(dungeon, thing))
    return from_the_starts(Zones(replace(world_of(dungeon), starts=starts)))


def locks_of(dungeon: Dungeon, key: Thing) -> list[Thing]:
    need = need_of(dungeon, key)
    return [door for door in dungeon.with_role(roles.LOCK) if need_of(dungeon, door) == need]


def key_distances(dungeon: Dungeon) -> Iterator[tuple[Thing, int]]:
    """Yield each key that has a lock, with the fewest steps between it, that and the start."""

    def steps(field: tuple[Distances, ...], thing: Thing) -> list[int]:
        found = (field[dungeon.floor_of(thing.id)][y, x] for x, y in footing(dungeon, thing))
        return [int(each) for each in found if each >= 0]

    for key in dungeon.with_role(roles.KEY):
        if locks := locks_of(dungeon, key):
            found = [n for each in (key, *locks) for n in steps(from_the_start(dungeon), each)]
            found += (n for door in locks for n in steps(steps_from(dungeon, key), door))
            if found:
                yield key, min(found)
