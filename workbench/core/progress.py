"""The link between slow work and whoever waits for it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LONGEST_WAIT, _LEAST_TURN = 0.1, 0.03
"""The seconds that slow work gives way at a stretch, and that it then has for itself."""
_way_is_clear = threading.Event()
_way_is_clear.set()


class CancelledError(Exception):
    """Raised inside slow work to unwind it once its result is no longer wanted."""


class Progress:
    """How far some work is. The work writes it; another thread reads and cancels it."""

    def __init__(self) -> None:
        self.fraction: float | None = None
        self.cancelled = False
        self.tell: Callable[[object], object] = lambda news: None
        """Passes an early or partial result to whoever waits."""
        self._turn_ends = 0.0

    def report(self, fraction: float | None = None) -> None:
        """Say how far the work is, from 0 to 1. This is also where cancelled work stops."""
        if self.cancelled:
            raise CancelledError
        self.fraction = fraction

    def give_way(self) -> None:
        """Wait while another thread has the `right_of_way`, though never so long as to starve."""
        if not _way_is_clear.is_set() and time.monotonic() > self._turn_ends:
            _way_is_clear.wait(_LONGEST_WAIT)
            self._turn_ends = time.monotonic() + _LEAST_TURN

    def cancel(self) -> None:
        self.cancelled = True

    @contextmanager
    def active(self) -> Iterator[None]:
        """Make `report` report to this, within the block and on this thread."""
        with _reporting_to((self, 0.0, 1.0)):
            yield


_Span = tuple[Progress | None, float, float]
"""Who hears `report`, and the start and the length of the part of the work that is under way."""
_span: ContextVar[_Span] = ContextVar("span", default=(None, 0.0, 1.0))


def report(fraction: float) -> None:
    """Say how far the work is, where it has no `Progress` at hand, as in an edit.

    >>> progress = Progress()
    >>> with progress.active(), part(0.5, 1):
    ...     report(0.5)
    >>> progress.fraction
    0.75
    """
    progress, start, length = _span.get()
    if progress is not None:
        progress.report(start + fraction * length)


def give_way() -> None:
    """Let urgent work hold up this thread here. Unlike `checkpoint`, it never raises."""
    if progress := _span.get()[0]:
        progress.give_way()


def checkpoint() -> None:
    """Give way, and stop here if the work has been cancelled, without saying how far it is."""
    if progress := _span.get()[0]:
        progress.give_way()
        progress.report(progress.fraction)


@contextmanager
def right_of_way() -> Iterator[None]:
    """Have other threads wait at their next `give_way` while this short, urgent block runs.

    Python runs one thread at a time, so each busy one would make the block take as long again.
    """
    was_clear = _way_is_clear.is_set()
    _way_is_clear.clear()
    try:
        yield
    finally:
        if was_clear:
            _way_is_clear.set()


@contextmanager
def part(start: float, end: float) -> Iterator[None]:
    """Count what the block reports from 0 to 1 as `start` to `end` of the work round it."""
    report(start)
    progress, offset, length = _span.get()
    with _reporting_to((progress, offset + start * length, (end - start) * length)):
        yield


@contextmanager
def _reporting_to(span: _Span) -> Iterator[None]:
    token = _span.set(span)
    try:
        yield
    finally:
        _span.reset(token)
