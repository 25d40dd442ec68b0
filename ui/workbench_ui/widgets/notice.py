"""A message that floats over a widget, so that no control moves when it comes or goes."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

_MARGIN = 6


class Notice(QLabel):
    """It lies along the bottom of `host`, or beside a field. A click dismisses it."""

    def __init__(self, host: QWidget, role: str = "warning") -> None:
        super().__init__(host, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("notice")
        self.setProperty("role", role)
        self.hide()
        self._beside: QWidget | None = None
        host.installEventFilter(self)

    def show_text(self, text: str, beside: QWidget | None = None) -> None:
        """With no text, it goes away."""
        self._beside = beside
        self.setText(text)
        self.setVisible(bool(text))
        self._place()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        host = self.parentWidget()
        if host is None or self.isHidden():
            return
        self.ensurePolished()
        width = host.width() - 2 * _MARGIN
        height = self.heightForWidth(width)
        top = host.height() - height - _MARGIN
        if self._beside is not None:
            above = self._beside.mapTo(host, QPoint()).y()
            below = above + self._beside.height() + 2
            top = below if below + height <= host.height() else above - height - 2
        self.setGeometry(_MARGIN, max(top, 0), width, height)
        self.raise_()
