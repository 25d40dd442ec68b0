"""Hex planets: Goldberg polyhedra of up to about a million tiles, and the worlds on them."""

from workbench.planet.api import (
    add,
    balance,
    divide_land,
    draw_river,
    goldberg,
    import_tiles,
    make_provinces,
    move_start,
    name_tile,
    paint,
    place_starts,
    remove,
    revise,
    simulate,
    tiles,
    tune,
    with_tables,
)
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.model import Planet
from workbench.planet.tables import Biome, Resource

__all__ = [
    "Biome",
    "Planet",
    "Resource",
    "Sphere",
    "add",
    "balance",
    "divide_land",
    "draw_river",
    "goldberg",
    "import_tiles",
    "make_provinces",
    "move_start",
    "name_tile",
    "paint",
    "place_starts",
    "remove",
    "revise",
    "simulate",
    "tiles",
    "tune",
    "with_tables",
]
