"""Taking what Tiled or LDtk has changed in an export: on request, or at each save there."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from workbench.core import DocumentError, Progress, Text, counted
from workbench.io import documents
from workbench.io.files import digest, read_file
from workbench.io.maps.merge.round_trip import Merge
from workbench.io.protection import MAP_SUFFIXES
from workbench_ui.editor.actions import Action
from workbench_ui.editor.base import Editor, Host
from workbench_ui.editor.document import Document
from workbench_ui.editor.merge_dialog import MergeDialog
from workbench_ui.widgets.dialogs import (
    choose_file,
    is_waiting,
    list_warnings,
    run_dialog,
    tell,
)
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.path_watch import PathWatch

_Compared = tuple[Merge[Any], Sequence[Text]]
_TAKING = Text("Take Changes")
_TILESET = ".tsx"


def _take_changes(editor: Editor[Any]) -> None:
    document = editor.document
    filters = {Text("Maps of Tiled and LDtk"): (*MAP_SUFFIXES, ".json")}
    path = choose_file(editor, _TAKING, document.folder, filters)
    if path is None or not document.settle():
        return
    entry, state = document.entry, document.committed

    def compare(progress: Progress) -> _Compared | DocumentError:
        try:
            return documents.compare(entry, state, path, progress)
        except DocumentError as error:
            return error

    match document.wait_for(_TAKING, compare):
        case DocumentError() as error:
            tell(editor, Text("No changes were taken from {name}.", name=path.name), error.text)
        case (merge, warnings):
            _take(document, editor.host, lambda: editor, path, (merge, warnings), always_asks=True)


def _take(
    document: Document[Any],
    host: Host,
    shown_editor: Callable[[], Editor[Any]],
    path: Path,
    compared: _Compared,
    *,
    always_asks: bool,
) -> bool:
    """Take the changes as one step. False if the user would not, or they were refused."""
    (merge, warnings), before = compared, document.committed
    declined: set[Any] = set()
    if merge.conflicts or (always_asks and merge.changes):
        editor = shown_editor()
        if not run_dialog(dialog := MergeDialog(editor, merge, warnings, editor.draw_map)):
            return False
        declined = dialog.declined

    def merged(state: object) -> object:
        if state is not before:
            raise DocumentError(Text("the document was changed meanwhile"))
        return merge.result(declined)

    if not document.edit(Text("Take changes from {name}", name=path.name), merged, wait=True):
        return False
    done = Text("Nothing has changed.")
    if taken := len(merge.changes) - len(declined):
        done = counted(
            taken,
            "Took {count} change from {name}",
            "Took {count} changes from {name}",
            name=path.name,
        )
    host.show_message(done)
    if warnings:
        shown_editor().notice.show_text(list_warnings(warnings))
    return True


class LiveLink(QObject):
    """Takes the changes of an export whenever that is saved. It asks only on a conflict."""

    def __init__(
        self, document: Document[Any], host: Host, shown_editor: Callable[[], Editor[Any]]
    ) -> None:
        super().__init__(document)
        self._document, self._host, self._shown_editor = document, host, shown_editor
        self._files: list[Path] = []
        self._seen: dict[str, str] = {}
        """The digest of each map, by its name, as it was written or last taken from."""
        self.replaceable: dict[str, str] = {}
        """The maps that hold nothing that the document has not taken."""
        self._put_off: Mapping[str, str] = {}
        """The digests that the user was asked about, and cancelled."""
        self._watch, self._job = PathWatch(self), Job(self, _TAKING)
        self._watch.changed.connect(self._look)

    def follow(self, target: Path, written: Mapping[str, str]) -> None:
        """Follow the export at `target`, whose files had these digests. With none, stop."""
        names = sorted(written, key=lambda name: name != target.name)
        edited_there = (target.suffix, _TILESET)
        self._files = [target.with_name(name) for name in names if name.endswith(edited_there)]
        self.replaceable = self._seen = {each.name: written[each.name] for each in self._files}
        self._job.cancel()
        self._watch.watch(*self._files)
        if self._files:  # They may have been saved while nobody looked.
            self._watch.remind_later()

    def catch_up(self) -> bool:
        """Take what is still waiting, before an export replaces it. False if that was cancelled."""
        self._job.cancel()
        found = self._document.wait_for(_TAKING, self._comparison())
        return found is not None and self._take(*found)

    def _comparison(self) -> Callable[[Progress], tuple[dict[str, str], _Compared | Text | None]]:
        entry, state = self._document.entry, self._document.committed
        files, seen = self._files, self._seen

        def compare(progress: Progress) -> tuple[dict[str, str], _Compared | Text | None]:
            now = {}
            for each in files:
                with suppress(DocumentError):  # An export may write one that is missing.
                    now[each.name] = digest(read_file(each))
            changed = [each for each in files if now.get(each.name) not in (None, seen[each.name])]
            maps = [each for each in (*changed, *files) if each.suffix != _TILESET]
            try:
                found = documents.compare(entry, state, maps[0], progress) if changed else None
            except DocumentError as error:
                return {}, error.text
            taken = {each.file.path.name: each.file.data for each in found[0].maps} if found else {}
            return {name: digest(data) for name, data in taken.items()}, found

        return compare

    def _look(self) -> None:
        document, before, seen = self._document, self._document.committed, self._seen

        def is_busy() -> bool:
            is_asking = is_waiting() or QApplication.activeModalWidget()
            # Changes that were taken and undone meanwhile leave the state as it was.
            is_outdated = document.state is not before or self._seen is not seen
            return bool(is_asking or document.computing or is_outdated)

        def offer(found: tuple[dict[str, str], _Compared | Text | None]) -> None:
            if found[1] and is_busy():
                self._watch.remind_later()
            elif not found[0] or found[0] != self._put_off:
                self._take(*found)

        if is_busy():
            self._watch.remind_later()
        else:
            self._job.start(self._comparison(), offer)

    def _take(self, digests: Mapping[str, str], found: _Compared | Text | None) -> bool:
        if isinstance(found, Text):  # An export then asks before it replaces the file.
            self._host.show_message(Text("Not changed: {why}", why=found))
        elif found:
            asking = self._document, self._host, self._shown_editor, self._files[0]
            if not _take(*asking, found, always_asks=False):
                self._put_off = digests
                return False
            whole = {path.name for path in found[0].replaceable}
            self.replaceable = self.replaceable | {name: digests[name] for name in whole}
        self._seen = {**self._seen, **digests}
        return True


MERGE_ACTIONS: tuple[Action[Any], ...] = (
    Action(
        "export_map",
        Text("Export a Map to Edit…"),
        Text("Write a map for Tiled or LDtk, whose changes can be taken back"),
        lambda editor: editor.host.export(editor.document, *MAP_SUFFIXES),
        group=Text("Tiled and LDtk"),
        submenu=True,
        icon="file-export-outline",
    ),
    Action(
        "take_changes",
        Text("Take Changes from a Map…"),
        Text("Merge what was changed in this document's export, in Tiled or in LDtk"),
        _take_changes,
        group=Text("Tiled and LDtk"),
        submenu=True,
        icon="file-import-outline",
        edits=True,
    ),
)
