"""Short ways to make planets in tests."""

from dataclasses import replace

from workbench.planet.generation import generate, with_parameters
from workbench.planet.parameters import PlanetParameters


def planet_of(subdivision=4, **parameters):
    return generate(PlanetParameters(subdivision=subdivision, **parameters))


def tuned(planet, **changes):
    return with_parameters(planet, replace(planet.parameters, **changes))
