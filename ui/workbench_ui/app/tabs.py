"""The row of open documents."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTabWidget

from workbench_ui.app.page import Page
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_label, as_tooltip, tr

MODIFIED_MARK = " •"
_WIDEST_NAME = 200


class Tabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__(documentMode=True, tabsClosable=True, movable=True)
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
        for index, page in enumerate(self.pages()):
            document = page.document
            name = self.fontMetrics().elidedText(
                document.name, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME
            )
            title = as_label(name) + (MODIFIED_MARK if document.modified else "")
            if title != self.tabText(index):
                self.setTabText(index, title)
            self.setTabToolTip(index, as_tooltip(str(document.path or tr("Not saved yet"))))
