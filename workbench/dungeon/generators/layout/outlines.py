"""The shapes that a planned room may take, and where a passage may enter each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.core.model import roles
from workbench.dungeon.dice import Dice, between, shuffled
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.plan import BOSS, HUB, JUNCTION, LONGEST_SIDE, PlannedRoom
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench.dungeon.model.terrain import PILLAR, ROOM, Terrains
from workbench.grid.cells import STEPS, Cell, Mask, apart, cells_of, middle, widened
from workbench.grid.flood import regions
from workbench.grid.shapes import ellipse
from workbench.grid.turning import TURNS

_SIZES = {
    "": ((5, 3), (5, 5), (5, 5), (7, 5), (7, 5), (7, 7), (9, 5), (9, 7)),
    roles.START: ((5, 5), (7, 5)),
    roles.GOAL: ((9, 7), (9, 9), (11, 7)),
    roles.TREASURE: ((5, 3), (5, 5)),
    HUB: ((9, 9), (11, 9), (13, 9)),
    BOSS: ((11, 9), (11, 11), (13, 9)),
    JUNCTION: ((3, 3),),
}
"""The sizes of rooms, by role. Odd sides have a middle, in which a door looks meant."""
_WALL_FOR_A_WAY = 5.4


@dataclass(frozen=True, eq=False)
class RoomOutline:
    """A room at (0, 0), with what its template puts in it."""

    room: Room
    doorways: tuple[list[Cell], ...]
    """The cells of the wall that can be left by each of `STEPS`, from the middle out."""
    things: tuple[Thing, ...] = ()

    @property
    def most_ways(self) -> int:
        """How many passages can leave it without touching, at best."""
        taken: list[Cell] = []
        for x, y in (cell for side in self.doorways for cell in sorted(side)):
            if all(max(abs(x - near[0]), abs(y - near[1])) > 1 for near in taken):
                taken.append((x, y))
        return len(taken)


def outline_of(room: Room, walkable: Mask, allowed: Collection[Cell] = ()) -> RoomOutline:
    """Find a room's doorways: the straight bits of wall beside its largest piece of `walkable`."""
    room = room.moved(-room.rect.x, -room.rect.y)
    pieces, count = regions(walkable & room.mask)
    entered = pieces == (np.bincount(pieces[pieces > 0]).argmax() if count else -1)
    inside, entered = np.pad(room.mask, 2), np.pad(entered, 2)
    walled, sides = widened(inside), []
    for dx, dy in STEPS:
        fits = np.roll(entered, (dy, dx), (0, 1)) & ~inside & ~np.roll(walled, (-dy, -dx), (0, 1))
        fits &= ~np.roll(inside, (dx, dy), (0, 1)) & ~np.roll(inside, (-dx, -dy), (0, 1))
        cells = [(x - 2, y - 2) for x, y in cells_of(fits).tolist()]
        cells = [cell for cell in cells if not allowed or cell in allowed]
        sides.append(sorted(cells, key=lambda cell: apart(cell, middle(room.rect))))
    return RoomOutline(room, tuple(sides))


def of_template(template: RoomTemplate, terrains: Terrains) -> RoomOutline:
    room, (x, y, _, _) = template.room, template.room.rect
    walkable = np.isin(room.tiles, [at for at, each in enumerate(terrains) if each.walkable])
    allowed = {(across - x, down - y) for across, down in template.doorways}
    things = tuple(replace(each.moved(-x, -y), id=0, pinned=False) for each in template.things)
    return replace(outline_of(room, walkable, allowed), things=things)


def from_templates(
    templates: Sequence[RoomTemplate], terrains: Terrains, ways: int, dice: Dice
) -> list[RoomOutline]:
    """List the turns of one of the templates that have doorways for so many ways, if any has."""
    for template in shuffled(dice, templates):
        if of_template(template, terrains).most_ways >= ways:
            return [of_template(template.turned(turn), terrains) for turn in shuffled(dice, TURNS)]
    return []


def plain(
    room: PlannedRoom, ways: int, things: int, dice: Dice, *, small: bool = False
) -> list[RoomOutline]:
    """Choose a shape with wall enough for a room's ways, and floor enough for its things."""
    sizes = _SIZES[room.role][: 1 if small else None]
    width, height = sizes[between(dice, 0, len(sizes) - 1)]
    while (ways > 3 and 2 * (width + height) < _WALL_FOR_A_WAY * ways - 6) or (
        (room.width or width) * (room.height or height) < 3 * things and width < LONGEST_SIDE
    ):
        width, height = (width + 2, height) if width < 2 * height else (width, height + 2)
    width, height, style = room.width or width, room.height or height, dice()
    tiles = np.full((height, width), ROOM, np.uint8)
    is_free = not (room.width or room.height)
    if is_free and width == height >= 7 and ways <= 3 and style < 0.5:
        shapes = [Room.of_mask(ellipse(width, height))]
    else:
        if is_free and width > height >= 7 and style < 0.5:
            tiles[[1, -2], 1:-1:2] = PILLAR
        shapes = [Room.of_tiles(0, tiles)]
        if is_free and width != height:
            shapes.insert(int(dice() < 0.6), Room.of_tiles(0, tiles.T.copy()))
    return [outline_of(each, each.tiles == ROOM) for each in shapes]
