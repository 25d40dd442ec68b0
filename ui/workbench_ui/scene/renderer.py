"""Painting a stage: the one renderer behind the canvas, the thumbnails and the exports."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF, QTransform

from workbench.core import Progress
from workbench.grid.cells import Rect
from workbench.scene.model import Box, Ground
from workbench.scene.projection import Camera, Floats, Projection
from workbench.scene.sorting.order import DrawList
from workbench.scene.sorting.relation import TOLERANCE
from workbench.scene.stage import Area, Stage
from workbench_ui.scene.art import Look, art_for, clip_to, hexagon
from workbench_ui.scene.ground import COLORS, THICKNESS, tile_codes
from workbench_ui.scene.stamps import PHASES, Stamps
from workbench_ui.widgets.images import image_from_pixels

_SMALLEST_DETAILED_TILE = 12
_FLAT_COLORS = np.array(
    [QColor(COLORS.get(each, "transparent")).getRgb() for each in Ground], np.uint8
)


class Renderer:
    """Painters come scaled, with the scene's origin on a whole pixel."""

    def __init__(self, stage: Stage) -> None:
        self._stamps = Stamps(stage.camera.projection, 1)
        self.set_stage(stage)

    def set_stage(self, stage: Stage) -> None:
        self.stage = stage
        self._looks: dict[int, Look] = {}

    def look(self, row: int) -> Look:
        if look := self._looks.get(row):
            return look
        stage, thing = self.stage, self.stage.things[row]
        look = Look.of(thing, stage.scene, stage.camera.projection, stage.camera.turn)
        if not thing.route:
            self._looks[row] = look
        return look

    def stamps(self, scale: float) -> Stamps:
        projection = self.stage.camera.projection
        if (self._stamps.scale, self._stamps.projection) != (scale, projection):
            self._stamps = Stamps(projection, scale)
        return self._stamps

    def paint_ground(self, painter: QPainter, area: QRectF, *, hurry: bool = True) -> None:
        """In a `hurry`, tiny tiles are plain colours."""
        camera, scale = self.stage.camera, painter.transform().m11()
        terrain = camera.view_cells(self.stage.scene.terrain)
        to_screen = cell_transform(Camera(camera.projection, camera.view_size))
        seen = to_screen.inverted()[0].mapRect(area).toAlignedRect()
        cells = Rect(*seen.getRect()).grown(1).clipped(Rect(0, 0, *camera.view_size))  # type: ignore[misc]
        if not (cells.w and cells.h):
            return
        painter.save()
        if hurry and camera.projection.tile_width * scale < _SMALLEST_DETAILED_TILE:
            painter.setTransform(to_screen, combine=True)
            painter.drawImage(
                cells.x, cells.y, image_from_pixels(_FLAT_COLORS[terrain[cells.slices]])
            )
        else:
            self._stamp_tiles(painter, area, tile_codes(terrain, cells), cells)
        painter.restore()

    def paint_objects(
        self, painter: QPainter, area: QRectF, progress: Progress | None = None
    ) -> None:
        scaled = painter.transform()
        unscaled = QTransform.fromTranslate(scaled.dx(), scaled.dy())
        stamps = self.stamps(scaled.m11())
        drawn = self.stage.pieces_in(as_area(area, 1 / stamps.scale))
        whole = self.stage.boxes[drawn.owners]
        is_cut = (drawn.pieces != whole).any(axis=1).tolist()
        spots = pixel_spots(whole, stamps)
        painter.setTransform(unscaled)
        for index, row in enumerate(drawn.owners.tolist()):
            if progress:
                progress.report(index / len(spots))
            if is_cut[index]:
                painter.save()
                painter.setTransform(scaled)
                clip_to(painter, share_of(drawn, whole, index, stamps.projection))
                painter.setTransform(unscaled)
            self._paint_object(painter, row, spots[index])
            if is_cut[index]:
                painter.restore()
        painter.setTransform(scaled)

    def _paint_object(self, painter: QPainter, row: int, spot: list[int]) -> None:
        look, stamps = self.look(row), self._stamps
        if stamps.suits(look.size):
            # What moves keeps to whole pixels, and so to one stamp.
            moving = self.stage.seconds and self.stage.things[row].route
            image, left, top = stamps.of_object(look, *(() if moving else spot[2:]))
            painter.drawImage(spot[0] + left, spot[1] + top, image)
        else:
            painter.save()
            painter.scale(stamps.scale, stamps.scale)
            painter.translate(self.origin(row))
            art_for(look).paint(painter)
            painter.restore()

    def origin(self, row: int) -> QPointF:
        return QPointF(*self.stage.camera.projection.to_screen(*self.stage.boxes[row, :3].tolist()))

    def row_at(self, point: QPointF) -> int | None:
        """The object that is visible at a point of the screen."""
        drawn = self.stage.pieces_in(as_area(QRectF(point, point)))
        projection = self.stage.camera.projection
        for piece, row in zip(
            drawn.pieces.tolist()[::-1], drawn.owners.tolist()[::-1], strict=True
        ):
            in_piece = hexagon(Box(*piece), projection).containsPoint(
                point, Qt.FillRule.OddEvenFill
            )
            if in_piece and art_for(self.look(row)).covers(point - self.origin(row)):
                return int(row)
        return None

    def _stamp_tiles(
        self, painter: QPainter, area: QRectF, codes: np.typing.NDArray[np.int32], cells: Rect
    ) -> None:
        scaled = painter.transform()
        stamps = self.stamps(scaled.m11())
        projection = stamps.projection
        rows, columns = np.nonzero(codes)
        corners = np.column_stack([columns + cells.x, rows + cells.y, 0 * rows]).astype(np.float64)
        across, down = projection.to_screen(*corners.T)
        near = np.abs(across - area.center().x()) < (area.width() + projection.tile_width) / 2 + 1
        near &= (down < area.bottom() + 1) & (down > area.top() - 2 * projection.tile_height)
        painter.setTransform(QTransform.fromTranslate(scaled.dx(), scaled.dy()))
        spots = pixel_spots(corners[near], stamps)
        for code, (x, y, *phase) in zip(codes[rows, columns][near].tolist(), spots, strict=True):
            image, left, top = stamps.of_tile(code, *phase)
            painter.drawImage(x + left, y + top, image)


def pixel_spots(corners: Floats, stamps: Stamps) -> list[list[int]]:
    """For rows that start with x, y, z: the whole pixel across and down, then the two phases."""
    exact = np.column_stack(stamps.projection.to_screen(*corners[:, :3].T))
    fine = np.rint(exact * (stamps.scale * PHASES)).astype(np.int64)
    spots: list[list[int]] = np.hstack(np.divmod(fine, PHASES)).tolist()
    return spots


def share_of(drawn: DrawList, whole: Floats, index: int, projection: Projection) -> list[QPolygonF]:
    """The part of a cut box's picture that falls to one piece: its faces on the box's near sides.

    The shares of a box's pieces cover its picture once, so that nothing is blended twice.
    """
    piece, box = drawn.pieces[index], whole[index]
    faces = []
    for axis in range(3):
        if piece[axis] + piece[axis + 3] > box[axis] + box[axis + 3] - TOLERANCE:
            face = piece.copy()
            face[axis], face[axis + 3] = piece[axis] + piece[axis + 3], 0
            faces.append(hexagon(Box(*face.tolist()), projection))
    return faces


def cell_transform(camera: Camera) -> QTransform:
    """From the world's ground to the screen."""
    origin, along_x, along_y = (QPointF(*camera.to_screen(*at)) for at in ((0, 0), (1, 0), (0, 1)))
    along_x, along_y = along_x - origin, along_y - origin
    return QTransform(along_x.x(), along_x.y(), along_y.x(), along_y.y(), origin.x(), origin.y())


def ground_rect(camera: Camera, cells: Rect | None = None) -> QRectF:
    rect = cell_transform(camera).mapRect(QRectF(*(cells or Rect(0, 0, *camera.size))))
    return rect.adjusted(0, 0, 0, THICKNESS * camera.projection.tile_height)


def picture_rect(stage: Stage) -> QRectF:
    """All that there is to see."""
    rect = ground_rect(stage.camera)
    if stage.things:
        rect |= as_rect([*stage.bounds[:2].min(axis=1), *stage.bounds[2:].max(axis=1)])
    return rect


def as_area(rect: QRectF, margin: float = 0) -> Area:
    return rect.left() - margin, rect.top() - margin, rect.right() + margin, rect.bottom() + margin


def as_rect(area: Area | list[float]) -> QRectF:
    return QRectF(QPointF(*area[:2]), QPointF(*area[2:]))
