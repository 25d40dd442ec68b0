"""Walls, boxes and the player standing on an isometric floor, in the exact sorter's order."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from workbench.grid.cells import Cell
from workbench.sokoban.board import WALL
from workbench_ui.sokoban.render import tiles
from workbench_ui.sokoban.render.art import SQUARE, BoxLook
from workbench_ui.sokoban.render.skins import Skin
from workbench_ui.widgets.images import blank_image, pixels_of

MOST_SQUARES = 10_000
_SLOPE = 0.625
"""Steeper than the usual half, so that more of the floor is seen."""
_HEIGHT_STEP = 1.1
GROUND = QTransform(1, _SLOPE, -1, _SLOPE, 0, 0)
"""The transform from cells to the projection's units."""

_TEXTURE = 96
_SOLID_WALL = WALL | 255 << tiles.WALLS_SHIFT
_PLAYER_SIDE = 1.5
_SPRITE = QRectF(-1.05, -1.35, 2.1, 2.1)
"""All that a block covers, from the middle of its square."""


class BlockShape(NamedTuple):
    side: float
    height: float


# Walls are low, so that they hide nothing that matters.
WALL_SHAPE, BOX_SHAPE, PLAYER_SHAPE = BlockShape(1, 0.28), BlockShape(0.7, 0.62), BlockShape(0.4, 1)


class Actors(NamedTuple):
    """What moves, each at the middle of its square in the view."""

    boxes: Sequence[tuple[QPointF, BoxLook]]
    player: QPointF
    facing: Cell
    stride: float


def draw_blocks(painter: QPainter, walls: Sequence[Cell], actors: Actors, skin: Skin) -> None:
    """Draw walls, boxes and the player from back to front, in the projection's units."""
    # Imported late: it loads the whole scene package, which a flat board does not need.
    from workbench.iso import Projection, draw_list

    projection = Projection(2, 2 * _SLOPE, _HEIGHT_STEP)
    blocks: list[tuple[QPointF, BoxLook | None]] = [
        (QPointF(x + 0.5, y + 0.5), None) for x, y in walls
    ]
    blocks += actors.boxes
    bodies = [_body(middle, BOX_SHAPE if look else WALL_SHAPE) for middle, look in blocks]
    pixels = max(round(painter.deviceTransform().m11()), 2)
    # Things that stand apart on one floor form no cycle, so the sorter cuts none of them.
    order = draw_list([*bodies, _body(actors.player, PLAYER_SHAPE)], projection).owners
    for index in order.tolist():
        if index == len(blocks):
            _draw_player(painter, actors, skin)
        else:
            middle, look = blocks[index]
            painter.drawImage(_SPRITE.translated(GROUND.map(middle)), _sprite(skin, look, pixels))


def box_at(point: QPointF, middles: Sequence[QPointF]) -> int | None:
    """Which of these boxes is seen at `point`, in the projection's units."""
    faces = [face.map(QPolygonF(SQUARE)) for face in _faces(BOX_SHAPE)]
    rule = Qt.FillRule.OddEvenFill
    hit = [
        (middle.x() + middle.y(), index)
        for index, middle in enumerate(middles)
        if any(face.containsPoint(point - GROUND.map(middle), rule) for face in faces)
    ]
    return max(hit)[1] if hit else None


def _body(middle: QPointF, shape: BlockShape) -> tuple[float, ...]:
    half = shape.side / 2
    return middle.x() - half, middle.y() - half, 0, shape.side, shape.side, shape.height


def _draw_player(painter: QPainter, actors: Actors, skin: Skin) -> None:
    painter.save()
    painter.translate(GROUND.map(actors.player))
    painter.scale(_PLAYER_SIDE, _PLAYER_SIDE)
    painter.translate(-0.5, -0.82)
    skin.draw_player(painter, actors.facing, actors.stride)
    painter.restore()


def _faces(shape: BlockShape) -> tuple[QTransform, QTransform, QTransform]:
    """The transforms from the unit square to the left, the right and the top of a block."""
    side, rise = shape.side, shape.height * _HEIGHT_STEP
    drop = side * _SLOPE
    return (
        QTransform(side, drop, 0, rise, -side, -rise),
        QTransform(side, -drop, 0, rise, 0, drop - rise),
        QTransform(side, drop, -side, drop, 0, -drop - rise),
    )


@lru_cache(maxsize=16)
def _sprite(skin: Skin, look: BoxLook | None, pixels: int) -> QImage:
    """The picture of a box or, without a look, of a wall."""
    shape = BOX_SHAPE if look else WALL_SHAPE
    code = look << tiles.LOOK_SHIFT if look else _SOLID_WALL
    texture = tiles.render(np.array([[code]], dtype=np.uint32), _TEXTURE, skin)
    if look:
        texture = texture.copy(
            QTransform.fromScale(_TEXTURE, _TEXTURE).mapRect(skin.box_face).toRect()
        )
    color = _mean_color(texture)
    side = round(_SPRITE.width() * pixels)
    image = blank_image(side, side)
    placing = QTransform.fromScale(side / _SPRITE.width(), side / _SPRITE.width())
    placing.translate(-_SPRITE.left(), -_SPRITE.top())
    with QPainter(image) as painter:
        hints = QPainter.RenderHint
        painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
        edge = QPen(color.darker(150), 0)
        for face, shade in zip(_faces(shape), (45, 90, 0), strict=True):
            painter.setTransform(face * placing)
            painter.fillRect(SQUARE, color)
            source = QRectF(texture.rect())
            if shade and not look:
                source.setHeight(source.height() * shape.height)
            painter.drawImage(SQUARE, texture, source)
            painter.fillRect(SQUARE, QColor(20, 15, 40, shade))
            painter.setPen(edge)
            painter.drawRect(SQUARE)
    return image


def _mean_color(image: QImage) -> QColor:
    pixels = pixels_of(image).reshape(-1, 4)
    mean = np.average(pixels[:, :3], axis=0, weights=pixels[:, 3] + 0.001)
    return QColor(*mean.astype(int).tolist())
