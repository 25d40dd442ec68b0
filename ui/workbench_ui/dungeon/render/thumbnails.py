"""Small pictures of floors and of room templates."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from workbench.core import Progress
from workbench.core.model import roles
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.floor import BUILT_IN_THEMES, Floor, Parts
from workbench.dungeon.model.parameters import NO_GENERATOR, Options
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench.dungeon.model.terrain import CORRIDOR, covering, rows_of
from workbench_ui.dungeon.render.art.pixels import ROCK_COLOR
from workbench_ui.dungeon.render.linked_style import style_for
from workbench_ui.dungeon.render.style import ThingDisplay, picture
from workbench_ui.dungeon.render.tile_style import TileStyle
from workbench_ui.dungeon.render.tileset import Tileset, built_in
from workbench_ui.editor.art_store import Pictures, load_pictures
from workbench_ui.widgets.images import blank_image

TEMPLATE_TILE = 16
_MOST_MARKS = 20
_LONGEST_VIEW = 1536
_SMALL_TILE = 4
_MOST_TILES_IN_ART = 128 * 128
"""A larger floor would take too long to draw after every edit."""


def floor_thumbnail(
    dungeon: Dungeon, index: int, size: QSize, pictures: Pictures | None = None
) -> QImage:
    """A small picture of a floor, with a dot for each link and one for the goal.

    Given the dungeon's `pictures`, a floor that has art of its own is drawn in that art.
    """
    floor = dungeon.floors[index]
    has_own_art = floor.layers or floor.theme_areas or floor.theme not in BUILT_IN_THEMES
    if pictures is not None and has_own_art and floor.tiles.size <= _MOST_TILES_IN_ART:
        style = style_for(dungeon, index, pictures)
        tiles = picture(style, dungeon, index, _SMALL_TILE, ThingDisplay(), Progress())
    else:
        tiles = TileStyle(built_in()).overview(dungeon, index, floor.bounds)
    fitted = tiles.size().scaled(size, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    if fitted.width() > tiles.width():
        tiles = tiles.scaled(tiles.size() * 4)
    tiles = tiles.scaled(fitted, mode=Qt.TransformationMode.SmoothTransformation)
    image = blank_image(size.width(), size.height())
    image.fill(QColor(ROCK_COLOR))
    place = QRect(0, 0, fitted.width(), fitted.height())
    place.moveCenter(image.rect().center())
    marks = [(link, "#ffffff") for link in dungeon.with_role(roles.LINK, floor=index)[:_MOST_MARKS]]
    if dungeon.goal and dungeon.goal.id in floor.parts:
        marks.append((dungeon.goal, "#ff6a2b"))
    with QPainter(image) as painter:
        painter.drawImage(place, tiles)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(ROCK_COLOR))
        for thing, color in marks:
            middle = QPointF(*thing.cell) + QPointF(0.5, 0.5)
            spot = middle * (fitted.width() / floor.bounds.w) + QPointF(place.topLeft())
            painter.setBrush(QColor(color))
            painter.drawEllipse(spot, size.height() / 22, size.height() / 22)
    return image


def floor_view(dungeon: Dungeon, floor_id: int) -> tuple[QImage, QTransform] | None:
    """A picture of a whole floor in its art, with the transform from its cells to pixels."""
    for index, floor in enumerate(dungeon.floors):
        if floor.id == floor_id:
            size = min(max(_LONGEST_VIEW // max(floor.bounds[2:]), 1), 2 * TEMPLATE_TILE)
            style = style_for(dungeon, index, load_pictures(dungeon.art))
            image = picture(style, dungeon, index, size, ThingDisplay(), Progress())
            return image, QTransform.fromScale(size, size)
    return None


def template_picture(dungeon: Dungeon, template: RoomTemplate, tileset: Tileset) -> QImage:
    """A template with its wall and its doorways, at `TEMPLATE_TILE` pixels a cell."""
    x, y, w, h = template.room.rect
    options = Options(width=x + w + 1, height=y + h + 1, generator=NO_GENERATOR)
    floor = Floor(parameters=options, base=Parts((template.room,), (), template.things))
    ground = covering((), options.width, options.height)
    for cell in filter(floor.bounds.holds, template.doorways):
        ground[cell[::-1]] = CORRIDOR
    alone = replace(dungeon, floors=(replace(floor, ground=rows_of(ground)),))
    return picture(TileStyle(tileset), alone, 0, TEMPLATE_TILE, ThingDisplay(), Progress())
