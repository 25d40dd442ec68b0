"""What is drawn over a scene: outlines, paths, handles, numbers and the ghost of a new object."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from workbench.core import DocumentError
from workbench.scene.model import Box, SceneObject, box_array
from workbench.scene.projection import Camera, Projection
from workbench.scene.sorting.order import wrong_pairs
from workbench.scene.stage import Stage
from workbench_ui.canvas.marks import ALERT, SELECTION, screen_pen, with_alpha
from workbench_ui.scene.art import Look, art_for, hexagon
from workbench_ui.scene.renderer import as_area
from workbench_ui.scene.stamps import Stamps

HANDLE_RADIUS = 5
_MOST_MARKS = 600
_HALO = QColor(20, 24, 44, 150)


def faults_of(stage: Stage) -> list[tuple[int, int]]:
    """The pairs of rows that are drawn the wrong way round."""
    if not stage.exact:
        with suppress(DocumentError):
            over, under = wrong_pairs(stage.all_pieces(), stage.camera.projection)
            return list(zip(over.tolist(), under.tolist(), strict=True))
    return []


def outline_rows(
    painter: QPainter, stage: Stage, rows: Iterable[int], color: QColor, *, dashed: bool = False
) -> None:
    for box in stage.boxes[list(rows)[:_MOST_MARKS]].tolist():
        outline_box(painter, Box(*box), stage.camera.projection, color, dashed=dashed)


def outline_box(
    painter: QPainter, box: Box, projection: Projection, color: QColor, *, dashed: bool = False
) -> None:
    """`box` is as the view sees it. One that is off the ground gets a plumb line."""
    outline = hexagon(box, projection)
    near = QPointF(*projection.to_screen(box.x + box.w, box.y + box.d, box.z + box.h))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(screen_pen(with_alpha(color, 150)))
    painter.drawLines([QLineF(near, outline.at(corner)) for corner in (1, 3, 5)])
    if box.z > 0:
        footprint = hexagon(box._replace(z=0, h=0), projection)
        painter.setPen(screen_pen(color, dashed=True))
        painter.drawPolygon(footprint)
        painter.drawLine(outline.at(3), footprint.at(3))
    for pen in (screen_pen(_HALO, 3.5), screen_pen(color, 2, dashed=dashed)):
        painter.setPen(pen)
        painter.drawPolygon(outline)


def paint_ghost(painter: QPainter, stage: Stage, ghost: SceneObject, stamps: Stamps) -> None:
    projection = stage.camera.projection
    box = Box(*stage.camera.view_boxes(box_array([ghost.box]))[0].tolist())
    look = Look.of(ghost, stage.scene, projection, stage.camera.turn)
    painter.save()
    painter.setOpacity(0.7)
    painter.translate(*projection.to_screen(box.x, box.y, box.z))
    if stamps.suits(look.size):
        image, left, top = stamps.of_object(look)
        painter.scale(1 / stamps.scale, 1 / stamps.scale)
        painter.drawImage(left, top, image)
    else:
        art_for(look).paint(painter)
    painter.restore()
    outline_box(painter, box, projection, QColor("white"), dashed=True)


def stops_of(thing: SceneObject, camera: Camera) -> list[QPointF]:
    """Where an object's path starts, and each of its points, on screen."""
    x, y, z = thing.box.middle
    offsets = ((0, 0, 0), *(thing.route.points if thing.route else ()))
    return [QPointF(*camera.to_screen(x + dx, y + dy, z + dz)) for dx, dy, dz in offsets]


def paint_path(painter: QPainter, stops: list[QPointF], *, loop: bool) -> None:
    line = QPolygonF(stops + stops[:1] if loop else stops)
    for pen in (screen_pen(_HALO, 4), screen_pen("white", 2, dashed=True)):
        painter.setPen(pen)
        painter.drawPolyline(line)
    paint_handles(painter, stops, radius=3)


def paint_handles(
    painter: QPainter, places: Iterable[QPointF], radius: float = HANDLE_RADIUS
) -> None:
    painter.setPen(screen_pen(SELECTION.darker(130), 2))
    painter.setBrush(QColor("white"))
    radius /= painter.transform().m11()
    for place in places:
        painter.drawEllipse(place, radius, radius)


def paint_numbers(painter: QPainter, stage: Stage, visible: QRectF) -> None:
    """Each piece's place in the draw list, from 1."""
    pieces, owners = stage.all_pieces()
    shown = np.flatnonzero(stage.reaching(as_area(visible))[owners])[-_MOST_MARKS:]
    across, down = stage.camera.projection.to_screen(*(pieces[:, :3] + pieces[:, 3:] / 2)[shown].T)
    to_view = painter.transform()
    painter.save()
    painter.resetTransform()
    font = painter.font()
    font.setBold(True)
    painter.setFont(font)
    height = painter.fontMetrics().height() + 4
    for index, x, y in zip(shown.tolist(), across.tolist(), down.tolist(), strict=True):
        text = str(index + 1)
        badge = QRectF(
            0, 0, max(painter.fontMetrics().horizontalAdvance(text) + 10, height), height
        )
        badge.moveCenter(to_view.map(QPointF(x, y)))
        painter.setPen(screen_pen("white", 1.5))
        painter.setBrush(QColor("#232846") if stage.exact else ALERT.darker(140))
        painter.drawRoundedRect(badge, height / 2, height / 2)
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
