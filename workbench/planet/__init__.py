"""Hex planets: Goldberg polyhedra of up to about a million tiles, and the worlds on them."""

from workbench.planet.edits.places import name_tile
from workbench.planet.edits.players import divide_land, move_start, place_starts
from workbench.planet.edits.rivers import draw_river
from workbench.planet.formats.records import tiles
from workbench.planet.geometry.sphere import Sphere, goldberg
from workbench.planet.model import Planet
from workbench.planet.scripting import adjust, import_tiles, paint, with_tables
from workbench.planet.tables import Biome, Resource

__all__ = [
    "Biome",
    "Planet",
    "Resource",
    "Sphere",
    "adjust",
    "divide_land",
    "draw_river",
    "goldberg",
    "import_tiles",
    "move_start",
    "name_tile",
    "paint",
    "place_starts",
    "tiles",
    "with_tables",
]
