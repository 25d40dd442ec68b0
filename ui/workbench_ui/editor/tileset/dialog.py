"""The tileset dialog. A kind says what can be given tiles, and draws the preview."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QListWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.art import theme_file
from workbench.art.autotile import pick_frame
from workbench.art.rules import TileRule, TileRules
from workbench.art.themes import Theme
from workbench.art.tiled import TilesetInArt
from workbench.core import CancelledError, DocumentError, Text
from workbench.core.model.sheets import Art, Sheet, with_sheets
from workbench.grid.cells import Rect
from workbench.io import images
from workbench.io.maps.tiled.tilesets import TILESET_SUFFIXES, load_tileset
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.art_store import Pictures, load_pictures
from workbench_ui.editor.sheets import ask_cut, image_icon, is_one_tile, read_sheet
from workbench_ui.editor.tileset.assigning import Subject
from workbench_ui.editor.tileset.rule_editor import RuleEditor
from workbench_ui.editor.tileset.sources import TileSource, sources_of
from workbench_ui.widgets.basics import fit_on_screen, push_button
from workbench_ui.widgets.dialogs import (
    FormDialog,
    choose_file,
    choose_target,
    run_dialog,
    tell,
    wait_for,
)
from workbench_ui.widgets.translate import tr

__all__ = ["Preview", "Subject", "TilesetDialog", "ask_tileset", "color_dot"]

Preview = Callable[[TileRules, Art, Pictures], QImage]
_ICON = 24
_USUAL_TILE = 16
_RULES_TITLE = Text("Theme")


def ask_tileset(
    parent: QWidget,
    rules: TileRules,
    art: Art,
    subjects: Sequence[Subject],
    preview: Preview,
    folder: Path,
    next_id: int,
) -> tuple[TileRules, Art] | None:
    """Run the dialog, and return the rules and the art. New sheets have ids from `next_id` on."""
    dialog = TilesetDialog(parent, subjects, preview, folder)
    dialog.start_from(rules, art)
    if not run_dialog(dialog):
        return None
    rules, chosen = dialog.outcome(art)
    grown, ids = with_sheets(art, chosen[len(art) :], next_id)
    return rules.with_sheet_ids({each.id: each.id for each in art} | dict(ids)), grown


class PreviewView(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Preview"))
        self.largest_fit = 8
        self.tool.marks_cell = False
        self.image = QImage()
        self.items_scene.addItem(LiveLayer(self._paint))

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.set_grid(Rect(0, 0, image.width(), image.height()), QTransform())

    def _paint(self, painter: QPainter, area: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.zoom < 1)
        painter.drawImage(QPointF(), self.image)


class TilesetDialog(FormDialog):
    def __init__(
        self, parent: QWidget, subjects: Sequence[Subject], preview: Preview, folder: Path
    ) -> None:
        self.rules = TileRules()
        self.art: Art = ()
        self._subjects, self._draw_preview, self._folder = subjects, preview, folder
        self._pictures = Pictures()
        self._sources: list[TileSource] = []
        self.subject_list, self.source_box = QListWidget(), QComboBox()
        self.editor, self.preview = RuleEditor(subjects), PreviewView()
        self.open_button = push_button(tr("Open Tiles…"), self._open)
        self.load_button = push_button(tr("Load Assignment…"), self._load)
        self.save_button = push_button(tr("Save Assignment…"), self._save)
        super().__init__(
            parent,
            Text("Tileset"),
            Text("OK"),
            self._body(),
            section="dungeon-engines.md#assign-tiles",
        )
        fit_on_screen(self, 1160, 660)
        self.subject_list.currentRowChanged.connect(self._show_subject)
        self.source_box.activated.connect(self._show_source)
        self.editor.changed.connect(self._take_rule)
        self.editor.refused.connect(self.warn)

    def start_from(self, rules: TileRules, art: Art) -> None:
        self.rules, self.art = rules, art
        with self._reporting():
            self._sources, art = wait_for(
                self, Text("Reading pictures"), lambda _: sources_of(rules, art)
            )
            self._take_art(art)
        self._list_sources(0)
        self.subject_list.setCurrentRow(max(self.subject_list.currentRow(), 0))
        self._show_subject()
        self._show_rules()

    def outcome(self, old_art: Art) -> tuple[TileRules, Art]:
        """The rules and the art, with only those new sheets and tilesets that are in use."""
        used = self.rules.sheet_ids
        kept = used | {sheet.id for sheet in old_art}
        links = (
            source.tiled.tileset.path
            for source in self._sources
            if source.tiled and used.intersection(source.sheet_ids)
        )
        rules = replace(
            self.rules,
            rules=tuple(self.rules.by_subject.values()),
            tilesets=(*dict.fromkeys(links),),
        )
        return rules, tuple(sheet for sheet in self.art if sheet.id in kept)

    def _body(self) -> QWidget:
        self.subject_list.setAccessibleName(tr("What the tiles show"))
        self.subject_list.setIconSize(QSize(_ICON, _ICON))
        self.subject_list.setFixedWidth(190)
        self.subject_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.subject_list.addItems([tr(subject.title) for subject in self._subjects])
        self.source_box.setAccessibleName(tr("Tileset"))
        self.preview.setMinimumWidth(280)
        left, top, middle, body = QVBoxLayout(), QHBoxLayout(), QVBoxLayout(), QWidget()
        for widget in (self.subject_list, self.load_button, self.save_button):
            left.addWidget(widget)
        top.addWidget(self.open_button)
        top.addWidget(self.source_box, stretch=1)
        middle.addLayout(top)
        middle.addWidget(self.editor)
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addLayout(left)
        row.addLayout(middle, stretch=6)
        row.addWidget(self.preview, stretch=5)
        return body

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except DocumentError as error:
            tell(self, Text("This file cannot be used."), error.text)
        except CancelledError:
            pass

    def _take_art(self, art: Art) -> None:
        load = partial(load_pictures, art, known=self._pictures)
        self._pictures, self.art = wait_for(self, Text("Reading pictures"), load), art

    def _list_sources(self, current: int) -> None:
        self.source_box.clear()
        self.source_box.addItems([source.name for source in self._sources])
        self.source_box.setEnabled(bool(self._sources))
        self.source_box.setCurrentIndex(current)
        self._show_source()

    def _show_source(self) -> None:
        index = self.source_box.currentIndex()
        self.editor.show_source(self._sources[index] if index >= 0 else None, self._pictures)
        for warning in self._pictures.warnings[:1]:
            self.warn(warning)

    def _show_subject(self) -> None:
        subject = self._subjects[self.subject_list.currentRow()]
        stored = (rule for rule in self.rules.rules if rule.subject == subject.key)
        self.editor.show_rule(subject, next(stored, TileRule(subject.key, joins=subject.joins)))

    def _take_rule(self, rule: TileRule) -> None:
        self.rules = self.rules.with_rule(rule)
        self.message.clear()
        self._show_rules()

    def _show_rules(self) -> None:
        for row, subject in enumerate(self._subjects):
            tile = self._pictures.frame(pick_frame(self.rules, subject.key))
            self.subject_list.item(row).setIcon(
                image_icon(tile) if tile else color_dot(subject.color)
            )
        self.save_button.setEnabled(bool(self.rules))
        try:
            self.preview.show_image(self._draw_preview(self.rules, self.art, self._pictures))
        except DocumentError as error:
            self.warn(error.text)

    def _choose(self, title: Text, what: Text, *suffixes: str) -> Path | None:
        if (path := choose_file(self, title, self._folder, {what: suffixes})) is None:
            return None
        self._folder = path.absolute().parent
        return path.absolute()

    def _open(self) -> None:
        what = Text("Pictures and tilesets of Tiled")
        if path := self._choose(Text("Open Tiles"), what, *images.SUFFIXES, *TILESET_SUFFIXES):
            with self._reporting():
                is_tiled = path.suffix.lower() in TILESET_SUFFIXES
                if source := self._open_tileset(path) if is_tiled else self._open_picture(path):
                    others = (each for each in self._sources if each.sheet_ids != source.sheet_ids)
                    self._sources = [*others, source]
                    self._list_sources(len(self._sources) - 1)

    def _open_tileset(self, path: Path) -> TileSource:
        tileset = wait_for(self, Text("Reading pictures"), lambda _: load_tileset(path.as_posix()))
        tiled = TilesetInArt(tileset, self.art)
        self._take_art(tiled.art)
        return TileSource.of_tileset(tiled)

    def _open_picture(self, path: Path) -> TileSource | None:
        sheet = Sheet(1, path.stem, path.as_posix())
        if (image := read_sheet(self, sheet)) is None:
            return None
        if not is_one_tile(image):
            sheet = replace(sheet, frame_size=(_USUAL_TILE, _USUAL_TILE))
        if (cut := ask_cut(self, sheet)) is None:
            return None
        art, ids = with_sheets(self.art, [cut[0]])
        self._take_art(art)
        return TileSource(path.stem, (ids[1],))

    def _load(self) -> None:
        if path := self._choose(Text("Load Assignment"), _RULES_TITLE, *theme_file.SUFFIXES):
            with self._reporting():
                theme, art = theme_file.load_theme(path).added_to(self.art)
                if not (rules := theme.tileset):
                    raise DocumentError(Text("this theme has no assigned tiles"), path=path)
                self.start_from(replace(rules, preset=rules.preset or self.rules.preset), art)

    def _save(self) -> None:
        suggestion = self._folder / f"tiles{theme_file.SUFFIX}"
        formats = {theme_file.SUFFIX: _RULES_TITLE}
        if path := choose_target(self, Text("Save Assignment"), suggestion, formats):
            with self._reporting():
                rules, art = self.outcome(())
                theme_file.ThemeWithArt(Theme(path.stem, rules), art).save(path)


def color_dot(color: str) -> QIcon:
    """An icon of one colour, for what has no tile."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(128, 128, 140))
        painter.setBrush(QColor(color))
        painter.drawEllipse(18, 18, 28, 28)
    return QIcon(pixmap)
