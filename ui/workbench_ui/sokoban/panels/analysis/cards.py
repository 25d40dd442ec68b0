"""The pieces of the Analysis dock: the card that bears a verdict, and a one-line note."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from workbench.core import Text
from workbench_ui.canvas.marks import with_alpha
from workbench_ui.sokoban.panels.analysis.wording import SWITCHED_OFF, Headline
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import action_button, label
from workbench_ui.widgets.translate import tr

_CARD_ICON, _NOTE_ICON, _PADDING = 30, 18, 9


class VerdictCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline = SWITCHED_OFF
        self.title, self.detail, self.activity = label(), label(), label(role="muted")
        font = self.title.font()
        font.setPointSizeF(font.pointSizeF() * 1.35)
        font.setBold(True)
        self.title.setFont(font)
        column = QVBoxLayout(self)
        column.setContentsMargins(_CARD_ICON + 2 * _PADDING, 7, 6, 8)
        column.setSpacing(1)
        for each in (self.title, self.detail, self.activity):
            column.addWidget(each)

    def show_headline(self, headline: Headline, activity: Text | None = None) -> None:
        self.headline = headline
        self.title.setText(tr(headline.title))
        self.detail.setText(tr(headline.detail))
        self.activity.setText(tr(activity) if activity else "")
        self.activity.setVisible(activity is not None)
        self.setAccessibleName(self.title.text())
        self.setAccessibleDescription(self.detail.text())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        color = theme.color(self.headline.role)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(with_alpha(color, 130))
            painter.setBrush(with_alpha(color, 30))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            place = QRect(_PADDING, _PADDING + 2, _CARD_ICON, _CARD_ICON)
            theme.icon(self.headline.icon, self.headline.role).paint(painter, place)


class Note(QWidget):
    """An icon, a sentence and buttons for what can be done about it. Hidden while it is empty."""

    def __init__(self, icon: str, role: str, *actions: QAction) -> None:
        super().__init__()
        self._icon = theme.icon(icon, role)
        self.text = label(role=role if role in ("warning", "error") else "")
        row = QHBoxLayout(self)
        row.setContentsMargins(_NOTE_ICON + _PADDING + 2, 0, 0, 0)
        row.setSpacing(2)
        row.addWidget(self.text, stretch=1)
        self.buttons = [action_button(action) for action in actions]
        for button in self.buttons:
            row.addWidget(button, alignment=Qt.AlignmentFlag.AlignVCenter)
        self.hide()

    def say(self, text: Text | None) -> None:
        self.text.setText(tr(text) if text else "")
        self.setVisible(text is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            top = (self.height() - _NOTE_ICON) // 2
            self._icon.paint(painter, QRect(4, top, _NOTE_ICON, _NOTE_ICON))
