"""Starting and stopping a play-test, and keeping the view on the walker."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.dungeon.tools.current_floor import CurrentFloor
from workbench_ui.dungeon.tools.play_test import PlayTest, WalkTool
from workbench_ui.editor.play_mode import PlayMode

_TILE_PIXELS = 32


class Playing(QObject):
    changed = Signal()
    """It started or stopped, or the walker moved."""

    def __init__(
        self, current: CurrentFloor, canvas: Canvas, mode: PlayMode, tileset: Callable[[], Tileset]
    ) -> None:
        super().__init__(canvas)
        self.test: PlayTest | None = None
        self._current = current
        self._canvas = canvas
        self._mode = mode
        self._tileset = tileset
        self._was_fitted = True
        current.document.changed.connect(self.stop)
        current.switched.connect(self._stop_if_left)

    def toggle(self) -> None:
        document = self._current.document
        if self.test:
            self.stop()
        elif document.settle():
            try:
                self._start(PlayTest(document.committed))
            except DocumentError as error:
                document.refused.emit(error)

    def stop(self) -> None:
        if self.test:
            self.test = None
            self._mode.stop()
            if self._was_fitted:
                self._canvas.fit()
            self.changed.emit()

    def frame_the_walker(self) -> None:
        """Close enough to play. A view that has just changed its projection needs this too."""
        if isinstance(self._mode.tool, WalkTool):
            self._canvas.zoom_by(max(_TILE_PIXELS / (self._canvas.zoom * self._canvas.unit), 1))
            self._mode.tool.follow()

    def _start(self, test: PlayTest) -> None:
        self.test, self._was_fitted = test, self._canvas.fitted
        tool = WalkTool(test, self._canvas, self._tileset)
        test.moved.connect(self._moved)
        test.moved.connect(tool.follow)
        test.ended.connect(self.stop)
        self._mode.start(test, tool)
        self._moved()
        self.frame_the_walker()
        self._canvas.highlight(())
        self._canvas.setFocus()

    def _moved(self) -> None:
        if self.test:
            self._current.go_to(self.test.walk.place.floor)
            self.changed.emit()

    def _stop_if_left(self) -> None:
        if self.test and self.test.walk.place.floor != self._current.index:
            self.stop()
