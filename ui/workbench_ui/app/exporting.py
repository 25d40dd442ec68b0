"""Export, Export Again, exporting on every save, and the live link that does so both ways."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject

from workbench.core import (
    CancelledError,
    DocumentError,
    Export,
    ExportRequest,
    Output,
    Parameters,
    Progress,
    Text,
    verbatim,
)
from workbench.io import exports
from workbench.io.files import digest
from workbench.io.protection import MAP_SUFFIXES, ProtectedFileError, require_unprotected
from workbench_ui.app.file_commands import RETRY, FileCommands, ask_after_failure
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import (
    CANCEL,
    OVERWRITE,
    ask,
    choose_target,
    list_warnings,
    tell,
    wait_for,
)
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.editor.base import Host
    from workbench_ui.editor.merging import LiveLink

_LINK = "live link"
_ELSEWHERE = Text("Export As…")
_BACKED_UP = Text("They may hold work from another program. A backup of each is kept.")
_TAKE_FIRST = Text("To keep that work, first choose Tiled and LDtk > Take Changes from a Map.")


@dataclass(frozen=True)
class LastExport:
    """A document's last export. It is kept in the settings: a document cannot ask for a write."""

    target: str
    options: dict[str, Any]
    on_save: bool = False
    digests: dict[str, str] = field(default_factory=dict, compare=False)
    """The digest of each file as we wrote it, by name."""
    is_live: bool = field(default=False, compare=False)
    """Whether what is saved in Tiled or LDtk comes here."""


class Exporter(QObject):
    def __init__(self, window: Workspace, file_commands: FileCommands) -> None:
        super().__init__(window)
        self.window = window
        self._untitled: WeakKeyDictionary[Document[Any], LastExport] = WeakKeyDictionary()
        self._file_commands = file_commands
        file_commands.saved.connect(self._document_saved)
        window.document_added.connect(self._follow)

    def last(self, document: Document[Any] | None) -> LastExport | None:
        if document is None:
            return None
        if document.path is None:
            return self._untitled.get(document)
        stored = self.window.settings.get(f"export:{document.path}", dict[str, object]())
        digests = stored.get("digests")
        match stored:
            case {"target": str(target), "options": dict(options), "on_save": bool(on_save)}:
                written = digests if isinstance(digests, dict) else {}
                return LastExport(target, options, on_save, written, stored.get("is_live") is True)
        return None

    def runs_on_save(self, document: Document[Any] | None) -> bool:
        last = self.last(document)
        return last is not None and last.on_save

    def toggle_on_save(self, document: Document[Any]) -> None:
        if last := self.last(document):
            self._remember(document, replace(last, on_save=not last.on_save, is_live=False))

    def is_live(self, document: Document[Any] | None) -> bool:
        last = self.last(document)
        return last is not None and last.is_live

    def toggle_live(self, document: Document[Any]) -> None:
        """Switch the live link. With no map exported yet, that is done first."""
        if not _is_map(self.last(document)):
            self.export_chosen(document, MAP_SUFFIXES)
        if (last := self.last(document)) and _is_map(last):
            self._remember(
                document, replace(last, on_save=not last.is_live, is_live=not last.is_live)
            )

    def export_chosen(
        self, document: Document[Any], only: Collection[str] = (), **offered: object
    ) -> None:
        """Ask for a file and options, and export.

        `only` limits the formats to these suffixes. The form of options starts with `offered`.
        """
        last = self.last(document)
        picture_first = sorted(document.entry.exports(), key=lambda each: each.suffix != ".png")
        formats = {
            each.suffix: each.title for each in picture_first if not only or each.suffix in only
        }
        is_named_by_file = document.path and document.name == document.path.name
        stem = Path(document.name).stem if is_named_by_file else document.name
        first = self._file_commands.suggest_name(document, f"{stem}{next(iter(formats))}", formats)
        suggestion = (
            Path(last.target) if last and Path(last.target).suffix.lower() in formats else first
        )
        target = choose_target(self.window, Text("Export"), suggestion, formats)
        if target is None:
            return
        needs = document.kind, document.committed, [target], document.path
        try:
            title = verbatim(target.name)
            wait_for(self.window, title, lambda _: require_unprotected(*needs), cancellable=False)
        except ProtectedFileError as error:
            self._explain(document, target, error)
            return
        options: dict[str, Any] = {}
        if export := document.entry.export_for(target.suffix.lower()):
            earlier = last.options if last else {}
            chosen = ask_options(self.window, export, Text("Export"), earlier, **offered)
            if chosen is None:
                return
            options = chosen
        order = LastExport(str(target), options, self.runs_on_save(document))
        order = replace(order, is_live=self.is_live(document))
        self._run(document, order, confirmed=True)

    def export_again(self, document: Document[Any]) -> None:
        if last := self.last(document):
            self._run(document, last)
        else:
            self.export_chosen(document)

    def _run(self, document: Document[Any], order: LastExport, *, confirmed: bool = False) -> None:
        """Export. `confirmed` says that a file dialog has just asked about replacing the target."""
        if not self.window.finish_editing(document):
            return
        target, last = Path(order.target), self.last(document)
        is_linked = last is not None and last.is_live and last.target == order.target
        if is_linked and not self._link(document).catch_up():
            return
        try:
            output, options = self._render(document, target, order.options)
            digests, backups = self._store(document, output, options, target, confirmed)
        except CancelledError:
            return
        except DocumentError as error:
            if self._explain(document, target, error) is RETRY:
                self._run(document, order, confirmed=confirmed)
            return
        done = Text("Exported {path}", path=target)
        summary = verbatim(". ".join(map(tr, (done, *backups))))
        self.window.show_message(summary)
        is_new = order != last
        if _is_map(order) or not order.is_live:  # A picture that is made meanwhile ends no link.
            self._remember(document, replace(order, digests=digests))
        if output.warnings and is_new:
            tell(self.window, done, list_warnings(output.warnings))
        elif output.warnings:
            self.window.show_message(
                Text("{where}: {what}", where=summary, what=output.warnings[0])
            )

    def _explain(self, document: Document[Any], target: Path, error: DocumentError) -> Text:
        """Say why an export failed, and start another if the user asks. Returns the answer."""
        headline = Text("{name} was not exported.", name=target.name)
        answer = ask_after_failure(self.window, headline, error, _ELSEWHERE)
        if answer is _ELSEWHERE:
            self.export_chosen(document)
        return answer

    def _render(
        self, document: Document[Any], target: Path, options: dict[str, Any]
    ) -> tuple[Output, Parameters]:
        export = document.entry.export_for(target.suffix.lower())
        if export is None:
            choices = " ".join(each.suffix for each in document.entry.exports())
            cause = Text("the name must end in one of {choices}", choices=choices)
            raise DocumentError(cause, path=target)
        state = document.committed
        request = ExportRequest(export.options.from_mapping(options), target, document.path)
        window, title = self.window, Text("Exporting {name}", name=target.name)
        output = wait_for(
            window,
            title,
            lambda progress: exports.render(export, state, replace(request, progress=progress)),
        )
        return output, request.options

    def _store(
        self,
        document: Document[Any],
        output: Output,
        options: Parameters,
        target: Path,
        confirmed: bool,
    ) -> tuple[dict[str, str], list[Text]]:
        """Write the files, asking first about any that is not as we left it.

        Returns their digests, and where the backups are of those that it asked about.
        """
        window, title = self.window, Text("Exporting {name}", name=target.name)
        kind, state, last = document.kind, document.committed, self.last(document)
        ours = last.digests if last and Path(last.target) == target else {}
        if ours and last and last.is_live:
            ours = ours | self._link(document).replaceable

        def compare(_: Progress) -> tuple[exports.ExportPlan, dict[str, str]]:
            plan = exports.plan(kind, state, output, target, document.path, options)
            known = [p for p in plan.foreign if digest(plan.replaced[p]) == ours.get(p.name)]
            foreign = tuple(path for path in plan.foreign if path not in known)
            digests = {path.name: digest(data) for path, data in plan.files.items()}
            return replace(plan, foreign=foreign, merged=(*plan.merged, *known)), digests

        plan, digests = wait_for(window, title, compare)
        for path in (*plan.files, *plan.obsolete):
            self._file_commands.spare_other_tabs(document, path)
        # A file dialog asks about a name that exists, and does not say that the file was edited.
        settled = target if confirmed and not plan.is_guarded else None
        if names := [path.name for path in plan.foreign if path != settled]:
            question = (
                Text("These files were changed since the last export. Replace them?")
                if any(name in ours for name in names)
                else Text("Exporting {name} replaces these files.", name=target.name)
            )
            detail = f"{list_warnings([*map(verbatim, names)])}\n\n{tr(_BACKED_UP)}"
            if kind.merge and ours and target.suffix.lower() in MAP_SUFFIXES:
                detail += f" {tr(_TAKE_FIRST)}"
            if ask(window, question, detail, OVERWRITE, CANCEL, default=CANCEL) is CANCEL:
                raise CancelledError
        return digests, wait_for(window, title, lambda _: plan.write(), cancellable=False)

    def _remember(self, document: Document[Any], order: LastExport) -> None:
        if document.path is None:
            self._untitled[document] = order
        else:
            self.window.settings.set(f"export:{document.path}", asdict(order))
        self._follow(document)

    def _follow(self, document: Document[Any]) -> None:
        if (last := self.last(document)) and last.is_live:
            self._link(document).follow(Path(last.target), last.digests)
        elif document.findChild(QObject, _LINK):
            self._link(document).follow(Path(), {})

    def _link(self, document: Document[Any]) -> "LiveLink":
        # Imported late, so that the window's first paint does not wait for numpy.
        from workbench_ui.editor.merging import LiveLink

        def shown_editor() -> Any:
            self.window.show_document(document)
            return self.window.pages()[self.window.documents().index(document)].editor

        link = document.findChild(LiveLink) or LiveLink(
            document, cast("Host", self.window), shown_editor
        )
        link.setObjectName(_LINK)
        return link

    def _document_saved(self, document: Document[Any]) -> None:
        if first_save := self._untitled.pop(document, None):
            self._remember(document, first_save)
        elif not self.is_live(document):  # Saved under another name, it has left its link behind.
            self._follow(document)
        if self.runs_on_save(document):
            self.export_again(document)


def _is_map(order: LastExport | None) -> bool:
    return order is not None and Path(order.target).suffix.lower() in MAP_SUFFIXES


def ask_options(
    window: Workspace, export: Export[Any], accept: Text, earlier: dict[str, Any], **offered: object
) -> dict[str, Any] | None:
    """Ask for the options of an export of the current document. None if the user cancels."""
    if not export.options.declared():
        return {}
    try:
        values = export.options.from_mapping(earlier)
    except DocumentError:
        values = export.options()
    values = export.options.from_mapping(asdict(values) | offered)
    section = ""
    if window.editor is not None:
        values = window.editor.suggest_export_options(values)
        section = window.editor.EXPORTS_SECTION
    chosen = ask_parameters(window, export.title, accept, values, section)
    return None if chosen is None else asdict(chosen)
