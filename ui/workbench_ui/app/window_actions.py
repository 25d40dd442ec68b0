"""The actions that the window has whatever is open."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from workbench.core import Text, verbatim
from workbench.io.catalog import Catalog, KindEntry
from workbench_ui import VERSION
from workbench_ui.app.palette import CommandPalette
from workbench_ui.app.shortcuts import ShortcutPage
from workbench_ui.editor.actions import Action, Key, Menu
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import run_dialog, tell
from workbench_ui.widgets.translate import LANGUAGES

if TYPE_CHECKING:
    from workbench_ui.app.window import MainWindow

Command = Action["MainWindow"]

OPENING = Text("Open")
SAVING = Text("Save")


def window_actions(catalog: Catalog) -> list[Command]:
    return [
        *(_new(entry, number) for number, entry in enumerate(catalog.entries, start=1)),
        *_FILE,
        *_EDIT,
        *_WINDOW,
        *_APPEARANCE,
        *_HELP,
    ]


def _new(entry: KindEntry, number: int) -> Command:
    return Action(
        f"file.new.{entry.name}",
        Text("New {kind}", kind=entry.title),
        entry.summary,
        lambda window: window.file_commands.new(entry),
        Menu.FILE,
        Text("New"),
        submenu=True,
        shortcut=f"Ctrl+Alt+{number}",
        icon=entry.icon,
    )


def _on_document(
    action_id: str,
    text: Text,
    hint: Text,
    run: Callable[["MainWindow", Document[Any]], object],
    **details: Any,
) -> Command:
    return Action(
        action_id,
        text,
        hint,
        lambda window: window.document and run(window, window.document),
        Menu.FILE,
        **{"enabled": lambda window: window.document is not None, **details},
    )


def _choice(key: str, group: Text, hint: Text, value: str, text: Text) -> Command:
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


def _undo(window: "MainWindow") -> None:
    if window.editor:
        window.editor.undo_target().undo()


def _redo(window: "MainWindow") -> None:
    if window.editor:
        window.editor.undo_target().redo()


def _about(window: "MainWindow") -> None:
    detail = Text(
        "A level editor that checks the level while you draw it.\n"
        "Free software under the MIT licence. It uses Qt under the LGPL."
    )
    tell(window, verbatim(f"Level Workbench {VERSION}"), detail)


_FILE: tuple[Command, ...] = (
    Action(
        "file.new",
        Text("New of This Kind"),
        Text("Start another document like the current one"),
        lambda window: window.file_commands.new(
            window.document.entry if window.document else window.catalog.entries[0]
        ),
        Menu.FILE,
        Text("New"),
        submenu=True,
        shortcut=Key.New,
        icon="file-plus-outline",
    ),
    Action(
        "file.open",
        Text("Open…"),
        Text("Open documents or level files"),
        lambda window: window.file_commands.open_chosen(),
        Menu.FILE,
        OPENING,
        shortcut=Key.Open,
        icon="folder-open-outline",
        toolbar=True,
    ),
    _on_document(
        "file.save",
        Text("Save"),
        Text("Save the document"),
        lambda window, document: window.file_commands.save(document),
        group=SAVING,
        shortcut=Key.Save,
        icon="content-save-outline",
        toolbar=True,
    ),
    _on_document(
        "file.save_as",
        Text("Save As…"),
        Text("Save the document under another name or in another format"),
        lambda window, document: window.file_commands.save_as(document),
        group=SAVING,
        shortcut="Ctrl+Shift+S",
    ),
    _on_document(
        "file.export",
        Text("Export…"),
        Text("Write the document for another program"),
        lambda window, document: window.exporter.export_chosen(document),
        group=Text("Export"),
        shortcut="Ctrl+Shift+E",
        icon="export",
        toolbar=True,
    ),
    _on_document(
        "file.export_again",
        Text("Export Again"),
        Text("Repeat this document's last export"),
        lambda window, document: window.exporter.export_again(document),
        group=Text("Export"),
        shortcut="Ctrl+E",
    ),
    _on_document(
        "file.export_on_save",
        Text("Export on Every Save"),
        Text("Repeat this document's last export whenever it is saved"),
        lambda window, document: window.exporter.toggle_on_save(document),
        group=Text("Export"),
        enabled=lambda window: window.exporter.last(window.document) is not None,
        checked=lambda window: window.exporter.runs_on_save(window.document),
    ),
    _on_document(
        "file.close",
        Text("Close Tab"),
        Text("Close the document"),
        lambda window, _: window.close_tab(window.tabs.currentIndex()),
        shortcut="Ctrl+W | Ctrl+F4",
    ),
    Action(
        "file.quit",
        Text("Quit"),
        Text("Close the window; its tabs come back at the next start"),
        lambda window: window.close(),
        Menu.FILE,
        shortcut="Ctrl+Q",
    ),
)

_history = partial(Command, menu=Menu.EDIT, group=Text("History"), toolbar=True)
_EDIT: tuple[Command, ...] = (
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
    Command, menu=Menu.WINDOW, group=Text("Tabs"), enabled=lambda window: window.tabs.count() > 1
)
_WINDOW: tuple[Command, ...] = (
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
        Menu.WINDOW,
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
_APPEARANCE: tuple[Command, ...] = (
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

_HELP: tuple[Command, ...] = (
    Action(
        "help.palette",
        Text("Find a Command…"),
        Text("Search every command by name"),
        lambda window: CommandPalette(window, window.menus.pairs()).choose_and_run(),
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
        "help.examples",
        Text("Open the Examples"),
        Text("Open one example of each kind"),
        lambda window: window.file_commands.open_examples(),
        Menu.HELP,
        icon="lightbulb-on-outline",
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
