"""The editor's tools, what is chosen for them, and what they have selected."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from workbench.core import Text
from workbench.dungeon.edits import clips
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.furnishings import LABEL
from workbench.dungeon.model.terrain import NOTHING, ROOM
from workbench.grid.cells import Cell, Rect
from workbench_ui.canvas.live import LiveLayer
from workbench_ui.canvas.tools import Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.dungeon.render.tileset import Tileset
from workbench_ui.dungeon.services.current_floor import CurrentFloor
from workbench_ui.dungeon.tools.arrange import ArrangeTool
from workbench_ui.dungeon.tools.drawing import Choices, SpanTool, Strokes, draw_corridor
from workbench_ui.dungeon.tools.dressing import PropTool, SetTileTool
from workbench_ui.dungeon.tools.placing import FIRST_PLACED, PlaceThingTool, StampTool
from workbench_ui.editor.painting import PaintTool, freehand, solid_box
from workbench_ui.editor.selection import EntitySelection, SelectTool
from workbench_ui.editor.tools import (
    BRUSH,
    ERASE,
    FILL,
    LINE,
    PLACE,
    POINTER,
    RECTANGLE,
    SELECT_AREA,
    ToolEntry,
    UseTools,
)


class _RoomBrush(PaintTool[Dungeon]):
    has_marks = True  # The room's outline and its pin.


ADD_ROOM = ToolEntry("dungeon.room", Text("Add Room"), "A", "shape-rectangle-plus").of(
    Text("Drag out a new room"),
    lambda kit: SpanTool(kit.current, Text("Add room"), kit.strokes.draw_room),
    "shape",
    "turn",
)
PAINT_ROOM = ToolEntry("dungeon.paint_room", Text("Paint Room"), "Shift+A", "lasso").of(
    Text("Draw round a room of any shape; start in a room to add to it or take from it"),
    lambda kit: _RoomBrush(kit.document, Text("Paint room"), kit.strokes.paint_room, freehand),
    "size",
)
STAMP = ToolEntry("dungeon.stamp", Text("Stamp Template"), "Y", "stamper").of(
    Text("Put down a ready-made room"),
    lambda kit: StampTool(kit.current, kit.canvas, kit.tileset, kit.choices),
    "template",
    "turn",
)
TOOLS = (
    POINTER.of(
        Text("Pick a room or a thing; drag to move it, or drag a room's grips to resize it"),
        lambda kit: kit.pointer,
    ),
    SELECT_AREA.of(
        Text("Select tiles to move, copy or delete"), lambda kit: kit.select, "area", "turn"
    ),
    BRUSH.of(
        Text("Paint tiles; the right button paints rock"),
        lambda kit: PaintTool(kit.document, BRUSH.name, kit.strokes.paint, kit.strokes.stroke),
        "terrain",
        "size",
    ),
    LINE.of(
        Text("Drag a straight line"),
        lambda kit: PaintTool(kit.document, LINE.name, kit.strokes.paint, kit.strokes.line),
        "terrain",
        "size",
    ),
    RECTANGLE.of(
        Text("Paint a rectangle; Shift paints its outline"),
        lambda kit: PaintTool(kit.document, RECTANGLE.name, kit.strokes.paint, solid_box),
        "terrain",
    ),
    FILL.of(
        Text("Paint all joined tiles of one kind"),
        lambda kit: SpanTool(kit.current, FILL.name, kit.strokes.fill),
        "terrain",
    ),
    ERASE.of(
        Text("Remove things; a stroke that starts on bare floor also leaves rock"),
        lambda kit: PaintTool(kit.document, ERASE.name, kit.strokes.erase, freehand),
    ),
    PLACE.of(
        Text("Put down the type of thing that was chosen last"), lambda kit: kit.place, "types"
    ),
    ADD_ROOM,
    PAINT_ROOM,
    STAMP,
    ToolEntry("dungeon.corridor", Text("Draw Corridor"), "Shift+C", "arrow-right-bottom").of(
        Text("Drag an L between two points; Shift bends it the other way"),
        lambda kit: SpanTool(kit.current, Text("Draw corridor"), draw_corridor),
    ),
)


class _Looking(Tool):
    marks_cell = False


ISOMETRIC = ToolEntry("dungeon.isometric", Text("Isometric"), "I", "cube-outline").of(
    Text("Look at the dungeon in isometric view; any tool brings back the view from above"),
    lambda kit: _Looking(),
)
"""The tool of the isometric view. It edits nothing, so taking any other leaves that view."""
SET_TILE = ToolEntry("dungeon.set_tile", Text("Set Tiles"), "", "").of(
    Text("Paint the chosen tiles. Shift+click picks some up; the right button frees a cell"),
    lambda kit: SetTileTool(kit.current, kit.canvas, kit.tileset, kit.choices),
)
PLACE_PROP = ToolEntry("dungeon.place_prop", Text("Place a Prop"), "", "").of(
    Text("Put down the chosen prop; the right button removes one"),
    lambda kit: PropTool(kit.current, kit.canvas, kit.tileset, kit.choices),
)
"""The tools that are taken in hand in the Themes dock."""


class Toolkit(QObject):
    changed = Signal()
    """The tool, a choice or the selection."""
    words_wanted = Signal(str)
    """The name of the field to type into, of the note or the label that was just placed."""

    def __init__(
        self,
        current: CurrentFloor,
        canvas: Canvas,
        tileset: Callable[[], Tileset],
        use_tools: UseTools,
    ) -> None:
        super().__init__(canvas)
        self.current, self.document, self.canvas = current, current.document, canvas
        self.tileset, self.choices = tileset, Choices()
        self.strokes = Strokes(current, self.choices)
        self.selection = EntitySelection(self.document)
        self.select = SelectTool(self.document, self._move_area, self.changed.emit)
        self.place = PlaceThingTool(current, canvas, tileset, self._placed)
        self.pointer = ArrangeTool(current, canvas, self.selection)
        self.tools = use_tools((*TOOLS, ISOMETRIC, SET_TILE, PLACE_PROP), self)
        self._committed = self.document.committed
        canvas.items_scene.addItem(LiveLayer(self.pointer.paint_selection, z=3))
        self.tools.changed.connect(self._tool_changed)
        self.selection.changed.connect(self.changed)
        self.document.stepped.connect(self._stepped)
        current.switched.connect(self._floor_switched)

    @property
    def placing(self) -> str | None:
        """The type of thing that a click would put down."""
        return self.place.type if self.tools.tool is self.place else None

    @property
    def paints(self) -> bool:
        """Whether the tool in hand paints the chosen terrain."""
        return "terrain" in self.tools.current.options

    @property
    def room(self) -> Room | None:
        """The room that is picked, or the one in which the picked thing stands."""
        part = self.selection.lone
        if isinstance(part, Thing):
            return self.current.floor.room_at(part.cell)
        return part if isinstance(part, Room) else None

    @property
    def area(self) -> Rect | None:
        """What the Select Area tool holds of the floor."""
        area = self.select.rect and self.select.rect.clipped(self.current.floor.bounds)
        return area if area and area.w and area.h else None

    def choose(self, **choices: Any) -> None:
        vars(self.choices).update(choices)
        self.changed.emit()

    def choose_terrain(self, terrain: int) -> None:
        self.choose(terrain=terrain)
        self.tools.choose(self.tools.current if self.paints else BRUSH)

    def choose_thing(self, thing_type: str) -> None:
        self.place.type = thing_type
        self.tools.choose(PLACE)

    def select_area(self, area: Rect) -> None:
        self.tools.choose(SELECT_AREA)
        self.select.select(area)

    def show_part(self, part_id: int) -> None:
        """Go to its floor, select it, and bring it into view."""
        dungeon = self.document.state
        if part := dungeon.parts.get(part_id):
            self.current.go_to(dungeon.floor_of(part_id))
            self.tools.choose(POINTER)
            self.selection.select([part_id])
            if isinstance(part, Room | Thing):
                rect = part.rect if isinstance(part, Room) else dungeon.rect_of(part)
                self.canvas.bring_into_view(self.canvas.scene_rect(rect))

    def _move_area(self, dungeon: Dungeon, area: Rect, by: Cell) -> Dungeon:
        return clips.move(dungeon, self.current.index, area, by)

    def _placed(self, thing_id: int) -> None:
        self.selection.select([thing_id])
        look = self.document.state.all_types[self.place.type].look
        if name := {"note": "text", LABEL: "name"}.get(look):
            self.words_wanted.emit(name)

    def _tool_changed(self) -> None:
        # What was just made stays selected for the tool that can move it.
        if self.tools.current != POINTER:
            self.selection.clear()
        self.changed.emit()

    def _floor_switched(self) -> None:
        self.select.select(None)
        here = self.current.floor.parts
        self.selection.select(each for each in self.selection.ids if each in here)

    def _stepped(self) -> None:
        old, new = self._committed, self.document.committed
        self._committed = new
        if self.place.type not in new.all_types:
            self.place.type = FIRST_PLACED
            if self.placing:
                self.tools.choose(POINTER)
        if self.choices.terrain not in (*range(len(new.terrains)), NOTHING):
            self.choose(terrain=ROOM)
        floor = self.current.floor
        before = next((each for each in old.floors if each.id == floor.id), floor)
        if (
            self.tools.current in (ADD_ROOM, PAINT_ROOM, STAMP)
            and before.base is floor.base
            and before.edits is not floor.edits
        ):
            known = set(map(id, before.edits.rooms))
            self.selection.select(room.id for room in floor.edits.rooms if id(room) not in known)
