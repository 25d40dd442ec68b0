"""All that a tab has learnt of its boards, so that undo and the plots need no second search."""

from weakref import WeakKeyDictionary

from workbench.sokoban.analysis.measures import shortest
from workbench.sokoban.analysis.verdict import Stage, Verdict
from workbench.sokoban.board import Board
from workbench.sokoban.model import Level
from workbench.sokoban.solver.warehouse import why_invalid


class Verdicts:
    """A verdict lasts as long as its board is in the history."""

    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Board, Verdict] = WeakKeyDictionary()

    def of(self, level: Level) -> Verdict:
        """With the level's own solutions counted in."""
        if not level.board.is_playable:
            return Verdict(Stage.INVALID, reason=why_invalid(level.board.rows), is_final=True)
        known = self._known.get(level.board, Verdict())
        return known.with_solution(shortest(level.solving_moves), Stage.FOUND)

    def has_looked_at(self, board: Board) -> bool:
        return board in self._known

    def learn(self, board: Board, verdict: Verdict) -> None:
        if verdict.stage is Stage.UNKNOWN:
            return
        # Taken out first, so that the entry lasts as long as this equal board and not an older one.
        self._known[board] = self._known.pop(board, Verdict()).joined(verdict)
