"""Keeping what a widget shows up to date, in the background, once the edits have paused."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QAbstractScrollArea, QScrollArea, QWidget

from workbench.core import DocumentError, Progress
from workbench_ui.widgets.jobs import Job

Work = Callable[[Progress], Any]


class Refresh(QObject):
    """Runs work after a pause, once the widget is painted. A dock behind another never is.

    With `even_unseen`, it waits for the pause alone.
    """

    def __init__(
        self,
        widget: QWidget,
        done: Callable[[Any], object],
        failed: Callable[[DocumentError], object] | None = None,
        *,
        pause_ms: int = 120,
        even_unseen: bool = False,
    ) -> None:
        super().__init__(widget)
        self._surface = _surface_of(widget)
        self._done, self._failed = done, failed
        self._even_unseen = even_unseen
        self._work: Work | None = None
        self._job = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=pause_ms)
        self._pause.timeout.connect(self._start)
        if not even_unseen:
            self._surface.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._pause.isActive() or self._job.busy

    def request(self, work: Work) -> None:
        """Drop what is under way, and do `work` instead."""
        self.cancel()
        self._work = work
        if self._even_unseen:
            self._pause.start()
        else:
            self._surface.update()

    def hurry(self) -> None:
        """Start what was requested without waiting for the pause."""
        self._pause.stop()
        self._start()

    def cancel(self) -> None:
        self._work = None
        self._job.cancel()
        self._pause.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._work and not self._pause.isActive():
            self._pause.start()
        return False

    def _start(self) -> None:
        work, self._work = self._work, None
        if work:
            self._job.start(work, self._done, self._failed)


def _surface_of(widget: QWidget) -> QWidget:
    """The widget that gets the paint events, which is a child for one that scrolls."""
    if isinstance(widget, QScrollArea):
        return widget.widget() or widget
    return widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
