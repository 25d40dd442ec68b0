"""The rooms and corridors of one planned floor, round whatever stays on it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, Text, limits, verbatim
from workbench.core.errors import naming
from workbench.core.model import roles
from workbench.core.model.tables import row_named
from workbench.dungeon.dice import mulberry32
from workbench.dungeon.generators.layout import outlines
from workbench.dungeon.generators.layout.outlines import RoomOutline, outline_of
from workbench.dungeon.generators.layout.search import Brief, Connection, Layout, StuckError
from workbench.dungeon.generators.layout.solving import solve
from workbench.dungeon.model.built_in_templates import templates_of
from workbench.dungeon.model.carving import legs_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Corridor, Room
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.furnishings import is_label
from workbench.dungeon.model.plan import Plan, PlannedRoom
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench.dungeon.model.terrain import NOTHING, PILLAR, ROCK, ROOM, tiles_of
from workbench.dungeon.plan.faults import named
from workbench.dungeon.plan.taking import is_as_planned
from workbench.grid.cells import Cell, Mask, Rect, beside, cut_out, mark, widened
from workbench.grid.flood import regions
from workbench.grid.shapes import cells_along
from workbench.grid.turning import TURNS

_MOST_TRIES, _TRIES_ROUND_PINS = 24, 4
_MOST_WAYS_OF_A_ROOM = 50
"""The most ways of one room. Rooms with more can take minutes to lay out."""
_LONGEST_ADDED = 10
"""A layout is kept through an edit of the plan only if no new corridor is longer, walls aside."""
_ALCOVE = Room(0, Rect(0, 0, 1, 1))


class Variation(NamedTuple):
    """How one try at a roll differs from the others."""

    salt: int = 0
    """A number to mix into each seed. With 0, a floor whose seed is the same keeps its layout."""
    stretch: float = 0
    """The tiles by which planned corridors are longer. Below 0, the rooms are smaller too."""

    def seed(self, seed: int) -> int:
        return (seed + self.salt * 0x632BE5AB) % 2**32


@dataclass
class DugFloor:
    """A floor's layout. Rooms and ways are known by their places in the plan."""

    rooms: dict[int, tuple[RoomOutline, Cell]]
    paths: dict[int, list[Cell]]
    """The ways' cells, from the wall of the first room.

    The path to locked stairs ends in their alcove.
    """
    blind: list[list[Cell]]
    """The paths to the hand work that the plan does not know."""
    footing: Mask
    """The cells under hand-placed things, which must be floor."""
    is_anchored: bool
    """Whether any of it has to stay where it is."""

    def move(self, dx: int, dy: int) -> None:
        self.rooms = {at: (shape, (x + dx, y + dy)) for at, (shape, (x, y)) in self.rooms.items()}
        self.paths = {at: [(x + dx, y + dy) for x, y in way] for at, way in self.paths.items()}

    def room(self, at: int) -> Room:
        outline, corner = self.rooms[at]
        return outline.room.moved(*corner)


class FloorDigger:
    """Lays out one floor. `bare` is that floor with nothing on it but the work that stays."""

    def __init__(self, dungeon: Dungeon, index: int, bare: Floor, plan: Plan) -> None:
        self._dungeon, self._index, self._bare, self._plan = dungeon, index, bare, plan
        self._old = dungeon.floors[index]
        self._wall = 2 * bare.parameters.corridor_width - 1
        self._own = [at for at, room in enumerate(plan.rooms) if room.floor == index + 1]
        by_name = {room.name: room for room in sorted(self._old.rooms, key=lambda r: r.pinned)}
        self._standing = {
            at: by_name[name] for at in self._own if (name := plan.rooms[at].name) in by_name
        }
        self._ways = {
            at: ends
            for at, way in enumerate(plan.ways)
            if (ends := plan.ends(way))[0] in self._own and (ends[1] in self._own or way.is_locked)
        }
        self._painted = cut_out(tiles_of(bare.paint), bare.bounds, NOTHING)
        wide = (each for each in self._old.corridors if each.width > 1)
        legs = [leg for each in wide for leg in legs_of(each.path, each.width)]
        doors = (each.cell for each in bare.things if dungeon.role_of(each) in roles.DOORS)
        self._doors = {cell for cell in doors if not any(leg.holds(cell) for leg in legs)}
        """The doors by hand that are a whole doorway each."""
        standing = (thing for thing in bare.things if not is_label(dungeon, thing))
        self._footing = dungeon.with_floor(index, bare).covered(index, standing)

    def dig(self, variation: Variation, settled: Collection[str]) -> DugFloor:
        """Lay the floor out. The `settled` rooms stay where they are, if that gives a good one."""
        if not self._own:
            return DugFloor({}, {}, [], self._footing, is_anchored=True)
        needed, rooms = self._held_by_hand(), self._plan.rooms
        kept = needed | {
            at
            for at, room in self._standing.items()
            if rooms[at].name in settled and is_as_planned(self._dungeon, room, rooms[at])
        }
        if kept != needed and not variation.salt:
            with suppress(StuckError, DocumentError):
                dug = self._solved(kept, variation, 1)
                new = dug.paths.keys() - self._old_paths(kept).keys()
                if all(len(dug.paths[at]) < _LONGEST_ADDED + self._wall for at in new):
                    return dug
        while True:
            # Pinned rooms may leave space only for their neighbours as those are now.
            near = {end for ends in self._ways.values() if needed & set(ends) for end in ends}
            more = needed | near & self._standing.keys()
            try:
                tries = _MOST_TRIES if more == needed else _TRIES_ROUND_PINS
                return self._solved(needed, variation, tries)
            except StuckError as error:
                if more == needed:
                    raise self._refusal(error.room, needed) from error
                needed = more

    def _turns_like(self, at: int) -> list[RoomTemplate]:
        turns = (
            each.turned(turn) for each in self._templates(self._plan.rooms[at]) for turn in TURNS
        )
        return [each for each in turns if np.array_equal(each.room.mask, self._standing[at].mask)]

    def _refusal(self, node: int, fixed: Collection[int]) -> DocumentError:
        name = (
            self._plan.rooms[self._own[node]].name
            if node < len(self._own)
            else self._dungeon.floor_title(self._index)
        )
        pinned = [at for at in fixed if self._standing[at].pinned] or fixed
        if not pinned:
            advice = Text("Make it larger, or put one of its neighbours on another floor")
        else:
            advice = Text("Move or unpin one of these: {names}", names=named(self._plan, pinned))
        text = Text(
            "There is no space for all the ways of {name}. {advice}", name=name, advice=advice
        )
        return DocumentError(text)

    def _held_by_hand(self) -> set[int]:
        """The rooms that are pinned, or that have hand work in them or in a corridor to them."""
        work = self._footing | (self._painted != NOTHING) & (self._painted != ROCK)
        for room in self._bare.rooms:
            mark(work, room.mask, room.rect[:2], False)
        ends = [
            end
            for each in self._old.corridors
            if each.pinned or any(work[leg.slices].any() for leg in legs_of(each.path, each.width))
            for end in (each.path[0], each.path[-1])
        ]
        return {
            at
            for at, room in self._standing.items()
            if room.pinned
            or any(map(room.holds, ends))
            or cut_out(work, room.rect)[room.mask].any()
        }

    def _solved(self, fixed: Collection[int], variation: Variation, tries: int) -> DugFloor:
        seed = variation.seed(self._bare.parameters.seed)
        degrees = Counter(end for ends in self._ways.values() for end in ends)
        for at, ways in degrees.items():
            what, room = Text("the number of ways"), self._plan.rooms[at]
            limits.require_within(ways, _MOST_WAYS_OF_A_ROOM, what, room.title)
        shapes = [
            [self._as_it_stands(at)] if at in fixed else self._shapes(at, degrees[at], variation)
            for at in self._own
        ]
        node = {at: number for number, at in enumerate(self._own)}
        for at in self._own:
            self._require_doorways(at, shapes[node[at]][0], degrees[at])
        doors = set[Cell]()
        for at in fixed:
            # A room that was given a door for each of its ways is entered by those.
            (shape,), (x, y, _, _) = shapes[node[at]], self._standing[at].rect
            sides = tuple(
                [(a, b) for a, b in side if (a + x, b + y) in self._doors]
                for side in shape.doorways
            )
            if sum(map(len, sides)) == degrees[at] > 0:
                shapes[node[at]] = [replace(shape, doorways=sides)]
                doors.update((a + x, b + y) for side in sides for a, b in side)
        passages, dice = [], mulberry32(seed)
        corners = {node[at]: self._standing[at].rect[:2] for at in fixed}
        old, dug = self._old_paths(fixed), {}
        for number, (at, (one, other)) in enumerate(self._ways.items()):
            liked = (1 if dice() < 0.55 else 3) + int(variation.stretch + dice())
            if at in old:
                dug[number] = old[at] if other in node else old[at][:-1]
            if other not in node:
                if at in old:
                    corners[len(shapes)] = old[at][-1]
                shapes.append([outline_of(_ALCOVE, _ALCOVE.mask)])
            end = node.get(other, len(shapes) - 1)
            passages.append(Connection(node[one], end, max(liked, 1) + self._wall - 1))
        hollow, pockets = self._loose_work(fixed, chain(doors, *old.values()))
        first_pocket = len(shapes)
        for pocket in pockets:
            corners[len(shapes)] = pocket.rect[:2]
            shapes.append([outline_of(pocket, pocket.mask)])
        rock = (self._painted == ROCK) & bool(corners)
        brief = Brief(shapes, passages, corners, dug, hollow, rock, self._wall)
        return self._dug(solve(brief, dice, tries, range(first_pocket, len(shapes))), brief)

    def _dug(self, layout: Layout, brief: Brief) -> DugFloor:
        paths = {}
        for number, (at, (_, other)) in enumerate(self._ways.items()):
            paths[at] = layout.paths[number]
            if other not in self._own:
                _, alcove = layout.rooms[brief.passages[number].other]
                paths[at] = [*paths[at], alcove]
        rooms = {at: layout.rooms[number] for number, at in enumerate(self._own)}
        blind = [path for number, path in layout.paths.items() if number < 0]
        return DugFloor(rooms, paths, blind, self._footing, bool(brief.fixed))

    def _require_doorways(self, at: int, shape: RoomOutline, ways: int) -> None:
        if shape.most_ways < ways:
            cause = Text(
                "{name} has {count} ways, and its walls have space for {most}. Make it larger",
                name=self._plan.rooms[at].name,
                count=ways,
                most=shape.most_ways,
            )
            raise DocumentError(cause)

    def _templates(self, room: PlannedRoom) -> list[RoomTemplate]:
        known, types = templates_of(self._dungeon), self._dungeon.all_types
        with naming(place=verbatim(room.name)):
            return [row_named(known, name).sized(types) for name in room.templates]

    def _shapes(self, at: int, ways: int, variation: Variation) -> list[RoomOutline]:
        room = self._plan.rooms[at]
        salt = (0x3C6EF372 + 977 * at) % 2**32
        dice = mulberry32(variation.seed(self._bare.parameters.seed) ^ salt)
        if not room.templates:
            all_ways = sum(room.name in way.between for way in self._plan.ways)
            things = len(room.keys) + len(room.holds) + 1 + all_ways - ways
            return outlines.plain(room, ways, things, dice, small=variation.stretch < 0)
        if found := outlines.from_templates(
            self._templates(room), self._dungeon.terrains, ways, dice
        ):
            return found
        cause = Text(
            "{name} has {count} ways, and none of its templates has so many doorways",
            name=room.name,
            count=ways,
        )
        raise DocumentError(cause)

    def _as_it_stands(self, at: int) -> RoomOutline:
        """A room that stays. Unless it is pinned, it is as it was before it was flooded."""
        room, terrains = self._standing[at], self._dungeon.terrains
        if room.pinned:
            return outline_of(room, cut_out(self._dungeon.walkable(self._index), room.rect))
        cells = {thing.moved(-room.rect.x, -room.rect.y).cell for thing in self._old.things}

        def likeness(turn: RoomOutline) -> int:
            return int((turn.room.tiles == room.tiles).sum()) + sum(
                t.cell in cells for t in turn.things
            )

        if alike := [outlines.of_template(each, terrains) for each in self._turns_like(at)]:
            return max(alike, key=likeness)
        dry = np.where(np.isin(room.tiles, (PILLAR, NOTHING)), room.tiles, np.uint8(ROOM))
        return outline_of(Room.of_tiles(0, dry), dry == ROOM)

    def _old_paths(self, fixed: Collection[int]) -> dict[int, list[Cell]]:
        """The present corridors that can serve the ways between rooms that stay."""
        owners = np.full(np.add(self._painted.shape, 2), -1)
        for room in self._bare.rooms:
            mark(owners, room.mask, (room.rect.x + 1, room.rect.y + 1), len(self._plan.rooms))
        for at in fixed:
            room = self._standing[at]
            mark(owners, room.mask, (room.rect.x + 1, room.rect.y + 1), at)
        found: dict[int, list[Cell]] = {}
        for corridor in sorted(self._old.corridors, key=lambda each: not each.pinned):
            for at, path in self._served_by(corridor, owners):
                if at not in found and (corridor.pinned or self._is_clear(at, path, owners)):
                    found[at] = path
                    for x, y in path:
                        owners[y + 1, x + 1] = len(self._plan.rooms)
                    break
        return found

    def _served_by(
        self, corridor: Corridor, owners: NDArray[np.int64]
    ) -> Iterator[tuple[int, list[Cell]]]:
        """Yield the ways whose rooms a corridor joins, each with the tiles between those."""
        cells = cells_along(corridor.path)
        if not all(map(self._bare.bounds.holds, cells)):
            return
        met = [int(owners[y + 1, x + 1]) for x, y in cells]
        rooms = {met[0], met[-1]} - {-1}
        path = [cell for cell, owner in zip(cells, met, strict=True) if owner not in rooms]
        for at, ends in self._ways.items() if path else ():
            if ends in ((met[0], met[-1]), (met[-1], met[0])):
                yield at, path if ends[0] == met[0] else path[::-1]
            elif (met[0], met[-1]) == (ends[0], -1) and ends[1] not in self._own and path[1:]:
                stairs = self._dungeon.thing_at(self._index, path[-1])
                if stairs and stairs.leads_to:
                    yield at, path

    def _is_clear(self, way: int, path: list[Cell], owners: NDArray[np.int64]) -> bool:
        """Whether a path touches only its rooms, at its ends."""
        one, other = self._ways[way]
        return all(
            set(owners[y : y + 3, x : x + 3].flat)
            <= {-1, one if (x, y) == path[0] else -1, other if (x, y) == path[-1] else -1}
            and sum(owners[near[1] + 1, near[0] + 1] >= 0 for near in beside((x, y)))
            <= (2 if len(path) == 1 else 1)
            for x, y in path
        )

    def _loose_work(self, fixed: Collection[int], dug: Iterable[Cell]) -> tuple[Mask, list[Room]]:
        """Part the hand work outside the plan into what hangs on its rooms, and pockets."""
        planned = np.zeros_like(self._footing)
        for room in map(self._standing.__getitem__, fixed):
            mark(planned, room.mask, room.rect[:2])
        for x, y in dug:
            planned[y, x] = True
        loose = ((self._bare.tiles != ROCK) | self._footing) & ~planned
        labels, count = regions(loose)
        hanging = np.isin(labels, labels[loose & widened(planned)])
        apart = set(range(1, count + 1)) - set(labels[hanging].tolist())
        return hanging, [Room.of_mask(labels == label) for label in sorted(apart)]
