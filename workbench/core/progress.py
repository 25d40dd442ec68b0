"""The link between slow work and whoever waits for it."""

from collections.abc import Callable


class CancelledError(Exception):
    """Raised inside slow work to unwind it once its result is no longer wanted."""


class Progress:
    """Written by the work, read and cancelled from another thread."""

    def __init__(self) -> None:
        self.fraction: float | None = None
        self.cancelled = False
        self.tell: Callable[[object], object] = lambda news: None
        """Passes an early or partial result to whoever waits."""

    def report(self, fraction: float | None = None) -> None:
        """Say how far the work is, from 0 to 1. This is also where cancelled work stops."""
        if self.cancelled:
            raise CancelledError
        self.fraction = fraction

    def cancel(self) -> None:
        self.cancelled = True
