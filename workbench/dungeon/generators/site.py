"""The one interface of the generators: a `Generator` digs on a `Site`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import Text
from workbench.core.model import roles
from workbench.dungeon.dice import Dice, mulberry32
from workbench.dungeon.generators.pins import sealed_rooms, untouchable, walls_of
from workbench.dungeon.generators.routing import join
from workbench.dungeon.generators.secret_wings import Wing
from workbench.dungeon.model.carving import legs_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Corridor, Room, Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.parameters import Options
from workbench.dungeon.model.terrain import (
    BRIDGE,
    NOTHING,
    ROCK,
    ROOM,
    Tiles,
    covering,
    lay,
    rows_of,
)
from workbench.grid.cells import Cell, Mask, Path, Rect, clamped, cut_out, mark, widened
from workbench.grid.flood import first_cells, regions
from workbench.grid.shapes import ellipse

CLEARANCE = 2
"""The gap between a pinned room and a generated one, as between two generated ones."""


@dataclass(frozen=True)
class Generator:
    """A way to lay out a floor.

    Another package adds one through the entry point group `level_workbench.dungeon_generators`.
    `dig` need only lay out rooms or ground. What it leaves apart is then joined, and the floor is
    flooded, furnished and linked to the others.
    """

    name: str
    title: Text
    dig: Callable[["Site"], None]
    sketches: Callable[["Site"], Sequence[Tiles]] = lambda site: ()
    """The function that gives what the floor looked like before it had rooms, for the timeline."""
    sketch_count: int = 0
    """How many sketches there are. They are only made when the timeline is played."""


@dataclass(frozen=True)
class Legacy:
    """What a floor that is rolled takes over from the one before it, besides the pins."""

    room_ids: Mapping[Rect, int] = field(default_factory=dict)
    """A room that is generated again just as it was is the same room."""
    footings: Sequence[Cell] = ()
    wings: Sequence[Wing] = ()


class Site:
    """A floor, or an area of one, while it is being generated. Nothing added harms a pin."""

    def __init__(
        self,
        dungeon: Dungeon,
        options: Options,
        ids: Iterator[int],
        landings: Sequence[Cell] = (),
        legacy: Legacy | None = None,
    ) -> None:
        self.dungeon = dungeon
        """A dungeon of this floor alone, as far as it is dug."""
        self.options = options
        self.dice: Dice = mulberry32(options.seed)
        self.bounds = self.floor.bounds
        self.landings = [cell for cell in landings if self.bounds.holds(cell)]
        """The cells that must end up as floor, such as the foot of the stairs from above."""
        self.pinned = self.floor.edits.rooms
        legacy = legacy or Legacy()
        self.sealed = sealed_rooms(dungeon, 0, legacy.wings)
        self._ids, self._room_ids = ids, dict(legacy.room_ids)
        self._footings = list(filter(self.bounds.holds, legacy.footings))
        self._wings = [wing.shape for wing in legacy.wings]
        self.marked: Collection[str] = ()
        """The roles, of start and goal, that the designer has given to something on any floor."""
        self.secret: Mask | None = None
        """The secret wings, with the generated floor that `annex` has joined to them."""
        fixed = [*self.pinned, *self._wings]
        self._claimed = set(self.floor.claims.values())
        self._forbidden = untouchable(self.floor, self.sealed)
        self._sealed_walls = walls_of(self.floor, (room for room, _ in self.sealed))
        self._pinned_walls = walls_of(self.floor, fixed)
        self.free: Mask = ~(self._forbidden | walls_of(self.floor, fixed, CLEARANCE))
        """The cells where rooms and ground belong: all but the border and the pins."""

    @property
    def floor(self) -> Floor:
        return self.dungeon.floors[0]

    def revise(self, **fields: object) -> None:
        self.dungeon = replace(self.dungeon, floors=(replace(self.floor, **fields),))  # type: ignore[arg-type]

    def add_rooms(self, rooms: Iterable[Room]) -> list[Room]:
        """Add the rooms that it admits, and give them with their ids. The first gets the stairs."""
        added = [
            replace(room, id=self._room_ids.pop(room.rect, 0) or next(self._ids))
            for room in rooms
            if self.admits(room)
        ]
        self.revise(base=replace(self.floor.base, rooms=(*self.floor.base.rooms, *added)))
        return added

    def admits(self, room: Room) -> bool:
        """Whether it lies on the map, clear of the pins, and was not deleted by hand."""
        if not self.bounds.contains(room.rect) or room.fingerprint in self._claimed:
            return False
        has_pins = self.pinned or self._wings
        return not (has_pins and (self._pinned_walls[room.rect.slices] & room.mask).any())

    def add_corridors(self, corridors: Iterable[tuple[Path, int]]) -> None:
        """Add corridors, each as a path and a width."""
        self._dig(each for each in corridors if self._is_permitted(*each))

    def add_ground(self, tiles: ArrayLike) -> None:
        """Add terrain outside the rooms, as `[y, x]` indices. Rock adds nothing."""
        known = cut_out(np.asarray(tiles, np.uint8), self.bounds)
        usable = (known != ROCK) & (known < len(self.dungeon.terrains)) & ~self._pinned_walls
        self._lay_ground(np.where(usable, known, np.uint8(NOTHING)))

    def add_things(self, things: Iterable[Thing]) -> None:
        """Add things. They get their ids later, and one that ends up in rock is left out."""
        added = (replace(thing, id=0) for thing in things if thing.cell not in self.landings)
        self.revise(base=replace(self.floor.base, things=(*self.floor.base.things, *added)))

    def cover(self, over: Tiles) -> None:
        """Change generated terrain, in the rooms too, wherever `over` holds any."""
        rooms, outside = [], over.copy()
        for room in self.floor.base.rooms:
            part = np.where(room.mask, cut_out(over, room.rect, NOTHING), np.uint8(NOTHING))
            if (part != NOTHING).any():
                mark(outside, room.mask, room.rect[:2], NOTHING)
                room = room.with_tiles(np.where(part == NOTHING, room.tiles, part), room.rect[:2])
            rooms.append(room)
        self.revise(base=replace(self.floor.base, rooms=tuple(rooms)))
        self._lay_ground(outside)

    def stairwell(self, landing: Cell) -> Room | None:
        """A small room round a landing, if one fits."""
        inner = self.bounds.grown(-1)
        for side in (5, 3):
            corners = Rect(inner.x, inner.y, inner.w - side + 1, inner.h - side + 1)
            x, y = clamped((landing[0] - side // 2, landing[1] - side // 2), corners)
            room = Room.of_mask(ellipse(side, side), (x, y))
            if room.holds(landing) and cut_out(self.free, room.rect).all() and self.admits(room):
                return room
        return None

    def connect(self, keep_out: Mask | None = None) -> None:
        """Dig between whatever is not yet joined, where that can be done round `keep_out`.

        First outside the sealed rooms, so that no way depends on passing through one.
        """
        self._open_landings()
        exits = [path for _, paths in self.sealed for path in paths]
        unused = [path for path in exits if not self._is_open(path)]
        self._dig((path, 1) for path in unused)
        forbidden = self._forbidden if keep_out is None else self._forbidden | keep_out
        self._join(forbidden, [path[-1] for path in unused])
        if self.sealed:
            self._join(forbidden & ~self.dungeon.walkable(0), [])
        self._join_round_pits(forbidden)

    def annex(self) -> None:
        """Join to a secret wing what it cuts off from the rest, without opening it to the rest."""
        if not self._wings:
            return
        walkable, secret = self.dungeon.walkable(0), np.zeros_like(self.free)
        for wing in self._wings:
            mark(secret, wing.mask, wing.rect[:2])
        pieces, _ = regions(walkable)
        joined = np.isin(pieces, pieces[secret & walkable])
        if not (joined & ~secret).any() and (rest := pieces[walkable & ~joined]).size:
            joined |= pieces == np.bincount(rest).argmax()  # No wing has a door to the rest.
        cut_off = walkable & ~joined
        self.secret = secret | cut_off
        forbidden = widened(joined & ~secret) & ~secret | untouchable(self.floor, [])
        forbidden |= ~walkable & (self.floor.tiles != ROCK)
        for cell in first_cells(pieces * cut_off).values():
            ends = [cell, *(wing.middle for wing in self._wings)]
            self._dig((path, 1) for path in join(walkable, forbidden, ends))

    def bridge(self, within: Mask | None = None) -> None:
        """Lay bridges to what generated water, lava or chasm cuts off, on the floor or `within`."""
        walkable = self.dungeon.walkable(0)
        gaps = ~(walkable | self.dungeon.blocks_sight(0) | self._pinned_walls)
        gaps &= self.floor.tiles == self.floor.carved
        if within is not None:
            walkable, gaps = walkable & within, gaps & within
        if gaps.any():
            anchors = list(first_cells(regions(walkable)[0]).values())
            over = np.full(gaps.shape, NOTHING, np.uint8)
            for path in join(walkable, ~(walkable | gaps), anchors):
                for leg in legs_of(path):
                    over[leg.slices][gaps[leg.slices]] = BRIDGE
            self.cover(over)

    def _open_landings(self) -> None:
        walkable = self.dungeon.walkable(0)
        if shut := [(x, y) for x, y in (*self.landings, *self._footings) if not walkable[y, x]]:
            over = np.full(walkable.shape, NOTHING, np.uint8)
            for x, y in shut:
                over[y, x] = NOTHING if self._sealed_walls[y, x] else ROOM
            self.cover(over)

    def _is_open(self, path: Path) -> bool:
        return all(self.dungeon.walkable(0)[leg.slices].all() for leg in legs_of(path))

    def _join(self, forbidden: Mask, more: list[Cell]) -> None:
        floor, walkable = self.floor, self.dungeon.walkable(0)
        forbidden = forbidden | (~walkable & ((floor.tiles != ROCK) | (floor.room_map >= 0)))
        anchors = [room.middle for room in floor.rooms if self.bounds.holds(room.middle)]
        if floor.ground or floor.edits.rooms or floor.paint or any(r.rows for r in floor.rooms):
            pieces, _ = regions(walkable & ~forbidden & (floor.carved != ROCK))
            anchors = [*first_cells(pieces).values(), *self.landings, *anchors]
        more = [*more, *(cell for cell in self._footings if not forbidden[cell[::-1]])]
        self._dig((path, 1) for path in join(walkable, forbidden, [*anchors, *more]))

    def _join_round_pits(self, forbidden: Mask) -> None:
        """Dig another way to what lies behind a pit, since nobody walks past one."""
        if pits := list(filter(self.dungeon.is_drop, self.dungeon.with_role(roles.LINK))):
            walkable = self.dungeon.walkable(0) & ~self.dungeon.covered(0, pits)
            forbidden = ~walkable & (forbidden | (self.floor.tiles != ROCK))
            anchors = list(first_cells(regions(walkable)[0]).values())
            self._dig((path, 1) for path in join(walkable, forbidden, anchors))

    def _is_permitted(self, path: Path, width: int) -> bool:
        if self.sealed and any(
            self._sealed_walls[leg.slices].any() for leg in legs_of(path, width)
        ):
            return False
        return not (self._claimed and Corridor(0, path).fingerprint in self._claimed)

    def _dig(self, corridors: Iterable[tuple[Path, int]]) -> None:
        base = self.floor.base
        if dug := tuple(Corridor(0, path, width) for path, width in corridors):
            self.revise(base=replace(base, corridors=base.corridors + dug))

    def _lay_ground(self, over: Tiles) -> None:
        ground = covering(self.floor.ground, self.bounds.w, self.bounds.h)
        lay(ground, over)
        self.revise(ground=rows_of(ground))
