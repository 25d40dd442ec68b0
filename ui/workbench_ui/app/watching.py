"""Noticing that another program has changed an open file."""

from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from workbench.core import DocumentError, Text
from workbench.io.files import digest, read_file
from workbench_ui.app.file_commands import read_again
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import ask, is_waiting
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.path_watch import PathWatch

RELOAD = Text("Reload")
KEEP_MINE = Text("Keep Mine")


class FileWatch(QObject):
    """Reloads a changed file, as an undoable step. If the document was edited, it asks first."""

    def __init__(self, document: Document[Any], window: Workspace) -> None:
        super().__init__(document)
        self._document = document
        self._window = window
        self._job = Job(self)
        self._path = PathWatch(self)
        self._path.watch(document.path)
        self._path.changed.connect(self._read)
        document.file_changed.connect(self._follow_path)
        if document.path is not None and document.edited:
            self._path.remind_later()  # Recovered work, whose file may have changed since.

    def _follow_path(self) -> None:
        self._job.cancel()
        self._path.watch(self._document.path)

    def _read(self) -> None:
        path, known = self._document.path, self._document.disk_digest
        catalog, state = self._window.catalog, self._document.committed
        if path is None:
            return

        def read(_: object) -> tuple[object, str] | None:
            data = read_file(path)
            found = digest(data)
            return None if found == known else (read_again(catalog, path, data, state).state, found)

        self._job.start(read, self._offer, self._keep_what_is_open)

    def _offer(self, found: tuple[object, str] | None) -> None:
        document = self._document
        if found is None:
            document.mark_file_replaced(False)
            return
        is_changing = document.computing or document.state is not document.committed
        if is_changing or is_waiting() or QApplication.activeModalWidget():
            self._path.remind_later()
            return
        self._window.finish_editing(document)
        if document.edited:
            self._window.show_document(document)
            question = Text("{name} was changed by another program.", name=document.name)
            detail = Text("You have unsaved changes here. If you reload, Undo brings them back.")
            if ask(self._window, question, detail, RELOAD, KEEP_MINE) is KEEP_MINE:
                document.mark_file_replaced(True)
                return
        state, on_disk = found
        document.commit(Text("Reload from disk"), state)
        document.mark_saved(state, document.path, on_disk)
        self._window.show_message(Text("Reloaded {name}", name=document.name))

    def _keep_what_is_open(self, error: DocumentError) -> None:
        self._document.mark_file_replaced(True)
        self._window.show_message(Text("Keeping what is open. {why}", why=error.text))
