"""Play-testing on the canvas: the walk, the keys and the fog."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter

from workbench.core import DocumentError, Text
from workbench.core.history import History
from workbench.dungeon.analysis import play
from workbench.dungeon.analysis.play import Walk
from workbench.dungeon.analysis.secrecy import secret_doors
from workbench.dungeon.drawing.tiling import Slot
from workbench.dungeon.handouts.players import walled_up
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.themes.dressing import dressed, shown_art
from workbench.grid.cells import Cell, Mask, Rect
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.style import cells_under, in_pixels
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.editor.play_mode import PlayMode
from workbench_ui.editor.tile_painter import MOST_OVERHANG
from workbench_ui.widgets.images import image_from_pixels
from workbench_ui.widgets.keys import ENTER_KEYS, is_plain, walking_step

_FOG = (14, 11, 21)
_REMEMBERED = 165
_OVERHEAD = 0.8
"""The opacity of what is drawn over the walker, who must never be lost from sight."""
_MARGIN = 4
_TILE_PIXELS = 32
_TAKING = (*ENTER_KEYS, Qt.Key.Key_Space)


class PlayTest(QObject):
    """A walk with an undo history of its own. It never changes the document."""

    moved = Signal()
    ended = Signal()

    def __init__(self, dungeon: Dungeon, floor: int) -> None:
        super().__init__()
        self.dungeon = dungeon
        self.history = History(Text("Play-Test"), play.start(dungeon, floor))
        self.in_sight: set[Cell] = set()
        self.shown = dungeon
        """The dungeon as shown, in which secret doors that are not yet found look like wall."""
        self._seen_at: dict[int, dict[Cell, int]] = defaultdict(dict)
        """The move at which each cell was first seen, by floor."""
        self._walled: object = None
        self._look_round()

    @property
    def walk(self) -> Walk:
        return self.history.state

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo

    @property
    def can_redo(self) -> bool:
        return self.history.can_redo

    def undo(self) -> None:
        self._go_to(self.history.index - 1)

    def redo(self) -> None:
        self._go_to(self.history.index + 1)

    def step(self, direction: Cell) -> None:
        self._move(play.step(self.dungeon, self.walk, direction))

    def take_link(self) -> None:
        self._move(play.take_link(self.dungeon, self.walk))

    def seen(self, area: Rect) -> Mask:
        """Return the cells of an area of the walker's floor that they have seen."""
        mask = np.zeros((area.h, area.w), bool)
        for x, y in filter(area.holds, self._seen_at[self.walk.place.floor]):
            mask[y - area.y, x - area.x] = True
        return mask

    def fog(self, area: Rect) -> QImage:
        """Draw a pixel a tile: solid where never seen, thin where remembered, clear in sight."""
        pixels = np.empty((area.h, area.w, 4), np.uint8)
        pixels[..., :3] = _FOG
        pixels[..., 3] = np.where(self.seen(area), _REMEMBERED, 255)
        here_x, here_y = self.walk.place.cell
        for x, y in filter(area.holds, self.in_sight):
            far = ((x - here_x) ** 2 + (y - here_y) ** 2) / play.SIGHT**2
            pixels[y - area.y, x - area.x, 3] = int(110 * far)
        return image_from_pixels(pixels)

    def _move(self, walk: Walk) -> None:
        if walk != self.walk:
            self.history.push(Text("Move"), walk)
            self._look_round()

    def _go_to(self, index: int) -> None:
        self.history.go_to(index)
        for floor, cells in self._seen_at.items():
            self._seen_at[floor] = {c: at for c, at in cells.items() if at <= self.history.index}
        self._look_round()

    def _look_round(self) -> None:
        floor = self.walk.place.floor
        self.in_sight = play.in_sight(self.dungeon, self.walk)
        for cell in self.in_sight:
            self._seen_at[floor].setdefault(cell, self.history.index)
        hidden = [
            door for door in secret_doors(self.dungeon, floor) if door.id not in self.walk.used
        ]
        if hidden != self._walled:
            self._walled, self.shown = hidden, dressed(walled_up(self.dungeon, floor, hidden))
        self.moved.emit()


class WalkTool(Tool):
    cursor = Qt.CursorShape.ArrowCursor
    marks_cell = False

    def __init__(self, test: PlayTest, canvas: Canvas, tileset: Callable[[], Tileset]) -> None:
        self._test = test
        self._canvas = canvas
        self._tileset = tileset

    def drag(self, pointer: Pointer) -> Drag:
        """Take one step towards the pointer, or the stairs under the walker."""
        dx, dy = (pointer.cell[k] - self._test.walk.place.cell[k] for k in (0, 1))
        if dx or dy:
            self._test.step((int(np.sign(dx)), 0) if abs(dx) > abs(dy) else (0, int(np.sign(dy))))
        else:
            self._test.take_link()
        yield from super().drag(pointer)

    def wants_key(self, event: QKeyEvent) -> bool:
        is_a_command = is_plain(event) and event.key() in (*_TAKING, Qt.Key.Key_Escape)
        return is_a_command or walking_step(event) is not None

    def press_key(self, event: QKeyEvent) -> None:
        if direction := walking_step(event):
            self._test.step(direction)
        elif event.key() in _TAKING:
            self._test.take_link()
        else:
            self._test.ended.emit()

    def paint_overlay(self, painter: QPainter) -> None:
        area = cells_under(self._canvas.visible_scene(), self._canvas.cells)
        # The isometric view draws the walker itself, and leaves out what is not yet seen.
        if area.w and area.h and self._canvas.cell_transform.isIdentity():
            tileset, (floor, x, y) = self._tileset(), self._test.walk.place
            with in_pixels(painter) as size:
                painter.drawImage(x * size, y * size, tileset.tile(Slot.HERO, max(size, 1)))
                if size and (art := shown_art(self._test.shown, floor)):
                    painter.setClipRect(x * size, y * size, size, size)
                    painter.setOpacity(_OVERHEAD)
                    near = Rect(x, y, 1, 1).grown(MOST_OVERHANG)
                    tileset.themes.draw_stacks(painter, art, near, size, only_above=True)
            painter.drawImage(QRectF(*area), self._test.fog(area))

    def follow(self) -> None:
        near = Rect(*self._test.walk.place.cell, 1, 1).grown(_MARGIN)
        self._canvas.bring_into_view(self._canvas.scene_rect(near))


class PlayTester(QObject):
    """Starts and stops a play-test, and keeps the view on the walker."""

    changed = Signal()
    """Emitted when the play-test starts or stops, or the walker moves."""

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
                self._start(PlayTest(document.committed, self._current.index))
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
        """Zoom in enough to play. A view that has just changed its projection needs this too."""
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
