"""What a designer means a dungeon to be, before it has tiles: rooms, and the ways between them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from workbench.core import Text, parameter
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.tables import Row
from workbench.core.records import Unknown
from workbench.dungeon.model.entities import LAST_LOCK
from workbench.dungeon.model.parameters import MOST_FLOORS
from workbench.grid.cells import Cell

MOST_ROOMS, MOST_WAYS, LONGEST_SIDE = 300, 600, 60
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
_Few = Meta(max_length=32)
_Position = Annotated[int, Meta(ge=-100_000, le=100_000)]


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
    """With any, a roll makes the room from one of them."""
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
    lock: (
        Annotated[int, Meta(ge=0, le=LAST_LOCK)]
        | Annotated[tuple[LockNumber, ...], Meta(max_length=4)]
    ) = 0
    """The number of the key that it needs, or those of several that are all needed."""
    secret: bool = parameter(False, Text("Secret"), Text("Players have to find it"))
    one_way: bool = parameter(
        False, Text("One way"), Text("It leads only from the first room to the second")
    )
    unknown: Unknown = field(default_factory=dict, hash=False)

    @property
    def locks(self) -> tuple[int, ...]:
        numbers = (self.lock,) if isinstance(self.lock, int) else self.lock
        return tuple(dict.fromkeys(filter(None, numbers)))

    @property
    def title(self) -> Text:
        return Text("{one} – {other}", one=self.between[0], other=self.between[1])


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
