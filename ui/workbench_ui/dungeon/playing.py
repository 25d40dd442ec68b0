"""Play-testing on the canvas: the keys, the fog, and the bar that tells what happens."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from workbench.core import Text, counted
from workbench.core.history import History
from workbench.dungeon import model, play
from workbench.dungeon.checks.reach import on_the_floor
from workbench.dungeon.model import Dungeon
from workbench.dungeon.play import Walk
from workbench.dungeon.players import walled_up
from workbench.dungeon.sheet import Slot
from workbench.grid.cells import Cell, Rect
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.drawing import cells_under, in_pixels
from workbench_ui.dungeon.tileset import Tileset
from workbench_ui.widgets.basics import label, set_role
from workbench_ui.widgets.images import image_from_pixels
from workbench_ui.widgets.keys import ARROWS
from workbench_ui.widgets.translate import tr

_KEYS: dict[int, Cell] = {
    **ARROWS,
    Qt.Key.Key_W: (0, -1),
    Qt.Key.Key_A: (-1, 0),
    Qt.Key.Key_S: (0, 1),
    Qt.Key.Key_D: (1, 0),
}
_FOG = (14, 11, 21)
_REMEMBERED = 165
_MARGIN = 4


class PlayTest(QObject):
    """A walk with an undo history of its own. It never changes the document."""

    moved = Signal()
    ended = Signal()

    def __init__(self, dungeon: Dungeon) -> None:
        super().__init__()
        self.dungeon = dungeon
        self.history = History(Text("Play-Test"), play.start(dungeon))
        self.in_sight: set[Cell] = set()
        self._seen_at = np.full(dungeon.tiles.shape, np.inf, np.float32)
        self._secret_doors = on_the_floor(dungeon, model.SECRET_DOOR)
        self._found: frozenset[int] | None = None
        self.shown = dungeon
        """With the secret doors that are not yet found looking like wall."""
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
        if (walk := play.step(self.dungeon, self.walk, direction)) != self.walk:
            self.history.push(Text("Move"), walk)
            self._look_round()

    def fog(self, area: Rect) -> QImage:
        """One pixel a tile: solid where never seen, thin where remembered, clear where in sight."""
        pixels = np.empty((area.h, area.w, 4), np.uint8)
        pixels[..., :3] = _FOG
        pixels[..., 3] = np.where(np.isfinite(self._seen_at[area.slices]), _REMEMBERED, 255)
        here_x, here_y = self.walk.cell
        for x, y in filter(area.holds, self.in_sight):
            far = ((x - here_x) ** 2 + (y - here_y) ** 2) / play.SIGHT**2
            pixels[y - area.y, x - area.x, 3] = int(110 * far)
        return image_from_pixels(pixels)

    def _go_to(self, index: int) -> None:
        self.history.go_to(index)
        self._seen_at[self._seen_at > self.history.index] = np.inf
        self._look_round()

    def _look_round(self) -> None:
        self.in_sight = play.in_sight(self.dungeon, self.walk)
        for x, y in self.in_sight:
            self._seen_at[y, x] = min(self._seen_at[y, x], self.history.index)
        found = self.walk.used & {door.id for door in self._secret_doors}
        if found != self._found:
            self._found = found
            hidden = (door for door in self._secret_doors if door.id not in found)
            self.shown = walled_up(self.dungeon, hidden)
        self.moved.emit()


class WalkTool(Tool):
    cursor = Qt.CursorShape.ArrowCursor
    marks_cell = False

    def __init__(self, test: PlayTest, canvas: Canvas, tileset: Callable[[], Tileset]) -> None:
        self._test = test
        self._canvas = canvas
        self._tileset = tileset

    def drag(self, pointer: Pointer) -> Drag:
        """A click takes one step towards the pointer."""
        dx, dy = (pointer.cell[k] - self._test.walk.cell[k] for k in (0, 1))
        if dx or dy:
            self._step((int(np.sign(dx)), 0) if abs(dx) > abs(dy) else (0, int(np.sign(dy))))
        yield from super().drag(pointer)

    def wants_key(self, event: QKeyEvent) -> bool:
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return plain and event.key() in (*_KEYS, Qt.Key.Key_Escape)

    def press_key(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._test.ended.emit()
        else:
            self._step(_KEYS[event.key()])

    def paint_overlay(self, painter: QPainter) -> None:
        area = cells_under(self._canvas.visible_scene(), self._test.dungeon.bounds)
        if not (area.w and area.h):
            return
        painter.drawImage(QRectF(*area), self._test.fog(area))
        with in_pixels(painter) as size:
            x, y = self._test.walk.cell
            painter.drawImage(x * size, y * size, self._tileset().tile(Slot.HERO, max(size, 1)))

    def follow(self) -> None:
        near = Rect(*self._test.walk.cell, 1, 1).grown(_MARGIN).clipped(self._test.dungeon.bounds)
        self._canvas.bring_into_view(QRectF(*near))

    def _step(self, direction: Cell) -> None:
        self._test.step(direction)
        self.follow()


class PlayBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.news, self.tally = label(), label(role="muted")
        self.news.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 3, 10, 3)
        for each, stretch in ((self.news, 1), (self.tally, 0)):
            each.setWordWrap(False)
            row.addWidget(each, stretch)

    def show_walk(self, walk: Walk) -> None:
        self.news.setText(tr(walk.news or Text("Walk with the arrow keys. Esc stops.")))
        set_role(self.news, "good" if walk.won else "")
        keys = ", ".join(map(str, sorted(walk.keys)))
        parts = (
            Text("Keys: {numbers}", numbers=keys) if keys else Text("No keys"),
            counted(walk.steps, "{count} step", "{count} steps"),
        )
        self.tally.setText("  ·  ".join(map(tr, parts)))
