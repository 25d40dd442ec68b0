"""The designer's own tileset: making a template, choosing one, and following its file."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import DocumentError, Output, Text
from workbench.dungeon.artpath import locate
from workbench.dungeon.model import Dungeon
from workbench.io import storage
from workbench_ui.dungeon.render.exports import SheetOptions
from workbench_ui.dungeon.tileset import Tileset, art_for, built_in, load_tileset
from workbench_ui.editor.document import Document
from workbench_ui.widgets.basics import label
from workbench_ui.widgets.dialogs import choose_files, choose_target, tell
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.images import png_bytes
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.path_watch import PathWatch
from workbench_ui.widgets.translate import tr


class OwnArt(QObject):
    changed = Signal()

    def __init__(self, document: Document[Dungeon], parent: QWidget) -> None:
        super().__init__(parent)
        self.tileset = built_in()
        self.notice = label(role="warning")
        """Says why the built-in art stands in, for as long as it does."""
        self.notice.setContentsMargins(10, 4, 10, 4)
        self.notice.hide()
        self._document = document
        self._parent = parent
        self._source: tuple[str, Path | None] = ("", None)
        self._job = Job(self)
        self._watch = PathWatch(self)
        self._watch.changed.connect(self._load)
        document.stepped.connect(self._follow)
        document.file_changed.connect(self._follow)
        self._follow()

    @property
    def folder(self) -> Path:
        return self._document.path.parent if self._document.path else Path.home()

    def export_template(self) -> None:
        """Write the built-in art to paint over, and draw with that file from now on."""
        title = Text("Export Tileset Template")
        options = ask_parameters(self._parent, title, Text("Export"), SheetOptions())
        formats = {".png": Text("PNG picture")}
        target = options and choose_target(
            self._parent, title, self.folder / "tileset.png", formats
        )
        if options and target:
            try:
                sheet = Output(png_bytes(built_in().sheet(options.tile_size)))
                storage.store(sheet, target, spare=self._document.path)
            except DocumentError as error:
                tell(self._parent, Text("{name} was not exported.", name=target.name), error.text)
            else:
                self._set(target.absolute().as_posix())

    def choose(self) -> None:
        filters = {tr("PNG picture"): "*.png"}
        for path in choose_files(self._parent, Text("Choose a Tileset"), self.folder, filters)[:1]:
            try:
                load_tileset(path)
            except DocumentError as error:
                tell(self._parent, Text("This picture cannot be used as a tileset."), error.text)
            else:
                self._set(path.absolute().as_posix())

    def use_built_in(self) -> None:
        self._set("")

    def _set(self, tileset: str) -> None:
        if tileset != self._document.committed.tileset:
            self._document.edit(Text("Change tileset"), lambda old: replace(old, tileset=tileset))

    def _follow(self) -> None:
        tileset = self._document.committed.tileset
        source = (tileset, self._document.path if tileset else None)
        if source != self._source:
            self._source = source
            self._watch.watch(locate(tileset, self.folder))
            self._load()

    def _load(self) -> None:
        source = self._source
        self._job.start(lambda _: art_for(*source), self._take)

    def _take(self, found: tuple[Tileset, Text | None]) -> None:
        self.tileset, warning = found
        self.notice.setText(tr(warning) if warning else "")
        self.notice.setVisible(warning is not None)
        self.changed.emit()
