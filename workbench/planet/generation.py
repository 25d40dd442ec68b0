"""From parameters to a planet, and from one set of parameters to another."""

from dataclasses import replace
from pathlib import Path

from workbench.core import Text
from workbench.core.progress import part
from workbench.io.links import is_followed
from workbench.planet.edits.players import place_starts
from workbench.planet.model import Planet
from workbench.planet.parameters import PlanetParameters
from workbench.planet.tables import RESOURCES, Tables
from workbench.planet.world.terrain import generate_heights, shaping, terrain_of


def generate(parameters: PlanetParameters) -> Planet:
    parameters = _with_absolute_link(parameters)
    with part(0, 0.5 if parameters.players else 1):
        terrain = terrain_of(generate_heights(parameters), parameters)
    tables = Tables(resources=RESOURCES if parameters.has_climate else ())
    return _with_starts(Planet(parameters, terrain, tables=tables))


def with_parameters(planet: Planet, new: PlanetParameters) -> Planet:
    """Regenerates only as much of the base as the change calls for, and keeps every edit."""
    old, new, terrain = planet.parameters, _with_absolute_link(new), planet.terrain
    if new == old:
        return planet
    if shaping(new) != shaping(old):
        with part(0, 0.5 if new.players else 1):
            terrain = terrain_of(generate_heights(new), new)
    elif (new.sea_level, new.polar_ice) != (old.sea_level, old.polar_ice):
        terrain = terrain_of(terrain.heights, new)
    changed = replace(planet, parameters=new, terrain=terrain)
    only_looks = replace(new, pillar_height=old.pillar_height) == old
    return changed if only_looks else _with_starts(changed)


def remarks(planet: Planet) -> list[Text]:
    wanted, placed = planet.parameters.players, len(planet.starts)
    if placed >= wanted:
        return []
    return [Text("Only {placed} of {wanted} players have a start", placed=placed, wanted=wanted)]


def _with_starts(planet: Planet) -> Planet:
    with part(0.5, 1):
        return place_starts(planet, planet.parameters.players, planet.parameters.seed)


def _with_absolute_link(parameters: PlanetParameters) -> PlanetParameters:
    if not is_followed(parameters.heightmap):
        return parameters
    return replace(parameters, heightmap=Path(parameters.heightmap).absolute().as_posix())
