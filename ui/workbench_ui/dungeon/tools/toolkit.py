"""The editor's tools, what is chosen for them, and what they have selected."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from workbench.dungeon.edits import clips
from workbench.dungeon.entities import BUILT_IN_TYPES, NOTE, Room, Thing
from workbench.dungeon.model import Dungeon
from workbench.dungeon.terrain import NOTHING, ROOM
from workbench.grid.cells import Cell, Rect
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.tools import Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.dungeon.tools.arrange import ArrangeTool
from workbench_ui.dungeon.tools.current_floor import CurrentFloor
from workbench_ui.dungeon.tools.drawing import Choices, drawing_tools
from workbench_ui.dungeon.tools.placing import PlaceTool, StampTool
from workbench_ui.editor.selection import EntitySelection, SelectTool
from workbench_ui.editor.tools import ToolSet

ISOMETRIC = "look"
"""The tool of the isometric view. It edits nothing, so taking any other leaves that view."""
PAINT_TOOLS = ("brush", "rectangle", "fill")
_ROOM_TOOLS = ("room", "paint_room", "stamp")


class Toolkit(QObject):
    changed = Signal()
    """The tool, a choice or the selection."""
    note_placed = Signal()

    def __init__(
        self,
        current: CurrentFloor,
        canvas: Canvas,
        tileset: Callable[[], Tileset],
        use_tools: Callable[[dict[str, Tool]], ToolSet[Tool]],
    ) -> None:
        super().__init__(canvas)
        self.current, self.document, self.canvas = current, current.document, canvas
        self.choices = Choices()
        self.selection = EntitySelection(self.document)
        self.select = SelectTool(self.document, self._move_area, self.changed.emit)
        self.place = PlaceTool(current, canvas, tileset, self._placed)
        arrange, looking = ArrangeTool(current, canvas, self.selection), Tool()
        looking.marks_cell = False
        self.tools = use_tools(
            {
                "arrange": arrange,
                **drawing_tools(current, self.choices),
                "stamp": StampTool(current, canvas, tileset, self.choices),
                "select": self.select,
                "place": self.place,
                ISOMETRIC: looking,
            }
        )
        self._committed = self.document.committed
        canvas.items_scene.addItem(LiveLayer(arrange.paint_selection, z=3))
        self.tools.changed.connect(self._tool_changed)
        self.selection.changed.connect(self.changed)
        self.document.stepped.connect(self._stepped)
        current.switched.connect(self._floor_switched)

    @property
    def placing(self) -> str | None:
        """The type of thing that a click would put down."""
        return self.place.type if self.tools.tool is self.place else None

    @property
    def room(self) -> Room | None:
        """The room that is picked, or the one in which the picked thing stands."""
        part = self.selection.lone
        if isinstance(part, Thing):
            return self.current.floor.room_at(part.cell)
        return part if isinstance(part, Room) else None

    @property
    def area(self) -> Rect | None:
        """What the Select tool holds of the floor."""
        area = self.select.rect and self.select.rect.clipped(self.current.floor.bounds)
        return area if area and area.w and area.h else None

    def choose(self, **choices: Any) -> None:
        vars(self.choices).update(choices)
        self.changed.emit()

    def choose_terrain(self, terrain: int) -> None:
        self.choose(terrain=terrain)
        self.tools.choose(self.tools.name if self.tools.name in PAINT_TOOLS else "brush")

    def choose_thing(self, thing_type: str) -> None:
        self.place.type = thing_type
        self.tools.choose("place")

    def select_area(self, area: Rect) -> None:
        self.tools.choose("select")
        self.select.select(area)

    def show_part(self, part_id: int) -> None:
        """Go to its floor, select it, and bring it into view."""
        dungeon = self.document.state
        if part := dungeon.parts.get(part_id):
            self.current.go_to(dungeon.floor_of(part_id))
            self.tools.choose("arrange")
            self.selection.select([part_id])
            if isinstance(part, Room | Thing):
                rect = part.rect if isinstance(part, Room) else Rect(*part.cell, 1, 1)
                self.canvas.bring_into_view(self.canvas.scene_rect(rect))

    def _move_area(self, dungeon: Dungeon, area: Rect, by: Cell) -> Dungeon:
        return clips.move(dungeon, self.current.index, area, by)

    def _placed(self, thing_id: int) -> None:
        self.selection.select([thing_id])
        if self.placing == NOTE:
            self.note_placed.emit()

    def _tool_changed(self) -> None:
        # What was just made stays selected for the tool that can move it.
        if self.tools.name != "arrange":
            self.selection.clear()
        self.changed.emit()

    def _floor_switched(self) -> None:
        self.select.select(None)
        here = self.current.floor.parts
        self.selection.select(each for each in self.selection.ids if each in here)

    def _stepped(self) -> None:
        old, new = self._committed, self.document.committed
        self._committed = new
        if self.placing not in (None, *BUILT_IN_TYPES, *(each.name for each in new.types)):
            self.tools.choose("arrange")
        if len(new.terrains) <= self.choices.terrain != NOTHING:
            self.choose(terrain=ROOM)
        floor = self.current.floor
        before = next((each for each in old.floors if each.id == floor.id), floor)
        if before.base is not floor.base:
            # After a roll, the id of a part that was not pinned names something else.
            self.selection.select(part.id for part in self.selection.entities if part.pinned)
        elif self.tools.name in _ROOM_TOOLS and before.edits is not floor.edits:
            known = set(map(id, before.edits.rooms))
            self.selection.select(room.id for room in floor.edits.rooms if id(room) not in known)
