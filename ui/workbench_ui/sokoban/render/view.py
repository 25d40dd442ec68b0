"""The board on the canvas: cached tiles for what stands still, and sprites for what moves."""

import math
from collections.abc import Callable, Set
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QTransform

from workbench.grid.cells import Cell, Rect, changed_region
from workbench.grid.turning import UNTURNED, Turn
from workbench.sokoban import Board, Position, lurd
from workbench.sokoban.board import GOAL, WALL, cells_in
from workbench.sokoban.rules import floor_of
from workbench_ui.canvas.areas import cells_meeting
from workbench_ui.canvas.chunks import ChunkedLayer
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.marks import with_alpha
from workbench_ui.canvas.tools import Pointer
from workbench_ui.canvas.view import Canvas
from workbench_ui.sokoban.render import art, isometric, tiles
from workbench_ui.sokoban.render.art import BoxLook
from workbench_ui.sokoban.render.motion import Motion
from workbench_ui.sokoban.render.skins import WAREHOUSE, Skin

SIDE = 48
_MARGIN = SIDE * 3 // 4
_EMPTY_SURFACE = Rect(0, 0, 9, 7)
_GRID_MARGIN = 64
_LETTERS = {step: letter for letter, step in lurd.STEPS.items()}


@dataclass(frozen=True)
class ViewStyle:
    skin: Skin = WAREHOUSE
    dead_squares: bool = False
    isometric: bool = False
    """Whether a game is shown isometric. A board that is being drawn is always flat."""


class BoardView(QObject):
    """Shows a board as drawn or, given a position, as played.

    A cell of the board becomes a cell of the canvas, or of the surface, through `placing`.
    """

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.canvas = canvas
        self.overlays: list[Callable[[QPainter], None]] = []
        """Functions that paint over the board, in the board's own cells."""
        self.board = Board()
        self.style = ViewStyle()
        self.turn = UNTURNED
        self.placing = QTransform()
        self.motion = Motion(canvas)
        self._is_reverse = False
        self._at_fault: Set[int] = frozenset()
        self._looks = np.zeros(0, dtype=np.int64)
        self._judged_boxes: object = None
        """The boxes that `_looks` is for."""
        self._shown_boxes: object = None
        self._ground = self._codes = tiles.board_codes(self.board)
        self._walls: tuple[Cell, ...] = ()
        self.layer = ChunkedLayer(self._draw_tiles)
        canvas.items_scene.addItem(self.layer)
        canvas.items_scene.addItem(LiveLayer(self._draw_sprites))
        canvas.largest_fit = 80
        self.motion.advanced.connect(self.refresh)
        self.motion.rested.connect(self._follow_motion)

    @property
    def position(self) -> Position | None:
        return self.motion.position

    @property
    def is_isometric(self) -> bool:
        fits = self.board.width * self.board.height <= isometric.MOST_SQUARES
        return self.style.isometric and self.position is not None and fits

    def show_board(
        self, board: Board, position: Position | None = None, *, reverse: bool = False
    ) -> None:
        if position is None or board != self.board:
            self.turn = UNTURNED
        self.board, self._is_reverse, self._at_fault = board, reverse, frozenset()
        self.motion.position, self.motion.celebrates = position, not reverse
        self.motion.facing = lurd.STEPS[lurd.turned("d", self.turn.inverse)]
        self._lay()
        self.motion.jump_to(position)

    def set_style(self, style: ViewStyle) -> None:
        if style != self.style:
            self.style = style
            self._lay_again()

    def turn_by(self, turn: Turn) -> None:
        """Turn the view of a game. The level stays as it is."""
        self.turn = self.turn.then(turn)
        self._lay_again()

    def blame(self, boxes: Set[int]) -> None:
        """Cross out the boxes that have these ids, besides those that are plainly dead."""
        if boxes != self._at_fault:
            self._at_fault = boxes
            self._shown_boxes = self._judged_boxes = None
            self._follow_motion()

    def refresh(self) -> None:
        self.canvas.viewport().update()

    def to_board(self, cell: Cell) -> Cell:
        return _cell_at(self.placing.inverted()[0].map(_middle(cell)))

    def to_surface(self, cell: Cell) -> Cell:
        return _cell_at(self.placing.map(_middle(cell)))

    def pick(self, pointer: Pointer) -> Cell:
        """The board's cell that is seen under the pointer, where a box may hide another."""
        if self.is_isometric and self.position:
            boxes = self.position.boxes
            middles = [self.placing.map(_middle(box)) for box in boxes]
            if (index := isometric.box_at(pointer.scene / SIDE, middles)) is not None:
                return boxes[index]
        return self.to_board(pointer.cell)

    def direction_of(self, step: Cell) -> str:
        """The move that goes this way in the view."""
        return lurd.turned(_LETTERS[step], self.turn.inverse)

    def _lay_again(self) -> None:
        self._lay()
        self.layer.invalidate()
        self._follow_motion()

    def _lay(self) -> None:
        board, turn, canvas = self.board, self.turn, self.canvas
        self.placing = _placing(board, turn)
        self._shown_boxes = self._judged_boxes = None
        if self.position:
            self._ground = tiles.ground_codes(board, as_played=True, turn=turn)
        else:
            self._ground = tiles.board_codes(board)
        if self.style.dead_squares and board.is_playable and not self._is_reverse:
            self._ground |= turn.view(floor_of(board).dead_area.mask) * np.uint32(tiles.DEAD_SQUARE)
        to_scene = QTransform.fromScale(SIDE, SIDE)
        if self.is_isometric:
            is_wall = self._ground & WALL > 0
            self._walls = tuple(
                (x + board.origin[0], y + board.origin[1]) for x, y in cells_in(is_wall)
            )
            self._ground[is_wall] = 0
            to_scene = isometric.GROUND * to_scene
        bounds = self._bounds if board.rows else _EMPTY_SURFACE
        drawn = to_scene.mapRect(QRectF(*bounds))
        content = drawn.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
        if canvas.dragging and canvas.fitted:
            # A stroke may use up the margin: the view moves only if the board outgrows it.
            content = content & canvas.visible_scene().adjusted(1, 1, -1, -1) | drawn
        canvas.fitted |= to_scene != canvas.cell_transform
        canvas.set_grid(bounds.grown(_GRID_MARGIN), to_scene, content)
        self.layer.set_bounds(canvas.scene_rect(self._bounds))

    @property
    def _bounds(self) -> Rect:
        height, width = self._ground.shape
        return Rect(*self.board.origin, width, height)

    def _follow_motion(self) -> None:
        position, step = self.position, self.motion.step
        moving_box = step.box if step else None
        if (boxes := (position and position.boxes, moving_box)) != self._shown_boxes:
            self._shown_boxes = boxes
            self._show_codes(self._with_boxes(position, moving_box) if position else self._ground)
        if step:
            ahead = Rect(*self.to_surface(step.position.player), 1, 1)
            self.canvas.bring_into_view(self.canvas.scene_rect(ahead))
        self.refresh()

    def _with_boxes(self, position: Position, moving_box: int | None) -> tiles.Codes:
        codes = self._ground.copy()
        as_board = self.turn.inverse.view(codes)  # A view: writing to it writes to `codes`.
        xs, ys = np.array(position.boxes).T
        if position.boxes is not self._judged_boxes:
            self._judged_boxes = position.boxes
            self._looks = np.where(as_board[ys, xs] & GOAL, BoxLook.HOME.value, BoxLook.PLAIN.value)
            if not self._is_reverse and (dead := position.dead_boxes):
                self._looks[[box in dead for box in position.boxes]] = BoxLook.DEAD.value
            self._looks[list(self._at_fault)] = BoxLook.DEAD.value
        looks = self._looks.copy()
        if moving_box is not None:
            looks[moving_box] = 0
        if not self.is_isometric:
            as_board[ys, xs] |= looks.astype(np.uint32) << tiles.LOOK_SHIFT
        return codes

    def _show_codes(self, codes: tiles.Codes) -> None:
        old, self._codes = self._codes, codes
        if old.shape != codes.shape:
            self.layer.invalidate()
        elif region := changed_region(old, codes):
            self.layer.invalidate(self.canvas.scene_rect(region.moved(*self.board.origin)))

    def _draw_tiles(self, painter: QPainter, area: QRectF) -> None:
        side = max(round(painter.transform().m11() * SIDE), 1)
        cells = cells_meeting(self.canvas.cell_transform.inverted()[0].mapRect(area))
        cells = cells.grown(1 if self.is_isometric else 0).clipped(self._bounds)
        codes = self._codes[cells.moved(-self.board.origin[0], -self.board.origin[1]).slices]
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.is_isometric)
        painter.setTransform(self.canvas.cell_transform, combine=True)
        painter.drawImage(QRectF(*cells), tiles.render(codes, side, self.style.skin))

    def _draw_sprites(self, painter: QPainter, _: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scene = painter.transform()
        if self.position and self.is_isometric:
            painter.scale(SIDE, SIDE)
            isometric.draw_blocks(
                painter, self._walls, self._actors(self.position), self.style.skin
            )
        elif self.position:
            painter.scale(SIDE, SIDE)
            self._draw_actors(painter, self.position)
        painter.setTransform(self.placing * self.canvas.cell_transform * scene)
        for overlay in (self._draw_ripples, *self.overlays):
            painter.save()
            overlay(painter)
            painter.restore()

    def _actors(self, position: Position) -> isometric.Actors:
        """What is drawn apart from the tiles.

        In the flat view, the only such box is the moving one.
        """
        motion, step = self.motion, self.motion.step
        moving = [step.box] if step and step.box is not None else []
        boxes = [
            (
                self.placing.map(_middle(position.boxes[box]) + motion.shift * (box in moving)),
                BoxLook(self._looks[box]),
            )
            for box in (range(len(position.boxes)) if self.is_isometric else moving)
        ]
        facing = lurd.STEPS[lurd.turned(_LETTERS[motion.facing], self.turn)]
        stride = math.sin(math.pi * motion.along) * (-1) ** position.moves
        player = self.placing.map(_middle(position.player) + motion.shift)
        return isometric.Actors(boxes, player, facing, stride)

    def _draw_actors(self, painter: QPainter, position: Position) -> None:
        actors, skin, surface = self._actors(position), self.style.skin, painter.transform()
        for middle, look in actors.boxes:
            painter.translate(middle - _middle((0, 0)))
            skin.draw_box(painter, look)
            painter.setTransform(surface)
        painter.translate(actors.player - _middle((0, 0)))
        on_goal = not self.motion.step and position.player in position.floor.goals
        skin.draw_player(painter, actors.facing, actors.stride, on_goal=on_goal)

    def _draw_ripples(self, painter: QPainter) -> None:
        grown = min(self.motion.ripple, 1)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(with_alpha(art.GOAL_COLOR, int(220 * (1 - grown))), 0.07))
        for cell in self.motion.rippling:
            painter.drawEllipse(_middle(cell), 0.5 + grown / 2, 0.5 + grown / 2)


def _placing(board: Board, turn: Turn) -> QTransform:
    mirroring = QTransform.fromScale(-1 if turn.mirrored else 1, 1)
    turning = mirroring * QTransform().rotate(90 * turn.quarters)
    corner = turning.mapRect(QRectF(0, 0, board.width, board.height)).topLeft()
    x, y = board.origin
    return turning * QTransform.fromTranslate(x - corner.x(), y - corner.y())


def _middle(cell: Cell) -> QPointF:
    return QPointF(cell[0] + 0.5, cell[1] + 0.5)


def _cell_at(point: QPointF) -> Cell:
    return math.floor(point.x()), math.floor(point.y())
