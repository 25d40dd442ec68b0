"""The walls that a map draws as objects, marked so that they are still known in our export."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.grid.cells import Mask
from workbench.io.maps.tiled.blocking import blocked_cells, is_wall, label_of
from workbench.io.maps.tiled.records import MapLayer, ObjectLayer, TiledMap

WALLS = "workbench_walls"
"""The property of a layer that lists the classes or names of its walls, one a line."""
_NAMELESS = "-"


def with_walls_marked(tiled: TiledMap, terms: Sequence[str]) -> TiledMap:
    """Mark each layer that has objects which these terms make walls."""
    flat = iter(tiled.flat_layers)

    def marked(layer: MapLayer) -> MapLayer:
        with_its_groups = next(flat)
        objects = layer.objects if isinstance(layer, ObjectLayer) else ()
        walls = (each for each in objects if is_wall(tiled, terms, each, with_its_groups))
        if labels := sorted({label_of(tiled, each) or _NAMELESS for each in walls}):
            return replace(layer, properties={**layer.properties, WALLS: "\n".join(labels)})
        return layer

    return tiled.with_layers(marked)


def walled_cells(tiled: TiledMap) -> Mask:
    """The cells under the walls of the marked layers."""
    walls = []
    for layer in (each for each in tiled.object_layers if WALLS in each.properties):
        labels = str(layer.properties[WALLS]).split("\n")
        objects = [it for it in layer.objects if (label_of(tiled, it) or _NAMELESS) in labels]
        walls.append(replace(layer, name=WALLS, objects=objects))
    return blocked_cells(replace(tiled, layers=walls), [WALLS] if walls else [])
