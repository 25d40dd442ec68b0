"""The Problems dock: checks run in the background after each change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from workbench.art.missing import picture_problems
from workbench.core import Parameters, Problem, Severity, Text, parameter
from workbench_ui.editor.document import Document
from workbench_ui.editor.refresh import Refresh
from workbench_ui.widgets.basics import PanelList
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_label, as_tooltip, tr

_PAUSE_MS = 60
_MOST_SHOWN = 200
_ICONS = {
    Severity.ERROR: ("close-octagon", "error"),
    Severity.WARNING: ("alert", "warning"),
    Severity.NOTE: ("information-outline", "muted"),
}
Finder = Callable[[], Sequence[Problem]]


@dataclass(frozen=True)
class _Answer(Parameters):
    reason: str = parameter("", Text("Reason"), Text("It is kept for those who come after you"))


class ProblemsPanel(QWidget):
    """Lists the problems. `finder` gives the work that finds them, for a background thread."""

    checked = Signal()
    picked = Signal(object)
    """The problem that is selected, or None."""

    def __init__(self, document: Document[Any], finder: Callable[[], Finder]) -> None:
        super().__init__()
        self._document = document
        self._finder = finder
        self.problems: Sequence[Problem] | None = None
        """The problems found, or None until the first check has ended."""
        self.list = PanelList(tr("Problems"), tr("Checking…"))
        self.fix_button = QPushButton(icon("auto-fix"), tr("Fix"))
        self.fix_button.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.addWidget(self.list)
        column.addWidget(self.fix_button)
        self._refresh = Refresh(self, self._show, pause_ms=_PAUSE_MS, even_unseen=True)
        self.list.itemSelectionChanged.connect(self._reveal)
        self.list.itemClicked.connect(self._reveal)
        self.fix_button.clicked.connect(self._fix)
        document.changed.connect(self.check)
        self.check()

    def check(self) -> None:
        """Look for the problems again."""
        self.fix_button.setEnabled(False)
        find, kind, state = self._finder(), self._document.kind, self._document.state
        self._refresh.request(lambda _: [*picture_problems(kind, state), *find()])

    def check_at_once(self) -> None:
        """Check a new subject. Unlike edits, those do not come in bursts."""
        self.check()
        self._refresh.hurry()

    def _show(self, problems: Sequence[Problem]) -> None:
        unchanged = self.problems is not None and list(problems) == list(self.problems)
        self.problems = problems
        self.list.placeholder = tr("No problems. Checks run as you draw.")
        if not unchanged:
            self.list.clear()
            for problem in problems[:_MOST_SHOWN]:
                mark = icon(*_ICONS[problem.severity])
                where = f"{problem.map}: " if problem.map else ""
                item = QListWidgetItem(mark, where + tr(problem.text), self.list)
                item.setToolTip(as_tooltip(item.text()))
            if len(problems) > _MOST_SHOWN:
                self.list.addItem(tr("…and {count} more", count=len(problems) - _MOST_SHOWN))
        self.fix_button.setEnabled(True)
        self.checked.emit()

    def _selected(self) -> Problem | None:
        rows = [index.row() for index in self.list.selectedIndexes()]
        return self.problems[rows[0]] if self.problems and rows and rows[0] < _MOST_SHOWN else None

    def _reveal(self) -> None:
        problem = self._selected()
        fix = problem.fix if problem else None
        self.fix_button.setVisible(fix is not None)
        if fix:
            self.fix_button.setText(as_label(tr(fix.label)))
        self.picked.emit(problem)

    def _fix(self) -> None:
        if (problem := self._selected()) is None or (fix := problem.fix) is None:
            return
        if fix.question is None:
            self._document.edit(fix.label, fix.apply)
        elif answer := ask_parameters(
            self, fix.question, Text("OK"), _Answer(), "game.md#when-a-finding-is-as-it-should-be"
        ):
            self._document.edit(fix.label, lambda state: fix.apply(state, answer.reason.strip()))
