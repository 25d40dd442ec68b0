"""Panning and zooming over an endless scene."""

import math

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

EVERYWHERE = QRectF(-1e6, -1e6, 2e6, 2e6)
_FIT_MARGIN = 20
_LEAST_SIZE = 120


class Viewport(QGraphicsView):
    """A view that keeps its content fitted until the user pans or zooms."""

    zoomed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.items_scene = QGraphicsScene(EVERYWHERE, self)
        self.items_scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(self.items_scene)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.content = QRectF(0, 0, 1, 1)
        """The scene rectangle that `fit` shows."""
        self.unit = 1.0
        """A scene length, such as a tile's side, that zooming keeps at whole device pixels."""
        self.largest_fit = 96.0
        """Fitting never makes `unit` larger on screen than this."""
        self.fitted = True
        self._wanted_zoom = 1.0

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def to_scene(self, position: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(position)

    def visible_scene(self) -> QRectF:
        return self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    def fit(self) -> None:
        room = self.viewport().size()
        across = (room.width() - 2 * _FIT_MARGIN) / max(self.content.width(), 1e-6)
        down = (room.height() - 2 * _FIT_MARGIN) / max(self.content.height(), 1e-6)
        self._set_zoom(min(across, down, self.largest_fit / self.unit))
        self.centerOn(self.content.center())
        self.fitted = True

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """Zoom, keeping the scene still under `anchor` or else under the middle of the view."""
        anchor = QRectF(self.viewport().rect()).center() if anchor is None else anchor
        held = self.to_scene(anchor)
        self._set_zoom(self._wanted_zoom * factor)
        self.pan_by((anchor - self.viewportTransform().map(held)).toPoint())

    def zoom_to(self, zoom: float) -> None:
        self.zoom_by(zoom / self._wanted_zoom)

    def pan_by(self, pixels: QPoint) -> None:
        self.fitted = False
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - pixels.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - pixels.y())

    def bring_into_view(self, area: QRectF) -> None:
        if not self.visible_scene().contains(area):
            self.fitted = False
            self.centerOn(area.center())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.fitted:
            self.fit()

    def _set_zoom(self, wanted: float) -> None:
        longest = max(self.content.width(), self.content.height(), self.unit)
        least = min(_LEAST_SIZE / longest, 8 / self.unit)
        self._wanted_zoom = zoom = min(max(wanted, least), 256 / self.unit)
        unit_pixels = self.unit * self.devicePixelRatioF()
        if zoom * unit_pixels >= 4:
            zoom = math.floor(zoom * unit_pixels + 1e-6) / unit_pixels
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.zoomed.emit()
