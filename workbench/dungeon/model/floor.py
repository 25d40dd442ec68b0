"""One floor of a dungeon.

A floor has parameters, the base that they generated, and the designer's work on top. Editing a
generated room, corridor or thing puts a copy with the same id among the edits, and *claims* the
original, which hides it. A claim without a copy is a deletion. Claims remember the original's
fingerprint, so they still hold when other parameters generate that same fingerprint again.
A deletion holds only for the seed and the generator that it was made with.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from workbench.art.stacks import Stack, StackGrid
from workbench.art.themes import solid_cells
from workbench.core import Text
from workbench.core.derived import derived, set_derived, share_derived
from workbench.core.records import Id, Unknown
from workbench.dungeon.model.carving import carve, legs_of
from workbench.dungeon.model.entities import (
    AnyPart,
    Corridor,
    Part,
    Room,
    Thing,
)
from workbench.dungeon.model.parameters import CAVE, MOST_LOOPS, NO_GENERATOR, PLAN, Options
from workbench.dungeon.model.plan import is_stand_in
from workbench.dungeon.model.terrain import (
    NOTHING,
    PILLAR,
    ROCK,
    ROOM,
    Rows,
    Tiles,
    lay,
    tiles_of,
)
from workbench.grid.cells import Cell, Mask, Rect, cut_out, mark, read_only
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.packing import pack, unpack

MOST = {"rooms": 20_000, "corridors": 50_000, "things": 200_000}
"""The most entities in the base of one floor, and in its edits."""

FITTED_MARGIN = 2
"""The tiles of rock round the rooms of a floor that is made to fit them."""
MOST_THEME_AREAS, MOST_SET_TILES = 256, 100_000
BUILT_IN_THEMES = ("auto", "keep", "cave", "crypt")
"""`auto` is `cave` where the cave generator dug, and `keep` elsewhere."""
KEEP_LOOK, CAVE_LOOK, CRYPT_LOOK = range(3)


class Split(NamedTuple):
    """A cut that the BSP generator made, as a line between two corners of tiles."""

    depth: int
    x1: int
    y1: int
    x2: int
    y2: int


class Footprints(NamedTuple):
    """What a floor must know of the types to say what stands on a cell."""

    large: tuple[tuple[str, Cell], ...]
    decorations: frozenset[str]


@dataclass(frozen=True)
class Parts:
    """A floor's base, or its edits."""

    rooms: Annotated[tuple[Room, ...], Meta(max_length=MOST["rooms"])] = ()
    corridors: Annotated[tuple[Corridor, ...], Meta(max_length=MOST["corridors"])] = ()
    things: Annotated[tuple[Thing, ...], Meta(max_length=MOST["things"])] = ()

    @classmethod
    def of(cls, parts: Iterable[Part]) -> "Parts":
        parts = list(parts)
        return cls(
            tuple(part for part in parts if isinstance(part, Room)),
            tuple(part for part in parts if isinstance(part, Corridor)),
            tuple(part for part in parts if isinstance(part, Thing)),
        )

    def __iter__(self) -> Iterator[Part]:
        yield from self.rooms
        yield from self.corridors
        yield from self.things

    @property
    @derived
    def highest_id(self) -> int:
        return max((part.id for part in self), default=0)


@dataclass(frozen=True)
class Area:
    """A rectangle of a floor that has a generator of its own."""

    rect: Rect
    parameters: Options
    unknown: Unknown = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class ThemeArea:
    """A rectangle of a floor that has a theme of its own."""

    rect: Rect
    theme: str


class SetTile(NamedTuple):
    """The tiles of a cell, set by hand. They show while the cell is as walkable as it was then."""

    cell: Cell
    stack: Stack
    walkable: bool


@dataclass(frozen=True)
class Dressing:
    """The tiles that a floor's own themes gave it."""

    art: StackGrid = StackGrid()
    made_for: Annotated[str, Meta(description="uint32: a checksum for each cell")] = ""
    """Tells the cells whose theme or terrain has changed since."""

    @classmethod
    def of(cls, art: StackGrid, keys: NDArray[np.uint32]) -> "Dressing":
        return cls(art, pack(keys.astype(np.uint32)))

    @property
    @derived
    def keys(self) -> NDArray[np.uint32]:
        if not self.made_for:
            return np.zeros((0, 0), np.uint32)
        shape = self.art.height, self.art.width
        return unpack(self.made_for, np.uint32, shape, Text("the tiles of a theme"))


@dataclass(frozen=True)
class Doubt:
    """A guess that an import was not sure of. What rests on it is only ever a note."""

    about: Literal["blocking", "keys", "start", "view"]
    """What blocks the way, whether keys are used up, where play starts, or how the map is seen."""
    names: tuple[str, ...] = ()
    """The layers, values, objects or types of keys in question."""


@dataclass(frozen=True)
class Origin:
    """Where a floor's top left cell lies among other floors. Those that touch are joined."""

    x: int
    y: int
    plane: int = 0
    """Floors of different planes never touch."""


@dataclass(frozen=True)
class Floor:
    """One map of a dungeon. Its tiles are `ground`, corridors in the rock, rooms, then `paint`."""

    id: Id = 1
    """Unique among the floors. It stays when they are reordered."""
    name: str = ""
    parameters: Options = field(default_factory=Options)
    theme: str = "auto"
    """One of `BUILT_IN_THEMES`, or the name of one of the dungeon's own."""
    areas: Annotated[tuple[Area, ...], Meta(max_length=256)] = ()
    splits: Annotated[tuple[Split, ...], Meta(max_length=4095)] = ()
    loops_fitted: Annotated[int, Meta(ge=0, le=MOST_LOOPS)] = 0
    ground: Rows = ()
    """The part of the base that is neither room nor corridor, such as a maze. The rest is rock."""
    base: Parts = Parts()
    edits: Parts = Parts()
    claims: Mapping[Id, str] = field(default_factory=dict, hash=False)
    """The fingerprint that each edited or deleted part had when it was generated, by its id."""
    paint: Rows = ()
    """Painted by hand. It is not cut down when the floor shrinks, so nothing is lost."""
    layers: LinkedMap | None = None
    """The art of a floor that was imported."""
    side_view: bool = False
    """Whether it is seen from the side, so that nothing is known of where a player gets."""
    doubts: Annotated[tuple[Doubt, ...], Meta(max_length=16)] = ()
    origin: Origin | None = None
    theme_areas: Annotated[tuple[ThemeArea, ...], Meta(max_length=MOST_THEME_AREAS)] = ()
    """The areas with themes of their own. Of two that overlap, the later counts."""
    set_tiles: Annotated[tuple[SetTile, ...], Meta(max_length=MOST_SET_TILES)] = ()
    dressing: Dressing | None = None
    awaits_layout: bool = False
    """Whether it was drawn or imported, and has not been rolled since its plan was taken."""
    is_fitted: bool = False
    """Whether its file gave no size, so that it was made to fit its rooms, secret ones too."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    def painted(self, paint: Rows, unobstructed: Tiles | None = None) -> "Floor":
        """Give it other paint. What does not depend on paint need not be worked out again.

        Nor need its new `unobstructed`, if the caller has that.
        """
        floor = replace(self, paint=paint)
        share_derived(self, floor, *_UNDER_THE_PAINT)
        if unobstructed is not None:
            set_derived(floor, "unobstructed", read_only(unobstructed))
        return floor

    def dressed_in(self, dressing: Dressing | None) -> "Floor":
        """Give it another dressing. Nothing else need be worked out again."""
        floor = replace(self, dressing=dressing)
        share_derived(self, floor, *_UNDER_THE_PAINT, "tiles", "unobstructed", "where")
        return floor

    @property
    def is_generated(self) -> bool:
        """Whether a generator made it, rather than a designer or another program."""
        return self.parameters.generator != NO_GENERATOR

    @property
    def is_rolled(self) -> bool:
        """Whether its present tiles came from a generator, and so keep a generator's habits."""
        return self.is_generated and not self.awaits_layout

    @property
    def is_planned(self) -> bool:
        """Whether it is laid out by the dungeon's plan."""
        return self.parameters.generator == PLAN

    def printed_name(self, room: Room) -> str:
        """Return a room's name, or nothing for a plan's stand-in such as `Room 15`."""
        return "" if self.is_planned and is_stand_in(room.name) else room.name

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.parameters.width, self.parameters.height)

    @property
    @derived
    def rooms(self) -> tuple[Room, ...]:
        return _merged(self.base.rooms, self.edits.rooms, self.claims)

    @property
    @derived
    def corridors(self) -> tuple[Corridor, ...]:
        return _merged(self.base.corridors, self.edits.corridors, self.claims)

    @property
    @derived
    def things(self) -> tuple[Thing, ...]:
        return _merged(self.base.things, self.edits.things, self.claims)

    @property
    @derived
    def parts(self) -> Mapping[int, Part]:
        return {part.id: part for part in Parts(self.rooms, self.corridors, self.things)}

    @property
    @derived
    def carved(self) -> Tiles:
        """The tiles before any are painted by hand."""
        _, _, width, height = self.bounds
        narrow = [each.path for each in self.corridors if self._is_quick_to_carve(each)]
        others = (each for each in self.corridors if not self._is_quick_to_carve(each))
        legs = [leg for each in others for leg in legs_of(each.path, each.width)]
        tiles = carve(width, height, (), narrow, legs)
        if self.ground:
            ground = tiles_of(self.ground)
            lay(tiles, np.where(ground == ROCK, np.uint8(NOTHING), ground))
        for room in self.rooms:
            if room.rows:
                lay(tiles, room.tiles, room.rect.x, room.rect.y)
            else:
                tiles[room.rect.slices] = ROOM
        return read_only(tiles)

    @property
    @derived
    def tiles(self) -> Tiles:
        """The index of each cell's terrain, as `[y, x]`."""
        if (solid := self._under_props()) is None:
            return self.unobstructed
        tiles = self.unobstructed.copy()
        tiles[solid & (tiles != ROCK)] = PILLAR
        return read_only(tiles)

    @property
    @derived
    def unobstructed(self) -> Tiles:
        """The tiles without the props, which count as pillars where they block the way."""
        if not self.paint:
            return self.carved
        tiles = self.carved.copy()
        lay(tiles, tiles_of(self.paint))
        return read_only(tiles)

    @property
    @derived
    def props(self) -> tuple[Thing, ...]:
        return tuple(thing for thing in self.things if thing.prop)

    @derived
    def _under_props(self) -> Mask | None:
        if not self.props:
            return None
        cells = np.zeros(self.carved.shape, bool)
        for thing in (each for each in self.props if each.solid):
            solid = solid_cells(thing.solid, max(map(len, thing.solid)), len(thing.solid))
            mark(cells, solid, thing.cell)
        return read_only(cells)

    @property
    @derived
    def own_themes(self) -> frozenset[str]:
        """The names of its themes that are not built in."""
        names = {self.theme, *(area.theme for area in self.theme_areas)}
        return frozenset(names.difference(BUILT_IN_THEMES))

    @derived
    def cells_in(self, theme: str) -> Mask:
        """The cells that have the theme of this name."""
        cells = np.full(self.carved.shape, self.theme == theme)
        for area in self.theme_areas:
            cells[area.rect.slices] = area.theme == theme
        return read_only(cells)

    @property
    def bare_ground(self) -> Tiles:
        """The tiles of `ground` alone, with rock where it has none."""
        ground = cut_out(tiles_of(self.ground), self.bounds, ROCK)
        ground[ground == NOTHING] = ROCK
        return ground

    @property
    @derived
    def room_map(self) -> NDArray[np.int32]:
        """The index into `rooms`, or -1, as `[y, x]`. Of two that overlap, the later counts."""
        owners = np.full(self.carved.shape, -1, np.int32)
        for index, room in enumerate(self.rooms):
            if room.rows:
                mark(owners, room.mask, room.rect[:2], index)
            else:
                owners[room.rect.slices] = index
        return read_only(owners)

    @property
    @derived
    def looks(self) -> Tiles:
        """The built-in art of each cell: `KEEP_LOOK`, `CAVE_LOOK` or `CRYPT_LOOK`."""
        named = {"keep": KEEP_LOOK, "cave": CAVE_LOOK, "crypt": CRYPT_LOOK}
        built = CRYPT_LOOK if self.theme == "crypt" else KEEP_LOOK
        dug = CAVE_LOOK if self.parameters.generator == CAVE else built
        looks = np.full(self.carved.shape, named.get(self.theme, dug), np.uint8)
        for area in self.areas:
            looks[area.rect.slices] = CAVE_LOOK if area.parameters.generator == CAVE else built
        for name in named.keys() & {each.theme for each in self.theme_areas}:
            looks[self.cells_in(name)] = named[name]
        return read_only(looks)

    @property
    @derived
    def caves(self) -> Mask:
        """Where the walls are natural rock, and not built."""
        caves: Mask = self.looks == CAVE_LOOK
        return read_only(caves)

    @derived
    def where(self, rows: tuple[bool, ...]) -> Mask:
        """The cells whose terrain is true in `rows`."""
        return read_only(np.array(rows).take(self.tiles))

    @derived
    def of_type(self, *types: str) -> tuple[Thing, ...]:
        return tuple(thing for thing in self.things if thing.type in types)

    @property
    @derived
    def marked(self) -> tuple[Thing, ...]:
        """The things that are marked as the start or as the goal."""
        return tuple(thing for thing in self.things if thing.start or thing.goal)

    def thing_at(self, cell: Cell, types: Footprints) -> Thing | None:
        small = self._small_things(types).get(cell)
        return small or next(reversed(self.large_things(types, Rect(*cell, 1, 1))), None)

    def large_things(self, types: Footprints, area: Rect) -> list[Thing]:
        """List the things of several cells that reach into an area."""
        things, (x, y, w, h) = self._large_things(types)
        if not things:
            return []
        inside = (x < area.x + area.w) & (area.x < x + w) & (y < area.y + area.h) & (area.y < y + h)
        return [things[index] for index in np.flatnonzero(inside).tolist()]

    def things_in(self, area: Rect) -> list[Thing]:
        """List the things whose top left cell lies in an area."""
        things, (x, y) = self.things, self._positions()
        inside = (x >= area.x) & (x < area.x + area.w) & (y >= area.y) & (y < area.y + area.h)
        return [things[index] for index in np.flatnonzero(inside).tolist()]

    def room_at(self, cell: Cell) -> Room | None:
        index = self.room_map[cell[1], cell[0]] if self.bounds.holds(cell) else -1
        return self.rooms[index] if index >= 0 else None

    @property
    @derived
    def split_table(self) -> NDArray[np.int32]:
        """The `splits` as the rows of an array."""
        return np.array(self.splits, np.int32).reshape(-1, len(Split._fields))

    def corridor_at(self, cell: Cell) -> Corridor | None:
        for corridor in reversed(self.corridors):
            if any(leg.holds(cell) for leg in legs_of(corridor.path, corridor.width)):
                return corridor
        return None

    def _is_quick_to_carve(self, corridor: Corridor) -> bool:
        width, height = self.parameters.width, self.parameters.height
        return corridor.width == 1 and all(x < width and y < height for x, y in corridor.path)

    @derived
    def _large_things(self, types: Footprints) -> tuple[list[Thing], NDArray[np.int32]]:
        sizes = dict(types.large)
        large = [t for t in self.things if (t.size or t.type in sizes) and t.size != (1, 1)]
        rects = [(*thing.cell, *(thing.size or sizes[thing.type])) for thing in large]
        return large, np.array(rects, np.int32).reshape(-1, 4).T

    @derived
    def _small_things(self, types: Footprints) -> dict[Cell, Thing]:
        large = set(map(id, self._large_things(types)[0]))  # New things may have no ids yet.
        small = [each for each in self.things if id(each) not in large] if large else self.things
        on_top = (each for each in small if each.type not in types.decorations)
        return {thing.cell: thing for thing in (*small, *on_top)}

    @derived
    def _positions(self) -> NDArray[np.int32]:
        return np.array([thing.cell for thing in self.things], np.int32).reshape(-1, 2).T.copy()


_UNDER_THE_PAINT = (
    *("rooms", "corridors", "things", "parts", "carved", "room_map", "looks", "split_table"),
    *("of_type", "marked", "_large_things", "_small_things", "_positions"),
    *("props", "_under_props", "own_themes", "cells_in", "caves"),
)


def _merged(
    base: tuple[AnyPart, ...], edits: tuple[AnyPart, ...], claims: Mapping[int, str]
) -> tuple[AnyPart, ...]:
    shown: list[AnyPart] = [part for part in base if part.id not in claims]
    if len(shown) == len(base) and not edits:
        return base
    shown += edits
    return tuple(sorted(shown, key=lambda part: part.id))
