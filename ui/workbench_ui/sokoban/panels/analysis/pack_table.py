"""The pack as a table, in a window of its own that stays open while levels are edited."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QProgressBar,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from workbench.core import Progress, Text, counted
from workbench.sokoban import Collection, Level
from workbench.sokoban.analysis.measures import box_lines, length
from workbench.sokoban.analysis.verdict import Finding, Verdict
from workbench.sokoban.play.attempts import PlaytestSummary
from workbench.sokoban.play.scores import Scores
from workbench.sokoban.symmetry import canonical_key
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.refresh import Refresh
from workbench_ui.sokoban.services.analysis.survey import Survey
from workbench_ui.sokoban.services.analysis.wording import difficulty_of, duration
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.services.testers import Testers
from workbench_ui.widgets import theme
from workbench_ui.widgets.basics import action_button, fit_on_screen, label
from workbench_ui.widgets.manual.asking import help_button
from workbench_ui.widgets.translate import tr

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_HEADINGS = {
    "number": Text("No."),
    "title": Text("Title"),
    "finding": Text("Verdict"),
    "moves": Text("Moves"),
    "pushes": Text("Pushes"),
    "lines": Text("Box lines"),
    "difficulty": Text("Difficulty"),
    "failure": Text("Testers failed"),
    "seconds": Text("Time to win"),
    "is_won": Text("Solved by me"),
}
_FINDINGS = {
    Finding.UNKNOWN: (Text("Not checked"), "circle-small", "muted"),
    Finding.INVALID: (Text("Not playable yet"), "pencil-outline", "muted"),
    Finding.GAVE_UP: (Text("No verdict"), "help-circle", "warning"),
    Finding.UNSOLVABLE: (Text("Unsolvable"), "close-octagon", "error"),
    Finding.FOUND: (Text("Solvable"), "check-circle-outline", "good"),
    Finding.SHORTENED: (Text("Solvable"), "check-circle-outline", "good"),
    Finding.PROVED: (Text("Fewest pushes"), "check-decagram", "good"),
}
_WIDTHS = {"number": 60, "finding": 150, "failure": 130, "is_won": 115}


class PackRow(NamedTuple):
    """One level in the table. The fields up to `is_won` are the columns."""

    number: int
    title: str
    finding: Finding
    moves: int | None
    pushes: int | None
    lines: int | None
    difficulty: float | None
    failure: float | None
    seconds: float | None
    is_won: bool
    is_rough: bool
    testers: int


def pack_rows(
    pack: Collection,
    verdict_of: Callable[[Level], Verdict],
    won: frozenset[str],
    tested: Mapping[str, PlaytestSummary],
    order: tuple[int, Qt.SortOrder],
    progress: Progress,
) -> list[PackRow]:
    """The table's rows, sorted by a column. Levels without that figure come last either way."""
    rows = []
    for number, level in enumerate(pack.levels, 1):
        progress.report()
        verdict = verdict_of(level)
        pushes, moves = length(verdict.moves)
        lines = len(box_lines(level.board, verdict.moves)) if moves else 0
        key = canonical_key(level.board) if won or tested else ""
        test = tested.get(key)
        is_rough = bool(verdict.rating and verdict.rating.is_rough)
        rows.append(
            PackRow(
                number,
                level.title,
                verdict.finding,
                moves or None,
                pushes or None,
                lines or None,
                verdict.difficulty,
                test.failure if test else None,
                test.seconds if test else None,
                key in won,
                is_rough,
                test.testers if test else 0,
            )
        )
    column, direction = order
    known: list[Any] = [row for row in rows if row[column] is not None]
    known.sort(key=lambda row: row[column], reverse=direction == Qt.SortOrder.DescendingOrder)
    return known + [row for row in rows if row[column] is None]


class PackModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: Sequence[PackRow] = ()

    def show_rows(self, rows: Sequence[PackRow]) -> None:
        if len(rows) == len(self.rows):
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(_HEADINGS) - 1))
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        is_heading = orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return tr(_HEADINGS[PackRow._fields[section]]) if is_heading else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        row, name = self.rows[index.row()], PackRow._fields[index.column()]
        if role == _Role.DisplayRole:
            return _text(row, name)
        if role == _Role.DecorationRole and name == "finding":
            return theme.icon(*_FINDINGS[row.finding][1:])
        if role == _Role.TextAlignmentRole and name not in ("title", "finding"):
            return Qt.AlignmentFlag.AlignCenter
        return None


def _text(row: PackRow, name: str) -> str:
    if name == "finding":
        return tr(_FINDINGS[row.finding][0])
    if name == "title":
        return row.title or tr("Level {number}", number=row.number)
    if name == "is_won":
        return tr("Yes") if row.is_won else ""
    if name == "difficulty" and row.difficulty is not None:
        return difficulty_of(row.difficulty, row.is_rough)
    if name == "failure" and row.failure is not None:
        return tr("{percent}% of {count}", percent=round(row.failure), count=row.testers)
    if name == "seconds" and row.seconds is not None:
        return duration(row.seconds)
    return str(getattr(row, name) or "")


class PackTable(QDialog):
    def __init__(
        self,
        parent: QWidget,
        current: CurrentLevel,
        survey: Survey,
        scores: Scores,
        testers: Testers,
        commands: ActionSet,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Pack Table"))
        fit_on_screen(self, 1000, 520)
        self._current, self._survey, self._scores = current, survey, scores
        self._playtests = testers.playtests
        self.model = PackModel(self)
        self.view = _table_view(self.model)
        self.status = label(role="muted")
        self._bar = QProgressBar(textVisible=False, maximum=100)
        self._bar.setFixedSize(140, 6)
        self._bar.setAccessibleName(tr("Progress"))
        self._lay_out(commands)
        self._refresh = Refresh(self.view, self._show)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self.refresh)
        self.view.clicked.connect(self._open_level)
        self.view.activated.connect(self._open_level)
        for signal in (current.document.stepped, current.switched, survey.changed, testers.changed):
            signal.connect(self.refresh)
        survey.verdicts.changed.connect(self._follow_verdicts)
        parent.installEventFilter(self)

    def refresh(self) -> None:
        if self.isVisible():
            header, pack = self.view.horizontalHeader(), self._current.document.committed
            order = header.sortIndicatorSection(), header.sortIndicatorOrder()
            verdicts, won = self._survey.verdicts.of, self._scores.won_keys()
            tested = self._playtests.summaries()
            self._refresh.request(partial(pack_rows, pack, verdicts, won, tested, order))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Hide with the tab, and look for new wins whenever the user comes here from it."""
        if watched is self.parent() and event.type() == QEvent.Type.Hide:
            self.hide()
        elif watched is self.parent() and event.type() == QEvent.Type.WindowDeactivate:
            self.refresh()
        return False

    def _lay_out(self, commands: ActionSet) -> None:
        def button(name: str) -> QWidget:
            return action_button(commands[f"sokoban.{name}"], labelled=True)

        head, foot = QHBoxLayout(), QHBoxLayout()
        for name in ("rate_all", "solve_all", "optimize_all"):
            head.addWidget(button(name))
        head.addStretch()
        for name in ("sort", "remove_duplicates", "import_solutions"):
            head.addWidget(button(name))
        foot.addWidget(help_button(self, "sokoban-analysis.md#the-whole-pack"))
        foot.addWidget(self.status, stretch=1)
        foot.addWidget(self._bar)
        foot.addWidget(button("stop_survey"))
        column = QVBoxLayout(self)
        column.addLayout(head)
        column.addWidget(self.view, stretch=1)
        column.addLayout(foot)

    def _follow_verdicts(self) -> None:
        """List again unless that is under way: verdicts may come faster."""
        if not self._refresh.busy:
            self.refresh()

    def _show(self, rows: list[PackRow]) -> None:
        self.model.show_rows(rows)
        is_tested = any(row.testers for row in rows)
        for name in ("failure", "seconds"):
            self.view.setColumnHidden(PackRow._fields.index(name), not is_tested)
        number = self._current.index + 1
        self.view.setAutoScroll(False)
        self.view.selectRow(next((at for at, row in enumerate(rows) if row.number == number), 0))
        self.view.setAutoScroll(True)
        running = self._survey.running
        self._bar.setVisible(running is not None)
        self._bar.setValue(round(100 * self._survey.fraction))
        self.status.setText(tr(running.title if running else _summary(rows)))

    def _open_level(self, index: QModelIndex) -> None:
        self._current.show(self.model.rows[index.row()].number - 1)


def _summary(rows: list[PackRow]) -> Text:
    return Text(
        "{levels}: {solvable} solvable, {unsolvable} unsolvable, {won} solved by me",
        levels=counted(len(rows), "{count} level", "{count} levels"),
        solvable=sum(row.moves is not None for row in rows),
        unsolvable=sum(row.finding is Finding.UNSOLVABLE for row in rows),
        won=sum(row.is_won for row in rows),
    )


def _table_view(model: PackModel) -> QTableView:
    view = QTableView(showGrid=False, wordWrap=False)
    view.setModel(model)
    view.setAlternatingRowColors(True)
    view.setAccessibleName(tr("Pack Table"))
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    header = view.horizontalHeader()
    header.setSortIndicatorShown(True)
    header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
    header.setHighlightSections(False)
    header.setDefaultSectionSize(92)
    header.setSectionResizeMode(PackRow._fields.index("title"), QHeaderView.ResizeMode.Stretch)
    for name, width in _WIDTHS.items():
        header.resizeSection(PackRow._fields.index(name), width)
    return view
