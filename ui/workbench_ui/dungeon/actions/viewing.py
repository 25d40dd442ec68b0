"""The overlays, the isometric view, the play-test and the timeline."""

from functools import partial

from workbench.core import Text
from workbench_ui.dungeon.actions.tab import DungeonTab
from workbench_ui.dungeon.render.isometric import as_scene
from workbench_ui.dungeon.tools.toolkit import ISOMETRIC
from workbench_ui.editor.actions import Action, Menu, switch
from workbench_ui.editor.tools import POINTER

SPLITS, TORCHLIGHT = "dungeon.splits", "dungeon.torchlight"
ROUTE, DISTANCE, FLOOR_BELOW = "dungeon.route", "dungeon.distance", "dungeon.floor_below"
PLAYERS = "dungeon.players"

_overlay = partial(switch, group=Text("Overlays"), toolbar=True)
_replay = partial(Action[DungeonTab], group=Text("Timeline"), menu=Menu.NONE, edits=True)


def _copy_as_scene(editor: DungeonTab) -> None:
    document = editor.document
    if document.settle():
        make = partial(as_scene, document.committed, editor.current.index, editor.tileset())
        if scene := document.wait_for(Text("Making the scene"), lambda _: make()):
            editor.host.open_untitled("scene", scene)


ACTIONS: tuple[Action[DungeonTab], ...] = (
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
        Text("Show the way from the start to the goal, fetching keys"),
        shortcut="Shift+R",
        icon="map-marker-path",
    ),
    _overlay(
        DISTANCE,
        Text("Distance"),
        Text("Shade the floor from light to dark by its steps from the stairs"),
        shortcut="Shift+S",
        icon="gradient-horizontal",
        toolbar=False,
    ),
    _overlay(
        TORCHLIGHT,
        Text("Torchlight"),
        Text("Let the torches flicker and glow"),
        default=True,
        shortcut="Shift+F",
        icon="fire",
        toolbar=False,
    ),
    _overlay(
        FLOOR_BELOW,
        Text("Floor Below"),
        Text("Show the floor below this one too"),
        shortcut="Shift+B",
        icon="layers-outline",
        toolbar=False,
    ),
    Action(
        "dungeon.drawn",
        Text("Drawn Map"),
        Text("Show the map in ink with its room numbers, as it will print"),
        lambda editor: editor.show_in_ink(not editor.in_ink),
        Menu.VIEW,
        Text("Overlays"),
        shortcut="Shift+M",
        icon="fountain-pen-tip",
        toolbar=True,
        checked=lambda editor: editor.in_ink,
    ),
    _overlay(
        PLAYERS,
        Text("Players' View"),
        Text("Show only what the players know, as their exports do"),
        icon="account-eye-outline",
    ),
    Action(
        ISOMETRIC.id,
        ISOMETRIC.name,
        ISOMETRIC.hint,
        lambda editor: editor.tools.choose(POINTER if editor.isometric else ISOMETRIC),
        Menu.VIEW,
        Text("Overlays"),
        shortcut=ISOMETRIC.key,
        icon=ISOMETRIC.icon,
        toolbar=True,
        checked=lambda editor: editor.isometric,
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
    Action(
        "dungeon.copy_as_scene",
        Text("Copy as a New Scene"),
        Text("Open this floor as an isometric scene of its own"),
        _copy_as_scene,
        group=Text("Scene"),
        icon="home-city-outline",
    ),
)
