"""The dialog that gives a picture its footprint, height and anchor."""

import math
from dataclasses import astuple, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.core import Parameters, Text, parameter
from workbench.core.errors import naming
from workbench.io.files import read_file
from workbench.scene import sprites
from workbench.scene.formats.native import ANCHOR_REACH
from workbench.scene.model import LONGEST, THINNEST, Box, Ground, Scene, Sprite
from workbench.scene.projection import Projection
from workbench.scene.shapes import SPRITE
from workbench_ui.canvas.marks import SELECTION
from workbench_ui.scene.art import Look, SpriteArt, hexagon
from workbench_ui.scene.ground import COLORS
from workbench_ui.scene.overlay import outline_box, paint_handles
from workbench_ui.scene.shots import show_within
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.dialogs import FormDialog, run_dialog
from workbench_ui.widgets.fields import NumberField
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.images import pixels_of, read_png
from workbench_ui.widgets.translate import tr

_side = partial(parameter, 1.0, low=THINNEST, high=LONGEST, step=0.05)
_pixel = partial(parameter, 0.0, low=-ANCHOR_REACH, high=ANCHOR_REACH, step=0.5)


@dataclass(frozen=True)
class SpriteValues(Parameters):
    name: str = parameter("", Text("Name"), Text("The sprite's name in the palette"))
    width: float = _side(Text("Footprint width"), Text("Tiles along x"))
    depth: float = _side(Text("Footprint depth"), Text("Tiles along y"))
    fitted: bool = parameter(
        True,
        Text("Fit the picture to the footprint"),
        Text("Work out the height, the anchor and the scale, so that nothing is cut off"),
    )
    height: float = _side(Text("Height"), Text("In units of height"), low=0)
    anchor_x: float = _pixel(Text("Anchor x"), Text("The column over the footprint's middle"))
    anchor_y: float = _pixel(Text("Anchor y"), Text("The row on the footprint's middle"))
    tile_pixels: float = parameter(
        30.0,
        Text("Pixels a tile"),
        Text("How many pixels are as wide as a tile's diamond"),
        low=1,
        high=ANCHOR_REACH,
        step=1,
    )


def read_sprite(path: Path, scene: Scene) -> Sprite:
    """On one tile. It keeps its size in pixels if that fits, and is shrunk if not."""
    png = read_file(path)
    with naming(path):
        sprites.png_size(png)
        return _fitted(
            Sprite(scene.next_id, path.stem, png, (1, 1, 1), (0, 0), 1), scene.layout.projection
        )


def ask_sprite(
    parent: QWidget, title: Text, accept: Text, sprite: Sprite, projection: Projection
) -> Sprite | None:
    dialog = SpriteDialog(parent, title, accept, sprite, projection)
    if not run_dialog(dialog):
        return None
    for field in dialog.form.fields.values():
        field.finish_typing()
    return dialog.preview.sprite


class SpriteDialog(FormDialog):
    def __init__(
        self, parent: QWidget, title: Text, accept: Text, sprite: Sprite, projection: Projection
    ) -> None:
        preview = _Preview(sprite, projection)
        form = ParameterForm(_values_of(sprite, fitted=sprite == _fitted(sprite, projection)))
        note = label(tr("Whatever lies outside the box is shown faint, and is not drawn."), "muted")
        super().__init__(parent, title, accept, preview, note, form)
        self.preview, self.form, self._projection = preview, form, projection
        for field in form.fields.values():
            # The ranges are far too wide for sliders to be of use.
            if isinstance(field, NumberField):
                field.slider.hide()
                field.spin.setMaximumWidth(self.maximumWidth())
        form.changed.connect(self._follow)
        self._values: SpriteValues = form.values

    def _follow(self, values: SpriteValues) -> None:
        sprite = replace(
            self.preview.sprite,
            name=values.name,
            size=(values.width, values.depth, values.height),
            anchor=(values.anchor_x, values.anchor_y),
            tile_pixels=values.tile_pixels,
        )
        by_hand = astuple(values)[4:] != astuple(self._values)[4:]
        if fitted := values.fitted and not by_hand:
            sprite = _fitted(sprite, self._projection)
        self._values = _values_of(sprite, fitted=fitted)
        self.form.show_values(self._values)
        self.preview.sprite = sprite
        self.preview.update()


class _Preview(QWidget):
    def __init__(self, sprite: Sprite, projection: Projection) -> None:
        super().__init__()
        self.sprite, self._projection = sprite, projection
        self.setMinimumHeight(190)
        self.setAccessibleName(tr("The sprite in its box"))

    def paintEvent(self, event: QPaintEvent) -> None:
        sprite, projection = self.sprite, self._projection
        art = SpriteArt(Look(SPRITE, sprite.size, "#ffffff", 0, sprite, projection), sprite)
        box = Box(0, 0, 0, *sprite.size)
        content = art.outline.boundingRect() | art.placement.mapRect(QRectF(art.image.rect()))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.color("canvas"))
            show_within(painter, content, QRectF(self.rect()).adjusted(10, 10, -10, -10))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(COLORS[Ground.GRASS]))
            painter.drawPolygon(hexagon(box._replace(h=0), projection))
            painter.setOpacity(0.25)
            art.paint_whole(painter)
            painter.setOpacity(1)
            art.paint(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline_box(painter, box, projection, SELECTION)
            paint_handles(painter, [QPointF(*projection.to_screen(*box.middle))], radius=3)


def _fitted(sprite: Sprite, projection: Projection) -> Sprite:
    opaque = pixels_of(read_png(sprite.png))[..., 3] > 0
    columns = np.flatnonzero(opaque.any(axis=0))
    width = int(columns[-1] - columns[0] + 1) if len(columns) else opaque.shape[1]
    w, d, _ = sprite.size
    tile_pixels = min(max(math.ceil(2 * width / (w + d)), projection.tile_width), ANCHOR_REACH)
    anchor, height = sprites.fit(opaque, w, d, tile_pixels, projection)
    anchor = anchor[0], min(max(anchor[1], -ANCHOR_REACH), ANCHOR_REACH)
    return replace(sprite, size=(w, d, height), anchor=anchor, tile_pixels=tile_pixels)


def _values_of(sprite: Sprite, *, fitted: bool) -> SpriteValues:
    w, d, h = sprite.size
    return SpriteValues(sprite.name, w, d, fitted, h, *sprite.anchor, sprite.tile_pixels)
