"""Turning the view, playing the paths, and comparing the orders."""

import math
from functools import partial

from workbench.core import Text
from workbench_ui.editor.actions import PLAY, Action, Menu, play_action, switch
from workbench_ui.scene.services.playback import Playback
from workbench_ui.scene.services.walking import Stroll

NUMBERS_SETTING = "scene.numbers"

_playing = partial(
    Action[Playback], group=PLAY, toolbar=True, edits=True, enabled=lambda it: it.can_play
)
_turning = partial(Action[Playback], menu=Menu.VIEW, group=Text("Turn"), toolbar=True)
_ordering = partial(Action[Playback], menu=Menu.VIEW, group=Text("Order"))
_cutting = partial(Action[Playback], menu=Menu.VIEW, group=Text("Cutaway"), toolbar=True)

PLAY_ACTION: Action[Stroll] = play_action(
    Text("Walk a figure through the scene"), Stroll.toggle, lambda it: it.scene is not None
)
VIEWING_ACTIONS: tuple[Action[Playback], ...] = (
    _turning(
        "scene.view_left",
        Text("Turn View Left"),
        Text("Turn the view a quarter anticlockwise"),
        lambda it: it.turn_view(-1),
        shortcut="[",
        icon="rotate-left",
    ),
    _turning(
        "scene.view_right",
        Text("Turn View Right"),
        Text("Turn the view a quarter clockwise"),
        lambda it: it.turn_view(1),
        shortcut="]",
        icon="rotate-right",
    ),
    _cutting(
        "scene.cut_lower",
        Text("Cut Away More"),
        Text("Hide the top half unit, to work behind a hill or under a roof"),
        lambda it: it.cut_away(-1),
        shortcut="C",
        icon="arrow-collapse-down",
    ),
    _cutting(
        "scene.cut_higher",
        Text("Cut Away Less"),
        Text("Show half a unit more of what was cut away"),
        lambda it: it.cut_away(1),
        shortcut="Shift+C",
        icon="arrow-expand-up",
        enabled=lambda it: it.ceiling < math.inf,
    ),
    _playing(
        "scene.animate",
        Text("Play Paths"),
        Text("Start or pause the objects that have paths"),
        lambda it: it.play(not it.frames.running),
        shortcut="Ctrl+F5",
        icon="motion-play-outline",
        checked=lambda it: it.frames.running,
    ),
    _playing(
        "scene.rewind",
        Text("Rewind"),
        Text("Stop, with every object where it was placed"),
        Playback.rewind,
        shortcut="Shift+F5",
        icon="skip-previous",
        toolbar=False,
    ),
    _ordering(
        "scene.sum_order",
        Text("Show the Usual Order’s Mistakes"),
        Text("Draw by x + y, as most engines do, and outline what that gets wrong"),
        lambda it: it.choose_order(exact=not it.exact),
        shortcut="O",
        icon="sort-variant-remove",
        checked=lambda it: not it.exact,
    ),
    _ordering(
        "scene.alternate",
        Text("Compare the Two Orders"),
        Text("Swap the exact order and the usual x + y order every 3 seconds"),
        lambda it: it.alternate(not it.turns.running),
        shortcut="A",
        icon="swap-horizontal",
        checked=lambda it: it.turns.running,
    ),
)
NUMBERS_ACTION = switch(
    NUMBERS_SETTING,
    Text("Draw-Order Numbers"),
    Text("Number the objects in the order that they are drawn"),
    group=Text("Order"),
    shortcut="N",
    icon="numeric",
)
