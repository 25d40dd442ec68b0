"""The sheet that tiles are clicked on."""

from collections.abc import Iterable

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from workbench.art.layouts import TileLayout
from workbench.grid.cells import Cell, Rect
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import SELECTION, mark_cells, mark_rect
from workbench_ui.editor.sheets import SheetView
from workbench_ui.editor.tileset.cases import draw_case

_UNITS = 6
"""The length of a diagram's side, which is cut into halves or thirds."""


class TileSheetView(SheetView):
    """Marks the tiles in use, and shows under the pointer how a block would be taken."""

    def __init__(self) -> None:
        super().__init__()
        self._used: list[Cell] = []
        self._layout: TileLayout | None = None
        self.items_scene.addItem(LiveLayer(self._paint_marks, z=2))
        self.pointed.connect(lambda _: self.viewport().update())

    def mark(self, used: Iterable[Cell], layout: TileLayout | None) -> None:
        self._used, self._layout = list(used), layout
        self.viewport().update()

    def _paint_marks(self, painter: QPainter, area: QRectF) -> None:
        painter.setTransform(self.cell_transform, combine=True)
        mark_cells(painter, set(self._used), SELECTION)
        if self._layout and self.pointer and self.cells.holds(self.pointer.cell):
            x, y = self.pointer.cell
            mark_rect(painter, Rect(x, y, *self._layout.size), SELECTION)
            painter.translate(x, y)
            painter.scale(1 / _UNITS, 1 / _UNITS)
            for y, row in enumerate(self._layout.rows):
                for x, case in enumerate(row):
                    if case is not None:
                        box = QRect(x * _UNITS, y * _UNITS, _UNITS, _UNITS)
                        draw_case(painter, box, case, self._layout.edges, 130)
