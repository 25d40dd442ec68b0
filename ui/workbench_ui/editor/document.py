"""An open document: its history, its file, and the edit that is being previewed."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import CancelledError, DocumentError, Kind, Progress, Text
from workbench.core.history import History
from workbench.core.kind import State
from workbench.io.catalog import KindEntry
from workbench_ui.widgets.dialogs import wait_for, wait_for_job
from workbench_ui.widgets.jobs import Job

Result = TypeVar("Result")


@dataclass(frozen=True)
class _Pending(Generic[State]):
    label: Text | None
    change: Callable[[State, Progress], State]
    then: Callable[[], object] | None


class Document(QObject, Generic[State]):
    changed = Signal(object, object)
    """The state on show went from the first to the second, by a preview or by a step."""
    stepped = Signal()
    """The history moved: an edit, an undo or a redo."""
    file_changed = Signal()
    """The path, or what counts as saved, is different."""
    refused = Signal(object)
    """An edit raised this `DocumentError`, and changed nothing."""
    began = Signal()
    """A background edit was asked for."""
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
        self.token = secrets.token_bytes(8)
        """Tells this document from any other, also in another running copy."""
        self._file_replaced = False
        self._untitled_name = untitled_name
        self._saved: State | None = state
        self._computing = Job(self, Text("Generating"))
        self._waiting: list[_Pending[State]] = []
        """Background edits in order. The first is being computed."""
        self._computing.cancelled.connect(self._abandon)
        self.abandoned.connect(self._show_committed)

    @property
    def name(self) -> str:
        return self.path.name if self.path else self._untitled_name

    @property
    def folder(self) -> Path:
        """Where a file dialog for the document's art starts."""
        return self.path.parent if self.path else Path.home()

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
        if self._waiting and self._waiting[-1].label is None:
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

    def edit_and_wait(self, label: Text, change: Callable[[State], State]) -> None:
        """`edit` for a slow change whose result is needed next. It shows progress meanwhile."""
        base = self.committed
        if (state := self.wait_for(label, lambda _: change(base))) is not None:
            self.commit(label, state)

    def edit_in_background(self, label: Text | None, change: Callable[[State], State]) -> None:
        self.edit_with_progress(label, lambda state, _: change(state))

    def edit_with_progress(
        self,
        label: Text | None,
        change: Callable[[State, Progress], State],
        then: Callable[[], object] | None = None,
    ) -> None:
        """`edit` for a slow change; `then` is called once it has landed. It waits for earlier
        ones, but replaces an unfinished preview or an unfinished step of the same label."""
        if self._waiting and self._waiting[-1].label in (None, label):
            self._waiting.pop()
        self._waiting.append(_Pending(label, change, then))
        if len(self._waiting) == 1:
            self._compute_next()
        self.began.emit()

    @property
    def computing(self) -> bool:
        return bool(self._waiting)

    def settle(self) -> bool:
        """Let the background edits land, showing progress. False if the user stopped waiting."""
        return not self.computing or wait_for_job(
            self._page(), self._computing.title or Text("Generating"), self._computing
        )

    def wait_for(self, title: Text, work: Callable[[Progress], Result]) -> Result | None:
        """The result of slow work that changes nothing. None if it was refused or cancelled."""
        try:
            return wait_for(self._page(), title, work)
        except DocumentError as error:
            self.refused.emit(error)
        except CancelledError:
            pass
        return None

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or self.computing

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo

    def undo(self) -> None:
        """An edit that is still being computed is the latest, and is simply dropped."""
        if len(self._waiting) > 1:
            self._waiting.pop()
        elif self._waiting:
            self._computing.cancel()
        else:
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
        pending, base = self._waiting[0], self.committed

        def finish(state: State) -> None:
            if self.committed is base:  # If not, it is computed again on top of the newer step.
                self._waiting.pop(0)
                self._take(pending.label, state)
                if pending.then:
                    pending.then()
            self._compute_next()

        def fail(error: DocumentError) -> None:
            self._waiting.pop(0)
            self.abandoned.emit()
            self.refused.emit(error)
            self._compute_next()

        self._computing.title = pending.label or Text("Generating")
        self._computing.start(lambda progress: pending.change(base, progress), finish, fail)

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

    def _page(self) -> QWidget | None:
        parent = self.parent()
        return parent if isinstance(parent, QWidget) else None
