"""Editing an object's own properties: free-form names, each with a value, all of them text."""

from collections.abc import Iterable
from itertools import count

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QToolButton, QVBoxLayout

from workbench.core import Text
from workbench_ui.widgets.basics import icon_button, label
from workbench_ui.widgets.text_input import TextInput
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import tr

Pairs = tuple[tuple[str, str], ...]
_MOST_ROWS = 200


class KeyValueEditor(TextInput):
    """A row for each property, and a button that adds one. Names are unique and never empty."""

    changed = Signal(object)
    """All the `Pairs`, after each finished edit."""

    def __init__(self) -> None:
        super().__init__()
        self.pairs: Pairs = ()
        self.rows: list[tuple[QLineEdit, QLineEdit, QToolButton]] = []
        self.refusal = label(role="error")
        self.add_button = QToolButton()
        self.add_button.setText(tr("Add Property"))
        self.add_button.setIcon(icon("plus"))
        self.add_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.add_button.clicked.connect(self._add)
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(self._grid)
        column.addWidget(self.add_button)
        column.addWidget(self.refusal)
        self.refusal.hide()

    def show_pairs(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Show the pairs. Rows are hidden, never deleted, so a slot of `changed` may call this."""
        self.pairs = tuple(pairs)
        self.refusal.hide()
        self.add_button.setEnabled(len(self.pairs) < _MOST_ROWS)
        while len(self.rows) < min(len(self.pairs), _MOST_ROWS):
            self._create_row(len(self.rows))
        for index, row in enumerate(self.rows):
            for line, text in zip(row[:2], self._pair(index), strict=True):
                if line.text() != text and not (line.isModified() and line.hasFocus()):
                    line.setText(text)
                    line.setCursorPosition(0)
            for widget in row:
                widget.setVisible(index < len(self.pairs))

    def finish_typing(self) -> None:
        for index, (name, value, _) in enumerate(self.rows[: len(self.pairs)]):
            if name.isModified() or value.isModified():
                name.setModified(self.is_interim)
                value.setModified(self.is_interim)
                self._change(index, name.text().strip(), value.text())

    def _pair(self, index: int) -> tuple[str, str]:
        return self.pairs[index] if index < len(self.pairs) else ("", "")

    def _create_row(self, index: int) -> None:
        name, value = QLineEdit(), QLineEdit(maxLength=2**24)
        remove = icon_button(Text("Remove this property"), "close", lambda: self._remove(index))
        name.setAccessibleName(tr("Property name"))
        value.setAccessibleName(tr("Property value"))
        value.setPlaceholderText(tr("Value"))
        for line in (name, value):
            line.setMinimumWidth(40)
            line.editingFinished.connect(self.finish_typing)
            self.commit_while_typing(line.textEdited)
        previous = self.rows[-1][2] if self.rows else self.add_button.previousInFocusChain()
        self.rows.append((name, value, remove))
        for column, widget in enumerate(self.rows[-1]):
            self._grid.addWidget(widget, index, column)
            if previous is not None:
                self.setTabOrder(previous, widget)
            previous = widget

    def _add(self) -> None:
        self.finish_typing()
        taken = dict(self.pairs)
        name = next(f"key{n}" for n in count(1) if f"key{n}" not in taken)
        self._emit((*self.pairs, (name, "")))
        if self.pairs:
            line = self.rows[len(self.pairs) - 1][0]
            line.setFocus()
            line.selectAll()

    def _remove(self, index: int) -> None:
        self._emit(self.pairs[:index] + self.pairs[index + 1 :])

    def _change(self, index: int, name: str, value: str) -> None:
        before, after = self.pairs[:index], self.pairs[index + 1 :]
        if not name:
            self._refuse(tr("A property needs a name"))
        elif name in dict(before + after):
            self._refuse(tr("There is already a property called {name}", name=name))
        elif (name, value) != self.pairs[index]:
            self._emit((*before, (name, value), *after))

    def _refuse(self, why: str) -> None:
        if not self.is_interim:
            self.show_pairs(self.pairs)
            self.refusal.setText(why)
            self.refusal.show()

    def _emit(self, pairs: Pairs) -> None:
        self.show_pairs(pairs)
        self.changed.emit(pairs)
