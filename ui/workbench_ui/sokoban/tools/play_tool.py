"""Playing with keys and the pointer: step, swipe, click to walk, click or drag a box."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from workbench.grid.cells import Cell
from workbench.sokoban import lurd
from workbench.sokoban.play import routes
from workbench.sokoban.play.game import Play, ReversePlay
from workbench.sokoban.play.routes import BoxRoutes
from workbench.sokoban.play.saved_games import Fork
from workbench_ui.canvas.marks import SELECTION, screen_pen, with_alpha
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.sokoban.render.view import SIDE, BoardView
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.widgets.keys import ENTER_KEYS, walking_step

_SHIFT = Qt.KeyboardModifier.ShiftModifier
_SWIPE_PIXELS = 24


class PlayTool(Tool):
    cursor = Qt.CursorShape.PointingHandCursor
    marks_cell = False

    def __init__(self, playing: GameSession, view: BoardView) -> None:
        self._playing = playing
        self._view = view
        self.routes: BoxRoutes | None = None
        """The routes of the box that has been picked up."""
        self._aim: Cell | None = None
        for signal in (playing.switched, playing.moved, playing.jumped):
            signal.connect(lambda *_: self.cancel())

    def wants_key(self, event: QKeyEvent) -> bool:
        is_enter = (
            event.key() in ENTER_KEYS
            and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        )
        return is_enter or event.key() == Qt.Key.Key_Escape or _step_of(event) is not None

    def press_key(self, event: QKeyEvent) -> None:
        if step := _step_of(event):
            self._step(step, let_go=bool(event.modifiers() & _SHIFT))
        elif event.key() != Qt.Key.Key_Escape:
            self._playing.go_on()
        elif self.routes:
            self.cancel()
        else:
            self._playing.stop()

    def drag(self, pointer: Pointer) -> Drag:
        play, press = self._playing.play, pointer
        if play is None:
            return
        self._playing.pause()
        held, cell = self.routes, self._target(press)
        is_box = cell in play.position.boxes
        if is_box and not press.secondary:
            self.routes = BoxRoutes(play.position, cell, pulling=play.is_reverse)
        while pointer.down:
            pointer = yield
            self.hover(pointer)
        travel, zoom = pointer.scene - press.scene, self._view.canvas.zoom
        is_swipe = travel.manhattanLength() * zoom >= min(_SWIPE_PIXELS, SIDE * zoom)
        end = self._target(pointer) if is_swipe or not self._view.is_isometric else cell
        if press.secondary and held:
            self.cancel()
        elif press.secondary:
            self._playing.undo()
        elif self.routes and end in self.routes.targets:
            self._playing.perform(self.routes.moves_to(end))
        elif is_box:
            if end != cell or (held and held.box == cell):
                self.cancel()
        elif is_swipe:
            to_cells = self._view.canvas.cell_transform.inverted()[0]
            self._step(_nearest_step(to_cells.map(travel)), let_go=pointer.shift)
        elif held:
            self.cancel()
        else:
            self._walk(play, end)

    def hover(self, pointer: Pointer | None) -> None:
        aim = self._target(pointer) if pointer and self.routes else None
        if aim != self._aim:
            self._aim = aim
            self._view.refresh()

    def cancel(self) -> None:
        self.routes = None
        self._view.refresh()

    def paint_overlay(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(self._view.placing, combine=True)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if isinstance(play := self._playing.play, ReversePlay):
            painter.setPen(screen_pen("#b5651d", 2, dashed=True))
            for x, y in play.target.boxes:
                painter.drawRoundedRect(QRectF(x + 0.06, y + 0.06, 0.88, 0.88), 0.1, 0.1)
        if self.routes:
            self._paint_routes(painter, self.routes)
        elif play and not self._view.motion.step and (fork := self._playing.fork):
            self._paint_fork(painter, play, fork)

    def _paint_fork(self, painter: QPainter, play: Play, fork: Fork) -> None:
        """Point along each branch, if the player stands at the fork. Redo's is the filled one."""
        x, y = play.position.player
        for letter in fork.branches if fork.at == play.index else ():
            dx, dy = lurd.STEPS[letter.lower()]
            is_followed = play.line[fork.at : fork.at + 1] == letter
            painter.setPen(screen_pen("white" if is_followed else SELECTION, 2))
            painter.setBrush(SELECTION if is_followed else QColor("white"))
            corners = ((0.78, 0), (0.55, 0.16), (0.55, -0.16))
            painter.drawPolygon(
                [QPointF(x + 0.5 + a * dx - b * dy, y + 0.5 + a * dy + b * dx) for a, b in corners]
            )

    def _paint_routes(self, painter: QPainter, held: BoxRoutes) -> None:
        painter.setPen(screen_pen(SELECTION, 3))
        painter.drawRoundedRect(QRectF(*held.box, 1, 1), 0.12, 0.12)
        if self._aim and self._aim in held.targets:
            painter.setBrush(with_alpha(SELECTION, 90))
            painter.drawRoundedRect(
                QRectF(*self._aim, 1, 1).adjusted(0.1, 0.1, -0.1, -0.1), 0.1, 0.1
            )
        painter.setPen(screen_pen("white", 1.5))
        painter.setBrush(SELECTION)
        for x, y in held.targets:
            painter.drawEllipse(QPointF(x + 0.5, y + 0.5), 0.11, 0.11)

    def _target(self, pointer: Pointer) -> Cell:
        """The cell that is pointed at. A held box's marks are drawn on top, so they come first."""
        ground = self._view.to_board(pointer.cell)
        return ground if self.routes and ground in self.routes.targets else self._view.pick(pointer)

    def _step(self, step: Cell, *, let_go: bool) -> None:
        """Make a move. In reverse play a capital pulls; in forward play the case is ignored."""
        direction = self._view.direction_of(step)
        self._playing.perform(direction if let_go else direction.upper())

    def _walk(self, play: Play, cell: Cell) -> None:
        moves = routes.walk(play.position, cell)
        if moves is not None:
            self._playing.perform(moves)
        elif isinstance(reverse := play, ReversePlay):
            self._playing.travel(lambda _: reverse.jump(cell))


def _step_of(event: QKeyEvent) -> Cell | None:
    """The step of a key, with or without Shift, which lets go of a box in reverse play."""
    unshifted = event.clone()
    unshifted.setModifiers(event.modifiers() & ~_SHIFT)
    return walking_step(unshifted)


def _nearest_step(travel: QPointF) -> Cell:
    if abs(travel.x()) >= abs(travel.y()):
        return (1, 0) if travel.x() > 0 else (-1, 0)
    return (0, 1) if travel.y() > 0 else (0, -1)
