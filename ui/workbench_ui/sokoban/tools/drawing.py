"""The tools that draw on the board, and the edits of a selection."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from workbench.core import Text
from workbench.grid.cells import Cell, Cells, Rect
from workbench.grid.turning import Turn
from workbench.sokoban import Board, Collection, Level, edits
from workbench.sokoban.board import BOX, GOAL, PLAYER
from workbench.sokoban.edits import SquareKind
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.painting import Paint, PaintTool, freehand, hollow_box, solid_box, straight
from workbench_ui.editor.selection import SelectTool
from workbench_ui.editor.tools import (
    BRUSH,
    ERASE,
    FILL,
    LINE,
    POINTER,
    RECTANGLE,
    SELECT_AREA,
    ToolEntry,
    UseTools,
)
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.tools.marking import IntentTool

_STROKES = {
    SquareKind.WALL: Text("Brush: Wall"),
    SquareKind.FLOOR: Text("Brush: Floor"),
    SquareKind.GOAL: Text("Brush: Goal"),
    SquareKind.BOX: Text("Brush: Box"),
    SquareKind.PLAYER: Text("Brush: Player"),
}
_MOVES = {PLAYER: Text("Move: Player"), BOX: Text("Move: Box"), GOAL: Text("Move: Goal")}
TOOLS = (
    BRUSH.of(
        Text("Paint freehand, or drag a piece to move it; the right button erases"),
        lambda it: it.brush,
        "material",
    ),
    LINE.of(
        Text("Drag a straight line"),
        lambda it: PaintTool(it.document, LINE.name, it.paint, straight),
        "material",
    ),
    RECTANGLE.of(
        Text("Drag a room of walls, or a patch of anything else; Shift swaps the two"),
        lambda it: PaintTool(it.document, RECTANGLE.name, it.paint, it.box),
        "material",
    ),
    FILL.of(
        Text("Paint all like squares that join"),
        lambda it: PaintTool(it.document, FILL.name, it.paint, it.region),
        "material",
    ),
    ERASE.of(
        Text("Clear squares"), lambda it: PaintTool(it.document, ERASE.name, it.erase, freehand)
    ),
    POINTER.of(
        Text("Drag a box, a goal or the player; a drag from any other square selects"),
        lambda it: it.selection,
    ),
    SELECT_AREA.of(Text("Drag to select, then drag to move"), lambda it: it.selection),
)
LOCK = ToolEntry("sokoban.lock", Text("Lock Squares"), "", "lock-outline").of(
    Text("Click or drag over the squares that suggestions must leave alone"), lambda it: it.locking
)
INTENT = ToolEntry("sokoban.mark_intent", Text("Mark the Idea"), "K", "bullseye-arrow").of(
    Text(
        "Click a square that a box must pass, or a box that must leave its goal; drag a box to its"
        " goal, or a goal to one that is filled later"
    ),
    lambda it: it.marking,
)


class PieceBrush(PaintTool[Collection]):
    """Paints freehand. A drag that begins on a piece moves it instead, unless Shift is held."""

    def __init__(self, current: CurrentLevel, label: Text, paint: Paint[Collection]) -> None:
        super().__init__(current.document, label, paint, freehand)
        self._current = current

    def drag(self, pointer: Pointer) -> Drag:
        yield from _move_piece_or(self._current, pointer, super().drag)


class BoardSelection(SelectTool[Collection]):
    """Selects squares. As the Pointer, it also moves a piece that is not selected."""

    def __init__(self, current: CurrentLevel, drawing: "BoardDrawing") -> None:
        super().__init__(current.document, drawing.move, drawing.changed.emit)
        self._current, self._drawing = current, drawing

    def drag(self, pointer: Pointer) -> Drag:
        is_selected = self.rect and self.rect.holds(pointer.cell)
        if self._drawing.tools.current != POINTER or pointer.secondary or is_selected:
            yield from super().drag(pointer)
        else:
            self.select(None)
            yield from _move_piece_or(self._current, pointer, super().drag)


def _move_piece_or(
    current: CurrentLevel, start: Pointer, otherwise: Callable[[Pointer], Drag]
) -> Drag:
    """Move the piece that a drag takes off its square. Any other drag goes to `otherwise`."""
    board, source, pointer = current.level.board, start.cell, start
    piece = 0 if start.secondary or start.shift else edits.piece_at(board, source)
    while piece and pointer.down and pointer.cell == source:
        pointer = yield
    if pointer.cell == source:
        yield from otherwise(pointer)
        return

    def move(moved: Board, target: Cell, state: Collection) -> Collection:
        offset = target[0] - source[0], target[1] - source[1]
        level = _with_marks_shifted(state.levels[current.index], start.rect, offset, piece)
        return state.with_level(current.index, level.with_board(moved))

    while True:
        if moved := edits.with_piece_moved(board, source, pointer.cell):
            current.document.edit(None, partial(move, moved, pointer.cell))
        if not pointer.down:
            break
        pointer = yield
    current.document.commit(_MOVES[piece])


class BoardDrawing(QObject):
    changed = Signal()
    """The material or the selection is another."""

    def __init__(
        self,
        current: CurrentLevel,
        canvas: Canvas,
        use_tools: UseTools,
        locking: Tool,
    ) -> None:
        super().__init__(current)
        self._current, self._canvas = current, canvas
        self.material = SquareKind.WALL
        self.document, self.locking = current.document, locking
        self.selection = BoardSelection(current, self)
        self.brush = PieceBrush(current, _STROKES[self.material], self.paint)
        self.marking = IntentTool(current, canvas)
        self.tools = use_tools((*TOOLS, LOCK, INTENT), self)
        current.switched.connect(self._deselect)

    def choose_material(self, material: SquareKind) -> None:
        self.material = material
        # Its steps name the material, since History is where a harmful edit is looked for.
        self.brush.label = _STROKES[material]
        if "material" not in self.tools.current.options:
            self.tools.choose(BRUSH)
        self.changed.emit()

    def select(self, rect: Rect) -> None:
        self.tools.choose(SELECT_AREA)
        self.selection.select(rect)

    def selected_piece(self) -> Board | None:
        """The selected squares, without whatever they only float over."""
        content = self.selection.content()
        return edits.copied(self._board_in(content[0]), content[1]) if content else None

    def change_board(self, label: Text, change: Callable[[Board], Board]) -> None:
        self._current.edit(label, lambda level: level.with_board(change(level.board)))

    def turn(self, label: Text, turn: Turn) -> None:
        """Turn the selection if there is one, or else the level together with its solutions."""
        if not self._current.document.settle():
            return
        rect, board, piece = self.selection.rect, self._current.level.board, self.selected_piece()
        if rect is None or piece is None or rect.clipped(board.bounds) == board.bounds:
            self._deselect()
            self._current.edit(label, lambda level: level.turned(turn))
        elif piece.rows and (content := self.selection.content()):
            x, y = rect.x - content[1].x, rect.y - content[1].y
            piece = replace(piece, origin=(piece.origin[0] + x, piece.origin[1] + y))
            put = partial(self._put_turned, self._current.level, piece, turn)
            self.selection.replace(label, piece.turned(turn).bounds, self._clear, put)

    def clear_selection(self, label: Text) -> None:
        self.selection.delete(label, self._clear)

    def paste(self, piece: Board) -> None:
        """Paste a floating piece at the selection or the pointer, to be dragged into place."""
        rect, pointer, board = self.selection.rect, self._canvas.pointer, self._current.level.board
        at = (rect.x, rect.y) if rect else pointer.cell if pointer else board.origin
        self.tools.choose(SELECT_AREA)
        self.selection.paste(replace(piece, origin=at).bounds, partial(self._put, piece))

    def _deselect(self) -> None:
        self.selection.select(None)

    def _board_in(self, state: Collection) -> Board:
        return state.levels[self._current.index].board

    def _changed(self, state: Collection, change: Callable[[Board], Board]) -> Collection:
        level = state.levels[self._current.index]
        return state.with_level(self._current.index, level.with_board(change(level.board)))

    def paint(self, state: Collection, cells: Cells, erase: bool) -> Collection:
        material = SquareKind.NOTHING if erase else self.material
        return self._changed(state, lambda board: edits.painted(board, cells, material))

    def erase(self, state: Collection, cells: Cells, _: bool) -> Collection:
        return self.paint(state, cells, erase=True)

    def box(self, trail: list[Pointer]) -> Cells:
        is_room = self.material is SquareKind.WALL and not trail[0].secondary
        return hollow_box(trail) if is_room else solid_box(trail)

    def region(self, trail: list[Pointer]) -> Cells:
        return edits.region_at(self._board_in(self._current.document.committed), trail[-1].cell)

    def move(self, state: Collection, rect: Rect, offset: Cell) -> Collection:
        level = _with_marks_shifted(state.levels[self._current.index], rect, offset)
        board = edits.moved(level.board, rect, offset)
        return state.with_level(self._current.index, level.with_board(board))

    def _clear(self, state: Collection, rect: Rect) -> Collection:
        return self._changed(state, lambda board: edits.cleared(board, rect))

    def _put(self, piece: Board, state: Collection, at: Cell) -> Collection:
        return self._changed(state, lambda board: edits.pasted(board, piece, at))

    def _put_turned(
        self, before: Level, piece: Board, turn: Turn, state: Collection, at: Cell
    ) -> Collection:
        """Put down a piece of the level `before`, turned together with the marks on it."""
        level = self._put(piece.turned(turn), state, at).levels[self._current.index]
        (old_x, old_y), (new_x, new_y) = before.board.origin, level.board.origin

        def move(cell: Cell, _: int) -> Cell:
            x, y = cell[0] + old_x, cell[1] + old_y
            if piece.bounds.holds((x, y)):
                x, y = piece.cell_after(turn, (x - piece.origin[0], y - piece.origin[1]))
                x, y = x + at[0], y + at[1]
            return x - new_x, y - new_y

        intents = (intent.moved(move) for intent in before.intents)
        return state.with_level(self._current.index, level.with_intents(intents))


def _with_marks_shifted(level: Level, rect: Rect, offset: Cell, piece: int = -1) -> Level:
    """Take along the intents that name a `piece` inside `rect`, which is on the drawing surface."""
    area, (dx, dy) = rect.moved(-level.board.origin[0], -level.board.origin[1]), offset
    return level.with_marks_moved(
        lambda cell, need: (
            (cell[0] + dx, cell[1] + dy) if need & piece and area.holds(cell) else cell
        )
    )
