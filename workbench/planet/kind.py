"""The planet as a kind of document."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from workbench.art.numbered import with_frames_placed
from workbench.core import Entities, Export, Format, Kind, Text, Tuning
from workbench.core.model.sheets import relink_art
from workbench.planet import checks
from workbench.planet.api import name_tile
from workbench.planet.edits import copying, places
from workbench.planet.entities import BUILT_IN_TYPES, Start, point_of
from workbench.planet.fairness import shares, standings
from workbench.planet.formats import native
from workbench.planet.formats.geojson import write_geojson
from workbench.planet.formats.meshes import GlbOptions, MeshOptions, write_glb, write_obj
from workbench.planet.formats.records import write_csv, write_json
from workbench.planet.generation import generate, new_planet, remarks, with_parameters
from workbench.planet.geometry.census import take_census
from workbench.planet.model import Planet
from workbench.planet.parameters import NewPlanet, PlanetParameters
from workbench.planet.surface import surface_of
from workbench.planet.tables import LAST_ROW
from workbench.planet.world.heightmap import proposal_remarks

_FIRST_WORLD = PlanetParameters(subdivision=24)
_EXAMPLE_STARTS = (2516, 2146, 2399, 2763)
"""Tiles that Balance found, which takes too long for the first screen."""


def example() -> Planet:
    planet = generate(replace(_FIRST_WORLD, seed=7))
    starts = (
        Start(player, point_of(planet.sphere, tile), player, type="start")
        for player, tile in enumerate(_EXAMPLE_STARTS, 1)
    )
    planet = replace(planet, parameters=replace(planet.parameters, players=4), starts=tuple(starts))
    mouth, peak = planet.relief.drainage.flow.argmax(), planet.relief.heights.argmax()
    return name_tile(name_tile(planet, int(mouth), "Saltmere"), int(peak), "Highcrown")


def relink(planet: Planet, convert: Callable[[str], str]) -> Planet:
    if picture := planet.parameters.heightmap:
        planet = replace(planet, parameters=replace(planet.parameters, heightmap=convert(picture)))
    return relink_art(planet, convert)


def describe(planet: Planet) -> dict[str, Any]:
    surface = surface_of(planet)
    census = take_census(surface.sphere)
    biomes = np.bincount(surface.biomes, minlength=LAST_ROW + 1).tolist()
    return {
        **asdict(planet.parameters),
        "tiles": census.faces,
        "hexagons": census.hexagons,
        "pentagons": census.pentagons,
        "vertices": census.vertices,
        "edges": census.edges,
        "biomes": {biome.name: biomes[biome.id] for biome in planet.tables.biomes},
        "players": list(map(asdict, shares(surface))),
        "starts": list(map(asdict, standings(surface))),
        "names": [{"tile": tile, "name": name} for tile, name in surface.names.items()],
        "edit_layers": len(planet.layers),
    }


KIND = Kind(
    name="planet",
    formats=(Format(".planet", Text("Planet")),),
    parameters=NewPlanet,
    generate=new_planet,
    new=lambda: generate(_FIRST_WORLD),
    example=example,
    read=native.read,
    write=native.write,
    problems=checks.problems,
    describe=describe,
    exports=(
        Export(".glb", Text("glTF model"), write_glb, GlbOptions),
        Export(".obj", Text("Wavefront model"), write_obj, MeshOptions),
        Export(".geojson", Text("GeoJSON polygons"), write_geojson),
        Export(".json", Text("Tiles as JSON"), write_json),
        Export(".csv", Text("Tiles as CSV"), write_csv),
    ),
    shortfall=lambda planet, asked: proposal_remarks(asked, planet.parameters),
    tuning=Tuning(lambda planet: planet.parameters, with_parameters, remarks),
    entities=Entities(
        lambda planet: planet.entities,
        places.revise,
        lambda planet: planet.types,
        places.define_types,
        BUILT_IN_TYPES,
        remove=places.remove,
        copy=copying.copy,
        paste=copying.paste,
    ),
    art=lambda planet: planet.art,
    relink=relink,
    opened=with_frames_placed,
)
