"""The History dock: every step, and a click to go back to any of them."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QListView

from workbench_ui.editor.base import Editor
from workbench_ui.widgets import theme
from workbench_ui.widgets.translate import as_tooltip, tr

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


class _Steps(QAbstractListModel):
    def __init__(self, editor: Editor[Any], parent: QListView) -> None:
        super().__init__(parent)
        self._editor = editor
        self._history = editor.document.history

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._history.steps)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if index.row() >= len(self._history.steps):
            return None
        step = self._history.steps[index.row()]
        if role == Role.ForegroundRole and index.row() > self._history.index:
            return theme.color("muted")
        if role not in (Role.DisplayRole, Role.ToolTipRole, Role.DecorationRole):
            return None
        note = self._editor.history_note(step.state)
        if role == Role.DecorationRole:
            if index.row() > self._history.index:
                return theme.icon("redo", "muted")
            return theme.icon("alert", "error") if note else theme.icon("circle-small")
        text = tr("{where}: {what}", where=step.label, what=note) if note else tr(step.label)
        return text if role == Role.DisplayRole else as_tooltip(text)


class HistoryPanel(QListView):
    def __init__(self, editor: Editor[Any]) -> None:
        super().__init__()
        self._document = editor.document
        self._steps = _Steps(editor, self)
        self.setModel(self._steps)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._document.stepped.connect(self._refresh)
        editor.notes_changed.connect(self._refresh)
        self._refresh()
        self.selectionModel().selectionChanged.connect(self._go_to_selected)

    def _go_to_selected(self) -> None:
        rows = [index.row() for index in self.selectedIndexes()]
        if rows and rows[0] != self._document.history.index:
            self._document.go_to(rows[0])

    def _refresh(self) -> None:
        self._steps.layoutAboutToBeChanged.emit()
        self._steps.layoutChanged.emit()
        self.setCurrentIndex(self._steps.index(self._document.history.index))
