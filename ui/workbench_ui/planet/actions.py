"""All that can be done to a planet from the menus, the toolbar and the keys."""

from functools import partial
from typing import TYPE_CHECKING

from workbench.core import Text
from workbench.planet import edits
from workbench.planet.colors import COLORINGS
from workbench.planet.model import PLAYERS
from workbench.planet.world.terrain import BIOME_TITLES, Biome
from workbench_ui.editor.actions import Action, Menu, switch, zoom_actions
from workbench_ui.planet import tools
from workbench_ui.planet.swatches import player_title

if TYPE_CHECKING:
    from workbench_ui.planet.editor import PlanetEditor

PlanetAction = Action["PlanetEditor"]

_LOOK, _GO, _PLAYERS, _BRUSH = Text("Look"), Text("Go"), Text("Players"), Text("Brush")


def _tool(tool: tools.Tool) -> PlanetAction:
    return PlanetAction(
        f"planet.{tool.name}",
        tool.title,
        tool.hint,
        lambda editor: editor.take(tool=tool),
        Menu.TOOLS,
        shortcut=tool.key,
        icon=tool.icon,
        checked=lambda editor: editor.kit.tool is tool,
    )


def _coloring(name: str, title: Text) -> PlanetAction:
    return PlanetAction(
        f"planet.color_by.{name}",
        title,
        Text("What the tiles' colours show"),
        lambda editor: editor.settings.set("planet.color_by", name),
        Menu.VIEW,
        Text("Colour By"),
        submenu=True,
        shortcut=f"Alt+{1 + list(COLORINGS).index(name)}",
        checked=lambda editor: editor.coloring.color_by == name,
    )


def _material(digit: int) -> PlanetAction:
    """A digit is a player while the owner brush is in hand, and otherwise a biome."""
    biome = Biome(digit - 1) if 1 <= digit <= len(Biome) else None
    title = player_title(digit)
    if biome is not None:
        title = Text("{biome} or {player}", biome=BIOME_TITLES[biome], player=title)

    def choose(editor: "PlanetEditor") -> None:
        if biome is None or editor.kit.tool is tools.OWNER:
            editor.take(tool=tools.OWNER, player=digit)
        else:
            editor.take(tool=tools.BIOME, biome=biome)

    hint = Text("Choose what the brush paints")
    group = Text("Paint With")
    return PlanetAction(
        f"planet.material.{digit}",
        title,
        hint,
        choose,
        group=group,
        submenu=True,
        shortcut=str(digit),
    )


def _resize_brush(editor: "PlanetEditor", by: int) -> None:
    editor.take(radius=min(max(editor.kit.radius + by, 0), tools.LARGEST_RADIUS))


_look = partial(switch, group=_LOOK, toolbar=True)

ACTIONS: tuple[PlanetAction, ...] = (
    *zoom_actions(
        lambda editor, factor: editor.stage.steer(editor.stage.camera.zoomed(factor)),
        lambda editor: editor.fit(),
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
        "planet.outlines",
        Text("Outlines"),
        Text("Draw lines between the tiles"),
        True,
        shortcut="Ctrl+G",
        icon="hexagon-multiple-outline",
    ),
    _look(
        "planet.pentagons_only",
        Text("Only Pentagons"),
        Text("Grey out everything but the twelve pentagons"),
        shortcut="Shift+P",
        icon="pentagon",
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
        Text("Turn slowly while the pointer is away and nothing is selected"),
        True,
        shortcut="F5",
        icon="axis-z-rotate-counterclockwise",
    ),
    *(_coloring(name, title) for name, title in COLORINGS.items()),
    *map(_tool, tools.TOOLS),
    PlanetAction(
        "planet.go_to",
        Text("Go to Tile"),
        Text("Type an id to fly to that tile"),
        lambda editor: editor.type_into(editor.inspector.number),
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
        shortcut="P",
        icon="pentagon-outline",
    ),
    PlanetAction(
        "planet.name",
        Text("Name Tile"),
        Text("Give the selected tile a name"),
        lambda editor: editor.type_into(editor.inspector.name.line),
        group=_GO,
        shortcut="F2",
        icon="label-outline",
        enabled=lambda editor: editor.selection.tile is not None,
    ),
    PlanetAction(
        "planet.divide",
        Text("Divide Land…"),
        Text("Share all the land equally among the players"),
        lambda editor: editor.divide_land(),
        group=_PLAYERS,
        shortcut="Ctrl+Shift+D",
        icon="account-group-outline",
        toolbar=True,
        labelled=True,
    ),
    PlanetAction(
        "planet.clear_owners",
        Text("Clear Owners"),
        Text("Take all land back from the players"),
        lambda editor: editor.document.edit(Text("Clear owners"), edits.clear_owners),
        group=_PLAYERS,
        icon="flag-remove-outline",
        enabled=lambda editor: any(layer.owner for layer in editor.document.committed.layers),
    ),
    PlanetAction(
        "planet.larger_brush",
        Text("Larger Brush"),
        Text("Add a ring of tiles to the brush"),
        partial(_resize_brush, by=1),
        group=_BRUSH,
        shortcut="]",
        icon="plus-circle-outline",
    ),
    PlanetAction(
        "planet.smaller_brush",
        Text("Smaller Brush"),
        Text("Take a ring of tiles from the brush"),
        partial(_resize_brush, by=-1),
        group=_BRUSH,
        shortcut="[",
        icon="minus-circle-outline",
    ),
    PlanetAction(
        "planet.merge",
        Text("Merge Edits"),
        Text("Keep the edits as they show at this subdivision, and forget finer ones"),
        lambda editor: editor.document.edit_in_background(Text("Merge edits"), edits.merge_layers),
        group=_BRUSH,
        icon="layers-outline",
        enabled=lambda editor: len(editor.document.committed.layers) > 1,
    ),
    *map(_material, (*range(1, PLAYERS + 1), 0)),
)
