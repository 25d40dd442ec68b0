"""The owner of one tab's analysis: it makes the services, joins them and shuts them down."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import Problem
from workbench.sokoban import Solution
from workbench.sokoban.checks import level_problems, reference_problems, searched_level_problems
from workbench.sokoban.generator.options import GeneratorOptions
from workbench_ui.editor.base import Host
from workbench_ui.sokoban.services.analysis.blame import Blame
from workbench_ui.sokoban.services.analysis.deeper import DeeperSearch
from workbench_ui.sokoban.services.analysis.findings import Findings
from workbench_ui.sokoban.services.analysis.hinting import Hinting
from workbench_ui.sokoban.services.analysis.live import LiveSearch
from workbench_ui.sokoban.services.analysis.locks import Locks
from workbench_ui.sokoban.services.analysis.optimizing import Optimizing
from workbench_ui.sokoban.services.analysis.pulling import Pulling
from workbench_ui.sokoban.services.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.services.analysis.studies import Build, Ideas
from workbench_ui.sokoban.services.analysis.suggesting import Suggesting
from workbench_ui.sokoban.services.analysis.survey import Survey
from workbench_ui.sokoban.services.analysis.verdicts import Verdicts, with_own_win
from workbench_ui.sokoban.services.analysis.wall_map import WallMap
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.sokoban.services.game_keeper import GameKeeper
from workbench_ui.sokoban.services.playing import GameSession


class Advisor(QObject):
    """The services of the analysis, which work only while their tab is on show."""

    changed = Signal()
    problems_changed = Signal()
    """The level on show has been found unsolvable or bypassed, or the cause has been found."""

    def __init__(
        self,
        tab: QWidget,
        host: Host,
        current: CurrentLevel,
        playing: GameSession,
        locks: Locks,
        keeper: GameKeeper,
    ) -> None:
        super().__init__(tab)
        self.tab, self.host, self.settings = tab, host, host.settings
        self.current, self.playing, self.locks = current, playing, locks
        self._scores = keeper.scores
        self.generator_options = GeneratorOptions(difficulty=20, last_difficulty=45)
        """The options that the dialog was left with. Each opening rolls a new seed."""
        self._problem_reported: object = None
        solver_pool().join()
        verdicts = self.verdicts = Verdicts(self)
        self.live = LiveSearch(current, verdicts, host.settings)
        self.blame = Blame(current, verdicts, self.live)
        self.deeper = DeeperSearch(current, verdicts)
        self.findings = Findings(current, self.live, self.deeper)
        self.hinting = Hinting(current, verdicts, playing)
        self.optimizing = Optimizing(current)
        self.survey = Survey(self, current.document, verdicts)
        self.suggesting = Suggesting(current, verdicts, locks, host.settings)
        self.wall_map = WallMap(current, verdicts)
        self.ideas, self.build = Ideas(current, verdicts), Build(current, verdicts)
        self.pulling = Pulling(current, verdicts, playing)
        speakers = self.deeper, self.hinting, self.optimizing, self.survey, self.suggesting
        studies = self.live, self.blame, self.wall_map, self.ideas, self.build, self.pulling
        for part in (*speakers, *studies, playing, locks):
            part.changed.connect(self.changed)
        for speaker in speakers:
            speaker.said.connect(host.show_message)
        self.deeper.ended.connect(self.live.catch_up)
        self.changed.connect(self._report_problem)
        current.switched.connect(self._learn_from_win)
        keeper.changed.connect(self._learn_from_win)
        self._learn_from_win()
        tab.installEventFilter(self)

    def problem_finder(self) -> Callable[[], Sequence[Problem]]:
        """A call that lists the level's problems, with live analysis's verdict if that is on."""
        pack, level, index = self.current.collection, self.current.level, self.current.index
        bypasses = tuple(map(Solution, self.ideas.bypasses))
        level = replace(level, solutions=level.solutions + bypasses) if bypasses else level
        find = partial(searched_level_problems, level, index)
        if self.live.is_on or self.verdicts.is_unsolvable(level):
            find = partial(level_problems, level, index, self.verdicts.of(level))
        return lambda: [*find(), *(x for x in reference_problems(pack) if x.level == index)]

    def is_settled(self) -> bool:
        return not (self.live.is_waiting or self.hinting.is_looking)

    def shut_down(self) -> None:
        self.tab.removeEventFilter(self)
        self.optimizing.abandon()
        self.survey.close()
        self.suggesting.close()
        self.wall_map.switch(False)
        for study in (self.ideas, self.build, self.pulling):
            study.stop()
        self.live.wake(False)
        self.verdicts.close()
        solver_pool().leave()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.live.wake(event.type() == QEvent.Type.Show)
        return False

    def _learn_from_win(self) -> None:
        """Start from the user's own win, if no other solution of the level on show is known."""
        level = self.current.level
        known = self.verdicts.of(level)
        if not known.is_final and (won := with_own_win(known, self._scores, level.board)) != known:
            self.verdicts.learn(level.board, won)
            self.live.restart()

    def _report_problem(self) -> None:
        verdict = self.findings.verdict
        problem = self.live.is_on, verdict.is_unsolvable, verdict.cells, self.ideas.bypasses
        if problem != self._problem_reported:
            self._problem_reported = problem
            self.problems_changed.emit()
