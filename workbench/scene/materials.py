"""What the ground is made of: rows of a table in the scene."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from workbench.core import DocumentError, Text, parameter
from workbench.core.model.tables import Row, check_table

LETTERS = ".grws#abcdefhijklmnopqtuvxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&()*+,-/:;<=>?@[]^_"
"""The letters in files: for no ground, and then for each row of the table."""
MOST_MATERIALS = len(LETTERS) - 1
NO_GROUND, GRASS, ROAD, WATER, SAND, STONE = range(6)
"""A tile holds the number of its material, from 1. These are the numbers in a new scene."""

TILED = "tiled"
"""The pattern of a map's own ground, which is not drawn where a layer has a tile."""
TOP, CLIFF, RAMP = "material", "cliff", "ramp"
_LIQUID = re.compile(r"(?i)water|river|lake|ocean|lava|(?<![a-z])sea(?![a-z])")

PATTERNS = {
    "grass": Text("Grass"),
    "road": Text("Road"),
    "water": Text("Water"),
    "sand": Text("Sand"),
    "stone": Text("Stone"),
    "plain": Text("Plain"),
    TILED: Text("The tiles of the layers"),
}


@dataclass(frozen=True)
class Material(Row):
    TITLES = PATTERNS

    color: str = parameter(
        "#93d465", Text("Colour"), Text("Shown where it has no tiles of your own"), is_color=True
    )
    pattern: str = parameter(
        "plain", Text("Pattern"), Text("The built-in art that is drawn on it"), choices=PATTERNS
    )
    cliff_color: str = parameter(
        "#c08a5a",
        Text("Cliff colour"),
        Text("The colour of the earth below it"),
        is_color=True,
        applies=lambda material: material.pattern != "stone",
    )
    walkable: bool = parameter(
        True, Text("Walkable"), Text("Paths, and the figure in play, can go over it")
    )
    tile_offset: int = parameter(
        0,
        Text("Tile offset"),
        Text("Pixels by which your own tiles are drawn lower than they were fitted"),
        low=-1024,
        high=1024,
        advanced=True,
    )

    @property
    def subject(self) -> str:
        """The material's key in the scene's tileset."""
        return f"{TOP}:{self.name}"

    @property
    def subjects(self) -> tuple[str, ...]:
        """The keys for its top, its cliffs and its ramps."""
        return tuple(f"{part}:{self.name}" for part in (TOP, CLIFF, RAMP))


Materials = Annotated[tuple[Material, ...], Meta(min_length=1, max_length=MOST_MATERIALS)]

BUILT_IN_MATERIALS = (
    Material("grass", "#93d465", "grass"),
    Material("road", "#737b98", "road"),
    Material("water", "#55c1ee", "water", walkable=False),
    Material("sand", "#f6df9f", "sand"),
    Material("stone", "#b9b5c2", "stone"),
)


PLAIN_GROUND = Material("ground", "#a8a088", TILED)
"""The material under a map's tiles that belong to no Wang set."""


def is_walkable(name: str) -> bool:
    """Guess from the name of a picture or a terrain whether it can be walked on."""
    return "bridge" in name.lower() or not _LIQUID.search(name)


def check_materials(materials: Sequence[Material]) -> None:
    check_table(materials, MOST_MATERIALS)
    if not materials:
        raise DocumentError(Text("there must be a material, and each needs a name"))
