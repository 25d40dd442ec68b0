"""The tools that mark what a level is about, and the squares that suggestions leave alone."""

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from workbench.core import Text
from workbench.grid.cells import Cell
from workbench.sokoban import Intent, Level
from workbench_ui.canvas.marks import SELECTION, screen_pen
from workbench_ui.canvas.tools import Drag, Pointer, Tool
from workbench_ui.canvas.view import Canvas
from workbench_ui.editor.painting import freehand
from workbench_ui.sokoban.services.analysis.locks import Locks
from workbench_ui.sokoban.services.current_level import CurrentLevel


class LockTool(Tool):
    """Locks the squares of a stroke, or unlocks them if it begins on a locked one."""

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


class IntentTool(Tool):
    """Adds the intent that a click or a drag can mean. Repeated, or by right button, it removes."""

    def __init__(self, current: CurrentLevel, canvas: Canvas) -> None:
        self._current, self._canvas = current, canvas
        self._line: QLineF | None = None

    def drag(self, pointer: Pointer) -> Drag:
        press = pointer
        while pointer.down:
            pointer = yield
            self._show(QLineF(*press.cell, *pointer.cell).translated(0.5, 0.5))
        self.cancel()
        level = self._current.level
        left, top = level.board.origin
        start, end = ((x - left, y - top) for x, y in (press.cell, pointer.cell))
        intent = _meant(level, start, end, pointer.shift)
        if press.secondary or intent in level.intents:
            kept = [
                x
                for x in level.intents
                if (start not in x.cells if press.secondary else x != intent)
            ]
            self._current.edit(Text("Remove intent"), lambda it: it.with_intents(kept))
        elif intent:
            self._current.edit(
                Text("Mark intent"), lambda it: it.with_intents([*it.intents, intent])
            )

    def cancel(self) -> None:
        self._show(None)

    def paint_overlay(self, painter: QPainter) -> None:
        if self._line:
            painter.setPen(screen_pen(SELECTION, 3, dashed=True))
            painter.drawLine(self._line)

    def _show(self, line: QLineF | None) -> None:
        self._line = line
        self._canvas.viewport().update()


def _meant(level: Level, start: Cell, end: Cell, prefers_goal: bool) -> Intent | None:
    """The intent of a drag. From a box on a goal it is the box's, unless the goal is preferred."""
    if start == end:
        choices = [Intent("leaves", start), Intent("passes", start)]
    else:
        choices = [Intent("goes", start, end), Intent("before", start, end)]
    fitting = [each for each in choices if each.fits(level.board)]
    return fitting[-1 if prefers_goal else 0] if fitting else None
