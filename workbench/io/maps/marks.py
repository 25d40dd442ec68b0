"""The marks by which an export of any kind, to Tiled or to LDtk, is known when it comes back.

The map has a *legend*, which says what its layers cannot. Each layer that we wrote has a *role*,
and so may be renamed. An object has the id of its entity. Our properties give way to the user's.
"""

import json
from dataclasses import replace
from typing import TypeVar

from workbench.core import DocumentError, Text
from workbench.io.codec import Record, encode
from workbench.io.file_format import FileFormat
from workbench.io.maps.tiled.records import INT_GRID, MapLayer, TiledMap

LEGEND = "workbench"
"""The property of the map that holds the legend."""
LAYER_ROLE = "workbench_layer"
"""The property of a layer that holds its role: the name under which we wrote it."""
OUR_TILESET = "workbench_tileset"
"""The property that marks a tileset whose picture each export writes anew."""
Z_INDEX = "zindex"
"""The property without which Excalibur draws a layer of objects under all tiles but the lowest."""
OWN_PREFIX = "workbench_"
"""Goes before one of our properties where the user has one of that name."""

AnyLayer = TypeVar("AnyLayer", bound=MapLayer)


def legend_text(file_format: FileFormat[Record], legend: Record) -> str:
    """The value for the property `LEGEND`."""
    envelope = {"format": file_format.name, "version": file_format.version}
    return json.dumps(envelope | encode(legend), separators=(",", ":"))


def read_legend(
    file_format: FileFormat[Record], tiled: TiledMap, warnings: list[Text]
) -> Record | None:
    """The map's legend, or None if it has none of this format. A damaged one is warned of."""
    text = str(next((v for name, v in tiled.properties.items() if name.lower() == LEGEND), ""))
    if f'"{file_format.name}"' not in text:
        return None
    try:
        return file_format.read(text.encode(errors="replace"))
    except DocumentError as error:
        warnings.append(damaged_legend(error))
        return None


def damaged_legend(error: DocumentError) -> Text:
    return Text("The map's property {name} is damaged: {why}", name=LEGEND, why=error.text)


def layer_role(layer: MapLayer) -> str:
    """The name under which we wrote a layer. Empty for any other."""
    return str(layer.properties.get(LAYER_ROLE, ""))


def marked(layer: AnyLayer, role: str) -> AnyLayer:
    """Give a layer a role, or with an empty one take its role away."""
    others = {name: value for name, value in layer.properties.items() if name != LAYER_ROLE}
    return replace(layer, properties={**others, LAYER_ROLE: role} if role else others)


def with_z_index(tiled: TiledMap, role: str) -> TiledMap:
    """Have the layer of this role state its place among the others."""
    layers = [
        replace(it, properties={**it.properties, Z_INDEX: place}) if layer_role(it) == role else it
        for place, it in enumerate(tiled.layers)
    ]
    return replace(tiled, layers=layers)


def marked_once(tiled: TiledMap, roles: tuple[str, ...], int_grid: str = "") -> TiledMap:
    """Leave each of these roles to one layer: a copy that was made of one of ours is the user's.

    In a map with no role at all, as release 2.0 wrote scenes and LDtk projects, names tell them,
    and the first IntGrid has the role `int_grid`.
    """
    unclaimed, by_name = set(roles), not any(map(layer_role, tiled.flat_layers))

    def claimed(layer: MapLayer) -> MapLayer:
        role = layer_role(layer)
        if by_name:
            role = int_grid if layer.type == INT_GRID else layer.name.capitalize()
        kept = role if role in unclaimed else ""
        unclaimed.discard(role)
        return marked(layer, kept)

    return tiled.with_layers(claimed)
