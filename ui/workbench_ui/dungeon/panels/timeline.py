"""The bar under the canvas that replays how the floor was generated."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSlider, QWidget

from workbench.dungeon.generators import timeline
from workbench.dungeon.model.floor import Floor
from workbench_ui.editor.clock import Clock
from workbench_ui.widgets.basics import action_button, label
from workbench_ui.widgets.translate import tr

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_EVENTS_A_SECOND = 8
_LONGEST_SECONDS = 20
"""The longest that playing takes at normal speed, however large the map."""
_TICK_MS = 33


class Timeline(QWidget):
    changed = Signal()
    """Announces that the timeline has moved, started or paused."""

    def __init__(self, floor: Floor, buttons: Iterable[QAction]) -> None:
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
            row.addWidget(widget, stretch=1 if widget is self.slider else 0)
        self._owed = 0.0
        self._clock = Clock(self, self._advance, _TICK_MS)
        self.reset(floor)
        self.slider.valueChanged.connect(self._moved)
        self.slider.sliderPressed.connect(self.pause)

    @property
    def running(self) -> bool:
        return self._clock.running

    @property
    def finished(self) -> bool:
        return self.slider.value() == self.slider.maximum()

    def reset(self, floor: Floor) -> None:
        """Go to the end of this floor's events, without a signal."""
        self.shown = self._floor = floor
        self._clock.stop()
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(timeline.length(floor))
            self.slider.setValue(self.slider.maximum())
        self.caption.setText(tr(timeline.caption(floor, self.slider.value())))

    def play_or_pause(self) -> None:
        if self.running:
            self.pause()
            return
        if self.finished:
            self.slider.setValue(0)
        self._clock.run()
        self.changed.emit()

    def pause(self) -> None:
        if self.running:
            self._clock.stop()
            self.changed.emit()

    def step(self, events: int) -> None:
        self.pause()
        self.slider.setValue(self.slider.value() + events)

    def _advance(self, seconds: float) -> None:
        rate = max(_EVENTS_A_SECOND, self.slider.maximum() / _LONGEST_SECONDS)
        self._owed += seconds * rate * self.speed.currentData()
        events, self._owed = divmod(self._owed, 1)
        self.slider.setValue(self.slider.value() + int(events))
        if self.finished:
            self.pause()

    def _moved(self, events: int) -> None:
        self.shown = timeline.after(self._floor, events)
        self.caption.setText(tr(timeline.caption(self._floor, events)))
        self.changed.emit()
