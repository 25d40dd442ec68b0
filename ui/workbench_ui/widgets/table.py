"""Editing a table of the user's own: its rows in a list, and the chosen row's fields beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, Generic

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidgetItem, QWidget

from workbench.core import DocumentError, Text
from workbench.core.model.tables import AnyRow, TableChanges, check_names
from workbench_ui.widgets.basics import PanelList, icon_button, push_button, row_of
from workbench_ui.widgets.dialogs import FormDialog, run_dialog
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.pickers import color_icon
from workbench_ui.widgets.text_input import finish_typing_in
from workbench_ui.widgets.translate import tr


def _color_icon_of(row: Any) -> QIcon:
    return color_icon(row.color) if hasattr(row, "color") else QIcon()


@dataclass(frozen=True)
class Table(Generic[AnyRow]):
    """What a table allows. Its rows are frozen dataclasses that have a `name`."""

    title: Text
    new_row: Callable[[Sequence[AnyRow]], AnyRow]
    """Makes a row, given those so far. A name that is taken gets a number."""
    hint: Text | None = None
    """The text that is shown while there are no rows."""
    most_rows: int = 256
    fixed_rows: int = 0
    """The number of rows at the start that can be changed, but not removed or moved."""
    ordered: bool = False
    """Whether rows can be moved."""
    check: Callable[[Sequence[AnyRow]], object] = lambda rows: None
    """Raises `DocumentError` to keep the dialog open. Names are checked already."""
    removal_warning: Callable[[AnyRow], Text | None] = lambda row: None
    """Gives the warning for a removed row, which is as it was when the dialog opened."""
    section: str = ""
    """Where the manual explains it."""
    row_icon: Callable[[AnyRow], QIcon] = _color_icon_of
    row_title: Callable[[Any], str] = lambda row: row.name


class TableEditor(QWidget, Generic[AnyRow]):
    """A list of rows beside the chosen one's `details`.

    That is a `ParameterForm`, or has the same `show_values` and `changed`.
    """

    changed = Signal()
    warned = Signal(object)

    def __init__(self, table: Table[AnyRow], details: Any = None) -> None:
        super().__init__()
        self._table = table
        self._before: Sequence[AnyRow] = ()
        self._rows: list[tuple[AnyRow, int | None]] = []
        self.details = details or ParameterForm(table.new_row(()))
        self.list = PanelList(tr(table.title), tr(table.hint) if table.hint else "")
        self.list.setObjectName("rows")
        self.list.setIconSize(QSize(22, 22))
        self.add_button = push_button(tr("Add"), self._add, "plus")
        self.remove_button = icon_button(Text("Remove"), "delete-outline", self._remove)
        self.up_button = icon_button(Text("Move Up"), "arrow-up", partial(self._move, -1))
        self.down_button = icon_button(Text("Move Down"), "arrow-down", partial(self._move, 1))
        buttons = row_of(self.add_button, self.remove_button, self.up_button, self.down_button)
        for button in (self.remove_button, self.up_button, self.down_button):
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # A click then ends the typing.
        for button in (self.up_button, self.down_button):
            button.setVisible(table.ordered)
        self.list.setFixedWidth(max(180, buttons.sizeHint().width()))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.addWidget(self.list, 0, 0)
        grid.addWidget(buttons, 1, 0)
        grid.addWidget(self.details, 0, 1, 2, 1)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(0, 1)
        policy = self.details.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.details.setSizePolicy(policy)
        self.list.currentRowChanged.connect(self._show_current)
        self.details.changed.connect(self._take)

    @property
    def changes(self) -> TableChanges[AnyRow]:
        rows = tuple(row for row, _ in self._rows)
        return TableChanges(rows, tuple(at for _, at in self._rows))

    def show_rows(self, rows: Sequence[AnyRow], current: int = 0) -> None:
        self._before, self._rows = rows, [(row, at) for at, row in enumerate(rows)]
        self._show_list(current)

    def _add(self) -> None:
        rows = self.changes.rows
        new: Any = self._table.new_row(rows)
        taken = set(map(self._table.row_title, rows))
        names = (f"{new.name} {number}" if number > 1 else new.name for number in count(1))
        self._rows.append((replace(new, name=next(n for n in names if n not in taken)), None))
        self._show_list(len(rows))
        self.changed.emit()
        if line := self.details.findChild(QLineEdit):
            line.setFocus()
            line.selectAll()

    def _remove(self) -> None:
        at = self.list.currentRow()
        _, origin = self._rows.pop(at)
        self._show_list(at)
        self.changed.emit()
        if origin is not None and (warning := self._table.removal_warning(self._before[origin])):
            self.warned.emit(warning)

    def _move(self, by: int) -> None:
        at = self.list.currentRow()
        self._rows.insert(at + by, self._rows.pop(at))
        self._show_list(at + by)
        self.changed.emit()

    def _take(self, row: AnyRow, _step: object = None) -> None:
        if (at := self.list.currentRow()) >= 0:
            self._rows[at] = (row, self._rows[at][1])
            self.list.item(at).setText(self._table.row_title(row))
            self.list.item(at).setIcon(self._table.row_icon(row))
            self.changed.emit()

    def _show_list(self, current: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            for row, _ in self._rows:
                QListWidgetItem(self._table.row_icon(row), self._table.row_title(row), self.list)
            self.list.setCurrentRow(min(current, len(self._rows) - 1))
        self._show_current()

    def _show_current(self) -> None:
        at, fixed = self.list.currentRow(), self._table.fixed_rows
        self.details.setVisible(at >= 0)
        self.add_button.setEnabled(len(self._rows) < self._table.most_rows)
        self.remove_button.setEnabled(at >= fixed)
        self.up_button.setEnabled(at > fixed)
        self.down_button.setEnabled(fixed <= at < len(self._rows) - 1)
        if at >= 0:
            self.details.show_values(self._rows[at][0])


class TableDialog(FormDialog, Generic[AnyRow]):
    def __init__(
        self, parent: QWidget, table: Table[AnyRow], rows: Sequence[AnyRow], details: Any = None
    ) -> None:
        self._table = table
        self.editor = TableEditor(table, details)
        super().__init__(parent, table.title, Text("OK"), self.editor, section=table.section)
        self.editor.setMinimumWidth(540)
        self.editor.list.setMinimumHeight(265)  # A height for the editor would squash a long form.
        self.editor.show_rows(rows)
        self.editor.changed.connect(self.message.clear)
        self.editor.warned.connect(self.warn)

    def accept(self) -> None:
        finish_typing_in(self.focusWidget())
        rows = self.editor.changes.rows
        try:
            check_names(list(map(self._table.row_title, rows)))
            self._table.check(rows)
        except DocumentError as error:
            self.warn(error.text)
        else:
            super().accept()


def ask_table(
    parent: QWidget, table: Table[AnyRow], rows: Sequence[AnyRow], details: Any = None
) -> tuple[TableChanges[AnyRow], int] | None:
    """Let the user edit a table. Gives the changes, and the row that was left chosen or -1."""
    dialog = TableDialog(parent, table, rows, details)
    return (dialog.editor.changes, dialog.editor.list.currentRow()) if run_dialog(dialog) else None
