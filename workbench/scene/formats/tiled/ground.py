"""The ground of our own export, as its tiles and its raised tiles tell it."""

from collections.abc import Iterator

import numpy as np

from workbench.grid.cells import Rect, cut_out
from workbench.io.maps.marks import layer_role
from workbench.io.maps.tiled.records import TiledMap, TiledProperties, TileLayer
from workbench.scene.formats.tiled.frame import MapFrame
from workbench.scene.formats.tiled.legend import GROUND
from workbench.scene.formats.tiled.objects import COLUMN, color_in, is_column, number_in
from workbench.scene.ground import HIGHEST_LEVEL, LEVEL, Ground
from workbench.scene.materials import BUILT_IN_MATERIALS, PATTERNS, Material, Materials

_BUILT_IN = {each.name: each for each in BUILT_IN_MATERIALS}


def ground_layer(tiled: TiledMap) -> TileLayer | None:
    return next((each for each in tiled.tile_layers if layer_role(each) == GROUND), None)


def is_built_in(tiled: TiledMap) -> bool:
    """Whether our layer of ground is all in the built-in art. Any other is opened as tiles."""
    return all(_material(each) and not each.get("own_art") for each in _tiles(tiled))


def materials_in(tiled: TiledMap, table: Materials) -> Materials:
    """The legend's table, with the materials that the ground's tiles describe."""
    found = filter(None, map(_material, _tiles(tiled)))
    return tuple({each.name: each for each in (*table, *found)}.values())


def ground_in(frame: MapFrame, size: tuple[int, int], table: Materials) -> Ground:
    tiled, (width, depth) = frame.tiled, size
    materials, ramps = np.zeros((2, depth, width), np.uint8)
    levels = np.zeros((depth, width), np.uint16)
    known = {each.name: at for at, each in enumerate(table, 1)}
    if layer := ground_layer(tiled):
        gids, places = np.unique(
            cut_out(frame.cells_of(layer, size)[0], Rect(0, 0, *size)), return_inverse=True
        )
        names = (str(tiled.tile_of(gid).properties.get("ground")) for gid in gids.tolist())
        numbers = np.array([known.get(name, 0) for name in names])
        materials[:] = numbers[places.reshape(depth, width)]
    objects = (each for held in tiled.object_layers for each in held.objects)
    for placed in filter(is_column, objects):
        x, y, height, ramp = (number_in(placed, name) for name in COLUMN)
        if 0 <= x < width and 0 <= y < depth:
            at = int(y), int(x)
            levels[at], ramps[at] = min(max(height / LEVEL, 0), HIGHEST_LEVEL), int(ramp) % 5
            materials[at] = materials[at] or known.get(str(placed.properties.get("ground")), 0)
    return Ground(materials, levels, ramps)


def _tiles(tiled: TiledMap) -> Iterator[TiledProperties]:
    layer = ground_layer(tiled)
    return (
        tiled.tile_of(gid).properties
        for gid in (np.unique(layer.gids).tolist() if layer else ())
        if gid
    )


def _material(properties: TiledProperties) -> Material | None:
    name, pattern = str(properties.get("ground", "")), str(properties.get("pattern"))
    color, cliff_color = (color_in(properties.get(each)) for each in ("color", "cliff_color"))
    if name and color and cliff_color and pattern in PATTERNS:
        return Material(name, color, pattern, cliff_color, bool(properties.get("walkable")))
    return _BUILT_IN.get(name)
