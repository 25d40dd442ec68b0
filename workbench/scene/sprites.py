"""Embedded pictures: checking them, and finding the box that holds one."""

import math
import struct
import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, Text, limits
from workbench.scene.model import LONGEST, Sprite
from workbench.scene.projection import Projection

LONGEST_SIDE = 2048
MOST_SPRITES = 1000
MOST_PIXELS = 2**25
_START = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"


def png_size(png: bytes) -> tuple[int, int]:
    """The width and height of a whole PNG file within the limit. No pixel is decoded."""
    if not png.startswith(_START):
        raise DocumentError(Text("this is not a readable PNG image"))
    if not _is_whole(png):
        raise DocumentError(Text("the PNG image is damaged or cut short"))
    width, height = struct.unpack_from(">II", png, len(_START))
    if not width or not height:
        raise DocumentError(Text("this is not a readable PNG image"))
    limits.require_within(max(width, height), LONGEST_SIDE, Text("the sprite's side in pixels"))
    return width, height


def require_room(sprites: Iterable[Sprite]) -> None:
    sizes = [png_size(sprite.png) for sprite in sprites]
    limits.require_within(len(sizes), MOST_SPRITES, Text("the number of sprites"))
    limits.require_within(
        sum(map(math.prod, sizes)), MOST_PIXELS, Text("the sprites' total of pixels")
    )


def fit(
    opaque: NDArray[np.bool_], w: float, d: float, tile_pixels: float, projection: Projection
) -> tuple[tuple[float, float], float]:
    """The anchor and the height that stand a picture on a footprint with nothing cut off.

    A picture of a box is lowered until it meets the footprint's near edges. One that would then
    leave the footprint mostly bare, such as a figure or a post, stands on its middle.
    """
    rows, columns = np.nonzero(opaque if opaque.any() else ~opaque)
    anchor_x = float(columns.min() + columns.max() + 1) / 2
    scale = tile_pixels / projection.tile_width
    slope = projection.tile_height / projection.tile_width
    across, down = columns + 0.5 - anchor_x, rows + 0.5
    half_height = (w + d) * tile_pixels * slope / 4
    near_corner = (w - d) * tile_pixels / 4
    floor = np.maximum(half_height - np.abs(across - near_corner) * slope, -half_height)
    anchor_y = math.ceil((down - floor).max())
    near_half = w * d * tile_pixels**2 * slope / 4
    if np.count_nonzero(down > anchor_y) < 0.6 * near_half:
        anchor_y = max(anchor_y, int(rows.max()) + 1)
    far_edge = np.minimum(np.abs(across + near_corner) * slope - half_height, half_height)
    height = (far_edge - (down - anchor_y)).max() / (projection.height_step * scale)
    return (anchor_x, anchor_y), min(max(math.ceil(4 * height) / 4, 0), LONGEST)


def _is_whole(png: bytes) -> bool:
    view, start = memoryview(png), 8
    while start + 12 <= len(png):
        end = start + 8 + int.from_bytes(view[start : start + 4])
        if zlib.crc32(view[start + 4 : end]).to_bytes(4) != png[end : end + 4]:
            return False
        if png[start + 4 : start + 8] == b"IEND":
            return True
        start = end + 4
    return False
