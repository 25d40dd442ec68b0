"""The world view as a picture."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from workbench.core import ExportRequest, Output, Parameters, Text, limits, parameter
from workbench.game.layout import layout_of
from workbench.game.model import Game, refreshed
from workbench_ui.editor.exports import painted_export
from workbench_ui.game.render.art import GameArt
from workbench_ui.game.render.world import BACKGROUND, WorldPicture, WorldSight
from workbench_ui.widgets.images import blank_image, tiled_png_bytes

_MOST_PIXELS = limits.IMAGE_PIXELS // 4


@dataclass(frozen=True)
class WorldPictureOptions(Parameters):
    cell_size: int = parameter(
        8, Text("Cell size"), Text("Pixels to a cell. A large game gets fewer"), low=1, high=64
    )
    doors: bool = parameter(True, Text("Doors"), Text("Draw an arrow for each door"))
    walls: bool = parameter(False, Text("Walls"), Text("Tint what blocks the way"))


def write_png(game: Game, request: ExportRequest) -> Output:
    game, options = refreshed(game), request.options
    picture = WorldPicture(WorldSight(game, layout_of(game)), GameArt(game))
    picture.shows_doors, picture.shows_walls = options.doors, options.walls
    x, y, width, height = bounds = picture.sight.layout.bounds
    most = min(math.sqrt(_MOST_PIXELS / width / height), limits.IMAGE_SIDE / max(width, height))
    scale = min(options.cell_size, math.floor(most) or most)
    image = blank_image(max(int(width * scale), 1), max(int(height * scale), 1))
    image.fill(BACKGROUND)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-x, -y)
        for index, survey in enumerate(game.surveys):
            request.progress.report(0.8 * index / len(game.surveys))
            picture.art.make_thumbnail(survey)
            picture.draw_maps(painter, QRectF(*picture.sight.layout.rects[survey.name]))
        picture.draw_marks(painter, QRectF(*bounds))
    return Output(tiled_png_bytes(image))


EXPORTS = (painted_export(".png", Text("World picture"), write_png, WorldPictureOptions),)
