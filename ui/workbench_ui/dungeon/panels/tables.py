"""The dialog in which the tables for stocking are edited, loaded and saved."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.core import DocumentError, Output, Text
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.stocking.tables import (
    built_in_tables,
    check_tables,
    load_tables,
    with_tables,
)
from workbench.io import exports
from workbench_ui.editor.document import Document
from workbench_ui.widgets.basics import fit_on_screen, push_button, row_of
from workbench_ui.widgets.dialogs import (
    FormDialog,
    choose_file,
    choose_target,
    run_dialog,
)
from workbench_ui.widgets.translate import language_in_use, tr

_TITLE = Text("Tables")


class TablesDialog(FormDialog):
    def __init__(self, parent: QWidget, document: Document[Dungeon]) -> None:
        built_in = built_in_tables(language_in_use())
        self.text = QPlainTextEdit(document.committed.tables or built_in)
        self.text.setAccessibleName(tr(_TITLE))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = row_of(
            push_button(tr("Open…"), self._open),
            push_button(tr("Save As…"), self._save),
            push_button(tr("Built-in Tables"), lambda: self._show(built_in)),
        )
        super().__init__(
            parent, _TITLE, Text("OK"), buttons, self.text, section="dungeon-table.md#stocking"
        )
        self._document = document
        fit_on_screen(self, 860, 600)

    def accept(self) -> None:
        """Close, unless the tables cannot be read."""
        try:
            check_tables(self._document.committed, self.text.toPlainText())
        except DocumentError as error:
            self.warn(error.text)
        else:
            super().accept()

    def _show(self, text: str) -> None:
        self.text.selectAll()
        self.text.insertPlainText(text)  # So that it can be undone.
        self.text.verticalScrollBar().setValue(0)

    def _open(self) -> None:
        if path := choose_file(self, _TITLE, self._document.folder, {_TITLE: [".toml"]}):
            try:
                self._show(load_tables(self._document.committed, path))
            except DocumentError as error:
                self.warn(error.text)

    def _save(self) -> None:
        document = self._document
        if target := choose_target(
            self, _TITLE, document.folder / "tables.toml", {".toml": _TITLE}
        ):
            output = Output(self.text.toPlainText().encode("utf-8", "replace"))
            try:
                exports.plan(
                    document.kind, document.committed, output, target, document.path
                ).write()
            except DocumentError as error:
                self.warn(error.text)


def edit_tables(parent: QWidget, document: Document[Dungeon]) -> None:
    if run_dialog(dialog := TablesDialog(parent, document)):
        text = dialog.text.toPlainText()
        document.edit(Text("Change {name}", name=_TITLE), lambda old: with_tables(old, text))
