"""Running the window: for a user, or just long enough to take its picture."""

import signal
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent

from workbench.core import DocumentError, Text
from workbench.io.catalog import Catalog, KindEntry
from workbench_ui.app.crashes import CrashGuard
from workbench_ui.app.session import Session
from workbench_ui.app.window import MainWindow
from workbench_ui.editor.document import Document
from workbench_ui.widgets.application import start_application
from workbench_ui.widgets.jobs import board
from workbench_ui.widgets.settings import Settings

_PATIENCE_SECONDS = 20
_QUIET_SECONDS = 0.3


class _FinderRequests(QObject):
    """macOS hands over double-clicked files as events, not as arguments."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.file_commands.open_path(Path(event.file()))
        return isinstance(event, QFileOpenEvent)


def run_window(catalog: Catalog, files: Sequence[Path]) -> int:
    application = start_application()
    window = MainWindow(catalog, Settings())
    session = Session(window)
    CrashGuard(window, session.recovery).install()
    # Python's own handler cannot run inside Qt's loop. Unsaved work is recovered as after a kill.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.first_painted.connect(lambda: QTimer.singleShot(0, lambda: session.begin(files)))
    if sys.platform == "darwin":
        application.installEventFilter(_FinderRequests(window))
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
