"""Between Qt's images, numpy's arrays and PNG bytes. All of it works on any thread."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from workbench.core import DocumentError, Text, limits


def blank_image(width: int, height: int) -> QImage:
    """A transparent image to paint on, refused if it is past the limits."""
    limits.require_image_within(width, height)
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def image_from_pixels(pixels: NDArray[np.uint8]) -> QImage:
    """From `[y, x, channel]`, with three channels (RGB) or four (RGBA)."""
    height, width, channels = pixels.shape
    layout = QImage.Format.Format_RGB888 if channels == 3 else QImage.Format.Format_RGBA8888
    packed = np.ascontiguousarray(pixels)
    return QImage(packed.data, width, height, width * channels, layout).copy()


def pixels_of(image: QImage) -> NDArray[np.uint8]:
    """As `[y, x, RGBA]`."""
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    flat = np.frombuffer(rgba.constBits(), np.uint8)
    return flat.reshape(rgba.height(), rgba.width(), 4).copy()


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(image):
        raise DocumentError(Text("the picture cannot be encoded ({why})", why=writer.errorString()))
    return bytes(buffer.data().data())


def read_png(data: bytes) -> QImage:
    """The size is checked against the limits before any pixel is decoded."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer, b"png")
    limits.require_image_within(reader.size().width(), reader.size().height())
    image = reader.read()
    if image.isNull():
        raise DocumentError(Text("this is not a readable PNG image"))
    return image
