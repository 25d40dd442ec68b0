"""The board on the canvas: cached tiles for what stands still, and a sprite for what moves."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPen, QTransform

from workbench.grid.cells import Cell, Rect, changed_region
from workbench.sokoban import Board, Event, Position
from workbench.sokoban.board import GOAL
from workbench.sokoban.rules import Step
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import with_alpha
from workbench_ui.canvas.view import Canvas
from workbench_ui.sokoban.render import art, tiles
from workbench_ui.sokoban.render.art import Look

SIDE = 48
_MARGIN = SIDE * 3 // 4
_STEP_MS, _RIPPLE_MS = 110, 420
_LONGEST_QUEUE = 150
_EMPTY_SURFACE = Rect(0, 0, 9, 7)
_GRID_MARGIN = 64


class BoardView(QObject):
    """Shows a board as drawn or, given a position, as played. The rules never wait for it."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.canvas = canvas
        self.overlays: list[Callable[[QPainter], None]] = []
        """Each paints over the board, in the board's own cells."""
        self.board = Board()
        self.position: Position | None = None
        """The one on show, which trails the game while steps are queued."""
        self._marks_deadlocks = True
        self._ground = self._codes = tiles.board_codes(self.board)
        self._queue: deque[Step] = deque()
        self._facing: Cell = (0, 1)
        self._rippling: tuple[Cell, ...] = ()
        self._stride = self._animation(self._finish_step)
        self._ripple = self._animation(self.refresh)
        self._ripple.setDuration(_RIPPLE_MS)
        self.layer = ChunkedLayer(self._draw_tiles)
        canvas.items_scene.addItem(self.layer)
        canvas.items_scene.addItem(LiveLayer(self._draw_sprites))
        canvas.largest_fit = 80

    @property
    def is_moving(self) -> bool:
        return bool(self._queue or self._ripple.state() == QVariantAnimation.State.Running)

    def show_board(self, board: Board, *, dead_squares: bool = False) -> None:
        self._halt()
        self.position = None
        self._ground = tiles.board_codes(board)
        self._lay(board, dead_squares)

    def show_game(
        self, board: Board, position: Position, *, dead_squares: bool, reverse: bool
    ) -> None:
        self._halt()
        self.position, self._marks_deadlocks, self._facing = position, not reverse, (0, 1)
        self._ground = tiles.ground_codes(board, as_played=True)
        self._lay(board, dead_squares and not reverse)

    def jump_to(self, position: Position) -> None:
        self._halt()
        self.position = position
        self._show_codes()

    def animate(self, steps: list[Step]) -> None:
        was_idle = not self._queue
        self._queue.extend(steps)
        if len(self._queue) > _LONGEST_QUEUE:
            self.settle()
        elif was_idle and steps:
            self._begin_step()

    def settle(self) -> None:
        """Show at once where the queued steps end."""
        if self._queue:
            self._face(self._queue[-1])
            self.jump_to(self._queue[-1].position)
        self._ripple.stop()

    def refresh(self) -> None:
        self.canvas.viewport().update()

    def to_board(self, cell: Cell) -> Cell:
        return cell[0] - self.board.origin[0], cell[1] - self.board.origin[1]

    def to_surface(self, cell: Cell) -> Cell:
        return cell[0] + self.board.origin[0], cell[1] + self.board.origin[1]

    def _animation(self, finished: Callable[[], None]) -> QVariantAnimation:
        animation = QVariantAnimation(self)
        animation.setStartValue(0.0)
        animation.setEndValue(1.0)
        animation.valueChanged.connect(self.refresh)
        animation.finished.connect(finished)
        return animation

    def _halt(self) -> None:
        self._queue.clear()
        self._stride.stop()
        self._ripple.stop()

    def _lay(self, board: Board, dead_squares: bool) -> None:
        self.board = board
        if dead_squares and board.is_playable:
            for x, y in Position.start(board).floor.dead:
                self._ground[y, x] |= tiles.DEAD_SQUARE
        bounds = board.bounds if board.rows else _EMPTY_SURFACE
        drawn = QRectF(*(SIDE * each for each in bounds))
        content = drawn.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
        if self.canvas.dragging and self.canvas.fitted:
            # A stroke may use up the margin: the view moves only if the board outgrows it.
            content = content & self.canvas.visible_scene().adjusted(1, 1, -1, -1) | drawn
        self.canvas.set_grid(bounds.grown(_GRID_MARGIN), QTransform.fromScale(SIDE, SIDE), content)
        self.layer.set_bounds(self.canvas.scene_rect(board.bounds))
        self._show_codes()

    def _show_codes(self) -> None:
        codes = self._ground.copy()
        if position := self.position:
            xs, ys = np.array(position.boxes).T
            looks = np.where(codes[ys, xs] & GOAL, Look.HOME.value, Look.PLAIN.value)
            if self._marks_deadlocks and (dead := position.dead_boxes):
                looks[[box in dead for box in position.boxes]] = Look.DEAD.value
            if self._queue and self._queue[0].box is not None:
                looks[self._queue[0].box] = 0
            codes[ys, xs] |= looks.astype(np.uint32) << tiles.LOOK_SHIFT
        old, self._codes = self._codes, codes
        if old.shape != codes.shape:
            self.layer.invalidate()
        elif region := changed_region(old, codes):
            self.layer.invalidate(self.canvas.scene_rect(region.moved(*self.board.origin)))
        self.refresh()

    def _look(self, position: Position, box: int) -> Look:
        cell = position.boxes[box]
        if self._marks_deadlocks and cell in position.dead_boxes:
            return Look.DEAD
        return Look.HOME if cell in position.floor.goals else Look.PLAIN

    def _face(self, step: Step) -> None:
        (x, y), (to_x, to_y) = step.before.player, step.position.player
        self._facing = (to_x - x, to_y - y)

    def _begin_step(self) -> None:
        step = self._queue[0]
        self._face(step)
        self.position = step.before
        self._show_codes()
        ahead = Rect(*self.to_surface(step.position.player), 1, 1)
        self.canvas.bring_into_view(self.canvas.scene_rect(ahead))
        # The longer the queue, the brisker the walk, so that the picture keeps up with the keys.
        self._stride.setDuration(max(_STEP_MS // len(self._queue), _STEP_MS // 4))
        self._stride.start()

    def _finish_step(self) -> None:
        step = self._queue.popleft()
        self.position = step.position
        events = step.events if self._marks_deadlocks else ()
        if step.box is not None and (Event.BOX_ON_GOAL in events or Event.SOLVED in events):
            boxes = step.position.boxes
            self._rippling = boxes if Event.SOLVED in events else (boxes[step.box],)
            self._ripple.stop()
            self._ripple.start()
        if self._queue:
            self._begin_step()
        else:
            self._show_codes()

    def _draw_tiles(self, painter: QPainter, area: QRectF) -> None:
        scale = painter.transform().m11()
        whole = QTransform.fromScale(1 / SIDE, 1 / SIDE).mapRect(area).toAlignedRect()
        cells = Rect(whole.x(), whole.y(), whole.width(), whole.height()).clipped(self.board.bounds)
        codes = self._codes[Rect(*self.to_board((cells.x, cells.y)), cells.w, cells.h).slices]
        image = tiles.render(np.ascontiguousarray(codes), max(round(scale * SIDE), 1))
        painter.drawImage(self.canvas.scene_rect(cells), image)

    def _draw_sprites(self, painter: QPainter, _: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(SIDE, SIDE)
        painter.translate(*self.board.origin)
        if self.position:
            self._draw_actors(painter, self.position)
        if self._ripple.state() == QVariantAnimation.State.Running:
            grown = self._ripple.currentValue()
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(with_alpha(art.GOAL_COLOR, int(220 * (1 - grown))), 0.07))
            for x, y in self._rippling:
                painter.drawEllipse(QPointF(x + 0.5, y + 0.5), 0.5 + grown / 2, 0.5 + grown / 2)
        for overlay in self.overlays:
            painter.save()
            overlay(painter)
            painter.restore()

    def _draw_actors(self, painter: QPainter, position: Position) -> None:
        step = self._queue[0] if self._queue else None
        along = self._stride.currentValue() if step else 0.0
        shift = QPointF(*self._facing) * along
        if step and step.box is not None:
            painter.save()
            painter.translate(QPointF(*position.boxes[step.box]) + shift)
            art.draw_box(painter, self._look(position, step.box))
            painter.restore()
        painter.save()
        painter.translate(*position.player)
        if not step and position.player in position.floor.goals:
            art.draw_goal_corners(painter)
        painter.translate(shift)
        art.draw_player(painter, self._facing, math.sin(math.pi * along) * (-1) ** position.moves)
        painter.restore()
