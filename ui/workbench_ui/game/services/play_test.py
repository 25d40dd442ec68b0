"""Walking through the game's doors."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from workbench.core import Text
from workbench.core.history import History
from workbench.game import playing
from workbench.game.model import Game
from workbench.game.walking import GamePlace, game_place, played_world
from workbench.grid.cells import Cell, Rect
from workbench.walk.model import Place
from workbench.walk.play import Walker
from workbench_ui.canvas.marks import screen_pen
from workbench_ui.canvas.tools import Pointer, Tool
from workbench_ui.editor.document import Document
from workbench_ui.editor.play_mode import PlayMode
from workbench_ui.game.render.world import START
from workbench_ui.game.services.view import WorldView
from workbench_ui.widgets.keys import ENTER_KEYS, is_plain, walking_step

_MARGIN = 5
_CORNERS: dict[int, Cell] = {
    Qt.Key.Key_Home: (-1, -1),
    Qt.Key.Key_PageUp: (1, -1),
    Qt.Key.Key_End: (-1, 1),
    Qt.Key.Key_PageDown: (1, 1),
}


class GameWalk(Tool):
    """A walk with an undo history of its own."""

    cursor = Qt.CursorShape.ArrowCursor
    marks_cell = False

    def __init__(
        self,
        view: WorldView,
        walker: Walker,
        say: Callable[[Text], object],
        stop: Callable[[], object],
    ) -> None:
        self._view, self._say, self._stop = view, say, stop
        self._game = view.live.game
        self._history = History(Text("Play-Test"), walker)

    @property
    def place(self) -> GamePlace:
        return game_place(self._game, self._history.state.place)

    @property
    def cell(self) -> Cell:
        return self._view.live.sight.layout.cell_of(*self.place)

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    def undo(self) -> None:
        self._history.go_to(self._history.index - 1)
        self._follow()

    def redo(self) -> None:
        self._history.go_to(self._history.index + 1)
        self._follow()

    def takes(self, pointer: Pointer) -> bool:
        return False

    def click(self, pointer: Pointer) -> None:
        """Take one step towards the pointer, or the door under the walker."""
        dx, dy = (pointer.cell[k] - self.cell[k] for k in (0, 1))
        if not self._game.rules.each_map.diagonal:
            dx, dy = (dx, 0) if abs(dx) > abs(dy) else (0, dy)
        self._move((int(np.sign(dx)), int(np.sign(dy))))

    def wants_key(self, event: QKeyEvent) -> bool:
        is_own = event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape, *_CORNERS) and is_plain(event)
        return is_own or walking_step(event) is not None

    def press_key(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._stop()
        else:
            self._move(walking_step(event) or _CORNERS.get(event.key(), (0, 0)))

    def paint_overlay(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(screen_pen(QColor("black"), 2))
        painter.setBrush(START)
        painter.drawEllipse(QPointF(*self.cell) + QPointF(0.5, 0.5), 0.4, 0.4)

    def _move(self, direction: Cell) -> None:
        old = self._history.state
        new = playing.moved(self._game, old, direction)
        if news := playing.news(self._game, old, new):
            self._say(news)
        if (new.place, new.used) != (old.place, old.used):
            self._history.push(Text("Move"), new)
            self._follow()

    def _follow(self) -> None:
        canvas = self._view.canvas
        canvas.bring_into_view(canvas.scene_rect(Rect(*self.cell, 1, 1).grown(_MARGIN)))
        self._view.select(self.place)


class GameTester(QObject):
    """Starts and stops a walk: from the selected cell, or else from the start."""

    def __init__(
        self,
        document: Document[Game],
        view: WorldView,
        mode: PlayMode,
        say: Callable[[Text], object],
    ) -> None:
        super().__init__(view)
        self._document, self._view, self._mode, self._say = document, view, mode, say
        view.live.changed.connect(self._carry_on)

    def toggle(self) -> None:
        if self._mode.active:
            self._mode.stop()
        else:
            self._start()

    def _start(self) -> None:
        view, game = self._view, self._view.live.game
        self._document.wait_for(
            Text("Play-Test"), lambda _: played_world(game).links_at(Place(0, 0, 0))
        )
        if game is not view.live.game:
            return
        if (walker := playing.begun(game, view.selected)) is None:
            self._say(Text("No map has a cell to stand on"))
            return
        walk = GameWalk(view, walker, self._say, self._mode.stop)
        self._mode.start(walk, walk)
        view.select(walk.place)
        view.frame([walk.cell])
        view.canvas.highlight(())
        view.canvas.setFocus()
        self._say(Text("Walk with the arrows. Enter takes a door, and Esc stops."))

    def _carry_on(self) -> None:
        """Walk on from the same place, in the maps as they now are."""
        if self._mode.active:
            self._mode.stop()
            self._start()
