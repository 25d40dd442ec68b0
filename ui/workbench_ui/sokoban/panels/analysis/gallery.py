"""Levels as a row or a grid of pictures, each with its solution drawn on it."""

from collections.abc import Sequence
from textwrap import fill

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QListWidgetItem

from workbench.grid.cells import Cell
from workbench.sokoban import Board, lurd
from workbench_ui.sokoban.render.tiles import thumbnail
from workbench_ui.sokoban.services.analysis.marks import mark_changes, mark_solution
from workbench_ui.sokoban.services.analysis.wording import count_of, size_of
from workbench_ui.widgets.basics import PanelList
from workbench_ui.widgets.theme import picture_icon
from workbench_ui.widgets.translate import as_tooltip, tr

_MOST_LETTERS = 300


class Gallery(PanelList):
    def __init__(self, name: str, placeholder: str, side: int) -> None:
        super().__init__(name, placeholder)
        self._side = side
        self.tile = QSize(side + 26, side + 2 * self.fontMetrics().height() + 16)
        self.setViewMode(PanelList.ViewMode.IconMode)
        self.setMovement(PanelList.Movement.Static)
        self.setIconSize(QSize(side, side))
        self.setSpacing(3)

    def item_for(
        self, board: Board, moves: str, caption: str, changed: Sequence[Cell] = ()
    ) -> QListWidgetItem:
        ratio = self.devicePixelRatioF()
        image = thumbnail(board, round(self._side * ratio))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(image.width() / board.width, image.height() / board.height)
            mark_solution(painter, board, moves)
            mark_changes(painter, changed)
        picture = QPixmap.fromImage(image)
        picture.setDevicePixelRatio(ratio)
        pushes = tr(count_of(lurd.count_pushes(moves), "pushes"))
        item = QListWidgetItem(picture_icon(picture), f"{caption}\n{pushes}")
        letters = fill(moves[:_MOST_LETTERS], 50) + ("…" if moves[_MOST_LETTERS:] else "")
        item.setToolTip(as_tooltip(f"{tr(size_of(moves))}\n{letters}"))
        item.setSizeHint(self.tile)
        item.setTextAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        return item
