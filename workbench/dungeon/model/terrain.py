"""The table of terrains, and maps of them as arrays and as rows of text."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from workbench.core import Text, parameter
from workbench.core.model.tables import Row
from workbench.dungeon.model.parameters import LARGEST_SIDE
from workbench.grid.cells import read_only

ROCK, ROOM, CORRIDOR, SHALLOW_WATER, DEEP_WATER, LAVA, CHASM, BRIDGE, RUBBLE, PILLAR = range(10)
NOTHING = 255
"""The value of a cell that is not painted, or that lies outside a room's shape."""

SYMBOLS = "#.,~=^:_%O" + string.digits + string.ascii_lowercase + "ABCDEFGHIJKLMNPQRSTUVWXYZ"
"""The character for each row of the table, in files. A space stands for `NOTHING`."""
MOST_TERRAINS = len(SYMBOLS)

Tiles = NDArray[np.uint8]
"""`[y, x]`, of indices into the table."""
Rows = Annotated[
    tuple[Annotated[str, Meta(max_length=LARGEST_SIDE, pattern=r"^[ #.,~=^:_%0-9a-zA-Z]*$")], ...],
    Meta(max_length=LARGEST_SIDE),
]
"""Tiles as text, from the top left. Past the end of a row is `NOTHING`."""

TITLES = {
    "rock": Text("Rock"),
    "floor": Text("Room floor"),
    "corridor": Text("Corridor"),
    "shallow_water": Text("Shallow water"),
    "deep_water": Text("Deep water"),
    "lava": Text("Lava"),
    "chasm": Text("Chasm"),
    "bridge": Text("Bridge"),
    "rubble": Text("Rubble"),
    "pillar": Text("Pillar"),
}


@dataclass(frozen=True)
class Terrain(Row):
    """One row of the table. Checks, routes and exports ask a row what it does."""

    TITLES: ClassVar[Mapping[str, Text]] = TITLES

    walkable: bool = parameter(True, Text("Walkable"), Text("Anyone can walk on it"))
    blocks_sight: bool = parameter(False, Text("Blocks sight"), Text("Nobody sees past it"))
    cost: int = parameter(
        1, Text("Cost"), Text("How many steps it counts as to enter it"), low=1, high=99
    )
    crossed_with: str = parameter(
        "",
        Text("Crossed with"),
        Text("The item that lets the player cross it; empty for none"),
        applies=lambda terrain: not terrain.walkable,
    )
    look: str = parameter(
        "floor", Text("Drawn like"), Text("The built-in art that it borrows"), choices=TITLES
    )
    color: str = parameter("#cfb27c", Text("Colour"), Text("Tints its art"), is_color=True)

    @property
    def is_wall(self) -> bool:
        """Whether maps draw a wall round it. A pillar stands on the floor, and has none."""
        return self.look == "rock"

    @property
    def item(self) -> str:
        """The item without which it cannot be crossed, if there is one."""
        return "" if self.walkable else self.crossed_with


Terrains = Annotated[tuple[Terrain, ...], Meta(min_length=len(TITLES), max_length=MOST_TERRAINS)]
"""The built-in rows come first and keep their names. What they do can be changed."""

BUILT_IN_TERRAINS: Terrains = (
    Terrain("rock", walkable=False, blocks_sight=True, look="rock", color="#15101f"),
    Terrain("floor"),
    Terrain("corridor", look="corridor", color="#8b7257"),
    Terrain("shallow_water", cost=2, look="shallow_water", color="#4f9fb8"),
    Terrain("deep_water", walkable=False, crossed_with="boat", look="deep_water", color="#245a8f"),
    Terrain("lava", walkable=False, crossed_with="fire boots", look="lava", color="#e8561e"),
    Terrain("chasm", walkable=False, look="chasm", color="#07050c"),
    Terrain("bridge", look="bridge", color="#9a6238"),
    Terrain("rubble", cost=3, look="rubble", color="#a8946f"),
    Terrain("pillar", walkable=False, blocks_sight=True, look="pillar", color="#8d84b4"),
)

_LETTERS = SYMBOLS.ljust(256).encode("ascii")
_CODES = bytes(SYMBOLS.find(chr(letter)) % 256 for letter in range(256))


def tiles_of(rows: Sequence[str]) -> Tiles:
    """Read rows of symbols as an array.

    >>> tiles_of(("#.", "~")).tolist()
    [[0, 1], [3, 255]]
    """
    width = max(map(len, rows), default=0)
    letters = "".join(row.ljust(width) for row in rows).encode("ascii")
    return read_only(np.frombuffer(letters.translate(_CODES), np.uint8).reshape(len(rows), width))


def rows_of(tiles: Tiles) -> Rows:
    """Write tiles as symbols, less the `NOTHING` that ends a row or the map."""
    width = tiles.shape[1]
    letters = tiles.tobytes().translate(_LETTERS).decode("ascii")
    rows = [letters[y * width : (y + 1) * width].rstrip() for y in range(len(tiles))]
    while rows and not rows[-1]:
        rows.pop()
    return tuple(rows)


def covering(rows: Sequence[str], width: int, height: int) -> Tiles:
    """The rows as an array to write in, filled out with `NOTHING` to at least this size."""
    known = tiles_of(rows)
    tiles = np.full(np.maximum(known.shape, (height, width)), NOTHING, np.uint8)
    tiles[: known.shape[0], : known.shape[1]] = known
    return tiles


def lay(tiles: Tiles, over: Tiles, x: int = 0, y: int = 0) -> None:
    """Write `over` into `tiles` from this corner, except where it holds `NOTHING`."""
    under = tiles[y : y + over.shape[0], x : x + over.shape[1]]
    over = over[: under.shape[0], : under.shape[1]]
    np.copyto(under, over, where=over != NOTHING)
