"""The clock of an animation."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

FRAME_MS = 16
_LONGEST_LAG_SECONDS = 0.1


class Clock(QObject):
    """Calls `tick` with the seconds that have passed. It rests while its widget is hidden."""

    def __init__(
        self, widget: QWidget, tick: Callable[[float], object], interval_ms: int = FRAME_MS
    ) -> None:
        super().__init__(widget)
        self.running = False
        self.timer = QTimer(self, interval=interval_ms, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._advance)
        self._tick = tick
        self._seen = widget.isVisible()
        self._last = 0.0
        widget.installEventFilter(self)

    def run(self, running: bool = True) -> None:
        self.running = running
        if not (running and self._seen):
            self.timer.stop()
        elif not self.timer.isActive():
            self._last = time.monotonic()
            self.timer.start()

    def stop(self) -> None:
        self.run(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._seen = event.type() == QEvent.Type.Show
            self.run(self.running)
        return False

    def _advance(self) -> None:
        last, self._last = self._last, time.monotonic()
        # After a stall the animation goes on from where it was, and does not leap.
        self._tick(min(self._last - last, self.timer.interval() / 1000 + _LONGEST_LAG_SECONDS))
