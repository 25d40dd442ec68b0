"""Conversions between Qt's images, numpy's arrays and PNG bytes. They work on any thread."""

import struct
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter

from workbench.core import DocumentError, Text, limits

_BAND_ROWS = 64


def blank_image(width: int, height: int) -> QImage:
    """A transparent image to paint on, refused if it is past the limits."""
    limits.require_image_within(width, height)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def image_from_pixels(pixels: NDArray[np.uint8]) -> QImage:
    """An image of `[y, x, channel]`, with three channels (RGB) or four (RGBA)."""
    height, width, channels = pixels.shape
    layout = QImage.Format.Format_RGB888 if channels == 3 else QImage.Format.Format_RGBA8888
    packed = np.ascontiguousarray(pixels)
    return QImage(packed.data, width, height, width * channels, layout).copy()


def pixels_of(image: QImage) -> NDArray[np.uint8]:
    """An image's pixels, as `[y, x, RGBA]`."""
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    flat = np.frombuffer(rgba.constBits(), np.uint8)
    return flat.reshape(rgba.height(), rgba.width(), 4).copy()


def resized(image: QImage, width: int, height: int) -> QImage:
    """Resize pixel art evenly: crisply up to a whole multiple, and then smoothly down."""
    across, down = -(-width // image.width()), -(-height // image.height())
    plain = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    larger = plain.scaled(across * image.width(), down * image.height())
    return larger.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)


def words_of(square: QImage) -> NDArray[np.uint32]:
    """The premultiplied pixels of an image, as `mosaic_of` takes them."""
    return np.frombuffer(square.constBits(), np.uint32).reshape(square.height(), -1).copy()


def mosaic_of(keys: NDArray[Any], square_of: Callable[[int], NDArray[np.uint32]]) -> QImage:
    """Lay out the square of each key in one image. That is much faster than drawing each."""
    used = np.unique(keys)
    squares = np.stack([square_of(key) for key in used.tolist()])
    (rows, columns), (_, down, across) = keys.shape, squares.shape
    image = QImage(columns * across, rows * down, QImage.Format.Format_ARGB32_Premultiplied)
    target = np.frombuffer(image.bits(), np.uint32).reshape(rows, down, columns, across)
    target[:] = squares[used.searchsorted(keys)].transpose(0, 2, 1, 3)
    return image


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(image):
        raise DocumentError(Text("the picture cannot be encoded ({why})", why=writer.errorString()))
    return bytes(buffer.data().data())


def tiled_png_bytes(image: QImage) -> bytes:
    """Encode a large picture of repeated tiles as PNG.

    Qt and Pillow try each filter on every row, which takes far longer and gains nothing there.
    """
    width, height = image.width(), image.height()
    packer, packed = zlib.compressobj(1), []
    rows = np.zeros((_BAND_ROWS, 1 + 4 * width), np.uint8)  # Each begins with its filter: none.
    for top in range(0, height, _BAND_ROWS):
        count = min(_BAND_ROWS, height - top)
        band = image.copy(0, top, width, count)
        band.convertTo(QImage.Format.Format_RGBA8888)
        rows[:count, 1:] = np.frombuffer(band.constBits(), np.uint8).reshape(count, -1)
        packed.append(packer.compress(rows[:count].data))
    chunks = (
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0),
        b"".join([b"IDAT", *packed, packer.flush()]),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in chunks
    )
