"""Fields whose value is chosen in a dialog: a colour, a file, or another entity."""

from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import (
    QColorDialog,
    QLineEdit,
    QListWidgetItem,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from workbench.core import Text
from workbench.core.model.entities import Entity
from workbench.core.parameters import Parameter
from workbench_ui.widgets.basics import PanelList, icon_button
from workbench_ui.widgets.dialogs import FormDialog, choose_file, run_dialog
from workbench_ui.widgets.fields import SEVERAL, Field
from workbench_ui.widgets.theme import icon, picture_icon
from workbench_ui.widgets.translate import as_label, tr

EntityLookup = Callable[[], Mapping[int, Entity]]
_NOTHING = Text("Nothing")
_MOST_LISTED = 200
_MOST_SEARCHED = 50_000


def color_icon(color: str) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for margin, tone in ((2, QColor(color).darker(135)), (5, QColor(color))):
            painter.setBrush(tone)
            painter.drawRoundedRect(pixmap.rect().adjusted(margin, margin, -margin, -margin), 9, 9)
    return picture_icon(pixmap)


class _PickedLine(Field):
    """A line of text, and a button that fills it in."""

    def __init__(self, declared: Parameter, hint: Text, icon_name: str) -> None:
        self.button = icon_button(hint, icon_name, self._ask)
        self.line = QLineEdit()
        super().__init__(declared, self.button, self.line)
        self.line.editingFinished.connect(self.finish_typing)

    def show_value(self, value: Any) -> None:
        self.line.setPlaceholderText("")
        self.line.setText(value)

    def show_mixed(self) -> None:
        self.line.setText("")
        self.line.setPlaceholderText(tr(SEVERAL))

    def finish_typing(self) -> None:
        if self.line.isModified():
            self.line.setModified(False)
            self.changed.emit(self.line.text().strip())

    def _ask(self) -> None:
        raise NotImplementedError


class ColorField(_PickedLine):
    def __init__(self, declared: Parameter) -> None:
        super().__init__(declared, Text("Choose a colour"), "palette-outline")

    def show_value(self, value: Any) -> None:
        super().show_value(value)
        self.button.setIcon(color_icon(value))

    def _ask(self) -> None:
        dialog = QColorDialog(QColor(self.line.text()), self)
        if run_dialog(dialog):
            self.changed.emit(dialog.selectedColor().name())


class FileField(_PickedLine):
    def __init__(self, declared: Parameter) -> None:
        super().__init__(declared, Text("Choose a file"), "folder-open-outline")
        self._declared = declared

    def _ask(self) -> None:
        title, suffixes = self._declared.label, self._declared.file_suffixes
        folder = Path(self.line.text()).parent if self.line.text() else Path.home()
        if path := choose_file(self, title, folder, {title: suffixes}):
            self.changed.emit(path.as_posix())


class ReferenceField(Field):
    def __init__(self, declared: Parameter, entities: EntityLookup) -> None:
        self._label, self._entities = declared.label, entities
        self.button = QPushButton(icon("link-variant"), "", autoDefault=False)
        self.button.setObjectName("picker")
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        super().__init__(declared, self.button)
        self.button.clicked.connect(self._ask)

    def show_value(self, value: Any) -> None:
        target = self._entities().get(value) if value else None
        lost = Text("Deleted, id {id}", id=value) if value else _NOTHING
        self.button.setText(as_label(tr(target.title if target else lost)))

    def show_mixed(self) -> None:
        self.button.setText(tr(SEVERAL))

    def _ask(self) -> None:
        dialog = EntityChooser(self, self._label, self._entities())
        if run_dialog(dialog) and (item := dialog.list.currentItem()):
            self.changed.emit(item.data(Qt.ItemDataRole.UserRole))


class EntityChooser(FormDialog):
    def __init__(self, parent: QWidget, title: Text, entities: Mapping[int, Entity]) -> None:
        self._entities = entities
        self.search = QLineEdit(placeholderText=tr("Type a name, a type or an id"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.list = PanelList(tr(title), tr("Nothing has those words."))
        self.list.setMinimumHeight(280)
        super().__init__(
            parent,
            title,
            Text("Choose"),
            self.search,
            self.list,
            section="window.md#your-own-types",
        )
        self.search.textChanged.connect(self._filter)
        self.list.itemDoubleClicked.connect(self.accept)
        self._filter("")

    def _filter(self, query: str) -> None:
        query = query.strip().casefold()
        numbered = self._entities.get(int(query)) if query.isdecimal() and len(query) < 11 else None
        searched = islice(self._entities.values(), _MOST_SEARCHED)
        found = (each for each in searched if query in f"{each.name} {each.type}".casefold())
        self.list.clear()
        if not query:
            self._add(_NOTHING, 0)
        for entity in [numbered] if numbered else islice(found, _MOST_LISTED):
            self._add(Text("{type}, id {id}", type=entity.title, id=entity.id), entity.id)
        self.list.setCurrentRow(0)

    def _add(self, text: Text, entity_id: int) -> None:
        QListWidgetItem(tr(text), self.list).setData(Qt.ItemDataRole.UserRole, entity_id)
