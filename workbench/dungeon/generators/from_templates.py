"""Floors built from room templates: each new room is set down facing a doorway of an older one."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate, combinations

import numpy as np

from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.dungeon.dice import between, shuffled
from workbench.dungeon.generators.pins import walls_of
from workbench.dungeon.generators.site import Site
from workbench.dungeon.model.built_in_templates import templates_of
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench.dungeon.model.terrain import ROOM, rows_of
from workbench.grid.cells import STEPS, Cell, Mask, Path, Rect, apart, cells_of, middle
from workbench.grid.shapes import cells_along, corners_of, elbow
from workbench.grid.turning import TURNS

_TRIES_A_DOORWAY = 10
_TRIES_A_ROOM = 80
_LONGEST_CORRIDOR = 5
_LONGEST_LOOP = 16
_NEAR, _FAR = 0.35, 0.65
"""What counts as near and far, as shares of the way from the start to the farthest corner."""


@dataclass(frozen=True)
class _Doorway:
    cell: Cell
    outwards: Cell
    room: int = 0

    def beyond(self, steps: int) -> Cell:
        return self.cell[0] + steps * self.outwards[0], self.cell[1] + steps * self.outwards[1]


def dig(site: Site) -> None:
    builder = _Builder(site)
    builder.place_first_rooms()
    builder.grow()
    loops = builder.loops()
    site.add_rooms(builder.rooms)
    site.add_things(builder.things)
    site.add_corridors((path, 1) for path in builder.paths)
    site.revise(loops_fitted=loops)
    walls = walls_of(site.floor, builder.rooms) & site.dungeon.walls(0)
    for doorway in builder.unused:
        walls[doorway.cell[::-1]] = False
    site.connect(keep_out=walls)


class _Builder:
    def __init__(self, site: Site) -> None:
        self.rooms: list[Room] = []
        self.things: list[Thing] = []
        self.paths: list[Path] = []
        self.unused: list[_Doorway] = []
        self._site = site
        self._dice = site.dice
        stands_for = {"near": roles.START, "far": roles.GOAL}
        self._templates = [
            each
            for each in templates_of(site.dungeon)
            if each.weight or each.least
            # Our entrance hall and throne room make way for the designer's start and goal.
            if each in site.dungeon.templates
            or not (each.least and stands_for.get(each.where) in site.marked)
        ]
        self._placed = Counter[str]()
        self._open: list[_Doorway] = []
        self._linked: set[tuple[int, int]] = set()
        inner = site.free.copy()
        inner[[0, -1]] = inner[:, [0, -1]] = True  # A wall may stand on the border.
        self._taken = _bits(~inner)
        """The rooms and corridors with their walls. A row is a number, with a bit a cell."""
        _, _, width, height = site.bounds
        corner = (between(self._dice, 0, width // 3), between(self._dice, 0, height - 1))
        self._start = site.landings[0] if site.landings else corner
        x, y = self._start
        self._farthest = max(x, width - x) + max(y, height - y)

    def place_first_rooms(self) -> None:
        """Place the rooms at the landings or the start, and then those that every floor needs."""
        for well in filter(None, map(self._site.stairwell, self._site.landings)):
            template = RoomTemplate(rows=rows_of(well.tiles))
            self._try(template, well.rect.x - 1, well.rect.y - 1)
        first = [each for each in self._templates if each.where == "near" and each.least]
        for template in [] if self.rooms else [*first, *self._templates]:
            if template.where != "far" and self._scatter(template, "near"):
                break
        for template in self._templates:
            for _ in range(template.least - self._placed[template.name]):
                self._scatter(template, template.where)

    def grow(self) -> None:
        while self._open:
            doorway = self._open.pop(int(self._dice() * len(self._open)))
            share = apart(doorway.cell, self._start) / self._farthest
            places = ("anywhere", "near" if share < _NEAR else "far" if share > _FAR else "")
            allowed = [
                each
                for each in self._templates
                if each.where in places and not 0 < each.most <= self._placed[each.name]
            ]
            sums = list(accumulate(each.weight for each in allowed))
            for _ in range(_TRIES_A_DOORWAY if any(sums) else 0):
                if self._attach(allowed[bisect(sums, self._dice() * sums[-1])], doorway):
                    break
            else:
                self.unused.append(doorway)

    def loops(self) -> int:
        """Join doorways that are left, and say how many pairs."""
        count, wanted = 0, self._site.options.loops
        spare = shuffled(self._dice, self.unused)[: 40 * wanted]
        near = (pair for pair in combinations(spare, 2) if _gap(pair) <= _LONGEST_LOOP)
        for one, other in sorted(near, key=_gap):
            pair = (min(one.room, other.room), max(one.room, other.room))
            if count == wanted or one.room == other.room or pair in self._linked:
                continue
            for across_first in (True, False):
                cells = cells_along(elbow(one.beyond(1), other.beyond(1), across_first))
                if self._are_free(cells):
                    self._dig(corners_of([one.beyond(-1), *cells, other.beyond(-1)]), cells)
                    self._linked.add(pair)
                    count += 1
                    break
        return count

    def _scatter(self, template: RoomTemplate, where: str) -> bool:
        _, _, width, height = self._site.bounds
        spots = []
        for _ in range(_TRIES_A_ROOM):
            turned = template.turned(TURNS[between(self._dice, 0, len(TURNS) - 1)])
            _, _, w, h = turned.room.rect
            x, y = between(self._dice, 0, width - w - 2), between(self._dice, 0, height - h - 2)
            inside = self._site.bounds.grown(-3).moved(-x, -y)
            if any(inside.holds(each.beyond(2)) for each in _doorways(turned)):
                spots.append((apart(middle(Rect(x, y, w, h)), self._start), turned, x, y))
        if where != "anywhere":
            spots.sort(key=lambda spot: spot[0], reverse=where == "far")
        return any(self._try(turned, x, y) for _, turned, x, y in spots)

    def _attach(self, template: RoomTemplate, old: _Doorway) -> bool:
        facing = _facing(template, (-old.outwards[0], -old.outwards[1]))
        if not facing:
            return False
        turned, new = facing[int(self._dice() * len(facing))]
        length = between(self._dice, 1, _LONGEST_CORRIDOR)
        cells, (x, y) = [old.beyond(step) for step in range(1, length)], old.beyond(length)
        if not (self._are_free(cells) and self._try(turned, x - new.cell[0], y - new.cell[1], new)):
            return False
        self._dig((old.beyond(-1), old.beyond(length + 1)), cells)
        self._linked.add((old.room, len(self.rooms) - 1))
        return True

    def _try(self, template: RoomTemplate, x: int, y: int, used: _Doorway | None = None) -> bool:
        """Put the corner of its wall here, if there is room."""
        rect, taken = template.room.rect, self._taken
        if not self._site.bounds.grown(-1).holds((x + rect.x, y + rect.y)) or min(x, y) < 0:
            return False
        if x + rect.x + rect.w >= self._site.bounds.w or y + rect.y + rect.h >= len(taken):
            return False
        shape = _walled_bits(template)
        if any(taken[row] & bits << x for row, bits in enumerate(shape, y)):
            return False
        for row, bits in enumerate(shape, y):
            taken[row] |= bits << x
        for doorway in _doorways(template):
            if doorway is not used:
                cell = (doorway.cell[0] + x, doorway.cell[1] + y)
                self._open.append(_Doorway(cell, doorway.outwards, len(self.rooms)))
        self.rooms.append(template.room.moved(x, y))
        if self._site.admits(self.rooms[-1]):
            self.things += (replace(thing.moved(x, y), pinned=False) for thing in template.things)
        self._placed[template.name] += 1
        return True

    def _are_free(self, cells: list[Cell]) -> bool:
        inner = self._site.bounds.grown(-1)
        return all(inner.holds((x, y)) and not self._taken[y] >> x & 1 for x, y in cells)

    def _dig(self, path: Path, cells: list[Cell]) -> None:
        self.paths.append(path)
        for x, y in cells:
            for row in (y - 1, y, y + 1):
                self._taken[row] |= 0b111 << x - 1


def _gap(pair: tuple[_Doorway, _Doorway]) -> int:
    return apart(pair[0].cell, pair[1].cell)


def _bits(mask: Mask) -> list[int]:
    rows = np.packbits(mask, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in rows]


@derived
def _walled_bits(template: RoomTemplate) -> list[int]:
    wall, (x, y) = template.room.walled()
    return [0] * y + [bits << x for bits in _bits(wall)]


@derived
def _doorways(template: RoomTemplate) -> list[_Doorway]:
    """The doorways that a template names, or else one as near the middle of each side as can be."""
    room = template.room
    if named := [_Doorway(cell, way) for cell in template.doorways if (way := room.way_out(cell))]:
        return named
    cells = cells_of(room.tiles == ROOM if (room.tiles == ROOM).any() else room.mask)
    cells = (cells + room.rect[:2]).tolist()

    def outermost(dx: int, dy: int) -> _Doorway:
        x, y = max(cells, key=lambda c: (c[0] * dx + c[1] * dy, -apart(c, middle(room.rect))))
        return _Doorway((x + dx, y + dy), (dx, dy))

    return [each for each in (outermost(*step) for step in STEPS) if not room.holds(each.cell)]


@derived
def _facing(template: RoomTemplate, outwards: Cell) -> list[tuple[RoomTemplate, _Doorway]]:
    turned = (template.turned(turn) for turn in TURNS)
    return [(each, way) for each in turned for way in _doorways(each) if way.outwards == outwards]
