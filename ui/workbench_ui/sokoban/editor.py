"""The Sokoban editor: which level is on show, and the parts that work on it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from workbench.core import Parameters, Problem, Text
from workbench.grid.cells import Rect
from workbench.sokoban import Collection, Level
from workbench.sokoban.board import BOX, FLOOR, GOAL, PLAYER, WALL
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.play.scores import Scores
from workbench_ui.canvas.tools import Pointer
from workbench_ui.editor import docks
from workbench_ui.editor.base import Host
from workbench_ui.editor.canvas_editor import CanvasEditor
from workbench_ui.editor.document import Document
from workbench_ui.editor.play_mode import Undoable
from workbench_ui.sokoban.actions import ACTIONS, DEAD_SQUARES
from workbench_ui.sokoban.panels.analysis.panel import AnalysisPanel
from workbench_ui.sokoban.panels.bars import Headline, PlayBar
from workbench_ui.sokoban.panels.board_text import BOARD_TEXT, BoardTextPanel
from workbench_ui.sokoban.panels.levels import LevelsPanel
from workbench_ui.sokoban.panels.properties import CreditsPanel
from workbench_ui.sokoban.panels.solutions import SOLUTIONS, SolutionsPanel
from workbench_ui.sokoban.render.analysis_marks import add_analysis_marks
from workbench_ui.sokoban.render.exports import PictureOptions
from workbench_ui.sokoban.render.view import BoardView
from workbench_ui.sokoban.tools.analysis.advisor import Advisor
from workbench_ui.sokoban.tools.current_level import CurrentLevel
from workbench_ui.sokoban.tools.drawing import Drawing
from workbench_ui.sokoban.tools.playing import Playing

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
        self.current = CurrentLevel(self, document)
        self.database = GameDatabase()
        self.scores = Scores(self.database)
        self.view: BoardView = BoardView(self.canvas)
        self.drawing: Drawing = Drawing(self)
        self.playing: Playing = Playing(self)
        self.advisor: Advisor = Advisor(self, host, self.current, self.playing)
        self.advisor.changed.connect(self.conditions_changed)
        self.advisor.problems_changed.connect(self.subject_changed)
        self.advisor.blame.changed.connect(self.notes_changed)
        add_analysis_marks(self.view, self.advisor)
        self.levels: LevelsPanel = LevelsPanel(self)
        self.solutions: SolutionsPanel = SolutionsPanel(self)
        self.credits: CreditsPanel = CreditsPanel(self)
        self.board_text = BoardTextPanel(self)
        self.analysis: AnalysisPanel = AnalysisPanel(self.advisor, self.commands)
        self.headline, self.play_bar = Headline(self), PlayBar(self)
        self.column.insertWidget(0, self.headline)
        self.column.addWidget(self.play_bar)
        self.canvas.set_tool(self.drawing.tool)
        self.current.adding.connect(self.levels.clear_filters)
        self.current.switched.connect(lambda: self._show(is_another=True))
        self.current.changed.connect(self._follow)
        self.settings.changed.connect(self._setting_changed)
        self.current.switched.emit()
        self.current.changed.emit()
        if notice := self.database.notice:
            host.show_message(notice)

    @property
    def collection(self) -> Collection:
        return self.document.state

    @property
    def level(self) -> Level:
        return self.collection.levels[self.index]

    @property
    def index(self) -> int:
        return self.current.index

    @property
    def level_name(self) -> str:
        return self.current.name

    def show_level(self, index: int) -> None:
        self.current.show(index)

    def edit_level(self, label: Text, change: Callable[[Level], Level]) -> None:
        self.current.edit(label, change)

    def add_levels(self, label: Text, levels: Sequence[Level], at: int | None = None) -> None:
        self.current.add(label, levels, at)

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
        return self.advisor.problem_finder()

    def reveal(self, problem: Problem | None) -> None:
        self.canvas.highlight([self.view.to_surface(c) for c in problem.cells] if problem else ())

    def history_note(self, state: Collection) -> Text | None:
        return self.advisor.blame.note(state)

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
        self.database.close()
        self._stand_still()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stand_still()

    def _stand_still(self) -> None:
        self.playing.pause()
        self.view.settle()

    def _follow(self) -> None:
        self._show(is_another=False)
        self.levels.refresh()
        self.level_changed.emit()
        self.subject_changed.emit()
        self.conditions_changed.emit()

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

    def _setting_changed(self, key: str) -> None:
        if key == DEAD_SQUARES:
            self.show_board()
