"""Pictures away from the canvas: of a whole scene, and of one object."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from workbench.core import Parameters, Progress, Text, parameter
from workbench.grid.cells import Rect
from workbench.scene.model import Box, Ground, Scene
from workbench.scene.projection import Camera, Projection
from workbench.scene.stage import Stage
from workbench_ui.scene.art import Look, art_for, hexagon
from workbench_ui.scene.ground import tile_art, tile_codes
from workbench_ui.scene.renderer import Renderer, ground_rect, picture_rect
from workbench_ui.widgets.images import blank_image


@dataclass(frozen=True)
class ShotOptions(Parameters):
    scale: int = parameter(
        2, Text("Scale"), Text("Pixels for each pixel of the projection"), low=1, high=16
    )
    turn: int = parameter(
        0, Text("Quarter turns"), Text("How far the view is turned clockwise"), low=0, high=3
    )


def frame_of(stage: Stage, scale: int) -> QRect:
    """The whole picture in pixels, from the ground's far corner."""
    return QTransform.fromScale(scale, scale).mapRect(picture_rect(stage)).toAlignedRect()


def photograph(scene: Scene, options: ShotOptions, progress: Progress | None = None) -> QImage:
    """Everything stands where it was placed, on a transparent background."""
    stage = Stage(scene, options.turn)
    renderer, frame = Renderer(stage), frame_of(stage, options.scale)
    image = blank_image(frame.width(), frame.height())
    stage.all_pieces()
    if stage.refusal:
        raise stage.refusal
    with QPainter(image) as painter:
        painter.translate(-frame.topLeft())
        painter.scale(options.scale, options.scale)
        renderer.paint_ground(painter, picture_rect(stage), hurry=False)
        renderer.paint_objects(painter, picture_rect(stage), progress)
    return image


def thumbnail(look: Look, side: int) -> QImage:
    image = blank_image(side, side)
    with QPainter(image) as painter:
        bounds = hexagon(Box(0, 0, 0, *look.size), look.projection).boundingRect()
        show_within(painter, bounds, QRectF(image.rect()))
        art_for(look).paint(painter)
    return image


def tile_thumbnail(material: Ground, side: int) -> QImage:
    lone = tile_codes(np.array([[material]], np.uint8), Rect(0, 0, 1, 1))
    image = blank_image(side, side)
    with QPainter(image) as painter:
        show_within(painter, ground_rect(Camera(Projection(), (1, 1))), QRectF(image.rect()))
        tile_art(lone.item(), Projection()).paint(painter)
    return image


def show_within(painter: QPainter, content: QRectF, room: QRectF) -> None:
    """Have the painter draw `content` as large as it fits, in the middle of `room`."""
    scale = min(room.width() / content.width(), room.height() / content.height())
    painter.translate(room.center())
    painter.scale(scale, scale)
    painter.translate(-content.center())
