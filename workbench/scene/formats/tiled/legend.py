"""What a scene's export says about itself, so that it can come back as that scene."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from workbench.core import Text, limits
from workbench.core.model.types import EntityTypes
from workbench.core.records import Id, Unknown
from workbench.io.file_format import FileFormat
from workbench.io.maps.marks import (
    OUR_TILESET,
    layer_role,
    legend_text,
    marked,
    marked_once,
    read_legend,
)
from workbench.io.maps.merge.round_trip import ExportBase
from workbench.io.maps.merge.tileset_edits import TilesetEdits, keyed, packed
from workbench.io.maps.tiled.records import MapLayer, TiledMap
from workbench.scene.formats.tiled.frame import MapFrame, measured
from workbench.scene.materials import BUILT_IN_MATERIALS, Materials
from workbench.scene.model import MOST_LAYERS, Scene, SceneLayer, SourceMap

GROUND, OBJECTS, PATHS, ZONES = "Ground", "Objects", "Paths", "Zones"
MARGINS = "Margin above", "Margin below"
LAYER, LOOSE = "layer:", "loose:"
"""The prefixes of a layer's id in the role of its map layer, and of one for its flat objects."""
HUNG_AT = "hung_at"
"""The property that says where an object's picture was put, so that a move can be told."""
PIECE_OF, PATH_OF = "piece_of", "path_of"
"""The properties that name the object to which a further piece, or a path, belongs."""
_Side = Annotated[int, Meta(ge=1, le=limits.BOARD_SIDE)]


@dataclass(frozen=True)
class SceneLegend:
    types: EntityTypes = ()
    materials: Materials = BUILT_IN_MATERIALS
    layers: Annotated[tuple[SceneLayer, ...], Meta(max_length=MOST_LAYERS)] = ()
    locked: tuple[Id, ...] = ()
    """The objects that are locked, which in Tiled only a layer can be."""
    size: tuple[_Side, _Side] | None = None
    turn: Annotated[int, Meta(ge=0, le=3)] = 0
    source: SourceMap = SourceMap("", "")
    """How the map lies in the scene. It has no path and no content."""
    base: ExportBase = ExportBase()
    unedited_tilesets: str = field(default="", repr=False)
    """A packed record that tells whether the tilesets that we drew have been edited."""
    unknown: Unknown = field(default_factory=dict, hash=False)


_FORMAT = FileFormat("level-workbench-scene-legend", SceneLegend)


def legend_for(scene: Scene, frame: MapFrame, turn: int, base: ExportBase, folder: Path) -> str:
    """The legend's text. Its types have no sprites: the map holds every picture itself."""
    types = tuple(replace(each, sprite=None) for each in scene.types)
    locked = tuple(each.id for each in scene.objects if each.locked)
    source = SourceMap(
        "", "", frame.corner, frame.shift, scene.source.members if scene.source else {}
    )
    size = scene.layout.camera(turn).view_size
    edits, tilesets = TilesetEdits(folder), keyed(frame.tiled.tilesets)
    drawn = {key: edits.unedited(it) for key, it in tilesets if OUR_TILESET in it.properties}
    legend = SceneLegend(types, scene.materials, scene.layers, locked, size, turn, source, base)
    return legend_text(_FORMAT, replace(legend, unedited_tilesets=packed(drawn)))


def with_marks(tiled: TiledMap, warnings: list[Text]) -> tuple[MapFrame, SceneLegend]:
    """The map with a role on each layer that we wrote, and its legend, which then has a size."""
    legend = read_legend(_FORMAT, tiled, warnings)
    roles: tuple[str, ...] = ()
    if legend or "height_step" in tiled.properties:  # Release 2.0 wrote no legend.
        own = (
            f"{role}{each.id}"
            for each in (legend.layers if legend else ())
            for role in (LAYER, LOOSE)
        )
        roles = (GROUND, OBJECTS, PATHS, ZONES, *MARGINS, *own)
    tiled = marked_once(measured(tiled), roles)
    if legend and legend.size:
        return MapFrame(tiled, legend.source.corner, legend.source.shift), legend
    frame, size = MapFrame.around(tiled)
    return frame, replace(legend or SceneLegend(), size=size)


def layer_id(layer: MapLayer) -> int:
    """The id of the scene's layer that a map's layer is, or 0 for any other."""
    role = layer_role(layer)
    return int(role[len(LAYER) :]) if re.fullmatch(f"{LAYER}[0-9]{{1,9}}", role) else 0


def with_layer_ids(tiled: TiledMap, new_id: Callable[[MapLayer], int]) -> TiledMap:
    """Make a scene's layer of each layer that is not one of ours."""
    return tiled.with_layers(
        lambda each: each if layer_role(each) else marked(each, f"{LAYER}{new_id(each)}")
    )
