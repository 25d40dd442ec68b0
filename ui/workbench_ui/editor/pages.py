"""Painting pages, in one way for a PDF file and for the printer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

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
LEFT = Qt.AlignmentFlag.AlignLeft
MIDDLE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight
_PAPERS = {
    "a4": QPageSize.PageSizeId.A4,
    "a3": QPageSize.PageSizeId.A3,
    "letter": QPageSize.PageSizeId.Letter,
}
_GUTTER = 22
_LEADING = 1.12
_FINE = 8
"""The factor by which text is laid out too large, since Qt rounds the lines' heights."""
_LINES_KEPT_TOGETHER = 8
_INDENT = 3.5
_TINT = QColor("#f1ece0")


def paper_parameter() -> str:
    choices = {name: verbatim(name.capitalize()) for name in _PAPERS}
    return parameter("a4", Text("Paper"), Text("The size of the pages"), choices=choices)


def paper_of(options: Parameters) -> QPageSize:
    """The paper that an export's options name, or else A4."""
    return QPageSize(_PAPERS[getattr(options, "paper", "a4")])


class Pages(ABC):
    """Pages to paint. `painter` counts points from the corner, and so do a font's pixels."""

    def __init__(self, size: QPageSize) -> None:
        self.paper = size.rect(QPageSize.Unit.Point)
        """The rectangle of an upright page."""
        self.painter = QPainter()
        self.title = ""
        """The title that the file records. Set it before the first page."""

    @abstractmethod
    def new_page(self, *, landscape: bool = False) -> QRectF:
        """Begin a page, the first one too, and give its rectangle."""

    def close(self) -> None:
        if self.painter.isActive():
            self.painter.end()


class _DevicePages(Pages):
    def __init__(self, device: QPagedPaintDevice) -> None:
        super().__init__(device.pageLayout().pageSize())
        self._device = device

    def new_page(self, *, landscape: bool = False) -> QRectF:
        ways = QPageLayout.Orientation
        way = ways.Landscape if landscape else ways.Portrait
        layout = QPageLayout(self._device.pageLayout().pageSize(), way, QMarginsF())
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
        self.painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)


class Paragraph(NamedTuple):
    text: str
    font: QFont
    lead: str = ""
    """Words in bold before the text."""
    emphasis: Sequence[tuple[int, int, bool, bool]] = ()
    """Stretches of the text: each has a start and an end, and may be bold and italic."""
    quoted: bool = False
    """Whether it is set off in italics, on a tint."""


class TextBlock:
    """Paragraphs that are wrapped to a width."""

    def __init__(self, paragraphs: Sequence[Paragraph], width: float) -> None:
        self.width = width
        self._layouts = [
            _laid_out(each, width - 2 * _INDENT if each.quoted else width) for each in paragraphs
        ]
        self._lines = [
            (layout.lineAt(number), paragraph.quoted)
            for paragraph, layout in zip(paragraphs, self._layouts, strict=True)
            for number in range(layout.lineCount())
        ]
        self.heights = [line.height() * _LEADING / _FINE for line, _ in self._lines]
        self.height = sum(self.heights)

    def paint(self, painter: QPainter, corner: QPointF, color: QColor) -> None:
        top = 0.0
        for index, height in enumerate(self.heights):
            self.paint_line(painter, index, corner + QPointF(0, top), color)
            top += height

    def paint_line(self, painter: QPainter, index: int, corner: QPointF, color: QColor) -> None:
        line, is_quoted = self._lines[index]
        painter.save()
        painter.translate(corner)
        if is_quoted:
            painter.fillRect(QRectF(0, -0.2, self.width, self.heights[index] + 0.2), _TINT)
            painter.fillRect(QRectF(0, -0.2, 0.8, self.heights[index] + 0.2), color)
            painter.translate(_INDENT, 0)
        painter.scale(1 / _FINE, 1 / _FINE)
        painter.setPen(color)
        line.draw(painter, QPointF())
        painter.restore()


class PageFlow:
    """Fills pages from top to bottom, column by column. A page is begun when it is needed.

    `frame` paints the head and the foot in a new page's margins, and gives the room that is left.
    """

    def __init__(self, pages: Pages, margin: float, frame: Callable[[QRectF], QRectF]) -> None:
        self.painter = pages.painter
        self._pages, self._frame = pages, frame
        self._margins = QMarginsF(margin, margin, margin, margin)
        self.begin_section()

    def begin_section(self, columns: int = 1) -> None:
        """Have what follows start on a new page."""
        self._columns, self._room = self._columns_of_pages(columns), QRectF()

    def whole_page(self, *, landscape: bool = False) -> QRectF:
        """Begin a page, and give all of its room."""
        return self._frame(self._pages.new_page(landscape=landscape) - self._margins)

    @property
    def room(self) -> QRectF:
        """What is left of the present column."""
        if not self._room.width():
            self._room = next(self._columns)
        return QRectF(self._room)

    def take(self, height: float, keeping: float = 0) -> QRectF:
        """Take a strip of the column. It goes in the next unless `keeping` fits under it too."""
        if height + keeping > self.room.height():
            self._room = next(self._columns)
        strip = self.room
        strip.setHeight(height)
        self.skip(height)
        return strip

    def skip(self, height: float) -> None:
        self._room.setTop(self.room.top() + height)

    def write(self, paragraphs: Sequence[Paragraph], color: QColor) -> None:
        """Wrap and write paragraphs. A short run stays whole, and a heading with its text."""
        block = TextBlock(paragraphs, self.room.width())
        keeping = sum(block.heights[1:_LINES_KEPT_TOGETHER])
        for index, height in enumerate(block.heights):
            strip = self.take(height, 0 if index else keeping)
            block.paint_line(self.painter, index, strip.topLeft(), color)

    def _columns_of_pages(self, count: int) -> Iterator[QRectF]:
        while True:
            page = self.whole_page()
            step = (page.width() + _GUTTER) / count
            for column in range(count):
                yield QRectF(page.left() + column * step, page.top(), step - _GUTTER, page.height())


def write_line(
    painter: QPainter,
    place: QRectF,
    text: str,
    font: QFont,
    color: QColor,
    side: Qt.AlignmentFlag = LEFT,
) -> None:
    """Write one line, cut short if it is too long."""
    painter.setFont(font)
    painter.setPen(color)
    line = " ".join(text[:400].split())
    line = QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, place.width())
    painter.drawText(place, side | Qt.TextFlag.TextDontClip, line)


def _laid_out(paragraph: Paragraph, width: float) -> QTextLayout:
    font = QFont(paragraph.font)
    font.setPixelSize(font.pixelSize() * _FINE)
    font.setItalic(font.italic() or paragraph.quoted)
    layout = QTextLayout(text := paragraph.lead + " ".join(paragraph.text.split()), font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    lead, formats = len(paragraph.lead), []
    stretches = ((lead + start, lead + end, *how) for start, end, *how in paragraph.emphasis)
    for start, end, is_bold, is_italic in ((0, lead, True, False), *stretches):
        first, last = (len(text[:at].encode("utf-16-le", "replace")) // 2 for at in (start, end))
        formats.append(stretch := QTextLayout.FormatRange())
        stretch.start, stretch.length, stretch.format = first, last - first, QTextCharFormat()
        stretch.format.setFontWeight(QFont.Weight.Bold if is_bold else font.weight())
        stretch.format.setFontItalic(is_italic != paragraph.quoted)
    layout.setFormats(formats)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * _FINE)
    layout.endLayout()
    return layout


PaintPages = Callable[[Any, ExportRequest, Pages], Sequence[Text]]
"""Paints a state, off the interface thread, and returns warnings."""


@dataclass(frozen=True, kw_only=True)
class PagedExport(Export[Any]):
    """An export whose pages File > Print paints too."""

    paint: PaintPages


def pdf_export(title: Text, paint: PaintPages, options: type[Parameters]) -> PagedExport:
    def write(state: Any, request: ExportRequest) -> Output:
        start_without_display()
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setCreator("Level Workbench")
        writer.setResolution(POINTS_PER_INCH)
        writer.setPageSize(paper_of(request.options))
        warnings = paint_pages(paint, state, request, writer)
        return Output(bytes(buffer.data().data()), warnings)

    return PagedExport(".pdf", title, write, options, paint=paint)


def paint_pages(
    paint: PaintPages, state: object, request: ExportRequest, device: QPagedPaintDevice
) -> tuple[Text, ...]:
    pages = _DevicePages(device)
    try:
        return tuple(paint(state, request, pages))
    finally:
        pages.close()
