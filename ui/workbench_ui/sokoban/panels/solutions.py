"""The Solutions dock: the level's stored solutions and saved positions."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QHBoxLayout, QListWidgetItem, QVBoxLayout, QWidget

from workbench.core import Parameters, Text, parameter
from workbench.sokoban import Level, Solution, lurd
from workbench.sokoban.rules import Replay
from workbench_ui.editor.docks import PROPERTIES, Dock
from workbench_ui.sokoban.panels.analysis.cards import Note
from workbench_ui.sokoban.panels.bars import lengths
from workbench_ui.widgets.basics import PanelList, action_button
from workbench_ui.widgets.form import ask_parameters
from workbench_ui.widgets.theme import icon
from workbench_ui.widgets.translate import as_tooltip, tr

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

SOLUTIONS = Dock("sokoban.solutions", Text("Solutions"), beside=PROPERTIES)
_BUTTONS = ("watch_solution", "name_solution", "copy_solution", "delete_solution")


@dataclass(frozen=True)
class _Name(Parameters):
    name: str = parameter("", Text("Name"), Text("What these moves are called in the file"))


class SolutionsPanel(QWidget):
    selection_changed = Signal()

    def __init__(self, editor: "SokobanEditor") -> None:
        super().__init__()
        self._editor = editor
        self._level, self._index = Level(), 0
        self.list = PanelList(
            tr("Solutions"), tr("No solutions yet. Play the level, and store your win.")
        )
        self.buttons = QHBoxLayout()
        self.buttons.setSpacing(2)
        for name in _BUTTONS:
            self.buttons.addWidget(action_button(editor.commands[f"sokoban.{name}"]))
        self.buttons.addStretch()
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.addLayout(self.buttons)
        self.optimizing = Note("cog-outline", "accent", editor.commands["sokoban.stop_optimizing"])
        optimizers = QHBoxLayout()
        for metric in ("pushes", "moves"):
            button = action_button(editor.commands[f"sokoban.optimize_{metric}"], labelled=True)
            button.setMinimumWidth(32)
            optimizers.addWidget(button)
        column.addWidget(self.list)
        column.addWidget(self.optimizing)
        column.addLayout(optimizers)
        editor.advisor.optimizing.changed.connect(self._show_optimizing)
        self.list.itemActivated.connect(self.watch)
        self.list.currentRowChanged.connect(self.selection_changed)
        self.selection_changed.connect(editor.conditions_changed)
        editor.level_changed.connect(self._follow)
        editor.document.stepped.connect(self._follow)

    @property
    def selected(self) -> int | None:
        row = self.list.currentRow()
        return row if 0 <= row < len(self._editor.level.solutions) else None

    def add_footer(self, widget: QWidget) -> None:
        self._column.addWidget(widget)

    def watch(self) -> None:
        if self.selected is not None:
            self._editor.playing.watch(self._editor.level.solutions[self.selected].moves)

    def copy(self) -> None:
        if self.selected is not None:
            level = self._editor.level
            result, stored = level.replays[self.selected], level.solutions[self.selected]
            is_solution = result.is_solved and not stored.is_saved_position
            QApplication.clipboard().setText(result.moves if is_solution else stored.moves)

    def rename(self) -> None:
        if (at := self.selected) is None:
            return
        old = self._editor.level.solutions[at]
        if chosen := ask_parameters(self, Text("Name Solution"), Text("Rename"), _Name(old.title)):
            new = replace(old, title=chosen.name.strip())
            self._editor.edit_level(
                Text("Name solution"), lambda level: level.with_solution(new, at)
            )

    def delete(self) -> None:
        if (at := self.selected) is not None:
            self._editor.edit_level(
                Text("Delete solution"), lambda level: level.without_solution(at)
            )

    def _show_optimizing(self) -> None:
        self.optimizing.say(self._editor.advisor.optimizing.status)

    def _follow(self) -> None:
        # Replaying every solution would slow a stroke, so the list waits for its end.
        old, level = self._level, self._editor.document.committed.levels[self._editor.index]
        is_same_level, self._index = self._index == self._editor.index, self._editor.index
        if (level.board, level.solutions) == (old.board, old.solutions):
            return
        self._level, row = level, self.list.currentRow() if is_same_level else 0
        self.list.clear()
        for solution, result in zip(level.solutions, level.replays, strict=True):
            mark, role, verdict = _verdict(solution, result)
            text = f"{solution.title or tr('Untitled')}\n{tr(verdict)}"
            item = QListWidgetItem(icon(mark, role), text, self.list)
            item.setToolTip(as_tooltip(f"{text}\n{solution.notes}".strip()))
        is_added = is_same_level and len(level.solutions) > len(old.solutions)
        last = self.list.count() - 1
        self.list.setCurrentRow(last if is_added else min(max(row, 0), last))


def _verdict(solution: Solution, result: Replay) -> tuple[str, str, Text]:
    if lurd.is_reverse(solution.moves):
        moves = solution.moves.partition("]")[2].partition(lurd.MARK)[0]
        score = lengths(len(moves), lurd.count_pushes(moves))
        return "bookmark-outline", "accent", Text("Reverse play: {score}", score=score)
    if result.illegal_at:
        return "alert", "warning", Text("Illegal at move {move}", move=result.illegal_at)
    if solution.is_saved_position:
        moves = result.moves[: solution.moves.index(lurd.MARK)]
        score = lengths(len(moves), lurd.count_pushes(moves))
        return "bookmark-outline", "accent", Text("Saved after {score}", score=score)
    score = lengths(len(result.moves), result.pushes)
    if result.is_solved:
        return "check-circle", "good", score
    return "progress-clock", "muted", Text("Unfinished: {score}", score=score)
