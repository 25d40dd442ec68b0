"""The tiles as records, for games and spreadsheets: JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from workbench.core import ExportRequest, Output, Progress
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import EXPORT_BATCH, PENTAGONS, Sphere, batches
from workbench.planet.model import Planet
from workbench.planet.surface import Surface, surface_of
from workbench.planet.world.terrain import BIOME_NAMES, PEAK

Record = dict[str, Any]

_one_line = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_CORNERS_SHARE = 0.35
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def tile_records(surface: Surface, progress: Progress, share: float = 1) -> Iterator[list[Record]]:
    """Every tile's attributes, a batch at a time. They are the first `share` of the work."""
    sphere = surface.sphere
    for batch in batches(len(sphere), EXPORT_BATCH):
        progress.report(share * batch.start / len(sphere))
        tiles = np.arange(batch.start, batch.stop)
        latitudes, longitudes = sphere.lat_lon(tiles)
        columns = {
            "id": tiles.tolist(),
            "shape": np.where(tiles < PENTAGONS, "pentagon", "hexagon").tolist(),
            "latitude": latitudes.round(6).tolist(),
            "longitude": longitudes.round(6).tolist(),
            "center": sphere.centers[batch].round(9).tolist(),
            "area": sphere.areas_of(batch).round(14).tolist(),
            "height": (surface.heights[batch] / PEAK).tolist(),
            "terrace": surface.terraces[batch].tolist(),
            "biome": np.take(BIOME_NAMES, surface.biomes[batch]).tolist(),
            "owner": surface.owners[batch].tolist(),
            "name": [surface.names.get(tile, "") for tile in range(batch.start, batch.stop)],
            "neighbors": _ragged(sphere.neighbors[batch]),
        }
        yield [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def json_with_lists(head: Record, **lists: Iterable[list[Any]]) -> bytes:
    """An object with long lists, an item to a line, that are never all in memory as objects."""
    file = io.BytesIO()
    file.write(_one_line(head).removesuffix("}").encode())
    for name, parts in lists.items():
        separator = f',\n"{name}":[\n'
        for part in parts:
            text = separator + ",\n".join(map(_one_line, part))
            file.write(text.encode("utf-8", "backslashreplace"))
            separator = ",\n"
        file.write(b"\n]")
    file.write(b"}\n")
    return file.getvalue()


def write_json(planet: Planet, request: ExportRequest) -> Output:
    surface = surface_of(planet)
    sphere = surface.sphere

    def with_corners(records: list[Record]) -> list[Record]:
        rows = _ragged(sphere.tile_corners[[record["id"] for record in records]])
        return [record | {"corners": row} for record, row in zip(records, rows, strict=True)]

    head = {
        "format": "level-workbench-planet-tiles",
        "version": 1,
        "parameters": asdict(planet.parameters),
        "terrace_height": surface.terrace_height,
    }
    tiles = map(with_corners, tile_records(surface, request.progress, 1 - _CORNERS_SHARE))
    corners = _corner_rows(sphere, request.progress)
    return Output(json_with_lists(head, tiles=tiles, corners=corners))


def write_csv(planet: Planet, request: ExportRequest) -> Output:
    file = io.BytesIO()
    for records in tile_records(surface_of(planet), request.progress):
        rows, text = [_flat(record) for record in records], io.StringIO()
        writer = csv.writer(text)
        if not file.tell():
            writer.writerow(rows[0])
        writer.writerows(row.values() for row in rows)
        file.write(text.getvalue().encode("utf-8", "backslashreplace"))
    return Output(file.getvalue())


def _corner_rows(sphere: Sphere, progress: Progress) -> Iterator[list[list[float]]]:
    for batch in batches(len(sphere.corners), EXPORT_BATCH):
        progress.report(1 - _CORNERS_SHARE * (1 - batch.start / len(sphere.corners)))
        yield sphere.corners[batch].round(9).tolist()


def _flat(record: Record) -> Record:
    record["x"], record["y"], record["z"] = record.pop("center")
    record["neighbors"] = " ".join(map(str, record.pop("neighbors")))
    if record["name"].lstrip(" ").startswith(_FORMULA_STARTS):
        record["name"] = "'" + record["name"]
    return record


def _ragged(rows: Ints) -> list[list[int]]:
    return [row if row[-1] >= 0 else row[:-1] for row in rows.tolist()]
