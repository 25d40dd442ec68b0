"""The pictures of the Tiled export: the floor as tiles, and each drawn piece as a tile object."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QImage, QPainter

from workbench.core import ExportRequest, Output
from workbench.grid.cells import Rect
from workbench.io.maps.tiled.records import (
    Gids,
    MapObject,
    ObjectLayer,
    TiledImage,
    TiledTile,
    TiledTileset,
)
from workbench.scene.formats.tiled_export import SceneMap, material_properties
from workbench.scene.formats.tiled_legend import PIECE_OF
from workbench.scene.stage import EVERYWHERE
from workbench_ui.scene.render.pieces import FLOOR, Piece, shadow_stamp, shadows_in
from workbench_ui.scene.render.renderer import Renderer
from workbench_ui.scene.render.shots import frame_of, require_exact_order
from workbench_ui.scene.render.stamps import Stamp
from workbench_ui.widgets.images import blank_image, png_bytes

_SHEET_COLUMNS = 8


def write_tiled(renderer: Renderer, request: ExportRequest) -> Output:
    return _Exporter(renderer, request).output()


class _Exporter:
    def __init__(self, renderer: Renderer, request: ExportRequest) -> None:
        self._request, self._renderer, self._stage = request, renderer, renderer.stage
        self._scene = renderer.stage.scene
        self._scale: int = request.options.scale
        self._stamps = renderer.stamps(self._scale)
        self._map = SceneMap(self._stage, self._scale, lambda row: renderer.look(row).facing)
        self._tile_size = self._map.tile_size
        self._tiles: dict[int, TiledTile] = {}
        self._hung: dict[Hashable, tuple[int, Stamp]] = {}
        self._named: set[int] = set()
        self._floor_tiles, self._floor = self._ground()

    def output(self) -> Output:
        require_exact_order(self._renderer)
        backdrop, solids = list(self._backdrop()), list(self._solids())
        tilesets = [self._floor_tiles, *self._object_tiles()]
        tiled = self._map.assembled(tilesets, self._floor, backdrop, solids, list(self._margins()))
        return self._map.written(tiled, self._request.target)

    def _store(self, part: str, image: QImage) -> TiledImage:
        name = f"{self._request.target.stem}-{part}.png"
        return TiledImage(name, image.width(), image.height(), data=png_bytes(image))

    def _ground(self) -> tuple[TiledTileset, Gids]:
        art, (tile_width, tile_height) = self._renderer.ground_art, self._tile_size
        codes = art.floor_codes(self._stage.ground, Rect(0, 0, *self._stage.ground.size))
        used = np.union1d(codes, [0])
        stamps = [self._stamps.make(art.tile(code)) for code in used[1:].tolist()]
        corners = np.array(
            [(-tile_width // 2, 0, tile_width // 2, tile_height)]
            + [(x, y, x + image.width(), y + image.height()) for image, x, y in stamps]
        )
        (left, top), (right, bottom) = (
            corners[:, :2].min(axis=0).tolist(),
            corners[:, 2:].max(axis=0).tolist(),
        )
        width, height = right - left, bottom - top
        sheet = blank_image(width * _SHEET_COLUMNS, height * (len(used) // _SHEET_COLUMNS + 1))
        tiles = {}
        with QPainter(sheet) as painter:
            for number, (code, stamp) in enumerate(zip(used[1:].tolist(), stamps, strict=True)):
                row, column = divmod(number, _SHEET_COLUMNS)
                painter.drawImage(
                    column * width + stamp.left - left, row * height + stamp.top - top, stamp.image
                )
                material = art.material(code)
                properties = material_properties(material, own_art=art.has_own_art(code))
                tiles[number] = TiledTile(material.name, properties)
        offset = (left + tile_width // 2, bottom - tile_height)
        tileset = TiledTileset(
            "Ground", (width, height), self._store("ground", sheet), tiles, offset
        )
        return tileset, used.searchsorted(codes).astype(np.uint32)

    def _backdrop(self) -> Iterator[ObjectLayer]:
        pieces = [each for each, _, _ in self._renderer.backdrop(EVERYWHERE, self._stamps)]
        for layer in self._scene.layers:
            held = [each for each in pieces if self._stage.things[each.owner].layer == layer.id]
            if objects := [self._placed(each) for each in held]:
                yield ObjectLayer(layer.name, objects, opacity=layer.opacity, locked=layer.locked)

    def _solids(self) -> Iterator[MapObject]:
        drawing, shadows = self._stage.all_pieces(), shadows_in(self._stage, EVERYWHERE)
        if FLOOR in shadows:
            yield self._hang(
                FLOOR, shadow_stamp(shadows[FLOOR], self._scale), [0, 0], "shadows", "shadows"
            )
        for index, piece in enumerate(self._renderer.pieces(drawing, self._stamps, shadows)):
            self._request.progress.report(index / len(drawing.owners))
            yield self._placed(piece)

    def _placed(self, piece: Piece) -> MapObject:
        is_plain = not (piece.clips or piece.shadows)
        key = (piece.key, *piece.spot[2:]) if is_plain else object()
        stamp = self._hung[key][1] if key in self._hung else piece.stamp(self._stamps)
        if piece.owner < 0:
            placed = self._hang(key, stamp, piece.spot, "ground", "ground")
            return replace(placed, properties=self._map.column_properties(~piece.owner))
        thing = self._stage.things[piece.owner]
        sprite = self._scene.sprite(thing.sprite)
        placed = self._hang(
            key,
            stamp,
            piece.spot,
            thing.type or thing.shape,
            sprite.name if sprite else thing.shape,
        )
        if piece.owner in self._named:
            return replace(placed, name=thing.name, properties={PIECE_OF: thing.id})
        self._named.add(piece.owner)
        return replace(
            placed,
            id=thing.id,
            name=thing.name,
            properties=self._map.object_properties(piece.owner),
        )

    def _hang(
        self, key: Hashable, stamp: Stamp, spot: list[int], type_name: str, name: str
    ) -> MapObject:
        image = stamp.image
        if key not in self._hung:
            number = len(self._hung)
            self._hung[key] = number, stamp
            file_name = f"{re.sub(r'[^0-9A-Za-z]+', '_', name)[:40]}-{number}"
            self._tiles[number] = TiledTile(name, image=self._store(file_name, image))
        foot = spot[0] + stamp.left + image.width() / 2, spot[1] + stamp.top + image.height()
        x, y = self._stage.camera.projection.to_ground(foot[0] / self._scale, foot[1] / self._scale)
        unit, gid = self._tile_size[1], self._floor_tiles.count + 1 + self._hung[key][0]
        return MapObject(x * unit, y * unit, image.width(), image.height(), "", type_name, gid)

    def _object_tiles(self) -> Iterator[TiledTileset]:
        if images := [tile.image for tile in self._tiles.values() if tile.image]:
            largest = max(each.width for each in images), max(each.height for each in images)
            yield TiledTileset("Objects", largest, tiles=self._tiles)

    def _margins(self) -> Iterator[ObjectLayer]:
        """Tiled's own pictures reach only as far as the tiles and the layers' offsets."""
        frame = frame_of(self._renderer, self._scale)
        width, depth = self._stage.camera.view_size
        half_width, half_height = self._tile_size[0] // 2, self._tile_size[1] // 2
        before = frame.x() + depth * half_width, frame.y()
        right, bottom = frame.x() + frame.width(), frame.y() + frame.height()
        after = right - width * half_width, bottom - (width + depth) * half_height
        for name, offset in (("Margin above", before), ("Margin below", after)):
            if any(offset):
                yield ObjectLayer(name, [], offset=offset)
