"""Live analysis: whatever level is on show is examined, and each edit begins again."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from workbench.sokoban.analysis.verdict import Activity, Stage, Verdict
from workbench.sokoban.analysis.verdict_search import examine
from workbench_ui.sokoban.panels.analysis.blame import Blame
from workbench_ui.sokoban.panels.analysis.search import Search
from workbench_ui.sokoban.panels.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.panels.analysis.verdicts import Verdicts

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

LIVE = "sokoban.live"
_SECONDS = 4.0


class LiveAnalysis(QObject):
    def __init__(self, parent: QObject, editor: "SokobanEditor", verdicts: Verdicts) -> None:
        super().__init__(parent)
        self._editor, self._verdicts = editor, verdicts
        self._subject: object = None
        self._is_awake = False
        self.search = Search(self, verdicts)
        self.blame = Blame(self, editor.document.history, verdicts)
        self.search.ended.connect(self._trace_blame)
        editor.level_changed.connect(self._follow)
        editor.document.stepped.connect(self._trace_blame)
        editor.settings.changed.connect(self._setting_changed)
        solver_pool().changed.connect(self.restart)

    @property
    def is_on(self) -> bool:
        return self._editor.settings.get(LIVE, True)

    @property
    def activity(self) -> Activity | None:
        """The search's own, unless what holds it back is that kernels are being compiled."""
        search = self.search
        if search.verdict.is_final or not self.is_on:
            return None
        if solver_pool().is_compiling and not (search.activity and solver_pool().can_prove):
            return Activity.PREPARING
        return search.activity or (
            None if solver_pool().has_portfolio else _first_activity(search.verdict)
        )

    @property
    def is_waiting(self) -> bool:
        """For the worker to start, which takes a moment."""
        return self._is_wanted and not solver_pool().can_answer

    def wake(self, is_awake: bool) -> None:
        """Only the tab on show is analysed."""
        self._is_awake = is_awake
        self.restart()

    def catch_up(self) -> None:
        """Another search has ended, and may have settled the level on show."""
        if self._verdicts.of(self._editor.level).is_final:
            self.restart()

    def restart(self) -> None:
        level = self._editor.level
        self._subject = level.board, level.solutions
        self.blame.forget()
        known, work = self._verdicts.of(level), None
        if self._is_wanted:
            solver_pool().prepare()
            if solver_pool().can_answer:
                task = partial(examine, level.board, known, solver_pool().effort(_SECONDS))
                work = solver_pool().at_once(task)
        self.search.show(level.board, known, work, _first_activity(known))
        self._trace_blame()

    @property
    def _is_wanted(self) -> bool:
        return self._is_awake and self.is_on and not self._verdicts.of(self._editor.level).is_final

    def _follow(self) -> None:
        level = self._editor.level
        if self._subject != (level.board, level.solutions):
            self.restart()

    def _trace_blame(self) -> None:
        document, verdict = self._editor.document, self.search.verdict
        is_stuck = verdict.stage is Stage.UNSOLVABLE and verdict.is_final
        is_possible = self._is_awake and self.is_on and solver_pool().can_answer
        if is_stuck and is_possible and document.state is document.committed:
            self.blame.trace(self._editor.index)

    def _setting_changed(self, key: str) -> None:
        if key == LIVE:
            self.restart()


def _first_activity(known: Verdict) -> Activity:
    return Activity.PROVING if known.moves else Activity.SEARCHING
