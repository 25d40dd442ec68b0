"""The scene's time, and the two orders taking turns. No timer runs while there is nothing to do."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from workbench_ui.scene.view import SceneView

FRAME_MS = 16
TURN_MS = 3000
_LONGEST_STEP = 0.1


class Playback(QObject):
    moved = Signal()
    """The picture has changed."""
    switched = Signal()
    """Playing, alternating or the order has changed."""

    def __init__(self, view: SceneView, parent: QObject) -> None:
        super().__init__(parent)
        self._view = view
        self.playing = False
        self.alternating = False
        self._visible = False
        self._last_tick = 0.0
        self.frames = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self.frames.timeout.connect(self._tick)
        self.turns = QTimer(self, interval=TURN_MS)
        self.turns.timeout.connect(self._swap_order)

    def set_visible(self, visible: bool) -> None:
        self._visible = visible
        self.update_timers()

    def play(self, playing: bool) -> None:
        self.playing = playing
        self.update_timers()
        self.switched.emit()

    def rewind(self) -> None:
        self.go_to(0)
        self.play(False)

    def go_to(self, seconds: float) -> None:
        self._view.set_time(seconds)
        self.moved.emit()

    def alternate(self, alternating: bool) -> None:
        """It ends in the exact order."""
        self.alternating = alternating
        self.update_timers()
        self._set_order(exact=True)

    def choose_order(self, *, exact: bool) -> None:
        self.alternating = False
        self.update_timers()
        self._set_order(exact=exact)

    def update_timers(self) -> None:
        moving = self.playing and bool(self._view.stage.scene.moving_rows)
        for timer, wanted in ((self.frames, moving), (self.turns, self.alternating)):
            if not (wanted and self._visible):
                timer.stop()
            elif not timer.isActive():
                self._last_tick = time.monotonic()
                timer.start()

    def _tick(self) -> None:
        last, self._last_tick = self._last_tick, time.monotonic()
        # Nothing drives away from under the pointer during a drag.
        if not self._view.canvas.dragging:
            self.go_to(self._view.stage.seconds + min(self._last_tick - last, _LONGEST_STEP))

    def _swap_order(self) -> None:
        self._set_order(exact=not self._view.stage.exact)

    def _set_order(self, *, exact: bool) -> None:
        if exact != self._view.stage.exact:
            self._view.set_exact(exact)
        self.moved.emit()
        self.switched.emit()
