"""What a run starts with and leaves behind: the layout, the open tabs and unsaved work."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer

from workbench.core import CancelledError, DocumentError, Text
from workbench_ui.app.recovery import Recovery
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import list_warnings, tell
from workbench_ui.widgets.translate import tr

_PROBATION_MS = 3000


class Session(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._settings = window.settings
        self._ended = False
        self.recovery = Recovery(window)
        self._probation = QTimer(self, singleShot=True, interval=_PROBATION_MS)
        self._probation.timeout.connect(lambda: self.recovery.mark_starting(False))
        # macOS closes a window twice on quitting, and by the second time the tabs have gone.
        window.closing.connect(self._end, Qt.ConnectionType.SingleShotConnection)
        geometry = self._settings.get("geometry", "").encode("ascii", "ignore")
        window.restoreGeometry(QByteArray.fromBase64(geometry))
        window.docks.restore(self._settings.get("layout", dict[str, object]()))

    def begin(self, files: Sequence[Path]) -> None:
        window = self._window
        died_starting = self.recovery.take_over()
        recovered = window.documents()
        self.recovery.mark_starting(True)
        current = None
        if died_starting:
            headline = Text("The last start did not finish, so its tabs were left closed.")
            tell(window, headline, Text("Its files are under File > Open Recent."))
        elif not self.recovery.has_company:  # Or the remembered tabs are open in that other copy.
            current = self._reopen_tabs()
        window.file_commands.open_paths(files)
        if window.pages() and window.editor is None:
            window.show_document(recovered[0] if recovered else current or window.documents()[0])
        if notice := self._settings.notice:
            window.show_message(notice)
        window.documents_changed.connect(self._remember_tabs)
        window.page_shown.connect(self._remember_tabs)
        self._remember_tabs()
        self._probation.start()

    def _reopen_tabs(self) -> Document[Any] | None:
        file_commands, current, failures = self._window.file_commands, None, []
        recovered = {document.name for document in self._window.documents()}
        entries = self._window.catalog.entries
        examples = {
            each.name: (entry, each)
            for entry in entries
            for each in entry.examples
            if tr(each.title) not in recovered
        }
        for tab in self._settings.get("tabs", list[object]()):
            try:
                match tab:
                    case {"path": str(path)}:
                        document = file_commands.load(Path(path))
                    case {"example": str(name)} if name in examples:
                        document = file_commands.open_example(*examples[name])
                    case _:
                        continue
            except DocumentError as error:
                failures.append(error.text)
            except CancelledError:
                continue
            else:
                current = document if tab == self._settings.get("current_tab", {}) else current
        if failures:
            headline = Text("Some files could not be opened again.")
            tell(self._window, headline, list_warnings(failures))
        return current

    def _remember_tabs(self) -> None:
        window = self._window
        if not self._ended:
            self._settings.set("tabs", [*filter(None, map(_tab_record, window.documents()))])
            self._settings.set("current_tab", _tab_record(window.document))

    def _end(self) -> None:
        window = self._window
        self._remember_tabs()
        self._ended = True
        self._settings.set("geometry", bytes(window.saveGeometry().toBase64().data()).decode())
        self._settings.set("layout", window.docks.save())
        self.recovery.finish()


def _tab_record(document: Document[Any] | None) -> dict[str, str]:
    if document is None:
        return {}
    if document.path is not None:
        return {"path": str(document.path)}
    examples = (each for each in document.entry.examples if tr(each.title) == document.name)
    return next(({"example": each.name} for each in examples), {})
