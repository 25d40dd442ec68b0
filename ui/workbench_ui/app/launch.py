"""Running the window: for a user, or just long enough to take its picture."""

import signal
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from workbench.core import DocumentError, Text
from workbench.io.catalog import Catalog, KindEntry
from workbench_ui.app.crashes import CrashGuard
from workbench_ui.app.interpreter import favour_the_window
from workbench_ui.app.session import Session
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.document import Document
from workbench_ui.widgets.application import start_application
from workbench_ui.widgets.dialogs import is_waiting
from workbench_ui.widgets.jobs import board
from workbench_ui.widgets.settings import Settings

_PATIENCE_SECONDS = 20
_QUIET_SECONDS = 0.3


class Launch(QObject):
    """Begins the session once the window is painted, and opens the files that are asked for.

    macOS hands over double-clicked files as events, which can come before that or in the middle
    of a question. They wait their turn, so that recovery is offered first.
    """

    def __init__(self, window: MainWindow, session: Session, files: Sequence[Path]) -> None:
        super().__init__(window)
        self._window, self._session, self._waiting = window, session, list(files)
        self._begun = False
        self._later = QTimer(self, singleShot=True, interval=100)
        self._later.timeout.connect(self._open_waiting)
        window.first_painted.connect(self._begin, Qt.ConnectionType.QueuedConnection)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._waiting.append(Path(event.file()))
            self._later.start()
        return isinstance(event, QFileOpenEvent)

    def _begin(self) -> None:
        files, self._waiting = self._waiting, []
        self._session.begin(files)
        self._begun = True

    def _open_waiting(self) -> None:
        if not self._begun or is_waiting() or QApplication.activeModalWidget():
            self._later.start()
        else:
            files, self._waiting = self._waiting, []
            self._window.file_commands.open_paths(files)


def run_window(catalog: Catalog, files: Sequence[Path]) -> int:
    application = start_application()
    window = MainWindow(catalog, Settings())
    session = Session(window)
    favour_the_window(window)
    CrashGuard(window, session.recovery).install()
    # Python's own handler cannot run inside Qt's loop. Unsaved work is recovered as after a kill.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    launch = Launch(window, session, files)
    if sys.platform == "darwin":
        application.installEventFilter(launch)
    window.show()
    status = application.exec()
    board().shut_down()
    return status


def photograph(
    catalog: Catalog, entry: KindEntry, state: object, path: Path, size: tuple[int, int]
) -> bytes:
    """A PNG of the window once its background work has ended. The user's tabs are not touched."""
    from workbench_ui.widgets.images import png_bytes

    start_application()
    window = MainWindow(catalog, Settings())
    window.resize(*size)
    window.show()
    window.add_document(Document(entry, state, path.name, path.absolute()))
    try:
        if window.editor is None:
            raise DocumentError(Text("this document cannot be shown"), path=path)
        wait_until(window.is_settled)
        return png_bytes(window.grab().toImage())
    finally:
        window.dispose()
        board().shut_down()


def wait_until(quiet: Callable[[], bool], patience: float = _PATIENCE_SECONDS) -> None:
    """Handle events until `quiet` has held for a moment, or `patience` seconds have passed."""
    started = busy = time.monotonic()
    loop = QEventLoop()
    while time.monotonic() < min(busy + _QUIET_SECONDS, started + patience):
        QTimer.singleShot(20, loop.quit)
        loop.exec()
        if not quiet():
            busy = time.monotonic()
