"""A sheet of tiles at any size: the built-in art, or a designer's own."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from workbench.core import DocumentError, Text
from workbench.core.errors import naming
from workbench.dungeon.artpath import locate
from workbench.dungeon.model import ThingType
from workbench.dungeon.sheet import COLUMNS, ROWS, VARIANTS, Slot, Slots
from workbench.io.files import read_file
from workbench_ui.dungeon import art
from workbench_ui.dungeon.sprites import Pixels
from workbench_ui.widgets.images import blank_image, image_from_pixels, read_png

SMALLEST_TILE, LARGEST_TILE = 8, 256
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_FLOORS = 2 * VARIANTS


class Tileset:
    def __init__(self, sheet: QImage) -> None:
        self.side = sheet.width() // COLUMNS
        self._sheet = sheet.convertToFormat(_FORMAT)
        self.tile = lru_cache(maxsize=256)(self._tile)
        """The image of a slot, so many pixels a side."""
        self._ground = lru_cache(maxsize=2)(self._ground_tiles)

    def sprite(self, slot: int, size: int, types: tuple[ThingType, ...]) -> QImage:
        """As `tile`, for slots that may be those of the designer's own types."""
        if slot < COLUMNS * ROWS:
            return self.tile(slot, size)
        return type_sprite(types[slot - COLUMNS * ROWS], size)

    def sheet(self, size: int, types: tuple[ThingType, ...] = ()) -> QImage:
        count = COLUMNS * ROWS + len(types)
        image = blank_image(COLUMNS * size, -(-count // COLUMNS) * size)
        with QPainter(image) as painter:
            for slot in range(count):
                row, column = divmod(slot, COLUMNS)
                painter.drawImage(column * size, row * size, self.sprite(slot, size, types))
        return image

    def mosaic(self, slots: Slots, shadows: Slots, size: int) -> QImage:
        """The ground as one image. Copying by numpy takes a fraction of a draw call a tile."""
        shaded = Slot.SHADOW + (shadows - 1) * _FLOORS + (slots - int(Slot.ROOM))
        index = np.where(shadows, shaded, slots)
        height, width = index.shape
        image = QImage(width * size, height * size, _FORMAT)
        target = np.frombuffer(image.bits(), np.uint32).reshape(height, size, width, size)
        target[...] = self._ground(size)[index].transpose(0, 2, 1, 3)
        return image

    def _tile(self, slot: int, size: int) -> QImage:
        row, column = divmod(slot, COLUMNS)
        side = self.side
        return _resized(self._sheet.copy(column * side, row * side, side, side), size)

    def _ground_tiles(self, size: int) -> np.typing.NDArray[np.uint32]:
        """Every slot before the shadows, and then each floor under each shadow."""
        images = [self.tile(slot, size) for slot in range(Slot.SHADOW)]
        for shadow in range(Slot.SHADOW, Slot.STAIRS):
            for floor in images[Slot.ROOM : Slot.ROOM + _FLOORS]:
                images.append(floor.copy())
                with QPainter(images[-1]) as painter:
                    painter.drawImage(0, 0, self.tile(shadow, size))
        flat = [np.frombuffer(image.constBits(), np.uint32) for image in images]
        return np.stack(flat).reshape(-1, size, size)


@cache
def built_in() -> Tileset:
    return _from_pixels(art.screen_sheet())


@cache
def for_paper() -> Tileset:
    return _from_pixels(art.paper_sheet())


def load_tileset(path: Path) -> Tileset:
    with naming(path):
        sheet = read_png(read_file(path))
        side = sheet.width() // COLUMNS
        whole = sheet.width() == side * COLUMNS and sheet.height() >= side * ROWS
        if not (whole and SMALLEST_TILE <= side <= LARGEST_TILE):
            raise DocumentError(
                Text(
                    "a tileset is {columns} tiles across and {rows} down, each {least} to {most}"
                    " pixels square, but this picture is {width}×{height}",
                    columns=COLUMNS,
                    rows=ROWS,
                    least=SMALLEST_TILE,
                    most=LARGEST_TILE,
                    width=sheet.width(),
                    height=sheet.height(),
                )
            )
    return Tileset(sheet)


def art_for(tileset: str, document: Path | None) -> tuple[Tileset, Text | None]:
    """The art to draw with and, if the designer's own cannot be had, a warning."""
    if not tileset:
        return built_in(), None
    try:
        if path := locate(tileset, document.parent if document else Path()):
            return load_tileset(path), None
        why = Text("the tileset's path cannot be used")
    except DocumentError as error:
        why = error.text
    return built_in(), Text("Drawn with the built-in tileset. {why}", why=why)


def type_sprite(defined: ThingType, size: int) -> QImage:
    return _type_sprite(defined.name.strip()[:1].upper(), defined.color, defined.sprite, size)


@lru_cache(maxsize=256)
def _type_sprite(initial: str, color: str, png: bytes, size: int) -> QImage:
    picture = QImage.fromData(png) if png else QImage()
    side = size if picture.isNull() else max(picture.width(), picture.height())
    image = blank_image(side, side)
    with QPainter(image) as painter:
        if picture.isNull():
            _draw_token(painter, initial, QColor(color), size)
        else:
            painter.drawImage((side - picture.width()) // 2, side - picture.height(), picture)
    return _resized(image, size)


def _draw_token(painter: QPainter, initial: str, color: QColor, size: int) -> None:
    disc = QRectF(0.12 * size, 0.12 * size, 0.76 * size, 0.76 * size)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(art.ROCK_COLOR), size / 14))
    painter.setBrush(color)
    painter.drawEllipse(disc)
    font = QFont()
    font.setBold(True)
    font.setPixelSize(max(size // 2, 1))
    painter.setFont(font)
    painter.setPen(QColor(art.ROCK_COLOR if color.lightness() > 110 else "white"))
    painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, initial)


def _from_pixels(pixels: Pixels) -> Tileset:
    return Tileset(image_from_pixels(pixels))


def _resized(square: QImage, size: int) -> QImage:
    """Hard pixels up to a whole multiple and then smoothly down, so that they stay even."""
    multiple = -(-size // square.width()) * square.width()
    smooth = Qt.TransformationMode.SmoothTransformation
    larger = square.scaled(multiple, multiple)
    return larger.scaled(size, size, mode=smooth).convertToFormat(_FORMAT)
