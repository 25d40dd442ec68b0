"""The `.planet` file. `docs/formats/planet.md` describes it for users."""

from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, Output, Text
from workbench.core.errors import naming
from workbench.io.ownformat import Json, OwnFormat, at
from workbench.io.packing import pack, unpack
from workbench.io.schema import typed, whole
from workbench.planet import model
from workbench.planet.geometry.sphere import MOST_TILES
from workbench.planet.model import GENERATED, HIGHEST, Channel, Layer, Paint, Planet
from workbench.planet.parameters import Grid, PlanetParameters
from workbench.planet.world.terrain import PEAK, Biome, Terrain

_LARGEST_ID = 2**53


def _record(description: str, fields: Json, optional: tuple[str, ...] = ()) -> Json:
    required = [name for name in fields if name not in optional]
    return typed("object", description, required=required, properties=fields)


def _packed(description: str) -> Json:
    return typed("string", f"{description}; little-endian, zlib, base64")


def _paint(description: str) -> Json:
    fields = {
        "count": whole("How many tiles are painted", 0, MOST_TILES),
        "gaps": _packed("int32: the first tile's id, then the step from each id to the next"),
        "values": _packed("int16 for each tile; -1 takes back what older layers say"),
    }
    return _record(description, fields)


_PARAMETERS = PlanetParameters.schema()
_NAME = {
    "id": whole("The tile", 0, MOST_TILES),
    "name": {"type": "string", "minLength": 1, "maxLength": model.LONGEST_NAME},
}
_LAYER = {
    "id": whole("Tells this layer from the others", 0, _LARGEST_ID),
    "subdivision": _PARAMETERS["properties"]["subdivision"],
    "twist": _PARAMETERS["properties"]["twist"],
    "height": _paint("Heights set by hand, from 0 to 1000"),
    "biome": _paint("Biomes painted by hand, numbered as in the terrain"),
    "owner": _paint("Owners: players from 1 to 8, or 0 for nobody"),
    "names": {"type": "array", "maxItems": model.MOST_NAMES, "items": _record("A name", _NAME)},
}
_TERRAIN = {
    "heights": _packed("int16 for each tile, from 0 to 1000"),
    "biomes": _packed("uint8 for each tile: 0 sea, 1 sand, 2 grass, 3 forest, 4 rock, 5 snow"),
}
FORMAT = OwnFormat(
    "level-workbench-planet",
    1,
    {
        "parameters": _PARAMETERS | {"description": "What the terrain was generated from"},
        "terrain": _record("The generated base", _TERRAIN),
        "edits": {
            "type": "array",
            "description": "Layers of hand edits, oldest first",
            "maxItems": model.MOST_LAYERS,
            "items": _record("Edits made at one resolution", _LAYER, (*HIGHEST, "names")),
        },
    },
    required=("parameters", "terrain"),
)


def write(planet: Planet, suffix: str = ".planet") -> Output:
    content = {
        "parameters": asdict(planet.parameters),
        "terrain": {"heights": pack(planet.terrain.heights), "biomes": pack(planet.terrain.biomes)},
        "edits": [_layer_record(layer) for layer in planet.layers],
    }
    return Output(FORMAT.write(content, planet.unknown))


def read(data: bytes, suffix: str = ".planet") -> Planet:
    content, unknown = FORMAT.read(data)
    with naming(place=at("parameters")):
        parameters = PlanetParameters.from_mapping(content["parameters"])
    count, base = parameters.grid.tiles, content["terrain"]
    terrain = Terrain(
        _array(base["heights"], np.int16, count, (0, PEAK), "terrain.heights"),
        _array(base["biomes"], np.uint8, count, (0, max(Biome)), "terrain.biomes"),
    )
    records = content.get("edits", [])
    painted = sum(each[name]["count"] for each in records for name in HIGHEST if name in each)
    names = sum(len(each.get("names", ())) for each in records)
    model.require_room(len(records), painted, names, at("edits"))
    layers = tuple(_layer(record, f"edits[{index}]") for index, record in enumerate(records))
    if len({layer.id for layer in layers}) < len(layers):
        raise DocumentError(Text("two layers have the same id"), at("edits"))
    return Planet(parameters, terrain, layers, unknown)


def _layer_record(layer: Layer) -> Json:
    record: Json = {"id": layer.id, **layer.grid._asdict()}
    for channel in HIGHEST:
        if paint := layer.paint(channel):
            gaps = np.diff(paint.tiles, prepend=np.int32(0))
            record[channel] = {
                "count": len(paint),
                "gaps": pack(gaps),
                "values": pack(paint.values),
            }
    record["names"] = [{"id": tile, "name": name} for tile, name in layer.names.items()]
    return record


def _layer(record: Json, path: str) -> Layer:
    grid = Grid(record["subdivision"], record["twist"])
    with naming(place=at(path)):
        count = grid.tiles
    entries = record.get("names", ())
    names = {entry["id"]: entry["name"] for entry in entries}
    if len(names) < len(entries) or max(names, default=0) >= count:
        raise _bad_tiles(count, f"{path}.names")
    layer = Layer(record["id"], grid, names=names)
    for channel in HIGHEST:
        if channel in record:
            paint = _read_paint(record[channel], channel, count, f"{path}.{channel}")
            layer = layer.with_paint(channel, paint)
    return layer


def _read_paint(record: Json, channel: Channel, tile_count: int, path: str) -> Paint:
    count, allowed = record["count"], (GENERATED, HIGHEST[channel])
    gaps = _array(record["gaps"], np.int32, count, (0, tile_count - 1), f"{path}.gaps")
    if not gaps[1:].all() or gaps.sum(dtype=np.int64) >= tile_count:
        raise _bad_tiles(tile_count, f"{path}.gaps")
    values = _array(record["values"], np.int16, count, allowed, f"{path}.values")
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
    return values


def _bad_tiles(count: int, path: str) -> DocumentError:
    return DocumentError(Text("tile ids must differ and be below {count}", count=count), at(path))
