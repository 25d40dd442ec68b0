"""Drawing the layers of a Tiled map as Tiled does, for the canvas and the exports of any kind."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QImage, QPainter, QPen, QTextOption

from workbench.core import Progress
from workbench.grid.cells import Rect
from workbench.io.images import Rgba
from workbench.io.maps.tiled import geometry
from workbench.io.maps.tiled.elements import argb_of
from workbench.io.maps.tiled.nodes import Node
from workbench.io.maps.tiled.pictures import MapImages, flipped
from workbench.io.maps.tiled.records import (
    NO_TINT,
    TRANSPOSED,
    Gids,
    ImageLayer,
    MapLayer,
    MapObject,
    ObjectLayer,
    TiledMap,
    TileLayer,
    Tint,
)
from workbench_ui.widgets.images import blank_image, image_from_pixels, mosaic_of, words_of

_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_LARGEST_MOSAIC_CELL = 16
"""The cell size in pixels up to which copying whole rows of tiles beats drawing each."""
_SMALLEST_OVERHANG_CELL = 4
"""The cell size in pixels below which a tile is cut to its cell."""
_BAND_PIXELS = 2**21
_MODE = QPainter.CompositionMode
_BLENDS = {
    "add": _MODE.CompositionMode_Plus,
    "multiply": _MODE.CompositionMode_Multiply,
    "screen": _MODE.CompositionMode_Screen,
    "overlay": _MODE.CompositionMode_Overlay,
    "darken": _MODE.CompositionMode_Darken,
    "lighten": _MODE.CompositionMode_Lighten,
    "color-dodge": _MODE.CompositionMode_ColorDodge,
    "color-burn": _MODE.CompositionMode_ColorBurn,
    "hard-light": _MODE.CompositionMode_HardLight,
    "soft-light": _MODE.CompositionMode_SoftLight,
    "difference": _MODE.CompositionMode_Difference,
    "exclusion": _MODE.CompositionMode_Exclusion,
}
_ALIGNMENTS = {
    ("halign", "center"): Qt.AlignmentFlag.AlignHCenter,
    ("halign", "right"): Qt.AlignmentFlag.AlignRight,
    ("halign", "justify"): Qt.AlignmentFlag.AlignJustify,
    ("valign", "center"): Qt.AlignmentFlag.AlignVCenter,
    ("valign", "bottom"): Qt.AlignmentFlag.AlignBottom,
}


@dataclass(frozen=True)
class PlacedTile:
    """A tile as it is drawn: flipped and tinted."""

    image: QImage
    box: QRectF
    """The tile's place, measured from the bottom left corner of its cell."""


def is_drawn(each: MapObject) -> bool:
    """Whether an object is a visible tile or text. Shapes are for the designer alone."""
    return each.visible and bool(each.gid or each.text)


def enter_layer(painter: QPainter, layer: MapLayer) -> None:
    """Give the painter a layer's opacity, blend mode and offset."""
    painter.setOpacity(painter.opacity() * layer.opacity)
    if layer.blend in _BLENDS:
        painter.setCompositionMode(_BLENDS[layer.blend])
    painter.translate(*layer.offset)


class MapPicture:
    """Draws a map. Painters count its pixels, as in `geometry`. Pictures are read once."""

    def __init__(self, tiled: TiledMap, images: MapImages | None = None) -> None:
        self.map = tiled
        self.bounds = geometry.picture_bounds(tiled)
        self._images = images or MapImages()
        self._placed: dict[tuple[int, Tint], PlacedTile] = {}
        self._squares: dict[tuple[int, Tint, int, int], NDArray[np.uint32]] = {}
        self._reaches: dict[MapLayer, QRectF] = {}
        self._brushes: dict[MapLayer, QBrush] = {}

    def image(self, progress: Progress) -> QImage:
        """The picture that tmxrasterizer gives, but for the outlines of shapes."""
        x, y, width, height = self.bounds
        image, step = blank_image(width, height), max(_BAND_PIXELS // width, 1)
        image.reinterpretAsFormat(QImage.Format.Format_ARGB32)  # Blending then rounds as Tiled's.
        with QPainter(image) as painter:
            painter.translate(-x, -y)
            for top in range(0, height, step):
                progress.report(0.5 * top / height)
                painter.setClipRect(band := QRectF(x, y + top, width, step))
                self.draw(painter, band)
        return image

    def draw(self, painter: QPainter, area: QRectF) -> None:
        """Draw what the visible layers have in `area`."""
        for layer in self.map.flat_layers:
            if layer.visible:
                self.draw_layer(painter, layer, area)

    def draw_layer(self, painter: QPainter, layer: MapLayer, area: QRectF) -> None:
        """Draw one of the map's `flat_layers`."""
        painter.save()
        enter_layer(painter, layer)
        area = area.translated(-layer.offset[0], -layer.offset[1])
        match layer:
            case TileLayer():
                self._draw_tiles(painter, layer, area)
            case ImageLayer():
                self._draw_image(painter, layer, area)
            case ObjectLayer():
                drawn = list(filter(is_drawn, layer.objects))
                if layer.top_down:
                    drawn.sort(key=lambda each: each.y)
                for each in drawn:
                    self.draw_object(painter, each, layer.tint)
        painter.restore()

    def draw_object(self, painter: QPainter, each: MapObject, tint: Tint = NO_TINT) -> None:
        painter.save()
        painter.setOpacity(painter.opacity() * each.opacity)
        painter.translate(*geometry.object_point(self.map, each.x, each.y))
        painter.rotate(each.rotation)
        if each.gid:
            tile = self.placed(each.gid, tint)
            width, height = geometry.object_size(self.map, each)
            across, down = geometry.tile_anchor(self.map, each.gid)
            painter.translate(-across * width, (1 - down) * height)
            painter.scale(width / tile.box.width(), height / tile.box.height())
            painter.drawImage(tile.box, tile.image)
        else:
            _draw_text(painter, each)
        painter.restore()

    def has_picture(self, gid: int) -> bool:
        found = self.map.tileset_of(gid)
        return found is not None and self._images.tile(*found) is not None

    def placed(self, gid: int, tint: Tint = NO_TINT) -> PlacedTile:
        if (gid, tint) not in self._placed:
            self._placed[gid, tint] = self._place(gid, tint)
        return self._placed[gid, tint]

    def _place(self, gid: int, tint: Tint) -> PlacedTile:
        found, frames = self.map.tileset_of(gid), self.map.tile_of(gid).animation
        own = found and self._images.tile(*found)
        shown = self._images.tile(found[0], frames[0][0]) if found and frames else own
        width, height = self.map.tile_size
        if found is None or own is None or shown is None:
            return PlacedTile(_missing_mark(width, height), QRectF(0, -height, width, height))
        tileset = found[0]
        box = QRectF(0, -own.shape[0], own.shape[1], own.shape[0])
        scale_x = scale_y = 1.0
        if tileset.fits_grid:
            scale_x, scale_y = width / box.width(), height / box.height()
            if tileset.keeps_aspect:
                scale_x = scale_y = min(scale_x, scale_y)
            box = QRectF(0, 0, box.width() * scale_x, box.height() * scale_y)
            box.moveCenter(QPointF(width / 2, -height / 2))
        if gid & TRANSPOSED:
            box = QRectF(box.left(), box.bottom() - box.width(), box.height(), box.width())
        shown = flipped(shown, gid)
        box.translate(tileset.offset[0] * scale_x, tileset.offset[1] * scale_y)
        return PlacedTile(_tinted(shown, tint), box)

    def _draw_image(self, painter: QPainter, layer: ImageLayer, area: QRectF) -> None:
        pixels = self._images.pixels(layer.image) if layer.image else None
        if pixels is None:
            return
        if layer not in self._brushes:
            self._brushes[layer] = QBrush(_tinted(pixels, layer.tint))
        box, wide = QRectF(0, 0, pixels.shape[1], pixels.shape[0]), area.adjusted(-1, -1, 1, 1)
        if layer.repeat[0]:
            box = QRectF(wide.x(), 0, wide.width(), box.height())
        if layer.repeat[1]:
            box = QRectF(box.x(), wide.y(), box.width(), wide.height())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._brushes[layer])
        painter.drawRect(box)

    def _draw_tiles(self, painter: QPainter, layer: TileLayer, area: QRectF) -> None:
        reach, (width, height) = self._reach(layer), self.map.tile_size
        corners = area.adjusted(-reach.right(), -reach.bottom(), -reach.left(), -reach.top())
        cells = self._cells_hung_in(corners).clipped(layer.bounds)
        gids = layer.gids_in(cells)
        if not gids.any():
            return
        device = painter.deviceTransform()
        across = min(width, math.ceil(abs(device.m11()) * width - 1e-6))
        down = min(height, math.ceil(abs(device.m22()) * height - 1e-6))
        far = across < min(width, _SMALLEST_OVERHANG_CELL)
        fits = far or QRectF(0, -height, width, height).contains(reach)
        small = 0 < min(across, down) <= max(across, down) <= _LARGEST_MOSAIC_CELL
        if fits and small and not self.map.isometric:
            box = QRectF(cells.x * width, cells.y * height, cells.w * width, cells.h * height)
            mosaic = mosaic_of(gids, lambda gid: self._square(gid, layer.tint, across, down))
            painter.drawImage(box, mosaic)
            return
        rows, columns = self._in_drawing_order(gids)
        left, bottom = geometry.cell_corner(self.map, columns + cells.x, rows + cells.y)
        used = gids[rows, columns].tolist()
        tiles = {gid: self.placed(gid, layer.tint) for gid in set(used)}
        for gid, x, y in zip(used, left.tolist(), bottom.tolist(), strict=True):
            tile = tiles[gid]
            painter.drawImage(tile.box.translated(x, y), tile.image)

    def _reach(self, layer: TileLayer) -> QRectF:
        """The box round all of a layer's tiles, each from its cell's corner."""
        if layer not in self._reaches:
            reach = QRectF()
            for gid in filter(None, np.unique(layer.gids).tolist()):
                reach |= self.placed(gid, layer.tint).box
            self._reaches[layer] = reach
        return self._reaches[layer]

    def _cells_hung_in(self, area: QRectF) -> Rect:
        """The cells whose bottom left corner lies in `area`, and perhaps a few more."""
        (width, height), (left, bottom) = self.map.tile_size, geometry.cell_corner(self.map, 0, 0)
        x = (np.array([area.left(), area.right()] * 2) - left) / width
        y = (np.repeat([area.top(), area.bottom()], 2) - bottom) / height
        if self.map.isometric:
            x, y = y + x, y - x
        first = math.floor(x.min()), math.floor(y.min())
        return Rect.spanning(first, (math.ceil(x.max()), math.ceil(y.max())))

    def _in_drawing_order(self, gids: Gids) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        rows, columns = np.nonzero(gids)
        if self.map.isometric:
            order = np.lexsort((columns, rows + columns))
        else:
            leftward, upward = (word in self.map.render_order for word in ("left", "up"))
            order = np.lexsort((-columns if leftward else columns, -rows if upward else rows))
        return rows[order], columns[order]

    def _square(self, gid: int, tint: Tint, across: int, down: int) -> NDArray[np.uint32]:
        """What a tile shows in its own cell, at this many pixels."""
        key = gid, tint, across, down
        if key not in self._squares:
            width, height = self.map.tile_size
            image = blank_image(width, height)
            if gid:
                tile = self.placed(gid, tint)
                with QPainter(image) as painter:
                    painter.drawImage(tile.box.translated(0, height), tile.image)
            smooth = Qt.TransformationMode.SmoothTransformation
            self._squares[key] = words_of(image.scaled(across, down, mode=smooth))
        return self._squares[key]


def _draw_text(painter: QPainter, each: MapObject) -> None:
    style = Node(dict(each.text_style))
    font = QFont(style.text("fontfamily", "sans-serif"))
    font.setPixelSize(min(max(style.integer("pixelsize", 16), 1), 4096))
    font.setBold(style.flag("bold"))
    font.setItalic(style.flag("italic"))
    font.setUnderline(style.flag("underline"))
    font.setStrikeOut(style.flag("strikeout"))
    font.setKerning(style.flag("kerning", True))
    option = QTextOption()
    for pair in each.text_style.items() & _ALIGNMENTS.keys():
        option.setAlignment(option.alignment() & ~Qt.AlignmentFlag.AlignLeft | _ALIGNMENTS[pair])
    if not style.flag("wrap"):
        option.setWrapMode(QTextOption.WrapMode.ManualWrap)
    painter.setFont(font)
    painter.setPen(QColor(argb_of(style.text("color")) or "black"))
    painter.drawText(QRectF(0, 0, each.width, each.height), each.text, option)


def _tinted(pixels: Rgba, tint: Tint) -> QImage:
    plain = image_from_pixels(pixels).convertToFormat(_FORMAT)
    if tint == NO_TINT:
        return plain
    image = plain.copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        painter.fillRect(image.rect(), QColor.fromRgbF(*tint[:3]))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, plain)
        painter.fillRect(image.rect(), QColor.fromRgbF(*tint))
    return image


def _missing_mark(width: int, height: int) -> QImage:
    """A red cross, where Tiled shows one."""
    image, box = blank_image(width, height), QRectF(0.5, 0.5, width - 1, height - 1)
    pen = QPen(QColor("red"), 1, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.MiterJoin)
    with QPainter(image) as painter:
        painter.fillRect(box, QColor(0, 0, 0, 128))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen)
        painter.drawRect(box)
        painter.drawLine(box.topLeft(), box.bottomRight())
        painter.drawLine(box.topRight(), box.bottomLeft())
    return image
