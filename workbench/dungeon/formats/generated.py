"""What the readers of other generators' JSON share."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from workbench.core import DocumentError, ImportRequest, Text, limits
from workbench.dungeon.by_hand import build_dungeon, build_floor
from workbench.dungeon.entities import DOOR, DRAWN_AS, GATE, LOCKED_DOOR, Room, Thing
from workbench.dungeon.model import Dungeon
from workbench.dungeon.terrain import NOTHING, ROCK, ROOM, Tiles
from workbench.grid.cells import Cell, Mask, cells_of
from workbench.io.jsontext import parse_json

MOST_PARTS = 5000
"""Of each sort: rooms, doors, notes. The generators make a few hundred at most."""
_SHUT_DOORS = {LOCKED_DOOR: "Locked door", GATE: "Portcullis"}


def has_fields(request: ImportRequest, *names: str) -> bool:
    try:
        content = parse_json(request.data)
    except DocumentError:  # Its reader will say where it is damaged.
        return all(f'"{name}"'.encode() in request.data for name in names)
    return isinstance(content, dict) and all(name in content for name in names)


@dataclass
class Sketch:
    """A floor as it is read, part by part."""

    tiles: Tiles
    rooms: list[Room] = field(default_factory=list)
    things: dict[Cell, Thing] = field(default_factory=dict)

    @classmethod
    def of_size(cls, width: int, height: int) -> "Sketch":
        limits.require_within(
            max(width, height), limits.BOARD_SIDE, Text("the map's side in tiles")
        )
        return cls(np.full((height, width), ROCK, np.uint8))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.tiles.shape[1] and 0 <= cell[1] < self.tiles.shape[0]

    def add_room(self, mask: Mask, corner: Cell, **fields: Any) -> None:
        shaped = Room.of_tiles(
            self._next_id(), np.where(mask, ROOM, NOTHING).astype(np.uint8), corner
        )
        self.rooms.append(Room(shaped.id, shaped.rect, shaped.rows, **fields))

    def add_thing(self, thing_type: str, cell: Cell, **fields: Any) -> None:
        """On the nearest free floor if `cell` is taken."""
        if cell in self.things or not self.holds(cell) or self.tiles[cell[::-1]] == ROCK:
            free = self.tiles != ROCK
            for x, y in self.things:
                free[y, x] = False
            if not len(cells := cells_of(free)):
                raise DocumentError(Text("there is no floor for all that stands on the map"))
            x, y = cells[np.abs(cells - cell).sum(axis=1).argmin()].tolist()
            cell = (x, y)
        # These generators place no key or lever, so such a door only looks and reads as shut.
        if thing_type in _SHUT_DOORS:
            fields = {
                "name": _SHUT_DOORS[thing_type],
                "properties": {DRAWN_AS: thing_type},
            } | fields
            thing_type = DOOR
        self.things[cell] = Thing(self._next_id(), cell, type=thing_type, **fields)

    def finished(self, title: str, request: ImportRequest) -> Dungeon:
        if any(DRAWN_AS in thing.properties for thing in self.things.values()):
            request.warnings.append(
                Text(
                    "The file has no keys or levers, so its locked doors and portcullises keep"
                    " their names and symbols but count as plain doors in the checks."
                )
            )
        return build_dungeon(
            [build_floor(self.tiles, self.rooms, self.things.values())], title=title
        )

    def _next_id(self) -> int:
        return len(self.rooms) + len(self.things) + 1
