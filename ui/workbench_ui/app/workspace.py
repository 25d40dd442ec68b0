"""The open documents: their tabs, the docks around them and the status bar."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMainWindow

from workbench.core import DocumentError, Text
from workbench.io.catalog import Catalog
from workbench_ui.app.docks import Docks
from workbench_ui.app.page import Page
from workbench_ui.app.status import StatusBar
from workbench_ui.app.tabs import Tabs
from workbench_ui.editor.actions import Action, ActionSet
from workbench_ui.editor.docks import Dock
from workbench_ui.editor.document import Document
from workbench_ui.editor.refresh import Refresh
from workbench_ui.widgets.jobs import board
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.text_input import finish_typing_in

if TYPE_CHECKING:
    from workbench_ui.editor.base import Editor

Command = tuple[Action[Any], QAction]


class Workspace(QMainWindow):
    """The part of the main window that its commands work on."""

    document_added = Signal(object)
    documents_changed = Signal()
    """A document was opened, closed, saved or edited."""
    page_opened = Signal(object)
    """Announces the page that will be shown in the next turn."""
    page_chosen = Signal()
    saving = Signal(object, str)
    """A document's own file is about to be replaced by content with this digest."""

    def __init__(
        self, catalog: Catalog, settings: Settings, actions: Sequence[Action[Any]]
    ) -> None:
        super().__init__()
        self.catalog = catalog
        self.settings = settings
        self.commands = ActionSet(self, actions, settings)
        self.tabs = Tabs()
        self.docks = Docks(self)
        self.status = StatusBar()
        self.setStatusBar(self.status)
        self.tabs.currentChanged.connect(self.page_chosen)

    @property
    def page(self) -> Page | None:
        return self.tabs.current_page()

    @property
    def editor(self) -> "Editor[Any] | None":
        return self.page.editor if self.page else None

    @property
    def document(self) -> Document[Any] | None:
        return self.page.document if self.page else None

    def pages(self) -> list[Page]:
        return self.tabs.pages()

    def documents(self) -> list[Document[Any]]:
        return [page.document for page in self.pages()]

    def available_commands(self) -> list[Command]:
        """The window's own, and the current editor's."""
        return [*self.commands.pairs, *(self.editor.commands.pairs if self.editor else ())]

    def add_document(
        self, document: Document[Any], *, show: bool = True, warnings: Sequence[Text] = ()
    ) -> None:
        document.stepped.connect(self.documents_changed)
        document.stepped.connect(self.status.clearMessage)  # It spoke of an earlier edit.
        document.file_changed.connect(self.documents_changed)
        document.began.connect(self.commands.refresh)
        document.abandoned.connect(self.commands.refresh)
        document.refused.connect(self._explain_refusal)
        self.tabs.add_page(Page(document, warnings))
        self.document_added.emit(document)
        self.documents_changed.emit()
        if show:
            self.show_document(document)

    def show_document(self, document: Document[Any]) -> None:
        index = self.documents().index(document)
        if index == self.tabs.currentIndex():
            self.page_chosen.emit()
        else:
            self.tabs.setCurrentIndex(index)

    def show_soon(self, document: Document[Any]) -> None:
        """Build a document's editor now, and add its panels and show it in the next turn.

        Each half takes about a tenth of a second, so the user's input gets a turn between them.
        """
        page = self.pages()[self.documents().index(document)]
        if page.built:
            self.show_document(document)
            return
        page.setUpdatesEnabled(False)
        self.page_opened.emit(page)
        turn = QTimer(page, singleShot=True, interval=1)  # Closing the tab stops it.
        turn.timeout.connect(lambda: self.show_document(document))
        turn.start()

    def remove_document(self, document: Document[Any]) -> None:
        index = self.documents().index(document)
        page = self.pages()[index]
        self.tabs.removeTab(index)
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
        self.page_chosen.emit()
        for page in pages:
            page.dispose()

    def _explain_refusal(self, error: DocumentError) -> None:
        self.show_message(Text("Not changed: {why}", why=error.text))
