"""The planet as a kind of document."""

from dataclasses import asdict
from typing import Any

import numpy as np

from workbench.core import Export, Format, Kind, Text, Tuning
from workbench.planet import checks, edits
from workbench.planet.formats import native
from workbench.planet.formats.geojson import write_geojson
from workbench.planet.formats.meshes import MeshOptions, write_glb, write_obj
from workbench.planet.formats.tables import write_csv, write_json
from workbench.planet.geometry.census import take_census
from workbench.planet.model import Planet, generate, with_parameters
from workbench.planet.parameters import PlanetParameters
from workbench.planet.surface import surface_of
from workbench.planet.world.terrain import BIOME_NAMES

_EXAMPLE_NAMES = {(18, 30): "Saltmere", (-8, 24): "Highcrown"}


def example() -> Planet:
    planet = generate(PlanetParameters(seed=7, subdivision=12))
    for place, name in _EXAMPLE_NAMES.items():
        planet = edits.name_tile(planet, planet.grid.sphere.tile_at_lat_lon(*place), name)
    return planet


def describe(planet: Planet) -> dict[str, Any]:
    surface = surface_of(planet)
    census = take_census(surface.sphere)
    biomes = np.bincount(surface.biomes, minlength=len(BIOME_NAMES)).tolist()
    return {
        **asdict(planet.parameters),
        "tiles": census.faces,
        "hexagons": census.hexagons,
        "pentagons": census.pentagons,
        "vertices": census.vertices,
        "edges": census.edges,
        "biomes": dict(zip(BIOME_NAMES, biomes, strict=True)),
        "players": [{"player": who, "tiles": count} for who, count in surface.holdings().items()],
        "names": [{"tile": tile, "name": name} for tile, name in surface.names.items()],
        "edit_layers": len(planet.layers),
    }


KIND = Kind(
    name="planet",
    formats=(Format(".planet", Text("Planet")),),
    parameters=PlanetParameters,
    generate=generate,
    new=lambda: generate(PlanetParameters()),
    example=example,
    read=native.read,
    write=native.write,
    problems=checks.problems,
    describe=describe,
    exports=(
        Export(".glb", Text("glTF model"), write_glb, MeshOptions),
        Export(".obj", Text("Wavefront model"), write_obj, MeshOptions),
        Export(".geojson", Text("GeoJSON polygons"), write_geojson),
        Export(".json", Text("Tiles as JSON"), write_json),
        Export(".csv", Text("Tiles as CSV"), write_csv),
    ),
    tuning=Tuning(lambda planet: planet.parameters, with_parameters),
)
