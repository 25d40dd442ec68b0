"""The game as its files are now. A map that is saved elsewhere is no step of the document."""

import os
import time
from functools import partial

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from workbench.core import Progress, Text
from workbench.game.drafting.draft import fit_of
from workbench.game.layout import layout_of, still_fits
from workbench.game.model import Game, refreshed
from workbench.io.files import stamp_of
from workbench_ui.editor.document import Document
from workbench_ui.game.render.art import GameArt
from workbench_ui.game.render.world import WorldSight
from workbench_ui.widgets.jobs import Job

_SETTLE_MS = 20
_MOST_WATCHED_FILES = 2000
"""Systems limit these. Tiled replaces a file when it saves, which its folder's watch sees too."""
_NEWS_SECONDS, _MAPS_A_SECOND = 0.4, 2500
"""New thumbnails are shown at these intervals, since the view then draws all its maps again."""


def sight_of(game: Game, earlier: WorldSight | None = None) -> WorldSight:
    """Work out all that the view shows of a game. It runs on a thread."""
    keeps = earlier and still_fits(earlier.game, game)
    sight = WorldSight(game, earlier.layout if earlier and keeps else layout_of(game))
    _ = sight.arrows, sight.marks, fit_of(game)
    return sight


class LiveGame(QObject):
    changed = Signal()
    """`sight` or `art` is another."""
    painted = Signal(object)
    """The maps of these names have their thumbnails."""
    failed = Signal(object)

    def __init__(self, document: Document[Game], parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.sight = sight_of(document.state)
        self.art = GameArt(self.game)
        self._reading = Job(self)
        self._painting = Job(self, Text("Drawing the maps"))
        self._watcher = QFileSystemWatcher(self)
        self._pause = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._pause.timeout.connect(self.refresh)
        self._watcher.fileChanged.connect(self._stirred)
        self._watcher.directoryChanged.connect(self._stirred)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self._stirred)
        document.changed.connect(self.refresh)
        QTimer.singleShot(0, self, self._follow)  # Watching thousands of files takes a turn.
        self._stirred()  # The tab may have waited long to be shown.

    @property
    def game(self) -> Game:
        return self.sight.game

    @property
    def is_settled(self) -> bool:
        return not self._pause.isActive()

    def refresh(self) -> None:
        state, old = self._document.state, self.sight

        def read(progress: Progress) -> WorldSight:
            game = refreshed(old.game if old.game.text == state.text else state, old.game)
            return old if game is old.game else sight_of(game, old)

        self._reading.start(read, self._show, self.failed.emit)

    def _stirred(self) -> None:
        self._pause.start()

    def _show(self, sight: WorldSight) -> None:
        old, self.sight = self.game, sight
        if sight.game is not old:
            files = sight.game.files
            if any(files.stamps.get(e) != old.files.stamps.get(e) for e in files.sizes):
                self.art = GameArt(sight.game)
            self.changed.emit()
            self._follow()

    def _follow(self) -> None:
        files = list(self.game.files.stamps)
        folders = {self.game.folder, *map(os.path.dirname, files)}
        record = [str(self.game.record_file)] if self.game.record_file else []
        wanted = {*folders, *record, *map(os.path.dirname, record), *files[:_MOST_WATCHED_FILES]}
        # Replacing a file ends its watch.
        new = wanted.difference(self._watcher.files(), self._watcher.directories())
        if existing := list(filter(stamp_of, new)):
            self._watcher.addPaths(existing)
        self._painting.start(
            partial(_paint, self.game, self.art), self.painted.emit, on_news=self.painted.emit
        )


def _paint(game: Game, art: GameArt, progress: Progress) -> list[str]:
    lacking, done, told = list(filter(art.lacks_thumbnail, game.surveys)), [], time.monotonic()
    for index, survey in enumerate(lacking):
        progress.report(index / len(lacking))
        art.make_thumbnail(survey)
        done.append(survey.name)
        if time.monotonic() > told + max(_NEWS_SECONDS, len(game.surveys) / _MAPS_A_SECOND):
            progress.tell(done)
            done, told = [], time.monotonic()
    return done
