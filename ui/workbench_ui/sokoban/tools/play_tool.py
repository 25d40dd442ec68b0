"""Playing with keys and the pointer: step, swipe, click to walk, click or drag a box."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from workbench.grid.cells import Cell
from workbench.sokoban.play import routes
from workbench.sokoban.play.game import Play, ReversePlay
from workbench.sokoban.play.routes import BoxRoutes
from workbench_ui.canvas.marks import SELECTION, screen_pen
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.sokoban.render import art
from workbench_ui.sokoban.render.view import SIDE, BoardView

if TYPE_CHECKING:
    from workbench_ui.sokoban.tools.playing import Playing

_Key = Qt.Key
_DIRECTIONS: dict[int, str] = {
    **dict.fromkeys((_Key.Key_Left, _Key.Key_A), "l"),
    **dict.fromkeys((_Key.Key_Up, _Key.Key_W), "u"),
    **dict.fromkeys((_Key.Key_Right, _Key.Key_D), "r"),
    **dict.fromkeys((_Key.Key_Down, _Key.Key_S), "d"),
}
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_SWIPE_PIXELS = 24


class PlayTool(Tool):
    cursor = Qt.CursorShape.PointingHandCursor
    marks_cell = False

    def __init__(self, playing: "Playing", view: BoardView) -> None:
        self._playing = playing
        self._view = view
        self.routes: BoxRoutes | None = None
        """Those of the box that has been picked up."""
        self._aim: Cell | None = None

    def wants_key(self, event: QKeyEvent) -> bool:
        is_plain = not event.modifiers() & ~(_SHIFT | Qt.KeyboardModifier.KeypadModifier)
        return is_plain and (event.key() in _DIRECTIONS or event.key() in _ENTER)

    def press_key(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self._playing.go_on()
        else:
            self._step(_DIRECTIONS[event.key()], let_go=bool(event.modifiers() & _SHIFT))

    def drag(self, pointer: Pointer) -> Drag:
        play, press = self._playing.play, pointer
        if play is None:
            return
        self._playing.pause()
        cell = self._view.to_board(press.cell)
        held, is_box = self.routes, cell in play.position.boxes
        if is_box and not press.secondary:
            self.routes = BoxRoutes(play.position, cell, pulling=play.is_reverse)
        while pointer.down:
            pointer = yield
            self.hover(pointer)
        end = self._view.to_board(pointer.cell)
        travel = (pointer.scene - press.scene) * self._view.canvas.zoom
        if press.secondary:
            self.cancel() if held else self._playing.undo()
        elif self.routes and end in self.routes.targets:
            self._playing.perform(self.routes.moves_to(end))
        elif is_box:
            if end != cell or (held and held.box == cell):
                self.cancel()
        elif travel.manhattanLength() >= min(_SWIPE_PIXELS, SIDE * self._view.canvas.zoom):
            self._step(_direction_of(travel), let_go=pointer.shift)
        elif held:
            self.cancel()
        else:
            self._walk(play, end)

    def hover(self, pointer: Pointer | None) -> None:
        aim = self._view.to_board(pointer.cell) if pointer else None
        if aim != self._aim and self.routes:
            self._view.refresh()
        self._aim = aim

    def cancel(self) -> None:
        self.routes = None
        self._view.refresh()

    def paint_overlay(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(*self._view.board.origin)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if isinstance(play := self._playing.play, ReversePlay):
            painter.setPen(screen_pen("#b5651d", 2, dashed=True))
            for x, y in play.target.boxes:
                painter.drawRoundedRect(QRectF(x + 0.06, y + 0.06, 0.88, 0.88), 0.1, 0.1)
        if self.routes:
            self._paint_routes(painter, self.routes)

    def _paint_routes(self, painter: QPainter, held: BoxRoutes) -> None:
        painter.setPen(screen_pen(SELECTION, 3))
        painter.drawRoundedRect(QRectF(*held.box, 1, 1), 0.12, 0.12)
        painter.setPen(screen_pen("white", 1.5))
        painter.setBrush(SELECTION)
        for x, y in held.targets:
            painter.drawEllipse(QPointF(x + 0.5, y + 0.52), 0.11, 0.11)
        if self._aim and self._aim in held.targets:
            painter.setOpacity(0.55)
            painter.translate(*self._aim)
            art.draw_box(painter)

    def _step(self, direction: str, *, let_go: bool) -> None:
        """In reverse play a capital pulls; in forward play the case makes no difference."""
        self._playing.perform(direction if let_go else direction.upper())

    def _walk(self, play: Play, cell: Cell) -> None:
        moves = routes.walk(play.position, cell)
        if moves is not None:
            self._playing.perform(moves)
        elif isinstance(reverse := play, ReversePlay):
            self._playing.travel(lambda _: reverse.jump(cell))


def _direction_of(travel: QPointF) -> str:
    if abs(travel.x()) >= abs(travel.y()):
        return "r" if travel.x() > 0 else "l"
    return "d" if travel.y() > 0 else "u"
