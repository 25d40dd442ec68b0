"""Keeping Python itself from holding up the window."""

import gc
import sys
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

from workbench.core.history import History, Step
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import is_waiting
from workbench_ui.widgets.jobs import board

_SWITCH_SECONDS = 0.0001
_NEVER = 2**30
_IDLE_MS = 15_000
_QUICK_BLOCKS = 1_000_000
"""The number of blocks of memory that are walked in about a tenth of a second."""
_MOST_CLOSED = 3
_REST_MS = 10


def favour_the_window(window: Workspace) -> None:
    # Each call from Qt into Python waits this long for a working thread, and a frame makes many.
    sys.setswitchinterval(_SWITCH_SECONDS)
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    Collector(window)


class Collector(QTimer):
    """Runs the full garbage collections, once the edits have paused and the jobs have ended.

    One stops every thread while it walks all that is open, which takes a second for the largest
    documents. Then only a closed tab is worth it, and it waits until the user is in another
    program, unless closed tabs pile up.
    Closed documents' steps are freed after it, one at a time, with input taken in between.
    """

    def __init__(self, window: Workspace) -> None:
        super().__init__(window, singleShot=True, interval=_IDLE_MS)
        self._closed: list[History[Any]] = []
        self._to_free: list[Step[Any]] = []
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._free_a_step)
        self.timeout.connect(self.collect)
        window.documents_changed.connect(self.start)
        window.document_added.connect(self._watch)

    def collect(self) -> None:
        is_in_use = QGuiApplication.applicationState() is Qt.ApplicationState.ApplicationActive
        is_quick = sys.getallocatedblocks() <= _QUICK_BLOCKS
        is_due = is_quick or len(self._closed) >= (_MOST_CLOSED if is_in_use else 1)
        if is_waiting() or board().runs or not is_due:
            self.start()
        else:
            self._to_free += [step for history in self._closed for step in history.steps]
            self._closed.clear()
            gc.collect()
            self._rest.start()

    def _watch(self, document: Document[Any]) -> None:
        history = document.history
        document.destroyed.connect(lambda: self._closed.append(history))

    def _free_a_step(self) -> None:
        if self._to_free:
            self._to_free.pop()
            self._rest.start()
