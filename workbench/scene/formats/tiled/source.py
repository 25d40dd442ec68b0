"""The map that a scene was made of, brought up to date with the scene."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workbench.core import limits
from workbench.grid.cells import Cell, Rect, cut_out
from workbench.io.maps.marks import layer_role, marked
from workbench.io.maps.properties import PropertyWriter
from workbench.io.maps.tiled.records import (
    Gids,
    GroupLayer,
    ImageLayer,
    MapLayer,
    MapObject,
    ObjectLayer,
    TileLayer,
)
from workbench.scene.formats.tiled.frame import MapFrame
from workbench.scene.formats.tiled.legend import LAYER, layer_id
from workbench.scene.formats.tiled.objects import MapObjects, tint_of
from workbench.scene.formats.tiled.sprites import gid_of
from workbench.scene.model import Scene, SceneLayer, SceneObject, Sprite
from workbench.scene.projection import Point
from workbench.scene.shapes import of_sprite

_ON_A_CELL = 0.01


class SourceLayers:
    """The scene's layers as the map has them. An object is held there if Tiled can show it so."""

    def __init__(self, scene: Scene, frame: MapFrame, properties: PropertyWriter) -> None:
        self._scene, self._frame, self._properties = scene, frame, properties
        self._members = scene.source.members if scene.source else {}
        self._read = MapObjects(frame, lambda layer, name: layer_id(layer))
        self._flat = {layer_id(each): each for each in frame.tiled.flat_layers}
        self.held: set[int] = set()
        """The ids of the objects that are in these layers."""
        self.as_tiles: dict[int, dict[Cell, SceneObject]] = {}
        """The objects that are tiles, by layer and by cell."""
        for thing in scene.objects:
            cell = self._cell_of(thing)
            if cell and cell not in self.as_tiles.setdefault(thing.layer, {}):
                self.as_tiles[thing.layer][cell] = thing
                self.held.add(thing.id)

    def layers(self, loose: dict[int, MapLayer]) -> list[MapLayer]:
        """The layers, each followed by that of its other flat objects. Groups stay if they can."""
        tiled, ids = self._frame.tiled, [each.id for each in self._scene.layers]
        own = {each.id: each for each in self._scene.layers}
        made = {each: self._layer(own[each], self._flat.get(each)) for each in ids}
        shared = [each for each in ids if each in self._flat]
        in_order = [each for each in self._flat if each in own] == shared
        if not (in_order and any(isinstance(each, GroupLayer) for each in tiled.layers)):
            return [layer for each in ids for layer in (made[each], loose.get(each)) if layer]

        def in_its_group(layer: MapLayer) -> MapLayer | None:
            new, flat = made.pop(layer_id(layer), None), self._flat[layer_id(layer)]
            x, y = (np.add(layer.offset, new.offset) - flat.offset).tolist() if new else (0, 0)
            return new and replace(
                new,
                visible=layer.visible if new.visible == flat.visible else new.visible,
                opacity=min(layer.opacity * new.opacity / flat.opacity, 1)
                if flat.opacity
                else layer.opacity,
                tint=layer.tint,
                offset=(x, y),
            )

        return [
            *tiled.with_layers(in_its_group).layers,
            *filter(None, made.values()),
            *loose.values(),
        ]

    def _layer(self, own: SceneLayer, layer: MapLayer | None) -> MapLayer | None:
        tiles = self._scene.tiles_of(own.id)
        if layer is None and tiles and tiles.used:
            x, y = np.add(tiles.offset, self._frame.shift).tolist()
            layer = marked(
                TileLayer("", np.zeros((0, 0), np.uint32), offset=(x, y)), f"{LAYER}{own.id}"
            )
        if isinstance(layer, TileLayer):
            layer = self._frame.with_cells(layer, self._gids(own.id, layer))
            if tiles and tiles.color != tint_of(layer):
                red, green, blue = (each / 255 for each in bytes.fromhex(tiles.color[1:]))
                layer = replace(layer, tint=(red, green, blue, layer.tint[3]))
        elif isinstance(layer, ObjectLayer):
            layer = replace(layer, objects=list(self._objects(layer)))
        elif isinstance(layer, ImageLayer) and layer.image:
            move = self._moved(
                self._read.picture_of(layer), self._members.get(layer_role(layer), ())
            )
            x, y = np.add(layer.offset, move or 0).tolist()
            layer = replace(layer, image=layer.image if move else None, offset=(x, y))
        if layer is None:
            return None
        opacity = min(own.opacity / layer.tint[3], 1) if layer.tint[3] else layer.opacity
        return replace(
            layer, name=own.name, visible=not own.hidden, locked=own.locked, opacity=opacity
        )

    def _gids(self, number: int, layer: TileLayer) -> Gids:
        tiles, things = self._scene.tiles_of(number), self.as_tiles.get(number, {})
        size = np.max(
            [self._scene.terrain.size, *np.add(list(things) or [(0, 0)], 1)], axis=0
        ).tolist()
        shown = tiles.view(*self._scene.terrain.size) if tiles else np.zeros((1, 1), np.uint32)
        ids, places = np.unique(cut_out(shown, Rect(0, 0, *size)), return_inverse=True)
        gids = np.array([self._gid(self._scene.sprite(each)) for each in ids.tolist()], np.uint32)
        gids = gids[places.reshape(size[::-1])]
        for (x, y), thing in things.items():
            gids[y, x] = self._gid(self._scene.sprite(thing.sprite))
        # A tile whose picture was missing is not in the scene, and is not lost for that.
        old = cut_out(self._frame.cells_of(layer, (1, 1))[0], Rect(0, 0, *size))
        unread = [
            gid for gid in np.unique(old).tolist() if gid and not self._read.sprites.tile(gid)
        ]
        return np.where((gids == 0) & np.isin(old, unread), old, gids)

    def _gid(self, sprite: Sprite | None) -> int:
        return gid_of(self._frame.tiled, sprite.tile) if sprite else 0

    def _cell_of(self, thing: SceneObject) -> Cell | None:
        """The free cell of its layer in which a tile would look just like an object."""
        scene = self._scene
        layer = self._flat.get(thing.layer)
        sprite = self._scene.sprite(thing.sprite)
        if not (
            sprite
            and isinstance(layer, TileLayer)
            and (tile := self._read.sprites.tile(self._gid(sprite)))
        ):
            return None
        plain = replace(
            of_sprite(sprite),
            id=thing.id,
            layer=thing.layer,
            color=tint_of(layer),
            locked=thing.locked,
            facing=sprite.drawn_facing,
        )
        if (
            replace(thing, box=plain.box) != plain
            or thing.box[3:] != sprite.size
            or sprite.tile_pixels != tile.tile_pixels
        ):
            return None
        projection = scene.layout.projection
        at = (
            np.add(projection.to_screen(*thing.box.middle), tile.anchor)
            - sprite.anchor
            - self._frame.offset_of(layer)
        )
        exact = np.subtract(projection.to_ground(*at.tolist()), 0.5)
        x, y = np.rint(exact).astype(int).tolist()
        tiles = scene.tiles_of(thing.layer)
        if (
            np.abs(exact - (x, y)).max() > _ON_A_CELL
            or not 0 <= min(x, y) <= max(x, y) < limits.BOARD_SIDE
        ):
            return None
        return None if tiles and cut_out(tiles.sprites, Rect(x, y, 1, 1)).any() else (x, y)

    def _objects(self, layer: ObjectLayer) -> Iterator[MapObject]:
        for placed in layer.objects:
            read = self._read.things_of(placed, layer)
            if not read:
                yield placed
            elif move := self._moved(read, self._members.get(str(placed.id), (placed.id,))):
                was = read[0]
                now = self._scene.find(placed.id)
                dx, dy = self._frame.coordinates_of(*move)
                yield replace(
                    placed,
                    x=placed.x + round(dx, 4),
                    y=placed.y + round(dy, 4),
                    name=placed.name if now.name == was.name else now.name,
                    type=placed.type if now.type == was.type else now.type,
                    visible=not now.hidden,
                    properties=placed.properties
                    if now.properties == was.properties
                    else self._properties.properties(now, {}, placed.properties),
                )

    def _moved(self, read: list[SceneObject], ids: tuple[int, ...]) -> Point | None:
        """How far on screen these objects have all moved, or None if more than that has changed."""
        scene, things = self._scene, [self._scene.by_id.get(each) for each in ids]
        moves = []
        tiles = {
            each.id: each.tile
            for each in self._read.sprites.used({each.sprite for each in read})[0]
        }
        for was, now in zip(read, things, strict=False):
            sprite = scene.sprite(now.sprite) if now else None
            if (
                now is None
                or scene.is_solid(now)
                or (now.shape, now.layer, now.color, now.facing, now.path)
                != (was.shape, was.layer, was.color, 0, None)
                or not np.allclose(now.box[3:], was.box[3:], atol=1e-3)
                or (sprite and sprite.tile != tiles[was.sprite or 0])
            ):
                return None
            moves.append(
                scene.layout.projection.to_screen(*np.subtract(now.box[:3], was.box[:3]).tolist())
            )
        if len(read) != len(ids) or np.ptp(moves, axis=0).max() > _ON_A_CELL:
            return None
        self.held.update(ids)
        return round(moves[0][0], 4), round(moves[0][1], 4)
