"""The XSB Text dock: the board as text, in step with the canvas both ways."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QFont, QFontDatabase, QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from workbench.core import DocumentError, Text
from workbench.grid.cells import Cell
from workbench.sokoban import Intent
from workbench.sokoban.board import LOOSE_FLOOR, Board
from workbench.sokoban.formats.snippets import board_in
from workbench_ui.editor.docks import PROPERTIES, Dock
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.widgets.basics import label, set_role
from workbench_ui.widgets.translate import tr

BOARD_TEXT = Dock("sokoban.text", Text("XSB Text"), beside=PROPERTIES)
_LEGEND = Text("# wall, @ player, $ box, . goal, * box on goal, + player on goal")


class BoardTextPanel(QWidget):
    def __init__(self, current: CurrentLevel) -> None:
        super().__init__()
        self._current = current
        self._spelled: Board | None = None
        self._before_typing = self._after_typing = current.level
        self.text = QPlainTextEdit()
        self.text.setAccessibleName(tr("The board as XSB text"))
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF() * 1.2)
        font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 140)
        self.text.setFont(font)
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setTabChangesFocus(True)
        self.text.setMinimumHeight(40)
        self.remark = label()
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 6)
        column.addWidget(self.text)
        column.addWidget(self.remark)
        self.text.textChanged.connect(self._take)
        current.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        board = self._current.level.board
        if self.isVisible() and board != self._spelled:
            self._spelled = board
            with QSignalBlocker(self.text):
                self.text.setPlainText(str(board))
            self._say(_LEGEND, "muted")

    def _take(self) -> None:
        old = self._current.level.board
        try:
            board = board_in(self.text.toPlainText(), keep_floor=bool(old.count(LOOSE_FLOOR)))
        except DocumentError as error:
            self._spelled = None
            self._say(error.text, "error")
            return
        self._say(_LEGEND, "muted")
        self._spelled = board
        typed = replace(board, origin=old.origin)
        intents = self._intents_on(typed)
        self._current.edit(
            Text("Type in the board"), lambda level: level.with_board(typed).with_intents(intents)
        )
        self._after_typing = self._current.level

    def _intents_on(self, typed: Board) -> list[Intent]:
        """The level's intents, moved along with the rows and the squares that typing has moved."""
        # A run of typing is compared as a whole, since rows are split and joined on the way.
        if self._current.level is not self._after_typing:
            self._before_typing = self._current.level
        old, new = ([row.rstrip() for row in it.rows] for it in (self._before_typing.board, typed))

        def follow(cell: Cell, _: int) -> Cell:
            x, y = cell
            row = _place_after(old, new, y)
            has_row = 0 <= y < len(old) and row < len(new)
            return _place_after(old[y], new[row], x) if has_row else x, row

        return [intent.moved(follow) for intent in self._before_typing.intents]

    def _say(self, text: Text, role: str) -> None:
        self.remark.setText(tr(text))
        set_role(self.remark, role)


def _place_after(old: Sequence[str], new: Sequence[str], index: int) -> int:
    """The index of a row or a square after others have been inserted or deleted."""
    if len(old) == len(new):
        return index
    for _, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if start <= index < end:
            if end - start == last - first:
                return index + first - start
            likeness = {
                at: SequenceMatcher(None, old[index], new[at]).ratio() for at in range(first, last)
            }
            return max(likeness, key=likeness.__getitem__, default=index)
    return index
