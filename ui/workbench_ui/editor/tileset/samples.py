"""The view on which the reading of a theme's samples is shown and corrected."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QTransform

from workbench.art.corrections import excluded_cells
from workbench.art.themes import LEFT_OUT, Theme
from workbench.grid.cells import Rect, bounds_of
from workbench_ui.canvas.areas import cells_meeting
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import SELECTION, mark_rect
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.tile_painter import MOST_OVERHANG, TilePainter
from workbench_ui.widgets.images import image_from_pixels
from workbench_ui.widgets.translate import tr

LEFT_OUT_COLOR, EXCLUDED_COLOR = "#80808c", "#ff30d0"


def rgba_of(color: str, alpha: int) -> tuple[int, ...]:
    return *bytes.fromhex(color[1:]), alpha


class BoxTool(Tool):
    """Drags out a rectangle of a canvas's cells, and reports it with the last pointer."""

    def __init__(self, canvas: Canvas, done: Callable[[Rect, Pointer], object]) -> None:
        self._canvas, self._done = canvas, done
        self._box: Rect | None = None

    def drag(self, pointer: Pointer) -> Drag:
        start = pointer.cell
        while True:
            self._box = box = Rect.spanning(start, pointer.cell).clipped(self._canvas.cells)
            self._canvas.viewport().update()
            if not pointer.down:
                break
            pointer = yield
        self.cancel()
        if box.w and box.h:
            self._done(box, pointer)

    def cancel(self) -> None:
        self._box = None

    def paint_overlay(self, painter: QPainter) -> None:
        if self._box:
            mark_rect(painter, self._box, SELECTION)


class SampleView(Canvas):
    """One sample's art, under a colour for what each cell was read as."""

    marked = Signal(object, bool)
    """A rectangle that was dragged out, and whether Shift was held."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Sample"))
        self._shown: tuple[Theme, int, TilePainter] | None = None
        self._tints = image_from_pixels(np.zeros((1, 1, 4), np.uint8))
        self._art = ChunkedLayer(self._draw_art)
        self.items_scene.addItem(self._art)
        self.items_scene.addItem(LiveLayer(self._draw_tints))
        self.set_tool(BoxTool(self, lambda box, pointer: self.marked.emit(box, pointer.shift)))

    def show_sample(
        self, theme: Theme, index: int, painter: TilePainter, colors: Sequence[str]
    ) -> None:
        """Show a sample. `colors` has one for each of the theme's grounds."""
        sample, old = theme.samples[index], self._shown
        self._shown = theme, index, painter
        table = np.zeros((LEFT_OUT + 1, 4), np.uint8)
        table[: len(colors)] = [rgba_of(each, 70) for each in colors]
        table[LEFT_OUT] = rgba_of(LEFT_OUT_COLOR, 215)
        pixels = table[sample.grounds]
        pixels[excluded_cells(theme, sample)] = rgba_of(EXCLUDED_COLOR, 170)
        self._tints = image_from_pixels(pixels)
        if not old or old[0].samples[old[1]].art is not sample.art or old[2] is not painter:
            bounds = bounds_of(sample.grounds)
            self._art.set_bounds(QRectF(*bounds))
            self._art.invalidate()
            self.set_grid(bounds, QTransform())
            self.fit()
        self.viewport().update()

    def _draw_art(self, painter: QPainter, area: QRectF) -> None:
        if self._shown:
            theme, index, tiles = self._shown
            cells = cells_meeting(area).grown(MOST_OVERHANG)
            size = min(max(round(painter.worldTransform().m11()), 1), 256)
            painter.scale(1 / size, 1 / size)
            tiles.draw_stacks(painter, theme.samples[index].art, cells.clipped(self.cells), size)

    def _draw_tints(self, painter: QPainter, area: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(QRectF(*self.cells), self._tints)
