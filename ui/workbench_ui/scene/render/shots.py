"""Pictures away from the canvas: of a whole scene, and of one object or tile."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from workbench.art.rules import TileRules
from workbench.core import Parameters, Progress, Text, parameter
from workbench.core.model.sheets import Sheet
from workbench.grid.cells import Rect, extent
from workbench.scene.forms import form_number
from workbench.scene.ground import LEVEL, Ground
from workbench.scene.materials import Material
from workbench.scene.model import Scene
from workbench_ui.editor.art_store import Pictures
from workbench_ui.scene.render.art import Art, SpriteArt
from workbench_ui.scene.render.ground import GroundArt
from workbench_ui.scene.render.renderer import Renderer, as_rect, picture_rect
from workbench_ui.widgets.images import blank_image, pixels_of

_SAMPLE_WIDTH = 480
_MOST_SAMPLES = 9


@dataclass(frozen=True)
class ShotOptions(Parameters):
    scale: int = parameter(
        2, Text("Scale"), Text("Pixels for each pixel of the projection"), low=1, high=16
    )
    turn: int = parameter(
        0, Text("Quarter turns"), Text("How far the view is turned clockwise"), low=0, high=3
    )


def frame_of(renderer: Renderer, scale: float) -> QRect:
    """The whole picture in pixels, from the ground's far corner."""
    return QTransform.fromScale(scale, scale).mapRect(picture_rect(renderer)).toAlignedRect()


def require_exact_order(renderer: Renderer) -> None:
    renderer.stage.all_pieces()
    if renderer.stage.refusal:
        raise renderer.stage.refusal


def photograph(renderer: Renderer, scale: float, progress: Progress | None = None) -> QImage:
    """Draw the scene with everything where it was placed, on a transparent background."""
    frame = frame_of(renderer, scale)
    image = blank_image(frame.width(), frame.height())
    require_exact_order(renderer)
    with QPainter(image) as painter:
        painter.translate(-frame.topLeft())
        painter.scale(scale, scale)
        renderer.paint_floor(painter, picture_rect(renderer))
        renderer.paint_objects(painter, picture_rect(renderer), progress)
    return image


def objects_alone(renderer: Renderer) -> tuple[QImage, QPoint]:
    """Draw the objects at their own size, and say where the picture's corner is on screen."""
    bounds = renderer.stage.bounds
    area = as_rect([*bounds[:2].min(axis=1), *bounds[2:].max(axis=1)])
    frame = area.toAlignedRect()

    image = blank_image(frame.width(), frame.height())
    with QPainter(image) as painter:
        painter.translate(-frame.topLeft())
        renderer.paint_objects(painter, area)
    return image, frame.topLeft()


def tile_sample(
    scene: Scene, rules: TileRules, art: tuple[Sheet, ...], pictures: Pictures
) -> QImage:
    """A patch of each material that has tiles, on the first material.

    It has a hill and a ramp if the material has tiles for those.
    """
    numbers = [
        at
        for at, each in enumerate(scene.materials, 1)
        if _has_sides(each, rules) or (at > 1 and each.subject in rules.by_subject)
    ]
    numbers = (numbers or [min(2, len(scene.materials))])[:_MOST_SAMPLES]
    across = int(np.ceil(np.sqrt(len(numbers))))
    materials = np.ones((5 * across + 1,) * 2, np.uint8)
    levels, ramps = np.zeros(materials.shape, np.uint16), np.zeros_like(materials)
    for place, number in enumerate(numbers):
        y, x = (5 * each + 1 for each in divmod(place, across))
        materials[y : y + 4, x : x + 2] = materials[y : y + 2, x : x + 4] = number
        if _has_sides(scene.materials[number - 1], rules):
            levels[y : y + 2, x : x + 2] = round(1 / LEVEL)
            ramps[y, x + 2] = form_number("slope", 0)
    layout = replace(scene.layout, width=len(materials), depth=len(materials))
    sample = Scene(
        layout, Ground(materials, levels, ramps), materials=scene.materials, tileset=rules, art=art
    )
    return photograph(
        Renderer(sample, pictures), _SAMPLE_WIDTH / (len(materials) * layout.tile_width)
    )


def _has_sides(material: Material, rules: TileRules) -> bool:
    _, cliff, ramp = material.subjects
    return cliff in rules.by_subject or ramp in rules.by_subject


def _painted(art: Art) -> QRectF:
    """The bounds of art without a sprite's empty margin."""
    if isinstance(art, SpriteArt) and (used := extent(pixels_of(art.image)[..., 3] > 0)):
        return art.placement.mapRect(QRectF(*used)) & art.bounds or art.bounds
    return art.bounds


def thumbnail(art: Art, side: int) -> QImage:
    image = blank_image(side, side)
    with QPainter(image) as painter:
        show_within(painter, _painted(art), QRectF(image.rect()))
        art.paint(painter)
    return image


def tile_thumbnail(ground_art: GroundArt, material: int, side: int) -> QImage:
    lone = ground_art.codes(Ground.flat(np.array([[material]], np.uint8)), Rect(0, 0, 1, 1))
    return thumbnail(ground_art.tile(lone.item()), side)


def show_within(painter: QPainter, content: QRectF, room: QRectF) -> None:
    """Have the painter draw `content` as large as it fits, in the middle of `room`."""
    scale = min(room.width() / content.width(), room.height() / content.height())
    painter.translate(room.center())
    painter.scale(scale, scale)
    painter.translate(-content.center())
