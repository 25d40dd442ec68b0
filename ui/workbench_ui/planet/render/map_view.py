"""The flat map beside the globe."""

from dataclasses import replace

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent

from workbench.core import Text
from workbench.planet.geometry.icosahedron import Floats, coordinates, direction
from workbench.planet.geometry.sphere import Sphere
from workbench.planet.solid import Solid
from workbench.planet.world.terrain import Bytes
from workbench_ui.planet.render.chart import Extent, paint_chart, whole_map
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.render.drawing import Mark, PlanetDrawing
from workbench_ui.planet.render.labels import LabelView, paint_labels
from workbench_ui.planet.render.view import TILES_ACROSS_ON_ARRIVAL, PlanetView
from workbench_ui.widgets import theme
from workbench_ui.widgets.jobs import Job

_BACKDROP_WIDTH = 512
_MOST_PIXELS = 1_000_000
_TILES_ACROSS_AT_CLOSEST = 5
_MARK_COLORS = {
    Mark.SELECTED: "#e0ffeb4d",
    Mark.PATH: "#d8ffd940",
    Mark.PROBLEM: "#a6ff4033",
    Mark.POINTED: "#90ffffff",
    Mark.BESIDE_SELECTED: "#73ffffcc",
    Mark.BESIDE_POINTED: "#48ffffff",
}
"""The marks' colours, as `#aarrggbb`. Of a tile's marks, the first here shows."""
_MARK_TABLE = [
    next((QColor(color).rgba() for mark, color in _MARK_COLORS.items() if bits & mark), 0)
    for bits in range(256)
]


class _Raster:
    """The tile under each pixel of an extent, which is slow to find, and its latest picture."""

    def __init__(self, sphere: Sphere, extent: Extent) -> None:
        self.sphere, self.extent, self.tiles = sphere, extent, extent.tiles(sphere)
        self._image, self._painted_from = QImage(), tuple[object, ...]()

    def image(self, drawing: PlanetDrawing, outlines: bool) -> QImage:
        if self._painted_from != (drawing, outlines):
            self._painted_from, surface = (drawing, outlines), drawing.surface
            self._image = paint_chart(
                surface,
                drawing.style,
                drawing.looks,
                self.extent,
                self.tiles,
                outlines=outlines,
                borders=True,
            )
        return self._image


class FlatMap(PlanetView):
    """The flat map. While it moves, its last sharp picture is shifted over a coarse one."""

    def __init__(self, display: Display) -> None:
        super().__init__(display, Text("Flat map"))
        self._latitude = self._longitude = 0.0
        self._zoom = 1.0
        self._backdrop: _Raster | None = None
        self._sharp: _Raster | None = None
        self._job = Job(self)
        display.changed.connect(self._refresh)
        display.marks_changed.connect(self.update)
        display.settings.changed.connect(self._refresh)

    @property
    def extent(self) -> Extent:
        """What is in view, in logical pixels. Zoom 1 fits the whole map."""
        scale = self._zoom * min(self.width() / 360, self.height() / 180)
        limit = max(90 - self.height() / 2 / scale, 0)
        latitude = min(max(self._latitude, -limit), limit)
        return Extent(latitude, self._longitude, scale, self.width(), self.height())

    @property
    def tile_pixels(self) -> float:
        drawing = self.display.drawing
        return self.extent.tile_pixels(drawing.mesh.sphere) if drawing else 1

    def pick(self, position: QPointF) -> int | None:
        if self.display.drawing is None or not self._box_of(self._wanted(1)).contains(position):
            return None
        place = direction(*self.extent.degrees(position.x(), position.y()))
        return self.display.drawing.mesh.sphere.tile_at(place)

    def pan_by(self, pixels: QPoint) -> None:
        extent = self.extent
        self._look(
            extent.latitude + pixels.y() / extent.scale,
            extent.longitude - pixels.x() / extent.scale,
        )

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        before, offset = self.extent, self.middle - (anchor or self.middle)
        closest = max(self._zoom_for(_TILES_ACROSS_AT_CLOSEST), 2)
        self._zoom = min(max(self._zoom * factor, 1), closest)
        shift = offset * (1 / before.scale - 1 / self.extent.scale)
        self._look(before.latitude + shift.y(), before.longitude - shift.x())

    def fit(self) -> None:
        self._zoom = 1
        self._look(0, 0)

    def visit(self, place: Floats) -> None:
        if self._zoom > 1:
            self._zoom = max(self._zoom, self._zoom_for(TILES_ACROSS_ON_ARRIVAL))
        if self._zoom > 1 or not self.isVisible():
            self._look(*map(float, coordinates(place)))

    def sizeHint(self) -> QSize:
        return QSize(480, 240)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        drawing, sharp, wanted = self.display.drawing, self._sharp, self._wanted()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.color("panel").darker(112))
            if not (drawing and sharp and self._backdrop and sharp.sphere is drawing.mesh.sphere):
                return
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setClipRect(self._box_of(wanted))
            outlines = self.display.settings.get("planet.outlines", True)
            for raster in [sharp] if sharp.extent == wanted else [self._backdrop, sharp]:
                self._draw(painter, raster.image(drawing, outlines), raster.extent)
            if any(map(len, self.display.marked.values())):
                self._draw(painter, _marks_image(self.display.marks[sharp.tiles]), sharp.extent)
        extent, size = self.extent, (self.width(), self.height())
        sight = LabelView(
            Solid(drawing.surface, 0),
            extent.project,
            size,
            self.tile_pixels,
            self.display.selected,
            has_rings=False,
        )
        paint_labels(drawing.planet, drawing.style, sight, lambda: self)

    def _zoom_for(self, tiles_across: float) -> float:
        return self._zoom * min(self.width(), self.height()) / tiles_across / self.tile_pixels

    def _look(self, latitude: float, longitude: float) -> None:
        self._latitude, self._longitude = latitude, (longitude + 180) % 360 - 180
        self._refresh()
        self.moved.emit()

    def _wanted(self, fineness: float = 0) -> Extent:
        """The part of the map that is in view, finer than the screen so that edges are smooth."""
        extent, pixels = self.extent, self.width() * self.height()
        fineness = fineness or min(1.5 * self.devicePixelRatioF(), (_MOST_PIXELS / pixels) ** 0.5)
        scale = extent.scale * fineness
        width = round(min(extent.width * fineness, 360 * scale))
        height = round(min(extent.height * fineness, 180 * scale))
        return replace(extent, scale=scale, width=width, height=height)

    def _box_of(self, part: Extent) -> QRectF:
        extent = self.extent
        box = QRectF(
            0, 0, part.width * extent.scale / part.scale, part.height * extent.scale / part.scale
        )
        shift = QPointF(part.longitude - extent.longitude, extent.latitude - part.latitude)
        box.moveCenter(self.middle + shift * extent.scale)
        return box

    def _draw(self, painter: QPainter, image: QImage, part: Extent) -> None:
        for turns in (-1, 1, 0):
            painter.drawImage(
                self._box_of(part).translated(turns * 360 * self.extent.scale, 0), image
            )

    def _refresh(self) -> None:
        if (drawing := self.display.drawing) is None or not self.isVisible():
            return
        sphere = drawing.mesh.sphere
        wanted = self._wanted()
        sharp = self._sharp
        backdrop = self._backdrop

        def rasters(_: object) -> tuple[_Raster, _Raster]:
            if backdrop and backdrop.sphere is sphere:
                return backdrop, _Raster(sphere, wanted)
            return _Raster(sphere, whole_map(_BACKDROP_WIDTH)), _Raster(sphere, wanted)

        if sharp and (sharp.sphere, sharp.extent) == (sphere, wanted):
            self._job.cancel()
        else:
            self._job.start(rasters, self._take)
        self.update()

    def _take(self, rasters: tuple[_Raster, _Raster]) -> None:
        self._backdrop, self._sharp = rasters
        self.update()


def _marks_image(marks: Bytes) -> QImage:
    height, width = marks.shape
    image = QImage(marks.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_MARK_TABLE)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
