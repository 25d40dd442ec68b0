"""A dungeon's state: floors, and the tables that they share. The file stores these very records.

Floors are given by their index, from the top. Ids are unique in the whole dungeon.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from workbench.art.rules import TileRules
from workbench.art.themes import Themes
from workbench.core import DocumentError, Text, verbatim
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.core.model.entities import Properties, properties_of
from workbench.core.model.ids import next_id_after
from workbench.core.model.lineage import Lineage
from workbench.core.model.sheets import Art
from workbench.core.model.types import DROP, EntityType, EntityTypes
from workbench.core.records import Id, SourceLink, Unknown
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES
from workbench.dungeon.model.entities import Part, Room, Thing
from workbench.dungeon.model.floor import Floor, Footprints
from workbench.dungeon.model.parameters import MOST_FLOORS, Wishes
from workbench.dungeon.model.plan import Plan
from workbench.dungeon.model.room_templates import RoomTemplates
from workbench.dungeon.model.terrain import (
    BUILT_IN_TERRAINS,
    ROCK,
    Terrain,
    Terrains,
)
from workbench.grid.cells import Cell, Mask, Rect, beside
from workbench.walk.model import Place

MOST_TILES = 2**25
"""The most tiles in all floors together."""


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
    tileset: TileRules = TileRules()
    """Which of the designer's own tiles show each type, and each terrain that no theme draws."""
    themes: Themes = field(default=(), kw_only=True)
    next_id: Id = 1
    """No part and no floor has ever had this id, or a higher one, unless it still has."""
    story: str = ""
    """The story for the game master, which heads the printed key."""
    plan: Plan = Plan()
    """What the floors whose generator is `plan` are laid out by."""
    wishes: Wishes = field(default_factory=Wishes)
    tables: str = ""
    """The TOML of the tables that rooms are stocked from; empty for the built-in ones."""
    lineage: Lineage = field(default=Lineage(), compare=False)
    imported_from: SourceLink = field(default="", compare=False)
    unknown: Unknown = field(default_factory=dict, hash=False)

    def with_floor(self, index: int, floor: Floor) -> "Dungeon":
        if floor is self.floors[index]:
            return self
        return replace(self, floors=(*self.floors[:index], floor, *self.floors[index + 1 :]))

    @property
    @derived
    def fresh_id(self) -> int:
        """The first id to give. An edit that gives or drops ids stores it as `next_id`."""
        highest = (
            max(each.id, each.base.highest_id, each.edits.highest_id, *each.claims)
            for each in self.floors
        )
        return next_id_after(highest, self.next_id)

    @property
    def sheet_ids(self) -> set[int]:
        """The ids of the sheets that are used."""
        used = self.tileset.sheet_ids.union(*(theme.sheet_ids for theme in self.themes))
        used.update(row.sprite.sheet for row in self.types if row.sprite)
        by_hand = (each.stack for floor in self.floors for each in floor.set_tiles)
        return used | {tile.sheet for stack in by_hand for tile in stack}

    def floor_title(self, index: int) -> Text:
        name = self.floors[index].name
        return verbatim(name) if name else Text("Floor {number}", number=index + 1)

    def walkable(self, floor: int) -> Mask:
        """The cells that can be walked on without any item."""
        return self.floors[floor].where(tuple(each.walkable for each in self.terrains))

    def passable(self, floor: int) -> Mask:
        """The cells that are walkable, or crossed with an item."""
        rows = tuple(each.walkable or bool(each.item) for each in self.terrains)
        return self.floors[floor].where(rows)

    def blocks_sight(self, floor: int) -> Mask:
        return self.floors[floor].where(tuple(each.blocks_sight for each in self.terrains))

    def walls(self, floor: int) -> Mask:
        """Rock, and the terrains that are drawn like it."""
        return self.floors[floor].where(tuple(each.is_wall for each in self.terrains))

    def terrain_at(self, floor: int, cell: Cell) -> Terrain:
        """The terrain of a cell. Off the map is rock."""
        (x, y), tiles = cell, self.floors[floor].tiles
        height, width = tiles.shape
        return self.terrains[tiles.item(y, x) if 0 <= x < width and 0 <= y < height else ROCK]

    def is_passable(self, floor: int, cell: Cell) -> bool:
        (x, y), tiles = cell, self.floors[floor].tiles
        if not (0 <= y < tiles.shape[0] and 0 <= x < tiles.shape[1]):
            return False
        terrain = self.terrains[tiles.item(y, x)]
        return terrain.walkable or bool(terrain.item)

    @property
    @derived
    def parts(self) -> Mapping[int, Part]:
        """Every room, corridor and thing, by id."""
        parts: dict[int, Part] = {}
        for floor in self.floors:
            parts |= floor.parts
        return parts

    def room(self, room_id: int) -> Room:
        """Look up a room, and refuse any other id."""
        if not isinstance(room := self.parts.get(room_id), Room):
            raise DocumentError(Text("no room has the id {id}", id=room_id))
        return room

    def thing(self, thing_id: int) -> Thing:
        """Look up a thing, and refuse any other id."""
        if not isinstance(thing := self.parts.get(thing_id), Thing):
            raise DocumentError(Text("no thing has the id {id}", id=thing_id))
        return thing

    def floor_of(self, part_id: int) -> int:
        return self._floors_by_id()[part_id]

    def place_of(self, thing: Thing) -> Place:
        return Place(self.floor_of(thing.id), *thing.cell)

    def of_type(self, *types: str) -> list[Thing]:
        """The things of these types on all floors, from the top."""
        return [thing for floor in self.floors for thing in floor.of_type(*types)]

    @property
    @derived
    def all_types(self) -> Mapping[str, EntityType]:
        """The built-in types and the designer's own, by name."""
        return {row.name: row for row in (*DEFAULT_TYPES, *self.types)}

    def type_of(self, thing: Thing) -> EntityType:
        return self.all_types[thing.type]

    def role_of(self, thing: Thing) -> str:
        return self.all_types[thing.type].role

    def is_drop(self, thing: Thing) -> bool:
        """Whether a thing is a link that nobody walks past, as a pit is."""
        row = self.type_of(thing)
        return row.role == roles.LINK and row.travel == DROP

    def with_role(self, *wanted: str, floor: int | None = None) -> list[Thing]:
        """The things that have any of these roles, on one floor or on all from the top."""
        names = [name for name, row in self.all_types.items() if row.role in wanted]
        return self.of_type(*names) if floor is None else list(self.floors[floor].of_type(*names))

    def rect_of(self, thing: Thing) -> Rect:
        """The thing's footprint. Part of it may lie off the map."""
        return Rect(*thing.cell, *(thing.size or self.type_of(thing).footprint))

    def cells_of(self, thing: Thing) -> list[Cell]:
        """The cells of the thing's footprint, in reading order."""
        (x, y), (w, h) = thing.cell, thing.size or self.all_types[thing.type].footprint
        return [(x, y)] if w == h == 1 else [(x + i, y + j) for j in range(h) for i in range(w)]

    def cells_beside(self, thing: Thing) -> list[Cell]:
        """The neighbours of each cell of the footprint. A large thing's own are among them."""
        return [near for cell in self.cells_of(thing) for near in beside(cell)]

    def covered(self, floor: int, things: Iterable[Thing]) -> Mask:
        """Mark the cells of a floor that these things cover."""
        cells = np.zeros(self.floors[floor].tiles.shape, bool)
        for thing in things:
            cells[self.rect_of(thing).slices] = True
        return cells

    def thing_at(self, floor: int, cell: Cell) -> Thing | None:
        """Find the thing that covers a cell. Of several, small ones come first, decoration last."""
        return self.floors[floor].thing_at(cell, self._footprints())

    def things_over(self, floor: int, area: Rect) -> list[Thing]:
        """List the things whose footprints reach into an area."""
        level = self.floors[floor]
        inside, large = level.things_in(area), level.large_things(self._footprints(), area)
        reaching = [thing for thing in large if not area.holds(thing.cell)]
        # In one order for every area, so that things which overlap are drawn alike in each.
        return sorted(inside + reaching, key=lambda thing: thing.id) if reaching else inside

    def large_things(self, floor: int) -> list[Thing]:
        """List the things on the map that cover more than one cell."""
        return self.floors[floor].large_things(self._footprints(), self.floors[floor].bounds)

    def contents(self, floor: int, room: Room) -> list[Thing]:
        """List the things in a room, and the doors in its walls."""

        def is_in_the_wall(thing: Thing) -> bool:
            is_door = self.role_of(thing) in roles.DOORS
            return is_door and any(map(room.way_out, self.cells_of(thing)))

        near = self.things_over(floor, room.rect.grown(1))
        return [thing for thing in near if room.holds(thing.cell) or is_in_the_wall(thing)]

    def destination(self, thing: Thing) -> Place | None:
        """Where a link, such as stairs or a pit, takes the player."""
        if self.role_of(thing) != roles.LINK:
            return None
        if thing.leads_to:
            other = self.parts.get(thing.leads_to)
            return self.place_of(other) if isinstance(other, Thing) else None
        below = self.place_of(thing).floor + 1
        drops = self.is_drop(thing) and below < len(self.floors)
        return Place(below, *thing.cell) if drops else None

    def leads_down(self, thing: Thing) -> bool:
        end = self.destination(thing)
        return end is not None and end.floor > self.floor_of(thing.id)

    @property
    @derived
    def starts(self) -> tuple[Thing, ...]:
        """The things that are starts by mark, then those by role; or else the first entrance.

        On a floor whose start an import had to guess, a mark takes the guess's place.
        """
        found: list[Thing] = []
        for index, floor in enumerate(self.floors):
            found += (marked := [thing for thing in floor.marked if thing.start])
            if not (marked and any(doubt.about == "start" for doubt in floor.doubts)):
                found += (it for it in self.with_role(roles.START, floor=index) if not it.start)
        links = sorted(self.with_role(roles.LINK), key=lambda each: each.secret)
        entrances = (each for each in links if self.type_of(each).entrance and not each.leads_to)
        return tuple(sorted(found, key=lambda each: not each.start) or islice(entrances, 1))

    @property
    @derived
    def goals(self) -> tuple[Thing, ...]:
        """The things that are goals by mark, then those by role; or else the deepest treasure."""
        marked = [thing for floor in self.floors for thing in floor.marked if thing.goal]
        by_role = [thing for thing in self.with_role(roles.GOAL) if not thing.goal]
        upwards = reversed(range(len(self.floors)))
        treasures = (each for at in upwards for each in self.with_role(roles.TREASURE, floor=at))
        return tuple(marked + by_role or islice((it for it in treasures if not it.stocked), 1))

    @property
    def start(self) -> Thing | None:
        """The first of `starts`."""
        return next(iter(self.starts), None)

    @property
    def goal(self) -> Thing | None:
        """The first of `goals`."""
        return next(iter(self.goals), None)

    def properties_of(self, part: Part) -> Properties:
        """A part's own values, over the defaults of its type."""
        return properties_of(part, self.types)

    @derived
    def _footprints(self) -> Footprints:
        return Footprints(
            tuple((row.name, row.footprint) for row in self.types if row.footprint != (1, 1)),
            frozenset(name for name, row in self.all_types.items() if row.role == roles.DECORATION),
        )

    @derived
    def _floors_by_id(self) -> dict[int, int]:
        floors: dict[int, int] = {}
        for index, floor in enumerate(self.floors):
            floors |= dict.fromkeys(floor.parts, index)
        return floors
