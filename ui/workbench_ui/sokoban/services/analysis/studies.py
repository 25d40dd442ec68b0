"""Questions that are asked again as the level on show changes: its ideas, and how it is built."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from workbench.core import DocumentError, Text
from workbench.sokoban import Intent, worker_tasks
from workbench.sokoban.analysis.bypasses import IntentStatus, IntentVerdict
from workbench.sokoban.analysis.structure import Structure
from workbench_ui.sokoban.services.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.services.analysis.verdicts import Verdicts
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.widgets.jobs import Job

Answer = TypeVar("Answer")
_SECONDS = 4.0


class Study(QObject, Generic[Answer]):
    changed = Signal()

    def __init__(self, current: CurrentLevel, verdicts: Verdicts) -> None:
        super().__init__(current)
        self._current, self._verdicts = current, verdicts
        self._subject: tuple[object, object] | None = None
        self.answer: Answer | None = None
        self.failure: Text | None = None
        self._job = Job(self)
        current.changed.connect(self._follow)
        verdicts.changed.connect(self._follow)

    def stop(self) -> None:
        self._job.cancel()

    def _follow(self) -> None:
        raise NotImplementedError

    def _ask(self, subject: tuple[object, object] | None, task: Callable[..., Answer]) -> None:
        """Run `task` unless it has been run for this subject: a question, and what is known.

        The answer stays on show for as long as the question is the same.
        """
        if subject != self._subject:
            self._job.cancel()
            if not (subject and self._subject and subject[0] == self._subject[0]):
                self.answer = self.failure = None
            self._subject = subject
            if subject:
                self._job.start(solver_pool().in_background(task), self._take, self._fail)
            self.changed.emit()

    def _take(self, answer: Answer) -> None:
        self.answer, self.failure = answer, None
        self.changed.emit()

    def _fail(self, error: DocumentError) -> None:
        self.failure = error.cause
        self.changed.emit()


class Ideas(Study[tuple[IntentVerdict, ...]]):
    """The intents of the level on show, and whether every solution needs them."""

    @property
    def standings(self) -> dict[Intent, IntentVerdict | None]:
        """Each intent's verdict, or None while it is awaited."""
        intents = self._current.level.intents
        if self.failure:
            return {each: IntentVerdict(each, IntentStatus.UNKNOWN) for each in intents}
        known = {verdict.intent: verdict for verdict in self.answer or ()}
        return {each: known.get(each) for each in intents}

    @property
    def bypasses(self) -> list[str]:
        return [verdict.moves for verdict in self.answer or () if verdict.moves]

    def remove(self, intent: Intent) -> None:
        self._current.edit(Text("Remove intent"), lambda level: level.without_intent(intent))

    def _follow(self) -> None:
        level = self._current.level
        intents = level.intents
        known = self._verdicts.of(level).moves if intents else ""
        task = partial(worker_tasks.verify, level.board, intents, known, _SECONDS)
        # On a big level, a first solution may settle what was unknown.
        self._ask(((level.board, intents), bool(known)) if intents else None, task)


class Build(Study[Structure]):
    """The rooms, the order of packing and the forced pushes, while they are wanted."""

    is_on = False

    def switch(self, is_on: bool) -> None:
        self.is_on = is_on
        self._follow()
        self.changed.emit()

    def _follow(self) -> None:
        level = self._current.level
        moves = self._verdicts.of(level).moves if self.is_on else ""
        task = partial(worker_tasks.study, level.board, moves, _SECONDS)
        self._ask((level.board, moves) if moves else None, task)
