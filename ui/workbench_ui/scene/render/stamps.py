"""Art kept as little images at the scale that it is shown at, so that drawing is only copying."""

import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QImage, QPainter

from workbench.scene.projection import Floats, Projection
from workbench_ui.scene.render.art import Art
from workbench_ui.widgets.images import blank_image

PHASES = 4
"""The number of places within a pixel at which a stamp can lie."""
_LONGEST_SIDE = 1024
_BUDGET_BYTES = 96 * 2**20


class Stamp(NamedTuple):
    image: QImage
    left: int
    top: int
    """Where the image starts, from the whole pixel of the art's origin."""


class Stamps:
    """One thread's cache of drawn art. An origin is a fraction of a pixel, in `PHASES`.

    Art is asked for by a function and its arguments, which are also the key to its stamp.
    """

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self._held: dict[Hashable, Stamp | None] = {}
        self._bytes = 0

    def spots(self, corners: Floats, projection: Projection) -> list[list[int]]:
        """Place rows that start with x, y, z: the whole pixel across and down, then the phases."""
        exact = np.column_stack(projection.to_screen(*corners[:, :3].T))
        fine = np.rint(exact * (self.scale * PHASES)).astype(np.int64)
        spots: list[list[int]] = np.hstack(np.divmod(fine, PHASES)).tolist()
        return spots

    def paint(
        self, painter: QPainter, spot: list[int], art: Callable[..., Art], *key: Hashable
    ) -> None:
        """Draw the picture, with a painter that counts pixels."""
        x, y, across, down = spot
        whole_key = art, key, across, down
        stamp = self._held.get(whole_key)
        if stamp is None and whole_key not in self._held:
            stamp = self._keep(whole_key, art(*key), across, down)
        if stamp:
            painter.drawImage(x + stamp.left, y + stamp.top, stamp.image)
        else:
            painter.save()
            painter.translate(x + across / PHASES, y + down / PHASES)
            painter.scale(self.scale, self.scale)
            art(*key).paint(painter)
            painter.restore()

    def make(self, art: Art, across: int = 0, down: int = 0) -> Stamp:
        x, y, bounds = across / PHASES, down / PHASES, art.bounds
        left = math.floor(x + bounds.left() * self.scale)
        right = math.ceil(x + bounds.right() * self.scale)
        top = math.floor(y + bounds.top() * self.scale)
        bottom = math.ceil(y + bounds.bottom() * self.scale)
        # An even width puts the middle, which Tiled hangs a picture by, on a whole pixel.
        image = blank_image(max(right - left + (right - left) % 2, 2), max(bottom - top, 1))
        with QPainter(image) as painter:
            painter.translate(x - left, y - top)
            painter.scale(self.scale, self.scale)
            art.paint(painter)
        return Stamp(image, left, top)

    def _keep(self, key: Hashable, art: Art, across: int, down: int) -> Stamp | None:
        """Make a stamp and keep it. A large picture gets none, and is drawn where it is seen."""
        if self._bytes > _BUDGET_BYTES:
            self._held.clear()
            self._bytes = 0
        suits = max(art.bounds.width(), art.bounds.height()) * self.scale <= _LONGEST_SIDE
        stamp = self._held[key] = self.make(art, across, down) if suits else None
        self._bytes += stamp.image.sizeInBytes() if stamp else 1000
        return stamp
