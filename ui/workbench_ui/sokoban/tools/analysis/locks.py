"""Squares that suggestions must leave alone, and the tool that marks them."""

from collections import defaultdict

from PySide6.QtCore import QObject, Signal

from workbench.grid.cells import Cell
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.editor.painting import freehand
from workbench_ui.sokoban.tools.current_level import CurrentLevel


class Locks(QObject):
    """They belong to the tab, and are not saved."""

    changed = Signal()

    def __init__(self, current: CurrentLevel) -> None:
        super().__init__(current)
        self._current = current
        self._by_level: dict[int, set[Cell]] = defaultdict(set)
        """On the drawing surface, where a square stays put as the board grows."""

    @property
    def cells(self) -> frozenset[Cell]:
        """On the board on show."""
        level = self._current.level
        left, top = level.board.origin
        return frozenset((x - left, y - top) for x, y in self._by_level[level.id])

    def holds(self, square: Cell) -> bool:
        return square in self._by_level[self._current.level.id]

    def mark(self, square: Cell, is_locked: bool) -> None:
        level = self._current.level
        if is_locked and level.board.bounds.holds(square):
            self._by_level[level.id].add(square)
        else:
            self._by_level[level.id].discard(square)
        self.changed.emit()


class LockTool(Tool):
    """A stroke locks, or unlocks if it begins on a locked square."""

    def __init__(self, locks: Locks) -> None:
        self._locks = locks

    def drag(self, pointer: Pointer) -> Drag:
        locks, trail = not (pointer.secondary or self._locks.holds(pointer.cell)), [pointer]
        while True:
            for x, y in freehand(trail[-2:]).tolist():
                self._locks.mark((x, y), locks)
            if not trail[-1].down:
                return
            trail.append((yield))
