"""Keeping a widget's content up to date in the background, but only while it can be seen."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from workbench.core import Progress
from workbench_ui.widgets.jobs import Job

_PAUSE_MS = 120


class Follower(QObject):
    """Work starts after the widget is next painted, which a dock behind another never is."""

    def __init__(self, widget: QWidget, done: Callable[[Any], object]) -> None:
        super().__init__(widget)
        self._widget = widget
        self._done = done
        self._work: Callable[[Progress], Any] | None = None
        self._job = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        widget.installEventFilter(self)

    @property
    def waiting(self) -> bool:
        return self._pause.isActive()

    def outdate(self, work: Callable[[Progress], Any] | None) -> None:
        """Drop what is under way, and do `work` instead if there is any."""
        self._work = work
        self._job.cancel()
        self._pause.stop()
        self._widget.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._work and not self.waiting:
            self._pause.start()
        return False

    def _start(self) -> None:
        work, self._work = self._work, None
        if work:
            self._job.start(work, self._done)
