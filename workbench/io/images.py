"""Between picture files and arrays of pixels, `[y, x, RGBA]`."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, UnidentifiedImageError

from workbench.core import DocumentError, Text, limits, verbatim
from workbench.core.art import Sheet
from workbench.core.errors import naming
from workbench.grid.cells import read_only
from workbench.io.links import read_linked

Rgba = NDArray[np.uint8]
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")


@contextmanager
def opened_image(data: bytes) -> Iterator[Image.Image]:
    """Its size is within the limits, and no pixel is decoded until the block asks for one."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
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
        return image.size


def read_pixels(data: bytes) -> Rgba:
    with opened_image(data) as image:
        if image.mode.startswith("I;16"):  # Pillow's conversion would clip it, not scale it.
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        return read_only(np.asarray(image.convert("RGBA")))


def png_of(pixels: NDArray[Any]) -> bytes:
    """From RGB or RGBA of 8 bits, or from `[y, x]` grey of 8 or 16."""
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
