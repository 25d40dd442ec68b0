"""The dungeon as its players may know it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from workbench.dungeon import entities
from workbench.dungeon.analysis.zones import standing
from workbench.dungeon.edits import change
from workbench.dungeon.edits.terrain import paint
from workbench.dungeon.entities import Thing
from workbench.dungeon.model import Dungeon
from workbench.dungeon.room_key import number_rooms
from workbench.dungeon.terrain import ROCK
from workbench.grid.cells import Mask, cells_of, cut_out
from workbench.grid.flood import regions

_NEVER_SHOWN = (entities.SECRET_DOOR, entities.KEY, entities.ITEM, entities.MONSTER, entities.NOTE)
_ON_A_HANDOUT = (*entities.DOORS, *entities.LINKS, entities.LEVER, entities.TORCH)


def is_secret(thing: Thing) -> bool:
    return thing.secret or thing.type in _NEVER_SHOWN


def secret_doors(dungeon: Dungeon, floor: int) -> list[Thing]:
    """Also the other doors that are marked secret."""
    doors = standing(dungeon.floors[floor], *entities.DOORS)
    return [door for door in doors if is_secret(door) and dungeon.is_passable(floor, door.cell)]


def walled_up(dungeon: Dungeon, floor: int, doors: Iterable[Thing]) -> Dungeon:
    """With rock in place of these doors."""
    doors = list(doors)
    return paint(change(dungeon, floor, remove=doors), floor, [door.cell for door in doors], ROCK)


def without_secrets(dungeon: Dungeon) -> Dungeon:
    """Secret doors and all that lies only behind secrets are rock, and no door shows its lock."""
    known, whole = _seen(dungeon, secrets=False), _seen(dungeon, secrets=True)
    for index, floor in enumerate(dungeon.floors):
        hidden = whole[index] & ~known[index]
        dungeon = paint(
            walled_up(dungeon, index, secret_doors(dungeon, index)), index, cells_of(hidden), ROCK
        )
        hollow = ~dungeon.walls(index)
        rooms = [room for room in floor.rooms if not cut_out(hollow, room.rect)[room.mask].any()]
        dungeon = _disguised(change(dungeon, index, remove=rooms), index)
    return dungeon


def for_a_handout(dungeon: Dungeon) -> Dungeon:
    """Without secrets, treasure or texts. Rooms keep their names, and the numbers of the key."""
    dungeon = without_secrets(number_rooms(dungeon))
    for index, floor in enumerate(dungeon.floors):
        fixtures = [thing for thing in floor.things if thing.type in _ON_A_HANDOUT]
        silent = [replace(thing, name="", text="", properties={}) for thing in fixtures]
        rooms = [replace(room, text="", properties={}) for room in floor.rooms]
        others = [thing for thing in floor.things if thing.type not in _ON_A_HANDOUT]
        dungeon = change(dungeon, index, [*rooms, *silent], remove=others)
    return dungeon


def for_a_tabletop(dungeon: Dungeon) -> Dungeon:
    """What secret doors hide is still there: the tabletop keeps it out of sight."""
    for index in range(len(dungeon.floors)):
        dungeon = _disguised(walled_up(dungeon, index, secret_doors(dungeon, index)), index)
    return dungeon


def _seen(dungeon: Dungeon, secrets: bool) -> list[Mask]:
    """By floor, the hollows that are joined to the start."""
    labels = []
    for index in range(len(dungeon.floors)):
        hollow = ~dungeon.walls(index)
        for door in () if secrets else secret_doors(dungeon, index):
            hollow[door.cell[::-1]] = False
        labels.append(regions(hollow)[0])
    found: list[set[int]] = [set() for _ in labels]
    for floor, x, y in (ahead := [dungeon.place_of(dungeon.start)] if dungeon.start else []):
        level = dungeon.floors[floor]
        label = int(labels[floor][y, x]) if level.bounds.holds((x, y)) else 0
        if label and label not in found[floor]:
            found[floor].add(label)
            for link in standing(level, *entities.LINKS):
                if labels[floor][link.cell[::-1]] == label and (secrets or not link.secret):
                    ahead += filter(None, [dungeon.destination(link)])
    return [np.isin(each, list(seen)) for each, seen in zip(labels, found, strict=True)]


def _disguised(dungeon: Dungeon, floor: int) -> Dungeon:
    level = dungeon.floors[floor]
    hidden = [t for t in level.things if is_secret(t) or not dungeon.is_passable(floor, t.cell)]
    dungeon = change(dungeon, floor, remove=hidden)
    locked = dungeon.floors[floor].of_type(entities.LOCKED_DOOR)
    return change(dungeon, floor, [replace(door, type=entities.DOOR, lock=0) for door in locked])
