"""New, Open, Save and Revert, with the questions that they raise."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import asdict
from importlib import import_module
from itertools import chain, count
from pathlib import Path
from secrets import token_hex
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from workbench.core import CancelledError, DocumentError, ImportRequest, Progress, Text, verbatim
from workbench.core.kind import State
from workbench.core.model.lineage import identified
from workbench.io import documents, storage
from workbench.io.backups import Backup
from workbench.io.catalog import Catalog, Example, KindEntry, Purpose
from workbench.io.files import digest, exists, read_file, same_file
from workbench.io.protection import ProtectedFileError, free_name
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import (
    ALL_FILES,
    CANCEL,
    OVERWRITE,
    ask,
    choose_files,
    choose_folder,
    choose_target,
    list_warnings,
    tell,
    wait_for,
)
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.text_input import finish_typing_in
from workbench_ui.widgets.translate import tr

SAVE = Text("Save")
SAVE_AS = Text("Save As…")
DISCARD = Text("Discard")
RETRY = Text("Retry")
SAVE_ANYWAY = Text("Save Anyway")
_MOST_RECENT = 12


class FileCommands(QObject):
    saved = Signal(object)

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self.window = window
        self._settings = window.settings

    def new(self, entry: KindEntry) -> None:
        """Start a document. One of a kind that starts from a folder is opened, or drafted."""
        if entry.folder_file:
            if folder := choose_folder(self.window, Text("Open"), self.folder()):
                self.open_path(folder)
            return
        with suppress(CancelledError):
            state = wait_for(
                self.window,
                entry.title,
                lambda _: _prepare_editor(entry, identified(entry.kind().new(), token_hex(8))),
            )
            self.open_untitled(entry, state)

    def new_like_current(self) -> None:
        current = self.window.document
        self.new(current.entry if current else self.window.catalog.entries[0])

    def open_untitled(self, entry: KindEntry, state: object, *, unsaved: bool = False) -> None:
        taken = {document.name for document in self.window.documents()}
        names = (tr("{kind} {number}", kind=entry.title, number=number) for number in count(1))
        document = Document(entry, state, next(name for name in names if name not in taken))
        if unsaved:
            document.mark_saved(None, None, None)
        self.window.add_document(document)

    def open_example(self, entry: KindEntry, example: Example | None = None) -> Document[Any]:
        """Open an example, or else the kind's own, in a tab that is not yet shown."""
        example = example or entry.example
        name = tr(example.title)
        for document in self.window.documents():
            if document.name == name and document.path is None and not document.modified:
                return document
        # Not on a thread: an example is quick, and a dialog of progress would only flash.
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            document = Document(entry, example.make(), name)
        finally:
            QApplication.restoreOverrideCursor()
        self.window.add_document(document, show=False)
        return document

    def show_example(self, entry: KindEntry, purpose: Purpose) -> None:
        """Open the example of a job, with the view that suits the job."""
        self.window.show_document(self.open_example(entry, purpose.example))
        self._switch_to(purpose)
        self._paint_at_once()

    def begin_job(self, entry: KindEntry, purpose: Purpose) -> None:
        """Start a document, with the view that suits a job, and take the job's first step."""
        before = self.window.document
        self.new(entry)
        if self.window.document is not before:
            self._switch_to(purpose)
            for action, command in self.window.available_commands():
                if action.id == purpose.first_command:
                    command.trigger()

    def _switch_to(self, purpose: Purpose) -> None:
        for action, command in self.window.available_commands():
            if action.id in purpose.switches and command.isChecked() != purpose.switches[action.id]:
                command.trigger()

    def open_examples(self, *, of_all: bool = False) -> None:
        """Open an example of each kind that one draws. With `of_all`, of every kind."""
        first, *others = self.window.catalog.entries if of_all else self.window.catalog.generated
        self.window.show_document(self.open_example(first))
        self._paint_at_once()
        for entry in others:
            self.open_example(entry)

    def open_chosen(self) -> None:
        entries = self.window.catalog.entries
        by_kind = {each.title: (*each.suffixes, *each.import_suffixes) for each in entries}
        filters = {Text("All levels"): [*chain(*by_kind.values())], **by_kind, **ALL_FILES}
        self.open_paths(choose_files(self.window, Text("Open"), self.folder(), filters))

    def open_paths(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        try:
            document = self.load(path)
        except DocumentError as error:
            tell(self.window, Text("{name} cannot be opened.", name=path.name), error.text)
        except CancelledError:
            return
        else:
            self.window.show_soon(document)
            self._remember(path.absolute())

    def load(self, path: Path) -> Document[Any]:
        """Open a file in a tab that is not yet shown, or find the tab that has it."""
        path = path.absolute()
        if (document := self._open_on(self.window.catalog.file_for(path))) is not None:
            return document
        window, title = self.window, Text("Opening {name}", name=path.name)
        source = wait_for(
            window, title, lambda _: documents.recognise(window.catalog, path, may_draft=True)
        )
        options = self._ask_options(source, title)

        def read(progress: Progress) -> documents.Opened:
            opened = source.open(options, progress)
            _prepare_editor(opened.entry, opened.state)
            return opened

        opened = wait_for(window, title, read)
        document = Document(
            opened.entry, opened.state, path.stem, source.path if source.saves_back else None
        )
        if source.saves_back:
            document.disk_digest = wait_for(window, title, lambda _: digest(source.request.data))
        window.add_document(document, show=False, warnings=opened.warnings)
        if not exists(source.path):
            document.mark_saved(None, source.path, None)
        return document

    def _ask_options(self, source: documents.Source, title: Text) -> dict[str, Any]:
        questions = wait_for(self.window, title, lambda _: source.questions())
        if not questions:
            return {}
        answers = ask_parameters(
            self.window,
            title,
            Text("Open"),
            source.options.offering(questions),
            "window.md#importing-exporting-and-printing",
        )
        if answers is None:
            raise CancelledError
        return asdict(answers)

    def save(self, document: Document[Any]) -> bool:
        if document.path is None:
            return self.save_as(document)
        return self._save_to(document, document.path)

    def save_as(self, document: Document[Any]) -> bool:
        formats = {each.suffix: each.title for each in document.kind.formats}
        name = f"{document.name}{next(iter(formats))}"
        suggestion = document.path or self.suggest_name(document, name, formats)
        path = choose_target(self.window, Text("Save As"), suggestion, formats)
        return path is not None and self._save_to(document, path)

    def close(self, document: Document[Any]) -> None:
        if self.may_close(document):
            self.window.remove_document(document)

    def may_close(self, document: Document[Any]) -> bool:
        finish_typing_in(QApplication.focusWidget())
        if not (document.modified or document.computing):
            return True
        self.window.show_document(document)
        question = Text("Save the changes to {name}?", name=document.name)
        detail = Text("They are lost if you discard them.")
        answer = ask(self.window, question, detail, SAVE, DISCARD, CANCEL)
        return self.save(document) if answer is SAVE else answer is DISCARD

    def revert(self, document: Document[Any], backup: Backup) -> None:
        """Go back to a saved version, as one more undoable step."""
        path, catalog = document.path or backup.file, self.window.catalog
        step = Text("Revert to {time}", time=f"{backup.saved:%Y-%m-%d %H:%M:%S}")
        document.edit(
            step, lambda state: read_again(catalog, path, read_file(backup.file), state).state
        )

    def folder(self) -> Path:
        """Where file dialogs start."""
        document = self.window.document
        paths = [*([document.path] if document and document.path else []), *self.recent()]
        return next((path.parent for path in paths if path.parent.is_dir()), Path.home())

    def suggest_name(self, document: Document[Any], name: str, suffixes: Collection[str]) -> Path:
        """Propose a path that names no file in use, whichever of `suffixes` it is given."""
        kind, state, wanted = document.kind, document.committed, self.folder() / name
        return wait_for(
            self.window,
            verbatim(name),
            lambda _: free_name(kind, state, wanted, suffixes),
            cancellable=False,
        )

    def recent(self) -> list[Path]:
        names = self._settings.get("recent", list[object]())
        return [Path(name) for name in names if isinstance(name, str)]

    def forget_recent(self) -> None:
        self._settings.set("recent", [])

    def spare_other_tabs(self, document: Document[Any], path: Path) -> None:
        """Refuse to write `path` for `document` if it is the file of another."""
        if self._open_on(path) not in (None, document):
            raise DocumentError(Text("this file is open in another tab"), path=path)

    def _paint_at_once(self) -> None:
        """Put a new tab on the screen before the work that follows its opening."""
        for page in self.window.pages():
            page.setUpdatesEnabled(True)
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def _remember(self, path: Path) -> None:
        paths = [path, *(each for each in self.recent() if each != path)]
        self._settings.set("recent", [str(each) for each in paths[:_MOST_RECENT]])

    def _open_on(self, path: Path) -> Document[Any] | None:
        documents = self.window.documents()
        return next((each for each in documents if each.path and same_file(each.path, path)), None)

    def _save_to(self, document: Document[Any], path: Path) -> bool:
        if not self.window.finish_editing(document):
            return False
        while True:
            try:
                return self._try_to_save(document, path)
            except CancelledError:
                return False
            except DocumentError as error:
                headline = Text("{name} was not saved. Your work is still here.", name=path.name)
                answer = ask_after_failure(self.window, headline, error, SAVE_AS)
            if answer is not RETRY:
                return answer is SAVE_AS and self.save_as(document)

    def _try_to_save(self, document: Document[Any], path: Path) -> bool:
        if not document.entry.can_save(path, document.path):
            raise document.entry.unknown_suffix(path, with_exports=False)
        self.spare_other_tabs(document, path)
        state, title = document.committed, Text("Saving {name}", name=path.name)
        output = wait_for(
            self.window, title, lambda _: storage.serialise(document.kind, state, path)
        )
        objection = None
        if output.warnings:
            headline = Text("Check this before saving {name}.", name=path.name)
            objection = ask(
                self.window, headline, list_warnings(output.warnings), SAVE_ANYWAY, SAVE_AS, CANCEL
            )
        if objection not in (SAVE_AS, CANCEL) and self._changed_on_disk(document, path):
            headline = Text("{name} was changed by another program.", name=path.name)
            detail = Text("If you overwrite it, that version stays under File > Revert To.")
            objection = ask(self.window, headline, detail, SAVE_AS, OVERWRITE, CANCEL)
        if objection in (SAVE_AS, CANCEL):
            return objection is SAVE_AS and self.save_as(document)
        written = wait_for(self.window, title, lambda _: digest(output.data))
        self.window.saving.emit(document, written)
        wait_for(
            self.window, title, lambda _: storage.store_version(output, path), cancellable=False
        )
        document.mark_saved(state, path, written)
        self._remember(path)
        self.window.show_message(Text("Saved {path}", path=path))
        self.saved.emit(document)
        return True

    def _changed_on_disk(self, document: Document[Any], path: Path) -> bool:
        if document.path is None or not same_file(path, document.path):
            return False
        title = Text("Saving {name}", name=path.name)
        found = wait_for(self.window, title, lambda _: digest_of(path))
        return found not in (None, document.disk_digest)


def ask_after_failure(
    window: Workspace, headline: Text, error: DocumentError, elsewhere: Text
) -> Text:
    """Say why a file was not written. Offers `elsewhere`, and Retry where that may help."""
    retry = () if isinstance(error, ProtectedFileError) else (RETRY,)
    return ask(window, headline, error.text, *retry, elsewhere, CANCEL)


def _prepare_editor(entry: KindEntry, state: State) -> State:
    """Import a state's editor and let it prepare, which would take the window too long."""
    with suppress(Exception):  # The page meets the bug again, and explains it.
        import_module("numpy.ma")  # `numpy.unique` loads it at its first call.
        entry.editor().prepare(state)
    return state


def digest_of(path: Path) -> str | None:
    """The digest of a file. None if it cannot be read; writing it then says why."""
    with suppress(DocumentError):
        return digest(read_file(path))
    return None


def read_again(catalog: Catalog, path: Path, data: bytes, state: object) -> documents.Opened:
    """Another version of the file of `state`, with the options that `state` was read with."""
    request = ImportRequest(path, data)
    source = documents.Source(path, *catalog.reader_for(request), request)
    return source.open(source.importer.options_of(state) if source.importer else {})
