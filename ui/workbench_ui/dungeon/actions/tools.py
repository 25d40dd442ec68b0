"""Taking a tool, a terrain or a type of thing in hand."""

from functools import partial

from workbench.core import Text, verbatim
from workbench.core.model import roles
from workbench.core.model.tables import row_named
from workbench.core.model.types import EntityType
from workbench.dungeon.edits.terrain import UNPAINTED
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES
from workbench.dungeon.model.furnishings import (
    FURNISHING_TITLES,
    FURNISHINGS,
    LABEL,
    with_furnishings,
)
from workbench.dungeon.model.terrain import CORRIDOR, ROCK, ROOM, TITLES
from workbench_ui.dungeon.actions.tab import DungeonTab
from workbench_ui.dungeon.panels.terrains import define_terrains
from workbench_ui.dungeon.tools.toolkit import TOOLS
from workbench_ui.editor.actions import Action, Menu, types_action
from workbench_ui.editor.tools import tool_actions
from workbench_ui.editor.types_dialog import define_types

_PLACE = Text("Place")
_TERRAINS = {"room": ROOM, "corridor": CORRIDOR, "rock": ROCK, "unpainted": UNPAINTED} | {
    name: index for index, name in enumerate(TITLES) if index > CORRIDOR
}
"""The terrains, in the order of the keys 1 to 0."""
_painting = partial(Action[DungeonTab], group=Text("Terrain"), menu=Menu.NONE, edits=True)


def _terrain(number: int, name: str) -> Action[DungeonTab]:
    index = _TERRAINS[name]
    title = Text("No Paint") if index == UNPAINTED else list(TITLES.values())[index]
    hint = Text("Take paint off, to show the rooms and corridors under it")
    return _painting(
        f"dungeon.material.{name}",
        title,
        hint if index == UNPAINTED else Text("Paint with this terrain"),
        lambda editor: editor.toolkit.choose_terrain(index),
        shortcut=str(number % 10) if number <= 10 else "",
        checked=lambda editor: editor.toolkit.choices.terrain == index and editor.toolkit.paints,
    )


def _thing(name: str, hint: Text, key: str, icon: str) -> Action[DungeonTab]:
    return Action(
        f"dungeon.place.{name}",
        BUILT_IN_TYPES[name],
        hint,
        lambda editor: editor.toolkit.choose_thing(name),
        Menu.TOOLS,
        _PLACE,
        shortcut=key,
        icon=icon,
        checked=lambda editor: editor.toolkit.placing == name,
    )


def _furnish(editor: DungeonTab, name: str) -> None:
    """Take a ready-made type in hand. It joins the dungeon's own if it is not among them."""
    step = Text("Add {name}", name=name)
    if editor.document.edit(step, partial(with_furnishings, names=[name]), wait=True):
        _take_type(editor, row_named(list(editor.document.state.all_types.values()), name).name)


def _furnishing(row: EntityType) -> Action[DungeonTab]:
    look = row.look or row.role
    hints = {
        LABEL: Text("Write a few words anywhere on the map, in rock too"),
        roles.TRAP: Text("Place a trap, which players do not see"),
    }
    return Action(
        f"dungeon.furnish.{look}",
        FURNISHING_TITLES[look],
        hints.get(look, Text("Place this piece of furniture. It stops nobody")),
        partial(_furnish, name=row.name),
        Menu.TOOLS,
        Text("Furnish"),
        submenu=True,
    )


def _define_terrains(editor: DungeonTab) -> None:
    if (chosen := define_terrains(editor, editor.document, editor.tileset())) is not None:
        editor.toolkit.choose_terrain(chosen)


def _define_types(editor: DungeonTab) -> None:
    def removal_warning(defined: EntityType) -> Text | None:
        count = len(editor.document.committed.of_type(defined.name))
        return Text("Things that go with this type: {count}", count=count) if count else None

    known = editor.document.committed.all_types
    name = define_types(editor, editor.document, editor.art_store.pictures, removal_warning)
    if name and (name not in known or editor.toolkit.placing):
        _take_type(editor, name)


def _place_own_type(editor: DungeonTab) -> None:
    names, kit = [each.name for each in editor.document.committed.types], editor.toolkit
    if not names:
        _define_types(editor)
    elif kit.placing in names:
        _take_type(editor, names[(names.index(kit.placing) + 1) % len(names)])
    else:
        _take_type(editor, kit.place.type if kit.place.type in names else names[0])


def _take_type(editor: DungeonTab, name: str) -> None:
    editor.toolkit.choose_thing(name)
    editor.host.show_message(Text("Place: {thing}", thing=verbatim(name)))


ACTIONS: tuple[Action[DungeonTab], ...] = (
    *tool_actions(TOOLS),
    _thing("stairs", Text("Place stairs to the floor below; with Shift, above"), "Q", "stairs"),
    _thing(
        "ladder",
        Text("Place a ladder to the floor below; with Shift, above"),
        "Shift+Q",
        "ladder",
    ),
    _thing("pit", Text("Place a pit, which drops the player one way"), "Shift+P", "circle"),
    _thing(
        "portal",
        Text("Place a portal; the next one, on any floor, is its other end"),
        "Z",
        "orbit",
    ),
    _thing(
        "chest",
        Text("Place a chest; the first on the lowest floor is the goal"),
        "C",
        "treasure-chest",
    ),
    _thing("door", Text("Place a plain door"), "W", "door"),
    _thing("locked_door", Text("Place a door that needs a key"), "Shift+W", "lock"),
    _thing("key", Text("Place the key of a locked door"), "K", "key"),
    _thing("gate", Text("Place a gate that a lever opens"), "Shift+G", "gate"),
    _thing("lever", Text("Place the lever of a gate"), "Shift+L", "electric-switch"),
    _thing("secret_door", Text("Place a door that looks like wall"), "H", "eye-off-outline"),
    _thing(
        "item",
        Text("Place an item that crosses a terrain, such as a boat"),
        "Shift+K",
        "sack",
    ),
    _thing("torch", Text("Place a torch; below a wall, it hangs on it"), "F", "torch"),
    _thing("monster", Text("Place a monster"), "M", "ghost"),
    _thing("note", Text("Place a note that players do not see"), "N", "note-text-outline"),
    Action(
        "dungeon.place.own",
        Text("Your Own Type"),
        Text("Place a thing of a type that you have defined; again for the next type"),
        _place_own_type,
        Menu.TOOLS,
        _PLACE,
        shortcut="O",
        icon="shape-outline",
        checked=lambda editor: editor.toolkit.placing not in (None, *BUILT_IN_TYPES),
    ),
    types_action(
        "dungeon.types",
        Text("Define your own types of thing, with a colour or a sprite and fields"),
        _define_types,
    ),
    *map(_furnishing, FURNISHINGS),
    *(_terrain(number, name) for number, name in enumerate(_TERRAINS, 1)),
    Action(
        "dungeon.terrains",
        Text("Define Terrains…"),
        Text("Say what each terrain does, and add your own"),
        _define_terrains,
        Menu.EDIT,
        Text("Types"),
        icon="table-edit",
        edits=True,
    ),
)
