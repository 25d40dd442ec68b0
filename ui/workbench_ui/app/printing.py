"""File > Print: the pages of the kind's PDF, or else its picture on one page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from workbench.core import (
    CancelledError,
    DocumentError,
    Export,
    ExportRequest,
    Parameters,
    Progress,
    Text,
)
from workbench.io import backups
from workbench.io.files import exists, read_file
from workbench.io.protection import require_unprotected
from workbench_ui.app.print_preview import PrintPreview
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.document import Document
from workbench_ui.editor.pages import POINTS_PER_INCH, PagedExport, Pages, paint_pages, paper_of
from workbench_ui.widgets.dialogs import list_warnings, run_dialog, tell, wait_for

_MARGINS = QMarginsF(36, 36, 36, 36)


def print_document(window: Workspace, document: Document[Any]) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    export = document.entry.export_for(".pdf") or document.entry.export_for(".png")
    if export is None or not window.finish_editing(document):
        return
    paint = export.paint if isinstance(export, PagedExport) else partial(_paint_picture, export)
    state, target = document.committed, Path(document.name).with_suffix(export.suffix)

    def preview(chosen: Parameters, progress: Progress, pages: Pages) -> Sequence[Text]:
        return paint(state, ExportRequest(chosen, target, None, progress), pages)

    suggested = export.options()
    if window.editor:
        suggested = window.editor.suggest_export_options(suggested)
    if not run_dialog(asking := PrintPreview(window, export.title, suggested, preview)):
        return
    asking.form.finish_typing()
    options = asking.form.values
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document.name)
    if isinstance(export, PagedExport):
        printer.setPageSize(paper_of(options))
    dialog = QPrintDialog(printer, window)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    if not run_dialog(dialog):
        return
    printer.setResolution(POINTS_PER_INCH)
    printer.setFullPage(True)

    def work(progress: Progress) -> Sequence[Text]:
        if file := printer.outputFileName():
            _make_way(Path(file), document, options)
        request = ExportRequest(options, target, None, progress)
        return paint_pages(paint, state, request, printer)

    try:
        warnings = wait_for(window, Text("Printing {name}", name=document.name), work)
    except DocumentError as error:
        tell(window, Text("{name} was not printed.", name=document.name), error.text)
    except CancelledError:
        return
    else:
        if warnings:
            tell(window, Text("Printed {name}", name=document.name), list_warnings(warnings))


def _make_way(file: Path, document: Document[Any], options: Parameters) -> None:
    """Before printing to a file: refuse one that the document needs, and back up any other."""
    require_unprotected(document.kind, document.committed, [file], document.path, options)
    if exists(file) and (data := read_file(file)):
        backups.secure(file, data)


def _paint_picture(
    export: Export[Any], state: object, request: ExportRequest, pages: Pages
) -> Sequence[Text]:
    output = export.write(state, request)
    image = QImage.fromData(output.data)
    if image.isNull():
        raise DocumentError(Text("the picture is too large to print"))
    room = pages.new_page(landscape=image.width() > image.height()) - _MARGINS
    place = QRectF(room)
    place.setSize(QSizeF(image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(room.center())
    pages.painter.drawImage(place, image)
    return output.warnings
