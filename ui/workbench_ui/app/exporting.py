"""Export, Export Again, and exporting on every save."""

import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject

from workbench.core import CancelledError, DocumentError, ExportRequest, Output, Text, verbatim
from workbench.io import storage
from workbench_ui.app.file_commands import RETRY, list_warnings
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import CANCEL, OVERWRITE, ask, choose_target, tell, wait_for
from workbench_ui.widgets.form import ask_parameters

if TYPE_CHECKING:
    from workbench_ui.app.window import MainWindow

_ELSEWHERE = Text("Export As…")


@dataclass(frozen=True)
class LastExport:
    """Kept in the user's settings, never in a document: a document cannot ask for a write."""

    target: str
    options: dict[str, Any]
    on_save: bool = False


class Exporter(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._untitled: WeakKeyDictionary[Document[Any], LastExport] = WeakKeyDictionary()
        window.file_commands.saved.connect(self._document_saved)

    def last(self, document: Document[Any] | None) -> LastExport | None:
        if document is None:
            return None
        if document.path is None:
            return self._untitled.get(document)
        match self._window.settings.get(f"export:{document.path}", dict[str, object]()):
            case {"target": str(target), "options": dict(options), "on_save": bool(on_save)}:
                return LastExport(target, options, on_save)
        return None

    def runs_on_save(self, document: Document[Any] | None) -> bool:
        last = self.last(document)
        return last is not None and last.on_save

    def toggle_on_save(self, document: Document[Any]) -> None:
        if last := self.last(document):
            self._remember(document, replace(last, on_save=not last.on_save))

    def export_chosen(self, document: Document[Any]) -> None:
        last = self.last(document)
        picture_first = sorted(document.entry.exports(), key=lambda each: each.suffix != ".png")
        formats = {each.suffix: each.title for each in picture_first}
        stem = document.path.stem if document.path else document.name
        first = self._window.file_commands.folder() / f"{stem}{next(iter(formats))}"
        suggestion = Path(last.target) if last else first
        target = choose_target(self._window, Text("Export"), suggestion, formats)
        if target is None:
            return
        options: dict[str, Any] = {}
        export = document.entry.export_for(target.suffix.lower())
        if export is not None and export.options.declared():
            try:
                values = export.options.from_mapping(last.options if last else {})
            except DocumentError:
                values = export.options()
            if self._window.editor is not None and self._window.document is document:
                values = self._window.editor.suggest_export_options(values)
            chosen = ask_parameters(self._window, export.title, Text("Export"), values)
            if chosen is None:
                return
            options = asdict(chosen)
        self._run(document, LastExport(str(target), options, self.runs_on_save(document)))

    def export_again(self, document: Document[Any]) -> None:
        if last := self.last(document):
            self._run(document, last)
        else:
            self.export_chosen(document)

    def _run(self, document: Document[Any], order: LastExport) -> None:
        if not self._window.finish_editing(document):
            return
        target = Path(order.target)
        try:
            warnings = self._write(document, target, order.options)
        except CancelledError:
            return
        except DocumentError as error:
            headline = Text("{name} was not exported.", name=target.name)
            answer = ask(self._window, headline, error.text, RETRY, _ELSEWHERE, CANCEL)
            if answer is RETRY:
                self._run(document, order)
            elif answer is _ELSEWHERE:
                self.export_chosen(document)
            return
        done = Text("Exported {path}", path=target)
        self._window.show_message(done)
        if warnings and order != self.last(document):
            tell(self._window, done, list_warnings(warnings))
        self._remember(document, order)

    def _write(
        self, document: Document[Any], target: Path, options: dict[str, Any]
    ) -> tuple[Text, ...]:
        export = document.entry.export_for(target.suffix.lower())
        if export is None:
            choices = " ".join(each.suffix for each in document.entry.exports())
            cause = Text("the name must end in one of {choices}", choices=choices)
            raise DocumentError(cause, path=target)
        state = document.committed
        request = ExportRequest(export.options.from_mapping(options), target, document.path)
        window, title = self._window, Text("Exporting {name}", name=target.name)
        output = wait_for(
            window,
            title,
            lambda progress: storage.render(export, state, replace(request, progress=progress)),
        )
        self._spare_what_is_there(document, output, target)
        wait_for(
            window, title, lambda _: storage.store(output, target, document.path), cancellable=False
        )
        return output.warnings

    def _spare_what_is_there(self, document: Document[Any], output: Output, target: Path) -> None:
        """The file dialog has asked about `target`, but knew nothing of its companions."""
        files = storage.files_of(output, target)
        for path in files:
            self._window.file_commands.spare_other_tabs(document, path)
        if (last := self.last(document)) and Path(last.target) == target:
            return
        names = [verbatim(path.name) for path in files if path != target and os.path.lexists(path)]
        question = Text("Exporting {name} also replaces these files.", name=target.name)
        if names and ask(self._window, question, list_warnings(names), OVERWRITE, CANCEL) is CANCEL:
            raise CancelledError

    def _remember(self, document: Document[Any], order: LastExport) -> None:
        if document.path is None:
            self._untitled[document] = order
        else:
            self._window.settings.set(f"export:{document.path}", asdict(order))

    def _document_saved(self, document: Document[Any]) -> None:
        if first_save := self._untitled.pop(document, None):
            self._remember(document, first_save)
        if self.runs_on_save(document):
            self.export_again(document)
