"""Pointing a document's linked picture at another file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from workbench.art.missing import is_missing, linked_pictures, with_picture_moved
from workbench.core import Text
from workbench.io.files import exists
from workbench_ui.editor.document import Document
from workbench_ui.widgets.dialogs import FormDialog, run_dialog
from workbench_ui.widgets.translate import tr


def relink_picture(parent: QWidget, document: Document[Any]) -> None:
    """Ask which picture, if there are several, and where it is now. Missing ones come first."""
    links = linked_pictures(document.kind.art(document.committed))
    links.sort(key=is_missing, reverse=True)
    choice = QComboBox()
    choice.setAccessibleName(tr("Pictures"))
    for link in links:
        choice.addItem(tr("{path} (missing)", path=link) if is_missing(link) else link)
    if len(links) > 1:
        dialog = FormDialog(
            parent,
            Text("Relink a Picture"),
            Text("Choose a File…"),
            choice,
            section="window.md#your-own-pictures",
        )
        if not run_dialog(dialog):
            return
    if change := ask_new_link(parent, document, links[choice.currentIndex()]):
        document.edit(Text("Relink picture"), change)


def ask_new_link(
    parent: QWidget, document: Document[Any], link: str
) -> Callable[[Any], Any] | None:
    """Ask for the file that takes a linked picture's place, and return the edit."""
    from workbench_ui.editor.sheets import choose_sheet, read_sheet  # It loads numpy.

    folder = next((each for each in Path(link).parents if exists(each)), document.folder)
    sheet = choose_sheet(parent, folder, Text("Find {name}", name=Path(link).name))
    if sheet is None or read_sheet(parent, sheet) is None:
        return None
    return partial(with_picture_moved, document.kind, old=link, new=Path(sheet.path))
