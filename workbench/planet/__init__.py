"""Hex planets: Goldberg polyhedra of any class, up to about a million tiles."""

from workbench.planet.geometry.sphere import Sphere, goldberg

__all__ = ["Sphere", "goldberg"]
