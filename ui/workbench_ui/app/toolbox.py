"""The Tools dock: a button for each tool, and a menu for each group of rarer ones."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QToolButton, QWidget

from workbench.core import Text
from workbench_ui.editor.actions import ActionSet, Menu
from workbench_ui.widgets.basics import ScrollPanel, action_button, label, more_button
from workbench_ui.widgets.translate import tr

_BUTTON_SIDE = 32
_GAP = 2
_MOST_HEIGHT_DEMANDED = 220


class _ButtonRows(QWidget):
    """Rows of buttons, with as many to a row as fit."""

    def __init__(self, buttons: list[QToolButton]) -> None:
        super().__init__()
        self._buttons = buttons
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self._grid.setColumnStretch(len(buttons), 1)
        self.setMinimumWidth(_BUTTON_SIDE)
        self._columns = 0
        self._arrange(7)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(max(1, (self.width() + _GAP) // (_BUTTON_SIDE + _GAP)))

    def _arrange(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for index, button in enumerate(self._buttons):
                self._grid.addWidget(button, *divmod(index, columns))


class Toolbox(ScrollPanel):
    def __init__(self, commands: ActionSet, options: QWidget | None) -> None:
        super().__init__()
        self.column.setSpacing(2)
        groups: dict[Text | None, list[QToolButton]] = {}
        menus: dict[Text, list[QAction]] = {}
        for action, bound in commands.pairs:
            if action.menu is Menu.TOOLS and action.group and action.submenu:
                menus.setdefault(action.group, []).append(bound)
            elif action.menu is Menu.TOOLS:
                button = action_button(bound)
                button.setFixedSize(_BUTTON_SIDE, _BUTTON_SIDE)
                groups.setdefault(action.group, []).append(button)
        for group, buttons in groups.items():
            heading = QHBoxLayout()
            if group is not None:
                heading.addWidget(label(tr(group), "heading"), stretch=1)
            self.column.addLayout(heading)
            self.column.addWidget(_ButtonRows(buttons))
        for title, actions in menus.items():  # Beside the last heading, where they cost no height.
            more = more_button(actions, title=tr(title))
            more.setObjectName("fold")
            heading.addWidget(more)
        if options is not None:
            self.column.addSpacing(6)
            self.column.addWidget(options)
        self.column.addStretch()
        self.ensurePolished()  # The headings' size comes from the style sheet.
        # Tools that must be scrolled to are never found.
        most = min(_MOST_HEIGHT_DEMANDED, self.screen().availableSize().height() // 3)
        self.setMinimumHeight(min(self.sizeHint().height(), most))

    def sizeHint(self) -> QSize:
        return self.column.sizeHint()
