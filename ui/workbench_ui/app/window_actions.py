"""The actions of the Edit, Window and Help menus that every kind has."""

from functools import partial

from workbench.core import Text, verbatim
from workbench_ui import VERSION
from workbench_ui.app.palette import CommandPalette
from workbench_ui.app.shortcuts import ShortcutPage
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.actions import Action, Key, Menu
from workbench_ui.widgets.dialogs import run_dialog, tell
from workbench_ui.widgets.manual.asking import show_manual
from workbench_ui.widgets.translate import LANGUAGES

WindowAction = Action[Workspace]


def _choice(key: str, group: Text, hint: Text, value: str, text: Text) -> WindowAction:
    return Action(
        f"{key}.{value}",
        text,
        hint,
        lambda window: window.settings.set(key, value),
        Menu.WINDOW,
        group,
        submenu=True,
        checked=lambda window: window.settings.get(key, "system") == value,
    )


def _undo(window: Workspace) -> None:
    if window.editor:
        window.editor.undo_target().undo()


def _redo(window: Workspace) -> None:
    if window.editor:
        window.editor.undo_target().redo()


def _about(window: Workspace) -> None:
    detail = Text(
        "A level editor that checks the level while you draw it.\n"
        "Free software under the MIT licence. It uses Qt under the LGPL."
    )
    tell(window, verbatim(f"Level Workbench {VERSION}"), detail)


_history = partial(WindowAction, menu=Menu.EDIT, group=Text("History"), toolbar=True)
_EDIT: tuple[WindowAction, ...] = (
    _history(
        "edit.undo",
        Text("Undo"),
        Text("Take back the last step"),
        _undo,
        shortcut=Key.Undo,
        icon="undo",
        enabled=lambda window: window.editor is not None and window.editor.undo_target().can_undo,
    ),
    _history(
        "edit.redo",
        Text("Redo"),
        Text("Make the next step again"),
        _redo,
        shortcut="Ctrl+Shift+Z | Ctrl+Y",
        icon="redo",
        enabled=lambda window: window.editor is not None and window.editor.undo_target().can_redo,
    ),
)

_tabs = partial(
    WindowAction, menu=Menu.NONE, group=Text("Tabs"), enabled=lambda window: window.tabs.count() > 1
)
_WINDOW: tuple[WindowAction, ...] = (
    Action(
        "window.reset",
        Text("Reset Layout"),
        Text("Put every dock back in its first place"),
        lambda window: window.docks.reset(),
        Menu.WINDOW,
    ),
    Action(
        "window.next_dock",
        Text("Go to Next Dock"),
        Text("Move the keyboard through the docks and back to the level"),
        lambda window: window.docks.focus_next(window.page or window),
        Menu.NONE,
        shortcut="F6",
    ),
    _tabs(
        "window.next_tab",
        Text("Next Tab"),
        Text("Show the document to the right"),
        lambda window: window.tabs.step(1),
        shortcut="Ctrl+Tab | Ctrl+PgDown",
    ),
    _tabs(
        "window.previous_tab",
        Text("Previous Tab"),
        Text("Show the document to the left"),
        lambda window: window.tabs.step(-1),
        shortcut="Ctrl+Shift+Tab | Ctrl+PgUp",
    ),
)

_theme = partial(_choice, "theme", Text("Theme"), Text("Choose the window's colours"))
_language = partial(_choice, "language", Text("Language"), Text("Choose the language"))
_APPEARANCE: tuple[WindowAction, ...] = (
    Action(
        "reduced_motion",
        Text("Reduce Motion"),
        Text("Keep everything still unless you start it"),
        lambda window: window.settings.set("reduced_motion", not window.settings.reduced_motion),
        Menu.WINDOW,
        Text("Appearance"),
        checked=lambda window: window.settings.reduced_motion,
    ),
    _theme("system", Text("System Theme")),
    _theme("light", Text("Light Theme")),
    _theme("dark", Text("Dark Theme")),
    _language("system", Text("System Language")),
    *(_language(code, verbatim(name)) for code, name in LANGUAGES.items()),
)

_HELP: tuple[WindowAction, ...] = (
    Action(
        "help.manual",
        Text("Manual"),
        Text("Read and search the manual"),
        show_manual,
        Menu.HELP,
        shortcut="Shift+F1",
        icon="book-open-page-variant-outline",
    ),
    Action(
        "help.palette",
        Text("Find a Command…"),
        Text("Search every command by name"),
        lambda window: CommandPalette(window, window.available_commands()).choose_and_run(),
        Menu.HELP,
        shortcut="Ctrl+Shift+P | Ctrl+K",
        icon="magnify",
    ),
    Action(
        "help.shortcuts",
        Text("Keyboard Shortcuts…"),
        Text("See and change the keys"),
        lambda window: run_dialog(ShortcutPage(window)),
        Menu.HELP,
        shortcut="F1",
        icon="keyboard-outline",
    ),
    Action(
        "help.about",
        Text("About Level Workbench"),
        Text("Show the version and the licence"),
        _about,
        Menu.HELP,
        Text("About"),
    ),
)

WINDOW_ACTIONS = (*_EDIT, *_WINDOW, *_APPEARANCE, *_HELP)
