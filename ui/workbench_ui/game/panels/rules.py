"""The Rules dock: the rule file as text, and how well it fits."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout

from workbench.core import DocumentError, Text
from workbench.game.drafting.draft import fit_of
from workbench.game.model import Game, unread_game, with_text
from workbench.game.rule_text import ended_like, with_remarks
from workbench_ui.editor.document import Document
from workbench_ui.game.services.live_game import LiveGame
from workbench_ui.widgets.basics import label, set_role
from workbench_ui.widgets.text_input import TextInput
from workbench_ui.widgets.translate import tr

_PAUSE_MS = 600


class RulesPanel(TextInput):
    """What is typed becomes a step after a pause.

    While it has a mistake, the step is the last good text with the new lines as comments. So they
    are saved and recovered like any edit, and the file can always be opened again.
    """

    def __init__(self, document: Document[Game], live: LiveGame) -> None:
        super().__init__()
        self._document, self._live = document, live
        self._sent = self._good = ""
        self._mistake: DocumentError | None = None
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName(tr("Rules"))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.fit = label()
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.addWidget(self.text)
        column.addWidget(self.fit)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.finish_typing)
        self._show_text()
        self.text.textChanged.connect(self._pause.start)
        document.stepped.connect(self._show_text)
        document.refused.connect(self._show_refusal)
        live.changed.connect(self._show_fit)
        live.failed.connect(self._show_error)

    def finish_typing(self) -> None:
        self._pause.stop()
        try:
            unread_game(typed := self._typed())
        except DocumentError as error:
            self._set_aside(error)
        else:
            self._send(typed, None)

    def show_line(self, line: int) -> None:
        cursor = QTextCursor(self.text.document().findBlockByNumber(line - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self.text.setTextCursor(cursor)

    def _typed(self) -> str:
        typed = self.text.document().toRawText().replace("\u2029", "\n")
        return ended_like(self._document.committed.text, typed)

    def _set_aside(self, mistake: DocumentError) -> None:
        self._send(with_remarks(self._good, self._typed()), mistake)

    def _send(self, text: str, mistake: DocumentError | None) -> None:
        self._mistake = mistake
        self._show_fit()
        if text != self._sent:
            self._sent = text
            self._document.edit(
                Text("Change the rules"), partial(with_text, text=text), supersedes=True
            )

    def _show_text(self) -> None:
        if (text := self._document.committed.text) != self._sent and not self._document.computing:
            self._sent, self._mistake, bar = text, None, self.text.verticalScrollBar()
            scrolled = bar.value()
            self.text.setPlainText(text)
            bar.setValue(scrolled)
            self._pause.stop()
            self._show_fit()
        if self._mistake is None:
            self._good = text

    def _show_fit(self) -> None:
        set_role(self.fit, "error" if self._mistake else "muted")
        if self._mistake:
            text = Text("{why}. The new lines count as comments for now", why=self._mistake.text)
            self.fit.setText(tr(text))
        else:
            self.fit.setText(" · ".join(map(tr, fit_of(self._live.game))))

    def _show_refusal(self, error: DocumentError) -> None:
        if self._sent != self._document.committed.text and self._mistake is None:
            self._set_aside(error)

    def _show_error(self, error: DocumentError) -> None:
        set_role(self.fit, "error")
        self.fit.setText(tr(error.text))
