"""Choosing what blocks the way on someone's map, with the blocked cells shown on its picture."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QWidget

from workbench.core import Text, verbatim
from workbench.grid.cells import Rect
from workbench.io.maps.guessing import second_thoughts
from workbench.io.maps.tiled.blocking import (
    EXCEPT,
    MOST_TERMS,
    NOTHING,
    blocked_cells,
    offered_terms,
    on_level,
    terms_of,
)
from workbench_ui.dungeon.render.linked_style import LinkedArt
from workbench_ui.dungeon.render.style import tint
from workbench_ui.editor.tileset.dialog import PreviewView
from workbench_ui.widgets.basics import fit_on_screen, label
from workbench_ui.widgets.dialogs import FormDialog
from workbench_ui.widgets.images import blank_image
from workbench_ui.widgets.translate import tr

_LONGEST_SIDE = 1536
_BLOCKED = QColor(255, 40, 70, 150)


class BlockingDialog(FormDialog):
    def __init__(self, parent: QWidget, art: LinkedArt) -> None:
        self._map, offered = art.map, offered_terms(art.map)
        self._level = art.link.level
        chosen = terms_of(art.link.blocking, [art.map])
        likely = [*chosen, *second_thoughts(art.map, chosen)]
        terms = dict.fromkeys([*likely, *list(offered)[:MOST_TERMS]])
        self._terms = [term for term in terms if term != NOTHING]
        self.list, self.preview, body = QListWidget(), PreviewView(), QWidget()
        self.list.setAccessibleName(tr("What blocks the way"))
        self.list.setFixedWidth(300)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for term in self._terms:
            title = offered.get(term.removeprefix(EXCEPT), verbatim(term.removeprefix(EXCEPT)))
            if term.startswith(EXCEPT):
                title = Text("Except: {what}", what=title)
            item = QListWidgetItem(tr(title), self.list)
            item.setCheckState(Qt.CheckState.Checked if term in chosen else Qt.CheckState.Unchecked)
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.list)
        row.addWidget(self.preview, stretch=1)
        hint = label(
            tr("Tick all that blocks. Nobody can walk or see through the red cells."), "muted"
        )
        super().__init__(
            parent,
            Text("What Blocks the Way"),
            Text("OK"),
            hint,
            body,
            section="dungeon-engines.md#what-blocks-the-way",
        )
        fit_on_screen(self, 980, 620)
        self._plain = _reduced(art)
        self.list.itemChanged.connect(self._show)
        self._show()

    @property
    def choice(self) -> str:
        return ",".join(self._ticked()) or NOTHING

    def _ticked(self) -> list[str]:
        rows = enumerate(self._terms)
        return [it for row, it in rows if self.list.item(row).checkState() == Qt.CheckState.Checked]

    def _show(self) -> None:
        image = self._plain.copy()
        blocked = blocked_cells(self._map, on_level(self._ticked(), self._level))
        with QPainter(image) as painter:
            tint(painter, blocked, Rect(0, 0, image.width(), image.height()), _BLOCKED)
        self.preview.show_image(image)


def _reduced(art: LinkedArt) -> QImage:
    (x, y, w, h), (across, down) = art.map.bounds, art.map.tile_size
    area = QRectF(x * across, y * down, w * across, h * down)
    scale = min(_LONGEST_SIDE / max(area.width(), area.height()), 1)
    image = blank_image(math.ceil(area.width() * scale), math.ceil(area.height() * scale))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)
        painter.translate(-area.topLeft())
        art.picture.draw(painter, area)
    return image
