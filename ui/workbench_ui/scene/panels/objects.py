"""The Objects dock: layers, groups and objects, to find, select, rename, hide and lock."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.core import Text
from workbench.scene import edits
from workbench.scene.model import Scene, SceneLayer, SceneObject
from workbench.scene.outline import Outline, outline_of
from workbench.scene.shapes import title_of
from workbench_ui.editor.document import Document
from workbench_ui.editor.refresh import Refresh
from workbench_ui.scene.tools.base import ObjectSelection
from workbench_ui.widgets.basics import action_button, row_of
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

NAME, HIDDEN, LOCKED = range(3)
_SWITCHES = {
    HIDDEN: ("hidden", "eye-outline", "eye-off-outline", Text("Hide or show")),
    LOCKED: ("locked", "lock-open-variant-outline", "lock", Text("Lock or unlock")),
}
_MOST_ROWS = 200
"""The most rows under one layer or group. The search finds the others."""
_MOST_OPEN_ROWS = 30
_MOST_ROWS_IN_ALL = 2000


@dataclass(frozen=True)
class _Entry:
    """What a row stands for: a layer, a group in it, or an object."""

    layer: SceneLayer
    group: str = ""
    things: Sequence[SceneObject] = ()
    is_object: bool = False

    @property
    def is_layer(self) -> bool:
        return not (self.group or self.is_object)

    @property
    def key(self) -> object:
        return self.things[0].id if self.is_object else (self.layer.id, self.group)

    @property
    def ids(self) -> list[int]:
        return [each.id for each in self.things]

    def is_on(self, field: str) -> bool:
        return all(
            getattr(each, field) for each in ([self.layer] if self.is_layer else self.things)
        )


class _Row(QTreeWidgetItem):
    def __init__(self, parent: Any, entry: _Entry, title: str) -> None:
        super().__init__(parent, [title])
        self.entry = entry
        self.setFlags(self.flags() | Qt.ItemFlag.ItemIsEditable)
        if not entry.is_object:
            self.setIcon(NAME, icon("folder-outline" if entry.group else "layers-outline"))
        for column, (field, off, on, hint) in _SWITCHES.items():
            self.setIcon(column, icon(on) if entry.is_on(field) else icon(off, "muted"))
            self.setToolTip(column, tr(hint))


class _Tree(QTreeWidget):
    dropped_on = Signal(object)

    def dropEvent(self, event: QDropEvent) -> None:
        """The document changes, and the rows then follow it."""
        event.setDropAction(Qt.DropAction.IgnoreAction)
        if isinstance(row := self.itemAt(event.position().toPoint()), _Row):
            self.dropped_on.emit(row.entry)


class ObjectsPanel(QWidget):
    picked = Signal()
    """Emitted when objects have been selected here."""

    def __init__(self, document: Document[Scene], selection: ObjectSelection) -> None:
        super().__init__()
        self._document, self._selection = document, selection
        self._layer_id = 0
        self._rows: dict[object, _Row] = {}
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.tree = tree = _Tree()
        tree.setAccessibleName(tr("Objects"))
        tree.setColumnCount(3)
        tree.setHeaderHidden(True)
        tree.setUniformRowHeights(True)
        tree.setIndentation(14)
        tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        tree.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        tree.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        tree.setExpandsOnDoubleClick(False)
        tree.header().setStretchLastSection(False)
        tree.header().setMinimumSectionSize(24)
        tree.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for column in _SWITCHES:
            tree.setColumnWidth(column, 30)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(4, 4, 4, 4)
        self._column.setSpacing(4)
        self._column.addWidget(self.search)
        self._column.addWidget(tree)
        self._refresh = Refresh(tree, self._show, pause_ms=30)
        self.search.textChanged.connect(self._request)
        document.stepped.connect(self._request)
        selection.changed.connect(self._show_selection)
        tree.itemSelectionChanged.connect(self._select)
        # A search can leave a row as the only one on show of a larger selection.
        tree.itemClicked.connect(self._select)
        tree.itemPressed.connect(self._switch)
        tree.itemDoubleClicked.connect(self._start_renaming)
        tree.itemChanged.connect(self._rename)
        tree.dropped_on.connect(self._take_selection)
        self._request()

    @property
    def layer(self) -> SceneLayer:
        """The one that was last clicked, which takes new objects."""
        layers = self._document.committed.layers
        return next((each for each in layers if each.id == self._layer_id), layers[-1])

    def add_buttons(self, *actions: QAction) -> None:
        self._column.addWidget(row_of(*map(action_button, actions)))

    def choose_layer(self, layer_id: int) -> None:
        self._layer_id = layer_id
        with QSignalBlocker(self.tree):
            for row in (each for each in self._rows.values() if each.entry.is_layer):
                font = row.font(NAME)
                font.setBold(row.entry.layer.id == self.layer.id)
                row.setFont(NAME, font)

    def _request(self) -> None:
        scene, search = self._document.committed, self.search.text()
        self._refresh.request(lambda _: (scene, outline_of(scene, search)))

    def _show(self, found: tuple[Scene, Outline]) -> None:
        (scene, outline), scrolled = found, self.tree.verticalScrollBar().value()
        was_open = {key: row.isExpanded() for key, row in self._rows.items() if row.childCount()}
        with QSignalBlocker(self.tree):
            self._rows = {}
            self.tree.clear()
            for layer in reversed(scene.layers):
                self._add_layer(scene, layer, outline[layer.id])
            for key, row in self._rows.items():
                starts_open = row.entry.is_layer and row.childCount() <= _MOST_OPEN_ROWS
                row.setExpanded(bool(self.search.text()) or was_open.get(key, starts_open))
        self.choose_layer(self._layer_id)
        self._show_selection()
        self.tree.verticalScrollBar().setValue(scrolled)

    def _add_layer(
        self, scene: Scene, layer: SceneLayer, groups: dict[str, list[SceneObject]]
    ) -> None:
        parent = self._add(self.tree, _Entry(layer), layer.name)
        names = sorted(filter(None, groups))
        for name in names[:_MOST_ROWS]:
            self._add_objects(
                scene, self._add(parent, _Entry(layer, name, groups[name]), name), groups[name]
            )
        left_out = sum(len(groups[name]) for name in names[_MOST_ROWS:])
        self._add_objects(scene, parent, groups.get("", []), left_out)

    def _add_objects(
        self, scene: Scene, parent: _Row, things: list[SceneObject], left_out: int = 0
    ) -> None:
        shown = things[: _MOST_ROWS if len(self._rows) < _MOST_ROWS_IN_ALL else 0]
        for thing in shown:
            entry = _Entry(parent.entry.layer, thing.group, [thing], is_object=True)
            self._add(parent, entry, tr(title_of(scene, thing)))
        if more := len(things) - len(shown) + left_out:
            QTreeWidgetItem(parent, [tr("…and {count} more", count=more)]).setDisabled(True)

    def _add(self, parent: Any, entry: _Entry, title: str) -> _Row:
        row = self._rows[entry.key] = _Row(parent, entry, title)
        return row

    def _show_selection(self) -> None:
        ids = set(self._selection.ids)
        if ids == set(self._ids_of_chosen_rows()):
            return
        with QSignalBlocker(self.tree):
            self.tree.clearSelection()
            rows = [row for key, row in self._rows.items() if key in ids]
            for row in rows:
                row.setSelected(True)
            if len(rows) == 1:
                self.tree.scrollToItem(rows[0])

    def _ids_of_chosen_rows(self) -> list[int]:
        rows = (each for each in self.tree.selectedItems() if isinstance(each, _Row))
        return [each for row in rows for each in row.entry.ids]

    def _select(self) -> None:
        if isinstance(row := self.tree.currentItem(), _Row):
            self.choose_layer(row.entry.layer.id)
        self._selection.select(self._ids_of_chosen_rows())
        self.picked.emit()

    def _switch(self, row: QTreeWidgetItem, column: int) -> None:
        if isinstance(row, _Row) and column in _SWITCHES:
            field, _, _, label = _SWITCHES[column]
            self._set(row.entry, label, **{field: not row.entry.is_on(field)})

    def _start_renaming(self, row: QTreeWidgetItem, column: int) -> None:
        if column == NAME:
            self.tree.editItem(row)

    def _rename(self, row: QTreeWidgetItem) -> None:
        if isinstance(row, _Row):
            is_group = not (row.entry.is_layer or row.entry.is_object)
            self._set(
                row.entry, Text("Rename"), **{"group" if is_group else "name": row.text(NAME)}
            )
            self._request()

    def _set(self, entry: _Entry, label: Text, **fields: Any) -> None:
        if entry.is_layer:
            self._document.edit(
                label, partial(edits.revise_layer, layer_id=entry.layer.id, **fields)
            )
        else:
            self._document.edit(label, partial(edits.set_fields, ids=entry.ids, **fields))

    def _take_selection(self, entry: _Entry) -> None:
        """Objects that are dropped on a group join it. A whole group that is moved stays one."""
        rows = [each.entry for each in self.tree.selectedItems() if isinstance(each, _Row)]
        keeps_groups = not entry.group and not any(each.is_object for each in rows)
        fields: dict[str, Any] = {} if keeps_groups else {"group": entry.group}
        move = partial(edits.set_fields, ids=self._selection.ids, layer=entry.layer.id, **fields)
        self._document.edit(Text("Move to layer"), move)
