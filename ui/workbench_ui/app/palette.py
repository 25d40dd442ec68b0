"""The command palette: type a few letters of any command and press Enter."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench_ui.editor.actions import Action
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.dialogs import run_dialog
from workbench_ui.widgets.manual.asking import help_button
from workbench_ui.widgets.translate import tr

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def match_rank(query: str, action: Action[Any]) -> int | None:
    """Rank a match from 0, the best, or give None. English names match in every language."""
    name = f"{tr(action.text)} {action.text}".casefold()
    context = f"{name} {tr(action.group) if action.group else ''} {tr(action.hint)}".casefold()
    words = query.casefold().split()
    if name.startswith(" ".join(words)):
        return 0
    if all(word in name for word in words):
        return 1
    return 2 if all(word in context for word in words) else None


class CommandPalette(QDialog):
    def __init__(self, parent: QWidget, pairs: Sequence[tuple[Action[Any], QAction]]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Find a Command"))
        self.resize(560, 440)
        self._pairs = [pair for pair in pairs if pair[1].isEnabled()]
        self._shown: list[QAction] = []
        self.search = QLineEdit(placeholderText=tr("Type the name of a command"))
        self.search.setAccessibleName(tr("Find a Command"))
        self.results = QTreeWidget(columnCount=3)
        self.results.setHeaderHidden(True)
        self.results.setRootIsDecorated(False)
        self.results.setAccessibleName(tr("Commands"))
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.header().setStretchLastSection(False)
        self.results.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.results.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.hint = label(role="muted")
        column = QVBoxLayout(self)
        column.addWidget(self.search)
        column.addWidget(self.results)
        foot = QHBoxLayout()
        foot.addWidget(self.hint, stretch=1)
        foot.addWidget(help_button(self, "window.md#finding-your-way"))
        column.addLayout(foot)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.accept)
        self.results.itemClicked.connect(self.accept)
        self.results.currentItemChanged.connect(self._show_hint)
        self._filter("")

    def choose_and_run(self) -> None:
        if run_dialog(self) and (chosen := self._current()):
            chosen.trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self.results.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _current(self) -> QAction | None:
        row = self.results.currentIndex().row()
        return self._shown[row] if 0 <= row < len(self._shown) else None

    def _show_hint(self) -> None:
        chosen = self._current()
        self.hint.setText(chosen.statusTip() if chosen else tr("No command has those words."))

    def _filter(self, query: str) -> None:
        ranked = [(match_rank(query, pair[0]), pair) for pair in self._pairs]
        found = [pair for best in range(3) for rank, pair in ranked if rank == best]
        self._shown = [bound for _, bound in found]
        self.results.clear()
        for action, bound in found:
            keys = bound.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            group = tr(action.group) if action.group else ""
            item = QTreeWidgetItem(self.results, [tr(action.text), group, keys])
            mark = "check" if bound.isChecked() else action.icon or "circle-small"
            item.setIcon(0, theme.icon(mark))
            item.setForeground(1, theme.color("muted"))
        self.results.setCurrentIndex(self.results.model().index(0, 0))
        self._show_hint()
