"""The attempts that testers have sent back, for the level on show."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from workbench.core import DocumentError, Progress, Text
from workbench.grid.cells import Cell
from workbench.sokoban import Collection, read_attempts
from workbench.sokoban.play.attempts import Attempt, Playtests, PlaytestSummary
from workbench.sokoban.play.database import GameDatabase
from workbench.sokoban.symmetry import canonical_key
from workbench_ui.sokoban.services.current_level import CurrentLevel
from workbench_ui.widgets.dialogs import wait_for


class Endings(NamedTuple):
    """How often, by square, a box was pushed into a deadlock there, and a tester gave up there."""

    lost: Counter[Cell]
    given_up: Counter[Cell]

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Endings":
        lost = Counter(cell for each in attempts for cell in each.lost_at)
        return cls(lost, Counter(filter(None, (each.gave_up_at for each in attempts))))


class Testers(QObject):
    changed = Signal()
    said = Signal(object)
    """A `Text` for the status bar."""

    def __init__(self, current: CurrentLevel, database: GameDatabase) -> None:
        super().__init__(current)
        self._current, self.playtests = current, Playtests(database)
        self.is_shown = False
        self.attempts: list[Attempt] = []
        """The attempts at the level on show, while they are shown."""
        self.endings = Endings.of(())
        self.summary: PlaytestSummary | None = None
        current.changed.connect(self._follow)

    def show(self, is_shown: bool) -> None:
        self.is_shown = is_shown
        self._follow()

    def take_in(self, paths: Sequence[Path], parent: QWidget) -> None:
        """Keep the attempts in these files, or none if that raises a `DocumentError`."""
        work = partial(_read, paths, self._current.document.committed)
        attempts, other = wait_for(parent, Text("Reading attempts"), work)
        self.playtests.add(attempts)
        self._follow()
        self.changed.emit()
        self.said.emit(
            Text(
                "Attempts: {here} at these levels, {other} at boards that this pack lacks",
                here=len(attempts) - other,
                other=other,
            )
        )

    def forget(self) -> None:
        try:
            self.playtests.remove(self._current.level.board)
        except DocumentError as error:
            self._current.document.refused.emit(error)
        self._follow()

    def _follow(self) -> None:
        board, before = self._current.level.board, self.attempts
        self.attempts = self.playtests.of(board) if self.is_shown and board.is_playable else []
        self.summary = (
            self.playtests.summaries().get(canonical_key(board)) if self.attempts else None
        )
        if self.attempts != before:
            self.endings = Endings.of(self.attempts)
            self.changed.emit()


def _read(paths: Sequence[Path], pack: Collection, progress: Progress) -> tuple[list[Attempt], int]:
    """The attempts in the files, and how many are at boards that are not in the pack."""
    attempts = [attempt for path in paths for attempt in read_attempts(path)]
    keys = set()
    for level in pack.levels:
        progress.report()
        keys.add(canonical_key(level.board))
    return attempts, sum(canonical_key(each.board) not in keys for each in attempts)
