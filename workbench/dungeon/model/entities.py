"""What a floor holds that can be picked: rooms, corridors and things."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

import numpy as np
from msgspec import Meta

from workbench.art.themes import SolidRows
from workbench.core import DocumentError, Text, parameter, verbatim
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.entities import Entity
from workbench.core.model.types import EntityType
from workbench.core.parameters import declared_in
from workbench.core.records import LAST_ID
from workbench.dungeon.model.built_in_types import type_title
from workbench.dungeon.model.parameters import LARGEST_SIDE, WIDEST_CORRIDOR
from workbench.dungeon.model.terrain import NOTHING, ROOM, Rows, Tiles, covering, rows_of
from workbench.grid.cells import (
    STEPS,
    Cell,
    Mask,
    Rect,
    beside,
    cells_of,
    extent,
    read_only,
    widened_by,
)
from workbench.grid.turning import Turn

DRAWN_AS = "drawn_as"
"""A property that asks the drawn map for another type's symbol."""
LAST_LOCK = 9999
MOST_PIECES = 99
COMPASS = {
    "north": Text("North"),
    "east": Text("East"),
    "south": Text("South"),
    "west": Text("West"),
}
"""The directions, in the order of `STEPS`."""
_ROLES_OF_FIELDS = {
    "lock": roles.NUMBERED,
    "single_use": (roles.KEY,),
    "one_way": roles.DOORS,
    "may_be_locked": (*roles.DOORS, roles.LINK, roles.GOAL, roles.KEY),
    "may_be_secret": (*roles.DOORS, roles.LINK, roles.LIGHT, roles.KEY),
    "pieces": (roles.KEY,),
    "item": (roles.ITEM,),
    "leads_to": (roles.LINK,),
}
SMALLEST_SIDE = 3
"""The smallest side of a rectangular room that is made or resized by hand."""

_Coordinate = Annotated[int, Meta(ge=0, lt=LARGEST_SIDE)]
_Side = Annotated[int, Meta(ge=1, le=LARGEST_SIDE)]
_Cell = tuple[_Coordinate, _Coordinate]


def _text() -> str:
    return parameter("", Text("Text"), Text("A description, or a note's words"), multiline=True)


def _pinned() -> bool:
    return parameter(False, Text("Pinned"), Text("It stays when the floor is generated again"))


@dataclass(frozen=True)
class Room(Entity):
    """A region of any shape, with the terrain in it."""

    rect: Rect
    """The smallest rectangle that holds it."""
    rows: Rows = ()
    """The terrain from the corner of `rect`. With none, `rect` is filled with room floor."""
    text: str = _text()
    number: int = parameter(
        0,
        Text("Number"),
        Text("Its number on the printed map and in the key"),
        high=99_999,
        lowest_means=Text("Auto"),
    )
    pinned: bool = _pinned()
    stocked: tuple[int, tuple[str, ...]] | None = None
    """The seed that it was stocked from, and the words that the tables gave it and its things."""

    @classmethod
    def of_tiles(cls, room_id: int, tiles: Tiles, corner: Cell = (0, 0)) -> "Room":
        """The cells of `tiles` that do not hold `NOTHING`."""
        return cls(room_id, Rect(*corner, 1, 1)).with_tiles(tiles, corner)

    @classmethod
    def of_mask(cls, mask: Mask, corner: Cell = (0, 0)) -> "Room":
        """A room of plain floor on these cells, with no id yet."""
        return cls.of_tiles(0, np.where(mask, ROOM, NOTHING).astype(np.uint8), corner)

    def moved(self, dx: int, dy: int) -> "Room":
        return replace(self, rect=self.rect.moved(dx, dy))

    def with_tiles(self, tiles: Tiles, corner: Cell) -> "Room":
        """The same room with another shape and terrain."""
        rect = extent(tiles != NOTHING)
        if rect is None:
            raise DocumentError(Text("a room needs at least one tile"))
        own = tiles[rect.slices]
        return replace(
            self, rect=rect.moved(*corner), rows=() if (own == ROOM).all() else rows_of(own)
        )

    @property
    def has_stocked_text(self) -> bool:
        return self.stocked is not None and self.text in self.stocked[1]

    @property
    @derived
    def tiles(self) -> Tiles:
        """The terrain, as large as `rect`, with `NOTHING` outside the room."""
        _, _, w, h = self.rect
        return read_only(
            covering(self.rows, w, h) if self.rows else np.full((h, w), ROOM, np.uint8)
        )

    @property
    def mask(self) -> Mask:
        """The cells of the room, as large as `rect`."""
        mask: Mask = self.tiles != NOTHING
        return mask

    @property
    @derived
    def middle(self) -> Cell:
        """The cell of the room that is nearest to the middle of `rect`, on plain floor if any."""
        x, y, w, h = self.rect
        if not self.rows:
            return x + w // 2, y + h // 2
        plain = self.tiles == ROOM
        cells = cells_of(plain if plain.any() else self.mask)
        dx, dy = cells[np.abs(cells - (w // 2, h // 2)).sum(axis=1).argmin()].tolist()
        return x + dx, y + dy

    def holds(self, cell: Cell) -> bool:
        x, y, _, _ = self.rect
        return self.rect.holds(cell) and (
            not self.rows or bool(self.tiles[cell[1] - y, cell[0] - x] != NOTHING)
        )

    def walled(self, thickness: int = 1) -> tuple[Mask, Cell]:
        """The room with its wall, and the corner from which that mask lies."""
        mask = np.zeros((self.rect.h + 2 * thickness, self.rect.w + 2 * thickness), bool)
        mask[thickness:-thickness, thickness:-thickness] = self.mask
        return widened_by(mask, thickness), (self.rect.x - thickness, self.rect.y - thickness)

    def way_out(self, cell: Cell) -> Cell | None:
        """The step that leads outwards from a cell of the room's wall, corners aside."""
        inner = None if self.holds(cell) else next(filter(self.holds, beside(cell)), None)
        return inner and (cell[0] - inner[0], cell[1] - inner[1])

    @property
    def fingerprint(self) -> str:
        return "room {} {} {} {}".format(*self.rect)

    @property
    def title(self) -> Text:
        return verbatim(self.name) if self.name else Text("Room {id}", id=self.number or self.id)


@dataclass(frozen=True, slots=True)
class Corridor(Entity):
    """A passage through rock. It belongs to the rooms in which its ends lie."""

    path: Annotated[tuple[_Cell, ...], Meta(min_length=2)]
    """The ends and corners. Each leg runs along a row or a column."""
    width: int = parameter(1, Text("Width"), Text("In tiles"), low=1, high=WIDEST_CORRIDOR)
    pinned: bool = _pinned()

    def moved(self, dx: int, dy: int) -> "Corridor":
        return replace(self, path=tuple((x + dx, y + dy) for x, y in self.path))

    @property
    def fingerprint(self) -> str:
        return " ".join(["corridor", *(f"{x} {y}" for x, y in self.path)])

    @property
    def title(self) -> Text:
        return verbatim(self.name) if self.name else Text("Corridor")


@dataclass(frozen=True, slots=True)
class Thing(Entity):
    """Whatever stands on the map. Its `type` is built in, or one of the dungeon's own."""

    cell: _Cell
    """The top left of its footprint."""
    lock: int = parameter(
        0,
        Text("Lock"),
        Text("A key opens the locked doors that have its number, and a lever the gates"),
        high=LAST_LOCK,
    )
    single_use: bool = parameter(
        False,
        Text("Used up"),
        Text("The key opens one door, and is then gone"),
    )
    item: str = parameter(
        "",
        Text("Item"),
        Text("Whoever carries it can cross the terrains that name this item"),
    )
    leads_to: int = parameter(
        0,
        Text("Leads to"),
        Text("Where the player comes out. Without one, a pit drops to the floor below"),
        high=LAST_ID,
        is_reference=True,
    )
    text: str = _text()
    secret: bool = parameter(False, Text("Secret"), Text("Left out of the players' version"))
    start: bool = parameter(
        False,
        Text("Start"),
        Text("Play starts here, and not at the first stairs that lead nowhere"),
        advanced=True,
    )
    goal: bool = parameter(
        False,
        Text("Goal"),
        Text("Play ends here, and not at the first chest of the lowest floor that has one"),
        advanced=True,
    )
    pinned: bool = _pinned()
    size: tuple[_Side, _Side] | None = None
    """The width and height, where they are not its type's: it was turned, or drawn larger."""
    prop: str = ""
    """The name of the prop of a theme that it is drawn as."""
    solid: SolidRows = ()
    """The cells of a prop that block the way."""
    pieces: int = parameter(
        1,
        Text("Keys needed"),
        Text("How many keys of this number it takes to open a lock. Several are never used up"),
        low=1,
        high=MOST_PIECES,
        advanced=True,
    )
    one_way: str = parameter(
        "",
        Text("One way"),
        Text("The only direction in which the door can be passed"),
        choices={"": Text("No"), **COMPASS},
        advanced=True,
    )
    stocked: bool = False
    """Whether it came from the tables. Unless it is pinned, stocking again replaces it."""
    may_be_locked: bool = parameter(
        False,
        Text("May be locked"),
        Text(
            "Its map says something of it that is not understood, so a way through it gets a note"
        ),
        advanced=True,
    )
    may_be_secret: bool = parameter(
        False,
        Text("May be secret"),
        Text("Its map says something of it that is not understood, so players are not shown it"),
        advanced=True,
    )

    @property
    def heading(self) -> Cell | None:
        """The only step by which a one-way door is left."""
        return STEPS[list(COMPASS).index(self.one_way)] if self.one_way else None

    def facing(self, step: Cell) -> "Thing":
        return replace(self, one_way=list(COMPASS)[STEPS.index(step)])

    def turned(self, turn: Turn) -> "Thing":
        """Turn the way that it faces. It stays where it is."""
        return self.facing(turn.cell(self.heading, (1, 1))) if self.heading else self

    def moved(self, dx: int, dy: int) -> "Thing":
        return replace(self, cell=(self.cell[0] + dx, self.cell[1] + dy))

    def in_role(self, role: str) -> "Thing":
        """Clear the fields that mean nothing in a role."""
        idle: dict[str, Any] = {
            name: declared_in(Thing)[name].default for name in idle_fields(role)
        }
        return replace(self, **idle)

    def covering(self, rect: Rect, row: EntityType) -> "Thing":
        """Lay it on a rectangle. It has a `size` only if that is not the footprint of `row`."""
        return replace(self, cell=rect[:2], size=None if rect[2:] == row.footprint else rect[2:])

    @property
    def fingerprint(self) -> str:
        return "{} {} {}".format(self.type, *self.cell)

    @property
    def title(self) -> Text:
        if self.name or self.item or self.prop:
            return verbatim(self.name or self.item or self.prop)
        if self.lock:
            return Text("{thing} {number}", thing=type_title(self.type), number=self.lock)
        return type_title(self.type)


Part = Room | Corridor | Thing
AnyPart = TypeVar("AnyPart", Room, Corridor, Thing)


def idle_fields(role: str) -> list[str]:
    """List the fields of a thing that mean nothing in this role."""
    return [name for name, used_by in _ROLES_OF_FIELDS.items() if role not in used_by]
