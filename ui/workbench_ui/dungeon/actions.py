"""Everything that can be done in the dungeon editor, as data."""

from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from workbench.core import Text
from workbench.dungeon import edits, model
from workbench.dungeon.generators.pins import has_hand_work
from workbench.dungeon.tiles import CORRIDOR, ROCK, ROOM
from workbench_ui.editor.actions import Action, Menu, edit_action, switch
from workbench_ui.editor.canvas_editor import CANVAS_ACTIONS

if TYPE_CHECKING:
    from workbench_ui.dungeon.editor import DungeonEditor

Command: TypeAlias = Action["DungeonEditor"]

SPLITS, TORCHLIGHT = "dungeon.splits", "dungeon.torchlight"
ROUTE, DISTANCE = "dungeon.route", "dungeon.distance"

_DRAW, _PLACE = Text("Draw"), Text("Place")


def _tool(name: str, text: Text, hint: Text, key: str, icon: str) -> Command:
    return Action(
        f"dungeon.{name}",
        text,
        hint,
        lambda editor: editor.resume_editing().choose(name),
        Menu.TOOLS,
        _DRAW,
        shortcut=key,
        icon=icon,
        checked=lambda editor: editor.toolkit.current == name,
    )


def _material(name: str, tile: int, text: Text, hint: Text, key: str, icon: str) -> Command:
    return Action(
        f"dungeon.material.{name}",
        text,
        hint,
        lambda editor: editor.resume_editing().choose_material(tile),
        Menu.TOOLS,
        _DRAW,
        shortcut=key,
        icon=icon,
        checked=lambda editor: editor.toolkit.material == tile and editor.toolkit.paints,
    )


def _thing(name: str, hint: Text, key: str, icon: str) -> Command:
    return Action(
        f"dungeon.place.{name}",
        model.BUILT_IN_TYPES[name],
        hint,
        lambda editor: editor.resume_editing().choose_thing(name),
        Menu.TOOLS,
        _PLACE,
        shortcut=key,
        icon=icon,
        checked=lambda editor: editor.toolkit.placing == name,
    )


_TOOLS: tuple[Command, ...] = (
    _tool(
        "arrange",
        Text("Arrange"),
        Text("Pick a room or a thing; drag to move it, or drag a room's grips to resize it"),
        "V",
        "cursor-default-outline",
    ),
    _tool("room", Text("Add Room"), Text("Drag out a new room"), "A", "shape-rectangle-plus"),
    _tool(
        "corridor",
        Text("Draw Corridor"),
        Text("Drag an L between two points; Shift bends it the other way"),
        "L",
        "arrow-right-bottom",
    ),
    _tool(
        "select", Text("Select"), Text("Select tiles to move, copy or delete"), "S", "select-drag"
    ),
    _tool(
        "erase",
        Text("Erase"),
        Text("Remove things; a stroke that starts on bare floor also leaves rock"),
        "E",
        "eraser",
    ),
    _tool("brush", Text("Brush"), Text("Paint tiles; the right button paints rock"), "B", "brush"),
    _tool(
        "rectangle",
        Text("Rectangle"),
        Text("Paint a rectangle; Shift paints its outline"),
        "R",
        "rectangle-outline",
    ),
    _tool(
        "fill", Text("Fill"), Text("Paint all joined tiles of one kind"), "G", "format-color-fill"
    ),
    _material("room", ROOM, Text("Room Floor"), Text("Paint with room floor"), "1", "square"),
    _material(
        "corridor", CORRIDOR, Text("Corridor Floor"), Text("Paint with corridor floor"), "2", "road"
    ),
    _material("rock", ROCK, Text("Rock"), Text("Paint with rock"), "3", "wall"),
    _material(
        "unpainted",
        edits.UNPAINTED,
        Text("No Paint"),
        Text("Take paint off, to show the rooms and corridors under it"),
        "4",
        "water-off-outline",
    ),
    _thing(model.STAIRS, Text("Move the stairs, where play starts"), "U", "stairs"),
    _thing(model.CHEST, Text("Move the chest, where play ends"), "C", "treasure-chest"),
    _thing(model.DOOR, Text("Place a plain door"), "D", "door"),
    _thing(model.LOCKED_DOOR, Text("Place a door that needs a key"), "Shift+D", "lock"),
    _thing(model.SECRET_DOOR, Text("Place a door that looks like wall"), "H", "eye-off-outline"),
    _thing(model.KEY, Text("Place the key of a locked door"), "K", "key"),
    _thing(model.TORCH, Text("Place a torch; below a wall, it hangs on it"), "T", "torch"),
    _thing(model.MONSTER, Text("Place a monster"), "M", "ghost"),
    _thing(model.NOTE, Text("Place a note that players do not see"), "N", "note-text-outline"),
    Action(
        "dungeon.place.own",
        Text("Your Own Type"),
        Text("Place a thing of a type that you have defined; again for the next type"),
        lambda editor: editor.place_own_type(),
        Menu.TOOLS,
        _PLACE,
        shortcut="O",
        icon="shape-outline",
        checked=lambda editor: editor.toolkit.placing not in (None, *model.BUILT_IN_TYPES),
    ),
    Action(
        "dungeon.types",
        Text("Define Types…"),
        Text("Define your own types of thing, with a colour or a sprite and fields"),
        lambda editor: editor.define_types(),
        Menu.TOOLS,
        _PLACE,
        shortcut="Shift+O",
        icon="shape-plus",
    ),
)

_SELECTION: tuple[Command, ...] = (
    edit_action("cut", lambda e: e.toolkit.cut(), lambda e: e.editing and bool(e.toolkit.area)),
    edit_action("copy", lambda e: e.toolkit.copy(), lambda e: e.editing and bool(e.toolkit.area)),
    edit_action("paste", lambda editor: editor.resume_editing().paste()),
    edit_action(
        "delete", lambda e: e.toolkit.delete(), lambda e: e.editing and e.toolkit.has_selection
    ),
    edit_action("select_all", lambda e: e.resume_editing().select_area(e.document.state.bounds)),
)

_room = partial(
    Command, group=Text("Room"), enabled=lambda editor: editor.editing and bool(editor.toolkit.room)
)
_replay = partial(Command, group=Text("Timeline"), enabled=lambda editor: not editor.play_test)
_art = partial(Command, group=Text("Tileset"), submenu=True)
_DUNGEON: tuple[Command, ...] = (
    Action(
        "dungeon.roll",
        Text("Roll"),
        Text("Generate again from a new seed; what is pinned or made by hand stays"),
        lambda editor: editor.roll(),
        group=Text("Generate"),
        shortcut="Ctrl+R",
        icon="dice-multiple-outline",
        toolbar=True,
        labelled=True,
    ),
    Action(
        "dungeon.add_doors",
        Text("Add Doors"),
        Text("Put a door in every true doorway that has none, now and after each roll"),
        lambda editor: editor.document.edit_in_background(Text("Add doors"), edits.add_doors),
        group=Text("Generate"),
        icon="door",
    ),
    Action(
        "dungeon.discard",
        Text("Discard Hand Work"),
        Text("Go back to what the parameters alone generate; Undo brings the work back"),
        lambda editor: editor.document.edit_in_background(
            Text("Discard hand work"), edits.discard_hand_work
        ),
        group=Text("Generate"),
        icon="broom",
        enabled=lambda editor: has_hand_work(editor.document.committed),
    ),
    _room(
        "dungeon.pin",
        Text("Pin Room"),
        Text("Keep the picked room, its doors and its contents when the rest is rolled"),
        lambda editor: editor.toolkit.toggle_pin(),
        shortcut="P",
        icon="pin-outline",
        toolbar=True,
        checked=lambda editor: bool((room := editor.toolkit.room) and room.pinned),
    ),
    _room(
        "dungeon.lock",
        Text("Lock Room"),
        Text("Put locked doors in the picked room's entrances, and hide the key outside"),
        lambda editor: editor.toolkit.lock_room(),
        shortcut="Ctrl+L",
        icon="lock-outline",
    ),
    _room(
        "dungeon.rename",
        Text("Rename"),
        Text("Name the picked room or thing"),
        lambda editor: editor.type_into("name"),
        shortcut="F2",
        icon="rename-box",
        enabled=lambda editor: isinstance(editor.toolkit.arrange.item, model.Room | model.Thing),
    ),
    Action(
        "dungeon.play",
        Text("Play-Test"),
        Text("Walk from the stairs to the chest, seeing only what a player would"),
        lambda editor: editor.stop_playing() if editor.play_test else editor.start_playing(),
        group=Text("Play"),
        shortcut="F5",
        icon="walk",
        toolbar=True,
        labelled=True,
        checked=lambda editor: editor.play_test is not None,
    ),
    _replay(
        "dungeon.step_back",
        Text("Step Back"),
        Text("Take back one of the generator's events"),
        lambda editor: editor.timeline.step(-1),
        shortcut=",",
        icon="skip-previous",
    ),
    _replay(
        "dungeon.replay",
        Text("Watch It Being Built"),
        Text("Play or pause the generator's events"),
        lambda editor: editor.timeline.play_or_pause(),
        shortcut="F7",
        icon="play",
        checked=lambda editor: editor.timeline.running,
    ),
    _replay(
        "dungeon.step_on",
        Text("Step Forward"),
        Text("Show the generator's next event"),
        lambda editor: editor.timeline.step(1),
        shortcut=".",
        icon="skip-next",
    ),
    _art(
        "dungeon.template",
        Text("Export Template…"),
        Text("Write the tileset as a PNG to paint over; the map follows it as you save"),
        lambda editor: editor.art.export_template(),
        icon="image-edit-outline",
    ),
    _art(
        "dungeon.tileset",
        Text("Use a Tileset…"),
        Text("Draw the map with a PNG that has the template's layout"),
        lambda editor: editor.art.choose(),
        icon="image-outline",
    ),
    _art(
        "dungeon.built_in_tileset",
        Text("Use the Built-in Tileset"),
        Text("Stop drawing with your own art"),
        lambda editor: editor.art.use_built_in(),
        icon="image-off-outline",
        enabled=lambda editor: bool(editor.document.committed.tileset),
    ),
    Action(
        "dungeon.copy_as_scene",
        Text("Copy as a New Scene"),
        Text("Open this dungeon as an isometric scene of its own"),
        lambda editor: editor.copy_as_scene(),
        group=Text("Scene"),
        icon="home-city-outline",
    ),
)

_overlay = partial(switch, group=Text("Overlays"), toolbar=True)
_VIEW: tuple[Command, ...] = (
    _overlay(
        SPLITS,
        Text("Split Lines"),
        Text("Show where the generator cut the map, coloured by depth"),
        default=True,
        shortcut="X",
        icon="view-dashboard-outline",
    ),
    _overlay(
        ROUTE,
        Text("Route"),
        Text("Show the way from the stairs to the chest, fetching keys"),
        shortcut="Shift+R",
        icon="map-marker-path",
    ),
    _overlay(
        DISTANCE,
        Text("Distance"),
        Text("Shade the floor from light to dark by its steps from the stairs"),
        shortcut="Shift+S",
        icon="gradient-horizontal",
    ),
    _overlay(
        TORCHLIGHT,
        Text("Torchlight"),
        Text("Let the torches flicker and glow"),
        default=True,
        shortcut="Shift+T",
        icon="fire",
    ),
    Action(
        "dungeon.isometric",
        Text("Isometric"),
        Text("Look at the dungeon in isometric view; any tool brings back the view from above"),
        lambda editor: editor.set_isometric(not editor.isometric),
        Menu.VIEW,
        Text("Overlays"),
        shortcut="I",
        icon="cube-outline",
        toolbar=True,
        checked=lambda editor: editor.isometric,
    ),
)

ACTIONS: tuple[Action[Any], ...] = (*CANVAS_ACTIONS, *_VIEW, *_DUNGEON, *_SELECTION, *_TOOLS)
