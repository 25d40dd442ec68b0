"""Text that has been typed, and not yet confirmed."""

from PySide6.QtCore import QTimer, SignalInstance
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QWidget

_LONGEST_UNCOMMITTED_MS = 2000


class TextInput(QWidget):
    """Commits typing every few seconds, since only what is committed survives a crash."""

    def __init__(self) -> None:
        super().__init__()
        self.is_interim = False
        """True during such a commit. It must not disturb the typist, even if it is refused."""

    def finish_typing(self) -> None:
        """Commit what has been typed."""

    def commit_while_typing(self, typed: SignalInstance) -> None:
        timer = QTimer(self, singleShot=True, interval=_LONGEST_UNCOMMITTED_MS)
        timer.timeout.connect(self._commit_interim)

        def start() -> None:
            # A key does not restart the timer, or typing without a pause would never be committed.
            if self.has_keyboard and not timer.isActive():
                timer.start()

        typed.connect(start)

    @property
    def has_keyboard(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def _commit_interim(self) -> None:
        self.is_interim = True
        try:
            self.finish_typing()
        finally:
            self.is_interim = False


def finish_typing_in(widget: QWidget | None) -> None:
    """Commit the input around `widget`, so that a save includes what is being typed."""
    if widget is not None and widget.hasFocus():
        QApplication.inputMethod().commit()  # The last syllable of Korean, for one.
    if isinstance(widget, QAbstractSpinBox):
        widget.interpretText()
    while widget is not None and not isinstance(widget, TextInput):
        widget = widget.parentWidget()
    if widget is not None:
        widget.finish_typing()
