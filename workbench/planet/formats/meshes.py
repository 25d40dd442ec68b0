"""The planet as a coloured 3D model: binary glTF and Wavefront OBJ."""

import io
import json
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core import ExportRequest, Output, Text, parameter
from workbench.planet.colors import Style, tile_colors
from workbench.planet.geometry.icosahedron import Floats
from workbench.planet.geometry.lattice import Ints
from workbench.planet.geometry.solid import Solid
from workbench.planet.geometry.sphere import EXPORT_BATCH, batches
from workbench.planet.model import Planet
from workbench.planet.surface import surface_of

_WALL_SHADE = 0.78
_FLOAT, _UNSIGNED_SHORT, _UNSIGNED_INT = 5126, 5123, 5125
_VERTEX_DATA, _INDEX_DATA = 34962, 34963


@dataclass(frozen=True)
class MeshOptions(Style):
    pillars: bool = parameter(True, Text("Pillars"), Text("Raise the land as stepped pillars"))


def write_glb(planet: Planet, request: ExportRequest) -> Output:
    """Without normals, which glTF takes to mean flat shading."""
    parts = [
        (points.astype("<f4"), _linear_rgba(colors), faces.astype("<u4"))
        for points, colors, faces in _parts(planet, request)
    ]
    points, colors, faces = arrays = [np.concatenate(each) for each in zip(*parts, strict=True)]
    del parts
    bounds = {"min": points.min(axis=0).tolist(), "max": points.max(axis=0).tolist()}
    primitive = {"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2, "material": 0}
    size = sum(array.nbytes for array in arrays)
    document = {
        "asset": {"version": "2.0", "generator": "Level Workbench"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Planet", "mesh": 0}],
        "meshes": [{"name": "Planet", "primitives": [primitive]}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.9}}],
        "accessors": [
            _accessor(0, _FLOAT, "VEC3", len(points)) | bounds,
            _accessor(1, _UNSIGNED_SHORT, "VEC4", len(colors)) | {"normalized": True},
            _accessor(2, _UNSIGNED_INT, "SCALAR", faces.size),
        ],
        "bufferViews": list(_buffer_views(arrays)),
        "buffers": [{"byteLength": size}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + size, len(text), b"JSON")
    binary = struct.pack("<I4s", size, b"BIN\0")
    return Output(b"".join([header, text, binary, *(array.data for array in arrays)]))


def write_obj(planet: Planet, request: ExportRequest) -> Output:
    """Colours follow each vertex's position, as Blender and MeshLab read them."""
    file = io.BytesIO()
    file.write(b"# Level Workbench\no Planet\n")
    for points, colors, faces in _parts(planet, request):
        file.write(_lines(b"v %.7f %.7f %.7f %.3f %.3f %.3f\n", np.hstack([points, colors])))
        file.write(_lines(b"f %d %d %d\n", faces + 1))
    return Output(file.getvalue())


def _parts(planet: Planet, request: ExportRequest) -> Iterator[tuple[Floats, Floats, Ints]]:
    """Points, their sRGB colours from 0 to 1, and faces numbered through the whole model."""
    surface, written = surface_of(planet), 0
    solid = Solid(surface, surface.terrace_height if request.options.pillars else 0)
    for batch in batches(len(surface.sphere), EXPORT_BATCH):
        request.progress.report(batch.start / len(surface.sphere))
        tiles = np.arange(batch.start, batch.stop)
        for part, shade in ((solid.tops(tiles), 1), (solid.walls(tiles), _WALL_SHADE)):
            used, faces = np.unique(part.faces, return_inverse=True)
            colors = tile_colors(surface, request.options, part.tiles[used]).astype(np.float64)
            yield part.points[used], colors * shade / 255, faces.reshape(-1, 3) + written
            written += len(used)


def _linear_rgba(srgb: Floats) -> NDArray[np.uint16]:
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return np.array(np.rint(np.column_stack([linear, np.ones(len(srgb))]) * 65535), "<u2")


def _accessor(view: int, component: int, shape: str, count: int) -> dict[str, Any]:
    return {"bufferView": view, "componentType": component, "type": shape, "count": count}


def _buffer_views(arrays: list[NDArray[Any]]) -> Iterator[dict[str, int]]:
    offset = 0
    for array, target in zip(arrays, (_VERTEX_DATA, _VERTEX_DATA, _INDEX_DATA), strict=True):
        yield {"buffer": 0, "byteOffset": offset, "byteLength": array.nbytes, "target": target}
        offset += array.nbytes


def _lines(template: bytes, rows: NDArray[Any]) -> bytes:
    return template * len(rows) % tuple(rows.ravel().tolist())
