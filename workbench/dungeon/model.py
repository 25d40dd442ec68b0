"""A dungeon's state: parameters, the layout that they generated, and the designer's work on top.

Editing a generated room, corridor or thing puts a copy with the same id among the edits, and
*claims* the original, which hides it. A claim without a copy is a deletion. Claims remember the
original's shape, so they still hold when other parameters generate that same shape again.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text, verbatim
from workbench.dungeon.generators.bsp import Split
from workbench.dungeon.parameters import Options
from workbench.dungeon.recent import recent
from workbench.dungeon.tiles import ROCK, Path, Tiles, carve, legs_of
from workbench.grid.cells import Cell, Rect, read_only
from workbench.io.ownformat import Unknown

Properties = Mapping[str, str]

STAIRS, CHEST, KEY, TORCH, MONSTER, NOTE = "stairs", "chest", "key", "torch", "monster", "note"
DOOR, LOCKED_DOOR, SECRET_DOOR = DOORS = ("door", "locked_door", "secret_door")
BUILT_IN_TYPES = {
    STAIRS: Text("Stairs"),
    CHEST: Text("Chest"),
    DOOR: Text("Door"),
    LOCKED_DOOR: Text("Locked door"),
    SECRET_DOOR: Text("Secret door"),
    KEY: Text("Key"),
    TORCH: Text("Torch"),
    MONSTER: Text("Monster"),
    NOTE: Text("Note"),
}
LAST_LOCK = 99
LAST_ID = 2**31 - 1
SMALLEST_SIDE = 3
"""Of a room that is made or resized by hand."""
MOST = {"rooms": 20_000, "corridors": 50_000, "things": 200_000, "types": 256}


@dataclass(frozen=True, slots=True)
class Room:
    id: int
    rect: Rect
    name: str = ""
    text: str = ""
    properties: Properties = field(default_factory=dict)
    pinned: bool = False
    unknown: Unknown = field(default_factory=dict)

    @property
    def shape(self) -> str:
        return "room {} {} {} {}".format(*self.rect)

    @property
    def title(self) -> Text:
        return verbatim(self.name) if self.name else Text("Room {id}", id=self.id)


@dataclass(frozen=True, slots=True)
class Corridor:
    """It belongs to the rooms in which its ends lie."""

    id: int
    path: Path
    width: int = 1
    pinned: bool = False
    unknown: Unknown = field(default_factory=dict)

    @property
    def shape(self) -> str:
        return " ".join(["corridor", *(f"{x} {y}" for x, y in self.path)])


@dataclass(frozen=True, slots=True)
class Thing:
    id: int
    type: str
    cell: Cell
    lock: int = 0
    """A key opens the locked doors that have its number."""
    name: str = ""
    text: str = ""
    secret: bool = False
    properties: Properties = field(default_factory=dict)
    pinned: bool = False
    unknown: Unknown = field(default_factory=dict)

    @property
    def shape(self) -> str:
        return "{} {} {}".format(self.type, *self.cell)

    @property
    def title(self) -> Text:
        if self.name:
            return verbatim(self.name)
        if self.type == KEY:
            return Text("Key {number}", number=self.lock)
        if self.type == LOCKED_DOOR:
            return Text("Locked door {number}", number=self.lock)
        return type_title(self.type)


Item = Room | Corridor | Thing
AnyItem = TypeVar("AnyItem", Room, Corridor, Thing)


def type_title(name: str) -> Text:
    return BUILT_IN_TYPES.get(name) or verbatim(name)


@dataclass(frozen=True)
class ThingType:
    """A type of thing that the designer defines."""

    name: str
    color: str = "#4fb6e8"
    sprite: bytes = b""
    """A PNG file, drawn in place of the coloured token."""
    fields: Properties = field(default_factory=dict)
    """The properties that every such thing has, with their defaults."""
    unknown: Unknown = field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    rooms: tuple[Room, ...] = ()
    corridors: tuple[Corridor, ...] = ()
    things: tuple[Thing, ...] = ()

    def __iter__(self) -> Iterator[Item]:
        yield from self.rooms
        yield from self.corridors
        yield from self.things


@dataclass(frozen=True, eq=False)
class Paint:
    """Tiles painted by hand. It is not cut down when the map shrinks, so nothing is lost."""

    codes: Tiles = field(default_factory=lambda: np.zeros((0, 0), np.uint8))
    """0 where nothing is painted, and elsewhere the tile plus 1."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Paint) and np.array_equal(self.trimmed(), other.trimmed())

    def trimmed(self) -> Tiles:
        height, width = (
            int(np.flatnonzero(self.codes.any(axis=axis)).max(initial=-1)) + 1 for axis in (1, 0)
        )
        return self.codes[:height, :width]

    def covering(self, width: int, height: int) -> Tiles:
        """A copy to paint on, at least this large."""
        rows, columns = self.codes.shape
        codes = np.zeros((max(rows, height), max(columns, width)), np.uint8)
        codes[:rows, :columns] = self.codes
        return codes


@dataclass(frozen=True)
class Dungeon:
    kind: ClassVar[str] = "dungeon"

    options: Options = field(default_factory=Options)
    splits: tuple[Split, ...] = ()
    base: Layout = Layout()
    edits: Layout = Layout()
    claims: Mapping[int, str] = field(default_factory=dict)
    """The shape that each edited or deleted item had when it was generated, by its id."""
    paint: Paint = field(default_factory=Paint)
    last_id: int = 0
    """The highest id given by hand, so that none is given twice."""
    types: tuple[ThingType, ...] = ()
    tileset: str = ""
    """The path of the designer's own art. A file holds it relative to its own folder."""
    loops_fitted: int = 0
    """How many of the extra loops the generator found room for."""
    unknown: Unknown = field(default_factory=dict)

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.options.width, self.options.height)

    @property
    def rooms(self) -> tuple[Room, ...]:
        return _merged_rooms(self.base.rooms, self.edits.rooms, self.claims)

    @property
    def corridors(self) -> tuple[Corridor, ...]:
        return _merged_corridors(self.base.corridors, self.edits.corridors, self.claims)

    @property
    def things(self) -> tuple[Thing, ...]:
        return _merged_things(self.base.things, self.edits.things, self.claims)

    @property
    def carved(self) -> Tiles:
        """The tiles before any are painted by hand."""
        return _carved(self.options, self.rooms, self.corridors)

    @property
    def tiles(self) -> Tiles:
        return _painted(self.carved, self.paint)

    def is_floor(self, cell: Cell) -> bool:
        return self.bounds.holds(cell) and bool(self.tiles[cell[1], cell[0]] != ROCK)

    def first(self, thing_type: str) -> Thing | None:
        return next((thing for thing in self.things if thing.type == thing_type), None)

    def thing_at(self, cell: Cell) -> Thing | None:
        return _by_cell(self.things).get(cell)

    def things_in(self, area: Rect) -> list[Thing]:
        things = self.things
        x, y = _positions(things)
        inside = (x >= area.x) & (x < area.x + area.w) & (y >= area.y) & (y < area.y + area.h)
        return [things[index] for index in np.flatnonzero(inside).tolist()]

    def room_at(self, cell: Cell) -> Room | None:
        rooms = self.rooms
        x, y, w, h = _rects(rooms)
        found = np.flatnonzero(
            (x <= cell[0]) & (cell[0] < x + w) & (y <= cell[1]) & (cell[1] < y + h)
        )
        return rooms[found[-1]] if found.size else None

    def corridor_at(self, cell: Cell) -> Corridor | None:
        for corridor in reversed(self.corridors):
            if any(leg.holds(cell) for leg in legs_of(corridor.path, corridor.width)):
                return corridor
        return None

    def item(self, item_id: int) -> Item | None:
        return _by_id(self.rooms, self.corridors, self.things).get(item_id)

    def type_named(self, name: str) -> ThingType | None:
        return next((each for each in self.types if each.name == name), None)

    def properties_of(self, thing: Thing) -> Properties:
        """Its own, over the defaults of its type."""
        defined = self.type_named(thing.type)
        return {**defined.fields, **thing.properties} if defined else thing.properties


def _merged(
    base: tuple[AnyItem, ...], edits: tuple[AnyItem, ...], claims: Mapping[int, str]
) -> tuple[AnyItem, ...]:
    shown: list[AnyItem] = [item for item in base if item.id not in claims]
    if len(shown) == len(base) and not edits:
        return base
    shown += edits
    return tuple(sorted(shown, key=lambda item: item.id))


_merged_rooms, _merged_corridors, _merged_things = (recent(_merged) for _ in range(3))


@recent
def _carved(options: Options, rooms: tuple[Room, ...], corridors: tuple[Corridor, ...]) -> Tiles:
    width, height = options.width, options.height
    paths: list[Path] = []
    legs: list[Rect] = []
    for corridor in corridors:
        if corridor.width == 1 and all(x < width and y < height for x, y in corridor.path):
            paths.append(corridor.path)
        else:
            legs += legs_of(corridor.path, corridor.width)
    return read_only(carve(width, height, (room.rect for room in rooms), paths, legs))


@recent
def _painted(carved: Tiles, paint: Paint) -> Tiles:
    if not paint.codes.size:
        return carved
    codes = paint.codes[: carved.shape[0], : carved.shape[1]]
    tiles = carved.copy()
    under = tiles[: codes.shape[0], : codes.shape[1]]
    under *= codes == 0
    under += codes
    under -= codes != 0
    return read_only(tiles)


@recent
def _by_cell(things: tuple[Thing, ...]) -> dict[Cell, Thing]:
    return {thing.cell: thing for thing in things}


@recent
def _by_id(*groups: tuple[Item, ...]) -> dict[int, Item]:
    return {item.id: item for group in groups for item in group}


@recent
def _positions(things: tuple[Thing, ...]) -> NDArray[np.int32]:
    return np.array([thing.cell for thing in things], np.int32).reshape(-1, 2).T.copy()


@recent
def _rects(rooms: tuple[Room, ...]) -> NDArray[np.int32]:
    return np.array([room.rect for room in rooms], np.int32).reshape(-1, 4).T.copy()
