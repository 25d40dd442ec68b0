"""The editor alone on the screen."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QToolBar

from workbench.core import Text
from workbench_ui.app.workspace import Workspace
from workbench_ui.editor.actions import Action, Menu


class FullScreen(QObject):
    def __init__(self, window: Workspace, toolbar: QToolBar) -> None:
        super().__init__(window)
        self._window = window
        self._bars = (window.menuBar(), window.tabs.tabBar(), window.status)
        self._toolbar = toolbar
        self.active = False
        self._escape = QShortcut(QKeySequence("Esc"), window, lambda: self.show(False))
        self._escape.setEnabled(False)

    def show(self, wanted: bool) -> None:
        if wanted == self.active:
            return
        window, self.active = self._window, wanted
        self._escape.setEnabled(wanted)
        window.docks.put_away(wanted)
        for bar in self._bars:
            bar.setVisible(not wanted)
        self.follow_page()
        state, flag = window.windowState(), Qt.WindowState.WindowFullScreen
        window.setWindowState(state | flag if wanted else state & ~flag)
        window.commands.refresh()
        (window.page or window).setFocus()

    def follow_page(self) -> None:
        """Show the toolbar with a document. The welcome page has buttons of its own."""
        self._toolbar.setHidden(self.active or self._window.page is None)


FULL_SCREEN = Action[FullScreen](
    "view.full_screen",
    Text("Full Screen"),
    Text("Show the level alone; Esc brings the rest back"),
    lambda screen: screen.show(not screen.active),
    Menu.WINDOW,
    shortcut="F11 | Ctrl+Shift+F",
    checked=lambda screen: screen.active,
)
