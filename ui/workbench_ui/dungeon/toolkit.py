"""The editor's tools, the material that they paint with, and what is done to their selection."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage

from workbench.core import DocumentError, Text
from workbench.dungeon import edits
from workbench.dungeon.edits import clips, rooms
from workbench.dungeon.model import NOTE, Corridor, Dungeon, Room, Thing
from workbench.dungeon.tiles import ROCK, ROOM, SYMBOLS, clamped, middle, rows_of
from workbench.grid.cells import Cells, Rect
from workbench_ui.canvas.tools import Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.drawing import cells_under
from workbench_ui.dungeon.tools import ArrangeTool, PlaceTool, SpanTool, draw_corridor, draw_room
from workbench_ui.editor.document import Document
from workbench_ui.editor.painting import PaintTool, freehand, solid_box
from workbench_ui.editor.selection import SelectTool

_MIME_TYPE = "application/x-level-workbench-dungeon"


class Toolkit(QObject):
    changed = Signal()
    """The tool, the material or the selection."""
    note_placed = Signal()

    def __init__(
        self, document: Document[Dungeon], canvas: Canvas, sprite: Callable[[str], QImage]
    ) -> None:
        super().__init__(canvas)
        self._document = document
        self._canvas = canvas
        self._selection: object = (None, None)
        self.material = ROOM
        self.arrange = ArrangeTool(document, canvas, self._selected)
        self.select = SelectTool(document, clips.move, self._selected)
        self.place = PlaceTool(document, canvas, sprite, self._placed)
        self.tools: dict[str, Tool] = {
            "arrange": self.arrange,
            "room": SpanTool(document, Text("Add room"), draw_room),
            "corridor": SpanTool(document, Text("Draw corridor"), draw_corridor),
            "brush": PaintTool(document, Text("Paint"), self._paint, freehand),
            "rectangle": PaintTool(document, Text("Paint rectangle"), self._paint, solid_box),
            "fill": SpanTool(document, Text("Fill"), self._fill),
            "erase": PaintTool(document, Text("Erase"), _erase, freehand),
            "select": self.select,
            "place": self.place,
        }
        self.current = "arrange"

    @property
    def tool(self) -> Tool:
        return self.tools[self.current]

    @property
    def paints(self) -> bool:
        return self.current in ("brush", "rectangle", "fill")

    @property
    def placing(self) -> str | None:
        """The type of thing that a click would put down."""
        return self.place.type if self.tool is self.place else None

    @property
    def room(self) -> Room | None:
        """The room that is picked, or the one in which the picked thing stands."""
        item = self.arrange.item
        if isinstance(item, Thing):
            return self._document.state.room_at(item.cell)
        return item if isinstance(item, Room) else None

    @property
    def area(self) -> Rect | None:
        """What a copy would take."""
        match self.arrange.item:
            case Room(rect=rect):
                area: Rect | None = rect
            case Thing(cell=cell):
                area = Rect(*cell, 1, 1)
            case _:
                area = self.select.rect
        area = area and area.clipped(self._document.state.bounds)
        return area if area and area.w and area.h else None

    @property
    def has_selection(self) -> bool:
        return bool(self.area or self.arrange.item)

    def choose(self, name: str) -> None:
        # A thing that was just placed stays picked for the tool that can move it.
        if name not in (self.current, "arrange"):
            self.arrange.pick(0)
        self.current = name
        self.changed.emit()

    def choose_material(self, tile: int) -> None:
        self.material = tile
        self.choose(self.current if self.paints else "brush")

    def choose_thing(self, thing_type: str) -> None:
        self.place.type = thing_type
        self.choose("place")

    def select_area(self, area: Rect) -> None:
        self.choose("select")
        self.select.select(area)

    def copy(self) -> None:
        if area := self.area:
            clip = clips.copy(self._document.state, area)
            content = QMimeData()
            content.setData(_MIME_TYPE, clip.to_bytes())
            content.setText("\n".join(rows_of(clip.tiles, SYMBOLS)))
            QGuiApplication.clipboard().setMimeData(content)

    def cut(self) -> None:
        self.copy()
        self.delete()

    def delete(self) -> None:
        match self.arrange.item:
            case Room() as room:
                self._document.edit(Text("Delete room"), partial(rooms.delete_room, room=room))
            case Corridor() as corridor:
                remove = partial(rooms.delete_corridor, corridor=corridor)
                self._document.edit(Text("Delete corridor"), remove)
            case Thing() as thing:
                self._document.edit(Text("Delete"), partial(edits.change, remove=[thing]))
            case _ if area := self.area:
                self._document.edit(Text("Delete"), partial(clips.clear, area=area))

    def paste(self) -> None:
        """At the pointer, or else in the middle of the view."""
        content = QGuiApplication.clipboard().mimeData()
        try:
            if content is None or not content.hasFormat(_MIME_TYPE):
                raise DocumentError(Text("the clipboard holds no part of a dungeon"))
            clip = clips.Clip.from_bytes(bytes(content.data(_MIME_TYPE).data()))
        except DocumentError as error:
            self._document.refused.emit(error)
            return
        bounds, pointer = self._document.state.bounds, self._canvas.pointer
        height, width = clip.tiles.shape
        x, y = middle(cells_under(self._canvas.visible_scene(), bounds))
        room = Rect(0, 0, max(bounds.w - width, 0) + 1, max(bounds.h - height, 0) + 1)
        corner = clamped(pointer.cell if pointer else (x - width // 2, y - height // 2), room)
        self._document.edit(Text("Paste"), partial(clips.paste, clip=clip, corner=corner))
        self.select_area(Rect(*corner, width, height))

    def toggle_pin(self) -> None:
        if room := self.room:
            label = Text("Unpin room") if room.pinned else Text("Pin room")
            self._document.edit(label, lambda d: edits.revise(d, room.id, pinned=not room.pinned))

    def lock_room(self) -> None:
        if room := self.room:
            self._document.edit(Text("Lock room"), partial(rooms.lock_room, room=room))

    def _placed(self, thing_id: int) -> None:
        self.arrange.pick(thing_id)
        if self.placing == NOTE:
            self.note_placed.emit()

    def _selected(self) -> None:
        selection = (self.arrange.item, self.select.rect)
        if selection != self._selection:
            self._selection = selection
            self.changed.emit()

    def _paint(self, dungeon: Dungeon, cells: Cells, erase: bool) -> Dungeon:
        return edits.paint(dungeon, cells, ROCK if erase else self.material)

    def _fill(self, dungeon: Dungeon, start: Pointer, _: Pointer) -> Dungeon:
        return edits.fill(dungeon, start.cell, ROCK if start.secondary else self.material)


def _erase(dungeon: Dungeon, cells: Cells, _: bool) -> Dungeon:
    return edits.erase(dungeon, cells)
