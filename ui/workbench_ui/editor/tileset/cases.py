"""The list of a rule's tiles, with a small diagram for each case of its edges."""

from dataclasses import replace

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from workbench.art.autotile import AROUND, CORNERS, SIDES, cases_of, plain_case
from workbench.art.rules import Edges, TileChoice, TileRule
from workbench_ui.canvas.marks import with_alpha
from workbench_ui.editor.art_store import Pictures
from workbench_ui.widgets import theme
from workbench_ui.widgets.images import blank_image
from workbench_ui.widgets.translate import tr

_SIDE = 36
_DIAGRAM = 18


class CaseList(QListWidget):
    """Lists a rule's tiles, and the cases that have none yet."""

    removed = Signal(object)
    """The `TileChoice` on which Delete was pressed."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Chosen tiles"))
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.SingleSelection)
        self.setFixedHeight(132)
        self._rows: list[tuple[int, TileChoice | None]] = []

    @property
    def chosen(self) -> tuple[int, TileChoice | None] | None:
        """The selected case, and its tile."""
        selected = self.selectedIndexes()
        return self._rows[selected[0].row()] if selected else None

    def show_rule(self, rule: TileRule, pictures: Pictures, select: TileChoice | None) -> None:
        self.selectionModel().clear()
        self.clear()
        tiles = [(plain_case(tile.case, rule.edges), tile) for tile in rule.tiles]
        self._rows = list(tiles)
        if rule.edges != "none":
            lacking = set(cases_of(rule.edges)) - {case for case, _ in tiles}
            lacking -= {SIDES} if rule.edges == "corners" else set()
            self._rows += [(case, None) for case in sorted(lacking)]
        width = _SIDE + (_DIAGRAM + 2 if rule.edges != "none" else 0)
        self.setIconSize(QSize(width, _SIDE))
        for case, tile in self._rows:
            image = pictures.frame(tile.frame) if tile else None
            item = QListWidgetItem(_icon(image, case, rule.edges, width), "", self)
            item.setSizeHint(QSize(width + 10, _SIDE + 8))
            if tile is None:
                item.setToolTip(tr("This case has no tile, and takes the nearest one"))
            elif select and replace(tile, weight=select.weight) == select:
                self.setCurrentItem(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.chosen:
            self.removed.emit(self.chosen[1])
        else:
            super().keyPressEvent(event)


def draw_case(painter: QPainter, box: QRect, case: int, edges: Edges, alpha: int = 255) -> None:
    """Draw the diagram of a case, coloured where the ground goes on."""
    ink = with_alpha(theme.color("accent"), alpha)
    parts = 2 if edges == "corners" else 3
    width, height = box.width() // parts, box.height() // parts
    shown = case & {"sides": SIDES, "corners": CORNERS}.get(edges, case)
    spots = [spot for bit, spot in enumerate(AROUND) if shown >> bit & 1]
    for dx, dy in spots if edges == "corners" else [(0, 0), *spots]:
        column, row = ((step + 1) * (parts - 1) // 2 for step in (dx, dy))
        painter.fillRect(box.x() + column * width, box.y() + row * height, width, height, ink)


def _icon(tile: QImage | None, case: int, edges: Edges, width: int) -> QIcon:
    image, box = blank_image(width, _SIDE), QRect(width - _SIDE, 0, _SIDE, _SIDE)
    with QPainter(image) as painter:
        painter.fillRect(box, theme.color("hover"))
        if tile:
            painter.drawImage(box, tile)
        if edges != "none":
            diagram = QRect(0, (_SIDE - _DIAGRAM) // 2, _DIAGRAM, _DIAGRAM)
            painter.fillRect(diagram, theme.color("line"))
            draw_case(painter, diagram, case, edges)
    return theme.picture_icon(QPixmap.fromImage(image))
