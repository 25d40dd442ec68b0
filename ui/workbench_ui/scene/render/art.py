"""What an object looks like. Art is drawn about the far bottom corner of its box."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPolygonF, QTransform

from workbench.scene.model import Box, Scene, SceneObject, Size
from workbench.scene.projection import Projection
from workbench_ui.scene.render.models import BUILDERS, buildings, figures
from workbench_ui.scene.render.models.modelling import Facet, Model, polygon
from workbench_ui.scene.render.sprite_pictures import SpriteFrame, SpritePictures
from workbench_ui.widgets.images import pixels_of

_SOLID_ALPHA = 96
_LARGEST_TILE = 512


class Look(NamedTuple):
    """All that an object's picture depends on. Size and facing are as the view sees them."""

    shape: str
    size: Size
    color: str
    facing: int
    projection: Projection
    frame: SpriteFrame | None = None
    step: int = 0
    """The step of the built-in figure's stride."""


def look_of(
    thing: SceneObject, scene: Scene, sprites: SpritePictures, turn: int = 0, step: int = 0
) -> Look:
    _, _, _, w, d, h = thing.box
    size, facing = (d, w, h) if turn % 2 else (w, d, h), (thing.facing + turn) % 4
    look = Look(thing.shape, size, thing.color, facing, scene.layout.projection)
    if sprite := scene.sprite(thing.sprite):
        eighths = (2 * facing + (thing.veer if sprite.facings else 0)) % 8
        return look._replace(frame=sprites.frame(sprite, eighths, step))
    return look._replace(step=step) if step else look


def animation_of(thing: SceneObject, scene: Scene) -> tuple[int, float, bool]:
    """An object's number of frames, their rate, and whether they play while it stands."""
    if sprite := scene.sprite(thing.sprite):
        return sprite.frames, sprite.frame_rate, sprite.plays_standing
    return figures.STEPS if thing.shape == "figure" else 1, figures.STEPS_A_SECOND, False


class Art(Protocol):
    bounds: QRectF

    def paint(self, painter: QPainter) -> None: ...


def art_for(look: Look) -> "DrawnArt | SpriteArt":
    """The art of a look. A sprite whose picture is missing is a plain block."""
    return _built_in(look) if look.frame is None else SpriteArt(look, look.frame)


@lru_cache(maxsize=4096)
def _built_in(look: Look) -> "DrawnArt":
    model = Model(look.size, look.facing, look.projection, look.step)
    BUILDERS.get(look.shape, buildings.block)(model, look.color)
    outline = hexagon(Box(0, 0, 0, *look.size), look.projection)
    return DrawnArt(model.facets(), outline.boundingRect())


class DrawnArt:
    def __init__(self, facets: Sequence[Facet], bounds: QRectF) -> None:
        self.facets, self.bounds = facets, bounds

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for outline, color in self.facets:
            painter.setBrush(color)
            painter.drawPolygon(outline)

    def covers(self, point: QPointF) -> bool:
        """Whether it hides what is behind it there. A shadow does not."""
        return any(
            color.alpha() >= _SOLID_ALPHA and outline.containsPoint(point, Qt.FillRule.OddEvenFill)
            for outline, color in self.facets
        )


class SpriteArt:
    """A sprite's frame, scaled in proportion to fit its box."""

    def __init__(self, look: Look, frame: SpriteFrame) -> None:
        sprite, (w, d, _) = frame.sprite, look.size
        self.image = frame.tinted(look.color)
        self.outline = hexagon(Box(0, 0, 0, *look.size), look.projection)
        self.overhangs, self._is_tile = sprite.overhangs, not sprite.solid
        own_size = sprite.turned_size(look.facing)
        room = min(have / need for have, need in zip(look.size, own_size, strict=True) if need)
        scale = max(room, 1e-3) * look.projection.tile_width / sprite.tile_pixels
        dx, dy = (each * room for each in sprite.offset(2 * look.facing))
        middle = look.projection.to_screen(w / 2 - dx, d / 2 - dy, 0)
        self.placement = QTransform.fromTranslate(*middle)
        self.placement.scale(-scale if frame.mirrored else scale, scale)
        self.placement.translate(-sprite.anchor[0], -sprite.anchor[1])
        self.whole = self.placement.mapRect(QRectF(self.image.rect()))
        self.bounds = self.whole if self.overhangs else self.outline.boundingRect()

    def paint(self, painter: QPainter) -> None:
        painter.save()
        if not self.overhangs:
            clip_to(painter, [self.outline])
        (paint_tile if self._is_tile else paint_image)(painter, self.image, self.placement)
        painter.restore()

    def covers(self, point: QPointF) -> bool:
        pixel = (self.placement.inverted()[0].map(point) - QPointF(0.5, 0.5)).toPoint()
        return (
            (self.overhangs or self.outline.containsPoint(point, Qt.FillRule.OddEvenFill))
            and self.image.valid(pixel)
            and self.image.pixelColor(pixel).alpha() >= _SOLID_ALPHA
        )


def paint_image(painter: QPainter, image: QImage, placement: QTransform) -> None:
    """Paint a picture. Enlarged pixels stay square, and those that shrink are averaged."""
    painter.save()
    painter.setTransform(placement, combine=True)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    whole, scale = QRectF(image.rect()), abs(painter.deviceTransform().determinant()) ** 0.5
    if scale < 0.999:
        height = max(1, round(image.height() * scale))
        image = image.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation)
    painter.drawImage(whole, image)
    painter.restore()


def paint_tile(painter: QPainter, image: QImage, placement: QTransform) -> None:
    """Paint a tile.

    An opaque one is made a pixel fatter, or it would leave a seam at some scales.
    """
    scale = abs((placement * painter.deviceTransform()).determinant()) ** 0.5
    is_whole = abs(scale - max(round(scale), 1)) < 1e-3 and not placement.isRotating()
    if not is_whole and max(image.width(), image.height()) <= _LARGEST_TILE:
        alpha = pixels_of(image)[..., 3]
        if (alpha == 255).sum() > 0.85 * (alpha > 0).sum():
            pixel = 1 / painter.deviceTransform().m22()
            for shift in (-pixel, pixel):
                paint_image(painter, image, placement * QTransform.fromTranslate(0, shift))
    paint_image(painter, image, placement)


def hexagon(box: Box, projection: Projection) -> QPolygonF:
    """The outline of a box's picture."""
    x, y, z, w, d, h = box
    corners = [(0, 0, h), (w, 0, h), (w, 0, 0), (w, d, 0), (0, d, 0), (0, d, h)]
    return polygon([projection.to_screen(x + a, y + b, z + c) for a, b, c in corners])


def joined(outlines: Sequence[QPolygonF]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for outline in outlines:
        path.addPolygon(outline)
    return path


def clip_to(painter: QPainter, outlines: Sequence[QPolygonF]) -> None:
    # Hard edges, so that neighbouring clips share out the pixels between them.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setClipPath(joined(outlines), Qt.ClipOperation.IntersectClip)
