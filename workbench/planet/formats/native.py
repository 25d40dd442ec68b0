"""The `.planet` file. `docs/formats/planet.md` describes it for users."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from workbench.core import DocumentError, Output, Text
from workbench.core.errors import naming
from workbench.core.model.ids import require_unique_ids
from workbench.core.model.sheets import Art
from workbench.core.model.types import EntityTypes, check_types
from workbench.core.records import Id, Unknown
from workbench.grid.cells import read_only
from workbench.io.codec import Json, at, decode
from workbench.io.file_format import FileFormat
from workbench.io.packing import pack, unpack
from workbench.planet.entities import (
    BUILT_IN_TYPES,
    LONGEST_NAME,
    NamedPlace,
    River,
    Start,
    point_of,
)
from workbench.planet.geometry.sphere import MOST_TILES
from workbench.planet.model import MOST_LAYERS, MOST_PLACES, TABLE_OF, Planet, Scatter, require_room
from workbench.planet.paint import CHANNELS, GENERATED, Channel, Layer, Paint
from workbench.planet.parameters import FINEST, Grid, PlanetParameters
from workbench.planet.relief import WIDEST_RIVER, Nature
from workbench.planet.surface import surface_of
from workbench.planet.tables import BIOMES, LAST_ROW, RESOURCES, YIELDS, Natural, Tables
from workbench.planet.world.drainage import NOWHERE
from workbench.planet.world.terrain import PEAK, BaseTerrain

_NO_SIDE = 6
_Tile = Annotated[int, Meta(ge=0, le=MOST_TILES)]


@dataclass(frozen=True)
class StoredTerrain:
    """The generated base. Packed arrays are little-endian, zlib, base64."""

    heights: str
    biomes: str = ""


@dataclass(frozen=True)
class StoredNature:
    """What the weather made of the ground, packed: `depths` as int16, and the others as uint8."""

    biomes: str
    rivers: str
    frost: str
    drains: str
    depths: str


@dataclass(frozen=True)
class StoredPaint:
    """The first tile's id and the step to each next as packed int32, and values as int16."""

    count: _Tile
    gaps: str
    values: str


@dataclass(frozen=True)
class StoredLayer:
    """Edits made at one resolution."""

    id: Annotated[int, Meta(ge=0, le=2**53)]
    subdivision: Annotated[int, Meta(ge=1, le=FINEST)]
    twist: Annotated[int, Meta(ge=0, le=FINEST)]
    height: StoredPaint | None = None
    biome: StoredPaint | None = None
    owner: StoredPaint | None = None
    region: StoredPaint | None = None
    resource: StoredPaint | None = None
    generated: bool = False
    unknown: Unknown = field(default_factory=dict)


@dataclass(frozen=True)
class StoredPlanet:
    parameters: PlanetParameters
    terrain: StoredTerrain
    edits: Annotated[tuple[StoredLayer, ...], Meta(max_length=MOST_LAYERS)] = ()
    tables: Tables = field(default_factory=Tables)
    places: tuple[NamedPlace, ...] = ()
    starts: tuple[Start, ...] = ()
    rivers: tuple[River, ...] = ()
    types: EntityTypes = ()
    art: Art = ()
    next_id: Id = 1
    nature: StoredNature | None = None
    scattered: str = ""
    unknown: Unknown = field(default_factory=dict)


@dataclass(frozen=True)
class _NameV1:
    id: _Tile
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    unknown: Unknown = field(default_factory=dict)


@dataclass(frozen=True)
class _NamingLayerV1(StoredLayer):
    names: Annotated[tuple[_NameV1, ...], Meta(max_length=MOST_PLACES)] = ()


@dataclass(frozen=True)
class _PlanetV1:
    parameters: PlanetParameters
    terrain: StoredTerrain
    edits: Annotated[tuple[_NamingLayerV1, ...], Meta(max_length=MOST_LAYERS)] = ()
    unknown: Unknown = field(default_factory=dict)


def _from_version_1(old: _PlanetV1) -> StoredPlanet:
    """The names in the layers become places."""
    places, ids = list[NamedPlace](), count(1)
    for index, layer in enumerate(old.edits):
        grid, tiles = _grid(layer, f"edits[{index}]"), {each.id for each in layer.names}
        if len(tiles) < len(layer.names) or max(tiles, default=0) >= grid.tiles:
            raise _bad_tiles(grid.tiles, f"edits[{index}].names")
        sphere = grid.sphere
        places += [
            NamedPlace(next(ids), point_of(sphere, each.id), name=each.name, unknown=each.unknown)
            for each in layer.names
        ]
    return StoredPlanet(
        old.parameters, old.terrain, old.edits, places=tuple(places), unknown=old.unknown
    )


def _from_version_2(old: StoredPlanet) -> StoredPlanet:
    """The rows that planets began with are given the yields and the props that they lacked."""

    def completed(row: Any, default: Any) -> Any:
        return replace(row, **{name: getattr(default or row, name) for name in (*YIELDS, "prop")})

    by_id, by_name = {row.id: row for row in BIOMES}, {row.name: row for row in RESOURCES}
    biomes = tuple(completed(row, by_id.get(row.id)) for row in old.tables.biomes)
    resources = tuple(completed(row, by_name.get(row.name)) for row in old.tables.resources)
    return replace(old, tables=replace(old.tables, biomes=biomes, resources=resources))


def _with_world(old: Json) -> Json:
    """Spell out `noise`, which versions 1 and 2 left out as their default."""
    if isinstance(old.get("parameters"), dict):
        old["parameters"].setdefault("world", "noise")
    return old


FORMAT = FileFormat(
    "level-workbench-planet",
    StoredPlanet,
    [
        lambda old: _from_version_1(decode(_with_world(old), _PlanetV1)),
        lambda old: _from_version_2(decode(_with_world(old), StoredPlanet)),
    ],
)
_AS_THEY_ARE = (
    "parameters",
    "tables",
    "places",
    "starts",
    "rivers",
    "types",
    "art",
    "next_id",
    "unknown",
)


def write(planet: Planet, suffix: str = ".planet") -> Output:
    heights, biomes = planet.terrain.heights, planet.terrain.biomes
    stored = StoredPlanet(
        terrain=StoredTerrain(pack(heights), pack(biomes) if len(biomes) else ""),
        edits=tuple(map(_stored_layer, planet.layers)),
        nature=_stored_nature(planet) if planet.parameters.has_climate or planet.rivers else None,
        scattered=pack(surface_of(planet).scattered) if planet.tables.resources else "",
        **{name: getattr(planet, name) for name in _AS_THEY_ARE},
    )
    return Output(FORMAT.write(stored))


def read(data: bytes, suffix: str = ".planet") -> Planet:
    stored = FORMAT.read(data)
    paints = [getattr(layer, channel) for layer in stored.edits for channel in CHANNELS]
    require_room(len(stored.edits), sum(paint.count for paint in paints if paint), at("edits"))
    if len({layer.id for layer in stored.edits}) < len(stored.edits):
        raise DocumentError(Text("two layers have the same id"), at("edits"))
    require_unique_ids(
        e.id for table in (stored.places, stored.starts, stored.rivers) for e in table
    )
    with naming(place=at("types")):
        check_types(stored.types, BUILT_IN_TYPES)
    layers = (_layer(each, stored.tables, f"edits[{i}]") for i, each in enumerate(stored.edits))
    planet = Planet(
        terrain=_terrain(stored.terrain, stored.parameters),
        layers=tuple(filter(None, layers)),
        **{name: getattr(stored, name) for name in _AS_THEY_ARE},
    )
    if stored.nature:
        relief = replace(planet.relief, stored=_nature(stored.nature, planet))
    else:
        relief = replace(planet.relief, is_of_version_2=True)
    planet = replace(planet, relief=relief)
    if not stored.scattered:
        return planet
    resources = _array(stored.scattered, np.uint8, planet.grid.tiles, (0, LAST_ROW), "scattered")
    _require_rows(np.flatnonzero(np.bincount(resources)), planet.tables, "resource", "scattered")
    return replace(planet, scatter=Scatter(planet.scatter_causes, resources))


def _stored_nature(planet: Planet) -> StoredNature:
    relief, drainage = planet.relief, planet.relief.drainage
    sides = (planet.sphere.neighbors == drainage.flows_to[:, None]).argmax(axis=1)
    drains = np.where(drainage.flows_to == NOWHERE, _NO_SIDE, sides).astype(np.uint8)
    depths = drainage.levels - relief.heights
    return StoredNature(
        *map(pack, (relief.biomes, relief.river_widths, relief.frost, drains, depths))
    )


def _nature(stored: StoredNature, planet: Planet) -> Nature:
    def array(name: str, most: int, dtype: type = np.uint8) -> NDArray[Any]:
        return _array(getattr(stored, name), dtype, planet.grid.tiles, (0, most), f"nature.{name}")

    drains, depths = array("drains", _NO_SIDE), array("depths", PEAK, np.int16)
    across = planet.sphere.neighbors[np.arange(len(drains)), drains % _NO_SIDE]
    onward = flows_to = np.where(drains == _NO_SIDE, NOWHERE, across)
    for _ in range(MOST_TILES.bit_length()):
        if onward.max() == NOWHERE:
            break
        onward = np.append(onward, NOWHERE)[onward]
    if onward.max() != NOWHERE:
        raise DocumentError(Text("the water runs in a circle"), at("nature.drains"))
    biomes = array("biomes", LAST_ROW)
    _require_rows(np.flatnonzero(np.bincount(biomes)), planet.tables, "biome", "nature.biomes")
    return Nature(
        biomes,
        array("rivers", WIDEST_RIVER),
        array("frost", 255),
        flows_to,
        np.minimum(depths, PEAK - planet.relief.heights),
    )


def _require_rows(ids: NDArray[Any], tables: Tables, channel: Channel, path: str) -> None:
    if len(lost := np.setdiff1d(ids, [GENERATED, 0, *tables.by_id(TABLE_OF[channel])])):
        raise DocumentError(
            Text("the table has no row with the id {id}", id=int(lost[0])), at(path)
        )


def _terrain(stored: StoredTerrain, parameters: PlanetParameters) -> BaseTerrain:
    tiles, biomes = parameters.grid.tiles, np.empty(0, np.uint8)
    heights = _array(stored.heights, np.int16, tiles, (0, PEAK), "terrain.heights")
    if not parameters.has_climate:
        biomes = _array(stored.biomes, np.uint8, tiles, (0, Natural.SNOW), "terrain.biomes")
    return BaseTerrain(heights, biomes)


def _stored_layer(layer: Layer) -> StoredLayer:
    paints: dict[str, Any] = {
        channel: StoredPaint(
            len(paint), pack(np.diff(paint.tiles, prepend=np.int32(0))), pack(paint.values)
        )
        for channel in CHANNELS
        if (paint := layer.paint(channel))
    }
    return StoredLayer(
        layer.id, *layer.grid, **paints, generated=layer.is_generated, unknown=layer.unknown
    )


def _layer(stored: StoredLayer, tables: Tables, path: str) -> Layer:
    layer = Layer(
        stored.id, _grid(stored, path), is_generated=stored.generated, unknown=stored.unknown
    )
    for channel in CHANNELS:
        if packed := getattr(stored, channel):
            paint = _paint(packed, channel, layer.grid.tiles, f"{path}.{channel}")
            if channel in TABLE_OF:
                _require_rows(paint.values, tables, channel, f"{path}.{channel}.values")
            layer = layer.with_paint(channel, paint)
    return layer


def _grid(layer: StoredLayer, path: str) -> Grid:
    with naming(place=at(path)):
        return PlanetParameters(subdivision=layer.subdivision, twist=layer.twist).grid


def _paint(stored: StoredPaint, channel: Channel, tile_count: int, path: str) -> Paint:
    gaps = _array(stored.gaps, np.int32, stored.count, (0, tile_count - 1), f"{path}.gaps")
    if not gaps[1:].all() or gaps.sum(dtype=np.int64) >= tile_count:
        raise _bad_tiles(tile_count, f"{path}.gaps")
    allowed = GENERATED, PEAK if channel == "height" else LAST_ROW
    values = _array(stored.values, np.int16, stored.count, allowed, f"{path}.values")
    return Paint(gaps.cumsum(dtype=np.int32), values)


def _array(packed: str, dtype: type, count: int, span: tuple[int, int], path: str) -> NDArray[Any]:
    values, (low, high) = unpack(packed, dtype, (count,), at(path)), span
    if len(wrong := values[(values < low) | (values > high)]):
        cause = Text(
            "values must be from {low} to {high}, not {value}",
            low=low,
            high=int(high),
            value=int(wrong[0]),
        )
        raise DocumentError(cause, at(path))
    return read_only(values.astype(dtype))


def _bad_tiles(count: int, path: str) -> DocumentError:
    return DocumentError(Text("tile ids must differ and be below {count}", count=count), at(path))
