"""A dungeon's state: floors, and the tables that they share. The file stores these very records.

Floors are given by their index, from the top. Ids are unique in the whole dungeon.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta

from workbench.core import Text, verbatim
from workbench.core.art import Art
from workbench.core.derived import derived
from workbench.core.entities import Properties, properties_of
from workbench.core.entity_types import EntityTypes
from workbench.core.records import LAST_ID, Unknown
from workbench.core.tile_rules import TileRules
from workbench.dungeon.entities import (
    CHEST,
    LINKS,
    PIT,
    STAIRS,
    Part,
    Thing,
)
from workbench.dungeon.floor import Floor
from workbench.dungeon.parameters import MOST_FLOORS
from workbench.dungeon.room_templates import RoomTemplates
from workbench.dungeon.terrain import (
    BUILT_IN_TERRAINS,
    ROCK,
    Terrain,
    Terrains,
)
from workbench.grid.cells import Cell, Mask

MOST_TILES = 2**25
"""Of all floors together."""


class Place(NamedTuple):
    floor: int
    x: int
    y: int

    @property
    def cell(self) -> Cell:
        return self.x, self.y


@dataclass(frozen=True)
class Dungeon:
    kind: ClassVar[str] = "dungeon"

    floors: Annotated[tuple[Floor, ...], Meta(min_length=1, max_length=MOST_FLOORS)]
    title: str = ""
    terrains: Terrains = BUILT_IN_TERRAINS
    types: EntityTypes = ()
    """The designer's own types of thing."""
    templates: RoomTemplates = ()
    art: Art = ()
    sheet: Annotated[int, Meta(ge=0, le=LAST_ID)] = 0
    """The id in `art` of a picture in the built-in tileset's layout, or 0 for the built-in art."""
    tileset: TileRules = TileRules()
    """Which of the designer's own tiles show each terrain and type."""
    last_id: Annotated[int, Meta(ge=0, le=LAST_ID)] = 0
    """The highest id given by hand, so that none is given twice."""
    unknown: Unknown = field(default_factory=dict, hash=False)

    def with_floor(self, index: int, floor: Floor) -> "Dungeon":
        if floor is self.floors[index]:
            return self
        return replace(self, floors=(*self.floors[:index], floor, *self.floors[index + 1 :]))

    def floor_title(self, index: int) -> Text:
        name = self.floors[index].name
        return verbatim(name) if name else Text("Floor {number}", number=index + 1)

    def walkable(self, floor: int) -> Mask:
        """Without any item."""
        return self.floors[floor].where(tuple(each.walkable for each in self.terrains))

    def passable(self, floor: int) -> Mask:
        """Walkable, or crossed with an item."""
        rows = tuple(each.walkable or bool(each.item) for each in self.terrains)
        return self.floors[floor].where(rows)

    def blocks_sight(self, floor: int) -> Mask:
        return self.floors[floor].where(tuple(each.blocks_sight for each in self.terrains))

    def walls(self, floor: int) -> Mask:
        """Rock, and the terrains that are drawn like it."""
        return self.floors[floor].where(tuple(each.is_wall for each in self.terrains))

    def terrain_at(self, floor: int, cell: Cell) -> Terrain:
        """Off the map is rock."""
        level = self.floors[floor]
        return self.terrains[level.tiles[cell[1], cell[0]] if level.bounds.holds(cell) else ROCK]

    def is_passable(self, floor: int, cell: Cell) -> bool:
        terrain = self.terrain_at(floor, cell)
        return self.floors[floor].bounds.holds(cell) and (terrain.walkable or bool(terrain.item))

    @property
    @derived
    def parts(self) -> Mapping[int, Part]:
        """Every room, corridor and thing, by id."""
        parts: dict[int, Part] = {}
        for floor in self.floors:
            parts |= floor.parts
        return parts

    def floor_of(self, part_id: int) -> int:
        return self._floors_by_id()[part_id]

    def place_of(self, thing: Thing) -> Place:
        return Place(self.floor_of(thing.id), *thing.cell)

    def of_type(self, *types: str) -> list[Thing]:
        """On all floors, from the top."""
        return [thing for floor in self.floors for thing in floor.of_type(*types)]

    def destination(self, thing: Thing) -> Place | None:
        """Where stairs, a ladder, a pit or a portal take the player."""
        if thing.type not in LINKS:
            return None
        if thing.leads_to:
            other = self.parts.get(thing.leads_to)
            return self.place_of(other) if isinstance(other, Thing) else None
        below = self.place_of(thing).floor + 1
        return Place(below, *thing.cell) if thing.type == PIT and below < len(self.floors) else None

    @property
    @derived
    def start(self) -> Thing | None:
        """The thing that is marked as the start, or else the first stairs that lead nowhere."""
        marked = (thing for floor in self.floors for thing in floor.marked if thing.start)
        stairs = (thing for floor in self.floors for thing in floor.of_type(STAIRS))
        return next(marked, None) or next((each for each in stairs if not each.leads_to), None)

    @property
    @derived
    def goal(self) -> Thing | None:
        """The thing that is marked as the goal, or else the first chest on the lowest floor."""
        marked = (thing for floor in self.floors for thing in floor.marked if thing.goal)
        chests = (thing for floor in reversed(self.floors) for thing in floor.of_type(CHEST))
        return next(marked, None) or next(chests, None)

    def properties_of(self, part: Part) -> Properties:
        """Its own, over the defaults of its type."""
        return properties_of(part, self.types)

    @derived
    def _floors_by_id(self) -> dict[int, int]:
        floors: dict[int, int] = {}
        for index, floor in enumerate(self.floors):
            floors |= dict.fromkeys(floor.parts, index)
        return floors
