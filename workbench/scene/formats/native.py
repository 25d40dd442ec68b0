"""Reading and writing the `.scene` file."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

from workbench.core import DocumentError, Text, limits
from workbench.core.errors import naming
from workbench.core.model.ids import require_unique_ids
from workbench.core.model.types import check_types
from workbench.io.codec import at
from workbench.io.file_format import FileFormat
from workbench.scene.formats import version1, version2
from workbench.scene.formats.letters import RAMP_LETTERS, rows_from_tiles, tiles_from_rows
from workbench.scene.formats.records import SceneFile, TilesRecord
from workbench.scene.ground import LEVEL, Ground
from workbench.scene.materials import LETTERS, check_materials
from workbench.scene.model import SPRITE, Scene, lacking
from workbench.scene.shapes import SHAPES
from workbench.scene.tiles import MOST_TILES, LayerTiles

FORMAT = FileFormat("level-workbench-scene", SceneFile, [version1.upgrade, version2.upgrade])
_SAME_IN_BOTH = [
    "layout",
    "materials",
    "tileset",
    "layers",
    "types",
    "next_id",
    "objects",
    "sprites",
    "art",
    "kits",
    "source",
    "lineage",
    "imported_from",
    "unknown",
]


def read_scene(data: bytes) -> Scene:
    return scene_of(FORMAT.read(data))


def write_scene(scene: Scene) -> bytes:
    return FORMAT.write(record_of(scene))


def record_of(scene: Scene) -> SceneFile:
    materials, levels, ramps = scene.ground.arrays
    return SceneFile(
        ground=rows_from_tiles(materials, LETTERS),
        heights=tuple(map(tuple, (levels * LEVEL).tolist())) if levels.any() else (),
        ramps=rows_from_tiles(ramps, RAMP_LETTERS) if ramps.any() else (),
        tiles=tuple(
            TilesRecord(
                each.layer, tuple(map(tuple, each.sprites.tolist())), each.offset, each.color
            )
            for each in scene.tiles
        ),
        **{name: getattr(scene, name) for name in _SAME_IN_BOTH},
    )


def scene_of(record: SceneFile) -> Scene:
    """Make the scene of a record, and refuse fields that do not agree with each other."""
    for name in ("objects", "sprites", "layers", "art"):
        require_unique_ids((each.id for each in getattr(record, name)), at(name))
    with naming(place=at("materials")):
        check_materials(record.materials)
    with naming(place=at("types")):
        check_types(record.types)
    _check_links(record)
    _check_pictures(record)
    return Scene(
        ground=_ground_of(record),
        tiles=tuple(_tiles_of(record)),
        **{name: getattr(record, name) for name in _SAME_IN_BOTH},
    )


def _ground_of(record: SceneFile) -> Ground:
    width, depth = record.layout.width, record.layout.depth
    if len(record.ground) < depth or len(record.ground[0]) < width:
        cause = Text("the ground must cover {width} × {depth} tiles", width=width, depth=depth)
        raise DocumentError(cause, at("ground"))
    materials = tiles_from_rows(record.ground, LETTERS[: len(record.materials) + 1], "ground")
    for name in ("heights", "ramps"):
        rows = getattr(record, name)
        if rows and list(map(len, rows)) != list(map(len, record.ground)):
            raise DocumentError(Text("this must be as large as the ground"), at(name))
    _, levels, ramps = Ground.flat(materials).arrays
    if record.heights:
        levels = np.rint(np.divide(record.heights, LEVEL)).astype(np.uint16)
    if record.ramps:
        ramps = tiles_from_rows(record.ramps, RAMP_LETTERS, "ramps")
    return Ground(materials, levels, ramps)


def _tiles_of(record: SceneFile) -> Iterator[LayerTiles]:
    require_unique_ids((each.layer for each in record.tiles), at("tiles"))
    cells = sum(len(row) for each in record.tiles for row in each.rows)
    limits.require_within(cells, MOST_TILES, Text("the number of tiles"), at("tiles"))
    layers, sprites = ({each.id for each in rows} for rows in (record.layers, record.sprites))
    for row, each in enumerate(record.tiles):
        if len(set(map(len, each.rows))) != 1:
            raise DocumentError(
                Text("this row is not as long as the first"), at(f"tiles[{row}].rows")
            )
        tiles = LayerTiles(each.layer, np.array(each.rows, np.uint32), each.offset, each.color)
        if each.layer not in layers:
            raise lacking("layer", each.layer, at(f"tiles[{row}]"))
        if lost := tiles.used - sprites:
            raise lacking("sprite", min(lost), at(f"tiles[{row}]"))
        yield tiles


def _check_links(record: SceneFile) -> None:
    def require(name: str, field: str, values: Sequence[Any], known: Collection[Any]) -> None:
        for row, value in enumerate(values):
            if value not in known:
                raise lacking(field, value, at(f"{name}[{row}].{field}"))

    things = record.objects
    require("objects", "shape", [each.shape for each in things], SHAPES)
    require(
        "objects", "layer", [each.layer for each in things], {each.id for each in record.layers}
    )
    sprites = [each.sprite if each.shape == SPRITE else each.sprite or 0 for each in things]
    require("objects", "sprite", sprites, {0, *(each.id for each in record.sprites)})
    sheets = {each.id for each in record.art}
    named = [min({*each.all_sheets} - sheets, default=each.sheet) for each in record.sprites]
    require("sprites", "sheet", named, sheets)


def _check_pictures(record: SceneFile) -> None:
    for row, sheet in enumerate(record.art):
        if not sheet.path:
            # Imported late, so that a scene with no art does not wait for Pillow.
            from workbench.io.images import image_size

            with naming(place=at(f"art[{row}].data")):
                image_size(sheet.data)
