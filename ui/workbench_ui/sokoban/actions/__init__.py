"""The editor's commands for drawing and for the collection. Those of play are in `playactions`."""

from functools import partial
from typing import TYPE_CHECKING, Any

from workbench.core import Text
from workbench.sokoban import edits, symmetry
from workbench.sokoban.edits import Material
from workbench_ui.editor.actions import Action, Menu, edit_action, switch
from workbench_ui.editor.canvas_editor import CANVAS_ACTIONS
from workbench_ui.sokoban.actions import clipboard
from workbench_ui.sokoban.actions.analysis import ANALYSIS_ACTIONS
from workbench_ui.sokoban.actions.play import PLAY_ACTIONS

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor  # noqa: F401 - named in a string

DEAD_SQUARES = "sokoban.dead_squares"
_Action = Action["SokobanEditor"]
_board = partial(_Action, group=Text("Board"))
_levels = partial(_Action, group=Text("Levels"), submenu=True)


def _material(material: Material, text: Text, hint: Text, key: str, icon: str) -> _Action:
    return _Action(
        f"sokoban.{material}",
        text,
        hint,
        lambda editor: editor.drawing.choose_material(material),
        Menu.TOOLS,
        Text("Paint with"),
        shortcut=key,
        icon=icon,
        checked=lambda editor: editor.drawing.material is material,
    )


def _tool(name: str, text: Text, hint: Text, key: str, icon: str) -> _Action:
    return _Action(
        f"sokoban.{name}",
        text,
        hint,
        lambda editor: editor.drawing.choose_tool(name),
        Menu.TOOLS,
        Text("Draw"),
        shortcut=key,
        icon=icon,
        checked=lambda editor: editor.canvas.tool is editor.drawing.tools[name],
    )


def _turn(name: str, text: Text, turn: symmetry.Turn, key: str, icon: str) -> _Action:
    hint = Text("Of the selection, or else of the level and its solutions")
    return _board(
        f"sokoban.{name}",
        text,
        hint,
        lambda editor: editor.drawing.turn(text, turn),
        shortcut=key,
        icon=icon,
        toolbar=turn in (symmetry.CLOCKWISE, symmetry.MIRROR),
    )


_TOOLS = (
    _material(Material.WALL, Text("Wall"), Text("Paint walls"), "1", "wall"),
    _material(Material.FLOOR, Text("Floor"), Text("Paint bare floor"), "2", "checkerboard"),
    _material(Material.GOAL, Text("Goal"), Text("Paint goals"), "3", "record-circle-outline"),
    _material(Material.BOX, Text("Box"), Text("Paint boxes"), "4", "package-variant-closed"),
    _material(Material.PLAYER, Text("Player"), Text("Place the player"), "5", "account-hard-hat"),
    _tool("brush", Text("Brush"), Text("Paint freehand; the right button erases"), "B", "brush"),
    _tool("line", Text("Line"), Text("Drag a straight line"), "L", "vector-line"),
    _tool(
        "rectangle",
        Text("Rectangle"),
        Text("Drag a room of walls, or a patch of anything else; Shift swaps the two"),
        "R",
        "rectangle-outline",
    ),
    _tool("fill", Text("Fill"), Text("Paint all like squares that join"), "G", "format-color-fill"),
    _tool("erase", Text("Erase"), Text("Clear squares"), "E", "eraser"),
    _tool("select", Text("Select"), Text("Drag to select, then drag to move"), "S", "select-drag"),
)

_BOARD = (
    _turn("rotate", Text("Rotate Clockwise"), symmetry.CLOCKWISE, "T", "rotate-right"),
    _turn(
        "rotate_back",
        Text("Rotate Anticlockwise"),
        symmetry.ANTICLOCKWISE,
        "Shift+T",
        "rotate-left",
    ),
    _turn("mirror", Text("Mirror Left to Right"), symmetry.MIRROR, "M", "flip-horizontal"),
    _turn("flip", Text("Mirror Top to Bottom"), symmetry.FLIP, "Shift+M", "flip-vertical"),
    _board(
        "sokoban.wrap",
        Text("Wrap in Walls"),
        Text("Put walls around all floor that has none"),
        lambda editor: editor.drawing.change_board(Text("Wrap in walls"), edits.wrapped),
        shortcut="O",
        icon="border-outside",
        toolbar=True,
    ),
    _board(
        "sokoban.trim",
        Text("Trim"),
        Text("Remove all but the floor in the player's reach and the walls that touch it"),
        lambda editor: editor.drawing.change_board(Text("Trim"), edits.trimmed),
        shortcut="Shift+O",
        icon="crop",
        toolbar=True,
    ),
)

_LEVELS = (
    _levels(
        "sokoban.previous_level",
        Text("Previous Level"),
        Text("Show the level before this one"),
        lambda editor: editor.show_level(editor.index - 1),
        shortcut="PgUp",
        icon="chevron-up",
        enabled=lambda editor: editor.index > 0,
    ),
    _levels(
        "sokoban.next_level",
        Text("Next Level"),
        Text("Show the level after this one"),
        lambda editor: editor.show_level(editor.index + 1),
        shortcut="PgDown",
        icon="chevron-down",
        enabled=lambda editor: editor.index + 1 < len(editor.collection.levels),
    ),
    _levels(
        "sokoban.add_level",
        Text("Add Level"),
        Text("Start a new level after this one"),
        lambda editor: editor.levels.add(),
        shortcut="Ctrl+L",
        icon="plus",
    ),
    _levels(
        "sokoban.duplicate_level",
        Text("Duplicate Level"),
        Text("Make a copy of each selected level"),
        lambda editor: editor.levels.duplicate(),
        shortcut="Ctrl+D",
        icon="content-duplicate",
    ),
    _levels(
        "sokoban.delete_level",
        Text("Delete Level"),
        Text("Remove the selected levels"),
        lambda editor: editor.levels.delete(),
        icon="delete-outline",
    ),
    _levels(
        "sokoban.level_up",
        Text("Move Level Up"),
        Text("Put the selected levels earlier"),
        lambda editor: editor.levels.shift(-1),
        shortcut="Alt+Up",
        icon="arrow-up",
    ),
    _levels(
        "sokoban.level_down",
        Text("Move Level Down"),
        Text("Put the selected levels later"),
        lambda editor: editor.levels.shift(1),
        shortcut="Alt+Down",
        icon="arrow-down",
    ),
    _levels(
        "sokoban.search",
        Text("Search Levels"),
        Text("Find levels by title, author, notes or number"),
        lambda editor: editor.levels.focus_search(),
        shortcut="Ctrl+F",
        icon="magnify",
    ),
    _levels(
        "sokoban.duplicates",
        Text("Show Duplicates"),
        Text("List levels that differ only by turning, mirroring or decoration"),
        lambda editor: editor.levels.toggle_duplicates(),
        icon="compare",
        checked=lambda editor: editor.levels.shows_duplicates,
    ),
    _levels(
        "sokoban.encoding",
        Text("Text Encoding…"),
        Text("Read the file's titles and notes in another encoding"),
        lambda editor: editor.credits.choose_encoding(),
        icon="translate",
        enabled=lambda editor: (
            not (editor.collection.provenance.mark or editor.collection.provenance.xml)
        ),
    ),
)

ACTIONS: tuple[Action[Any], ...] = (
    *CANVAS_ACTIONS,
    switch(
        DEAD_SQUARES,
        Text("Dead Squares"),
        Text("Hatch the squares from which a box can reach no goal"),
        group=Text("Zoom"),
        shortcut="X",
        icon="texture-box",
        toolbar=True,
    ),
    edit_action("cut", clipboard.cut),
    edit_action("copy", clipboard.copy),
    edit_action("paste", clipboard.paste),
    edit_action("delete", clipboard.delete),
    edit_action("select_all", clipboard.select_all),
    *_TOOLS,
    *_BOARD,
    *PLAY_ACTIONS,
    *ANALYSIS_ACTIONS,
    *_LEVELS,
)
