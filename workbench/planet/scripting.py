"""The edits that scripts make by name, with their arguments checked."""

import warnings
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from workbench.core import Text
from workbench.core.errors import naming
from workbench.io.files import read_file
from workbench.planet.edits import brushes, rows
from workbench.planet.formats.tile_import import read_tiles
from workbench.planet.generation import with_parameters
from workbench.planet.model import Planet
from workbench.planet.parameters import PLAYERS, PlanetParameters
from workbench.planet.tables import row_named
from workbench.planet.world.terrain import PEAK


def adjust(planet: Planet, **parameters: Any) -> Planet:
    """With some of the parameters of `workbench.new` changed. Hand edits stay."""
    changed = PlanetParameters.from_options(asdict(planet.parameters) | parameters)
    return with_parameters(planet, changed)


def paint(
    planet: Planet,
    tiles: ArrayLike,
    *,
    height: ArrayLike | None = None,
    biome: str | None = None,
    owner: int | None = None,
    region: str | None = None,
    resource: str | None = None,
) -> Planet:
    """Give tiles a height from 0 to 1 (one, or one each), an owner, or rows of the tables by name.

    Owner 0 is nobody. An empty region or resource is none, and a new region is added to its table.
    """
    ids, tables = planet.sphere.checked(tiles).ravel(), planet.tables
    if height is not None:
        heights = np.broadcast_to(np.asarray(height, float), ids.shape)
        if not ((heights >= 0) & (heights <= 1)).all():
            raise ValueError(f"a height is from 0 to 1, not {height}")
        planet = brushes.set_heights(planet, ids, np.rint(heights * PEAK).astype(np.int16))
    if biome is not None:
        planet = brushes.paint_biome(planet, ids, row_named(tables.biomes, biome).id)
    if owner is not None:
        if owner not in range(PLAYERS + 1):
            raise ValueError(f"an owner is from 0 to {PLAYERS}, not {owner!r}")
        planet = brushes.paint_owner(planet, ids, owner)
    if region is not None:
        planet, row = rows.with_region(planet, region) if region else (planet, 0)
        planet = brushes.paint_region(planet, ids, row)
    if resource is not None:
        row = row_named(tables.resources, resource).id if resource else 0
        planet = brushes.paint_resource(planet, ids, row)
    return planet


def with_tables(planet: Planet, **tables: Any) -> Planet:
    """With other rows for `biomes`, `resources`, `players` or `regions`."""
    changes = {name: tuple(each) for name, each in tables.items()}
    return rows.set_tables(planet, replace(planet.tables, **changes))


def import_tiles(planet: Planet, path: str | PathLike[str]) -> Planet:
    """Lay the rows of a CSV file over the planet. What was guessed or left out is a warning."""
    remarks: list[Text] = []
    with naming(Path(path)):
        planet = read_tiles(planet, read_file(Path(path)), remarks)
    for remark in remarks:
        warnings.warn(str(remark), stacklevel=2)
    return planet
