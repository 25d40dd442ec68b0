"""The canvas: a viewport that knows about cells, and hands the pointer and keys to a tool."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, QRectF, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QTransform

from workbench.core.progress import right_of_way
from workbench.grid.cells import Cell, Rect
from workbench_ui.canvas.areas import cells_meeting
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.canvas.marks import ALERT, mark_cells, mark_rect, screen_pen
from workbench_ui.canvas.surface import Controls
from workbench_ui.canvas.tools import Pointer, Tool
from workbench_ui.canvas.viewport import Viewport
from workbench_ui.widgets import theme
from workbench_ui.widgets.translate import tr

_SMALLEST_GRID_PIXELS = 6
_MOST_MARKED_CELLS = 2000
_Type = QEvent.Type
_OWN_EVENTS = {
    _Type.ShortcutOverride,
    _Type.KeyPress,
    _Type.KeyRelease,
    _Type.Leave,
    _Type.FocusOut,
}
_VIEWPORT_EVENTS = {
    _Type.MouseButtonPress,
    _Type.MouseButtonDblClick,
    _Type.MouseMove,
    _Type.MouseButtonRelease,
    _Type.Wheel,
    _Type.NativeGesture,
}


class Canvas(Viewport):
    """The `CellSurface` of the kinds whose cells are squares or diamonds."""

    pointed = Signal(object)
    """The `Pointer`, when it enters another cell; None when it leaves the canvas."""

    def __init__(self) -> None:
        super().__init__()
        self.controls = Controls(self, self.viewport())
        self.setAccessibleName(tr("Canvas"))
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.setMouseTracking(True)
        self.cells = Rect(0, 0, 1, 1)
        self.cell_transform = QTransform()
        self.background: QColor | None = None
        self.shows_grid = False
        self.highlighted: Sequence[Cell] = ()
        self.controls.pointed.connect(self._follow_pointer)
        self.controls.pressed.connect(self._drop_highlight)
        self.controls.used.connect(self._follow_drag)

    def set_grid(self, cells: Rect, transform: QTransform, content: QRectF | None = None) -> None:
        """Say which cells exist, how cells map to the scene, and what `fit` should show."""
        self.cells, self.cell_transform = cells, transform
        self.unit = abs(transform.m11())
        content = content or self.scene_rect(cells)
        resized, self.content = content != self.content, content
        # The view holds still under a drag, or the pointer would find itself on another cell.
        if resized and self.fitted and not self.dragging:
            self.fit()
        self.viewport().update()

    def scene_rect(self, cells: Rect) -> QRectF:
        return self.cell_transform.mapRect(QRectF(*cells))

    def position_of(self, cell: Cell) -> QPoint:
        """The middle of a cell, in the viewport."""
        middle = self.cell_transform.map(QPointF(cell[0] + 0.5, cell[1] + 0.5))
        return self.mapFromScene(middle)

    def set_tool(self, tool: Tool) -> None:
        self.controls.set_tool(tool)

    @property
    def tool(self) -> Tool:
        return self.controls.tool

    @property
    def pointer(self) -> Pointer | None:
        return self.controls.pointer

    @property
    def dragging(self) -> bool:
        return self.controls.dragging

    @property
    def is_drawn(self) -> bool:
        layers = (item for item in self.items_scene.items() if isinstance(item, ChunkedLayer))
        return not (self.isVisible() and any(it.unfinished and it.isVisible() for it in layers))

    def update_marks(self) -> None:
        """Repaint the view, except in a plain stroke, whose changed cells repaint themselves."""
        if self.tool.has_marks or not self.dragging:
            self.viewport().update()

    def highlight(self, cells: Sequence[Cell]) -> None:
        self.highlighted = cells
        if len(cells):
            self.bring_into_view(self.scene_rect(_bounds(cells)))
        self.viewport().update()

    def pointer_at(self, position: QPointF) -> Pointer:
        scene = self.to_scene(position)
        exact = self.cell_transform.inverted()[0].map(scene)
        return Pointer((math.floor(exact.x()), math.floor(exact.y())), scene, position=position)

    def aim(self, step: Cell, *, finely: bool) -> Pointer:
        x, y, w, h = self.cells
        cell = (x + w // 2, y + h // 2)
        if self.pointer:
            cell = (self.pointer.cell[0] + step[0], self.pointer.cell[1] + step[1])
        area = self.scene_rect(Rect(*cell, 1, 1))
        self.bring_into_view(area)
        return Pointer(cell, area.center(), position=QPointF(self.position_of(cell)))

    def coast(self, velocity: QPointF) -> None:
        """Stay still: a level is read where it was put."""

    def event(self, event: QEvent) -> bool:
        return (event.type() in _OWN_EVENTS and self.controls.take(event)) or super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            with right_of_way():
                return super().viewportEvent(event)
        is_taken = event.type() in _VIEWPORT_EVENTS and self.controls.take(event)
        return is_taken or super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # A scroll area would scroll.

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, self.background or theme.color("canvas"))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        painter.setTransform(self.cell_transform, combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.cell_transform.isRotating())
        if self.shows_grid and self.unit * self.zoom >= _SMALLEST_GRID_PIXELS:
            self._draw_grid(painter, self.cell_transform.inverted()[0].mapRect(QRectF(rect)))
        if len(self.highlighted) > _MOST_MARKED_CELLS:
            mark_rect(painter, _bounds(self.highlighted), ALERT)
        elif len(self.highlighted):
            mark_cells(painter, self.highlighted, ALERT)
        if self.pointer and self.tool.marks_cell:
            mark_rect(painter, self.pointer.rect, QColor("white"))
        self.tool.paint_overlay(painter)
        painter.restore()

    def _draw_grid(self, painter: QPainter, area: QRectF) -> None:
        x, y, w, h = cells_meeting(area).clipped(self.cells)
        if w and h:
            painter.setPen(screen_pen(QColor(128, 128, 140, 110)))
            columns = [QLineF(each, y, each, y + h) for each in range(x, x + w + 1)]
            rows = [QLineF(x, each, x + w, each) for each in range(y, y + h + 1)]
            painter.drawLines(columns + rows)

    def _drop_highlight(self) -> None:
        self.highlight(())

    def _follow_drag(self) -> None:
        if self.fitted and not self.dragging and not self.visible_scene().contains(self.content):
            self.fit()
        self.update_marks()

    def _follow_pointer(self, old: Pointer | None, new: Pointer | None) -> None:
        for each in filter(None, (old, new)):
            area = self.mapFromScene(self.scene_rect(each.rect)).boundingRect()
            self.viewport().update(area.adjusted(-6, -6, 6, 6))
        self.pointed.emit(new)


def _bounds(cells: Sequence[Cell]) -> Rect:
    points = np.asarray(cells)
    return Rect.spanning(points.min(axis=0).tolist(), points.max(axis=0).tolist())
