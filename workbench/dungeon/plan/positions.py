"""Where the plan's editor shows each room."""

from collections.abc import Collection, Iterator
from itertools import count

from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.plan import Plan
from workbench.dungeon.plan.taking import plan_of
from workbench.dungeon.plan.walking import depths
from workbench.grid.cells import Cell

_TILE, _ROOM = (13, 8), (100, 52)
"""The editor's units for a tile of the map, and the space that it gives a room."""


def positions(dungeon: Dungeon, plan: Plan) -> dict[str, Cell]:
    """Place each room, by name: where it was put, or as on the map, or else beside a neighbour."""
    found = {room.name: room.at for room in plan.rooms if room.at}
    if len(found) == len(plan.rooms):
        return found
    names = {} if dungeon.plan.rooms else plan_of(dungeon).names
    left = 0
    for floor in dungeon.floors:
        for room in floor.rooms:
            if (name := names.get(room.id, room.name)) in plan.index and name not in found:
                x, y = room.middle
                found[name] = free_beside(((left + x) * _TILE[0], y * _TILE[1]), found.values())
        left += max((room.rect.x + room.rect.w for room in floor.rooms), default=0)
    for at in sorted(range(len(plan.rooms)), key=lambda at: depths(plan).get(at, len(plan.rooms))):
        if (name := plan.rooms[at].name) not in found:
            ends = (end for way in plan.ways if name in way.between for end in way.between)
            near = [found[end] for end in ends if end in found] or [(0, 0)]
            x, y = (sum(each) // len(near) for each in zip(*near, strict=True))
            found[name] = free_beside((x, y), found.values())
    return found


def free_beside(position: Cell, taken: Collection[Cell]) -> Cell:
    """Find the nearest position at which a room covers no other."""

    def around() -> Iterator[Cell]:
        for reach in count():
            ring = [(x, y) for x in range(reach, -reach - 1, -1) for y in range(-reach, reach + 1)]
            for x, y in sorted(ring, key=lambda step: abs(step[0]) + abs(step[1])):
                if reach in (abs(x), abs(y)):
                    yield position[0] + x * _ROOM[0] // 2, position[1] + y * _ROOM[1] // 2

    return next(
        (x, y)
        for x, y in around()
        if all(abs(x - a) >= _ROOM[0] * 0.9 or abs(y - b) >= _ROOM[1] * 0.7 for a, b in taken)
    )
