"""The dialog that asks how to print, and shows the pages as they will be."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from workbench.core import DocumentError, Parameters, Progress, Text
from workbench_ui.editor.pages import Pages, paper_of
from workbench_ui.editor.refresh import Refresh
from workbench_ui.widgets.basics import ScrollPanel, fit_on_screen
from workbench_ui.widgets.dialogs import FormDialog
from workbench_ui.widgets.form import ParameterForm
from workbench_ui.widgets.translate import tr

_MOST_PAGES = 8
_WIDTH = 700

Paint = Callable[[Parameters, Progress, Pages], Sequence[Text]]


class _EnoughPagesError(Exception):
    pass


class _PagePictures(Pages):
    def __init__(self, size: QPageSize, width: float) -> None:
        super().__init__(size)
        self.pictures: list[QImage] = []
        self._scale = width / self.paper.height()

    def new_page(self, *, landscape: bool = False) -> QRectF:
        if len(self.pictures) == _MOST_PAGES:
            raise _EnoughPagesError
        self.close()
        page = self.paper.transposed() if landscape else self.paper
        picture = QImage((page.size() * self._scale).toSize(), QImage.Format.Format_RGB32)
        self.pictures.append(picture)
        picture.fill(Qt.GlobalColor.white)
        self.painter.begin(picture)
        self.painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        self.painter.scale(self._scale, self._scale)
        return page


class PrintPreview(FormDialog):
    def __init__(self, parent: QWidget, title: Text, options: Parameters, paint: Paint) -> None:
        self.form = ParameterForm(options)
        self._shown = ScrollPanel()
        both = QWidget()
        self.form.setFixedWidth(300)
        row = QHBoxLayout(both)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.form, alignment=Qt.AlignmentFlag.AlignTop)
        row.addWidget(self._shown, stretch=1)
        super().__init__(
            parent,
            title,
            Text("Print…"),
            both,
            section="window.md#importing-exporting-and-printing",
        )
        fit_on_screen(self, _WIDTH + 400, 680)
        self.pages: list[QLabel] = []
        self._paint = paint
        self._refresh = Refresh(self, self._show, self._refuse, even_unseen=True)
        self.form.changed.connect(self._outdate)
        self.finished.connect(self._refresh.cancel)
        self._outdate()

    def _outdate(self) -> None:
        self.warn(Text("Drawing the pages…"))
        width = _WIDTH * self.devicePixelRatioF()
        self._refresh.request(partial(_first_pages, self._paint, self.form.values, width))

    def _refuse(self, error: DocumentError) -> None:
        self._show(([], [error.text]))

    def _show(self, found: tuple[list[QImage], Sequence[Text]]) -> None:
        pictures, warnings = found
        for old in self.pages:
            old.deleteLater()
        self.pages = [QLabel(alignment=Qt.AlignmentFlag.AlignCenter) for _ in pictures]
        for number, (page, picture) in enumerate(zip(self.pages, pictures, strict=True), 1):
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            page.setPixmap(QPixmap.fromImage(picture))
            page.setAccessibleName(tr("Page {number}", number=number))
            self._shown.column.addWidget(page)
        self.message.clear()
        if warnings:
            self.warn(warnings[0])


def _first_pages(
    paint: Paint, options: Parameters, width: float, progress: Progress
) -> tuple[list[QImage], Sequence[Text]]:
    pages = _PagePictures(paper_of(options), width)
    warnings: Sequence[Text] = [Text("The first {count} pages are shown.", count=_MOST_PAGES)]
    try:
        with suppress(_EnoughPagesError):
            warnings = paint(options, progress, pages)
    finally:
        pages.close()
    return pages.pictures, warnings
