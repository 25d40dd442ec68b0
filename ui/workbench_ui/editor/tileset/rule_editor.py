"""Choosing the tiles of one terrain, material or type."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from workbench.art.layouts import LAYOUTS, TileLayout
from workbench.art.rules import TileChoice, TileRule
from workbench.core import DocumentError, Text
from workbench.core.model.sheets import Frame
from workbench.grid.cells import Cell
from workbench.io.maps.tiled.records import WangSet
from workbench_ui.editor.art_store import Pictures
from workbench_ui.editor.tileset import assigning
from workbench_ui.editor.tileset.assigning import Subject
from workbench_ui.editor.tileset.cases import CaseList
from workbench_ui.editor.tileset.sheet import TileSheetView
from workbench_ui.editor.tileset.sources import TileSource
from workbench_ui.widgets.basics import caption, label, push_button
from workbench_ui.widgets.translate import as_label, tr

_ONE_TILE, _VARIANTS, _FIRST_LAYOUT = range(3)
_USUAL_LAYOUTS = {"sides": 1, "blob": 3, "corners": 5}
_BOX_CASES = {tile.case for tile in LAYOUTS[0].tiles_at(Frame(0), 3, 3)}


class RuleEditor(QWidget):
    changed = Signal(object)
    """The `TileRule`."""
    refused = Signal(object)
    """A `Text` that says why a click did nothing."""

    def __init__(self, subjects: Sequence[Subject]) -> None:
        super().__init__()
        self._grounds = [subject for subject in subjects if subject.is_ground]
        self._rule, self._is_ground = TileRule(""), False
        self._source: TileSource | None = None
        self._pictures = Pictures()
        self.way, self.lies_on = QComboBox(), QComboBox()
        self.wang_button = _menu_button(Text("From a Wang Set"))
        self.joins_button = _menu_button(Text("No Edge Toward"))
        self.sheet, self.cases = TileSheetView(), CaseList()
        self.weight = QDoubleSpinBox(maximum=1e6)
        self.weight.setKeyboardTracking(False)
        self.clear_button = push_button(tr("Clear"), self._clear)
        self._hint = label(role="muted")
        self._lay_out()
        self.way.activated.connect(self._take_way)
        self.lies_on.activated.connect(self._take_ground_below)
        self.wang_button.menu().aboutToShow.connect(self._list_wang_colors)
        self.joins_button.menu().aboutToShow.connect(self._list_joins)
        self.sheet.picked.connect(self._pick)
        self.cases.itemSelectionChanged.connect(self._show_choice)
        self.cases.removed.connect(self._remove)
        self.weight.valueChanged.connect(self._weigh)

    def show_source(self, source: TileSource | None, pictures: Pictures) -> None:
        self._source, self._pictures = source, pictures
        if source:
            self.sheet.show_sheet(*source.shown(pictures))
            self.sheet.fit()
        self._show()

    def show_rule(self, subject: Subject, rule: TileRule) -> None:
        self._rule, self._is_ground = rule, subject.is_ground
        self.way.clear()
        self.way.addItems([tr("One tile"), tr("Random variants")])
        self.way.addItems([tr(layout.title) for layout in LAYOUTS if subject.is_ground])
        self.lies_on.clear()
        self.lies_on.addItem(tr("Nothing"), "")
        for other in self._grounds:
            if other != subject:
                self.lies_on.addItem(tr(other.title), other.key)
        self.lies_on.setCurrentIndex(max(self.lies_on.findData(rule.lies_on), 0))
        self._show_way()
        self._show()

    def _lay_out(self) -> None:
        top, bottom, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(caption(tr("Tiles"), self.way))
        top.addWidget(self.way, stretch=1)
        top.addWidget(self.wang_button)
        top.addWidget(self.clear_button)
        self.lies_on.setToolTip(tr("The ground that shows through transparent tiles"))
        self.weight.setToolTip(tr("How often this tile is taken, against the other variants"))
        for text, field in ((Text("Weight"), self.weight), (Text("Lies on"), self.lies_on)):
            bottom.addWidget(caption(tr(text), field))
            bottom.addWidget(field)
        bottom.addStretch()
        bottom.addWidget(self.joins_button)
        self._hint.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        column.addWidget(self._hint)
        column.addWidget(self.sheet, stretch=1)
        column.addWidget(self.cases)
        column.addLayout(bottom)

    @property
    def _layout(self) -> TileLayout | None:
        index = self.way.currentIndex() - _FIRST_LAYOUT
        return LAYOUTS[index] if index >= 0 else None

    def _show_way(self) -> None:
        if self._rule.edges != "none" and self._is_ground:
            cases = {tile.case for tile in self._rule.tiles}
            is_box = self._rule.edges == "sides" and cases == _BOX_CASES
            usual = 0 if is_box else _USUAL_LAYOUTS[self._rule.edges]
            self.way.setCurrentIndex(_FIRST_LAYOUT + usual)
        else:
            self.way.setCurrentIndex(_VARIANTS if len(self._rule.tiles) > 1 else _ONE_TILE)

    def _show(self, select: TileChoice | None = None) -> None:
        tiled = self._source and self._source.tiled
        self.wang_button.setVisible(bool(tiled and tiled.tileset.wang_sets and self._is_ground))
        self.joins_button.setEnabled(self._rule.edges != "none")
        self.lies_on.setEnabled(self._is_ground)
        self.clear_button.setEnabled(bool(self._rule.tiles))
        self.cases.show_rule(self._rule, self._pictures, select)
        self._show_choice()

    def _show_choice(self) -> None:
        chosen, source = self.cases.chosen, self._source
        tile = chosen and chosen[1]
        self.weight.setEnabled(tile is not None)
        with QSignalBlocker(self.weight):
            self.weight.setValue(tile.weight if tile else 1)
        used = (source.cell_of(each.frame) for each in self._rule.tiles) if source else ()
        takes_block = not (chosen or (source and source.is_collection))
        block = self._layout if takes_block else None
        self.sheet.mark(filter(None, used), block)
        self._hint.setText(tr(self._advice(block)))

    def _advice(self, block: TileLayout | None) -> Text:
        if self._source is None:
            return Text("Open a picture of tiles, or a tileset of Tiled.")
        if block:
            return Text(
                "Click the top left tile of a block of {width}×{height}. Or pick a case below, and"
                " then its tile.",
                width=block.size[0],
                height=block.size[1],
            )
        if self._layout:
            return Text("Pick a case below, and click its tile. Shift adds it as a variant.")
        if self.way.currentIndex() == _VARIANTS:
            return Text("Click tiles to add them, and again to take them out.")
        return Text("Click a tile.")

    def _take(self, rule: TileRule, select: TileChoice | None = None) -> None:
        self._rule = rule
        self._show(select)
        self.changed.emit(rule)

    def _take_way(self) -> None:
        layout = self._layout
        self._take(assigning.with_edges(self._rule, layout.edges) if layout else self._rule)

    def _take_ground_below(self) -> None:
        self._take(replace(self._rule, lies_on=self.lies_on.currentData()))

    def _pick(self, cell: Cell) -> None:
        frame = self._source.frame_at(cell) if self._source else None
        if frame is None or self._pictures.frame(frame) is None:
            return
        if self._layout:
            self._pick_edges(self._layout, frame)
        elif self.way.currentIndex() == _VARIANTS:
            self._take(assigning.with_variant_toggled(self._rule, frame), TileChoice(frame))
        else:
            self._take(assigning.with_one_tile(self._rule, frame))

    def _pick_edges(self, layout: TileLayout, frame: Frame) -> None:
        if chosen := self.cases.chosen:
            shift = bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
            tile = TileChoice(frame, chosen[0])
            self._take(assigning.with_case(self._rule, tile, as_variant=shift), tile)
            return
        try:
            self._take(assigning.with_block(self._rule, layout, frame, self._pictures))
        except DocumentError as error:
            self.refused.emit(error.text)

    def _clear(self) -> None:
        self._take(replace(self._rule, tiles=()))

    def _remove(self, tile: TileChoice | None) -> None:
        self._take(replace(self._rule, tiles=tuple(t for t in self._rule.tiles if t != tile)))

    def _weigh(self, weight: float) -> None:
        if (chosen := self.cases.chosen) and (tile := chosen[1]):
            weighed = replace(tile, weight=weight)
            tiles = tuple(weighed if each == tile else each for each in self._rule.tiles)
            self._take(replace(self._rule, tiles=tiles), weighed)

    def _list_wang_colors(self) -> None:
        menu, tiled = self.wang_button.menu(), self._source and self._source.tiled
        menu.clear()
        for wang_set in tiled.tileset.wang_sets if tiled else ():
            for number, color in enumerate(wang_set.colors, 1):
                name = as_label(f"{wang_set.name}: {color.name or number}")
                menu.addAction(name, partial(self._take_wang_color, wang_set, number))

    def _take_wang_color(self, wang_set: WangSet, color: int) -> None:
        if self._source and self._source.tiled:
            self._rule = self._source.tiled.wang_rule(self._rule, wang_set, color)
            self._show_way()
            self._take(self._rule)

    def _list_joins(self) -> None:
        menu = self.joins_button.menu()
        menu.clear()
        for other in self._grounds:
            if other.key != self._rule.subject:
                action = menu.addAction(as_label(tr(other.title)), partial(self._join, other.key))
                action.setCheckable(True)
                action.setChecked(other.key in self._rule.joins)

    def _join(self, key: str) -> None:
        self._take(replace(self._rule, joins=tuple(sorted({*self._rule.joins} ^ {key}))))


def _menu_button(text: Text) -> QPushButton:
    button = QPushButton(tr(text), autoDefault=False)
    button.setMenu(QMenu(button))
    return button
