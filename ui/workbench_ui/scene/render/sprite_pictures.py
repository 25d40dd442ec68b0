"""The frames of a scene's sprites, as images."""

from dataclasses import dataclass, field

import numpy as np
from PySide6.QtGui import QColor, QImage

from workbench.grid.cells import Mask
from workbench.scene.model import Sprite, row_for
from workbench.scene.sprites import frame_of
from workbench.scene.stage import Overhangs
from workbench_ui.editor.art_store import Pictures
from workbench_ui.widgets.images import image_from_pixels, pixels_of

_WHITE = "#ffffff"
_FAINT = 32


@dataclass(frozen=True, eq=False)
class SpriteFrame:
    """What a sprite shows when it looks one way, at one step."""

    sprite: Sprite
    image: QImage
    mirrored: bool
    _tints: dict[str, QImage] = field(default_factory=dict)

    def tinted(self, color: str) -> QImage:
        if color != _WHITE and color not in self._tints:
            tint = np.array(QColor(color).getRgb(), np.uint16)
            image = image_from_pixels((pixels_of(self.image) * tint // 255).astype(np.uint8))
            self._tints[color] = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        return self._tints.get(color, self.image)


class SpritePictures:
    def __init__(self, sprites: tuple[Sprite, ...], pictures: Pictures) -> None:
        self.sprites, self.pictures = sprites, pictures
        self._frames: dict[tuple[int, int, int], SpriteFrame | None] = {}
        self.overhangs: Overhangs = {
            each.id: reach for each in sprites if each.overhangs and (reach := self._reach(each))
        }

    def frame(self, sprite: Sprite, eighths: int, step: int) -> SpriteFrame | None:
        """The frame that a sprite shows, or None if its picture is missing."""
        key = sprite.id, eighths, step
        if key not in self._frames:
            row, mirrored = row_for(sprite, eighths)
            image = self._image(sprite, row, step)
            self._frames[key] = None if image is None else SpriteFrame(sprite, image, mirrored)
        return self._frames[key]

    def silhouette(self, sprite: Sprite) -> Mask:
        """Where any of its frames has a pixel."""
        opaque = [
            pixels_of(each)[..., 3] > _FAINT for each in self._images(sprite) if each is not None
        ]
        opaque = [each for each in opaque if each.shape == opaque[0].shape]
        return np.any(opaque, axis=0) if opaque else np.ones((1, 1), np.bool_)

    def lacks_frames(self, sprite: Sprite) -> bool:
        return any(each is None for each in self._images(sprite))

    def _images(self, sprite: Sprite) -> list[QImage | None]:
        rows, steps = range(len(sprite.facings) or 1), range(sprite.frames)
        return [self._image(sprite, row, step) for row in rows for step in steps]

    def _image(self, sprite: Sprite, row: int, step: int) -> QImage | None:
        if sprite.sheet not in self.pictures.sheets:
            return None
        sheet, image = self.pictures.sheets[sprite.sheet]
        grid = sheet.grid(image.width(), image.height())
        return self.pictures.frame(frame_of(sprite, row, step, grid))

    def _reach(self, sprite: Sprite) -> tuple[float, float, float] | None:
        if (image := self._image(sprite, 0, 0)) is None:
            return None
        (x, y), unit = sprite.anchor, sprite.tile_pixels
        more = unit / 4 if sprite.edges else 0  # The anchor is then beside the footprint.
        side, up, down = max(x, image.width() - x), y, image.height() - y
        return (side + more) / unit, (up + more) / unit, (down + more) / unit
