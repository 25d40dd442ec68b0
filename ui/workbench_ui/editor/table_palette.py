"""Choosing the row of a table that a tool paints: a terrain, a material or a biome."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QMenu, QToolButton, QWidget

from workbench.core import Text
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_label, as_tooltip, tr

_SIDE = 26


class Swatch(NamedTuple):
    key: int
    """What the kind knows the row by: its index or its id."""
    title: Text
    icon: QIcon


class TablePalette(QWidget):
    """A button for each row of a table, and one that edits the table.

    It never outgrows its `columns` and `lines`: the rows that do not fit are in a menu.
    """

    chosen = Signal(int)
    edit_requested = Signal()

    def __init__(self, edit_title: Text, columns: int, lines: int = 1) -> None:
        super().__init__()
        self.buttons: dict[int, QToolButton] = {}
        self.more, self.edit_button = self._button(), self._button()
        self.more.setMenu(QMenu(self.more))
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.more.setCheckable(True)
        self.more.hide()
        _describe(self.edit_button, edit_title)
        self.edit_button.clicked.connect(self.edit_requested)
        self._columns, self._places = columns, columns * lines - 1
        self._in_menu: dict[int, Swatch] = {}
        self._key: int | None = None
        self._grid = QGridLayout(self)
        self._grid.setSpacing(0)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(columns, 1)
        self.show_swatches(())

    def show_swatches(self, swatches: Sequence[Swatch]) -> None:
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        shown = swatches if len(swatches) <= self._places else swatches[: self._places - 1]
        self.buttons = {each.key: self._button_for(each) for each in shown}
        self._in_menu = {each.key: each for each in swatches[len(shown) :]}
        menu = self.more.menu()
        menu.clear()
        for key, title, picture in self._in_menu.values():
            menu.addAction(picture, as_label(tr(title)), partial(self._choose, key))
        self.more.setVisible(bool(self._in_menu))
        self.edit_button.setIcon(icon("table-edit"))
        more = [self.more] if self._in_menu else []
        buttons = [*self.buttons.values(), *more, self.edit_button]
        for place, button in enumerate(buttons):
            self._grid.addWidget(button, *divmod(place, self._columns))
        self.show_choice(self._key)

    def show_choice(self, key: int | None) -> None:
        self._key = key
        for each, button in self.buttons.items():
            button.setChecked(each == key)
        hidden = None if key is None else self._in_menu.get(key)
        self.more.setChecked(hidden is not None)
        self.more.setIcon(hidden.icon if hidden else icon("dots-horizontal"))
        _describe(self.more, hidden.title if hidden else Text("More"))

    def _choose(self, key: int, _checked: bool = False) -> None:
        self.show_choice(key)
        self.chosen.emit(key)

    def _button_for(self, swatch: Swatch) -> QToolButton:
        button = self._button()
        button.setCheckable(True)
        button.setIcon(swatch.icon)
        _describe(button, swatch.title)
        button.clicked.connect(partial(self._choose, swatch.key))
        return button

    def _button(self) -> QToolButton:
        button = QToolButton(self)
        button.setFixedSize(_SIDE, _SIDE)
        button.setIconSize(QSize(_SIDE - 6, _SIDE - 6))
        button.setStyleSheet("QToolButton { padding: 0 }")
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return button


def _describe(button: QToolButton, title: Text) -> None:
    button.setAccessibleName(tr(title))
    button.setToolTip(as_tooltip(tr(title)))
