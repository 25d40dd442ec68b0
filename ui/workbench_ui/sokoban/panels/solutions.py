"""The Solutions dock: the level's stored solutions and saved positions, and the optimiser."""

from dataclasses import dataclass, replace
from functools import partial, reduce

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QListWidgetItem, QVBoxLayout, QWidget

from workbench.core import Parameters, Text, parameter
from workbench.sokoban import Level, Solution, lurd
from workbench.sokoban.play.counts import counts_of
from workbench.sokoban.rules import Replay
from workbench_ui.editor.actions import ActionSet
from workbench_ui.editor.docks import PROPERTIES, Dock
from workbench_ui.sokoban.panels.analysis.cards import Note
from workbench_ui.sokoban.services.analysis.optimizing import Optimizing
from workbench_ui.sokoban.services.analysis.wording import count_of
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.widgets.basics import PanelList, action_button, row_of
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_tooltip, tr

SOLUTIONS = Dock("sokoban.solutions", Text("Solutions"), beside=PROPERTIES)
_BUTTONS = (
    "watch_solution",
    "name_solution",
    "copy_solution",
    "optimize",
    "own_solution",
    "delete_solution",
)


@dataclass(frozen=True)
class _Name(Parameters):
    name: str = parameter("", Text("Name"), Text("What these moves are called"))


class SolutionsPanel(QWidget):
    selection_changed = Signal()

    def __init__(self, current: CurrentLevel, playing: GameSession, commands: ActionSet) -> None:
        super().__init__()
        self._current, self._playing = current, playing
        self._level = Level()
        self.list = PanelList(
            tr("Solutions"), tr("No solutions yet. Play the level, and store your win.")
        )
        self.list.setSelectionMode(PanelList.SelectionMode.ExtendedSelection)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(4, 4, 4, 4)
        self._column.addWidget(row_of(*(action_button(commands[f"sokoban.{x}"]) for x in _BUTTONS)))
        self._column.addWidget(self.list)
        self.list.itemActivated.connect(self.watch)
        self.list.currentRowChanged.connect(self.selection_changed)
        self.list.itemSelectionChanged.connect(self.selection_changed)
        current.changed.connect(self._follow)
        current.document.stepped.connect(self._follow)

    @property
    def selected(self) -> int | None:
        row = self.list.currentRow()
        return row if 0 <= row < len(self._current.level.solutions) else None

    @property
    def chosen(self) -> list[int]:
        """All the selected rows, the current one first."""
        rows = sorted(index.row() for index in self.list.selectedIndexes())
        rows = [row for row in rows if row < len(self._current.level.solutions)]
        if (current := self.selected) is None:
            return rows
        return sorted(rows, key=lambda row: row != current) or [current]

    def add_footer(self, widget: QWidget) -> None:
        self._column.addWidget(widget)

    def watch(self) -> None:
        if self.selected is not None:
            self._playing.watch(self._current.level.solutions[self.selected].moves)

    def copy(self) -> None:
        if self.selected is not None:
            level = self._current.level
            result, stored = level.replays[self.selected], level.solutions[self.selected]
            is_solution = result.is_solved and not stored.is_saved_position
            QApplication.clipboard().setText(result.moves if is_solution else stored.moves)

    def rename(self) -> None:
        if (at := self.selected) is None:
            return
        old = self._current.level.solutions[at]
        if (name := ask_name(self, Text("Name Solution"), old.title)) is not None:
            new = replace(old, title=name)
            self._current.edit(Text("Name solution"), lambda level: level.with_solution(new, at))

    def delete(self) -> None:
        if rows := sorted(self.chosen, reverse=True):
            self._current.edit(
                Text("Delete solution"), partial(reduce, Level.without_solution, rows)
            )

    def _follow(self) -> None:
        # Replaying every solution would slow a stroke, so the list waits for its end.
        old, level = self._level, self._current.level
        if self._current.collection is not self._current.document.committed:
            return
        is_same_level, self._level = old.id == level.id, level
        if (level.board, level.solutions) == (old.board, old.solutions):
            return
        row = self.list.currentRow() if is_same_level else 0
        self.list.clear()
        for solution, result in zip(level.solutions, level.replays, strict=True):
            mark, role, verdict = _verdict(solution, result)
            text = f"{solution.title or tr('Untitled')}\n{tr(verdict)}"
            item = QListWidgetItem(icon(mark, role), text, self.list)
            item.setToolTip(as_tooltip(f"{text}\n{solution.notes}".strip()))
        is_added = is_same_level and len(level.solutions) > len(old.solutions)
        last = self.list.count() - 1
        self.list.setCurrentRow(last if is_added else min(max(row, 0), last))


def ask_name(parent: QWidget, title: Text, old: str) -> str | None:
    chosen = ask_parameters(parent, title, Text("Rename"), _Name(old))
    return chosen.name.strip() if chosen else None


def _verdict(solution: Solution, result: Replay) -> tuple[str, str, Text]:
    if lurd.is_reverse(solution.moves):
        score = lurd.lengths_of(solution.moves.partition("]")[2].partition(lurd.MARK)[0])
        return "bookmark-outline", "accent", Text("Reverse play: {score}", score=score)
    if result.illegal_at:
        return "alert", "warning", Text("Illegal at move {move}", move=result.illegal_at)
    if solution.is_saved_position:
        score = lurd.lengths_of(result.moves[: solution.moves.index(lurd.MARK)])
        return "bookmark-outline", "accent", Text("Saved after {score}", score=score)
    score = lurd.lengths_of(result.moves)
    if result.is_solved:
        counts = counts_of(result.moves)
        lines = count_of(counts.box_lines, "box_lines")
        changes = count_of(counts.box_changes, "box_changes")
        more = Text("{score}\n{lines}, {changes}", score=score, lines=lines, changes=changes)
        return "check-circle", "good", more
    return "progress-clock", "muted", Text("Unfinished: {score}", score=score)


class OptimizerFooter(QWidget):
    def __init__(self, optimizing: Optimizing, commands: ActionSet) -> None:
        super().__init__()
        self._optimizing = optimizing
        self.note = Note("cog-outline", "accent", commands["sokoban.stop_optimizing"])
        actions = (commands[f"sokoban.optimize_{metric}"] for metric in ("pushes", "moves"))
        buttons = [action_button(action, labelled=True) for action in actions]
        for button in buttons:
            button.setMinimumWidth(32)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.note)
        column.addWidget(row_of(*buttons))
        optimizing.changed.connect(self._show)

    def _show(self) -> None:
        self.note.say(self._optimizing.status)
