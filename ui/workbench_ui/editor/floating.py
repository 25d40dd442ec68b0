"""What is being moved floats: it leaves no trace on what it passes over."""

import time
from collections.abc import Callable
from functools import partial
from operator import add, sub
from typing import Any, Generic

from PySide6.QtCore import QObject, Signal

from workbench.core import Text
from workbench.core.kind import State
from workbench_ui.editor.document import Document

Offset = tuple[Any, ...]
"""A distance in cells, or in whatever a kind moves things by."""
SLOWEST_PREVIEW_SECONDS = 0.05


class Floating(QObject, Generic[State]):
    """Things that are being moved. Each move is made afresh from the state before the first.

    Each is also an undo step, so a save holds what is on show. Any other edit puts it down.
    If the content proves too slow to follow the pointer, `offset` goes on alone until the release.
    """

    moved = Signal()
    """`offset` is another, perhaps by Undo or Redo."""

    def __init__(self, document: Document[State]) -> None:
        super().__init__(document)
        self._document = document
        self._place: Callable[[State, Any], State] = lambda state, offset: state
        self._stops: list[tuple[State, Offset]] = []
        self.base = document.committed
        """The state before it was lifted."""
        self.offset: Offset = (0, 0)
        """The way from where it was lifted to where it is held."""
        self._resting = self._shown = self.offset
        self._is_slow = False
        document.stepped.connect(self._follow)

    @property
    def active(self) -> bool:
        return bool(self._stops)

    def lift(self, place: Callable[[State, Any], State], zero: Offset = (0, 0)) -> None:
        """Lift what `place` puts at an offset in a state. What floats already floats on."""
        if not self.active:
            self._place, self.base = place, self._document.committed
            self.offset = self._resting = self._shown = zero
            self._stops, self._is_slow = [(self.base, zero)], False

    def bring_in(
        self, label: Text, place: Callable[[State, Any], State], base: State | None = None
    ) -> None:
        """Add new content to `base` or the committed state, as a paste does. It then floats."""
        self.put_down()
        under = self._document.committed if base is None else base
        # A copy that lies just on its original changes nothing yet, and floats all the same.
        if self._document.edit(None, lambda _: place(under, (0, 0)), wait=True):
            self._document.commit(label)
            self.lift(place)
            self.base = under

    def move(self, by: Offset, label: Text | None = None) -> None:
        """Move it from where it last rested: as a step, or as a preview if there is no label."""
        if not self.active:
            return
        document, offset = self._document, tuple(map(add, self._resting, by))
        resting = document.committed
        if label is None and self._is_slow:
            self.offset = offset
        else:
            place = partial(self._placed, resting, offset, any(by))
            then = partial(self._follow_preview, offset)
            has_landed = document.edit(None, place, then=then, wait=label is not None)
            if not has_landed and document.state is resting:
                self._shown = self._resting
            # If the last place was refused, it stays where it was shown.
            self.offset = offset if label is None and document.computing else self._shown
        if label is not None and self.active:
            self._resting = self.offset
            self._stops.append((document.state, self.offset))
            document.commit(label)
        self.moved.emit()

    @property
    def lead(self) -> Offset:
        """The way from where the content is shown to where it is held."""
        return tuple(map(sub, self.offset, self._shown))

    def come_back(self) -> None:
        """Go back to where it last rested, since its preview was cancelled."""
        self.offset = self._shown = self._resting

    def put_down(self) -> None:
        self._stops = []

    def _placed(self, resting: State, offset: Offset, has_moved: bool, committed: State) -> State:
        stops, started = self._stops, time.thread_time()
        if committed is not resting or not (has_moved and stops):
            return committed
        state = self._place(self.base, offset) if any(offset) else stops[0][0]
        self._is_slow = time.thread_time() - started > SLOWEST_PREVIEW_SECONDS
        return state

    def _follow_preview(self, offset: Offset) -> None:
        self._shown = offset

    def _follow(self) -> None:
        committed = self._document.committed
        offset = next((at for state, at in reversed(self._stops) if state is committed), None)
        if offset is None:
            self.put_down()
        else:
            self.offset = self._resting = self._shown = offset
            self.moved.emit()
