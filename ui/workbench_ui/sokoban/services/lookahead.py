"""A search in the background, after each push, for proof that the game is lost."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from workbench.core import Progress
from workbench.sokoban import Board, Position
from workbench.sokoban.analysis.hints import stuck_boxes
from workbench.sokoban.play.game import Play
from workbench_ui.sokoban.services.analysis.solver_pool import solver_pool
from workbench_ui.sokoban.services.playing import GameSession, Loss
from workbench_ui.widgets.jobs import Job
from workbench_ui.widgets.settings import Settings

DEEP_WARNINGS = "sokoban.deep_warnings"
_SECONDS = 2.0
_MOST_SQUARES = 10_000


class Lookahead(QObject):
    def __init__(self, playing: GameSession, settings: Settings) -> None:
        super().__init__(playing)
        self._playing, self._settings = playing, settings
        self._subject: object = None
        self._job = Job(self, awaited=False)
        playing.changed.connect(self._follow)
        settings.changed.connect(self._setting_changed)
        solver_pool().changed.connect(self._look)

    @property
    def is_looking(self) -> bool:
        return self._job.busy or (self._subject is not None and not solver_pool().can_answer)

    def stop(self) -> None:
        self._subject = None
        self._job.cancel()

    def _follow(self) -> None:
        play = self._playing.play
        if not (play and self._is_in_doubt(play) and self._settings.get(DEEP_WARNINGS, True)):
            self.stop()
        elif self._subject != (subject := (play, play.line[: play.last_push])):
            self._subject = subject
            self._look()

    def _is_in_doubt(self, play: Play) -> bool:
        """Whether the game needs a search.

        One that is known to be lost is still searched for the boxes at fault.
        """
        loss, is_small = self._playing.loss, play.board.grid.size <= _MOST_SQUARES
        if play.is_reverse or self._playing.is_replaying or not (play.last_push and is_small):
            return False
        return not (play.solution or play.dead_boxes or (loss and loss.boxes))

    def _look(self) -> None:
        """Search the position.

        It runs when the pool changes too, since the worker may have gone.
        """
        if self._subject is None or not (play := self._playing.play):
            return
        solver_pool().prepare()
        if solver_pool().can_answer:
            work = _search(play.board, play.position, play.line[: play.last_push])
            # A search that fails proves nothing, and nobody has asked for it.
            self._job.start(work, self._take, lambda _: None)

    def _take(self, loss: Loss | None) -> None:
        if loss and (loss.boxes or not self._playing.loss):
            self._playing.mark_lost(loss)

    def _setting_changed(self, key: str) -> None:
        if key == DEEP_WARNINGS:
            self._playing.mark_lost(None)


def _search(board: Board, position: Position, moves: str) -> Callable[[Progress], Loss | None]:
    now = position.on(board)
    find_stuck = solver_pool().at_once(partial(stuck_boxes, now, solver_pool().effort(_SECONDS)))
    # `now` may have lost a margin, but its boxes are in the same reading order.
    ids = sorted(range(len(position.boxes)), key=lambda box: position.boxes[box][::-1])
    id_at = dict(zip(now.boxes, ids, strict=True))

    def search(progress: Progress) -> Loss | None:
        cells = find_stuck(progress)
        return None if cells is None else Loss(moves, frozenset(id_at[cell] for cell in cells))

    return search
