"""The pictures of the Tiled export: the floor as tiles, and each drawn piece as a tile object."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QImage, QPainter

from workbench.core import ExportRequest, Output
from workbench.grid.cells import Mask, Rect
from workbench.io.maps.marks import OUR_TILESET
from workbench.io.maps.tiled.records import (
    Gids,
    MapObject,
    ObjectLayer,
    TiledImage,
    TiledTile,
    TiledTileset,
)
from workbench.scene.formats.tiled.export import SceneMap, material_properties
from workbench.scene.formats.tiled.legend import MARGINS, PIECE_OF
from workbench.scene.projection import Point
from workbench.scene.sorting.relation import relate
from workbench.scene.stage import EVERYWHERE, Drawing
from workbench_ui.scene.render.pieces import FLOOR, Piece, shadow_stamp, shadows_in
from workbench_ui.scene.render.renderer import Renderer
from workbench_ui.scene.render.shots import frame_of, require_exact_order
from workbench_ui.scene.render.stamps import Stamp
from workbench_ui.widgets.images import blank_image, png_bytes

_SHEET_COLUMNS = 8


def write_tiled(renderer: Renderer, request: ExportRequest) -> Output:
    made = SceneMap(renderer.stage.scene, renderer.stage.camera.turn, request.options.scale)
    made.require_even_tiles()
    if made.scene is not renderer.stage.scene:
        renderer.show(made.scene, renderer.sprites.pictures, made.turn)
    return _Exporter(renderer, made, request).output()


class _Exporter:
    def __init__(self, renderer: Renderer, made: SceneMap, request: ExportRequest) -> None:
        self._request, self._renderer, self._stage = request, renderer, renderer.stage
        self._scene, self._map, self._scale = made.scene, made, made.scale
        self._stamps, self._tile_size = renderer.stamps(made.scale), made.tile_size
        self._tiles: dict[int, TiledTile] = {}
        self._hung: dict[Hashable, tuple[int, Stamp]] = {}
        self._named = {self._scene.rows[each] for each in made.source.held}
        self._floor_tiles, self._floor = self._ground()
        has_floor = self._floor.any() or not made.has_source
        self._tilesets = [self._floor_tiles] if has_floor else []

    def output(self) -> Output:
        require_exact_order(self._renderer)
        backdrop, solids = self._backdrop(), list(self._solids())
        tilesets = [
            replace(each, properties={OUR_TILESET: True})
            for each in (*self._tilesets, *self._object_tiles())
        ]
        margins = [] if self._map.has_source else list(self._margins())
        frame = self._map.assembled(tilesets, self._floor, backdrop, solids, margins)
        return self._map.written(frame, self._request.target)

    def _store(self, part: str, image: QImage) -> TiledImage:
        name = f"{self._request.target.stem}-{part}.png"
        return TiledImage(name, image.width(), image.height(), data=png_bytes(image))

    def _ground(self) -> tuple[TiledTileset, Gids]:
        art, (tile_width, tile_height) = self._renderer.ground_art, self._tile_size
        codes = art.floor_codes(self._stage, Rect(0, 0, *self._stage.ground.size))
        used = np.union1d(codes, [0])
        stamps = [self._stamps.make(art.tile(code)) for code in used[1:].tolist()]
        corners = np.array(
            [(-tile_width // 2, 0, tile_width // 2, tile_height)]
            + [(x, y, x + image.width(), y + image.height()) for image, x, y in stamps]
        )
        left, top = corners[:, :2].min(axis=0).tolist()
        right, bottom = corners[:, 2:].max(axis=0).tolist()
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
        gids = np.where(codes, used.searchsorted(codes) + (self._map.first_gid - 1), 0)
        return tileset, gids.astype(np.uint32)

    def _backdrop(self) -> dict[int, list[MapObject]]:
        found = defaultdict(list)
        for piece, thing, _ in self._renderer.backdrop(EVERYWHERE, self._stamps):
            if piece.owner >= 0 and piece.owner not in self._named:
                found[thing.layer].append(self._placed(piece))
        return found

    def _solids(self) -> Iterator[MapObject]:
        drawing, shadows = self._stage.all_pieces(), shadows_in(self._stage, EVERYWHERE)
        if FLOOR in shadows and not self._map.has_source:  # They would lie over the map's layers.
            yield self._hang(
                FLOOR, shadow_stamp(shadows[FLOOR], self._scale), [0, 0], "shadows", "shadows"
            )
        drawing = drawing.only(self._above_the_layers(drawing))
        for index, piece in enumerate(self._renderer.pieces(drawing, self._stamps, shadows)):
            self._request.progress.report(index / len(drawing.owners))
            yield self._placed(piece)

    def _above_the_layers(self, drawing: Drawing) -> Mask:
        """The pieces that are no tiles, and the tiles that must be drawn again in front of them."""
        above = ~np.isin(drawing.owners, list(self._named))
        if above.any() and not above.all():
            pairs = np.sort(relate(drawing.pieces, self._stage.camera.projection)[:2], axis=0)
            for back, front in pairs[:, pairs[0].argsort()].T.tolist():
                above[front] |= above[back]
        return above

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
        return self._map.described(placed, piece.owner, self._foot_of(stamp, piece.spot))

    def _hang(
        self, key: Hashable, stamp: Stamp, spot: list[int], type_name: str, name: str
    ) -> MapObject:
        image = stamp.image
        if key not in self._hung:
            number = len(self._hung)
            self._hung[key] = number, stamp
            file_name = f"{re.sub(r'[^0-9A-Za-z]+', '_', name)[:40]}-{number}"
            self._tiles[number] = TiledTile(name, image=self._store(file_name, image))
        gid = self._map.first_gid + sum(each.count for each in self._tilesets) + self._hung[key][0]
        x, y = self._map.frame.place_of(*self._foot_of(stamp, spot))
        return MapObject(x, y, image.width(), image.height(), "", type_name, gid)

    def _foot_of(self, stamp: Stamp, spot: list[int]) -> Point:
        """Where Tiled hangs a picture: by the middle of its foot, or if staggered by its left."""
        across = stamp.image.width() / 2 if self._map.frame.tiled.isometric else 0
        return spot[0] + stamp.left + across, spot[1] + stamp.top + stamp.image.height()

    def _object_tiles(self) -> Iterator[TiledTileset]:
        if images := [tile.image for tile in self._tiles.values() if tile.image]:
            largest = max(each.width for each in images), max(each.height for each in images)
            yield TiledTileset("Objects", largest, tiles=self._tiles)

    def _margins(self) -> Iterator[ObjectLayer]:
        """Yield empty layers whose offsets make Tiled's own picture of the map hold all of it."""
        frame = frame_of(self._renderer, self._scale)
        width, depth = self._stage.camera.view_size
        half_width, half_height = self._tile_size[0] // 2, self._tile_size[1] // 2
        before = frame.x() + depth * half_width, frame.y()
        right, bottom = frame.x() + frame.width(), frame.y() + frame.height()
        after = right - width * half_width, bottom - (width + depth) * half_height
        for name, offset in zip(MARGINS, (before, after), strict=True):
            if any(offset):
                yield ObjectLayer(name, [], offset=offset)
