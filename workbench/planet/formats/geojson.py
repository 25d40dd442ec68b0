"""The tiles as GeoJSON polygons (RFC 7946) that cover the map exactly once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from workbench.core import ExportRequest, Output, Progress
from workbench.planet.formats.records import (
    Record,
    entity_records,
    json_with_lists,
    table_records,
    tile_records,
)
from workbench.planet.geometry.icosahedron import coordinates
from workbench.planet.model import Planet

Ring = list[list[float]]
"""Longitude and latitude of each corner, without the first again at the end."""

_DECIMALS = 7
_POLES = {0: 90.0, 11: -90.0}
"""The two pentagons that hold the poles at every subdivision."""


def write_geojson(planet: Planet, request: ExportRequest) -> Output:
    features = _features(planet, request.progress)
    head = {"type": "FeatureCollection", **table_records(planet), **entity_records(planet)}
    return Output(json_with_lists(head, features=features))


def _features(planet: Planet, progress: Progress) -> Iterator[list[Record]]:
    sphere = planet.sphere
    places = np.stack(coordinates(sphere.corners)[::-1], axis=1).round(_DECIMALS)
    for records in tile_records(planet, progress):
        rings = places[sphere.tile_corners[[record["id"] for record in records]]].tolist()
        yield [
            {
                "type": "Feature",
                "id": record["id"],
                "geometry": _geometry(record["id"], ring[: len(record["neighbors"])]),
                "properties": record,
            }
            for record, ring in zip(records, rings, strict=True)
        ]


def _geometry(tile: int, ring: Ring) -> Record:
    longitudes = [longitude for longitude, _ in ring]
    if tile in _POLES:
        pieces = [_cap(ring, _POLES[tile])]
    elif max(longitudes) - min(longitudes) > 180:
        pieces = [piece for side in (180.0, -180.0) if len(piece := _cut(ring, side)) > 2]
    else:
        pieces = [ring]
    polygons = [[[*piece, piece[0]]] for piece in pieces]
    if len(polygons) == 1:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons}


def _cut(ring: Ring, side: float) -> Ring:
    """The part of a tile that lies against the map's edge at longitude `side`."""
    piece = []
    for start, end in pairwise([*ring, ring[0]]):
        if abs(start[0]) == 180:
            piece.append([side, start[1]])
            continue
        if start[0] * side > 0:
            piece.append(start)
        if start[0] * end[0] < 0 and abs(end[0]) != 180:
            piece.append([side, _crossing(start, end)])
    return piece


def _cap(ring: Ring, pole: float) -> Ring:
    """A tile round a pole, closed along the antimeridian and the top or bottom of the map."""
    eastward = sorted(ring)
    latitude = _crossing(eastward[0], eastward[-1])
    between = [place for place in eastward if abs(place[0]) != 180]
    cap = [[-180.0, latitude], *between, [180.0, latitude], [180.0, pole], [-180.0, pole]]
    return cap if pole > 0 else cap[::-1]


def _crossing(one: list[float], other: list[float]) -> float:
    """The latitude at which an edge meets the antimeridian: the same for the tiles on each side."""
    west, east = sorted((one, other))
    before, after = 180 - east[0], 180 + west[0]
    return round(east[1] + (west[1] - east[1]) * before / (before + after), _DECIMALS + 3)
