"""Which edit made a level unsolvable. Versions that went by too fast are judged now."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError, Text
from workbench.core.history import History, Step
from workbench.sokoban import Board, Collection, Level
from workbench.sokoban.analysis.reverting import without_first_edit
from workbench.sokoban.analysis.verdict import Finding, Verdict, given_up
from workbench.sokoban.analysis.verdict_search import examine
from workbench_ui.sokoban.services.analysis.live import LiveSearch
from workbench_ui.sokoban.services.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.services.analysis.verdicts import Verdicts
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.widgets.jobs import Job

_SECONDS_FOR_A_VERSION = 1.0


class Culprit(NamedTuple):
    step: Step[Collection]
    is_sure: bool
    """The level had a solution just before; otherwise the search of that version gave up."""
    mended: Board | None
    """The board without that one edit, unless later edits have built on it."""


class Blame(QObject):
    changed = Signal()

    def __init__(self, current: CurrentLevel, verdicts: Verdicts, live: LiveSearch) -> None:
        super().__init__(current)
        self._current, self._verdicts, self._live = current, verdicts, live
        self._notes: WeakKeyDictionary[Step[Collection], Text] = WeakKeyDictionary()
        self._job = Job(self)
        self.culprit: Culprit | None = None
        """The culprit for the level on show."""
        live.changed.connect(self._trace)
        current.document.stepped.connect(self._trace)

    def note(self, state: Collection) -> Text | None:
        return next((note for step, note in self._notes.items() if step.state is state), None)

    @property
    def can_take_back(self) -> bool:
        return self.culprit is not None and self.culprit.mended is not None

    def take_back(self) -> None:
        """Take back the edit that broke the level, as a new step so that all other edits stay."""
        if self.culprit and (board := self.culprit.mended):
            label = Text("Take back “{edit}”", edit=self.culprit.step.label)
            self._current.edit(label, lambda level: level.with_board(board))

    def _trace(self) -> None:
        self._job.cancel()
        document, live = self._current.document, self._live
        is_still = document.state is document.committed and not live.activity
        is_stuck = self._verdicts.is_unsolvable(self._current.level)
        culprit = self._find() if is_still and is_stuck and live.can_answer else None
        if culprit != self.culprit:
            self.culprit = culprit
            if culprit:
                sure, unsure = Text("made it unsolvable"), Text("unsolvable from here")
                self._notes[culprit.step] = sure if culprit.is_sure else unsure
            self.changed.emit()

    def _find(self) -> Culprit | None:
        """The edit that made the level unsolvable. One that only made it playable is not blamed."""
        suspect, boards = None, []
        for step, level in _versions(self._current.document.history, self._current.level.id):
            verdict = self._verdicts.of(level)
            boards.append(level.board)
            if verdict.finding is Finding.UNKNOWN:
                self._judge(level.board)
            elif verdict.is_unsolvable:
                suspect = step
                continue
            elif suspect and verdict.finding is not Finding.INVALID:
                return Culprit(suspect, bool(verdict.moves), without_first_edit(boards[::-1]))
            break
        return None

    def _judge(self, board: Board) -> None:
        def done(verdict: Verdict) -> None:
            self._verdicts.learn(board, verdict)
            self._trace()

        def failed(error: DocumentError) -> None:
            done(given_up(error.cause))

        task = partial(examine, board, Verdict(), solver_pool().effort(_SECONDS_FOR_A_VERSION))
        self._job.start(solver_pool().at_once(task), done, failed)


def _versions(
    history: History[Collection], level_id: int
) -> Iterator[tuple[Step[Collection], Level]]:
    """Each board that a level has had, the latest first, with the step that gave it that board."""
    later: tuple[Step[Collection], Level] | None = None
    for step in history.steps[history.index :: -1]:
        if (index := step.state.index_of(level_id)) is None:
            break
        level = step.state.levels[index]
        if later and later[1].board != level.board:
            yield later
            later = None
        later = step, later[1] if later else level
    if later:
        yield later
