"""One half of a bridge: a line of pushes from the start, or of pulls from the goals."""

from collections import deque
from collections.abc import Generator, Iterator
from itertools import chain

from workbench.core.jit.records import Bytes
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.store import Line, Store
from workbench.sokoban.solver.bridge.replaying import Replayer
from workbench.sokoban.solver.fess.direction import Direction
from workbench.sokoban.solver.fess.search import FeatureSearch
from workbench.sokoban.solver.strategy import Dice, Report

Solving = Generator[None, None, Line]
"""Work that ends with a solution, or with an empty line if it found none."""

_SEARCHES_KEPT = 4
_NODES_BETWEEN_PAUSES = 32
_WORK_OF_SETTING_UP = 100_000


class Half:
    def __init__(self, direction: Direction, dice: Dice, report: Report) -> None:
        self.direction, self._dice, self._report = direction, dice, report
        self.line: Line = []
        self._replayer = Replayer(direction.maze)
        self._searched: deque[tuple[Line, Store]] = deque(maxlen=_SEARCHES_KEPT)
        """What the latest searches saw, each with the line that leads to its root."""

    @property
    def end(self) -> list[int]:
        """The boxes at the end of the line."""
        return self.line[-1][0] if self.line else self.direction.maze.starts.tolist()

    def lengthen(
        self, search: FeatureSearch, patience: int, other: "Half", memory: Memory
    ) -> Solving:
        """Search on from the end, until `patience` nodes go by without a better position."""
        lead, compared = self.line[:-1], 1
        # The order of the boxes breaks ties, so a second try goes another way.
        start = (self._dice.shuffled(self.end), self.line[-1][1]) if lead else None
        self._report.work += _WORK_OF_SETTING_UP
        for _ in chain(search.run(memory, self._report, start, _NODES_BETWEEN_PAUSES), [None]):
            if rest := _rest_of_solution(search, compared, other):
                return (lead + rest)[:: -1 if search.maze.pulls else 1]
            compared = search.store.count
            yield
            if search.expanded - search.best_found_at > patience:
                break
        self._searched.append((lead, search.store))
        self.line = lead + search.store.line_to(search.best)
        if not search.maze.pulls:
            self._report.best = self.line[-1]
        return []

    def undo(self, area: Bytes) -> None:
        """Take out the moves made in `area`: all of them, or those after some point."""
        if self.line:
            first = self._dice.one_of(0, 0, self._dice.one_of(*range(len(self.line))))
            self._report.work += 20 * len(self.line) * len(area)
            self.line = self._replayer.without(self.line, area, first)

    def meeting_places(self) -> Iterator[tuple[Line, Store]]:
        yield from self._searched
        for store in self.direction.stores.values():
            yield [], store


def _rest_of_solution(search: FeatureSearch, first: int, other: Half) -> Line:
    """A line from the search's root to the far end of the level, or else an empty one."""
    if search.solution:
        return search.store.line_to(search.solution)
    for lead, store in other.meeting_places():
        if line := search.line_through(store, first):
            return line + lead[::-1]
    return []
