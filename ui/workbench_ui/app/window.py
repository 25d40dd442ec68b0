"""The main window: tabs in the middle, and around them whatever the current editor offers."""

from operator import attrgetter
from pathlib import Path
from typing import Any

from PySide6.QtCore import QKeyCombination, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication, QStackedWidget

from workbench.core import Text, verbatim
from workbench.io.catalog import Catalog
from workbench_ui.app.exporting import Exporter
from workbench_ui.app.file_actions import (
    EXAMPLE_ACTIONS,
    EXPORT_ACTIONS,
    FILE_ACTIONS,
    LEAVING_ACTIONS,
    new_actions,
)
from workbench_ui.app.file_commands import FileCommands
from workbench_ui.app.full_screen import FULL_SCREEN, FullScreen
from workbench_ui.app.menus import Menus
from workbench_ui.app.page import Page
from workbench_ui.app.watching import FileWatch
from workbench_ui.app.welcome import welcome_page
from workbench_ui.app.window_actions import WINDOW_ACTIONS
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.actions import Action, actions_on
from workbench_ui.editor.docks import PROBLEMS
from workbench_ui.editor.document import Document
from workbench_ui.widgets.basics import fit_on_screen
from workbench_ui.widgets.keys import latin_key
from workbench_ui.widgets.manual.asking import set_section
from workbench_ui.widgets.settings import Settings
from workbench_ui.widgets.theme import apply_theme
from workbench_ui.widgets.translate import install_language, translator_of


class MainWindow(Workspace):
    first_painted = Signal()
    page_shown = Signal()
    closing = Signal()
    """The user has agreed to quit; the tabs are still there."""

    def __init__(self, catalog: Catalog, settings: Settings) -> None:
        install_language(settings.get("language", ""))
        apply_theme(settings.get("theme", "system"))
        super().__init__(catalog, settings, _actions(catalog))
        self._painted = False
        settings.setParent(self)
        settings.changed.connect(self._setting_changed)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)

        self.file_commands = FileCommands(self)
        self.exporter = Exporter(self, self.file_commands)
        self._middle = QStackedWidget()
        self.welcome = welcome_page(self.file_commands)
        self._middle.addWidget(self.welcome)
        self._middle.addWidget(self.tabs)
        self.setCentralWidget(self._middle)
        self.setAnimated(not settings.reduced_motion)
        self.setAcceptDrops(True)
        self.menus = Menus(self, self.file_commands)
        self.full_screen = FullScreen(self, self.menus.toolbar)

        self.status.problems_clicked.connect(self._show_first_problem)
        self.page_opened.connect(lambda page: page.begin(self))
        self.page_chosen.connect(self._show_page)
        self.tabs.tabCloseRequested.connect(self.close_tab)
        self.document_added.connect(lambda document: FileWatch(document, self))
        self.documents_changed.connect(self._refresh)
        fit_on_screen(self, 1360, 860)
        self._show_page()

    def open_untitled(self, kind_name: str, state: object) -> None:
        self.file_commands.open_untitled(self.catalog.named(kind_name), state, unsaved=True)

    def export(self, document: Document[Any], *suffixes: str, **offered: object) -> None:
        self.exporter.export_chosen(document, suffixes, **offered)

    def close_tab(self, index: int) -> None:
        self.file_commands.close(self.documents()[index])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Run the command of the key that a US keyboard has there, if nothing took this one."""
        if (key := latin_key(event)) != event.key():
            keys = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(key)))
            for _, command in self.available_commands():
                if keys in command.shortcuts() and command.isEnabled():
                    command.trigger()
                    return
        super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(all(self.file_commands.may_close(each) for each in self.documents()))
        if event.isAccepted():
            self.full_screen.show(False)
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
        QTimer.singleShot(0, self, lambda: self._open_dropped(paths))

    def _open_dropped(self, paths: list[Path]) -> None:
        self.file_commands.open_paths(self.editor.take_dropped(paths) if self.editor else paths)

    def _show_page(self) -> None:
        page = self.page
        self._middle.setCurrentIndex(0 if page is None else 1)
        if page is not None and not page.built:
            self._build(page)
        self.docks.show_panels(page.panels if page else {})
        self.menus.rebuild()
        self.full_screen.follow_page()
        self.status.show_position("")
        self._refresh()
        set_section(self, self.editor.SECTION if self.editor else "")
        (page or self.welcome).setFocus()
        self.page_shown.emit()

    def _build(self, page: Page) -> None:
        # Building and painting each take a while, so the user's input gets a turn between them.
        page.setUpdatesEnabled(False)
        QTimer.singleShot(1, page, lambda: page.setUpdatesEnabled(True))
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
        problems = page.problems.problems if page and page.built and page.editor else None
        self.status.show_problems(problems)
        self.docks.show_count(PROBLEMS, sum(not each.is_note for each in problems or ()))
        title = "Level Workbench"
        if page is not None:
            title = f"{page.document.name.replace('[*]', '[*][*]')}[*] – {title}"
        self.setWindowTitle(title)
        self.setWindowModified(page is not None and page.document.modified)

    def _show_first_problem(self) -> None:
        self.bring_forward(PROBLEMS)
        if self.page is not None:
            self.page.problems.list.setCurrentRow(0)

    def _setting_changed(self, key: str) -> None:
        if key == "theme":
            self._follow_theme()
        elif key == "reduced_motion":
            self.setAnimated(not self.settings.reduced_motion)
        elif key == "language":
            # Whoever chose it may not read the language that is still on show.
            translate = translator_of(self.settings.get("language", ""))
            text = Text("The language changes at the next start")
            self.show_message(verbatim(text.render(translate)))

    def _follow_theme(self) -> None:
        apply_theme(self.settings.get("theme", "system"))


def _actions(catalog: Catalog) -> list[Action[Any]]:
    files = attrgetter("file_commands")
    return [
        *actions_on(files, (*new_actions(catalog), *FILE_ACTIONS)),
        *actions_on(attrgetter("exporter"), EXPORT_ACTIONS),
        *actions_on(files, LEAVING_ACTIONS),
        *actions_on(attrgetter("full_screen"), [FULL_SCREEN]),
        *actions_on(files, EXAMPLE_ACTIONS),
        *WINDOW_ACTIONS,
    ]
