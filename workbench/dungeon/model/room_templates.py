"""A room template: a room's shape and terrain, what stands in it, and where it may be entered."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from msgspec import Meta

from workbench.core import Text, parameter
from workbench.core.derived import derived
from workbench.core.model.entities import Properties
from workbench.core.model.tables import Row
from workbench.core.model.types import EntityType
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.terrain import Rows, rows_of, tiles_of
from workbench.grid.cells import Cell, Rect
from workbench.grid.turning import Turn

MOST_TEMPLATES = 500


@dataclass(frozen=True)
class RoomTemplate(Row):
    """A ready-made room. Cells count from the corner of its wall, so `rows` start at (1, 1)."""

    name: str = parameter("", Text("Name"), Text("Rooms that are made from it get this name"))
    rows: Rows = ()
    things: Annotated[tuple[Thing, ...], Meta(max_length=10_000)] = ()
    doorways: Annotated[tuple[Cell, ...], Meta(max_length=4096)] = ()
    """Cells of its wall where a corridor may come in. With none, it may come in anywhere."""
    text: str = parameter("", Text("Text"), Text("The room's description"), multiline=True)
    properties: Properties = field(default_factory=dict, hash=False)
    files: tuple[str, ...] = field(default=(), kw_only=True)
    """The names of the properties that hold paths."""
    weight: int = parameter(
        10,
        Text("Weight"),
        Text("How often the template generator picks it, compared with the others"),
        high=100,
        lowest_means=Text("Never"),
    )
    least: int = parameter(
        0, Text("At least"), Text("So many are placed on each floor, if they fit"), high=20
    )
    most: int = parameter(
        0,
        Text("At most"),
        Text("No more than this on one floor"),
        high=100,
        lowest_means=Text("Any number"),
    )
    where: str = parameter(
        "anywhere",
        Text("Where"),
        Text("Its place on the floor"),
        choices={
            "anywhere": Text("Anywhere"),
            "near": Text("Near the start"),
            "far": Text("Far from the start"),
        },
    )

    @property
    @derived
    def room(self) -> Room:
        """The room that it makes, with no id yet."""
        shaped = Room.of_tiles(0, tiles_of(self.rows), (1, 1))
        return replace(
            shaped, name=self.name, text=self.text, properties=self.properties, files=self.files
        )

    def sized(self, types: Mapping[str, EntityType]) -> "RoomTemplate":
        """Write each large type's footprint on its things, so that they can be turned."""
        things = tuple(
            thing
            if thing.size or (footprint := types[thing.type].footprint) == (1, 1)
            else replace(thing, size=footprint)
            for thing in self.things
        )
        return self if things == self.things else replace(self, things=things)

    @derived
    def turned(self, turn: Turn) -> "RoomTemplate":
        tiles = tiles_of(self.rows)
        size = (tiles.shape[1] + 2, tiles.shape[0] + 2)
        walled = Rect(0, 0, *size)
        things = (thing for thing in self.things if walled.holds(thing.cell))

        def turned(thing: Thing) -> Thing:
            x, y, w, h = turn.rect(Rect(*thing.cell, *(thing.size or (1, 1))), size)
            cell = (max(x, 0), max(y, 0))
            return replace(thing.turned(turn), cell=cell, size=thing.size and (w, h))

        return replace(
            self,
            rows=rows_of(turn.array(tiles)),
            things=tuple(map(turned, things)),
            doorways=tuple(turn.cell(cell, size) for cell in self.doorways),
        )


RoomTemplates = Annotated[tuple[RoomTemplate, ...], Meta(max_length=MOST_TEMPLATES)]
