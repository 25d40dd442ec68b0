"""Conversions between picture files and arrays of pixels, `[y, x, RGBA]`."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageColor, ImageOps, PngImagePlugin, UnidentifiedImageError

from workbench.core import DocumentError, Text, limits, verbatim
from workbench.core.errors import naming
from workbench.core.model.sheets import Sheet
from workbench.grid.cells import read_only
from workbench.io import aseprite
from workbench.io.links import read_linked

Rgba = NDArray[np.uint8]
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", *aseprite.SUFFIXES)
_ON_ITS_SIDE = (5, 6, 7, 8)
"""The EXIF orientations that swap width and height."""

# Photoshop keeps its history in a text chunk, which can be far past Pillow's default of 1 MB.
PngImagePlugin.MAX_TEXT_CHUNK = limits.EXPANDED_BYTES


@contextmanager
def opened_image(data: bytes) -> Iterator[Image.Image]:
    """Open a picture whose size is within the limits. Faults in the block are named as its own."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            if aseprite.is_aseprite(data):
                image = aseprite.read_aseprite(data)
            else:
                image = Image.open(io.BytesIO(data), formats=FORMATS)
        with image:
            limits.require_image_within(*image.size)
            yield image
    except DocumentError:
        raise
    except Image.DecompressionBombError as error:
        cause = Text("the image has more than {limit:,} pixels", limit=limits.IMAGE_PIXELS)
        raise DocumentError(cause) from error
    except UnidentifiedImageError as error:
        raise DocumentError(Text("this is not a readable picture")) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise DocumentError(Text("the picture is damaged or cut short")) from error


def image_size(data: bytes) -> tuple[int, int]:
    """The width and height of a picture that is whole, as far as its checksums tell."""
    with opened_image(data) as image:
        image.verify()
    with opened_image(data) as image:
        # Pillow gives a TIFF's size as it is shown, and the others' as they are stored.
        is_turned = image.format != "TIFF" and _orientation(image) in _ON_ITS_SIDE
        return (image.height, image.width) if is_turned else image.size


def is_read_alike(data: bytes) -> bool:
    """Whether Tiled and game engines see the picture that we do. If not, they need a PNG of it."""
    if aseprite.is_aseprite(data):
        return False
    with opened_image(data) as image:
        return _orientation(image) == 1


def _orientation(image: Image.Image) -> int:
    # A PNG's own `getexif` decodes all its pixels, to look behind them.
    return int(Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1))


def upright(image: Image.Image) -> Image.Image:
    """The picture turned as its EXIF data says."""
    return image if _orientation(image) == 1 else ImageOps.exif_transpose(image) or image


def read_pixels(data: bytes) -> Rgba:
    """The pixels of a picture file of any of our formats."""
    with opened_image(data) as image:
        image = upright(image)
        if image.mode.startswith("I;16"):  # Pillow's conversion would clip it, not scale it.
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        return read_only(np.asarray(image.convert("RGBA")))


def png_of(pixels: NDArray[Any]) -> bytes:
    """A PNG file of RGB or RGBA pixels of 8 bits, or of `[y, x]` greys of 8 or 16."""
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "PNG")
    return stream.getvalue()


def sheet_bytes(sheet: Sheet) -> bytes:
    """The picture file, as it is now if it is linked."""
    return read_linked(sheet.path) if sheet.path else sheet.data


def sheet_pixels(sheet: Sheet) -> Rgba:
    with naming(Path(sheet.path)) if sheet.path else naming(place=verbatim(sheet.name)):
        pixels = read_pixels(sheet_bytes(sheet))
    if not sheet.transparent:
        return pixels
    is_key = (pixels[..., :3] == ImageColor.getrgb(sheet.transparent)).all(axis=2, keepdims=True)
    return read_only(np.where(is_key, np.uint8(0), pixels))
