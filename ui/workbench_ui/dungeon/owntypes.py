"""The dialog in which a designer defines types of thing."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import (
    QColorDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from workbench.core import DocumentError, Text
from workbench.core.errors import naming
from workbench.dungeon.edits import check_types
from workbench.dungeon.formats.native import check_sprite
from workbench.dungeon.model import Dungeon, ThingType
from workbench.io.files import read_file
from workbench_ui.dungeon.tileset import type_sprite
from workbench_ui.widgets.basics import PanelList, label
from workbench_ui.widgets.dialogs import FormDialog, choose_files, run_dialog
from workbench_ui.widgets.images import read_png
from workbench_ui.widgets.keyvalues import KeyValueEditor
from workbench_ui.widgets.translate import tr

_COLORS = ("#4fb6e8", "#e85f6f", "#6fd08c", "#e8b84f", "#b48cf0", "#e88fc8")


def type_icon(defined: ThingType) -> QIcon:
    return QIcon(QPixmap.fromImage(type_sprite(defined, 64)))


class TypesDialog(FormDialog):
    def __init__(self, parent: QWidget, dungeon: Dungeon, folder: Path) -> None:
        self.types = [(each.name, each) for each in dungeon.types]
        """Each with the name that it had before, which is empty for a new one."""
        self._folder = folder
        self._in_use = {thing.type for thing in dungeon.things}
        self.list = PanelList(tr("Types"), tr("Add a type, such as a trap or an altar."))
        self.list.setIconSize(QSize(24, 24))
        self.list.setMaximumHeight(130)
        self.name = QLineEdit()
        self.fields = KeyValueEditor()
        self.message = label(role="warning")
        self._remove_button = _button(tr("Remove"), self._remove)
        self._plain_button = _button(tr("No Sprite"), lambda: self._revise(sprite=b""))
        self._details = QWidget()
        form = QFormLayout(self._details)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("Name"), self.name)
        color = _button(tr("Colour…"), self._choose_color)
        form.addRow(
            tr("Look"), _row(color, _button(tr("Sprite…"), self._choose_sprite), self._plain_button)
        )
        form.addRow(tr("Fields"), self.fields)
        buttons = _row(_button(tr("Add Type"), self._add), self._remove_button)
        content = (self.list, buttons, self._details, self.message)
        super().__init__(parent, Text("Your Own Types"), Text("OK"), *content)
        self.list.currentRowChanged.connect(self._show_current)
        self.name.textEdited.connect(lambda name: self._revise(name=name.strip()))
        self.fields.changed.connect(lambda pairs: self._revise(fields=dict(pairs)))
        self._show_all(0)

    def accept(self) -> None:
        self.fields.finish_typing()
        try:
            check_types([each for _, each in self.types])
        except DocumentError as error:
            self.message.setText(tr(error.text))
        else:
            super().accept()

    def _add(self) -> None:
        taken = {each.name for _, each in self.types}
        names = (tr("Type {number}", number=number) for number in count(1))
        name = next(name for name in names if name not in taken)
        self.types.append(("", ThingType(name, _COLORS[len(self.types) % len(_COLORS)])))
        self._show_all(len(self.types) - 1)
        self.name.setFocus()
        self.name.selectAll()

    def _remove(self) -> None:
        former, _ = self.types.pop(self.list.currentRow())
        self._show_all(0)
        if former in self._in_use:
            self.message.setText(tr("Things of type {name} will be removed too.", name=former))

    def _choose_color(self) -> None:
        dialog = QColorDialog(QColor(self.types[self.list.currentRow()][1].color), self)
        if run_dialog(dialog):
            self._revise(color=dialog.selectedColor().name())

    def _choose_sprite(self) -> None:
        filters = {tr("PNG picture"): "*.png"}
        for path in choose_files(self, Text("Choose a Sprite"), self._folder, filters)[:1]:
            try:
                with naming(path):
                    check_sprite(png := read_file(path))
                    read_png(png)
            except DocumentError as error:
                self.message.setText(tr(error.text))
            else:
                self._revise(sprite=png)

    def _revise(self, **values: Any) -> None:
        if (row := self.list.currentRow()) >= 0:
            former, old = self.types[row]
            new = replace(old, **values)
            self.types[row] = (former, new)
            self.list.item(row).setText(new.name)
            self.list.item(row).setIcon(type_icon(new))
            self._plain_button.setEnabled(bool(new.sprite))
            self.message.clear()

    def _show_all(self, current: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            for _, each in self.types:
                QListWidgetItem(type_icon(each), each.name, self.list)
            self.list.setCurrentRow(current)
        self._show_current()

    def _show_current(self) -> None:
        row = self.list.currentRow()
        shown = self.types[row][1] if row >= 0 else ThingType("")
        for widget in (self._details, self._remove_button):
            widget.setEnabled(row >= 0)
        self._plain_button.setEnabled(bool(shown.sprite))
        self.name.setText(shown.name)
        self.fields.show_pairs(shown.fields.items())


def _button(text: str, run: Any) -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.clicked.connect(run)
    return button


def _row(*widgets: QWidget) -> QWidget:
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        row.addWidget(widget)
    row.addStretch()
    return holder
