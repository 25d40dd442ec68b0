"""The dialog in which a learned theme is corrected, beside a floor that is dressed in it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.art import corrections
from workbench.art.theme_file import ThemeWithArt
from workbench.art.themes import PLAIN_GROUNDS, GroundClass, Theme
from workbench.core import CancelledError, DocumentError, Progress, Text
from workbench.dungeon.formats.maps.imports import reloaded
from workbench.dungeon.model.by_hand import build_floor
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.terrain import CORRIDOR
from workbench.dungeon.themes.dressing import dressed
from workbench.dungeon.themes.learning import LearningOptions, read_theme, sample_name, summary
from workbench.dungeon.themes.suiting import flaws
from workbench.grid.cells import Rect
from workbench_ui.dungeon.panels.blocking import BlockingDialog
from workbench_ui.dungeon.render.linked_style import LinkedArt, style_for
from workbench_ui.dungeon.render.style import ThingDisplay, picture
from workbench_ui.dungeon.render.tileset import theme_painter
from workbench_ui.editor.art_store import Pictures, load_pictures
from workbench_ui.editor.tile_painter import TilePainter
from workbench_ui.editor.tileset.dialog import PreviewView, color_dot
from workbench_ui.editor.tileset.samples import EXCLUDED_COLOR, LEFT_OUT_COLOR, SampleView
from workbench_ui.widgets.basics import fit_on_screen, label, push_button
from workbench_ui.widgets.dialogs import FormDialog, run_dialog, wait_for
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

LEARNING = Text("Learning the theme")
_PREVIEWED, _PREVIEW_TILE = Rect(0, 0, 64, 48), 24
_COLORS = {"rock": "#ff2846", "floor": "#40ff80", "deep_water": "#2070ff", "pillar": "#ffe030"}

Correction = Callable[[Theme, int, Rect, bool], Theme]
"""Corrects a theme, given a sample's index, a rectangle, and whether like cells count too."""


class _Stroke(NamedTuple):
    """A correction as it was made, so that it can be made again."""

    correct: Correction
    sample: int
    name: str
    """The name of the sample, whose index changes when others are left out."""
    box: Rect
    alike: bool


class _CorrectedTheme(NamedTuple):
    learned: ThemeWithArt
    strokes: tuple[_Stroke, ...] = ()


class LearningDialog(FormDialog):
    """Corrects a theme. Given the `sources` that it was learned from, it can read them again."""

    def __init__(
        self,
        parent: QWidget,
        learned: ThemeWithArt,
        dungeon: Dungeon,
        floor: int,
        sources: Sequence[Dungeon] = (),
    ) -> None:
        self._steps = [_CorrectedTheme(learned)]
        self._sources, self._options = list(sources), LearningOptions()
        trial = build_floor(dungeon.floors[floor].unobstructed[_PREVIEWED.slices])
        seed = dungeon.floors[floor].parameters.seed
        trial = replace(trial, parameters=replace(trial.parameters, seed=seed))
        self._trial = Dungeon((trial,), terrains=dungeon.terrains)
        self._pictures = Pictures()
        self._painter = TilePainter(self._pictures, {})
        self.name, self.sample_box = QLineEdit(learned.theme.name), QComboBox()
        self.brushes, self.view, self.preview = QListWidget(), SampleView(), PreviewView()
        self.undo_button = push_button(tr("Undo"), self._undo, "undo")
        self.facts = label("", "muted")
        self._corrections = list(self._offered(dungeon))
        hint = Text(
            "Check what was read. To correct it, choose a brush and drag a rectangle. "
            "With Shift, every cell that has the same tiles follows."
        )
        content = label(tr(hint), "muted"), self._body()
        super().__init__(
            parent,
            Text("Learned Theme"),
            Text("OK"),
            *content,
            section="dungeon-themes.md#learn-a-theme",
        )
        fit_on_screen(self, 1240, 700)
        self._job = Job(self)
        self.undo_button.setShortcut(QKeySequence(QKeySequence.StandardKey.Undo))
        self.sample_box.currentIndexChanged.connect(self._show_sample)
        self.view.marked.connect(self._correct)
        self.finished.connect(self._job.cancel)
        self._show()

    @property
    def learned(self) -> ThemeWithArt:
        last = self._steps[-1].learned
        return replace(
            last, theme=replace(last.theme, name=self.name.text().strip() or last.theme.name)
        )

    def _offered(self, dungeon: Dungeon) -> list[Correction]:
        """Fill the list of brushes, and return what each does."""
        brushes: list[tuple[Text, str, Correction]] = []
        wall, floor = PLAIN_GROUNDS
        grounds = [(Text("Wall"), wall), (Text("Floor"), floor)]
        for terrain in dungeon.terrains[CORRIDOR + 1 :]:
            grounds.append((terrain.title, GroundClass(terrain.name, terrain.walkable)))
        for title, ground in grounds:
            brushes.append((title, self._color(ground), partial(corrections.reread, ground=ground)))
        brushes += [
            (Text("Leave out"), LEFT_OUT_COLOR, partial(corrections.reread, ground=None)),
            (
                Text("Crop to"),
                LEFT_OUT_COLOR,
                lambda theme, at, box, _: corrections.cropped(theme, at, box),
            ),
            (
                Text("Exclude tiles"),
                EXCLUDED_COLOR,
                lambda theme, at, box, _: corrections.with_exclusion_toggled(theme, at, box),
            ),
        ]
        for title, color, _ in brushes:
            QListWidgetItem(color_dot(color), tr(title), self.brushes)
        self.brushes.setCurrentRow(0)
        return [correct for _, _, correct in brushes]

    def _color(self, ground: GroundClass) -> str:
        own = (each.color for each in self._trial.terrains if each.name == ground.name)
        return _COLORS.get(ground.name) or next(own, "#ffffff")

    def _body(self) -> QWidget:
        for widget, name in ((self.name, Text("Name")), (self.brushes, Text("Brush"))):
            widget.setAccessibleName(tr(name))
        self.sample_box.setAccessibleName(tr("Sample"))
        side, left, right, body = QWidget(), QVBoxLayout(), QVBoxLayout(), QWidget()
        again = (
            [
                push_button(tr("What Blocks the Way…"), self._choose_blocking),
                push_button(tr("Layers and Rules…"), self._choose_options),
            ]
            if self._sources
            else []
        )
        for each in (self.name, self.sample_box, self.brushes, self.undo_button, *again):
            left.addWidget(each)
        left.setContentsMargins(0, 0, 0, 0)
        side.setLayout(left)
        side.setFixedWidth(200)
        right.addWidget(self.preview, stretch=1)
        right.addWidget(self.facts)
        row = QHBoxLayout(body)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addWidget(side)
        row.addWidget(self.view, stretch=1)
        row.addLayout(right, stretch=1)
        return body

    def _correct(self, box: Rect, alike: bool) -> None:
        last, strokes = self._steps[-1]
        correct = self._corrections[self.brushes.currentRow()]
        if not last.theme.is_learned:
            return
        sample = self.sample_box.currentIndex()
        try:
            theme = correct(last.theme, sample, box, alike)
        except DocumentError as error:
            self.warn(error.text)
        else:
            stroke = _Stroke(correct, sample, theme.samples[sample].name, box, alike)
            self._steps.append(_CorrectedTheme(replace(last, theme=theme), (*strokes, stroke)))
            self._show()

    def _undo(self) -> None:
        self._steps.pop()
        self._show()

    def _choose_options(self) -> None:
        if options := ask_parameters(self, Text("Layers and Rules"), Text("OK"), self._options):
            self._learn_again(lambda: self._sources, options)

    def _choose_blocking(self) -> None:
        """Ask of the sample on show, and apply the answer to every sample."""
        floors = (floor for each in self._sources for floor in each.floors)
        links = {sample_name(floor): floor.layers for floor in floors if floor.layers}
        dialog = BlockingDialog(self, LinkedArt(links[self.sample_box.currentText()]))
        if run_dialog(dialog):
            choice = dialog.choice

            def read() -> list[Dungeon]:
                return [reloaded(each, each.imported_from, [], choice) for each in self._sources]

            self._learn_again(read, self._options)

    def _learn_again(self, read: Callable[[], list[Dungeon]], options: LearningOptions) -> None:
        name, strokes = self.learned.theme.name, self._steps[-1].strokes

        def learn(_: Progress) -> tuple[list[Dungeon], ThemeWithArt]:
            sources = read()
            return sources, _corrected(read_theme(name, sources, options), strokes)

        try:
            self._sources, learned = wait_for(self, LEARNING, learn)
        except DocumentError as error:
            self.warn(error.text)
        except CancelledError:
            pass
        else:
            self._options = options
            self._steps.append(_CorrectedTheme(learned, strokes))
            self._show()

    def _show(self) -> None:
        learned = self._steps[-1].learned
        with QSignalBlocker(self.sample_box):
            index = min(max(self.sample_box.currentIndex(), 0), len(learned.theme.samples) - 1)
            self.sample_box.clear()
            self.sample_box.addItems([each.name for each in learned.theme.samples])
            self.sample_box.setCurrentIndex(index)
        self.undo_button.setEnabled(len(self._steps) > 1)
        self.brushes.setEnabled(learned.theme.is_learned)
        self._show_sample()
        work = partial(_tried, learned, self._trial, self._pictures)
        self._job.start(work, self._show_trial, self._refuse, self._take_pictures)

    def _show_sample(self) -> None:
        theme = self._steps[-1].learned.theme
        colors = list(map(self._color, theme.grounds))
        self.view.show_sample(theme, self.sample_box.currentIndex(), self._painter, colors)

    def _take_pictures(self, pictures: Pictures) -> None:
        if pictures.sheets != self._pictures.sheets:
            self._pictures = pictures
            self._painter = theme_painter(pictures, [self._steps[-1].learned.theme])
            self._show_sample()

    def _show_trial(self, trial: tuple[QImage, list[Text]]) -> None:
        self.preview.show_image(trial[0])
        self.facts.setText("\n".join(map(tr, trial[1])))
        self.accept_button.setEnabled(True)
        self.message.clear()
        for warning in self._pictures.warnings[:1]:
            self.warn(warning)

    def _refuse(self, error: DocumentError) -> None:
        self.accept_button.setEnabled(False)
        self.warn(error.text)


def _corrected(learned: ThemeWithArt, strokes: Sequence[_Stroke]) -> ThemeWithArt:
    """Make the corrections again, on those of their samples that the theme still has."""
    theme = learned.theme
    for correct, sample, name, box, alike in strokes:
        same = [index for index, each in enumerate(theme.samples) if each.name == name]
        if theme.is_learned and same:
            theme = correct(theme, sample if sample in same else same[0], box, alike)
    return replace(learned, theme=theme)


def _tried(
    learned: ThemeWithArt, trial: Dungeon, known: Pictures, progress: Progress
) -> tuple[QImage, list[Text]]:
    """Dress the trial floor, and give its picture and what is to be said of the theme."""
    progress.tell(pictures := load_pictures(learned.art, progress, known))
    theme = replace(learned.theme, name=" ")  # No built-in theme has that name.
    floor = replace(trial.floors[0], theme=theme.name)
    shown = dressed(replace(trial, floors=(floor,), themes=(theme,), art=learned.art))
    style = style_for(shown, 0, pictures)
    image = picture(style, shown, 0, _PREVIEW_TILE, ThingDisplay(things=False), progress)
    across, down, hidden, walls = map(np.count_nonzero, flaws(shown, 0))
    found = Text(
        "Seams here: {seams}. Hidden floor: {hidden}. Hidden walls: {walls}",
        seams=across + down,
        hidden=hidden,
        walls=walls,
    )
    return image, [*summary(theme), found] if theme.is_learned else summary(theme)
