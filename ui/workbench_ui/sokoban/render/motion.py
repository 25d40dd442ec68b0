"""The steps of a game as they are shown, one after another. The rules never wait for them."""

from collections import deque
from collections.abc import Sequence

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtWidgets import QWidget

from workbench.grid.cells import Cell
from workbench.sokoban import Event, Position
from workbench.sokoban.rules import PlayedMove
from workbench_ui.editor.clock import Clock
from workbench_ui.sokoban.render.art import FACINGS

_STEP_SECONDS, _RIPPLE_SECONDS = 0.11, 0.42
_MOST_HASTE = 8
_LONGEST_QUEUE = 150


class Motion(QObject):
    advanced = Signal()
    """What moves is elsewhere."""
    rested = Signal()
    """`position` or `step` is another."""
    arrived = Signal(object)
    """Announces that a `PlayedMove` has been shown to its end."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.position: Position | None = None
        """The one on show, which trails the game while steps are queued."""
        self.facing: Cell = FACINGS[0]
        self.along = 0.0
        """How much of `step` has been shown, from 0 to 1."""
        self.celebrates = True
        """Whether a box ripples on reaching a goal."""
        self.rippling: tuple[Cell, ...] = ()
        self.ripple = 0.0
        self._queue: deque[PlayedMove] = deque()
        self._clock = Clock(widget, self._tick)

    @property
    def step(self) -> PlayedMove | None:
        return self._queue[0] if self._queue else None

    @property
    def shift(self) -> QPointF:
        """How far the player and the pushed box are shown from where `position` has them."""
        return QPointF(*self.facing) * self.along

    @property
    def is_moving(self) -> bool:
        return self._clock.running

    def jump_to(self, position: Position | None) -> None:
        self._queue.clear()
        self._clock.stop()
        self.position, self.along, self.rippling = position, 0, ()
        self.rested.emit()

    def play(self, steps: Sequence[PlayedMove]) -> None:
        was_idle = not self._queue
        self._queue.extend(steps)
        if len(self._queue) > _LONGEST_QUEUE:
            self.settle()
        elif was_idle and steps:
            self._face(steps[0])
            self._clock.run()
            self.rested.emit()

    def settle(self) -> None:
        """Show at once where the queued steps end."""
        if last := (self._queue[-1] if self._queue else None):
            self._face(last)
            self.jump_to(last.position)
            self.arrived.emit(last)
        elif self.is_moving:
            self.jump_to(self.position)

    def _face(self, step: PlayedMove) -> None:
        (x, y), (to_x, to_y) = step.before.player, step.position.player
        self.facing = (to_x - x, to_y - y)

    def _tick(self, seconds: float) -> None:
        self.ripple += seconds / _RIPPLE_SECONDS
        if self.ripple >= 1:
            self.rippling = ()
        # The longer the queue, the brisker the walk, so that the picture keeps up with the keys.
        self.along += seconds / _STEP_SECONDS * min(len(self._queue), _MOST_HASTE)
        while self.along >= 1:
            self._finish_step()
        self._clock.run(bool(self._queue or self.rippling))
        self.advanced.emit()

    def _finish_step(self) -> None:
        step = self._queue.popleft()
        self.position, self.along = step.position, self.along - 1 if self._queue else 0
        events = step.events if self.celebrates else ()
        if step.box is not None and (Event.BOX_ON_GOAL in events or Event.SOLVED in events):
            boxes = step.position.boxes
            self.rippling, self.ripple = boxes if Event.SOLVED in events else (boxes[step.box],), 0
        if self._queue:
            self._face(self._queue[0])
        self.rested.emit()
        self.arrived.emit(step)
