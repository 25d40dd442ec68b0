"""Rooms that run together, and so are one place to whoever stands in them."""

from collections import Counter

import numpy as np

from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room

_OPEN = 5
"""The tiles along which two chambers of a cave must meet."""


@derived
def caverns(dungeon: Dungeon, floor: int) -> list[list[Room]]:
    """Group a floor's rooms. The first of a group stands for it, and a built room is alone.

    Chambers that have a name, a text or a number of their own stay apart from each other.
    """
    level = dungeon.floors[floor]
    doors = dungeon.covered(floor, dungeon.with_role(*roles.DOORS, floor=floor))
    owners = np.where(level.caves & ~dungeon.walls(floor) & ~doors, level.room_map, -1)
    shared = Counter[tuple[int, int]]()
    for one, other in ((owners[:, 1:], owners[:, :-1]), (owners[1:], owners[:-1])):
        meet = (one != other) & (one >= 0) & (other >= 0)
        low, high = np.sort([one[meet], other[meet]], axis=0).tolist()
        shared.update(zip(low, high, strict=True))
    groups = [[room] for room in level.rooms]
    places = {room.id: index for index, room in enumerate(level.rooms)}
    for (low, high), length in shared.most_common():
        if length >= _OPEN and groups[low] is not groups[high]:
            joined = sorted(
                groups[low] + groups[high], key=lambda room: (not _is_told(room), room.id)
            )
            if not _is_told(joined[1]):
                for room in joined:
                    groups[places[room.id]] = joined
    return list({id(group): group for group in groups}.values())


def _is_told(room: Room) -> bool:
    return bool(room.name or room.text or room.number)
