"""The actions that open, save and export documents."""

from collections.abc import Callable
from typing import Any

from workbench.art.missing import linked_pictures
from workbench.core import Text
from workbench.io.catalog import Catalog, KindEntry
from workbench_ui.app.exporting import Exporter
from workbench_ui.app.file_commands import FileCommands
from workbench_ui.app.printing import print_document
from workbench_ui.app.welcome import ask_for_a_job
from workbench_ui.editor.actions import Action, Key, Menu
from workbench_ui.editor.document import Document
from workbench_ui.editor.relinking import relink_picture

OPENING, SAVING, _EXPORTING = Text("Open"), Text("Save"), Text("Export")


def new_actions(catalog: Catalog) -> list[Action[FileCommands]]:
    return [_new(entry, number) for number, entry in enumerate(catalog.entries, start=1)]


def _new(entry: KindEntry, number: int) -> Action[FileCommands]:
    is_opened = bool(entry.folder_file)
    return Action(
        f"file.new.{entry.name}",
        Text("Open {kind} Folder…", kind=entry.title)
        if is_opened
        else Text("New {kind}", kind=entry.title),
        entry.summary,
        lambda files: files.new(entry),
        Menu.FILE,
        OPENING if is_opened else Text("New"),
        submenu=not is_opened,
        shortcut=f"Ctrl+{number}",
        icon=entry.icon,
    )


def _on_document(
    action_id: str,
    text: Text,
    hint: Text,
    run: Callable[[Any, Document[Any]], object],
    **details: Any,
) -> Action[Any]:
    return Action(
        action_id,
        text,
        hint,
        lambda part: part.window.document and run(part, part.window.document),
        Menu.FILE,
        **{"enabled": lambda part: part.window.document is not None, **details},
    )


def _has_linked_picture(files: FileCommands) -> bool:
    document = files.window.document
    return bool(document and linked_pictures(document.kind.art(document.committed)))


FILE_ACTIONS: tuple[Action[FileCommands], ...] = (
    Action(
        "file.new",
        Text("New of This Kind"),
        Text("Start another document like the current one"),
        FileCommands.new_like_current,
        Menu.NONE,
        Text("New"),
        shortcut=Key.New,
        icon="file-plus-outline",
    ),
    Action(
        "file.open",
        Text("Open…"),
        Text("Open documents or level files"),
        FileCommands.open_chosen,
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
        FileCommands.save,
        group=SAVING,
        shortcut=Key.Save,
        icon="content-save-outline",
        toolbar=True,
    ),
    _on_document(
        "file.save_as",
        Text("Save As…"),
        Text("Save the document under another name or in another format"),
        FileCommands.save_as,
        group=SAVING,
        shortcut="Ctrl+Shift+S",
    ),
    _on_document(
        "file.relink",
        Text("Relink a Picture…"),
        Text("Take a linked picture from another file, such as after renaming it"),
        lambda files, document: relink_picture(files.window, document),
        group=SAVING,
        enabled=_has_linked_picture,
        rare=True,
    ),
)

EXAMPLE_ACTIONS: tuple[Action[FileCommands], ...] = (
    Action(
        "help.welcome",
        Text("Welcome Page…"),
        Text("Choose a job, and open its example"),
        ask_for_a_job,
        Menu.HELP,
        Text("Examples"),
        icon="home-outline",
    ),
    Action(
        "help.examples",
        Text("Open the Examples"),
        Text("Open one example of each kind"),
        lambda files: files.open_examples(of_all=True),
        Menu.HELP,
        Text("Examples"),
        icon="lightbulb-on-outline",
    ),
)


def _goes_to_engines(exporter: Exporter) -> bool:
    document = exporter.window.document
    return document is not None and document.kind.merge is not None


EXPORT_ACTIONS: tuple[Action[Exporter], ...] = (
    _on_document(
        "file.export",
        Text("Export…"),
        Text("Write the document for another program"),
        Exporter.export_chosen,
        group=_EXPORTING,
        shortcut="Ctrl+Shift+E",
        icon="export",
        toolbar=True,
    ),
    _on_document(
        "file.export_game",
        Text("Export for a Game…"),
        Text("Write one .zip with the level, its art and, if you choose an engine, a small game"),
        lambda exporter, document: exporter.export_chosen(document, [".zip"]),
        group=_EXPORTING,
        enabled=_goes_to_engines,
        rare=True,
    ),
    _on_document(
        "file.export_again",
        Text("Export Again"),
        Text("Repeat this document's last export"),
        Exporter.export_again,
        group=_EXPORTING,
        shortcut="Ctrl+E",
    ),
    _on_document(
        "file.export_on_save",
        Text("Export on Every Save"),
        Text("Repeat this document's last export whenever it is saved"),
        Exporter.toggle_on_save,
        group=_EXPORTING,
        enabled=lambda exporter: exporter.last(exporter.window.document) is not None,
        checked=lambda exporter: exporter.runs_on_save(exporter.window.document),
        rare=True,
    ),
    _on_document(
        "file.live_link",
        Text("Live Link"),
        Text("Take the changes at each save in Tiled or LDtk, and export again at each save here"),
        Exporter.toggle_live,
        group=_EXPORTING,
        enabled=_goes_to_engines,
        checked=lambda exporter: exporter.is_live(exporter.window.document),
        rare=True,
    ),
    _on_document(
        "file.print",
        Text("Print…"),
        Text("Print the document"),
        lambda exporter, document: print_document(exporter.window, document),
        group=_EXPORTING,
        shortcut=Key.Print,
        icon="printer-outline",
    ),
)

LEAVING_ACTIONS: tuple[Action[FileCommands], ...] = (
    _on_document(
        "file.close",
        Text("Close Tab"),
        Text("Close the document"),
        FileCommands.close,
        shortcut="Ctrl+W | Ctrl+F4",
    ),
    Action(
        "file.quit",
        Text("Quit"),
        Text("Close the window; its tabs come back at the next start"),
        lambda files: files.window.close(),
        Menu.FILE,
        shortcut="Ctrl+Q",
    ),
)
