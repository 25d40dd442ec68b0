"""The scene's time, and the two orders taking turns. No clock runs while there is nothing to do."""

import math

from PySide6.QtCore import QObject, Signal

from workbench.scene.ground import LEVEL
from workbench_ui.editor.clock import Clock
from workbench_ui.scene.render.view import SceneView

TURN_MS = 3000
_CUT = 0.5


class Playback(QObject):
    moved = Signal()
    """The picture has changed."""
    switched = Signal()
    """Emitted when playing, alternating or the order has changed."""

    def __init__(self, view: SceneView) -> None:
        super().__init__(view.canvas)
        self._view = view
        self.frames = Clock(view.canvas, self._tick)
        self.turns = Clock(view.canvas, lambda _: self._set_order(exact=not self.exact), TURN_MS)

    @property
    def can_play(self) -> bool:
        return bool(self._view.stage.live_rows or self._view.renderer.layer_art.steps)

    @property
    def exact(self) -> bool:
        return self._view.stage.exact

    def play(self, playing: bool) -> None:
        self.frames.run(playing and self.can_play)
        self.switched.emit()

    def rewind(self) -> None:
        self.go_to(0)
        self.play(False)

    def go_to(self, seconds: float) -> None:
        self._view.set_time(seconds)
        self.moved.emit()

    def alternate(self, alternating: bool) -> None:
        """Let the two orders take turns, or stop that in the exact order."""
        self.turns.run(alternating)
        self._set_order(exact=True)

    def choose_order(self, *, exact: bool) -> None:
        self.turns.stop()
        self._set_order(exact=exact)

    def turn_view(self, quarters: int) -> None:
        self._view.set_turn(self._view.stage.camera.turn + quarters)
        self.moved.emit()

    @property
    def ceiling(self) -> float:
        return self._view.stage.ceiling

    def cut_away(self, steps: int) -> None:
        """Lower or raise the height at which the scene is cut away. At the top it is whole."""
        scene = self._view.stage.scene
        top = max(scene.terrain.peak - LEVEL, float(scene.boxes[scene.shown, 2].max(initial=0)))
        whole = (top // _CUT + 1) * _CUT
        ceiling = max(min(self.ceiling, whole) + steps * _CUT, _CUT)
        self._view.cut_away(ceiling if ceiling < whole else math.inf)
        self.moved.emit()
        self.switched.emit()

    def _tick(self, seconds: float) -> None:
        # Nothing drives away from under the pointer during a drag.
        if not self._view.canvas.dragging:
            self.go_to(self._view.stage.seconds + seconds)

    def _set_order(self, *, exact: bool) -> None:
        if exact != self.exact:
            self._view.set_exact(exact)
        self.moved.emit()
        self.switched.emit()
