"""Small widgets that panels share."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QMenu,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from workbench.core import Text
from workbench_ui.widgets import theme
from workbench_ui.widgets.notice import Notice
from workbench_ui.widgets.translate import as_label, as_tooltip, tr

_ROW_PADDING = 4  # As in the style sheet.
_FRAME = QSize(16, 48)
"""Room for a window's title bar and borders."""


def label(text: str = "", role: str = "") -> QLabel:
    """Wrapped plain text. `role` names its look in the style sheet, such as `muted`."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(True)
    widget.setIndent(0)
    widget.setProperty("role", role)
    widget.setText(text)
    return widget


def line(text: str = "", role: str = "") -> QLabel:
    """A `label` that does not wrap."""
    widget = label(text, role)
    widget.setWordWrap(False)
    return widget


def caption(text: str, field: QWidget) -> QLabel:
    """One line of plain text that names `field`."""
    widget = line(as_label(text))
    widget.setBuddy(field)
    return widget


def explain(figure: QWidget, meaning: str) -> None:
    """Say what a figure means, to whoever rests the pointer on it or asks a screen reader."""
    figure.setToolTip(as_tooltip(meaning))
    figure.setWhatsThis(meaning)


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def fit_on_screen(window: QWidget, width: int, height: int) -> None:
    """Give a window that size, or as much of it as its screen has room for."""
    window.resize((window.screen().availableSize() - _FRAME).boundedTo(QSize(width, height)))


def action_button(action: QAction, *, labelled: bool = False) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setAccessibleName(action.iconText())
    button.setIconSize(QSize(20, 20))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if labelled:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def icon_button(name: Text, icon_name: str, run: Callable[[], object]) -> QToolButton:
    """A button that shows an icon alone, and has its name as a tip."""
    button = QToolButton()
    button.setText(tr(name))
    button.setToolTip(tr(name))
    button.setAccessibleName(tr(name))
    button.setIcon(theme.icon(icon_name))
    button.clicked.connect(lambda: run())
    return button


def more_button(*groups: Iterable[QAction], title: str = "") -> QToolButton:
    """A button that opens a menu of the rarer actions. Without a `title`, it shows three dots."""
    button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setIcon(theme.icon("menu-down" if title else "dots-horizontal"))
    button.setText(title or tr("More"))
    button.setToolTip(title or tr("More"))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if title:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    menu = QMenu(button)
    for group in groups:
        menu.addSeparator()
        menu.addActions(list(group))
    button.setMenu(menu)
    return button


class ScrollPanel(QScrollArea):
    """A column of widgets that scrolls instead of forcing its dock to grow."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        body = QWidget()
        body.setObjectName("panel")
        self.column = QVBoxLayout(body)
        self.column.setContentsMargins(10, 8, 10, 8)
        self.column.setSpacing(6)
        self.setWidget(body)
        self.notice = Notice(self)

    def show_notice(self, text: str) -> None:
        """Show a notice over the foot of the panel, which can then be scrolled clear of it."""
        self.notice.show_text(text)
        margins = self.column.contentsMargins()
        if text and margins.bottom() < (room := self.notice.height() + 12):
            self.column.setContentsMargins(margins.left(), margins.top(), margins.right(), room)


def paint_placeholder(view: QAbstractItemView, text: str) -> None:
    """Paint `text` in a view that has no rows. Call it from `paintEvent`."""
    if view.model().rowCount() == 0:
        with QPainter(view.viewport()) as painter:
            painter.setPen(theme.color("muted"))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(view.viewport().rect().adjusted(12, 4, -12, -4), flags, text)


class _WrappedRows(QStyledItemDelegate):
    """Measures wrapped text within the style sheet's padding, which Qt leaves out."""

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        padded = QStyleOptionViewItem(option)
        padded.rect = option.rect.adjusted(_ROW_PADDING, 0, -_ROW_PADDING, 0)
        return super().sizeHint(padded, index)


class PanelList(QListWidget):
    """A list of wrapped lines that shows `placeholder` while it is empty."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.placeholder = placeholder
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.setItemDelegate(_WrappedRows(self))
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def clear(self) -> None:
        # PySide deletes the items one by one, and the selection would run down the rest.
        self.selectionModel().clear()
        super().clear()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_placeholder(self, self.placeholder)


def push_button(text: str, run: Callable[[], object], icon_name: str = "") -> QPushButton:
    """A button that Enter does not press."""
    button = QPushButton(as_label(text), autoDefault=False)
    if icon_name:
        button.setIcon(theme.icon(icon_name))
    button.clicked.connect(lambda: run())
    return button


def row_of(*widgets: QWidget, spacing: int = 4) -> QWidget:
    """A widget that holds these side by side, from the left."""
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(spacing)
    for widget in widgets:
        row.addWidget(widget)
    row.addStretch()
    return holder
