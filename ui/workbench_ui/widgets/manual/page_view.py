"""One page of the manual, in Qt's Markdown viewer."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImageReader,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from workbench_ui.widgets import theme
from workbench_ui.widgets.manual.sections import anchor_of, blocks_of

_MARGIN = 24
_CELL_PADDING = 5


class PageView(QTextBrowser):
    """Adds what Qt's Markdown lacks: anchors, spacing, and pictures that fit the width."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("manual")
        self.setFrameShape(QFrame.Shape.NoFrame)
        # Always on, since its coming and going would change the width that the pictures fit.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)
        self.url = QUrl()
        """What is on show. While `sourceChanged` is sent, `source` is still the page before."""
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._show_source)

    @property
    def page(self) -> Path:
        return Path(self.url.toLocalFile())

    def show_section(self, page: Path, anchor: str = "") -> None:
        url = QUrl.fromLocalFile(page)
        if anchor:
            url.setFragment(anchor)
        self.setSource(url, QTextDocument.ResourceType.MarkdownResource)

    def mark(self, words: Sequence[str]) -> None:
        """Highlight these words wherever the page has them."""
        marks = []
        look = QTextCharFormat()
        look.setBackground(theme.color("selected"))
        for word in words:
            cursor = self.document().find(word)
            while not cursor.isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor, mark.format = cursor, look
                marks.append(mark)
                cursor = self.document().find(word, cursor)
        self.setExtraSelections(marks)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_pictures()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._style()

    def _follow(self, link: QUrl) -> None:
        url = self.url.resolved(link)
        if url.isLocalFile() and url.path().endswith(".md"):
            self.show_section(Path(url.toLocalFile()), url.fragment())
        else:
            QDesktopServices.openUrl(url)

    def _show_source(self, url: QUrl) -> None:
        self.url = url
        self._style()
        self._fit_pictures()
        if url.hasFragment():
            self.scrollToAnchor(url.fragment())

    def _style(self) -> None:
        whole = QTextCursor(self.document())
        whole.beginEditBlock()  # So that the page is laid out once.
        for block in blocks_of(self.document()):
            _style_block(block)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        whole.endEditBlock()

    def _fit_pictures(self) -> None:
        cursor = self.document().find("\ufffc")
        while not cursor.isNull():
            picture = cursor.charFormat().toImageFormat()
            indent = cursor.blockFormat().indent()
            if items := cursor.currentList():
                indent += items.format().indent()
            room = self.viewport().width() - 2 * _MARGIN - 2
            room -= round(indent * self.document().indentWidth())
            if table := cursor.currentTable():
                room = room // table.columns() - 4 * _CELL_PADDING
            url = self.url.resolved(QUrl(picture.name()))
            reader = QImageReader(url.toLocalFile())
            size = reader.size()
            if size.isValid() and room > 0:
                size = size.scaled(
                    size.boundedTo(QSize(room, size.height())), Qt.AspectRatioMode.KeepAspectRatio
                )
                # Scaled here, since the viewer would do it without smoothing.
                reader.setScaledSize(size * self.devicePixelRatio())
                self.document().addResource(
                    QTextDocument.ResourceType.ImageResource, url, reader.read()
                )
                picture.setName(url.toString())
                picture.setWidth(size.width())
                picture.setHeight(size.height())
                cursor.setCharFormat(picture)
            cursor = self.document().find("\ufffc", cursor)


def _style_block(block: QTextBlock) -> None:
    cursor, shape = QTextCursor(block), block.blockFormat()
    if shape.headingLevel():
        shape.setTopMargin(22)
        shape.setBottomMargin(6)
    elif shape.hasProperty(QTextCharFormat.Property.BlockCodeFence):
        shape.setBackground(theme.color("window"))
        shape.setNonBreakableLines(False)
    cursor.setBlockFormat(shape)
    for part in block.textFormats():
        if part.format.anchorHref():
            cursor.setPosition(block.position() + part.start)
            cursor.setPosition(cursor.position() + part.length, QTextCursor.MoveMode.KeepAnchor)
            link = QTextCharFormat()
            link.setForeground(theme.color("accent"))
            cursor.mergeCharFormat(link)
    if shape.headingLevel():
        anchor = QTextCharFormat()
        anchor.setAnchor(True)
        anchor.setAnchorNames([anchor_of(block.text())])
        cursor.setPosition(block.position())
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(anchor)


def _style_table(table: QTextTable) -> None:
    shape = table.format()
    shape.setBorderCollapse(True)
    shape.setBorder(1)
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderBrush(theme.color("line"))
    shape.setCellPadding(_CELL_PADDING)
    shape.setTopMargin(8)
    shape.setBottomMargin(8)
    table.setFormat(shape)
