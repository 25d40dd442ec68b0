"""The menu bar and the toolbar, laid out from the window's actions and the current editor's."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QLocale, QObject, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from workbench.core import Text, verbatim
from workbench.io import backups
from workbench_ui.app.file_actions import OPENING, SAVING
from workbench_ui.app.file_commands import FileCommands
from workbench_ui.app.workspace import Command, Workspace
from workbench_ui.editor.actions import Menu
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_label, tr

_TITLES = {
    Menu.FILE: Text("&File"),
    Menu.EDIT: Text("&Edit"),
    Menu.VIEW: Text("&View"),
    Menu.KIND: verbatim(""),
    Menu.WINDOW: Text("&Window"),
    Menu.HELP: Text("&Help"),
}


class Menus(QObject):
    def __init__(self, window: Workspace, file_commands: FileCommands) -> None:
        super().__init__(window)
        self._window = window
        self._file_commands = file_commands
        self.menus = {name: QMenu(window) for name in _TITLES}
        for name, menu in self.menus.items():
            menu.setTitle(tr(_TITLES[name]))
            window.menuBar().addMenu(menu)
        self.recent = QMenu(tr("Open Recent"), window)
        self.recent.aboutToShow.connect(self._list_recent)
        self.versions = QMenu(tr("Revert To"), window)
        self.versions.aboutToShow.connect(self._list_versions)
        self.toolbar = QToolBar(tr("Toolbar"), window, movable=False, iconSize=QSize(20, 20))
        self.toolbar.setObjectName("toolbar")
        self.toolbar.toggleViewAction().setVisible(False)
        window.addToolBar(self.toolbar)
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._new = QMenu(tr("New"), window, icon=icon("file-plus-outline"))
        self._new.menuAction().setToolTip(tr("Start a new document"))
        for entry in window.catalog.generated:
            self._new.addAction(window.commands[f"file.new.{entry.name}"])
        self._submenus: list[QMenu] = []

    def rebuild(self) -> None:
        for submenu in self._submenus:
            submenu.clear()
            submenu.deleteLater()
        self._submenus.clear()
        document, commands = self._window.document, self._window.available_commands()
        # The window holds them too, so that their keys work while the menu bar is hidden.
        for old in self._window.actions():
            self._window.removeAction(old)
        self._window.addActions([bound for _, bound in commands])
        self.menus[Menu.KIND].setTitle(tr(document.entry.title) if document else "")
        self.versions.setEnabled(document is not None)
        for name, menu in self.menus.items():
            menu.clear()
            if name is Menu.WINDOW and (toggles := self._window.docks.toggles()):
                self._add_submenu(menu, Text("Docks")).addActions(toggles)
            self._fill(menu, [pair for pair in commands if pair[0].menu is name])
            menu.menuAction().setVisible(not menu.isEmpty())
        self._fill_toolbar(commands)

    def _fill(self, menu: QMenu, pairs: list[Command]) -> None:
        lists = {OPENING: self.recent, SAVING: self.versions}
        # Submenus come after the plain groups, except in File, which starts with New.
        groups = sorted(_grouped(pairs).items(), key=lambda group: group[1][0][0].submenu)
        if menu is self.menus[Menu.FILE]:
            groups = list(_grouped(pairs).items())
        after_submenu = False
        for group, members in groups:
            as_submenu = group is not None and members[0][0].submenu
            if not menu.isEmpty() and not (as_submenu and after_submenu):
                menu.addSeparator()
            after_submenu = as_submenu
            target = menu
            if group is not None and as_submenu:
                target = self._add_submenu(menu, group)
            target.addActions([bound for _, bound in members])
            if group in lists:
                menu.addMenu(lists[group])

    def _add_submenu(self, menu: QMenu, title: Text) -> QMenu:
        submenu = QMenu(tr(title), self._window)
        self._submenus.append(submenu)
        menu.addMenu(submenu)
        return submenu

    def _fill_toolbar(self, commands: list[Command]) -> None:
        self.toolbar.clear()
        self.toolbar.addAction(self._new.menuAction())
        self._button(self._new.menuAction()).setPopupMode(
            QToolButton.ToolButtonPopupMode.InstantPopup
        )
        for group, members in _grouped(pair for pair in commands if pair[0].toolbar).items():
            if group not in (OPENING, SAVING):
                self.toolbar.addSeparator()
            for action, bound in members:
                self.toolbar.addAction(bound)
                if action.labelled:
                    beside = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
                    self._button(bound).setToolButtonStyle(beside)

    def _button(self, action: QAction) -> QToolButton:
        button = self.toolbar.widgetForAction(action)
        assert isinstance(button, QToolButton)
        return button

    def _list_recent(self) -> None:
        file_commands = self._file_commands
        self.recent.clear()
        for path in file_commands.recent():
            text = as_label(f"{path.name}  –  {path.parent}")
            self.recent.addAction(text, partial(file_commands.open_path, path))
        if self.recent.isEmpty():
            self.recent.addAction(tr("No recent files")).setEnabled(False)
        else:
            self.recent.addSeparator()
            self.recent.addAction(tr("Clear List"), file_commands.forget_recent)

    def _list_versions(self) -> None:
        self.versions.clear()
        document = self._window.document
        if document is not None and document.path is not None:
            for backup in backups.versions_of(document.path):
                size = QLocale().formattedDataSize(backup.size)
                revert = partial(self._file_commands.revert, document, backup)
                self.versions.addAction(f"{backup.saved:%Y-%m-%d  %H:%M:%S}  –  {size}", revert)
        if self.versions.isEmpty():
            self.versions.addAction(tr("No saved versions yet")).setEnabled(False)


def _grouped(pairs: Iterable[Command]) -> dict[Text | None, list[Command]]:
    groups: dict[Text | None, list[Command]] = {}
    for pair in pairs:
        groups.setdefault(pair[0].group, []).append(pair)
    return groups
