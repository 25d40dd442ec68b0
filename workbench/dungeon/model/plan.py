"""What a designer means a dungeon to be, before it has tiles: rooms, and the ways between them."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from msgspec import Meta

from workbench.core import Text, parameter, verbatim
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.tables import Row
from workbench.core.records import Unknown
from workbench.dungeon.model.entities import LAST_LOCK, MOST_PIECES
from workbench.dungeon.model.parameters import MOST_FLOORS
from workbench.grid.cells import Cell

MOST_ROOMS, MOST_WAYS, MOST_HELD, LONGEST_SIDE = 300, 600, 32, 60
HUB, BOSS, JUNCTION = "hub", "boss", "junction"
ROOM_ROLES = {
    "": Text("Room"),
    roles.START: Text("Start"),
    roles.GOAL: Text("Goal"),
    HUB: Text("Hub"),
    BOSS: Text("Boss"),
    roles.TREASURE: Text("Treasure"),
    JUNCTION: Text("Junction"),
}

LockNumber = Annotated[int, Meta(ge=1, le=LAST_LOCK)]
_Few = Meta(max_length=MOST_HELD)
_Position = Annotated[int, Meta(ge=-100_000, le=100_000)]
_STAND_IN = re.compile(r"(Room|Junction|Passage) (\d+)")


def is_stand_in(name: str) -> bool:
    """Whether a name is what a plan calls a room that has none, such as `Room 15`."""
    return bool(_STAND_IN.fullmatch(name))


def title_of(name: str) -> Text:
    """Return a room's name to show. A stand-in is stored in English, and shown in any language."""
    if not (found := _STAND_IN.fullmatch(name)):
        return verbatim(name)
    titles = {
        "Room": Text("Room {id}", id=found[2]),
        "Junction": Text("Junction {id}", id=found[2]),
        "Passage": Text("Passage {id}", id=found[2]),
    }
    return titles[found[1]]


def _side(label: Text) -> int:
    return parameter(0, label, Text("In tiles"), high=LONGEST_SIDE, lowest_means=Text("Auto"))


@dataclass(frozen=True)
class PlannedRoom(Row):
    """A room of a plan. The dungeon's room of the same name is the one that it stands for."""

    role: str = parameter("", Text("Role"), Text("What the room is for"), choices=ROOM_ROLES)
    floor: int = parameter(
        1, Text("Floor"), Text("Which floor, counted from 1 at the top"), low=1, high=MOST_FLOORS
    )
    width: int = _side(Text("Width"))
    height: int = _side(Text("Height"))
    templates: Annotated[tuple[str, ...], _Few] = ()
    """The templates of which a roll makes the room from one, if there are any."""
    keys: Annotated[tuple[LockNumber, ...], _Few] = ()
    holds: Annotated[tuple[str, ...], _Few] = ()
    """The type of each further thing in it."""
    text: str = parameter("", Text("Text"), Text("The room's description"), multiline=True)
    at: tuple[_Position, _Position] | None = None
    """Where the plan's editor shows it. That has no bearing on the layout."""


@dataclass(frozen=True)
class PlannedWay:
    """A way between two rooms of a plan, which it names."""

    between: tuple[str, str]
    lock: int = parameter(
        0,
        Text("Lock"),
        Text("The number of the key that it needs"),
        high=LAST_LOCK,
        lowest_means=Text("None"),
    )
    pieces: int = parameter(
        1,
        Text("Keys needed"),
        Text("How many keys of that number it takes to open"),
        low=1,
        high=MOST_PIECES,
        applies=lambda way: bool(way.lock),
    )
    secret: bool = parameter(False, Text("Secret"), Text("Players have to find it"))
    one_way: bool = parameter(
        False, Text("One way"), Text("It leads only from the first room to the second")
    )
    barred: bool = parameter(
        False,
        Text("Barred"),
        Text("It has a locked door with no key. The check takes it to be open"),
        applies=lambda way: not way.lock,
    )
    door: bool = parameter(
        False,
        Text("Door"),
        Text("It has a door, though it is open to all"),
        applies=lambda way: not (way.is_locked or way.secret or way.one_way),
    )
    unknown: Unknown = field(default_factory=dict, hash=False)

    @property
    def is_locked(self) -> bool:
        """Whether it has a locked door, with a key or without."""
        return bool(self.lock) or self.barred

    @property
    def title(self) -> Text:
        return Text(
            "{one} – {other}", one=title_of(self.between[0]), other=title_of(self.between[1])
        )


@dataclass(frozen=True)
class Plan:
    """Rooms, and all the ways between them."""

    rooms: Annotated[tuple[PlannedRoom, ...], Meta(max_length=MOST_ROOMS)] = ()
    ways: Annotated[tuple[PlannedWay, ...], Meta(max_length=MOST_WAYS)] = ()
    unknown: Unknown = field(default_factory=dict, hash=False)

    @property
    @derived
    def index(self) -> Mapping[str, int]:
        """The place of each room in `rooms`, by its name."""
        return {room.name: at for at, room in enumerate(self.rooms)}

    def ends(self, way: PlannedWay) -> Cell:
        """The places in `rooms` of the two that a way joins."""
        return self.index[way.between[0]], self.index[way.between[1]]

    def pieces(self, lock: int) -> int:
        """Count the keys of a number that the player needs."""
        return max((way.pieces for way in self.ways if way.lock == lock), default=1)

    def keeping(self, names: Collection[str]) -> "Plan":
        """Leave only these rooms, and the ways among them."""
        rooms = tuple(room for room in self.rooms if room.name in names)
        ways = tuple(way for way in self.ways if all(end in names for end in way.between))
        return self if rooms == self.rooms else replace(self, rooms=rooms, ways=ways)

    def on_floors(self, numbers: Collection[int]) -> "Plan":
        return self.keeping({room.name for room in self.rooms if room.floor in numbers})

    def revised(self, name: str, /, **values: Any) -> "Plan":
        """Change fields of a room, other than its name."""
        rooms = (replace(room, **values) if room.name == name else room for room in self.rooms)
        return replace(self, rooms=tuple(rooms))

    def retyped(self, names: Mapping[str, str]) -> "Plan":
        """Give what the rooms hold the new names of its types. An empty name removes it."""
        changed = {old.casefold(): new for old, new in names.items() if old != new}
        rooms = []
        for room in self.rooms:
            holds = (changed.get(name.casefold(), name) for name in room.holds)
            rooms.append(replace(room, holds=tuple(filter(None, holds))))
        return replace(self, rooms=tuple(rooms))

    def renamed(self, old: str, new: str) -> "Plan":
        """Give a room another name, in its ways too."""

        def name(was: str) -> str:
            return new if was == old else was

        rooms = (replace(room, name=name(room.name)) for room in self.rooms)
        ways = (replace(w, between=(name(w.between[0]), name(w.between[1]))) for w in self.ways)
        return replace(self, rooms=tuple(rooms), ways=tuple(ways))
