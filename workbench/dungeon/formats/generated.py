"""What the readers of other generators' JSON share: a floor that is read part by part."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from workbench.core import DocumentError, ImportRequest, Text, limits
from workbench.core.model.types import EntityType
from workbench.dungeon.formats.maps.ends import EndOptions, with_ends
from workbench.dungeon.model.built_in_types import DEFAULT_TYPES
from workbench.dungeon.model.by_hand import build_dungeon, build_floor
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import DRAWN_AS, Room, Thing
from workbench.dungeon.model.terrain import ROCK, Tiles
from workbench.grid.cells import Cell, Mask, bounds_of
from workbench.grid.paths import nearest_in
from workbench.io.jsontext import parse_json

MOST_PARTS = 5000
"""The most parts of each sort: rooms, doors, notes. The generators make a few hundred at most."""
DRAWN_LIKE = {row.look: row for row in DEFAULT_TYPES}
"""The built-in types by their look."""
GOING_DOWN = {DRAWN_AS: "stairs down"}
"""The properties of stairs that leave the map downwards."""


def has_fields(request: ImportRequest, *names: str) -> bool:
    """Whether the file is a JSON object with these fields."""
    try:
        content = parse_json(request.data)
    except DocumentError:  # Its reader will say where it is damaged.
        return all(f'"{name}"'.encode() in request.data for name in names)
    return isinstance(content, dict) and all(name in content for name in names)


def name_other_fields(content: Any, known: Collection[str], request: ImportRequest) -> None:
    """Warn of the fields that a later version of a generator, or another program, has added."""
    if others := [name for name in content if name not in known]:
        names = ", ".join(others[:10])
        request.warnings.append(
            Text("These fields are not known, and are left out: {names}", names=names)
        )


@dataclass
class Sketch:
    """A floor as it is read, part by part."""

    tiles: Tiles
    rooms: list[Room] = field(default_factory=list)
    things: dict[Cell, Thing] = field(default_factory=dict)
    own_types: dict[str, EntityType] = field(default_factory=dict)

    @classmethod
    def of_size(cls, width: int, height: int) -> "Sketch":
        limits.require_within(
            max(width, height), limits.BOARD_SIDE, Text("the map's side in tiles")
        )
        return cls(np.full((height, width), ROCK, np.uint8))

    def holds(self, cell: Cell) -> bool:
        return bounds_of(self.tiles).holds(cell)

    def add_room(self, mask: Mask, corner: Cell, **fields: Any) -> None:
        self.rooms.append(replace(Room.of_mask(mask, corner), id=self._next_id(), **fields))

    def add_thing(self, row: EntityType, cell: Cell, **fields: Any) -> None:
        """Add a thing on `cell`, or on the nearest free floor if that is taken."""
        if cell in self.things or not self.holds(cell) or self.tiles[cell[::-1]] == ROCK:
            free = self.tiles != ROCK
            for x, y in self.things:
                free[y, x] = False
            if (spot := nearest_in(free, cell)) is None:
                raise DocumentError(Text("there is no floor for all that stands on the map"))
            cell = spot
        if row not in DEFAULT_TYPES:
            self.own_types[row.name] = row
        self.things[cell] = Thing(self._next_id(), cell, type=row.name, **fields)

    def finished(self, title: str, story: str, ends: EndOptions) -> Dungeon:
        floor = build_floor(self.tiles, self.rooms, self.things.values())
        types = tuple(self.own_types.values())
        dungeon = build_dungeon([floor], title=title, story=story, types=types)
        return with_ends(dungeon, ends.start, ends.goal)

    def _next_id(self) -> int:
        return len(self.rooms) + len(self.things) + 1
