"""Keeping Python itself from holding up the window."""

import gc
import sys

from PySide6.QtCore import QTimer

from workbench_ui.app.workspace import Workspace
from workbench_ui.widgets.dialogs import is_waiting
from workbench_ui.widgets.jobs import board

_SWITCH_SECONDS = 0.0005
_NEVER = 2**30
_IDLE_MS = 15_000


def favour_the_window(window: Workspace) -> None:
    # Each call from Qt into Python waits this long for a working thread, and a frame makes many.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A full collection stops every thread while it walks all that is open, which takes a second
    # for a large document. So it runs only once the edits have paused and the jobs have ended.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    idle = QTimer(window, singleShot=True, interval=_IDLE_MS)
    idle.timeout.connect(lambda: idle.start() if is_waiting() or board().runs else gc.collect())
    window.documents_changed.connect(idle.start)
