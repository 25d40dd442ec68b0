"""What an object looks like. Art is drawn about the far bottom corner of its box, and inside it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF, QTransform

from workbench.core import DocumentError
from workbench.scene.model import Box, Scene, SceneObject, Sprite, Vector
from workbench.scene.projection import Projection
from workbench_ui.scene import buildings, plants, vehicles
from workbench_ui.scene.modelling import Model, Patch, polygon
from workbench_ui.widgets.images import image_from_pixels, pixels_of, read_png

BUILDERS: dict[str, Callable[[Model, str], None]] = {
    "house": buildings.house,
    "tower": buildings.tower,
    "tree": plants.tree,
    "pine": plants.pine,
    "hedge": plants.hedge,
    "fence": buildings.fence,
    "bus": vehicles.bus,
    "car": vehicles.car,
    "lamp": buildings.lamp,
    "crate": buildings.crate,
    "barrel": buildings.barrel,
    "block": buildings.block,
}
_SOLID_ALPHA = 96


class Look(NamedTuple):
    """All that an object's picture depends on. Size and facing are as the view sees them."""

    shape: str
    size: Vector
    color: str
    facing: int
    sprite: Sprite | None
    projection: Projection

    @classmethod
    def of(cls, thing: SceneObject, scene: Scene, projection: Projection, turn: int = 0) -> "Look":
        _, _, _, w, d, h = thing.box
        size = (d, w, h) if turn % 2 else (w, d, h)
        facing = (thing.facing + turn) % 4
        return cls(thing.shape, size, thing.color, facing, scene.sprite(thing.sprite), projection)


class Art(Protocol):
    def paint(self, painter: QPainter) -> None: ...

    def covers(self, point: QPointF) -> bool:
        """Whether it hides what is behind it there. A shadow does not."""


@lru_cache(maxsize=4096)
def art_for(look: Look) -> Art:
    if look.sprite is not None:
        try:
            return SpriteArt(look, look.sprite)
        except DocumentError:
            pass  # Its pixels cannot be decoded, so a plain block stands in for it.
    model = Model(look.size, look.facing, look.projection)
    BUILDERS.get(look.shape, buildings.block)(model, look.color)
    return DrawnArt(model.patches())


class DrawnArt:
    def __init__(self, patches: Sequence[Patch]) -> None:
        self.patches = patches

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for outline, color in self.patches:
            painter.setBrush(color)
            painter.drawPolygon(outline)

    def covers(self, point: QPointF) -> bool:
        return any(
            color.alpha() >= _SOLID_ALPHA and outline.containsPoint(point, Qt.FillRule.OddEvenFill)
            for outline, color in self.patches
        )


class SpriteArt:
    """A quarter turn mirrors it. In a box of another size it is scaled to fit, in proportion."""

    def __init__(self, look: Look, sprite: Sprite) -> None:
        self.image = _tinted(sprite.png, look.color)
        self.outline = hexagon(Box(0, 0, 0, *look.size), look.projection)
        w, d, _ = look.size
        own_size = Box(0, 0, 0, *sprite.size).turned(look.facing)[3:]
        room = min(have / need for have, need in zip(look.size, own_size, strict=True) if need)
        scale = max(room, 1e-3) * look.projection.tile_width / sprite.tile_pixels
        self.placement = QTransform.fromTranslate(*look.projection.to_screen(w / 2, d / 2, 0))
        self.placement.scale(-scale if look.facing % 2 else scale, scale)
        self.placement.translate(-sprite.anchor[0], -sprite.anchor[1])

    def paint(self, painter: QPainter) -> None:
        painter.save()
        clip_to(painter, [self.outline])
        self.paint_whole(painter)
        painter.restore()

    def paint_whole(self, painter: QPainter) -> None:
        painter.save()
        painter.setTransform(self.placement, combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        image, scale = self.image, painter.deviceTransform().m22()
        # Enlarged pixels stay square; a picture that shrinks is averaged, not sampled.
        if scale < 0.999:
            height = max(1, round(image.height() * scale))
            image = image.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation)
        painter.drawImage(QRectF(self.image.rect()), image)
        painter.restore()

    def covers(self, point: QPointF) -> bool:
        pixel = (self.placement.inverted()[0].map(point) - QPointF(0.5, 0.5)).toPoint()
        return (
            self.outline.containsPoint(point, Qt.FillRule.OddEvenFill)
            and self.image.valid(pixel)
            and self.image.pixelColor(pixel).alpha() >= _SOLID_ALPHA
        )


def hexagon(box: Box, projection: Projection) -> QPolygonF:
    """The outline of a box's picture."""
    x, y, z, w, d, h = box
    corners = [(0, 0, h), (w, 0, h), (w, 0, 0), (w, d, 0), (0, d, 0), (0, d, h)]
    return polygon([projection.to_screen(x + a, y + b, z + c) for a, b, c in corners])


def clip_to(painter: QPainter, outlines: Sequence[QPolygonF]) -> None:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for outline in outlines:
        path.addPolygon(outline)
    # Hard edges, so that neighbouring clips share out the pixels between them.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setClipPath(path, Qt.ClipOperation.IntersectClip)


@lru_cache(maxsize=32)
def _tinted(png: bytes, color: str) -> QImage:
    image = read_png(png)
    if color != "#ffffff":
        tint = np.array(QColor(color).getRgb(), np.uint16)
        image = image_from_pixels((pixels_of(image) * tint // 255).astype(np.uint8))
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
