"""The bar under the canvas that replays how the dungeon was generated."""

from collections.abc import Iterable

from PySide6.QtCore import QElapsedTimer, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSlider, QWidget

from workbench.dungeon.generators import timeline
from workbench.dungeon.model import Dungeon
from workbench_ui.widgets.basics import action_button, label
from workbench_ui.widgets.translate import tr

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_EVENTS_A_SECOND = 8
_LONGEST_SECONDS = 20
"""At normal speed, however large the map."""
_TICK_MS = 33


class Timeline(QWidget):
    changed = Signal()
    """It has moved, started or paused."""

    def __init__(self, dungeon: Dungeon, buttons: Iterable[QAction]) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Timeline"))
        self.speed = QComboBox()
        self.speed.setAccessibleName(tr("Speed"))
        self.speed.setToolTip(tr("Speed"))
        for speed in _SPEEDS:
            self.speed.addItem(f"{speed:g}×", speed)
        self.speed.setCurrentIndex(_SPEEDS.index(1))
        self.caption = label(role="muted")
        self.caption.setWordWrap(False)
        self.caption.setMinimumWidth(self.fontMetrics().averageCharWidth() * 22)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 2, 6, 2)
        row.setSpacing(4)
        for widget in (*map(action_button, buttons), self.slider, self.caption, self.speed):
            row.addWidget(widget, stretch=widget is self.slider)
        self._clock = QElapsedTimer()
        self._owed = 0.0
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._advance)
        self.reset(dungeon)
        self.slider.valueChanged.connect(self._moved)
        self.slider.sliderPressed.connect(self.pause)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def finished(self) -> bool:
        return self.slider.value() == self.slider.maximum()

    def reset(self, dungeon: Dungeon) -> None:
        """Go to the end of this dungeon's events, without a signal."""
        self.shown = self._dungeon = dungeon
        self._timer.stop()
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(timeline.length(dungeon))
            self.slider.setValue(self.slider.maximum())
        self.caption.setText(tr(timeline.caption(dungeon, self.slider.value())))

    def play_or_pause(self) -> None:
        if self.running:
            self.pause()
            return
        if self.finished:
            self.slider.setValue(0)
        self._clock.start()
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        if self.running:
            self._timer.stop()
            self.changed.emit()

    def step(self, events: int) -> None:
        self.pause()
        self.slider.setValue(self.slider.value() + events)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    def _advance(self) -> None:
        rate = max(_EVENTS_A_SECOND, self.slider.maximum() / _LONGEST_SECONDS)
        self._owed += self._clock.restart() / 1000 * rate * self.speed.currentData()
        events, self._owed = divmod(self._owed, 1)
        self.slider.setValue(self.slider.value() + int(events))
        if self.finished:
            self.pause()

    def _moved(self, events: int) -> None:
        self.shown = timeline.after(self._dungeon, events)
        self.caption.setText(tr(timeline.caption(self._dungeon, events)))
        self.changed.emit()
