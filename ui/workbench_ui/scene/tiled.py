"""The Tiled export: the ground as tiles, and each piece of the draw list as a tile object."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPainter, QPolygonF

from workbench.core import DocumentError, ExportRequest, Output, Text
from workbench.grid.cells import Rect
from workbench.io.tiled import tmx
from workbench.scene.model import Box, Scene
from workbench.scene.sorting.order import draw_list
from workbench.scene.stage import Stage
from workbench_ui.scene.art import clip_to
from workbench_ui.scene.ground import TileLook, tile_codes
from workbench_ui.scene.renderer import Renderer, pixel_spots, share_of
from workbench_ui.scene.shots import frame_of
from workbench_ui.widgets.images import blank_image, png_bytes

_SHEET_COLUMNS = 8


def write_tiled(scene: Scene, request: ExportRequest) -> Output:
    return _Exporter(scene, request).output()


class _Exporter:
    def __init__(self, scene: Scene, request: ExportRequest) -> None:
        self._request = request
        self._stage = Stage(scene, request.options.turn)
        self._renderer = Renderer(self._stage)
        self._scale: int = request.options.scale
        self._stamps = self._renderer.stamps(self._scale)
        layout = scene.layout
        self._tile_size = layout.tile_width * self._scale, layout.tile_height * self._scale
        if any(side % 2 for side in self._tile_size):
            cause = Text(
                "Tiled misplaces tiles of {width} × {height} pixels; choose an even scale",
                width=self._tile_size[0],
                height=self._tile_size[1],
            )
            raise DocumentError(cause)
        self._files: dict[str, bytes] = {}
        self._tiles: dict[int, tmx.Tile] = {}
        self._numbers: dict[Hashable, int] = {}
        self._shadowed: set[str] = set()

    def output(self) -> Output:
        ground_tiles, ground = self._ground()
        objects = tmx.ObjectLayer("Objects", list(self._objects(ground_tiles.count + 1)))
        paths = tmx.ObjectLayer("Paths", list(self._paths()), visible=False)
        tiled = tmx.TiledMap(
            self._stage.camera.view_size,
            self._tile_size,
            [ground_tiles, *self._object_tiles()],
            [ground, objects, paths, *self._margins()],
            isometric=True,
            properties={"height_step": self._stage.scene.layout.height_step * self._scale},
        )
        warnings = tuple(
            Text("Your property {name} takes the place of the one that we write", name=name)
            for name in sorted(self._shadowed)
        )
        return Output(tmx.write_tmx(tiled), warnings, self._files)

    def _store(self, part: str, image: QImage) -> tmx.Image:
        name = f"{self._request.target.stem}-{part}.png"
        self._files[name] = png_bytes(image)
        return tmx.Image(name, image.width(), image.height())

    def _ground(self) -> tuple[tmx.Tileset, tmx.TileLayer]:
        camera = self._stage.camera
        terrain = camera.view_cells(self._stage.scene.terrain)
        codes = tile_codes(terrain, Rect(0, 0, *camera.view_size))
        used = np.union1d(codes, [0])
        width, height = self._tile_size[0], self._stamps.of_tile(1).image.height()
        sheet = blank_image(width * _SHEET_COLUMNS, height * (len(used) // _SHEET_COLUMNS + 1))
        tiles = {}
        with QPainter(sheet) as painter:
            for number, code in enumerate(used[1:].tolist()):
                row, column = divmod(number, _SHEET_COLUMNS)
                painter.drawImage(column * width, row * height, self._stamps.of_tile(code).image)
                material = TileLook.of(code).material.name.lower()
                tiles[number] = tmx.Tile(material, {"ground": material})
        offset = (0, height - self._tile_size[1])
        tileset = tmx.Tileset(
            "Ground", (width, height), self._store("ground", sheet), tiles, offset
        )
        return tileset, tmx.TileLayer("Ground", used.searchsorted(codes))

    def _objects(self, first_gid: int) -> Iterator[tmx.MapObject]:
        stage, projection = self._stage, self._stamps.projection
        drawn = draw_list(stage.boxes, projection)
        whole = stage.boxes[drawn.owners]
        named = set()
        for index, (x, y, *phase) in enumerate(pixel_spots(whole, self._stamps)):
            self._request.progress.report(index / len(whole))
            row = int(drawn.owners[index])
            thing, look = stage.things[row], self._renderer.look(row)
            image, left, top = self._stamps.of_object(look, *phase)
            key: Hashable = (look, *phase)
            if (drawn.pieces[index] != whole[index]).any():
                share = share_of(drawn, whole, index, projection)
                key, image = index, self._clipped(image, QPoint(x + left, y + top), share)
            foot = (
                (x + left + image.width() / 2) / self._scale,
                (y + top + image.height()) / self._scale,
            )
            foot_x, foot_y = projection.to_ground(*foot)
            placed = tmx.MapObject(
                foot_x * self._tile_size[1],
                foot_y * self._tile_size[1],
                image.width(),
                image.height(),
                thing.name,
                thing.shape,
                first_gid + self._tile_number(key, image, thing.shape),
                properties={"piece_of": thing.id},
            )
            if row not in named:
                named.add(row)
                placed = replace(placed, id=thing.id, properties=self._properties(row))
            yield placed

    def _clipped(self, image: QImage, corner: QPoint, share: list[QPolygonF]) -> QImage:
        clipped = blank_image(image.width(), image.height())
        with QPainter(clipped) as painter:
            painter.translate(-corner)
            painter.scale(self._scale, self._scale)
            clip_to(painter, share)
            painter.resetTransform()
            painter.drawImage(0, 0, image)
        return clipped

    def _tile_number(self, key: Hashable, image: QImage, shape: str) -> int:
        if key not in self._numbers:
            number = self._numbers[key] = len(self._numbers)
            self._tiles[number] = tmx.Tile(shape, image=self._store(f"{shape}-{number}", image))
        return self._numbers[key]

    def _object_tiles(self) -> Iterator[tmx.Tileset]:
        if images := [tile.image for tile in self._tiles.values() if tile.image]:
            largest = max(each.width for each in images), max(each.height for each in images)
            yield tmx.Tileset("Objects", largest, tiles=self._tiles)

    def _properties(self, row: int) -> tmx.Properties:
        thing, box = self._stage.things[row], self._stage.boxes[row].tolist()
        ours = {f"box_{name}": value for name, value in zip(Box._fields, box, strict=True)}
        ours["facing"] = self._renderer.look(row).facing
        self._shadowed |= ours.keys() & dict(thing.properties)
        return ours | dict(thing.properties)

    def _paths(self) -> Iterator[tmx.MapObject]:
        camera, unit = self._stage.camera, self._tile_size[1]
        for thing in self._stage.things:
            if route := thing.route:
                x, y, _ = thing.box.middle
                start_x, start_y = camera.to_view(x, y)
                stops = [camera.to_view(x + dx, y + dy) for dx, dy, _ in ((0, 0, 0), *route.points)]
                yield tmx.MapObject(
                    start_x * unit,
                    start_y * unit,
                    name=thing.name,
                    type="path",
                    polyline=[((x - start_x) * unit, (y - start_y) * unit) for x, y in stops],
                    properties={
                        "path_of": thing.id,
                        "speed": float(route.speed),
                        "loop": route.loop,
                        "steer": route.steer,
                        "climb": ",".join(f"{z:g}" for z in (0, *(p[2] for p in route.points))),
                    },
                )

    def _margins(self) -> Iterator[tmx.ObjectLayer]:
        """Tiled's own pictures reach only as far as the tiles and the layers' offsets."""
        frame = frame_of(self._stage, self._scale)
        width, depth = self._stage.camera.view_size
        half_width, half_height = self._tile_size[0] // 2, self._tile_size[1] // 2
        before = frame.x() + depth * half_width, frame.y()
        right, bottom = frame.x() + frame.width(), frame.y() + frame.height()
        after = right - width * half_width, bottom - (width + depth) * half_height
        for name, offset in (("Margin above", before), ("Margin below", after)):
            if any(offset):
                yield tmx.ObjectLayer(name, [], offset=offset)
