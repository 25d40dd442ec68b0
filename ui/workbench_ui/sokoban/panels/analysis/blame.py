"""Which edit made a level unsolvable. Versions that went by too fast are judged now."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError, Text
from workbench.core.history import History, Step
from workbench.sokoban.analysis.verdict import Stage, Verdict
from workbench.sokoban.analysis.verdict_search import examine
from workbench.sokoban.board import Board
from workbench.sokoban.model import Collection, Level
from workbench_ui.sokoban.panels.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.panels.analysis.verdicts import Verdicts
from workbench_ui.widgets.jobs import Job

_SECONDS_FOR_A_VERSION = 1.0


class Culprit(NamedTuple):
    step: Step[Collection]
    is_sure: bool
    """The level had a solution before; otherwise the search of that version gave up."""


class Blame(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, history: History[Collection], verdicts: Verdicts) -> None:
        super().__init__(parent)
        self._history, self._verdicts = history, verdicts
        self._notes: WeakKeyDictionary[Step[Collection], Text] = WeakKeyDictionary()
        self._job = Job(self)
        self.culprit: Culprit | None = None
        """For the level last traced."""

    def note(self, state: Collection) -> Text | None:
        return next((note for step, note in self._notes.items() if step.state is state), None)

    def forget(self) -> None:
        """The level on show is another. Notes stay with their steps."""
        self._job.cancel()
        self.culprit = None

    def trace(self, index: int) -> None:
        """The level at `index` of the present step is unsolvable."""
        suspect = self.culprit = None
        for step, level in _versions(self._history, index):
            verdict = self._verdicts.of(level)
            if verdict.stage is Stage.UNKNOWN:
                self._judge(level.board, index)
            elif verdict.stage is Stage.UNSOLVABLE:
                suspect = step
                continue
            elif verdict.stage is Stage.INVALID:
                continue
            elif suspect is not None:
                self._convict(Culprit(suspect, bool(verdict.moves)))
            return

    def _judge(self, board: Board, index: int) -> None:
        def done(verdict: Verdict) -> None:
            self._verdicts.learn(board, verdict)
            self.trace(index)

        def failed(error: DocumentError) -> None:
            done(Verdict(Stage.GAVE_UP, reason=error.cause))

        task = partial(examine, board, Verdict(), solver_pool().effort(_SECONDS_FOR_A_VERSION))
        self._job.start(solver_pool().at_once(task), done, failed)

    def _convict(self, culprit: Culprit) -> None:
        self.culprit = culprit
        self._notes[culprit.step] = (
            Text("made it unsolvable") if culprit.is_sure else Text("unsolvable from here")
        )
        self.changed.emit()


def _versions(history: History[Collection], index: int) -> Iterator[tuple[Step[Collection], Level]]:
    """Each board that a level has had, the latest first, with the step that gave it that board."""
    for at in range(history.index, -1, -1):
        step = history.steps[at]
        level = step.state.levels[index]
        before = history.steps[at - 1].state.levels if at else ()
        kept = next((place for place, each in enumerate(before) if each is level), None)
        if kept is not None:
            index = kept
        elif len(before) != len(step.state.levels):
            yield step, level
            return
        elif before[index].board != level.board:
            yield step, level
