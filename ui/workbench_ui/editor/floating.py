"""What is being moved floats: it leaves no trace on what it passes over."""

from collections.abc import Callable
from operator import add, sub
from typing import Any, Generic

from PySide6.QtCore import QObject, Signal

from workbench.core import Text
from workbench.core.kind import State
from workbench_ui.editor.document import Document

Offset = tuple[Any, ...]
"""In cells, or in whatever a kind moves things by."""


class Floating(QObject, Generic[State]):
    """Each move is made afresh from the state before the first, by the whole way so far.

    Each is also an undo step, so a save holds what is on show. Any other edit puts it down.
    What is *heavy* has no preview but its `offset`, and its steps show their progress.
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
        """From where it was lifted to where it is shown."""
        self._resting = self.offset
        self.is_heavy = False
        document.stepped.connect(self._follow)

    @property
    def active(self) -> bool:
        return bool(self._stops)

    def lift(
        self, place: Callable[[State, Any], State], zero: Offset = (0, 0), *, heavy: bool = False
    ) -> None:
        """`place` gives a state with the content at an offset. What floats already floats on."""
        if not self.active:
            self._place, self.base = place, self._document.committed
            self.offset = self._resting = zero
            self.is_heavy = heavy
            self._stops = [(self.base, zero)]

    def bring_in(
        self,
        label: Text,
        place: Callable[[State, Any], State],
        base: State | None = None,
        *,
        heavy: bool = False,
    ) -> None:
        """Add new content to `base` or the committed state, as a paste does. It then floats."""
        self.put_down()
        before = self._document.committed
        under = before if base is None else base
        edit = self._document.edit_and_wait if heavy else self._document.edit
        edit(label, lambda _: place(under, (0, 0)))
        if self._document.committed is not before:
            self.lift(place, heavy=heavy)
            self.base = under

    def move(self, by: Offset, label: Text | None = None) -> None:
        """From where it last rested: as a step, or as a preview if there is no label."""
        if not self.active:
            return
        offset = tuple(map(add, self._resting, by))
        if not (self.is_heavy and any(offset) and any(by)):
            self._show_move(by, label, lambda: self._place(self.base, offset))
        elif label is None:
            self.offset = offset
        elif state := self._document.wait_for(label, lambda _: self._place(self.base, offset)):
            self._show_move(by, label, lambda: state)
        else:
            self.offset = self._resting
        self.moved.emit()

    @property
    def travel(self) -> Offset:
        """From where it last rested to where it is shown."""
        return tuple(map(sub, self.offset, self._resting))

    def put_down(self) -> None:
        self._stops = []

    def _show_move(self, by: Offset, label: Text | None, place: Callable[[], State]) -> None:
        offset = tuple(map(add, self._resting, by))

        def placed(committed: State) -> State:
            first = self._stops[0][0]
            state = place() if any(offset) else first
            state = state if any(by) else committed
            self.offset = offset
            if label is not None:
                self._resting = offset
                self._stops.append((state, offset))
            return state

        self._document.edit(label, placed)
        if label is not None and self._document.state is not self._document.committed:
            # The last place was refused, so it rests where it was shown.
            self._stops.append((self._document.state, self.offset))
            self._document.commit(label)

    def _follow(self) -> None:
        committed = self._document.committed
        offset = next((at for state, at in reversed(self._stops) if state is committed), None)
        if offset is None:
            self.put_down()
        else:
            self.offset = self._resting = offset
            self.moved.emit()
