"""Making a planet from parameters, and moving it from one set of parameters to another."""

from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from workbench.core import Text
from workbench.core.progress import part
from workbench.io.links import is_followed
from workbench.planet.edits.players import balance, place_starts, supply_starts
from workbench.planet.model import Planet
from workbench.planet.parameters import OUTSIDE_THE_BOARD, NewPlanet, PlanetParameters
from workbench.planet.play.terms import require_small
from workbench.planet.tables import BIOMES, RESOURCES, SEA_ICE, Tables
from workbench.planet.world.heightmap import with_proposals
from workbench.planet.world.terrain import BaseTerrain, generate_terrain, shaping, terrain_of


def generate(parameters: PlanetParameters) -> Planet:
    parameters = with_proposals(_with_absolute_link(parameters))
    tables = Tables((*BIOMES, SEA_ICE), RESOURCES if parameters.has_climate else ())
    return _with_starts(Planet(parameters, _terrain(parameters), tables=tables))


def new_planet(options: NewPlanet) -> Planet:
    parameters = PlanetParameters.from_mapping(asdict(options))
    if not options.balance or parameters.players < 2:
        return generate(parameters)
    require_small(parameters.grid.tiles)
    with part(0, 0.05):
        planet = generate(parameters)
    if len(planet.starts) < 2:
        return planet
    with part(0.05, 0.8):
        planet = balance(supply_starts(planet), parameters.seed)
    with part(0.8, 1):
        supplied = supply_starts(planet)  # The starts may have moved away from what they need.
        if supplied is not planet:
            planet = balance(supplied, parameters.seed)
    return replace(planet, layers=tuple(replace(each, is_generated=True) for each in planet.layers))


def with_parameters(planet: Planet, new: PlanetParameters) -> Planet:
    """Regenerate only as much of the base as the change calls for, and keep every edit."""
    old, new = planet.parameters, _with_absolute_link(new)
    if new == old:
        return planet
    if new.heightmap != old.heightmap:
        new = with_proposals(new)
    if shaping(new) != shaping(old):
        changed = _on_new_ground(planet, new)
    elif not new.has_climate and (new.sea_level, new.polar_ice) != (old.sea_level, old.polar_ice):
        changed = replace(planet, parameters=new, terrain=terrain_of(planet.terrain.heights, new))
    else:
        changed = replace(planet, parameters=new)
    only_outside = replace(new, **OUTSIDE_THE_BOARD) == replace(old, **OUTSIDE_THE_BOARD)
    # Owned land lies round the starts, so they stay with it.
    is_divided = any(layer.owner for layer in planet.layers)
    is_same_board = is_divided and (new.seed, new.players) == (old.seed, old.players)
    return changed if only_outside or is_same_board else _with_starts(changed)


def with_heightmap(planet: Planet, path: Path) -> Planet:
    """Take the heights from a picture. Even the one in use is read, since it may have changed."""
    parameters = replace(planet.parameters, heightmap=path.absolute().as_posix(), sea_level=0.5)
    return _with_starts(_on_new_ground(planet, with_proposals(parameters)))


def remarks(planet: Planet) -> list[Text]:
    """Say where the planet falls short of what was asked for."""
    wanted, placed = planet.parameters.players, len(planet.starts)
    found = []
    if planet.parameters.heightmap and np.ptp(planet.terrain.heights) == 0:
        found.append(
            Text(
                "The heightmap gives every tile the same height. Choose a picture with dark seas "
                "and lighter land"
            )
        )
    if placed < wanted:
        found.append(
            Text("Only {placed} of {wanted} players have a start", placed=placed, wanted=wanted)
        )
    return found


def _on_new_ground(planet: Planet, parameters: PlanetParameters) -> Planet:
    """Generate the terrain again. The resources that were put by the old starts go with the old."""
    edits = tuple(layer for layer in planet.layers if not layer.is_generated)
    return replace(planet, parameters=parameters, terrain=_terrain(parameters), layers=edits)


def _terrain(parameters: PlanetParameters) -> BaseTerrain:
    with part(0, 0.5 if parameters.players else 1):
        return generate_terrain(parameters)


def _with_starts(planet: Planet) -> Planet:
    with part(0.5 if planet.parameters.players else 1, 1):
        return place_starts(planet, planet.parameters.players, planet.parameters.seed)


def _with_absolute_link(parameters: PlanetParameters) -> PlanetParameters:
    if not is_followed(parameters.heightmap):
        return parameters
    return replace(parameters, heightmap=Path(parameters.heightmap).absolute().as_posix())
