"""Squares that suggestions must leave alone."""

from collections import defaultdict
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from workbench.grid.cells import Cell, Rect
from workbench_ui.sokoban.services.current_level import CurrentLevel


class Locks(QObject):
    """The locked squares of each level. They belong to the tab, and are not saved."""

    changed = Signal()

    def __init__(self, current: CurrentLevel, selection: Callable[[], Rect | None]) -> None:
        super().__init__(current)
        self._current, self._selection = current, selection
        self._by_level: dict[int, set[Cell]] = defaultdict(set)
        """The locked squares, in the drawing surface's cells, which stay put as the board grows."""

    @property
    def cells(self) -> frozenset[Cell]:
        """The locked cells of the board on show."""
        level = self._current.level
        left, top = level.board.origin
        return frozenset((x - left, y - top) for x, y in self._by_level[level.id])

    @property
    def area(self) -> Rect | None:
        """The selected part of the board on show, to which suggestions are confined."""
        rect, (left, top) = self._selection(), self._current.level.board.origin
        return rect.moved(-left, -top) if rect else None

    def holds(self, square: Cell) -> bool:
        return square in self._by_level[self._current.level.id]

    def mark(self, square: Cell, is_locked: bool) -> None:
        level = self._current.level
        if is_locked and level.board.bounds.holds(square):
            self._by_level[level.id].add(square)
        else:
            self._by_level[level.id].discard(square)
        self.changed.emit()
