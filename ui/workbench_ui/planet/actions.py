"""All that can be done to a planet from the menus, the toolbar and the keys."""

from functools import partial
from typing import Protocol

from workbench.core import Text
from workbench.planet.colors import COLORINGS
from workbench.planet.edits.layers import merge_layers
from workbench.planet.edits.players import clear_owners
from workbench.planet.model import Planet
from workbench.planet.tables import BIOMES, DEFAULT_PLAYERS, Natural
from workbench_ui.editor.actions import (
    PLAY,
    Action,
    Menu,
    grid_switch,
    play_action,
    switch,
    types_action,
    zoom_actions,
)
from workbench_ui.editor.commands import edit_actions
from workbench_ui.editor.document import Document
from workbench_ui.editor.tools import tool_actions
from workbench_ui.planet.panels.dialogs import TABLES, PlanetDialogs
from workbench_ui.planet.render.display import Display
from workbench_ui.planet.render.view import PlanetView
from workbench_ui.planet.services.game import Playing
from workbench_ui.planet.tools.brushes import TOOLS, Kit
from workbench_ui.planet.tools.selection import TileSelection


class PlanetTab(Protocol):
    """What the actions use of the editor."""

    document: Document[Planet]
    display: Display
    kit: Kit
    playing: Playing
    selection: TileSelection
    dialogs: PlanetDialogs

    @property
    def view(self) -> PlanetView: ...

    def type_tile_id(self) -> None: ...

    def edit_table(self, name: str) -> None: ...

    def define_types(self) -> None: ...


PlanetAction = Action[PlanetTab]
_edit = partial(PlanetAction, edits=True)

_LOOK, _GO, _PLAYERS, _BRUSH = Text("Look"), Text("Go"), Text("Players"), Text("Brush")
_TABLES, _IMPORT = Text("Tables"), Text("Import")
_TABLE_HINTS = {
    "biomes": Text("Change the colour, value and cost of travel of each biome, or add your own"),
    "resources": Text("Define resources, and the rules that scatter them"),
    "players": Text("Give the players names and colours"),
    "regions": Text("Define named regions to paint"),
}


def _coloring(name: str, number: int) -> PlanetAction:
    return PlanetAction(
        f"planet.color_by.{name}",
        COLORINGS[name].title,
        Text("What the tiles' colours show"),
        lambda editor: editor.display.color_by(name),
        Menu.NONE,
        Text("Colour By"),
        shortcut=f"Alt+{number % 10}" if number <= 10 else "",
        checked=lambda editor: editor.display.style.color_by == name,
    )


def _material(digit: int) -> PlanetAction:
    """A digit is a player while a tool for players is in hand, and otherwise a biome."""
    biome = BIOMES[digit - 1] if 1 <= digit <= Natural.SNOW + 1 else None
    title = DEFAULT_PLAYERS[digit - 1].title if digit else Text("Nobody")
    if biome is not None:
        title = Text("{biome} or {player}", biome=biome.title, player=title)

    def choose(editor: PlanetTab) -> None:
        if biome is None or editor.kit.table == "players":
            editor.kit.choose_row("players", digit)
        else:
            editor.kit.choose_row("biomes", biome.id)

    hint = Text("Choose what the brush paints")
    group = Text("Paint With")
    return _edit(
        f"planet.material.{digit}",
        title,
        hint,
        choose,
        menu=Menu.NONE,
        group=group,
        shortcut=str(digit),
    )


def _table(name: str) -> PlanetAction:
    title = Text("{name}…", name=TABLES[name]["title"])
    return _edit(
        f"planet.{name}",
        title,
        _TABLE_HINTS[name],
        lambda editor: editor.edit_table(name),
        group=_TABLES,
        submenu=True,
    )


def _resize_brush(editor: PlanetTab, by: int) -> None:
    editor.kit.resize(editor.kit.radius + by)


_look = partial(switch, group=_LOOK, toolbar=True)

ACTIONS: tuple[PlanetAction, ...] = (
    play_action(
        Text("Play a land-grab on this board, with people at this screen and bots"),
        lambda editor: editor.playing.toggle(),
        lambda editor: editor.playing.match is not None,
    ),
    PlanetAction(
        "planet.end_turn",
        Text("End Turn"),
        Text("Keep the coins that are left, and let the next player move"),
        lambda editor: editor.playing.end_turn(),
        group=PLAY,
        shortcut="T",
        icon="skip-next",
        enabled=lambda editor: editor.playing.is_persons_turn,
        menu=Menu.NONE,
    ),
    PlanetAction(
        "planet.new_game",
        Text("New Game"),
        Text("Begin the land-grab afresh"),
        lambda editor: editor.playing.start(),
        group=PLAY,
        icon="restart",
        menu=Menu.NONE,
    ),
    *zoom_actions(
        lambda editor, factor: editor.view.zoom_by(factor), lambda editor: editor.view.fit()
    ),
    grid_switch("planet.outlines", default=True),
    _look(
        "planet.flat_map",
        Text("Flat Map"),
        Text("Show a flat map with the globe; the same tools work on it"),
        shortcut="M",
        icon="map-outline",
    ),
    _look(
        "planet.pillars",
        Text("Pillars"),
        Text("Raise the land as stepped pillars"),
        True,
        shortcut="H",
        icon="stairs",
    ),
    _look(
        "planet.props",
        Text("Props"),
        Text("Stand small models on the tiles"),
        True,
        icon="pine-tree",
        toolbar=False,
    ),
    _look(
        "planet.pentagons_only",
        Text("Only Pentagons"),
        Text("Grey out everything but the twelve pentagons"),
        shortcut="Shift+P",
        icon="pentagon",
        toolbar=False,
    ),
    _look(
        "planet.pink_pentagons",
        Text("Pink Pentagons"),
        Text("Mark the twelve pentagons, whatever is on them"),
        True,
        icon="pentagon-outline",
        toolbar=False,
    ),
    _look(
        "planet.spin",
        Text("Idle Spin"),
        Text("Turn a newly opened planet slowly, until you turn or edit it"),
        True,
        icon="axis-z-rotate-counterclockwise",
        toolbar=False,
    ),
    *(_coloring(name, number) for number, name in enumerate(COLORINGS, 1)),
    *tool_actions(TOOLS),
    *edit_actions(),
    PlanetAction(
        "planet.go_to",
        Text("Go to Tile"),
        Text("Type an id to fly to that tile"),
        lambda editor: editor.type_tile_id(),
        group=_GO,
        shortcut="Ctrl+L",
        icon="crosshairs-gps",
    ),
    PlanetAction(
        "planet.next_pentagon",
        Text("Next Pentagon"),
        Text("Fly to the next of the twelve pentagons"),
        lambda editor: editor.selection.visit_next_pentagon(),
        group=_GO,
        shortcut=".",
        icon="pentagon-outline",
    ),
    _edit(
        "planet.place_starts",
        Text("Place Starts…"),
        Text("Give each player a start that is as good as the others"),
        lambda editor: editor.dialogs.place_starts(),
        group=_PLAYERS,
        icon="map-marker-multiple-outline",
        toolbar=True,
        labelled=True,
    ),
    _edit(
        "planet.balance",
        Text("Balance"),
        Text("Move the unpinned starts until the bots' games come out even"),
        lambda editor: editor.dialogs.balance(),
        group=_PLAYERS,
        icon="scale-balance",
        toolbar=True,
        labelled=True,
        enabled=lambda editor: len(editor.document.committed.starts) > 1,
    ),
    _edit(
        "planet.divide",
        Text("Divide Land…"),
        Text("Give each player land of the same value, in few pieces"),
        lambda editor: editor.dialogs.divide_land(),
        group=_PLAYERS,
        shortcut="Ctrl+Shift+D",
        icon="account-group-outline",
        toolbar=True,
        labelled=True,
    ),
    _edit(
        "planet.clear_owners",
        Text("Clear Owners"),
        Text("Take all land back from the players"),
        lambda editor: editor.document.edit(Text("Clear owners"), clear_owners),
        group=_PLAYERS,
        icon="flag-remove-outline",
        enabled=lambda editor: any(layer.owner for layer in editor.document.committed.layers),
    ),
    *map(_table, TABLES),
    _edit(
        "planet.provinces",
        Text("Make Provinces…"),
        Text("Part the land into named regions, along rivers and ranges"),
        lambda editor: editor.dialogs.make_provinces(),
        group=_TABLES,
        submenu=True,
        icon="map-legend",
    ),
    types_action(
        "planet.types",
        Text("Define your own types of place, each with typed fields"),
        lambda editor: editor.define_types(),
    ),
    _edit(
        "planet.import_heights",
        Text("Import Heights…"),
        Text("Take the heights from an equirectangular picture"),
        lambda editor: editor.dialogs.import_heights(),
        group=_IMPORT,
        submenu=True,
        icon="image-outline",
    ),
    _edit(
        "planet.import_tiles",
        Text("Import Tiles…"),
        Text("Read back a CSV export that was changed in a spreadsheet"),
        lambda editor: editor.dialogs.import_tiles(),
        group=_IMPORT,
        submenu=True,
        icon="table-arrow-left",
    ),
    PlanetAction(
        "planet.larger_brush",
        Text("Larger Brush"),
        Text("Add a ring of tiles to the brush"),
        partial(_resize_brush, by=1),
        group=_BRUSH,
        shortcut="]",
        icon="plus-circle-outline",
        menu=Menu.NONE,
    ),
    PlanetAction(
        "planet.smaller_brush",
        Text("Smaller Brush"),
        Text("Take a ring of tiles from the brush"),
        partial(_resize_brush, by=-1),
        group=_BRUSH,
        shortcut="[",
        icon="minus-circle-outline",
        menu=Menu.NONE,
    ),
    _edit(
        "planet.merge",
        Text("Merge Edits"),
        Text("Keep the edits as they show at this subdivision, and forget finer ones"),
        lambda editor: editor.document.edit(Text("Merge edits"), merge_layers),
        group=_BRUSH,
        icon="layers-outline",
        enabled=lambda editor: len(editor.document.committed.layers) > 1,
        rare=True,
    ),
    *map(_material, (*range(1, 10), 0)),
)
