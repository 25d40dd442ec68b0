"""An open document: its history, its file, and the edit that is being previewed."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError, Kind, Text
from workbench.core.history import History
from workbench.core.kind import State
from workbench.io.catalog import KindEntry
from workbench_ui.widgets.jobs import Job


class Document(QObject, Generic[State]):
    changed = Signal(object, object)
    """The state on show went from the first to the second, by a preview or by a step."""
    stepped = Signal()
    """The history moved: an edit, an undo or a redo."""
    file_changed = Signal()
    """The path, or what counts as saved, is different."""
    refused = Signal(object)
    """An edit raised this `DocumentError`, and changed nothing."""
    abandoned = Signal()
    """A background edit was cancelled or refused."""

    def __init__(
        self, entry: KindEntry, state: State, untitled_name: str, path: Path | None = None
    ) -> None:
        super().__init__()
        self.entry = entry
        self.kind: Kind[State] = entry.kind()
        self.path = path
        self.history = History(Text("Opened") if path else Text("Created"), state)
        self.state = state
        """What views show: the preview if there is one, else the committed state."""
        self.disk_digest: str | None = None
        """Of the file as last read or written, to tell when someone else changes it."""
        self._file_replaced = False
        self._untitled_name = untitled_name
        self._saved: State | None = state
        self._computing = Job(self, Text("Generating"))
        self._waiting: list[tuple[Text | None, Callable[[State], State]]] = []
        """Background edits in order. The first is being computed."""
        self._computing.cancelled.connect(self._abandon)
        self.abandoned.connect(self._show_committed)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self._untitled_name

    @property
    def committed(self) -> State:
        return self.history.state

    @property
    def edited(self) -> bool:
        return self.committed is not self._saved

    @property
    def modified(self) -> bool:
        """Whether closing would lose something."""
        return self.edited or self._file_replaced

    def mark_saved(self, state: State | None, path: Path | None, digest: str | None) -> None:
        """`state` is what the file at `path` holds; None if it holds none of the history."""
        self._saved, self.path, self.disk_digest = state, path, digest
        self.mark_file_replaced(False)

    def mark_file_replaced(self, replaced: bool) -> None:
        """Someone else has removed or overwritten what was saved, or has put it back."""
        self._file_replaced = replaced
        self.file_changed.emit()

    def preview(self, state: State) -> None:
        old, self.state = self.state, state
        if state is not old:
            self.changed.emit(old, state)

    def cancel_preview(self) -> None:
        if self._waiting and self._waiting[-1][0] is None:
            self._waiting.pop()
        if not self._waiting:
            self._computing.cancel()
        self._show_committed()

    def commit(self, label: Text, state: State | None = None) -> None:
        """Make `state`, or else the preview, one undo step. The same object again is no step."""
        state = self.state if state is None else state
        is_a_step = state is not self.committed
        if is_a_step:
            self.history.push(label, state)
        self.preview(state)
        if is_a_step:
            self.stepped.emit()

    def edit(self, label: Text | None, change: Callable[[State], State]) -> None:
        """Change the committed state: as a step, or as a preview if there is no label."""
        try:
            state = change(self.committed)
        except DocumentError as error:
            self.refused.emit(error)
        else:
            self._take(label, state)

    def edit_in_background(self, label: Text | None, change: Callable[[State], State]) -> None:
        """`edit` for a slow change. It waits for earlier ones, but replaces an unfinished preview
        or an unfinished step of the same label."""
        if self._waiting and self._waiting[-1][0] in (None, label):
            self._waiting.pop()
        self._waiting.append((label, change))
        if len(self._waiting) == 1:
            self._compute_next()

    @property
    def computing(self) -> bool:
        return bool(self._waiting)

    def settle(self) -> None:
        """Let a background edit land, before the state is saved or judged."""
        self._computing.wait()

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo

    def undo(self) -> None:
        self.settle()
        self.go_to(self.history.index - 1)

    def redo(self) -> None:
        self.go_to(self.history.index + 1)

    def go_to(self, index: int) -> None:
        self._computing.cancel()
        self.history.go_to(index)
        self._show_committed()
        self.stepped.emit()

    def _compute_next(self) -> None:
        if not self._waiting:
            return
        (label, change), base = self._waiting[0], self.committed

        def finish(state: State) -> None:
            if self.committed is base:  # If not, it is computed again on top of the newer step.
                self._waiting.pop(0)
                self._take(label, state)
            self._compute_next()

        def fail(error: DocumentError) -> None:
            self._waiting.pop(0)
            self.abandoned.emit()
            self.refused.emit(error)
            self._compute_next()

        self._computing.start(lambda _: change(base), finish, fail)

    def _abandon(self) -> None:
        self._waiting.clear()
        self.abandoned.emit()

    def _take(self, label: Text | None, state: State) -> None:
        if label is None:
            self.preview(state)
        else:
            self.commit(label, state)

    def _show_committed(self) -> None:
        self.preview(self.committed)
