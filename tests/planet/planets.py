"""Short ways to make planets in tests."""

from dataclasses import replace

from workbench.planet.generation import generate, with_parameters
from workbench.planet.kind import KIND
from workbench.planet.parameters import PlanetParameters


def planet_of(subdivision=4, **parameters):
    return generate(PlanetParameters(subdivision=subdivision, **{"world": "noise"} | parameters))


def codes(planet):
    return [problem.code for problem in KIND.problems(planet)]


def tuned(planet, **changes):
    return with_parameters(planet, replace(planet.parameters, **changes))


def pieces(sphere, wanted):
    """The connected sets of the wanted tiles, by a plain search that the product does not use."""
    left, found = {tile for tile, is_wanted in enumerate(wanted) if is_wanted}, []
    neighbors = sphere.neighbors.tolist()
    while left:
        found.append(piece := [left.pop()])
        for tile in piece:
            piece += (more := left.intersection(neighbors[tile]))
            left -= more
    return found
