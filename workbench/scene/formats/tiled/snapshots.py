"""A scene's map as the shared merge sees it.

All three sides of a merge are maps: the one that was written, the one that came back, and the one
that would be written now. So whatever a map cannot hold is left alone.
"""

from collections.abc import Iterator
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

import numpy as np

from workbench.core import ImportRequest, Text, verbatim
from workbench.core.model.lineage import Lineage
from workbench.io.maps.merge.details import Detail, map_details
from workbench.io.maps.merge.painting import TileNames, rounded
from workbench.io.maps.merge.round_trip import MapFile, ReturnedMap, remembering
from workbench.io.maps.merge.snapshots import (
    NAME,
    PLACE,
    SIZE,
    TYPE,
    CellGrid,
    Fields,
    Snapshot,
    property_fields,
)
from workbench.io.maps.properties import entity_properties, with_relative_paths
from workbench.io.maps.tiled.records import MapLayer, MapObject, TileLayer
from workbench.scene.formats.tiled.frame import MapFrame
from workbench.scene.formats.tiled.ground import ground_in
from workbench.scene.formats.tiled.legend import LAYER, SceneLegend, layer_id
from workbench.scene.formats.tiled.objects import (
    MapObjects,
    color_in,
    entities_in,
    is_column,
    take_fields,
    tint_of,
)
from workbench.scene.formats.tiled.sprites import tile_key, tile_title
from workbench.scene.ground import LEVEL
from workbench.scene.materials import Materials
from workbench.scene.shapes import SHAPES

MATERIALS, LEVELS, RAMPS = "ground", "heights", "ramps"
DRAWN = "drawn as"
"""The field that holds the tile or the shape of an object that is not ours."""
LAYER_FIELDS = ("name", "hidden", "locked", "opacity", "offset", "tint")
ORDER = "order of layers"
"""The field that lists the ids of the layers, from the bottom up."""
_UPHILL = "-↘↙↖↗"
"""The way that each sort of ramp climbs on screen. The first is no ramp."""


def snapshot_of(frame: MapFrame, size: tuple[int, int], table: Materials, file: Path) -> Snapshot:
    """Take a snapshot of a map, with its paths as `file` holds them."""
    tiled, ground = frame.tiled, ground_in(frame, size, table)
    grids = {
        MATERIALS: CellGrid(ground.materials, ("", *(each.name for each in table))),
        LEVELS: CellGrid(ground.levels),
        RAMPS: CellGrid(ground.ramps),
    }
    layers = [each for each in tiled.flat_layers if layer_id(each)]
    fields: dict[str, Any] = {ORDER: [layer_id(each) for each in layers]}
    titles = {MATERIALS: Text("Ground"), LEVELS: Text("Heights"), RAMPS: Text("Ramps")}
    words: dict[tuple[str, object], str] = {
        (LEVELS, each): f"{each * LEVEL:g}" for each in np.unique(ground.levels).tolist()
    }
    words |= {(RAMPS, number): arrow for number, arrow in enumerate(_UPHILL)}
    for layer in layers:
        for name in LAYER_FIELDS:
            titles[layer_field(layer_id(layer), name)] = verbatim(f"{layer.name}, {name}")
        words[ORDER, layer_id(layer)] = words["layer", layer_id(layer)] = layer.name
        values = (
            layer.name,
            not layer.visible,
            layer.locked,
            _rounded(layer.opacity * layer.tint[3]),
            _rounded(layer.offset),
            tint_of(layer),
        )
        fields |= {
            layer_field(layer_id(layer), name): each
            for name, each in zip(LAYER_FIELDS, values, strict=True)
        }
        if isinstance(layer, TileLayer):
            cells = frame.cells_of(layer, size)[0]
            gids, places = np.unique(cells, return_inverse=True)
            keys = tuple(tile_key(tiled, gid) for gid in gids.tolist())
            grid = f"{LAYER}{layer_id(layer)}"
            grids[grid] = CellGrid(places.reshape(cells.shape), keys)
            titles[grid] = verbatim(layer.name)
            for key, gid in zip(keys, gids.tolist(), strict=True):
                words[grid, key] = tile_title(tiled, gid)
    objects = MapObjects(frame, lambda layer, name: 0)
    entities = {
        placed.id: _fields_of(objects, frame, placed, layer, file)
        for placed, layer in entities_of(frame)
    }
    for placed, _ in entities_of(frame):
        title = tile_title(tiled, placed.gid)
        words[DRAWN, tile_key(tiled, placed.gid)] = title
        words[TYPE, placed.id] = f"{title or placed.shape}, id"
    return Snapshot(grids, entities, fields, titles, words)


def entities_of(frame: MapFrame) -> Iterator[tuple[MapObject, MapLayer]]:
    return ((placed, layer) for layer in frame.tiled.flat_layers for placed in entities_in(layer))


def details_of(frame: MapFrame) -> Iterator[Detail]:
    """What a snapshot does not hold. It holds all of an entity, but not the ground's pictures."""
    yield from map_details(frame.tiled, TileNames(frame.tiled, {}))
    objects = (each for layer in frame.tiled.object_layers for each in layer.objects)
    drawn = (each for each in objects if is_column(each) or each.type == "shadows")
    boxes = sorted(rounded((each.x, each.y)) for each in drawn)
    yield Detail("ground", Text("the objects that draw the ground"), boxes, shows_map=True)


def layer_field(layer: int, name: str) -> str:
    return f"layer {layer}, {name}"


def rearranged(order: list[int], like: list[int]) -> list[int]:
    """Put the ids that both lists have in the second's order. The others keep their places.

    >>> rearranged([1, 2, 3, 4], [4, 9, 1, 3])
    [4, 2, 1, 3]
    """
    shared = iter([each for each in dict.fromkeys(like) if each in order])
    return [next(shared, each) if each in like else each for each in order]


def with_comparable_order(base: Snapshot | None, ours: Snapshot, theirs: Snapshot) -> Snapshot:
    """Restate our order of layers, so that one added or removed is no change of the order."""
    mine, other = ours.fields[ORDER], theirs.fields[ORDER]
    was = base.fields.get(ORDER) if base else None
    if not (isinstance(was, list) and all(isinstance(each, int) for each in was)):
        was = mine
    has_news = rearranged(was, other) != was and rearranged(other, mine) != other
    order = rearranged(was, mine) if has_news else other
    return replace(ours, fields={**ours.fields, ORDER: order})


def remembered(frame: MapFrame, legend: SceneLegend, request: ImportRequest) -> Lineage:
    """The lineage of a scene that is made of our export. It has taken all that the map holds."""
    if not legend.base.identity:
        return Lineage()
    taken = snapshot_of(frame, legend.size or (1, 1), legend.materials, request.path)
    file = MapFile(request.path, request.data, legend.base)
    returned = ReturnedMap(1, Text("Scene"), file, taken, taken)
    return remembering(Lineage(legend.base.identity), [returned], [file.path])


def _fields_of(
    objects: MapObjects, frame: MapFrame, placed: MapObject, layer: MapLayer, file: Path
) -> Fields:
    properties = dict(placed.properties)
    own, path = take_fields(properties), objects.paths.get(str(placed.id))
    fields: dict[str, Any] = {
        NAME: placed.name,
        TYPE: "" if own and placed.type in SHAPES else placed.type,
        "hidden": not placed.visible,
        **property_fields(entity_properties(with_relative_paths(properties, file))),
    }
    if own:
        box = objects.box_of(placed, layer, own)
        fields |= {
            name: own.get(name) for name in ("facing", "layer", "group", "platform", "floats")
        }
        fields["path"] = path and [_rounded(path.points), *astuple(path)[1:]]
        return fields | {
            PLACE: _rounded(box[:3]),
            SIZE: _rounded(box[3:]),
            "color": color_in(own.get("color")),
        }
    pixel = np.add(frame.pixel_of(placed.x, placed.y), layer.offset) - frame.corner
    numbers = _rounded([placed.width, placed.height, placed.rotation, *np.ravel(placed.points)], 1)
    drawn = [tile_key(frame.tiled, placed.gid) or placed.shape, placed.text, *numbers]
    return fields | {
        PLACE: _rounded(frame.projection.to_ground(*pixel.tolist())),
        DRAWN: drawn,
        "layer": layer_id(layer),
    }


def _rounded(numbers: Any, digits: int = 3) -> Any:
    """Round off what Tiled does not keep. The nudge moves round numbers away from a tie."""
    return (np.round(np.add(numbers, 0.137 / 10**digits), digits) + 0.0).tolist()
