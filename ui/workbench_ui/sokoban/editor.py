"""The Sokoban editor: which level is on show, and the parts that work on it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakSet

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from workbench.core import Parameters, Problem, Text
from workbench.grid.cells import Rect
from workbench.sokoban import Collection, Level
from workbench.sokoban.board import BOX, FLOOR, GOAL, PLAYER, WALL
from workbench.sokoban.checks import level_problems
from workbench.sokoban.play.scores import Scores
from workbench_ui.canvas.tools import Pointer
from workbench_ui.editor import docks
from workbench_ui.editor.base import Host, Undoable
from workbench_ui.editor.canvas_editor import CanvasEditor
from workbench_ui.editor.document import Document
from workbench_ui.sokoban.actions import ACTIONS, DEAD_SQUARES
from workbench_ui.sokoban.panels.analysis.advisor import Advisor
from workbench_ui.sokoban.panels.analysis.panel import AnalysisPanel
from workbench_ui.sokoban.panels.bars import Headline, PlayBar
from workbench_ui.sokoban.panels.board_text import BOARD_TEXT, BoardTextPanel
from workbench_ui.sokoban.panels.levels import LevelsPanel
from workbench_ui.sokoban.panels.properties import CreditsPanel
from workbench_ui.sokoban.panels.solutions import SOLUTIONS, SolutionsPanel
from workbench_ui.sokoban.render.exports import PictureOptions
from workbench_ui.sokoban.render.view import BoardView
from workbench_ui.sokoban.tools.drawing import Drawing
from workbench_ui.sokoban.tools.playing import Playing
from workbench_ui.widgets.fields import finish_typing_in
from workbench_ui.widgets.translate import tr

_SQUARES = {
    WALL: Text("Wall"),
    FLOOR: Text("Floor"),
    FLOOR | GOAL: Text("Goal"),
    FLOOR | BOX: Text("Box"),
    FLOOR | BOX | GOAL: Text("Box on a goal"),
    FLOOR | PLAYER: Text("Player"),
    FLOOR | PLAYER | GOAL: Text("Player on a goal"),
}


class SokobanEditor(CanvasEditor[Collection]):
    ACTIONS = ACTIONS

    level_changed = Signal()
    """Another level is on show, or the one on show was changed."""

    def __init__(self, document: Document[Collection], host: Host) -> None:
        super().__init__(document, host)
        self.index: int = 0
        self._steps_seen = WeakSet(document.history.steps)
        self.scores = Scores()
        self.view: BoardView = BoardView(self.canvas)
        self.drawing: Drawing = Drawing(self)
        self.playing: Playing = Playing(self)
        self.advisor: Advisor = Advisor(self)
        self.levels: LevelsPanel = LevelsPanel(self)
        self.solutions: SolutionsPanel = SolutionsPanel(self)
        self.credits: CreditsPanel = CreditsPanel(self)
        self.board_text = BoardTextPanel(self)
        self.analysis: AnalysisPanel = AnalysisPanel(self)
        self.headline, self.play_bar = Headline(self), PlayBar(self)
        self.column.insertWidget(0, self.headline)
        self.column.addWidget(self.play_bar)
        self.canvas.set_tool(self.drawing.tool)
        document.changed.connect(self._follow)
        self.settings.changed.connect(self._setting_changed)
        self._show(is_another=True)
        if notice := self.scores.records.notice:
            host.show_message(notice)

    @property
    def collection(self) -> Collection:
        return self.document.state

    @property
    def level(self) -> Level:
        return self.collection.levels[self.index]

    @property
    def level_name(self) -> str:
        return self.level.title or tr("Level {number}", number=self.index + 1)

    def show_level(self, index: int) -> None:
        if index != self.index and 0 <= index < len(self.collection.levels):
            finish_typing_in(QApplication.focusWidget())
            self.index = index
            self._show(is_another=True)

    def edit_level(self, label: Text, change: Callable[[Level], Level]) -> None:
        at = self.index
        self.document.edit(label, lambda state: state.with_level(at, change(state.levels[at])))

    def add_levels(self, label: Text, levels: Sequence[Level], at: int | None = None) -> None:
        """After the level on show, unless told where. The first of them is then shown."""
        finish_typing_in(QApplication.focusWidget())
        first = self.index + 1 if at is None else at
        self.levels.clear_filters()
        self.document.edit(label, lambda state: state.with_added(levels, first))
        self.show_level(first)

    def show_board(self) -> None:
        board, dead = self.level.board, self.settings.get(DEAD_SQUARES, False)
        if play := self.playing.play:
            self.view.show_game(board, play.position, dead_squares=dead, reverse=play.is_reverse)
        else:
            self.view.show_board(board, dead_squares=dead)

    def panels(self) -> dict[docks.Dock, QWidget]:
        return {
            docks.LEVELS: self.levels,
            docks.PROPERTIES: self.credits,
            docks.ANALYSIS: self.analysis,
            SOLUTIONS: self.solutions,
            BOARD_TEXT: self.board_text,
        }

    def undo_target(self) -> Undoable:
        return self.playing if self.playing.play else self.document

    def problem_finder(self) -> Callable[[], Sequence[Problem]]:
        return partial(level_problems, self.level, self.index)

    def reveal(self, problem: Problem | None) -> None:
        self.canvas.highlight([self.view.to_surface(c) for c in problem.cells] if problem else ())

    def history_note(self, state: Collection) -> Text | None:
        return self.advisor.live.blame.note(state)

    def describe(self, pointer: Pointer) -> Text | None:
        board, (x, y) = self.level.board, self.view.to_board(pointer.cell)
        if self.playing.play or not Rect(0, 0, board.width, board.height).holds((x, y)):
            return None
        return _SQUARES.get(int(board.grid[y, x]))

    def suggest_export_options(self, options: Parameters) -> Parameters:
        return (
            replace(options, level=self.index + 1)
            if isinstance(options, PictureOptions)
            else options
        )

    def is_settled(self) -> bool:
        return not self.view.is_moving and self.advisor.is_settled()

    def shut_down(self) -> None:
        self.advisor.shut_down()
        self._stand_still()

    def showEvent(self, event: QShowEvent) -> None:
        self.scores.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stand_still()

    def _stand_still(self) -> None:
        self.playing.pause()
        self.view.settle()

    def _follow(self, old: Collection, new: Collection) -> None:
        history = self.document.history
        step = history.steps[history.index]
        is_undo_or_redo = new is step.state and step in self._steps_seen
        self._steps_seen.add(step)
        was_at, was = self.index, old.levels[self.index]
        self.index = _index_after(old, new, was_at, seek_change=is_undo_or_redo)
        is_edit = self.index == was_at and len(old.levels) == len(new.levels)
        self._show(is_another=self.level is not was and not is_edit)

    def _show(self, *, is_another: bool) -> None:
        board, shown, play = self.level.board, self.view.board, self.playing.play
        if is_another:
            self.canvas.highlighted = ()
            self.drawing.selection.select(None)
        if is_another or (board, board.origin) != (shown, shown.origin):
            if play:
                self.playing.start(reverse=play.is_reverse)
            else:
                self.show_board()
        if is_another:
            self.canvas.fit()
        self.levels.refresh()
        self.level_changed.emit()
        self.subject_changed.emit()
        self.conditions_changed.emit()

    def _setting_changed(self, key: str) -> None:
        if key == DEAD_SQUARES:
            self.show_board()


def _index_after(old: Collection, new: Collection, index: int, *, seek_change: bool) -> int:
    """Where the level at `index` went. An undo shows the level that it changed or brought back."""
    level, last = old.levels[index], len(new.levels) - 1
    if seek_change and len(new.levels) >= len(old.levels):
        known = set(map(id, old.levels))
        fresh = [at for at, each in enumerate(new.levels) if id(each) not in known]
        if fresh:
            return index if index in fresh else fresh[0]
    if index <= last and new.levels[index] is level:
        return index
    return next((at for at, each in enumerate(new.levels) if each is level), min(index, last))
