"""A sprite in its box, playing, and looking each way if it has facings."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.scene.materials import BUILT_IN_MATERIALS
from workbench.scene.model import SPRITE, Box, Sprite
from workbench.scene.projection import Projection
from workbench_ui.canvas.marks import SELECTION
from workbench_ui.editor.clock import Clock
from workbench_ui.scene.render.art import Look, SpriteArt, hexagon, paint_image
from workbench_ui.scene.render.overlay import outline_boxes, paint_handles
from workbench_ui.scene.render.shots import show_within
from workbench_ui.scene.render.sprite_pictures import SpritePictures
from workbench_ui.widgets import theme
from workbench_ui.widgets.translate import tr


class SpritePreview(QWidget):
    def __init__(self, projection: Projection) -> None:
        super().__init__()
        self._projection = projection
        self._shown: tuple[Sprite, SpritePictures] | None = None
        self._seconds = 0.0
        self._clock = Clock(self, self._tick, 50)
        self.setMinimumSize(340, 190)
        self.setAccessibleName(tr("The sprite in its box"))

    def show_sprite(self, sprite: Sprite, pictures: SpritePictures) -> None:
        self._shown = sprite, pictures
        self._clock.run(sprite.frames > 1)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.color("canvas"))
            if self._shown:
                sprite, pictures = self._shown
                count = 4 if sprite.facings else 1
                for facing in range(count):
                    room = QRectF(
                        facing * self.width() / count, 0, self.width() / count, self.height()
                    )
                    painter.resetTransform()
                    self._paint_one(
                        painter, sprite, pictures, facing, room.adjusted(8, 10, -8, -10)
                    )

    def _paint_one(
        self, painter: QPainter, sprite: Sprite, pictures: SpritePictures, facing: int, room: QRectF
    ) -> None:
        step = int(self._seconds * sprite.frame_rate) % sprite.frames
        if (frame := pictures.frame(sprite, 2 * facing, step)) is None:
            return
        w, d, h = sprite.turned_size(facing)
        box, projection = Box(0, 0, 0, w, d, h), self._projection
        art = SpriteArt(Look(SPRITE, (w, d, h), "#ffffff", facing, projection), frame)
        show_within(painter, art.outline.boundingRect() | art.whole, room)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(BUILT_IN_MATERIALS[0].color))
        painter.drawPolygon(hexagon(box._replace(h=0), projection))
        if not sprite.overhangs:
            painter.setOpacity(0.25)
            paint_image(painter, art.image, art.placement)
            painter.setOpacity(1)
        art.paint(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        outline_boxes(painter, [(box, 0)], projection, SELECTION)
        paint_handles(painter, [QPointF(*projection.to_screen(*box.middle))], radius=3)

    def _tick(self, seconds: float) -> None:
        self._seconds += seconds
        self.update()
