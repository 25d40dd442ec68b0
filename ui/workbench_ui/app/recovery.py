"""Unsaved work is copied aside as it happens, and offered back after a crash.

Each running copy of the program owns one folder of drafts, and holds a lock file in it. A folder
whose lock can be taken was left by a copy that did not close.
"""

import logging
import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QLockFile, QObject, QTimer

from workbench.core import DocumentError, Kind, Text
from workbench.core.errors import naming
from workbench.core.folders import data_folder
from workbench.io.drafts import SUFFIX, Draft, read_draft, write_draft
from workbench.io.files import digest, write_file
from workbench_ui.app.file_commands import DISCARD, digest_of
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import ask, tell, wait_for, wait_for_job
from workbench_ui.widgets.jobs import Job

RECOVER = Text("Recover")
LATER = Text("Not Now")
_DELAY_MS = 1500
_STARTING = "starting"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Snapshot:
    kind: Kind[Any]
    state: object
    name: str
    path: Path | None
    disk_digest: str | None

    def draft(self) -> Draft:
        """Make a draft, in the file's own format if that holds everything, to keep its style."""
        own = [self.path.suffix.lower()] if self.path else []
        for suffix in (*own, self.kind.formats[0].suffix):
            output = self.kind.write(self.state, suffix)
            if not output.warnings:
                break
        return Draft(self.kind.name, self.name, self.path, self.disk_digest, suffix, output.data)

    def matches(self, other: "_Snapshot") -> bool:
        same_file = (self.path, self.disk_digest) == (other.path, other.disk_digest)
        return same_file and self.state is other.state


class Recovery(QObject):
    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self.folder = data_folder() / "recovery" / secrets.token_hex(8)
        self._lock = _lock_of(self.folder)
        self._files: WeakKeyDictionary[Document[Any], Path] = WeakKeyDictionary()
        self._written: dict[Path, _Snapshot] = {}
        self.has_company = False
        """Whether `take_over` met another running copy."""
        self._writing = threading.Lock()
        self._job = Job(self)
        self._delay = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._delay.timeout.connect(self._copy_in_background)
        window.documents_changed.connect(self._schedule)
        window.saving.connect(self._note_save)
        self._claim_folder()

    def rescue(self) -> bool:
        """Copy everything unsaved aside now, and say whether that worked."""
        try:
            self._claim_folder()
            self._copy(self._snapshots())
        except Exception:
            _log.exception("Unsaved work could not be copied aside")
            return False
        return True

    def finish(self) -> None:
        """Remove the drafts, since the user has saved or given up everything."""
        self._window.documents_changed.disconnect(self._schedule)
        self._delay.stop()
        wait_for_job(self._window, Text("Closing"), self._job, cancellable=False)
        self._lock.unlock()
        shutil.rmtree(self.folder, ignore_errors=True)

    def mark_starting(self, starting: bool) -> None:
        marker = self.folder / _STARTING
        with suppress(OSError):
            if starting:
                marker.touch()
            else:
                marker.unlink()

    def take_over(self) -> bool:
        """Offer back what ended copies left. True if one of them ended while it was starting."""
        abandoned = dict(self._abandoned())
        died_starting = any((folder / _STARTING).exists() for folder in abandoned)
        self._offer(sorted(file for folder in abandoned for file in folder.glob(f"*{SUFFIX}")))
        for folder, lock in abandoned.items():
            with suppress(OSError):
                (folder / _STARTING).unlink(missing_ok=True)
            lock.unlock()
            if not any(folder.glob(f"*{SUFFIX}")):
                shutil.rmtree(folder, ignore_errors=True)
        return died_starting

    def _abandoned(self) -> Iterator[tuple[Path, QLockFile]]:
        for folder in self.folder.parent.glob("*/"):
            # A folder with nothing in it may be one whose owner is about to lock it.
            if folder != self.folder and any(folder.glob("*")):
                lock = _lock_of(folder)
                # The system's own lock decides. The id of the process that left it may be in use
                # again, but a lock file can be removed only if nobody holds it.
                if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
                    yield folder, lock
                elif lock.error() == QLockFile.LockError.LockFailedError:
                    self.has_company = True

    def _offer(self, files: list[Path]) -> None:
        drafts = {}
        for file in files:
            try:
                draft = read_draft(file)
            except DocumentError as error:
                self._set_aside(file, error)
                continue
            if _was_saved(draft, file):
                with suppress(OSError):
                    file.unlink()
            else:
                drafts[file] = draft
        if not drafts:
            return
        question = Text("Level Workbench did not close properly. Recover the unsaved work?")
        names = "\n".join(f"• {draft.path or draft.name}" for draft in drafts.values())
        answer = ask(self._window, question, names, RECOVER, DISCARD, LATER)
        for file, draft in drafts.items():
            try:
                if answer is RECOVER:
                    self._recover(draft, file)
                if answer is DISCARD or (answer is RECOVER and self._copy_with_progress()):
                    file.unlink()
            except DocumentError as error:
                self._set_aside(file, error)
            except OSError as error:
                _log.warning("A draft could not be removed: %s", error)

    def _recover(self, draft: Draft, file: Path) -> None:
        with naming(file):
            entries = self._window.catalog.entries
            entry = next((each for each in entries if each.name == draft.kind), None)
            if entry is None:
                raise DocumentError(Text("this kind of document is unknown"))
            kind, title = entry.kind(), Text("Opening {name}", name=draft.name)
            state = wait_for(
                self._window,
                title,
                lambda _: kind.opened(kind.read(draft.data, draft.suffix)),
                cancellable=False,
            )
        # Two copies may have left work on one file; the second comes back untitled.
        is_open = any(each.path == draft.path for each in self._window.documents())
        path = None if is_open else draft.path
        document = Document(entry, state, draft.path.stem if draft.path else draft.name, path)
        document.mark_saved(None, path, draft.disk_digest)
        self._window.add_document(document, show=False)

    def _set_aside(self, file: Path, error: DocumentError) -> None:
        aside = data_folder() / f"{file.name}.damaged"
        with suppress(OSError):
            error.path = file.rename(aside)
        tell(self._window, Text("Some unsaved work could not be recovered."), error.text)

    def _claim_folder(self) -> None:
        if not self._lock.isLocked():
            with suppress(OSError):  # Writing a draft then fails too, and says why.
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                self._lock.tryLock(0)

    def _note_save(self, document: Document[Any], new_digest: str) -> None:
        """Note a save beside its draft, so that after a kill the old draft is not offered."""
        if file := self._files.get(document):
            with suppress(DocumentError):
                write_file(_save_note(file, document.disk_digest), new_digest.encode())

    def _schedule(self) -> None:
        if not self._delay.isActive():
            self._delay.start()

    def _copy_with_progress(self) -> bool:
        snapshots, title = self._snapshots(), Text("Recovering")
        try:
            wait_for(self._window, title, lambda _: self._copy(snapshots), cancellable=False)
        except DocumentError as error:
            self._warn(error)
            return False
        return True

    def _copy_in_background(self) -> None:
        if self._job.busy:  # To start again would cancel it, perhaps time after time.
            self._delay.start()
            return
        self._claim_folder()
        snapshots = self._snapshots()
        self._job.start(lambda _: self._copy(snapshots), lambda _: None, self._warn)

    def _warn(self, error: DocumentError) -> None:
        self._window.show_message(Text("No recovery copy was made. {why}", why=error.text))

    def _snapshots(self) -> dict[Path, _Snapshot]:
        snapshots = {}
        for each in self._window.documents():
            if each.modified:
                file = self._files.setdefault(each, self.folder / f"{secrets.token_hex(8)}{SUFFIX}")
                snapshots[file] = _Snapshot(
                    each.kind, each.committed, each.name, each.path, each.disk_digest
                )
        return snapshots

    def _copy(self, snapshots: dict[Path, _Snapshot]) -> None:
        """Make the folder match `snapshots`. One document's failure does not stop the others."""
        failures = []
        with self._writing:
            for file, snapshot in snapshots.items():
                if file not in self._written or not snapshot.matches(self._written[file]):
                    try:
                        write_draft(file, snapshot.draft())
                        self._written[file] = snapshot
                    except Exception as error:
                        failures.append(error)
            for file in self._written.keys() - snapshots.keys():
                with suppress(OSError):
                    file.unlink()
                del self._written[file]
            if not failures:
                notes = {_save_note(file, each.disk_digest) for file, each in snapshots.items()}
                for note in set(self.folder.glob("*.saved")) - notes:
                    with suppress(OSError):
                        note.unlink()
        if failures:
            raise failures[0]


def _save_note(file: Path, replaced: str | None) -> Path:
    """The file with the digest of what was saved over the content that a draft started from."""
    return file.with_suffix(f".{digest(str(replaced).encode())[:16]}.saved")


def _was_saved(draft: Draft, file: Path) -> bool:
    with suppress(OSError, ValueError):
        saved = _save_note(file, draft.disk_digest).read_text()
        if draft.path is not None and saved != draft.disk_digest:
            return saved == digest_of(draft.path)
    return False


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # Stale only when its process has gone, however old.
    return lock
