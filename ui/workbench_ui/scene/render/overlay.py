"""What is drawn over a scene: outlines, paths, handles, numbers and the ghost of a new object."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, starmap

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from workbench.core import DocumentError
from workbench.grid.cells import Cell
from workbench.scene import routes
from workbench.scene.footing import STEP
from workbench.scene.model import Box, Scene, SceneObject, box_array
from workbench.scene.projection import Camera, Projection, reaching
from workbench.scene.sorting.order import DrawList, wrong_pairs
from workbench.scene.stage import SceneStage
from workbench_ui.canvas.marks import ALERT, SELECTION, screen_pen, with_alpha
from workbench_ui.scene.render.art import art_for, hexagon, look_of
from workbench_ui.scene.render.renderer import Renderer, as_area

HANDLE_RADIUS = 5
_MOST_MARKS = 150
_HALO = QColor(20, 24, 44, 150)


def faults_of(stage: SceneStage) -> list[tuple[int, int]]:
    """The pairs of owners that are drawn the wrong way round."""
    if not stage.exact:
        with suppress(DocumentError):
            pieces, owners, *_ = stage.all_pieces()
            over, under = wrong_pairs(DrawList(pieces, owners), stage.camera.projection)
            return list(zip(over.tolist(), under.tolist(), strict=True))
    return []


def rows_to_mark(stage: SceneStage, ids: Sequence[int]) -> list[int]:
    rows = stage.scene.rows
    return [rows[each] for each in ids[:_MOST_MARKS] if each in rows]


def outline_rows(
    painter: QPainter,
    stage: SceneStage,
    rows: Iterable[int],
    color: QColor,
    *,
    dashed: bool = False,
) -> None:
    if marked := list(islice(rows, _MOST_MARKS)):
        boxes = stage.boxes[marked]
        floors = stage.ground.heights_under(boxes).tolist()
        standing = zip(starmap(Box, boxes.tolist()), floors, strict=True)
        outline_boxes(painter, standing, stage.camera.projection, color, dashed=dashed)


def outline_boxes(
    painter: QPainter,
    boxes: Iterable[tuple[Box, float]],
    projection: Projection,
    color: QColor,
    *,
    dashed: bool = False,
) -> None:
    """Outline boxes as the view sees them. One above the floor given with it gets a plumb line."""
    edges, plumb_lines, outlines = _lines_of(tuple(boxes), projection)
    painter.strokePath(edges, screen_pen(with_alpha(color, 150)))
    painter.strokePath(plumb_lines, screen_pen(color, dashed=True))
    for pen in (screen_pen(_HALO, 3.5), screen_pen(color, 2, dashed=dashed)):
        for outline in outlines:  # As one path they would take four times as long.
            painter.strokePath(outline, pen)


@lru_cache(maxsize=8)
def _lines_of(
    boxes: tuple[tuple[Box, float], ...], projection: Projection
) -> tuple[QPainterPath, QPainterPath, list[QPainterPath]]:
    """The near edges, plumb lines and outlines. Kept, since many frames show the same."""
    edges, plumb_lines, outlines = QPainterPath(), QPainterPath(), []
    for box, floor in boxes:
        outline = hexagon(box, projection)
        outlines.append(_closed(outline))
        for corner in (1, 3, 5):
            edges.moveTo(*projection.to_screen(box.x + box.w, box.y + box.d, box.z + box.h))
            edges.lineTo(outline.at(corner))
        if box.z > floor + 1e-3:
            footprint = hexagon(box._replace(z=floor, h=0), projection)
            plumb_lines.addPath(_closed(footprint))
            plumb_lines.moveTo(outline.at(3))
            plumb_lines.lineTo(footprint.at(3))
    return edges, plumb_lines, outlines


def _closed(polygon: QPolygonF) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(polygon)
    path.closeSubpath()
    return path


def paint_ghost(painter: QPainter, renderer: Renderer, ghost: SceneObject) -> None:
    stage, projection = renderer.stage, renderer.stage.camera.projection
    boxes = stage.camera.view_boxes(box_array([ghost.box]))
    box = Box(*boxes[0].tolist())
    stamps = renderer.stamps(painter.transform().m11() * painter.device().devicePixelRatioF())
    look = look_of(ghost, stage.scene, renderer.sprites, stage.camera.turn)
    painter.save()
    painter.setOpacity(0.7)
    painter.scale(1 / stamps.scale, 1 / stamps.scale)
    stamps.paint(painter, stamps.spots(boxes, projection)[0], art_for, look)
    painter.restore()
    floor = float(stage.ground.heights_under(boxes)[0])
    outline_boxes(painter, [(box, floor)], projection, QColor("white"), dashed=True)


def tile_outline(stage: SceneStage, cell: Cell) -> QPolygonF:
    """The top of a tile, as it slopes."""
    corners = np.add(cell, [(0.001, 0.001), (0.999, 0.001), (0.999, 0.999), (0.001, 0.999)])
    specks = np.hstack([corners, np.full((4, 4), 1e-4)])
    heights = stage.scene.terrain.cut_at(stage.ceiling).heights_under(specks)
    points = zip(*corners.T.tolist(), heights.tolist(), strict=True)
    return QPolygonF([QPointF(*stage.camera.to_screen(*point)) for point in points])


def mark_tiles(painter: QPainter, stage: SceneStage, cells: Sequence[Cell], color: QColor) -> None:
    painter.setPen(screen_pen(color))
    painter.setBrush(with_alpha(color, 70))
    for cell in cells[: 2 * _MOST_MARKS]:
        painter.drawPolygon(tile_outline(stage, cell))


def outline_tile(painter: QPainter, stage: SceneStage, cell: Cell) -> None:
    outline = tile_outline(stage, cell)
    painter.setBrush(with_alpha(QColor("white"), 40))
    for pen in (screen_pen(_HALO, 3.5), screen_pen("white", 2)):
        painter.setPen(pen)
        painter.drawPolygon(outline)


def stops_of(scene: Scene, row: int, camera: Camera) -> list[QPointF]:
    """Where an object's path starts, and each of its points, on screen."""
    x, y, z = scene.objects[row].box.middle
    offsets = routes.stops(scene, row)
    return [QPointF(*camera.to_screen(x + dx, y + dy, z + dz)) for dx, dy, dz in offsets]


def paint_path(painter: QPainter, scene: Scene, row: int, camera: Camera) -> None:
    """Draw a path as it is travelled: up the ramps and over the bridges."""
    thing, legs = scene.objects[row], routes.trip(scene, row)
    if thing.path and legs:
        (x, y, z), way_back = thing.box.middle, routes.length_of(legs) / 2 - 1e-6
        shown = [leg for leg in legs if thing.path.loop or leg.travelled < way_back]
        offsets = [shown[0].start]
        for leg in shown:
            offsets += [leg.end] if leg.length < STEP else [leg.start, leg.end]
        line = [QPointF(*camera.to_screen(x + dx, y + dy, z + dz)) for dx, dy, dz in offsets]
        paint_line(painter, line)
    paint_handles(painter, stops_of(scene, row, camera), radius=3)


def paint_line(painter: QPainter, points: list[QPointF]) -> None:
    for pen in (screen_pen(_HALO, 4), screen_pen("white", 2, dashed=True)):
        painter.setPen(pen)
        painter.drawPolyline(QPolygonF(points))


def paint_handles(
    painter: QPainter, places: Iterable[QPointF], radius: float = HANDLE_RADIUS
) -> None:
    painter.setPen(screen_pen(SELECTION.darker(130), 2))
    painter.setBrush(QColor("white"))
    radius /= painter.transform().m11()
    for place in places:
        painter.drawEllipse(place, radius, radius)


def paint_numbers(painter: QPainter, stage: SceneStage, visible: QRectF) -> None:
    """The place of each piece of an object in the draw list, from 1."""
    drawing = stage.all_pieces()
    pieces, _, _, bounds = drawing.only(drawing.owners >= 0)
    shown = reaching(bounds.T, as_area(visible))[-_MOST_MARKS:]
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
