"""A planet's public calls. Each checks its arguments, and an edit returns a new planet."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from workbench.core import Progress, Text
from workbench.core.arguments import checked, require
from workbench.core.errors import naming
from workbench.core.model.entities import Entity, with_properties
from workbench.core.model.ids import unknown_id
from workbench.core.model.tables import row_named
from workbench.core.model.types import Value
from workbench.core.parameters import declared_in
from workbench.io.files import read_file
from workbench.planet.edits import brushes, places, rivers, rows
from workbench.planet.edits import players as boards
from workbench.planet.entities import NamedPlace, point_of
from workbench.planet.formats.records import Record, tile_records
from workbench.planet.formats.tile_import import read_tiles
from workbench.planet.generation import with_parameters
from workbench.planet.geometry import sphere
from workbench.planet.model import Planet
from workbench.planet.parameters import PLAYERS, PlanetParameters
from workbench.planet.play import simulation
from workbench.planet.play.terms import require_small
from workbench.planet.surface import surface_of
from workbench.planet.tables import LAST_ROW, ROW_TYPES
from workbench.planet.world.terrain import PEAK

_Player = Annotated[int, Meta(ge=0, le=PLAYERS)]
_Numbers = Any
"""A number, or any array of them. NumPy checks a million at once."""


@checked
def goldberg(m: int, n: int = 0) -> sphere.Sphere:
    """Build the Goldberg polyhedron GP(m, n), of 10(m² + mn + n²) + 2 tiles."""
    return sphere.goldberg(m, n)


@checked
def tiles(planet: Planet) -> Iterator[Record]:
    """List every tile's fields, as the `.json`, `.csv` and `.geojson` exports give them."""
    return chain.from_iterable(tile_records(planet, Progress()))


@checked
def tune(planet: Planet, **parameters: Any) -> Planet:
    """Change some of the parameters of `workbench.new`. Hand edits stay."""
    changed = PlanetParameters.from_options(asdict(planet.parameters) | parameters)
    return with_parameters(planet, changed)


@checked
def add(planet: Planet, tile: int, **values: Any) -> Planet:
    """Add a place with a `name`, a `type` or `properties`. Its id is `planet.fresh_id`."""
    place = NamedPlace(planet.fresh_id, point_of(planet.sphere, tile))
    return revise(places.revise(planet, [place]), place.id, **values)


@checked
def remove(planet: Planet, ids: Iterable[int]) -> Planet:
    """Remove places, starts and drawn rivers."""
    return places.remove(planet, {_entity(planet, each).id for each in ids})


@checked
def revise(planet: Planet, entity_id: int, /, **values: Any) -> Planet:
    """Change fields of a place, a start or a drawn river, such as its `name` or `properties`."""
    entity = _entity(planet, entity_id)
    declared = declared_in(type(entity))
    properties = require("properties", values.pop("properties", None), Mapping[str, Value] | None)
    for name, value in values.items():
        require("field", name, Literal[(*declared, "type", "properties")])
        if name in declared:
            values[name] = declared[name].checked(name, value)
        elif value != entity.type:
            types = ("", *(each.name for each in planet.types))
            require(name, value, Literal[types if isinstance(entity, NamedPlace) else entity.type])
    entity = replace(entity, **values)
    if properties is not None:
        entity = with_properties(entity, properties, planet.types)
    return places.revise(planet, [entity])


@checked
def name_tile(planet: Planet, tile: int, name: str) -> Planet:
    """Name the place on a tile, which is added if need be. An empty name removes a bare one."""
    place = replace(places.place_on(planet, tile), name=" ".join(name.split()))
    return places.put_places(planet, [place])


@checked
def draw_river(planet: Planet, tiles: Iterable[int], name: str = "") -> Planet:
    """Add a river through `tiles`, from the higher end."""
    return rivers.draw_river(planet, list(tiles), name)


@checked
def place_starts(planet: Planet, players: _Player, seed: int = 1) -> Planet:
    """Give each player a fair start. Pinned starts stay, and the rest match them."""
    return boards.place_starts(planet, players, PlanetParameters(seed=seed).seed)


@checked
def move_start(planet: Planet, player: Annotated[int, Meta(ge=1, le=PLAYERS)], tile: int) -> Planet:
    """Put a player's start on a tile, and pin it there."""
    return boards.move_start(planet, player, tile)


@checked
def balance(planet: Planet, seed: int = 1) -> Planet:
    """Move the unpinned starts until the bots' games come out even, or as even as was found."""
    return boards.balance(planet, PlanetParameters(seed=seed).seed)


@checked
def simulate(
    planet: Planet,
    games: Annotated[int, Meta(ge=1, le=simulation.MOST_GAMES)] = simulation.GAMES,
    seed: int = simulation.SEED,
) -> simulation.Simulation:
    """Let bots play the land-grab. The result has `games`, and the `wins` of its `players`."""
    require_small(planet.grid.tiles)
    return simulation.simulate(surface_of(planet), games, PlanetParameters(seed=seed).seed)


@checked
def divide_land(planet: Planet, players: _Player, seed: int = 1, *, whole: bool = True) -> Planet:
    """Give the players shares of equal value, each round its start. Ice stays free.

    Each share is one compact piece, and what does not come out even stays free too. With
    `whole=False` all the land is dealt out, in as few pieces as that allows.
    """
    return boards.divide_land(planet, players, PlanetParameters(seed=seed).seed, whole=whole)


@checked
def make_provinces(
    planet: Planet, count: Annotated[int, Meta(ge=1, le=LAST_ROW)], seed: int = 1
) -> Planet:
    """Add up to `count` named regions, parted by rivers and ranges, on the land that has none."""
    return rows.make_provinces(planet, count, PlanetParameters(seed=seed).seed)


@checked
def paint(
    planet: Planet,
    tiles: _Numbers,
    *,
    height: _Numbers = None,
    biome: str | None = None,
    owner: _Player | None = None,
    region: str | None = None,
    resource: str | None = None,
) -> Planet:
    """Give tiles a height from 0 to 1 (one, or one each), an owner, or rows of the tables by name.

    Owner 0 is nobody. An empty region or resource is none, and a new region is added to its table.
    """
    ids, tables = planet.sphere.checked(tiles).ravel(), planet.tables
    if height is not None:
        heights = np.asarray(height)
        if heights.dtype.kind not in "iuf" or not ((heights >= 0) & (heights <= 1)).all():
            raise ValueError(f"a height is from 0 to 1, not {height!r}")
        heights = np.broadcast_to(heights, ids.shape)
        planet = brushes.set_heights(planet, ids, np.rint(heights * PEAK).astype(np.int16))
    if biome is not None:
        planet = brushes.paint_biome(planet, ids, row_named(tables.biomes, biome).id)
    if owner is not None:
        planet = brushes.paint_owner(planet, ids, owner)
    if region is not None:
        planet, row = rows.with_region(planet, region) if region else (planet, 0)
        planet = brushes.paint_region(planet, ids, row)
    if resource is not None:
        row = row_named(tables.resources, resource).id if resource else 0
        planet = brushes.paint_resource(planet, ids, row)
    return planet


@checked
def with_tables(planet: Planet, **tables: Any) -> Planet:
    """Replace the rows of `biomes`, `resources`, `players` or `regions`."""
    changes: dict[str, Any] = {}
    for name, new in tables.items():
        row_type = ROW_TYPES[require("table", name, Literal[tuple(ROW_TYPES)])]
        changes[name] = tuple(require(name, new, Iterable[row_type]))  # type: ignore[valid-type]
    return rows.set_tables(planet, replace(planet.tables, **changes))


@checked
def import_tiles(planet: Planet, path: str | PathLike[str]) -> Planet:
    """Lay the rows of a CSV file over the planet. What was guessed or left out is a warning."""
    remarks: list[Text] = []
    with naming(Path(path)):
        planet = read_tiles(planet, read_file(Path(path)), remarks)
    for remark in remarks:
        warnings.warn(str(remark), stacklevel=3)
    return planet


def _entity(planet: Planet, entity_id: int) -> Entity:
    if entity_id not in planet.entities:
        raise unknown_id(entity_id)
    return planet.entities[entity_id]
