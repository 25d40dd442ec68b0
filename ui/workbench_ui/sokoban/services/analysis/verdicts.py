"""All that a tab has learnt of its boards. This is the only place where a verdict is kept."""

from typing import get_args
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from workbench.sokoban.analysis.difficulty.remembered import Ratings
from workbench.sokoban.analysis.measures import Metric, shortest
from workbench.sokoban.analysis.verdict import Finding, Verdict
from workbench.sokoban.board import Board
from workbench.sokoban.model import Level
from workbench.sokoban.play.scores import Scores
from workbench.sokoban.solver.warehouse import why_invalid

_NOTHING = {metric: Verdict(metric=metric) for metric in get_args(Metric)}


class Verdicts(QObject):
    """The verdict on each board.

    It lasts as long as its board is in the history, so undo needs no second search. Ratings are
    remembered for good, each with the shortest solution found.
    """

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._known: WeakKeyDictionary[Board, dict[Metric, Verdict]] = WeakKeyDictionary()
        self._ratings = Ratings()

    def close(self) -> None:
        self._ratings.close()

    def of(self, level: Level, metric: Metric = "pushes") -> Verdict:
        """The verdict on a level, counting its own solutions. Any thread may ask."""
        if not level.board.is_playable:
            return Verdict(Finding.INVALID, reason=why_invalid(level.board.rows), is_final=True)
        known = self._on(level.board)[metric]
        return known.with_solution(shortest(level.solving_moves, metric), Finding.FOUND)

    def is_unsolvable(self, level: Level) -> bool:
        return self._known.get(level.board, _NOTHING)["pushes"].is_unsolvable

    def learn(self, board: Board, verdict: Verdict) -> None:
        known = self._on(board)
        joined = {metric: each.joined(verdict) for metric, each in known.items()}
        old, new = known["pushes"], joined["pushes"]
        if new.rating and (not old.rating or new.moves != old.moves):
            self._ratings.remember(board, new.rating.with_solution(board, new.moves))
        # Taken out first, so that the entry lasts as long as this equal board and not an older one.
        self._known.pop(board, None)
        self._known[board] = joined
        self.changed.emit()

    def _on(self, board: Board) -> dict[Metric, Verdict]:
        if known := self._known.get(board):
            return known
        if not (rating := self._ratings.recall(board)):
            return _NOTHING
        recalled = {metric: each.with_rating(rating) for metric, each in _NOTHING.items()}
        return self._known.setdefault(board, recalled)


def with_own_win(known: Verdict, scores: Scores, board: Board) -> Verdict:
    """Add the user's best win to a verdict that has no solution."""
    if known.moves:
        return known
    return known.with_solution(shortest(scores.solutions(board)), Finding.FOUND)
