"""The planet as a coloured 3D model: binary glTF and Wavefront OBJ."""

import io
import json
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core import ExportRequest, Output, Text, parameter
from workbench.core.progress import part
from workbench.planet.colors import (
    COLORINGS,
    FOAM,
    REGION_INK,
    RIVER,
    PlanetStyle,
    palette,
    pink_parameter,
    tile_colors,
)
from workbench.planet.formats.records import Record, entity_records, left_out, with_neighbors
from workbench.planet.geometry.icosahedron import Floats, coordinates, unit
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.sphere import EXPORT_BATCH, Sphere, batches
from workbench.planet.lines import (
    OWNER_BAND,
    REGION_BAND,
    border_ribbons,
    drawn_widths,
    river_ribbons,
)
from workbench.planet.model import Planet
from workbench.planet.props.models import PROP_MODELS
from workbench.planet.props.placing import PlacedProps, place_props
from workbench.planet.solid import Solid, Triangles
from workbench.planet.surface import surface_of
from workbench.planet.tables import LAST_ROW
from workbench.planet.world.terrain import Bytes

MOST_PROPS = 30_000
"""The most props in a file. More would make it hundreds of megabytes."""
_WALL_SHADE = 0.78
_ATTRIBUTES = ("POSITION", "COLOR_0", "NORMAL", "TEXCOORD_0", "_TILE_ID", "TEXCOORD_1")
_COMPONENTS: dict[str, dict[str, Any]] = {
    "<f4": {"componentType": 5126},
    "<u2": {"componentType": 5123, "normalized": True},
    "<u4": {"componentType": 5125},
}
_VERTEX_DATA, _INDEX_DATA = 34962, 34963


@dataclass(frozen=True)
class MeshOptions(PlanetStyle):
    pink_pentagons: bool = pink_parameter(False)
    pillars: bool = parameter(True, Text("Pillars"), Text("Raise the land as stepped pillars"))


@dataclass(frozen=True)
class GlbOptions(MeshOptions):
    props: bool = parameter(True, Text("Props"), Text("Stand small models on the tiles"))


@dataclass(frozen=True)
class _Part:
    points: Floats
    colors: Floats
    """sRGB, from 0 to 1."""
    tiles: Ints
    faces: Ints
    """Numbered within the part."""


def write_glb(planet: Planet, request: ExportRequest) -> Output:
    """Write binary glTF. Tiles share no vertex, so any corner of a triangle names its tile."""
    options, solid = request.options, _solid(planet, request)
    tiles = np.arange(len(planet.sphere) if options.props else 0)
    props = place_props(planet, solid.surface, options, tiles)
    fits = len(props.tiles) <= MOST_PROPS
    parts = {
        "Planet": _ground(solid, request),
        "rivers": _rivers(solid) if COLORINGS[options.color_by].has_rivers else (),
        "borders": _borders(solid),
        "props": _props(solid, props) if fits else (),
    }
    nodes: list[Record] = [{"name": name} for name in parts]
    meshes, arrays = list[Record](), list[NDArray[Any]]()
    for node, each in zip(nodes, parts.values(), strict=True):
        if columns := _columns(each, planet.sphere):
            attributes = {name: index for index, name in enumerate(_ATTRIBUTES, len(arrays))}
            arrays += columns
            primitive = {"attributes": attributes, "indices": len(arrays) - 1, "material": 0}
            node["mesh"] = len(meshes)
            meshes.append({"name": node["name"], "primitives": [primitive]})
    nodes[0]["extras"] = _board(planet)
    accessors = [_accessor(view, array) for view, array in enumerate(arrays)]
    for view in range(0, len(arrays), len(_ATTRIBUTES) + 1):
        points = arrays[view]
        accessors[view] |= {"min": points.min(axis=0).tolist(), "max": points.max(axis=0).tolist()}
    size = sum(array.nbytes for array in arrays)
    document = {
        "asset": {"version": "2.0", "generator": "Level Workbench"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.9}}],
        "accessors": accessors,
        "bufferViews": list(_buffer_views(arrays)),
        "buffers": [{"byteLength": size}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + size, len(text), b"JSON")
    binary = struct.pack("<I4s", size, b"BIN\0")
    warning = Text("The props were left out, since there are more than {most:,}.", most=MOST_PROPS)
    data = b"".join([header, text, binary, *(array.data for array in arrays)])
    return Output(data, () if fits else (warning,))


def write_obj(planet: Planet, request: ExportRequest) -> Output:
    """Write Wavefront OBJ. Colours follow each position, as Blender and MeshLab read them."""
    file = io.BytesIO()
    file.write(b"# Level Workbench\no Planet\n")
    written = 0
    for each in _ground(_solid(planet, request), request):
        vertices = np.hstack([each.points, each.colors])
        file.write(_lines(b"v %.7f %.7f %.7f %.3f %.3f %.3f\n", vertices))
        file.write(_lines(b"f %d %d %d\n", each.faces + written + 1))
        written += len(vertices)
    surface = surface_of(planet)
    present = [
        (Text("places and starts"), planet.places or planet.starts),
        (Text("rivers"), surface.rivers.any()),
        (Text("resources"), surface.resources.any()),
        (Text("owners"), surface.owners.any() and request.options.color_by != "owner"),
        (Text("regions"), surface.regions.any() and request.options.color_by != "region"),
    ]
    return Output(file.getvalue(), left_out(present))


def _board(planet: Planet) -> Record:
    """What a mesh cannot show: the entities, and the tiles of each player, region and resource."""
    surface = surface_of(planet)
    board = entity_records(planet)
    board["river_tiles"] = np.flatnonzero(surface.rivers).tolist()
    held = {"players": surface.owners, "regions": surface.regions, "resources": surface.resources}
    for table, ids in held.items():
        counts = np.bincount(ids, minlength=LAST_ROW + 1)
        board[table] = [
            {"id": row.id, "name": row.name, "tiles": np.flatnonzero(ids == row.id).tolist()}
            for row in getattr(planet.tables, table)
            if counts[row.id] or row.name
        ]
    return board | {"regions": with_neighbors(planet, board["regions"])}


def _solid(planet: Planet, request: ExportRequest) -> Solid:
    with request.progress.active(), part(0, 0):
        surface = surface_of(planet)
    return Solid(surface, surface.terrace_height if request.options.pillars else 0)


def _ground(solid: Solid, request: ExportRequest) -> Iterator[_Part]:
    with request.progress.active(), part(0, 0):
        colors = tile_colors(solid.surface, request.options)
    for batch in batches(len(colors), EXPORT_BATCH):
        request.progress.report(batch.start / len(colors))
        tiles = np.arange(batch.start, batch.stop)
        yield _part(solid.tops(tiles), colors)
        yield _part(solid.walls(tiles), colors, _WALL_SHADE)


def _rivers(solid: Solid) -> Iterator[_Part]:
    wet = np.flatnonzero(drawn_widths(solid.surface))
    for batch in batches(len(wet)):
        yield from map(_part, river_ribbons(solid, wet[batch]), (RIVER, RIVER, FOAM))


def _borders(solid: Solid) -> Iterator[_Part]:
    surface = solid.surface
    owners = palette(surface.tables, "players")[surface.owners]
    for labels, band, colors in (
        (surface.owners, OWNER_BAND, owners),
        (surface.regions, REGION_BAND, REGION_INK),
    ):
        held = np.flatnonzero(labels)
        for batch in batches(len(held)):
            for ribbons in border_ribbons(solid, labels, held[batch], band):
                yield _part(ribbons, colors)


def _props(solid: Solid, props: PlacedProps) -> Iterator[_Part]:
    """Every prop in full, since Godot and others do not read glTF's instancing."""
    origins, axes = props.frames(solid)
    for name, run in props.by_model().items():
        model = PROP_MODELS[name]
        points = (origins[run, None] + model.points @ axes[run]).reshape(-1, 3)
        colors = model.colors(props.tints[run] / 255).reshape(-1, 3)
        tiles = props.tiles[run].repeat(len(model.points))
        yield _Part(points, colors, tiles, np.arange(len(points)).reshape(-1, 3))


def _part(triangles: Triangles, colors: Bytes, shade: float = 1) -> _Part:
    """Colour triangles, by one colour or by one for each of the planet's tiles."""
    used, faces = np.unique(triangles.faces, return_inverse=True)
    tiles = triangles.tiles[used]
    own = colors[tiles] if colors.ndim > 1 else np.tile(colors, (len(tiles), 1))
    return _Part(
        triangles.points[used], own.astype(float) * shade / 255, tiles, faces.reshape(-1, 3)
    )


def _columns(parts: Iterable[_Part], sphere: Sphere) -> list[NDArray[Any]]:
    """The `_ATTRIBUTES` of one mesh, and then its indices; nothing if it has no triangle."""
    columns: list[list[NDArray[Any]]] = [[] for _ in range(len(_ATTRIBUTES) + 1)]
    written = 0
    for each in (each for each in parts if len(each.faces)):
        ids = each.tiles.astype("<f4")
        arrays = (
            each.points.astype("<f4"),
            _linear_rgba(each.colors),
            _normals(each).astype("<f4"),
            _uvs(each, sphere).astype("<f4"),
            ids,
            np.column_stack([ids, 0 * ids]),
            (each.faces + written).astype("<u4").ravel(),
        )
        for column, array in zip(columns, arrays, strict=True):
            column.append(array)
        written += len(each.points)
    if not written:
        return []
    # Each column's parts are freed as soon as they are joined.
    return [np.concatenate(columns.pop(0)) for _ in range(len(columns))]


def _normals(mesh: _Part) -> Floats:
    """The normal at each point. Tops and walls share none, so each is shaded flat."""
    a, b, c = mesh.points[mesh.faces.T]
    areas, vertices = np.cross(b - a, c - a).repeat(3, axis=0), mesh.faces.ravel()
    return unit(np.stack([np.bincount(vertices, axis) for axis in areas.T], axis=1))


def _uvs(mesh: _Part, sphere: Sphere) -> Floats:
    """Texture coordinates in the equirectangular map. A tile across 180° runs past its edge."""
    latitudes, longitudes = coordinates(mesh.points)
    middles = coordinates(sphere.centers[mesh.tiles])[1]
    longitudes = middles + (longitudes - middles + 180) % 360 - 180
    return np.column_stack([longitudes / 360 + 0.5, 0.5 - latitudes / 180])


def _linear_rgba(srgb: Floats) -> NDArray[np.uint16]:
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return np.array(np.rint(np.column_stack([linear, np.ones(len(srgb))]) * 65535), "<u2")


def _accessor(view: int, array: NDArray[Any]) -> dict[str, Any]:
    shape = f"VEC{array.shape[1]}" if array.ndim > 1 else "SCALAR"
    accessor = {"bufferView": view, "type": shape, "count": len(array)}
    return accessor | _COMPONENTS[array.dtype.str]


def _buffer_views(arrays: list[NDArray[Any]]) -> Iterator[dict[str, int]]:
    offset = 0
    for array in arrays:
        target = _INDEX_DATA if array.dtype == "<u4" else _VERTEX_DATA
        yield {"buffer": 0, "byteOffset": offset, "byteLength": array.nbytes, "target": target}
        offset += array.nbytes


def _lines(template: bytes, rows: NDArray[Any]) -> bytes:
    return template * len(rows) % tuple(rows.ravel().tolist())
