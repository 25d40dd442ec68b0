"""An open document: its history, its file, and the edit that is being previewed."""

import gc
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import CancelledError, DocumentError, Kind, Progress, Text
from workbench.core.history import History
from workbench.core.kind import State
from workbench.core.progress import right_of_way
from workbench.io.catalog import KindEntry
from workbench_ui.widgets.dialogs import wait_for, wait_for_job
from workbench_ui.widgets.jobs import Job

Result = TypeVar("Result")

STEP_SECONDS, PREVIEW_SECONDS = 0.1, 0.02
"""How long the window stands still for an edit before it goes on in the background.

A step that is known to be slow is given no longer than a preview.
"""
_PREVIEW = Text("Preview")


@dataclass(eq=False)
class _Edit(Generic[State]):
    label: Text | None
    change: Callable[[State], State]
    then: Callable[[], object] | None
    has_landed: bool = False


class _Lane(QObject, Generic[State]):
    """Edits that are computed on a thread, one after another. The first is under way."""

    def __init__(self, document: "Document[State]") -> None:
        super().__init__(document)
        self._document = document
        self.edits: list[_Edit[State]] = []
        self._seconds: dict[Text | None, float] = {}
        """How long the last edit of each label took."""
        self.job = Job(self)
        self.job.cancelled.connect(self._forget)

    def start(self) -> None:
        if not self.edits:
            return
        document, edit, base = self._document, self.edits[0], self._document.committed

        def finish(state: State) -> None:
            # If a step came between, the edit is computed again on top of it.
            if document.committed is base:
                self.edits.pop(0)
                edit.has_landed = True
                if edit.label is None:
                    document.preview(state)
                else:
                    document.commit(edit.label, state)
                if edit.then:
                    edit.then()
            if not self.job.busy:
                self.start()

        def fail(error: DocumentError) -> None:
            self.edits.pop(0)
            self.start()
            if edit.label is not None:
                document.abandoned.emit()
            document.refused.emit(error)

        def work(_: Progress) -> State:
            started = time.monotonic()
            state = document.kind.prepared(edit.change(base))
            self._seconds[edit.label] = time.monotonic() - started
            if self._seconds[edit.label] > STEP_SECONDS:
                gc.collect(1)  # Or its new lists are walked in the middle of the step's landing.
            return state

        self.job.title = edit.label or _PREVIEW
        self.job.start(work, finish, fail)

    def hold(self, edit: _Edit[State]) -> None:
        """Wait for an edit, unless its last run or its progress says that this is in vain."""
        self.job.wait(PREVIEW_SECONDS)
        if edit.label is None or edit not in self.edits:
            return
        done = self.job.fraction
        is_behind = done is not None and done * STEP_SECONDS < PREVIEW_SECONDS
        if not is_behind and self._seconds.get(edit.label, 0) <= STEP_SECONDS:
            self.job.wait(STEP_SECONDS - PREVIEW_SECONDS)

    def drop(self, edit: _Edit[State]) -> None:
        if edit in self.edits[1:]:
            self.edits.remove(edit)
        elif edit in self.edits:
            self.job.cancel()

    def _forget(self) -> None:
        self.edits.clear()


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
    """An edit goes on in the background."""
    abandoned = Signal()
    """A step was cancelled or refused."""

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
        """The digest of the file as last read or written, to tell when someone else changes it."""
        self.token = secrets.token_bytes(8)
        """Tells this document from any other, also in another running copy."""
        self._file_replaced = False
        self._untitled_name = untitled_name
        self._saved: State | None = state
        # Previews have a lane of their own, so that a drag never waits for a slow step.
        self._steps, self._previews = _Lane(self), _Lane(self)
        self._previewed: Callable[[State], State] | None = None
        """The last preview's change, until it is committed or cancelled."""
        self._steps.job.cancelled.connect(self.abandoned)
        self.abandoned.connect(self._show_committed)

    @property
    def name(self) -> str:
        if self.path and self.path.name == self.entry.folder_file:
            return self.path.parent.name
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
            with right_of_way():
                self.changed.emit(old, state)

    def cancel_preview(self) -> None:
        self._end_preview()
        self._show_committed()

    def commit(self, label: Text, state: State | None = None) -> None:
        """Make `state`, or else the last preview that was asked for, one undo step.

        The same object again is no step. A preview that a step lands under is made again on top.
        """
        if state is None:
            if not self._wait(self._previews, label):
                self.cancel_preview()
            state, self._previewed = self.state, None
        is_a_step = state is not self.committed
        if is_a_step:
            with right_of_way():
                self.history.push(label, state)
        self.preview(state)
        if self._previewed and not self._previews.edits:
            self._previews.edits.append(_Edit(None, self._previewed, None))
            self._previews.start()
        if is_a_step:
            self.stepped.emit()

    def edit(
        self,
        label: Text | None,
        change: Callable[[State], State],
        *,
        then: Callable[[], object] | None = None,
        wait: bool = False,
        supersedes: bool = False,
    ) -> bool:
        """Change the committed state, as a step or, without a label, as a preview.

        `change` runs on a thread. If it is quick, it has landed when this returns True. If not,
        it goes on in the background with progress and Cancel, and later steps queue behind it.
        A caller that needs the result gives `then`, which is called once it has landed, or
        `wait`, which holds the window until it has landed or been refused or cancelled.
        A step that `supersedes` takes the place of an unfinished one of the same label.
        """
        edit, lane = _Edit(label, change, then), self._steps if label else self._previews
        if label is None:
            del lane.edits[1:]  # The one under way is still shown, or a long drag would show none.
            self._previewed = change
        else:
            self._end_preview()
            if supersedes and lane.edits and lane.edits[-1].label == label:
                lane.edits.pop()
        lane.edits.append(edit)
        if len(lane.edits) == 1:
            lane.start()
            lane.hold(edit)
        if edit in lane.edits:
            self.began.emit()
            if wait and not self._wait(lane, label):
                lane.drop(edit)
                self._previewed = None
                self._show_committed()
        return edit.has_landed

    @property
    def computing(self) -> bool:
        """Whether an edit goes on in the background."""
        return bool(self._steps.edits or self._previews.edits)

    def settle(self) -> bool:
        """Let the background steps land, showing progress. False if the user stopped waiting."""
        return self._wait(self._steps)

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
        return self.history.can_undo or bool(self._steps.edits)

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo

    def undo(self) -> None:
        """Take back the last step. One that is still being computed is simply dropped."""
        if self._steps.edits:
            self._steps.drop(self._steps.edits[-1])
        else:
            self.go_to(self.history.index - 1)

    def redo(self) -> None:
        self.go_to(self.history.index + 1)

    def go_to(self, index: int) -> None:
        self._steps.job.cancel()
        self._end_preview()
        step = self.history.steps[max(0, min(index, len(self.history.steps) - 1))]
        if step.is_bare:  # The views would derive it all again, and hold up the window.
            if self.wait_for(step.label, lambda _: self.kind.prepared(step.state)) is None:
                index = self.history.index
            step.is_bare = False
        self.history.go_to(index)
        self._show_committed()
        self.stepped.emit()

    def _wait(self, lane: _Lane[State], title: Text | None = None) -> bool:
        if lane is self._previews and len(lane.edits) > 1:
            del lane.edits[:-1]
            lane.start()
        title = title or lane.job.title or _PREVIEW
        return not lane.edits or wait_for_job(self._page(), title, lane.job)

    def _end_preview(self) -> None:
        self._previewed = None
        self._previews.job.cancel()

    def _show_committed(self) -> None:
        self.preview(self.committed)

    def _page(self) -> QWidget | None:
        parent = self.parent()
        return parent if isinstance(parent, QWidget) else None
