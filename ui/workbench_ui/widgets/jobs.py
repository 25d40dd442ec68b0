"""Slow work on a thread, with its result delivered on the interface thread."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal

from workbench.core import CancelledError, DocumentError, Progress, Text

Result = TypeVar("Result")


@dataclass(eq=False)
class _Run:
    job: "Job"
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[DocumentError], object] | None
    on_news: Callable[[Any], object] | None
    progress: Progress = field(default_factory=Progress)
    thread: threading.Thread | None = None
    result: Any = None
    error: Exception | None = None


class Job(QObject):
    """A slot for one piece of work. Starting again cancels the last, whose result is dropped.

    One with a title shows in the status bar, where it can be cancelled. The work must not touch
    widgets; it should call `progress.report` now and then.
    """

    cancelled = Signal()
    """No result will come: the work was cancelled, or met a bug."""

    def __init__(self, parent: QObject, title: Text | None = None, *, awaited: bool = True) -> None:
        super().__init__(parent)
        self.title = title
        self.awaited = awaited
        """False for long side work, which a screenshot should not wait for."""
        self._running: _Run | None = None
        self._next: _Run | None = None

    @property
    def busy(self) -> bool:
        return self._running is not None

    @property
    def fraction(self) -> float | None:
        return self._running.progress.fraction if self._running else None

    def start(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Callable[[DocumentError], object] | None = None,
        on_news: Callable[[Any], object] | None = None,
    ) -> None:
        """`on_news` hears, on the interface thread, what the work passes to `progress.tell`."""
        run = self._next = _Run(self, work, done, failed, on_news)
        if on_news is not None:
            run.progress.tell = partial(board().news.emit, run)
        if self._running:
            self._running.progress.cancel()
        else:
            self._start_next()

    def cancel(self) -> None:
        self._next = None
        if self._running:
            self._running.progress.cancel()
            self.cancelled.emit()

    def wait(self, timeout: float | None = None) -> None:
        """Block until the work has been delivered, or for `timeout` seconds."""
        while (run := self._running) and run.thread:
            run.thread.join(timeout)
            if run.thread.is_alive():
                return
            self._deliver(run)

    def _start_next(self) -> None:
        self._running, self._next = self._next, None
        if run := self._running:
            run.thread = threading.Thread(target=_perform, args=(run, board()), daemon=True)
            board().runs.append(run)
            run.thread.start()
        board().changed.emit()

    def _deliver(self, run: _Run) -> None:
        if run is not self._running:
            return
        board().runs.remove(run)
        if not shiboken6.isValid(self):
            self._running = self._next = None
            board().changed.emit()
            return
        self._start_next()
        if run.progress.cancelled or isinstance(run.error, CancelledError):
            return
        if run.error is None:
            run.done(run.result)
        elif run.failed and isinstance(run.error, DocumentError):
            run.failed(run.error)
        else:
            if not self.busy:
                self.cancelled.emit()
            raise run.error


class JobBoard(QObject):
    """All running jobs. It outlives their owners, so a thread can always report to it."""

    changed = Signal()
    finished = Signal(object)
    news = Signal(object, object)

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.runs: list[_Run] = []
        self.finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.news.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    def titled_job(self) -> Job | None:
        wanted = (run.job for run in self.runs if run.job._next or not run.progress.cancelled)
        return next((job for job in wanted if job.title), None)

    def shut_down(self) -> None:
        """Cancel everything and wait, so that no thread outlives Qt."""
        for run in self.runs:
            run.job._next = None
            run.progress.cancel()
        for run in list(self.runs):
            run.job.wait()

    def _deliver(self, run: _Run) -> None:
        run.job._deliver(run)

    def _pass_on(self, run: _Run, news: object) -> None:
        wanted = run in self.runs and not run.progress.cancelled and shiboken6.isValid(run.job)
        if wanted and run.on_news:
            run.on_news(news)


@cache
def board() -> JobBoard:
    return JobBoard()


def _perform(run: _Run, report_to: JobBoard) -> None:
    try:
        with run.progress.active():
            run.result = run.work(run.progress)
    except CancelledError:
        run.error = CancelledError()  # Its traceback would keep all that the work had made.
    except Exception as error:  # Raised again on the interface thread.
        run.error = error
    report_to.finished.emit(run)
    del run  # An error's traceback holds this frame, and a cycle would keep the work's data.
