"""The user's own ground tiles. Where the diamond lies in them is found from their outlines."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from workbench.grid.cells import Mask
from workbench.scene.fitting import Prism, Silhouette, mean_color, opaque_in, prism_of, slope_of
from workbench.scene.ground import MIRRORED_SIDES
from workbench.scene.model import Box
from workbench.scene.projection import Projection
from workbench_ui.scene.render.art import hexagon, paint_tile
from workbench_ui.scene.render.models.modelling import Facet, darker
from workbench_ui.widgets.images import pixels_of

_MOST_MEASURED = 32
_MOST_RIM = 0.08
_LONGEST = 8
"""The length, in widths of the diamond, beyond which a sliver of a tile is not enlarged."""


class TileFit(NamedTuple):
    placement: QTransform
    """The transform from a tile's pixels to the screen, about the tile's far corner."""
    thickness: float
    """The thickness on screen of a tile that is drawn as a block with sides; else 0."""


def fit_tiles(images: Sequence[QImage], projection: Projection) -> TileFit:
    """Find where tiles of one size go. Squares are seen from above, and laid onto the diamond."""
    masks = [opaque_in(pixels_of(each)) for each in images[:_MOST_MEASURED]]
    masks = [each for each in masks if each.any()]
    width, height = images[0].size().toTuple() if images else (1, 1)
    across, down = projection.tile_width / 2, projection.tile_height / 2
    if not masks or any(map(_is_square, masks)):
        return TileFit(
            QTransform(across / width, down / width, -across / height, down / height, 0, 0), 0
        )
    left, right, bottom, side = np.median([_measure(each) for each in masks], axis=0).tolist()
    # A diamond's tips are thin, so its pixels stop just short of the frame's edges.
    if right - left > 0.92 * width:
        left, right = 0, width
        bottom = bottom + 1 if bottom < height else bottom
    scale = projection.tile_width / max(right - left, max(width, height) / _LONGEST)
    scale = 1 if abs(scale - 1) < 0.05 else scale
    prism = prism_of(Silhouette.of(masks[0]))
    if prism and prism.side and right - left > prism.width + 2 and scale == 1:
        # A hand-drawn outline lies outside the block, as it does for a sprite.
        top = round(prism.anchor[1] - prism.side - projection.tile_height / 2)
        return TileFit(QTransform.fromTranslate(-(left + right) / 2, -top), math.floor(prism.side))
    thickness = round(side / 2) * 2 if side * scale > projection.tile_height / 4 else 0
    top = bottom - thickness - projection.tile_height / scale
    return TileFit(
        QTransform.fromScale(scale, scale).translate(-(left + right) / 2, -top), thickness * scale
    )


def _is_square(opaque: Mask) -> bool:
    return bool(opaque[[0, 0, -1, -1], [0, -1, 0, -1]].all())


def _measure(opaque: Mask) -> tuple[float, ...]:
    """Measure a tile's left, right and bottom, and the shorter of its two upright sides."""
    rows, columns = np.nonzero(opaque)
    left, right = int(columns.min()), int(columns.max())
    inset = (right - left) // 50
    side = min(opaque[:, left + inset].sum(), opaque[:, right - inset].sum()) - inset - 1
    return left, right + 1, int(rows.max()) + 1, int(side)


def undercoat_of(image: QImage, fit: TileFit, projection: Projection) -> Facet | None:
    """What goes under a block whose outline wavers, so that no slit shows beside the next."""
    pixels = pixels_of(image)
    prism = prism_of(Silhouette.of_pixels(pixels)) if fit.thickness else None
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


class Wedge(NamedTuple):
    """A ramp's tile that is drawn as a slope or as stairs."""

    art: OwnTileArt
    side: int
    """The side towards which it climbs."""
    rise: float


def wedges_of(image: QImage, projection: Projection) -> list[Wedge]:
    """The slope that a picture shows, and its mirror image. Any other tile gives none."""
    opaque = opaque_in(pixels_of(image))
    outline = Silhouette.of(opaque)
    left, right = outline.span
    if right - left < image.height() / _LONGEST or _is_square(opaque) or prism_of(outline):
        return []
    scale = projection.tile_width / (right - left)
    scale = 1 if abs(scale - 1) < _MOST_RIM else scale
    width, depth = projection.tile_width / scale, projection.tile_height / scale
    rim = max(right - left - width, 0) / 2
    x, y = (left + right) / 2, float(outline.bottoms.max()) - rim - depth / 2
    slope = slope_of(outline, Prism(width, depth, projection.height_step / scale, (x, y)))
    if slope is None:
        return []
    side = (slope.facing + 2) % 4
    placement = QTransform.fromScale(scale, scale).translate(-x, depth / 2 - y)
    mirrored = placement * QTransform.fromScale(-1, 1)
    return [
        Wedge(OwnTileArt([(image, placement)], 0), side, slope.size[2]),
        Wedge(OwnTileArt([(image, mirrored)], 0), MIRRORED_SIDES[side], slope.size[2]),
    ]
