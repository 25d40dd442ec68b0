"""The tiles as records, for games and spreadsheets: JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from workbench.core import ExportRequest, Output, Progress, Text
from workbench.core.model.entities import Entity, properties_of
from workbench.core.model.types import type_named
from workbench.core.parameters import declared_in
from workbench.core.progress import part
from workbench.planet.entities import NamedPlace, River, Start
from workbench.planet.formats.spreadsheet import as_text
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.patches import TilePatch
from workbench.planet.geometry.sphere import EXPORT_BATCH, PENTAGONS, Sphere, batches
from workbench.planet.model import TABLE_OF, Planet
from workbench.planet.surface import surface_of
from workbench.planet.tables import LAST_ROW, YIELDS, TileRow
from workbench.planet.world.climate import CLASSES
from workbench.planet.world.terrain import PEAK

Record = dict[str, Any]

FIELD_PREFIX = "field:"
"""The prefix of the CSV column of a place's field."""
_one_line = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_CORNERS_SHARE = 0.3
_RELEASED_COLUMNS = (
    "id shape latitude longitude area height terrace biome owner name x y z neighbors"
)
"""The columns that stay first, in this order."""


def tile_records(planet: Planet, progress: Progress, share: float = 1) -> Iterator[list[Record]]:
    """Every tile's fields, a batch at a time. They are the first `share` of the work."""
    with progress.active(), part(0, 0.05):
        surface, drainage = surface_of(planet), planet.relief.drainage
    sphere, climate, column = surface.sphere, planet.relief.climate, planet.tables.column
    has_class = surface.land & planet.parameters.has_climate
    classes, costs = np.where(has_class, climate.classes, len(CLASSES)), surface.costs
    for batch in batches(len(sphere), EXPORT_BATCH):
        progress.report(0.05 + (share - 0.05) * batch.start / len(sphere))
        ids = np.arange(batch.start, batch.stop)
        latitudes, longitudes = sphere.lat_lon(ids)
        places = [planet.place_at.get(tile) for tile in range(batch.start, batch.stop)]
        columns = {
            "id": ids.tolist(),
            "shape": np.where(ids < PENTAGONS, "pentagon", "hexagon").tolist(),
            "latitude": latitudes.round(6).tolist(),
            "longitude": longitudes.round(6).tolist(),
            "center": sphere.centers[batch].round(9).tolist(),
            "area": sphere.areas_of(batch).round(14).tolist(),
            "height": (surface.heights[batch] / PEAK).tolist(),
            "terrace": surface.terraces[batch].tolist(),
            "biome": column("biomes", "name")[surface.biomes[batch]].tolist(),
            "owner": surface.owners[batch].tolist(),
            "name": [place.name if place else "" for place in places],
            "neighbors": _ragged(sphere.neighbors[batch]),
            "climate": np.take([*CLASSES, ""], classes[batch]).tolist(),
            "temperature": climate.temperature[batch].astype(float).round(1).tolist(),
            "rainfall": np.rint(climate.rainfall[batch]).astype(int).tolist(),
            "flows_to": drainage.flows_to[batch].tolist(),
            "flow": (drainage.flow[batch] / 1000).tolist(),
            "value": surface.values[batch].round(6).tolist(),
            "start": [surface.starts.get(tile, 0) for tile in range(batch.start, batch.stop)],
            "river": surface.rivers[batch].tolist(),
            "cost": costs[batch].tolist(),
            "plate": planet.relief.plates[batch].tolist(),
            "region": column("regions", "name")[surface.regions[batch]].tolist(),
            "resource": column("resources", "name")[surface.resources[batch]].tolist(),
            "type": [place.type if place else "" for place in places],
            "ice": surface.ice[batch].astype(int).tolist(),
            **{name: surface.yields(name)[batch].round(6).tolist() for name in YIELDS},
            "fields": [tile_fields(planet, place) if place else {} for place in places],
        }
        yield [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def tile_fields(planet: Planet, place: Entity) -> Record:
    """An entity's fields. A reference becomes the tile that it leads to, or -1."""
    fields, defined = dict(properties_of(place, planet.types)), type_named(planet.types, place.type)
    for each in defined.fields if defined else ():
        if each.type == "reference":
            target = int(fields[each.name])
            fields[each.name] = planet.tile_of(target) if target in planet.entities else -1
    return fields


def table_records(planet: Planet) -> Record:
    """The rows of the four tables. A region has the ids of its `neighbors` too."""
    rows = {table: list(map(_row, getattr(planet.tables, table))) for table in TABLE_OF.values()}
    return rows | {"regions": with_neighbors(planet, rows["regions"])}


def with_neighbors(planet: Planet, regions: list[Record]) -> list[Record]:
    """The records of regions, each with the ids of the regions that it touches."""
    if not regions:
        return []
    held = planet.painted("region")
    patch = TilePatch(planet.sphere, np.flatnonzero(held > 0))
    one, other = held[patch.tiles[patch.crossings(held[patch.tiles])]]
    touches = np.zeros((LAST_ROW + 1, LAST_ROW + 1), bool)
    touches[one, other] = touches[other, one] = True
    return [each | {"neighbors": np.flatnonzero(touches[each["id"]]).tolist()} for each in regions]


def entity_records(planet: Planet) -> Record:
    """Every place, start and drawn river, including any that another on its tile covers."""

    def record(entity: NamedPlace | Start | River) -> Record:
        own = {name: getattr(entity, name) for name in ("id", "type", *declared_in(type(entity)))}
        if isinstance(entity, River):
            own["tiles"] = planet.relief.course(entity).tolist()
        else:
            own["tile"] = planet.tile_of(entity.id)
        return own | {"fields": tile_fields(planet, entity)}

    tables = ("places", "starts", "rivers")
    return {table: list(map(record, getattr(planet, table))) for table in tables}


def left_out(present: Iterable[tuple[Text, object]]) -> tuple[Text, ...]:
    """A warning for each of these things that the planet has, and that a format cannot hold."""
    return tuple(
        Text("This format leaves out {what}. The .json export holds them.", what=what)
        for what, is_there in present
        if is_there
    )


def _left_out_of_csv(planet: Planet) -> tuple[Text, ...]:
    """Warn of what belongs to no tile's fields."""
    others = (*planet.starts, *planet.rivers)
    shown = len(planet.place_at) + len(planet.start_at)
    return left_out(
        [
            (
                Text("the names and fields of starts and rivers"),
                any(each.name or each.properties for each in others),
            ),
            (Text("the players' names"), any(each.name for each in planet.tables.players)),
            (
                Text("places and starts that share a tile"),
                shown < len(planet.places) + len(planet.starts),
            ),
        ]
    )


def json_with_lists(head: Record, **lists: Iterable[list[Any]]) -> bytes:
    """An object with long lists, an item to a line, that are never all in memory as objects."""
    file = io.BytesIO()
    file.write(_one_line(head).removesuffix("}").encode("utf-8", "backslashreplace"))
    for name, parts in lists.items():
        separator = f',\n"{name}":[\n'
        for items in parts:
            text = separator + ",\n".join(map(_one_line, items))
            file.write(text.encode("utf-8", "backslashreplace"))
            separator = ",\n"
        file.write(b"\n]")
    file.write(b"}\n")
    return file.getvalue()


def write_json(planet: Planet, request: ExportRequest) -> Output:
    with request.progress.active(), part(0, 0):
        surface = surface_of(planet)
    sphere, picture = surface.sphere, Path(planet.parameters.heightmap).name

    def with_corners(records: list[Record]) -> list[Record]:
        rows = _ragged(sphere.tile_corners[[record["id"] for record in records]])
        return [record | {"corners": row} for record, row in zip(records, rows, strict=True)]

    head = {
        "format": "level-workbench-planet-tiles",
        "version": 1,
        "parameters": asdict(replace(planet.parameters, heightmap=picture)),
        "terrace_height": surface.terrace_height,
        **table_records(planet),
        **entity_records(planet),
    }
    records = map(with_corners, tile_records(planet, request.progress, 1 - _CORNERS_SHARE))
    corners = _corner_rows(sphere, request.progress)
    return Output(json_with_lists(head, tiles=records, corners=corners))


def write_csv(planet: Planet, request: ExportRequest) -> Output:
    file, header = io.BytesIO(), list[str]()
    fields = {name: "" for each in planet.place_at.values() for name in tile_fields(planet, each)}
    for records in tile_records(planet, request.progress):
        rows, text = [_flat(record, fields) for record in records], io.StringIO()
        writer = csv.writer(text)
        if not header:
            header = list(dict.fromkeys([*_RELEASED_COLUMNS.split(), *rows[0]]))
            writer.writerow(header)
        writer.writerows(map(itemgetter(*header), rows))
        file.write(text.getvalue().encode("utf-8", "backslashreplace"))
    return Output(file.getvalue(), _left_out_of_csv(planet))


def _row(row: TileRow) -> Record:
    return {"id": row.id, **{name: getattr(row, name) for name in declared_in(type(row))}}


def _corner_rows(sphere: Sphere, progress: Progress) -> Iterator[list[list[float]]]:
    for batch in batches(len(sphere.corners), EXPORT_BATCH):
        progress.report(1 - _CORNERS_SHARE * (1 - batch.start / len(sphere.corners)))
        yield sphere.corners[batch].round(9).tolist()


def _flat(record: Record, blank_fields: Record) -> Record:
    record["x"], record["y"], record["z"] = record.pop("center")
    record["neighbors"] = " ".join(map(str, record["neighbors"]))
    for name in ("name", "biome", "region", "resource", "type"):
        record[name] = record[name] and as_text(record[name])
    for name, value in (blank_fields | record.pop("fields")).items():
        record[FIELD_PREFIX + name] = as_text(value) if isinstance(value, str) else value
    return record


def _ragged(rows: Ints) -> list[list[int]]:
    return [row if row[-1] >= 0 else row[:-1] for row in rows.tolist()]
