"""Which levels a user has solved, and how well. Kept by the board, whatever file it is in."""

from functools import lru_cache
from typing import NamedTuple

from workbench.io.folders import data_folder
from workbench.io.key_values import KeyValueFile
from workbench.sokoban import lurd
from workbench.sokoban.board import Board
from workbench.sokoban.symmetry import canonical_key

_key = lru_cache(maxsize=512)(canonical_key)


class Best(NamedTuple):
    """The two may come from different wins."""

    moves: int
    pushes: int


class Scores:
    def __init__(self) -> None:
        self.records = KeyValueFile(
            data_folder() / "sokoban.json", "level-workbench-sokoban-progress"
        )

    def best(self, board: Board) -> Best | None:
        stored = self.records.get(_key(board), dict[str, object]())
        moves, pushes = stored.get("moves"), stored.get("pushes")
        return Best(moves, pushes) if isinstance(moves, int) and isinstance(pushes, int) else None

    def record(self, board: Board, solution: str) -> bool:
        """Note a win, and say whether it beat an earlier one."""
        self.refresh()
        won, old = Best(len(solution), lurd.count_pushes(solution)), self.best(board)
        best = Best(min(won.moves, old.moves), min(won.pushes, old.pushes)) if old else won
        self.records.set(_key(board), best._asdict())
        return old is not None and best != old

    def refresh(self) -> None:
        """Take in what other tabs and running copies have recorded."""
        self.records.update({})
