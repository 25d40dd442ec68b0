"""An isometric or staggered map as a scene that looks as the map does in Tiled."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from workbench.core import ImportRequest, Text, counted, limits
from workbench.core.model.ids import next_id_after
from workbench.core.model.lineage import Lineage
from workbench.core.model.types import EntityType, check_types, type_named
from workbench.core.records import LAST_ID
from workbench.io.maps.marks import LEGEND, OUR_TILESET, layer_role, marked
from workbench.io.maps.properties import fields_of, members_of
from workbench.io.maps.tiled.pictures import picture_warnings, used_gids
from workbench.io.maps.tiled.reader import import_map
from workbench.io.maps.tiled.records import (
    ImageLayer,
    MapLayer,
    ObjectLayer,
    ObjectValue,
    TiledMap,
    TileLayer,
)
from workbench.io.maps.tiled.writer import write_map
from workbench.scene.edits.objects import tidied
from workbench.scene.edits.tiles import with_ground_under
from workbench.scene.footing import tiled_cells
from workbench.scene.formats.tiled.frame import MapFrame
from workbench.scene.formats.tiled.ground import ground_in, is_built_in, materials_in
from workbench.scene.formats.tiled.legend import (
    GROUND,
    layer_id,
    with_layer_ids,
    with_marks,
)
from workbench.scene.formats.tiled.objects import (
    MapObjects,
    color_in,
    entities_in,
    take_fields,
    tint_of,
)
from workbench.scene.formats.tiled.snapshots import remembered
from workbench.scene.materials import (
    BUILT_IN_MATERIALS,
    MOST_MATERIALS,
    PLAIN_GROUND,
    TILED,
    Material,
    Materials,
    check_materials,
    is_walkable,
)
from workbench.scene.model import (
    ANCHOR_REACH,
    FIRST_LAYERS,
    Scene,
    SceneLayer,
    SceneObject,
    SceneSettings,
    SourceMap,
)
from workbench.scene.tiles import MOST_TILES, LayerTiles

_LAST_KEPT_ID = LAST_ID // 4
"""A higher id is replaced, to leave room for new ones."""


def read_tiled(request: ImportRequest) -> Scene:
    return _MapImport(request).scene()


def scene_layer(layer: MapLayer) -> SceneLayer:
    opacity = min(max(layer.opacity * layer.tint[3], 0), 1)
    return SceneLayer(
        layer_id(layer),
        layer.name,
        not layer.visible,
        layer.locked,
        opacity,
        keeps_order=not isinstance(layer, TileLayer),
    )


def source_of(
    frame: MapFrame, path: Path, members: Mapping[str, tuple[int, ...]]
) -> SourceMap | None:
    """Keep a map without what our export writes anew. None if that leaves no layer."""

    def foreign(layer: MapLayer) -> MapLayer | None:
        if isinstance(layer, ObjectLayer):
            kept = (each for each in layer.objects if take_fields(dict(each.properties)) is None)
            layer = replace(layer, objects=list(kept))
        return layer if layer_id(layer) else None

    tiled = frame.tiled.with_layers(foreign)
    if not tiled.flat_layers:
        return None
    used = {found[0].first_gid for gid in used_gids(tiled) if (found := tiled.tileset_of(gid))}
    tilesets = [
        each
        for each in tiled.tilesets
        if OUR_TILESET not in each.properties or each.first_gid in used
    ]
    properties = {name: value for name, value in tiled.properties.items() if name != LEGEND}
    content = write_map(
        replace(tiled, tilesets=tilesets, properties=properties), path.parent
    ).data.decode()
    return SourceMap(path.as_posix(), content, frame.corner, frame.shift, members)


class _MapImport:
    def __init__(self, request: ImportRequest) -> None:
        self._request = request
        self._read, self._legend = with_marks(import_map(request, staggered=True), request.warnings)
        tiled, self._size = self._read.tiled, self._legend.size or (1, 1)
        self._has_ground = (
            is_built_in(tiled)
            and len(materials_in(tiled, self._legend.materials)) <= MOST_MATERIALS
        )
        if not self._has_ground:
            tiled = tiled.with_layers(
                lambda each: marked(each, "") if layer_role(each) == GROUND else each
            )
        self._layers = {each.id: each for each in self._legend.layers}
        self._new_layer_ids = count(next_id_after(self._layers))
        self._fresh = count(_first_free_id(tiled))
        tiled = with_layer_ids(tiled, lambda _: next(self._new_layer_ids))
        tiled = tiled.with_layers(self._with_small_ids)
        self._frame = replace(self._read, tiled=tiled)
        self._objects = MapObjects(self._frame, self._layer_of)
        self._members: dict[str, tuple[int, ...]] = {}
        self._left_out = 0

    def scene(self) -> Scene:
        tiled, legend, sprites = self._frame.tiled, self._legend, self._objects.sprites
        cells = self._size[0] * self._size[1] * len(tiled.tile_layers)
        limits.require_within(cells, MOST_TILES, Text("the number of tiles"))
        own = [scene_layer(each) for each in tiled.flat_layers if layer_id(each)]
        self._layers = _with_others(own, legend.layers)
        things, tiles = list[SceneObject](), list[LayerTiles]()
        for done, layer in enumerate(tiled.flat_layers):
            self._request.progress.report(done / len(tiled.flat_layers))
            things += self._things_in(layer)
            if isinstance(layer, TileLayer) and layer_id(layer):
                tiles.append(self._tiles_of(layer))
        width, depth = np.max(
            [self._size, *(each.sprites.shape[::-1] for each in tiles)], axis=0
        ).tolist()
        tiled_ids = set[int]().union(*(each.used for each in tiles))
        used = {each.sprite for each in things} | tiled_ids
        kept, art = sprites.used(used | sprites.offered() if tiles else used)
        for gid in used_gids(tiled) if tiles else ():
            if (
                (tile := tiled.tile_of(gid)).type
                and (sprite := sprites.tile(gid))
                and sprite.id in tiled_ids
            ):
                self._objects.fields[tile.type].update(
                    fields_of(tiled.properties_of(tile), tiled.enums)
                )
        types = tuple(
            type_named(legend.types, name) or EntityType(name, fields=tuple(each.values()))
            for name, each in self._objects.fields.items()
        )
        check_types(types)
        self._warn()
        materials = self._materials(bool(tiles))
        check_materials(materials)
        shadows = bool(tiled.properties.get("shadows", "height_step" not in tiled.properties))
        step = int(self._frame.projection.height_step)
        ground = ground_in(
            self._frame if self._has_ground else MapFrame(replace(tiled, layers=())),
            (width, depth),
            materials,
        )
        scene = Scene(
            SceneSettings(width, depth, *tiled.tile_size, step, shadows=shadows),
            ground,
            tidied(things, (each.id for each in things)),
            kept,
            materials=materials,
            layers=tuple(self._layers.values()) or FIRST_LAYERS,
            art=art,
            types=types,
            tiles=tuple(tiles),
            source=source_of(self._frame, self._request.path, self._members),
            next_id=next(self._fresh),
            lineage=Lineage() if legend.turn else remembered(self._frame, legend, self._request),
        )
        y, x = np.nonzero(tiled_cells(scene))
        return with_ground_under(scene, x, y) if tiles else scene

    def _with_small_ids(self, layer: MapLayer) -> MapLayer:
        """Replace the ids that are out of range. The others stay, so that references hold."""
        if not isinstance(layer, ObjectLayer):
            return layer
        objects = [
            each if 0 < each.id < _LAST_KEPT_ID else replace(each, id=next(self._fresh))
            for each in layer.objects
        ]
        return replace(layer, objects=objects)

    def _layer_of(self, layer: MapLayer, name: str) -> int:
        """The id of an object's layer: the one that it names, as ours do, or else the map's."""
        if layer_id(layer) and not name:
            return layer_id(layer)
        name = name or layer.name
        if found := next((each.id for each in self._layers.values() if each.name == name), 0):
            return found
        new = SceneLayer(next(self._new_layer_ids), name, keeps_order=True)
        self._layers[new.id] = new
        return new.id

    def _things_in(self, layer: MapLayer) -> Iterator[SceneObject]:
        if isinstance(layer, ImageLayer):
            for thing in self._objects.picture_of(layer):
                self._members[layer_role(layer)] = (next(self._fresh),)
                yield replace(thing, id=self._members[layer_role(layer)][0])
        locked = set(self._legend.locked)
        for placed in entities_in(layer, with_ground=not self._has_ground):
            things = self._objects.things_of(placed, layer)
            ids = (placed.id, *(next(self._fresh) for _ in things[1:]))
            if not things:
                self._left_out += 1
            if len(things) > 1:
                self._members[str(placed.id)] = ids
            for thing, number in zip(things, ids, strict=False):
                yield replace(thing, id=number, locked=placed.id in locked)

    def _tiles_of(self, layer: TileLayer) -> LayerTiles:
        cells, _ = self._frame.cells_of(layer, self._size)
        gids, places = np.unique(cells, return_inverse=True)
        found = (self._objects.sprites.tile(gid) for gid in gids.tolist())
        ids = np.array([each.id if each else 0 for each in found], np.uint32)
        ids = ids[places.reshape(cells.shape)]
        self._left_out += int(np.count_nonzero(cells) - np.count_nonzero(ids))
        x, y = np.clip(self._frame.offset_of(layer), -ANCHOR_REACH, ANCHOR_REACH).tolist()
        return LayerTiles(layer_id(layer), ids, (x, y), tint_of(layer))

    def _materials(self, has_tiles: bool) -> Materials:
        """The legend's, and first one for each colour of a Wang set and one for other tiles."""
        tiled = self._frame.tiled
        table = (
            materials_in(tiled, self._legend.materials)
            if self._has_ground
            else self._legend.materials
        )
        if not has_tiles:
            return table
        gids, counts = np.unique(tiled.tile_layers[0].gids, return_counts=True)
        color = (
            self._objects.sprites.color_of(int(gids[(counts * (gids > 0)).argmax()]))
            if len(gids)
            else None
        )
        color, names = color or PLAIN_GROUND.color, {each.name for each in table}
        colors = (
            each for tileset in tiled.tilesets for wang in tileset.wang_sets for each in wang.colors
        )
        terrains = {
            each.name: Material(
                each.name, color_in(each.color) or color, TILED, walkable=is_walkable(each.name)
            )
            for each in colors
            if each.name.strip()
        }
        terrains = {PLAIN_GROUND.name: replace(PLAIN_GROUND, color=color), **terrains}
        # A terrain takes the place of a built-in material of its name.
        table = tuple(
            terrains.get(each.name, each) if each in BUILT_IN_MATERIALS else each for each in table
        )
        new = [each for name, each in terrains.items() if name not in names]
        del new[MOST_MATERIALS - len(table) :]
        return (*table, *new) if self._legend.layers else (*new, *table)

    def _warn(self) -> None:
        tiled, warnings = self._frame.tiled, self._request.warnings
        warnings += picture_warnings(tiled)
        if self._left_out:
            warnings.append(
                counted(
                    self._left_out,
                    "{count} tile has no picture and was left out",
                    "{count} tiles have no picture and were left out",
                )
            )
        shapes = (
            each for layer in tiled.object_layers if layer_id(layer) for each in layer.objects
        )
        if reshaped := sum(
            not each.gid and (each.shape not in ("rectangle", "point") or bool(each.rotation))
            for each in shapes
        ):
            warnings.append(
                counted(
                    reshaped,
                    "{count} shape became a rectangular zone",
                    "{count} shapes became rectangular zones",
                )
            )
        if stopped := self._objects.sprites.stopped_count:
            warnings.append(
                counted(
                    stopped,
                    "{count} animated tile shows only its first frame",
                    "{count} animated tiles show only their first frame",
                )
            )
        if any(isinstance(each, ImageLayer) and any(each.repeat) for each in tiled.flat_layers):
            warnings.append(Text("An image layer that repeats is shown once"))
        warnings += (
            Text(
                "The layer {name} is shown plain: scenes have no blending or parallax",
                name=layer.name,
            )
            for layer in tiled.flat_layers
            if layer.blend
            or layer.parallax != (1, 1)
            or (isinstance(layer, ObjectLayer) and any(e.opacity != 1 for e in layer.objects))
        )


def _with_others(own: list[SceneLayer], others: tuple[SceneLayer, ...]) -> dict[int, SceneLayer]:
    """The map's layers by id, and in their old places those that only our legend has."""
    layers, ids = list(own), {each.id for each in own}
    for place, other in enumerate(others):
        if other.id not in ids:
            layers.insert(place, other)
    return {each.id: each for each in layers}


def _first_free_id(tiled: TiledMap) -> int:
    """An id past those of the objects, and past those that broken references hold."""
    objects = [each for layer in tiled.object_layers for each in layer.objects]
    values = (value for each in objects for _, value in members_of(tiled.properties_of(each)))
    ids = [
        *(each.id for each in objects),
        *(int(each) for each in values if isinstance(each, ObjectValue)),
    ]
    return next_id_after(each for each in ids if each < _LAST_KEPT_ID)
