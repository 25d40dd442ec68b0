"""The Levels dock: search, the list, and what can be done to the selected levels."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from workbench.core import Progress, Text, counted
from workbench.sokoban import Board, Collection, Level
from workbench.sokoban.kind import STARTING_ROOM
from workbench.sokoban.symmetry import duplicates
from workbench_ui.editor import docks
from workbench_ui.sokoban.panels.level_list import LevelList, LevelModel
from workbench_ui.widgets.basics import action_button
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

_BUTTONS = ("add_level", "duplicate_level", "delete_level", "duplicates")
_CONTEXT_MENU = (
    *(f"sokoban.{name}" for name in ("duplicate_level", "delete_level", "level_up", "level_down")),
    *(f"edit.{name}" for name in ("cut", "copy", "paste")),
)


class LevelsPanel(QWidget):
    def __init__(self, editor: "SokobanEditor") -> None:
        super().__init__()
        self._editor = editor
        self.shows_duplicates = False
        self._is_following = False
        self._comparing = Job(self, Text("Looking for duplicates"))
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search levels by title, author, notes or number"))
        self.model = LevelModel(editor)
        self.list = LevelList(editor, self.model)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.addActions([editor.commands[each] for each in _CONTEXT_MENU])
        top = QHBoxLayout()
        top.setContentsMargins(6, 4, 4, 4)
        top.setSpacing(0)
        top.addWidget(self.search, 1)
        top.addSpacing(4)
        for name in _BUTTONS:
            top.addWidget(action_button(editor.commands[f"sokoban.{name}"]))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addWidget(self.list)
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(self._show_first_match)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self.list.dropped.connect(self._drop)
        self.list.doubleClicked.connect(editor.canvas.setFocus)
        editor.playing.changed.connect(self.list.viewport().update)
        editor.document.stepped.connect(self._compare)

    @property
    def selected(self) -> list[int]:
        """The indices of the selected levels, or else that of the level on show."""
        ranges = self.list.selectionModel().selection().toList()
        rows = {row for each in ranges for row in range(each.top(), each.bottom() + 1)}
        return sorted(self.model.shown[row] for row in rows) or [self._editor.index]

    def refresh(self) -> None:
        """Follow the collection, the search, and the level on show."""
        self._is_following = True
        self.model.show(self._matches())
        shown, index = self.model.shown, self._editor.index
        row = self.model.index(shown.index(index)) if index in shown else QModelIndex()
        if row != self.list.currentIndex():
            self.list.selectionModel().setCurrentIndex(
                row, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
        self._is_following = False
        self.list.viewport().update()

    def add(self) -> None:
        self._editor.playing.stop()
        self._editor.add_levels(Text("Add level"), [Level(STARTING_ROOM)])
        self._editor.canvas.setFocus()

    def duplicate(self) -> None:
        chosen = self.selected
        levels = [self._editor.collection.levels[index] for index in chosen]
        copies = [
            replace(level, title=tr("{title} (copy)", title=level.title) if level.title else "")
            for level in levels
        ]
        self._editor.add_levels(Text("Duplicate level"), copies, chosen[-1] + 1)

    def delete(self) -> None:
        chosen = self.selected
        label = counted(len(chosen), "Delete level", "Delete {count} levels")
        self._editor.document.edit(label, lambda state: state.without(chosen))

    def shift(self, by: int) -> None:
        chosen = self.selected
        before = max(chosen[0] - 1, 0) if by < 0 else chosen[-1] + 2
        self._move(chosen, min(before, len(self._editor.collection.levels)))

    def focus_search(self) -> None:
        self._editor.host.bring_forward(docks.LEVELS)
        self.search.setFocus()
        self.search.selectAll()

    def clear_filters(self) -> None:
        self.shows_duplicates, self.model.twins = False, {}
        self.search.clear()
        self.refresh()

    def toggle_duplicates(self) -> None:
        wanted = not self.shows_duplicates
        self.clear_filters()
        self.shows_duplicates = wanted
        self._compare()

    def _matches(self) -> range | list[int]:
        levels, words = self._editor.collection.levels, self.search.text().casefold().split()
        twins = [index for index in self.model.twins if index < len(levels)]
        candidates = twins if self.model.twins else range(len(levels))

        def matches(index: int) -> bool:
            level = levels[index]
            text = f"{level.title}\n{level.author}\n{level.notes}".casefold()
            return all(word in text or word == str(index + 1) for word in words)

        return list(filter(matches, candidates)) if words else candidates

    def _compare(self) -> None:
        if self.shows_duplicates:
            collection = self._editor.document.committed
            self._comparing.start(
                lambda progress: duplicates(_boards(collection, progress)), self._show_duplicates
            )

    def _show_duplicates(self, groups: list[list[int]]) -> None:
        if not self.shows_duplicates:
            return
        self.model.twins = {at: group[at == group[0]] for group in groups for at in group}
        self.shows_duplicates = bool(groups)
        if not groups:
            self._editor.host.show_message(Text("No level is a duplicate of another"))
        self.refresh()
        self._editor.conditions_changed.emit()

    def _choose(self, row: QModelIndex) -> None:
        if row.isValid() and not self._is_following:
            self._editor.show_level(self.model.shown[row.row()])

    def _show_first_match(self) -> None:
        if self.model.shown:
            self._editor.show_level(self.model.shown[0])
            self._editor.canvas.setFocus()

    def _drop(self, gap: int) -> None:
        shown = self.model.shown
        self._move(self.selected, shown[gap] if gap < len(shown) else shown[-1] + 1)

    def _move(self, chosen: list[int], before: int) -> None:
        self._editor.document.edit(
            Text("Reorder levels"), lambda state: state.moved(chosen, before)
        )
        if isinstance(self.model.shown, range):
            first = before - sum(index < before for index in chosen)
            rows = QItemSelection(
                self.model.index(first), self.model.index(first + len(chosen) - 1)
            )
            self.list.selectionModel().select(
                rows, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )


def _boards(collection: Collection, progress: Progress) -> Iterator[Board]:
    for index, level in enumerate(collection.levels):
        progress.report(index / len(collection.levels))
        # A copy, so that the collection does not keep the arrays of every level.
        yield Board(level.board.rows)
