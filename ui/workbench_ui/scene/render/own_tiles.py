"""The user's own ground tiles. Where the diamond lies in them is found from their outlines."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from workbench.scene.fitting import Silhouette, mean_color, prism_of
from workbench.scene.model import Box
from workbench.scene.projection import Projection
from workbench_ui.scene.render.art import hexagon, paint_tile
from workbench_ui.scene.render.models.modelling import Facet, darker
from workbench_ui.widgets.images import pixels_of

_MOST_MEASURED = 32
_LONGEST = 8
"""The length, in widths of the diamond, beyond which a sliver of a tile is not enlarged."""


class TileFit(NamedTuple):
    placement: QTransform
    """The transform from a tile's pixels to the screen, about the tile's far corner."""
    thickness: float
    """The thickness on screen of a tile that is drawn as a block with sides; else 0."""


def fit_tiles(images: Sequence[QImage], projection: Projection) -> TileFit:
    """Find where tiles of one size go. Squares are seen from above, and laid onto the diamond."""
    masks = [pixels_of(each)[..., 3] > 127 for each in images[:_MOST_MEASURED]]
    masks = [each for each in masks if each.any()]
    width, height = images[0].size().toTuple() if images else (1, 1)
    across, down = projection.tile_width / 2, projection.tile_height / 2
    if not masks or any(each[[0, 0, -1, -1], [0, -1, 0, -1]].all() for each in masks):
        return TileFit(
            QTransform(across / width, down / width, -across / height, down / height, 0, 0), 0
        )
    left, right, bottom, side = np.median([_measure(each) for each in masks], axis=0).tolist()
    # A diamond's tips are thin, so its pixels stop just short of the frame's edges.
    if right - left > 0.92 * width:
        left, right, bottom = 0, width, bottom + (bottom < height)
    scale = projection.tile_width / max(right - left, max(width, height) / _LONGEST)
    scale = 1 if abs(scale - 1) < 0.05 else scale
    thickness = round(side / 2) * 2 if side * scale > projection.tile_height / 4 else 0
    top = bottom - thickness - projection.tile_height / scale
    return TileFit(
        QTransform.fromScale(scale, scale).translate(-(left + right) / 2, -top), thickness * scale
    )


def _measure(opaque: np.typing.NDArray[np.bool_]) -> tuple[float, ...]:
    """Measure a tile's left, right and bottom, and the shorter of its two upright sides."""
    rows, columns = np.nonzero(opaque)
    left, right = int(columns.min()), int(columns.max())
    inset = (right - left) // 50
    side = min(opaque[:, left + inset].sum(), opaque[:, right - inset].sum()) - inset - 1
    return left, right + 1, int(rows.max()) + 1, int(side)


def undercoat_of(image: QImage, fit: TileFit, projection: Projection) -> Facet | None:
    """What goes under a block whose outline wavers, so that no slit shows beside the next."""
    pixels = pixels_of(image)
    prism = prism_of(Silhouette.of(pixels[..., 3] > 127)) if fit.thickness else None
    if not prism or prism.width * fit.placement.m11() > projection.tile_width - 1:
        return None
    box = Box(
        0, 0, -fit.thickness / projection.height_step, 1, 1, fit.thickness / projection.height_step
    )
    return Facet(hexagon(box, projection), QColor(darker(mean_color(pixels), 0.3)))


class OwnTileArt:
    """Tiles that lie on each other, the lowest first."""

    def __init__(
        self,
        layers: Sequence[tuple[QImage, QTransform]],
        thickness: float,
        undercoat: Facet | None = None,
        opacities: Sequence[float] = (),
    ) -> None:
        self._layers, self.thickness, self.undercoat = layers, thickness, undercoat
        self._opacities = opacities or [1] * len(layers)
        self.bounds = QRectF()
        for image, placement in layers:
            self.bounds |= placement.mapRect(QRectF(image.rect()))

    @property
    def image(self) -> QImage:
        return self._layers[0][0]

    def paint(self, painter: QPainter) -> None:
        if self.undercoat:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.undercoat.color)
            painter.drawPolygon(self.undercoat.outline)
        whole = painter.opacity()
        for (image, placement), opacity in zip(self._layers, self._opacities, strict=True):
            painter.setOpacity(whole * opacity)
            paint_tile(painter, image, placement)
        painter.setOpacity(whole)
