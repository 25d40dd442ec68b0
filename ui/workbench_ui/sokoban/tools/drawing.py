"""The tools that draw on the board, and the edits of a selection."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from workbench.core import Text
from workbench.grid.cells import Cell, Cells, Rect
from workbench.sokoban import Board, Collection, edits
from workbench.sokoban.edits import Material
from workbench.sokoban.symmetry import Turn
from workbench_ui.canvas.tools import Pointer, Tool
from workbench_ui.editor.painting import PaintTool, freehand, hollow_box, solid_box, straight
from workbench_ui.editor.selection import SelectTool

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

_STROKES = {
    Material.WALL: Text("Paint wall"),
    Material.FLOOR: Text("Paint floor"),
    Material.GOAL: Text("Paint goal"),
    Material.BOX: Text("Paint box"),
    Material.PLAYER: Text("Place player"),
}


class Drawing:
    def __init__(self, editor: "SokobanEditor") -> None:
        self._editor = editor
        self.material = Material.WALL
        document = editor.document
        self.selection = SelectTool(document, self._move, self._selection_changed)
        self.tools: dict[str, Tool] = {
            "brush": self._brush(),
            "line": PaintTool(document, Text("Draw line"), self._paint, straight),
            "rectangle": PaintTool(document, Text("Draw rectangle"), self._paint, self._box),
            "fill": PaintTool(document, Text("Fill"), self._paint, self._region),
            "erase": PaintTool(
                document, Text("Erase"), partial(self._paint_as, Material.NOTHING), freehand
            ),
            "select": self.selection,
        }
        self.tool = self.tools["brush"]

    def choose_tool(self, name: str) -> None:
        self.tool = self.tools[name]
        self._editor.playing.stop()
        self._editor.canvas.set_tool(self.tool)
        self._editor.conditions_changed.emit()

    def choose_material(self, material: Material) -> None:
        self.material = material
        self._editor.playing.stop()
        takes_brush = self.tool in (self.tools["brush"], self.tools["erase"], self.selection)
        self.tools["brush"] = self._brush()
        if takes_brush:
            self.choose_tool("brush")

    def select(self, rect: Rect) -> None:
        self.choose_tool("select")
        self.selection.select(rect)

    def change_board(self, label: Text, change: Callable[[Board], Board]) -> None:
        self._editor.document.edit(label, lambda state: self._changed(state, change))

    def turn(self, label: Text, turn: Turn) -> None:
        """The selection if there is one, else the level together with its solutions."""
        rect, board = self.selection.rect, self._editor.level.board
        if rect is None or rect.clipped(board.bounds) == board.bounds:
            self.selection.select(None)
            self._editor.edit_level(label, lambda level: level.turned(turn))
        elif (piece := turn.board(edits.copied(board, rect))).rows:
            self.change_board(
                label, lambda board: edits.pasted(edits.cleared(board, rect), piece, piece.origin)
            )
            self.select(piece.bounds)

    def clear_selection(self, label: Text) -> None:
        if rect := self.selection.rect:
            self.change_board(label, lambda board: edits.cleared(board, rect))

    def paste(self, piece: Board) -> None:
        """At the selection or the pointer, and selected so that it can be dragged into place."""
        rect, pointer = self.selection.rect, self._editor.canvas.pointer
        at = (
            (rect.x, rect.y)
            if rect
            else pointer.cell
            if pointer
            else self._editor.level.board.origin
        )
        self.change_board(Text("Paste"), lambda board: edits.pasted(board, piece, at))
        self.select(replace(piece, origin=at).bounds)

    def _changed(self, state: Collection, change: Callable[[Board], Board]) -> Collection:
        level = state.levels[self._editor.index]
        return state.with_level(self._editor.index, level.with_board(change(level.board)))

    def _brush(self) -> Tool:
        """Its steps name the material, since History is where a harmful edit is looked for."""
        return PaintTool(self._editor.document, _STROKES[self.material], self._paint, freehand)

    def _paint(self, state: Collection, cells: Cells, erase: bool) -> Collection:
        return self._paint_as(self.material, state, cells, erase)

    def _paint_as(
        self, material: Material, state: Collection, cells: Cells, erase: bool
    ) -> Collection:
        material = Material.NOTHING if erase else material
        return self._changed(state, lambda board: edits.painted(board, cells, material))

    def _box(self, trail: list[Pointer]) -> Cells:
        is_room = self.material is Material.WALL and not trail[0].secondary
        return hollow_box(trail) if is_room else solid_box(trail)

    def _region(self, trail: list[Pointer]) -> Cells:
        board = self._editor.document.committed.levels[self._editor.index].board
        return edits.region_at(board, trail[-1].cell)

    def _move(self, state: Collection, rect: Rect, offset: Cell) -> Collection:
        return self._changed(state, lambda board: edits.moved(board, rect, offset))

    def _selection_changed(self) -> None:
        self._editor.view.refresh()
        self._editor.conditions_changed.emit()
