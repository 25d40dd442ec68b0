"""Art kept as little images at the scale that it is shown at, so that drawing is only copying."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from PySide6.QtGui import QImage, QPainter

from workbench.scene.model import Vector
from workbench.scene.projection import Projection
from workbench_ui.scene.art import Art, Look, art_for
from workbench_ui.scene.ground import THICKNESS, tile_art
from workbench_ui.widgets.images import blank_image

PHASES = 4
"""Stamps are placed to this fraction of a pixel."""
_LONGEST_SIDE = 1024
_BUDGET_BYTES = 96 * 2**20


class Stamp(NamedTuple):
    image: QImage
    left: int
    top: int
    """Where the image starts, from the whole pixel of the art's origin."""


class Stamps:
    """For one thread. An origin is given as its fraction of a pixel, in `PHASES`."""

    def __init__(self, projection: Projection, scale: float) -> None:
        self.projection = projection
        self.scale = scale
        self._held: dict[Hashable, Stamp] = {}
        self._bytes = 0

    def suits(self, size: Vector) -> bool:
        """A larger picture is better drawn afresh, and only where it is seen."""
        w, d, h = size
        width = (w + d) / 2 * self.projection.tile_width
        height = (w + d) / 2 * self.projection.tile_height + h * self.projection.height_step
        return max(width, height) * self.scale <= _LONGEST_SIDE

    def of_object(self, look: Look, across: int = 0, down: int = 0) -> Stamp:
        key = look, across, down
        return self._held.get(key) or self._keep(
            key, self.make(art_for(look), look.size, across, down)
        )

    def of_tile(self, code: int, across: int = 0, down: int = 0) -> Stamp:
        key = code, across, down
        if stamp := self._held.get(key):
            return stamp
        art = tile_art(code, self.projection)
        return self._keep(key, self.make(art, (1, 1, 0), across, down, below=THICKNESS))

    def make(
        self, art: Art, size: Vector, across: int = 0, down: int = 0, below: float = 0
    ) -> Stamp:
        """`below` is more room under the box, in tile heights."""
        w, d, h = size
        x, y = across / PHASES, down / PHASES
        half_width = self.projection.tile_width * self.scale / 2
        left, right = math.floor(x - d * half_width), math.ceil(x + w * half_width)
        top = math.floor(y - h * self.projection.height_step * self.scale)
        bottom = math.ceil(y + ((w + d) / 2 + below) * self.projection.tile_height * self.scale)
        # An even width puts the middle, which Tiled hangs a picture by, on a whole pixel.
        image = blank_image(right - left + (right - left) % 2, bottom - top)
        with QPainter(image) as painter:
            painter.translate(x - left, y - top)
            painter.scale(self.scale, self.scale)
            art.paint(painter)
        return Stamp(image, left, top)

    def _keep(self, key: Hashable, stamp: Stamp) -> Stamp:
        if self._bytes > _BUDGET_BYTES:
            self._held.clear()
            self._bytes = 0
        self._held[key] = stamp
        self._bytes += stamp.image.sizeInBytes()
        return stamp
