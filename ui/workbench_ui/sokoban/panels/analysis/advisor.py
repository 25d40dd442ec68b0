"""The analysis of one tab: its parts, and what they have found about the level on show."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QPainter

from workbench.core import Text, counted
from workbench.core.parameters import LARGEST_SEED
from workbench.sokoban import Solution
from workbench.sokoban.analysis.measures import Slack, length, shortest, slack
from workbench.sokoban.analysis.verdict import Activity, Stage, Verdict
from workbench.sokoban.generator.levels import GeneratorOptions
from workbench_ui.sokoban.panels.analysis.deeper import DeeperSearch
from workbench_ui.sokoban.panels.analysis.generating import GeneratorDialog
from workbench_ui.sokoban.panels.analysis.hinting import Hinting
from workbench_ui.sokoban.panels.analysis.live import LiveAnalysis
from workbench_ui.sokoban.panels.analysis.optimizing import Optimizing
from workbench_ui.sokoban.panels.analysis.search import Search
from workbench_ui.sokoban.panels.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.panels.analysis.survey import Survey
from workbench_ui.sokoban.panels.analysis.verdicts import Verdicts
from workbench_ui.sokoban.render import analysis_marks
from workbench_ui.widgets.dialogs import run_dialog
from workbench_ui.widgets.translate import tr

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

SHOW_SLACK, SHOW_BEST = "sokoban.show_unused", "sokoban.show_best"

_MOST_SQUARES_TO_MARK = 10_000
_slack = lru_cache(maxsize=1)(slack)


class Advisor(QObject):
    changed = Signal()

    def __init__(self, editor: "SokobanEditor") -> None:
        super().__init__(editor)
        self._editor = editor
        self._generator_options = GeneratorOptions()
        solver_pool().join()
        verdicts = Verdicts()
        self.live = LiveAnalysis(self, editor, verdicts)
        self.deeper = DeeperSearch(self, editor, verdicts)
        self.hinting = Hinting(self, editor, verdicts)
        self.optimizing = Optimizing(self, editor)
        self.survey = Survey(self, editor.document, verdicts)
        for part in (self.live.search, self.live.blame, self.deeper.search, self.hinting):
            part.changed.connect(self.changed)
        self.live.blame.changed.connect(editor.notes_changed)
        self.deeper.search.ended.connect(self.live.catch_up)
        self.optimizing.changed.connect(editor.conditions_changed)
        self.changed.connect(editor.conditions_changed)
        self.survey.sorted.connect(self._announce_sorting)
        for signal in (self.changed, editor.settings.changed):
            signal.connect(editor.view.refresh)
        for search in (self.live.search, self.deeper.search):
            search.progressed.connect(self._follow_progress)
        editor.view.overlays.append(self._paint)
        editor.installEventFilter(self)

    @property
    def search(self) -> Search:
        """The one that speaks for the level on show."""
        live, deeper = self.live.search, self.deeper.search
        knows_less = deeper.verdict.stage < live.verdict.stage
        return deeper if self.deeper.is_on_show and (deeper.activity or not knows_less) else live

    @property
    def verdict(self) -> Verdict:
        return self.search.verdict

    @property
    def activity(self) -> Activity | None:
        return self.live.activity if self.search is self.live.search else self.search.activity

    @property
    def beaten(self) -> str | None:
        """The designer's best solution, if the verdict's is shorter."""
        own, found, metric = (
            self._editor.level.solving_moves,
            self.verdict.moves,
            self.verdict.metric,
        )
        best = shortest(own, metric)
        return best if found and length(found, metric) < length(best, metric) else None

    @property
    def slack(self) -> Slack | None:
        board, moves = self.search.board, self.verdict.moves
        is_small = board.width * board.height <= _MOST_SQUARES_TO_MARK
        return _slack(board, moves) if moves and is_small else None

    @property
    def can_keep(self) -> bool:
        return self.verdict.moves not in ("", *self._editor.level.solving_moves)

    def play_solution(self) -> None:
        self._editor.playing.watch(self.verdict.moves)

    def keep_solution(self) -> None:
        pushes, moves = length(self.verdict.moves)
        title = tr("Solver {moves}/{pushes}", moves=moves, pushes=pushes)
        solution = Solution(self.verdict.moves, title)
        self._editor.edit_level(Text("Store solution"), lambda level: level.with_solution(solution))

    def undo_culprit(self) -> None:
        if culprit := self.live.blame.culprit:
            document = self._editor.document
            document.go_to(document.history.steps.index(culprit.step) - 1)

    def generate(self) -> None:
        editor = self._editor
        dialog = GeneratorDialog(editor, self._generator_options, editor.level.board)
        is_accepted = run_dialog(dialog)
        options = self._generator_options = dialog.form.values
        if is_accepted and dialog.chosen:
            # So that the same levels are not offered again.
            self._generator_options = replace(options, seed=(options.seed + 1) % LARGEST_SEED)
            editor.playing.stop()
            editor.add_levels(Text("Generate levels"), dialog.chosen)

    def is_settled(self) -> bool:
        return not (self.live.is_waiting or self.hinting.is_looking)

    def shut_down(self) -> None:
        self._editor.removeEventFilter(self)
        self.optimizing.abandon()
        self.survey.close()
        self.live.wake(False)
        solver_pool().leave()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.live.wake(event.type() == QEvent.Type.Show)
        return False

    def _announce_sorting(self, unrated: int) -> None:
        last = counted(
            unrated,
            "Sorted by difficulty; {count} level without a known solution is last",
            "Sorted by difficulty; {count} levels without a known solution are last",
        )
        self._editor.host.show_message(last if unrated else Text("Sorted by difficulty"))

    def _follow_progress(self) -> None:
        if self._editor.settings.get(SHOW_BEST, False):
            self._editor.view.refresh()

    def _paint(self, painter: QPainter) -> None:
        settings, search = self._editor.settings, self.search
        if self._editor.playing.play:
            if (hint := self.hinting.hint) and hint.push:
                analysis_marks.mark_push(painter, hint.push)
        elif search.activity and search.samples and settings.get(SHOW_BEST, False):
            analysis_marks.draw_best_position(painter, search.board, search.samples[-1])
        elif search.verdict.stage is Stage.UNSOLVABLE:
            analysis_marks.mark_stuck(painter, search.verdict.cells)
        elif self.live.is_on and settings.get(SHOW_SLACK, True) and self.slack:
            analysis_marks.mark_slack(painter, self.slack)
