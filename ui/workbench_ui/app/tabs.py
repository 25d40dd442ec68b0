"""The row of open documents."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget

from workbench_ui.app.page import Page
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_label, as_tooltip, tr

MODIFIED_MARK = " •"
_WIDEST_NAME, _NARROWEST_NAME = 200, 28


class Tabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__(documentMode=True, tabsClosable=True, movable=True)
        self.setObjectName("documents")
        # Qt would squeeze each title to three letters, and elide its mark, before it scrolled.
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setUsesScrollButtons(True)
        self.tabBar().setAccessibleName(tr("Open documents"))
        self.tabBar().setDrawBase(False)

    def pages(self) -> list[Page]:
        widgets = map(self.widget, range(self.count()))
        return [page for page in widgets if isinstance(page, Page)]

    def current_page(self) -> Page | None:
        page = self.currentWidget()
        return page if isinstance(page, Page) else None

    def add_page(self, page: Page) -> None:
        """Add it without announcing it as current, which would build its editor."""
        with QSignalBlocker(self):
            self.addTab(page, icon(page.document.entry.icon), "")

    def step(self, offset: int) -> None:
        self.setCurrentIndex((self.currentIndex() + offset) % self.count())

    def refresh_titles(self) -> None:
        width = self._room_for_a_name()
        for index, page in enumerate(self.pages()):
            document = page.document
            # The end of a long name tells it from its neighbours, but a short stub needs its start.
            is_stub = width < _WIDEST_NAME // 2
            where = Qt.TextElideMode.ElideRight if is_stub else Qt.TextElideMode.ElideMiddle
            name = self.fontMetrics().elidedText(document.name, where, width)
            title = as_label(name) + (MODIFIED_MARK if document.modified else "")
            if title != self.tabText(index):
                self.setTabText(index, title)
            place = document.path or tr("Not saved yet")
            self.setTabToolTip(index, as_tooltip(f"{document.name}\n{place}"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refresh_titles()

    def _room_for_a_name(self) -> int:
        """The width to which long names are cut, so that the row fits without scrolling."""
        measure, bar, pages = self.fontMetrics().horizontalAdvance, self.tabBar(), self.pages()
        room = self.width()
        for index, page in enumerate(pages):
            room -= bar.tabSizeHint(index).width() - measure(self.tabText(index)) + 1
            room -= measure(MODIFIED_MARK) if page.document.modified else 0
        names = [measure(page.document.name) for page in pages]
        widths = range(_WIDEST_NAME, _NARROWEST_NAME, -2)
        fitting = (each for each in widths if sum(min(name, each) for name in names) <= room)
        return next(fitting, _NARROWEST_NAME)
