"""Changing a planet's tables."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

import numpy as np

from workbench.core import DocumentError, Text
from workbench.core.model.tables import row_named
from workbench.planet.edits.layers import painted, without_values
from workbench.planet.model import TABLE_OF, Planet
from workbench.planet.provinces import draw_provinces, place_names
from workbench.planet.surface import surface_of
from workbench.planet.tables import Resource, Tables


def set_tables(planet: Planet, tables: Tables) -> Planet:
    """Replace the tables. A removed row's paint is erased, and rules follow a renamed biome."""
    old = planet.tables
    if tables == old:
        return planet
    for channel, table in TABLE_OF.items():
        if lost := old.by_id(table).keys() - tables.by_id(table).keys():
            planet = without_values(planet, channel, lost)
    former = {biome.id: biome.name for biome in old.biomes}
    names = {
        former[biome.id].casefold(): biome.name
        for biome in tables.biomes
        if former.get(biome.id, biome.name) != biome.name
    }
    resources = tuple(
        _following(each, names) if each in old.resources else each for each in tables.resources
    )
    return replace(planet, tables=replace(tables, resources=resources))


def with_region(planet: Planet, name: str) -> tuple[Planet, int]:
    """The planet with a region of this name, which is added if need be, and that region's id."""
    regions = planet.tables.regions
    if name.casefold() in (region.name.casefold() for region in regions):
        return planet, row_named(regions, name).id
    region = replace(planet.tables.new_row("regions", regions), name=name)
    return set_tables(planet, replace(planet.tables, regions=(*regions, region))), region.id


def make_provinces(planet: Planet, count: int, seed: int = 1) -> Planet:
    """Add up to `count` named regions, parted by rivers and ranges, on the land that has none."""
    surface, rows = surface_of(planet), list(planet.tables.regions)
    if not (free := surface.land & (surface.regions == 0)).any():
        raise DocumentError(Text("there is no land outside the regions"))
    provinces, ids = draw_provinces(surface, free, count, seed), []
    names = place_names([planet.parameters.seed, seed], {row.name.casefold() for row in rows})
    for name in islice(names, int(provinces.max()) + 1):
        rows.append(replace(planet.tables.new_row("regions", rows), name=name))
        ids.append(rows[-1].id)
    tiles = np.flatnonzero(free)
    planet = replace(planet, tables=planet.tables.with_rows("regions", rows))
    return painted(planet, "region", tiles, np.take(ids, provinces[tiles]))


def _following(resource: Resource, names: Mapping[str, str]) -> Resource:
    renamed = [names.get(name.casefold(), name) for name in resource.biome_names]
    same = renamed == resource.biome_names
    return resource if same else replace(resource, biomes=", ".join(renamed))
