"""Taking the changes of a scene's export through the shared merge."""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from workbench.core import DocumentError, ImportRequest, Text, counted
from workbench.core.model.entities import with_files_of
from workbench.core.model.ids import next_id_after
from workbench.core.model.types import EntityType, type_named
from workbench.grid.cells import Cell, Rect, cells_of, cut_out
from workbench.io.maps.marks import layer_role
from workbench.io.maps.merge.details import not_understood
from workbench.io.maps.merge.round_trip import MapFile, Merge, ReturnedMap
from workbench.io.maps.merge.snapshots import (
    NAME,
    PLACE,
    PROPERTY,
    SIZE,
    TYPE,
    CellGrid,
    Fields,
    Snapshot,
    in_doubt,
)
from workbench.io.maps.merge.tileset_edits import WrittenMap, edits_in
from workbench.io.maps.tiled.reader import import_map
from workbench.io.maps.tiled.records import ImageLayer, MapLayer, ObjectLayer, TiledMap, TileLayer
from workbench.scene import edits
from workbench.scene.edits.copying import with_art_of
from workbench.scene.edits.objects import tidied
from workbench.scene.edits.terrain import reshaped
from workbench.scene.edits.tiles import with_ground_under, with_tiles
from workbench.scene.fitting import Prism
from workbench.scene.formats.tiled.export import SceneMap
from workbench.scene.formats.tiled.ground import ground_layer
from workbench.scene.formats.tiled.legend import LAYER, layer_id, with_layer_ids, with_marks
from workbench.scene.formats.tiled.objects import (
    MapObjects,
    color_in,
    entities_in,
    facing_in,
    tint_of,
)
from workbench.scene.formats.tiled.reading import scene_layer, source_of
from workbench.scene.formats.tiled.snapshots import (
    DRAWN,
    LAYER_FIELDS,
    LEVELS,
    MATERIALS,
    ORDER,
    RAMPS,
    details_of,
    entities_of,
    layer_field,
    rearranged,
    snapshot_of,
    with_comparable_order,
)
from workbench.scene.formats.tiled.sprites import gid_of
from workbench.scene.ground import Ground
from workbench.scene.kits.blocks import solid_of
from workbench.scene.kits.pictures import frames_of
from workbench.scene.materials import NO_GROUND
from workbench.scene.model import ANCHOR_REACH, Box, Scene, SceneObject, Sprite, box_array
from workbench.scene.projection import Camera, turned
from workbench.scene.shapes import of_sprite
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.relation import rise_of
from workbench.scene.tiles import LayerTiles

_COPIED = (NAME, TYPE, "hidden", "layer", "facing", "color", "group", "platform", "floats", "path")
"""The fields of a snapshot that are an object's own."""


def merge(scene: Scene, request: ImportRequest) -> Merge[Scene]:
    return _Returned(scene, request).merge()


class _Returned:
    def __init__(self, scene: Scene, request: ImportRequest) -> None:
        self._scene, self._request = scene, request
        frame, legend = with_marks(import_map(request, staggered=True), request.warnings)
        is_ours = any(map(layer_role, frame.tiled.flat_layers))
        if frame.tiled.orientation == "orthogonal" or not is_ours:
            raise DocumentError(
                Text("this map is not an export of a scene; open it as one of its own")
            )
        self._turn, self._file = legend.turn, MapFile(request.path, request.data, legend.base)
        written = WrittenMap(self._file, frame.tiled, legend.unedited_tilesets, {})
        edited = (name for each in edits_in([written]) for name in each.found)
        lost = [Text("the definition of {name}", name=name) for name in edited]
        self._made = SceneMap(scene, legend.turn, 2)
        taken = self._file.taken_in(scene.lineage)
        self._ids = dict(taken.ids) if taken else {}
        """What was added there, by its id there; a layer by a negative number for its name."""
        highest = max(self._made.scene.next_id, *self._ids.values(), 1)
        self._fresh = count(next_id_after((each.id for each in scene.layers), highest) + 1)
        exported = Snapshot.unpacked(legend.base.snapshot) if legend.base.snapshot else None
        self._known = set(exported.entities) if exported else None
        self._names: set[int] = set()
        tiled = with_layer_ids(_with_stray_tiles(frame.tiled), self._layer_id)
        tiled = tiled.with_layers(self._with_our_ids)
        self._frame = replace(
            frame,
            tiled=tiled,
            shift=self._made.frame.shift if self._made.has_source else frame.shift,
        )
        self._size = legend.size or (1, 1)
        ours = snapshot_of(
            self._made.without_pictures(),
            scene.layout.camera(self._turn).view_size,
            scene.materials,
            request.path,
        )
        self._theirs = snapshot_of(
            replace(frame, tiled=tiled), self._size, legend.materials, request.path
        )
        lost += not_understood(details_of(frame), legend.base.details, exported, self._theirs)
        self._file = replace(self._file, lost=tuple(lost))
        base = Snapshot.unpacked(taken.snapshot) if taken and taken.snapshot else exported
        self._ours = with_comparable_order(base, ours, self._theirs)
        self._objects = MapObjects(self._frame, self._layer_of)
        self._members = dict(scene.source.members) if scene.source else {}
        if outside := sum(frame.cells_of(each, (1, 1))[1] for each in tiled.tile_layers):
            request.warnings.append(
                counted(
                    outside,
                    "{count} tile lies outside the scene, and is not shown",
                    "{count} tiles lie outside the scene, and are not shown",
                )
            )

    def merge(self) -> Merge[Scene]:
        ours, theirs = self._ours, self._theirs
        doubt = None if self._file.base.snapshot else in_doubt(ours, theirs)
        returned = ReturnedMap(
            1, Text("Scene"), self._file, ours, theirs, ids=self._ids, guessed_base=doubt
        )
        return Merge(self._scene, [returned], self._applied)

    def _our_id(self, theirs: int) -> int:
        if theirs not in self._ids:
            self._ids[theirs] = next(self._fresh)
        return self._ids[theirs]

    def _layer_id(self, layer: MapLayer) -> int:
        key = -1 - zlib.crc32(layer.name.encode(errors="replace"))
        while key in self._names:
            key -= 1
        self._names.add(key)
        return self._our_id(key)

    def _with_our_ids(self, layer: MapLayer) -> MapLayer:
        if not isinstance(layer, ObjectLayer) or self._known is None:
            return layer
        new = {each.id for each in entities_in(layer)} - self._known
        return replace(
            layer,
            objects=[
                replace(each, id=self._our_id(each.id)) if each.id in new else each
                for each in layer.objects
            ],
        )

    def _layer_of(self, layer: MapLayer, name: str) -> int:
        named = (each.id for each in self._scene.layers if each.name == (name or layer.name))
        return (0 if name else layer_id(layer)) or next(named, self._scene.layers[-1].id)

    def _applied(self, merged: Mapping[int, Snapshot | None]) -> Scene:
        snapshot = merged[1]
        assert snapshot is not None
        scene = replace(self._scene, next_id=next(self._fresh))
        scene = self._with_order(self._with_layers(scene, snapshot), snapshot)
        for name, grid in snapshot.grids.items():
            if name.startswith(LAYER) and grid is not self._ours.grids.get(name):
                scene = self._with_tiles(scene, int(name[len(LAYER) :]), *self._changed(name, grid))
        scene = self._with_objects(self._with_ground(scene, snapshot), snapshot)
        own_size = scene.layout.tile_width, scene.layout.tile_height
        if self._turn or self._frame.tiled.tile_size != own_size:
            return scene
        return replace(scene, source=source_of(self._frame, self._request.path, self._members))

    def _changed(self, name: str, grid: CellGrid) -> tuple[Ints, Ints, list[Any]]:
        """The x and the y, in the view, of each cell that has changed, and its new value."""
        ours = self._ours.grids.get(name, CellGrid(np.zeros((0, 0), np.intp), ("",)))
        numbers = np.array(
            [grid.names.index(each) if each in grid.names else -1 for each in ours.names]
        )
        was = cut_out(
            (numbers[ours.cells] if grid.names else ours.cells).astype(np.int64),
            Rect(0, 0, *grid.cells.shape[::-1]),
            -1,
        )
        y, x = np.nonzero((grid.cells != was) & (grid.cells >= 0))
        values = grid.cells[y, x].tolist()
        return x, y, [grid.names[each] for each in values] if grid.names else values

    def _in_the_world(self, scene: Scene, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        across, down = self._back(scene).to_view(
            np.add(x, 0.5, dtype=float), np.add(y, 0.5, dtype=float)
        )
        return np.floor(across).astype(np.intp), np.floor(down).astype(np.intp)

    def _back(self, scene: Scene) -> Camera:
        """The camera that turns the exported view back."""
        return Camera(
            scene.layout.projection, scene.layout.camera(self._turn).view_size, -self._turn % 4
        )

    def _with_layers(self, scene: Scene, merged: Snapshot) -> Scene:
        theirs = {layer_id(each): each for each in self._frame.tiled.flat_layers if layer_id(each)}
        for number in dict.fromkeys([*(each.id for each in scene.layers), *theirs]):
            keys = {name: layer_field(number, name) for name in LAYER_FIELDS}
            changed = {
                name
                for name, key in keys.items()
                if merged.fields.get(key) != self._ours.fields.get(key)
            }
            if changed and number not in theirs:
                scene = edits.remove_layer(edits.remove(scene, self._standing_for(number)), number)
            elif changed:
                scene = self._with_layer(scene, theirs[number], changed)
        return scene

    def _with_layer(self, scene: Scene, layer: MapLayer, changed: set[str]) -> Scene:
        """Take these fields from a layer of the map. A new layer keeps its place there."""
        new, ids = scene_layer(layer), [each.id for each in scene.layers]
        if new.id not in ids:
            order = self._theirs.fields[ORDER]
            above = (each for each in order[order.index(new.id) + 1 :] if each in ids)
            place = next(map(ids.index, above), len(ids))
            scene = replace(scene, layers=(*scene.layers[:place], new, *scene.layers[place:]))
        own = {name: getattr(new, name) for name in changed - {"offset", "tint"}}
        scene = edits.revise_layer(scene, new.id, **own)
        if "tint" in changed:
            held = self._made.source.held
            shown = [e.id for e in scene.objects if e.layer == new.id and e.sprite and e.id in held]
            scene = edits.set_fields(scene, shown, color=tint_of(layer))
        if isinstance(layer, TileLayer) and changed & {"offset", "tint"}:
            tiles = scene.tiles_of(new.id) or LayerTiles.blank(new.id)
            if "tint" in changed:
                tiles = replace(tiles, color=tint_of(layer))
            if "offset" in changed:
                scale = scene.layout.tile_width / self._frame.tiled.tile_size[0]
                offset = np.multiply(self._frame.offset_of(layer), scale)
                x, y = offset.clip(-ANCHOR_REACH, ANCHOR_REACH).tolist()
                dx, dy = scene.layout.projection.to_ground(x - tiles.offset[0], y - tiles.offset[1])
                scene = edits.move(scene, self._standing_for(new.id), dx, dy)
                tiles = replace(tiles, offset=(x, y))
            scene = with_tiles(scene, [tiles])
        elif isinstance(layer, ImageLayer) and "offset" in changed:
            scene = self._with_things(scene, layer_role(layer), self._objects.picture_of(layer))
        return scene

    def _with_order(self, scene: Scene, merged: Snapshot) -> Scene:
        if merged.fields[ORDER] == self._ours.fields[ORDER]:
            return scene
        layers = {each.id: each for each in scene.layers}
        order = rearranged(list(layers), merged.fields[ORDER])
        return replace(scene, layers=tuple(layers[each] for each in order))

    def _standing_for(self, layer: int) -> list[int]:
        """The objects that the map shows as a layer's tiles or as its image."""
        tiles = self._made.source.as_tiles.get(layer, {})
        return [*(each.id for each in tiles.values()), *self._members.get(f"{LAYER}{layer}", ())]

    def _with_ground(self, scene: Scene, merged: Snapshot) -> Scene:
        arrays = list(scene.ground.arrays)
        numbers = {each.name: at for at, each in enumerate(scene.materials, 1)}
        for at, name in enumerate((MATERIALS, LEVELS, RAMPS)):
            if merged.grids[name] is not self._ours.grids[name]:
                u, v, values = self._changed(name, merged.grids[name])
                if name == MATERIALS:
                    values = [numbers.get(each, NO_GROUND) for each in values]
                elif name == RAMPS:
                    values = [each and (each - 1 - self._turn) % 4 + 1 for each in values]
                x, y = self._in_the_world(scene, u, v)
                kept = (np.minimum(x, y) >= 0) & (x < scene.layout.width) & (y < scene.layout.depth)
                arrays[at] = arrays[at].copy()
                arrays[at][y[kept], x[kept]] = np.array(values)[kept]
        scene = reshaped(scene, Ground(*arrays))
        y, x = np.nonzero(scene.terrain.materials == NO_GROUND)
        return with_ground_under(scene, x, y) if any(each.used for each in scene.tiles) else scene

    def _with_tiles(self, scene: Scene, layer: int, x: Ints, y: Ints, keys: list[str]) -> Scene:
        if all(each.id != layer for each in scene.layers):
            return scene
        scene, tiles = self._with_sprites_for(scene, set(keys) - {""})
        as_tiles = self._made.source.as_tiles.get(layer, {})
        standing = {cell: scene.find(each.id) for cell, each in as_tiles.items()}
        cells = list(zip(x.tolist(), y.tolist(), strict=True))
        scene = edits.remove(scene, [standing[each].id for each in cells if each in standing])
        solids = (each for each in standing.items() if self._scene.is_solid(each[1]))
        if storey := next(solids, None):
            # A storey's layer may also hold tiles of the ground, which stay tiles.
            held = scene.tiles_of(layer)
            flat = {(u, v) for u, v in cells_of(held.sprites > 0).tolist()} if held else set()
            painted = dict(zip(cells, keys, strict=True))
            blocks = {c: tiles[key] for c, key in painted.items() if key in tiles and c not in flat}
            scene = self._with_blocks(scene, storey, blocks)
            is_flat = np.array([cell in flat for cell in cells], np.bool_)
            x, y, keys = x[is_flat], y[is_flat], [painted[cell] for cell in cells if cell in flat]
        ids = np.array([tiles[key].id if key in tiles else 0 for key in keys], np.uint32)
        x, y = self._in_the_world(scene, x, y)
        kept = (np.minimum(x, y) >= 0) & (
            (ids > 0) | ((x < scene.layout.width) & (y < scene.layout.depth))
        )
        x, y = x[kept], y[kept]
        scene = scene.grown_to(int(x.max(initial=0)) + 1, int(y.max(initial=0)) + 1)
        old = scene.tiles_of(layer) or LayerTiles.blank(layer)
        return with_ground_under(with_tiles(scene, [old.painted(x, y, ids[kept])]), x, y)

    def _with_blocks(
        self, scene: Scene, storey: tuple[Cell, SceneObject], tiles: dict[Cell, Sprite]
    ) -> Scene:
        """Add tiles to a layer that has become a storey, as solid as one that stands there."""
        (x0, y0), model = storey
        sprite, projection = scene.sprite(model.sprite), scene.layout.projection
        flat = sprite and self._objects.sprites.tile(gid_of(self._frame.tiled, sprite.tile))
        dx, dy = np.subtract(sprite.anchor, flat.anchor).tolist() if sprite and flat else (0, 0)
        block = Prism(
            projection.tile_width, projection.tile_height, projection.height_step, (dx, dy)
        )
        solids, things = {each.tile: each for each in scene.sprites if each.solid}, []
        pictures = frames_of(
            (each for each in tiles.values() if each.tile not in solids), scene.art
        )
        for (x, y), tile in tiles.items():
            if tile.id in pictures and tile.tile not in solids:
                solids[tile.tile] = replace(
                    solid_of(tile, pictures[tile.id], block), id=scene.next_id
                )
                scene = edits.put_sprite(scene, solids[tile.tile])
            if solid := solids.get(tile.tile):
                (left, back, z), (w, d, _) = model.box.moved(x - x0, y - y0).middle, solid.size
                thing = of_sprite(solid, left - w / 2, back - d / 2, z)
                things.append(
                    replace(thing, layer=model.layer, color=model.color, facing=solid.drawn_facing)
                )
        return edits.add(scene, things)

    def _with_sprites_for(self, scene: Scene, keys: set[str]) -> tuple[Scene, dict[str, Sprite]]:
        """Add the sprites of these tiles that the scene lacks, and give each by its tile."""
        lacking = keys - {each.tile for each in scene.sprites if not each.solid}
        made = (
            self._objects.sprites.tile(gid_of(self._frame.tiled, key)) for key in sorted(lacking)
        )
        scene, _ = self._with_sprites(scene, {each.id for each in made if each})
        return scene, {
            each.tile: each for each in scene.sprites if each.tile in keys and not each.solid
        }

    def _with_sprites(
        self, scene: Scene, ids: set[int | None]
    ) -> tuple[Scene, dict[int | None, int]]:
        sprites, art = self._objects.sprites.used(ids)
        return with_art_of(scene, replace(scene, objects=(), types=(), sprites=sprites, art=art))

    def _with_objects(self, scene: Scene, merged: Snapshot) -> Scene:
        ours = self._ours.entities
        gone = (
            self._members.get(str(each), (each,)) for each in ours.keys() - merged.entities.keys()
        )
        scene, revised = edits.remove(scene, [each for ids in gone for each in ids]), []
        added: list[SceneObject] = []
        for placed, layer in entities_of(self._frame):
            fields, was = merged.entities.get(placed.id), ours.get(placed.id)
            if (
                fields is None
                or fields is was
                or not (things := self._objects.things_of(placed, layer))
            ):
                continue
            changed = {
                name
                for name in {**fields, **(was or {})}
                if fields.get(name) != (was or {}).get(name)
            }
            old = scene.by_id.get(placed.id) if was else None
            if old and old.id in self._made.source.held:
                things = [self._seen_at_height(each, old.box.z) for each in things]
            if old and not (DRAWN in changed or (len(things) > 1 and PLACE in changed)):
                revised.append(self._revised(scene, old, things[0], changed, fields))
            elif old or len(things) > 1:
                first = self._revised(scene, old, things[0], changed, fields) if old else things[0]
                things = [
                    replace(first, shape=each.shape, box=each.box, sprite=each.sprite)
                    for each in things
                ]
                scene = self._with_things(scene, str(placed.id), things)
            else:
                added.append(self._as_ours(things[0], placed.properties))
        scene = self._added(edits.revise(scene, revised), added)
        types = (
            EntityType(name, fields=tuple(each.values()))
            for name, each in self._objects.fields.items()
            if not type_named(scene.types, name)
        )
        return replace(scene, types=(*scene.types, *types))

    def _seen_at_height(self, thing: SceneObject, z: float) -> SceneObject:
        """Slide an object for which the map has no height along the line of sight."""
        lift = z - thing.box.z
        nearer = lift * rise_of(self._scene.layout.projection)
        return replace(thing, box=thing.box.moved(nearer, nearer, lift))

    def _as_ours(self, thing: SceneObject, properties: Fields) -> SceneObject:
        """Give a copy of one of our objects the scene's own sprite, and not its picture."""
        own = (
            each
            for each in self._scene.sprites
            if each.name == properties.get("sprite") and "box_x" in properties
        )
        if sprite := next(own, None):
            return replace(
                thing,
                sprite=-sprite.id,
                facing=facing_in(properties),
                color=color_in(properties.get("color")) or thing.color,
            )
        return thing

    def _revised(
        self, scene: Scene, old: SceneObject, new: SceneObject, changed: set[str], fields: Fields
    ) -> SceneObject:
        """Take these fields from an object of the map."""
        seen = scene.layout.camera(self._turn).view_boxes(box_array([old.box]))[0].tolist()
        box = Box(
            *(new.box if PLACE in changed else seen)[:3],
            *(new.box if SIZE in changed else seen)[3:],
        )
        new = replace(
            new, box=box, facing=facing_in(fields), color=fields.get("color") or new.color
        )
        new, properties = self._turned_back(scene, new), dict(old.properties)
        for name in (each[len(PROPERTY) :] for each in changed if each.startswith(PROPERTY)):
            properties.pop(name, None)
            if name in new.properties:
                properties[name] = new.properties[name]
        taken = {name: getattr(new, name) for name in changed.intersection(_COPIED)}
        if all(each.id != new.layer for each in scene.layers):
            taken.pop("layer", None)
        return replace(with_files_of(old, new), box=new.box, properties=properties, **taken)

    def _turned_back(self, scene: Scene, thing: SceneObject) -> SceneObject:
        box = Box(*self._back(scene).view_boxes(box_array([thing.box]))[0].tolist())
        path = thing.path and replace(
            thing.path,
            points=tuple((*turned(x, y, -self._turn), z) for x, y, z in thing.path.points),
        )
        return replace(thing, box=box, path=path, facing=(thing.facing - self._turn) % 4)

    def _with_things(self, scene: Scene, key: str, things: list[SceneObject]) -> Scene:
        """Replace the objects that stand for one object or one image layer of the map."""
        old = self._members.get(key, (int(key),) if key.isdigit() else ())
        ids = (*old, *range(scene.next_id, scene.next_id + len(things)))[: len(things)]
        self._members[key] = ids
        numbered = [replace(each, id=number) for each, number in zip(things, ids, strict=True)]
        return self._added(edits.remove(scene, old), numbered)

    def _added(self, scene: Scene, things: list[SceneObject]) -> Scene:
        """Add objects of the map under their ids. A negative sprite is one of the scene's."""
        scene, sprites = self._with_sprites(scene, {each.sprite for each in things})
        layers = {each.id for each in scene.layers}
        things = [
            replace(
                self._turned_back(scene, each),
                sprite=each.sprite and sprites.get(each.sprite, -each.sprite),
                layer=each.layer if each.layer in layers else scene.layers[-1].id,
            )
            for each in things
        ]
        kept = edits.remove(scene, [each.id for each in things]).objects
        return replace(scene, objects=kept + tidied(things, (each.id for each in things)))


def _with_stray_tiles(tiled: TiledMap) -> TiledMap:
    """Copy the tiles of our ground that are no material to a new layer, to stay as art."""
    if (layer := ground_layer(tiled)) is None:
        return tiled
    strays = [
        gid
        for gid in np.unique(layer.gids).tolist()
        if "ground" not in tiled.tile_of(gid).properties
    ]
    gids = np.where(np.isin(layer.gids, strays), layer.gids, 0).astype(np.uint32)
    if not gids.any():
        return tiled
    return replace(tiled, layers=[*tiled.layers, replace(layer, gids=gids, properties={})])
