"""The Sokoban editor: it makes the models and the panels, and joins them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.core import Parameters, Problem, Text
from workbench.grid.cells import Rect
from workbench.grid.turning import Turn
from workbench.sokoban import Collection
from workbench.sokoban.board import BOX, FLOOR, GOAL, PLAYER, WALL
from workbench.sokoban.symmetry import canonical_form
from workbench_ui.canvas.tools import Pointer
from workbench_ui.editor import docks
from workbench_ui.editor.actions import actions_on, with_former_ids
from workbench_ui.editor.base import Host
from workbench_ui.editor.canvas_editor import CANVAS_ACTIONS, CanvasEditor
from workbench_ui.editor.commands import edit_actions
from workbench_ui.editor.document import Document
from workbench_ui.editor.selection import EntitySelection
from workbench_ui.sokoban.actions import drawing, levels, looks, pack, play, suggestions
from workbench_ui.sokoban.actions.analysis import ANALYSIS_ACTIONS
from workbench_ui.sokoban.actions.clipboard import FORUM_ACTION, SokobanCommands
from workbench_ui.sokoban.panels.analysis.collection_page import CollectionPage
from workbench_ui.sokoban.panels.analysis.idea_list import IdeaList
from workbench_ui.sokoban.panels.analysis.level_page import LevelPage
from workbench_ui.sokoban.panels.analysis.pack_table import PackTable
from workbench_ui.sokoban.panels.analysis.panel import VerdictPanel
from workbench_ui.sokoban.panels.analysis.playtest_page import PlaytestPage
from workbench_ui.sokoban.panels.analysis.suggestion_strip import SuggestionStrip
from workbench_ui.sokoban.panels.bars import GameBar, Headline
from workbench_ui.sokoban.panels.board_text import BOARD_TEXT, BoardTextPanel
from workbench_ui.sokoban.panels.games import GAMES, GamesPanel
from workbench_ui.sokoban.panels.levels import LevelsPanel
from workbench_ui.sokoban.panels.properties import CreditsPanel
from workbench_ui.sokoban.panels.solutions import SOLUTIONS, OptimizerFooter, SolutionsPanel
from workbench_ui.sokoban.render.appearance import Appearance
from workbench_ui.sokoban.render.options import as_in_window
from workbench_ui.sokoban.render.view import BoardView
from workbench_ui.sokoban.services.analysis.advisor import Advisor
from workbench_ui.sokoban.services.analysis.locks import Locks
from workbench_ui.sokoban.services.analysis.marks import AnalysisMarks
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.services.game_keeper import GameKeeper
from workbench_ui.sokoban.services.lookahead import Lookahead
from workbench_ui.sokoban.services.playing import GameSession
from workbench_ui.sokoban.services.presenter import Presenter
from workbench_ui.sokoban.services.testers import Testers
from workbench_ui.sokoban.tools.drawing import BoardDrawing
from workbench_ui.sokoban.tools.marking import LockTool
from workbench_ui.sokoban.tools.play_tool import PlayTool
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
_FORMER_IDS = {
    "play": "sokoban.play",
    "tool.select_area": "sokoban.select",
    "tool.brush": "sokoban.brush",
    "tool.line": "sokoban.line",
    "tool.rectangle": "sokoban.rectangle",
    "tool.fill": "sokoban.fill",
    "tool.erase": "sokoban.erase",
    "edit.duplicate": "sokoban.duplicate_level",
    "edit.turn_right": "sokoban.rotate",
    "edit.turn_left": "sokoban.rotate_back",
    "edit.mirror": "sokoban.mirror",
    "edit.flip": "sokoban.flip",
}


class SokobanEditor(CanvasEditor[Collection]):
    SECTION = "sokoban.md"
    EXPORTS_SECTION = "sokoban.md#publishing"
    ACTIONS = with_former_ids(
        (
            *actions_on(lambda editor: editor.playing, [play.PLAY_ACTION]),
            *CANVAS_ACTIONS,
            *looks.SWITCHES,
            *actions_on(lambda editor: editor.appearance, looks.SKIN_ACTIONS),
            *edit_actions(in_play=("edit.paste", "edit.delete", "edit.select_all")),
            *actions_on(lambda editor: editor.edit_commands, [FORUM_ACTION]),
            *actions_on(lambda editor: editor.drawing, drawing.TOOL_ACTIONS),
            *drawing.TURN_ACTIONS,
            *actions_on(lambda editor: editor.drawing, drawing.BOARD_ACTIONS),
            *actions_on(lambda editor: editor.playing, play.PLAY_ACTIONS),
            *play.SWITCHES,
            *actions_on(lambda editor: editor.games, play.GAME_LIST_ACTIONS),
            *actions_on(lambda editor: editor.solutions, play.SOLUTION_ACTIONS),
            play.OWN_ACTION,
            *ANALYSIS_ACTIONS,
            *actions_on(lambda editor: editor.advisor, suggestions.SUGGESTION_ACTIONS),
            *actions_on(lambda editor: editor.drawing, suggestions.MARKING_ACTIONS),
            *actions_on(lambda editor: editor.analysis, [pack.TABLE_ACTION]),
            *actions_on(lambda editor: editor.advisor, pack.PACK_ACTIONS),
            pack.PUBLISH_ACTION,
            *actions_on(lambda editor: editor.analysis.playtest_page, pack.PLAYTEST_ACTIONS),
            *actions_on(lambda editor: editor.levels, levels.LEVEL_ACTIONS),
            *actions_on(lambda editor: editor.credits, levels.COLLECTION_ACTIONS),
        ),
        _FORMER_IDS,
    )

    def __init__(self, document: Document[Collection], host: Host) -> None:
        super().__init__(document, host)
        self.current = current = CurrentLevel(self, document)
        self.selection = EntitySelection(document)
        self.keeper = GameKeeper(current)
        self.scores = self.keeper.scores
        self.testers = Testers(current, self.keeper.database)
        self.appearance = Appearance(self, self.settings)
        self.view = BoardView(self.canvas)
        locks = Locks(current, lambda: self.drawing.selection.rect)
        self.drawing: BoardDrawing = BoardDrawing(
            current, self.canvas, self.use_tools, LockTool(locks)
        )
        self.playing = GameSession(self, current, self.keeper, self.settings)
        self.play_tool = PlayTool(self.playing, self.view)
        self.presenter = Presenter(current, self.playing, self.view, self.settings)
        self.lookahead = Lookahead(self.playing, self.settings)
        self.advisor = Advisor(self, host, current, self.playing, locks, self.keeper)
        self._make_panels()
        self._connect()
        self._open_where_left()

    @staticmethod
    def prepare(state: Collection) -> None:
        canonical_form(state.levels[0].board)

    def turn(self, label: Text, turn: Turn) -> None:
        if self.playing.play:
            self.view.turn_by(turn)
        else:
            self.drawing.turn(label, turn)

    def panels(self) -> dict[docks.Dock, QWidget]:
        return {
            docks.LEVELS: self.levels,
            docks.PROPERTIES: self.credits,
            docks.ANALYSIS: self.analysis,
            SOLUTIONS: self.solutions,
            GAMES: self.games,
            BOARD_TEXT: self.board_text,
        }

    def problem_finder(self) -> Callable[[], Sequence[Problem]]:
        return self.advisor.problem_finder()

    def reveal(self, problem: Problem | None) -> None:
        self.canvas.highlight([self.view.to_surface(c) for c in problem.cells] if problem else ())

    def history_note(self, state: Collection) -> Text | None:
        return self.advisor.blame.note(state)

    def describe(self, pointer: Pointer) -> Text | None:
        board, (x, y) = self.current.level.board, self.view.to_board(pointer.cell)
        if self.playing.play or not Rect(0, 0, board.width, board.height).holds((x, y)):
            return None
        return _SQUARES.get(int(board.grid[y, x]))

    def suggest_export_options(self, options: Parameters) -> Parameters:
        skin = self.appearance.skin_name
        moves = self.games.best_solution() or self.advisor.findings.verdict.moves
        return as_in_window(options, skin, self.current.index, self.levels.selected, moves)

    def is_settled(self) -> bool:
        return not self.view.motion.is_moving and self.advisor.is_settled()

    def shut_down(self) -> None:
        self.presenter.set_awake(False)
        self.lookahead.stop()
        self.advisor.shut_down()
        self.keeper.database.close()

    def showEvent(self, event: QShowEvent) -> None:
        self.presenter.set_awake(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.presenter.set_awake(False)

    def _make_panels(self) -> None:
        current, playing, commands, host = self.current, self.playing, self.commands, self.host
        self.levels = LevelsPanel(
            current, self.selection, self.keeper, self.appearance, commands, host
        )
        self.solutions = SolutionsPanel(current, playing, commands)
        self.games = GamesPanel(current, playing, self.keeper, self.appearance, commands, host)
        self.credits = CreditsPanel(self.document, self.selection, self.art_store, commands)
        self.board_text = BoardTextPanel(current)
        self.analysis = self._make_analysis()
        self.suggestions = SuggestionStrip(self.advisor.suggesting, commands)
        self.solutions.add_footer(OptimizerFooter(self.advisor.optimizing, commands))
        self.headline = Headline(current, playing, self.scores, commands)
        self.play_bar = GameBar(playing, commands)
        self.column.insertWidget(0, self.headline)
        self.column.addWidget(self.play_bar)
        self.column.addWidget(self.suggestions)
        lists = (self.levels, self.solutions, self.games)
        self.edit_commands = SokobanCommands(
            host, self.drawing, playing, lists, self.selection, self._type_title
        )

    def _type_title(self) -> None:
        self.host.bring_forward(docks.PROPERTIES)
        self.credits.type_into("name")

    def _make_analysis(self) -> VerdictPanel:
        """Make the Analysis dock, and put the analysis's marks on the board."""
        advisor, playing, commands = self.advisor, self.playing, self.commands
        findings, hinting, wall_map = advisor.findings, advisor.hinting, advisor.wall_map
        ideas, build, testers = advisor.ideas, advisor.build, self.testers
        marks = AnalysisMarks(
            findings,
            playing,
            hinting,
            wall_map,
            advisor.locks,
            ideas,
            build,
            advisor.suggesting,
            testers,
            self.settings,
        )
        marks.show_on(self.view)
        return VerdictPanel(
            findings,
            LevelPage(
                findings,
                playing,
                hinting,
                advisor.blame,
                advisor.pulling,
                wall_map,
                build,
                IdeaList(ideas, playing, commands),
                commands,
            ),
            CollectionPage(self.current, advisor.survey, commands),
            PlaytestPage(testers, findings, playing, commands),
            partial(PackTable, self, self.current, advisor.survey, self.scores, testers, commands),
            commands,
        )

    def _connect(self) -> None:
        self.playing.switched.connect(self._follow_game)
        self.appearance.changed.connect(self._follow_appearance)
        self.drawing.changed.connect(self.view.refresh)
        self.advisor.problems_changed.connect(self.subject_changed)
        self.advisor.blame.changed.connect(self.notes_changed)
        self.levels.mark_unsolvable(self.advisor.verdicts)
        self.current.changed.connect(self.subject_changed)
        self.credits.escaped.connect(self.canvas.setFocus)
        self.levels.left.connect(self.canvas.setFocus)
        self.suggestions.left.connect(self.canvas.setFocus)
        self.advisor.suggesting.previewing.connect(self.presenter.preview)
        self.analysis.playtest_page.wanted.connect(lambda: self.host.bring_forward(docks.ANALYSIS))
        self.testers.said.connect(self.host.show_message)
        self.playing.told.connect(self.host.show_message)
        self.keeper.failed.connect(self.host.show_message)
        for signal in (
            self.current.changed,
            self.advisor.changed,
            self.drawing.changed,
            self.playing.changed,
            self.testers.changed,
            self.levels.filtered,
            self.solutions.selection_changed,
            self.games.selection_changed,
        ):
            signal.connect(self.conditions_changed)

    def _open_where_left(self) -> None:
        index, mode = self.keeper.bookmark() or (0, "")
        self._follow_appearance()
        self.current.begin_at(index)
        if mode:
            self.playing.start(reverse=mode == "reverse")
        for signal in (self.current.switched, self.playing.switched, self.document.file_changed):
            signal.connect(self._set_bookmark)
        if notice := self.keeper.database.notice:
            self.notice.show_text(tr(notice))

    def _set_bookmark(self) -> None:
        game = self.playing.play
        self.keeper.set_bookmark(("reverse" if game.is_reverse else "forward") if game else "")

    def _follow_game(self) -> None:
        is_playing = self.playing.play is not None
        if is_playing:
            self.play_mode.start(self.playing, self.play_tool)
        else:
            self.play_mode.stop()
        self.levels.set_playing(is_playing)
        self.board_text.text.setReadOnly(is_playing)

    def _follow_appearance(self) -> None:
        self.view.set_style(self.appearance.style)
        if notice := self.appearance.notice:
            self.host.show_message(notice)
