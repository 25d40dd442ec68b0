"""Actions are data. Menus, toolbars, the command palette and the shortcut page are made of them."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication

from workbench.core import Text
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.text_input import finish_typing_in
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_label, tr

Target = TypeVar("Target")
Part = TypeVar("Part")
Key = QKeySequence.StandardKey


class Menu(Enum):
    """Where an action is listed. The command palette and the shortcut page list them all."""

    FILE = auto()
    EDIT = auto()
    VIEW = auto()
    KIND = auto()
    """The menu that bears the kind's name."""
    WINDOW = auto()
    HELP = auto()
    TOOLS = auto()
    """No menu, but a button in the Tools dock, under its group's heading."""
    NONE = auto()
    """No menu: the action has a key, or a place on the dock or the bar that it concerns."""


@dataclass(frozen=True)
class Action(Generic[Target]):
    """Something that can be done to a window or an editor. Users' shortcuts are stored by `id`."""

    id: str
    text: Text
    hint: Text
    run: Callable[[Target], object]
    menu: Menu = Menu.KIND
    group: Text | None = None
    """Actions of one group stand together."""
    submenu: bool = False
    """Show the group as a submenu."""
    shortcut: str | Key = ""
    icon: str = ""
    toolbar: bool = False
    labelled: bool = False
    """Show the text beside the icon in the toolbar."""
    enabled: Callable[[Target], bool] = lambda target: True
    checked: Callable[[Target], bool] | None = None
    rare: bool = False
    """Show it only while it is enabled."""
    edits: bool = False
    """Whether it is off in play mode, as everything in the Tools dock is."""
    former_id: str = ""
    """The id under which an earlier release stored a user's shortcut for it."""

    def default_keys(self) -> list[QKeySequence]:
        if isinstance(self.shortcut, str):
            spelled = self.shortcut
            if sys.platform == "darwin":
                # There Qt's Ctrl is the command key, whose Tab the system takes. Meta is Control.
                spelled = re.sub(r"Ctrl(?=(\+Shift)?\+Tab)", "Meta", spelled)
            return [QKeySequence(keys) for keys in spelled.split(" | ") if keys]
        # Qt also lists keys such as F14 and "Open", which hardly any keyboard has.
        bindings = QKeySequence.keyBindings(self.shortcut)
        return [keys for keys in bindings if "+" in keys.toString()] or bindings

    def chosen_keys(self, settings: Settings) -> list[QKeySequence] | None:
        """The user's own shortcut, or None if they have left the default."""
        stored = settings.get("shortcuts", dict[str, object]())
        chosen = stored.get(self.id, stored.get(self.former_id))
        return ([QKeySequence(chosen)] if chosen else []) if isinstance(chosen, str) else None

    def keys(self, settings: Settings) -> list[QKeySequence]:
        chosen = self.chosen_keys(settings)
        return self.default_keys() if chosen is None else chosen


def keys_of(
    actions: Sequence[Action[Any]], settings: Settings, beside: Sequence[Action[Any]] = ()
) -> list[list[QKeySequence]]:
    """The keys of each action.

    A default gives way to a key that the user chose for another of them, or for one `beside` them.
    """
    taken = [keys for each in (*actions, *beside) for keys in each.chosen_keys(settings) or ()]
    return [
        [keys for keys in action.default_keys() if keys not in taken] if own is None else own
        for action, own in ((each, each.chosen_keys(settings)) for each in actions)
    ]


def with_former_ids(
    actions: Iterable[Action[Any]], former_ids: Mapping[str, str]
) -> tuple[Action[Any], ...]:
    """The actions, each with the id that `former_ids` gives for its present one."""
    return tuple(replace(each, former_id=former_ids.get(each.id, "")) for each in actions)


def actions_on(
    part: Callable[[Target], Part], actions: Iterable[Action[Part]]
) -> tuple[Action[Target], ...]:
    """Actions that were written for a part of a target, and so need not know the whole."""

    def lifted(action: Action[Part]) -> Action[Any]:
        def through(function: Callable[[Part], Any]) -> Callable[[Any], Any]:
            return lambda target: function(part(target))

        checked = action.checked and through(action.checked)
        run, enabled = through(action.run), through(action.enabled)
        return replace(action, run=run, enabled=enabled, checked=checked)

    return tuple(map(lifted, actions))


class ActionSet(QObject):
    """The live `QAction` for each of a target's actions."""

    def __init__(
        self,
        target: QObject,
        actions: Sequence[Action[Any]],
        settings: Settings,
        beside: Sequence[Action[Any]] = (),
    ) -> None:
        super().__init__(target)
        self._target = target
        self.actions, self._beside = actions, beside
        self._settings = settings
        self.playing = False
        self.pairs = [(action, self._bind(action)) for action in actions]
        self._by_id = {action.id: bound for action, bound in self.pairs}
        self._assign_keys()
        settings.changed.connect(self._setting_changed)

    def __getitem__(self, action_id: str) -> QAction:
        return self._by_id[action_id]

    def refresh(self) -> None:
        for action, bound in self.pairs:
            is_off = self.playing and (action.edits or action.menu is Menu.TOOLS)
            is_enabled = not is_off and action.enabled(self._target)
            bound.setVisible(is_enabled or not action.rare)
            bound.setEnabled(is_enabled)
            if action.checked:
                bound.setChecked(action.checked(self._target))

    def _bind(self, action: Action[Any]) -> QAction:
        bound = QAction(as_label(tr(action.text)), self)
        bound.setObjectName(action.id)
        bound.setStatusTip(tr(action.hint))
        bound.setCheckable(action.checked is not None)
        if action.icon:
            bound.setIcon(icon(action.icon))
            # An icon would take the place of the tick.
            bound.setIconVisibleInMenu(action.checked is None)
        bound.triggered.connect(partial(self._run, action))
        return bound

    def _run(self, action: Action[Any], _checked: bool = False) -> None:
        finish_typing_in(QApplication.focusWidget())
        action.run(self._target)
        self.refresh()

    def _setting_changed(self, key: str) -> None:
        if key == "shortcuts":
            self._assign_keys()
        self.refresh()

    def _assign_keys(self) -> None:
        shortcuts = keys_of(self.actions, self._settings, self._beside)
        for (action, bound), own in zip(self.pairs, shortcuts, strict=True):
            bound.setShortcuts(own)
            keys = bound.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            title = tr(action.text) + (f"  ({keys})" if keys else "")
            bound.setToolTip(f"{title}\n{tr(action.hint)}")


_TURNS = {
    "turn_right": (Text("Turn Clockwise"), "T", "rotate-right"),
    "turn_left": (Text("Turn Anticlockwise"), "Shift+T", "rotate-left"),
    "mirror": (Text("Mirror Left to Right"), "Shift+H", "flip-horizontal"),
    "flip": (Text("Mirror Top to Bottom"), "Shift+V", "flip-vertical"),
}


def turn_action(
    name: str, hint: Text, run: Callable[[Target, Text], object], **details: Any
) -> Action[Target]:
    """A kind's `turn_right`, `turn_left`, `mirror` or `flip`. `run` is given the step's label."""
    text, shortcut, icon_name = _TURNS[name]
    return Action(
        f"edit.{name}",
        text,
        hint,
        lambda target: run(target, text),
        Menu.EDIT,
        Text("Turn"),
        shortcut=shortcut,
        icon=icon_name,
        **details,
    )


PLAY = Text("Play")


def play_action(
    hint: Text,
    toggle: Callable[[Target], object],
    is_playing: Callable[[Target], bool],
    can_play: Callable[[Target], bool] = lambda target: True,
) -> Action[Target]:
    """What F5 does. It is the first of a kind's actions, and so has one place in every kind."""
    return Action(
        "play",
        PLAY,
        hint,
        toggle,
        group=PLAY,
        shortcut="F5",
        icon="play",
        toolbar=True,
        labelled=True,
        enabled=can_play,
        checked=is_playing,
    )


def types_action(action_id: str, hint: Text, run: Callable[[Target], object]) -> Action[Target]:
    """The command that opens a kind's dialog of types."""
    return Action(
        action_id,
        Text("Define Types…"),
        hint,
        run,
        Menu.EDIT,
        Text("Types"),
        shortcut="Shift+O",
        icon="shape-plus",
        edits=True,
    )


def grid_switch(key: str, default: bool = False) -> Action[Any]:
    """The switch for lines between the cells, which is stored as the setting `key`."""
    return switch(
        key,
        Text("Grid"),
        Text("Draw lines between the cells"),
        default,
        group=Text("Zoom"),
        shortcut="Ctrl+G",
        icon="grid",
        toolbar=True,
    )


def zoom_actions(
    zoom: Callable[[Target, float], object], fit: Callable[[Target], object]
) -> tuple[Action[Target], ...]:
    """The same zoom commands for every view; `zoom` is given a factor."""
    view = partial(Action[Target], menu=Menu.VIEW, group=Text("Zoom"), toolbar=True)
    return (
        view(
            "view.zoom_in",
            Text("Zoom In"),
            Text("Look closer"),
            lambda target: zoom(target, 1.25),
            shortcut="Ctrl++ | Ctrl+=",
            icon="magnify-plus-outline",
        ),
        view(
            "view.zoom_out",
            Text("Zoom Out"),
            Text("See more"),
            lambda target: zoom(target, 0.8),
            shortcut="Ctrl+-",
            icon="magnify-minus-outline",
        ),
        view(
            "view.fit",
            Text("Fit to Window"),
            Text("Show the whole level"),
            fit,
            shortcut="Ctrl+0",
            icon="fit-to-screen-outline",
        ),
    )


def switch(key: str, text: Text, hint: Text, default: bool = False, **details: Any) -> Action[Any]:
    """An action that turns the setting `key` on and off, for a target that has `settings`."""
    return Action(
        key,
        text,
        hint,
        lambda target: target.settings.toggle(key, default),
        checked=lambda target: target.settings.get(key, default),
        **{"menu": Menu.VIEW, **details},
    )
