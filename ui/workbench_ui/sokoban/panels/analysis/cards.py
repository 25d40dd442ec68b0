"""The pieces of the Analysis dock: the card that bears a verdict, and a one-line note."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from workbench.core import Text
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench_ui.canvas.marks import with_alpha
from workbench_ui.sokoban.services.analysis.wording import (
    SWITCHED_OFF,
    VerdictHeadline,
    difficulty_of,
)
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import action_button, explain, label
from workbench_ui.widgets.translate import tr

_CARD_ICON, _NOTE_ICON, _GAUGE, _PADDING = 26, 18, 44, 8


class Gauge(QWidget):
    """The difficulty, as a number in a ring. It keeps its place while it is empty."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_GAUGE, _GAUGE)
        self.setAccessibleName(tr("Difficulty"))
        meaning = tr(
            "Difficulty: the estimated percentage of plays that fail, from 0 for a level that"
            " everyone solves to 100 for one that nobody does."
        )
        explain(self, meaning)
        self.text, self._percent = "", 0.0

    def show_rating(self, rating: Rating | None) -> None:
        self.text = ""
        if rating and rating.difficulty is not None:
            self._percent = rating.difficulty
            self.text = difficulty_of(rating.difficulty, rating.is_rough)
        self.setAccessibleDescription(self.text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.text:
            return
        ring, font = QRectF(self.rect()).adjusted(3, 3, -3, -3), self.font()
        font.setBold(True)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(with_alpha(theme.color("muted"), 70), 4))
            painter.drawEllipse(ring)
            painter.setPen(QPen(theme.color("accent"), 4, c=Qt.PenCapStyle.RoundCap))
            painter.drawArc(ring, 90 * 16, -round(360 * 16 * self._percent / 100))
            painter.setPen(theme.color("text"))
            painter.setFont(font)
            painter.drawText(ring, Qt.AlignmentFlag.AlignCenter, self.text)


class VerdictCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline = SWITCHED_OFF
        self.title, self.detail, self.activity = label(), label(), label(role="muted")
        font = self.title.font()
        font.setPointSizeF(font.pointSizeF() * 1.2)
        font.setBold(True)
        self.title.setFont(font)
        self.gauge = Gauge()
        meaning = tr(
            "The solver’s verdict, after each edit. A push moves a box one square, and a move is"
            " any step of the player. “Proved” means that no shorter solution exists."
        )
        explain(self, meaning)
        column = QVBoxLayout()
        column.setSpacing(1)
        for each in (self.title, self.detail, self.activity):
            column.addWidget(each)
        column.addStretch()
        row = QHBoxLayout(self)
        row.setContentsMargins(_CARD_ICON + 2 * _PADDING, 7, 6, 4)
        row.setSpacing(2)
        row.addLayout(column, stretch=1)
        row.addWidget(self.gauge, alignment=Qt.AlignmentFlag.AlignVCenter)
        # Always room for three lines under the title, so that no verdict moves what is below.
        self.setMinimumHeight(self.title.sizeHint().height() + 3 * self.fontMetrics().height() + 14)

    def show_headline(self, headline: VerdictHeadline, activity: Text | None = None) -> None:
        self.headline = headline
        self.title.setText(tr(headline.title))
        self.detail.setText(tr(headline.detail))
        self.activity.setText(tr(activity) if activity else "")
        self.activity.setVisible(activity is not None)
        self.gauge.setVisible(headline.role == "good")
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
