"""The main window: tabs in the middle, and around them whatever the current editor offers."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from workbench.core import DocumentError, Text
from workbench.io.catalog import Catalog
from workbench_ui.app.docks import Docks
from workbench_ui.app.exporting import Exporter
from workbench_ui.app.file_commands import FileCommands
from workbench_ui.app.menus import Menus
from workbench_ui.app.page import Page
from workbench_ui.app.status import StatusBar
from workbench_ui.app.tabs import Tabs
from workbench_ui.app.watching import FileWatch
from workbench_ui.app.welcome import Welcome
from workbench_ui.app.window_actions import window_actions
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.base import Editor
from workbench_ui.editor.docks import PROBLEMS, Dock
from workbench_ui.editor.document import Document
from workbench_ui.editor.refresh import Refresh
from workbench_ui.widgets.jobs import board
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.text_input import finish_typing_in
from workbench_ui.widgets.theme import apply_theme
from workbench_ui.widgets.translate import install_language

_FIRST_SIZE = QSize(1360, 860)
_FRAME = QSize(16, 48)


class MainWindow(QMainWindow):
    first_painted = Signal()
    documents_changed = Signal()
    """A document was opened, closed, saved or edited."""
    page_shown = Signal()
    closing = Signal()
    """The user has agreed to quit; the tabs are still there."""

    def __init__(self, catalog: Catalog, settings: Settings) -> None:
        super().__init__()
        self.catalog: Catalog = catalog
        self.settings: Settings = settings
        self._painted = False
        settings.setParent(self)
        install_language(settings.get("language", ""))
        self._follow_theme()
        settings.changed.connect(self._setting_changed)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)

        self.file_commands: FileCommands = FileCommands(self)
        self.exporter: Exporter = Exporter(self)
        self.commands = ActionSet(self, window_actions(catalog), settings)
        self.tabs: Tabs = Tabs()
        self._middle = QStackedWidget()
        self._middle.addWidget(Welcome(self.commands, catalog))
        self._middle.addWidget(self.tabs)
        self.setCentralWidget(self._middle)
        self.setDockNestingEnabled(True)
        self.setAnimated(not settings.reduced_motion)
        self.setAcceptDrops(True)
        self.docks: Docks = Docks(self)
        self.menus: Menus = Menus(self)
        self.status = StatusBar()
        self.setStatusBar(self.status)

        self.status.problems_clicked.connect(lambda: self.bring_forward(PROBLEMS))
        self.tabs.currentChanged.connect(self._show_page)
        self.tabs.tabCloseRequested.connect(self.close_tab)
        self.documents_changed.connect(self._refresh)
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(_FIRST_SIZE))
        self._show_page()

    @property
    def page(self) -> Page | None:
        return self.tabs.current_page()

    @property
    def editor(self) -> Editor[Any] | None:
        return self.page.editor if self.page else None

    @property
    def document(self) -> Document[Any] | None:
        return self.page.document if self.page else None

    def pages(self) -> list[Page]:
        return self.tabs.pages()

    def documents(self) -> list[Document[Any]]:
        return [page.document for page in self.pages()]

    def add_document(self, document: Document[Any], *, show: bool = True) -> None:
        page = Page(document)
        FileWatch(document, self)
        document.stepped.connect(self.documents_changed)
        document.file_changed.connect(self.documents_changed)
        document.began.connect(self.commands.refresh)
        document.abandoned.connect(self.commands.refresh)
        document.refused.connect(self._explain_refusal)
        self.tabs.add_page(page)
        self.documents_changed.emit()
        if show:
            self.show_document(document)

    def show_document(self, document: Document[Any]) -> None:
        index = self.documents().index(document)
        if index == self.tabs.currentIndex():
            self._show_page()
        else:
            self.tabs.setCurrentIndex(index)

    def open_untitled(self, kind_name: str, state: object) -> None:
        self.file_commands.open_untitled(self.catalog.named(kind_name), state, unsaved=True)

    def close_tab(self, index: int) -> None:
        page = self.pages()[index]
        if self.file_commands.may_close(page.document):
            self.tabs.removeTab(self.tabs.indexOf(page))
            page.dispose()
            self.documents_changed.emit()

    def show_message(self, text: Text) -> None:
        self.status.show_message(text)

    def bring_forward(self, dock: Dock) -> None:
        self.docks.bring_forward(dock)

    def finish_editing(self, document: Document[Any]) -> bool:
        """Let what is being typed or generated reach it. False if the user stopped waiting."""
        finish_typing_in(QApplication.focusWidget())
        return document.settle()

    def is_settled(self) -> bool:
        working = any(run.job.awaited for run in board().runs)
        working |= any(each.busy for each in self.findChildren(Refresh))
        return not working and all(page.is_settled() for page in self.pages())

    def dispose(self) -> None:
        """Close every tab without asking."""
        pages = self.pages()
        self.tabs.blockSignals(True)
        self.tabs.clear()
        self._show_page()
        for page in pages:
            page.dispose()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(all(self.file_commands.may_close(each) for each in self.documents()))
        if event.isAccepted():
            self.closing.emit()
            self.dispose()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            self.first_painted.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # The file manager is held until this returns, and opening may end in a question.
        QTimer.singleShot(0, self, lambda: self.file_commands.open_paths(paths))

    def _show_page(self) -> None:
        page = self.page
        self._middle.setCurrentIndex(0 if page is None else 1)
        if page is not None and not page.built:
            self._build(page)
        self.docks.show_panels(page.panels if page else {})
        self.menus.rebuild()
        self.status.show_position("")
        self._refresh()
        if page is not None:
            page.setFocus()
        self.page_shown.emit()

    def _build(self, page: Page) -> None:
        page.build(self)
        if (editor := page.editor) is not None:
            editor.position_changed.connect(self.status.show_position)
            editor.conditions_changed.connect(self.commands.refresh)
            editor.commands.refresh()
            page.problems.checked.connect(self._refresh)

    def _refresh(self) -> None:
        self.commands.refresh()
        self.tabs.refresh_titles()
        page = self.page
        self.status.show_problems(page.problems.problems if page and page.editor else None)
        title = "Level Workbench"
        if page is not None:
            title = f"{page.document.name.replace('[*]', '[*][*]')}[*] – {title}"
        self.setWindowTitle(title)
        self.setWindowModified(page is not None and page.document.modified)

    def _explain_refusal(self, error: DocumentError) -> None:
        self.show_message(Text("Not changed: {why}", why=error.text))

    def _setting_changed(self, key: str) -> None:
        if key == "theme":
            self._follow_theme()
        elif key == "reduced_motion":
            self.setAnimated(not self.settings.reduced_motion)
        elif key == "language":
            self.show_message(Text("The language changes at the next start"))

    def _follow_theme(self) -> None:
        apply_theme(self.settings.get("theme", "system"))
