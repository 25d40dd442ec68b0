"""Cutting a prop from a sheet."""

from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from workbench.art.props import cut_prop
from workbench.art.themes import LARGEST_PROP, Prop
from workbench.core import DocumentError, Parameters, Text, parameter
from workbench.core.model.sheets import Sheet
from workbench.grid.cells import Rect
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import ALERT, SELECTION, mark_rect
from workbench_ui.editor.sheets import SheetView, ask_cut, choose_sheet, read_sheet
from workbench_ui.editor.tileset.samples import BoxTool
from workbench_ui.widgets.basics import fit_on_screen, label, push_button
from workbench_ui.widgets.dialogs import FormDialog
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.translate import tr


def _density(title: Text, hint: Text) -> float:
    return parameter(4.0, title, hint, high=1000, step=1)


@dataclass(frozen=True)
class Densities(Parameters):
    by_walls: float = _density(
        Text("By walls"), Text("How many are scattered on 1,000 tiles of floor that touch a wall")
    )
    in_the_open: float = _density(
        Text("In the open"), Text("How many are scattered on 1,000 other tiles of floor")
    )


@dataclass(frozen=True)
class _CutProp(Densities):
    name: str = parameter("", Text("Name"), Text("The exports carry this name"))
    solid: int = parameter(
        1,
        Text("Rows that block"),
        Text("Counted from its foot. The player walks behind the others"),
        high=LARGEST_PROP,
        lowest_means=Text("None: it lies flat"),
    )


class PropDialog(FormDialog):
    """Offers a theme's sheets, or any other picture, to drag a block of frames out of."""

    def __init__(
        self, parent: QWidget, sheets: list[tuple[Sheet, QImage]], name: str, folder: Path
    ) -> None:
        self._sheets, self._folder, self._block = sheets, folder, Rect(0, 0, 1, 1)
        self.view, self.sheet_box = SheetView(), QComboBox()
        self.form = ParameterForm(_CutProp(name=name))
        self.view.set_tool(BoxTool(self.view, lambda box, _: self._take(box)))
        self.view.items_scene.addItem(LiveLayer(self._paint_block, z=2))
        self.sheet_box.setAccessibleName(tr("Tileset"))
        self.sheet_box.addItems([sheet.name for sheet, _ in sheets])
        body, side = QWidget(), QVBoxLayout()
        for widget in (self.sheet_box, push_button(tr("Open Tiles…"), self._open), self.form):
            side.addWidget(widget)
        side.addStretch()
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.view, stretch=1)
        row.addLayout(side)
        hint = label(tr("Drag round the tiles of the prop. The red ones block the way."), "muted")
        super().__init__(
            parent, Text("Cut a Prop"), Text("OK"), hint, body, section="dungeon-themes.md#props"
        )
        fit_on_screen(self, 900, 560)
        self.sheet_box.currentIndexChanged.connect(self._show_sheet)
        self.form.changed.connect(lambda: self.view.viewport().update())
        self._show_sheet()

    @property
    def sheet(self) -> Sheet:
        return self._sheets[self.sheet_box.currentIndex()][0]

    def prop(self, sheet_id: int) -> Prop:
        """The prop that was cut, where its sheet has this id."""
        own = self.form.values
        made = cut_prop(own.name.strip(), sheet_id, self._block, own.solid)
        return replace(made, by_walls=own.by_walls, in_the_open=own.in_the_open)

    def accept(self) -> None:
        self.form.finish_typing()
        try:
            if not self.prop(1).name:
                raise DocumentError(Text("every row needs a name"))
        except DocumentError as error:
            self.warn(error.text)
        else:
            super().accept()

    def _open(self) -> None:
        if sheet := choose_sheet(self, self._folder):
            size = self.sheet.frame_size if self._sheets else (16, 16)
            cut = ask_cut(self, replace(sheet, frame_size=size))
            if cut and (image := read_sheet(self, cut[0])):
                self._sheets.append((cut[0], image))
                self.sheet_box.addItem(cut[0].name)
                self.sheet_box.setCurrentIndex(len(self._sheets) - 1)

    def _show_sheet(self) -> None:
        self.accept_button.setEnabled(bool(self._sheets))
        if self._sheets:
            self.view.show_sheet(*self._sheets[self.sheet_box.currentIndex()])
            self._take(Rect(0, 0, 1, 1))

    def _take(self, block: Rect) -> None:
        self._block = block
        self.message.clear()
        self.view.viewport().update()

    def _paint_block(self, painter: QPainter, area: QRectF) -> None:
        (x, y, w, h), solid = self._block, min(self.form.values.solid, self._block.h)
        painter.setTransform(self.view.cell_transform, combine=True)
        mark_rect(painter, self._block, SELECTION)
        if solid:
            mark_rect(painter, Rect(x, y + h - solid, w, solid), ALERT)
