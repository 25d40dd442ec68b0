"""The shortcut page, where keys are listed and rebound. No two commands can share one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QKeySequenceEdit,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from workbench.core import Text
from workbench_ui.app.palette import match_rank
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.actions import Action, keys_of
from workbench_ui.widgets.basics import fit_on_screen, label, push_button
from workbench_ui.widgets.dialogs import CANCEL, ask
from workbench_ui.widgets.manual.asking import help_button
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.translate import tr

EVERYWHERE = Text("Everywhere")
_TAKE_OVER = Text("Use It Here")
Scopes = Mapping[Text, Sequence[Action[Any]]]


def scopes_of(window: Workspace) -> Scopes:
    """The window's actions, and each kind's."""
    return {EVERYWHERE: window.commands.actions} | {
        each.title: each.editor().ACTIONS for each in window.catalog.entries
    }


def rivals(
    action: Action[Any], keys: QKeySequence, scopes: Scopes, settings: Settings
) -> Iterator[Action[Any]]:
    """The other actions that hold `keys` and can be in the window together with `action`."""
    homes = [name for name in scopes if any(each.id == action.id for each in scopes[name])]
    for name, actions in scopes.items():
        if EVERYWHERE in homes or name in (EVERYWHERE, *homes):
            yield from (a for a in actions if a.id != action.id and keys in a.keys(settings))


class ShortcutPage(QDialog):
    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Keyboard Shortcuts"))
        fit_on_screen(self, 900, 600)
        self._settings = window.settings
        self._scopes = scopes_of(window)
        self.search = QLineEdit(placeholderText=tr("Type the name of a command"))
        self.search.setAccessibleName(tr("Find a Command"))
        self.tree = QTreeWidget()
        self.tree.setUniformRowHeights(True)
        self.tree.setAccessibleName(tr("Commands"))
        self.tree.setHeaderLabels([tr("Command"), tr("Shortcut"), tr("What it does")])
        self.tree.setColumnWidth(0, 240)
        self.tree.setColumnWidth(1, 200)
        self._rows: list[tuple[QTreeWidgetItem, Action[Any]]] = []
        for name, actions in self._scopes.items():
            heading = QTreeWidgetItem(self.tree, [tr(name)])
            heading.setSizeHint(0, QSize(0, self.fontMetrics().height() + 8))
            bold = heading.font(0)
            bold.setBold(True)
            heading.setFont(0, bold)
            for action in actions:
                row = QTreeWidgetItem(heading, [tr(action.text), "", tr(action.hint)])
                row.setToolTip(2, tr(action.hint))
                self._rows.append((row, action))
        self.tree.expandAll()
        self.entry = QKeySequenceEdit(maximumSequenceLength=1)
        self.entry.setEnabled(False)
        self.entry.setAccessibleName(tr("New keys"))
        column = QVBoxLayout(self)
        column.addWidget(self.search)
        column.addWidget(self.tree)
        column.addWidget(
            label(
                tr(
                    "On a canvas: the wheel zooms, the middle button or Space pans, the right"
                    " button erases, Esc cancels a drag, and the arrows and Enter stand in for"
                    " the pointer."
                ),
                "muted",
            )
        )
        column.addLayout(self._controls())
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._choose_first)
        self.tree.currentItemChanged.connect(self._selection_changed)
        self.tree.itemActivated.connect(lambda: self.entry.setFocus())
        self.entry.editingFinished.connect(self._keys_typed)
        self._show_keys()

    def _controls(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.addWidget(help_button(self, "window.md#keys"))
        row.addWidget(label(tr("New keys")))
        row.addWidget(self.entry, stretch=1)
        row.addWidget(push_button(tr("No Shortcut"), lambda: self._bind(QKeySequence())))
        row.addWidget(push_button(tr("Reset All"), lambda: self._store({})))
        row.addWidget(push_button(tr("Close"), self.accept))
        return row

    def _selected(self) -> Action[Any] | None:
        return next((action for row, action in self._rows if row is self.tree.currentItem()), None)

    def _selection_changed(self) -> None:
        self.entry.setEnabled(self._selected() is not None)

    def _filter(self, query: str) -> None:
        for row, action in self._rows:
            row.setHidden(match_rank(query, action) is None)
        for heading in filter(None, map(self.tree.topLevelItem, range(len(self._scopes)))):
            rows = (row for row, _ in self._rows if row.parent() is heading)
            heading.setHidden(all(row.isHidden() for row in rows))

    def _choose_first(self) -> None:
        if first := next((row for row, _ in self._rows if not row.isHidden()), None):
            self.tree.setCurrentItem(first)
            self.tree.setFocus()

    def _keys_typed(self) -> None:
        keys = self.entry.keySequence()
        if not keys.isEmpty():
            self.entry.clear()
            self.tree.setFocus(Qt.FocusReason.OtherFocusReason)
            if keys != QKeySequence("Esc"):
                self._bind(keys)

    def _bind(self, keys: QKeySequence) -> None:
        if (action := self._selected()) is None:
            return
        taken = list(rivals(action, keys, self._scopes, self._settings))
        if taken:
            question = Text("{keys} runs {command}.", keys=keys.toString(), command=taken[0].text)
            detail = Text("If you use it here, that command has no shortcut.")
            if ask(self, question, detail, _TAKE_OVER, CANCEL) is CANCEL:
                return
        chosen = self._settings.get("shortcuts", dict[str, object]())
        self._store(chosen | {each.id: "" for each in taken} | {action.id: keys.toString()})

    def _store(self, chosen: Mapping[str, object]) -> None:
        self._settings.set("shortcuts", chosen)
        self._show_keys()

    def _show_keys(self) -> None:
        native = QKeySequence.SequenceFormat.NativeText
        scopes, beside = self._scopes.values(), self._scopes[EVERYWHERE]
        shortcuts = (own for each in scopes for own in keys_of(each, self._settings, beside))
        for (row, _), own in zip(self._rows, shortcuts, strict=True):
            row.setText(1, ",  ".join(keys.toString(native) for keys in own[:2]))
