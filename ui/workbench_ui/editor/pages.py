"""Painting pages, in one way for a PDF file and for the printer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from workbench.core import (
    DocumentError,
    Export,
    ExportRequest,
    Output,
    Parameters,
    Text,
    parameter,
    verbatim,
)
from workbench_ui.widgets.application import start_without_display

POINTS_PER_INCH = 72
_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


def paper_parameter() -> str:
    choices = {"a4": verbatim("A4"), "letter": verbatim("Letter")}
    return parameter("a4", Text("Paper"), Text("The size of the pages"), choices=choices)


class Pages:
    """`painter` works in points from the paper's corner; a font's pixels are points too."""

    def __init__(self, device: QPagedPaintDevice) -> None:
        self._device = device
        self.painter = QPainter()
        self.title = ""
        """For the file's own record. Set it before the first page."""

    def new_page(self, paper: str | None = "a4", *, landscape: bool = False) -> QRectF:
        """Begin a page, the first one too, and give its rectangle. None keeps the paper."""
        ways = QPageLayout.Orientation
        way = ways.Landscape if landscape else ways.Portrait
        size = QPageSize(_PAPERS[paper]) if paper else self._device.pageLayout().pageSize()
        layout = QPageLayout(size, way, QMarginsF())
        layout.setMode(QPageLayout.Mode.FullPageMode)
        self._device.setPageLayout(layout)
        if self.painter.isActive():
            self._device.newPage()
        else:
            self._begin()
        return layout.fullRect(QPageLayout.Unit.Point)

    def _begin(self) -> None:
        if isinstance(self._device, QPdfWriter):
            self._device.setTitle(self.title)
        if not self.painter.begin(self._device):
            raise DocumentError(Text("the printer cannot be used"))


PaintPages = Callable[[Any, ExportRequest, Pages], Sequence[Text]]
"""Paints a state, off the interface thread, and returns warnings."""


@dataclass(frozen=True, kw_only=True)
class PagedExport(Export[Any]):
    """File > Print paints the same pages."""

    paint: PaintPages


def pdf_export(title: Text, paint: PaintPages, options: type[Parameters]) -> PagedExport:
    def write(state: Any, request: ExportRequest) -> Output:
        start_without_display()
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setCreator("Level Workbench")
        writer.setResolution(POINTS_PER_INCH)
        warnings = paint_pages(paint, state, request, writer)
        return Output(bytes(buffer.data().data()), warnings)

    return PagedExport(".pdf", title, write, options, paint=paint)


def paint_pages(
    paint: PaintPages, state: object, request: ExportRequest, device: QPagedPaintDevice
) -> tuple[Text, ...]:
    pages = Pages(device)
    try:
        return tuple(paint(state, request, pages))
    finally:
        if pages.painter.isActive():
            pages.painter.end()
